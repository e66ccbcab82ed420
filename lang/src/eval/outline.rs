//! Evaluates a script so that its calls stay calls. Its values get their names in `naming.rs`.
//!
//! A function runs on `Local`s, and the body that results is closed. Whenever the evaluator must
//! know more of a `Local`, it is told of the argument, so each call takes the path that it always does.

use std::ops::Range;
use std::rc::Rc;
use std::sync::Arc;

use super::naming::function_name;
use super::value::{Closure, Operand, Value};
use super::{Evaluator, Outcome};
use crate::graph::{Author, Body, Id, Input, Interface, Invocation, Kind, Levels, Unfolded, Uses};
use crate::library;
use crate::outline::{Outline, Outlining, Signature};
use crate::program::Program;
use crate::source::{FileId, Span};
use crate::syntax::ast::{Expr, Function};
use crate::types::Type;

/// These files define what shader languages have built in, so their functions are written out.
const PRIMITIVE_FILES: [&str; 6] =
    ["std/types.tex", "std/math.tex", "std/trig.tex", "std/vector.tex", "std/inputs.tex", "std/export.tex"];
/// Of those, these are too long for that.
const KEPT_PRIMITIVES: [&str; 7] = ["smoothstep", "fade", "uint", "round", "tanh", "refract", "asinh"];
/// The natives that answer at once, from what they see of their arguments.
const QUESTIONS: [&str; 5] = ["_slope_here", "_varies", "_varies_in_time", "_is_affine", "_is_whole"];
/// Those that rewrite the inputs of a class in their first argument, as `@` does `p`.
const REWRITES: [(&str, Uses); 2] = [("_replace_seed", Uses::SEED), ("_at_phase", Uses::TIME)];

/// The state of a compilation that was asked for an outline.
pub struct Outliner {
    pub request: Outlining,
    /// `None` in the first run, which is an ordinary one with names: it finds the faults, and stands
    /// in for the second if that passes a limit.
    pub levels: Option<Levels>,
    /// The function that was asked for, which is the whole shader rather than a call in it.
    pub entry: Option<Rc<Closure>>,
    pub signature: Option<Signature>,
    /// The slots of that function's position, if it is a solid texture.
    pub solid: Range<u32>,
    /// The depth of the kernel that is being evaluated.
    pub kernel_depth: u16,
    /// How many vectors have been labelled.
    pub vectors: u32,
}

impl Outliner {
    pub fn new(request: &Outlining, keeps_calls: bool) -> Outliner {
        let levels = keeps_calls.then(Levels::default);
        Outliner {
            request: request.clone(),
            levels,
            entry: None,
            signature: None,
            solid: 0..0,
            kernel_depth: 0,
            vectors: 0,
        }
    }
}

pub fn is_primitive(span: Span) -> bool {
    matches!(span.file, FileId::Library(file) if PRIMITIVE_FILES.contains(&texloom_std::FILES[usize::from(file)].0))
}

