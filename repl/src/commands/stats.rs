//! `:stats`: the spread of each channel, with a histogram.

use texloom_lang::Type;
use texloom_lang::editor::Role;

use super::usage;
use crate::Outcome;
use crate::script::Focus;
use crate::session::Session;
use crate::terminal::style::{ACCENT, BOLD, FAINT, paint};
use crate::view::{Map, number};

const BINS: usize = 48;
const BARS: [char; 9] = [' ', '▁', '▂', '▃', '▄', '▅', '▆', '▇', '█'];

impl Session {
    pub(super) fn stats(&mut self, expression: &str) -> Outcome {
        let focus = match self.parse(expression)?.0.as_slice() {
            [] => self.current().map(|_| self.script.focus())?,
            [line] if matches!(line.role(), Role::Expression(_)) => Focus::Value(line.clone().into()),
            _ => return Err(usage("stats")),
        };
        let look = self.compile(&self.script, &focus, false).map_err(|faults| self.report(&faults))?;
        if look.program.outputs.is_empty() {
            return Err("this has no numbers to count".into());
        }
        let (maps, canvas, cost) = self.measure(&look)?;
        let height = if maps.len() == 1 && maps[0].ty.scalars() == 1 { 4 } else { 1 };
        for map in &maps {
            let title = if look.name.is_some() || maps.len() > 1 || look.is_outputs {
                format!("{}: ", paint(BOLD, &map.name))
            } else {
                String::new()
            };
            self.terminal.print(&format!(
                "{title}{}{}",
                map.summary(),
                if map.ty == Type::Color { ", in linear light" } else { "" }
            ));
            describe(map, height).iter().for_each(|line| self.terminal.print(line));
        }
        let device = if self.host.device()?.is_gpu() { "GPU" } else { "CPU" };
        self.terminal.print(&paint(FAINT, &format!("{} pixels on the {device}, {cost} operations each", canvas.size)));
        Ok(())
    }
}

/// The channels share an axis: 0..1, unless they leave that or fill little of it.
fn describe(map: &Map, height: usize) -> Vec<String> {
    let [low, high] = map.range;
    let keeps_unit = !map.clips() && (high >= 0.25 || low == high);
    let axis = if keeps_unit { [0.0, 1.0] } else { [low, high] };
    let letters = if map.ty == Type::Color {
        "rgba"
    } else if map.ty.scalars() > 1 {
        "xyzw"
    } else {
        " "
    };
    let (mut bars, mut figures) = (Vec::new(), Vec::new());
    for (index, letter) in letters.chars().take(map.ty.scalars()).enumerate() {
        let mut values: Vec<f32> = map.channel(index).filter(|value| value.is_finite()).collect();
        values.sort_unstable_by(f32::total_cmp);
        if values.is_empty() || (letter == 'a' && values[0] == 1.0) {
            continue;
        }
        bars.extend(histogram(&values, axis, height).iter().map(|row| format!("  {letter} {}", paint(ACCENT, row))));
        figures.push(format!("  {letter} {}", spread(&values)));
    }
    let [left, right] = axis.map(number);
    bars.push(paint(FAINT, &format!("    {left}{right:>width$}", width = BINS.saturating_sub(left.len()))));
    [bars, figures].concat()
}

fn spread(sorted: &[f32]) -> String {
    let count = sorted.len() as f64;
    let mean = sorted.iter().map(|&value| f64::from(value)).sum::<f64>() / count;
    let deviation = (sorted.iter().map(|&value| (f64::from(value) - mean).powi(2)).sum::<f64>() / count).sqrt();
    let [min, first, median, last, max] =
        [0.0, 0.01, 0.5, 0.99, 1.0].map(|share| number(sorted[((count - 1.0) * share).round() as usize]));
    let outside = sorted.iter().filter(|value| !(0.0..=1.0).contains(*value)).count() as f64 / count;
    let outside =
        if outside > 0.0 { format!(", {}% outside 0..1", number(100.0 * outside as f32)) } else { String::new() };
    let [mean, deviation] = [mean, deviation].map(|figure| number(figure as f32));
    format!("mean {mean}, sd {deviation}; min {min}, 1% {first}, 50% {median}, 99% {last}, max {max}{outside}")
}

/// Its rows from the top. A bin that is not empty always shows.
fn histogram(values: &[f32], [low, high]: [f32; 2], height: usize) -> Vec<String> {
    let mut counts = [0_usize; BINS];
    values.iter().for_each(|value| counts[(((value - low) / (high - low) * BINS as f32) as usize).min(BINS - 1)] += 1);
    let tallest = counts.into_iter().max().unwrap_or(1);
    let eighths = counts.map(|count| (count * 8 * height).div_ceil(tallest));
    (0..height)
        .rev()
        .map(|row| eighths.iter().map(|eighths| BARS[eighths.saturating_sub(8 * row).min(8)]).collect())
        .collect()
}
