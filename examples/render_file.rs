//! Renders the marble to a file: `cargo run --release --example render_file -- marble.png`.

use texloom::{Program, Value};

const MARBLE: &str = "
    param scale = 3 in 1..12
    param stone = #ebe6e0
    marble = ramp(warp(fbm(p * scale, 6)), vein, stone)";

fn main() -> texloom::Result<()> {
    let path = std::env::args_os().nth(1).unwrap_or("marble.png".into());
    let mut marble = Program::new(MARBLE)?;
    marble.set("scale", 2)?.set("stone", Value::srgb([232, 214, 200, 255]))?;
    for warning in marble.view().size(1024, 1024).seed(7).save(path)? {
        eprintln!("{warning}");
    }
    Ok(())
}
