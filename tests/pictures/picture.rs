//! Compiles a script, and compares its 8-bit pictures.

use libtest_mimic::Failed;
use texloom::FileLoader;
use texloom::lang::{Canvas, Compiled, Diagnostic, Options, Program, Size, Source, compile};
use texloom::render::encode::Format;
use texloom::render::{Binding, Cpu, Depth, Device, Layout};

use crate::engines;

pub struct Picture {
    pub size: Size,
    pub layout: Layout,
    pub samples: Vec<u8>,
}

/// A script that has no errors and no warnings. It reads files as if it were in `examples/`.
pub fn program(script: &str) -> Result<Program, Failed> {
    let compiled = compiled(script, &Options::default())?;
    let drawn: String = compiled.diagnostics.iter().map(|found| found.draw(&compiled.sources, false)).collect();
    compiled.program.filter(|_| drawn.is_empty()).ok_or(drawn.into())
}

pub fn compiled(script: &str, options: &Options) -> Result<Compiled, Failed> {
    let mut loader = FileLoader::default();
    let stand_in = loader.open(&crate::stored::path("examples/marble.tex"))?;
    Ok(compile(Source::new(stand_in.name, script), &mut loader, options))
}

pub fn canvas(side: u64) -> Canvas {
    Canvas { size: Size::new(side, side).unwrap(), ..Canvas::default() }
}

impl Picture {
    /// Each output, and the warnings that their pixels give.
    fn render(program: &Program, side: u64, device: &Device) -> Result<(Vec<Picture>, Vec<Diagnostic>), Failed> {
        let canvas = Canvas { duration: program.defaults.canvas().duration, ..canvas(side) };
        let plan = engines::plan(program, canvas, Depth::U8, Binding::Parameters);
        let (images, warnings) = device.render(&plan)?;
        let picture = |(samples, &layout)| Picture { size: plan.size(), layout, samples };
        Ok((images.into_iter().zip(plan.layouts()).map(picture).collect(), [plan.diagnostics(), &warnings].concat()))
    }

    /// The first output on the CPU, which must not be flat. No output may give a warning.
    pub fn clean(program: &Program, side: u64) -> Result<Picture, Failed> {
        let (mut pictures, warnings) = Picture::render(program, side, &Device::Cpu(Cpu::default()))?;
        let picture = pictures.swap_remove(0);
        let first = &picture.samples[..picture.layout.channels];
        match warnings.first() {
            Some(warning) => Err(format!("{}: {}", warning.message, warning.label).into()),
            None if picture.samples.chunks(first.len()).all(|pixel| pixel == first) => {
                Err("the picture is flat".into())
            }
            None => Ok(picture),
        }
    }

    /// The promise between engines: within one level, but for a thousandth of the pixels.
    pub fn agrees_with(&self, other: &[u8]) -> Result<(), Failed> {
        let pixels = self.samples.chunks(self.layout.channels).zip(other.chunks(self.layout.channels));
        let apart = pixels.filter(|(a, b)| a.iter().zip(*b).any(|(a, b)| a.abs_diff(*b) > 1)).count() as u64;
        if self.samples.len() == other.len() && apart <= self.size.pixels().div_ceil(1000) {
            return Ok(());
        }
        Err(format!("{apart} of {} pixels differ by more than one level", self.size.pixels()).into())
    }

    pub fn png(&self) -> Vec<u8> {
        let mut file = Vec::new();
        let mut encoder = Format::Png.encoder(&mut file, self.size, self.layout).unwrap();
        encoder.write_rows(&self.samples).unwrap();
        encoder.finish().unwrap();
        file
    }
}

/// Holds `device` to the default CPU engine.
pub fn engines_agree(script: &str, side: u64, device: &Device) -> Result<(), Failed> {
    let program = program(script)?;
    let (expected, _) = Picture::render(&program, side, &Device::Cpu(Cpu::default()))?;
    let (found, _) = Picture::render(&program, side, device)?;
    expected.iter().zip(found).try_for_each(|(expected, found)| expected.agrees_with(&found.samples))
}
