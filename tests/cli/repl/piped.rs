//! Entries and their answers, in plain text.

use super::{answers, pipe, text};
use crate::folder::{Folder, Run};

#[test]
fn constants_print_as_values_and_fields_as_a_type_and_a_range() {
    let entries = [
        ("1 + 2", "3"),
        ("v = vec2(1, 0.5)", "v = vec2(1, 0.5)"),
        ("-v.x", "-1"),
        ("{a: [teal, #ff000080], b: \"x\", c: mat2(1)}", "{a: [#008080, #ff000080], b: \"x\", c: mat2(1, 0, 0, 1)}"),
        ("fn f(x, k = 2) = x * k", "fn f(x, k = 2)"),
        ("g = p.x", "g: float 0.002..0.998"),
        ("    |> f()", "g: float 0.004..2 (clips)"),
        ("p.x > 0.75", "bool, 25% true"),
        ("out both = {u: uv, half: 0.5}", "u: vec2 0.002..0.998\nhalf: float 0.5"),
    ];
    let printed = answers(&Folder::with(&[]), &entries.map(|entry| entry.0));
    assert_eq!(printed, entries.map(|entry| entry.1).join("\n") + "\n");
}

#[test]
fn a_failed_line_changes_nothing_and_is_pointed_at() {
    let entries = [
        "a = 1",
        "b = a.x * 2",
        "a = \"text\"",
        "c = 2; d = fmb(p)",
        "a = (",
        "  2p)",
        "assert p.x < 0.5",
        ":list",
        "b",
    ];
    let run = pipe(&Folder::with(&[]), &entries);
    assert_eq!(text(&run.stdout), "a = 1\nb = 2\na = 1\nb = a.x * 2\nb = 2\n");
    for message in ["<session>:2:7", "nothing has changed", "did you mean `fbm`?", "<input>:6:3", "<input>:7:8"] {
        run.says(1, message);
    }
    assert!(!run.stderr.contains("_shown") && !run.stderr.contains('\x1b'));
}

#[test]
fn an_unfinished_last_entry_is_reported() {
    for (input, cause) in [("1\nfbm(p *\n 3", "never closed"), ("a = 1 +\n", "<input>:1"), ("/* note", "never closed")]
    {
        let run = Run::of(&mut Folder::with(&[]).command(""), input.as_bytes());
        run.says(1, cause);
        run.says(1, "ended in the middle of an entry");
    }
}

#[test]
fn a_script_can_be_piped_as_it_was_saved() {
    let script = "\u{feff}// Title\r\nfn f(x)\r\n{\r\n    x + 1\r\n}\r\nk = if false { 1 }\r\nelse { 2 }\r\nm = k\r\n  |> f()\r\n:list";
    let printed = Run::of(&mut Folder::with(&[]).command(""), script.as_bytes()).quietly();
    assert!(printed.contains("m = 3\n// Title\nfn f(x)\n{\n"), "{printed}");
}

#[test]
fn undo_delete_and_reset_take_things_back() {
    let folder = Folder::with(&[]);
    let list = |entries: &[&str]| {
        let printed = answers(&folder, &[&["a = 1", "b = a", "a = 2"], entries, &["\"-\"", ":list"]].concat());
        printed.split_once("\"-\"\n").unwrap().1.replace('\n', "; ")
    };
    assert_eq!(list(&[]), "a = 2; b = a; ");
    assert_eq!(list(&["a + 1", ":undo"]), "a = 1; b = a; ");
    assert_eq!(list(&[":undo", ":undo"]), "a = 1; ");
    assert_eq!(list(&["b += 1", "b * p.x", ":delete b"]), "a = 2; ");
    assert_eq!(list(&[":reset"]), "");
    assert_eq!(list(&[":reset", ":undo"]), "a = 2; b = a; ");
    assert_eq!(list(&[":edit a", "a = 7"]), "a = 7; b = a; ");
    assert_eq!(
        list(&[":seed", ":seed", ":size 8x4", ":time 2", ":tile", ":size auto"]),
        "render seed: 2, time: 2, tile: true; a = 2; b = a; "
    );
    assert_eq!(list(&["param v = vec2(0) in 0..1", ":set v=0.2,1"]), "a = 2; b = a; param v = vec2(0.2,1) in 0..1; ");
}

#[test]
fn an_expression_that_was_only_looked_at_holds_nothing_back() {
    let printed = answers(&Folder::with(&[]), &["b = grid(p)", "b.edge", "b = p.y", ":list"]);
    assert!(printed.ends_with("b: float 0.002..0.998\nb = p.y\n"), "{printed}");
}

#[test]
fn stats_gives_the_spread_and_a_histogram() {
    let printed = answers(&Folder::with(&[]), &[":stats p.x < 0.25 ? 0.1 : 0.9"]);
    assert!(printed.contains("mean 0.7, sd 0.346; min 0.1, 1% 0.1, 50% 0.9, 99% 0.9, max 0.9"), "{printed}");
    let bars: Vec<String> = printed.lines().skip(1).take(4).map(|row| row.replace(' ', "")).collect();
    assert_eq!(bars, ["█", "█", "▃█", "██"]);
}

#[test]
fn help_and_doc_explain_and_the_manual_has_every_command() {
    let printed =
        answers(&Folder::with(&[]), &[":doc fbm", "fn mine(x) = x // why", ":doc mine", "help", "quit", "oops"]);
    assert!(printed.contains("Fractional Brownian") && printed.contains("fn mine(x) = x // why"));
    let commands: Vec<&str> = printed.lines().filter_map(|line| line.strip_prefix("  :")?.split(' ').next()).collect();
    assert!(commands.len() > 20);
    let manual = include_str!("../../../docs/repl.md");
    commands.iter().for_each(|name| assert!(manual.contains(&format!("| `:{name}")), "{name}"));
}

#[test]
fn a_bad_command_says_why() {
    let cases = [
        (":sve", "did you mean `:save`?"),
        (":load", "write `:load PATH`"),
        (":load none.tex", "cannot read `none.tex`"),
        (":undo", "nothing to undo"),
        (":save a", "the script is empty"),
        ("param k = 1 in 0..2\n:set k 3", "in the range 0..2"),
        (":set k 1; z = 2", "is not a value"),
        (":set kk 1", "`kk` is not a parameter"),
        (":seed -1", "a seed is a whole number"),
        (":size 99999", "65536"),
        (":zoom 0", "a zoom is from"),
        ("p.x\n:play", "nothing here changes with `time`"),
        (":save a.png", "`:render` writes pictures"),
        (":examples brik", "did you mean `brick`?"),
        (":export a.glsl", "the targets are wgsl, glsl"),
        (":delete 9", "no statement on line 9"),
    ];
    let run = pipe(&Folder::with(&[]), &cases.map(|case| case.0));
    cases.iter().for_each(|case| run.says(1, case.1));
    Folder::with(&[]).run("repl --message-format json").says(2, "no messages in JSON");
}

#[test]
fn a_seam_is_blamed_on_what_was_typed_even_under_the_light() {
    let material = ["d = p.y", "out albedo = red * d", "out height = 0.5", ":lit", ":tile", "d", ":show"];
    let run = pipe(&Folder::with(&[]), &material);
    run.says(0, "out albedo = red * d");
    assert!(!run.stderr.contains("out height") && !run.stderr.contains("_shown"), "{}", run.stderr);
    assert!(run.stderr.contains("`d` has a seam") && run.stderr.contains("`:tile x`"), "{}", run.stderr);
    // The mask is no material, so it is shown alone.
    assert!(text(&run.stdout).contains("height: float 0.5\nd: float 0.002..0.998\nlit: "));
}
