//! Compiles the script so that it gives the value in focus, and makes messages point at what was typed.

use std::ops::Range;

use texloom_lang::editor::{Inspection, Shape};
use texloom_lang::graph::Uses;
use texloom_lang::{Diagnostic, FileId, Options, Program, Severity, Source, Sources, Span};

use crate::Failure;
use crate::script::{Focus, Line, Script};
use crate::session::Session;

/// What messages call the entry just typed, and the lines that `:list` shows.
pub const INPUT: &str = "<input>";
const SESSION: &str = "<session>";
/// The name that the expression in focus is bound to.
const SHOWN: &str = "_shown";

/// A value, ready to show.
pub struct Look {
    pub program: Program,
    pub shape: Option<Shape>,
    /// The name that it goes by.
    pub name: Option<String>,
    pub is_outputs: bool,
    /// Whether its last output is the others under a light.
    pub is_lit: bool,
    pub places: Places,
    pub warnings: Vec<Diagnostic>,
}

/// Why there is no look.
pub struct Faults {
    places: Places,
    errors: Vec<Diagnostic>,
    pub only_in_subject: bool,
}

/// The compiled sources, and one more that holds only the lines of the new entry and the expression in focus.
pub struct Places {
    sources: Sources,
    input: FileId,
    /// The code of each of those in the compiled text, where it starts in the input, and whether it is new.
    copied: Vec<(Range<usize>, usize, bool)>,
    /// Where the line that binds [`SHOWN`] starts, which the user never wrote.
    added: usize,
}

impl Places {
    fn in_input(&self, span: Span) -> Option<(Span, bool)> {
        let last = span.end.max(1) as usize - 1;
        let &(ref code, start, is_fresh) =
            self.copied.iter().find(|(code, ..)| span.file == FileId::User(0) && code.contains(&last))?;
        let moved = |offset: u32| ((offset as usize).saturating_sub(code.start) + start) as u32;
        Some((Span { file: self.input, start: moved(span.start), end: moved(span.end) }, is_fresh))
    }

    pub fn is_fresh(&self, diagnostic: &Diagnostic) -> bool {
        self.in_input(diagnostic.span).is_some_and(|(_, is_fresh)| is_fresh)
    }

    fn is_added(&self, span: Span) -> bool {
        span.file == FileId::User(0) && span.range().start >= self.added
    }

    /// Moves their spans from the compiled text to what was typed.
    fn locate(&self, diagnostics: &[Diagnostic]) -> Vec<Diagnostic> {
        let mut located = diagnostics.to_vec();
        for diagnostic in &mut located {
            diagnostic.related.retain(|(span, _)| !self.is_added(*span) || span.range().start > self.added);
            let spans = diagnostic.related.iter_mut().map(|(span, _)| span).chain([&mut diagnostic.span]);
            spans.for_each(|span| *span = self.in_input(*span).map_or(*span, |(span, _)| span));
            diagnostic.help = diagnostic.help.take().map(|help| help.replace("`--tile=", "`:tile "));
        }
        located
    }
}

impl Session {
    /// With `:lit` on, a value that is no material is shown as it is, and so is a lone one in a script with outputs.
    pub fn look(&self, script: &Script, focus: &Focus) -> Result<Look, Box<Faults>> {
        let is_worth_it = |Look { program, is_outputs, .. }: &Look| {
            (*is_outputs || program.outputs.len() > 2 || !script.has_outputs())
                && program.outputs.last().is_some_and(|lit| program.graph.uses(lit.channels[0]).any(Uses::POSITION))
        };
        let lit = (self.view.is_lit && *focus != Focus::Nothing).then(|| self.compile(script, focus, true).ok());
        lit.flatten().filter(is_worth_it).map_or_else(|| self.compile(script, focus, false), Ok)
    }

