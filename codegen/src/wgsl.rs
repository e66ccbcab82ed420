//! Has naga read generated WGSL.

use naga::valid::{Capabilities, ModuleInfo, ValidationFlags, Validator};

/// naga refused generated code. That is a fault in texloom, never in a script.
#[derive(Debug, thiserror::Error)]
#[error("texloom generated an invalid shader; please report this script as a bug")]
pub struct InvalidShader {
    /// naga's message, for the developers.
    pub detail: String,
}

/// Parses WGSL.
pub fn parse(source: &str) -> Result<naga::Module, InvalidShader> {
    naga::front::wgsl::parse_str(source).map_err(|error| InvalidShader { detail: error.emit_to_string(source) })
}

/// Parses and validates WGSL.
pub fn validate(source: &str) -> Result<naga::Module, InvalidShader> {
    Ok(analyse(source)?.0)
}

pub(crate) fn analyse(source: &str) -> Result<(naga::Module, ModuleInfo), InvalidShader> {
    let module = parse(source)?;
    let mut validator = Validator::new(ValidationFlags::all(), Capabilities::default());
    let info = validator.validate(&module).map_err(|error| InvalidShader { detail: error.emit_to_string(source) })?;
    Ok((module, info))
}
