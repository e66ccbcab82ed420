//! Gives an outline's values and functions the names that they have in the script.

use super::Evaluator;
use super::outline::{Outliner, is_primitive};
use super::value::{Closure, Value};
use crate::graph::{Input, Kind, Label, Rank};
use crate::library;
use crate::syntax::ast::Ident;
use crate::types::Type;

/// The name of a function in a shader. `_perlin` must not take that of `perlin`.
pub fn function_name(closure: &Closure) -> String {
    let name = closure.name().trim_start_matches('_');
    let is_taken = name != closure.name() && library::find(name, false).is_some_and(|other| other.is_function);
    if is_taken { format!("{name}_core") } else { name.into() }
}

impl Outliner {
    /// A label for each scalar of a value.
    fn labels(&mut self, name: &str, value: &Value, rank: Rank) -> Vec<Label> {
        let mut labels = Vec::new();
        self.label_members(&Label { name: name.into(), rank, ..Label::default() }, value, &mut labels);
        labels
    }

    fn label_members(&mut self, whole: &Label, value: &Value, labels: &mut Vec<Label>) {
        let member = |key: &dyn std::fmt::Display| {
            let joint = if whole.member.is_empty() { "" } else { "_" };
            Label { member: format!("{}{joint}{key}", whole.member).into(), ..whole.clone() }
        };
        match value {
            Value::Numeric(matrix) if let Type::Mat(side) = matrix.ty => {
                for (index, column) in matrix.parts.chunks(side).enumerate() {
                    self.label_members(&member(&index), &Value::vector(column.into()), labels);
                }
            }
            Value::Numeric(numeric) => {
                self.vectors += 1;
                let (vector, lanes) = (self.vectors, numeric.parts.len());
                labels.extend((0..lanes).map(|lane| Label { vector, lane, lanes, ..whole.clone() }));
            }
            Value::List(group) | Value::Record(group) => {
                for (index, item) in group.items.iter().enumerate() {
                    let label = group.names.get(index).map_or_else(|| member(&index), |name| member(name));
                    self.label_members(&label, item, labels);
                }
            }
            _ => {}
        }
    }
}

impl Evaluator<'_> {
    /// Names an assigned value. The nodes from `first_new` on were made for it.
    pub(super) fn name_value(&mut self, name: &Ident, value: &Value, first_new: usize) {
        let Some(outliner) = self.outliner.as_mut().filter(|_| !is_primitive(name.span)) else { return };
        let rank = if name.span.in_library() { Rank::Library } else { Rank::Script };
        for (id, label) in value.parts().into_iter().zip(outliner.labels(&name.name, value, rank)) {
            self.graph.offer_label(id, label, id.index() >= first_new);
        }
    }

    /// Names the inputs or the `Local`s in a value, and returns the labels of all its scalars.
    pub(super) fn name_leaves(&mut self, name: &str, value: &Value) -> Vec<Label> {
        let labels =
            self.outliner.as_mut().map_or(Vec::new(), |outliner| outliner.labels(name, value, Rank::Parameter));
        for (id, label) in value.parts().into_iter().zip(&labels) {
            if matches!(self.graph[id].kind, Kind::Input(_) | Kind::Local { .. }) {
                self.graph.set_label(id, label.clone());
            }
        }
        labels
    }

    pub(super) fn name_inputs(&mut self) {
        use Input::*;
        let inputs: [(&str, &[Input]); 6] = [
            ("p", &[X, Y]),
            ("resolution", &[Width, Height]),
            ("pixel", &[PixelWidth, PixelHeight]),
            ("time", &[Time]),
            ("phase", &[Phase]),
            ("base_seed", &[Seed]),
        ];
        for (name, inputs) in inputs.into_iter().take_while(|_| self.outliner.is_some()).collect::<Vec<_>>() {
            let value = Value::vector(inputs.iter().map(|&input| self.graph.input(input)).collect());
            self.name_leaves(name, &value);
        }
    }

    pub(super) fn result_labels(&mut self, result: &Value) -> Vec<Label> {
        self.outliner.as_mut().map_or(Vec::new(), |outliner| outliner.labels("", result, Rank::Parameter))
    }
}
