//! The REPL through a pseudo-terminal: from launch to the prompt, and from Enter to the picture.

use std::io::{Read, Write};
use std::process::Child;

use pty_process::Size;
use pty_process::blocking::{Command, Pty};

use crate::bench::Bench;
use crate::table::{self, milliseconds};
use crate::timing::{Clock, best};
use crate::workloads::{MARBLE, gallery};

/// The line editor turns bracketed paste on as it starts a prompt.
const PROMPT: &str = "\x1b[?2004h";

struct Session(Pty, Child);

impl Session {
    /// The window is wide enough for every map of a material to be 256².
    fn start(bench: &Bench, arguments: &[&str]) -> Session {
        let (pty, slave) = pty_process::blocking::open().expect("there is a pseudo-terminal");
        pty.resize(Size::new_with_pixel(60, 400, 3200, 960)).expect("it can be sized");
        let command =
            Command::new(bench.texloom(&[]).get_program()).arg("repl").args(arguments).current_dir(&bench.folder);
        let child = command.env("TERM", "xterm").env("TEXLOOM_HISTORY", "").env_remove("TMUX").spawn(slave);
        let mut session = Session(pty, child.expect("texloom starts"));
        session.read_until(PROMPT);
        session
    }

    fn read_until(&mut self, end: &str) -> String {
        let (mut output, mut bytes) = (Vec::new(), vec![0; 1 << 16]);
        loop {
            let count = self.0.read(&mut bytes).expect("the session goes on");
            output.extend(&bytes[..count]);
            let recent = &output[output.len().saturating_sub(count + end.len())..];
            if recent.windows(end.len()).any(|window| window == end.as_bytes()) {
                return String::from_utf8_lossy(&output).into();
            }
        }
    }

    /// The seconds from Enter to the next prompt, for an entry in an empty session.
    fn time(&mut self, entry: &str) -> f64 {
        best(|| {
            write!(self.0, ":reset\r").expect("the session reads");
            self.read_until(PROMPT);
            write!(self.0, "\x1b[200~{entry}\x1b[201~").expect("the session reads");
            self.read_until(entry.rsplit(' ').next().unwrap_or_default().trim_end_matches(')'));
            Clock::Elapsed.once(|| {
                write!(self.0, "\r").expect("the session reads");
                let answer = self.read_until(PROMPT);
                assert!(answer.contains("\x1b_Ga=T") || answer.contains("\x1bP"), "no picture came: {answer}");
            })
        })
    }
}

impl Drop for Session {
    fn drop(&mut self) {
        let _ = self.1.kill().and_then(|()| self.1.wait());
    }
}

pub fn run(bench: &Bench) {
    table::heading(
        "The REPL",
        "Elapsed time through a pseudo-terminal. Pictures are 256², one for each output, on the CPU, in kitty's protocol.",
        &["From", "To", "Time"],
    );
    // The first start builds the command, if that is needed.
    let mut session = Session::start(bench, &["--device", "cpu", "--graphics", "kitty"]);
    let launch = best(|| {
        let mut started = None;
        Clock::Elapsed.once(|| started = Some(Session::start(bench, &[])))
    });
    table::row(&["Launch", "The prompt", &milliseconds(launch)]);
    table::row(&["Enter", "The one-line marble", &milliseconds(session.time(MARBLE))]);
    let mut sixels = Session::start(bench, &["--device", "cpu", "--graphics", "sixel"]);
    table::row(&["Enter", "The same in sixels", &milliseconds(sixels.time(MARBLE))]);

    let scripts = gallery().into_iter().filter(|(name, _)| bench.wants(name));
    let time = |(name, _)| (session.time(&format!(":examples {name}")), name);
    let mut times: Vec<(f64, String)> = scripts.map(time).collect();
    times.sort_by(|a, b| a.0.total_cmp(&b.0));
    for (which, found) in [("median", times.get(times.len() / 2)), ("slowest", times.last())] {
        found.inspect(|(time, name)| {
            table::row(&["Enter", &format!("The {which} gallery script, {name}"), &milliseconds(*time)])
        });
    }
}
