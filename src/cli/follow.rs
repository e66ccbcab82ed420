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
const BRIEFLY_QUIET: Duration = Duration::from_millis(5);
/// Files are stamped by a coarse clock, so a save may seem older than it is.
const STAMP_LAG: Duration = Duration::from_millis(20);

pub struct Follower {
    watcher: RecommendedWatcher,
    events: Receiver<notify::Result<Event>>,
    folders: HashSet<PathBuf>,
    quiet: Duration,
}

impl Follower {
    pub fn new() -> Result<Follower, Failure> {
        let (sender, events) = channel();
        let watcher = RecommendedWatcher::new(sender, Config::default().with_event_kinds(EventKindMask::CORE));
        Ok(Follower { watcher: watcher.map_err(fault)?, events, folders: HashSet::new(), quiet: QUIET })
    }

    /// For a caller that writes no file, and so loses little by reading half a save and then the whole.
    pub fn hasty(self) -> Follower {
        Follower { quiet: BRIEFLY_QUIET, ..self }
    }

    /// Returns those of `files` that have been changed, made or removed, once there are some. They need not
    /// exist. `read_at` is when the caller began to read them, so that a save since then is not missed.
    pub fn wait(&mut self, files: &[PathBuf], read_at: SystemTime) -> Result<HashSet<PathBuf>, Failure> {
        // A link is followed both as itself and as what it points to.
        let spellings =
            |file| [entry(file), Path::canonicalize(file).ok()].into_iter().flatten().map(move |path| (path, file));
        let paths: Vec<(PathBuf, &Path)> = files.iter().map(PathBuf::as_path).flat_map(spellings).collect();
        let chosen = |is_chosen: &dyn Fn(&Path) -> bool| -> HashSet<PathBuf> {
            paths.iter().filter(|(path, _)| is_chosen(path)).map(|(_, file)| file.into()).collect()
        };
        let watched = self.watch(paths.iter().filter_map(|(path, _)| path.parent()).map(PathBuf::from).collect())?;
        let mut changed = chosen(&|path| {
            let was_watched = path.parent().is_some_and(|folder| watched.contains(folder));
            !was_watched
                && last_change(path).is_some_and(|time| (read_at - STAMP_LAG..=SystemTime::now()).contains(&time))
        });
        let mut last_event = Instant::now();
        loop {
            let patience =
                if changed.is_empty() { Duration::MAX } else { self.quiet.saturating_sub(last_event.elapsed()) };
            let Ok(event) = self.events.recv_timeout(patience) else { return Ok(changed) };
            let event = event.map_err(fault)?;
            let touched =
                chosen(&|path| event.need_rescan() || event.paths.iter().any(|place| path.starts_with(place)));
            if !touched.is_empty() {
                last_event = Instant::now();
                changed.extend(touched);
            }
        }
    }

    /// Returns the folders that were watched until now.
    fn watch(&mut self, folders: HashSet<PathBuf>) -> Result<HashSet<PathBuf>, Failure> {
        for folder in self.folders.difference(&folders) {
            // A folder that was deleted is no longer watched anyway.
            let _ = self.watcher.unwatch(folder);
        }
        for folder in &folders {
            self.watcher.watch(folder, RecursiveMode::NonRecursive).map_err(fault)?;
        }
        Ok(std::mem::replace(&mut self.folders, folders))
    }
}

/// A rename counts, where the system records it.
fn last_change(path: &Path) -> Option<SystemTime> {
    let found = path.metadata().ok()?;
    #[cfg(unix)]
    {
        use std::os::unix::fs::MetadataExt;
        SystemTime::UNIX_EPOCH.checked_add(Duration::new(found.ctime().try_into().ok()?, found.ctime_nsec() as u32))
    }
    #[cfg(not(unix))]
    found.modified().ok()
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
