//! `:examples`: the gallery that is built into the command.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use include_dir::Dir;
use texloom_lang::closest;
use texloom_lang::editor::{self, Class};

use super::files::{path_of, script_path};
use crate::Outcome;
use crate::script::paths::{self, folder_of};
use crate::session::Session;
use crate::terminal::style::{self, ACCENT, paint};

#[derive(Clone)]
pub struct Example {
    /// Its path in the gallery, without `.tex`.
    pub name: String,
    pub text: &'static str,
}

impl Example {
    fn stem(&self) -> &str {
        self.name.rsplit('/').next().unwrap_or_default()
    }

    /// The first sentence of its opening comment.
    fn purpose(&self) -> &str {
        let comment = self.text.lines().next().and_then(|line| line.strip_prefix("// ")).unwrap_or_default();
        comment.split(". ").next().unwrap_or_default().trim_end_matches('.')
    }
}

/// A folder's own scripts come before those of the folders in it.
fn scripts(folder: &'static Dir) -> Vec<Example> {
    let own = folder.files().filter_map(|file| {
        Some(Example { name: file.path().to_str()?.strip_suffix(".tex")?.into(), text: file.contents_utf8()? })
    });
    own.chain(folder.dirs().flat_map(scripts)).collect()
}

impl Session {
    pub fn gallery(&self) -> Vec<Example> {
        scripts(self.host.gallery())
    }

    pub(super) fn examples(&mut self, argument: &str) -> Outcome {
        let (wanted, path) = argument.split_once(char::is_whitespace).unwrap_or((argument, ""));
        if wanted.is_empty() {
            self.list_examples();
            return Ok(());
        }
        let example = self.example(wanted.trim_end_matches(".tex"))?;
        if !path.is_empty() {
            return self.copy_example(example, path.trim());
        }
        let text = self.in_gallery(example.text, &example.name)?;
        self.terminal.print(&style::code(example.text.trim_end()));
        self.open(&text, Some(example.stem().into()))?;
        self.files.forget_last();
        Ok(())
    }

    fn example(&self, wanted: &str) -> Outcome<Example> {
        let gallery = self.gallery();
        let found = gallery.iter().find(|example| example.name == wanted || example.stem() == wanted);
        found.cloned().ok_or_else(|| {
            let near = closest(wanted, gallery.iter().map(Example::stem));
            let hint = near.map_or("`:examples` lists them".into(), |near| format!("did you mean `{near}`?"));
            format!("there is no example `{wanted}`; {hint}").into()
        })
    }

    fn list_examples(&self) {
        let gallery = self.gallery();
        let width = gallery.iter().map(|example| example.name.len()).max().unwrap_or(0) + 2;
        let room = self.terminal.columns().saturating_sub(width + 1);
        for example in &gallery {
            let purpose = example.purpose();
            let purpose = if self.terminal.is_interactive { style::cut(purpose, room) } else { purpose.into() };
            self.terminal.print(&(paint(ACCENT, &format!("{:width$}", example.name)) + &purpose));
        }
    }

    fn copy_example(&mut self, example: Example, argument: &str) -> Outcome {
        let path = match path_of(argument) {
            folder if folder.is_dir() => folder.join(example.stem()).with_extension("tex"),
            _ => script_path(argument)?,
        };
        if path.exists() {
            return self.ask_overwrite(path, Some(example), "exists");
        }
        self.write_script(&path, Some(example))
    }

    /// Gives the folder that the paths of the example `name` start from.
    pub(super) fn unpack(&mut self, name: &str) -> Outcome<PathBuf> {
        let root = self.scratch()?.join("examples");
        if self.files.gallery.is_none() {
            let unpacked = fs::create_dir_all(&root).and_then(|()| self.host.gallery().extract(&root));
            unpacked.map_err(|error| format!("cannot unpack the gallery: {error}"))?;
            self.files.gallery = Some(root.clone());
        }
        Ok(name.rsplit_once('/').map_or(root.clone(), |(folder, _)| root.join(folder)))
    }

    /// A text that stands where the example `name` does, as the session must write it.
    pub(super) fn in_gallery(&mut self, text: &str, name: &str) -> Outcome<String> {
        if !editor::tokens(text).into_iter().any(|(class, at)| class == Class::String && text[at].contains('.')) {
            return Ok(text.into());
        }
        // With no folder to start from, the paths become absolute.
        let moved = paths::moved(text, &self.unpack(name)?, Path::new(""), Path::to_path_buf);
        if let Some(root) = self.files.gallery.as_ref().filter(|_| moved != text) {
            self.host.allow(root);
        }
        Ok(moved)
    }

    /// The unpacked gallery lasts only as long as the session, so what a script reads of it is copied to where the
    /// script is going. Gives the text that it needs at `path`.
    pub(super) fn bring_examples(&self, text: &str, from: &Path, path: &Path) -> Outcome<String> {
        let to = folder_of(path);
        let within = |file: &Path| Some(file.strip_prefix(self.files.gallery.as_ref()?).ok()?.to_path_buf());
        let (mut copies, mut unread) = (BTreeMap::new(), paths::mentioned(text, from));
        while let Some((_, file)) = unread.pop() {
            let Some(name) = within(&file) else { continue };
            let Some(used) = self.host.gallery().get_file(&name) else { continue };
            let copy = path.with_file_name(name);
            let present = fs::read(&copy).ok();
            if copy == path || (copy.exists() && present.as_deref() != Some(used.contents())) {
                let copy = copy.display();
                return Err(format!("the script reads an example that would go to `{copy}`, which is taken").into());
            }
            unread.extend(paths::mentioned(used.contents_utf8().unwrap_or_default(), &folder_of(&file)));
            copies.extend(present.is_none().then_some((copy, used.contents())));
        }
        if !copies.is_empty() && !to.is_dir() {
            return Err(format!("there is no folder `{}`", to.display()).into());
        }
        for (copy, bytes) in copies {
            fs::create_dir_all(folder_of(&copy))
                .map_err(|error| format!("cannot write `{}`: {error}", copy.display()))?;
            self.host.write(&copy, bytes)?;
            self.terminal.print(&copy.display().to_string());
        }
        Ok(paths::moved(text, from, &to, |file| within(file).map_or(file.into(), |name| to.join(name))))
    }
}
