//! Reading and replacing the parts of a value: members, swizzles and indices.

use super::expr::usable;
use super::value::{Group, Numeric, Operand, Value};
use super::{Evaluator, Outcome, merge};
use crate::diagnostic::{Diagnostic, enumerate};
use crate::graph::{Graph, Id, Op};
use crate::syntax::ast::Ident;
use crate::types::Type;

pub fn member(whole: &Operand, name: &Ident) -> Outcome<Value> {
    match &whole.value {
        Value::Record(record) => Ok(record.items[position(record, whole, name)?].clone()),
        _ => {
            let (vector, indices) = swizzle(whole, name)?;
            Ok(Value::vector(indices.into_iter().map(|index| vector.parts[index]).collect()))
        }
    }
}

pub fn with_member(graph: &mut Graph, whole: &Operand, name: &Ident, new: &Operand) -> Outcome<Value> {
    if let Value::Record(record) = &whole.value {
        let mut items = record.items.clone();
        items[position(record, whole, name)?] = new.value.clone();
        return Ok(Value::Record(Group::new(record.names.clone(), items)));
    }
    let (vector, indices) = swizzle(whole, name)?;
    if (1..indices.len()).any(|at| indices[..at].contains(&indices[at])) {
        return Err(Diagnostic::error(name.span, format!("`.{}` assigns to one component twice", name.name)).into());
    }
    let wanted = if indices.len() == 1 { Type::Float } else { Type::Vec(indices.len()) };
    let mut result = vector.clone();
    indices.into_iter().zip(fit(graph, new, wanted)?.parts).for_each(|(index, id)| result.parts[index] = id);
    Ok(Value::Numeric(result))
}

/// `new` as a part of a vector or matrix.
fn fit(graph: &mut Graph, new: &Operand, wanted: Type) -> Outcome<Numeric> {
    let widened = new.value.as_numeric().map(|numeric| merge::widen(graph, numeric, wanted));
    widened.filter(|numeric| numeric.ty == wanted).ok_or_else(|| {
        let found = new.value.described();
        let error = Diagnostic::error(new.span, format!("expected a {wanted}, found {found}")).label(new.value.label());
        if new.value.ty() == Some(Type::Color) {
            error.help("take its linear components with `.rgb`").into()
        } else {
            error.into()
        }
    })
}

fn position(record: &Group, whole: &Operand, name: &Ident) -> Outcome<usize> {
    const MOST_LISTED: usize = 12;
    record.position(&name.name).ok_or_else(|| {
        let members = enumerate(record.names.iter().take(MOST_LISTED).map(|member| format!("`{member}`")), "and");
        let error =
            Diagnostic::error(name.span, format!("this record has no member `{}`", name.name)).label("unknown member");
        error
            .related(whole.span, format!("this has {members}"))
            .suggest(&name.name, record.names.iter().map(|name| &**name))
            .into()
    })
}

fn swizzle<'v>(whole: &'v Operand, name: &Ident) -> Outcome<(&'v Numeric, Vec<usize>)> {
    const LETTERS: [&str; 2] = ["xyzw", "rgba"];
    let described = whole.value.described();
    let error = || {
        let error = Diagnostic::error(name.span, format!("{described} has no member `{}`", name.name));
        error.label("unknown member").related(whole.span, whole.value.label())
    };
    let vector =
        whole.value.as_numeric().filter(|numeric| matches!(numeric.ty, Type::Float | Type::Vec(_) | Type::Color));
    let vector = vector.ok_or_else(|| match whole.value {
        Value::List(_) | Value::Numeric(Numeric { ty: Type::Mat(_), .. }) => {
            error().help("index it, as in `[0]`; `len(x)` is its length")
        }
        Value::Function(ref function) => {
            error().help(format!("call it first, as in `{}().{}`", function.name(), name.name))
        }
        _ => error(),
    })?;
    let [positions, colors] = LETTERS.map(|letters| &letters[..vector.parts.len()]);
    let indices = [positions, colors]
        .iter()
        .find_map(|letters| name.name.chars().map(|c| letters.find(c)).collect::<Option<Vec<_>>>());
    let indices = indices.filter(|indices| indices.len() <= 4).ok_or_else(|| {
        let error = error()
            .note(format!("a swizzle of {described} is up to four letters from `{positions}`, or from `{colors}`"));
        match ["red", "green", "blue", "alpha"].iter().position(|word| *word == &*name.name) {
            Some(index) if index < colors.len() => error.help(format!("did you mean `{}`?", &colors[index..=index])),
            _ if name.name.chars().all(|c| "stpq".contains(c)) && name.name.len() <= positions.len() => {
                error.help("write `x`, `y`, `z` and `w` for `s`, `t`, `p` and `q`")
            }
            _ if crate::library::find(&name.name, false).is_some() => {
                error.help(format!("to call `{0}`, write `{0}(x)` or `x |> {0}`", name.name))
            }
            _ => error,
        }
    })?;
    Ok((vector, indices))
}

