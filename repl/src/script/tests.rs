use super::{Focus, Script, line};

/// The script after these entries, with `; ` for each line break, and what the last would show.
fn after(entries: &[&str]) -> (String, String) {
    let (mut script, mut shown) = (Script::default(), String::new());
    for entry in entries {
        let (lines, tail) = line::parse(entry).expect("the entry parses");
        shown = match script.enter(lines, &tail, &mut Vec::new()) {
            Focus::Value(line) => script.subject.insert(*line).code.clone(),
            Focus::Outputs => script.subject.take().map_or("outputs", |_| "outputs").into(),
            Focus::Nothing => String::new(),
        };
        script.settle();
    }
    script.subject = None;
    (script.text().trim_end().replace('\n', "; "), shown)
}

#[track_caller]
fn check(entries: &[&str], script: &str, shown: &str) {
    assert_eq!(after(entries), (script.into(), shown.into()));
}

#[test]
fn binding_again_replaces_and_the_picture_follows() {
    check(&["k = 3", "m = f(k)", "k = 5"], "k = 5; m = f(k)", "m");
    check(&["k = 3", "f(k)", "k = 5"], "k = 5", "f(k)");
    check(&["k = 3", "m = f(k)", "other = 1", "k = 5"], "k = 5; m = f(k); other = 1", "m");
    check(&["k = 3", "m = f(k)", "k", "k = 5"], "k = 5; m = f(k)", "k");
    check(&["fn f(x) = x", "m = f(1)", "fn f(x) = 2 * x"], "fn f(x) = 2 * x; m = f(1)", "m");
    check(&["param k = 1 in 0..2", "m = k", "param k = 4"], "param k = 4; m = k", "m");
}

#[test]
fn a_line_that_mentions_its_own_name_appends() {
    check(&["h = 1", "h = h * 2", "h = h * 2"], "h = 1; h = h * 2; h = h * 2", "h");
    check(&["h = 1", "g = h", "h += 1"], "h = 1; g = h; h += 1", "h");
    check(&["h = 1", "g = h", "h = g + 1"], "h = 1; g = h; h = g + 1", "h");
    check(&["s = 0", "for i in 0..3 { a = i; s += a }"], "s = 0; for i in 0..3 { a = i; s += a }", "s");
    check(&["a = p", "p = p * 2"], "a = p; p = p * 2", "p");
}

#[test]
fn calling_the_library_or_a_local_of_that_name_is_no_mention() {
    check(&["bricks = bricks(p)", "bricks = bricks(p * 2)"], "bricks = bricks(p * 2)", "bricks");
    check(&["h = 1", "h = { h = 2; h }"], "h = { h = 2; h }", "h");
}

#[test]
fn a_name_has_the_value_that_was_just_typed() {
    check(&["h = 1", "g = h", "h *= 2", "k = h", "h = 5"], "h = 5; g = h; k = h", "k");
    check(&["s = 0", "for i in 0..3 { s += i }", "s = 1"], "s = 1", "s");
    check(&["h = 1; g = h; h = 2; k = h", "h = 3"], "h = 1; g = h; h = 3; k = h", "k");
}

#[test]
fn later_names_move_above_the_line_that_now_needs_them() {
    check(&["a = 1", "b = a", "c = 2", "d = c", "e = 3", "a = d"], "c = 2; d = c; a = d; b = a; e = 3", "b");
    check(&["h = 1", "c = h", "h = h * h", "c = h"], "h = 1; h = h * h; c = h", "c");
    // `b` must keep the first `c` and so stay above the second, which the new `a` needs.
    check(&["c = 1", "a = 1", "b = a + c", "c *= 2", "a = c"], "c = 1; a = 1; b = a + c; c *= 2; a = c", "a");
}

#[test]
fn a_value_of_the_library_can_be_replaced_too() {
    check(&["m = ramp(h, vein, base)", "vein = red"], "vein = red; m = ramp(h, vein, base)", "m");
    check(&["m = vein; vein = red"], "m = vein; vein = red", "vein");
    check(&["m = fbm(p, noise: simplex)", "simplex = 1"], "m = fbm(p, noise: simplex); simplex = 1", "simplex");
}

#[test]
fn an_output_stays_one_and_there_is_only_one_of_a_name() {
    check(&["out a = 1", "out b = 2", "out a = 3"], "out a = 3; out b = 2", "outputs");
    check(&["out a = 1", "out b = a", "a = 3"], "out a = 3; out b = a", "outputs");
    check(&["out a = 1", "out a = a * 2"], "a = 1; out a = a * 2", "outputs");
    check(&["out a = 1", "a *= 2", "a *= 3"], "a = 1; a *= 2; a *= 3; out a", "outputs");
    check(&["a = 1", "out a", "out a", "a = 2"], "out a = 2", "outputs");
    check(&["m = {a: 1}", "out m", "m.a = 2"], "m = {a: 1}; m.a = 2; out m", "outputs");
    check(&["out m.h", "h = 2"], "out m.h; h = 2", "h");
}

#[test]
fn options_and_modules_go_to_the_top() {
    check(&["a = 1", "render seed: 1, size: 8", "render seed: 2"], "render size: 8, seed: 2; a = 1", "a");
    check(&["n = 8", "render size: 4", "render size: n"], "n = 8; render size: n", "n");
    check(&["a = 1", "use \"x.tex\"", "use \"x.tex\""], "use \"x.tex\"; a = 1", "a");
}

#[test]
fn a_file_is_kept_as_it_was_written() {
    let text =
        "// Title\n\nparam k = 1 // why\n/* a\n b */\nfn f(x) {\n    x\n}\n\nm = f(k)\n    |> warp()\n// The end\n";
    for text in [text, "a = 1\n// Twice\na * 2 // so\n", "s = 0\nfor i in 0..2 { s += i }\ns\n", "h = 1\nh *= 2\n"] {
        let (lines, tail) = line::parse(text).expect("the file parses");
        assert_eq!(Script::of(lines, tail).text(), text);
    }
    check(&["// Why", "a = 1", "b = 2 // so", "a = 3"], "// Why; a = 3; b = 2 // so", "a");
}
