//! The library, called as a program would call it.

use texloom::Program;

use crate::bench::{Bench, repository, with_threads};
use crate::table::{self, figure};

const NOISE: &str = "param scale = 3 in 1..12; fbm(p * scale, 6)";
const MARBLE: &str = "param scale = 3 in 1..12; ramp(warp(fbm(p * scale, 6)), vein, base)";
const SMALL: u32 = 64;
const LARGE: u32 = 2048;
const POINTS: usize = 1 << 16;
/// A quick call is timed this many times in a row, since the clock is coarser than one.
const CALLS: usize = 64;

/// The name of a call, and how to find its seconds.
type Case = (&'static str, fn(&Bench, &Subject) -> f64);

const CASES: [Case; 9] = [
    ("Compile", |bench, it| each(bench, |_| Program::new(&it.script))),
    ("Compile and render 64²", |bench, it| each(bench, |_| it.render(&Program::new(&it.script)?, SMALL))),
    ("Render 64² again", |bench, it| each(bench, |_| it.render(&it.program, SMALL))),
    ("Set a parameter and render 64²", set_and_render),
    ("Render the next 64² region", next_region),
    ("Render 2048²", |bench, it| bench.clock.time(|| it.render(&it.program, LARGE))),
    ("Make a sampler", |bench, it| each(bench, |_| it.view(&it.program).sampler())),
    ("Sample one point", |bench, it| sample(bench, it, 1)),
    ("Sample 65,536 scattered points, each", |bench, it| sample(bench, it, POINTS)),
];

struct Subject {
    script: String,
    program: Program,
}

impl Subject {
    fn view<'a>(&self, program: &'a Program) -> texloom::View<'a> {
        program.view().output(&program.outputs()[0].name)
    }

    fn render(&self, program: &Program, side: u32) -> texloom::Result<texloom::Image<u8>> {
        self.view(program).size(side, side).render()
    }
}

pub fn run(bench: &Bench) {
    let brick = std::fs::read_to_string(repository().join("examples/brick.tex")).expect("the example can be read");
    let subjects = [NOISE.into(), MARBLE.into(), brick]
        .map(|script| Subject { program: Program::new(&script).expect("the script compiles"), script });
    let note =
        "Microseconds on one thread, into new 8-bit images. `brick.tex` tiles, so each new plan is checked for seams.";
    table::heading("The Rust library", note, &["Call", "fbm", "Marble", "Albedo of `brick.tex`"]);
    for (name, time) in CASES.iter().filter(|case| bench.wants(case.0)) {
        let cells = subjects.each_ref().map(|subject| figure(with_threads(1, || time(bench, subject)) * 1e6));
        table::row(&[name, &cells[0], &cells[1], &cells[2]]);
    }
}

/// The seconds of one call. Each is given a number that no earlier one had, so that nothing can be kept for it.
fn each<T>(bench: &Bench, mut call: impl FnMut(usize) -> texloom::Result<T>) -> f64 {
    let mut numbers = 0..;
    let run = || numbers.by_ref().take(CALLS).for_each(|number| drop(call(number).expect("the call succeeds")));
    bench.clock.time(run) / CALLS as f64
}

fn set_and_render(bench: &Bench, subject: &Subject) -> f64 {
    let mut program = subject.program.clone();
    let slider =
        program.params().iter().find(|param| !param.recompiles && param.step.is_none() && param.range.is_some());
    let (name, range) = slider.and_then(|it| Some((it.name.clone(), it.range.clone()?))).expect("it has a slider");
    each(bench, |number| {
        let share = 0.2 + 0.1 * (number as f32 * 0.618_034).fract();
        subject.render(program.set(&name, range.start() + (range.end() - range.start()) * share)?, SMALL)
    })
}

fn next_region(bench: &Bench, subject: &Subject) -> f64 {
    let view = subject.view(&subject.program).size(SMALL, SMALL);
    each(bench, |number| view.clone().region([number as f64, 0.0], [number as f64 + 1.0, 1.0]).render::<u8>())
}

fn sample(bench: &Bench, subject: &Subject, count: usize) -> f64 {
    let sampler = subject.view(&subject.program).rgba().sampler().expect("the script can be sampled");
    let point = |index: usize| [0.754_877_67, 0.569_840_29].map(|stride: f64| (index as f64 * stride).fract() as f32);
    let (points, mut values): (Vec<_>, _) = ((0..POINTS).map(point).collect(), vec![[0.0f32; 4]; POINTS]);
    let calls = (POINTS / count).min(4096);
    let run = || {
        for (points, values) in points.chunks(count).zip(values.chunks_mut(count)).take(calls) {
            sampler.fill(points, values).expect("the points can be sampled");
        }
    };
    bench.clock.time(run) / (calls * count) as f64
}
