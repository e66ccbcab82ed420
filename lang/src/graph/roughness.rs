//! Estimates how fast noises make a value change, which its slope leaves out.
//!
//! Each noise is taken to have its typical slope, in a direction of its own. Their effects then add in squares, and
//! where they are only scaled and summed, as in a warp, the estimate folds to a constant.

use smallvec::{SmallVec, smallvec};

use super::slope::{Rates, Slopes};
use super::{Graph, Id, Input, Kind, Op, Operands, Uses};
use crate::term;

/// Octaves count as much as they show at this size. Those that are finer move a value less than their slopes suggest.
const REFERENCE_PIXEL: f32 = 1.0 / 1024.0;
/// However fine a noise is, it differs by about this much from one pixel to the next.
const GREATEST_CHANGE: f32 = 0.3;
/// The slope of a fractal's contrast curve, over the values that it usually gets.
const SQUASH_SLOPE: f32 = 0.43;

/// A value follows this many noises apart. More are taken for one, which keeps the estimate's cost linear.
const MOST_SHARES: usize = 3;

/// What one noise adds to a value's slope.
#[derive(Clone, Copy)]
pub struct Share {
    noise: Id,
    /// The square of the noise's own slope.
    power: Id,
    /// The derivative of the value by the noise.
    factor: Id,
}

pub type Shares = SmallVec<[Share; MOST_SHARES]>;

/// A noise kernel's usual slope along one of its coordinates.
fn typical_slope(kernel: &str) -> Option<f32> {
    // Most places are gentler than the root mean square. This share brings a picture nearest to a larger one reduced.
    const USUAL_SHARE: f32 = 0.7;
    let root_mean_square = match kernel {
        "perlin" | "value" => 0.45,
        "simplex2" => 1.3,
        "simplex" | "worley" | "worley_ranked" | "worley_smooth" => 0.67,
        _ => return None,
    };
    Some(USUAL_SHARE * root_mean_square)
}

impl Graph {
    /// The square of the slope that noises typically give `root`, along any one direction of `p`.
    pub(super) fn roughness(&mut self, root: Id, rates: &mut Rates) -> Id {
        let sources = |graph: &mut Graph, id: Id| match graph.kernel_of(id) {
            _ if !(graph.uses(id).any(Uses::POSITION) && graph.uses(id).any(Uses::SEED)) => SmallVec::new(),
            Some((name, coordinates, _)) if name == "squash" || typical_slope(name).is_some() => coordinates.into(),
            _ => graph.followed(id, &mut rates.unrolled),
        };
        let shares = self.propagate(root, &mut rates.roughness, sources, |graph, id, sources, below: &[Shares]| {
            let power = match (graph.kernel_of(id).filter(|_| !below.is_empty()), &graph[id].kind) {
                (Some(("squash", _, &[_, contrast])), _) => {
                    let (power, slope) = (graph.total(&below[0]), graph.float(SQUASH_SLOPE));
                    let slope = term!(graph; Mul contrast slope);
                    graph.scaled(power, slope)
                }
                (Some((name, ..)), _) => {
                    let slope = typical_slope(name).unwrap_or_default();
                    graph.of_noise(slope, sources, below, &mut rates.slopes)
                }
                (None, &Kind::Op(op)) => match graph.of_operation(op, id, sources, below) {
                    few if few.len() <= MOST_SHARES => return few,
                    many => graph.total(&many),
                },
                _ => return below.first().cloned().unwrap_or_default(),
            };
            smallvec![Share { noise: id, power, factor: graph.float(1.0) }]
        });
        self.total(&shares.unwrap_or_default())
    }

    fn total(&mut self, shares: &[Share]) -> Id {
        shares.iter().fold(self.float(0.0), |total, share| {
            let share = self.scaled(share.power, share.factor);
            term!(self; Add total share)
        })
    }

    /// The name of the kernel that a node is the result of, its coordinates, and its other arguments.
    fn kernel_of(&self, id: Id) -> Option<(&str, &[Id], &[Id])> {
        let call = &self[*self[id].operands.first()?];
        let Kind::Call(body) = &call.kind else { return None };
        let (coordinates, rest) = call.operands.split_at(body.coordinates);
        // An outline tells a kernel from the public function of its name by this ending.
        body.repeat.is_none().then_some((body.name.trim_end_matches("_core"), coordinates, rest))
    }

    fn of_noise(&mut self, slope: f32, coordinates: &[Id], below: &[Shares], slopes: &mut Slopes) -> Id {
        let mut stretch = self.float(0.0);
        for (&coordinate, shares) in coordinates.iter().zip(below) {
            let rough = self.total(shares);
            let [across, up] = [Input::X, Input::Y].map(|axis| self.slope(coordinate, axis, slopes));
            stretch = term!(self; Add stretch (Add rough (Mul (Add (Mul across across) (Mul up up)) 0.5)));
        }
        let [slope, most] = [slope, GREATEST_CHANGE / REFERENCE_PIXEL].map(|slope| self.float(slope * slope));
        term!(self; Min (Mul stretch slope) most)
    }

    fn of_operation(&mut self, op: Op, value: Id, operands: &[Id], below: &[Shares]) -> Shares {
        let (zero, mut shares) = (self.float(0.0), Shares::new());
        for &share in below.iter().flatten() {
            if shares.iter().all(|known| known.noise != share.noise) {
                let factor_of =
                    |shares: &Shares| shares.iter().find(|it| it.noise == share.noise).map_or(zero, |it| it.factor);
                let factors: Operands = below.iter().map(factor_of).collect();
                shares.push(Share { factor: self.chain_rule(op, value, operands, &factors), ..share });
            }
        }
        shares.retain(|share| share.factor != zero);
        shares
    }

    /// The roughness of a value that is `factor` times a rough one.
    fn scaled(&mut self, rough: Id, mut factor: Id) -> Id {
        if !self.uses(factor).any(Uses::POSITION) {
            factor = self.substitute(&[factor], Uses::SIZE, |graph, input, _| match input {
                Input::PixelWidth | Input::PixelHeight => graph.float(REFERENCE_PIXEL),
                other => graph.input(other),
            })[0];
        }
        term!(self; Mul rough (Mul factor factor))
    }
}
