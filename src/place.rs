//! Where a path to write leads, and how a file there is replaced whole or not at all.

use std::fs::File;
use std::io;
use std::path::{Path, PathBuf};

use tempfile::NamedTempFile;

/// What is written to.
#[derive(Clone, Debug, PartialEq)]
pub enum Place {
    /// The process's own.
    StandardOutput,
    /// A device or a pipe, which cannot be replaced and holds nothing to lose.
    Stream(PathBuf),
    /// A file, by its canonical path: writing to a link replaces what it points to.
    File(PathBuf),
}

/// Where `path` leads, unless that cannot be written.
pub fn locate(path: &Path) -> io::Result<Place> {
    let names_folder =
        path.as_os_str().as_encoded_bytes().last().is_some_and(|&last| std::path::is_separator(last.into()));
    match path.metadata() {
        Ok(found) if found.is_dir() => Err(io::Error::other("it is a folder")),
        Ok(found) if !found.is_file() => Ok(Place::Stream(path.into())),
        Ok(found) if found.permissions().readonly() => Err(io::Error::other("it is read-only")),
        Ok(_) => path.canonicalize().map(Place::File),
        Err(error) if error.kind() != io::ErrorKind::NotFound => Err(error),
        Err(_) if path.is_symlink() => locate(&path.with_file_name(path.read_link()?)),
        Err(_) if names_folder => Err(io::Error::other("there is no such folder")),
        Err(error) => {
            let name = path.file_name().ok_or(error)?;
            let folder = path.parent().filter(|folder| *folder != "").unwrap_or(Path::new("."));
            let missing = |_| io::Error::other(format!("there is no folder `{}`", folder.display()));
            Ok(Place::File(folder.canonicalize().map_err(missing)?.join(name)))
        }
    }
}

/// Windows and macOS usually ignore case, so two paths that differ only in that are one file.
pub fn identity(path: &Path) -> PathBuf {
    if cfg!(any(windows, target_os = "macos")) { path.to_string_lossy().to_lowercase().into() } else { path.into() }
}

/// Makes something under a hidden name, which is removed when it is dropped.
pub fn beside<T>(path: &Path, make: impl FnMut(&Path) -> io::Result<T>) -> io::Result<NamedTempFile<T>> {
    tempfile::Builder::new().prefix(".texloom-").suffix(".tmp").make_in(path.parent().unwrap_or(path), make)
}

/// An empty hidden file to take the place of `path`, with the owner and the permissions of any file there.
pub fn successor(path: &Path) -> io::Result<NamedTempFile> {
    let hidden = beside(path, |hidden| File::create_new(hidden))?;
    if let Ok(old) = path.metadata() {
        let file = hidden.as_file();
        #[cfg(unix)]
        {
            use std::os::unix::fs::{MetadataExt, fchown};
            // Only root may give a file away, but anyone may keep a group that they are in.
            let _ = fchown(file, Some(old.uid()), Some(old.gid())).or_else(|_| fchown(file, None, Some(old.gid())));
        }
        file.set_permissions(old.permissions())?;
    }
    Ok(hidden)
}
