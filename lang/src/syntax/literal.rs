//! The values of number and colour literals.

use super::ast::ExprKind;
use crate::diagnostic::Diagnostic;
use crate::source::Span;

pub fn number(text: &str, span: Span) -> Result<ExprKind, Box<Diagnostic>> {
    let error = |message: String, help: String| Box::new(Diagnostic::error(span, message).help(help));
    let unsigned = text.strip_suffix(['u', 'U']);
    let Some(value) = value(unsigned.unwrap_or(text)) else {
        let (number, rest) = text.split_at(text.find(char::is_alphabetic).unwrap_or(0));
        return Err(if number.is_empty() || text.starts_with("0x") {
            error(format!("`{text}` is not a number"), "numbers look like `3`, `0.5`, `1e-3` or `0xffu`".into())
        } else if matches!(rest, "deg" | "degrees") {
            error(format!("`{text}` is not a number"), format!("angles are radians: write `radians({number})`"))
        } else if let Some(height) = rest.strip_prefix('x').filter(|height| height.parse::<u32>().is_ok()) {
            error(format!("`{text}` is not a number"), format!("write a size as `vec2({number}, {height})`"))
        } else {
            error(format!("`{text}` is neither a number nor a name"), format!("to multiply, write `{number} * {rest}`"))
        });
    };
    let whole = (value.fract() == 0.0 && value <= f64::from(u32::MAX)).then_some(value as u32);
    match (unsigned, whole) {
        (Some(_), Some(whole)) => Ok(ExprKind::Uint(whole)),
        (Some(_), None) => Err(error(
            format!("`{text}` is not a uint"),
            format!("a uint is a whole number up to {}; without the `u` this is a float", u32::MAX),
        )),
        (None, _) if (value as f32).is_finite() => Ok(ExprKind::Number { value: value as f32, whole }),
        (None, _) => Err(error(format!("`{text}` is too large for a float"), format!("the largest is {:e}", f32::MAX))),
    }
}

fn value(text: &str) -> Option<f64> {
    match text.strip_prefix("0x").or(text.strip_prefix("0X")) {
        Some(digits) => u128::from_str_radix(digits, 16).ok().map(|whole| whole as f64),
        None => text.strip_suffix(['f', 'F']).unwrap_or(text).parse().ok(),
    }
}

/// The sRGB bytes of `#rgb`, `#rgba`, `#rrggbb` or `#rrggbbaa`.
pub fn color(text: &str) -> Option<[u8; 4]> {
    csscolorparser::parse(text).ok().map(|color| color.to_rgba8())
}
