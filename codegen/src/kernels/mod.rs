//! Generates the CPU engine's fused kernels from the library's `kernel` functions.
//!
//! The Rust source is checked in, and a test keeps it fresh. The engine finds a kernel by the
//! fingerprint of its body, so a stale or missing one costs speed and never correctness.

mod print;
pub(crate) mod rates;

use std::collections::BTreeMap;
use std::fmt::Write;
use std::sync::Arc;

use texloom_lang::graph::{Body, Kind};
use texloom_lang::{NoModules, Options, Source, compile};

/// A script that calls each kernel worth fusing, in each of its shapes.
const CATALOGUE: &str = include_str!("catalogue.tex");

const HEADER: &str = "// Generated from std/ by `UPDATE=1 cargo test -p texloom-codegen`. Do not edit.\n";

/// The name and text of each file in the engine's `kernels` folder.
pub fn generate() -> BTreeMap<String, String> {
    let mut files = BTreeMap::new();
    let (mut modules, mut shapes, mut entries) = (String::new(), String::new(), String::new());
    let bodies = catalogue();
    for (index, (name, body)) in bodies.iter().enumerate() {
        let kernel = print::kernel(body);
        files.insert(format!("{name}.rs"), format!("{HEADER}\nuse super::prelude::*;\n{}", kernel.source));
        let _ = writeln!(modules, "mod {name};");
        let _ = writeln!(
            shapes,
            "    Kernel {{ fingerprint: {:#018x}, settings: {:?}, kept: {:?}, has_whole: {}, row_values: {:?}, accumulates: {} }}, // {name}",
            body.fingerprint,
            body.coordinates..body.params.len(),
            kernel.kept,
            kernel.entries.iter().any(|entry| entry.0 == "whole"),
            kernel.row_values,
            kernel.accumulates
        );
        for (function, rows) in kernel.entries {
            let entry = function[..1].to_uppercase() + &function[1..];
            let mut arm = |guard: &str, vector: &str| {
                writeln!(
                    entries,
                    "        ({index}, Entry::{entry}){guard} => {name}::{function}::<{vector}<S>>(call),"
                )
            };
            let _ = match rows {
                1 => arm("", "Lanes"),
                2 => arm("", "Two"),
                _ => arm(" if const { Lanes::<S>::ROOMY }", "Four").and(arm(" if const { !Lanes::<S>::ROOMY }", "Two")),
            };
        }
    }
    let index = format!(
        "{HEADER}
{modules}
use super::kernel::{{Entry, Kernel, prelude}};
use prelude::*;

pub const KERNELS: &[Kernel] = &[
{shapes}];

pub fn run<S: Simd>(kernel: usize, entry: Entry, call: &Call<S>) {{
    match (kernel, entry) {{
{entries}        _ => unreachable!(\"kernel {{kernel}} has no {{entry:?}} entry\"),
    }}
}}
"
    );
    files.insert("mod.rs".into(), index);
    files
}

/// Each output of the catalogue names the last kernel that it calls.
fn catalogue() -> BTreeMap<String, Arc<Body>> {
    let compiled = compile(Source::new("catalogue.tex", CATALOGUE), &mut NoModules, &Options::default());
    let faults: String = compiled.diagnostics.iter().map(|fault| fault.draw(&compiled.sources, false)).collect();
    let program = compiled.program.unwrap_or_else(|| panic!("the kernel catalogue does not compile:\n{faults}"));
    let last_call = |output: &texloom_lang::Output| {
        let bodies = program.graph.schedule(&output.channels).into_iter().rev();
        let mut bodies = bodies
            .filter_map(|id| if let Kind::Call(body) = &program.graph[id].kind { Some(body.clone()) } else { None });
        (output.name.clone(), bodies.next().unwrap_or_else(|| panic!("`{}` calls no kernel", output.name)))
    };
    program.outputs.iter().map(last_call).collect()
}
