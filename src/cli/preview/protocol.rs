//! The JSON that the page sends and gets. `page/server.js` has the same types.

use serde::{Deserialize, Serialize};
use texloom::lang::{Diagnostic, Program, Region, Severity, Sources, Type};

/// What the page overrides. The rest comes from the command line, or else from the script.
#[derive(Clone, Debug, Default, PartialEq, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Settings {
    /// The version of the script that they are for.
    pub version: Option<u64>,
    /// Names and values, as `--set` takes them.
    pub set: Vec<(String, String)>,
    pub size: Option<[u64; 2]>,
    pub region: Option<[f64; 4]>,
    pub seed: Option<u32>,
    pub time: Option<f32>,
    pub tile: Option<String>,
    pub looped: Option<bool>,
}

/// Pictures to render.
#[derive(Clone, Debug, PartialEq, Deserialize)]
pub struct Order {
    pub settings: Settings,
    pub targets: Vec<Wanted>,
    /// A picture with a longer side is reduced to this.
    pub longest: usize,
}

#[derive(Clone, Debug, PartialEq, Deserialize)]
pub struct Wanted {
    pub name: String,
    /// Floats rather than bytes.
    pub float: bool,
}

/// Files to write a command for.
#[derive(Deserialize)]
pub struct Files {
    pub settings: Settings,
    /// Every output if there is none.
    pub only: Option<String>,
    /// An extension. PNG if there is none.
    pub format: Option<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Purpose {
    /// To come at once, as a draft if need be.
    Hasty,
    Finished,
    /// To show every output, and what is wrong with any.
    Thumbnails,
}

/// A request's place among those of one open page.
#[derive(Clone, Copy, Debug, Deserialize)]
pub struct Turn {
    pub page: u32,
    pub turn: u64,
}

/// Why a request gets no answer.
#[derive(Debug)]
pub enum Refusal {
    /// The page has since asked for something else, or the script has changed.
    Overtaken,
    /// The script does not compile or render with these settings.
    Faults(Vec<Message>),
    /// The request makes no sense.
    Invalid(String),
}

impl From<String> for Refusal {
    fn from(reason: String) -> Refusal {
        Refusal::Invalid(reason)
    }
}

#[derive(Clone, Debug, Serialize)]
pub struct Message {
    pub severity: &'static str,
    pub message: String,
    /// The lines of the script, with their labels.
    pub excerpt: String,
}

impl Message {
    pub fn error(message: String) -> Message {
        Message { severity: "error", message, excerpt: String::new() }
    }

    pub fn warning(message: String) -> Message {
        Message { severity: "warning", ..Message::error(message) }
    }

    pub fn all(sources: &Sources, diagnostics: &[Diagnostic]) -> Vec<Message> {
        let message = |diagnostic: &Diagnostic| {
            let severity = match diagnostic.severity {
                Severity::Error => "error",
                Severity::Warning => "warning",
                Severity::Note => "note",
            };
            let drawn = diagnostic.draw(sources, false);
            // A drawing's first line is the message again.
            let excerpt = drawn.trim_end().split_once('\n').map_or(drawn.as_str(), |(_, excerpt)| excerpt);
            Message { severity, message: diagnostic.message.clone(), excerpt: excerpt.into() }
        };
        diagnostics.iter().map(message).collect()
    }
}

#[derive(Serialize)]
pub struct Param {
    name: String,
    r#type: String,
    value: Vec<f32>,
    range: Option<[f32; 2]>,
    step: Option<f32>,
    fixed: bool,
}

impl Param {
    pub fn all(program: &Program) -> Vec<Param> {
        let param = |param: &texloom::lang::Param| Param {
            name: param.name.clone(),
            r#type: param.ty.to_string(),
            value: components(param, program),
            range: param.range,
            step: param.step,
            fixed: param.fixed,
        };
        program.params.iter().map(param).collect()
    }
}

/// The value that a parameter has in its program.
pub fn components(param: &texloom::lang::Param, program: &Program) -> Vec<f32> {
    let number = |bits: u32| if param.ty == Type::Bool { bits as f32 } else { f32::from_bits(bits) };
    param.bits(&program.slots).iter().copied().map(number).collect()
}

pub fn corners(region: Region) -> [f64; 4] {
    let ([x0, y0], [x1, y1]) = (region.low(), region.high());
    [x0, y0, x1, y1]
}

/// The state of the file.
#[derive(Serialize)]
pub struct Revision {
    pub version: u64,
    pub name: String,
    pub messages: Vec<Message>,
    /// The last version that compiled.
    pub script: Option<Outline>,
}

/// What the page needs of a script to lay out its controls.
#[derive(Serialize)]
pub struct Outline {
    pub version: u64,
    pub outputs: Vec<Output>,
    pub params: Vec<Param>,
    /// The command line's `--set`s, which the page takes as its own first changes.
    pub set: Vec<(String, String)>,
    pub size: [usize; 2],
    pub region: Option<[f64; 4]>,
    pub seed: u32,
    pub time: f32,
    pub duration: f32,
    pub motion: &'static str,
    pub tile: &'static str,
    pub looped: bool,
}

#[derive(Serialize)]
pub struct Output {
    pub name: String,
    pub r#type: String,
}

#[derive(Default, Serialize)]
pub struct Frame {
    /// None if there is an error.
    pub pictures: Vec<Picture>,
    /// Whether asking again, without haste, gives a better one.
    pub draft: bool,
    pub messages: Vec<Message>,
    pub params: Vec<Param>,
    pub device: &'static str,
    pub milliseconds: f32,
    /// How many shaders the GPU has compiled since it was opened.
    pub shaders: usize,
}

#[derive(Serialize)]
pub struct Picture {
    pub name: String,
    pub width: usize,
    pub height: usize,
    pub channels: usize,
    pub window: [f64; 4],
    #[serde(skip)]
    pub samples: Vec<u8>,
}

impl Frame {
    /// The length of the JSON, the JSON, and each picture's samples from a multiple of four bytes on.
    /// Compressing them would take longer than sending them.
    pub fn to_bytes(&self) -> Vec<u8> {
        let head = to_json(self);
        let mut bytes = [&(head.len() as u32).to_le_bytes(), head.as_slice()].concat();
        bytes.reserve(self.pictures.iter().map(|picture| picture.samples.len() + 3).sum());
        for picture in &self.pictures {
            bytes.resize(bytes.len().next_multiple_of(4), 0);
            bytes.extend_from_slice(&picture.samples);
        }
        bytes
    }
}

pub fn to_json(value: &impl Serialize) -> Vec<u8> {
    serde_json::to_vec(value).expect("these types have only strings as keys")
}
