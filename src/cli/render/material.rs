//! The `.glb` or `.tres` that ties a preset's maps together.

use std::io;
use std::path::{Path, PathBuf};

use texloom::lang::Size;
use texloom::render::encode::Format;
use texloom::render::encode::preset::{Map, Material, Preset};

use super::naming::Given;
use super::task::{Picture, Planner};
use crate::cli::Failure;
use crate::cli::destination::Destination;
use crate::cli::paths::{self, Names};
use crate::cli::script::Script;
use crate::cli::transaction::Transaction;

/// What each engine can load. A `.glb` leaves the height out, so that may be anything.
const GLTF_FORMATS: [Format; 2] = [Format::Png, Format::Jpeg];
const GODOT_FORMATS: [Format; 7] =
    [Format::Png, Format::Jpeg, Format::WebP, Format::Tga, Format::Exr, Format::Dds, Format::Ktx2];

pub struct MaterialFile {
    pub destination: Destination,
    material: Material,
    is_glb: bool,
    size: Size,
    /// The canonical path of each map that it uses; of the first frame, if there are several.
    maps: Vec<(Map, PathBuf)>,
}

impl MaterialFile {
    /// There is none if the preset has none, if `--only` leaves a map out, or if the maps go to a stream.
    pub fn plan(
        planner: &mut Planner,
        script: &Script,
        material: Material,
        pictures: &[Picture],
    ) -> Result<Option<Self>, Failure> {
        let Some(extension) = planner.naming.material_extension() else { return Ok(None) };
        let is_glb = planner.naming.preset == Some(Preset::Gltf);
        let is_used = |map: &Map| !(is_glb && *map == Map::Height);
        let used = || pictures.iter().filter_map(|picture| Some((picture.map.filter(is_used)?, picture)));
        let maps: Vec<(Map, PathBuf)> =
            used().filter_map(|(map, picture)| Some((map, picture.files[0].file()?.into()))).collect();
        let is_whole = maps.len() == material.maps.iter().flatten().copied().filter(is_used).count();
        let first = &pictures[0].files[0];
        let path = match planner.naming.given {
            Given::Material(_) if !is_whole => {
                return Err(Failure::Usage(format!("a .{extension} needs every map, and `--only` leaves some out")));
            }
            Given::Material(pattern) => {
                paths::expand(pattern, Names { script: &script.stem, name: "material", frame: "0000" })?
            }
            _ if !is_whole || first.file().is_none() => return Ok(None),
            _ => first.shown.with_file_name(format!("{}.{extension}", script.stem)),
        };
        let destination = planner.claims.claim(&path, &format!("the material of `{}`", script.stem))?;
        let formats: &[Format] = if is_glb { &GLTF_FORMATS } else { &GODOT_FORMATS };
        if let Some((_, picture)) = used().find(|(_, picture)| !formats.contains(&picture.encoding.format)) {
            let known: Vec<&str> = formats.iter().map(|format| format.extension()).collect();
            let found = picture.encoding.format.extension();
            return Err(destination.fault(format!("it cannot use a .{found} map, only one of {}", known.join(", "))));
        }
        Ok(Some(MaterialFile { destination, material, is_glb, size: pictures[0].size, maps }))
    }

    /// The maps must have been written.
    pub fn write(&self, name: &str, transaction: &Transaction) -> Result<(), Failure> {
        let bytes = if self.is_glb {
            let files =
                self.maps.iter().map(|(map, path)| Ok((*map, transaction.read(path)?))).collect::<io::Result<Vec<_>>>();
            files
                .and_then(|files| self.material.glb(name, self.size, &files))
                .map_err(|error| self.destination.fault(error))?
        } else {
            let own = self.destination.file().unwrap_or(Path::new(""));
            let paths: Vec<(Map, String)> =
                self.maps.iter().map(|(map, path)| (*map, paths::relative(own, path))).collect();
            self.material.tres(&paths).into_bytes()
        };
        transaction.write(&self.destination, &bytes)
    }
}
