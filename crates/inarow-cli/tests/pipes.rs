//! The command between other programs.

mod common;

use std::io::{BufRead, BufReader, Write};
use std::sync::mpsc;
use std::time::Duration;

use common::command;

/// Sends each line only once the one before has its answer.
fn assert_dialogue(args: &[&str], dialogue: &[(&str, &str)]) {
    let mut child = command(args).spawn().unwrap();
    let (mut input, output) = (child.stdin.take().unwrap(), child.stdout.take().unwrap());
    let (sender, answers) = mpsc::channel();
    std::thread::spawn(move || BufReader::new(output).lines().try_for_each(|l| sender.send(l)));
    for (line, expected) in dialogue {
        writeln!(input, "{line}").unwrap();
        let answer = answers.recv_timeout(Duration::from_secs(60)).expect(line).unwrap();
        assert!(answer.contains(expected), "{line}: {answer}");
    }
    drop(input);
    child.wait().unwrap();
}

#[test]
fn each_board_is_answered_before_the_next_is_sent() {
    let boards = [
        (".../.../...", "ongoing"),
        ("OOO/XX./X..", "o_wins"),
        ("XQ./.../...", "error"),
        ("XXXX/OOO./..../....", "x_wins"),
    ];
    assert_dialogue(&["check", "--output", "json"], &boards);
    assert_dialogue(&["check"], &[("OOO/XX./X..", "O wins"), ("XXX/OO./...", "X wins")]);
    let row = ["check", "--output", "json", "--rows", "1", "--cols", "4", "-k", "2"];
    assert_dialogue(&row, &[("....", "ongoing"), ("XXO.", "x_wins")]);
    assert_dialogue(&["replay", "--output", "json"], &[("b2", "ongoing"), ("a1 a1", "occupied")]);
}

#[test]
fn a_closed_pipe_ends_quietly() {
    let mut child = command(&["check", "--output", "json"]).spawn().unwrap();
    drop(child.stdout.take());
    let mut input = child.stdin.take().unwrap();
    while input.write_all(b"OOO/XX./X..\n").is_ok() {}
    let output = child.wait_with_output().unwrap();
    assert_eq!((output.status.code(), output.stderr), (Some(0), Vec::new()));
}

#[test]
fn a_closed_pipe_keeps_the_exit_code() {
    for (line, code) in [("XXX/.../...\n", 1), ("XXX/OO./...\nXQX/.../...\n", 2)] {
        let mut child =
            command(&["check", "--strict"]).stderr(std::process::Stdio::null()).spawn().unwrap();
        drop(child.stdout.take());
        let mut input = child.stdin.take().unwrap();
        while input.write_all(line.repeat(100).as_bytes()).is_ok() {}
        assert_eq!(child.wait().unwrap().code(), Some(code));
    }
}

#[cfg(target_os = "linux")]
#[test]
fn a_full_disk_is_an_error() {
    for args in [&["check"][..], &["check", "--summary"], &["play"], &["completions", "bash"]] {
        let full = std::fs::File::create("/dev/full").unwrap();
        let run = common::finish(command(args).stdout(full), b"OOO/XX./X..\n");
        assert!(run.code == 2 && run.err.contains("No space left"), "{args:?}: {}", run.err);
    }
}

#[test]
fn a_long_file_gives_the_lines_that_its_boards_give_alone() {
    let board =
        |key: usize| String::from_iter((0..9).map(|at| ['.', 'X', 'O'][key / 3usize.pow(at) % 3]));
    let boards = Vec::from_iter((0..6000).map(|at| board(at * 37 % 2003 * 9)));
    // A board that is padded otherwise than the last is read in full.
    let padded =
        boards.iter().enumerate().map(|(at, board)| format!("{board}{}\n", &" "[..at % 2]));
    let (plain, padded) = (boards.join("\n") + "\n", String::from_iter(padded));
    for flags in
        [&["--output", "json"][..], &["--output", "csv", "--first", "either"], &["--misere"]]
    {
        let [quick, slow] =
            [&plain, &padded].map(|text| common::run(&[&["check"], flags].concat(), text).out);
        assert!(quick == slow && quick.lines().count() >= 6000, "{flags:?}");
    }
}
