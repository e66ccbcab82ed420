//! Everything that the commands print.

use std::io::Write;

use serde_json::json;
use texloom::lang::{Diagnostic, Sources};

use super::Failure;
use super::args::MessageFormat;

/// Writes to standard error, which strips colour unless it is a terminal. If that is closed there is
/// nowhere left to complain, so its errors are ignored.
#[derive(Clone, Copy)]
pub struct Messages(pub MessageFormat);

impl Messages {
    /// Fails if any of the diagnostics is an error.
    pub fn diagnostics(self, sources: &Sources, diagnostics: &[Diagnostic]) -> Result<(), Failure> {
        for diagnostic in diagnostics {
            let text = match self.0 {
                MessageFormat::Human => diagnostic.draw(sources, true),
                MessageFormat::Json => diagnostic.to_json(sources) + "\n",
            };
            let _ = anstream::stderr().write_all(text.as_bytes());
        }
        if diagnostics.iter().any(Diagnostic::is_error) { Err(Failure::Reported) } else { Ok(()) }
    }

    pub fn failure(self, failure: &Failure) {
        if let Failure::Fault(message) | Failure::Usage(message) = failure {
            self.unlocated("error", message);
        }
    }

    pub fn warning(self, message: &str) {
        self.unlocated("warning", message);
    }

    fn unlocated(self, severity: &str, message: &str) {
        let _ = match self.0 {
            MessageFormat::Human => writeln!(anstream::stderr(), "{severity}: {message}"),
            MessageFormat::Json => {
                writeln!(anstream::stderr(), "{}", json!({ "severity": severity, "message": message }))
            }
        };
    }
}

/// Prints one line of results.
pub fn result(line: impl std::fmt::Display) -> Result<(), Failure> {
    writeln!(std::io::stdout(), "{line}").map_err(Failure::unprintable)
}
