//! What is asked of a case on the constant folder, on an engine, and as an exported shader.

use std::sync::OnceLock;

use libtest_mimic::Failed;
use texloom::lang::{Canvas, Diagnostic, Output, Param, Program, Sources, Type};
use texloom::render::{Binding, Depth, Device};

use crate::case::Case;
use crate::engines::{self, Pictures};
use crate::{diagnostics, exported};

/// How far an engine may be from the folder: relative for numbers above 1, and absolute below.
const TOLERANCE: f32 = 1e-4;
/// A pixel is at a threshold if moving `p` this far gives the folder the engine's value.
const NUDGE: f32 = 2e-6;

/// A case, and the work that its trials share.
pub struct Subject {
    pub case: Case,
    reference: OnceLock<Result<Reference, Failed>>,
}

/// A case that compiled, and what the folder makes of it.
struct Reference {
    sources: Sources,
    /// As the script typed them.
    outputs: Vec<Output>,
    program: Program,
    /// The same with its literals as parameters.
    opaque: Program,
    canvas: Canvas,
    pictures: Pictures,
}

impl Subject {
    pub fn new(case: Case) -> Subject {
        Subject { case, reference: OnceLock::new() }
    }

    pub fn on_folder(&self) -> Result<(), Failed> {
        let case = &self.case;
        let compiled = case.compile(false);
        let mut found = compiled.diagnostics;
        if let Some(program) = &compiled.program {
            found.extend(program.no_output.clone());
            let plan = engines::plan(program, case.canvas(program), case.depth, Binding::Parameters);
            found.extend_from_slice(plan.diagnostics());
        }
        let expected = case.diagnostics.iter().filter(|expected| !expected.while_rendering);
        diagnostics::check(expected, &found, &compiled.sources)?;
        if let Some(program) = &compiled.program {
            self.check_interface(program)?;
        }
        if case.has_pixels() {
            let reference = self.reference()?;
            self.check_values(reference, &reference.pictures)?;
            case.other_seed.map_or(Ok(()), |seed| self.check_reseeding(reference, seed))?;
        }
        Ok(())
    }

    pub fn on_engine(&self, device: &Device) -> Result<(), Failed> {
        let reference = self.reference()?;
        for (program, binding) in [(&reference.program, Binding::Parameters), (&reference.opaque, Binding::Canvas)] {
            let run = || {
                let plan = engines::plan(program, reference.canvas, self.case.depth, binding);
                let (pictures, found) = engines::render(device, &plan)?;
                self.check_rendering(&found, reference)?;
                self.check_values(reference, &pictures)?;
                self.check_agreement(reference, &pictures)
            };
            let literals = if binding == Binding::Canvas { "as uniforms" } else { "folded" };
            run().map_err(|fault| format!("with literals {literals}: {}", fault.message().unwrap_or_default()))?;
        }
        Ok(())
    }

    pub fn export(&self) -> Result<(), Failed> {
        let program = self.case.compile_with(exported::options()).program.ok_or("the case does not compile")?;
        exported::check(&program, &self.case.canvas(&program))
    }

    fn reference(&self) -> Result<&Reference, Failed> {
        let make = || {
            let [plain, opaque] = [false, true].map(|opaque| self.case.compile(opaque));
            let mut program = plain.program.ok_or("the case does not compile")?;
            let drawn =
                || opaque.diagnostics.iter().map(|found| found.draw(&opaque.sources, false)).collect::<String>();
            let mut opaque = opaque.program.clone().ok_or_else(|| format!("with opaque literals:\n{}", drawn()))?;
            let outputs = program.outputs.clone();
            [&mut program, &mut opaque].into_iter().for_each(engines::split_uints);
            let canvas = self.case.canvas(&program);
            let mut pictures = vec![Vec::new(); outputs.len()];
            for point in engines::points(&canvas) {
                let pixels = self.fold(&program, &canvas, point);
                pictures.iter_mut().zip(pixels).for_each(|(picture, pixel)| picture.push(pixel));
            }
            Ok(Reference { sources: plain.sources, outputs, program, opaque, canvas, pictures })
        };
        self.reference.get_or_init(make).as_ref().map_err(Failed::clone)
    }

