//! A pseudo-terminal that runs the REPL, keeps its screen, and decodes the pictures that it is sent.

use std::io::{Read, Write};
use std::process::Child;
use std::sync::Arc;
use std::sync::mpsc::{Receiver, channel};
use std::time::Duration;

use base64::prelude::{BASE64_STANDARD, Engine};
use pty_process::Size;
use pty_process::blocking::{Command, Pty};

use crate::folder::{Folder, Png};

/// The line editor turns bracketed paste on as it starts a prompt, and off as it takes an entry.
pub const PROMPT: &str = "\x1b[?2004h";
const TAKEN: &str = "\x1b[?2004l";
pub const ROWS: u16 = 50;
pub const COLUMNS: u16 = 100;

pub struct Terminal {
    pty: Arc<Pty>,
    child: Child,
    output: Receiver<Vec<u8>>,
    unread: Vec<u8>,
    parser: vt100::Parser,
    /// What came before the first prompt.
    pub greeting: String,
}

#[derive(Debug, PartialEq)]
pub struct Picture {
    pub width: usize,
    pub rgb: Vec<u8>,
}

impl Terminal {
    pub fn open(folder: &Folder, arguments: &str, environment: &[(&str, &str)]) -> Terminal {
        let (pty, slave) = pty_process::blocking::open().unwrap();
        pty.resize(Size::new_with_pixel(ROWS, COLUMNS, 8 * COLUMNS, 16 * ROWS)).unwrap();
        let command = Command::new(env!("CARGO_BIN_EXE_texloom")).args(arguments.split_whitespace()).env_clear();
        let command = command
            .envs([("TERM", "xterm-256color"), ("WGPU_BACKEND", "noop"), ("PATH", "")])
            .env("HOME", folder.path(""));
        let child = command.envs(environment.iter().copied()).current_dir(folder.path("")).spawn(slave).unwrap();
        let (pty, (sender, output)) = (Arc::new(pty), channel());
        let reader = pty.clone();
        std::thread::spawn(move || {
            let mut bytes = vec![0; 1 << 16];
            while let Ok(count @ 1..) = (&*reader).read(&mut bytes) {
                let _ = sender.send(bytes[..count].to_vec());
            }
        });
        let parser = vt100::Parser::new(ROWS.try_into().unwrap(), COLUMNS.try_into().unwrap(), 0);
        let mut terminal = Terminal { pty, child, output, unread: Vec::new(), parser, greeting: String::new() };
        terminal.greeting = terminal.read_until(PROMPT);
        terminal
    }

    pub fn drawing(folder: &Folder, graphics: &str) -> Terminal {
        Terminal::open(folder, "", &[("TEXLOOM_GRAPHICS", graphics)])
    }

    pub fn send(&mut self, keys: &str) {
        (&*self.pty).write_all(keys.as_bytes()).unwrap();
    }

    /// The time limit only turns a hang into a failure.
    #[track_caller]
    fn receive(&mut self, wanted: &str) {
        let bytes = self.output.recv_timeout(Duration::from_secs(120));
        let bytes = bytes.unwrap_or_else(|_| panic!("{wanted:?} never came:\n{}", self.screen().contents()));
        self.parser.process(&bytes);
        self.unread.extend(bytes);
    }

    #[track_caller]
    pub fn read_until(&mut self, end: &str) -> String {
        let mut searched = 0_usize;
        loop {
            if let Some(at) = self.unread[searched..].windows(end.len()).position(|window| window == end.as_bytes()) {
                return super::text(self.unread.drain(..searched + at + end.len()).as_slice());
            }
            searched = self.unread.len().saturating_sub(end.len());
            self.receive(end);
        }
    }

    /// Types an entry, and gives its answer.
    #[track_caller]
    pub fn enter(&mut self, entry: &str) -> String {
        self.send(&format!("{entry}\r"));
        self.answer()
    }

    #[track_caller]
    pub fn answer(&mut self) -> String {
        self.read_until(TAKEN);
        self.read_until(PROMPT)
    }

    /// Types keys, and waits for the screen to hold some text.
    #[track_caller]
    pub fn shows(&mut self, keys: &str, text: &str) {
        self.send(keys);
        while !self.screen().contents().contains(text) {
            self.receive(text);
        }
    }

    /// Abandons the line, and clears the screen.
    pub fn clear(&mut self) {
        self.send("\x03");
        self.answer();
        self.send("\x0c");
        // Only the first of these takes kitty's pictures away.
        self.read_until("\x1b[2J");
        self.read_until("\x1b[J");
    }

    pub fn screen(&self) -> &vt100::Screen {
        self.parser.screen()
    }

