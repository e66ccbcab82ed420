//! Decides what a script's outputs are, and makes the finished program of them.

use super::expr::usable;
use super::value::{Group, Value};
use super::{Evaluator, Outcome};
use crate::diagnostic::Diagnostic;
use crate::graph::Id;
use crate::limits;
use crate::program::{Defaults, Output, Program};
use crate::source::{FileId, Span};
use crate::syntax::ast::{Ident, Name, Stmt, StmtKind};
use crate::types::Type;
use crate::wrap::Closing;

/// The name of an output that the script leaves unnamed.
const UNNAMED: &str = "texture";

struct Named {
    name: Name,
    value: Value,
    span: Span,
}

struct Last {
    name: Option<Ident>,
    value: Option<Value>,
    span: Span,
    /// A file may end in a definition that is no picture, and still be a good module.
    is_definition: bool,
}

#[derive(Default)]
pub struct Outputs {
    declared: Vec<Named>,
    last: Option<Last>,
}

impl Outputs {
    pub fn set_last(&mut self, statement: &Stmt, value: Option<Value>) {
        let (name, is_definition) = match &statement.kind {
            StmtKind::Expr(expr) => (expr.last_name(), value.is_none()),
            _ => (statement.binds(), true),
        };
        self.last = Some(Last { name, value, span: statement.span, is_definition });
    }

    /// A record gives an output for each member. Members of members are named `outer_inner`.
    pub fn declare(&mut self, name: Option<Ident>, value: Value, span: Span) -> Outcome<()> {
        match (name, value) {
            (_, Value::Record(record)) => self.declare_members("", &record, span),
            (Some(name), value) => self.declare_one(name.name, value, span),
            (None, _) => Err(Diagnostic::error(span, "this output needs a name").help("write `out name = ...`").into()),
        }
    }

    fn declare_members(&mut self, prefix: &str, record: &Group, span: Span) -> Outcome<()> {
        record.names.iter().zip(&record.items).try_for_each(|(name, value)| match value {
            Value::Record(inner) => self.declare_members(&format!("{prefix}{name}_"), inner, span),
            _ => self.declare_one(format!("{prefix}{name}").into(), value.clone(), span),
        })
    }

    fn declare_one(&mut self, name: Name, value: Value, span: Span) -> Outcome<()> {
        let error = if let Some(first) = self.declared.iter().find(|output| output.name == name) {
            let error = Diagnostic::error(span, format!("there is already an output called `{name}`"));
            let help =
                format!("rename one of them, or write `{name} = ...` here and `out {name}` only once, at the end");
            error.label("the second").related(first.span, "the first").help(help)
        } else if self.declared.len() >= limits::OUTPUTS {
            Diagnostic::error(span, format!("a script has at most {} outputs", limits::OUTPUTS))
        } else if matches!(value.ty(), None | Some(Type::Mat(_))) {
            let help = match value {
                Value::Function(_) => "end the script with a call to it",
                Value::String(_) => "give a number, a vector or a color",
                _ => "choose one of its items, as in `[0]`",
            };
            Diagnostic::error(span, format!("{} cannot be an output", value.described()))
                .label(if name.as_ref() == UNNAMED {
                    "this is no picture".into()
                } else {
                    format!("`{name}` is no picture")
                })
                .help(help)
        } else {
            self.declared.push(Named { name, value, span });
            return Ok(());
        };
        Err(error.into())
    }

    /// With no `out`, the last statement gives the output.
    fn declare_last(&mut self, file: FileId) -> Outcome<()> {
        let Some(Last { name, value: Some(value), span, .. }) = &self.last else {
            let span = self.last.as_ref().map_or(Span::new(file, 0..0), |last| last.span);
            let error = Diagnostic::error(span, "this script has no output").label("this statement has no value");
            return Err(error.help("end it with an expression, or mark one with `out name = ...`").into());
        };
        let name = name.clone().unwrap_or(Ident { name: UNNAMED.into(), span: *span });
        self.declare(Some(name), usable(value.clone())?, *span)
    }

    /// What calling a module gives: the record of its outputs, or its value if that has no name.
    pub fn into_value(mut self, file: FileId) -> Outcome<Value> {
        if self.declared.is_empty() {
            if let Some(Last { name: None, value: Some(value), .. }) = self.last {
                return usable(value);
            }
            self.declare_last(file)?;
        }
        let (names, items) = self.declared.into_iter().map(|output| (output.name, output.value)).unzip();
        Ok(Value::Record(Group::new(names, items)))
    }
}

