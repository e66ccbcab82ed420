//! Reads scripts from files, and keeps a script from reading files that are not its own.

use std::collections::HashMap;
use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::SystemTime;

use texloom_lang::{Bitmap, Loader, Source, limits};

/// Reads a script as UTF-8, or as its byte order mark says. It stops just past the limit on size,
/// which the compiler then reports.
pub fn read_source(name: impl Into<String>, reader: impl Read) -> io::Result<Source> {
    let mut bytes = Vec::new();
    // UTF-16 takes two bytes for each that the limit counts.
    reader.take(2 * limits::SOURCE_BYTES as u64 + 8).read_to_end(&mut bytes)?;
    Ok(Source::new(name, encoding_rs::UTF_8.decode(&bytes).0))
}

/// Finds modules and images beside the file that uses them, within a set of folders.
#[derive(Debug, Default)]
pub struct FileLoader {
    /// Canonical, so that neither `..` nor a link leads out of them.
    allowed: Vec<PathBuf>,
    /// The canonical path of each source, by its name.
    paths: HashMap<String, PathBuf>,
    missing: Vec<PathBuf>,
    /// By canonical path. One is decoded again only once its file has changed.
    images: HashMap<PathBuf, Decoded>,
    /// Those of the loader that this one follows.
    earlier_images: HashMap<PathBuf, Decoded>,
    /// What to say of a file outside them, if not the command line's advice.
    refusal: Option<&'static str>,
}

type Decoded = (Option<SystemTime>, Result<Arc<Bitmap>, String>);

impl FileLoader {
    pub(crate) fn refusing_with(refusal: &'static str) -> FileLoader {
        FileLoader { refusal: Some(refusal), ..FileLoader::default() }
    }

    /// Keeps the folder of a source that gets another name.
    pub(crate) fn rename(&mut self, old: &str, new: &str) {
        if let Some(path) = self.paths.remove(old) {
            self.paths.insert(new.into(), path);
        }
    }

    /// A new loader, with nothing allowed, that does not decode an unchanged image of this one's again.
    pub fn successor(&self) -> FileLoader {
        let known = if self.images.is_empty() { &self.earlier_images } else { &self.images };
        FileLoader { earlier_images: known.clone(), ..FileLoader::default() }
    }

    /// Lets scripts read below `folder`.
    pub fn allow(&mut self, folder: &Path) -> io::Result<()> {
        self.allowed.push(folder.canonicalize()?);
        Ok(())
    }

    /// Reads the script that the user named, and lets it read below its own folder.
    pub fn open(&mut self, path: &Path) -> io::Result<Source> {
        let source = read_source(path.to_string_lossy(), File::open(path)?)?;
        // A pipe, as from `<(...)`, has no folder.
        if let Some(canonical) = path.canonicalize().ok().filter(|path| path.is_file()) {
            self.allowed.extend(canonical.parent().map(Path::to_path_buf));
            self.paths.insert(source.name.clone(), canonical);
        }
        Ok(source)
    }

    /// The canonical path of every file read so far.
    pub fn files(&self) -> impl Iterator<Item = &Path> {
        self.paths.values().chain(self.images.keys()).map(PathBuf::as_path)
    }

    /// The files that scripts asked for and that were not there, for those who wait for a change.
    pub fn missing(&self) -> impl Iterator<Item = &Path> {
        self.missing.iter().map(PathBuf::as_path)
    }

    fn is_allowed(&self, path: &Path) -> bool {
        self.allowed.iter().any(|folder| path.starts_with(folder))
    }

    /// The canonical path of the file that the source called `from` means by `path`, if it may read that.
    fn find(&mut self, path: &str, from: &str) -> Result<PathBuf, String> {
        let wanted = self.paths.get(from).and_then(|file| file.parent()).unwrap_or(Path::new(".")).join(portable(path));
        // The nearest folder that exists decides, so that the message tells nothing of what is outside.
        if !wanted
            .ancestors()
            .find_map(|path| path.canonicalize().ok())
            .is_some_and(|nearest| self.is_allowed(&nearest))
        {
            let usual = "it is outside the script's folder and the current one; `--allow DIR` adds a folder";
            return Err(self.refusal.unwrap_or(usual).into());
        }
        let canonical =
            wanted.canonicalize().inspect_err(|_| self.missing.push(wanted)).map_err(|error| error.to_string())?;
        if !canonical.is_file() {
            return Err("it is not a file".into());
        }
        Ok(canonical)
    }
}

/// A script written on Windows works everywhere.
fn portable(path: &str) -> String {
    path.replace('\\', "/")
}

impl Loader for FileLoader {
    fn load(&mut self, path: &str, from: &str) -> Result<Source, String> {
        let (relative, canonical) = (portable(path), self.find(path, from)?);
        let known = self.paths.iter().find(|(_, path)| **path == canonical).map(|(name, _)| name.clone());
        let name = known.unwrap_or_else(|| {
            let beside = Path::new(from).with_file_name(&relative).to_string_lossy().into_owned();
            if self.paths.contains_key(&beside) { canonical.to_string_lossy().into_owned() } else { beside }
        });
        let source =
            File::open(&canonical).and_then(|file| read_source(&name, file)).map_err(|error| error.to_string())?;
        self.paths.insert(name, canonical);
        Ok(source)
    }

    #[cfg(not(feature = "formats"))]
    fn image(&mut self, _: &str, _: &str) -> Result<Arc<Bitmap>, String> {
        Err("texloom was built without the feature `formats`, which reads image files".into())
    }

    #[cfg(feature = "formats")]
    fn image(&mut self, path: &str, from: &str) -> Result<Arc<Bitmap>, String> {
        let decode = |path: &PathBuf| {
            let file = File::open(path).map_err(|error| error.to_string())?;
            texloom_render::decode::bitmap(io::BufReader::new(file), path).map(Arc::new)
        };
        let canonical = self.find(path, from)?;
        let modified = canonical.metadata().and_then(|about| about.modified()).ok();
        self.images.extend(self.earlier_images.remove_entry(&canonical));
        if self.images.get(&canonical).is_none_or(|known| known.0 != modified || known.1.is_err()) {
            self.images.insert(canonical.clone(), (modified, decode(&canonical)));
        }
        self.images[&canonical].1.clone()
    }
}
