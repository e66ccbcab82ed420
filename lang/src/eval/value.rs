//! Compile-time values. Each is a shape whose scalars are nodes of the graph.

use std::rc::Rc;
use std::sync::Arc;

use smallvec::{SmallVec, smallvec};

use super::scope::Scope;
use crate::diagnostic::Diagnostic;
use crate::graph::Id;
use crate::source::Span;
use crate::syntax::ast::{Function, Name};
use crate::types::Type;

pub type Parts = SmallVec<[Id; 4]>;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Numeric {
    pub ty: Type,
    pub parts: Parts,
}

#[derive(Clone, Debug)]
pub enum Value {
    Numeric(Numeric),
    String(Name),
    List(Rc<Group>),
    Record(Rc<Group>),
    Function(Rc<Closure>),
    /// Bound by a statement that failed. Using it fails too, without a second message.
    Broken,
    /// The branches of an `if` left values that do not fit together, which matters only if it is used.
    Unmerged(Rc<Diagnostic>),
}

/// The items of a list, or the members of a record.
#[derive(Debug)]
pub struct Group {
    /// Empty for a list.
    pub names: Vec<Name>,
    pub items: Vec<Value>,
    size: usize,
    depth: usize,
}

#[derive(Debug)]
pub struct Closure {
    pub code: Code,
    pub captured: Scope,
    /// The calls with `hold` parameters that it was written inside.
    pub holds: Vec<u32>,
    pub depth: usize,
}

#[derive(Debug)]
pub enum Code {
    Function(Arc<Function>),
    /// From `use ... as name`.
    Module {
        index: usize,
        name: Name,
    },
}

/// A value with the place where it was written.
#[derive(Clone, Debug)]
pub struct Operand {
    pub value: Value,
    pub span: Span,
    /// Set if it is a whole literal, which converts exactly beside a uint.
    pub whole: Option<u32>,
}

impl Operand {
    pub fn new(value: Value, span: Span) -> Operand {
        Operand { value, span, whole: None }
    }
}

impl Group {
    pub fn new(names: Vec<Name>, items: Vec<Value>) -> Rc<Group> {
        let size = items.iter().map(Value::size).sum::<usize>().max(1);
        let depth = items.iter().map(Value::depth).max().unwrap_or(0) + 1;
        Rc::new(Group { names, items, size, depth })
    }

    pub fn position(&self, name: &str) -> Option<usize> {
        self.names.iter().position(|member| &**member == name)
    }
}

impl Closure {
    pub fn name(&self) -> &str {
        match &self.code {
            Code::Function(function) => function.name.as_ref().map_or("fn", |ident| &ident.name),
            Code::Module { name, .. } => name,
        }
    }

    pub fn in_library(&self) -> bool {
        matches!(&self.code, Code::Function(function) if function.signature.in_library())
    }
}

impl Value {
    pub fn scalar(ty: Type, id: Id) -> Value {
        Value::Numeric(Numeric { ty, parts: smallvec![id] })
    }

    pub fn numeric(ty: Type, parts: impl IntoIterator<Item = Id>) -> Value {
        Value::Numeric(Numeric { ty, parts: parts.into_iter().collect() })
    }

    /// A float or a vector, by the number of parts.
    pub fn vector(parts: Parts) -> Value {
        let ty = if parts.len() == 1 { Type::Float } else { Type::Vec(parts.len()) };
        Value::Numeric(Numeric { ty, parts })
    }

    pub fn list(items: Vec<Value>) -> Value {
        Value::List(Group::new(Vec::new(), items))
    }

    /// The items of a list or the members of a record. Other values have none.
    pub fn items(&self) -> &[Value] {
        match self {
            Value::List(group) | Value::Record(group) => &group.items,
            _ => &[],
        }
    }

    pub fn as_numeric(&self) -> Option<&Numeric> {
        match self {
            Value::Numeric(numeric) => Some(numeric),
            _ => None,
        }
    }

    pub fn ty(&self) -> Option<Type> {
        self.as_numeric().map(|numeric| numeric.ty)
    }

    /// Its node, if it has this scalar type.
    pub fn as_scalar(&self, ty: Type) -> Option<Id> {
        self.as_numeric().filter(|numeric| numeric.ty == ty).map(|numeric| numeric.parts[0])
    }

    pub fn type_name(&self) -> &'static str {
        match self {
            Value::Numeric(numeric) => numeric.ty.name(),
            Value::String(_) => "string",
            Value::List(_) => "list",
            Value::Record(_) => "record",
            Value::Function(_) => "fn",
            Value::Broken | Value::Unmerged(_) => "unknown",
        }
    }

    /// "a vec2", for messages.
    pub fn described(&self) -> String {
        match self {
            Value::Function(_) => "a function".into(),
            _ => format!("a {}", self.type_name()),
        }
    }

    /// "this is a vec2", for the label under it. `Evaluator::blame` reads the type back from these words.
    pub fn label(&self) -> String {
        format!("this is {}", self.described())
    }

    /// How many scalars it holds, counting a shared part each time that it appears.
    pub fn size(&self) -> usize {
        match self {
            Value::Numeric(numeric) => numeric.parts.len(),
            Value::List(group) | Value::Record(group) => group.size,
            _ => 1,
        }
    }

    pub fn depth(&self) -> usize {
        match self {
            Value::List(group) | Value::Record(group) => group.depth,
            Value::Function(closure) => closure.depth,
            _ => 0,
        }
    }

    pub fn contains(&self, test: &impl Fn(&Value) -> bool) -> bool {
        match self {
            Value::List(group) | Value::Record(group) => group.items.iter().any(|item| item.contains(test)),
            _ => test(self),
        }
    }

    /// Its scalars, in order.
    pub fn parts(&self) -> Vec<Id> {
        fn collect(value: &Value, parts: &mut Vec<Id>) {
            match value {
                Value::Numeric(numeric) => parts.extend(&numeric.parts),
                Value::List(group) | Value::Record(group) => group.items.iter().for_each(|item| collect(item, parts)),
                _ => {}
            }
        }
        let mut parts = Vec::new();
        collect(self, &mut parts);
        parts
    }

    /// The same shape with each scalar replaced, in the order of [`Value::parts`].
    pub fn map(&self, replace: &mut impl FnMut(Id) -> Id) -> Value {
        let mut group =
            |group: &Group| Group::new(group.names.clone(), group.items.iter().map(|item| item.map(replace)).collect());
        match self {
            Value::List(items) => Value::List(group(items)),
            Value::Record(members) => Value::Record(group(members)),
            Value::Numeric(numeric) => Value::numeric(numeric.ty, numeric.parts.iter().map(|&id| replace(id))),
            other => other.clone(),
        }
    }

    /// The same shape, filled from `parts`.
    pub fn with_parts(&self, parts: &mut impl Iterator<Item = Id>) -> Value {
        self.map(&mut |old| parts.next().unwrap_or(old))
    }

    /// Whether the two differ in nothing but their scalars.
    pub fn same_shape(&self, other: &Value) -> bool {
        match (self, other) {
            (Value::Numeric(a), Value::Numeric(b)) => a.ty == b.ty,
            (Value::String(a), Value::String(b)) => a == b,
            (Value::Function(a), Value::Function(b)) => Rc::ptr_eq(a, b),
            (Value::List(a), Value::List(b)) | (Value::Record(a), Value::Record(b)) => {
                a.names == b.names
                    && a.items.len() == b.items.len()
                    && a.items.iter().zip(&b.items).all(|(a, b)| a.same_shape(b))
            }
            _ => false,
        }
    }
}
