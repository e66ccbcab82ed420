//! Programs that we did not write, which tests use as judges.

use std::collections::BTreeMap;
use std::process::{Command, Stdio};
use std::sync::Mutex;

use libtest_mimic::Trial;

/// An outside program.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Tool {
    /// The names that it may have. The first that passes the probe is used.
    pub programs: &'static [&'static str],
    /// Arguments with which it succeeds if it has all that the tests need.
    pub probe: &'static [&'static str],
}

/// Python with Pillow and NumPy. A distribution's packages serve only its own Python, which may not be first on the path.
pub const PYTHON: Tool = Tool { programs: &["python3", "/usr/bin/python3"], probe: &["-c", "import PIL, numpy"] };

pub const CHROMIUM: Tool = Tool { programs: &["chromium"], probe: &["--version"] };

/// Node.js, once `npm ci` has been run in `tests/web`.
pub const NODE: Tool = Tool {
    programs: &["node"],
    probe: &[
        "-e",
        "require(process.argv[1])",
        concat!(env!("CARGO_MANIFEST_DIR"), "/tests/web/node_modules/playwright-core"),
    ],
};

impl Tool {
    fn find(self) -> Option<&'static str> {
        static FOUND: Mutex<BTreeMap<Tool, Option<&str>>> = Mutex::new(BTreeMap::new());
        let works = |program: &&str| {
            let probed = Command::new(program).args(self.probe).stdin(Stdio::null()).output();
            probed.is_ok_and(|output| output.status.success())
        };
        *FOUND.lock().unwrap().entry(self).or_insert_with(|| self.programs.iter().copied().find(works))
    }

    /// A command that runs it.
    pub fn command(self) -> Command {
        Command::new(self.find().unwrap_or_else(|| panic!("`{} {}` fails", self.programs[0], self.probe.join(" "))))
    }
}

/// A test that needs these tools. Without one it is ignored, or fails if `TEXLOOM_REQUIRE_TOOLS` is set.
pub fn trial(name: impl Into<String>, tools: &[Tool], test: impl FnOnce() + Send + 'static) -> Trial {
    let ignored = std::env::var_os("TEXLOOM_REQUIRE_TOOLS").is_none() && tools.iter().any(|tool| tool.find().is_none());
    let tools = tools.to_vec();
    let run = move || {
        tools.into_iter().for_each(|tool| drop(tool.command()));
        test();
        Ok(())
    };
    Trial::test(name, run).with_ignored_flag(ignored)
}

/// Asserts that a command succeeds, and returns its standard output.
#[track_caller]
pub fn succeed(command: &mut Command) -> String {
    let output = command.output().unwrap();
    let [stdout, stderr] = [&output.stdout, &output.stderr].map(|bytes| String::from_utf8_lossy(bytes));
    assert!(output.status.success(), "{command:?} failed:\n{stdout}{stderr}");
    stdout.into()
}
