//! Source files, and places in them.

use std::ops::Range;
use std::sync::Arc;

use crate::texture::Bitmap;

/// Which file a span is in.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum FileId {
    /// A script, a module or a setting, by its position in [`Sources`].
    User(u32),
    /// A file of the standard library. No diagnostic points into one.
    Library(u16),
}

/// A range of bytes in one file.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Span {
    /// The file.
    pub file: FileId,
    /// The first byte.
    pub start: u32,
    /// One past the last byte.
    pub end: u32,
}

impl Span {
    pub(crate) fn new(file: FileId, bytes: Range<usize>) -> Span {
        Span { file, start: bytes.start as u32, end: bytes.end as u32 }
    }

    /// The bytes covered.
    pub fn range(self) -> Range<usize> {
        self.start as usize..self.end as usize
    }

    /// From the start of this span to the end of `last`.
    pub(crate) fn to(self, last: Span) -> Span {
        Span { end: last.end, ..self }
    }

    pub(crate) fn contains(self, inner: Span) -> bool {
        self.file == inner.file && self.start <= inner.start && inner.end <= self.end
    }

    pub(crate) fn in_library(self) -> bool {
        matches!(self.file, FileId::Library(_))
    }
}

/// The text of a script and the name that messages call it by.
#[derive(Clone, Debug)]
pub struct Source {
    /// A path, or a stand-in such as `<stdin>`.
    pub name: String,
    /// The script.
    pub text: Arc<str>,
}

impl Source {
    /// A source from its name and text.
    pub fn new(name: impl Into<String>, text: impl Into<Arc<str>>) -> Source {
        Source { name: name.into(), text: text.into() }
    }
}

/// Every file that one compilation read. The script itself is the first.
#[derive(Clone, Debug, Default)]
pub struct Sources(Vec<Source>);

impl Sources {
    /// Gives a text the id that spans in it need.
    pub fn add(&mut self, source: Source) -> FileId {
        self.0.push(source);
        FileId::User(self.0.len() as u32 - 1)
    }

    /// The name of a file.
    pub fn name(&self, file: FileId) -> &str {
        match file {
            FileId::User(index) => &self.0[index as usize].name,
            FileId::Library(index) => texloom_std::FILES[usize::from(index)].0,
        }
    }

    /// The text of a file.
    pub fn text(&self, file: FileId) -> &str {
        match file {
            FileId::User(index) => &self.0[index as usize].text,
            FileId::Library(index) => texloom_std::FILES[usize::from(index)].1,
        }
    }

    /// The text under a span.
    pub fn snippet(&self, span: Span) -> &str {
        &self.text(span.file)[span.range()]
    }

    /// The line and column of a byte offset, both from 1. Columns count characters.
    pub fn position(&self, file: FileId, offset: u32) -> (usize, usize) {
        let before = &self.text(file)[..offset as usize];
        let breaks = before.matches(['\n', '\r']).count() - before.matches("\r\n").count();
        (breaks + 1, column(before) + 1)
    }
}

/// The characters on the last line of `before`.
pub(crate) fn column(before: &str) -> usize {
    before.chars().rev().take_while(|c| !matches!(c, '\n' | '\r')).count()
}

/// Finds the files that `use` and `image` name. The compiler does no IO of its own.
pub trait Loader {
    /// Reads `path` as written in the source called `from`, or says why it cannot.
    /// One file must always get the same name, which is how cycles are found.
    fn load(&mut self, path: &str, from: &str) -> Result<Source, String>;

    /// Decodes the image at `path` as written in the source called `from`, or says why it cannot.
    fn image(&mut self, _path: &str, _from: &str) -> Result<Arc<Bitmap>, String> {
        Err("no images are available to this script".into())
    }
}

/// A loader for scripts that stand alone.
pub struct NoModules;

impl Loader for NoModules {
    fn load(&mut self, _: &str, _: &str) -> Result<Source, String> {
        Err("no files are available to this script".into())
    }
}
