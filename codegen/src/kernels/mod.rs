//! Generates the CPU engine's fused kernels from the library's `kernel` functions.
//!
//! The Rust source is checked in, and a test keeps it fresh. The engine finds a kernel by the
//! fingerprint of its body, so a stale or missing one costs speed and never correctness.

mod catalogue;
mod print;
pub(crate) mod rates;
mod search;

use std::collections::BTreeMap;
use std::fmt::Write;

const HEADER: &str = "// Generated from std/ by `UPDATE=1 cargo test -p texloom-codegen`. Do not edit.\n";

/// The name and text of each file in the engine's `kernels` folder.
pub fn generate() -> BTreeMap<String, String> {
    let mut files = BTreeMap::new();
    let (mut modules, mut shapes, mut entries) = (String::new(), String::new(), String::new());
    for (index, (name, catalogue::Entry { body, plain })) in catalogue::entries().iter().enumerate() {
        let kernel = print::kernel(body);
        files.insert(format!("{name}.rs"), format!("{HEADER}\nuse super::prelude::*;\n{}", kernel.source));
        let _ = writeln!(modules, "mod {name};");
        let _ = writeln!(
            shapes,
            "    Kernel {{ fingerprint: {:#018x}, plain: {}, settings: {:?}, kept: {:?}, has_whole: {}, row_values: {:?}, accumulates: {} }}, // {name}",
            body.fingerprint,
            plain
                .as_ref()
                .map_or("None".into(), |(fingerprint, zeros)| format!("Some(({fingerprint:#018x}, {zeros:?}))")),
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
