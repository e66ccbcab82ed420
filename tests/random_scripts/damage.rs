//! Damages the conformance scripts. Whatever comes of it, the compiler must answer with an error, or a sound program.

use std::ops::Range;
use std::panic::{AssertUnwindSafe, catch_unwind};

use fastrand::Rng;
use libtest_mimic::Failed;
use texloom::lang::{Diagnostic, Source, compile};

use crate::{accepted, files};

pub fn never_panics(seeds: Range<u64>) -> Result<(), Failed> {
    // The cases on limits are slow by design.
    let names = files::cases().into_iter().filter(|name| !name.starts_with("limits/"));
    let scripts: Vec<(String, String)> =
        names.map(|name| (without_comments(&files::read(&name).unwrap()), name)).collect();
    let vocabulary: Vec<&str> = scripts.iter().flat_map(|script| tokens(&script.0)).collect();
    for seed in seeds {
        let mut rng = Rng::with_seed(seed);
        let (text, name) = rng.choice(&scripts).unwrap();
        let text = (0..rng.u32(1..4)).fold(text.clone(), |text, _| damage(&text, &vocabulary, &mut rng));
        let outcome = catch_unwind(AssertUnwindSafe(|| answer(name, &text, &mut rng)));
        if let Err(fault) = outcome.unwrap_or_else(|_| Err("it panicked".into())) {
            return Err(format!("seed {seed}: {}\n{text}", fault.message().unwrap_or_default()).into());
        }
    }
    Ok(())
}

fn answer(name: &str, text: &str, rng: &mut Rng) -> Result<(), Failed> {
    let (options, compile) =
        (accepted::options(rng), |options: &_| compile(Source::new(name, text), &mut files::Modules, options));
    let compiled = compile(&options);
    let no_output = compiled.program.iter().flat_map(|program| &program.no_output);
    for diagnostic in compiled.diagnostics.iter().chain(no_output) {
        assert!(!diagnostic.draw(&compiled.sources, false).is_empty());
        assert!(!diagnostic.to_json(&compiled.sources).is_empty());
    }
    match (&compiled.program, compiled.diagnostics.iter().any(Diagnostic::is_error)) {
        (Some(program), false) => accepted::check(program, &options, compile),
        (None, true) => Ok(()),
        _ => Err("the compiler gave both a program and an error, or neither".into()),
    }
}

/// Damage to a comment would test nothing.
fn without_comments(text: &str) -> String {
    let code = text.lines().map(|line| line.split("//").next().unwrap()).filter(|code| !code.trim().is_empty());
    code.collect::<Vec<_>>().join("\n")
}

/// Words, and single characters of any other kind. Each keeps the spaces after it.
fn tokens(text: &str) -> Vec<&str> {
    let in_word = |c: char| c.is_alphanumeric() || c == '_';
    let joined = |(at, c): &(usize, char)| *c == ' ' || (in_word(*c) && text[..*at].ends_with(in_word));
    let starts: Vec<usize> = text.char_indices().filter(|place| !joined(place)).map(|place| place.0).collect();
    starts.iter().zip(starts.iter().skip(1).chain([&text.len()])).map(|(&start, &end)| &text[start..end]).collect()
}

fn damage(text: &str, vocabulary: &[&str], rng: &mut Rng) -> String {
    let mut tokens = tokens(text);
    if tokens.is_empty() {
        return rng.choice(vocabulary).unwrap().to_string();
    }
    let [here, there] = [(); 2].map(|()| rng.usize(..tokens.len()));
    let is_word = |token: &str| token.starts_with(char::is_alphanumeric);
    match rng.u32(0..9) {
        0 => drop(tokens.remove(here)),
        1 => tokens.swap(here, there),
        2 => tokens.insert(here, rng.choice(vocabulary).unwrap()),
        3 => drop(tokens.drain(here.min(there)..here.max(there))),
        4 => {
            let mut bytes = text.as_bytes().to_vec();
            bytes[rng.usize(..text.len())] = rng.u8(..);
            return String::from_utf8_lossy(&bytes).into_owned();
        }
        // One word for another usually still parses, so the damage reaches the evaluator.
        _ => {
            let source = if rng.bool() { vocabulary } else { &tokens };
            let word = source[rng.usize(..source.len())..].iter().copied().find(|token| is_word(token));
            if let Some((old, new)) = tokens[here..].iter_mut().find(|token| is_word(token)).zip(word) {
                *old = new;
            }
        }
    }
    tokens.concat()
}
