//! Files that appear whole or not at all.

use std::fs::File;
use std::io::{self, BufWriter, Write};
use std::path::PathBuf;

use atomic_write_file::AtomicWriteFile;

use super::Failure;

/// Somewhere that has been checked and may be written.
#[derive(Debug)]
pub struct Destination {
    /// As the user would know it.
    pub shown: PathBuf,
    pub place: Place,
}

#[derive(Debug, PartialEq)]
pub enum Place {
    StandardOutput,
    /// A device or a pipe, which cannot be replaced and holds nothing to lose.
    Stream(PathBuf),
    /// A file, by its canonical path: writing to a link replaces what it points to.
    File(PathBuf),
}

pub enum OpenFile {
    Stream(BufWriter<Box<dyn Write>>),
    /// Takes its name only when committed.
    Pending(BufWriter<AtomicWriteFile>),
}

impl Destination {
    pub fn open(&self) -> Result<OpenFile, Failure> {
        let stream = |writer: Box<dyn Write>| OpenFile::Stream(BufWriter::new(writer));
        let opened = match &self.place {
            Place::StandardOutput => Ok(stream(Box::new(io::stdout()))),
            Place::Stream(path) => File::options().write(true).open(path).map(|file| stream(Box::new(file))),
            Place::File(path) => AtomicWriteFile::open(path).map(|file| OpenFile::Pending(BufWriter::new(file))),
        };
        opened.map_err(|error| self.fault(error))
    }

    pub fn fault(&self, cause: impl std::fmt::Display) -> Failure {
        Failure::Fault(format!("cannot write `{}`: {cause}", self.shown.display()))
    }
}

impl OpenFile {
    fn writer(&mut self) -> &mut dyn Write {
        match self {
            OpenFile::Stream(writer) => writer,
            OpenFile::Pending(writer) => writer,
        }
    }

    pub fn commit(self) -> io::Result<()> {
        match self {
            OpenFile::Stream(mut writer) => writer.flush(),
            OpenFile::Pending(writer) => writer.into_inner()?.commit(),
        }
    }
}

impl Write for OpenFile {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.writer().write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.writer().flush()
    }
}
