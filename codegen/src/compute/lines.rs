//! The statements of one function, whose nodes the caller deals out among its blocks.

use std::fmt::Write;

use rustc_hash::FxHashMap;
use texloom_lang::graph::{Graph, Id, Kind};

use crate::print::Printer;

pub struct Lines<'a> {
    graph: &'a Graph,
    /// An expression for each node so far.
    names: FxHashMap<Id, String>,
    text: String,
}

impl<'a> Lines<'a> {
    pub fn new(graph: &'a Graph) -> Lines<'a> {
        Lines { graph, names: FxHashMap::default(), text: String::new() }
    }

    pub fn name(&self, id: Id) -> &str {
        &self.names[&id]
    }

    pub fn names(&self, ids: &[Id]) -> Vec<String> {
        ids.iter().map(|id| self.names[id].clone()).collect()
    }

    pub fn add(&mut self, line: impl std::fmt::Display) {
        let _ = writeln!(self.text, "{line}");
    }

    /// Spells a node as `expression` wherever it is used.
    pub fn alias(&mut self, id: Id, expression: String) {
        self.names.insert(id, expression);
    }

    /// Computes a node here, once.
    pub fn define(&mut self, id: Id, expression: String) {
        self.add(format_args!("let v{} = {expression};", id.index()));
        self.alias(id, format!("v{}", id.index()));
    }

    /// Computes those of these nodes that have no name yet. A body's parameters are `a0` and up.
    pub fn compute(&mut self, printer: &mut Printer, ids: impl IntoIterator<Item = Id>) {
        for id in ids {
            if self.names.contains_key(&id) {
                continue;
            }
            let node = &self.graph[id];
            let operands = self.names(&node.operands);
            match &node.kind {
                Kind::Const(bits) => self.alias(id, printer.constant(node.ty, *bits)),
                Kind::Local { index, .. } => self.alias(id, format!("a{index}")),
                Kind::Op(op) => self.define(id, printer.operation(*op, &operands)),
                Kind::Call(body) => {
                    self.define(id, format!("{}({})", printer.function(body).name, operands.join(", ")))
                }
                Kind::Pick(index) => match &self.graph[node.operands[0]].kind {
                    Kind::Call(body) if body.results.len() > 1 => self.alias(id, format!("{}.r{index}", operands[0])),
                    _ => self.alias(id, operands[0].clone()),
                },
                other => unreachable!("the shader names each {other:?} itself"),
            }
        }
    }

    /// The statements since the last call.
    pub fn take(&mut self) -> String {
        std::mem::take(&mut self.text)
    }
}
