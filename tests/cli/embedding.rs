//! The library, used as a program would, and held to the command.

use texloom::{Error, Program, ProgramBuilder, Progress, ShaderTarget, Tile, Value};

use crate::folder::{Folder, Run};

const MATERIAL: &str = "
    param octaves = 3 in 1..8 step 1
    param freq = 4 in 1..16
    param tint = #ff8000
    h = fbm(p * freq, octaves)
    out albedo = tint * h
    out height = h";

#[track_caller]
fn refusal<T>(result: texloom::Result<T>) -> String {
    result.map(drop).unwrap_err().to_string()
}

#[test]
fn the_types_can_be_shared_between_threads() {
    fn shared<T: Send + Sync>() {}
    shared::<(Program, ProgramBuilder, texloom::View, texloom::Sampler, texloom::Device, Progress)>();
    shared::<(Error, texloom::Diagnostic, texloom::Image<u8>)>();

    let program = Program::new("time + floor(p.x)").unwrap();
    std::thread::scope(|scope| {
        for time in [1.0, 2.0, 3.0] {
            let view = program.view().size(4, 4).time(time);
            scope.spawn(move || (0..20).for_each(|_| assert_eq!(view.render::<f32>().unwrap().samples(), [time; 16])));
        }
    });
}

#[test]
fn a_saved_file_has_the_bytes_of_the_command() {
    let folder = Folder::with(&[("a.tex", MATERIAL)]);
    let mut program = ProgramBuilder::open(folder.path("a.tex")).tile(Tile::BOTH).build().unwrap();
    // The second compiles the script again, and the others must outlast that.
    program.set("freq", 7).unwrap().set("octaves", 5).unwrap().set("tint", Value::srgb([0, 128, 128, 255])).unwrap();
    for (output, extension) in [("albedo", "png"), ("height", "png"), ("albedo", "exr"), ("albedo", "dds")] {
        let options = "--size 40x20 --seed 3 --tile --set freq=7 --set octaves=5 --set tint=teal";
        folder.run(&format!("render a.tex {options} --only {output} -o command.{extension}")).says(0, "");
        program.view().output(output).size(40, 20).seed(3).save(folder.path(&format!("library.{extension}"))).unwrap();
        assert_eq!(folder.read(&format!("library.{extension}")), folder.read(&format!("command.{extension}")));
    }
}

#[test]
fn a_failed_save_loses_no_file() {
    let folder = Folder::with(&[("a.tex", "image(\"old.png\")")]);
    let old = folder.path("old.png");
    Program::new("p.x").unwrap().view().size(4, 4).save(&old).unwrap();
    let before = folder.read("old.png");

    let failing = Program::new("assert p.x < 0.5\np.y").unwrap();
    assert!(matches!(failing.view().size(4, 4).save(&old), Err(Error::Script(_))));
    assert!(refusal(Program::open(folder.path("a.tex")).unwrap().view().save(&old)).ends_with("the script reads it"));
    assert_eq!((folder.read("old.png"), folder.names()), (before, vec!["a.tex".into(), "old.png".into()]));
}

#[test]
fn parameters_take_effect_and_clones_keep_their_own() {
    let script =
        "param a = 1; param twice = a * 2; param on = false; param by = vec2(0); vec4(a, twice, float(on), by.y)";
    let first = Program::new(script).unwrap();
    let values = |program: &Program| {
        let sampled: [f32; 4] = program.sample([0.0; 2]).unwrap();
        assert_eq!(program.render::<f32>(1, 1).unwrap().samples(), sampled);
        sampled
    };
    assert_eq!(values(&first), [1.0, 2.0, 0.0, 0.0]);
    let mut second = first.clone();
    assert_eq!(values(second.set("on", true).unwrap().set("by", -0.25).unwrap()), [1.0, 2.0, 1.0, -0.25]);
    assert_eq!(values(second.set("a", 1e-7).unwrap()), [1e-7, 2e-7, 1.0, -0.25]);
    assert_eq!(values(second.set("twice", 2e-7).unwrap().set("a", 5).unwrap()), [5.0, 2e-7, 1.0, -0.25]);
    assert_eq!(values(&first), [1.0, 2.0, 0.0, 0.0]);
}

