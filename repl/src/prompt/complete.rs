//! What Tab offers.

use std::collections::BTreeSet;

use rustyline::Context;
use rustyline::completion::{Completer, FilenameCompleter, Pair};
use texloom_codegen::export::Target;
use texloom_lang::Type;
use texloom_lang::editor::{self, Class, Role, Shape};

use super::call::{self, Call};
use super::{Assistant, split_command};
use crate::commands::{self, Argument, COMMANDS};
use crate::script::{Focus, Line};

const KEYWORDS: [&str; 9] = ["assert ", "else ", "false", "fn ", "for ", "out ", "param ", "render ", "true"];

/// Where the word to replace starts, and what it might become.
type Offers = (usize, Vec<Pair>);

/// Those of `words` that start as the text does from `start` on.
fn offer(text: &str, start: usize, words: impl IntoIterator<Item = impl Into<String>>) -> Offers {
    let fitting: BTreeSet<String> =
        words.into_iter().map(Into::into).filter(|word| word.starts_with(&text[start..])).collect();
    (
        start,
        fitting
            .into_iter()
            .map(|word| Pair { display: word.trim_end_matches([' ', '(']).into(), replacement: word })
            .collect(),
    )
}

impl Completer for Assistant {
    type Candidate = Pair;

    fn complete(&self, line: &str, cursor: usize, _: &Context) -> rustyline::Result<Offers> {
        let text = &line[..cursor];
        let paths = || FilenameCompleter::new().complete_path(text, cursor);
        let Some((name, argument)) = split_command(text) else {
            return self.in_code(text, 0, true).map_or_else(paths, Ok);
        };
        if !name.ends_with(' ') {
            let spaced = |command: &commands::Command| {
                format!(":{}{}", command.name, if command.usage.is_empty() { "" } else { " " })
            };
            return Ok(offer(text, 0, COMMANDS.iter().map(spaced)));
        }
        let (lines, start) = (self.0.script.lines.iter(), name.len());
        let Ok(command) = commands::find(name[1..].trim()) else { return Ok(Offers::default()) };
        match command.completes {
            Argument::None => Ok(Offers::default()),
            Argument::Expression => self.in_code(text, start, command.name != "doc").map_or_else(paths, Ok),
            Argument::OwnName => Ok(offer(text, start, lines.flat_map(|line| &line.statement.binds))),
            Argument::Param => {
                let params =
                    lines.filter(|line| matches!(line.role(), Role::Param(_))).flat_map(|line| &line.statement.binds);
                Ok(offer(text, start, params.map(|name| format!("{name} "))))
            }
            Argument::Example if !argument.contains(' ') => {
                Ok(offer(text, start, self.0.gallery().into_iter().map(|example| example.name)))
            }
            Argument::Target if !argument.contains(' ') => Ok(offer(text, start, Target::ALL.map(|(name, _)| name))),
            Argument::Example | Argument::Target | Argument::Path => paths(),
            Argument::OneOf(words) => Ok(offer(text, start, words.iter().copied())),
        }
    }
}

