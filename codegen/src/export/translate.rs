//! The languages that naga writes.

use naga::back::{hlsl, msl, spv};

use super::Target;
use crate::wgsl::{InvalidShader, analyse};

/// Checks WGSL, and gives it in the target's language. Every loop here ends, so none needs naga's guard.
pub fn from_wgsl(source: String, target: Target) -> Result<Vec<u8>, InvalidShader> {
    let (module, info) = analyse(&source)?;
    let invalid = |error: &dyn std::error::Error| InvalidShader { detail: error.to_string() };
    let text = match target {
        Target::Hlsl => {
            let options = hlsl::Options {
                shader_model: hlsl::ShaderModel::V5_0,
                force_loop_bounding: false,
                ..Default::default()
            };
            let mut text = String::new();
            let entry_points = hlsl::PipelineOptions::default();
            hlsl::Writer::new(&mut text, &options, &entry_points)
                .write(&module, &info, None)
                .map_err(|it| invalid(&it))?;
            text
        }
        Target::Msl => {
            let options = msl::Options {
                lang_version: (2, 0),
                per_entry_point_map: metal_bindings(&module),
                fake_missing_bindings: false,
                force_loop_bounding: false,
                ..Default::default()
            };
            msl::write_string(&module, &info, &options, &Default::default()).map_err(|it| invalid(&it))?.0
        }
        Target::Spirv => {
            let mut options = spv::Options { force_loop_bounding: false, ..Default::default() };
            // That keeps the names, for reflection.
            options.flags |= spv::WriterFlags::DEBUG;
            let words = spv::write_vec(&module, &info, &options, None).map_err(|it| invalid(&it))?;
            return Ok(words.into_iter().flat_map(u32::to_le_bytes).collect());
        }
        _ => return Ok(source.into()),
    };
    // naga drops comments, and with them the parameters' defaults and the images' settings.
    let described = source.lines().take_while(|line| !line.starts_with("fn "));
    let comments = described.filter(|line| line.contains("//") || line.contains(" = "));
    let header: String = comments.map(|line| format!("// {}\n", line.trim().trim_start_matches("// "))).collect();
    Ok(format!("{header}\n{text}").into())
}

/// Metal numbers buffers, textures and samplers apart, each from 0.
fn metal_bindings(module: &naga::Module) -> msl::EntryPointResourceMap {
    let mut resources = msl::EntryPointResources::default();
    let (mut buffers, mut textures, mut samplers) = (0.., 0.., 0..);
    for (_, global) in module.global_variables.iter() {
        let target = match module.types[global.ty].inner {
            naga::TypeInner::Image { .. } => msl::BindTarget { texture: textures.next(), ..Default::default() },
            naga::TypeInner::Sampler { .. } => {
                msl::BindTarget { sampler: samplers.next().map(msl::BindSamplerTarget::Resource), ..Default::default() }
            }
            _ => msl::BindTarget { buffer: buffers.next(), ..Default::default() },
        };
        resources.resources.extend(global.binding.map(|binding| (binding, target)));
    }
    module.entry_points.iter().map(|entry| (entry.name.clone(), resources.clone())).collect()
}
