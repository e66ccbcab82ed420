//! How scripts and their modules are read.

use crate::folder::{Folder, Run};

#[test]
fn a_script_works_however_an_editor_saved_it() {
    let text = "// Größe\nπλάτος = 3 +\n\t4\nout a = πλάτος\n";
    let utf16 =
        |bytes: fn(u16) -> [u8; 2]| format!("\u{feff}{text}").encode_utf16().flat_map(bytes).collect::<Vec<u8>>();
    let saved = [
        text.replace('\n', "\r\n").into_bytes(),
        text.replace('\n', "\r").into_bytes(),
        text.replace(' ', "\u{a0}").into_bytes(),
        format!("\u{feff}{}", text.trim_end()).into_bytes(),
        utf16(u16::to_le_bytes),
        utf16(u16::to_be_bytes),
        b"// Gr\xf6\xdfe\nout a = 7".to_vec(),
    ];
    let folder = Folder::with(&[]);
    for bytes in saved {
        folder.write("узор.tex", &bytes);
        assert_eq!(folder.run("eval узор.tex").quietly(), "a = 7\n");
        assert_eq!(Run::of(&mut folder.command("eval -"), &bytes).quietly(), "a = 7\n");
    }
}

#[test]
fn modules_are_found_beside_the_file_that_uses_them() {
    let folder = Folder::with(&[
        ("a/s.tex", "use \"lib\\one.tex\"\nout x = one"),
        ("a/lib/one.tex", "use \"two.tex\"\none = two - 1"),
        ("a/lib/two.tex", "two = 2"),
    ]);
    assert_eq!(folder.run("eval a/s.tex").quietly(), "x = 1\n");
}

#[test]
fn a_script_reads_only_below_its_folder_and_the_current_one() {
    let outside = Folder::with(&[("secret.tex", "secret = 42")]);
    let [secret, missing] =
        ["secret.tex", "missing.tex"].map(|name| format!("use \"{}\"\nsecret", outside.path(name).display()));
    let folder = Folder::with(&[("s.tex", &secret), ("missing.tex", &missing)]);
    folder.run("eval s.tex").says(1, "it is outside the script's folder");
    folder.run("eval missing.tex").says(1, "it is outside the script's folder");
    assert_eq!(Run::of(folder.command("eval s.tex --allow").arg(outside.path("")), b"").quietly(), "secret = 42\n");
    #[cfg(unix)]
    {
        std::os::unix::fs::symlink(outside.path("secret.tex"), folder.path("link.tex")).unwrap();
        folder.write("linked.tex", b"use \"link.tex\"\nsecret");
        folder.run("eval linked.tex").says(1, "it is outside the script's folder");
    }
}

#[test]
fn a_file_past_the_limit_is_refused() {
    let folder = Folder::with(&[("s.tex", &format!("{}p.x", "// padding\n".repeat(400_000)))]);
    folder.run("check s.tex").says(1, "larger than the limit of 4 MiB");
}

#[test]
fn a_script_cannot_send_escapes_to_the_terminal() {
    let folder = Folder::with(&[("s.tex", "nope // \x1b]0;title\x07")]);
    let run = Run::of(folder.command("check s.tex").env("CLICOLOR_FORCE", "1").env_remove("NO_COLOR"), b"");
    assert!(run.stderr.contains("\x1b[31m") && !run.stderr.contains("\x1b]") && !run.stderr.contains('\x07'));
}

#[test]
fn an_error_has_the_same_place_however_an_editor_saved_it() {
    let text = "// Größe 😀\nπλάτος = 3\n\t幅 = πλάτος /* é😀 */ + nope";
    let utf16 = format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let line_ends = ["\n", "\r\n", "\r"].map(|end| text.replace('\n', end).into_bytes());
    let folder = Folder::with(&[]);
    for bytes in line_ends.into_iter().chain([utf16, format!("\u{feff}{text}\n").into_bytes()]) {
        folder.write("узор.tex", &bytes);
        folder.run("check узор.tex").says(1, "узор.tex:3:24");
        folder
            .run("check узор.tex --message-format json")
            .says(1, r#""line":3,"column":24,"end_line":3,"end_column":28"#);
    }
    folder.write("marked.tex", "\u{feff}nope".as_bytes());
    folder.run("check marked.tex").says(1, "marked.tex:1:1");
}
