//! Decides whether an image repeats without a seam of its own.

use crate::texture::{Bitmap, Edge, Samples, Texture};

/// The most lines of pixels that are compared across a border.
const LINES: usize = 128;
/// A step across the border may be this much greater than any inside, and a level of eight bits more.
const ALLOWANCE: f32 = 1.25;

impl Texture {
    /// After how much of `u`, and of `v`, it goes on as it began.
    pub(crate) fn periods(&self) -> [Option<f32>; 2] {
        [0, 1].map(|axis| match self.wrap {
            Edge::Mirror => Some(2.0),
            Edge::Repeat | Edge::Clamp => self.bitmap.meets_itself(axis).then_some(1.0),
        })
    }
}

impl Bitmap {
    /// Whether the step from its last pixels along an axis to its first is like the steps inside it.
    fn meets_itself(&self, axis: usize) -> bool {
        let (length, lines) = (self.size()[axis], self.size()[1 - axis]);
        let strides = [self.channels(), self.channels() * self.size()[0]];
        let sample = |index: usize| match self.samples() {
            Samples::U8(samples) => f32::from(samples[index]) / f32::from(u8::MAX),
            Samples::U16(samples) => f32::from(samples[index]) / f32::from(u16::MAX),
            Samples::F32(samples) => samples[index],
        };
        // What is transparent shows no colour.
        let shown = |pixel: usize, channel: usize| match self.alpha().filter(|&alpha| alpha != channel) {
            Some(alpha) => sample(pixel + channel) * sample(pixel + alpha),
            None => sample(pixel + channel),
        };
        let chosen = (0..lines).step_by(lines.div_ceil(LINES));
        let step = |from: usize| {
            let differences = chosen.clone().flat_map(|line| {
                let [here, next] = [from, (from + 1) % length].map(|at| at * strides[axis] + line * strides[1 - axis]);
                (0..self.channels()).map(move |channel| (shown(here, channel) - shown(next, channel)).abs())
            });
            differences.sum::<f32>() / (chosen.len() * self.channels()) as f32
        };
        let border = step(length - 1) - 1.0 / 255.0;
        border <= 0.0 || (0..length - 1).any(|from| step(from) * ALLOWANCE >= border)
    }
}
