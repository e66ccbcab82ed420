//! Reads a case: its script, its settings and what it expects.

use texloom::lang::{Canvas, Compiled, Options, Program, Size, Source, compile};
use texloom::render::Depth;

use crate::diagnostics::ExpectedDiagnostic;
use crate::files;
use crate::values::ExpectedValue;

pub struct Case {
    source: Source,
    settings: Vec<(String, String)>,
    size: Option<Size>,
    seed: Option<u32>,
    time: Option<f32>,
    pub depth: Depth,
    pub other_seed: Option<u32>,
    pub outputs: Option<String>,
    pub params: Vec<String>,
    pub values: Vec<ExpectedValue>,
    pub diagnostics: Vec<ExpectedDiagnostic>,
}

impl Case {
    pub fn read(name: &str) -> Result<Case, String> {
        let text = files::read(name)?;
        let mut case = Case {
            source: Source::new(name, expand(&text)),
            settings: Vec::new(),
            size: None,
            seed: None,
            time: None,
            depth: Depth::F32,
            other_seed: None,
            outputs: None,
            params: Vec::new(),
            values: Vec::new(),
            diagnostics: Vec::new(),
        };
        let mut code_line = 1;
        for (number, line) in (1..).zip(text.lines()) {
            if !line.trim().is_empty() && !line.trim_start().starts_with("//") {
                code_line = number;
            }
            case.read_line(line, code_line).ok_or(format!("{name}:{number}: cannot read `{line}`"))?;
        }
        if !case.has_pixels() && case.diagnostics.is_empty() {
            return Err(format!("{name} expects nothing"));
        }
        Ok(case)
    }

    fn read_line(&mut self, line: &str, code_line: usize) -> Option<()> {
        if let Some(setting) = line.strip_prefix("//! ") {
            let (key, value) = setting.split_once(':')?;
            let value = value.trim();
            match key {
                "size" => self.size = Some(value.parse().ok()?),
                "seed" => self.seed = Some(value.parse().ok()?),
                "time" => self.time = Some(value.parse().ok()?),
                "differs from seed" => self.other_seed = Some(value.parse().ok()?),
                "depth" if value == "8" => self.depth = Depth::U8,
                "set" => self.settings.push(value.split_once('=').map(|(name, value)| (name.into(), value.into()))?),
                "outputs" => self.outputs = Some(value.into()),
                "param" => self.params.push(value.into()),
                _ => return None,
            }
        } else if let Some((_, value)) = line.split_once("//=") {
            self.values.push(ExpectedValue::parse(value.trim(), code_line)?);
        } else if let Some((_, entry)) = line.split_once("//~") {
            let (key, text) = entry.trim().split_once(": ")?;
            match ExpectedDiagnostic::new(key, text, &self.source.name, code_line) {
                Some(diagnostic) => self.diagnostics.push(diagnostic),
                None => self.diagnostics.last_mut()?.add(key, text)?,
            }
        }
        Some(())
    }

    /// Whether it compiles, and so has pictures to compare.
    pub fn has_pixels(&self) -> bool {
        let expects_pictures = !self.values.is_empty() || self.outputs.is_some() || self.other_seed.is_some();
        expects_pictures || self.diagnostics.iter().any(|expected| expected.while_rendering)
    }

    pub fn compile(&self, opaque_literals: bool) -> Compiled {
        self.compile_with(Options { opaque_literals, ..Options::default() })
    }

    pub fn compile_with(&self, options: Options) -> Compiled {
        compile(self.source.clone(), &mut files::Modules, &Options { settings: self.settings.clone(), ..options })
    }

    /// The case's settings stand for the command line, so they come before the script's `render`.
    pub fn canvas(&self, program: &Program) -> Canvas {
        // Not square, not a whole number of vectors wide, and with pixel centres that floats hold exactly.
        let small = Size::new(20, 16).unwrap();
        Canvas {
            size: self.size.or(program.defaults.size).unwrap_or(small),
            seed: self.seed.or(program.defaults.seed).unwrap_or(0),
            time: self.time.or(program.defaults.time).unwrap_or(0.0),
            ..program.defaults.canvas()
        }
    }
}

/// Writes out each `«count×text»`.
fn expand(text: &str) -> String {
    let mut parts = text.split('«');
    let mut expanded = parts.next().unwrap().to_string();
    for part in parts {
        let (repetition, rest) = part.split_once('»').unwrap();
        let (count, text) = repetition.split_once('×').unwrap();
        expanded.extend((0..count.parse().unwrap()).map(|index: usize| text.replace('№', &index.to_string())));
        expanded += rest;
    }
    expanded
}
