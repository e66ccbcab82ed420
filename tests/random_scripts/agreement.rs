//! Holds the folder and the engines to the scalar definitions, on well-typed scripts.

use std::ops::Range;

use libtest_mimic::Failed;
use texloom::lang::graph::{Id, Input};
use texloom::lang::{Canvas, NoModules, Options, Program, Size, Source, Type, compile};
use texloom::render::{Binding, Depth, Device};

use crate::bounds::{self, Bounded, Leaf};
use crate::engines::{self, Pictures};
use crate::generator::{self, LongLoops};

/// Of all the channels of all the pixels, the share that must have had a bound to be held to.
const LEAST_COMPARED: f64 = 0.9;

pub fn of_engine(device: &Device, seeds: Range<u64>) -> Result<(), Failed> {
    over(seeds, |program, canvas, binding| {
        engines::render(device, &engines::plan(program, canvas, Depth::F32, binding)).map(|rendered| rendered.0)
    })
}

/// The folder applies identities as it goes, which the scalar definitions know nothing of.
pub fn of_folder(seeds: Range<u64>) -> Result<(), Failed> {
    over(seeds, |program, canvas, _| {
        let samples: Vec<_> = engines::points(&canvas).map(|point| program.sample(&canvas, point).outputs).collect();
        let pixel = |channels: &Vec<u32>| channels.iter().copied().map(f32::from_bits).collect();
        Ok((0..program.outputs.len()).map(|at| samples.iter().map(|outputs| pixel(&outputs[at])).collect()).collect())
    })
}

fn over(seeds: Range<u64>, draw: impl Fn(&Program, Canvas, Binding) -> Result<Pictures, Failed>) -> Result<(), Failed> {
    let (mut compared, mut total) = (0, 0);
    for seed in seeds {
        let script = generator::script(seed, LongLoops::Whole);
        // The tall canvas is more than one tile high, and neither is a whole number of vectors wide.
        let (width, height) = if seed % 4 == 0 { (3, 67) } else { (19, 8) };
        let canvas = Canvas { size: Size::new(width, height)?, seed: seed as u32, time: 0.75, ..Canvas::default() };
        let mut run = || -> Result<(), Failed> {
            let [folded, opaque] = [program(&script, false)?, program(&script, true)?];
            // The reference has had the least done to it: no constants folded, and no loop kept rolled.
            let expected = reference(&program(&generator::script(seed, LongLoops::Halved), true)?, &canvas);
            for (program, binding) in [(&folded, Binding::Parameters), (&opaque, Binding::Canvas)] {
                let pictures = draw(program, canvas, binding)?;
                for (pixel, (point, expected)) in engines::points(&canvas).zip(&expected).enumerate() {
                    let named = program.outputs.iter().zip(&pictures);
                    let found = named.flat_map(|(output, picture)| picture[pixel].iter().map(|&x| (&output.name, x)));
                    for ((name, found), expected) in found.zip(expected) {
                        let verdict = expected.admits(found);
                        (compared, total) = (compared + u32::from(verdict.is_some()), total + 1);
                        if verdict == Some(false) {
                            let wanted = format!("{} ± {:e}", expected.value(), expected.error);
                            return Err(format!("`{name}` at {point:?} is {found}, not {wanted} ({binding:?})").into());
                        }
                    }
                }
            }
            Ok(())
        };
        run().map_err(|fault| format!("seed {seed}: {}\n{canvas:?}\n{script}", fault.message().unwrap_or_default()))?;
    }
    let share = f64::from(compared) / f64::from(total);
    if share >= LEAST_COMPARED { Ok(()) } else { Err(format!("only {share:.2} of the values were compared").into()) }
}

fn program(script: &str, opaque_literals: bool) -> Result<Program, Failed> {
    let options = Options { opaque_literals, ..Options::default() };
    let compiled = compile(Source::new("generated", script), &mut NoModules, &options);
    let drawn = || compiled.diagnostics.iter().map(|found| found.draw(&compiled.sources, false)).collect::<String>();
    let mut program = compiled.program.clone().ok_or_else(drawn)?;
    engines::split_uints(&mut program);
    for output in program.outputs.iter_mut().filter(|output| output.ty == Type::Bool) {
        let number = program.graph.to_float(output.channels[0]);
        (output.ty, output.channels, output.encoded) = (Type::Float, vec![number], vec![number]);
    }
    Ok(program)
}

/// For each pixel, every channel of every output.
fn reference(program: &Program, canvas: &Canvas) -> Vec<Vec<Bounded>> {
    let channels: Vec<Id> = program.outputs.iter().flat_map(|output| output.channels.clone()).collect();
    let schedule = program.graph.schedule(&channels);
    let pixel = |[x, y]: [f32; 2]| {
        let values = bounds::evaluate(&program.graph, &schedule, &|leaf| match leaf {
            Leaf::Input(Input::X) => Bounded::exact(x.to_bits()),
            Leaf::Input(Input::Y) => Bounded::exact(y.to_bits()),
            Leaf::Input(input) => Bounded::exact(program.value_of(input, canvas).unwrap()),
            Leaf::Parameter(_) => unreachable!("only a body has parameters"),
        });
        channels.iter().map(|id| values[id.index()]).collect()
    };
    engines::points(canvas).map(pixel).collect()
}
