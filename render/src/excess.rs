//! Refuses a render that would take very long, or exhaust the memory or the disk.

use texloom_lang::{Diagnostic, Program};

use crate::host::has_memory;
use crate::plan::{Plan, Target};

/// The most operations that one script may ask for, unless its user allows more.
pub const MAX_WORK: f64 = 1e13;
/// The memory that a script's filters may hold grows with that limit.
const IMAGE_BYTES_PER_WORK: f64 = (8u64 << 30) as f64 / MAX_WORK;
/// Encoding a byte takes about as long as this many operations.
const WORK_PER_BYTE: f64 = 256.0;
/// So does starting a further frame of an output, however small it is.
const WORK_PER_FRAME: f64 = 4e6;

/// An error at the costliest output, if `frames` renders of the plan are more than `max_work`, or if the system
/// would refuse the memory for its filters.
pub fn excess(program: &Program, plan: &Plan, targets: &[Target], frames: u32, max_work: f64) -> Option<Diagnostic> {
    let pixels = plan.size().pixels() as f64 * f64::from(frames);
    let bytes = pixels * plan.pixel_bytes() as f64;
    let (for_pixels, for_files) = (pixels * plan.cost() as f64, bytes * WORK_PER_BYTE);
    let for_frames = targets.len() as f64 * f64::from(frames.saturating_sub(1)) * WORK_PER_FRAME;
    let needed = for_pixels.max(for_files).max(for_frames).max(plan.image_bytes() as f64 / IMAGE_BYTES_PER_WORK);
    if needed <= max_work && has_memory(plan.image_bytes()) {
        return None;
    }
    let outputs = targets.iter().map(|target| &program.outputs[target.output]);
    let costliest = outputs.max_by_key(|output| program.graph.cost(&output.channels))?;
    let filters =
        format!("its filters need {:.1} GiB at {}", plan.image_bytes() as f64 / f64::from(1 << 30), plan.size());
    if needed <= max_work {
        let error = Diagnostic::error(costliest.span, "there is not enough memory for this render");
        return Some(
            error.label(filters).help("use a smaller `--size` or `--aa`, or render it in parts with `--region`"),
        );
    }
    let (in_frames, fewer) =
        if frames > 1 { (format!(" in {frames} frames"), " or fewer `--frames`") } else { Default::default() };
    let label = if for_pixels > max_work {
        format!("{} operations for each of {} pixels{in_frames}", plan.cost(), plan.size())
    } else if for_files > max_work {
        format!("{:.0} MB of pixels to write{in_frames}", (bytes / 1e6).ceil())
    } else if for_frames > max_work {
        format!("{} outputs{in_frames}", targets.len())
    } else {
        filters
    };
    let error = Diagnostic::error(costliest.span, "this render is more work than the limit allows").label(label);
    Some(
        error.help(format!("use a smaller `--size`{fewer}, or allow it with `--max-work 1e{}`", needed.log10().ceil())),
    )
}
