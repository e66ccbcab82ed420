//! No render destroys a file by surprise.

use crate::folder::Folder;

const TWO: &str = "out a = p.x; out b = p.y";

#[test]
fn paths_expand_and_only_picks_outputs() {
    let folder = Folder::with(&[("in/{name}.tex", TWO), ("one.tex", "p.x")]);
    folder.run("render in/{name}.tex one.tex --size 2 -o {script}-{name}.png").quietly();
    folder.run("render in/{name}.tex --size 2 --only b -o b.PNG").quietly();
    assert_eq!(folder.names(), ["b.PNG", "in", "one-x.png", "one.tex", "{name}-a.png", "{name}-b.png"]);
    assert_eq!(
        folder.run("render one.tex --size 2 -o in").quietly(),
        format!("in{}one.png\n", std::path::MAIN_SEPARATOR)
    );
    folder.run("render one.tex --only y").says(1, "has no output `y`");
    folder.run("render one.tex -o {nmae}.png").says(2, "`{nmae}` means nothing");
}

#[test]
fn a_path_that_two_outputs_share_is_refused_before_anything_is_written() {
    let folder = Folder::with(&[("ok.tex", "p.x"), ("two.tex", TWO), ("a/s.tex", "p.x"), ("b/s.tex", "p.y")]);
    let before = folder.names();
    folder.run("render ok.tex two.tex -o {script}.png").says(1, "would go there");
    folder.run("render a/s.tex b/s.tex").says(1, "would go there");
    folder.run("render two.tex -o -").says(1, "would go there");
    assert_eq!(folder.names(), before);
}

#[test]
fn an_input_is_never_overwritten() {
    let folder = Folder::with(&[("s.png", "use \"lib.npy\"\nx"), ("lib.npy", "x = p.x"), ("sub/keep", "")]);
    for arguments in ["render s.png", "render s.png -o sub/../lib.npy", "export s.png --to wgsl -o ./s.png"] {
        folder.run(arguments).says(1, "it is also an input");
    }
    assert_eq!(folder.read("lib.npy"), b"x = p.x");
}

#[test]
fn a_failure_leaves_the_old_files_as_they_were() {
    let scripts = [
        ("typo.tex", "fmb(p)"),
        ("late.tex", "assert p.x < 0.9\np.x"),
        ("fine.tex", "p.x"),
        ("fine.png", "old"),
        ("x.png", "old"),
    ];
    let folder = Folder::with(&scripts);
    let before = folder.names();
    folder.run("render typo.tex -o x.png").says(1, "did you mean `fbm`?");
    folder.run("render late.tex -o x.png").says(1, "assertion failed");
    folder.run("render fine.tex late.tex").says(1, "assertion failed");
    folder.run("export fine.tex --to wgsl -o late.tex").says(1, "would take the place of a script");
    folder.run("render fine.tex typo.tex").says(1, "unknown function");
    folder.run("render fine.tex missing.tex").says(1, "cannot read `missing.tex`");
    folder.run("render fine.tex --device gpu").says(1, "no GPU adapter was found");
    assert_eq!((folder.names(), folder.read("x.png"), folder.read("fine.png")), (before, b"old".into(), b"old".into()));
}

#[test]
fn a_path_that_cannot_be_written_names_its_cause() {
    let folder = Folder::with(&[("s.tex", "p.x"), ("sub/keep", "")]);
    folder.run("render s.tex -o nowhere/s.png").says(1, "there is no folder `nowhere`");
    folder.run("export s.tex --to wgsl -o sub").says(1, "it is a folder");
    folder.run("render s.tex -o s.bmp").says(1, "must be one of png, jpg");
    folder.run("render s.tex -o s.png --format exr").says(2, "is not the format of `s.png`");
}

#[cfg(unix)]
#[test]
fn writing_to_a_link_replaces_its_target_and_keeps_the_permissions() {
    use std::os::unix::fs::{PermissionsExt, symlink};
    let folder = Folder::with(&[("s.tex", "p.x"), ("real.png", "old")]);
    std::fs::set_permissions(folder.path("real.png"), PermissionsExt::from_mode(0o640)).unwrap();
    symlink("real.png", folder.path("link.png")).unwrap();
    folder.run("render s.tex --size 2 -o link.png").quietly();
    assert!(folder.path("link.png").is_symlink());
    assert_eq!(folder.png("real.png").samples, [64, 191, 64, 191]);
    assert_eq!(folder.path("real.png").metadata().unwrap().permissions().mode() & 0o777, 0o640);
}
