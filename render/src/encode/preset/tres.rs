//! A Godot 4 material, as a text resource.

use super::pack::PLAIN_ROUGHNESS;
use super::{Map, Material, Preset};

impl Material {
    /// The text of a `.tres` that uses the maps at these paths, which are relative to it and have `/` between folders.
    pub fn tres(&self, paths: &[(Map, String)]) -> String {
        // Without its map, an ORM material would read white, and be all metal.
        let is_packed = paths.iter().any(|(map, _)| *map == Map::Packed);
        let class = if is_packed { "ORMMaterial3D" } else { "StandardMaterial3D" };
        let mut head = format!("[gd_resource type=\"{class}\" load_steps={} format=3]\n\n", paths.len() + 1);
        let mut body = String::from("\n[resource]\n");
        if self.is_transparent {
            body += "transparency = 1\n";
        }
        if !is_packed {
            body += &format!("roughness = {PLAIN_ROUGHNESS}\n");
        }
        for (map, path) in paths {
            let (id, path) = (Preset::Godot.name_of(*map), path.replace('\\', "\\\\").replace('"', "\\\""));
            head += &format!("[ext_resource type=\"Texture2D\" path=\"{path}\" id=\"{id}\"]\n");
            let (switches, property) = match map {
                Map::Albedo => ("", "albedo"),
                Map::Normal => ("normal_enabled = true\n", "normal"),
                Map::Packed => ("ao_enabled = true\n", "orm"),
                // A hundredth of the texture's width deep, as `normal_map` takes it to be.
                Map::Height => ("heightmap_enabled = true\nheightmap_scale = 1.0\n", "heightmap"),
                Map::Emission => ("emission_enabled = true\n", "emission"),
            };
            body += &format!("{switches}{property}_texture = ExtResource(\"{id}\")\n");
        }
        head + &body
    }
}
