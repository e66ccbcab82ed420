//! A full disk, a read-only folder, a closed pipe or a signal leaves no partial file and loses no old one.

use std::fs::{self, Permissions};
use std::os::unix::fs::PermissionsExt;
use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::process::{Child, Command, Stdio};

use texloom::render::encode::Format;

use crate::folder::{Folder, Run};

const NOISE: &str = "hash(p + time)";

/// A folder with a script, and `s.EXTENSION` and the first frames as old files.
fn with_old_files(script: &str, extension: &str) -> Folder {
    let folder = Folder::with(&[("s.tex", script)]);
    ["s", "s_0000", "s_0001", "s_0150"].iter().for_each(|stem| folder.write(&format!("{stem}.{extension}"), b"old"));
    folder
}

#[track_caller]
fn assert_untouched(folder: &Folder) {
    let old: Vec<String> = folder.names().into_iter().filter(|name| name != "s.tex").collect();
    assert!(old.len() == 4 && old.iter().all(|name| folder.read(name) == b"old"), "{old:?}");
}

/// The command under a shell's `ulimit`.
fn limited(folder: &Folder, limit: &str, arguments: &str) -> Run {
    let mut shell = Command::new("sh");
    shell.args(["-c", &format!("ulimit {limit}; exec \"$0\" {arguments}"), env!("CARGO_BIN_EXE_texloom")]);
    Run::of(
        shell
            .env("WGPU_BACKEND", "noop")
            .current_dir(folder.path(""))
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::piped()),
        b"",
    )
}

#[track_caller]
fn eventually(condition: impl Fn() -> bool) {
    assert!((0..60_000).any(|_| condition() || (std::thread::sleep(std::time::Duration::from_millis(1)), false).1));
}

fn signal(child: &Child, name: &str) {
    assert!(Command::new("sh").args(["-c", &format!("kill -{name} {}", child.id())]).status().unwrap().success());
}

#[test]
fn every_format_goes_down_a_pipe_and_into_a_device() {
    let folder = Folder::with(&[("s.tex", NOISE)]);
    for extension in Format::ALL.map(Format::extension) {
        let render = format!("render s.tex --size 90x70 --format {extension}");
        let path = folder.run(&render).quietly();
        assert!(folder.run(&format!("{render} -o -")).stdout == folder.read(path.trim()), "{extension}");
        assert_eq!(folder.run(&format!("{render} -o /dev/null --frames 3")).quietly(), "/dev/null\n");
        folder.run(&format!("{render} -o /dev/full")).says(1, "cannot write `/dev/full`: No space left");
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        Run::of(folder.command(&format!("{render} -o -")).stdout(writer), b"").says(1, "Broken pipe");
    }
    assert!(
        folder.run("render s.tex -o /dev/stdout --size 9").stdout == folder.run("render s.tex -o - --size 9").stdout
    );
}

#[test]
fn a_reader_that_has_seen_enough_paths_is_no_failure() {
    let (folder, (reader, writer)) = (Folder::with(&[("s.tex", NOISE)]), std::io::pipe().unwrap());
    drop(reader);
    Run::of(folder.command("render s.tex --size 2 --frames 2").stdout(writer), b"").quietly();
    assert_eq!(folder.names(), ["s.tex", "s_0000.png", "s_0001.png"]);
}

/// A limit on the size of a file stands in for the full disk.
#[test]
fn a_full_disk_keeps_the_old_files_in_every_format() {
    for extension in Format::ALL.map(Format::extension) {
        let folder = with_old_files(NOISE, extension);
        limited(&folder, "-f 1", &format!("render s.tex --size 90 --format {extension}")).says(1, "File too large");
        assert_untouched(&folder);
    }
    // Only the first frame is too large, and it is the last to be put in place.
    let folder = with_old_files("time == 0 ? hash(p) : 0", "png");
    limited(&folder, "-f 1", "render s.tex --size 64 --frames 300").says(1, "cannot write `s_0000.png`");
    assert_untouched(&folder);
}

#[test]
fn a_long_sequence_appears_all_at_once_with_few_descriptors() {
    let folder = with_old_files(&format!("param end = 1\nassert phase < end\n{NOISE}"), "png");
    let run = folder.run("render s.tex --size 4 --frames 400 --set end=0.99");
    run.says(1, "first in frame 396");
    assert_untouched(&folder);
    assert_eq!(limited(&folder, "-n 16", "render s.tex --size 4 --frames 400").quietly().lines().count(), 400);
    assert_eq!((folder.names().len(), folder.png("s_0150.png").samples.len()), (402, 16));
}

#[test]
fn what_memory_cannot_hold_is_refused_before_the_render() {
    let mut huge = Vec::new();
    let mut header = png::Encoder::new(&mut huge, 16_000, 16_000);
    header.set_color(png::ColorType::Rgba);
    header.set_depth(png::BitDepth::Sixteen);
    header.write_header().unwrap().write_chunk(png::chunk::IDAT, &[0x78, 0x9c]).unwrap();
    let folder =
        Folder::with(&[("blur.tex", "render size: 16384\nblur(vec4(p, uv * uv))"), ("s.tex", "image(\"a.png\")")]);
    folder.write("a.png", &huge);
    for command in ["render blur.tex", "eval blur.tex", "render s.tex", "render -e red --size 16000 --mips -o a.dds"] {
        limited(&folder, "-v 2000000", command).says(1, "there is not enough memory");
    }
}

