//! Shows a value: as text if it is a constant, and otherwise as pictures.

mod look;
mod maps;
mod show;
mod sizing;

pub use look::{INPUT, Look};
pub use maps::{Map, number};

/// How the session is looked at. Nothing here changes the script.
#[derive(Clone, Copy, Debug, Default)]
pub struct View {
    pub scale: Scale,
    /// Twice each way, if the script tiles.
    pub repeats: bool,
    pub is_lit: bool,
    pub zoom: Option<Zoom>,
}

#[derive(Clone, Copy, Debug, Default)]
pub enum Scale {
    /// To leave the text above it in sight.
    Small,
    #[default]
    Usual,
    /// As large as the script's size and the window allow.
    Large,
}

#[derive(Clone, Copy, Debug)]
pub struct Zoom {
    pub factor: f64,
    /// The `p` in the middle, if not that of the whole picture.
    pub center: Option<[f64; 2]>,
}
