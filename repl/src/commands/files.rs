//! Commands that load and save the script.

use std::path::{Path, PathBuf};

use tempfile::TempDir;
use texloom_lang::Source;

use super::Example;
use crate::script::paths::{self, current_folder, folder_of};
use crate::script::{Line, Script};
use crate::session::{Pending, Session};
use crate::{Failure, Outcome};

#[derive(Default)]
pub struct Files {
    /// The file that was last loaded or saved, and the text that it had then.
    last: Option<(PathBuf, String)>,
    /// Holds the script for the commands to read.
    scratch: Option<TempDir>,
    /// Where in that the gallery is, once it has been unpacked.
    pub(super) gallery: Option<PathBuf>,
}

impl Files {
    pub fn forget_last(&mut self) {
        self.last = None;
    }
}

/// A whole argument as one path, as it is typed, completed, or dropped on the window.
pub fn path_of(text: &str) -> PathBuf {
    let unquoted =
        ['"', '\''].iter().find_map(|&quote| text.strip_prefix(quote).map(|rest| rest.trim_end_matches(quote)));
    let text = unquoted.map_or_else(|| text.replace("\\ ", " "), String::from);
    match (text.strip_prefix("~/"), std::env::home_dir()) {
        (Some(rest), Some(home)) => home.join(rest),
        _ => text.into(),
    }
}

impl Session {
    pub(super) fn scratch(&mut self) -> Outcome<PathBuf> {
        let made = self.files.scratch.take().map_or_else(|| TempDir::with_prefix("texloom-"), Ok);
        let folder =
            self.files.scratch.insert(made.map_err(|error| format!("cannot make a temporary folder: {error}"))?);
        Ok(folder_of(&folder.path().join("file")))
    }

    pub(super) fn load_named(&mut self, argument: &str) -> Outcome {
        let path = path_of(argument);
        let with_extension = path.with_added_extension("tex");
        self.load(if !path.is_file() && with_extension.is_file() { &with_extension } else { &path })
    }

    pub fn load(&mut self, path: &Path) -> Outcome {
        let text = self.host.read(path)?;
        self.host.allow(&folder_of(path));
        let moved = paths::moved(&text, &folder_of(path), &current_folder(), Path::to_path_buf);
        // So that messages name the file.
        let compiled = self.host.compile(Source::new(path.to_string_lossy(), moved.as_str()), &Default::default());
        self.terminal.diagnostics(&compiled.sources, &compiled.diagnostics);
        compiled.program.ok_or(Failure::Reported)?;
        self.open(&moved, path.file_stem().map(|stem| stem.to_string_lossy().into()))?;
        self.files.last = Some((path.into(), text));
        Ok(())
    }

    /// Makes a whole text the script.
    pub(super) fn open(&mut self, text: &str, name: Option<String>) -> Outcome {
        let (lines, tail) = self.parse(&text.replace("\r\n", "\n").replace('\r', "\n"))?;
        let script = Script { name, ..Script::of(lines, tail) };
        let (focus, had_lines) = (script.focus(), !self.script.lines.is_empty());
        self.with_view(|view| *view = Default::default(), |session| session.adopt(script, focus))?;
        if had_lines {
            self.terminal.note("this is now the session's script; `:undo` brings back the one before");
        }
        Ok(())
    }

    fn save_path(&self, argument: &str) -> Outcome<PathBuf> {
        if self.script.text().is_empty() {
            return Err("the script is empty".into());
        } else if argument.is_empty() {
            let own = self.own_file().map(|file| file.0.clone());
            return Ok(own.unwrap_or_else(|| format!("{}.tex", self.stem()).into()));
        }
        script_path(argument)
    }

    /// The last file, unless another script has taken the place of the one that it held.
    fn own_file(&self) -> Option<&(PathBuf, String)> {
        self.files
            .last
            .as_ref()
            .filter(|(path, _)| path.file_stem().and_then(|stem| stem.to_str()) == self.script.name.as_deref())
    }

    pub(super) fn save(&mut self, argument: &str) -> Outcome {
        let path = self.save_path(argument)?;
        let is_same = |own: &Path| own.canonicalize().ok() == path.canonicalize().ok();
        match self.own_file().filter(|own| is_same(&own.0)).cloned() {
            _ if !path.exists() => self.write_script(&path, None),
            Some((_, known)) if self.host.read(&path)? == known => self.write_script(&path, None),
            Some(_) => self.ask_overwrite(path, None, "has been changed by something else"),
            None => self.ask_overwrite(path, None, "exists"),
        }
    }

    pub(super) fn save_over(&mut self, argument: &str) -> Outcome {
        self.write_script(&self.save_path(argument)?, None)
    }

    pub(super) fn ask_overwrite(&mut self, path: PathBuf, example: Option<Example>, reason: &str) -> Outcome {
        if !self.terminal.is_interactive {
            let way = if example.is_none() { "`:save!` overwrites it" } else { "choose another path" };
            return Err(format!("`{}` {reason}; {way}", path.display()).into());
        }
        self.terminal.note(&format!("`{}` {reason}", path.display()));
        self.pending = Some(Pending::Overwrite { path, example });
        Ok(())
    }

    pub fn confirm_overwrite(&mut self, path: &Path, example: Option<Example>, answer: &str) -> Outcome {
        if answer.eq_ignore_ascii_case("y") || answer.eq_ignore_ascii_case("yes") {
            return self.write_script(path, example);
        }
        self.terminal.note("nothing was written");
        Ok(())
    }

    /// Writes the session's script, or an example.
    pub(super) fn write_script(&mut self, path: &Path, example: Option<Example>) -> Outcome {
        let (text, from) = match &example {
            Some(example) => (example.text.into(), self.unpack(&example.name)?),
            None => (self.script.text(), current_folder()),
        };
        let is_target = |file: &Path| path.canonicalize().is_ok_and(|target| target == file);
        if paths::mentioned(&text, &from).iter().any(|(_, file)| is_target(file)) {
            return Err(format!("cannot write `{}`: the script uses it", path.display()).into());
        }
        let text = self.bring_examples(&text, &from, path)?;
        self.host.write(path, text.as_bytes())?;
        self.terminal.print(&path.display().to_string());
        if example.is_none() {
            self.script.name = path.file_stem().map(|stem| stem.to_string_lossy().into());
            self.files.last = Some((path.into(), text));
        }
        Ok(())
    }

    /// What the script's files are called.
    pub(super) fn stem(&self) -> String {
        let subject = self.script.subject.as_ref().filter(|_| !self.script.has_outputs());
        let shown = subject.and_then(Line::shown_name);
        self.script.name.clone().or(shown).unwrap_or("texture".into())
    }
}

/// A script's path ends in `.tex`.
pub fn script_path(argument: &str) -> Outcome<PathBuf> {
    let path = path_of(argument);
    match path.extension() {
        _ if path.is_dir() || path.file_name().is_none() || argument.ends_with('/') => {
            Err(format!("`{}` is a folder; name a file in it", path.display()).into())
        }
        None => Ok(path.with_extension("tex")),
        Some(extension) if extension.eq_ignore_ascii_case("tex") => Ok(path),
        Some(_) => Err("a script's name ends in `.tex`; `:render` writes pictures, and `:export` shaders".into()),
    }
}
