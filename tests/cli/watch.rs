//! `render --watch`.

use std::io::{BufRead, BufReader, Read};
use std::process::Child;
use std::sync::mpsc::{Receiver, channel};
use std::time::Duration;

use crate::folder::Folder;

struct Watching {
    child: Child,
    lines: Receiver<String>,
}

impl Watching {
    fn start(folder: &Folder, arguments: &str) -> Watching {
        let mut child = folder.command(&format!("render --watch --size 1 {arguments}")).spawn().unwrap();
        let (sender, lines) = channel();
        let streams: [Box<dyn Read + Send>; 2] =
            [Box::new(child.stdout.take().unwrap()), Box::new(child.stderr.take().unwrap())];
        for (stream, sender) in streams.map(|stream| (stream, sender.clone())) {
            std::thread::spawn(move || {
                BufReader::new(stream).lines().map_while(Result::ok).try_for_each(|line| sender.send(line))
            });
        }
        Watching { child, lines }
    }

    #[track_caller]
    fn until(&self, text: &str) {
        while !self.lines.recv_timeout(Duration::from_secs(60)).unwrap().contains(text) {}
    }
}

impl Drop for Watching {
    fn drop(&mut self) {
        self.child.kill().and_then(|()| self.child.wait()).unwrap();
    }
}

/// As many editors do it.
fn save(folder: &Folder, name: &str, text: &str) {
    folder.write(&format!("{name}~"), text.as_bytes());
    std::fs::rename(folder.path(&format!("{name}~")), folder.path(name)).unwrap();
}

#[test]
fn it_follows_a_script_and_its_modules_and_keeps_the_last_good_file() {
    let folder = Folder::with(&[("s.tex", "use \"lib/a.tex\"\na"), ("lib/a.tex", "a = 0"), ("other.tex", "0")]);
    // A file saved just as the watch begins is rightly rendered twice.
    std::thread::sleep(Duration::from_millis(100));
    let watching = Watching::start(&folder, "s.tex other.tex");
    watching.until("other.png");
    folder.write("other.png", b"not rendered again");
    let becomes = |level: u8| {
        while folder.png("s.png").samples != [level] {
            watching.until("s.png")
        }
    };
    save(&folder, "lib/a.tex", "a = 0.2");
    becomes(51);
    save(&folder, "lib/a.tex", "a = nope");
    watching.until("nope");
    becomes(51);
    folder.write("lib/a.tex", b"a = 0.4");
    becomes(102);
    save(&folder, "s.tex", "use \"new/b.tex\"\nb");
    watching.until("new/b.tex");
    save(&folder, "new/b.tex", "b = 1");
    becomes(255);
    assert_eq!(folder.read("other.png"), b"not rendered again");
}

#[test]
fn it_follows_an_image_even_while_that_is_damaged() {
    let folder = Folder::with(&[("s.tex", "image(\"a.png\", data: true)")]);
    folder.run("render -e 0 --size 1 -o a.png").quietly();
    let watching = Watching::start(&folder, "s.tex");
    watching.until("s.png");
    save(&folder, "a.png", "half saved");
    watching.until("cannot read `a.png`");
    assert_eq!(folder.png("s.png").samples, [0]);
    folder.run("render -e 1 --size 1 -o a.png").quietly();
    while folder.png("s.png").samples != [255] {
        watching.until("s.png");
    }
}

#[test]
fn it_needs_something_to_follow() {
    let folder = Folder::with(&[]);
    folder.run("render --watch -").says(2, "needs a script that is a file");
    folder.run("render --watch -e 0 --size 1").says(2, "nothing to follow");
}
