//! The manual's examples. A `console` block is a shell transcript, and a `text` block on the input
//! page is a spelling of the board that its fence names, as in `text O.X/O.X/..X`.

#![cfg(unix)]

mod common;

use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

fn root() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../..")
}

/// The rest of the fence and the body, for each block in this language.
fn blocks(page: &Path, language: &str) -> Vec<(String, String)> {
    let text = fs::read_to_string(page).unwrap();
    let fenced = text.split("```").skip(1).step_by(2);
    let parts = fenced.filter_map(|block| block.strip_prefix(language)?.split_once('\n'));
    parts.map(|(fence, body)| (fence.trim().into(), body.into())).collect()
}

#[test]
fn transcripts() {
    assert!(run_transcripts("") > 10);
}

#[test]
#[ignore = "the other tests need no Node; .ci/run runs this one"]
fn transcripts_that_need_node() {
    assert!(run_transcripts("node") > 0);
}

/// Runs the blocks with this after their language, and counts their commands.
fn run_transcripts(fence: &str) -> usize {
    let binary = Path::new(env!("CARGO_BIN_EXE_inarow"));
    let path = format!("{}:{}", binary.parent().unwrap().display(), env::var("PATH").unwrap());
    let pages = fs::read_dir(root().join("docs")).unwrap().map(|entry| entry.unwrap().path());
    let pages = pages.filter(|page| page.extension().is_some_and(|end| end == "md"));
    let mut commands = 0;
    for page in pages.chain([root().join("README.md")]) {
        let directory = tempfile::tempdir().unwrap();
        for (_, transcript) in blocks(&page, "console").into_iter().filter(|it| it.0 == fence) {
            for step in format!("\n{transcript}").split("\n$ ").skip(1) {
                // A command goes on in the lines that have the shell's second prompt.
                let step = step.replace("\n> ", "\r");
                let (typed, expected) = step.split_once('\n').unwrap_or((&step, ""));
                let typed = typed.replace('\r', "\n").replace("cargo run -q --", "inarow");
                let mut shell = Command::new("sh");
                shell.args(["-c", &format!("exec 2>&1; {typed}")]).env("PATH", &path);
                let output = shell.env("NO_COLOR", "1").current_dir(&directory).output().unwrap();
                let printed = String::from_utf8(output.stdout).unwrap();
                assert_eq!(printed.trim_end(), expected.trim_end(), "{}: {typed}", page.display());
                commands += 1;
            }
        }
    }
    commands
}

#[test]
fn spellings() {
    let examples = blocks(&root().join("docs/input.md"), "text");
    assert!(examples.len() > 15);
    for (boards, spelling) in examples {
        let run = common::run(&["check", "--output", "json"], &spelling);
        let read: Vec<_> = run.json().iter().map(|result| result["board"].clone()).collect();
        assert_eq!(read, boards.split(' ').collect::<Vec<_>>(), "{spelling}{}", run.err);
    }
}

#[test]
fn the_picture_in_the_manual_is_our_own_output() {
    let run = common::run(&["replay", "--game", "connect4", "--output", "svg", "23344545575"], "");
    assert_eq!(run.out, fs::read_to_string(root().join("docs/game.svg")).unwrap());
}

macro_rules! run_and_quote {
    ($($code:tt)*) => {{ $($code)* stringify!($($code)*) }};
}

fn assert_shown(page: &str, code: &str) {
    let squeeze = |code: &str| String::from_iter(code.split_whitespace());
    let shown = blocks(&root().join(page), "rust");
    assert_eq!(Vec::from_iter(shown.iter().map(|(_, code)| squeeze(code))), [squeeze(code)]);
}

#[test]
#[rustfmt::skip]
fn the_rust_in_the_readme_runs() {
    let code = run_and_quote! {
        #[derive(Debug, PartialEq)]
        enum Piece { Empty, Red, Blue }
        use Piece::*;
        let board = [[Red, Red, Red], [Blue, Blue, Empty], [Empty, Empty, Empty]];
        assert_eq!(inarow::winning_line(&board, 3, &Empty).unwrap().mark, &Red);
    };
    assert_shown("README.md", code);
}

#[test]
#[rustfmt::skip]
fn the_rust_on_the_page_of_rules_runs() {
    let code = run_and_quote! {
        use inarow::{LineRule, Rules};
        let five_by_six = Rules::new(5, 6, 4).and_then(|rules| rules.with_gravity(true)).unwrap();
        let standard = Rules::GOMOKU.with_rule(LineRule::Exact).unwrap();
        let losing_cube = Rules::layered(3, 3, 3, 3).and_then(|rules| rules.with_misere(true)).unwrap();
        assert!(five_by_six.gravity() && standard.k() == 5 && losing_cube.cell_count() == 27);
    };
    assert_shown("docs/rules.md", code);
}
