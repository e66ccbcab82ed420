//! Loads, parses and checks a script and every file that it uses.

use rustc_hash::{FxHashMap, FxHashSet};

use crate::check;
use crate::diagnostic::{Diagnostic, Diagnostics};
use crate::limits;
use crate::source::{FileId, Loader, Source, Sources, Span};
use crate::syntax;
use crate::syntax::ast::{Ident, Name, Stmt, StmtKind};

/// A checked file.
pub struct Module {
    pub file: FileId,
    pub statements: Vec<Stmt>,
    /// The statements that had an error, which are not evaluated.
    pub broken: FxHashSet<usize>,
    /// The module that each `use` statement names, by the statement's position.
    pub imports: FxHashMap<usize, usize>,
    /// What a plain `use` of this module brings in, or `None` if that could not be worked out.
    pub names: Option<FxHashSet<Name>>,
}

struct Loading<'a> {
    loader: &'a mut dyn Loader,
    sources: &'a mut Sources,
    diagnostics: &'a mut Diagnostics,
    /// Each comes after those that it uses.
    modules: Vec<Module>,
    finished: FxHashMap<String, Option<usize>>,
    open: Vec<String>,
    spent: Spent,
}

/// What counts towards the limits on all files together.
#[derive(Default)]
struct Spent {
    bytes: usize,
    tokens: usize,
    uses: usize,
}

/// The modules of a program, the script itself last; `None` if the script could not be parsed.
pub fn load(
    script: Source,
    loader: &mut dyn Loader,
    sources: &mut Sources,
    diagnostics: &mut Diagnostics,
) -> Option<Vec<Module>> {
    let (modules, finished, open, spent) = Default::default();
    let mut loading = Loading { loader, sources, diagnostics, modules, finished, open, spent };
    loading.module(script)?;
    Some(loading.modules)
}

impl Spent {
    fn is_past_a_limit(&self) -> bool {
        self.bytes > limits::ALL_SOURCE_BYTES || self.tokens > limits::TOKENS || self.uses > limits::USES
    }
}

impl Loading<'_> {
    fn module(&mut self, source: Source) -> Option<usize> {
        let Source { name, text } = source.clone();
        let file = self.sources.add(source);
        if text.len() > limits::SOURCE_BYTES {
            let message = format!("this file is larger than the limit of {} MiB", limits::SOURCE_BYTES >> 20);
            self.diagnostics.push(Diagnostic::error(Span::new(file, 0..0), message));
            return None;
        }
        let room = limits::TOKENS - self.spent.tokens;
        if let Some(place) = syntax::token_places(&text).inspect(|_| self.spent.tokens += 1).nth(room) {
            let message = format!("a script and the files that it uses have at most {} tokens", limits::TOKENS);
            self.diagnostics
                .push(Diagnostic::error(Span::new(file, place), message).label("the limit is reached here"));
            return None;
        }
        let statements = syntax::parse(file, &text, 0..text.len(), self.diagnostics)?;
        self.open.push(name);
        let mut imports = FxHashMap::default();
        for (index, statement) in statements.iter().enumerate() {
            if let StmtKind::Use { path, .. } = &statement.kind {
                imports.extend(self.import(path).map(|module| (index, module)));
            }
        }
        self.open.pop();
        let imported = |index: usize| self.modules[*imports.get(&index)?].names.as_ref();
        let (broken, names) = check::file(&text, &statements, &imported, self.diagnostics);
        self.modules.push(Module { file, statements, broken, imports, names });
        Some(self.modules.len() - 1)
    }

    fn import(&mut self, path: &Ident) -> Option<usize> {
        if self.diagnostics.is_saturated() || self.spent.is_past_a_limit() {
            return None;
        }
        let loaded = self.loader.load(&path.name, self.open.last()?);
        self.spent.uses += 1;
        self.spent.bytes += loaded.as_ref().map_or(0, |source| source.text.len());
        let failure = match loaded {
            _ if self.spent.uses > limits::USES => {
                Diagnostic::error(path.span, format!("a script and its files have at most {} `use`s", limits::USES))
            }
            _ if self.spent.bytes > limits::ALL_SOURCE_BYTES => {
                let most = limits::ALL_SOURCE_BYTES >> 20;
                Diagnostic::error(path.span, format!("a script's `use`s read at most {most} MiB in all"))
            }
            Err(reason) => Diagnostic::error(path.span, format!("cannot use `{}`: {reason}", path.name)),
            Ok(source) => {
                if let Some(&module) = self.finished.get(&source.name) {
                    return module;
                } else if let Some(start) = self.open.iter().position(|name| *name == source.name) {
                    Diagnostic::error(path.span, "these files use each other in a cycle")
                        .note(format!("{} uses {}", self.open[start..].join(" uses "), source.name))
                        .help("move what they share into a file of its own")
                } else if self.finished.len() + self.open.len() >= limits::FILES {
                    Diagnostic::error(path.span, format!("a script may use at most {} files", limits::FILES))
                } else {
                    let name = source.name.clone();
                    let module = crate::with_stack(|| self.module(source));
                    self.finished.insert(name, module);
                    return module;
                }
            }
        };
        self.diagnostics.push(failure.label("used here"));
        None
    }
}