impl Evaluator<'_> {
    pub(super) fn finish(&mut self, mut named: Outputs, defaults: Defaults, file: FileId) -> Outcome<Program> {
        let mut no_output = None;
        if named.declared.is_empty()
            && let Err(mut stop) = named.declare_last(file)
        {
            if named.last.is_some_and(|last| !last.is_definition) {
                return Err(stop);
            }
            named.declared.clear();
            no_output = stop.0.pop();
        }
        let closing = if self.keeps_calls() {
            let values = named.declared.iter_mut().map(|output| &mut output.value).collect();
            self.finish_outline(values, Span::new(file, 0..0)).map(|()| Closing::default())?
        } else {
            self.resolve(&mut named.declared)?
        };
        self.weigh(&named.declared)?;
        let mut outputs = Vec::new();
        for Named { name, value, span } in named.declared {
            let ty = value.ty().unwrap_or(Type::Float);
            let channels = value.parts();
            let mut encoded = channels.clone();
            if ty == Type::Color {
                let srgb = self.call_library("to_srgb", Value::numeric(ty, channels.clone()), span)?;
                encoded[..3].copy_from_slice(&srgb.parts());
            }
            outputs.push(Output { name: name.to_string(), span, ty, channels, encoded });
        }
        let assertions = std::mem::take(&mut self.assertions);
        let mut params = std::mem::take(&mut self.params);
        params
            .iter_mut()
            .for_each(|param| param.fixed = param.slots.clone().any(|slot| self.fixed_slots.contains(&slot)));
        let (graph, slots) = (std::mem::take(&mut self.graph), std::mem::take(&mut self.slots));
        let textures = std::mem::take(&mut self.textures);
        Ok(Program {
            graph,
            textures,
            outputs,
            no_output,
            inspected: None,
            params,
            slots,
            assertions,
            verdicts: std::mem::take(&mut self.verdicts),
            defaults,
            wrap: self.wrap,
            outline: None,
            closing,
        })
    }

    /// Removes every placeholder, and closes the fields if they are to tile or loop. All are done at once, so that they
    /// agree on what they share.
    fn resolve(&mut self, outputs: &mut [Named]) -> Outcome<Closing> {
        let fields = self.fields(outputs);
        let Some(span) = fields.iter().map(|field| field.1).max() else { return Ok(Closing::default()) };
        let roots: Vec<Id> = fields.into_iter().flat_map(|field| field.0).collect();
        let (roots, closing) = match self.wrap.closes_any() {
            true => self.graph.close_cycles(&roots, self.wrap, &self.textures),
            false => (self.graph.resolve_placeholders(&roots), Closing::default()),
        };
        self.charge(0, span)?;
        let mut roots = roots.into_iter();
        outputs.iter_mut().for_each(|output| output.value = output.value.with_parts(&mut roots));
        self.assertions.iter_mut().zip(roots).for_each(|(assertion, holds)| assertion.holds = holds);
        Ok(closing)
    }

    /// The nodes of each output and then of each assertion, with its place.
    fn fields(&self, outputs: &[Named]) -> Vec<(Vec<Id>, Span)> {
        let assertions = self.assertions.iter().map(|assertion| (vec![assertion.holds], assertion.failure.span));
        outputs.iter().map(|output| (output.value.parts(), output.span)).chain(assertions).collect()
    }

    /// Checks the limits that only whole fields can pass, and blames the first with which they do.
    fn weigh(&mut self, outputs: &[Named]) -> Outcome<()> {
        let mut seen = vec![false; self.graph.ids().len()];
        let (mut cost, mut bulk, mut planes) = (0u64, 0u64, 0);
        for (roots, span) in self.fields(outputs) {
            for id in self.graph.reachable(&roots, |id| !seen[id.index()]) {
                if !std::mem::replace(&mut seen[id.index()], true) {
                    let kind = &self.graph[id].kind;
                    (cost, bulk) = (cost.saturating_add(kind.cost()), bulk.saturating_add(kind.bulk()));
                    planes += usize::from(kind.is_plane());
                }
            }
            let message = if cost > limits::STEPS {
                format!("this takes more than {} operations a pixel", limits::STEPS)
            } else if bulk > limits::BULK {
                format!("this is more than {} operations once its patterns are written out", limits::BULK)
            } else if planes > limits::IMAGES {
                format!("this filters more than {} channels", limits::IMAGES)
            } else {
                continue;
            };
            return Err(self.halt(span, message));
        }
        Ok(())
    }
}
