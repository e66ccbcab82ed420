//! Runs whole files: the script itself, and the modules that it uses.

use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::call::{Arguments, unknown_argument};
use super::outputs::Outputs;
use super::scope::{Frame, Scope};
use super::value::{Closure, Code, Operand, Value};
use super::{Evaluator, Outcome, Stop, search_steps};
use crate::diagnostic::{Diagnostic, enumerate};
use crate::editor::Inspection;
use crate::graph::Input;
use crate::limits;
use crate::modules::Module;
use crate::program::{Defaults, Program};
use crate::settings::Setting;
use crate::syntax::ast::{Ident, Name, Stmt, StmtKind};

/// One run of one file.
#[derive(Default)]
pub struct Run {
    /// Only the script itself has parameters that stay symbolic, and picture options.
    pub is_main: bool,
    /// Values for its parameters.
    pub given: FxHashMap<Name, Operand>,
    pub declared: FxHashMap<Name, crate::source::Span>,
    pub outputs: Outputs,
    pub defaults: Defaults,
    /// The picture options that it has set.
    pub options: Vec<Name>,
    errors: Vec<Diagnostic>,
    failed: bool,
}

impl Module {
    fn params(&self) -> impl Iterator<Item = Ident> {
        let is_param = |statement: &&Stmt| matches!(statement.kind, StmtKind::Param(_) | StmtKind::Error(_));
        self.statements.iter().filter(is_param).filter_map(Stmt::binds)
    }

    /// An error for each of `names` that is not a parameter.
    fn unknown_params<'a>(&self, callee: &str, names: impl Iterator<Item = &'a Ident>) -> Vec<Diagnostic> {
        let params: Vec<Ident> = self.params().collect();
        let listed = enumerate(params.iter().map(|param| format!("`{}`", param.name)), "and");
        let note =
            if params.is_empty() { "it declares no `param`".into() } else { format!("its parameters are {listed}") };
        let unknown = names.filter(|name| params.iter().all(|param| param.name != name.name));
        unknown
            .map(|name| unknown_argument(callee, name, params.iter().map(|param| &*param.name)).note(&note))
            .collect()
    }
}

