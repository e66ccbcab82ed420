//! Makes one value of two, member by member: what `if`, `mix` and indexing by a field share.

use std::rc::Rc;

use super::arithmetic::{convert_literals, mismatch};
use super::value::{Group, Numeric, Operand, Value};
use crate::diagnostic::Diagnostic;
use crate::graph::{Graph, Id, Op};
use crate::types::Type;

type Merged<T> = Result<T, Box<Diagnostic>>;

/// `condition ? yes : no`.
pub fn select(graph: &mut Graph, condition: Id, yes: Operand, no: Operand) -> Merged<Value> {
    let mut pair = [yes, no];
    convert_literals(graph, &mut pair);
    merge(graph, "cannot choose between", &pair[0], &pair[1], &|graph, yes, no| {
        let parts = yes.parts.iter().zip(&no.parts).map(|(&yes, &no)| graph.op(Op::Select, &[condition, yes, no]));
        Ok(Value::numeric(yes.ty, parts))
    })
}

/// `mix(a, b, t)`, where `t` is a float or a vector.
pub fn mix(graph: &mut Graph, a: &Operand, b: &Operand, t: &Numeric, t_operand: &Operand) -> Merged<Value> {
    merge(graph, "cannot mix", a, b, &|graph, from, to| {
        let (from, to) = (widen(graph, from, t.ty), widen(graph, to, t.ty));
        let described = || Operand::new(Value::Numeric(from.clone()), a.span);
        if from == to {
            return Ok(Value::Numeric(from));
        } else if !from.ty.holds_floats() {
            let error = Diagnostic::error(a.span, format!("cannot mix {}s", from.ty));
            return Err(Box::new(error.help("convert with `float(x)`, or choose with `c ? a : b`")));
        } else if t.ty != Type::Float && t.ty != from.ty {
            return Err(Box::new(mismatch("cannot mix", &described(), t_operand)));
        }
        let mut weights: Vec<Id> = t.parts.iter().copied().cycle().take(from.parts.len()).collect();
        if from.ty == Type::Color {
            let weight = weight_by_alpha(graph, from.parts[3], to.parts[3], weights[3]);
            weights[..3].fill(weight);
        }
        let parts =
            (0..weights.len()).map(|index| graph.op(Op::Mix, &[from.parts[index], to.parts[index], weights[index]]));
        Ok(Value::numeric(from.ty, parts))
    })
}

/// The second colour's share of the mixed alpha, so that a transparent colour lends no tint.
fn weight_by_alpha(graph: &mut Graph, from: Id, to: Id, t: Id) -> Id {
    if from == to {
        return t;
    }
    let alpha = graph.op(Op::Mix, &[from, to, t]);
    let contribution = graph.op(Op::Mul, &[to, t]);
    let share = graph.op(Op::Div, &[contribution, alpha]);
    let zero = graph.float(0.0);
    let invisible = graph.op(Op::Equal, &[alpha, zero]);
    graph.op(Op::Select, &[invisible, t, share])
}

/// Broadcasts a float to a vector or an opaque grey. Anything else is returned as it is.
pub fn widen(graph: &mut Graph, value: &Numeric, ty: Type) -> Numeric {
    if value.ty != Type::Float || !matches!(ty, Type::Vec(_) | Type::Color) {
        return value.clone();
    }
    let mut wide = Numeric { ty, parts: smallvec::smallvec![value.parts[0]; ty.scalars()] };
    if ty == Type::Color {
        wide.parts[3] = graph.float(1.0);
    }
    wide
}

fn merge(
    graph: &mut Graph,
    verb: &str,
    a: &Operand,
    b: &Operand,
    leaf: &dyn Fn(&mut Graph, &Numeric, &Numeric) -> Merged<Value>,
) -> Merged<Value> {
    let mut merge_items = |x: &Value, y: &Value| {
        merge(graph, verb, &Operand::new(x.clone(), a.span), &Operand::new(y.clone(), b.span), leaf)
    };
    let unlike = |message: String| {
        let error = Diagnostic::error(b.span, message).label("one is here");
        Box::new(if a.span == b.span { error } else { error.related(a.span, "the other is here") })
    };
    match (&a.value, &b.value) {
        (Value::Numeric(x), Value::Numeric(y)) => {
            let (x, y) = (widen(graph, x, y.ty), widen(graph, y, x.ty));
            if x.ty == y.ty { leaf(graph, &x, &y) } else { Err(Box::new(mismatch(verb, a, b))) }
        }
        (Value::List(x), Value::List(y)) if x.items.len() != y.items.len() => {
            Err(unlike(format!("{verb} lists of {} and {} items", x.items.len(), y.items.len())))
        }
        (Value::List(x), Value::List(y)) => {
            Ok(Value::list(x.items.iter().zip(&y.items).map(|(x, y)| merge_items(x, y)).collect::<Merged<_>>()?))
        }
        (Value::Record(x), Value::Record(y)) => {
            let theirs: rustc_hash::FxHashMap<_, _> = y.names.iter().zip(&y.items).collect();
            let missing = x.names.iter().find(|name| !theirs.contains_key(name));
            let extra = || y.names.iter().find(|name| x.names.len() < y.names.len() && x.position(name).is_none());
            if let Some(name) = missing.or_else(extra) {
                let error = unlike(format!("{verb} records with different members"));
                return Err(Box::new(error.help(format!("only one has `{name}`; give it to both"))));
            }
            let items = x.names.iter().zip(&x.items).map(|(name, item)| merge_items(item, theirs[name]));
            Ok(Value::Record(Group::new(x.names.clone(), items.collect::<Merged<_>>()?)))
        }
        (Value::Unmerged(cause), _) | (_, Value::Unmerged(cause)) => Ok(Value::Unmerged(Rc::clone(cause))),
        (Value::Broken, _) | (_, Value::Broken) => Ok(Value::Broken),
        (x, y) if x.same_shape(y) => Ok(x.clone()),
        (Value::String(_), Value::String(_)) | (Value::Function(_), Value::Function(_)) => {
            let error = unlike(format!("{verb} {} and another at each pixel", a.value.described()));
            Err(Box::new(error.help("use each of them first, then choose between the results")))
        }
        _ => Err(Box::new(mismatch(verb, a, b))),
    }
}
