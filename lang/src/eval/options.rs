//! The `render` statement: a script's defaults for its picture options.

use super::value::Type;
use super::{Evaluator, Outcome};
use crate::canvas::Size;
use crate::diagnostic::{Diagnostic, enumerate};
use crate::program::Defaults;
use crate::syntax::ast::{Expr, Ident};

const OPTIONS: [&str; 4] = ["size", "seed", "time", "depth"];

impl Evaluator<'_> {
    pub(super) fn picture_options(&mut self, options: &[(Ident, Expr)], defaults: &mut Defaults) -> Outcome<()> {
        for (name, value) in options {
            let invalid = |message: &str| Diagnostic::error(value.span, message);
            let repeated = match &*name.name {
                "size" => defaults.size.replace(self.size(value)?).is_some(),
                "time" => defaults.time.replace(self.fixed_float(value, "`time`")?).is_some(),
                "seed" => {
                    let seed = value
                        .whole_literal()
                        .ok_or_else(|| invalid("`seed` must be a whole number from 0 to 4294967295"))?;
                    defaults.seed.replace(seed).is_some()
                }
                "depth" => match self.fixed_float(value, "`depth`")? {
                    depth @ (8.0 | 16.0) => defaults.depth.replace(depth as u8).is_some(),
                    _ => return Err(invalid("`depth` must be 8 or 16").into()),
                },
                other => {
                    let known = enumerate(OPTIONS.map(|option| format!("`{option}`")), "and");
                    let error = Diagnostic::error(name.span, format!("`render` has no option `{other}`"))
                        .label("unknown option");
                    // `tile` is one letter from `time`, and means something else.
                    let near = OPTIONS.into_iter().filter(|_| other != "tile");
                    return Err(error.note(format!("the options are {known}")).suggest(other, near).into());
                }
            };
            if repeated {
                return Err(Diagnostic::error(name.span, format!("`{}` is set twice", name.name))
                    .help("delete one of them")
                    .into());
            }
        }
        Ok(())
    }

    fn size(&mut self, expr: &Expr) -> Outcome<Size> {
        let value = self.expr(expr)?;
        let invalid = || {
            Diagnostic::error(expr.span, "`size` must be a whole number, or a vec2 of two")
                .help("write `1024` or `vec2(1000, 300)`")
        };
        let sides =
            value.as_numeric().filter(|sides| matches!(sides.ty, Type::Float | Type::Vec(2))).ok_or_else(invalid)?;
        let mut side = |id| match self.fixed(id).map(f32::from_bits) {
            Some(side) if side.fract() == 0.0 => Ok(side as u64),
            Some(_) => Err(super::Stop::from(invalid())),
            None => Err(self.not_fixed("`size`", id, expr.span).into()),
        };
        let (width, height) = (side(sides.parts[0])?, side(sides.parts[sides.parts.len() - 1])?);
        Size::new(width, height).map_err(|reason| Diagnostic::error(expr.span, reason).into())
    }
}