impl Evaluator<'_> {
    pub(super) fn program(&mut self, settings: &[Setting], inspect: Option<&Inspection>) -> Outcome<Program> {
        let index = self.modules.len() - 1;
        let module = &self.modules[index];
        let mut run = Run { is_main: true, ..Run::default() };
        run.errors =
            module.unknown_params(self.sources.name(module.file), settings.iter().map(|setting| &setting.name));
        for setting in settings {
            match self.setting(setting) {
                Ok(value) => drop(run.given.insert(setting.name.name.clone(), value)),
                Err(stop) => run.errors.extend(stop.0),
            }
        }
        self.name_inputs();
        let scope = self.run_file(index, &mut run);
        if run.failed || !run.errors.is_empty() {
            return Err(Stop(run.errors));
        } else if let Some(wanted) = inspect {
            return self.inspect(wanted, module, &scope, run);
        }
        self.call_entry(scope, module.file, &mut run.outputs)?;
        let program = self.finish(run.outputs, run.defaults, module.file)?;
        self.outlined(program, module.file)
    }

    /// Goes on after a statement fails, to report every error that does not follow from another.
    fn run_file(&mut self, index: usize, run: &mut Run) -> Scope {
        let module = &self.modules[index];
        let ((), frame) = self.framed(Frame::default(), |this| {
            for (position, statement) in module.statements.iter().enumerate() {
                let outcome = if module.broken.contains(&position) {
                    Err(Stop::silent())
                } else {
                    this.top_level(statement, module.imports.get(&position).copied(), run)
                };
                if let Err(stop) = outcome.and_then(|()| this.charge(1, statement.span)) {
                    run.failed = true;
                    run.errors.extend(stop.0);
                    statement.binds().into_iter().for_each(|name| this.bind(&name.name, Value::Broken));
                }
                if this.halted || run.errors.len() > limits::DIAGNOSTICS {
                    break;
                }
            }
        });
        frame.innermost
    }

    fn top_level(&mut self, statement: &Stmt, import: Option<usize>, run: &mut Run) -> Outcome<()> {
        match (&statement.kind, import) {
            (StmtKind::Out { name, value }, _) => {
                let first_new = self.graph.ids().len();
                let result = self.expr(value)?;
                name.iter().for_each(|name| self.name_value(name, &result, first_new));
                name.iter().for_each(|name| self.bind(&name.name, result.clone()));
                run.outputs.declare(name.clone().or(value.last_name()), result, statement.span)?;
            }
            (StmtKind::Param(param), _) => {
                let value = self.param(param, run)?;
                let value = if run.is_main { self.outlined_param(&param.name.name, value) } else { value };
                self.bind(&param.name.name, value.clone());
                run.outputs.set_last(statement, Some(value));
            }
            (StmtKind::Render(options), _) if run.is_main => self.picture_options(options, run)?,
            (StmtKind::Render(_), _) => {}
            (StmtKind::Use { alias: Some(alias), .. }, Some(index)) => {
                let code = Code::Module { index, name: alias.name.clone() };
                self.bind(
                    &alias.name,
                    Value::Function(Rc::new(Closure { code, captured: Scope::default(), holds: Vec::new(), depth: 0 })),
                );
            }
            (StmtKind::Use { .. }, Some(index)) => self.import(index, statement)?,
            // Checking a result after computing it leaves it the script's output.
            (StmtKind::Assert { .. }, _) => drop(self.statement(statement)?),
            _ => {
                let value = self.statement(statement)?;
                run.outputs.set_last(statement, value);
            }
        }
        Ok(())
    }

    fn import(&mut self, index: usize, statement: &Stmt) -> Outcome<()> {
        let mut run = Run::default();
        if !self.imports.contains_key(&index) {
            // The module is run once for all its users, so nothing of this one may show in it.
            let plain = (self.graph.input(Input::Seed), self.graph.bool(true));
            let outer = (std::mem::replace(&mut self.seed, plain.0), std::mem::replace(&mut self.path, plain.1));
            let scope = crate::with_stack(|| self.run_file(index, &mut run));
            (self.seed, self.path) = outer;
            self.imports.insert(index, Rc::new(scope));
        }
        let scope = self.imports[&index].clone();
        let exported = scope.0.iter().filter(|(name, _)| crate::check::is_exported(name));
        exported.for_each(|(name, binding)| self.frame.innermost.merge(name, binding.clone()));
        if run.failed { Err(Stop(run.errors)) } else { self.charge(scope.0.len() as u64, statement.span) }
    }

    pub(super) fn call_module(&mut self, index: usize, name: &str, arguments: Arguments) -> Outcome<Value> {
        let module = &self.modules[index];
        if let Some(positional) = arguments.positional.first() {
            let example = module
                .params()
                .next()
                .map_or("delete it".into(), |first| format!("write `{name}({}: ...)`", first.name));
            return Err(Diagnostic::error(positional.span, "a module takes its parameters by name")
                .label("this has no name")
                .help(example)
                .into());
        }
        let length = module.statements.len();
        self.charge(length as u64 + search_steps(arguments.named.len(), length), arguments.span)?;
        let errors = module.unknown_params(name, arguments.named.iter().map(|argument| &argument.0));
        let given = arguments.named.into_iter().map(|(name, operand)| (name.name, operand)).collect();
        let mut run = Run { given, errors, ..Run::default() };
        self.run_file(index, &mut run);
        if run.failed || !run.errors.is_empty() {
            return Err(Stop(run.errors));
        }
        let value = run.outputs.into_value(module.file)?;
        self.bounded(value, arguments.span)
    }
}
