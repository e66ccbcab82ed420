//! Calls one function on unknown arguments, so that a shader can be made of it alone.

use std::rc::Rc;

use super::call::Arguments;
use super::outputs::Outputs;
use super::scope::{Frame, Scope};
use super::value::{Closure, Code, Operand, Value};
use super::{Evaluator, Outcome, Stop};
use crate::diagnostic::Diagnostic;
use crate::graph::{Graph, Id, Input, Kind, Ty, Uses};
use crate::library;
use crate::outline::{Argument, Outline, Position, Signature};
use crate::program::{Param, Program};
use crate::source::{FileId, Span};
use crate::syntax::ast::{Expr, Function, Ident, Parameter};
use crate::types::Type;

const TYPES: [Type; 7] = [Type::Float, Type::Uint, Type::Bool, Type::Vec(2), Type::Vec(3), Type::Vec(4), Type::Color];

impl Evaluator<'_> {
    /// If a function was asked for, its results take the place of the script's outputs.
    pub(super) fn call_entry(&mut self, scope: Scope, file: FileId, outputs: &mut Outputs) -> Outcome<()> {
        let Some(name) = self.outliner.as_ref().and_then(|outliner| outliner.request.function.clone()) else {
            return Ok(());
        };
        let closure = self.find_entry(&name, scope, Span::new(file, 0..0))?;
        let Code::Function(function) = &closure.code else {
            let error = Diagnostic::error(Span::new(file, 0..0), format!("`{name}` is a whole script, not a function"));
            return Err(error.label("in this script").help("export that script instead").into());
        };
        let span = if closure.in_library() { Span::new(file, 0..0) } else { function.signature };
        let mut signature =
            Signature { name: name.clone(), position: Position::Implicit, arguments: Vec::new(), gives_record: false };
        let arguments = |this: &mut Self| this.unknown_arguments(&closure, function, &mut signature, span);
        let named = self.framed(Frame::of(&closure), arguments).0?;

        self.outliner.iter_mut().for_each(|outliner| outliner.entry = Some(closure.clone()));
        let result = self.call(&closure, Arguments { positional: Vec::new(), named, span }).map_err(|stop| {
            let note = "a first parameter without a type is exported as a vec2, and the others as floats";
            let is_guessed = function.parameters.iter().any(|it| it.annotation.is_none() && it.default.is_none());
            let explain = |error: Diagnostic| if is_guessed { error.note(note) } else { error };
            Stop(stop.0.into_iter().map(explain).collect())
        })?;
        for Argument { param, has_default } in &mut signature.arguments {
            param.fixed = param.slots.clone().any(|slot| self.fixed_slots.contains(&slot));
            if param.fixed && !*has_default {
                let error = Diagnostic::error(span, format!("`{}` must be known before exporting", param.name));
                let help = format!("give it a default, as in `{} = 4`", param.name);
                return Err(error.label("it shapes this function, as a loop's count does").help(help).into());
            }
        }
        signature.gives_record = matches!(result, Value::Record(_));
        self.outliner.iter_mut().for_each(|outliner| outliner.signature = Some(signature.clone()));
        *outputs = Outputs::default();
        outputs.declare(Some(Ident { name: name.into(), span }), result, span)
    }

    fn find_entry(&mut self, name: &str, scope: Scope, at: Span) -> Outcome<Rc<Closure>> {
        let is_function = |name: &str| scope.0[name].function.is_some();
        let mut known: Vec<&str> = scope.0.keys().map(|name| &**name).filter(|name| is_function(name)).collect();
        known.sort_unstable();
        if let Some(closure) = scope.0.get(name).and_then(|binding| binding.function.clone()) {
            return Ok(closure);
        } else if let Some(definition) = library::find(name, false).filter(|definition| definition.is_function)
            && let Value::Function(closure) = self.library_value(definition)?
        {
            return Ok(closure);
        }
        let error = Diagnostic::error(at, format!("there is no function `{name}` to export")).label("in this script");
        Err(match scope.0.contains_key(name) {
            true => error.help(format!("`{name}` is a value; define it as `fn {name}(p) = ...`")).into(),
            false => error.suggest(name, known).into(),
        })
    }

    /// Runs in the function's own frame, where a default can use the parameters before it.
    fn unknown_arguments(
        &mut self,
        closure: &Closure,
        function: &Function,
        signature: &mut Signature,
        span: Span,
    ) -> Outcome<Vec<(Ident, Operand)>> {
        let mut named = Vec::new();
        for (index, parameter) in function.parameters.iter().enumerate() {
            let name = parameter.name.name.to_string();
            let default = parameter.default.as_ref().map(|default| self.default_value(parameter, default));
            let default = default.transpose()?;
            let ty = default.as_ref().map_or_else(|| annotated_type(parameter, index), Value::ty);
            let bits = match &default {
                Some(value) => value.parts().into_iter().map(|id| self.known(id)).collect(),
                None => ty.map(|ty| vec![if ty.holds_floats() { 1f32.to_bits() } else { 1 }; ty.scalars()]),
            };
            let value = match (ty.filter(|ty| TYPES.contains(ty) && !parameter.rest), bits, default) {
                (Some(Type::Vec(3)), _, None) if index == 0 => {
                    let (value, slots) = self.solid_position(span)?;
                    signature.position = Position::Solid { name, slots };
                    value
                }
                (Some(Type::Vec(2)), _, None) if index == 0 && (name == "p" || !self.reads_p(closure, 0)) => {
                    signature.position = Position::Plane(name);
                    Value::vector([Input::X, Input::Y].map(|axis| self.graph.input(axis)).as_slice().into())
                }
                (Some(ty), Some(bits), default) => {
                    let first = self.slots.len() as u32;
                    let value = Value::numeric(ty, bits.into_iter().map(|bits| self.component_slot(ty, bits)));
                    self.name_leaves(&name, &value);
                    let slots = first..self.slots.len() as u32;
                    let param = Param { name, ty, slots, range: None, step: None, fixed: false };
                    signature.arguments.push(Argument { param, has_default: default.is_some() });
                    value
                }
                (_, _, Some(default)) => default,
                (_, _, None) => {
                    let error = Diagnostic::error(span, format!("a shader cannot pass `{name}`"));
                    let help = "an exported function takes floats, uints, bools, vectors and colors; \
                                give any other parameter a default";
                    return Err(error.label("in this function").help(help).into());
                }
            };
            self.bind(&parameter.name.name, value.clone());
            named.push((parameter.name.clone(), Operand::new(value, span)));
        }
        Ok(named)
    }

    fn default_value(&mut self, parameter: &Parameter, default: &Expr) -> Outcome<Value> {
        let operand = self.operand(default)?;
        let Some(annotation) = &parameter.annotation else { return Ok(operand.value) };
        self.conform(&operand, annotation, || format!("`{}`", parameter.name.name))
    }

    /// Whether one of the script's functions speaks of the position itself, or of a field.
    fn reads_p(&mut self, closure: &Closure, depth: usize) -> bool {
        let Code::Function(function) = &closure.code else { return true };
        let is_own = |name: &str| function.parameters.iter().any(|parameter| &*parameter.name.name == name);
        let mentions = function.mentions.get().into_iter().flatten().filter(|_| !closure.in_library());
        mentions.filter(|name| !is_own(name)).any(|name| match closure.captured.0.get(name).map(|it| &it.value) {
            None => matches!(&**name, "p" | "uv"),
            // Past this depth the search would cost more than the function.
            Some(Value::Function(inner)) => depth < 4 && self.reads_p(inner, depth + 1),
            Some(value) => value.parts().into_iter().any(|id| {
                let flat = self.flat(id);
                self.graph.uses(flat).any(Uses::POSITION)
            }),
        })
    }

    /// A point on a surface. `p` runs along that surface, so slopes and lengths mean what they should.
    fn solid_position(&mut self, span: Span) -> Outcome<(Value, std::ops::Range<u32>)> {
        let first = self.slots.len() as u32;
        self.outliner.iter_mut().for_each(|outliner| outliner.solid = first..first + 9);
        let step = 1.0 / 1024.0;
        let vectors = [[0.0; 3], [step, 0.0, 0.0], [0.0, step, 0.0]]
            .map(|vector: [f32; 3]| Value::numeric(Type::Vec(3), vector.map(|x| self.slot(Ty::Float, x.to_bits()))));
        Ok((self.call_library("_on_surface", Value::list(vectors.into()), span)?, first..first + 9))
    }

    /// The axes of `p` on a surface turn with the view, so a solid texture may be sampled only a pixel or so away.
    pub(super) fn stays_on_surface(&mut self, field: &[Id], point: [Id; 2], span: Span) -> Outcome<()> {
        let solid = self.outliner.as_ref().map_or(0..0, |outliner| outliner.solid.clone());
        if solid.is_empty() || self.keeps_calls() {
            return Ok(());
        }
        let graph = &mut self.graph;
        let nodes = graph.reachable(field, |_| true);
        let is_solid = |&id: &Id| matches!(graph[id].kind, Kind::Input(Input::Param(slot)) if solid.contains(&slot));
        let moves_solid = nodes.iter().any(is_solid) && graph.any_uses(field, Uses::POSITION);
        let without_pixels = graph.substitute(&point, Uses::SIZE, |graph, input, _| match input {
            Input::PixelWidth | Input::PixelHeight => graph.float(0.0),
            other => graph.input(other),
        });
        let is_near = without_pixels == [Input::X, Input::Y].map(|axis| graph.input(axis));
        self.charge(nodes.len() as u64, span)?;
        if moves_solid && !is_near { Err(has_no_p(span, "this moves `p`").into()) } else { Ok(()) }
    }

    /// Adds the outline to a finished program.
    pub(super) fn outlined(&mut self, mut program: Program, file: FileId) -> Outcome<Program> {
        let Some(outliner) = &mut self.outliner else { return Ok(program) };
        let function = outliner.signature.take();
        std::mem::swap(&mut self.graph, &mut program.graph);
        let [to_srgb, from_srgb] = self.transfer_functions(Span::new(file, 0..0))?;
        let mut outputs: Vec<Vec<Id>> = program.outputs.iter().map(|output| output.channels.clone()).collect();
        if let Some(Signature { position: Position::Solid { slots, .. }, .. }) = &function {
            for (channels, output) in outputs.iter_mut().zip(&program.outputs) {
                *channels = self.at_surface_point(channels, slots.start, output.span)?;
            }
        }
        program.graph = std::mem::take(&mut self.graph);
        let outline = Outline { graph: program.graph.clone(), outputs, function, to_srgb, from_srgb };
        Ok(Program { outline: Some(Box::new(outline)), ..program })
    }

    /// Now that every slope is known, only the point where `p` is 0 matters.
    fn at_surface_point(&mut self, channels: &[Id], first: u32, span: Span) -> Outcome<Vec<Id>> {
        let slot = |graph: &mut Graph, slot: u32| graph.input(Input::Param(slot));
        let (unmoved, roots) = self.graph.bind(channels, |input| match input {
            Input::Param(slot) if (first + 3..first + 9).contains(&slot) => Some(0),
            _ => None,
        });
        if !self.keeps_calls() && unmoved.any_uses(&roots, Uses::POSITION) {
            return Err(has_no_p(span, "this is a function of a vec3, but also depends on `p`").into());
        }
        let steps =
            [3, 6].map(|at| Value::numeric(Type::Vec(3), [0, 1, 2].map(|i| slot(&mut self.graph, first + at + i))));
        let pixel = self.call_library("_surface_pixel", Value::list(steps.into()), span)?.parts();
        Ok(self.graph.substitute(channels, Uses::POSITION | Uses::SIZE, |graph, input, _| match input {
            Input::X | Input::Y => graph.float(0.0),
            Input::PixelWidth => pixel[0],
            Input::PixelHeight => pixel[1],
            other => graph.input(other),
        }))
    }
}

fn has_no_p(span: Span, label: &str) -> Diagnostic {
    let help = "use the function's first parameter alone; in place of `warp`, a fractal takes `warp:`";
    Diagnostic::error(span, "a solid texture has no `p`").label(label).help(help)
}

/// The first type that a parameter allows. A first parameter is a position if it can be.
fn annotated_type(parameter: &Parameter, index: usize) -> Option<Type> {
    let usual = if index == 0 { Type::Vec(2) } else { Type::Float };
    let Some(annotation) = &parameter.annotation else { return Some(usual) };
    let allows = |name: &str| annotation.options.iter().any(|option| &*option.name == name);
    if allows(usual.name()) || allows("vec") { Some(usual) } else { TYPES.into_iter().find(|ty| allows(ty.name())) }
}
