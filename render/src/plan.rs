//! A program bound to a canvas and to pixel layouts: all that an engine needs.

use std::ops::Range;

use texloom_lang::graph::{Graph, Id, Input, Op, Uses};
use texloom_lang::{Canvas, Cycle, Diagnostic, Output, Param, Program, Region, Size, Type};

use crate::filter::Filtered;
use crate::layout::{Channels, Depth, Layout};
use crate::passes::{Pass, Schedule};
use crate::watch::{Concern, Extremes};
use crate::{flat_noise, sampling, seams};

/// A band holds about this many pixels, bytes or operations, whichever comes first.
const BAND_PIXELS: u64 = 1 << 21;
const BAND_BYTES: u64 = 1 << 25;
const BAND_OPERATIONS: u64 = 1 << 33;

/// One output to render, and how.
#[derive(Clone, Copy, Debug)]
pub struct Target {
    /// Its position among the program's outputs.
    pub output: usize,
    /// The type of its samples.
    pub depth: Depth,
}

/// Which inputs become constants before the engine compiles the graph.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Binding {
    /// All but time, which is the fastest to run.
    Parameters,
    /// Only the shape of the canvas: the engine reads the seed and the parameters as uniforms.
    Canvas,
    /// None, so that a plan for another size or zoom has the same shader.
    Nothing,
}

/// The work of one render.
#[derive(Debug)]
pub struct Plan {
    canvas: Canvas,
    binding: Binding,
    params: Vec<Param>,
    slots: Vec<u32>,
    pub(crate) graph: Graph,
    pub(crate) schedule: Schedule,
    /// What those two are made from, if the program has filters or images.
    filtered: Option<Filtered>,
    layouts: Vec<Layout>,
    /// Each with the last pass's watched values that it is about.
    concerns: Vec<(Concern, Range<usize>)>,
    diagnostics: Vec<Diagnostic>,
    cost: u64,
}

impl Plan {
    /// Binds and folds the program for these targets. What they share is computed once.
    pub fn new(program: &Program, canvas: Canvas, targets: &[Target], binding: Binding) -> Plan {
        Plan::with_channels(program, canvas, targets, binding, Channels::Fewest)
    }

    /// The same, with a choice of the channels that a pixel holds.
    pub fn with_channels(
        program: &Program,
        canvas: Canvas,
        targets: &[Target],
        binding: Binding,
        channels: Channels,
    ) -> Plan {
        let outputs: Vec<&Output> = targets.iter().map(|target| &program.outputs[target.output]).collect();
        let too_many = sampling::too_many_samples(program, &canvas, &outputs);
        let canvas = if too_many.is_some() { Canvas { aa: 1, ..canvas } } else { canvas };
        let value = |input: Input| match (input, binding) {
            (Input::Time | Input::Phase, _)
            | (Input::Param(_) | Input::Seed, Binding::Canvas)
            | (_, Binding::Nothing) => None,
            _ => program.value_of(input, &canvas),
        };
        let sampled = sampling::sample(program, &canvas, &outputs, value, binding != Binding::Parameters);
        let (params, slots) = (program.params.clone(), program.slots.clone());
        let mut plan = Plan { binding, params, slots, ..Plan::empty(sampled.graph, canvas) };
        plan.diagnostics.extend(too_many);

        let mut last = Pass { coordinates: plan.coordinates(), ..Pass::default() };
        for ((target, output), [linear, encoded]) in targets.iter().zip(&outputs).zip(&sampled.outputs) {
            plan.add_target(&mut last, output, target.depth, channels, [linear, encoded], sampled.dither);
            plan.diagnostics.extend(flat_noise::warning(&program.graph, output, &plan.graph, linear, &canvas));
        }
        let stored = outputs.iter().zip(targets).map(|(&output, target)| (output, target.depth != Depth::F32));
        plan.diagnostics.extend(seams::check(program, &canvas, &stored.collect::<Vec<_>>()));
        for (assertion, holds) in program.assertions.iter().zip(sampled.assertions) {
            if plan.graph.bits(holds) == Some(0) {
                plan.diagnostics.push(assertion.failure.clone());
            }
            let [fine, failed] = [0.0, 2.0].map(|number| plan.graph.float(number));
            let signal = plan.graph.op(Op::Select, &[holds, fine, failed]);
            plan.watch(&mut last, Concern::Assertion(assertion.failure.clone()), &[signal]);
        }
        plan.finish(program, last, None);
        plan
    }

