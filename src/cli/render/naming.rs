//! What `-o`, `--format` and `--preset` make of an output's path.

use std::path::{Path, PathBuf};

use texloom::render::encode::Format;
use texloom::render::encode::preset::{Map, Preset};

use crate::cli::Failure;
use crate::cli::args::Render;
use crate::cli::destination::Destination;

/// The presets that also write a file which ties the maps together, and its extension.
const MATERIAL_FILES: [(Preset, &str); 2] = [(Preset::Gltf, "glb"), (Preset::Godot, "tres")];

pub struct Naming<'a> {
    options: &'a Render,
    /// The one asked for, or the one that `-o` implies by naming its material file.
    pub preset: Option<Preset>,
    pub given: Given<'a>,
}

/// What `-o` names.
pub enum Given<'a> {
    Pictures(&'a Path),
    /// The pictures get their usual names in it. Without `-o` it is the current one.
    Folder(&'a Path),
    /// A `.glb` or a `.tres`. The pictures go beside it, and are named after it.
    Material(&'a Path),
}

impl<'a> Naming<'a> {
    pub fn new(options: &'a Render) -> Result<Naming<'a>, Failure> {
        let path = options.output.as_deref().unwrap_or(Path::new(""));
        let extension = path.extension().unwrap_or_default();
        let implied = MATERIAL_FILES.iter().find(|(_, known)| extension.eq_ignore_ascii_case(known));
        let (preset, given) = match implied {
            _ if options.output.is_none() || (path != "-" && path.is_dir()) => (options.preset, Given::Folder(path)),
            None => (options.preset, Given::Pictures(path)),
            Some(&(preset, _)) if options.preset.is_none_or(|asked| asked == preset) => {
                (Some(preset), Given::Material(path))
            }
            Some(&(preset, extension)) => {
                let name = Preset::NAMES[preset as usize];
                return Err(Failure::Usage(format!("only `--preset {name}` writes a .{extension}")));
            }
        };
        Ok(Naming { options, preset, given })
    }

    /// The pattern of one output's paths.
    pub fn picture(&self, map: Option<Map>, is_one_of_several: bool, frames: u32) -> PathBuf {
        let (folder, stem) = match self.given {
            Given::Pictures(pattern) => return pattern.into(),
            Given::Folder(folder) => {
                (folder, if self.preset == Some(Preset::Unreal) { "T_{script}" } else { "{script}" }.as_ref())
            }
            Given::Material(path) => (path.parent().unwrap_or(path), path.file_stem().unwrap_or_default()),
        };
        // Godot reads only 8 bits of a PNG.
        let needs_floats =
            (self.preset, map) == (Some(Preset::Godot), Some(Map::Height)) && self.options.depth != Some(8);
        let extension = self.options.format.as_deref().unwrap_or(if needs_floats { "exr" } else { "png" });
        let is_numbered = frames > 1 && self.options.sheet.is_none() && !matches!(extension, "gif" | "apng");
        let mut name = stem.to_os_string();
        name.push(if is_one_of_several || self.preset.is_some() { "_{name}" } else { "" });
        name.push(if is_numbered { "_{frame}" } else { "" });
        name.push(format!(".{extension}"));
        folder.join(name)
    }

    /// The extension of the preset's material file, if it has one.
    pub fn material_extension(&self) -> Option<&'static str> {
        MATERIAL_FILES.iter().find(|(preset, _)| self.preset == Some(*preset)).map(|file| file.1)
    }

    /// A stream without an extension gets `--format`, or PNG.
    pub fn format(&self, destination: &Destination) -> Result<Format, Failure> {
        let asked = self.options.format.as_deref().and_then(|extension| extension.parse().ok());
        if destination.file().is_none() && destination.shown.extension().is_none() {
            return Ok(asked.unwrap_or(Format::Png));
        }
        match (Format::of_path(&destination.shown).map_err(|reason| destination.fault(reason))?, asked) {
            (named, Some(asked)) if named != asked => Err(Failure::Usage(format!(
                "`--format {}` is not the format of `{}`",
                asked.extension(),
                destination.shown.display()
            ))),
            (named, _) => Ok(named),
        }
    }
}
