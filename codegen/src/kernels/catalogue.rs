//! Chooses the bodies that become kernels.

use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::Arc;

use texloom_lang::graph::{Body, Graph, Id, Kind};
use texloom_lang::{NoModules, Options, Output, Source, Tile, compile};

/// A script that calls each kernel worth fusing, in each of its shapes.
const SCRIPT: &str = include_str!("catalogue.tex");

/// These are so short and so common that the plain lattice is worth a kernel of its own.
const APART: [&str; 2] = ["perlin2", "perlin3"];

pub struct Entry {
    pub body: Arc<Body>,
    /// The fingerprint of another body that it serves, and the arguments which that one lacks. They are 0.
    pub plain: Option<(u64, Range<usize>)>,
}

impl Entry {
    fn serves(&self, body: &Body) -> bool {
        *self.body == *body || self.plain.as_ref().is_some_and(|plain| plain.0 == body.fingerprint)
    }
}

/// A tiled lattice whose periods are 0 is a plain one. The wrap costs little, so one kernel usually serves both.
pub fn entries() -> BTreeMap<String, Entry> {
    let mut entries: BTreeMap<String, Entry> = BTreeMap::new();
    for ((name, plain), (_, tiled)) in bodies(Tile::NONE).into_iter().zip(bodies(Tile::BOTH)) {
        if let Some(zeros) = zeros(&plain, &tiled).filter(|_| !APART.contains(&name.as_str())) {
            entries.insert(name, Entry { body: tiled, plain: Some((plain.fingerprint, zeros)) });
            continue;
        }
        for (name, body) in [(name.clone(), plain), (format!("{name}_tiled"), tiled)] {
            if !entries.values().any(|entry| entry.serves(&body)) {
                entries.insert(name, Entry { body, plain: None });
            }
        }
    }
    entries
}

/// The name of each output, and the last kernel that it calls.
fn bodies(tile: Tile) -> Vec<(String, Arc<Body>)> {
    let options = Options { tile: Some(tile), ..Options::default() };
    let compiled = compile(Source::new("catalogue.tex", SCRIPT), &mut NoModules, &options);
    let faults: String = compiled.diagnostics.iter().map(|fault| fault.draw(&compiled.sources, false)).collect();
    let program = compiled.program.unwrap_or_else(|| panic!("the kernel catalogue does not compile:\n{faults}"));
    let body = |id: Id| if let Kind::Call(body) = &program.graph[id].kind { Some(body.clone()) } else { None };
    let last_call = |output: &Output| {
        let last = program.graph.schedule(&output.channels).into_iter().rev().find_map(body);
        (output.name.clone(), last.unwrap_or_else(|| panic!("`{}` calls no kernel", output.name)))
    };
    program.outputs.iter().map(last_call).collect()
}

/// The arguments of `general` that, as 0, make it fold to `special`.
fn zeros(special: &Body, general: &Body) -> Option<Range<usize>> {
    let count = general.params.len().checked_sub(special.params.len()).filter(|&count| count > 0)?;
    let mut graph = Graph::default();
    let arguments = graph.locals(1, &special.params);
    let (wanted, zero) = (graph.inline(special, &arguments), graph.float(0.0));
    (special.coordinates..=arguments.len()).map(|first| first..first + count).find(|zeros| {
        let padded = [&arguments[..zeros.start], &vec![zero; count], &arguments[zeros.start..]].concat();
        padded.iter().map(|&id| graph[id].ty).eq(general.params.iter().copied())
            && graph.inline(general, &padded) == wanted
    })
}
