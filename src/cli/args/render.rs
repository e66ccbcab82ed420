//! The options of `render`.

use std::num::NonZeroU16;
use std::path::PathBuf;

use clap::Args;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use texloom::lang::limits;
use texloom::render::encode::preset::Preset;
use texloom::render::encode::{Compression, Format, Sheet};

use super::{DeviceChoice, Scripts, finite, named};

#[derive(Args)]
pub struct Render {
    #[command(flatten)]
    pub scripts: Scripts,
    /// A path whose extension picks the format, a folder, or `-`. `{name}` (the output), `{script}` and
    /// `{frame}` expand [default: {script}.png, with _{name} for several outputs and _{frame} for frames]
    #[arg(short, long, value_name = "PATH")]
    pub output: Option<PathBuf>,
    /// The format, where no extension gives it: png, apng, jpg, webp, tif, tga, exr, raw, r16, dds, ktx2, gif or npy
    #[arg(long, value_name = "EXTENSION", value_parser = extension)]
    pub format: Option<String>,
    /// Render only this output; may be repeated
    #[arg(long, value_name = "NAME", value_delimiter = ',')]
    pub only: Vec<String>,
    /// Pack and name a material's outputs for an engine
    #[arg(long, value_name = "ENGINE", ignore_case = true, value_parser = named::<Preset>(&Preset::NAMES))]
    pub preset: Option<Preset>,
    /// Bits a sample [default: the format's usual, or 16 for an output named `height`]
    #[arg(long, value_parser = PossibleValuesParser::new(["8", "16", "32"]).try_map(|bits| bits.parse::<u8>()))]
    pub depth: Option<u8>,
    /// From 1 to 100, for JPEG and WebP [default: 92 for JPEG; WebP is lossless]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u8).range(1..=100))]
    pub quality: Option<u8>,
    /// For DDS and KTX2 [default: bc4 for a number, bc5 for a normal or a vec2, otherwise bc7; none at 16 bits]
    #[arg(long, value_name = "KIND", ignore_case = true, value_parser = named::<Compression>(&Compression::NAMES))]
    pub compression: Option<Compression>,
    /// Put mipmaps in DDS and KTX2
    #[arg(long)]
    pub mips: bool,
    /// Render this many frames over the duration [default: the script's, or 1]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..=i64::from(limits::FRAMES)))]
    pub frames: Option<u32>,
    /// Lay the frames out in one picture, as in `8x8`. Each is of `--size`
    #[arg(long, value_name = "COLUMNSxROWS")]
    pub sheet: Option<Sheet>,
    /// Render again whenever a script, or a file that it reads, changes
    #[arg(long)]
    pub watch: bool,
    /// Where to render
    #[arg(long, value_enum, default_value_t = DeviceChoice::Auto)]
    pub device: DeviceChoice,
    /// CPU threads for rendering and encoding [default: every core]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024).try_map(NonZeroU16::try_from))]
    pub threads: Option<NonZeroU16>,
    /// The most pixels times frames times operations to accept for one script
    #[arg(long, value_name = "N", default_value = "1e13", value_parser = finite)]
    pub max_work: f32,
    /// Print the milliseconds of each stage as a line of JSON
    #[arg(long)]
    pub timings: bool,
}

fn extension(text: &str) -> Result<String, String> {
    let extension = text.trim_start_matches('.').to_ascii_lowercase();
    extension.parse::<Format>().map(|_| extension)
}
