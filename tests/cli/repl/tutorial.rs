//! Types in every block marked `repl` in the manual, each page as one session.

use std::io::{Read, Write};

use super::text;
use crate::folder::Folder;

fn blocks<'a>(page: &'a str, mark: &'a str) -> impl Iterator<Item = &'a str> {
    page.split("```").skip(1).step_by(2).filter_map(move |block| block.strip_prefix(mark)?.strip_prefix('\n'))
}

/// An entry follows `> `. Any other line starts one of its answers or messages, and each warning must be given.
fn replay(page: &str, folder: &Folder) {
    const MARK: &str = "\"next\"\n";
    let transcript = format!("\n{}", blocks(page, "repl").collect::<String>());
    let steps: Vec<&str> = transcript.split("\n> ").skip(1).collect();
    let entries: String = steps.iter().map(|step| format!("{}\n{MARK}", step.lines().next().unwrap())).collect();

    // One pipe keeps answers and messages in order.
    let (mut reader, writer) = std::io::pipe().unwrap();
    let mut child = folder.command("").stdout(writer.try_clone().unwrap()).stderr(writer).spawn().unwrap();
    child.stdin.take().unwrap().write_all(entries.as_bytes()).unwrap();
    let mut printed = String::new();
    reader.read_to_string(&mut printed).unwrap();
    assert!(child.wait().unwrap().success() && printed.matches(MARK).count() == steps.len(), "{printed}");

    for (step, answer) in steps.iter().zip(printed.split(MARK)) {
        let mut lines = answer.lines();
        let is_given = step.lines().skip(1).all(|expected| lines.any(|line| line.starts_with(expected)));
        assert!(
            is_given && answer.matches("Warning").count() == step.matches("Warning").count(),
            "{step}\n--\n{answer}"
        );
    }
}

#[test]
fn the_tutorial_ends_in_the_tiling_material_that_it_prints() {
    let (page, folder) = (include_str!("../../../docs/tutorial.md"), Folder::with(&[]));
    replay(page, &folder);
    assert_eq!(text(&folder.read("wall.tex")), blocks(page, "texloom").last().unwrap());
    for options in blocks(page, "sh").flat_map(str::lines).filter_map(|line| line.strip_prefix("texloom render ")) {
        folder.run(&format!("render {} --size 64", options.replace("--size 2048", ""))).says(0, "");
    }
    assert!(folder.path("wall.tres").exists());
}

#[test]
fn the_page_on_the_repl_is_true() {
    replay(include_str!("../../../docs/repl.md"), &Folder::with(&[]));
}
