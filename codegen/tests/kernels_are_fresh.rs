//! The checked-in CPU kernels must be what the library generates today.

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;

#[test]
fn checked_in_kernels_match_the_library() {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("../render/src/cpu/kernels");
    let read = |entry: std::io::Result<fs::DirEntry>| {
        let entry = entry.unwrap();
        (entry.file_name().into_string().unwrap(), fs::read_to_string(entry.path()).unwrap())
    };
    let stored: BTreeMap<String, String> = fs::read_dir(&folder).unwrap().map(read).collect();
    let generated = texloom_codegen::kernels::generate();
    let stale: Vec<&String> =
        generated.keys().chain(stored.keys()).filter(|name| stored.get(*name) != generated.get(*name)).collect();
    if std::env::var_os("UPDATE").is_none() {
        return assert!(stale.is_empty(), "{stale:?} are stale; run `UPDATE=1 cargo test -p texloom-codegen`");
    }
    for name in stale {
        match generated.get(name) {
            Some(text) => fs::write(folder.join(name), text).unwrap(),
            None => fs::remove_file(folder.join(name)).unwrap(),
        }
    }
}
