//! Waits for files to change.
//!
//! Many editors save by renaming a new file over the old one, which ends a watch on the file itself.
//! So the folders are watched, and their events are matched by path.

use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::sync::mpsc::{Receiver, channel};
use std::time::{Duration, Instant, SystemTime};

use notify::{Config, Event, EventKindMask, RecommendedWatcher, RecursiveMode, Watcher};

use super::Failure;

/// One save is several events. It is over when none has come for this long.
const QUIET: Duration = Duration::from_millis(25);
/// Files are stamped by a coarse clock, so a save may seem older than it is.
const STAMP_LAG: Duration = Duration::from_millis(20);

pub struct Follower {
    watcher: RecommendedWatcher,
    events: Receiver<notify::Result<Event>>,
    folders: HashSet<PathBuf>,
}

impl Follower {
    pub fn new() -> Result<Follower, Failure> {
        let (sender, events) = channel();
        let watcher = RecommendedWatcher::new(sender, Config::default().with_event_kinds(EventKindMask::CORE));
        Ok(Follower { watcher: watcher.map_err(fault)?, events, folders: HashSet::new() })
    }

    /// Returns when one of `files` has been changed, made or removed. They need not exist. `read_at` is
    /// when the caller began to read them, so that a save since then is not missed.
    pub fn wait(&mut self, files: &[PathBuf], read_at: SystemTime) -> Result<(), Failure> {
        let paths: Vec<PathBuf> =
            files.iter().flat_map(|file| [entry(file), file.canonicalize().ok()]).flatten().collect();
        let folders: HashSet<PathBuf> = paths.iter().filter_map(|path| path.parent()).map(PathBuf::from).collect();
        for folder in self.folders.difference(&folders) {
            // A folder that was deleted is no longer watched anyway.
            let _ = self.watcher.unwatch(folder);
        }
        for folder in &folders {
            self.watcher.watch(folder, RecursiveMode::NonRecursive).map_err(fault)?;
        }
        let is_fresh = |path: &PathBuf| {
            let modified = path.metadata().and_then(|found| found.modified());
            let was_watched = path.parent().is_some_and(|folder| self.folders.contains(folder));
            !was_watched && modified.is_ok_and(|time| (read_at - STAMP_LAG..=SystemTime::now()).contains(&time))
        };
        let mut settled = paths.iter().any(is_fresh).then(|| Instant::now() + QUIET);
        self.folders = folders;

        let concerns = |event: &Event| {
            let is_followed = |changed: &PathBuf| paths.iter().any(|path| path.starts_with(changed));
            event.need_rescan() || event.paths.iter().any(is_followed)
        };
        loop {
            let patience = settled.map_or(Duration::MAX, |time| time.saturating_duration_since(Instant::now()));
            let Ok(event) = self.events.recv_timeout(patience) else { return Ok(()) };
            if concerns(&event.map_err(fault)?) {
                settled = Some(Instant::now() + QUIET);
            }
        }
    }
}

/// The name on the way to `file` in the nearest folder that exists, as events will spell it.
fn entry(file: &Path) -> Option<PathBuf> {
    let file = std::path::absolute(file).ok()?;
    file.ancestors().find_map(|path| {
        let folder = path.parent()?.canonicalize().ok().filter(|folder| folder.is_dir())?;
        Some(folder.join(path.file_name()?))
    })
}

fn fault(error: notify::Error) -> Failure {
    Failure::Fault(format!("cannot watch for changes: {error}"))
}
