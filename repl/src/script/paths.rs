//! A file's paths start from its own folder, and the session's from the current one, so moving a script rewrites them.

use std::path::{Path, PathBuf};

use texloom_lang::editor::{self, Class};

/// The canonical folder of a file, which need not exist itself.
pub fn folder_of(file: &Path) -> PathBuf {
    let file = file.canonicalize().unwrap_or(file.into());
    let folder = file.parent().filter(|folder| *folder != "").unwrap_or(Path::new("."));
    folder.canonicalize().unwrap_or(folder.into())
}

pub fn current_folder() -> PathBuf {
    folder_of(Path::new(""))
}

/// Each string that names a file from the folder `from`: where it is, without its quotes, and that file.
pub fn mentioned(text: &str, from: &Path) -> Vec<(std::ops::Range<usize>, PathBuf)> {
    let strings = editor::tokens(text).into_iter().filter(|(class, at)| *class == Class::String && at.len() > 2);
    let file = |(_, at): (Class, std::ops::Range<usize>)| {
        let inside = at.start + 1..at.end - 1;
        let path = from.join(text.get(inside.clone())?.replace('\\', "/"));
        // An option such as "oklab" is no path, even beside a file of that name.
        let path = path.canonicalize().ok().filter(|found| found.is_file() && path.extension().is_some())?;
        Some((inside, path))
    };
    strings.filter_map(file).collect()
}

/// `text`, written in the folder `from`, as it must be written in `to`. `relocate` says where each file will be.
pub fn moved(text: &str, from: &Path, to: &Path, relocate: impl Fn(&Path) -> PathBuf) -> String {
    let mut moved = text.to_string();
    for (at, file) in mentioned(text, from).into_iter().rev() {
        let target = relocate(&file);
        if target == file && (from == to || Path::new(&text[at.clone()]).is_absolute()) {
            continue;
        }
        let path = pathdiff::diff_paths(&target, to).unwrap_or(target);
        moved.replace_range(at, &path.to_string_lossy().replace('\\', "/"));
    }
    moved
}
