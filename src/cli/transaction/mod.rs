//! Files that appear whole and all together, or not at all.
//!
//! Until the commit their bytes wait in one spool: in memory, and past that in a file without a name. So any
//! number of them takes one descriptor, and nothing is left behind however the process ends.

mod commit;
#[cfg(unix)]
mod signals;

use std::collections::{BTreeMap, HashSet};
use std::fs::File;
use std::io::{self, BufReader, Read, Seek, SeekFrom, Write};
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};

use tempfile::SpooledTempFile;

use super::Failure;
use super::destination::{Destination, Place};

const MEMORY_BYTES: usize = 8 << 20;
const COPY_BYTES: usize = 256 << 10;

pub struct Transaction(Mutex<Spool>);

struct Spool {
    bytes: SpooledTempFile,
    /// By canonical path.
    files: BTreeMap<PathBuf, Pending>,
}

struct Pending {
    destination: Destination,
    /// Where its bytes are in the spool.
    parts: Vec<Range<u64>>,
}

impl Transaction {
    /// Fails at once if a folder cannot be written in, rather than after the render.
    pub fn new<'a>(destinations: impl IntoIterator<Item = &'a Destination>) -> Result<Transaction, Failure> {
        let (mut tried, mut first) = (HashSet::new(), None);
        for destination in destinations {
            if let Some(folder) = destination.file().and_then(Path::parent).filter(|folder| tried.insert(*folder)) {
                tempfile::tempfile_in(folder).map_err(|error| destination.fault(io::Error::from(error.kind())))?;
                first.get_or_insert(folder);
            }
        }
        // The temporary folder may be small, or be memory. The files' own disk has to hold them anyway.
        let bytes = tempfile::spooled_tempfile_in(MEMORY_BYTES, first.unwrap_or(Path::new(".")));
        Ok(Transaction(Mutex::new(Spool { bytes, files: BTreeMap::new() })))
    }

    fn spool(&self) -> MutexGuard<'_, Spool> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// A stream is written at once. The writer has no buffer.
    pub fn open<'a>(&'a self, destination: &'a Destination) -> io::Result<Box<dyn Write + Send + 'a>> {
        Ok(match &destination.place {
            Place::StandardOutput => Box::new(io::stdout()),
            Place::Stream(path) => Box::new(File::options().write(true).open(path)?),
            Place::File(path) => {
                self.spool()
                    .files
                    .insert(path.clone(), Pending { destination: destination.clone(), parts: Vec::new() });
                Box::new(Appender { transaction: self, path })
            }
        })
    }

    pub fn write(&self, destination: &Destination, bytes: &[u8]) -> Result<(), Failure> {
        let written = self.open(destination).and_then(|mut out| out.write_all(bytes).and_then(|()| out.flush()));
        written.map_err(|error| destination.fault(error))
    }

    /// What has been written for a file.
    pub fn read(&self, file: &Path) -> io::Result<Vec<u8>> {
        let Spool { bytes, files } = &mut *self.spool();
        let mut read = Vec::new();
        files.get(file).ok_or(io::ErrorKind::NotFound)?.copy(bytes, &mut read)?;
        Ok(read)
    }

    /// Puts every file in its place. After a failure the old files are as they were.
    pub fn commit(self) -> Result<(), Failure> {
        #[cfg(unix)]
        let _until_done = signals::Deferred::new();
        commit::run(self.0.into_inner().unwrap_or_else(PoisonError::into_inner))
    }
}

impl Pending {
    fn copy(&self, spool: &mut SpooledTempFile, out: &mut impl Write) -> io::Result<()> {
        for part in &self.parts {
            spool.seek(SeekFrom::Start(part.start))?;
            io::copy(&mut BufReader::with_capacity(COPY_BYTES, spool.take(part.end - part.start)), out)?;
        }
        Ok(())
    }
}

struct Appender<'a> {
    transaction: &'a Transaction,
    path: &'a Path,
}

impl Write for Appender<'_> {
    fn write(&mut self, more: &[u8]) -> io::Result<usize> {
        let Spool { bytes, files } = &mut *self.transaction.spool();
        let start = bytes.seek(SeekFrom::End(0))?;
        bytes.write_all(more)?;
        files.get_mut(self.path).ok_or(io::ErrorKind::NotFound)?.parts.push(start..start + more.len() as u64);
        Ok(more.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
