//! What Windows leaves to the program, or would take for a path.
#![cfg(windows)]

mod common;

#[test]
fn a_pattern_names_its_files() {
    let folder = tempfile::tempdir().unwrap();
    for name in ["a.txt", "b.txt"] {
        std::fs::write(folder.path().join(name), "XXX/OO./...").unwrap();
    }
    let pattern = folder.path().join("*.txt");
    let run = common::run(&["check", "--output", "winner", pattern.to_str().unwrap()], "");
    assert_eq!(run.out.lines().count(), 2);
}

#[test]
fn dots_are_a_board() {
    for board in [".........", ".../.../..."] {
        assert_eq!(common::run(&["check", "--output", "json", board], "").json()[0]["turn"], "x");
    }
}
