//! What a node is.

use std::sync::Arc;

use smallvec::SmallVec;

use super::{Body, Filter, Id, Op, Question, Ty};

/// A value that comes from outside the script.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Input {
    /// `p.x`.
    X,
    /// `p.y`.
    Y,
    /// `resolution.x`.
    Width,
    /// `resolution.y`.
    Height,
    /// The distance in `p` from one column to the next.
    PixelWidth,
    /// The distance in `p` from one row to the next.
    PixelHeight,
    /// The seconds in the animation.
    Duration,
    /// `time`.
    Time,
    /// `phase`.
    Phase,
    /// The seed of the render, a `Uint`.
    Seed,
    /// One component of a `param`, by its slot.
    Param(u32),
}

/// What a node computes from its operands.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Kind {
    /// The bits of a constant.
    Const(u32),
    /// An input of the render.
    Input(Input),
    /// A primitive operation.
    Op(Op),
    /// A parameter of a [`Body`].
    Local {
        /// How many bodies were open when it was made; 1 in a finished body.
        depth: u16,
        /// Its position among the parameters.
        index: u32,
    },
    /// Runs a closed body on its operands. Only `Pick` uses this node.
    Call(Arc<Body>),
    /// One result of a `Call`.
    Pick(u32),
    /// A plane: its operand, rendered over the canvas in an earlier pass.
    Image,
    /// A plane made from the plane that is its first operand. The others are the same at every pixel.
    Filter(Filter),
    /// A plane at a point of `p`. It wraps along the axes that tile, and is mirrored along the others.
    Sample,
    /// A channel of one of the program's textures, as linear light with straight alpha unless it is data.
    /// The operands are `u`, `v` (up), and how far each of them moves from one pixel to the next.
    Lookup {
        /// Its place in `Program::textures`.
        texture: u32,
        /// Its place in a pixel of the bitmap.
        channel: u8,
    },
    /// An `Image` at a column and row, rounded down and counted from the bottom left. Only a plan has
    /// these, in place of `Filter`, `Sample` and `Lookup`.
    Texel,
    /// Its operand, hidden from `@` while the call with this number is open. Gone after compiling.
    Hold(u32),
    /// The derivative of its operand by `X` or `Y`, once every `@` is done. Gone after compiling.
    Slope(Input),
    /// The square of the slope that noises typically add to that, along either axis. Gone after compiling.
    Roughness,
    /// A question about how its operand repeats, answered once every `@` is done. Gone after compiling.
    Ask(Question),
}

/// The operands of a node.
pub type Operands = SmallVec<[Id; 3]>;

/// One scalar of the program.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Node {
    /// What it computes.
    pub kind: Kind,
    /// The type of its value.
    pub ty: Ty,
    /// What it computes that from.
    pub operands: Operands,
}
