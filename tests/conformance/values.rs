//! Expected values. They are read here, not by the compiler, so that its faults cannot cancel out.

use texloom::lang::{Output, Size, Sources, Type};

/// Relative for numbers above 1, and absolute below.
const TOLERANCE: f32 = 2e-5;
const SAMPLING_ERROR: f32 = 0.02;

pub struct ExpectedValue {
    pub text: String,
    pub line: usize,
    name: Option<String>,
    form: Form,
    channels: Vec<f32>,
    pixels: Pixels,
}

#[derive(Clone, Copy, PartialEq)]
enum Form {
    Typed(Type),
    /// The sRGB bytes of a colour.
    Hexadecimal,
    /// What an 8-bit file holds.
    Bytes,
}

enum Pixels {
    All,
    Most,
    /// More than 1% of them.
    Some,
    /// Their mean, to within `SAMPLING_ERROR`.
    Mean,
    At([usize; 2]),
}

impl ExpectedValue {
    pub fn parse(text: &str, line: usize) -> Option<ExpectedValue> {
        let (name, rest) = text.split_once(" = ").map_or((None, text), |(name, rest)| (Some(name.into()), rest));
        let (value, pixels) = if let Some((value, place)) = rest.split_once(" at ") {
            let (column, row) = place.split_once(',')?;
            (value, Pixels::At([column.parse().ok()?, row.parse().ok()?]))
        } else {
            let ends = [(" mostly", Pixels::Most), (" sometimes", Pixels::Some), (" on average", Pixels::Mean)];
            ends.into_iter()
                .find_map(|(end, pixels)| Some((rest.strip_suffix(end)?, pixels)))
                .unwrap_or((rest, Pixels::All))
        };
        let (form, channels) = literal(value)?;
        Some(ExpectedValue { text: text.into(), line, name, form, channels, pixels })
    }

    pub fn is_about(&self, output: &Output, sources: &Sources) -> bool {
        match &self.name {
            Some(name) => *name == output.name,
            None => sources.position(output.span.file, output.span.end).0 == self.line,
        }
    }

    /// `picture` is that of an output whose type in the script is `ty`.
    pub fn check(&self, ty: Type, picture: &[Vec<f32>], size: Size) -> Result<(), String> {
        if ![Form::Typed(ty), Form::Bytes].contains(&self.form) && (self.form, ty) != (Form::Hexadecimal, Type::Color) {
            return Err(format!("found a {ty}"));
        }
        let mut wrong = (0..picture.len()).filter(|&index| !self.accepts(&picture[index]));
        let first = match self.pixels {
            Pixels::All => wrong.next(),
            Pixels::Most => wrong.nth(picture.len() / 10),
            Pixels::Some => wrong.nth(picture.len() * 99 / 100 - 1),
            Pixels::Mean => {
                let mean = picture.iter().map(|pixel| pixel[0]).sum::<f32>() / picture.len() as f32;
                return if (mean - self.channels[0]).abs() <= SAMPLING_ERROR {
                    Ok(())
                } else {
                    Err(format!("found {mean}"))
                };
            }
            Pixels::At([column, row]) => Some(row * size.width() + column).filter(|&at| !self.accepts(&picture[at])),
        };
        first
            .map_or(Ok(()), |at| Err(format!("found {:?} at {},{}", picture[at], at % size.width(), at / size.width())))
    }

    fn accepts(&self, pixel: &[f32]) -> bool {
        let agrees = |(index, (&found, &expected)): (usize, (&f32, &f32))| match self.form {
            Form::Typed(Type::Uint | Type::Bool) | Form::Bytes => found == expected,
            Form::Typed(_) => (found - expected).abs() <= TOLERANCE * expected.abs().max(1.0),
            // A hair over half a level, so that a value on the boundary may round either way.
            Form::Hexadecimal => (255.0 * if index < 3 { srgb(found) } else { found } - expected).abs() <= 0.51,
        };
        pixel.len() == self.channels.len() && pixel.iter().zip(&self.channels).enumerate().all(agrees)
    }
}

fn srgb(linear: f32) -> f32 {
    if linear <= 0.003_130_8 { 12.92 * linear } else { 1.055 * linear.powf(1.0 / 2.4) - 0.055 }
}

fn literal(text: &str) -> Option<(Form, Vec<f32>)> {
    Some(if let Some(digits) = text.strip_prefix('#') {
        let rgba = u32::from_str_radix(&format!("{digits:f<8}"), 16).ok()?;
        (Form::Hexadecimal, rgba.to_be_bytes().map(f32::from).into())
    } else if let Some((name, numbers)) = text.strip_suffix(')').and_then(|call| call.split_once('(')) {
        let numbers: Vec<f32> = numbers.split(',').map(|number| number.trim().parse().ok()).collect::<Option<_>>()?;
        let ty = [Type::Vec(2), Type::Vec(3), Type::Vec(4), Type::Color].into_iter().find(|ty| ty.name() == name);
        (ty.map(Form::Typed).or((name == "bytes").then_some(Form::Bytes))?, numbers)
    } else if let Some(digits) = text.strip_suffix('u') {
        let whole = digits.strip_prefix("0x").map_or(digits.parse(), |digits| u32::from_str_radix(digits, 16)).ok()?;
        (Form::Typed(Type::Uint), vec![(whole >> 16) as f32, (whole & 0xffff) as f32])
    } else if let Ok(truth) = text.parse::<bool>() {
        (Form::Typed(Type::Bool), vec![f32::from(truth)])
    } else {
        (Form::Typed(Type::Float), vec![text.parse().ok()?])
    })
}
