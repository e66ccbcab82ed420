//! The `render` statement: a script's defaults for its picture options.

use super::script::Run;
use super::{Evaluator, Outcome, Stop};
use crate::canvas::Size;
use crate::diagnostic::{Diagnostic, enumerate};
use crate::modules::Module;
use crate::syntax::ast::{Expr, ExprKind, Ident, StmtKind};
use crate::types::Type;
use crate::{Options, Tile, Wrap, limits};

const OPTIONS: [&str; 10] = ["size", "seed", "time", "depth", "tile", "loop", "frames", "duration", "aa", "dither"];

/// Tiling and looping change what the library does, so they are read before the script runs.
pub(super) fn wrap(modules: &[Module], options: &Options) -> Wrap {
    let statements = modules.last().into_iter().flat_map(|script| &script.statements);
    let written = statements.flat_map(|statement| match &statement.kind {
        StmtKind::Render(options) => options.as_slice(),
        _ => &[],
    });
    let find = |wanted: &str| written.clone().find(|(name, _)| &*name.name == wanted).map(|(_, value)| value);
    Wrap {
        tile: options.tile.or_else(|| tile(find("tile")?)).unwrap_or_default(),
        looped: options.looped.or_else(|| switch(find("loop")?)).unwrap_or_default(),
    }
}

fn switch(value: &Expr) -> Option<bool> {
    if let ExprKind::Bool(on) = value.kind { Some(on) } else { None }
}

fn tile(value: &Expr) -> Option<Tile> {
    match &value.kind {
        ExprKind::String(axes) => axes.parse().ok(),
        _ => switch(value).map(|on| if on { Tile::BOTH } else { Tile::NONE }),
    }
}

impl Evaluator<'_> {
    pub(super) fn picture_options(&mut self, options: &[(Ident, Expr)], run: &mut Run) -> Outcome<()> {
        for (name, value) in options {
            let (option, defaults) = (&*name.name, &mut run.defaults);
            let invalid = |wanted: &str| Diagnostic::error(value.span, format!("`{option}` must be {wanted}"));
            let on_or_off = || switch(value).ok_or_else(|| Stop::from(invalid("`true` or `false`")));
            match option {
                "size" => defaults.size = Some(self.size(value)?),
                "time" => defaults.time = Some(self.fixed_float(value, "`time`")?),
                "seed" => {
                    let seed = value.whole_literal().ok_or_else(|| invalid("a whole number from 0 to 4294967295"))?;
                    defaults.seed = Some(seed);
                }
                "depth" => match self.fixed_float(value, "`depth`")? {
                    depth @ (8.0 | 16.0) => defaults.depth = Some(depth as u8),
                    _ => return Err(invalid("8 or 16").into()),
                },
                "duration" => match self.fixed_float(value, "`duration`")? {
                    seconds if seconds > 0.0 && seconds.is_finite() => defaults.duration = Some(seconds),
                    _ => return Err(invalid("a number of seconds above 0").into()),
                },
                "frames" => defaults.frames = Some(self.count(option, value, limits::FRAMES)?),
                "aa" => defaults.aa = Some(self.count(option, value, limits::AA.into())? as u8),
                "dither" => defaults.dither = Some(on_or_off()?),
                "loop" => drop(on_or_off()?),
                "tile" => drop(tile(value).ok_or_else(|| invalid(r#"`true`, `false`, `"x"` or `"y"`"#))?),
                _ => {
                    let known = enumerate(OPTIONS.map(|option| format!("`{option}`")), "and");
                    let error = Diagnostic::error(name.span, format!("`render` has no option `{option}`"))
                        .label("unknown option");
                    return Err(error.note(format!("the options are {known}")).suggest(option, OPTIONS).into());
                }
            }
            if run.options.contains(&name.name) {
                let error = Diagnostic::error(name.span, format!("`{option}` is set twice"));
                return Err(error.help("delete one of them").into());
            }
            run.options.push(name.name.clone());
        }
        Ok(())
    }

    fn count(&mut self, option: &str, value: &Expr, most: u32) -> Outcome<u32> {
        let count = self.fixed_float(value, &format!("`{option}`"))?;
        if count.fract() == 0.0 && (1.0..=most as f32).contains(&count) {
            return Ok(count as u32);
        }
        Err(Diagnostic::error(value.span, format!("`{option}` must be a whole number from 1 to {most}")).into())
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