impl Evaluator<'_> {
    pub(super) fn levels(&mut self) -> Option<&mut Levels> {
        self.outliner.as_mut()?.levels.as_mut()
    }

    pub(super) fn keeps_calls(&self) -> bool {
        self.outliner.as_ref().is_some_and(|outliner| outliner.levels.is_some())
    }

    /// The node as an ordinary compilation would have it.
    pub(super) fn flat(&mut self, id: Id) -> Id {
        let levels = self.outliner.as_mut().and_then(|outliner| outliner.levels.as_mut());
        levels.map_or(id, |levels| levels.flat(&mut self.graph, id))
    }

    pub(super) fn is_constant(&mut self, id: Id) -> bool {
        let flat = self.flat(id);
        self.graph.bits(flat).is_some()
    }

    /// The value with the arguments put in that depend on `class`, which is about to be rewritten.
    pub(super) fn exposed(&mut self, value: Value, class: Uses) -> Value {
        let Some(levels) = self.outliner.as_mut().and_then(|outliner| outliner.levels.as_mut()) else { return value };
        value.with_parts(&mut levels.expose(&mut self.graph, &value.parts(), class).into_iter())
    }

    /// Calls a native on what it would see in an ordinary compilation.
    pub(super) fn outlined_native(&mut self, name: &str, mut operands: Vec<Operand>, span: Span) -> Outcome<Value> {
        match operands.as_mut_slice() {
            // A parameter stays one, so that `fbm` is one function for any number of octaves.
            [x, _]
                if name == "_fixed"
                    && matches!(self.graph[x.value.parts()[0]].kind, Kind::Local { .. })
                    && self.is_constant(x.value.parts()[0]) =>
            {
                return Ok(x.value.clone());
            }
            // The run before this one has noted what was snapped.
            [value, ..] if name == "_snapped" => return Ok(value.value.clone()),
            [field, ..] if let Some(&(_, class)) = REWRITES.iter().find(|rewrite| rewrite.0 == name) => {
                field.value = self.exposed(field.value.clone(), class);
            }
            [subject, ..] if QUESTIONS.contains(&name) => {
                subject.value = subject.value.map(&mut |id| self.flat(id));
                subject.value.parts().into_iter().try_for_each(|id| self.unroll_if_carried(id))?;
            }
            _ => {}
        }
        self.native(name, operands, span)
    }

    /// Gives up on keeping a loop rolled if a flat node changes from run to run.
    pub(super) fn unroll_if_carried(&self, flat: Id) -> Outcome<()> {
        let outside = self.outliner.as_ref().filter(|_| self.in_kernel).map_or(0, |outliner| outliner.kernel_depth);
        if self.graph.depth(flat) > outside { Err(super::Stop::silent()) } else { Ok(()) }
    }

    /// Whether a loop of so many runs reads better as a loop.
    pub(super) fn keeps_loop(&self, runs: i64, at: Span) -> bool {
        self.keeps_calls() && !is_primitive(at) && runs >= 2 + i64::from(at.in_library())
    }

    /// The value of one of the script's own `param`s.
    pub(super) fn outlined_param(&mut self, name: &str, mut value: Value) -> Value {
        if self.outliner.as_ref().is_some_and(|outliner| outliner.request.opaque_colors)
            && let Value::Numeric(color) = &mut value
            && color.ty == Type::Color
            && self.known(color.parts[3]) == Some(1f32.to_bits())
        {
            color.parts[3] = self.graph.float(1.0);
        }
        self.name_leaves(name, &value);
        value
    }

    /// Whether calls to a function stay calls.
    pub(super) fn outlines(&self, closure: &Rc<Closure>, function: &Function) -> bool {
        let is_entry = |outliner: &Outliner| outliner.entry.as_ref().is_some_and(|entry| Rc::ptr_eq(entry, closure));
        self.keeps_calls()
            && function.name.is_some()
            && (!function.kernel || self.in_kernel)
            && (!is_primitive(function.signature) || KEPT_PRIMITIVES.contains(&closure.name()))
            && !self.outliner.as_ref().is_some_and(is_entry)
    }

    /// Evaluates a function whose parameters are bound, and closes it.
    pub(super) fn call_outlined(
        &mut self,
        closure: &Closure,
        function: &Function,
        body: &Expr,
        at: Span,
    ) -> Outcome<Value> {
        let names = || function.parameters.iter().map(|parameter| &parameter.name);
        let mut arguments = names().map(|name| self.binding(&name.name, name.span)).collect::<Outcome<Vec<_>>>()?;
        arguments.push(Value::scalar(Type::Uint, self.seed));
        let (depth, mut locals, mut given) = (self.bodies + 1, Vec::new(), Vec::new());
        self.graph.forget_labels(depth);
        let mut inner: Vec<Value> = Vec::new();
        for argument in &arguments {
            inner.push(self.with_locals(argument, depth, &mut locals, &mut given));
        }
        let outer_seed = self.seed;
        if let Some(seed) = inner.pop() {
            self.name_leaves("base_seed", &seed);
            self.seed = seed.parts()[0];
        }
        for (name, value) in names().zip(inner) {
            self.name_leaves(&name.name, &value);
            self.bind(&name.name, value);
        }

        self.bodies += 1;
        self.levels().into_iter().for_each(|levels| levels.enter(Some(given.clone())));
        let result = self.expr(body);
        let is_reached_into = self.levels().is_some_and(Levels::leave);
        self.bodies -= 1;
        self.seed = outer_seed;
        let result = result?;

        // A closure would carry the `Local`s out of their call.
        if result.contains(&|value| matches!(value, Value::Function(_))) {
            names().zip(arguments).for_each(|(name, value)| self.bind(&name.name, value));
            return self.expr(body);
        }
        let call = Invocation { depth, locals: &locals, given: &given };
        let parts = if is_reached_into {
            self.graph.apply(&call, &result.parts())
        } else {
            let author = match closure.in_library() {
                false => Author::Script,
                true if function.kernel => Author::Kernel,
                // Only a script's own numbers can be large enough to need the wrapping of `uint`.
                true if closure.name() == "uint" && at.in_library() && !is_primitive(at) => Author::Private,
                true if library::find(closure.name(), false).is_some() && closure.captured.0.is_empty() => {
                    Author::Public
                }
                true => Author::Private,
            };
            let (results, has_variants) = (self.result_labels(&result), self.wrap.closes_any());
            let interface = Interface { author, results, has_variants, ..Interface::default() };
            self.graph.enclose(&call, &result.parts(), &function_name(closure), interface)
        };
        Ok(result.with_parts(&mut parts.into_iter()))
    }

    /// An argument with `Local`s for its scalars. A table of constants stays one, and so does a
    /// constant alpha, which keeps opaque colours from being weighed by it.
    fn with_locals(&mut self, argument: &Value, depth: u16, locals: &mut Vec<Id>, given: &mut Vec<Id>) -> Value {
        let parts = argument.parts();
        let is_constant = |id: &Id| self.graph.bits(*id).is_some();
        let count = match argument {
            Value::List(_) if parts.iter().all(is_constant) => 0,
            Value::List(group) | Value::Record(group) => {
                let items = group.items.iter().map(|item| self.with_locals(item, depth, locals, given).parts());
                return argument.with_parts(&mut items.flatten());
            }
            _ if argument.ty() == Some(Type::Color) && is_constant(&parts[3]) => 3,
            _ => parts.len(),
        };
        let first = locals.len();
        for &id in &parts[..count] {
            locals.push(self.graph.node(Kind::Local { depth, index: locals.len() as u32 }, self.graph[id].ty, &[]));
            given.push(id);
        }
        argument.with_parts(&mut locals[first..].iter().copied())
    }

    /// Answers every question under the outputs, and closes their tiles and loops.
    pub(super) fn finish_outline(&mut self, outputs: Vec<&mut Value>, at: Span) -> Outcome<()> {
        let roots: Vec<Id> = outputs.iter().flat_map(|value| value.parts()).collect();
        let unfolded = Unfolded::new(&mut self.graph, &roots);
        let mut finished = unfolded.values.clone();
        if self.wrap.closes_any() {
            finished = self.graph.close_cycles(&finished, self.wrap, &self.textures).0;
        }
        let finished = self.graph.resolve_placeholders(&finished);
        self.charge(0, at)?;
        let mut roots = unfolded.refold(&mut self.graph, &finished).into_iter();
        outputs.into_iter().for_each(|value| *value = value.with_parts(&mut roots));
        self.charge(0, at)
    }

    /// The library's two transfer functions, which a host needs around the script.
    pub(super) fn transfer_functions(&mut self, at: Span) -> Outcome<[Arc<Body>; 2]> {
        let x = Value::scalar(Type::Float, self.graph.input(Input::X));
        let [to, from] = ["_srgb_encode", "_srgb_decode"].map(|name| {
            let result = self.call_library(name, x.clone(), at)?.parts()[0];
            match &self.graph[self.graph[result].operands[0]].kind {
                Kind::Call(body) => Outcome::Ok(body.clone()),
                _ => unreachable!("`{name}` is a kernel"),
            }
        });
        Ok([to?, from?])
    }
}

/// Gives the ordinary program its outline, from the second run if there is one.
pub fn attach(program: &mut Program, shaped: Option<Program>) {
    let Some(Program { outline: Some(mut outline), params, .. }) = shaped else { return };
    let Outline { graph, outputs, .. } = &mut *outline;
    // A loop can hide that a channel is constant, and hosts care whether alpha is.
    for (output, channels) in program.outputs.iter().zip(outputs) {
        for (&plain, channel) in output.channels.iter().zip(channels) {
            if let Some(bits) = program.graph.bits(plain) {
                *channel = graph.constant(program.graph[plain].ty, bits);
            }
        }
    }
    program.params.iter_mut().zip(params).for_each(|(param, other)| param.fixed |= other.fixed);
    program.outline = Some(outline);
}
