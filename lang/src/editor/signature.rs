//! What a function takes.

use crate::library;
use crate::syntax::ast::{Function, StmtKind};

/// The parameters of a function.
#[derive(Clone, Debug, PartialEq)]
pub struct Signature(pub Vec<Parameter>);

/// One of them.
#[derive(Clone, Debug, PartialEq)]
pub struct Parameter {
    /// Its name.
    pub name: String,
    /// Its default, as written.
    pub default: Option<String>,
    /// Whether it collects the remaining positional arguments.
    pub rest: bool,
    /// The strings that its annotation allows, in their quotes.
    pub choices: Vec<String>,
}

impl Signature {
    /// That of a public function of the library.
    pub fn in_library(name: &str) -> Option<Signature> {
        let definition = library::find(name, false)?;
        let StmtKind::Function(_, function) = &definition.statement().kind else { return None };
        Some(Signature::of(function, definition.file_text()))
    }

    pub(super) fn of(function: &Function, text: &str) -> Signature {
        let parameters = function.parameters.iter().map(|parameter| {
            let options = parameter.annotation.iter().flat_map(|annotation| &annotation.options);
            Parameter {
                name: parameter.name.name.to_string(),
                default: parameter.default.as_ref().map(|default| text[default.span.range()].into()),
                rest: parameter.rest,
                choices: options.map(|option| option.name.to_string()).filter(|name| name.starts_with('"')).collect(),
            }
        });
        Signature(parameters.collect())
    }
}