#[test]
fn bad_arguments_are_named() {
    let mut program = Program::new(MATERIAL).unwrap();
    let before = program.params().to_vec();
    assert_eq!(refusal(program.set("frq", 2)), "the script has no parameter `frq`; did you mean `freq`?");
    assert_eq!(refusal(program.set("freq", 17)), "`freq` must be in the range 1..16, not 17");
    assert_eq!(refusal(program.set("freq", f32::NAN)), "`freq` must be finite, not NaN");
    assert_eq!(refusal(program.set("freq", true)), "`freq` must be a float, not a bool");
    assert!(refusal(program.set("tint", [1.0; 4])).starts_with("`tint` must be a color, not a vec4"));
    assert_eq!(program.params(), before);

    let view = || program.view().output("height").size(4, 4);
    for (view, message) in [
        (program.view(), "the script has several outputs (albedo, height)"),
        (view().output("hight"), "the script has no output `hight`; did you mean `height`?"),
        (view().size(0, 4), "each side must be from 1"),
        (view().size(u32::MAX, u32::MAX), "each side must be from 1"),
        (view().size(65_536, 65_536), "a picture has at most"),
        (view().region([1.0, 0.0], [0.0, 1.0]), "from its bottom left corner"),
        (view().region([0.0, 0.0], [f64::NAN, 1.0]), "coordinates must be within"),
        (view().time(f32::INFINITY), "the time must be finite"),
        (view().duration(0.0), "the duration must be finite and above 0"),
        (view().aa(0), "`aa` must be from 1 to 16"),
        (view().max_work(1.0), "more work than the limit allows"),
    ] {
        for found in [refusal(view.render::<u8>()), refusal(view.write("png", Vec::new()))] {
            assert!(found.contains(message), "{found}");
        }
    }
    assert!(refusal(view().render_into(&mut [0u8; 15])).ends_with("take 16 samples, and the buffer has 15"));
    assert!(refusal(view().write("bmp", Vec::new())).starts_with("the format must be one of png"));
    assert!(refusal(view().frames(0).write("gif", Vec::new())).starts_with("an animation has from 1"));
    assert!(matches!(view().write("png", &mut [0u8; 8][..]), Err(Error::Io { path: None, .. })));
    let sampler = view().sampler().unwrap();
    assert_eq!(refusal(sampler.at::<[f32; 2]>([0.0; 2])), "`height` is a float, so sample it as `f32`");
    assert_eq!(refusal(sampler.fill(&[[0.0; 2]], &mut [0.0; 2])), "there are 1 points, and room for 2 values");
    assert!(refusal(Program::new("fn f() = 1")).contains("a function cannot be an output"));
    assert!(refusal(Program::builder("1").image("a", 2, 2, [0u8; 5]).build()).starts_with("cannot use the image `a`"));
    assert!(refusal(Program::builder("1").image("a", 0, 0, [0u8; 0]).build()).ends_with("it has no pixels"));
}

#[test]
fn a_script_reads_only_what_it_is_given() {
    let script = "use \"../outer.tex\"\nparam n = 2\nsecret + 0 * fbm(p, n)";
    let folder = Folder::with(&[("outer.tex", "secret = 0.25"), ("inner/a.tex", script)]);
    assert!(refusal(Program::open(folder.path("inner/a.tex"))).contains("`ProgramBuilder::allow` adds a folder"));
    assert!(refusal(Program::new("use \"examples/marble.tex\"\n1")).contains("has given none of that name"));

    let mut allowed =
        ProgramBuilder::open(folder.path("inner/a.tex")).name("a").allow(folder.path("")).build().unwrap();
    assert_eq!(allowed.files().len(), 2);
    std::fs::remove_file(folder.path("outer.tex")).unwrap();
    assert_eq!(allowed.set("n", 3).unwrap().sample::<f32>([0.0; 2]).unwrap(), 0.25);

    let nested = Program::builder("use \"lib\\a.tex\"\na")
        .module("lib/a.tex", "use \"b.tex\"\nuse \"../c.tex\"\na = b + c")
        .module("./lib/b.tex", "b = image(\"one\").a")
        .module("c.tex", "c = 2")
        .image("one", 1, 1, [0.5f32]);
    assert_eq!(nested.build().unwrap().sample::<f32>([0.5; 2]).unwrap(), 3.0);
}