    /// Each output at one point, as an engine should store it.
    fn fold(&self, program: &Program, canvas: &Canvas, point: [f32; 2]) -> Vec<Vec<f32>> {
        let sample = texloom::render::sample(program, canvas, point);
        let as_bytes = self.case.depth == Depth::U8;
        let pixel = |(output, channels): (&Output, Vec<u32>)| {
            let number = |bits: u32| if output.ty == Type::Bool { f32::from(bits != 0) } else { f32::from_bits(bits) };
            let stored = |number: f32| if as_bytes { (number.clamp(0.0, 1.0) * 255.0).round() } else { number };
            let mut pixel: Vec<f32> = channels.into_iter().map(number).map(stored).collect();
            if as_bytes && output.ty == Type::Color && program.graph.as_float(output.channels[3]) == Some(1.0) {
                pixel.pop();
            }
            pixel
        };
        program.outputs.iter().zip(if as_bytes { sample.encoded } else { sample.outputs }).map(pixel).collect()
    }

    fn check_interface(&self, program: &Program) -> Result<(), Failed> {
        let outputs = program.outputs.iter().map(|output| output.name.as_str()).collect::<Vec<_>>().join(", ");
        let params: Vec<String> = program.params.iter().map(|param| describe(param, program)).collect();
        if self.case.outputs.as_ref().is_some_and(|expected| *expected != outputs) {
            Err(format!("the outputs are {outputs}").into())
        } else if !self.case.params.is_empty() && self.case.params != params {
            Err(format!("the parameters are {params:#?}").into())
        } else {
            Ok(())
        }
    }

    fn check_reseeding(&self, reference: &Reference, seed: u32) -> Result<(), Failed> {
        let canvas = Canvas { seed, ..reference.canvas };
        let other: Vec<_> = engines::points(&canvas).map(|at| self.fold(&reference.program, &canvas, at)).collect();
        for (index, picture) in reference.pictures.iter().enumerate() {
            if picture.iter().zip(&other).filter(|(pixel, other)| **pixel == other[index]).count() > other.len() / 10 {
                return Err(format!("`{}` is much the same with seed {seed}", reference.outputs[index].name).into());
            }
        }
        Ok(())
    }

    fn check_rendering(&self, found: &[Diagnostic], reference: &Reference) -> Result<(), Failed> {
        let expected = self.case.diagnostics.iter().filter(|expected| expected.while_rendering);
        diagnostics::check(expected, found, &reference.sources)
    }

    fn check_values(&self, reference: &Reference, pictures: &Pictures) -> Result<(), Failed> {
        let faults = self.case.values.iter().filter_map(|expected| {
            let mut outputs = reference.outputs.iter().zip(pictures);
            let outcome = match outputs.find(|(output, _)| expected.is_about(output, &reference.sources)) {
                Some((output, picture)) => expected.check(output.ty, picture, reference.canvas.size),
                None => Err("there is no such output".into()),
            };
            outcome.err().map(|fault| format!("line {}: expected {}, but {fault}\n", expected.line, expected.text))
        });
        let faults: String = faults.collect();
        if faults.is_empty() { Ok(()) } else { Err(faults.into()) }
    }

    fn check_agreement(&self, reference: &Reference, pictures: &Pictures) -> Result<(), Failed> {
        let Reference { program, canvas, .. } = reference;
        let near = |(&found, &folded): (&f32, &f32)| {
            (found - folded).abs() <= TOLERANCE * folded.abs().max(1.0) || (!found.is_finite() && !folded.is_finite())
        };
        let agree = |found: &[f32], folded: &[f32]| found.iter().zip(folded).all(near);
        for (index, [x, y]) in engines::points(canvas).enumerate() {
            for (output, picture) in pictures.iter().enumerate() {
                let (found, folded) = (&picture[index], &reference.pictures[output][index]);
                let mut around = [-NUDGE, NUDGE].into_iter().flat_map(|dx| [[x + dx, y - NUDGE], [x + dx, y + NUDGE]]);
                if !agree(found, folded) && !around.any(|at| agree(found, &self.fold(program, canvas, at)[output])) {
                    let name = &program.outputs[output].name;
                    return Err(format!("`{name}` is {found:?} at p = {x},{y}, and the folder has {folded:?}").into());
                }
            }
        }
        Ok(())
    }
}

fn describe(param: &Param, program: &Program) -> String {
    let value = param.ty.format(&program.slots[param.slots.start as usize..param.slots.end as usize]);
    let range = param.range.map(|[low, high]| format!(" in {low}..{high}")).unwrap_or_default();
    let step = param.step.map(|step| format!(" step {step}")).unwrap_or_default();
    format!("{} = {value}{range}{step}{}", param.name, if param.fixed { " fixed" } else { "" })
}
