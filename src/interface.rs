//! What a program takes and gives.

use std::ops::RangeInclusive;

use texloom_lang as lang;

use crate::{Type, Value};

/// One of a script's `param`s, with all that a slider needs.
///
/// ```
/// let program = texloom::Program::new("param octaves = 4 in 1..8 step 1\nfbm(p * 3, octaves)")?;
/// let octaves = &program.params()[0];
/// assert_eq!((octaves.value, octaves.step), (4.into(), Some(1.0)));
/// assert_eq!(octaves.range, Some(1.0..=8.0));
/// assert!(octaves.recompiles);
/// # Ok::<(), texloom::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Param {
    /// Its name.
    pub name: String,
    /// Its present value, which has its [type](Value::ty).
    pub value: Value,
    /// What each of its components must lie in.
    pub range: Option<RangeInclusive<f32>>,
    /// The increment of its slider.
    pub step: Option<f32>,
    /// Whether it shapes the program, as a number of octaves does, so that setting it compiles the script again.
    pub recompiles: bool,
}

/// One of a script's pictures.
///
/// ```
/// let program = texloom::Program::new("out slope = p")?;
/// let slope = &program.outputs()[0];
/// assert_eq!((slope.name.as_str(), slope.ty), ("slope", texloom::Type::Vec2));
/// # Ok::<(), texloom::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Output {
    /// An identifier, so it is safe in a file name. It is `texture` where the script gives none.
    pub name: String,
    /// Its type.
    pub ty: Type,
}

impl Param {
    pub(crate) fn new(param: &lang::Param, slots: &[u32]) -> Param {
        Param {
            name: param.name.clone(),
            value: Value::of(Type::of(param.ty), |index| param.bits(slots)[index]),
            range: param.range.map(|[low, high]| low..=high),
            step: param.step,
            recompiles: param.fixed,
        }
    }
}

impl Output {
    pub(crate) fn new(output: &lang::Output) -> Output {
        Output { name: output.name.clone(), ty: Type::of(output.ty) }
    }
}
