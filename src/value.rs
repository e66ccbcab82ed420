//! The values and types that pass between Rust and a script.

use std::fmt;
use std::str::FromStr;

use texloom_lang as lang;

use crate::{Error, Program, Result};

/// The type of a parameter or an output. It prints as a script spells it.
///
/// ```
/// let program = texloom::Program::new("out tint = #ff8000")?;
/// let ty = program.outputs()[0].ty;
/// assert_eq!((ty, ty.to_string()), (texloom::Type::Color, "color".into()));
/// # Ok::<(), texloom::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Type {
    /// `float`.
    Float,
    /// `uint`, which only an output can be. It is rendered as a float.
    Uint,
    /// `bool`. It is rendered as 0 or 1.
    Bool,
    /// `vec2`.
    Vec2,
    /// `vec3`.
    Vec3,
    /// `vec4`.
    Vec4,
    /// `color`.
    Color,
}

const TYPES: [(Type, lang::Type); 7] = [
    (Type::Float, lang::Type::Float),
    (Type::Uint, lang::Type::Uint),
    (Type::Bool, lang::Type::Bool),
    (Type::Vec2, lang::Type::Vec(2)),
    (Type::Vec3, lang::Type::Vec(3)),
    (Type::Vec4, lang::Type::Vec(4)),
    (Type::Color, lang::Type::Color),
];

impl Type {
    /// The numbers in one value, and so the channels in a pixel.
    ///
    /// ```
    /// assert_eq!(texloom::Type::Color.channels(), 4);
    /// ```
    pub fn channels(self) -> usize {
        self.inner().scalars()
    }

    pub(crate) fn of(ty: lang::Type) -> Type {
        TYPES.iter().find(|pair| pair.1 == ty).expect("no output or parameter is a matrix").0
    }

    fn inner(self) -> lang::Type {
        TYPES[self as usize].1
    }
}

impl fmt::Display for Type {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.inner().fmt(f)
    }
}

/// The value of a parameter.
///
/// Numbers, bools and arrays convert into one. Any constant expression of the language parses as
/// one, and it prints as one.
///
/// ```
/// use texloom::Value;
///
/// assert_eq!(Value::from([0.5, 2.0]).to_string(), "vec2(0.5, 2)");
/// assert_eq!("red".parse::<Value>()?, Value::Color([1.0, 0.0, 0.0, 1.0]));
/// # Ok::<(), texloom::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Value {
    /// A `float`. Given to a vector, it sets every component.
    Float(f32),
    /// A `bool`.
    Bool(bool),
    /// A `vec2`.
    Vec2([f32; 2]),
    /// A `vec3`.
    Vec3([f32; 3]),
    /// A `vec4`.
    Vec4([f32; 4]),
    /// A `color`: linear red, green and blue, and straight alpha.
    Color([f32; 4]),
}

impl Value {
    /// The colour that a script writes as `#rrggbbaa`.
    ///
    /// ```
    /// assert_eq!(texloom::Value::srgb([255, 128, 0, 255]), "#ff8000".parse()?);
    /// # Ok::<(), texloom::Error>(())
    /// ```
    pub fn srgb(rgba: [u8; 4]) -> Value {
        format!("#{:08x}", u32::from_be_bytes(rgba)).parse().expect("eight hexadecimal digits are a colour")
    }

    /// Its type.
    ///
    /// ```
    /// assert_eq!(texloom::Value::from(true).ty(), texloom::Type::Bool);
    /// ```
    pub fn ty(&self) -> Type {
        match self {
            Value::Float(_) => Type::Float,
            Value::Bool(_) => Type::Bool,
            Value::Vec2(_) => Type::Vec2,
            Value::Vec3(_) => Type::Vec3,
            Value::Vec4(_) => Type::Vec4,
            Value::Color(_) => Type::Color,
        }
    }

    /// Its numbers. A bool's is 0 or 1.
    ///
    /// ```
    /// assert_eq!(texloom::Value::from([0.5, 2.0]).components(), [0.5, 2.0]);
    /// ```
    pub fn components(&self) -> &[f32] {
        match self {
            Value::Float(number) => std::slice::from_ref(number),
            Value::Bool(true) => &[1.0],
            Value::Bool(false) => &[0.0],
            Value::Vec2(numbers) => numbers,
            Value::Vec3(numbers) => numbers,
            Value::Vec4(numbers) | Value::Color(numbers) => numbers,
        }
    }

    /// From the bits of its scalars.
    pub(crate) fn of(ty: Type, bits: impl Fn(usize) -> u32) -> Value {
        let number = |index| f32::from_bits(bits(index));
        match ty {
            Type::Float => Value::Float(number(0)),
            Type::Uint => Value::Float(bits(0) as f32),
            Type::Bool => Value::Bool(bits(0) != 0),
            Type::Vec2 => Value::Vec2(std::array::from_fn(number)),
            Type::Vec3 => Value::Vec3(std::array::from_fn(number)),
            Type::Vec4 => Value::Vec4(std::array::from_fn(number)),
            Type::Color => Value::Color(std::array::from_fn(number)),
        }
    }

    /// A float becomes any vector.
    pub(crate) fn convert(self, ty: Type) -> Option<Value> {
        match (self, ty) {
            (Value::Float(number), Type::Vec2 | Type::Vec3 | Type::Vec4) => Some(Value::of(ty, |_| number.to_bits())),
            _ => (self.ty() == ty).then_some(self),
        }
    }
}

macro_rules! conversions {
    ($($source:ty => $variant:ident),*) => {$(
        impl From<$source> for Value {
            fn from(value: $source) -> Value {
                Value::$variant(value as _)
            }
        }
    )*};
}

conversions!(f32 => Float, f64 => Float, i32 => Float, u32 => Float, bool => Bool);
conversions!([f32; 2] => Vec2, [f32; 3] => Vec3, [f32; 4] => Vec4);

impl FromStr for Value {
    type Err = Error;

    fn from_str(text: &str) -> Result<Value> {
        let program = Program::builder(text).name("<value>").build()?;
        let lang::Program { graph, outputs, .. } = &*program.inner;
        match outputs.as_slice() {
            [output] if output.channels.iter().all(|&id| graph.bits(id).is_some()) => {
                Ok(Value::of(Type::of(output.ty), |index| graph.bits(output.channels[index]).unwrap_or(0)))
            }
            _ => {
                Err(Error::Argument("a value is one constant, such as `5`, `true`, `#ff8000` or `vec2(0.5, 2)`".into()))
            }
        }
    }
}

impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let bits: Vec<u32> = self.components().iter().map(|number| number.to_bits()).collect();
        f.write_str(&self.ty().inner().format(&bits))
    }
}
