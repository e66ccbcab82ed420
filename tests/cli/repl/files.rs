//! Commands that read and write files.

use super::{MARBLE, answers, pipe, text};
use crate::folder::Folder;

#[test]
fn render_and_export_give_what_the_commands_do_for_the_saved_script() {
    let folder = Folder::with(&[]);
    let entries = [
        MARBLE,
        ":seed 3",
        ":size 40",
        ":render",
        ":render \"two words.npy\" --size 8",
        ":export wgsl a.wgsl",
        ":save",
        ":wgsl",
    ];
    let printed = answers(&folder, &entries);
    assert_eq!(folder.names(), ["a.wgsl", "marble.png", "marble.tex", "two words.npy"]);
    folder.run("render marble.tex -o again.png").quietly();
    assert!(folder.read("again.png") == folder.read("marble.png"));
    let shader = folder.run("export marble.tex --to wgsl").quietly();
    assert!(printed.ends_with(&shader) && text(&folder.read("a.wgsl")) == shader);
    pipe(&folder, &["p.x", ":render --size 0"]).says(1, "--size");
}

#[test]
fn a_script_finds_its_files_wherever_it_is_loaded_from_or_saved_to() {
    let script = "// Mine\nuse \"parts/k.tex\"\nrender size: 8\n\nname = \"ink.png\"\nm = image(name) * k // so\n";
    let folder = Folder::with(&[("far/a.tex", script), ("far/parts/k.tex", "k = 0.5"), ("here/sub/.keep", "")]);
    folder.run("render -e p.x --size 8 -o far/ink.png").quietly();
    let entries = ":load ../far/a.tex\n:render direct.png\n:save\n:save sub/b\n";
    crate::folder::Run::of(folder.command("").current_dir(folder.path("here")), entries.as_bytes()).says(0, "");
    assert_eq!(text(&folder.read("far/a.tex")), script);
    folder.run("render far/a.tex here/sub/b.tex").quietly();
    assert!(folder.read("a.png") == folder.read("b.png") && folder.read("a.png") == folder.read("here/direct.png"));
}

#[test]
fn no_file_is_lost_without_leave() {
    let folder = Folder::with(&[("a.tex", "k = 1"), ("brick.tex", "1"), ("bad.tex", "a = 1\nb = oops")]);
    pipe(&folder, &["p.x", ":save a.tex"]).says(1, "`a.tex` exists");
    pipe(&folder, &["use \"a.tex\"", ":save! a.tex"]).says(1, "the script uses it");
    pipe(&folder, &[":examples brick ."]).says(1, "exists");
    pipe(&folder, &[":load brick", ":examples brick", ":save"]).says(1, "`brick.tex` exists");
    pipe(&folder, &[":load a", ":reset", "p.x", ":save a"]).says(1, "`a.tex` exists");
    assert_eq!([folder.read("a.tex"), folder.read("brick.tex")].map(|file| text(&file)), ["k = 1", "1"]);

    let run = pipe(&folder, &["p.x", ":load bad.tex", ":save! a.tex"]);
    run.says(1, "bad.tex:2:5");
    assert_eq!(text(&folder.read("a.tex")), "p.x\n");
}

#[test]
fn the_gallery_is_built_in() {
    let folder = Folder::with(&[]);
    let listing = answers(&folder, &[":examples"]);
    let names: Vec<&str> = listing.lines().map(|line| line.split(' ').next().unwrap()).collect();
    assert!(names.len() > 40 && listing.contains("A weathered wall of hand-made brick\n"));

    // Each is saved just as it is in the repository, with any that it uses beside it.
    let opened = names.iter().map(|name| format!(":examples {name}\n:save! {}", name.replace('/', "-")));
    answers(&folder, &[&opened.collect::<Vec<_>>().join("\n"), ":examples lava copy"]);
    let copies = names.iter().map(|name| (*name, name.replace('/', "-"))).chain([("lava", "copy".into())]);
    for (name, copy) in copies {
        let original = std::fs::read(format!("{}/examples/{name}.tex", env!("CARGO_MANIFEST_DIR"))).unwrap();
        assert_eq!(text(&folder.read(&format!("{copy}.tex"))), text(&original));
    }
}

#[test]
fn an_example_is_copied_with_the_files_that_it_reads() {
    let folder = Folder::with(&[]);
    answers(&folder, &[":examples sandy_street street"]);
    assert_eq!(folder.names(), ["cobblestone.tex", "sand_ripples.tex", "street.tex"]);
    folder.run("check street.tex").says(0, "");

    folder.write("cobblestone.tex", b"mine");
    pipe(&folder, &[":examples sandy_street other"]).says(1, "`cobblestone.tex`, which is taken");
    assert!(folder.read("cobblestone.tex") == b"mine" && !folder.path("other.tex").exists());
}

#[test]
fn doc_draws_an_example_that_reads_an_image_of_the_gallery() {
    let folder = Folder::with(&[]);
    #[cfg(unix)]
    assert!(super::terminal::Terminal::drawing(&folder, "kitty").enter(":doc image").contains("\x1b_Ga=T"));
    assert!(answers(&folder, &[":doc image"]).contains("fn image("));
}
