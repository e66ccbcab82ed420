//! The line editor.

use super::terminal::Terminal;
use super::text;
use crate::folder::Folder;

#[test]
fn tab_completes_names_arguments_members_commands_and_paths() {
    let folder = Folder::with(&[("shapes/rosette.tex", "1")]);
    let mut terminal = Terminal::drawing(&folder, "none");
    for entry in ["paving = bricks(p * 4)", "param wetness = 1", "fn grime(freq, amount = 1) = freq"] {
        terminal.enter(entry);
    }
    for (typed, completed) in [
        ("1 + pavi", "1 + paving"),
        ("smoothst", "smoothstep("),
        ("fbm(p, lac", "fbm(p, lacunarity: "),
        ("fbm(p, noise: simpl", "fbm(p, noise: simplex"),
        ("grime(2, am", "grime(2, amount: "),
        ("ramp(0, 0, 1, space: \"ok", "ramp(0, 0, 1, space: \"oklab\""),
        ("2 * paving.ed", "2 * paving.edge"),
        ("sin(voronoi(p * 2).cen", "sin(voronoi(p * 2).center"),
        (":und", ":undo"),
        (":set w", ":set wetness "),
        (":examples cobb", ":examples cobblestone"),
        (":export go", ":export godot"),
        (":load sha\tro", ":load shapes/rosette.tex"),
        ("use \"shapes/r", "use \"shapes/rosette.tex"),
    ] {
        terminal.clear();
        terminal.shows(&format!("{typed}\t!"), &format!("> {completed}!"));
    }
}

#[test]
fn the_line_is_highlighted_and_a_signature_follows_the_cursor() {
    let folder = Folder::with(&[]);
    let mut terminal = Terminal::drawing(&folder, "none");
    terminal.clear();
    terminal.shows("out a = #102030 * (p |> fbm(2, ", "(2, \n  fbm(q, octaves: 6, gain: 0.5, lacunarity: 2");
    let cell = |row, column| terminal.screen().cell(row, column).unwrap();
    assert_eq!(
        [2, 6, 26, 30].map(|column| cell(0, column).fgcolor()),
        [Some(5), None, Some(6), Some(3)].map(|color| color.map_or(vt100::Color::Default, vt100::Color::Idx))
    );
    assert_eq!(cell(0, 10).bgcolor(), vt100::Color::Rgb(0x10, 0x20, 0x30));
    let bold: String =
        (0..60).map(|column| cell(1, column)).filter(|cell| cell.bold()).map(|cell| cell.contents()).collect();
    assert_eq!(bold, "gain: 0.5");
}

#[test]
fn an_entry_may_span_lines_whether_typed_or_pasted() {
    let folder = Folder::with(&[]);
    let mut terminal = Terminal::drawing(&folder, "none");
    terminal.enter("fn twice(x) {\r    x *\r    2\r}");
    assert!(terminal.enter("twice(\r21)").contains("42"));
    // A paste is one entry, so it fails as one.
    let failed = terminal.enter("\x1b[200~a = 1\r\nb = oops\x1b[201~");
    assert!(failed.contains("unknown name `oops`") && terminal.enter("a").contains("unknown name `a`"));
    assert!(terminal.enter("\x1b[200~a = 5\n    |> twice()\n:seed 3\na + 1\n\x1b[201~").contains("11"));
    // Lines that arrive together are all taken.
    terminal.shows("c = 600\rc + 66\r", "666");
    terminal.shows("twice(1\r\r", "never closed");
}

#[test]
fn edit_changes_a_statement_where_it_stands() {
    let folder = Folder::with(&[]);
    let mut terminal = Terminal::drawing(&folder, "none");
    for entry in ["h = 1", "h += 20", "h *= 3", ":edit 2"] {
        terminal.enter(entry);
    }
    terminal.shows("", "edit> h += 20");
    assert!(terminal.enter("0").contains("603"));
}

#[test]
fn history_is_kept_between_runs() {
    let folder = Folder::with(&[]);
    let mut terminal = Terminal::drawing(&folder, "none");
    terminal.enter("max(6,\r7) * 111");
    terminal.close();
    assert!(Terminal::drawing(&folder, "none").enter("\x1b[A").contains("777"));
}

#[test]
fn save_asks_before_overwriting_another_file() {
    let folder = Folder::with(&[("a.tex", "precious")]);
    let mut terminal = Terminal::drawing(&folder, "none");
    terminal.enter("p.x");
    for refusal in ["", "n", "p.y"] {
        assert!(terminal.enter(":save a.tex").contains("`a.tex` exists"));
        terminal.enter(refusal);
        assert_eq!(text(&folder.read("a.tex")), "precious");
    }
    for entry in [":save a.tex", "y", "p.y", ":save"] {
        terminal.enter(entry);
    }
    assert_eq!(text(&folder.read("a.tex")), "p.y\n");
    folder.write("a.tex", b"edited");
    assert!(terminal.enter(":save").contains("changed by something else"));
    terminal.clear();
    assert_eq!(text(&folder.read("a.tex")), "edited");
}

#[test]
fn the_live_page_follows_the_session() {
    use std::io::{Read, Write};
    let folder = Folder::with(&[]);
    let mut terminal = Terminal::drawing(&folder, "none");
    terminal.enter("p.x");
    let answer = terminal.enter(":preview");
    let address = answer.split_once("http://").unwrap().1.lines().next().unwrap().trim().to_string();
    // This reads from a folder that the session could not when the page started.
    terminal.enter(":examples sandy_street");
    terminal.enter("out brand_new = p.y");
    let (host, page) = address.split_once('/').unwrap();
    let mut stream = std::net::TcpStream::connect(host).unwrap();
    write!(stream, "POST /{page}script HTTP/1.0\r\nHost: {host}\r\nContent-Length: 11\r\n\r\n{{\"known\":0}}").unwrap();
    let mut reply = String::new();
    stream.read_to_string(&mut reply).unwrap();
    assert!(reply.contains("brand_new"), "{reply}");
}
