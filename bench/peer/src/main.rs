//! The workloads on quick-noise. It is a program of its own so that it can be built for one CPU while
//! texloom stays the portable build.
//!
//! `peer elapsed|cpu WORKLOAD SIDE` prints its best seconds a picture, and `peer png WORKLOAD SIDE` writes `peer.png`.

#[path = "../../src/timing.rs"]
mod timing;
mod workloads;

use std::fs::File;
use std::io::BufWriter;

use timing::Clock;
use workloads::Picture;

/// quick-noise makes one pass for each octave, so it can gain from bands that stay in the cache.
const BAND_HEIGHTS: [usize; 4] = [4, 16, 64, 512];

fn main() {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let [mode, workload, side] = arguments.as_slice() else { panic!("usage: peer elapsed|cpu|png WORKLOAD SIDE") };
    let side: usize = side.parse().expect("SIDE is a number");
    if mode == "png" {
        return write_png(if workload == "fbm" { "ramp" } else { workload }, side);
    }
    let clock = if mode == "cpu" { Clock::Cpu } else { Clock::Elapsed };
    let mut picture = Picture::new(side);
    // A strip is enough to choose by, where the whole picture would take seconds.
    let mut trial = |rows: usize| clock.time(|| picture.render(workload, side.min(512), rows));
    let trials = BAND_HEIGHTS.map(|rows| (trial(rows), rows));
    let (_, rows) = trials.into_iter().min_by(|a, b| a.0.total_cmp(&b.0)).expect("there are band heights");
    println!("{}", clock.time(|| picture.render(workload, side, rows)));
}

fn write_png(workload: &str, side: usize) {
    let mut picture = Picture::new(side);
    picture.render(workload, side, 16);
    let file = BufWriter::new(File::create("peer.png").expect("the file can be made"));
    let mut encoder = png::Encoder::new(file, side as u32, side as u32);
    encoder.set_color(png::ColorType::Rgb);
    let written = encoder.write_header().and_then(|mut writer| writer.write_image_data(picture.colors.as_flattened()));
    written.expect("the file can be written");
}
