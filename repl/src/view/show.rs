//! Prints a constant, or draws pictures with their captions.

use std::time::{Duration, Instant};

use texloom_lang::editor::Shape;
use texloom_lang::graph::Uses;
use texloom_lang::{Canvas, Diagnostic, Program, Sample, Severity, Type};
use texloom_render::{Error, Plan};

use super::maps::{self, Map};
use super::sizing::Sizing;
use super::{Look, number};
use crate::session::Session;
use crate::terminal::style::{self, BOLD, FAINT, paint};
use crate::terminal::{Panel, Window};
use crate::{Failure, Outcome};

const FRAME: Duration = Duration::from_millis(33);

impl Session {
    /// Fails only if an assertion does, or the device, or if it is too much work.
    pub fn show(&self, look: &Look) -> Outcome {
        let is_field = look.shape.is_some() && look.uses(Uses::POSITION);
        let sizing = Sizing::new(&look.program, &self.view, &self.terminal.window());
        let mut warnings: Vec<Diagnostic> =
            look.warnings.iter().filter(|found| look.places.is_fresh(found)).cloned().collect();
        if is_field || !look.program.assertions.is_empty() {
            let plan = maps::plan(&look.program, sizing.canvas);
            // A seam is worth seeing, so here it only warns.
            let noticed = plan.diagnostics().iter().filter(|found| is_field && look.matters(found));
            warnings.extend(noticed.map(|found| Diagnostic {
                severity: if found.is_error() { Severity::Warning } else { found.severity },
                ..found.clone()
            }));
            let Some(maps) = self.render(look, &plan)? else {
                self.terminal.note("cancelled; the line is kept, and `:undo` takes it back");
                return Ok(());
            };
            if is_field {
                self.draw(look, maps, &sizing);
            }
        }
        if let Some(shape) = look.shape.as_ref().filter(|_| !is_field) {
            self.print_constant(look, shape);
        }
        self.tell(&look.places, &warnings);
        Ok(())
    }

    /// `None` if it was cancelled.
    fn render(&self, look: &Look, plan: &Plan) -> Outcome<Option<Vec<Map>>> {
        if let Some(error) = maps::excess(&look.program, plan) {
            self.tell(&look.places, &[error]);
            return Err(Failure::Reported);
        }
        let device = self.host.device()?;
        let rendered = self.terminal.watch(|progress| maps::render(&look.program, plan, &device, progress));
        let (maps, mut found) = match rendered {
            Err(Error::Cancelled) => return Ok(None),
            other => other.map_err(|error| error.to_string())?,
        };
        found.retain(Diagnostic::is_error);
        self.tell(&look.places, &found);
        if found.is_empty() { Ok(Some(maps)) } else { Err(Failure::Reported) }
    }

    /// The maps at the size that statistics are taken at, whatever the terminal.
    pub fn measure(&self, look: &Look) -> Outcome<(Vec<Map>, Canvas, u64)> {
        let canvas = Sizing::new(&look.program, &self.view, &Window::UNSEEN).canvas;
        let plan = maps::plan(&look.program, canvas);
        let cost = look.program.graph.cost(&look.program.channels());
        Ok((self.render(look, &plan)?.ok_or("cancelled")?, canvas, cost))
    }

    fn panels(&self, look: &Look, mut maps: Vec<Map>, sizing: &Sizing) -> Vec<Panel> {
        // The lit view comes first, unless the rows below would push it out of sight.
        maps.rotate_right(usize::from(look.is_lit && sizing.is_all_in_sight));
        // The members of a cell record are lengths and positions, which would be nearly black or nearly white.
        let is_data = !look.is_outputs && maps.len() > 1 && maps.iter().all(|map| map.ty != Type::Color);
        let panel = |mut map: Map| {
            let stretched = is_data && (map.clips() || map.range[1] < 0.25) && map.range[0] < map.range[1];
            let remark = if stretched && self.terminal.draws() {
                " (stretched)"
            } else if map.clips() && !stretched {
                " (clips)"
            } else {
                ""
            };
            if stretched {
                map.stretch();
            }
            let summary = map.summary();
            let is_named = look.name.is_some() || !matches!(look.shape, Some(Shape::Output(_)));
            let picture = map.picture.shrunk(sizing.samples, map.ty == Type::Color).repeated(sizing.copies);
            Panel { picture, summary, remark, title: if is_named { map.name } else { String::new() } }
        };
        maps.into_iter().map(panel).collect()
    }

