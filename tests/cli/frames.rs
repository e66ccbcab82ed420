//! Animations: when each frame is, and where it goes.

use crate::folder::Folder;

#[test]
fn frames_start_at_the_time_and_stop_short_of_the_duration() {
    let folder = Folder::with(&[("s.tex", "render size: 1, frames: 4, duration: 2\nvec2(time, phase)")]);
    let moments = |options: &str| -> Vec<f32> {
        let paths = folder.run(&format!("render s.tex --format npy {options}")).quietly();
        paths.lines().flat_map(|path| folder.npy(path).1).collect()
    };
    assert_eq!(moments(""), [0.0, 0.0, 0.5, 0.25, 1.0, 0.5, 1.5, 0.75]);
    assert_eq!(moments("--frames 2 --duration 8 --time 6"), [6.0, 0.75, 10.0, 0.25]);
    assert_eq!(moments("--frames 1"), [0.0, 0.0]);
    assert_eq!(moments("--sheet 1x2"), [0.0, 0.0, 1.0, 0.5]);
    assert_eq!(folder.names(), ["s.npy", "s.tex", "s_0000.npy", "s_0001.npy", "s_0002.npy", "s_0003.npy"]);
}

#[test]
fn a_frame_is_the_still_at_its_time() {
    let folder = Folder::with(&[("s.tex", "out a = bake(fract(p.x + time)); out b = fract(p.y * (1 + phase))")]);
    // The larger takes several bands.
    for size in ["33", "2100x1030"] {
        folder.run(&format!("render s.tex --size {size} --frames 2")).quietly();
        folder.run(&format!("render s.tex --size {size} --time 0.5")).quietly();
        for name in ["s_a", "s_b"] {
            let [first, second, still] = ["_0000", "_0001", ""].map(|frame| folder.read(&format!("{name}{frame}.png")));
            assert!(second == still && first != still);
        }
    }
}

#[test]
fn a_png_without_a_frame_number_holds_them_all() {
    let folder = Folder::with(&[("s.tex", "phase")]);
    folder.run("render s.tex --size 2 --frames 3 -o a.png").quietly();
    assert_eq!(folder.png("a.png").info.animation_control.map(|control| control.num_frames), Some(3));
}

#[test]
fn a_tile_is_checked_at_the_time_of_every_frame() {
    let folder = Folder::with(&[("s.tex", "render tile: true, size: 16\nperlin(p * 4) * (1 - phase * p.x)")]);
    folder.run("render s.tex").quietly();
    for options in ["--frames 4", "--sheet 2x2"] {
        folder.run(&format!("render s.tex {options}")).says(1, "has a seam");
    }
}

#[test]
fn what_frames_show_is_said_once() {
    let folder = Folder::with(&[("s.tex", "phase * 2"), ("still.tex", "p.x")]);
    let run = folder.run("render s.tex --size 2 --frames 8");
    run.says(0, "first in frame 5");
    assert_eq!(run.stderr.matches("warning").count() + run.stderr.matches("Warning").count(), 1, "{}", run.stderr);
    folder.run("render still.tex --size 2 --frames 2").says(0, "all 2 frames are the same");
    folder.run("render s.tex --sheet 2x2 --frames 5").says(2, "do not fit");
}
