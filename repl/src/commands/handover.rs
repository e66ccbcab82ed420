//! `:render` and `:export`, which hand the script over to the real commands.

use std::ffi::OsString;
use std::path::Path;

use texloom_codegen::export::Target;

use super::files::path_of;
use crate::Outcome;
use crate::script::paths::{self, current_folder};
use crate::session::Session;

impl Session {
    /// Runs a command on a saved copy of the script, so that it gives just what it would after `:save`. The first
    /// words that are no options go to `flags`.
    fn hand_over(&mut self, command: &str, flags: &[&str], argument: &str) -> Outcome {
        if self.script.text().is_empty() {
            return Err("the script is empty".into());
        }
        let mut words = words(argument).into_iter().peekable();
        let mut arguments: Vec<OsString> = Vec::new();
        for flag in flags {
            let value = words.next_if(|word| !word.starts_with('-'));
            arguments.extend(value.into_iter().flat_map(|value| [flag.into(), path_of(&value).into()]));
        }
        arguments.extend(words.map(|word| if word.starts_with("~/") { path_of(&word).into() } else { word.into() }));
        let folder = self.scratch()?;
        let path = folder.join(format!("{}.tex", self.stem()));
        let text = paths::moved(&self.script.text(), &current_folder(), &folder, Path::to_path_buf);
        self.host.write(&path, text.as_bytes())?;
        self.host.run(command, Some(&path), &arguments)
    }

    pub(super) fn render_files(&mut self, argument: &str) -> Outcome {
        self.hand_over("render", &["-o"], argument)
    }

    pub(super) fn export(&mut self, argument: &str) -> Outcome {
        let targets = Target::ALL.map(|(name, _)| name);
        if words(argument).first().is_some_and(|word| !word.starts_with('-') && !targets.contains(&word.as_str())) {
            return Err(format!("write `:export TARGET [PATH]`; the targets are {}", targets.join(", ")).into());
        }
        self.hand_over("export", &["--to", "-o"], argument)
    }

    pub(super) fn wgsl(&mut self, _: &str) -> Outcome {
        self.export("wgsl")
    }
}

/// Splits at spaces, except in quotes. A backslash is literal, as it is in a script.
fn words(text: &str) -> Vec<String> {
    let (mut words, mut quote) = (vec![String::new()], None);
    for c in text.chars() {
        match (c, quote, words.last_mut()) {
            ('"' | '\'', None, _) => quote = Some(c),
            _ if Some(c) == quote => quote = None,
            (' ' | '\t', None, _) => words.push(String::new()),
            (_, _, word) => word.into_iter().for_each(|word| word.push(c)),
        }
    }
    words.retain(|word| !word.is_empty());
    words
}
