//! Makes the chunks of an endless terrain, and stands trees on it: `cargo run --release --example terrain_chunks`.
//!
//! It needs no feature of the crate.

use texloom::{Program, View};

const TERRAIN: &str = "
    hills = fbm(p * 0.7, 6)
    peaks = ridged(p * 0.4, 7) * smoothstep(0.45, 0.7, fbm(p * 0.2, 2, seed: 1))
    out height = 40 * hills + 160 * peaks";

/// A chunk has this many vertices along a side, and spans 1 in `p`.
const VERTICES: u32 = 65;

fn chunk(terrain: &Program, [x, y]: [f64; 2]) -> View<'_> {
    terrain.view().seed(7).size(VERTICES, VERTICES).region([x, y], [x + 1.0, y + 1.0]).corners()
}

fn main() -> texloom::Result<()> {
    let terrain = Program::new(TERRAIN)?;

    let west = chunk(&terrain, [-1.0, 4.0]).render::<f32>()?;
    let east = chunk(&terrain, [0.0, 4.0]).render::<f32>()?;
    assert!((0..VERTICES).all(|row| west.pixel(VERTICES - 1, row) == east.pixel(0, row)));
    println!("two chunks of {VERTICES} x {VERTICES} heights share their border");

    // A sampler from a chunk's view has the detail of its mesh, at any point of the world.
    let ground = chunk(&terrain, [0.0, 0.0]).sampler()?;
    let trees = [[-0.4, 4.2], [0.25, 4.5], [310.8, -77.1]];
    for (place, height) in trees.iter().zip(ground.at_each::<f32>(&trees)?) {
        println!("the tree at {place:?} stands at {height:.1} m");
    }
    Ok(())
}
