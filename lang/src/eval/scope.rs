//! What names mean.
//!
//! An assignment always writes to the innermost scope. When an `if` or a `for` ends, it passes on
//! those of its bindings whose names also mean something outside.

use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::value::{Closure, Code, Value};
use super::{Evaluator, Outcome, Stop};
use crate::library;
use crate::source::Span;
use crate::syntax::ast::{Name, StmtKind};

#[derive(Clone, Debug)]
pub struct Binding {
    pub value: Value,
    /// The latest function of this name, which a call finds even after the name is bound to a number.
    pub function: Option<Rc<Closure>>,
}

#[derive(Clone, Debug, Default)]
pub struct Scope(pub FxHashMap<Name, Binding>);

impl Scope {
    pub fn bind(&mut self, name: &Name, value: Value) {
        let function = match &value {
            Value::Function(closure) => Some(closure.clone()),
            _ => None,
        };
        self.merge(name, Binding { value, function });
    }

    pub fn merge(&mut self, name: &Name, binding: Binding) {
        match self.0.get_mut(name) {
            Some(old) => *old = Binding { function: binding.function.or(old.function.take()), ..binding },
            None => drop(self.0.insert(name.clone(), binding)),
        }
    }

    pub fn depth(&self) -> usize {
        let depth = |binding: &Binding| binding.value.depth().max(binding.function.as_ref().map_or(0, |f| f.depth));
        self.0.values().map(depth).max().unwrap_or(0)
    }
}

/// The names of one running function or file.
#[derive(Default)]
pub struct Frame {
    closure: Option<Rc<Closure>>,
    enclosing: Vec<Scope>,
    pub innermost: Scope,
}

impl Frame {
    pub fn of(closure: &Rc<Closure>) -> Frame {
        Frame { closure: Some(closure.clone()), ..Frame::default() }
    }

    fn bindings(&self, name: &str) -> impl Iterator<Item = &Binding> {
        let captured = self.closure.iter().map(|closure| &closure.captured);
        let scopes = std::iter::once(&self.innermost).chain(self.enclosing.iter().rev()).chain(captured);
        scopes.filter_map(move |scope| scope.0.get(name))
    }

    fn function(&self, name: &str) -> Option<Rc<Closure>> {
        self.bindings(name).find_map(|binding| binding.function.clone())
    }

    /// What `names` mean now, for a closure to keep.
    pub fn capture(&self, names: &[Name]) -> Scope {
        let meaning = |name: &Name| {
            let value = self.bindings(name).next()?.value.clone();
            Some((name.clone(), Binding { value, function: self.function(name) }))
        };
        Scope(names.iter().filter_map(meaning).collect())
    }
}

impl Evaluator<'_> {
    pub(super) fn bind(&mut self, name: &Name, value: Value) {
        self.frame.innermost.bind(name, value);
    }

    /// Runs `body` in a new scope, and returns that scope too.
    pub(super) fn scoped<T>(&mut self, body: impl FnOnce(&mut Self) -> Outcome<T>) -> Outcome<(T, Scope)> {
        let outer = std::mem::take(&mut self.frame.innermost);
        self.frame.enclosing.push(outer);
        let result = body(self);
        let outer = self.frame.enclosing.pop().unwrap_or_default();
        let scope = std::mem::replace(&mut self.frame.innermost, outer);
        Ok((result?, scope))
    }

    /// Runs `body` with other names in force, and returns those too.
    pub(super) fn framed<T>(&mut self, frame: Frame, body: impl FnOnce(&mut Self) -> T) -> (T, Frame) {
        let caller = std::mem::replace(&mut self.frame, frame);
        let result = body(self);
        (result, std::mem::replace(&mut self.frame, caller))
    }

    /// The bindings of an ended `if` or `for` scope that update outer names, in a fixed order.
    pub(super) fn updates(&self, scope: Scope, at: Span) -> Vec<(Name, Value)> {
        let is_outer =
            |name: &Name| self.frame.bindings(name).next().is_some() || library::defines(name, at.in_library());
        let mut updates: Vec<_> =
            scope.0.into_iter().filter(|entry| is_outer(&entry.0)).map(|(name, b)| (name, b.value)).collect();
        updates.sort_by(|a, b| a.0.cmp(&b.0));
        updates
    }

    /// The value of a name, which may be `Broken` or `Unmerged`.
    pub(super) fn binding(&mut self, name: &str, at: Span) -> Outcome<Value> {
        if let Some(binding) = self.frame.bindings(name).next() {
            return Ok(binding.value.clone());
        }
        // `tan` is the colour, unless it is called.
        match (library::named_color(name), library::find(name, at.in_library())) {
            (Some(bytes), _) => self.color(bytes, at),
            (None, Some(definition)) => self.library_value(definition),
            (None, None) => Ok(Value::Broken),
        }
    }

    /// What calling a name calls.
    pub(super) fn callee(&mut self, name: &str, at: Span) -> Outcome<Value> {
        // If the latest binding failed it may have been a function, so an older one would mislead.
        match self.frame.bindings(name).next().map(|binding| &binding.value) {
            Some(Value::Broken) => return Err(Stop::silent()),
            Some(unmerged @ Value::Unmerged(_)) if library::find(name, false).is_none() => return Ok(unmerged.clone()),
            _ => {}
        }
        match (self.frame.function(name), library::find(name, at.in_library())) {
            (Some(closure), _) => Ok(Value::Function(closure)),
            (None, Some(definition)) if definition.is_function => self.library_value(definition),
            _ => self.binding(name, at),
        }
    }

    pub(super) fn library_value(&mut self, definition: &'static library::Definition) -> Outcome<Value> {
        if let Some(value) = self.library.get(definition.name) {
            return Ok(value.clone());
        }
        let value = match &definition.statement().kind {
            StmtKind::Function(_, function) => {
                let code = Code::Function(function.clone());
                Value::Function(Rc::new(Closure { code, captured: Scope::default(), holds: Vec::new(), depth: 0 }))
            }
            StmtKind::Assign(assign) => self.framed(Frame::default(), |this| this.expr(&assign.value)).0?,
            other => unreachable!("the library holds only definitions, not {other:?}"),
        };
        self.library.insert(definition.name, value.clone());
        Ok(value)
    }
}
