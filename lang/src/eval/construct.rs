//! The constructors of vectors, matrices and colours, which follow GLSL.

use super::Outcome;
use super::value::{Numeric, Operand, Parts, Value};
use crate::diagnostic::Diagnostic;
use crate::graph::Graph;
use crate::source::Span;
use crate::types::Type;

pub fn construct(graph: &mut Graph, ty: Type, operands: &[Operand], span: Span) -> Outcome<Value> {
    let mut parts = Parts::new();
    let listed: Vec<Operand>;
    let operands = match operands {
        [Operand { value: Value::List(list), span, .. }] => {
            listed = list.items.iter().map(|item| Operand::new(item.clone(), *span)).collect();
            &listed
        }
        _ => operands,
    };
    for operand in operands {
        let Some(numeric) = operand.value.as_numeric() else {
            let found = operand.value.described();
            let error = Diagnostic::error(operand.span, format!("a {ty} is made of numbers, not {found}"))
                .label(operand.value.label());
            return Err(Diagnostic {
                help: super::arithmetic::conversion(&operand.value, &operand.value).map(String::from),
                ..error
            }
            .into());
        };
        // In `color(c, 0.5)` the last argument is the new alpha.
        let length = if numeric.ty == Type::Color && operands.len() > 1 { 3 } else { numeric.parts.len() };
        parts.extend(numeric.parts[..length].iter().map(|&id| graph.to_float(id)));
    }
    let [zero, one] = [0.0, 1.0].map(|number| graph.float(number));
    let sole = operands.first().filter(|_| operands.len() == 1).and_then(|operand| operand.value.as_numeric());
    let parts = match (ty, parts.len(), sole) {
        (Type::Mat(n), 1, _) => (0..n * n).map(|index| if index % (n + 1) == 0 { parts[0] } else { zero }).collect(),
        (Type::Mat(n), _, Some(Numeric { ty: Type::Mat(m), .. })) => {
            let entry = |column: usize, row: usize| match (column < *m && row < *m, column == row) {
                (true, _) => parts[column * m + row],
                (false, diagonal) => {
                    if diagonal {
                        one
                    } else {
                        zero
                    }
                }
            };
            (0..n * n).map(|index| entry(index / n, index % n)).collect()
        }
        (Type::Color, 1, _) => [parts[0], parts[0], parts[0], one].into(),
        (Type::Color, 3, _) => [parts[0], parts[1], parts[2], one].into(),
        (Type::Vec(n), 1, _) => smallvec::smallvec![parts[0]; n],
        (Type::Vec(n), given, Some(_)) if given > n => parts[..n].into(),
        (_, given, _) if given == ty.scalars() => parts,
        (_, given, _) => {
            let wanted = if ty == Type::Color { "3 or 4".into() } else { ty.scalars().to_string() };
            let error = Diagnostic::error(span, format!("a {ty} has {wanted} components, but this gives {given}"));
            return Err(error
                .label(format!("{given} components"))
                .help(format!("give it {wanted}, or one for them all"))
                .into());
        }
    };
    Ok(Value::Numeric(Numeric { ty, parts }))
}
