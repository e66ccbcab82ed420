//! The call that the cursor is in, from the tokens before it.

use texloom_lang::editor::{self, Class, Parameter, Role, Signature};

use crate::script::Script;

pub struct Call<'a> {
    pub name: &'a str,
    pub signature: Signature,
    /// The positional arguments before this one, a piped one included.
    positional: usize,
    /// The names of the arguments so far.
    named: Vec<&'a str>,
    /// Whether the last of them is this argument's.
    pub is_named: bool,
}

struct Bracket<'a> {
    callee: Option<&'a str>,
    positional: usize,
    named: Vec<&'a str>,
    is_named: bool,
}

pub fn signature(script: &Script, name: &str) -> Option<Signature> {
    let own = script.lines.iter().rev().filter(|line| line.binds(name));
    let mut functions =
        own.filter_map(|line| if let Role::Function(own) = line.role() { Some(own.clone()) } else { None });
    functions.next().or_else(|| Signature::in_library(name))
}

impl<'a> Call<'a> {
    /// The innermost open call of a function that is known.
    pub fn at_end_of(text: &'a str, script: &Script) -> Option<Call<'a>> {
        let tokens: Vec<(Class, &str)> =
            editor::tokens(text).into_iter().map(|(class, at)| (class, &text[at])).collect();
        let mut open: Vec<Bracket> = Vec::new();
        for (index, &token) in tokens.iter().enumerate() {
            let before = |count: usize| index.checked_sub(count).map_or((Class::Symbol, ""), |at| tokens[at]);
            match (token, open.last_mut()) {
                ((Class::Opener, bracket), _) => {
                    let is_call = bracket == "(" && before(1).0 == Class::Name && !matches!(before(2).1, "fn" | ".");
                    let (callee, positional) = (is_call.then_some(before(1).1), usize::from(before(2).1 == "|>"));
                    open.push(Bracket { callee, positional, named: Vec::new(), is_named: false });
                }
                ((Class::Closer, _), _) => drop(open.pop()),
                ((_, ","), Some(bracket)) => bracket.positional += usize::from(!std::mem::take(&mut bracket.is_named)),
                ((_, ":"), Some(bracket)) if before(1).0 == Class::Name && matches!(before(2).1, "(" | "," | "\n") => {
                    bracket.named.push(before(1).1);
                    bracket.is_named = true;
                }
                _ => {}
            }
        }
        open.into_iter().rev().find_map(|Bracket { callee, positional, named, is_named }| {
            Some(Call { name: callee?, signature: signature(script, callee?)?, positional, named, is_named })
        })
    }

    /// The parameter that this argument is for.
    pub fn current(&self) -> Option<&Parameter> {
        let mut parameters = self.signature.0.iter().enumerate();
        let found = match self.named.last() {
            Some(name) => parameters.find(|(_, parameter)| self.is_named && parameter.name == *name),
            None => parameters.find(|(index, parameter)| *index == self.positional || parameter.rest),
        };
        found.map(|found| found.1)
    }

    /// The parameters that could still be given by name.
    pub fn unused(&self) -> impl Iterator<Item = &Parameter> {
        let rest = self.signature.0.iter().position(|parameter| parameter.rest).unwrap_or(usize::MAX);
        let later = self.signature.0.iter().skip(self.positional.min(rest));
        later.filter(|parameter| !parameter.rest && !self.named.contains(&parameter.name.as_str()))
    }
}