impl Assistant {
    /// For the code from `from` on. `None` asks for a path. With `opens_calls`, a function's name brings its `(`.
    fn in_code(&self, text: &str, from: usize, opens_calls: bool) -> Option<Offers> {
        let (script, code) = (&self.0.script, &text[from..]);
        let mut tokens: Vec<_> =
            editor::tokens(code).into_iter().map(|(class, at)| (class, at.start + from..at.end + from)).collect();
        let is_word = |class| matches!(class, Class::Name | Class::Keyword | Class::String | Class::Number);
        let word = tokens.pop_if(|(class, at)| at.end == text.len() && is_word(*class));
        let start = word.as_ref().map_or(text.len(), |word| word.1.start);
        let before = tokens.last().map_or("\n", |token| &text[token.1.clone()]);
        let call = Call::at_end_of(&text[from..start], script);
        let current = call.as_ref().and_then(Call::current);
        let choices =
            current.filter(|_| matches!(before, "(" | "," | ":")).map_or(&[][..], |parameter| &parameter.choices);
        match word.map(|word| word.0) {
            Some(Class::Number) => return Some(Offers::default()),
            Some(Class::String) if choices.is_empty() => return None,
            Some(Class::String) => return Some(offer(text, start, choices)),
            None if before == ":" && !choices.is_empty() => return Some(offer(text, start, choices)),
            None if before == "\n" && text.contains('\n') => return Some(offer(text, start, ["    "])),
            _ if before == "." => return Some(offer(text, start, self.members(text, &tokens[..tokens.len() - 1]))),
            _ => {}
        }
        let unused =
            call.iter().filter(|call| !call.is_named && matches!(before, "(" | "," | "\n")).flat_map(Call::unused);
        let arguments: Vec<String> =
            unused.filter(|one| one.default.is_some()).map(|one| format!("{}: ", one.name)).collect();
        let own = script.lines.iter().flat_map(|line| &line.statement.binds).map(String::as_str);
        if start == text.len() {
            return Some(if arguments.is_empty() { offer(text, start, own) } else { offer(text, start, arguments) });
        }
        // The argument that is wanted beats a function of the library that starts the same way.
        let arguments = offer(text, start, arguments).1.into_iter().map(|pair| pair.replacement).collect::<Vec<_>>();
        let is_own =
            |name: &str| script.lines.iter().any(|line| line.binds(name) && !matches!(line.role(), Role::Function(_)));
        let takes_function =
            current.and_then(|one| one.default.as_deref()).is_some_and(|name| call::signature(script, name).is_some());
        let finished = |name: &str| {
            let is_call = opens_calls && !takes_function && !is_own(name) && call::signature(script, name).is_some();
            format!("{name}{}", if is_call { "(" } else { "" })
        };
        let typed = tokens.iter().filter(|token| token.0 == Class::Name).map(|token| &text[token.1.clone()]);
        let library = editor::library_names().filter(|_| arguments.is_empty()).map(|name| -> &str { name });
        let names = own.chain(typed).chain(library).filter(|name| name.starts_with(&text[start..])).map(finished);
        let keywords = KEYWORDS.into_iter().filter(|word| call.is_none() || !word.ends_with(' ')).map(String::from);
        Some(offer(text, start, names.chain(keywords).chain(arguments.iter().cloned())))
    }

    /// The members of the operand that ends with `tokens`, which the compiler is asked for.
    fn members(&self, text: &str, tokens: &[(Class, std::ops::Range<usize>)]) -> Vec<String> {
        let (mut depth, mut first) = (0_usize, tokens.len());
        for (index, (class, at)) in tokens.iter().enumerate().rev() {
            let follows_name = tokens.get(index + 1).is_some_and(|next| next.0 == Class::Name);
            match class {
                Class::Closer if depth > 0 || !follows_name => depth += 1,
                Class::Opener if depth > 0 => depth -= 1,
                Class::Name if !follows_name => {}
                _ if depth > 0 || &text[at.clone()] == "." => {}
                _ => break,
            }
            first = index;
        }
        let operand =
            tokens.get(first).zip(tokens.last()).and_then(|(first, last)| Line::of(&text[first.1.start..last.1.end]));
        let Some(Ok(look)) = operand.map(|line| self.0.compile(&self.0.script, &Focus::Value(line.into()), false))
        else {
            return Vec::new();
        };
        let letters = |letters: &str| letters.chars().map(String::from).collect();
        match look.shape {
            Some(Shape::Record(members)) => members.into_iter().map(|member| member.0).collect(),
            Some(Shape::Output(index)) => match look.program.outputs[index].ty {
                Type::Color => ["r", "g", "b", "a", "rgb"].map(String::from).into(),
                Type::Vec(length) => letters(&"xyzw"[..length]),
                _ => Vec::new(),
            },
            _ => Vec::new(),
        }
    }
}
