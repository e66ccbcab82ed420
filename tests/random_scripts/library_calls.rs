//! Calls every library function with arguments of any kind. Each call must give a picture and a valid
//! shader, or an error that points into the script.

use std::ops::Range;
use std::panic::{AssertUnwindSafe, catch_unwind};

use fastrand::Rng;
use libtest_mimic::Failed;
use texloom::lang::reference::{self, Entry};
use texloom::lang::{FileId, NoModules, Source, compile};

use crate::accepted;

/// Most parameters want one of the first few, so those are drawn more often.
const LIKELY: usize = 6;
const ARGUMENTS: &[&str] = &[
    "p * 3",
    "p.x",
    "0.5",
    "2",
    "k",
    "red",
    "0",
    "-1",
    "1e30",
    "time",
    "7u",
    "true",
    "p.y > 0.5",
    "vec2(0)",
    "vec3(p, 1)",
    "vec4(p, p)",
    "mat2(1)",
    "[]",
    "[1, 2]",
    "[p, red]",
    "\"x\"",
    "{a: p.x, b: red}",
    "perlin",
    "footprint",
    "vec2",
    "hash",
    "bake",
    "fn(q) = q",
    "fn(q) = fbm(q * k)",
    "fn(q, id) = perlin(p) - id",
    "fn() = 1",
    "bake(p.x)",
];

pub fn never_panic(seeds: Range<u64>) -> Result<(), Failed> {
    let entries: Vec<Entry> = reference::sections().into_iter().flat_map(|section| section.entries).collect();
    let mut rendered = 0;
    for seed in seeds.clone() {
        let mut rng = Rng::with_seed(seed);
        let script = format!("param k = 1\n{}", call(&entries[seed as usize % entries.len()], &entries, &mut rng));
        let outcome =
            catch_unwind(AssertUnwindSafe(|| run(&script, &mut rng))).unwrap_or_else(|_| Err("it panicked".into()));
        rendered += u64::from(
            outcome.map_err(|fault| format!("seed {seed}: {}\n{script}", fault.message().unwrap_or_default()))?,
        );
    }
    (rendered * 5 > seeds.end - seeds.start).then_some(()).ok_or(format!("only {rendered} calls compiled").into())
}

/// Now and then an argument is a call to one of `others`.
fn call(entry: &Entry, others: &[Entry], rng: &mut Rng) -> String {
    let signature = entry.signature();
    let parameters = signature.split_once('(').map_or("", |(_, rest)| rest).split(',');
    let mut arguments = Vec::new();
    for parameter in parameters.filter(|parameter| parameter.contains(char::is_alphabetic)) {
        let name = parameter.split([':', '=', ')']).next().unwrap().trim();
        let choices: Vec<String> = parameter.split('"').skip(1).step_by(2).map(|word| format!("\"{word}\"")).collect();
        let pool = if rng.u8(..4) > 0 && !parameter.contains("fn") { &ARGUMENTS[..LIKELY] } else { ARGUMENTS };
        let value = rng.choice(choices).filter(|_| rng.bool()).unwrap_or_else(|| rng.choice(pool).unwrap().to_string());
        let value = rng.choice(others).filter(|_| rng.u8(..6) == 0).map_or(value, |other| call(other, &[], rng));
        if !parameter.contains('=') {
            arguments.push(value);
        } else if rng.u8(..3) == 0 {
            arguments.push(format!("{name}: {value}"));
        }
    }
    format!("{}({})", entry.name, arguments.join(", "))
}

/// Whether the script compiled.
fn run(script: &str, rng: &mut Rng) -> Result<bool, Failed> {
    let (options, compile) =
        (accepted::options(rng), |options: &_| compile(Source::new("call", script), &mut NoModules, options));
    let compiled = compile(&options);
    if let Some(found) =
        compiled.diagnostics.iter().find(|found| found.span.file != FileId::User(0) || found.message.contains("`_"))
    {
        return Err(format!("this shows the library's insides:\n{}", found.draw(&compiled.sources, false)).into());
    }
    let Some(program) = compiled.program else {
        return compiled.diagnostics.is_empty().then(|| "it failed without an error".into()).map_or(Ok(false), Err);
    };
    accepted::check(&program, &options, compile).map(|()| true)
}
