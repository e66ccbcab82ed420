//! The shells' completions and the editors' grammar.

use std::process::Command;

use libtest_mimic::Trial;

use crate::tool::{self, NODE, Tool};

const BASH: Tool = Tool { programs: &["bash"], probe: &["-c", "type complete"] };

pub fn trials() -> Vec<Trial> {
    let grammar = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/web/grammar.js");
    vec![
        tool::trial("editors/grammar", &[NODE], move || drop(tool::succeed(NODE.command().arg(grammar)))),
        tool::trial("editors/completions", &[BASH], bash_completes),
    ]
}

fn bash_completes() {
    let script = tool::succeed(Command::new(env!("CARGO_BIN_EXE_texloom")).args(["completions", "bash"]));
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("texloom.bash"), script).unwrap();
    let complete = |words: &str| {
        let ask = r#"source texloom.bash; COMP_WORDS=("$@"); COMP_CWORD=$(($# - 1))
                     _texloom texloom "${COMP_WORDS[COMP_CWORD]}" "${COMP_WORDS[COMP_CWORD - 1]}"; echo "${COMPREPLY[@]}""#;
        tool::succeed(BASH.command().current_dir(&folder).args(["-c", ask, "-", "texloom"]).args(words.split(' ')))
    };
    assert_eq!(complete("ren"), "render\n");
    assert_eq!(complete("render --dev"), "--device\n");
    assert_eq!(complete("render --device c"), "cpu\n");
    assert_eq!(complete("doc voron"), "voronoi\n");
}
