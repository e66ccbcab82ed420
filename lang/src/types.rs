//! The types of numbers, vectors, matrices and colours.

use std::fmt;

/// The types that are made of scalars alone.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Type {
    /// `float`.
    Float,
    /// `uint`.
    Uint,
    /// `bool`.
    Bool,
    /// `vec2`, `vec3` or `vec4`.
    Vec(usize),
    /// `mat2` or `mat3`, column by column.
    Mat(usize),
    /// `color`: linear red, green and blue, and straight alpha.
    Color,
}

impl Type {
    /// Its name in the language.
    pub fn name(self) -> &'static str {
        match self {
            Type::Float => "float",
            Type::Uint => "uint",
            Type::Bool => "bool",
            Type::Vec(2) => "vec2",
            Type::Vec(3) => "vec3",
            Type::Vec(_) => "vec4",
            Type::Mat(2) => "mat2",
            Type::Mat(_) => "mat3",
            Type::Color => "color",
        }
    }

    /// The number of its scalars.
    pub fn scalars(self) -> usize {
        match self {
            Type::Float | Type::Uint | Type::Bool => 1,
            Type::Vec(n) => n,
            Type::Mat(n) => n * n,
            Type::Color => 4,
        }
    }

    /// A value of this type as it would be written in a script, from the bits of its scalars.
    pub fn format(self, bits: &[u32]) -> String {
        let float = |bits: &u32| match f32::from_bits(*bits) + 0.0 {
            number if number == 0.0 || (1e-5..1e10).contains(&number.abs()) => format!("{number}"),
            number => format!("{number:e}"),
        };
        match self {
            Type::Float => float(&bits[0]),
            Type::Uint => format!("{}u", bits[0]),
            Type::Bool => (bits[0] != 0).to_string(),
            _ => format!("{self}({})", bits.iter().map(float).collect::<Vec<_>>().join(", ")),
        }
    }

    pub(crate) fn holds_floats(self) -> bool {
        !matches!(self, Type::Uint | Type::Bool)
    }
}

impl fmt::Display for Type {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(self.name())
    }
}
