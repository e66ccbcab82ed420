//! A line under the entry: the signature of the call that is being typed, or how a command is used.

use rustyline::Context;
use rustyline::hint::{Hint, Hinter};
use texloom_lang::editor::Parameter;

use super::call::Call;
use super::{Assistant, split_command};
use crate::commands::{self, Argument};
use crate::terminal::style::{BOLD, FAINT, cut, paint};

/// It is only read, never taken into the line.
pub struct Remark(String);

impl Hint for Remark {
    fn display(&self) -> &str {
        &self.0
    }

    fn completion(&self) -> Option<&str> {
        None
    }
}

impl Hinter for Assistant {
    type Hint = Remark;

    fn hint(&self, line: &str, cursor: usize, _: &Context) -> Option<Remark> {
        let width = self.0.terminal.columns().saturating_sub(3);
        let command =
            split_command(line).filter(|(name, _)| name.len() > 1).map(|(name, _)| commands::find(name[1..].trim()));
        let call = || Call::at_end_of(&line[..cursor], &self.0.script).map(|call| signature(&call, width));
        let text = match command {
            Some(Ok(command)) => {
                (command.completes == Argument::Expression).then(call).flatten().unwrap_or_else(|| {
                    let text = format!(":{} {}  {}", command.name, command.usage, command.purpose);
                    paint(FAINT, &cut(&text, width))
                })
            }
            Some(Err(_)) => return None,
            None => call()?,
        };
        let text = if self.0.terminal.has_color() { text } else { anstream::adapter::strip_str(&text).to_string() };
        Some(Remark(format!("\n  {text}")))
    }
}

/// Too long a signature loses the defaults of the other parameters, and then its end.
fn signature(call: &Call, width: usize) -> String {
    let written = |parameter: &Parameter, in_full: bool| {
        let is_current = call.current() == Some(parameter);
        let value = if is_current && !parameter.choices.is_empty() {
            Some(parameter.choices.join("|"))
        } else {
            parameter.default.clone()
        };
        let value =
            value.filter(|value| (in_full || is_current) && !value.contains('\n')).map(|value| format!(": {value}"));
        (
            format!("{}{}{}", if parameter.rest { "..." } else { "" }, parameter.name, value.unwrap_or_default()),
            is_current,
        )
    };
    let pieces = |in_full: bool| {
        let mut pieces = vec![(format!("{}(", call.name), false)];
        for (index, parameter) in call.signature.0.iter().enumerate() {
            pieces.extend((index > 0).then(|| (", ".into(), false)).into_iter().chain([written(parameter, in_full)]));
        }
        pieces.into_iter().chain([(")".into(), false)])
    };
    let mut room = width;
    let fitted =
        pieces(pieces(true).map(|piece| piece.0.chars().count()).sum::<usize>() <= width).map(|(text, is_current)| {
            let text = cut(&text, room);
            room -= text.chars().count();
            paint(if is_current { BOLD } else { FAINT }, &text)
        });
    fitted.collect()
}
