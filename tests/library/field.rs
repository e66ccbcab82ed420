//! Renders a script to floats.

use texloom::lang::{Canvas, Diagnostic, NoModules, Options, Program, Size, Source, compile};
use texloom::render::{Binding, Cpu, Depth, Device, Plan, Target};

/// A square picture of floats, with the top row first.
pub struct Field {
    pub side: usize,
    pub channels: usize,
    pub values: Vec<f32>,
}

pub fn program(script: &str) -> Program {
    let compiled = compile(Source::new("test", script), &mut NoModules, &Options::default());
    let drawn: String = compiled.diagnostics.iter().map(|found| found.draw(&compiled.sources, false)).collect();
    compiled.program.unwrap_or_else(|| panic!("{drawn}"))
}

/// The components of a script's first output at the middle of the picture.
pub fn value(script: &str) -> Vec<f32> {
    program(script).sample(&Canvas::default(), [0.5; 2]).outputs[0].iter().copied().map(f32::from_bits).collect()
}

pub fn square(side: usize) -> Canvas {
    Canvas { size: Size::new(side as u64, side as u64).unwrap(), ..Canvas::default() }
}

pub fn plan(program: &Program, canvas: Canvas) -> Plan {
    Plan::new(program, canvas, &[Target { output: 0, depth: Depth::F32 }], Binding::Parameters)
}

impl Field {
    /// The script's first output.
    pub fn of(script: &str, side: usize) -> Field {
        Field::on(&program(script), square(side))
    }

    /// A program's first output, which must have no seam if it is to close. `side` is the canvas's width.
    #[track_caller]
    pub fn on(program: &Program, canvas: Canvas) -> Field {
        let (plan, side) = (plan(program, canvas), canvas.size.width());
        assert!(!plan.diagnostics().iter().any(Diagnostic::is_error), "{:?}", plan.diagnostics());
        let (images, _) = Device::Cpu(Cpu::default()).render(&plan).unwrap();
        let values = images[0].as_chunks().0.iter().map(|bytes| f32::from_le_bytes(*bytes)).collect();
        Field { side, channels: plan.layouts()[0].channels, values }
    }

    pub fn pixel(&self, column: usize, row: usize) -> &[f32] {
        &self.values[(row * self.side + column) * self.channels..][..self.channels]
    }

    pub fn mean(&self) -> f64 {
        self.values.iter().map(|&value| f64::from(value)).sum::<f64>() / self.values.len() as f64
    }

    pub fn deviation(&self) -> f64 {
        let (mean, count) = (self.mean(), self.values.len() as f64);
        (self.values.iter().map(|&value| (f64::from(value) - mean).powi(2)).sum::<f64>() / count).sqrt()
    }

    /// The root of the mean squared difference.
    pub fn distance(&self, other: &Field) -> f64 {
        assert_eq!(self.values.len(), other.values.len());
        let squares = self.values.iter().zip(&other.values).map(|(a, b)| f64::from(a - b).powi(2));
        (squares.sum::<f64>() / self.values.len() as f64).sqrt()
    }

    /// The mean of each block of `by` x `by` pixels.
    pub fn reduced(&self, by: usize) -> Field {
        let (side, channels) = (self.side / by, self.channels);
        let mean = |index: usize| {
            let (column, row) = (index / channels % side * by, index / channels / side * by);
            let block = (0..by * by).map(|at| self.pixel(column + at % by, row + at / by)[index % channels]);
            block.sum::<f32>() / (by * by) as f32
        };
        Field { side, channels, values: (0..side * side * channels).map(mean).collect() }
    }

    /// The least and the greatest value. It fails if any is not finite.
    pub fn range(&self) -> (f32, f32) {
        assert!(self.values.iter().all(|value| value.is_finite()));
        self.values.iter().fold((f32::MAX, f32::MIN), |(low, high), &value| (low.min(value), high.max(value)))
    }

    /// Pearson's correlation of the first channels, with `other` moved right and down.
    pub fn correlation(&self, other: &Field, right: usize, down: usize) -> f64 {
        let places = (0..self.side - down).flat_map(|row| (0..self.side - right).map(move |column| (column, row)));
        let [mut n, mut x, mut y, mut xx, mut yy, mut xy] = [0.0; 6];
        for (column, row) in places {
            let (a, b) = (f64::from(self.pixel(column, row)[0]), f64::from(other.pixel(column + right, row + down)[0]));
            (n, x, y, xx, yy, xy) = (n + 1.0, x + a, y + b, xx + a * a, yy + b * b, xy + a * b);
        }
        (n * xy - x * y) / ((n * xx - x * x) * (n * yy - y * y)).sqrt()
    }
}
