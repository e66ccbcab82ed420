//! What the compiler and a render have to say of a script.

use std::fmt;
use std::ops::Range;
use std::sync::Arc;

use texloom_lang::{self as lang, Sources, Span};

use crate::{Error, Result, Severity};

/// An error, a warning or a note about a place in a script. It prints with the source lines.
///
/// ```
/// let program = texloom::Program::new("rgb(255, 128, 0)")?;
/// for warning in program.warnings() {
///     eprintln!("{warning}");
/// }
/// # assert_eq!(program.warnings().len(), 1);
/// # Ok::<(), texloom::Error>(())
/// ```
#[derive(Clone)]
pub struct Diagnostic {
    inner: lang::Diagnostic,
    sources: Arc<Sources>,
}

/// A stretch of a script that a [`Diagnostic`] points at.
///
/// ```
/// let error = texloom::Program::builder("é = fmb(p)").name("rock.tex").build().unwrap_err();
/// let place = error.diagnostics()[0].place();
/// assert_eq!((place.file, place.line, place.column, place.bytes), ("rock.tex", 1, 5, 5..8));
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Place<'a> {
    /// The name of the script or module.
    pub file: &'a str,
    /// The line on which it starts, from 1.
    pub line: usize,
    /// The column at which it starts, in characters from 1.
    pub column: usize,
    /// Its bytes in that file's text.
    pub bytes: Range<usize>,
    /// What is said of it.
    pub label: &'a str,
}

impl Diagnostic {
    pub(crate) fn new(sources: &Arc<Sources>, inner: lang::Diagnostic) -> Diagnostic {
        Diagnostic { inner, sources: sources.clone() }
    }

    /// Fails with all of them if any is an error.
    pub(crate) fn check(
        sources: &Arc<Sources>,
        found: impl IntoIterator<Item = lang::Diagnostic>,
    ) -> Result<Vec<Diagnostic>> {
        let all: Vec<Diagnostic> = found.into_iter().map(|inner| Diagnostic::new(sources, inner)).collect();
        if all.iter().any(|diagnostic| diagnostic.inner.is_error()) { Err(Error::Script(all)) } else { Ok(all) }
    }

    /// Whether it stops the script.
    ///
    /// ```
    /// let error = texloom::Program::new("fmb(p)").unwrap_err();
    /// assert_eq!(error.diagnostics()[0].severity(), texloom::Severity::Error);
    /// ```
    pub fn severity(&self) -> Severity {
        self.inner.severity
    }

    /// What is wrong, in one line.
    ///
    /// ```
    /// let error = texloom::Program::new("fmb(p)").unwrap_err();
    /// assert_eq!(error.diagnostics()[0].message(), "unknown function `fmb`");
    /// ```
    pub fn message(&self) -> &str {
        &self.inner.message
    }

    /// Where it is wrong.
    ///
    /// ```
    /// let error = texloom::Program::new("1 + fmb(p)").unwrap_err();
    /// assert_eq!(error.diagnostics()[0].place().bytes, 4..7);
    /// ```
    pub fn place(&self) -> Place<'_> {
        self.locate(self.inner.span, &self.inner.label)
    }

    /// The other places that play a part.
    ///
    /// ```
    /// let error = texloom::Program::new("out a = 1\nout a = 0").unwrap_err();
    /// let first = error.diagnostics()[0].related().next().unwrap();
    /// assert_eq!((first.line, first.label), (1, "the first"));
    /// ```
    pub fn related(&self) -> impl ExactSizeIterator<Item = Place<'_>> {
        self.inner.related.iter().map(|(span, label)| self.locate(*span, label))
    }

    /// Background, such as a function's signature.
    ///
    /// ```
    /// let error = texloom::Program::new("fbm()").unwrap_err();
    /// assert!(error.diagnostics()[0].note().unwrap().contains("octaves"));
    /// ```
    pub fn note(&self) -> Option<&str> {
        self.inner.note.as_deref()
    }

    /// The edit that would mend it.
    ///
    /// ```
    /// let error = texloom::Program::new("fmb(p)").unwrap_err();
    /// assert_eq!(error.diagnostics()[0].help(), Some("did you mean `fbm`?"));
    /// ```
    pub fn help(&self) -> Option<&str> {
        self.inner.help.as_deref()
    }

    /// The line of JSON that `--message-format json` prints.
    ///
    /// ```
    /// let error = texloom::Program::new("fmb(p)").unwrap_err();
    /// assert!(error.diagnostics()[0].to_json().starts_with(r#"{"severity":"error""#));
    /// ```
    pub fn to_json(&self) -> String {
        self.inner.to_json(&self.sources)
    }

    fn locate<'a>(&'a self, span: Span, label: &'a str) -> Place<'a> {
        let (line, column) = self.sources.position(span.file, span.start);
        Place { file: self.sources.name(span.file), line, column, bytes: span.range(), label }
    }
}

impl fmt::Display for Diagnostic {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(self.inner.draw(&self.sources, false).trim_end())
    }
}

impl fmt::Debug for Diagnostic {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let mut fields = f.debug_struct("Diagnostic");
        fields.field("severity", &self.severity()).field("message", &self.message()).field("place", &self.place());
        fields.finish_non_exhaustive()
    }
}
