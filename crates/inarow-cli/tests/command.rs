//! Arguments, files, exit codes and summaries.

mod common;

use std::fs;
use std::io::Write;

use common::{command, finish, run};
use inarow::{Rules, Status, methods::table};
use serde_json::json;

#[test]
fn exit_codes() {
    assert_eq!(run(&["check", "X../.X./..X"], "").code, 0);
    assert_eq!(run(&["check", "--strict", "OOO/XX/X"], "").code, 0);
    assert_eq!(run(&["check", "--strict", "X../.X./..X"], "").code, 1);
    assert_eq!(run(&["check", "--strict", "--summary", "X../.X./..X"], "").code, 1);
    assert_eq!(run(&["check", "--strict", "X../.X./..X", "no-such-file"], "").code, 2);
    assert_eq!(run(&["replay", "--strict", "a1 a1"], "").code, 1);
    let lost = "(;RE[W+];B[aa];W[ab];B[ba];W[bb];B[ca];W[cb];B[da];W[db];B[ea])";
    assert_eq!(run(&["replay", "--strict"], lost).code, 1);
    assert_eq!(run(&["replay", "--strict"], lost.replace("W+", "B+")).code, 0);
    for args in [
        &["check", "--size", "4097"][..],
        &["check", "--size", "3", "-k", "4"],
        &["check", "--rule", "renju", "--gravity"],
        &["replay", "--first", "either"],
        &["check", "--output", "svg", "--summary"],
        &["check", "--output", "svg", "X../.../...", "X../.../..."],
    ] {
        let run = run(args, "");
        assert_eq!((run.code, &run.out[..]), (2, ""), "{args:?}");
    }
}

#[test]
fn an_argument_that_is_neither_file_nor_board_says_both() {
    assert!(run(&["check", "bords.txt"], "").err.contains("not an existing file, and not a board"));
}

#[test]
fn a_board_that_begins_with_a_dash() {
    assert!(run(&["check", "-X-/-O-/---"], "").err.contains("inarow check -- -X-/-O-/---"));
    assert!(run(&["check", "--", "-X-/-O-/---"], "").out.contains("X to move"));
}

#[test]
fn a_bad_record_keeps_its_place_and_costs_no_other() {
    let run = run(&["check", "--output", "json"], "XXX/OO./...\nXQX/.../...\nOOO/XX./X..\n");
    let results = run.json();
    assert_eq!((run.code, results.len()), (2, 3));
    assert_eq!(
        (&results[0]["status"], &results[2]["status"]),
        (&json!("x_wins"), &json!("o_wins"))
    );
    assert_eq!((&results[1]["source"], &results[1]["line"]), (&json!("-"), &json!(2)));
    assert!(run.err.contains("-:2: error: row 1, cell 2: \"Q\""), "{}", run.err);
}

#[test]
fn the_summary_counts_every_three_by_three_board_in_each_line_form() {
    let boards = (0..19_683).map(|key| table::board(key, Rules::TIC_TAC_TOE).unwrap());
    let (mut text, mut counts) = (String::new(), [0; 5]);
    for board in boards {
        text += &format!("{board}\n");
        counts[usize::from(inarow::methods::scan(&board).code())] += 1;
    }
    let mut expected =
        json!({"total": 19_683, "illegal": 19_683 - 5_478, "undecided": 0, "unreadable": 0});
    Status::ALL.iter().zip(counts).for_each(|(status, n)| expected[status.name()] = n.into());
    let flat = text.replace('/', "");
    let digits = flat.replace('.', "0").replace('X', "1").replace('O', "2");
    let table = flat.replace('.', "b,").replace('X', "x,").replace('O', "o,").replace(",\n", "\n");
    for text in [&text, &flat, &flat.replace('\n', "\r\n"), &digits, &table] {
        let run = run(&["check", "--summary", "--output", "json"], text);
        assert_eq!(run.json(), [expected.clone()], "{}", &text[..40]);
    }
    // A game that O began is one that X began, with the marks swapped.
    let either = run(&["check", "--summary", "--output", "json", "--first", "either"], &text);
    let singly = run(&["check", "--output", "json", "--first", "either"], &text).json();
    let illegal = singly.iter().filter(|result| result["legal"] == false).count();
    assert_eq!(either.json()[0]["illegal"], illegal);
}

