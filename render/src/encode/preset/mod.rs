//! Packs and names a material's outputs as a game engine expects them.

mod glb;
mod mesh;
mod pack;
mod sources;
mod tres;

use std::str::FromStr;

use texloom_lang::{Diagnostic, Program, Tile};

use sources::Sources;

/// An engine's conventions.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Preset {
    /// glTF, and so three.js and Blender.
    Gltf,
    /// Godot 4.
    Godot,
    /// Unity's URP and HDRP.
    Unity,
    /// Unreal Engine.
    Unreal,
}

/// What one of an engine's pictures is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Map {
    /// `albedo`, with `opacity` in its alpha.
    Albedo,
    /// `normal`.
    Normal,
    /// `ao`, `roughness` and `metallic`.
    Packed,
    /// `height`.
    Height,
    /// `emission`.
    Emission,
}

/// What a preset made of a program.
#[derive(Clone, Debug)]
pub struct Material {
    /// What each of the program's new outputs is. One that the preset does not know is none.
    pub maps: Vec<Option<Map>>,
    is_transparent: bool,
    tile: Tile,
}

impl Map {
    const ALL: [Map; 5] = [Map::Albedo, Map::Normal, Map::Packed, Map::Height, Map::Emission];

    /// The names of the script's outputs that go into it.
    pub fn sources(self) -> &'static [&'static str] {
        match self {
            Map::Albedo => &["albedo", "opacity"],
            Map::Normal => &["normal"],
            Map::Packed => &["roughness", "metallic", "ao"],
            Map::Height => &["height"],
            Map::Emission => &["emission"],
        }
    }
}

impl Preset {
    /// The name of each.
    pub const NAMES: [&str; 4] = ["gltf", "godot", "unity", "unreal"];

    /// What the engine's users call a map.
    pub fn name_of(self, map: Map) -> &'static str {
        let names = match self {
            Preset::Gltf => ["basecolor", "normal", "orm", "height", "emissive"],
            Preset::Godot => ["albedo", "normal", "orm", "height", "emission"],
            Preset::Unity => ["BaseMap", "Normal", "MaskMap", "Height", "Emission"],
            Preset::Unreal => ["BaseColor", "Normal", "ORM", "Height", "Emissive"],
        };
        names[map as usize]
    }

    /// Replaces the program's outputs by the engine's maps, followed by the outputs that it has no place for.
    /// The packing is part of the graph, so it runs on the device.
    pub fn apply(self, program: &mut Program) -> (Material, Vec<Diagnostic>) {
        let (sources, others, diagnostics) = Sources::sort(std::mem::take(&mut program.outputs));
        let made = Map::ALL
            .into_iter()
            .filter_map(|map| Some((Some(map), pack::map(self, map, &sources, &mut program.graph)?)));
        let (maps, outputs): (Vec<_>, _) = made.chain(others.into_iter().map(|output| (None, output))).unzip();
        program.outputs = outputs;
        let is_transparent = maps.first() == Some(&Some(Map::Albedo)) && !pack::is_opaque(program, &program.outputs[0]);
        (Material { maps, is_transparent, tile: program.wrap.tile }, diagnostics)
    }
}

impl FromStr for Preset {
    type Err = String;

    fn from_str(name: &str) -> Result<Preset, String> {
        let mut named = Preset::NAMES.into_iter().zip([Preset::Gltf, Preset::Godot, Preset::Unity, Preset::Unreal]);
        let found = named.find(|(known, _)| name.eq_ignore_ascii_case(known));
        found.map(|found| found.1).ok_or_else(|| format!("must be one of {}", Preset::NAMES.join(", ")))
    }
}
