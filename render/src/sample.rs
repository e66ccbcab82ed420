//! A program's values at one point, with its filters and images.

use texloom_lang::graph::Uses;
use texloom_lang::{Canvas, Program, Sample};

use crate::cpu::Cpu;
use crate::plan::Plan;

/// The outputs at `point`, as on `canvas`. What [`Program::sample`] cannot fold is rendered on the CPU.
pub fn sample(program: &Program, canvas: &Canvas, point: [f32; 2]) -> Sample {
    let (roots, tile) = (program.sample_roots(), canvas.size.extent().high());
    let wraps = [program.wrap.tile.x, program.wrap.tile.y];
    let point = [0, 1].map(|axis| if wraps[axis] { point[axis].rem_euclid(tile[axis] as f32) } else { point[axis] });
    if !program.graph.any_uses(&roots, Uses::IMAGE) {
        return program.sample(canvas, point);
    }
    program.sample_from(Cpu::default().words(&Plan::at_point(program, *canvas, &roots, point)))
}
