//! `positions`, `test` on programs that behave badly, and `solve` on many threads.

mod common;

use common::run;

#[test]
fn positions_come_as_boards_or_as_verdicts() {
    let boards = run(&["positions", "all", "--marks", "0-1", "--canonical"], "");
    assert_eq!(boards.out, ".../.../...\n.../.../..X\n.../.../.X.\n.../.X./...\n");
    let args = [
        "positions",
        "puzzles",
        "--game",
        "connect4",
        "--win-in",
        "3",
        "--count",
        "5",
        "--seed",
        "1",
    ];
    let puzzles = run(&[&args[..], &["--output", "json"]].concat(), "").json();
    let solved = run(&["solve", "--output", "json"], run(&args, "").out).json();
    assert_eq!(puzzles.len(), 5);
    for (puzzle, solved) in puzzles.iter().zip(solved) {
        assert_eq!(
            (&puzzle["board"], &puzzle["solution"]["best"]),
            (&solved["board"], &solved["solution"]["best"])
        );
        assert_eq!(puzzle["solution"]["variation"].as_array().unwrap().len(), 5);
    }
    let refused = run(&["positions", "all", "--game", "gomoku"], "");
    assert!(
        refused.code == 2 && refused.out.is_empty() && refused.err.contains("marks up to 3"),
        "{}",
        refused.err
    );
}

#[test]
fn threads_share_the_boards_and_change_nothing() {
    let args = ["positions", "random", "--game", "connect4", "--marks", "16-30", "--seed", "1"];
    let boards = run(&args, "").out.replacen('\n', "\nXQ./.../...\n", 3);
    let [one, four] = ["1", "4"]
        .map(|threads| run(&["solve", "--output", "json", "--threads", threads], &boards));
    assert_eq!((one.json().len(), one.code, &one.out), (103, four.code, &four.out));
}

#[cfg(unix)]
mod programs {
    use super::*;

    const INAROW: &str = env!("CARGO_BIN_EXE_inarow");

    fn test(flags: &[&str], script: &str) -> common::Run {
        run(&[&["test"], flags, &["--", "sh", "-c", script]].concat(), "")
    }

    #[test]
    fn the_referee_passes_its_own_test() {
        for (game, input) in
            [("tictactoe", "text"), ("connect4", "json"), ("qubic", "json"), ("ultimate", "text")]
        {
            let found = test(
                &["--game", game, "--input", input],
                &format!("'{INAROW}' check --game {game} --output winner"),
            );
            assert!(
                found.code == 0 && found.out.starts_with("The check is right"),
                "{game}: {}{}",
                found.out,
                found.err
            );
        }
    }

    #[test]
    fn a_mistake_is_shrunk() {
        let script = format!("'{INAROW}' check --game gomoku --rule exact --output winner");
        let found = test(&["--game", "gomoku", "--output", "json"], &script);
        let (report, board) = (&found.json()[0], found.json()[0]["smallest"]["board"].to_string());
        assert_eq!((found.code, board.matches(['X', 'O']).count()), (1, 11));
        assert_eq!(
            (&report["smallest"]["expected"], &report["smallest"]["got"]),
            (&"x_wins".into(), &"ongoing".into())
        );
        assert!(report["pattern"].to_string().contains("longer than it need be"), "{report}");
    }

    #[test]
    fn a_program_that_fails_gets_a_clear_error() {
        let on_a_board =
            |then| format!("while read b; do [ $b = XO./.X./... ] && {then}; echo no one; done");
        let failures = [
            (
                on_a_board("{ echo oops >&2; exit 3; }"),
                "oops\ninarow: error: the program crashed (exit status: 3), on the board XO./.X./...\n",
            ),
            (on_a_board("sleep 60") + "| sort", "which --time sets, on the board XO./.X./...\n"),
            ("sleep 60".into(), "which --time sets, on the board .../.../...\n"),
            ("echo X".into(), "too few answers"),
            ("yes X".into(), "more than one line for each board"),
            ("yes X | tr -d '\\n'".into(), "a line of more than"),
            ("yes >&2".into(), "hung"),
            ("sed s/.*/perhaps/".into(), "\"perhaps\" to the board .../.../... is not"),
        ];
        for (script, message) in failures {
            let found = test(&["--time", "0.5"], &script);
            assert!(found.code == 2 && found.err.contains(message), "{script}: {}", found.err);
        }
        assert!(run(&["test", "--", "./no-such-program"], "").err.contains("cannot run"));
    }

    #[test]
    fn nothing_is_left_running() {
        let folder = tempfile::tempdir().unwrap();
        let file = folder.path().join("late");
        let script = format!("(sleep 1; touch '{}') & sed s/.*/nobody/", file.display());
        assert_eq!(test(&[], &script).code, 1);
        std::thread::sleep(std::time::Duration::from_millis(1500));
        assert!(!file.exists());
    }
}
