//! Rewrites a `Lookup` of a script's image as texels.
//!
//! Where the image is seen at one scale everywhere, it is shrunk to that beforehand. Otherwise each pixel blends the
//! two nearest levels of a pyramid.

use texloom_lang::graph::{Graph, Id, Op, Uses};
use texloom_lang::{Interpolation, Texture, term};

use super::around::{Around, read};
use super::lower::Lowering;
use super::texture::{LEAST_WEIGHT, Load, Scale, last_level};

/// A few units in the last place of a coordinate, as a share of it.
const ROUNDING: f32 = 1.0 / (1 << 21) as f32;

/// A place on one or two levels of a texture, and the share of the last.
type Levels = (Vec<[Around; 2]>, Id);

impl Lowering<'_> {
    /// `operands` are the node's `u`, `v` and their footprints, which `footprints` repeats from the source graph.
    pub(super) fn lookup(
        &mut self,
        graph: &mut Graph,
        [index, channel]: [usize; 2],
        operands: &[Id],
        footprints: &[Id],
    ) -> Id {
        let texture = &self.context.textures[index];
        let varies = self.source.any_uses(footprints, Uses::POSITION | Uses::IMAGE);
        let (scale, (places, share)) = if varies {
            (Scale::Pyramid, in_pyramid(graph, texture, operands))
        } else {
            let footprints = self.context.evaluate(self.source, footprints);
            let seen = |axis: usize| (footprints[axis].recip().round() as usize).clamp(1, texture.bitmap.size()[axis]);
            let place = [0, 1].map(|axis| {
                let [count] = self.numbers(graph, axis, [seen(axis) as f64]);
                around(graph, texture, operands[axis], count)
            });
            (Scale::One([0, 1].map(seen)), (vec![place], graph.float(0.0)))
        };
        let mut value_of = |graph: &mut Graph, channel: usize| {
            let image = self.load(graph, (index, channel, scale), || Load::new(texture, channel, scale));
            let values: Vec<Id> = places.iter().map(|place| read(graph, image, place)).collect();
            graph.op(Op::Mix, &[values[0], values[values.len() - 1], share])
        };
        let value = value_of(graph, channel);
        let Some(alpha) = texture.bitmap.alpha().filter(|&alpha| !texture.is_data && alpha != channel) else {
            return value;
        };
        let (alpha, least) = (value_of(graph, alpha), graph.float(LEAST_WEIGHT));
        term!(graph; Div value (Add alpha least))
    }
}

/// A point that misses a pixel's centre only by rounding reads that pixel alone, so an image at its own size is exact.
fn around(graph: &mut Graph, texture: &Texture, coordinate: Id, count: Id) -> Around {
    let taps = match texture.filter {
        Interpolation::Nearest => 1,
        Interpolation::Linear => 2,
        Interpolation::Cubic => 4,
    };
    let rounding = graph.float(ROUNDING);
    let error = term!(graph; Mul count rounding);
    let place = term!(graph; Add (Mul coordinate count) (Sub error 0.5));
    let slack = term!(graph; Add error error);
    Around::new(graph, place, count, texture.wrap, taps).with_slack(graph, slack)
}

fn in_pyramid(graph: &mut Graph, texture: &Texture, operands: &[Id]) -> Levels {
    let [width, height] = texture.bitmap.size().map(|side| graph.float(side as f32));
    let (du, dv, last) = (operands[2], operands[3], graph.float(last_level(&texture.bitmap) as f32));
    let detail = term!(graph; Min (Log2 (Max (Max (Mul du width) (Mul dv height)) 1.0)) last);
    let finer = term!(graph; Floor detail);
    let coarser = term!(graph; Min (Add finer 1.0) last);
    let mut on_level = |level: Id| {
        // A power of two from its bits, since `exp2` need not be exact.
        let fraction_bits = graph.uint(23);
        let scale = term!(graph; FromBits (ShiftLeft (ToInt (Sub 127.0 level)) fraction_bits));
        let [columns, mut rows] = [(operands[0], width), (operands[1], height)].map(|(coordinate, side)| {
            let count = term!(graph; Ceil (Mul side scale));
            around(graph, texture, coordinate, count)
        });
        let both = term!(graph; Add height height);
        let start = term!(graph; Add (Sub both (Ceil (Mul both scale))) (Add level level));
        rows.pixels = rows.pixels.iter().map(|&row| term!(graph; Add row start)).collect();
        [columns, rows]
    };
    (vec![on_level(finer), on_level(coarser)], term!(graph; Sub detail finer))
}