#[test]
fn samples_are_the_pixels_at_their_points() {
    for script in ["warp(fbm(p * 3))", "fbm(p * 3) + worley(p * 5)", "blur(checker(p * 4), 0.05)"] {
        let program = Program::new(script).unwrap();
        let view = program.view().size(70, 90).region([0.0, 0.0], [0.7, 0.9]);
        let pixels = view.render::<f32>().unwrap().into_samples();
        // A stride that is prime to the count visits every pixel, in no order.
        let places: Vec<usize> = (0..pixels.len()).map(|index| index * 2003 % pixels.len()).collect();
        let center = |place: &usize| [place % 70, 89 - place / 70].map(|index| (index as f32 + 0.5) / 100.0);
        let points: Vec<[f32; 2]> = places.iter().map(center).collect();
        let sampler = view.sampler().unwrap();
        for count in [0, 1, 17, points.len()] {
            let values: Vec<f32> = sampler.at_each(&points[..count]).unwrap();
            assert_eq!(values.len(), count);
            assert!(values.iter().zip(&places).all(|(value, &place)| (value - pixels[place]).abs() < 1e-3), "{script}");
        }
        assert!(sampler.at_each::<f32>(&[[f32::NAN, f32::INFINITY], [f32::MIN, 1e30]]).is_ok());
    }
    let tiled = Program::new("render tile: true\nabs(p.x - 0.5)").unwrap();
    assert_eq!(tiled.sample::<f32>([-7.75, 0.0]).unwrap(), 0.25);
    let picky = Program::new("assert p.x > 0\np.x").unwrap();
    assert!(picky.sample::<f32>([1.0, 0.0]).is_ok() && picky.sample::<f32>([-1.0, 0.0]).is_err());
}

#[test]
fn messages_are_those_of_the_command() {
    for script in [
        "fmb(p)",
        "rgb(255, 128, 0) * p.x",
        "p.x * 2",
        "exp(p.x * 1000)",
        "fbm(p * 1000)",
        "assert p.x < 0.5\np.y",
        "param a = 1\nassert a > 2\np.y",
        "render tile: true\nfbm(p * 4) * p.x",
        "render tile: true\nfbm(p * 2.5)",
        "render loop: true, frames: 4\nsaturate(time * p.x)",
        "render frames: 4\np.x",
        "out height = p.x",
    ] {
        let folder = Folder::with(&[("a.tex", script)]);
        let (path, picture) = (folder.path("a.tex"), folder.path("a.gif"));
        let mut command = folder.command("render --size 8 --message-format json");
        let printed = Run::of(command.arg(&path).arg("-o").arg(&picture), b"").stderr;
        let saved =
            Program::open(&path).and_then(|it| Ok([it.warnings(), &it.view().size(8, 8).save(&picture)?].concat()));
        let found = saved.unwrap_or_else(|error| error.diagnostics().to_vec());
        assert!(!found.is_empty(), "{script}");
        assert_eq!(found.iter().map(|it| it.to_json() + "\n").collect::<String>(), printed, "{script}");
    }
}

