//! `--watch`: renders a script again whenever a file that it read changes. A failure keeps the last good files.

use std::time::SystemTime;

use super::Session;
use crate::cli::Failure;
use crate::cli::follow::Follower;

/// Ends only on bad usage, or if the files cannot be watched.
pub fn run(session: &mut Session) -> Result<(), Failure> {
    let scripts = &session.options.scripts;
    if scripts.paths.iter().any(|path| path == "-" || path.metadata().is_ok_and(|found| !found.is_file())) {
        return Err(Failure::Usage("`--watch` needs a script that is a file".into()));
    }
    let mut follower = Follower::new()?;
    let mut is_stale = vec![true; scripts.paths.len().max(1)];
    loop {
        let (read_at, mut files) = (SystemTime::now(), Vec::new());
        match session.render(&is_stale, &mut files) {
            Ok(()) => is_stale.fill(false),
            Err(usage @ Failure::Usage(_)) => return Err(usage),
            Err(failure) => session.messages.failure(&failure),
        }
        if files.iter().all(Vec::is_empty) {
            return Err(Failure::Usage("`--watch` has nothing to follow, as the script reads no file".into()));
        }
        let changed = follower.wait(&files.concat(), read_at)?;
        for (is_stale, files) in is_stale.iter_mut().zip(&files) {
            *is_stale |= files.iter().any(|file| changed.contains(file));
        }
    }
}
