//! A temporary folder to run the command in.

use std::fs;
use std::io::{Cursor, Write};
use std::path::PathBuf;
use std::process::{Command, Stdio};

pub struct Folder(tempfile::TempDir);

pub struct Run {
    pub status: Option<i32>,
    pub stdout: Vec<u8>,
    pub stderr: String,
}

pub struct Png {
    pub info: png::Info<'static>,
    pub samples: Vec<u8>,
}

impl Folder {
    pub fn with(files: &[(&str, &str)]) -> Folder {
        let folder = Folder(tempfile::tempdir().unwrap());
        files.iter().for_each(|(name, text)| folder.write(name, text.as_bytes()));
        folder
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, bytes: &[u8]) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), bytes).unwrap();
    }

    pub fn read(&self, name: &str) -> Vec<u8> {
        fs::read(self.path(name)).unwrap()
    }

    pub fn names(&self) -> Vec<String> {
        let mut names: Vec<String> = fs::read_dir(self.0.path())
            .unwrap()
            .map(|entry| entry.unwrap().file_name().into_string().unwrap())
            .collect();
        names.sort();
        names
    }

    /// The command with these space-separated arguments, on a machine that seems to have no GPU.
    pub fn command(&self, arguments: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_texloom"));
        command.args(arguments.split_whitespace()).current_dir(self.0.path());
        command.env("WGPU_BACKEND", "noop").env_remove("CLICOLOR_FORCE");
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        command
    }

    pub fn run(&self, arguments: &str) -> Run {
        Run::of(&mut self.command(arguments), b"")
    }

    pub fn png(&self, name: &str) -> Png {
        Png::decode(self.read(name))
    }

    /// The header's text and the samples.
    pub fn npy(&self, name: &str) -> (String, Vec<f32>) {
        let file = self.read(name);
        let start = 10 + usize::from(u16::from_le_bytes([file[8], file[9]]));
        assert!(file.starts_with(b"\x93NUMPY\x01\x00") && start % 64 == 0 && file[start - 1] == b'\n');
        let samples = file[start..].as_chunks().0.iter().map(|bytes| f32::from_le_bytes(*bytes)).collect();
        (String::from_utf8(file[10..start].into()).unwrap(), samples)
    }
}

impl Run {
    pub fn of(command: &mut Command, input: &[u8]) -> Run {
        let mut child = command.spawn().unwrap();
        child.stdin.take().unwrap().write_all(input).unwrap();
        let output = child.wait_with_output().unwrap();
        Run { status: output.status.code(), stdout: output.stdout, stderr: String::from_utf8(output.stderr).unwrap() }
    }

    /// Asserts that it succeeded without a message, and returns its results.
    #[track_caller]
    pub fn quietly(self) -> String {
        assert_eq!((self.status, self.stderr.as_str()), (Some(0), ""));
        String::from_utf8_lossy(&self.stdout).into()
    }

    /// Asserts the exit status, and that the messages hold `text`.
    #[track_caller]
    pub fn says(&self, status: i32, text: &str) {
        assert!(
            self.status == Some(status) && self.stderr.contains(text),
            "status {:?}:\n{}",
            self.status,
            self.stderr
        );
    }
}

impl Png {
    pub fn decode(file: Vec<u8>) -> Png {
        let mut options = png::DecodeOptions::default();
        options.set_ignore_adler32(false);
        let mut reader = png::Decoder::new_with_options(Cursor::new(file), options).read_info().unwrap();
        let mut samples = vec![0; reader.output_buffer_size().unwrap()];
        reader.next_frame(&mut samples).unwrap();
        reader.finish().unwrap();
        Png { info: reader.info().clone(), samples }
    }
}
