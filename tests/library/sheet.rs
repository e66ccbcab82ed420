//! Renders one float a pixel on any canvas, and reads it as a filter would.

use texloom::lang::{Canvas, NoModules, Options, Size, Source, Tile, compile};
use texloom::render::{Binding, Cpu, Depth, Device, Plan, Target};

/// A picture whose rows are counted from the bottom.
pub struct Sheet {
    pub canvas: Canvas,
    tile: Tile,
    values: Vec<f32>,
}

pub fn canvas(width: u64, height: u64) -> Canvas {
    Canvas { size: Size::new(width, height).unwrap(), ..Canvas::default() }
}

pub fn plan(script: &str, canvas: Canvas, tile: Tile) -> Plan {
    let options = Options { tile: Some(tile), ..Options::default() };
    let compiled = compile(Source::new("test", script), &mut NoModules, &options);
    let drawn: String = compiled.diagnostics.iter().map(|found| found.draw(&compiled.sources, false)).collect();
    let program = compiled.program.unwrap_or_else(|| panic!("{drawn}"));
    Plan::new(&program, canvas, &[Target { output: 0, depth: Depth::F32 }], Binding::Parameters)
}

impl Sheet {
    pub fn of(script: &str, canvas: Canvas, tile: Tile) -> Sheet {
        let (images, _) = Device::Cpu(Cpu::default()).render(&plan(script, canvas, tile)).unwrap();
        let values = images[0].as_chunks().0.iter().map(|bytes| f32::from_le_bytes(*bytes)).collect();
        Sheet { canvas, tile, values }
    }

    /// Beyond the picture it wraps or is mirrored.
    pub fn at(&self, column: i64, row: i64) -> f64 {
        let fold = |index: i64, count: usize, wraps: bool| {
            let lap = index.rem_euclid(count as i64 * if wraps { 1 } else { 2 }) as usize;
            if lap < count { lap } else { 2 * count - 1 - lap }
        };
        let (width, height) = (self.canvas.size.width(), self.canvas.size.height());
        f64::from(self.values[(height - 1 - fold(row, height, self.tile.y)) * width + fold(column, width, self.tile.x)])
    }

    pub fn pixels(&self) -> impl Iterator<Item = (i64, i64)> + use<> {
        let (width, height) = (self.canvas.size.width() as i64, self.canvas.size.height() as i64);
        (0..height).flat_map(move |row| (0..width).map(move |column| (column, row)))
    }

    #[track_caller]
    pub fn assert_is(&self, what: &str, tolerance: f64, expected: impl Fn(i64, i64) -> f64) {
        for (column, row) in self.pixels() {
            let (found, expected) = (self.at(column, row), expected(column, row));
            assert!((found - expected).abs() <= tolerance, "{what} is {found}, not {expected}, at {column},{row}");
        }
    }
}