    fn empty(graph: Graph, canvas: Canvas) -> Plan {
        let (params, slots, schedule, filtered, layouts, concerns, diagnostics) = Default::default();
        let binding = Binding::Parameters;
        Plan { canvas, binding, params, slots, graph, schedule, filtered, layouts, concerns, diagnostics, cost: 1 }
    }

    /// A plan that stores each of `words` in a plane, where `X` and `Y` are the number of the column and of the row.
    pub(crate) fn of_table(graph: Graph, words: Vec<Id>, size: Size) -> Plan {
        let layouts = vec![Layout::PLANE; words.len()];
        let coordinates = [size.width(), size.height()].map(|count| (0..count).map(|index| index as f32).collect());
        let schedule = Schedule { last: Pass { words, coordinates, ..Pass::default() }, ..Schedule::default() };
        Plan { layouts, schedule, ..Plan::empty(graph, Canvas { size, ..Canvas::default() }) }
    }

    /// A plan whose last pass stores `roots` at one point.
    pub(crate) fn at_point(program: &Program, canvas: Canvas, roots: &[Id], point: [f32; 2]) -> Plan {
        let (mut plan, mut last) = (Plan::new(program, canvas, &[], Binding::Parameters), Pass::default());
        (plan.graph, last.words) = program.graph.bind(roots, |input| program.value_of(input, &canvas));
        last.coordinates = point.map(|coordinate| vec![coordinate]);
        plan.finish(program, last, Some(point));
        plan
    }

    fn finish(&mut self, program: &Program, last: Pass, point: Option<[f32; 2]>) {
        self.cost = self.graph.cost(&last.roots()).max(1);
        if self.graph.any_uses(&last.roots(), Uses::IMAGE) {
            self.filtered = Some(Filtered::new(program, std::mem::take(&mut self.graph), last, point));
            self.arrange();
        } else {
            (self.filtered, self.schedule) = (None, Schedule { last, ..Schedule::default() });
        }
    }

    /// The steps follow the radii of filters and the scales of images, which any input may change.
    fn arrange(&mut self) {
        if let Some(filtered) = &self.filtered {
            (self.graph, self.schedule) =
                filtered.schedule(&self.canvas, &self.slots, self.binding == Binding::Parameters);
        }
    }

    fn add_target(
        &mut self,
        pass: &mut Pass,
        output: &Output,
        depth: Depth,
        channels: Channels,
        [linear, encoded]: [&[Id]; 2],
        dither: Id,
    ) {
        let samples = if depth == Depth::F32 { linear } else { encoded };
        let samples = samples.iter().map(|&id| self.graph.to_float(id)).collect();
        let samples = channels.arrange(&mut self.graph, samples, output.ty, depth);
        let layout = Layout { depth, channels: samples.len(), is_color: output.ty == Type::Color };
        pass.words.extend(layout.pack(&mut self.graph, &samples, dither));
        self.layouts.push(layout);
        self.watch(
            pass,
            Concern::Output { name: output.name.clone(), span: output.span, clips: depth != Depth::F32 },
            linear,
        );
    }

    fn watch(&mut self, pass: &mut Pass, concern: Concern, values: &[Id]) {
        let first = pass.watched.len();
        let may_leave = |id: &&Id| self.graph.as_float(**id).is_none_or(|value| !(0.0..=1.0).contains(&value));
        pass.watched.extend(values.iter().filter(may_leave));
        self.concerns.push((concern, first..pass.watched.len()));
    }

    /// Moves to another moment, which compiles nothing.
    pub fn set_time(&mut self, time: f32) {
        self.canvas.time = time;
        self.arrange();
    }

    /// Whether the plan for another window would differ from this in nothing but its coordinates.
    pub fn can_pan(&self, program: &Program, region: Option<Region>) -> bool {
        let moved = Canvas { region, ..self.canvas };
        let shape = |canvas: &Canvas| {
            let wraps = |axis| program.wrap.closes(Cycle::ALL[axis]) && sampling::leaves_tile(canvas, axis);
            [0, 1].map(|axis| (canvas.spacing(axis), wraps(axis)))
        };
        // Filters render the window.
        moved == self.canvas || (shape(&moved) == shape(&self.canvas) && self.filtered.is_none())
    }

