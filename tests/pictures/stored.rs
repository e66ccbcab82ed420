//! The generated files that are checked in.

use std::fs;
use std::path::{Path, PathBuf};

use libtest_mimic::Failed;

use crate::picture::Picture;

pub fn path(relative: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(relative)
}

pub fn updating() -> bool {
    std::env::var_os("UPDATE").is_some()
}

/// The names of the files in a folder that end in `extension`, without it and in order.
pub fn stems(folder: &str, extension: &str) -> Vec<String> {
    let names = fs::read_dir(path(folder)).into_iter().flatten().map(|entry| entry.unwrap().file_name());
    let mut stems: Vec<String> =
        names.filter_map(|name| Some(name.to_str()?.strip_suffix(extension)?.into())).collect();
    stems.sort();
    stems
}

fn check(
    relative: &str,
    matches: impl FnOnce(Vec<u8>) -> Result<(), Failed>,
    fresh: impl FnOnce() -> Vec<u8>,
) -> Result<(), Failed> {
    let file = path(relative);
    let Err(fault) = fs::read(&file).map_err(Failed::from).and_then(matches) else { return Ok(()) };
    if !updating() {
        let reason = fault.message().unwrap_or_default();
        return Err(format!("{relative} is stale ({reason}); `UPDATE=1 cargo test --test pictures` rewrites it").into());
    }
    fs::create_dir_all(file.parent().unwrap())?;
    Ok(fs::write(file, fresh())?)
}

pub fn text(relative: &str, text: &str) -> Result<(), Failed> {
    let same = |stored: Vec<u8>| {
        String::from_utf8(stored)?.lines().eq(text.lines()).then_some(()).ok_or("the text differs".into())
    };
    check(relative, same, || text.into())
}

/// Processors round differently, so pixels are compared and not bytes.
pub fn picture(relative: &str, picture: &Picture) -> Result<(), Failed> {
    let same = |stored: Vec<u8>| {
        let mut reader = png::Decoder::new(std::io::Cursor::new(stored)).read_info()?;
        let mut samples = vec![0; reader.output_buffer_size().unwrap()];
        reader.next_frame(&mut samples)?;
        picture.agrees_with(&samples)
    };
    check(relative, same, || picture.png())
}

/// Fails if a folder holds files of this kind besides the `expected` ones.
pub fn no_others(folder: &str, extension: &str, expected: &[String]) -> Result<(), Failed> {
    let mut others = stems(folder, extension).into_iter().filter(|stem| !expected.contains(stem));
    others.try_for_each(|stem| {
        let file = format!("{folder}/{stem}{extension}");
        if updating() { Ok(fs::remove_file(path(&file))?) } else { Err(format!("nothing generates {file}").into()) }
    })
}
