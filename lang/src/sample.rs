//! Evaluates a program at one point, by folding it to constants. This is the reference for both engines.

use crate::canvas::Canvas;
use crate::diagnostic::Diagnostic;
use crate::graph::{Graph, Id, Input, Kind, Node};
use crate::program::Program;
use crate::types::Type;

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

impl Program {
    /// The outputs at `point`, as on `canvas`: its size still decides which octaves fade.
    ///
    /// A filter or an image has no value without an engine, so here it is NaN. `texloom_render::sample` has them too.
    pub fn sample(&self, canvas: &Canvas, [x, y]: [f32; 2]) -> Sample {
        let mut folded = Graph::default();
        let needs_engine = |kind: &Kind| matches!(kind, Kind::Sample | Kind::Lookup { .. });
        let known = |folded: &mut Graph, _, node: &Node| match node.kind {
            Kind::Input(Input::X) => Some(folded.float(x)),
            Kind::Input(Input::Y) => Some(folded.float(y)),
            Kind::Input(input) => Some(folded.constant(node.ty, self.value_of(input, canvas)?)),
            _ => needs_engine(&node.kind).then(|| folded.float(f32::NAN)),
        };
        let roots = folded.import(&self.graph, &self.sample_roots(), |id| !needs_engine(&self.graph[id].kind), known);
        self.sample_from(roots.into_iter().map(|id| folded.bits(id).expect("every input is bound")).collect())
    }

    /// The nodes whose values make a [`Sample`].
    pub fn sample_roots(&self) -> Vec<Id> {
        let channels = self.outputs.iter().flat_map(|output| output.channels.iter().chain(&output.encoded).copied());
        channels.chain(self.assertions.iter().map(|assertion| assertion.holds)).collect()
    }

    /// The sample in which [`Self::sample_roots`] have these bits.
    pub fn sample_from(&self, bits: Vec<u32>) -> Sample {
        let mut values = bits.into_iter();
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
