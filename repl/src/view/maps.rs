//! Renders each output twice over in one plan: as a file would hold it, and as floats for its range.

use rayon::prelude::*;
use texloom_lang::{Canvas, Diagnostic, Program, Type};
use texloom_render::{Binding, Depth, Device, Error, MAX_WORK, Plan, Progress, Target};

use crate::terminal::Picture;

pub struct Map {
    pub name: String,
    pub ty: Type,
    pub picture: Picture,
    /// Each pixel's components, unclamped. A colour's are linear.
    values: Vec<f32>,
    /// The least and greatest finite component, leaving out a colour's alpha.
    pub range: [f32; 2],
}

fn targets(program: &Program) -> Vec<Target> {
    (0..program.outputs.len())
        .flat_map(|output| [Depth::U8, Depth::F32].map(|depth| Target { output, depth }))
        .collect()
}

pub fn plan(program: &Program, canvas: Canvas) -> Plan {
    Plan::new(program, canvas, &targets(program), Binding::Parameters)
}

/// An error if the plan is past the limit on work or memory.
pub fn excess(program: &Program, plan: &Plan) -> Option<Diagnostic> {
    let error = texloom_render::excess(program, plan, &targets(program), 1, MAX_WORK)?;
    Some(error.help("choose a smaller `:size`, or simplify it"))
}

/// The maps, and what their pixels showed to be wrong.
pub fn render(
    program: &Program,
    plan: &Plan,
    device: &Device,
    progress: &Progress,
) -> Result<(Vec<Map>, Vec<Diagnostic>), Error> {
    let (images, found) = device.render_with(plan, progress)?;
    let (outputs, size) = (&program.outputs, plan.size());
    let maps = outputs.par_iter().zip(images.par_chunks(2)).map(|(output, pair)| {
        let values: Vec<f32> = pair[1].as_chunks().0.iter().map(|bytes| f32::from_le_bytes(*bytes)).collect();
        let range = match output.ty {
            Type::Color => range(values.as_chunks::<4>().0.iter().flat_map(|&[r, g, b, _]| [r, g, b])),
            _ => range(values.iter().copied()),
        };
        Map { name: output.name.clone(), ty: output.ty, picture: Picture::new(size, &pair[0]), values, range }
    });
    Ok((maps.collect(), found))
}

fn range(values: impl Iterator<Item = f32>) -> [f32; 2] {
    let widen = |[low, high]: [f32; 2], value: f32| match value {
        // Nearly every value leaves here, so no pixel waits for the one before it.
        _ if (low <= value && value <= high) || !value.is_finite() => [low, high],
        _ => [low.min(value), high.max(value)],
    };
    values.fold([f32::INFINITY, f32::NEG_INFINITY], widen)
}

impl Map {
    pub fn channel(&self, index: usize) -> impl Iterator<Item = f32> {
        self.values.iter().copied().skip(index).step_by(self.ty.scalars())
    }

    /// Its type and range.
    pub fn summary(&self) -> String {
        let [low, high] = self.range;
        let overflow = if self.values.iter().all(|value| value.is_finite()) { "" } else { ", not all finite" };
        match (self.ty, number(low), number(high)) {
            _ if low > high => format!("{}, not finite", self.ty),
            (Type::Bool, ..) if low == high => format!("bool, always {}", low > 0.0),
            (Type::Bool, ..) => {
                format!("bool, {:.0}% true", 100.0 * self.channel(0).sum::<f32>() / self.values.len() as f32)
            }
            (ty, low, high) if low == high => format!("{ty} {low}{overflow}"),
            (ty, low, high) => format!("{ty} {low}..{high}{overflow}"),
        }
    }

    /// Whether a file would lose some of it. A hair beyond 0..1 is rounding.
    pub fn clips(&self) -> bool {
        let [low, high] = self.range;
        low < -0.002 || high > 1.002
    }

    /// Redraws data so that its range fills the picture's.
    pub fn stretch(&mut self) {
        let [low, high] = self.range;
        if low < high {
            for (pixel, values) in self.picture.pixels.iter_mut().zip(self.values.chunks(self.ty.scalars())) {
                let level = |value: &f32| (255.0 * (value - low) / (high - low)).round() as u8;
                *pixel = [0, 1, 2].map(|index| values.get(if values.len() == 1 { 0 } else { index }).map_or(0, level));
            }
        }
    }
}

/// About three digits, and no more than it takes.
pub fn number(value: f32) -> String {
    let decimals = match value.abs() {
        1e7.. => return format!("{value:.2e}"),
        100.0.. => 0,
        10.0.. => 1,
        1.0.. => 2,
        _ => 3,
    };
    format!("{value:.decimals$}")
        .parse::<f32>()
        .map_or_else(|_| value.to_string(), |rounded| (rounded + 0.0).to_string())
}