/// Where an index points.
enum Place {
    Known(usize),
    /// For each item but the last, whether the index is at or below it.
    Varying(Vec<Id>),
}

/// The items of a list, the components of a vector or the columns of a matrix.
fn items(whole: &Operand) -> Outcome<std::borrow::Cow<'_, [Value]>> {
    Ok(match &whole.value {
        Value::List(list) => list.items.as_slice().into(),
        Value::Numeric(Numeric { ty: Type::Vec(_) | Type::Color, parts }) => {
            parts.iter().map(|&id| Value::scalar(Type::Float, id)).collect()
        }
        Value::Numeric(Numeric { ty: Type::Mat(n), parts }) => {
            parts.chunks(*n).map(|column| Value::vector(column.into())).collect()
        }
        other => {
            let error = Diagnostic::error(whole.span, format!("{} cannot be indexed", other.described()));
            let help = matches!(other, Value::Record(_)).then(|| "choose a member with `.`, as in `m.height`".into());
            return Err(Diagnostic { help, ..error.label("expected a list, a vector or a matrix") }.into());
        }
    })
}

impl Evaluator<'_> {
    /// An index is rounded down. One that varies is clamped; a constant one must be in range.
    fn place(&mut self, index: &Operand, length: usize) -> Outcome<Place> {
        let Some(Numeric { ty: ty @ (Type::Float | Type::Uint), parts }) = index.value.as_numeric() else {
            let error = Diagnostic::error(index.span, "an index must be a float or a uint");
            return Err(error.label(index.value.label()).into());
        };
        let id = parts[0];
        let flat = self.flat(id);
        self.unroll_if_known_then(flat)?;
        let constant = if self.opaque_literals { self.known(flat) } else { self.graph.bits(flat) };
        let constant =
            constant.map(|bits| if *ty == Type::Uint { f64::from(bits) } else { f64::from(f32::from_bits(bits)) });
        match constant {
            Some(at) if (0.0..length as f64).contains(&at) => Ok(Place::Known(at as usize)),
            None if length > 0 => {
                // Each item takes a bound, a comparison and a choice.
                self.charge(3 * length as u64, index.span)?;
                let mut below = |end: usize| {
                    let (op, end) = if *ty == Type::Uint {
                        (Op::UintLess, self.graph.uint(end as u32))
                    } else {
                        (Op::Less, self.graph.float(end as f32))
                    };
                    self.graph.op(op, &[id, end])
                };
                Ok(Place::Varying((1..length).map(&mut below).collect()))
            }
            _ => {
                let error = Diagnostic::error(index.span, format!("this index is out of range for {length} items"));
                let error = error
                    .label(constant.map_or("there is nothing to choose from".into(), |at| format!("this is {at}")));
                Err(if length > 0 { error.help(format!("indices run from 0 to {}", length - 1)) } else { error }.into())
            }
        }
    }

    pub(super) fn index(&mut self, whole: &Operand, index: &Operand) -> Outcome<Value> {
        let items = items(whole)?;
        let item = |at: usize| Operand::new(items[at].clone(), whole.span);
        match self.place(index, items.len())? {
            Place::Known(at) => Ok(items[at].clone()),
            Place::Varying(at_or_below) => {
                let last = items[items.len() - 1].clone();
                at_or_below.into_iter().enumerate().try_rfold(last, |later, (at, condition)| {
                    usable(self.choose(condition, item(at), Operand::new(later, whole.span))?)
                })
            }
        }
    }

    pub(super) fn with_item(&mut self, whole: &Operand, index: &Operand, new: &Operand) -> Outcome<Value> {
        let mut items = items(whole)?.into_owned();
        let place = self.place(index, items.len())?;
        let new = match (whole.value.ty(), items[0].ty()) {
            (Some(_), Some(part)) => Operand::new(Value::Numeric(fit(&mut self.graph, new, part)?), new.span),
            _ => new.clone(),
        };
        match place {
            Place::Known(at) => items[at] = new.value,
            Place::Varying(at_or_below) => {
                let mut not_earlier = self.graph.bool(true);
                for (item, reached) in items.iter_mut().zip(at_or_below.into_iter().chain([not_earlier])) {
                    let here = self.graph.op(Op::And, &[not_earlier, reached]);
                    *item = usable(self.choose(here, new.clone(), Operand::new(item.clone(), whole.span))?)?;
                    not_earlier = self.graph.op(Op::Not, &[reached]);
                }
            }
        }
        let list = Value::list(items);
        Ok(whole.value.ty().map_or(list.clone(), |ty| Value::numeric(ty, list.parts())))
    }
}
