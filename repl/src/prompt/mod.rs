//! The line editor: rustyline, with the language's own highlighting, completion and hints.

mod call;
mod complete;
mod hint;

use std::borrow::Cow;
use std::io::Write;
use std::path::PathBuf;

use rustyline::config::BellStyle;
use rustyline::error::ReadlineError;
use rustyline::highlight::{CmdKind, Highlighter};
use rustyline::history::FileHistory;
use rustyline::validate::{ValidationContext, ValidationResult, Validator};
use rustyline::{
    Cmd, CompletionType, ConditionalEventHandler, Config, Editor, Event, EventContext, EventHandler, KeyCode, KeyEvent,
    Modifiers, RepeatCount,
};

use crate::Outcome;
use crate::commands::{self, Argument};
use crate::session::{self, Pending, Session};
use crate::terminal::style::{self, ACCENT, BOLD, FAINT, paint};

const HISTORY_ENTRIES: usize = 5000;

struct Assistant(Session);

impl rustyline::Helper for Assistant {}

/// rustyline clears the screen by erasing below the cursor, which leaves kitty's pictures there.
struct ClearPictures;

impl ConditionalEventHandler for ClearPictures {
    fn handle(&self, _: &Event, _: RepeatCount, _: bool, _: &EventContext) -> Option<Cmd> {
        let _ = std::io::stdout().write_all(b"\x1b[2J").and_then(|()| std::io::stdout().flush());
        Some(Cmd::ClearScreen)
    }
}

pub fn run(session: Session) -> Outcome {
    edit(session).map_err(|error| format!("cannot read from the terminal: {error}").into())
}

/// An empty `TEXLOOM_HISTORY` keeps none.
fn history_file() -> Option<PathBuf> {
    let named = std::env::var_os("TEXLOOM_HISTORY").map(PathBuf::from);
    named.or_else(|| Some(std::env::home_dir()?.join(".texloom_history"))).filter(|path| *path != *"")
}

fn edit(session: Session) -> rustyline::Result<()> {
    let config = Config::builder()
        .max_history_size(HISTORY_ENTRIES)?
        .completion_type(CompletionType::List)
        .completion_show_all_if_ambiguous(true)
        .bell_style(BellStyle::None);
    let mut editor: Editor<Assistant, FileHistory> = Editor::with_config(config.build())?;
    editor.bind_sequence(KeyEvent(KeyCode::Enter, Modifiers::ALT), Cmd::Newline);
    editor.bind_sequence(KeyEvent::ctrl('L'), EventHandler::Conditional(Box::new(ClearPictures)));
    if let Some(reply) = &session.terminal.reply {
        editor.bind_sequence(Event::Any, EventHandler::Conditional(Box::new(reply.clone())));
    }
    // A history that cannot be read or written is no reason to stop.
    let history = history_file();
    let _ = history.as_ref().map(|path| editor.load_history(path));
    if session.script.lines.is_empty() {
        let example = style::code("marble = ramp(warp(fbm(p*3, 6)), vein, base)");
        let more = paint(FAINT, ":examples opens the gallery, and :help lists the commands.");
        session.terminal.print(&format!(
            "{} Try: {example}\n{more}",
            paint(BOLD, &format!("texloom {}.", env!("CARGO_PKG_VERSION")))
        ));
    }
    editor.set_helper(Some(Assistant(session)));

    while let Some(Assistant(session)) = editor.helper().filter(|assistant| !assistant.0.has_quit) {
        let (prompt, initial) = match &session.pending {
            Some(Pending::Overwrite { .. }) => ("overwrite it? [y/N] ", String::new()),
            Some(Pending::Edit(index)) => {
                ("edit> ", session.script.lines[*index].code.clone() + &session.script.lines[*index].after)
            }
            None => ("> ", String::new()),
        };
        let is_answer = matches!(session.pending, Some(Pending::Overwrite { .. }));
        let entry = match editor.readline_with_initial(prompt, (&initial, "")) {
            // An empty entry also declines whatever was pending.
            Err(ReadlineError::Interrupted) => String::new(),
            Err(ReadlineError::Io(error)) if error.kind() == std::io::ErrorKind::InvalidData => String::new(),
            Err(ReadlineError::Eof) => break,
            other => other?,
        };
        if !is_answer && editor.add_history_entry(entry.trim())? {
            let _ = history.as_ref().map(|path| editor.append_history(path));
        }
        // A paste may hold commands between its statements.
        for part in parts(&entry) {
            if editor
                .helper_mut()
                .is_some_and(|assistant| assistant.0.answer(part).is_err() || assistant.0.pending.is_some())
            {
                break;
            }
        }
    }
    Ok(())
}

/// Each command of an entry, and the runs of statements between them.
fn parts(entry: &str) -> Vec<&str> {
    let (mut parts, mut start, mut end) = (Vec::new(), 0, 0);
    for line in entry.split_inclusive('\n') {
        if line.starts_with(':') && !session::is_unfinished(&entry[start..end]) {
            parts.extend([&entry[start..end], line].into_iter().filter(|part| !part.is_empty()));
            start = end + line.len();
        }
        end += line.len();
    }
    parts.extend((start < end || parts.is_empty()).then(|| &entry[start..]));
    parts
}

/// A command's name with its colon and the space after it, and its argument.
fn split_command(line: &str) -> Option<(&str, &str)> {
    let name = line.strip_prefix(':')?.split(' ').next()?;
    Some(line.split_at((name.len() + 2).min(line.len())))
}

impl Validator for Assistant {
    /// An empty line gives up on an entry, so that the compiler says what it lacks.
    fn validate(&self, context: &mut ValidationContext) -> rustyline::Result<ValidationResult> {
        let last = parts(context.input()).pop().unwrap_or_default();
        let in_block = last.contains('{') || last.contains("/*");
        let goes_on = session::is_unfinished(last) && (in_block || !last.ends_with('\n'));
        let is_answer = matches!(self.0.pending, Some(Pending::Overwrite { .. }));
        Ok(if goes_on && !is_answer { ValidationResult::Incomplete } else { ValidationResult::Valid(None) })
    }
}

impl Highlighter for Assistant {
    fn highlight<'l>(&self, line: &'l str, _: usize) -> Cow<'l, str> {
        let part = |part: &str| match split_command(part) {
            Some((name, argument)) => {
                let takes = commands::find(name[1..].trim()).map(|command| command.completes);
                let is_code = matches!(takes, Ok(Argument::Expression | Argument::Param));
                paint(ACCENT, name) + &if is_code { style::code(argument) } else { argument.into() }
            }
            None => style::code(part),
        };
        parts(line).into_iter().map(part).collect::<String>().into()
    }

    fn highlight_prompt<'b, 's: 'b, 'p: 'b>(&'s self, prompt: &'p str, _: bool) -> Cow<'b, str> {
        paint(ACCENT.bold(), prompt).into()
    }

    fn highlight_char(&self, _: &str, _: usize, kind: CmdKind) -> bool {
        kind != CmdKind::MoveCursor
    }
}
