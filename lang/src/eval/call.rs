//! Calls: matching arguments to parameters, and deciding whom to blame for a fault.

use std::rc::Rc;

use super::expr::usable;
use super::scope::Frame;
use super::value::{Closure, Code, Operand, Value};
use super::{Evaluator, Outcome, Stop, search_steps};
use crate::diagnostic::{Diagnostic, enumerate};
use crate::graph::Kind;
use crate::source::Span;
use crate::syntax::ast::{Argument, Expr, ExprKind, Function, Ident, Parameter};
use crate::{library, limits};

/// A call or an `@` takes about as long as this many expressions.
pub const CALL_STEPS: u64 = 6;

/// The evaluated arguments of one call.
pub struct Arguments {
    pub positional: Vec<Operand>,
    pub named: Vec<(Ident, Operand)>,
    /// The whole call.
    pub span: Span,
}

impl Arguments {
    /// Where each argument is written, and the name of its type.
    fn types(&self) -> Vec<(Span, &'static str)> {
        let all = self.positional.iter().chain(self.named.iter().map(|named| &named.1));
        all.map(|operand| (operand.span, operand.value.type_name())).collect()
    }
}

impl Evaluator<'_> {
    pub(super) fn call_expr(&mut self, callee: &Expr, arguments: &[Argument], span: Span) -> Outcome<Value> {
        let function = match &callee.kind {
            ExprKind::Name(name) => self.callee(name, callee.span).and_then(usable),
            _ => self.expr(callee),
        };
        let mut positional = self.operands(arguments.iter().map(|argument| &argument.value))?;
        let Value::Function(closure) = function? else {
            let found = self.expr(callee)?.described();
            let error =
                Diagnostic::error(callee.span, format!("{found} cannot be called")).label(format!("this is {found}"));
            let help = format!(
                "to multiply, write `*`; to sample a field at a point, write `{} @ q`",
                self.quote(callee.span)
            );
            return Err(error.help(help).into());
        };
        let names: Vec<&Ident> = arguments.iter().filter_map(|argument| argument.name.as_ref()).collect();
        let named = positional.split_off(arguments.len() - names.len());
        let named = names.into_iter().cloned().zip(named).collect();
        self.call(&closure, Arguments { positional, named, span })
    }

    pub(super) fn call_library(&mut self, name: &str, argument: Value, span: Span) -> Outcome<Value> {
        let definition = library::find(name, true).expect("the compiler calls only functions that the library has");
        let function = self.library_value(definition)?;
        self.call_value(&function, argument, span)
    }

    pub(super) fn call_value(&mut self, function: &Value, argument: Value, span: Span) -> Outcome<Value> {
        let Value::Function(closure) = function else { unreachable!("the library's annotations make this a function") };
        self.call(closure, Arguments { positional: vec![Operand::new(argument, span)], named: Vec::new(), span })
    }

    pub(super) fn call(&mut self, closure: &Rc<Closure>, arguments: Arguments) -> Outcome<Value> {
        let span = arguments.span;
        if self.calls >= limits::NESTING {
            self.halted = true;
            let error = Diagnostic::error(span, format!("calls nest more than {} deep", limits::NESTING));
            return Err(error
                .label("the limit is reached here")
                .help("texloom has no recursion; use a `for` loop")
                .into());
        }
        self.charge(CALL_STEPS, span)?;
        let enters_library = closure.in_library() && !span.in_library();
        let outer_call = enters_library.then(|| self.library_call.replace(span));
        let given = if enters_library { arguments.types() } else { Vec::new() };
        let outer_holds = self.holds.len();
        let inherited: Vec<u32> = closure.holds.iter().copied().filter(|hold| !self.holds.contains(hold)).collect();
        self.holds.extend(inherited);
        self.calls += 1;
        let result = match &closure.code {
            Code::Module { index, .. } => self.call_module(*index, closure.name(), arguments),
            Code::Function(function) => {
                self.framed(Frame::of(closure), |this| this.call_function(closure, function, arguments)).0
            }
        };
        self.calls -= 1;
        self.holds.truncate(outer_holds);
        if let Some(outer_call) = outer_call {
            self.library_call = outer_call;
        }
        result.map_err(|stop| Stop(stop.0.into_iter().map(|error| self.blame(error, closure, span, &given)).collect()))
    }

    /// Moves a fault inside the library to the script's call, and adds the call to a fault inside a
    /// script's own function.
    fn blame(&self, mut error: Diagnostic, closure: &Closure, call: Span, given: &[(Span, &str)]) -> Diagnostic {
        const MOST_RELATED: usize = 3;
        if call.in_library() {
            return error;
        }
        if error.span.in_library() {
            // Where the library objects to a type that just one argument has, that argument is the cause.
            let labels = error.related.iter().map(|related| &related.1).chain([&error.label]);
            let causes = labels.filter_map(|label| {
                let mut alike = given.iter().filter(|argument| label.strip_prefix("this is a ") == Some(argument.1));
                alike.next().filter(|_| alike.next().is_none()).map(|argument| (argument.0, label.clone()))
            });
            error.related.extend(causes.collect::<Vec<_>>());
        }
        error.related.retain(|related| !related.0.in_library());
        let in_call = format!("in this call to `{}`", closure.name());
        if error.span.in_library() {
            (error.span, error.label) = (call, in_call);
        } else if !call.contains(error.span) {
            // Of a long chain of calls, the outermost says most about where the script went wrong.
            error.related.truncate(MOST_RELATED - 1);
            error.related.push((call, in_call));
        }
        // A limit is no fault of the arguments.
        let is_misused = closure.in_library() && call.contains(error.span) && !self.halted;
        match &closure.code {
            Code::Function(function) if is_misused && error.note.is_none() => error.note(self.signature(function)),
            _ => error,
        }
    }

    fn signature(&self, function: &Function) -> String {
        let words: Vec<&str> = self.sources.snippet(function.signature).split_whitespace().collect();
        format!("the signature is `{}`", words.join(" ").replace("( ", "(").replace(", )", ")"))
    }

    fn call_function(&mut self, closure: &Rc<Closure>, function: &Function, arguments: Arguments) -> Outcome<Value> {
        let span = arguments.span;
        let operands = self.bind_parameters(closure, function, arguments).map_err(|stop| {
            // The library's private signatures mean nothing to a user.
            let explains = |error: &Diagnostic| error.note.is_none() && !(span.in_library() && closure.in_library());
            let explain = |mut error: Diagnostic| {
                if span.in_library() && !closure.in_library() && error.help.is_none() {
                    error = error.help("the library calls this function; `texloom doc` says with what");
                }
                if explains(&error) { error.note(self.signature(function)) } else { error }
            };
            Stop(stop.0.into_iter().map(explain).collect())
        })?;
        let Some(body) = &function.body else {
            let native = if self.keeps_calls() { Self::outlined_native } else { Self::native };
            return native(self, closure.name(), operands, span);
        };
        let value = if self.outlines(closure, function) {
            self.call_outlined(closure, function, body, span)?
        } else if function.kernel {
            self.call_kernel(closure, operands.into_iter().map(|operand| operand.value).collect(), |this, values| {
                function
                    .parameters
                    .iter()
                    .zip(values)
                    .for_each(|(parameter, value)| this.bind(&parameter.name.name, value.clone()));
                this.expr(body)
            })?
        } else {
            self.expr(body)?
        };
        let Some(annotation) = &function.result else { return Ok(value) };
        let last = body.last_expression();
        let result = Operand { value, span: last.span, whole: last.whole_literal() };
        self.conform(&result, annotation, || format!("the result of `{}`", closure.name()))
    }

    /// Binds each parameter in the callee's frame, so that a default can use those before it.
    /// The operands of a rest parameter are returned one by one, which only natives rely on.
    fn bind_parameters(
        &mut self,
        closure: &Closure,
        function: &Function,
        arguments: Arguments,
    ) -> Outcome<Vec<Operand>> {
        let span = arguments.span;
        self.charge(search_steps(arguments.named.len(), function.parameters.len()), span)?;
        if closure.in_library() && !span.in_library() {
            seed_is_named(&function.parameters, &arguments)?;
        }
        let given = match_arguments(closure.name(), &function.parameters, arguments)?;
        if function.parameters.iter().any(|parameter| parameter.hold) {
            self.hold_count += 1;
            self.holds.push(self.hold_count);
        }
        let hold = self.holds.last().copied();
        let mut operands = Vec::with_capacity(given.len());
        for (parameter, mut given) in function.parameters.iter().zip(given) {
            if let (true, Some(default)) = (given.is_empty() && !parameter.rest, &parameter.default) {
                given.push(self.operand(default)?);
            }
            for operand in &mut given {
                if let Some(annotation) = &parameter.annotation {
                    operand.value = self.conform(operand, annotation, || format!("`{}`", parameter.name.name))?;
                }
                if let Some(call) = hold.filter(|_| parameter.hold) {
                    self.charge(operand.value.size() as u64, operand.span)?;
                    if operand.value.contains(&|value| matches!(value, Value::Function(_))) {
                        let error = Diagnostic::error(operand.span, "`hold` keeps a field still, not a function");
                        return Err(error.help("call the function first, and pass its result").into());
                    }
                    operand.value =
                        operand.value.map(&mut |id| self.graph.node(Kind::Hold(call), self.graph[id].ty, &[id]));
                }
            }
            if function.body.is_some() {
                let value = match given.as_slice() {
                    [only] if !parameter.rest => only.value.clone(),
                    rest => {
                        self.bounded(Value::list(rest.iter().map(|operand| operand.value.clone()).collect()), span)?
                    }
                };
                self.bind(&parameter.name.name, value);
            }
            operands.extend(given);
        }
        Ok(operands)
    }
}

