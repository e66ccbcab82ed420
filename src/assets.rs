//! The modules and images that a program may read: from memory first, then from folders.

use std::collections::HashMap;
use std::sync::Arc;

use texloom_lang::{Bitmap, Loader, Source};

use crate::FileLoader;

/// What is read from a folder is kept, so that compiling again for a parameter sees the same files.
#[derive(Default)]
pub(crate) struct Assets {
    modules: HashMap<String, Source>,
    images: HashMap<String, Arc<Bitmap>>,
    /// By the path as written, then the name of the source that it is in.
    read_modules: HashMap<[String; 2], Source>,
    read_images: HashMap<[String; 2], Arc<Bitmap>>,
    /// `None` until a folder is allowed.
    pub files: Option<FileLoader>,
}

impl Assets {
    pub fn add_module(&mut self, path: &str, text: Arc<str>) {
        self.modules.insert(resolve(path, ""), Source::new(resolve(path, ""), text));
    }

    pub fn add_image(&mut self, path: &str, bitmap: Bitmap) {
        self.images.insert(resolve(path, ""), Arc::new(bitmap));
    }

    pub fn folders(&mut self) -> &mut FileLoader {
        let refusal = "it is outside the folders that the script may read; `ProgramBuilder::allow` adds a folder";
        self.files.get_or_insert_with(|| FileLoader::refusing_with(refusal))
    }
}

/// `path` as written in the source called `from`, with single slashes and no `.`, and `..` only at its start.
fn resolve(path: &str, from: &str) -> String {
    let folder = from.rfind(['/', '\\']).filter(|_| !path.starts_with('/')).map_or("", |end| &from[..=end]);
    let joined = format!("{folder}{path}");
    let mut parts: Vec<&str> = Vec::new();
    for (index, part) in joined.split(['/', '\\']).enumerate() {
        match (part, parts.last()) {
            ("..", Some(&last)) if !matches!(last, ".." | "") => drop(parts.pop()),
            (".", _) => {}
            ("", _) if index > 0 => {}
            _ => parts.push(part),
        }
    }
    parts.join("/")
}

/// What was given for a path beside `from` or as it is written, or else what `read` makes of the file.
fn find<T: Clone>(
    given: &HashMap<String, T>,
    kept: &mut HashMap<[String; 2], T>,
    [path, from]: [&str; 2],
    read: impl FnOnce() -> Result<T, String>,
) -> Result<T, String> {
    let key = [path, from].map(String::from);
    match given.get(&resolve(path, from)).or_else(|| given.get(&resolve(path, ""))).or_else(|| kept.get(&key)) {
        Some(found) => Ok(found.clone()),
        None => read().inspect(|found| drop(kept.insert(key, found.clone()))),
    }
}

impl Loader for Assets {
    fn load(&mut self, path: &str, from: &str) -> Result<Source, String> {
        let files = self.files.as_mut().ok_or("`ProgramBuilder::module` has given none of that name");
        find(&self.modules, &mut self.read_modules, [path, from], || files?.load(path, from))
    }

    fn image(&mut self, path: &str, from: &str) -> Result<Arc<Bitmap>, String> {
        let files = self.files.as_mut().ok_or("`ProgramBuilder::image` has given none of that name");
        find(&self.images, &mut self.read_images, [path, from], || files?.image(path, from))
    }
}
