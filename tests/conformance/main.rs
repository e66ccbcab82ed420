//! The conformance suite. Each `.tex` file below this folder is one case, except those in a folder
//! called `used`, which are modules for the cases beside it. A case says what it expects in comments.
//!
//! ```text
//! //! size: 8x4                       also `seed`, `time`, `depth: 8` and `set: name=value`
//! //! outputs: half, x, a, b          every output, in order
//! //! param: n = 6 in 1..8 step 1     a parameter, with `fixed` after it if it shaped the graph
//! //! differs from seed: 8            another seed changes every output
//!
//! out half = 1 / 2    //= 0.5         the output of this line, at every pixel
//! out x = p.x         //= 0.125 at 0,3
//! out {a: 1u, b: red}
//! //= a = 1u
//! //= b = #ff0000
//!
//! y = fmb(p)
//! //~ error: unknown function `fmb`   for the nearest line of code above
//! //~ under: fmb                      also `label`, `help`, `note` and `related`
//! ```
//!
//! A value is written as `texloom eval` prints it, or as `#rrggbb`, or under `depth: 8` as `bytes(...)`.
//! After it may come `at COLUMN,ROW`, counted from the bottom left; `mostly`, for 90% of the pixels;
//! `sometimes`, for more than 1%; or `on average`.
//!
//! A diagnostic is an `error` or a `warning`, with `render` before it if only pixels can show it. Any
//! that is not expected fails the case. `…` matches any text, and `in: FILE:LINE` is for one that
//! points into another file. For scripts too large to keep, `«300×text»` repeats the text, with its
//! count in place of `№`.
//!
//! Every case has a `folder` trial: the diagnostics, and the values by constant folding. One with
//! values also has a trial for each engine, and one for the exported shader. The folder would leave an
//! engine nothing to do for `1 / 2`, so engines also run the case with its literals as uniforms.

#![allow(clippy::unwrap_used)]

mod case;
mod diagnostics;
mod engines;
mod exported;
mod files;
mod trials;
mod values;

use std::sync::Arc;

use libtest_mimic::{Arguments, Trial};

use case::Case;
use engines::Engine;

fn main() {
    let engines = Engine::all();
    let mut all = Vec::new();
    for name in files::cases() {
        let stem = name.trim_end_matches(".tex");
        let case = match Case::read(&name) {
            Ok(case) => case,
            Err(fault) => {
                all.push(Trial::test(stem, move || Err(fault.into())));
                continue;
            }
        };
        let subject = Arc::new(trials::Subject::new(case));
        let [folded, exported] = [(); 2].map(|()| Arc::clone(&subject));
        all.push(Trial::test(format!("{stem}::folder"), move || folded.on_folder()));
        if subject.case.has_pixels() {
            all.push(Trial::test(format!("{stem}::export"), move || exported.export()));
            for engine in &engines {
                let subject = Arc::clone(&subject);
                all.push(engine.trial(stem, move |device| subject.on_engine(device)));
            }
        }
    }
    libtest_mimic::run(&Arguments::from_args(), all).exit();
}
