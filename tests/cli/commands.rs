//! The commands besides `render`.

use crate::folder::Folder;

#[test]
fn check_reports_every_error_without_colour_on_a_pipe() {
    let folder =
        Folder::with(&[("s.tex", "a = fmb(p)\nb = 2^3\nc = (1 +\nout d = p.z"), ("lib.tex", "fn twice(x) = 2 * x")]);
    let run = folder.run("check s.tex");
    for place in ["s.tex:1:5", "s.tex:2:6", "s.tex:3:5", "s.tex:4:11"] {
        run.says(1, place);
    }
    assert!(!run.stderr.contains('\x1b') && run.stdout.is_empty());
    assert_eq!(folder.run("check lib.tex").quietly(), "");
    folder.run("render lib.tex").says(1, "a function cannot be an output");
}

#[test]
fn json_messages_are_one_object_a_line() {
    let folder = Folder::with(&[("s.tex", "é = rgb(255, 0, 0)\r\né * fmb(p)")]);
    let run = folder.run("check s.tex missing.tex --message-format json");
    let messages: Vec<serde_json::Value> = run.stderr.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    let [warning, error, unreadable] = &messages[..] else { panic!("{}", run.stderr) };
    assert_eq!(
        (run.status, &warning["severity"], &unreadable["severity"]),
        (Some(1), &"warning".into(), &"error".into())
    );
    assert_eq!([&error["line"], &error["column"], &error["end_column"]], [2, 5, 8]);
    assert_eq!([&error["file"], &error["help"]], ["s.tex", "did you mean `fbm`?"]);
}

#[test]
fn eval_prints_each_output() {
    let folder =
        Folder::with(&[("s.tex", "param o = vec2(0)\nout q = p + o\nout c = #ff0000\nout n = 7u\nout b = p.x < 0")]);
    let printed = folder.run("eval s.tex --at -0.25,0.5 --set o=1,2").quietly();
    assert_eq!(printed, "q = vec2(0.75, 2.5)\nc = color(1, 0, 0, 1) // #ff0000\nn = 7u\nb = true\n");
}

#[test]
fn export_gives_valid_wgsl_with_parameters_as_uniforms() {
    let script = "param filter = 3 in 1..12\nparam time = #ff0000\nparam n = 4\nout loop = time * fbm(p * filter, n)";
    let folder = Folder::with(&[("s.tex", script), ("baked.tex", "bake(p.x)")]);
    let shader = folder.run("export s.tex --to wgsl --set filter=5").quietly();
    texloom::codegen::wgsl::validate(&shader).unwrap();
    assert!(
        shader.contains("filter_: f32, // 5 in 1..12")
            && shader.contains("time_: vec4f")
            && !shader.contains(" n: f32")
    );
    folder.run("export s.tex --to wgsl --set filter=5 -o s.wgsl").quietly();
    assert_eq!(folder.read("s.wgsl"), shader.as_bytes());
    folder.run("export baked.tex --to wgsl").says(1, "a filter cannot be exported");
}

#[test]
fn doc_lists_and_explains() {
    let folder = Folder::with(&[]);
    assert!(folder.run("doc").quietly().contains(" simplex"));
    assert!(folder.run("doc sqrt").quietly().ends_with("Range: 0 and up\n    Example: sqrt(9)\n      gives: 3\n"));
    assert!(folder.run("doc maths").quietly().contains("fn smoothstep(edge0, edge1, x)"));
    folder.run("doc normal").says(1, "`normal_map`");
    folder.run("doc worly").says(1, "did you mean `worley`?");
}

#[test]
fn without_a_gpu_auto_is_the_cpu() {
    let printed = Folder::with(&[]).run("devices").quietly();
    assert!(printed.starts_with("gpu: none found\ncpu: ") && printed.ends_with("[auto]\n"), "{printed}");
}

#[test]
fn bad_usage_is_status_two() {
    let folder = Folder::with(&[("s.tex", "p.x")]);
    for arguments in
        ["--size 0", "--size 65537x1", "--size 65536", "--threads 0", "--time nan", "--depth 12", "--set k", "-e 1"]
    {
        folder.run(&format!("render s.tex {arguments}")).says(2, "error:");
    }
    folder.run("render").says(2, "SCRIPT");
    folder.run("eval s.tex s.tex").says(2, "one script");
}
