//! Structural hashes that are the same on every platform and compiler, because generated kernels
//! are matched by them.

use super::{Input, Kind, Node};

/// Hashes a sequence of words with the SplitMix64 finaliser.
pub(super) fn of(words: impl IntoIterator<Item = u64>) -> u64 {
    words.into_iter().fold(0, |state: u64, word| {
        let z = (state ^ word).wrapping_add(0x9e37_79b9_7f4a_7c15);
        let z = (z ^ (z >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let z = (z ^ (z >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
        z ^ (z >> 31)
    })
}

pub(super) fn of_node(node: &Node, operands: impl Iterator<Item = u64>) -> u64 {
    let (tag, detail) = match &node.kind {
        Kind::Const(bits) => (0, u64::from(*bits)),
        Kind::Input(input) => (1, number(*input)),
        // By name, so that adding an operation leaves every fingerprint as it was.
        Kind::Op(op) => (2, op.name().bytes().fold(0, |word: u64, byte| word.rotate_left(7) ^ u64::from(byte))),
        Kind::Local { depth, index } => (3, u64::from(*depth) << 32 | u64::from(*index)),
        Kind::Call(body) => (4, body.fingerprint),
        Kind::Pick(index) => (5, u64::from(*index)),
        Kind::Image => (6, 0),
        Kind::Texel => (7, 0),
        Kind::Filter(filter) => (32, filter.number()),
        Kind::Sample => (33, 0),
        Kind::Lookup { texture, channel } => (34, u64::from(*texture) << 8 | u64::from(*channel)),
        Kind::Hold(call) => (8, u64::from(*call)),
        Kind::Slope(axis) => (9, number(*axis)),
        Kind::Roughness => (10, 0),
        // It only ever orders the operands of a node that is made again.
        Kind::Ask(_) => (16, 0),
    };
    of([tag << 8 | node.ty as u64, detail].into_iter().chain(operands))
}

fn number(input: Input) -> u64 {
    match input {
        Input::X => 0,
        Input::Y => 1,
        Input::Width => 2,
        Input::Height => 3,
        Input::Time => 4,
        Input::Phase => 5,
        Input::Seed => 6,
        Input::PixelWidth => 7,
        Input::PixelHeight => 8,
        Input::Duration => 9,
        Input::Param(slot) => 1 << 32 | u64::from(slot),
    }
}