#[test]
fn a_slip_deep_in_a_long_file_is_reported_with_its_line() {
    for slip in ["XO.XO.X.Q", "XO.XO.X.", "XO.XO.X...", "XO.XO\u{e9}.."] {
        let text = format!("{0}{slip}\n{0}", "XO.XO.X..\n".repeat(30_000));
        let run = run(&["check", "--summary", "--output", "json"], text);
        let counts = &run.json()[0];
        assert_eq!((&counts["x_wins"], &counts["unreadable"]), (&json!(60_000), &json!(1)));
        assert!(run.err.contains("-:30001: error"), "{}", run.err);
    }
}

#[test]
fn a_flag_that_a_note_names_works_when_followed() {
    let columns_up = format!("xo{}\n", ".".repeat(40)).repeat(3);
    let rows_up = format!("XO...../{}", "......./".repeat(5));
    for (command, input, flag) in [
        ("check", "O../.../...\nOX./O../...\n", "--first o"),
        ("check", &columns_up, "--order columns-up"),
        ("check", rows_up.trim_end_matches('/'), "--order rows-up"),
        ("check", "122222222\n102222222\n", "--cells 2,1,0"),
        ("check", "[-1, -1, 0, 1, 0, -1, 0, -1, 1]", "--cells -1,0,1"),
        ("replay --game connect4", "3344\n3045\n", "--base 0"),
        ("replay", "[[1, 1], [3, 3]]", "--base 1"),
        ("replay --game gomoku", "h8 p15", "--skip-i"),
        ("replay", "(;W[hh];B[ii])", "--first o"),
    ] {
        let args = Vec::from_iter(command.split(' ').chain(["--strict"]));
        let first = run(&args, input);
        assert!(first.code > 0 && first.err.contains(flag), "{input}{}", first.err);
        assert_eq!(run(&[args, flag.split(' ').collect()].concat(), input).code, 0, "{input}");
    }
}

#[test]
fn rows_get_no_advice_to_be_read_as_columns() {
    let notes = run(&["check", &format!("X......{}", "/.......".repeat(5))], "").err;
    assert!(notes.contains("rows-up") && !notes.contains("columns-up"), "{notes}");
}

#[test]
fn a_command_that_a_hint_names_works_when_followed() {
    for args in [
        &["XOX/OXO/XOX"][..],
        &["play", "connect4"],
        &["gomoku"],
        &["h8i9"],
        &["check", "-X-/-O-/---", "--strict"],
    ] {
        let first = run(args, "");
        let (_, meant) = first.err.trim().split_once("try: inarow ").expect(&first.err);
        assert_eq!(
            (first.code, run(&Vec::from_iter(meant.split(' ')), "").code),
            (2, 0),
            "{meant}"
        );
    }
}

#[test]
fn either_first_reads_back() {
    for output in ["json", "csv"] {
        let printed =
            run(&["check", "--first", "either", "--output", output, "O../.../..."], "").out;
        let again = &run(&["check", "--output", "json"], printed).json()[0];
        assert_eq!((&again["legal"], &again["rules"]["first"]), (&json!(true), &json!("either")));
    }
}

#[test]
fn a_worksheet_gives_nothing_away() {
    let svg = |flags: &[&str]| {
        run(&[&["check", "--output", "svg", "XXX/OO./..."], flags].concat(), "").out
    };
    let gives_away = |svg: String| [svg.contains("wins"), svg.contains("stroke-width=\"34\"")];
    assert_eq!([svg(&[]), svg(&["--no-answer"])].map(gives_away), [[true; 2], [false; 2]]);
}

#[test]
fn red_and_yellow_keep_their_names() {
    let board = "......./......./R....../RY...../RY...../RY.....";
    let drawn = run(&["check", board], "").out;
    assert!(
        drawn.contains("[R] Y") && drawn.contains("Red wins") && !drawn.contains('X'),
        "{drawn}"
    );
    assert!(run(&["check", "--output", "svg", board], "").out.contains("Red wins"));
    assert!(run(&["check", "--game", "connect4"], drawn).out.contains("Red wins"));
}

