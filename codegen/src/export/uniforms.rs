//! The values that a host gives a shader.

use texloom_lang::graph::{Input, Ty};
use texloom_lang::{Canvas, Param, Program, Type};

use crate::print::{Dialect, Shape};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Role {
    Resolution,
    Time,
    Phase,
    Seed,
    Param,
}

#[derive(Clone)]
pub struct Uniform {
    pub role: Role,
    /// The script's name for it, until the shader gives it one.
    pub name: String,
    pub ty: Type,
    /// A colour has three components if it stays opaque.
    pub shape: Shape,
    /// The input that each component stands for.
    pub inputs: Vec<Input>,
    /// Its default.
    pub bits: Vec<u32>,
    pub range: Option<[f32; 2]>,
    pub step: Option<f32>,
}

/// Where a shader finds a uniform.
pub enum Home {
    /// Under its own name, which this line declares.
    Declared(String),
    /// In this expression of the host's.
    Host(String),
}

pub fn shape_of(ty: Type) -> Shape {
    match ty {
        Type::Bool => Shape::scalar(Ty::Bool),
        Type::Uint => Shape::scalar(Ty::Uint),
        _ => Shape::floats(ty.scalars()),
    }
}

impl Uniform {
    /// Those that every script has.
    pub fn built_in(program: &Program, canvas: &Canvas) -> [Uniform; 4] {
        [
            (Role::Resolution, "resolution", Type::Vec(2), vec![Input::Width, Input::Height]),
            (Role::Time, "time", Type::Float, vec![Input::Time]),
            (Role::Phase, "phase", Type::Float, vec![Input::Phase]),
            (Role::Seed, "seed", Type::Uint, vec![Input::Seed]),
        ]
        .map(|(role, name, ty, inputs)| {
            let bits = inputs.iter().filter_map(|&input| program.value_of(input, canvas)).collect();
            Uniform { role, name: name.into(), ty, shape: shape_of(ty), inputs, bits, range: None, step: None }
        })
    }

    pub fn of(param: &Param, program: &Program, opaque_colors: bool) -> Uniform {
        let mut bits = param.bits(&program.slots).to_vec();
        if opaque_colors && param.ty == Type::Color && bits[3] == 1f32.to_bits() {
            bits.pop();
        }
        let inputs = param.slots.clone().take(bits.len()).map(Input::Param).collect();
        let (name, shape) = (param.name.clone(), Shape { lanes: bits.len(), ..shape_of(param.ty) });
        Uniform { role: Role::Param, name, ty: param.ty, shape, inputs, bits, range: param.range, step: param.step }
    }

    pub fn default(&self, dialect: Dialect) -> String {
        dialect.value(self.shape, &self.bits)
    }

    /// What it means, and for a parameter its default.
    pub fn comment(&self) -> String {
        let number = |index: usize| f32::from_bits(self.bits[index]);
        match self.role {
            Role::Resolution => format!("in pixels: {}x{}", number(0), number(1)),
            Role::Time => format!("in seconds: {}", number(0)),
            Role::Phase => "fract(time), or the progress of a loop".into(),
            Role::Seed => self.bits[0].to_string(),
            Role::Param if self.ty == Type::Color => format!("linear {}", self.ty.format(&self.bits)),
            Role::Param => format!("{}{}", self.ty.format(&self.bits), self.limits()),
        }
    }

    /// Its range and step, as the script gave them.
    pub fn limits(&self) -> String {
        let range = self.range.map(|[low, high]| format!(" in {low}..{high}"));
        range.into_iter().chain(self.step.map(|step| format!(" step {step}"))).collect()
    }

    /// As a constant, or whatever else `keyword` makes it, with its default.
    pub fn initialised(&self, keyword: &str, dialect: Dialect) -> String {
        let note = if self.ty == Type::Color { " linear".into() } else { self.limits() };
        let comment = if note.is_empty() { note } else { format!(" //{note}") };
        let typed = dialect.typed(&self.name, dialect.type_name(self.shape));
        format!("{keyword} {typed} = {};{comment}\n", self.default(dialect))
    }
}
