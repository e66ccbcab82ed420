//! The options of every command that takes scripts.

use std::path::PathBuf;

use clap::Args;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use texloom::lang::{Canvas, Defaults, Grid, Options, Region, Size, Tile, limits};

use super::finite;

#[derive(Args, Clone, Default)]
pub struct Scripts {
    /// A script file, or `-` for standard input
    #[arg(value_name = "SCRIPT", required_unless_present = "source")]
    pub paths: Vec<PathBuf>,
    /// A script given as text
    #[arg(short = 'e', value_name = "SOURCE", allow_hyphen_values = true, conflicts_with = "paths")]
    pub source: Option<String>,
    /// Set a parameter, as in `scale=5`, `tint=#ff8000` or `offset=0.5,2`
    #[arg(long = "set", value_name = "NAME=VALUE", value_parser = setting)]
    pub settings: Vec<(String, String)>,
    /// Let scripts read below this folder too
    #[arg(long, value_name = "DIR")]
    pub allow: Vec<PathBuf>,
    /// Pixels, as `1024` or `1000x300` [default: the script's, or 1024]
    #[arg(long)]
    size: Option<Size>,
    /// Change every noise [default: the script's, or 0]
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    seed: Option<u32>,
    /// The value of `time`, in seconds [default: the script's, or 0]
    #[arg(long, value_name = "T", allow_negative_numbers = true, value_parser = finite)]
    time: Option<f32>,
    /// The seconds in which `phase` goes from 0 to 1, and after which a loop repeats [default: the script's, or 1]
    #[arg(long, value_name = "T", value_parser = seconds)]
    pub duration: Option<f32>,
    /// Make the picture wrap without a seam; `--tile=x` or `--tile=y` for one axis, `--tile=false` for none
    #[arg(long, value_name = "AXES", num_args = 0..=1, require_equals = true, default_missing_value = "xy")]
    tile: Option<Tile>,
    /// Make the animation repeat without a jump
    #[arg(long = "loop", value_name = "BOOL", num_args = 0..=1, require_equals = true, default_missing_value = "true")]
    looped: Option<bool>,
    /// Show this window of the plane of `p`
    #[arg(long, value_name = "X0,Y0,X1,Y1", allow_hyphen_values = true)]
    region: Option<Region>,
    /// Where samples lie: `corners` puts them on the borders, so that neighbouring heightmaps share an edge
    #[arg(long, default_value = "centers", value_parser = PossibleValuesParser::new(["centers", "corners"]).map(grid))]
    grid: Grid,
    /// Average N x N samples for each pixel [default: the script's, or 1]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u8).range(1..=i64::from(limits::AA)))]
    aa: Option<u8>,
    /// Round with noise, which hides the banding of 8-bit gradients
    #[arg(long, value_name = "BOOL", num_args = 0..=1, require_equals = true, default_missing_value = "true")]
    dither: Option<bool>,
}

impl Scripts {
    /// What the compiler needs of them.
    pub fn options(&self) -> Options {
        Options { settings: self.settings.clone(), tile: self.tile, looped: self.looped, ..Options::default() }
    }

    /// The command line comes before the script's own defaults.
    pub fn canvas(&self, defaults: &Defaults) -> Canvas {
        let own = defaults.canvas();
        Canvas {
            size: self.size.unwrap_or(own.size),
            seed: self.seed.unwrap_or(own.seed),
            time: self.time.unwrap_or(own.time),
            duration: self.duration.unwrap_or(own.duration),
            frames: own.frames,
            region: self.region,
            grid: self.grid,
            aa: self.aa.unwrap_or(own.aa),
            dither: self.dither.unwrap_or(own.dither),
        }
    }
}

fn setting(text: &str) -> Result<(String, String), &'static str> {
    let (name, value) = text.split_once('=').ok_or("a setting looks like `scale=5`")?;
    Ok((name.trim().into(), value.into()))
}

fn seconds(text: &str) -> Result<f32, &'static str> {
    finite(text).ok().filter(|seconds| *seconds > 0.0).ok_or("expected a number of seconds above 0")
}

fn grid(name: String) -> Grid {
    if name == "corners" { Grid::Corners } else { Grid::Centers }
}
