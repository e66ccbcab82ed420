//! Checks a value against a type annotation.

use super::value::{Operand, Value};
use super::{Evaluator, Outcome, arithmetic, merge};
use crate::diagnostic::{Diagnostic, enumerate};
use crate::syntax::ast::Annotation;
use crate::types::Type;

/// What an annotation may name. `vec` is a float or any vector.
pub const TYPE_NAMES: &[&str] = &[
    "float", "uint", "bool", "vec", "vec2", "vec3", "vec4", "mat2", "mat3", "color", "string", "list", "record", "fn",
];

fn accepts(option: &str, value: &Value) -> bool {
    match value {
        Value::String(text) if option.starts_with('"') => option.trim_matches('"') == &**text,
        _ if option == "vec" => matches!(value.ty(), Some(Type::Float | Type::Vec(_))),
        _ => option == value.type_name(),
    }
}

impl Evaluator<'_> {
    /// The value, converted if the annotation allows that. `subject` names what is annotated.
    pub(super) fn conform(
        &mut self,
        operand: &Operand,
        annotation: &Annotation,
        subject: impl FnOnce() -> String,
    ) -> Outcome<Value> {
        let options = || annotation.options.iter().map(|option| &*option.name);
        let value = &operand.value;
        for option in options() {
            match operand.whole {
                Some(whole) if option == "uint" => return Ok(Value::scalar(Type::Uint, self.graph.uint(whole))),
                _ if accepts(option, value) => return Ok(value.clone()),
                _ => {}
            }
        }
        let mut wider = [Type::Vec(2), Type::Vec(3), Type::Vec(4), Type::Color].into_iter();
        if let Some(float) = value.as_numeric().filter(|numeric| numeric.ty == Type::Float)
            && let Some(ty) = wider.find(|ty| options().any(|option| option == ty.name()))
        {
            return Ok(Value::Numeric(merge::widen(&mut self.graph, float, ty)));
        }

        let describe = |option: &str| match option {
            "vec" => vec!["a float".into(), "a vector".into()],
            "fn" => vec!["a function".into()],
            _ if option.starts_with('"') => vec![option.into()],
            _ => vec![format!("a {option}")],
        };
        let expected = enumerate(options().flat_map(describe), "or");
        let error = Diagnostic::error(operand.span, format!("{} must be {expected}", subject()));
        Err(match value {
            Value::String(text) if expected.contains('"') => {
                error.label("not one of those").suggest(text, options().map(|option| option.trim_matches('"')))
            }
            _ if options()
                .any(|option| option.strip_prefix('"') == Some(&format!("{}\"", self.quote(operand.span)))) =>
            {
                let error = error.label(value.label());
                error.help(format!("put it in quotes: `\"{}\"`", self.quote(operand.span)))
            }
            _ => {
                let help = match value.type_name() {
                    "color" if expected.contains("vec") => {
                        Some("take its components with `.rgb` (linear) or `to_srgb(c)`")
                    }
                    "vec3" | "vec4" if expected.contains("color") => {
                        Some("convert it with `rgb(v)` (sRGB) or `color(v)` (linear)")
                    }
                    "vec2" | "vec3" | "vec4" if expected.contains("a float") && !expected.contains("vec") => {
                        Some("take one component, as in `v.x`, or measure it with `length(v)`")
                    }
                    "color" if expected == "a float" => Some("take one component, as in `c.r`, or `luminance(c)`"),
                    "vec3" | "vec4" if expected == "a vec2" => Some("shorten it with a swizzle such as `.xy`"),
                    "vec2" if expected == "a vec3" => Some("lengthen it, as in `vec3(v, 0)`"),
                    _ if expected == "a function" => Some("name the function without calling it, as in `simplex`"),
                    _ => arithmetic::conversion(value, value),
                };
                Diagnostic { help: help.map(String::from), ..error.label(value.label()) }
            }
        }
        .into())
    }
}
