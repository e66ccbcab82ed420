//! Every block marked `texloom` in the README and the docs must compile and render cleanly.

use libtest_mimic::Trial;

use crate::picture::{self, Picture};
use crate::stored;

pub fn trials() -> Vec<Trial> {
    let pages = stored::stems("docs", ".md").into_iter().map(|stem| format!("docs/{stem}.md"));
    let mut trials = Vec::new();
    for page in pages.chain(["README.md".into()]) {
        let text = std::fs::read_to_string(stored::path(&page)).unwrap();
        for (index, block) in text.split("```texloom").skip(1).enumerate() {
            let script = block.split("```").next().unwrap().to_string();
            trials.push(Trial::test(format!("{page}::{}", index + 1), move || {
                Picture::clean(&picture::program(&script)?, 64).map(drop)
            }));
        }
    }
    trials
}
