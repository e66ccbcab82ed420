//! What is checked while pixels are made: clipping, numbers that are not finite, and assertions.

use texloom_lang::{Diagnostic, Span};

/// Values within this of 0..1 are rounding error, and land on the nearest 8-bit level anyway.
const CLIP_TOLERANCE: f32 = 1.0 / 512.0;

/// How far a value left 0..1: the bits of its greatest size above 1, and of its greatest below 0.
/// As bits, sizes order like integers and NaN is the largest. Either may be 0 if it never left.
#[derive(Clone, Copy, Debug, Default)]
pub struct Extremes {
    pub above: u32,
    pub below: u32,
}

impl Extremes {
    pub fn merge(self, other: Extremes) -> Extremes {
        Extremes { above: self.above.max(other.above), below: self.below.max(other.below) }
    }
}

/// Why some values are watched.
#[derive(Debug)]
pub enum Concern {
    Output {
        name: String,
        span: Span,
        clips: bool,
    },
    /// The value is 2 where the assertion fails.
    Assertion(Diagnostic),
}

impl Concern {
    pub fn judge(&self, extremes: Extremes) -> Option<Diagnostic> {
        let [high, low] = [extremes.above, extremes.below].map(f32::from_bits);
        let (name, span, clips) = match self {
            Concern::Assertion(failure) => return (high > 1.0).then(|| failure.clone()),
            Concern::Output { name, span, clips } => (name, *span, *clips),
        };
        if !high.is_finite() || !low.is_finite() {
            let warning = Diagnostic::warning(span, format!("some pixels of `{name}` are not finite"))
                .label("a number overflowed");
            return Some(warning.help("`clamp` what goes into `exp`, `pow` or a long product"));
        }
        let reach = match (low > CLIP_TOLERANCE, high > 1.0 + CLIP_TOLERANCE) {
            (true, true) => format!("from -{low:.3} to {high:.3}"),
            (true, false) => format!("down to -{low:.3}"),
            (false, true) => format!("up to {high:.3}"),
            (false, false) => return None,
        };
        let warning = Diagnostic::warning(span, format!("some pixels of `{name}` clip"))
            .label(format!("the file holds 0..1, and this reaches {reach}"));
        clips.then(|| warning.help("scale it, `saturate` it if the clipping is meant, or write a `.npy`"))
    }
}
