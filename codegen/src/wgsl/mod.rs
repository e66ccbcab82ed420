//! WGSL: its printer, and a shader to export.

mod export;
mod helpers;
mod printer;

pub use export::export;
pub(crate) use printer::{Printer, indent, type_name};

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
    use naga::valid::{Capabilities, ValidationFlags, Validator};
    let module = parse(source)?;
    let mut validator = Validator::new(ValidationFlags::all(), Capabilities::default());
    validator.validate(&module).map_err(|error| InvalidShader { detail: error.emit_to_string(source) })?;
    Ok(module)
}