    fn draw(&self, look: &Look, maps: Vec<Map>, sizing: &Sizing) {
        let panels = self.panels(look, maps, sizing);
        let mut footer = format!("{} ms", self.terminal.elapsed().as_millis().max(1));
        footer.extend(self.view.zoom.map(|zoom| format!(", zoom {}", number(zoom.factor as f32))));
        footer.extend(look.uses(Uses::TIME).then_some(", :play animates it"));
        for (index, row) in panels.chunks(sizing.across).enumerate() {
            // Otherwise captions would be nearer to the pictures below than to their own.
            if index > 0 && self.terminal.draws() {
                self.terminal.print("");
            }
            self.terminal.draw(row, sizing.stride, (panels.len() == 1).then_some(&footer), None);
        }
    }

    /// Redraws one row of pictures in place as time passes, until a key is pressed.
    pub fn play(&self, look: &Look, seconds: Option<f32>) -> Outcome {
        let sizing = Sizing::new(&look.program, &self.view, &self.terminal.window());
        let mut plan = maps::plan(&look.program, sizing.canvas);
        let (start, mut animation) = (Instant::now(), self.terminal.animation());
        loop {
            let frame = start.elapsed();
            let time = sizing.canvas.time + frame.as_secs_f32().min(seconds.unwrap_or(f32::INFINITY));
            plan.set_time(time);
            let device = self.host.device()?;
            let maps = match maps::render(&look.program, &plan, &device, &animation.progress) {
                Err(Error::Cancelled) => return Ok(()),
                other => other.map_err(|error| error.to_string())?.0,
            };
            let panels = self.panels(look, maps, &sizing);
            let footer = format!("time {time:.2}; any key stops");
            let mut rows = panels.chunks(sizing.across);
            let row = if look.is_lit && !sizing.is_all_in_sight { rows.last() } else { rows.next() };
            let row = row.unwrap_or_default();
            self.terminal.draw(row, sizing.stride, Some(&footer), Some(&mut animation));
            let is_over = seconds.is_some_and(|seconds| frame.as_secs_f32() >= seconds);
            if is_over || self.terminal.has_input((frame + FRAME).saturating_sub(start.elapsed())) {
                return Ok(());
            }
        }
    }

    fn print_constant(&self, look: &Look, shape: &Shape) {
        let sample = texloom_render::sample(&look.program, &look.program.defaults.canvas(), [0.5; 2]);
        let print = |name: Option<&String>, shape: &Shape| {
            let value = self.written(shape, &look.program, &sample);
            match name.filter(|name| !matches!(shape, Shape::Text(text) if text.starts_with(&format!("fn {name}(")))) {
                Some(name) => self.terminal.print(&format!("{} = {value}", paint(BOLD, name))),
                None => self.terminal.print(&value),
            }
        };
        match shape {
            Shape::Record(outputs) if look.is_outputs => {
                outputs.iter().for_each(|(name, shape)| print(Some(name), shape))
            }
            _ => print(look.name.as_ref(), shape),
        }
    }

    fn written(&self, shape: &Shape, program: &Program, sample: &Sample) -> String {
        match shape {
            Shape::Text(text) => style::code(text),
            Shape::List(items) => {
                format!(
                    "[{}]",
                    items.iter().map(|item| self.written(item, program, sample)).collect::<Vec<_>>().join(", ")
                )
            }
            Shape::Record(members) => {
                let member =
                    |(name, shape): &(String, Shape)| format!("{name}: {}", self.written(shape, program, sample));
                format!("{{{}}}", members.iter().map(member).collect::<Vec<_>>().join(", "))
            }
            &Shape::Output(index) => {
                let (ty, bits) = (program.outputs[index].ty, &sample.outputs[index]);
                if ty != Type::Color {
                    return style::code(&ty.format(bits));
                }
                let bytes = [0, 1, 2, 3].map(|at| (f32::from_bits(sample.encoded[index][at]) * 255.0).round() as u8);
                let digits: String =
                    bytes[..if bytes[3] == 255 { 3 } else { 4 }].iter().map(|byte| format!("{byte:02x}")).collect();
                let fits = bits.iter().all(|bits| (0.0..=1.0001).contains(&f32::from_bits(*bits)));
                let beyond =
                    if fits { String::new() } else { paint(FAINT, &format!(" (clipped from {})", ty.format(bits))) };
                format!("{}#{digits}{beyond}", self.terminal.swatch(bytes))
            }
        }
    }
}
