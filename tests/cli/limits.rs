//! A script that blows up is refused at its line, in bounded memory.

use std::process::{Command, Stdio};

use crate::folder::{Folder, Run};

#[path = "hostile.rs"]
mod hostile;

#[test]
fn scripts_that_blow_up_are_refused_within_two_gigabytes() {
    let folder = Folder::with(&[]);
    for case in hostile::scripts() {
        folder.write("s.tex", case.script.as_bytes());
        let mut capped = Command::new("sh");
        capped.args(["-c", "ulimit -v 2097152 && exec \"$0\" render s.tex --device cpu --message-format json"]);
        capped.arg(env!("CARGO_BIN_EXE_texloom")).current_dir(folder.path(""));
        let run = Run::of(capped.stdin(Stdio::piped()).stderr(Stdio::piped()), b"");
        run.says(1, case.message);
        let first: serde_json::Value = serde_json::from_str(run.stderr.lines().next().unwrap()).unwrap();
        assert!(first["file"] == "s.tex" && first["line"].as_u64() > Some(0), "{}: {first}", case.name);
        assert_eq!(folder.names(), ["s.tex"]);
    }
}

#[test]
fn a_large_file_cannot_be_read_without_end() {
    let padded = format!("x = 1 //{}", " ".repeat(4_000_000));
    let folder = Folder::with(&[("large.tex", &padded), ("s.tex", &"use \"large.tex\"\n".repeat(4000))]);
    folder.run("check s.tex").says(1, "read at most 64 MiB in all");
}

#[test]
fn frames_count_as_work_however_small_they_are() {
    let outputs: String = (0..256).map(|n| format!("out a{n} = time + {n}\n")).collect();
    let folder = Folder::with(&[("s.tex", &format!("render frames: 100000, size: 1\n{outputs}"))]);
    folder.run("render s.tex --format apng").says(1, "256 outputs in 100000 frames");
}