#[test]
fn names_stay_text_in_standings_and_sgf() {
    let sgf = "(;PB[=1+1\\]\\\\]PW[\x1b[2J]RE[B+R];B[hh])";
    let output = |flags: &[&str]| run(&[&["replay"], flags].concat(), sgf).out;
    assert!(output(&["--standings", "--output", "csv"]).contains("\n'=1+1]\\,1,1,0,0,1\n"));
    assert!(!(output(&["--standings"]) + &output(&["--output", "sgf"])).contains('\x1b'));
    let again = &run(&["replay", "--output", "json"], output(&["--output", "sgf"])).json()[0];
    assert_eq!((&again["players"]["x"], &again["end"]), (&json!("=1+1]\\"), &json!("resignation")));
}

#[test]
fn results_read_back() {
    let boards = "XXX./OO../..../....\nXO../..../..../....\n";
    let field = |text: &str, name: &str| {
        let results = run(&["check", "--output", "json"], text).json();
        results.iter().map(|result| result[name].clone()).collect::<Vec<_>>()
    };
    for output in ["json", "csv"] {
        let printed = run(&["check", "-k", "3", "--output", output], boards).out;
        assert_eq!(field(&printed, "board"), field(boards, "board"), "{output}");
        assert_eq!(field(&printed, "status"), ["x_wins", "ongoing"], "{output}");
    }
    for boards in [boards, "XXX./OO../..../...."] {
        let again = run(&["check", "--output", "json"], run(&["check", "-k", "3"], boards).out);
        assert!(
            again.code == 2 && !again.out.contains("status"),
            "words hold no rules: {}",
            again.out
        );
    }
}

#[test]
fn our_own_verdicts_are_the_same_when_fed_back() {
    let games = r#"{"id": 1, "moves": "b2 b2"}
{"id": 2, "red": "ana", "yellow": "kim", "game": "connect4", "moves": "4 pass", "result": "0-1"}
{"id": 3, "start": "XX./OO./... o", "moves": "c2"}"#;
    let boards = "id,board,turn,said\n1,XX./OO./...,o,none\n2,XXX/.../...,,x\n";
    for (args, input) in [(&["replay"][..], games), (&["check", "--claim", "said"], boards)] {
        let verdicts = |args: &[&str], input: &str| {
            let mut results = run(&[args, &["--output", "json"]].concat(), input).json();
            // CSV has no column for the details.
            results.iter_mut().for_each(|it| (it["line"], it["details"]) = (json!(1), json!(null)));
            results
        };
        for output in ["json", "csv"] {
            let printed = run(&[args, &["--output", output]].concat(), input).out;
            assert_eq!(verdicts(&args[..1], &printed), verdicts(args, input), "{printed}");
        }
    }
}

#[test]
fn a_file_in_a_folder_that_holds_no_real_moves_adds_nothing() {
    let folder = tempfile::tempdir().unwrap();
    let write = |name: &str, text: &str| std::fs::write(folder.path().join(name), text).unwrap();
    write("1.sgf", "(;PB[ana]PW[kim]RE[B+R];B[hh])");
    write("bare.pgn", "[Black \"kim\"]\n[White \"ana\"]\n[Result \"1-0\"]\n\n1-0\n");
    write(
        "result.pgn",
        &"[White \"0#a\"]\n[Black \"1#k\"]\n[Result \"1-0\"]\n\n1. d4 d5 1-0\n\n".repeat(3),
    );
    let table =
        run(&["replay", "--standings", "--output", "csv", folder.path().to_str().unwrap()], "");
    assert!(table.out.ends_with("points\nana,1,1,0,0,1\nkim,1,0,0,1,0\n"), "{}", table.out);
    assert_eq!((table.code, table.err.matches("holds no real moves").count()), (0, 2));
    for prose in ["Notes (see below) on the game.", "Notes (; and more)"] {
        write("1.sgf", prose);
        assert_eq!(run(&["replay", folder.path().join("1.sgf").to_str().unwrap()], "").code, 2);
    }
}

