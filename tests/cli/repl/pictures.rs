//! What the terminal is sent, beside what `render` writes.

use super::MARBLE;
use super::terminal::{PROMPT, Picture, Terminal};
use crate::folder::Folder;

const KITTY_REPLY: &str = "\x1b_Gi=31;OK\x1b\\\x1b[?62;c";

fn rendered(script: &str, options: &str) -> Picture {
    let folder = Folder::with(&[("a.tex", script)]);
    folder.run(&format!("render a.tex -o a.png --depth 8 {options}")).says(0, "");
    Picture::of(&folder.png("a.png"))
}

#[test]
fn each_way_of_drawing_sends_the_pixels_of_a_render() {
    let (folder, expected) = (Folder::with(&[]), rendered(MARBLE, "--size 256"));
    assert!(Picture::kitty(&Terminal::drawing(&folder, "kitty").enter(MARBLE)) == expected);
    assert!(Picture::iterm(&Terminal::drawing(&folder, "iterm").enter(MARBLE)) == expected);
    assert!(Picture::sixel(&Terminal::drawing(&folder, "sixel").enter(MARBLE)).mean_difference(&expected) < 2.0);

    let mut terminal = Terminal::drawing(&folder, "blocks");
    terminal.enter(":size 37");
    terminal.enter(MARBLE);
    assert_eq!(terminal.blocks(), rendered(MARBLE, "--size 37"));
    assert!(terminal.screen().contents().contains("▀\nmarble: color 0."));
}

#[test]
fn the_terminal_is_asked_and_its_reply_stays_out_of_the_line() {
    let folder = Folder::with(&[]);
    for (reply, sign) in [(KITTY_REPLY, "\x1b_Ga=T"), ("\x1b[?64;1;4;22c", "\x1bP"), ("\x1b[?4;14;44c", "▀"), ("", "▀")]
    {
        // The prompt is there before any reply, which then comes in the middle of a word.
        let mut terminal = Terminal::open(&folder, "", &[]);
        assert!(terminal.greeting.contains("a=q") && terminal.greeting.contains("\x1b[c"));
        let answer = terminal.enter(&format!("che{reply}cker(p * 4)"));
        assert!(answer.contains(sign) && answer.contains("float 0..1"), "{reply:?}: {answer:.300}");
        terminal.close();
    }
}

#[test]
fn the_environment_or_an_option_spares_the_question() {
    let folder = Folder::with(&[]);
    let tmux = [("TMUX", "/tmp/tmux,1,0"), ("LC_TERMINAL", "iTerm2")];
    for (arguments, environment, sign) in
        [("", &tmux[..], "▀"), ("", &tmux[1..], "\x1b]1337"), ("repl --graphics sixel", &tmux, "\x1bP")]
    {
        let mut terminal = Terminal::open(&folder, arguments, environment);
        assert!(!terminal.greeting.contains("a=q") && terminal.enter("p.x").contains(sign));
        assert_eq!(Picture::kitty(&terminal.enter(":graphics kitty")).size(), [256, 256]);
    }
}

#[test]
fn the_picture_follows_a_name_and_the_saved_script_gives_its_pixels() {
    let folder = Folder::with(&[]);
    let mut terminal = Terminal::drawing(&folder, "kitty");
    for entry in
        ["k = 3", "param tint = #c86", "h = fbm(p * k)", "h = h * h", "stone = tint * h", ":size 96x64", ":seed 7"]
    {
        terminal.enter(entry);
    }
    terminal.enter(":set tint teal");
    let shown = Picture::kitty(&terminal.enter("k = 9"));
    assert!(shown == rendered("h = fbm(p * 9); teal * (h * h)", "--size 96x64 --seed 7"));
    terminal.enter("1 + 1");
    terminal.enter("k = oops");
    terminal.enter(":save stone");
    folder.run("render stone.tex").quietly();
    assert!(shown == Picture::of(&folder.png("stone.png")));
}

