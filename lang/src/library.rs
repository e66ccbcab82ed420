//! The standard library's definitions, each parsed when a script first needs it.

use std::ops::Range;
use std::sync::{LazyLock, OnceLock};

use rustc_hash::FxHashMap;

use crate::diagnostic::Diagnostics;
use crate::source::FileId;
use crate::syntax::{self, ast::Stmt};

/// One top-level statement of the library. It starts in the first column, and nothing else does.
pub struct Definition {
    pub name: &'static str,
    pub is_function: bool,
    file: u16,
    bytes: Range<usize>,
    parsed: OnceLock<Stmt>,
}

struct Library {
    definitions: Vec<Definition>,
    by_name: FxHashMap<&'static str, usize>,
}

static LIBRARY: LazyLock<Library> = LazyLock::new(|| {
    let mut definitions: Vec<Definition> = Vec::new();
    for (file, (_, text)) in (0..).zip(texloom_std::FILES) {
        let mut start = 0;
        for line in text.split_inclusive('\n') {
            if line.starts_with(|c: char| c.is_alphabetic() || c == '_') {
                if let Some(previous) = definitions.last_mut().filter(|previous| previous.file == file) {
                    previous.bytes.end = start;
                }
                let function = line.strip_prefix("kernel ").unwrap_or(line).strip_prefix("fn ");
                let name = function.unwrap_or(line).split(['(', ' ', ':']).next().unwrap_or_default();
                let is_function = function.is_some();
                definitions.push(Definition {
                    name,
                    is_function,
                    file,
                    bytes: start..text.len(),
                    parsed: OnceLock::new(),
                });
            }
            start += line.len();
        }
    }
    let by_name = definitions.iter().enumerate().map(|(index, definition)| (definition.name, index)).collect();
    Library { definitions, by_name }
});

impl Definition {
    pub fn file_text(&self) -> &'static str {
        texloom_std::FILES[usize::from(self.file)].1
    }

    pub fn text_above(&self) -> &'static str {
        &self.file_text()[..self.bytes.start]
    }

    pub fn statement(&self) -> &Stmt {
        self.parsed.get_or_init(|| {
            let text = self.file_text();
            let mut diagnostics = Diagnostics::default();
            let parsed = syntax::parse(FileId::Library(self.file), text, self.bytes.clone(), &mut diagnostics);
            match parsed.and_then(|mut statements| statements.pop()) {
                Some(statement) if !diagnostics.has_errors() => statement,
                _ => panic!("`{}` in the library does not parse: {diagnostics:?}", self.name),
            }
        })
    }

    /// A name that starts with `_` is the library's own.
    pub fn is_public(&self) -> bool {
        !self.name.starts_with('_')
    }
}

pub fn definitions() -> &'static [Definition] {
    &LIBRARY.definitions
}

/// The definition of `name`, as seen from the library or from a script.
pub fn find(name: &str, from_library: bool) -> Option<&'static Definition> {
    let definition = &LIBRARY.definitions[*LIBRARY.by_name.get(name)?];
    (from_library || definition.is_public()).then_some(definition)
}

/// The sRGB bytes of a CSS colour name.
pub fn named_color(name: &str) -> Option<[u8; 4]> {
    if name == "transparent" {
        return Some([0; 4]);
    }
    let (key, [r, g, b]) = csscolorparser::NAMED_COLORS.get_entry(name.into())?;
    (key.as_str() == name).then_some([*r, *g, *b, u8::MAX])
}

pub fn defines(name: &str, from_library: bool) -> bool {
    find(name, from_library).is_some() || named_color(name).is_some()
}

/// The names that a script may use, functions or values first.
pub fn public_names(functions_first: bool) -> impl Iterator<Item = &'static str> {
    let of_kind = |is_function: bool| {
        definitions()
            .iter()
            .filter(move |item| item.is_public() && item.is_function == is_function)
            .map(|item| item.name)
    };
    let colors = csscolorparser::NAMED_COLORS.keys().map(|name| name.as_str()).filter(move |_| !functions_first);
    of_kind(functions_first).chain(of_kind(!functions_first)).chain(colors)
}
