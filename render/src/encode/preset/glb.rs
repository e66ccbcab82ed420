//! A binary glTF scene that shows a material on a mesh.

use std::io;

use serde_json::{Value, json};
use texloom_lang::Size;

use super::mesh::{HALF_SIDE, Mesh};
use super::pack::PLAIN_ROUGHNESS;
use super::{Map, Material, Preset};

/// OpenGL's numbers, which glTF keeps.
const UNSIGNED_SHORT: u32 = 5123;
const FLOAT: u32 = 5126;
const LINEAR: u32 = 9729;
const LINEAR_MIPMAP_LINEAR: u32 = 9987;
const REPEAT: u32 = 10497;
const CLAMP_TO_EDGE: u32 = 33071;
const ARRAY_BUFFER: u32 = 34962;
const ELEMENT_ARRAY_BUFFER: u32 = 34963;

#[derive(Default)]
struct Buffer {
    bytes: Vec<u8>,
    views: Vec<Value>,
    accessors: Vec<Value>,
}

impl Buffer {
    fn view(&mut self, bytes: &[u8]) -> usize {
        self.views.push(json!({ "buffer": 0, "byteOffset": self.bytes.len(), "byteLength": bytes.len() }));
        self.bytes.extend_from_slice(bytes);
        self.bytes.resize(self.bytes.len().next_multiple_of(4), 0);
        self.views.len() - 1
    }

    fn accessor(&mut self, bytes: &[u8], count: usize, ty: &str, (component, target): (u32, u32)) -> usize {
        let view = self.view(bytes);
        self.views[view]["target"] = target.into();
        self.accessors.push(json!({ "bufferView": view, "componentType": component, "count": count, "type": ty }));
        self.accessors.len() - 1
    }

    fn attribute<const N: usize>(&mut self, vectors: &[[f32; N]]) -> usize {
        let bytes = bytemuck::cast_slice(vectors.as_flattened());
        self.accessor(bytes, vectors.len(), &format!("VEC{N}"), (FLOAT, ARRAY_BUFFER))
    }

    fn primitive(&mut self, mesh: &Mesh) -> Value {
        let positions = self.attribute(&mesh.positions);
        (self.accessors[positions]["min"], self.accessors[positions]["max"]) =
            (vec![-HALF_SIDE; 3].into(), vec![HALF_SIDE; 3].into());
        let corners = mesh.triangles.as_flattened();
        json!({
            "attributes": {
                "POSITION": positions,
                "NORMAL": self.attribute(&mesh.normals),
                "TANGENT": self.attribute(&mesh.tangents),
                "TEXCOORD_0": self.attribute(&mesh.uvs),
            },
            "indices": self.accessor(bytemuck::cast_slice(corners), corners.len(), "SCALAR", (UNSIGNED_SHORT, ELEMENT_ARRAY_BUFFER)),
            "material": 0,
        })
    }
}

impl Material {
    /// The bytes of a `.glb` that holds these PNG or JPEG files, all of one size. glTF has no place for a height.
    pub fn glb(&self, name: &str, size: Size, files: &[(Map, Vec<u8>)]) -> io::Result<Vec<u8>> {
        let mut buffer = Buffer::default();
        let shorter = size.width().min(size.height()) as f32;
        let primitive = buffer.primitive(&Mesh::cube([size.width(), size.height()].map(|side| shorter / side as f32)));
        let (mut material, mut pbr) =
            (json!({ "name": name }), json!({ "metallicFactor": 0, "roughnessFactor": PLAIN_ROUGHNESS }));
        let (mut images, mut textures) = (Vec::new(), Vec::new());
        for (map, file) in files {
            let texture = json!({ "index": textures.len() });
            match map {
                Map::Albedo => pbr["baseColorTexture"] = texture,
                Map::Normal => material["normalTexture"] = texture,
                Map::Packed => {
                    (pbr["metallicFactor"], pbr["roughnessFactor"]) = (1.into(), 1.into());
                    (material["occlusionTexture"], pbr["metallicRoughnessTexture"]) = (texture.clone(), texture);
                }
                Map::Emission => {
                    (material["emissiveTexture"], material["emissiveFactor"]) = (texture, json!([1, 1, 1]))
                }
                Map::Height => continue,
            }
            let kind = if file.starts_with(b"\x89PNG") { "image/png" } else { "image/jpeg" };
            textures.push(json!({ "sampler": 0, "source": images.len() }));
            images
                .push(json!({ "name": Preset::Gltf.name_of(*map), "mimeType": kind, "bufferView": buffer.view(file) }));
        }
        material["pbrMetallicRoughness"] = pbr;
        material["alphaMode"] = if self.is_transparent { "BLEND" } else { "OPAQUE" }.into();
        let mut scene = json!({
            "asset": { "version": "2.0", "generator": "texloom" },
            "scene": 0,
            "scenes": [{ "nodes": [0] }],
            "nodes": [{ "name": name, "mesh": 0 }],
            "meshes": [{ "primitives": [primitive] }],
            "materials": [material],
            "accessors": buffer.accessors,
            "bufferViews": buffer.views,
            "buffers": [{ "byteLength": buffer.bytes.len() }],
        });
        // glTF allows no empty list.
        if !images.is_empty() {
            let [across, down] = [self.tile.x, self.tile.y].map(|tiles| if tiles { REPEAT } else { CLAMP_TO_EDGE });
            scene["samplers"] =
                json!([{ "magFilter": LINEAR, "minFilter": LINEAR_MIPMAP_LINEAR, "wrapS": across, "wrapT": down }]);
            (scene["images"], scene["textures"]) = (images.into(), textures.into());
        }
        container(scene.to_string().into_bytes(), &buffer.bytes)
    }
}

fn container(mut text: Vec<u8>, binary: &[u8]) -> io::Result<Vec<u8>> {
    const HEADER_BYTES: usize = 12 + 2 * 8;
    text.resize(text.len().next_multiple_of(4), b' ');
    let total = u32::try_from(HEADER_BYTES + text.len() + binary.len())
        .map_err(|_| io::Error::other("a .glb holds at most 4 GiB"))?;
    let [version, total, text_bytes, binary_bytes] =
        [2, total, text.len() as u32, binary.len() as u32].map(u32::to_le_bytes);
    Ok([&b"glTF"[..], &version, &total, &text_bytes, b"JSON", &text, &binary_bytes, b"BIN\0", binary].concat())
}