    pub fn compile(&self, script: &Script, focus: &Focus, lit: bool) -> Result<Look, Box<Faults>> {
        let subject = if let Focus::Value(line) = focus { Some(&**line) } else { None };
        let (mut text, mut copied) = (String::new(), Vec::new());
        for line in &script.lines {
            copied.extend(line.fresh.map(|_| (text.len() + line.above.len(), line)));
            text += &line.text();
        }
        let added = text.len();
        // The outputs need no such line, and a message about them would show it.
        if *focus != Focus::Outputs {
            text += &format!("{SHOWN} = ");
            copied.extend(subject.map(|line| (text.len(), line)));
            text += subject.map_or("0", |line| &line.code);
        }

        let is_outputs = *focus == Focus::Outputs;
        let inspect = (lit || !is_outputs).then(|| Inspection { name: (!is_outputs).then(|| SHOWN.into()), lit });
        let compiled = self.host.compile(Source::new(SESSION, text), &Options { inspect, ..Options::default() });
        let places = self.places(compiled.sources, copied, added);
        let (errors, warnings): (Vec<_>, Vec<_>) = compiled.diagnostics.into_iter().partition(Diagnostic::is_error);
        let Some(mut program) = compiled.program else {
            let in_subject = |error: &Diagnostic| places.is_added(error.span);
            let only_in_subject = subject.is_some_and(|line| line.fresh.is_none()) && errors.iter().all(in_subject);
            return Err(Faults { places, errors, only_in_subject }.into());
        };
        let name = subject.and_then(Line::shown_name);
        let each_output =
            program.outputs.iter().enumerate().map(|(index, out)| (out.name.clone(), Shape::Output(index)));
        let outputs = Shape::Record(each_output.collect());
        let shape = (*focus != Focus::Nothing).then(|| program.inspected.take().unwrap_or(outputs));
        if lit && is_outputs {
            program
                .outputs
                .iter_mut()
                .for_each(|output| output.span = script.span_of(&output.name).unwrap_or(output.span));
        }
        let is_lone = matches!(shape, Some(Shape::Output(_))) || (lit && !is_outputs && program.outputs.len() == 2);
        if let Some(only) = program.outputs.first_mut().filter(|_| is_lone && (name.is_some() || !lit)) {
            only.name = name.clone().unwrap_or("this".into());
        }
        Ok(Look { program, shape, name, is_outputs, is_lit: lit, places, warnings })
    }

    fn places(&self, mut sources: Sources, mut lines: Vec<(usize, &Line)>, added: usize) -> Places {
        lines.sort_by_key(|(_, line)| line.fresh.unwrap_or(usize::MAX));
        let (mut input, mut copied) = ("\n".repeat(self.first_line - 1), Vec::new());
        for (start, line) in lines {
            // The comments above the first may have come from the line that it replaces.
            input += if line.fresh > Some(0) { &line.above } else { "" };
            copied.push((start..start + line.code.len(), input.len(), line.fresh.is_some()));
            input.extend([&line.code, &line.after, "\n"]);
        }
        let input = sources.add(Source::new(INPUT, input));
        Places { sources, input, copied, added }
    }

    /// Prints diagnostics as the user should read them.
    pub(super) fn tell(&self, places: &Places, diagnostics: &[Diagnostic]) {
        self.terminal.diagnostics(&places.sources, &places.locate(diagnostics));
    }

    pub fn report(&self, faults: &Faults) -> Failure {
        let Faults { places, errors, .. } = faults;
        self.tell(places, errors);
        let in_session = |error: &Diagnostic| error.span.file == FileId::User(0) && !places.is_fresh(error);
        if errors.iter().all(in_session) {
            return "nothing has changed, since that would break the line shown; `:edit` or `:delete` it first".into();
        }
        Failure::Reported
    }
}

impl Look {
    /// A failed assertion is reported by the render, and the parts of a cell record are not meant to tile.
    pub fn matters(&self, found: &Diagnostic) -> bool {
        let is_assertion = self.program.assertions.iter().any(|assertion| assertion.failure == *found);
        let is_material = self.is_outputs || self.is_lit || self.program.outputs.len() == 1;
        // The lit view has the seams of its maps, which are reported already.
        let is_of_lit_view = self.is_lit && found.message.starts_with("`lit`");
        !is_assertion
            && !is_of_lit_view
            && is_material
            && (found.severity != Severity::Note || self.places.is_fresh(found))
    }

    pub fn uses(&self, what: Uses) -> bool {
        self.program.graph.any_uses(&self.program.channels(), what)
    }

    /// Whether a script that ended in it would give a picture worth having.
    pub fn is_picture(&self) -> bool {
        fn is_all_outputs(shape: &Shape) -> bool {
            match shape {
                Shape::Output(_) => true,
                Shape::Record(members) => members.iter().all(|member| is_all_outputs(&member.1)),
                Shape::Text(_) | Shape::List(_) => false,
            }
        }
        self.shape.as_ref().is_some_and(is_all_outputs) && self.uses(Uses::POSITION)
    }
}
