//! Renders a view into an image file, with the bytes that `texloom render` gives.

use std::fs::File;
use std::io::{self, Write};
use std::path::Path;

use texloom_lang::{self as lang, limits};
use texloom_render::Channels;
use texloom_render::encode::{self, Animation, Choices, Encoding, Format, WriteError};

use super::View;
use crate::place::{self, Place};
use crate::{Compression, Diagnostic, Error, Result};

/// The options that only a file has.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct FileOptions {
    choices: Choices,
    frames: Option<u32>,
}

impl View<'_> {
    /// Renders the output to a file, whose extension picks the format, and returns any warnings.
    ///
    /// The file appears whole or not at all, and is never one that the script read.
    ///
    /// ```
    /// # let folder = tempfile::tempdir().unwrap();
    /// # let path = folder.path().join("clouds.png");
    /// texloom::Program::new("fbm(p * 4)")?.view().size(256, 256).save(&path)?;
    /// # Ok::<(), texloom::Error>(())
    /// ```
    pub fn save(&self, path: impl AsRef<Path>) -> Result<Vec<Diagnostic>> {
        let path = path.as_ref();
        let refuse = |reason: &str| Error::Argument(format!("cannot write `{}`: {reason}", path.display()));
        let format = Format::of_path(path).map_err(|reason| refuse(&reason))?;
        let Place::File(target) = place::locate(path).map_err(Error::at(path))? else {
            return self.encode(format, File::options().write(true).open(path).map_err(Error::at(path))?, Some(path));
        };
        if self.program.files().iter().any(|input| place::identity(input) == place::identity(&target)) {
            return Err(refuse("the script reads it"));
        }
        // The error's own text would name the hidden file.
        let hidden = place::successor(&target).map_err(|error| Error::at(path)(error.kind().into()))?;
        let warnings = self.encode(format, hidden.as_file(), Some(path))?;
        hidden.persist(&target).map_err(|failed| Error::at(path)(failed.error))?;
        Ok(warnings)
    }

    /// The same to a writer, in the format that has this extension.
    ///
    /// ```
    /// let mut png = Vec::new();
    /// texloom::Program::new("fbm(p * 4)")?.view().size(64, 64).write("png", &mut png)?;
    /// assert!(png.starts_with(b"\x89PNG"));
    /// # Ok::<(), texloom::Error>(())
    /// ```
    pub fn write(&self, extension: &str, out: impl Write + Send) -> Result<Vec<Diagnostic>> {
        self.encode(extension.parse().map_err(|known| Error::Argument(format!("the format {known}")))?, out, None)
    }

    /// The bits of a sample in a file. The default is the script's, or 16 for `height`, or the format's usual.
    ///
    /// ```
    /// let program = texloom::Program::new("fbm(p * 4)")?;
    /// let view = program.view().size(8, 8).depth(16);
    /// assert!(view.write("png", Vec::new()).is_ok());
    /// assert!(view.write("jpg", Vec::new()).is_err());
    /// # Ok::<(), texloom::Error>(())
    /// ```
    pub fn depth(mut self, bits: u8) -> Self {
        self.file.choices.bits = Some(bits);
        self
    }

    /// From 1 to 100, for JPEG and WebP.
    ///
    /// ```
    /// texloom::Program::new("fbm(p * 4)")?.view().size(64, 64).quality(80).write("jpg", Vec::new())?;
    /// # Ok::<(), texloom::Error>(())
    /// ```
    pub fn quality(mut self, quality: u8) -> Self {
        self.file.choices.quality = Some(quality);
        self
    }

    /// How a DDS or KTX2 file is compressed. The default suits the output: BC4, BC5 or BC7.
    ///
    /// ```
    /// let program = texloom::Program::new("fbm(p * 4)")?;
    /// let mut dds = Vec::new();
    /// program.view().size(64, 64).compression(texloom::Compression::None).write("dds", &mut dds)?;
    /// assert!(dds.len() > 64 * 64);
    /// # Ok::<(), texloom::Error>(())
    /// ```
    pub fn compression(mut self, compression: Compression) -> Self {
        self.file.choices.compression = Some(compression);
        self
    }

    /// Puts every mipmap in a DDS or KTX2 file.
    ///
    /// ```
    /// texloom::Program::new("fbm(p * 4)")?.view().size(64, 64).mips().write("ktx2", Vec::new())?;
    /// # Ok::<(), texloom::Error>(())
    /// ```
    pub fn mips(mut self) -> Self {
        self.file.choices.mips = true;
        self
    }

    /// The frames of a GIF or an animated PNG, over the [duration](View::duration). The default is the script's, or 1.
    ///
    /// ```
    /// texloom::Program::new("fract(p.x + phase)")?.view().size(16, 16).frames(8).write("gif", Vec::new())?;
    /// # Ok::<(), texloom::Error>(())
    /// ```
    pub fn frames(mut self, frames: u32) -> Self {
        self.file.frames = Some(frames);
        self
    }

    fn encoding(&self, format: Format, output: &lang::Output) -> Result<Encoding> {
        let (FileOptions { choices, frames }, program) = (self.file, &*self.program.inner);
        let frames = frames.or(program.defaults.frames).unwrap_or(1);
        if !(1..=limits::FRAMES).contains(&frames) {
            return Err(Error::Argument(format!("an animation has from 1 to {} frames, not {frames}", limits::FRAMES)));
        } else if let Some(quality) = choices.quality.filter(|quality| !(1..=100).contains(quality)) {
            return Err(Error::Argument(format!("a quality is from 1 to 100, not {quality}")));
        } else if frames > 1 && !format.animates() {
            let extension = format.extension();
            return Err(Error::Argument(format!(".{extension} holds one frame, not {frames}; use `View::frames(1)`")));
        }
        let animation = (frames > 1).then_some(Animation { frames, duration: self.canvas.duration });
        Ok(Encoding { animation, ..Encoding::for_output(format, program, output).with(choices) })
    }

    fn encode(&self, format: Format, out: impl Write + Send, path: Option<&Path>) -> Result<Vec<Diagnostic>> {
        let index = self.chosen()?;
        let output = &self.program.inner.outputs[index];
        let encoding = self.encoding(format, output)?;
        let mut order = self.order([index], encoding.depth(), Channels::Fewest)?;
        order.canvas.frames = encoding.animation.map_or(1, |animation| animation.frames);
        let failed = |source: io::Error| Error::Io { path: path.map(Path::to_path_buf), source };
        // The plan is bound on a GPU too: only known values show that a colour is opaque, and needs no alpha.
        order.with_plan(self.program, |plan| {
            let (warnings, size, layout) = (self.admit(plan, &order)?, plan.size(), plan.layouts()[0]);
            encoding.check(size, layout).map_err(Error::Argument)?;
            let encoder = encoding.encoder(out, size, layout).map_err(failed)?;
            let written = encode::write(&self.device.0, plan, order.canvas.frames, vec![encoder], &self.progress);
            let written = written.map_err(|error| match error {
                WriteError::Device(error) => Error::of_device(error),
                WriteError::Encoder(_, error) => failed(error),
            })?;
            let name = path.map_or_else(|| format!(".{}", format.extension()), |path| path.display().to_string());
            let mut found = encode::losses(output, name, encoding.caveats(layout));
            found.extend(encode::standstill(&self.program.inner, &[output], order.canvas.frames));
            Ok([warnings, self.program.check(found.into_iter().chain(written.diagnostics))?].concat())
        })
    }
}
