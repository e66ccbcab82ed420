//! The `render` command that gives what the page shows. The download is that command, run.

use std::borrow::Cow;
use std::ffi::OsString;
use std::io::{self, Write};
use std::path::Path;
use std::process::{Command, Stdio};

use clap::ValueEnum;
use texloom::lang::Grid;
use texloom::render::encode::Format;

use super::protocol::{Files, Message, Refusal};
use super::scene::{self, Scene, Version};
use crate::cli::args::DeviceChoice;

pub struct RenderCommand<'a> {
    version: &'a Version,
    path: Option<OsString>,
    options: Vec<OsString>,
}

impl<'a> RenderCommand<'a> {
    /// It names only what differs from the script's own choices.
    pub fn new(
        version: &'a Version,
        choice: DeviceChoice,
        Files { settings, only, format }: &Files,
    ) -> Result<RenderCommand<'a>, Refusal> {
        let (scene, scripts) = (version.scene(settings)?, &version.scripts);
        only.as_ref().map(|name| scene.output(name)).transpose()?;
        let format =
            format.as_deref().map(str::parse::<Format>).transpose().map_err(|known| format!("the format {known}"))?;
        let mut options: Vec<OsString> = only.iter().flat_map(|name| ["--only".into(), name.into()]).collect();
        options
            .extend(settings.set.iter().flat_map(|(name, value)| ["--set".into(), format!("{name}={value}").into()]));
        options.extend(picture_options(&scene).into_iter().map(OsString::from));

        let given = scripts.options();
        let (wrap, plain) = (scene.program.wrap, version.wrap());
        if given.tile.is_some() || wrap.tile != plain.tile {
            options.push(switch("--tile", scene::axes(wrap.tile), "xy").into());
        }
        if given.looped.is_some() || wrap.looped != plain.looped {
            options.push(switch("--loop", &wrap.looped.to_string(), "true").into());
        }
        if let Some(format) = format.filter(|format| *format != Format::Png) {
            options.extend(["--format".into(), format.extension().into()]);
        }
        options.extend(scripts.allow.iter().flat_map(|folder| ["--allow".into(), operand(folder)]));
        if let Some(device) = choice.to_possible_value().filter(|_| choice != DeviceChoice::Auto) {
            options.extend(["--device".into(), device.get_name().into()]);
        }
        Ok(RenderCommand { version, path: scripts.paths.first().map(|path| operand(path)), options })
    }

    /// For a POSIX shell, or on Windows for PowerShell, in the folder where the preview was started.
    pub fn line(&self) -> String {
        // A terminal could act on a control character as it is pasted. In a script they mean nothing.
        let is_control = |c: char| c.is_control() && !matches!(c, '\n' | '\t');
        let text =
            || self.version.source.text.replace("\r\n", "\n").replace('\r', "\n").trim_end().replace(is_control, " ");
        let script = self.path.clone().map_or_else(|| vec!["-e".into(), text().into()], |path| vec![path]);
        let words = script.iter().chain(&self.options).map(|word| quoted(&word.to_string_lossy()).into_owned());
        format!("texloom render {}", words.collect::<Vec<_>>().join(" "))
    }

    /// The file that it writes, if it is for one output.
    pub fn run(&self) -> Result<Vec<u8>, Refusal> {
        let fault =
            |excerpt: String| Refusal::Faults(vec![Message { excerpt, ..Message::error("`render` failed".into()) }]);
        let output = self.output().map_err(|error| fault(error.to_string()))?;
        if output.status.success() {
            Ok(output.stdout)
        } else {
            Err(fault(String::from_utf8_lossy(&output.stderr).into()))
        }
    }

    fn output(&self) -> io::Result<std::process::Output> {
        let mut command = Command::new(std::env::current_exe()?);
        command.arg("render").arg(self.path.as_deref().unwrap_or("-".as_ref())).args(&self.options).args(["-o", "-"]);
        command.env("NO_COLOR", "1").env_remove("CLICOLOR_FORCE");
        let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn()?;
        if let (Some(mut input), None) = (child.stdin.take(), &self.path) {
            // If it stops reading, its own message says why.
            let _ = input.write_all(self.version.source.text.as_bytes());
        }
        child.wait_with_output()
    }
}

fn picture_options(Scene { program, canvas, .. }: &Scene) -> Vec<String> {
    let own = program.defaults.canvas();
    let is_square = canvas.size.width() == canvas.size.height();
    let size = if is_square { canvas.size.width().to_string() } else { canvas.size.to_string() };
    let options = [
        ("--size", (canvas.size != own.size).then_some(size)),
        ("--seed", (canvas.seed != own.seed).then(|| canvas.seed.to_string())),
        ("--time", (canvas.time != own.time).then(|| canvas.time.to_string())),
        ("--frames", (canvas.frames != own.frames).then(|| canvas.frames.to_string())),
        ("--duration", (canvas.duration != own.duration).then(|| canvas.duration.to_string())),
        ("--region", canvas.region.map(|region| region.to_string())),
        ("--grid", (canvas.grid == Grid::Corners).then(|| "corners".into())),
        ("--aa", (canvas.aa != own.aa).then(|| canvas.aa.to_string())),
    ];
    let valued = options.into_iter().filter_map(|(name, value)| Some([name.into(), value?])).flatten();
    valued
        .chain((canvas.dither != own.dither).then(|| switch("--dither", &canvas.dither.to_string(), "true")))
        .collect()
}

/// An option whose value can be left out when it is the usual one.
fn switch(name: &str, value: &str, usual: &str) -> String {
    if value == usual { name.into() } else { format!("{name}={value}") }
}

/// A path that cannot be taken for an option.
fn operand(path: &Path) -> OsString {
    if path.as_os_str().as_encoded_bytes().starts_with(b"-") { Path::new(".").join(path).into() } else { path.into() }
}

fn quoted(word: &str) -> Cow<'_, str> {
    let marks = if cfg!(windows) { r"-_./=\:" } else { "-_./=," };
    if !word.is_empty()
        && !word.starts_with('=')
        && word.chars().all(|c| c.is_ascii_alphanumeric() || marks.contains(c))
    {
        word.into()
    } else if cfg!(windows) {
        // PowerShell takes curly quotes for straight ones.
        let doubled = word.chars().flat_map(|c| std::iter::repeat_n(c, if "'‘’‚‛".contains(c) { 2 } else { 1 }));
        format!("'{}'", doubled.collect::<String>()).into()
    } else {
        shlex::Quoter::new().allow_nul(true).quote(word).unwrap_or_default()
    }
}
