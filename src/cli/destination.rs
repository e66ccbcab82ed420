//! A place that has been checked and may be written.

use std::path::{Path, PathBuf};

pub use texloom::place::Place;

use super::Failure;
use super::transaction::Transaction;

#[derive(Clone, Debug)]
pub struct Destination {
    /// As the user would know it.
    pub shown: PathBuf,
    pub place: Place,
}

impl Destination {
    /// Its canonical path, unless it is a stream.
    pub fn file(&self) -> Option<&Path> {
        if let Place::File(path) = &self.place { Some(path) } else { None }
    }

    /// Whether it discards what it is given, so that any number of outputs may share it.
    pub fn is_null(&self) -> bool {
        matches!(&self.place, Place::Stream(path) if path == "/dev/null")
    }

    /// Writes it whole or not at all.
    pub fn write(&self, bytes: &[u8]) -> Result<(), Failure> {
        let transaction = Transaction::new([self])?;
        transaction.write(self, bytes)?;
        transaction.commit()
    }

    pub fn complaint(&self, cause: impl std::fmt::Display) -> String {
        format!("cannot write `{}`: {cause}", self.shown.display())
    }

    pub fn fault(&self, cause: impl std::fmt::Display) -> Failure {
        Failure::Fault(self.complaint(cause))
    }
}
