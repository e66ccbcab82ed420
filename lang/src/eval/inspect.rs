//! Gives an editor any value of a script as a program.

use super::expr::usable;
use super::outputs::Outputs;
use super::scope::Scope;
use super::script::Run;
use super::value::{Code, Group, Value};
use super::{Evaluator, Outcome, Stop};
use crate::editor::{Inspection, Shape};
use crate::modules::Module;
use crate::program::Program;
use crate::source::Span;
use crate::syntax::ast::Ident;
use crate::types::Type;

/// Further parts of a large value are given as text.
const MOST_OUTPUTS: usize = 64;

struct Found {
    outputs: Outputs,
    count: usize,
    span: Span,
}

impl Evaluator<'_> {
    pub(super) fn inspect(
        &mut self,
        wanted: &Inspection,
        script: &Module,
        scope: &Scope,
        run: Run,
    ) -> Outcome<Program> {
        let span = script.statements.last().map_or(Span::new(script.file, 0..0), |last| last.span);
        let mut value = match &wanted.name {
            Some(name) => usable(scope.0.get(name.as_str()).ok_or_else(Stop::silent)?.value.clone())?,
            None => run.outputs.into_value(script.file)?,
        };
        if wanted.lit {
            value = self.with_lit_view(value, span)?;
        }
        let mut found = Found { outputs: Outputs::default(), count: 0, span };
        let shape = self.shape("", &value, &mut found)?;
        Ok(Program { inspected: Some(shape), ..self.finish(found.outputs, run.defaults, script.file)? })
    }

    /// A lone colour is taken for an albedo, and anything else for a height.
    fn with_lit_view(&mut self, value: Value, span: Span) -> Outcome<Value> {
        let maps = match value {
            Value::Record(maps) => maps,
            _ => {
                Group::new(vec![if value.ty() == Some(Type::Color) { "albedo" } else { "height" }.into()], vec![value])
            }
        };
        let lit = self.call_library("lit", Value::Record(maps.clone()), span)?;
        let others = maps.names.iter().cloned().zip(maps.items.iter().cloned()).filter(|(name, _)| &**name != "lit");
        let (names, items) = others.chain([("lit".into(), lit)]).unzip();
        Ok(Value::Record(Group::new(names, items)))
    }

    /// Each output is named by the way to it, as in `wall.height` or `[2]`.
    fn shape(&mut self, path: &str, value: &Value, found: &mut Found) -> Outcome<Shape> {
        Ok(match value {
            Value::Numeric(numeric) if !matches!(numeric.ty, Type::Mat(_)) && found.count < MOST_OUTPUTS => {
                let name = Ident { name: path.trim_start_matches('.').into(), span: found.span };
                found.outputs.declare(Some(name), value.clone(), found.span)?;
                found.count += 1;
                Shape::Output(found.count - 1)
            }
            Value::List(list) => {
                let items = list.items.iter().enumerate();
                let shapes = items.map(|(index, item)| self.shape(&format!("{path}[{index}]"), item, found));
                Shape::List(shapes.collect::<Outcome<_>>()?)
            }
            Value::Record(record) => {
                let members = record.names.iter().zip(&record.items);
                let shapes = members
                    .map(|(name, item)| Ok((name.to_string(), self.shape(&format!("{path}.{name}"), item, found)?)));
                Shape::Record(shapes.collect::<Outcome<_>>()?)
            }
            Value::String(text) => Shape::Text(format!("\"{text}\"")),
            Value::Function(closure) => Shape::Text(match &closure.code {
                Code::Function(function) => self.sources.snippet(function.signature).into(),
                Code::Module { name, .. } => format!("fn {name}(...)"),
            }),
            _ => Shape::Text(self.show(value).unwrap_or_else(|| value.type_name().into())),
        })
    }
}
