//! The scripts that are timed. The peer program has each workload under the same name.

use std::path::PathBuf;

use texloom_render::Depth;

use crate::bench::repository;

pub struct Workload {
    pub name: &'static str,
    pub script: &'static str,
    pub depth: Depth,
}

pub const MARBLE: &str = "marble = ramp(warp(fbm(p*3, 6)), vein, base)";

const WARP: &str = "
    a = vec2(fbm(p*3, 6, seed: 1), fbm(p*3, 6, seed: 2))
    b = vec2(fbm((p + a)*3, 6, seed: 3), fbm((p + a)*3, 6, seed: 4))
    fbm((p + b)*3, 6, seed: 5)";

const MATERIAL: &str = "
    stones = smoothstep(0.7, 0.3, worley(p*12))
    grain = fbm(p*40, 4, seed: 1)
    moss = smoothstep(0.5, 0.7, fbm(p*4, 5, noise: simplex))
    out albedo = mix(ramp(grain, #55504a, #b0a898), #4a6b2a, moss) * (0.4 + 0.6 * stones)
    out height = stones * (0.8 + 0.2 * grain)
    out roughness = mix(0.5 + 0.3 * grain, 0.95, moss)";

/// The first this many are plain noise, and make up the geometric mean.
pub const NOISES: usize = 4;

pub const WORKLOADS: [Workload; 7] = [
    Workload { name: "fbm", script: "fbm(p*8, 6)", depth: Depth::F32 },
    Workload { name: "cells", script: "worley(p*16)", depth: Depth::F32 },
    Workload { name: "simplex", script: "fbm(p*8, 5, noise: simplex)", depth: Depth::F32 },
    Workload { name: "warp", script: WARP, depth: Depth::F32 },
    Workload { name: "fbm3", script: "fbm(vec3(p*8, time + 0.3), 6)", depth: Depth::F32 },
    Workload { name: "marble", script: MARBLE, depth: Depth::U8 },
    Workload { name: "material", script: MATERIAL, depth: Depth::U8 },
];

/// The name and path of each script in `examples/`.
pub fn gallery() -> Vec<(String, PathBuf)> {
    let entries = repository().join("examples").read_dir().expect("examples/ can be read");
    let paths = entries.flatten().map(|entry| entry.path()).filter(|path| path.extension() == Some("tex".as_ref()));
    let mut scripts: Vec<_> = paths.filter_map(|path| Some((path.file_stem()?.to_str()?.into(), path))).collect();
    scripts.sort();
    scripts
}
