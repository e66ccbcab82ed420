//! Plans every output path before anything is written.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use texloom::place::{identity, locate};

use super::Failure;
use super::destination::{Destination, Place};

/// What the placeholders in a path stand for.
#[derive(Clone, Copy)]
pub struct Names<'a> {
    pub script: &'a str,
    pub name: &'a str,
    pub frame: &'a str,
}

/// Fills in the placeholders. The values are never searched for more of them.
pub fn expand(pattern: &Path, Names { script, name, frame }: Names) -> Result<PathBuf, Failure> {
    let Some(pattern) = pattern.to_str() else { return Ok(pattern.into()) };
    let mut pieces = pattern.split('{');
    let mut path = pieces.next().unwrap_or_default().to_string();
    for piece in pieces {
        match piece.split_once('}') {
            Some(("script", rest)) => path.extend([script, rest]),
            Some(("name", rest)) => path.extend([name, rest]),
            Some(("frame", rest)) => path.extend([frame, rest]),
            Some((word, _)) if word.chars().all(char::is_alphabetic) || word.starts_with("frame:") => {
                return Err(Failure::Usage(format!(
                    "`{{{word}}}` means nothing in a path; use `{{name}}`, `{{script}}` or `{{frame}}`"
                )));
            }
            _ => path.extend(["{", piece]),
        }
    }
    Ok(path.into())
}

/// The way from the folder of one canonical path to another, with `/` between its parts.
pub fn relative(from: &Path, to: &Path) -> String {
    let folder = from.parent().unwrap_or(from);
    let shared = folder.iter().zip(to).take_while(|(a, b)| a == b).count();
    let ups = folder.iter().skip(shared).map(|_| "..".into());
    ups.chain(to.iter().skip(shared).map(|part| part.to_string_lossy())).collect::<Vec<_>>().join("/")
}

/// The files that a command reads, and those that it has decided to write.
pub struct Claims {
    inputs: Vec<PathBuf>,
    /// What each is for.
    outputs: HashMap<PathBuf, String>,
}

impl Claims {
    pub fn new<'a>(inputs: impl IntoIterator<Item = &'a PathBuf>) -> Claims {
        Claims { inputs: inputs.into_iter().map(|path| identity(path)).collect(), outputs: HashMap::new() }
    }

    /// Reserves a path for `purpose`, unless writing it would lose something.
    pub fn claim(&mut self, path: &Path, purpose: &str) -> Result<Destination, Failure> {
        let mut destination = Destination { shown: path.into(), place: Place::StandardOutput };
        if path != "-" && path != "/dev/stdout" {
            destination.place = locate(path).map_err(|error| destination.fault(error))?;
        }
        let key = match &destination.place {
            _ if destination.is_null() => return Ok(destination),
            Place::StandardOutput => PathBuf::new(),
            Place::Stream(path) | Place::File(path) => identity(path),
        };
        if self.inputs.contains(&key) {
            return Err(destination.fault("it is also an input"));
        }
        match self.outputs.insert(key, purpose.into()) {
            Some(other) => Err(destination.fault(format!(
                "both {other} and {purpose} would go there; put `{{name}}` and `{{script}}` in `-o`, or pick one with `--only`"
            ))),
            None => Ok(destination),
        }
    }
}
