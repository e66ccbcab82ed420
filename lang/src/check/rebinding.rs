//! Top-level names that are bound again in a way that quietly undoes what was meant.

use rustc_hash::FxHashMap;

use super::Names;
use crate::diagnostic::Diagnostic;
use crate::source::Span;
use crate::syntax::ast::{Ident, Name, Stmt, StmtKind};

#[derive(Default)]
pub struct Rebindings {
    /// Where the file itself last bound each name, and whether as a parameter.
    own: FxHashMap<Name, (Span, bool)>,
    outputs: FxHashMap<Name, Span>,
    /// Assignments to an output's name that nothing has read yet.
    unread: FxHashMap<Name, Span>,
}

impl Rebindings {
    pub fn top_level(&mut self, statement: &Stmt) {
        if let StmtKind::Out { name, value } = &statement.kind {
            self.outputs.extend(name.clone().or(value.root()).map(|name| (name.name, statement.span)));
        }
        let is_param = matches!(statement.kind, StmtKind::Param(_));
        self.own.extend(statement.binds().map(|name| (name.name, (name.span, is_param))));
    }

    pub fn assigned(&mut self, name: Ident) {
        if self.outputs.contains_key(&name.name) {
            self.unread.insert(name.name, name.span);
        }
    }

    pub fn read(&mut self, name: &Name) {
        self.unread.remove(name);
    }

    /// What a `use` at `span` that brings in `names` replaces. A replaced parameter is an error,
    /// since a value set for it would be dropped.
    pub fn replaced(&mut self, names: &Names, span: Span) -> Vec<Diagnostic> {
        let mut replaced: Vec<_> = names.iter().filter_map(|name| self.own.remove_entry(name)).collect();
        replaced.sort_by_key(|(_, (bound, _))| *bound);
        let report = |(name, (bound, is_param)): (Name, (Span, bool))| {
            let start = if is_param { Diagnostic::error } else { Diagnostic::warning };
            start(bound, format!("a later `use` replaces `{name}`"))
                .label("bound here")
                .related(span, format!("this file has a `{name}` too"))
                .help("move the `use` to the top, or rename one of them")
        };
        replaced.into_iter().map(report).collect()
    }

    pub fn lost_assignments(&self) -> impl Iterator<Item = Diagnostic> {
        self.unread.iter().map(|(name, &span)| {
            Diagnostic::warning(span, format!("this does not change the output `{name}`"))
                .label("nothing reads this value")
                .related(self.outputs[name], "the output was taken here")
                .help(format!("write `out {name}` after the last change to it"))
        })
    }
}