    /// The half blocks on the screen, which must be one picture.
    pub fn blocks(&self) -> Picture {
        let (mut width, mut rgb) = (0, Vec::new());
        for row in 0..ROWS {
            let cells = (0..COLUMNS).filter_map(|column| self.screen().cell(row, column));
            let cells: Vec<&vt100::Cell> = cells.filter(|cell| cell.contents() == "▀").collect();
            width = width.max(cells.len());
            for color in cells.iter().map(|cell| cell.fgcolor()).chain(cells.iter().map(|cell| cell.bgcolor())) {
                if let vt100::Color::Rgb(r, g, b) = color {
                    rgb.extend([r, g, b]);
                }
            }
        }
        Picture { width, rgb }
    }

    /// Leaves by Ctrl-D, which must succeed.
    pub fn close(mut self) {
        self.send("\x04");
        assert!(self.child.wait().unwrap().success());
    }
}

impl Drop for Terminal {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

/// Each piece of `output` from `start` up to `end`.
fn between<'a>(output: &'a str, start: &'a str, end: &'a str) -> impl Iterator<Item = &'a str> {
    output.split(start).skip(1).map(move |rest| rest.split_once(end).unwrap().0)
}

impl Picture {
    pub fn of(png: &Png) -> Picture {
        let pixels = png.samples.chunks(png.info.color_type.samples());
        let rgb = pixels.flat_map(|pixel| if let [r, g, b] = *pixel { [r, g, b] } else { [pixel[0]; 3] });
        Picture { width: png.info.width as usize, rgb: rgb.collect() }
    }

    pub fn all_kitty(output: &str) -> Vec<Picture> {
        let (mut pictures, mut data) = (Vec::new(), String::new());
        for (keys, chunk) in between(output, "\x1b_G", "\x1b\\").map(|command| command.split_once(';').unwrap()) {
            let has = |key: &str| keys.split(',').any(|given| given == key);
            assert!(chunk.len() <= 4096 && has("q=2") && data.is_empty() == (has("a=T") && has("f=100")), "{keys}");
            data += chunk;
            if has("m=0") {
                pictures.push(Picture::of(&Png::decode(BASE64_STANDARD.decode(std::mem::take(&mut data)).unwrap())));
            }
        }
        pictures
    }

    #[track_caller]
    pub fn kitty(output: &str) -> Picture {
        let [only] = Picture::all_kitty(output).try_into().unwrap_or_else(|_| panic!("not one picture: {output:.600}"));
        only
    }

    pub fn iterm(output: &str) -> Picture {
        let (keys, data) = between(output, "\x1b]1337;File=", "\x07").next().unwrap().split_once(':').unwrap();
        let file = BASE64_STANDARD.decode(data).unwrap();
        assert!(keys.contains("inline=1") && keys.contains(&format!("size={};", file.len())), "{keys}");
        Picture::of(&Png::decode(file))
    }

    pub fn sixel(output: &str) -> Picture {
        let mut rest = between(output, "\x1bP", "\x1b\\").next().unwrap().split_once('q').unwrap().1;
        let (mut picture, mut palette) = (Picture { width: 0, rgb: Vec::new() }, [[0; 3]; 256]);
        let (mut x, mut y, mut color, mut count) = (0, 0, 0, 1);
        while let Some(command) = rest.bytes().next() {
            let end = 1 + rest[1..].find(|c: char| !c.is_ascii_digit() && c != ';').unwrap_or(rest.len() - 1);
            let numbers: Vec<usize> = rest[1..end].split_terminator(';').map(|text| text.parse().unwrap()).collect();
            rest = &rest[end..];
            match (command, &numbers[..]) {
                (b'"', &[1, 1, width, height]) => picture = Picture { width, rgb: vec![0; 3 * width * height] },
                (b'#', &[index, 2, r, g, b]) => {
                    palette[index] = [r, g, b].map(|share| ((share * 255 + 50) / 100) as u8)
                }
                (b'#', &[index]) => color = index,
                (b'!', &[times]) => count = times,
                (b'$', []) => x = 0,
                (b'-', []) => (x, y) = (0, y + 6),
                (b'?'..=b'~', []) => {
                    for row in (0..6).filter(|row| (command - b'?') >> row & 1 == 1) {
                        let run = &mut picture.rgb[3 * ((y + row) * picture.width + x)..][..3 * count];
                        run.copy_from_slice(&palette[color].repeat(count));
                    }
                    x += std::mem::replace(&mut count, 1);
                }
                _ => panic!("no sixel command: {} {numbers:?}", char::from(command)),
            }
        }
        picture
    }

    pub fn size(&self) -> [usize; 2] {
        [self.width, self.rgb.len() / 3 / self.width]
    }

    pub fn mean_difference(&self, other: &Picture) -> f32 {
        assert!(self.width == other.width && self.rgb.len() >= other.rgb.len());
        self.rgb.iter().zip(&other.rgb).map(|(a, b)| f32::from(a.abs_diff(*b))).sum::<f32>() / other.rgb.len() as f32
    }
}
