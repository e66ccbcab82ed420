//! Moves files from the spool to their places: first each to a hidden name beside it, which is what a full
//! disk can stop, and only then each to its own name.

use std::fs;
use std::io;
use std::path::{Path, PathBuf};

use tempfile::{NamedTempFile, SpooledTempFile, TempPath};
use texloom::place::{beside, successor};

use super::{Pending, Spool};
use crate::cli::Failure;

pub fn run(Spool { mut bytes, files }: Spool) -> Result<(), Failure> {
    let end = |pending: &Pending| pending.parts.last().map_or(0, |part| part.end);
    let mut waiting: Vec<(PathBuf, Pending)> = files.into_iter().collect();
    waiting.sort_by_key(|(_, pending)| end(pending));
    let mut staged = Vec::new();
    // The spool shrinks from its end as it is copied, so the disk need not hold a long sequence twice.
    while let Some((path, pending)) = waiting.pop() {
        let kept = waiting.last().map_or(0, |(_, next)| end(next));
        let hidden = stage(&path, &pending, &mut bytes).and_then(|hidden| bytes.set_len(kept).map(|()| hidden));
        staged.push((hidden.map_err(|error| pending.destination.fault(error))?, path, pending.destination));
    }
    let mut replaced = Vec::new();
    for (hidden, path, destination) in staged {
        let old = beside(&path, |link| fs::hard_link(&path, link)).map(NamedTempFile::into_temp_path);
        if let Err(failed) = hidden.persist(&path) {
            replaced.into_iter().for_each(restore);
            return Err(destination.fault(failed.error));
        }
        replaced.push((path, old));
    }
    Ok(())
}

fn stage(path: &Path, pending: &Pending, spool: &mut SpooledTempFile) -> io::Result<TempPath> {
    let (mut file, hidden) = successor(path)?.into_parts();
    pending.copy(spool, &mut file)?;
    Ok(hidden)
}

/// Undoes a rename. This follows a failure, which is the one to report.
fn restore((path, old): (PathBuf, io::Result<TempPath>)) {
    match old {
        Ok(old) => drop(old.persist(path)),
        Err(error) if error.kind() == io::ErrorKind::NotFound => drop(fs::remove_file(path)),
        // A disk without links: the new file is better than none.
        Err(_) => {}
    }
}
