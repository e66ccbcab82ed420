//! The options of `preview`.

use clap::Args;

use super::{DeviceChoice, Scripts};

#[derive(Args)]
pub struct Preview {
    #[command(flatten)]
    pub scripts: Scripts,
    /// Where to render
    #[arg(long, value_enum, default_value_t = DeviceChoice::Auto)]
    pub device: DeviceChoice,
    /// The port to listen on, at 127.0.0.1 [default: any free one]
    #[arg(long, value_name = "N", default_value_t = 0, hide_default_value = true)]
    pub port: u16,
    /// Only print the page's address; by default a browser opens it, if standard output is a terminal
    #[arg(long)]
    pub no_open: bool,
}
