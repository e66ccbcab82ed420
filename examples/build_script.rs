//! A `build.rs` that bakes a material's maps, with mipmaps, whenever its script changes.
//!
//! ```toml
//! [build-dependencies]
//! texloom = { version = "0.1", default-features = false, features = ["formats"] }
//!
//! # Cargo does not optimise build scripts unless it is told to.
//! [profile.dev.build-override]
//! opt-level = 2
//! [profile.release.build-override]
//! opt-level = 2
//! ```
//!
//! The game then has `include_bytes!(concat!(env!("OUT_DIR"), "/brick_albedo.ktx2"))`. To try it here:
//! `OUT_DIR=target cargo run --release --example build_script`.

use std::path::PathBuf;

use texloom::{ProgramBuilder, Tile};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let folder = PathBuf::from(std::env::var_os("OUT_DIR").ok_or("cargo sets OUT_DIR for a build script")?);
    let brick = ProgramBuilder::open("examples/brick.tex").tile(Tile::BOTH).build()?;
    for file in brick.files() {
        println!("cargo::rerun-if-changed={}", file.display());
    }
    for output in brick.outputs() {
        let path = folder.join(format!("brick_{}.ktx2", output.name));
        for warning in brick.view().output(&output.name).size(256, 256).mips().save(path)? {
            println!("cargo::warning={}", warning.message());
        }
    }
    Ok(())
}
