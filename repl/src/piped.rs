//! Entries from a pipe or a file.

use std::io::{self, BufRead, Read};
use std::iter::Peekable;

use texloom_lang::{editor, limits};

use crate::session::{self, Session};
use crate::{Failure, Outcome};

pub fn run(mut session: Session) -> Outcome {
    let mut input = io::stdin().lock();
    let mut lines = std::iter::from_fn(|| read_line(&mut input).transpose()).peekable();
    let mut failed = false;
    while let Some(entry) = read_entry(&mut lines)? {
        let outcome = session.answer(&entry);
        if session::is_unfinished(&entry) {
            session.terminal.error(&"the input ended in the middle of an entry".into());
        }
        failed |= outcome.is_err();
        session.first_line += entry.split('\n').count();
        if session.has_quit {
            break;
        }
    }
    if failed { Err(Failure::Reported) } else { Ok(()) }
}

/// A byte that is not UTF-8 is left for the compiler to point at.
fn read_line(input: &mut impl BufRead) -> Outcome<Option<String>> {
    let mut bytes = Vec::new();
    let read = input.take(limits::SOURCE_BYTES as u64 + 1).read_until(b'\n', &mut bytes);
    match read.map_err(|error| format!("cannot read standard input: {error}"))? {
        0 => Ok(None),
        1..=limits::SOURCE_BYTES => Ok(Some(String::from_utf8_lossy(&bytes).trim_end_matches(['\r', '\n']).into())),
        _ => Err(format!("a line is longer than the limit of {} MiB", limits::SOURCE_BYTES >> 20).into()),
    }
}

fn read_entry(lines: &mut Peekable<impl Iterator<Item = Outcome<String>>>) -> Outcome<Option<String>> {
    let Some(mut entry) = lines.next().transpose()? else { return Ok(None) };
    loop {
        // Looking ahead waits for the writer, so it is done only where an `else` could follow.
        let may_have_else =
            entry.ends_with('}') && editor::tokens(&entry).into_iter().any(|(_, at)| &entry[at] == "if");
        let goes_on = session::is_unfinished(&entry)
            || (may_have_else && matches!(lines.peek(), Some(Ok(next)) if session::continues(next)));
        match goes_on.then(|| lines.next()).flatten() {
            Some(line) => entry.extend(["\n", &line?]),
            None => return Ok(Some(entry)),
        }
    }
}