#[test]
fn a_read_only_folder_is_refused_before_the_render() {
    const NOBODY: u32 = 65_534;
    let folder = with_old_files(NOISE, "png");
    ["s", "s_0000", "s_0001"].iter().for_each(|stem| {
        fs::set_permissions(folder.path(&format!("{stem}.png")), Permissions::from_mode(0o666)).unwrap()
    });
    fs::set_permissions(folder.path(""), Permissions::from_mode(0o555)).unwrap();
    let binary = fs::File::open(env!("CARGO_BIN_EXE_texloom")).unwrap();
    for options in ["", "--frames 2"] {
        // Root may write anywhere, and another user may not be able to reach the binary by its path.
        let mut command = Command::new("/proc/self/fd/0");
        command
            .args(format!("render s.tex --size 20000 {options}").split_whitespace())
            .stdin(binary.try_clone().unwrap());
        if tempfile::tempfile_in(folder.path("")).is_ok() {
            command.uid(NOBODY);
        }
        let output = command.current_dir(folder.path("")).output().unwrap();
        assert!(
            output.status.code() == Some(1) && output.stderr.ends_with(b".png`: permission denied\n"),
            "{output:?}"
        );
    }
    fs::set_permissions(folder.path(""), Permissions::from_mode(0o755)).unwrap();
    assert_untouched(&folder);
}

/// The first script's files are complete when the second, which goes to a named pipe, holds the render up.
#[test]
fn a_signal_in_mid_render_leaves_nothing_in_every_format() {
    for (extension, name) in Format::ALL.map(Format::extension).into_iter().zip(["INT", "KILL", "TERM"].iter().cycle())
    {
        let folder = with_old_files(NOISE, extension);
        let pipe = folder.path(&format!("t_0000.{extension}"));
        folder.write("t.tex", NOISE.as_bytes());
        assert!(
            Command::new("mkfifo")
                .arg(&pipe)
                .arg(folder.path(&format!("t_0001.{extension}")))
                .status()
                .unwrap()
                .success()
        );
        let render =
            format!("render s.tex t.tex --size 8 --frames 200 --threads 1 -o {{script}}_{{frame}}.{extension}");
        let mut child = folder.command(&render).spawn().unwrap();
        assert!(!fs::read(&pipe).unwrap().is_empty());
        signal(&child, name);
        // A shell starts a background job with Ctrl-C ignored, and these tests may be part of one.
        signal(&child, "TERM");
        assert!(child.wait().unwrap().signal().is_some());
        folder
            .names()
            .iter()
            .filter(|name| name.starts_with('t'))
            .for_each(|name| fs::remove_file(folder.path(name)).unwrap());
        assert_untouched(&folder);
    }
}

#[test]
fn a_kill_while_a_large_picture_waits_on_the_disk_leaves_nothing() {
    let folder = with_old_files(NOISE, "npy");
    let mut child = folder.command("render s.tex --size 30000 --format npy").spawn().unwrap();
    eventually(|| {
        let mut open = fs::read_dir(format!("/proc/{}/fd", child.id())).unwrap().flatten();
        open.any(|file| file.path().metadata().is_ok_and(|file| file.is_file() && file.len() > 10_000_000))
    });
    child.kill().unwrap();
    child.wait().unwrap();
    assert_untouched(&folder);
}

#[test]
fn a_signal_while_files_are_put_in_place_waits_for_them_all() {
    let folder = with_old_files(NOISE, "png");
    let mut child = folder.command("render s.tex --size 1 --frames 3000").stdout(Stdio::null()).spawn().unwrap();
    eventually(|| folder.names().len() > 5);
    signal(&child, "TERM");
    child.wait().unwrap();
    assert_eq!(folder.names().len(), 3002);
    assert!(["s_0000.png", "s_0150.png", "s_2999.png"].iter().all(|name| folder.png(name).samples.len() == 1));
}

/// While the last output waits on a named pipe, a folder takes the place of an earlier one.
#[test]
fn a_file_that_cannot_be_put_in_place_brings_the_old_ones_back() {
    let folder =
        Folder::with(&[("a.tex", NOISE), ("b.tex", NOISE), ("c.tex", NOISE), ("d.tex", NOISE), ("c.png", "old")]);
    assert!(Command::new("mkfifo").arg(folder.path("d.png")).status().unwrap().success());
    let child = folder.command("render a.tex b.tex c.tex d.tex --size 600").spawn().unwrap();
    let mut pipe = fs::File::open(folder.path("d.png")).unwrap();
    fs::create_dir(folder.path("a.png")).unwrap();
    std::io::copy(&mut pipe, &mut std::io::sink()).unwrap();
    assert!(child.wait_with_output().unwrap().stderr.starts_with(b"error: cannot write `a.png`"));
    assert_eq!(folder.names(), ["a.png", "a.tex", "b.tex", "c.png", "c.tex", "d.png", "d.tex"]);
    assert_eq!(folder.read("c.png"), b"old");
}
