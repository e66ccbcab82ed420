//! WGSL: compute shaders for the GPU engine, and a shader to export.

mod compute;
mod export;
mod helpers;
mod printer;

pub use compute::{Compute, WORKGROUP_WIDTH, compute};
pub use export::export;

/// naga refused generated code. That is a fault in texloom, never in a script.
#[derive(Debug, thiserror::Error)]
#[error("texloom generated an invalid shader; please report this script as a bug")]
pub struct InvalidShader {
    /// naga's message, for the developers.
    pub detail: String,
}

/// Parses and validates WGSL.
#[cfg(feature = "naga")]
pub fn validate(source: &str) -> Result<naga::Module, InvalidShader> {
    use naga::valid::{Capabilities, ValidationFlags, Validator};
    let module =
        naga::front::wgsl::parse_str(source).map_err(|error| InvalidShader { detail: error.emit_to_string(source) })?;
    let mut validator = Validator::new(ValidationFlags::all(), Capabilities::default());
    validator.validate(&module).map_err(|error| InvalidShader { detail: error.emit_to_string(source) })?;
    Ok(module)
}