/// Otherwise `perlin(x, y)` would be a noise of `x` alone, with another seed in every row.
fn seed_is_named(parameters: &[Parameter], arguments: &Arguments) -> Outcome<()> {
    let is_seed = |(parameter, _): &(&Parameter, _)| &*parameter.name.name == "seed" && parameter.default.is_some();
    let Some((_, seed)) = parameters.iter().zip(&arguments.positional).find(is_seed) else { return Ok(()) };
    let error = Diagnostic::error(seed.span, "a seed must be given by name").label("this would be the seed");
    Err(error.help("write `seed:` before it; coordinates go in one vector, as in `vec2(x, y)`").into())
}

type Given = smallvec::SmallVec<[Operand; 1]>;

/// The arguments given for each parameter. Those after a rest parameter can only be named.
fn match_arguments(callee: &str, parameters: &[Parameter], arguments: Arguments) -> Outcome<Vec<Given>> {
    let mut given = vec![Given::new(); parameters.len()];
    let rest = parameters.iter().position(|parameter| parameter.rest).unwrap_or(usize::MAX);
    let count = arguments.positional.len();
    for (index, operand) in arguments.positional.into_iter().enumerate() {
        let Some(slot) = given.get_mut(index.min(rest)) else {
            let most = if parameters.iter().any(|parameter| parameter.default.is_some()) { "at most " } else { "" };
            let plural = if parameters.len() == 1 { "" } else { "s" };
            let message = format!("`{callee}` takes {most}{} argument{plural}, but is given {count}", parameters.len());
            return Err(Diagnostic::error(operand.span, message).label("one too many").into());
        };
        slot.push(operand);
    }
    let mut errors = Vec::new();
    for (name, operand) in arguments.named {
        match parameters.iter().position(|parameter| parameter.name.name == name.name && !parameter.rest) {
            Some(index) if given[index].is_empty() => given[index].push(operand),
            Some(index) => {
                let error = Diagnostic::error(name.span, format!("the argument `{}` is given twice", name.name));
                errors.push(error.label("by name here").related(given[index][0].span, "and by position here"));
            }
            None => {
                errors.push(unknown_argument(callee, &name, parameters.iter().map(|parameter| &*parameter.name.name)))
            }
        }
    }
    let required =
        |(parameter, given): &(&Parameter, &Given)| given.is_empty() && parameter.default.is_none() && !parameter.rest;
    let missing: Vec<String> =
        parameters.iter().zip(&given).filter(required).map(|(p, _)| format!("`{}`", p.name.name)).collect();
    if errors.is_empty() && !missing.is_empty() {
        let missing = enumerate(missing, "and");
        errors.push(
            Diagnostic::error(arguments.span, format!("this call to `{callee}` is missing {missing}"))
                .label("too few arguments"),
        );
    }
    if errors.is_empty() { Ok(given) } else { Err(Stop(errors)) }
}

pub fn unknown_argument<'a>(callee: &str, name: &Ident, known: impl Iterator<Item = &'a str>) -> Diagnostic {
    Diagnostic::error(name.span, format!("`{callee}` has no parameter `{}`", name.name))
        .label("unknown argument")
        .suggest(&name.name, known)
}