#[test]
fn a_material_shows_its_maps_side_by_side() {
    let folder = Folder::with(&[("m.tex", "out albedo = red * p.x\nout height = p.y\nout roughness = 0.5")]);
    let mut terminal = Terminal::open(&folder, "repl m.tex --graphics kitty", &[]);
    let maps = Picture::all_kitty(&terminal.greeting);
    assert!(maps == ["red * p.x", "p.y", "0.5"].map(|script| rendered(script, "--size 256")));
    let titles = format!("{:34}{:34}roughness", "albedo", "height");
    assert!(terminal.screen().contents().contains(&titles), "{}", terminal.screen().contents());

    let lit = Picture::all_kitty(&terminal.enter(":lit"));
    let material = "lit({albedo: red * p.x, height: p.y, roughness: 0.5})";
    assert!(lit.len() == 4 && lit[0] == rendered(material, &format!("--size {}", lit[0].width)));
}

#[test]
fn tile_zoom_and_time_change_the_view() {
    let folder = Folder::with(&[]);
    let mut terminal = Terminal::drawing(&folder, "kitty");
    let script = "fbm(vec3(p * 4, time))";
    terminal.enter(script);
    let closer = Picture::kitty(&terminal.enter(":zoom 4 0.25,0.75"));
    assert!(closer == rendered(script, "--size 256 --region 0.125,0.625,0.375,0.875"));
    terminal.enter(":zoom");
    assert!(Picture::kitty(&terminal.enter(":time 1.5")) == rendered(script, "--size 256 --time 1.5"));

    let tile = rendered(script, "--size 256 --time 1.5 --tile");
    let two_across: Vec<u8> = tile.rgb.chunks(3 * 256).flat_map(|row| row.repeat(2)).collect();
    assert!(Picture::kitty(&terminal.enter(":tile")) == Picture { width: 512, rgb: two_across.repeat(2) });
    assert!(Picture::kitty(&terminal.enter(":tile")) == tile);
}

#[test]
fn play_runs_until_its_end_or_a_key() {
    let folder = Folder::with(&[]);
    let mut terminal = Terminal::drawing(&folder, "kitty");
    terminal.enter("fract(p.x + time)");
    let frames = Picture::all_kitty(&terminal.enter(":play 0.25"));
    assert!(frames.last() == Some(&rendered("fract(p.x + time)", "--size 256 --time 0.25")));
    for key in ["\x03", "7"] {
        terminal.send(":play\r");
        terminal.read_until("any key stops");
        terminal.send(key);
        terminal.read_until(PROMPT);
    }
    assert!(terminal.enter(" * 6").contains("42"));
}

#[test]
fn a_colour_is_a_swatch_and_transparency_a_checkerboard() {
    let folder = Folder::with(&[]);
    let mut terminal = Terminal::drawing(&folder, "kitty");
    let answer = terminal.enter("tomato");
    assert!(answer.contains("48;2;255;99;71m    ") && answer.contains("#ff6347"), "{answer:?}");
    let picture = Picture::kitty(&terminal.enter("p.x < 0.5 ? transparent : red"));
    assert_eq!([0, 16, 200].map(|x| &picture.rgb[3 * x..][..3]), [[0x66; 3], [0x99; 3], [255, 0, 0]]);
}

#[test]
fn ctrl_c_cancels_a_render_and_not_the_session() {
    let folder = Folder::with(&[]);
    let mut terminal = Terminal::drawing(&folder, "kitty");
    terminal.enter("kept = 21");
    terminal.enter(":size 700");
    terminal.send("slow = { s = 0; for i in 0..60000 { s = sin(s + p.x * p.y + i) }; s }\r");
    terminal.read_until("Ctrl-C cancels");
    terminal.send("\x03");
    let answer = terminal.read_until(PROMPT);
    assert!(answer.contains("cancelled") && !answer.contains("\x1b_G"));

    terminal.send(":render slow.png --size 2048\r");
    terminal.read_until("left");
    terminal.send("\x03");
    terminal.read_until(PROMPT);
    assert!(!folder.path("slow.png").exists());
    assert!(terminal.enter("kept * 2").contains("42"));
    terminal.close();
}

#[test]
fn an_image_is_read_again_once_it_has_changed() {
    let folder = Folder::with(&[]);
    let mut terminal = Terminal::drawing(&folder, "kitty");
    for (level, byte) in [("0.2", 51), ("0.6", 153)] {
        folder.run(&format!("render -e rgb({level}) --size 2 -o ink.png")).quietly();
        assert_eq!(Picture::kitty(&terminal.enter("image(\"ink.png\")")).rgb[0], byte);
    }
}
