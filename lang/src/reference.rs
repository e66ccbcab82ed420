//! The library's documentation, read from its doc comments.
//!
//! A file's first `//!` line names its section. A definition's `///` lines are prose, except those
//! that start with `Range:`, `Example:` or `Picture:`. Each of the last two is a whole script.

use crate::source::{NoModules, Source, Sources};
use crate::syntax::ast::StmtKind;
use crate::{Canvas, Options, library};

/// The definitions on one topic.
#[derive(Debug)]
pub struct Section {
    /// Such as `Noise`.
    pub title: &'static str,
    /// A paragraph from each of its files that has one.
    pub introduction: Vec<String>,
    /// Its public names, in the library's order.
    pub entries: Vec<Entry>,
}

/// One public name.
#[derive(Debug)]
pub struct Entry {
    /// The name.
    pub name: &'static str,
    /// What it gives.
    pub description: String,
    /// The values that it takes on: `LOW..HIGH`, or a few words.
    pub range: &'static str,
    /// Scripts that use it.
    pub examples: Vec<Example>,
}

/// A script of one line.
#[derive(Debug)]
pub struct Example {
    /// Its text.
    pub script: &'static str,
    /// Whether it is meant to be looked at. The others are meant to be evaluated.
    pub is_picture: bool,
}

/// The whole reference.
pub fn sections() -> Vec<Section> {
    let mut sections: Vec<Section> = Vec::new();
    for definition in library::definitions().iter().filter(|definition| definition.is_public()) {
        let mut header = definition.file_text().lines().map_while(|line| line.strip_prefix("//!")).map(str::trim);
        let title = header.next().unwrap_or_default();
        let paragraph = header.collect::<Vec<_>>().join(" ").trim().to_string();
        let index = sections.iter().position(|section| section.title == title).unwrap_or_else(|| {
            sections.push(Section { title, introduction: Vec::new(), entries: Vec::new() });
            sections.len() - 1
        });
        let section = &mut sections[index];
        if !paragraph.is_empty() && !section.introduction.contains(&paragraph) {
            section.introduction.push(paragraph);
        }
        section.entries.push(Entry::of(definition));
    }
    sections
}

impl Entry {
    fn of(definition: &library::Definition) -> Entry {
        let mut lines: Vec<&str> =
            definition.text_above().lines().rev().map_while(|line| line.strip_prefix("///")).collect();
        lines.reverse();
        let (mut prose, mut range, mut examples) = (Vec::new(), "", Vec::new());
        for line in lines.into_iter().map(str::trim) {
            match line.split_once(": ") {
                Some(("Range", text)) => range = text,
                Some((kind @ ("Example" | "Picture"), script)) => {
                    examples.push(Example { script, is_picture: kind == "Picture" })
                }
                _ => prose.push(line),
            }
        }
        Entry { name: definition.name, description: prose.join(" "), range, examples }
    }

    /// How a function is declared, or a value's name.
    pub fn signature(&self) -> String {
        match library::find(self.name, false).map(|definition| &definition.statement().kind) {
            Some(StmtKind::Function(_, function)) => Sources::default().snippet(function.signature).into(),
            _ => self.name.into(),
        }
    }
}

impl Example {
    /// What `texloom eval` gives for it, unless it is a picture.
    pub fn value(&self) -> Option<String> {
        let compile = || crate::compile(Source::new("example", self.script), &mut NoModules, &Options::default());
        let program = (!self.is_picture).then(compile)?.program?;
        let sample = program.sample(&Canvas::default(), [0.5; 2]);
        let values = sample
            .describe(&program)
            .map(|(name, value)| if program.outputs.len() > 1 { format!("{name} = {value}") } else { value });
        Some(values.collect::<Vec<_>>().join(", "))
    }
}
