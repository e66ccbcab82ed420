//! The entries that start with a colon.

mod files;
mod gallery;
mod handover;
mod looking;
mod script;
mod stats;

use texloom_lang::closest;

pub use files::Files;
pub use gallery::Example;

use crate::Outcome;
use crate::session::Session;
use crate::terminal::style::{ACCENT, FAINT, paint};

pub struct Command {
    pub name: &'static str,
    pub usage: &'static str,
    pub purpose: &'static str,
    pub completes: Argument,
    run: fn(&mut Session, &str) -> Outcome,
}

/// What Tab offers after a command.
#[derive(Clone, Copy, PartialEq)]
pub enum Argument {
    None,
    Expression,
    OwnName,
    Param,
    Path,
    Example,
    /// A shader language, and then a path.
    Target,
    OneOf(&'static [&'static str]),
}

macro_rules! commands {
    ($($name:literal $usage:literal $run:ident $completes:expr, $purpose:literal;)*) => {
        pub const COMMANDS: &[Command] = &[
            $(Command { name: $name, usage: $usage, purpose: $purpose, completes: $completes, run: Session::$run },)*
        ];
    };
}

commands! {
    "help" "" help Argument::None, "List the commands and the keys";
    "doc" "[NAME]" doc Argument::Expression, "List the library, or explain a name or a section";
    "examples" "[NAME [PATH]]" examples Argument::Example, "List the gallery, open one of it, or copy that to PATH";
    "list" "" list Argument::None, "Print the session's script";
    "edit" "NAME|LINE" start_edit Argument::OwnName, "Change a statement where it stands";
    "delete" "NAME|LINE" delete Argument::OwnName, "Remove a name, or a statement";
    "undo" "" undo Argument::None, "Take back the last change";
    "reset" "" reset Argument::None, "Start an empty script";
    "set" "[NAME VALUE]" set Argument::Param, "List the parameters, or set one";
    "seed" "[N]" seed Argument::None, "Set the seed, or go on to the next";
    "size" "[N|WxH|auto]" size Argument::OneOf(&["auto"]), "Set the size, and show as much of it as fits";
    "time" "[T]" time Argument::None, "Set the time, in seconds";
    "tile" "[x|y|off]" tile Argument::OneOf(&["x", "y", "off"]), "Make the script tile, and show it 2x2 or once";
    "show" "" show_again Argument::None, "Show the outputs, or the last picture again";
    "lit" "[on|off]" lit Argument::OneOf(&["on", "off"]), "Show materials under a light too";
    "zoom" "[FACTOR [X,Y]]" zoom Argument::None, "Look closer, or at the whole picture again";
    "play" "[SECONDS]" start_play Argument::None, "Animate until a key is pressed";
    "stats" "[EXPRESSION]" stats Argument::Expression, "Give the range, the mean and a histogram";
    "preview" "" preview Argument::None, "Open a live page that follows the session";
    "load" "PATH" load_named Argument::Path, "Make a file the session's script";
    "save" "[PATH]" save Argument::Path, "Write the script; :save! overwrites without asking";
    "render" "[PATH] [OPTIONS]" render_files Argument::Path, "Write pictures, with any options of texloom render";
    "export" "TARGET [PATH]" export Argument::Target, "Write a shader, with any options of texloom export";
    "wgsl" "" wgsl Argument::None, "Print the script as WGSL";
    "graphics" "[WAY]" graphics Argument::OneOf(&["kitty", "iterm", "sixel", "blocks", "none"]), "Draw with kitty, iterm, sixel, blocks or none";
    "quit" "" quit Argument::None, "Leave, as Ctrl-D does";
}

/// The command of this name, or the only one that starts with it.
pub fn find(name: &str) -> Outcome<&'static Command> {
    let name = match name {
        "exit" | "q" => "quit",
        "" | "?" => "help",
        "save!" => "save",
        other => other,
    };
    let starting: Vec<&Command> = COMMANDS.iter().filter(|command| command.name.starts_with(name)).collect();
    let hint = match starting[..] {
        [only] => return Ok(only),
        [] => closest(name, COMMANDS.iter().map(|command| command.name))
            .map_or("`:help` lists them".into(), |near| format!("did you mean `:{near}`?")),
        _ => format!(
            "did you mean {}?",
            starting.iter().map(|one| format!("`:{}`", one.name)).collect::<Vec<_>>().join(" or ")
        ),
    };
    Err(format!("there is no command `:{name}`; {hint}").into())
}

/// `entry` lacks its colon.
pub fn run(session: &mut Session, entry: &str) -> Outcome {
    let (name, argument) = entry.split_once(char::is_whitespace).unwrap_or((entry, ""));
    let (command, argument) = (find(name)?, argument.trim());
    if name == "save!" {
        return session.save_over(argument);
    }
    let is_needed = command.usage.starts_with(char::is_alphabetic);
    if argument.is_empty() && is_needed || !argument.is_empty() && command.usage.is_empty() {
        return Err(usage(command.name));
    }
    (command.run)(session, argument)
}

fn usage(name: &str) -> crate::Failure {
    find(name).map_or_else(
        |failure| failure,
        |command| format!("write `{}`", format!(":{name} {}", command.usage).trim_end()).into(),
    )
}

impl Session {
    fn help(&mut self, _: &str) -> Outcome {
        self.terminal.print(
            "Type an expression to see it, or `name = ...` to keep it. Binding a name again replaces its line and\n\
             updates all that depends on it. A line that starts with `|>` continues the last.\n",
        );
        for Command { name, usage, purpose, .. } in COMMANDS {
            let usage = format!("{usage:<width$}", width = 23 - name.len());
            self.terminal.print(&format!(
                "  {} {} {purpose}",
                paint(ACCENT, &format!(":{name}")),
                paint(FAINT, &usage)
            ));
        }
        self.terminal.print("\nTab completes, Up and Ctrl-R recall, Alt-Enter adds a line, and Ctrl-C cancels.");
        Ok(())
    }

    fn quit(&mut self, _: &str) -> Outcome {
        self.has_quit = true;
        Ok(())
    }
}
