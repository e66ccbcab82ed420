//! Evaluates a program at one point, by folding it to constants. This is the reference for both engines.

use rustc_hash::FxHashMap;

use crate::canvas::Canvas;
use crate::diagnostic::Diagnostic;
use crate::eval::Type;
use crate::graph::{Graph, Id, Input, Kind, Node, Ty};
use crate::program::Program;

/// A program's values at one point.
#[derive(Clone, Debug)]
pub struct Sample {
    /// The bits of each channel of each output.
    pub outputs: Vec<Vec<u32>>,
    /// The same for each output's `encoded` channels.
    pub encoded: Vec<Vec<u32>>,
    /// The assertions that fail there.
    pub failures: Vec<Diagnostic>,
}

struct Sampler<'a> {
    program: &'a Program,
    canvas: &'a Canvas,
    /// By image, column and row. Without this, stacked filters would cost exponential time.
    texels: FxHashMap<(Id, [usize; 2]), u32>,
}

impl Program {
    /// The outputs at `point`, as on `canvas`: its size still decides which octaves fade.
    pub fn sample(&self, canvas: &Canvas, point: [f32; 2]) -> Sample {
        let channels = self.outputs.iter().flat_map(|output| output.channels.iter().chain(&output.encoded).copied());
        let roots: Vec<Id> = channels.chain(self.assertions.iter().map(|assertion| assertion.holds)).collect();
        let mut values = Sampler { program: self, canvas, texels: FxHashMap::default() }.at(&roots, point).into_iter();
        let mut take = |count: usize| values.by_ref().take(count).collect::<Vec<u32>>();
        let (outputs, encoded) =
            self.outputs.iter().map(|output| (take(output.channels.len()), take(output.encoded.len()))).unzip();
        let failed = self.assertions.iter().zip(values).filter(|(_, holds)| *holds == 0);
        Sample { outputs, encoded, failures: failed.map(|(assertion, _)| assertion.failure.clone()).collect() }
    }
}

impl Sample {
    /// Each output's name, and its value as a script would write it. A colour's components are
    /// linear, so its hexadecimal form follows as a comment.
    pub fn describe<'a>(&'a self, program: &'a Program) -> impl Iterator<Item = (&'a str, String)> {
        program.outputs.iter().zip(self.outputs.iter().zip(&self.encoded)).map(|(output, (bits, encoded))| {
            let mut value = output.ty.format(bits);
            if output.ty == Type::Color {
                let byte = |bits: &u32| format!("{:02x}", (f32::from_bits(*bits) * 255.0).round() as u8);
                let hexadecimal: String = encoded.iter().map(byte).collect();
                value += &format!(" // #{}", hexadecimal.strip_suffix("ff").unwrap_or(&hexadecimal));
            }
            (output.name.as_str(), value)
        })
    }
}

impl Sampler<'_> {
    fn at(&mut self, roots: &[Id], [x, y]: [f32; 2]) -> Vec<u32> {
        let source = &self.program.graph;
        let mut folded = Graph::default();
        let in_this_pass = |id: Id| source[id].kind != Kind::Image;
        let roots = folded.import(source, roots, in_this_pass, |folded: &mut Graph, id, node: &Node| {
            let bits = match node.kind {
                Kind::Input(Input::X) => x.to_bits(),
                Kind::Input(Input::Y) => y.to_bits(),
                Kind::Input(input) => self.program.value_of(input, self.canvas)?,
                Kind::Image => return Some(folded.constant(Ty::Float, 0)),
                Kind::Texel => {
                    let [column, row] =
                        [1, 2].map(|index| folded.as_float(node.operands[index]).unwrap_or(0.0) as usize);
                    self.texel(source[id].operands[0], [column, row])
                }
                _ => return None,
            };
            Some(folded.constant(node.ty, bits))
        });
        roots.into_iter().map(|id| folded.bits(id).expect("every input is bound")).collect()
    }

    fn texel(&mut self, image: Id, place: [usize; 2]) -> u32 {
        if let Some(&bits) = self.texels.get(&(image, place)) {
            return bits;
        }
        let center = [0, 1].map(|axis| self.canvas.coordinate(axis, place[axis]));
        let bits = crate::with_stack(|| self.at(&self.program.graph[image].operands, center))[0];
        self.texels.insert((image, place), bits);
        bits
    }
}
