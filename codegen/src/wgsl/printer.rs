//! Prints nodes as WGSL statements, one `let` each, since naga's parser recurses on nesting.

use std::fmt::Write;

use rustc_hash::{FxHashMap, FxHashSet};
use texloom_lang::graph::{Body, Graph, Id, Kind, Node, Op, Ty};

use super::helpers::{Form, form};

/// Collects the functions that the printed statements call.
#[derive(Default)]
pub struct Printer {
    pub functions: String,
    bodies: FxHashMap<u64, String>,
    helpers: FxHashSet<&'static str>,
}

/// Spells the nodes that differ from shader to shader: inputs, images and texels.
pub type Leaves<'a> = &'a dyn Fn(Id, &Node, &[String]) -> String;

pub fn type_name(ty: Ty) -> &'static str {
    match ty {
        Ty::Float => "f32",
        Ty::Uint => "u32",
        Ty::Bool => "bool",
    }
}

pub fn indent(lines: &str) -> String {
    lines.lines().map(|line| format!("    {line}\n")).collect()
}

impl Printer {
    /// The statements that compute `roots`, and an expression for each root.
    pub fn statements(&mut self, graph: &Graph, roots: &[Id], leaves: Leaves) -> (String, Vec<String>) {
        let mut lines = String::new();
        let mut names: FxHashMap<Id, String> = FxHashMap::default();
        let mut lets = 0..;
        for id in graph.schedule(roots) {
            let node = &graph[id];
            let operands: Vec<String> = node.operands.iter().filter_map(|id| names.get(id).cloned()).collect();
            let (value, is_simple) = match &node.kind {
                Kind::Const(bits) => (self.constant(node.ty, *bits), true),
                Kind::Local { index, .. } => (format!("a{index}"), true),
                Kind::Op(op) => (self.operation(*op, &operands), false),
                Kind::Call(body) => (format!("{}({})", self.body(body), operands.join(", ")), false),
                Kind::Pick(index) => match &graph[node.operands[0]].kind {
                    Kind::Call(body) if body.results.len() > 1 => (format!("{}.r{index}", operands[0]), true),
                    _ => (operands[0].clone(), true),
                },
                kind => (leaves(id, node, &operands), *kind != Kind::Texel),
            };
            if is_simple {
                names.insert(id, value);
            } else {
                let name = format!("v{}", lets.next().unwrap_or(0));
                let _ = writeln!(lines, "let {name} = {value};");
                names.insert(id, name);
            }
        }
        (lines, roots.iter().map(|id| names[id].clone()).collect())
    }

    pub fn constant(&mut self, ty: Ty, bits: u32) -> String {
        match (ty, f32::from_bits(bits)) {
            (Ty::Bool, _) => (bits != 0).to_string(),
            (Ty::Uint, _) if bits < 1 << 16 => format!("{bits}u"),
            (Ty::Uint, _) => format!("{bits:#x}u"),
            (Ty::Float, number) if number.is_finite() => format!("{number:?}f"),
            // WGSL refuses an infinite constant, but does not evaluate calls.
            (Ty::Float, _) => {
                self.helper(Op::FromBits, "return bitcast<f32>(a);");
                format!("texloom_from_bits({bits:#x}u)")
            }
        }
    }

    pub fn operation(&mut self, op: Op, operands: &[String]) -> String {
        match form(op) {
            Form::Inline(template) => (0..)
                .zip(operands)
                .fold(template.into(), |text: String, (index, operand)| text.replace(&format!("${index}"), operand)),
            Form::Helper(lines) => {
                self.helper(op, lines);
                format!("texloom_{}({})", op.name(), operands.join(", "))
            }
        }
    }

    fn helper(&mut self, op: Op, lines: &str) {
        if self.helpers.insert(op.name()) {
            let params: Vec<String> = ["a", "b", "c"]
                .iter()
                .zip(op.operands())
                .map(|(name, &ty)| format!("{name}: {}", type_name(ty)))
                .collect();
            let _ = writeln!(
                self.functions,
                "fn texloom_{}({}) -> {} {{\n{}}}\n",
                op.name(),
                params.join(", "),
                type_name(op.result()),
                indent(lines)
            );
        }
    }

    /// Prints a body as a function, once, and returns its name.
    pub fn body(&mut self, body: &Body) -> String {
        if let Some(name) = self.bodies.get(&body.fingerprint) {
            return name.clone();
        }
        let (mut lines, mut results) =
            self.statements(&body.graph, &body.results, &|_, node, _| unreachable!("a closed body holds no {node:?}"));
        let name = format!("texloom_{}_{}", body.name, self.bodies.len());
        self.bodies.insert(body.fingerprint, name.clone());

        let carried = if body.repeat.is_some() { results.len() } else { 0 };
        let param = |(index, &ty): (usize, &Ty)| {
            format!("{}{index}: {}", if index < carried { "first" } else { "a" }, type_name(ty))
        };
        let params: Vec<String> = body.params.iter().enumerate().map(param).collect();
        if let Some(count) = body.repeat {
            let each = |line: &dyn Fn(usize) -> String| (0..carried).map(line).collect::<String>();
            let run = each(&|i| format!("let a{i} = carried{i};\n"))
                + &lines
                + &each(&|i| format!("carried{i} = {};\n", results[i]));
            lines = each(&|i| format!("var carried{i} = first{i};\n"))
                + &format!("for (var run = 0u; run < {count}u; run++) {{\n{}}}\n", indent(&run));
            results = (0..carried).map(|index| format!("carried{index}")).collect();
        }
        let types = body.results.iter().map(|&id| type_name(body.graph[id].ty));
        let (returns, value) = if let [result] = results.as_slice() {
            (types.collect(), result.clone())
        } else {
            let members: Vec<String> = types.enumerate().map(|(index, ty)| format!("r{index}: {ty}")).collect();
            let _ = writeln!(self.functions, "struct {name}_results {{ {} }}\n", members.join(", "));
            (format!("{name}_results"), format!("{name}_results({})", results.join(", ")))
        };
        let _ = writeln!(
            self.functions,
            "fn {name}({}) -> {returns} {{\n{}    return {value};\n}}\n",
            params.join(", "),
            indent(&lines)
        );
        name
    }
}