#[test]
fn sgf_has_the_result_whenever_it_is_known() {
    for (moves, result) in [("a1 b1 a2 b2 a3", "RE[B+]"), ("b2 a1 a2 c2 b1 b3 a3 c1 c3", "RE[0]")] {
        assert!(run(&["replay", "--output", "sgf", moves], "").out.contains(result));
    }
    assert!(!run(&["replay", "--output", "sgf", "a1"], "").out.contains("RE["));
}

#[test]
fn directories_are_walked_in_order_and_gzip_is_read() {
    let directory = tempfile::tempdir().unwrap();
    let path = |name: &str| directory.path().join(name);
    fs::create_dir(path("b")).unwrap();
    fs::write(path("c.SGF"), "(;B[aa])(;B[aa];W[aa])").unwrap();
    fs::write(path("a.psq"), "Piskvorky 15x15, 11:11, 0\n8,8,0\n").unwrap();
    fs::write(path("notes.txt"), "not a game").unwrap();
    let file = fs::File::create(path("b/d.sgf.gz")).unwrap();
    flate2::write::GzEncoder::new(file, Default::default()).write_all(b"(;B[aa];W[bb])").unwrap();
    let mut replay = command(&["replay", "--output", "json", "."]);
    let run = finish(replay.current_dir(&directory), b"");
    let seen = run.json().into_iter().map(|game| {
        let name = std::path::Path::new(game["source"].as_str().unwrap()).file_name().unwrap();
        format!("{} {} {}", name.display(), game["moves"], game["legal"])
    });
    assert!(seen.eq(["a.psq 1 true", "d.sgf.gz 2 true", "c.SGF 1 true", "c.SGF 1 false"]));
    assert_eq!(run.err.matches("freestyle is assumed").count(), 1);
}

#[cfg(unix)]
#[test]
fn a_file_name_stays_text() {
    let directory = tempfile::tempdir().unwrap();
    let name = "=1+1\x1b[2J.txt";
    fs::write(directory.path().join(name), "X../.../...\nX../.../...\nQ/Q/Q\n").unwrap();
    for output in ["text", "json", "csv"] {
        let run =
            finish(command(&["check", "--output", output, name]).current_dir(&directory), b"");
        assert!(run.out.contains("=1+1") && !(run.out.clone() + &run.err).contains('\x1b'));
        assert_eq!(run.out.contains("\n'=1+1"), output == "csv");
    }
}

#[test]
fn colour_marks_the_line_only_when_asked_for() {
    assert!(!run(&["check", "OOO/XX/X"], "").out.contains('\x1b'));
    let forced = finish(command(&["check", "OOO/XX/X"]).env("CLICOLOR_FORCE", "1"), b"");
    assert_eq!(forced.out.matches("\x1b[1;32m[O]").count(), 3);
}

#[test]
fn play_asks_again_undoes_and_announces_the_end() {
    let won = run(&["play"], "b2\nb2\nz9\nwhat\na1\nundo\na3\nb1\nc3\nb3\nc1\n");
    assert_eq!((won.code, won.err.lines().count()), (0, 3), "{}", won.err);
    assert!(won.out.contains("X wins on the middle column"), "{}", won.out);
    let dead = run(&["play"], "a3\nb3\nc3\nb2\na2\nc2\nb1\na1\n");
    assert!(dead.out.contains("a dead draw"), "{}", dead.out);
    let dropped = run(&["play", "--game", "connect4"], "1\n2\n1\n2\n1\n2\n1\n");
    assert!(dropped.out.contains("X wins on the left column"), "{}", dropped.out);
    assert!(!run(&["play"], "quit\nb2\n").out.contains("O to move"));
}

#[test]
fn version_help_and_completions() {
    assert_eq!(run(&["--version"], "").out, format!("inarow {}\n", env!("CARGO_PKG_VERSION")));
    assert!(run(&["--help"], "").out.contains("inarow check OOO/XX/X"));
    assert!(run(&["completions", "bash"], "").out.contains("--summary"));
}

#[test]
fn a_row_of_digits_that_are_marks_is_not_a_count() {
    let run = run(&["check", "--cells", "5,7,8", "--output", "json"], "755\n585\n555\n");
    assert_eq!(run.json()[0]["board"], "X../.O./...");
}
