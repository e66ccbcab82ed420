//! Prints the graph in WGSL, GLSL or Godot's language: for the GPU engine, and for people.
//!
//! `vectors` regroups scalars, `terms` makes typed expressions of them, and `block` lays those out as statements.

mod block;
mod dialect;
mod idioms;
mod names;
mod operations;
mod terms;
mod text;
mod vectors;

use std::rc::Rc;
use std::sync::Arc;

use rustc_hash::FxHashMap;
use texloom_lang::graph::{Body, Graph, Id, Op, Ty};

pub use dialect::{Dialect, Shape, indent, type_name};
pub use terms::Place;
pub use text::Text;

use names::Names;
use terms::{name_of, result_groups, shaped};

/// Collects the functions that printed expressions call.
pub struct Printer {
    pub dialect: Dialect,
    pub names: Names,
    /// Each function and struct, after those that it needs.
    pub functions: String,
    /// How each of the program's textures is read.
    pub samplers: FxHashMap<u32, Sampling>,
    /// Every operation is its scalar definition, however that reads.
    is_exact: bool,
    bodies: FxHashMap<u64, Rc<Function>>,
    utilities: FxHashMap<String, String>,
}

/// A function from a place in a texture, and its change from pixel to pixel, to four components.
pub struct Sampling {
    pub function: String,
    pub last_argument: Option<String>,
}

/// A body that has been printed.
pub struct Function {
    pub name: String,
    returns: String,
    /// The members of the struct that it returns, if it has several results.
    members: Vec<String>,
}

impl Printer {
    /// For shaders that people read. Each global name starts with `prefix`.
    pub fn new(dialect: Dialect, prefix: &str) -> Printer {
        let (functions, samplers, bodies, utilities) = Default::default();
        Printer { dialect, names: Names::new(dialect, prefix), functions, samplers, is_exact: false, bodies, utilities }
    }

    /// For the GPU engine.
    pub fn exact() -> Printer {
        Printer { is_exact: true, ..Printer::new(Dialect::Wgsl, "texloom_") }
    }

    pub fn type_name(&self, shape: Shape) -> &'static str {
        self.dialect.type_name(shape)
    }

    pub fn constant(&mut self, ty: Ty, bits: u32) -> String {
        self.literal(ty, bits).code
    }

    /// An operation on scalars that are names or constants.
    pub fn operation(&mut self, op: Op, operands: &[String]) -> String {
        let operands: Vec<Text> = operands.iter().map(Text::atom).collect();
        self.apply(op, Shape::floats(1), &operands.iter().collect::<Vec<_>>()).code
    }

    /// Prints a function whose lines are written by hand, once, and returns its name.
    pub fn utility(&mut self, wanted: &str, params: &[(&str, Shape)], returns: Shape, lines: &str) -> String {
        if let Some(name) = self.utilities.get(wanted) {
            return name.clone();
        }
        let (name, dialect) = (self.names.global(wanted), self.dialect);
        // Godot lets no local hide a global, so these are named as any others.
        let assigned = lines.lines().filter_map(|line| line.split_once(" = ")?.0.rsplit(' ').next());
        let outer = self.names.open(true);
        let locals: FxHashMap<&str, String> =
            params.iter().map(|param| param.0).chain(assigned).map(|word| (word, self.names.local(word))).collect();
        self.names.close(outer);
        let params: Vec<String> =
            params.iter().map(|(word, shape)| dialect.typed(&locals[word], dialect.type_name(*shape))).collect();
        self.functions += &dialect.function(&name, &params, dialect.type_name(returns), &renamed(lines, &locals));
        self.utilities.insert(wanted.into(), name.clone());
        name
    }

    /// Prints a body as a function, once. Results without names are the members `r0` and up.
    pub fn function(&mut self, body: &Arc<Body>) -> Rc<Function> {
        if let Some(function) = self.bodies.get(&body.fingerprint) {
            return function.clone();
        }
        let (name, dialect) = (self.names.global(&body.name), self.dialect);
        let outer = self.names.open(true);
        let (mut params, mut places) = (Vec::new(), Vec::new());
        for (group, shape) in shaped(&body.interface.params, &body.params) {
            let label = body.interface.params.get(group.start).and_then(|label| name_of(label, shape));
            let name = self.names.local(label.as_deref().unwrap_or("a"));
            params.push(dialect.typed(&name, dialect.type_name(shape)));
            places.extend(Place::all(&name, shape));
        }
        let whole_loop = body.repeat.map(|_| whole_loop(body));
        let (graph, results) = whole_loop.as_ref().map_or((&body.graph, &body.results), |(graph, ids)| (graph, ids));
        let groups = result_groups(body);
        let roots: Vec<Vec<Id>> = groups.iter().map(|(group, _)| results[group.clone()].to_vec()).collect();
        let (lines, values) =
            texloom_lang::with_stack(|| self.block(graph, &roots, &|kind| block::local(&places, kind)));

        let members = groups.iter().map(|(group, shape)| {
            let label = body.interface.results.get(group.start).and_then(|label| name_of(label, *shape));
            (label.unwrap_or_else(|| format!("r{}", group.start)), *shape)
        });
        let (returns, members, value) = match &values[..] {
            [value] => (dialect.type_name(groups[0].1).into(), Vec::new(), value.clone()),
            _ => {
                let (ty, members) = self.structure(&format!("{}_result", body.name), &members.collect::<Vec<_>>());
                let value = Text::structure(&ty, &values);
                (ty, members, value)
            }
        };
        // Only now, so that no variable hides the struct.
        self.names.close(outer);
        self.functions += &dialect.function(&name, &params, &returns, &format!("{lines}return {};", value.code));
        self.bodies.entry(body.fingerprint).or_insert(Rc::new(Function { name, returns, members })).clone()
    }

    /// Prints a struct, and returns its name and those of its members.
    pub fn structure(&mut self, wanted: &str, members: &[(String, Shape)]) -> (String, Vec<String>) {
        let capitalised = |word: &str| {
            word.chars().take(1).flat_map(char::to_uppercase).chain(word.chars().skip(1)).collect::<String>()
        };
        let name = self.names.global(&wanted.split('_').map(capitalised).collect::<String>());
        let names = self.names.members(members.iter().map(|member| &member.0));
        let typed = |(name, (_, shape)): (&String, &(String, Shape))| self.dialect.typed(name, self.type_name(*shape));
        self.functions += &self.dialect.structure(&name, &names.iter().zip(members).map(typed).collect::<Vec<_>>());
        (name, names)
    }
}

/// Code with other names for its variables. What follows a `.` is a member.
fn renamed(code: &str, names: &FxHashMap<&str, String>) -> String {
    let is_gap = |c: char| !c.is_alphanumeric() && c != '_';
    let mut renamed = String::new();
    for piece in code.split_inclusive(is_gap) {
        let (word, gap) = piece.split_at(piece.trim_end_matches(is_gap).len());
        renamed += names.get(word).filter(|_| !renamed.ends_with('.')).map_or(word, String::as_str);
        renamed += gap;
    }
    renamed
}

/// All the runs of a loop, as nodes of its parameters.
fn whole_loop(body: &Arc<Body>) -> (Graph, Vec<Id>) {
    let mut graph = Graph::default();
    let params = graph.locals(1, &body.params);
    let results = graph.call(body, &params);
    (graph, results)
}
