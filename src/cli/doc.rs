//! The `doc` command: the library reference, in a terminal.

use texloom::lang::closest;
use texloom::lang::reference::{self, Entry, Section};

use super::args::Doc;
use super::{Failure, messages};

const WIDTH: usize = 96;

pub fn run(options: &Doc) -> Result<(), Failure> {
    let sections = reference::sections();
    let entries = || sections.iter().flat_map(|section| &section.entries);
    let Some(name) = options.name.as_deref() else {
        let index: Vec<String> = sections.iter().map(names).collect();
        return messages::result(format_args!(
            "{}\n\n`texloom doc NAME` explains one name, or a whole section.",
            index.join("\n")
        ));
    };
    if let Some(entry) = entries().find(|entry| entry.name == name) {
        return messages::result(explain(entry));
    }
    if let Some(section) = sections.iter().find(|section| section.title.eq_ignore_ascii_case(name)) {
        let introduction = section.introduction.iter().map(|paragraph| textwrap::fill(paragraph, WIDTH));
        return messages::result(
            introduction.chain(section.entries.iter().map(explain)).collect::<Vec<_>>().join("\n\n"),
        );
    }
    let known = entries().map(|entry| entry.name).chain(sections.iter().map(|section| section.title));
    let holding: Vec<&str> = known.clone().filter(|known| known.contains(name)).collect();
    let hint = match closest(name, known) {
        _ if name.len() > 2 && !holding.is_empty() => format!("it has `{}`", holding.join("`, `")),
        Some(near) => format!("did you mean `{near}`?"),
        None => "`texloom doc` lists its names".into(),
    };
    Err(Failure::Fault(format!("the library has no `{name}`; {hint}")))
}

fn indented(text: &str) -> String {
    textwrap::indent(&textwrap::fill(text, WIDTH - 4), "    ")
}

fn names(section: &Section) -> String {
    let names: Vec<&str> = section.entries.iter().map(|entry| entry.name).collect();
    format!("{}\n{}", section.title, indented(&names.join(" ")))
}

fn explain(entry: &Entry) -> String {
    let mut text = format!("{}\n\n{}\n\n    Range: {}", entry.signature(), indented(&entry.description), entry.range);
    for example in &entry.examples {
        text += &format!("\n    Example: {}", example.script);
        text.extend(example.value().map(|value| format!("\n      gives: {value}")));
    }
    text
}