    /// Moves to a window that it [can](Plan::can_pan), which compiles nothing.
    pub fn pan(&mut self, region: Option<Region>) {
        self.canvas.region = region;
        self.schedule.last.coordinates = self.coordinates();
    }

    /// Changes every noise, which compiles nothing.
    ///
    /// # Panics
    /// If the binding is [`Binding::Parameters`].
    pub fn set_seed(&mut self, seed: u32) {
        assert_ne!(self.binding, Binding::Parameters, "the seed has been folded in");
        self.canvas.seed = seed;
        self.arrange();
    }

    /// Gives a parameter new components, as [`Param::write`] takes them, which compiles nothing.
    ///
    /// # Panics
    /// If the binding is [`Binding::Parameters`].
    pub fn set_param(&mut self, name: &str, components: &[f32]) -> Result<(), String> {
        assert_ne!(self.binding, Binding::Parameters, "the parameters have been folded in");
        match self.params.iter().find(|param| param.name == name) {
            None => Err(format!("there is no parameter `{name}`")),
            Some(param) if param.fixed => Err(format!("`{name}` shapes the program, which must be compiled again")),
            Some(param) => param.write(components, &mut self.slots).map(|()| self.arrange()),
        }
    }

    /// What is rendered, with the present time and seed.
    pub fn canvas(&self) -> &Canvas {
        &self.canvas
    }

    /// What is wrong before any pixel is made. An error here is a seam, too many samples, or an assertion that fails
    /// everywhere.
    pub fn diagnostics(&self) -> &[Diagnostic] {
        &self.diagnostics
    }

    /// The layout of each target.
    pub fn layouts(&self) -> &[Layout] {
        &self.layouts
    }

    /// The bytes in one pixel of all the targets together.
    pub fn pixel_bytes(&self) -> usize {
        self.layouts.iter().map(|layout| layout.pixel_bytes()).sum()
    }

    /// The size of the picture.
    pub fn size(&self) -> Size {
        self.canvas.size
    }

    /// The scalar operations for one pixel, before staging.
    pub fn cost(&self) -> u64 {
        self.cost
    }

    /// The most bytes that intermediate images take at once.
    pub fn image_bytes(&self) -> u64 {
        self.schedule.most_pixels_held() * Layout::PLANE.pixel_bytes() as u64
    }

    /// How many rows to ask for at a time when streaming. It never depends on the machine, so that
    /// neither do the bytes of a file.
    pub fn band_rows(&self) -> usize {
        let pixels = BAND_PIXELS.min(BAND_BYTES / self.pixel_bytes().max(1) as u64).min(BAND_OPERATIONS / self.cost);
        (pixels as usize / self.size().width()).max(1).next_multiple_of(crate::cpu::ROWS).min(self.size().height())
    }

    /// The pixels of all its passes.
    pub(crate) fn work(&self) -> u64 {
        self.size().pixels() + self.schedule.steps.iter().map(|step| step.pixels() as u64).sum::<u64>()
    }

    /// The inputs that the host may compute with for a device. Slots that are no parameter's hold
    /// opaque literals, which are there to reach an engine.
    #[cfg(feature = "gpu")]
    pub(crate) fn foldable(&self) -> Uses {
        let declared: usize = self.params.iter().map(|param| param.slots.len()).sum();
        Uses::TIME | Uses::SEED | Uses::SIZE | if declared == self.slots.len() { Uses::PARAM } else { Uses::default() }
    }

    /// The bits of an input that was left unbound.
    pub(crate) fn value_of(&self, input: Input) -> u32 {
        match input {
            Input::Param(slot) if slot as usize >= self.slots.len() => {
                self.schedule.numbers[slot as usize - self.slots.len()].to_bits()
            }
            _ => self.canvas.value_of(input, &self.slots).unwrap_or(0),
        }
    }

    fn coordinates(&self) -> [Vec<f32>; 2] {
        [
            (0..self.size().width()).map(|x| self.canvas.coordinate(0, x)).collect(),
            (0..self.size().height()).rev().map(|y| self.canvas.coordinate(1, y)).collect(),
        ]
    }

    /// The diagnostics that the extremes of the last pass's watched values give.
    pub(crate) fn judge(&self, extremes: &[Extremes]) -> Vec<Diagnostic> {
        let merged =
            |range: &Range<usize>| extremes[range.clone()].iter().copied().fold(Extremes::default(), Extremes::merge);
        self.concerns.iter().filter_map(|(concern, range)| concern.judge(merged(range))).collect()
    }
}