#[test]
fn a_seam_is_refused_whenever_it_opens() {
    let script = "render tile: true\nparam slope = 0\nfbm(p * 4) * 0.5 + p.x * (slope + floor(time)) * 0.1";
    let mut program = Program::new(script).unwrap();
    let outcomes = |program: &Program, time| {
        let view = program.view().size(16, 16).time(time);
        let outcomes = [
            view.render::<u8>().map(drop),
            view.render_into(&mut [0.0; 256]).map(drop),
            view.write("png", Vec::new()).map(drop),
            view.sampler().map(drop),
            view.shader(ShaderTarget::Wgsl).map(drop),
        ];
        outcomes.map(|outcome| outcome.is_err_and(|error| error.diagnostics()[0].place().line == 3))
    };
    assert!(!outcomes(&program, 0.0).contains(&true));
    assert!(!outcomes(&program, 1.0).contains(&false));
    assert!(!outcomes(program.set("slope", 1).unwrap(), 0.0).contains(&false));
    assert!(!outcomes(program.set("slope", 0).unwrap(), 0.0).contains(&true));
}

#[test]
fn a_cancelled_save_leaves_the_old_file() {
    let folder = Folder::with(&[("old.png", "old")]);
    let progress = Progress::with_listener(Progress::cancel);
    let program = Program::new("fbm(p * 4)").unwrap();
    assert!(matches!(program.view().progress(&progress).save(folder.path("old.png")), Err(Error::Cancelled)));
    assert!(progress.fraction() < 1.0);
    assert_eq!((folder.read("old.png"), folder.names()), (b"old".into(), vec!["old.png".into()]));
}

#[test]
fn a_new_value_meets_the_checks_of_the_compiler() {
    let module = "param level = 0 in 0..1; out level = level";
    let script = "use \"m.tex\" as m\nparam a = 1; param b = 0; param c = 1; param d = 0.1
                  assert a < 9\nrgb(c, 0, 0) * m(level: b).level * blur(p.x, d)";
    let mut program = Program::builder(script).module("m.tex", module).build().unwrap();
    let before = program.params().to_vec();
    assert!(before.iter().all(|param| !param.recompiles));
    assert!(refusal(program.set("a", 9)).contains("this is 9 < 9"));
    assert!(refusal(program.set("b", 2)).contains("`level` must be in the range 0..1"));
    assert!(matches!(program.set("d", -1), Err(Error::Script(_))));
    assert_eq!(program.params(), before);
    assert_eq!([255, 1].map(|red| program.set("c", red).unwrap().warnings().len()), [1, 0]);
}

#[test]
fn a_region_is_the_same_after_any_other() {
    for script in ["fbm(p * 3) + uv.x", "blur(checker(p * 4), 0.05)", "render tile: true\nabs(p.x - 0.5) * 0.5"] {
        let program = Program::new(script).unwrap();
        for (x, width) in [(0.0, 1.0), (1.0, 1.0), (-7.25, 1.0), (-7.25, 2.0), (0.0, 1.0)] {
            let render = |program: &Program| {
                let view = program.view().size(9, 9).region([x, 0.0], [x + width, 1.0]);
                view.render::<f32>().unwrap().into_samples()
            };
            assert_eq!(render(&program), render(&Program::new(script).unwrap()), "{script}");
        }
    }
}

#[test]
fn a_shader_is_that_of_the_command() {
    let folder = Folder::with(&[("a.tex", MATERIAL)]);
    let mut program = ProgramBuilder::open(folder.path("a.tex")).name("a.tex").tile(Tile::BOTH).build().unwrap();
    program.set("freq", 7).unwrap().set("octaves", 2).unwrap();
    for (name, target) in ShaderTarget::ALL {
        let command = format!("export a.tex --to {name} --only albedo --tile --seed 3 --set freq=7 --set octaves=2");
        let shader = program.view().output("albedo").seed(3).shader(target).unwrap();
        assert!(shader.as_bytes() == folder.run(&command).stdout, "{name}");
        assert_eq!(shader.as_str().is_none(), name == "spirv");
    }
    let filtered = Program::new("blur(p.x, 0.1)").unwrap();
    assert!(refusal(filtered.view().shader(ShaderTarget::Glsl)).contains("a filter cannot be exported"));
    assert!(refusal(program.view().prefix("1").shader(ShaderTarget::Glsl)).starts_with("a prefix is a letter"));
}
