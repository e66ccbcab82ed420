//! Calls to the library's `kernel` functions, whose bodies are evaluated once and kept whole.

use std::rc::Rc;
use std::sync::Arc;

use super::naming::function_name;
use super::value::{Closure, Code, Value};
use super::{Evaluator, Outcome, Stop};
use crate::graph::{Body, Flat, Interface, Kind, Levels};

/// A kernel evaluated for one shape of arguments.
struct Instance {
    closure: Rc<Closure>,
    arguments: Value,
    body: Arc<Body>,
    result: Value,
}

#[derive(Default)]
pub struct Cache(Vec<Rc<Instance>>);

impl Evaluator<'_> {
    /// Runs `body` on a copy of `shape` whose scalars are the parameters of a new body.
    pub(super) fn in_body<T>(
        &mut self,
        shape: &Value,
        body: impl FnOnce(&mut Self, &Value) -> Outcome<T>,
    ) -> Outcome<(Value, T)> {
        self.bodies += 1;
        self.graph.forget_labels(self.bodies);
        let mut indices = 0..;
        let locals = shape.map(&mut |id| {
            let local = Kind::Local { depth: self.bodies, index: indices.next().unwrap_or_default() };
            self.graph.node(local, self.graph[id].ty, &[])
        });
        self.levels().into_iter().for_each(|levels| levels.enter(None));
        let result = body(self, &locals);
        self.levels().map(Levels::leave);
        self.bodies -= 1;
        Ok((locals, result?))
    }

    /// `run` evaluates the function's body on a list of arguments.
    pub(super) fn call_kernel(
        &mut self,
        closure: &Rc<Closure>,
        arguments: Vec<Value>,
        run: impl Fn(&mut Self, &[Value]) -> Outcome<Value>,
    ) -> Outcome<Value> {
        // A script's own function could capture anything, so a kernel that is given one is inlined.
        let is_closed = |value: &Value| !matches!(value, Value::Function(f) if !f.in_library() || f.depth > 0);
        if self.in_kernel || !arguments.iter().all(is_closed) {
            return run(self, &arguments);
        }
        let arguments = Value::list(arguments);
        let matches = |instance: &&Rc<Instance>| {
            Rc::ptr_eq(&instance.closure, closure) && instance.arguments.same_shape(&arguments)
        };
        let instance = match self.kernels.0.iter().find(matches).cloned() {
            Some(instance) => instance,
            None => match self.instantiate(closure, &arguments, &run) {
                Ok(instance) => instance,
                Err(stop) if self.halted => return Err(stop),
                // It was given a library function that needs the whole graph, such as a noise.
                Err(_) => return run(self, arguments.items()),
            },
        };
        Ok(instance.result.with_parts(&mut self.graph.call(&instance.body, &arguments.parts()).into_iter()))
    }

    fn instantiate(
        &mut self,
        closure: &Rc<Closure>,
        arguments: &Value,
        run: impl FnOnce(&mut Self, &[Value]) -> Outcome<Value>,
    ) -> Outcome<Rc<Instance>> {
        self.in_kernel = true;
        let mut params = Vec::new();
        let outcome = self.in_body(arguments, |this, locals| {
            if let (Some(outliner), Code::Function(function)) = (&mut this.outliner, &closure.code) {
                outliner.kernel_depth = this.bodies;
                let named = function.parameters.iter().zip(locals.items());
                params.extend(named.flat_map(|(parameter, value)| this.name_leaves(&parameter.name.name, value)));
            }
            run(this, locals.items())
        });
        self.in_kernel = false;
        let (locals, result) = outcome?;
        let name =
            if self.outliner.is_some() { &function_name(closure) } else { closure.name().trim_start_matches('_') };
        let closed = self.graph.close(name, self.bodies + 1, &locals.parts(), &result.parts(), None);
        let (body, _) = closed.filter(|(_, captured)| captured.is_empty()).ok_or_else(Stop::silent)?;
        let flat = if self.keeps_calls() { Flat::Closed } else { Flat::Itself };
        let body = body.with(Interface { params, results: self.result_labels(&result), flat, ..Interface::default() });
        let body = Arc::new(Body { coordinates: locals.items().first().map_or(0, Value::size), ..body });
        let instance = Rc::new(Instance { closure: closure.clone(), arguments: locals, body, result });
        self.kernels.0.push(instance.clone());
        Ok(instance)
    }
}
