//! Everything that the session prints and draws. If the output is closed there is nowhere left to complain, so errors
//! in writing are ignored.

mod graphics;
mod interrupt;
mod panels;
mod picture;
mod probe;
pub mod style;
mod tty;

use std::io::Write;
use std::time::{Duration, Instant};

use anstream::{AutoStream, ColorChoice};
use texloom_lang::{Diagnostic, Sources};
use texloom_render::Progress;

pub use graphics::Graphics;
pub use panels::{GAP, Panel};
pub use picture::Picture;

use crate::Failure;
use style::{ERROR, FAINT, paint};

pub struct Terminal {
    /// As set by the user or by the environment.
    pub chosen: Option<Graphics>,
    /// Present if the terminal was asked.
    pub reply: Option<probe::Reply>,
    pub is_interactive: bool,
    started: Instant,
    _quiet: Option<tty::Quiet>,
}

/// The room for pictures.
pub struct Window {
    pub columns: usize,
    pub rows: usize,
    /// The pixels of a picture that one character covers.
    pub cell: [usize; 2],
    /// The shorter side of a picture, unless it is asked to be larger.
    pub usual_side: usize,
    pub is_coarse: bool,
}

impl Window {
    /// For pictures that are only measured.
    pub const UNSEEN: Window = Window { columns: 1 << 16, rows: 1028, cell: [1, 1], usual_side: 256, is_coarse: false };
}

impl Terminal {
    pub fn plain() -> Terminal {
        Terminal {
            chosen: Some(Graphics::None),
            reply: None,
            is_interactive: false,
            started: Instant::now(),
            _quiet: None,
        }
    }

    pub fn open(graphics: Option<Graphics>) -> Terminal {
        interrupt::catch();
        let (_quiet, chosen) = (tty::Quiet::start(), graphics.or_else(probe::from_environment));
        let reply = chosen.is_none().then(|| {
            let _ = std::io::stdout().write_all(probe::QUERY.as_bytes()).and_then(|()| std::io::stdout().flush());
            probe::Reply::default()
        });
        // There the line editor reads whole lines, which the terminal must echo.
        let is_dumb = std::env::var("TERM").is_ok_and(|term| ["dumb", "cons25", "emacs"].contains(&&*term));
        Terminal { chosen, reply, is_interactive: true, started: Instant::now(), _quiet: _quiet.filter(|_| !is_dumb) }
    }

    /// For a picture that comes before the first prompt.
    pub fn await_reply(&self) {
        const PATIENCE: Duration = Duration::from_millis(200);
        while let Some(reply) = self.reply.as_ref().filter(|reply| !reply.is_complete() && tty::has_input(PATIENCE)) {
            let Some(byte) = tty::read_byte() else { return };
            reply.heard().push(byte.into());
        }
    }

    pub fn graphics(&self) -> Graphics {
        self.chosen.or(self.reply.as_ref().map(probe::Reply::graphics)).unwrap_or(Graphics::Blocks)
    }

    pub fn draws(&self) -> bool {
        self.graphics() != Graphics::None
    }

    pub fn has_color(&self) -> bool {
        self.is_interactive && AutoStream::choice(&std::io::stdout()) != ColorChoice::Never
    }

    pub fn columns(&self) -> usize {
        terminal_size::terminal_size().filter(|_| self.is_interactive).map_or(80, |size| size.0.0.into())
    }

    pub fn window(&self) -> Window {
        let (columns, rows) = (self.columns(), terminal_size::terminal_size().map_or(24, |size| size.1.0.into()));
        match self.graphics() {
            Graphics::None => Window::UNSEEN,
            Graphics::Blocks => Window { columns, rows, cell: [1, 2], usual_side: 40, is_coarse: true },
            _ => {
                // A terminal that does not say has the cells of a VT340. Very tall ones mean a dense screen.
                let cell = tty::cell().unwrap_or([10, 20]);
                Window { columns, rows, cell, usual_side: if cell[1] >= 28 { 512 } else { 256 }, is_coarse: false }
            }
        }
    }

    pub fn begin_work(&mut self) {
        self.started = Instant::now();
        interrupt::reset();
    }

    pub fn elapsed(&self) -> Duration {
        self.started.elapsed()
    }

    /// Runs a render that Ctrl-C may cancel.
    pub fn watch<T>(&self, render: impl FnOnce(&Progress) -> T) -> T {
        if self.is_interactive { interrupt::watch(render) } else { render(&Progress::new()) }
    }

    pub fn has_input(&self, within: Duration) -> bool {
        tty::has_input(within)
    }

    /// Piped input gets plain text, even on a terminal.
    pub fn print(&self, line: &str) {
        let choice = if self.has_color() { ColorChoice::Always } else { ColorChoice::Never };
        let _ = writeln!(AutoStream::new(std::io::stdout(), choice), "{line}");
    }

    pub fn swatch(&self, rgba: [u8; 4]) -> String {
        if self.has_color() { paint(style::on_color(rgba), "    ") + " " } else { String::new() }
    }

    pub fn note(&self, note: &str) {
        let _ = writeln!(anstream::stderr(), "{}", paint(FAINT, note));
    }

    pub fn error(&self, failure: &Failure) {
        if let Failure::Fault(message) = failure {
            let _ = writeln!(anstream::stderr(), "{} {}", paint(ERROR, "error:"), paint(Default::default(), message));
        }
    }

    pub fn diagnostics(&self, sources: &Sources, diagnostics: &[Diagnostic]) {
        for diagnostic in diagnostics {
            let _ = anstream::stderr().write_all(diagnostic.draw(sources, true).as_bytes());
        }
    }
}
