//! Finds the cases and the modules that they use.

use std::fs;
use std::path::Path;

use texloom::lang::{Loader, Source};

const ROOT: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/conformance");

/// The path of each case, from the suite's folder.
pub fn cases() -> Vec<String> {
    let mut found = Vec::new();
    let mut folders = vec![String::new()];
    while let Some(folder) = folders.pop() {
        for entry in fs::read_dir(Path::new(ROOT).join(&folder)).unwrap().map(Result::unwrap) {
            let name = entry.file_name().into_string().unwrap();
            if entry.path().is_dir() && name != "used" {
                folders.push(format!("{folder}{name}/"));
            } else if name.ends_with(".tex") {
                found.push(format!("{folder}{name}"));
            }
        }
    }
    found.sort();
    found
}

pub fn read(name: &str) -> Result<String, String> {
    fs::read_to_string(Path::new(ROOT).join(name)).map_err(|_| "there is no such file".into())
}

/// Reads modules from beside the file that uses them.
pub struct Modules;

impl Loader for Modules {
    fn load(&mut self, path: &str, from: &str) -> Result<Source, String> {
        // `endless 1` uses `endless 2`, and so on, to reach the limit on files.
        if let Some(number) = path.strip_prefix("endless ").and_then(|number| number.parse::<u32>().ok()) {
            return Ok(Source::new(path, format!("use \"endless {}\"", number + 1)));
        }
        let name = format!("{}/{path}", from.rsplit_once('/').map_or(".", |(folder, _)| folder));
        read(&name).map(|text| Source::new(name, text))
    }
}
