//! A compiled script.

use crate::canvas::{Canvas, Size};
use crate::diagnostic::Diagnostic;
use crate::editor::Shape;
use crate::graph::{Graph, Id, Input, Op};
use crate::outline::Outline;
use crate::source::Span;
use crate::texture::Texture;
use crate::types::Type;
use crate::verdicts::Verdicts;
use crate::wrap::{Closing, Wrap};

/// A field graph, with names for its roots and inputs. Parameters are still symbolic.
#[derive(Clone, Debug)]
pub struct Program {
    /// The nodes.
    pub graph: Graph,
    /// The pictures that it gives. A script of definitions alone has none.
    pub outputs: Vec<Output>,
    /// Why there is no output, to report if one is wanted.
    pub no_output: Option<Diagnostic>,
    /// How the outputs make up the value that [`Options::inspect`](crate::Options::inspect) asked for.
    pub inspected: Option<Shape>,
    /// Its `param`s, in order.
    pub params: Vec<Param>,
    /// The bits that each `Input::Param` has now.
    pub slots: Vec<u32>,
    /// The images that it reads, which `Kind::Lookup` numbers.
    pub textures: Vec<Texture>,
    /// The `assert`s that can only be checked while rendering.
    pub assertions: Vec<Assertion>,
    /// The checks that were made of `slots`, which other values must pass too.
    pub verdicts: Verdicts,
    /// What its `render` statements ask for.
    pub defaults: Defaults,
    /// How it was compiled to repeat.
    pub wrap: Wrap,
    /// Its names, functions and loops, if [`Options::outlining`](crate::Options::outlining) asked for them.
    pub outline: Option<Box<Outline>>,
    /// What was done to make it repeat.
    pub closing: Closing,
}

/// One picture of a script.
#[derive(Clone, Debug)]
pub struct Output {
    /// An identifier, so it is safe in a file name.
    pub name: String,
    /// The statement that gives it.
    pub span: Span,
    /// Any type but a matrix.
    pub ty: Type,
    /// Its components. A colour's are linear, with straight alpha last.
    pub channels: Vec<Id>,
    /// The same for integer formats: sRGB-encoded for a colour, and unchanged for data.
    pub encoded: Vec<Id>,
}

/// A value that can be set from outside.
#[derive(Clone, Debug)]
pub struct Param {
    /// Its name.
    pub name: String,
    /// A float, a bool, a vector or a colour. A bool's slot is a uint, 0 or 1.
    pub ty: Type,
    /// The slots of its components.
    pub slots: std::ops::Range<u32>,
    /// The least and greatest value of each component.
    pub range: Option<[f32; 2]>,
    /// The increment of its slider.
    pub step: Option<f32>,
    /// Its value shaped the graph, as a loop count does, so changing it takes a new compilation.
    pub fixed: bool,
}

impl Param {
    /// The bits of its components, among a program's `slots`.
    pub fn bits<'a>(&self, slots: &'a [u32]) -> &'a [u32] {
        &slots[self.slots.start as usize..self.slots.end as usize]
    }

    /// Checks a new value and puts it in its slots. A colour is linear RGBA, and a bool 0 or 1.
    pub fn write(&self, components: &[f32], slots: &mut [u32]) -> Result<(), String> {
        let Param { name, ty, .. } = self;
        if components.len() != ty.scalars() {
            return Err(format!("`{name}` must be a {ty}"));
        }
        for number in components {
            match self.range {
                _ if !number.is_finite() => return Err(format!("`{name}` must be finite, not {number}")),
                Some([low, high]) if !(low..=high).contains(number) => {
                    return Err(format!("`{name}` must be in the range {low}..{high}, not {number}"));
                }
                _ => {}
            }
        }
        for (slot, &number) in self.slots.clone().zip(components) {
            slots[slot as usize] = if *ty == Type::Bool { u32::from(number != 0.0) } else { number.to_bits() };
        }
        Ok(())
    }
}

/// A condition that must hold at every pixel.
#[derive(Clone, Debug)]
pub struct Assertion {
    /// A bool.
    pub holds: Id,
    /// What to report where it does not.
    pub failure: Diagnostic,
}

/// A script's own picture options.
#[derive(Clone, Copy, Debug, Default)]
pub struct Defaults {
    /// `size:`.
    pub size: Option<Size>,
    /// `seed:`.
    pub seed: Option<u32>,
    /// `time:`.
    pub time: Option<f32>,
    /// `depth:`, 8 or 16.
    pub depth: Option<u8>,
    /// `frames:`.
    pub frames: Option<u32>,
    /// `duration:`.
    pub duration: Option<f32>,
    /// `aa:`.
    pub aa: Option<u8>,
    /// `dither:`.
    pub dither: Option<bool>,
}

impl Defaults {
    /// The canvas that the script asks for.
    pub fn canvas(&self) -> Canvas {
        let plain = Canvas::default();
        Canvas {
            size: self.size.unwrap_or(plain.size),
            seed: self.seed.unwrap_or(plain.seed),
            time: self.time.unwrap_or(plain.time),
            duration: self.duration.unwrap_or(plain.duration),
            frames: self.frames.unwrap_or(plain.frames),
            aa: self.aa.unwrap_or(plain.aa),
            dither: self.dither.unwrap_or(plain.dither),
            ..plain
        }
    }
}

impl Program {
    /// The channels of every output, in order.
    pub fn channels(&self) -> Vec<Id> {
        self.outputs.iter().flat_map(|output| output.channels.iter().copied()).collect()
    }

    /// The bits of an input, for all inputs but the position.
    pub fn value_of(&self, input: Input, canvas: &Canvas) -> Option<u32> {
        canvas.value_of(input, &self.slots)
    }
}

impl Canvas {
    /// The bits of any input but the position, where the parameters have the bits in `slots`.
    pub fn value_of(&self, input: Input, slots: &[u32]) -> Option<u32> {
        Some(match input {
            Input::X | Input::Y => return None,
            Input::Width => (self.size.width() as f32).to_bits(),
            Input::Height => (self.size.height() as f32).to_bits(),
            Input::Time => self.time.to_bits(),
            Input::Phase => Op::Fract.apply([(self.time / self.duration).to_bits(), 0, 0]),
            Input::Duration => self.duration.to_bits(),
            Input::PixelWidth => self.spacing(0).to_bits(),
            Input::PixelHeight => self.spacing(1).to_bits(),
            Input::Seed => self.seed,
            Input::Param(slot) => slots[slot as usize],
        })
    }
}
