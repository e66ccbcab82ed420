//! Times whole processes.

use std::io::read_to_string;
use std::process::{Command, Stdio};
use std::time::Instant;

use wait4::Wait4;

use crate::bench::Bench;
use crate::builds;
use crate::timing::{Clock, best};

/// What one run of a process took.
pub struct Usage {
    pub seconds: f64,
    pub peak_bytes: u64,
}

impl Bench {
    /// The `texloom` command with these arguments, in the scratch folder.
    pub fn texloom(&self, arguments: &[&str]) -> Command {
        let binary = self.binary.get_or_init(|| match &self.options.texloom {
            Some(path) => path.canonicalize().expect("`--texloom` names a file"),
            None => builds::texloom(),
        });
        let mut command = Command::new(binary);
        command.args(arguments).current_dir(&self.folder);
        command
    }

    /// The seconds of the best of several runs.
    pub fn time_process(&self, command: &mut Command) -> f64 {
        best(|| self.run(command).seconds)
    }

    /// Runs a command once. It must succeed.
    pub fn run(&self, command: &mut Command) -> Usage {
        let (usage, failure) = self.attempt(command);
        assert!(failure.is_none(), "{command:?} failed:\n{}", failure.unwrap_or_default());
        usage
    }

    /// Runs a command once, and also gives its messages if it fails.
    pub fn attempt(&self, command: &mut Command) -> (Usage, Option<String>) {
        let start = Instant::now();
        let mut child = command.stdout(Stdio::null()).stderr(Stdio::piped()).spawn().expect("the command starts");
        let messages = child.stderr.take().and_then(|stderr| read_to_string(stderr).ok()).unwrap_or_default();
        let ended = child.wait4().expect("the command ends");
        let spent = if self.clock == Clock::Cpu { ended.rusage.utime + ended.rusage.stime } else { start.elapsed() };
        let usage = Usage { seconds: spent.as_secs_f64(), peak_bytes: ended.rusage.maxrss };
        (usage, (!ended.status.success()).then_some(messages))
    }

    /// The length of a file in the scratch folder.
    pub fn file_bytes(&self, name: &str) -> u64 {
        self.folder.path().join(name).metadata().expect("the file was written").len()
    }
}
