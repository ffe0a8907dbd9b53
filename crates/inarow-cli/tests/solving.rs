//! `solve`, `review` and the opponent in `play`.

mod common;

use common::run;
use serde_json::{Value, json};

fn solutions(args: &[&str], stdin: &str) -> Vec<Value> {
    let run = run(&[&["solve", "--output", "json"], args].concat(), stdin);
    run.json().iter().map(|result| result["solution"].clone()).collect()
}

#[test]
fn a_solution_is_added_to_the_same_json() {
    let mut solved = run(&["solve", "--output", "json", "X../.../..O"], "").json().remove(0);
    let solution = solved.as_object_mut().unwrap().remove("solution").unwrap();
    assert_eq!(solved, run(&["check", "--output", "json", "X../.../..O"], "").json()[0]);
    assert_eq!(
        (&solution["value"], &solution["plies"], &solution["options"]),
        (&json!("x_wins"), &json!(5), &Value::Null)
    );
}

#[test]
fn finished_unreadable_and_impossible_boards() {
    let found = solutions(&[], "XXX/OO./...\nXOX/XOO/OXX\nXQ./.../...\nXX./.../...\n");
    let ended = |value, plies: Value| json!({"value": value, "plies": plies, "best": null, "forcing": null, "options": null, "variation": null});
    assert_eq!(
        found,
        [ended("x_wins", json!(0)), ended("draw", Value::Null), json!(null), json!(null)]
    );
    let unclear = run(&["solve", "--strict", "XX./.../..."], "");
    assert!(unclear.code == 1 && unclear.err.contains("--turn"), "{}", unclear.err);
    assert_eq!(run(&["solve", "--strict", "--turn", "o", "XX./.../..."], "").code, 0);
    assert_eq!(solutions(&["--turn", "x", "XX./.../..."], "")[0]["plies"], 1);
}

#[test]
fn moves_the_empty_board_and_the_limits() {
    let connect4 = ["--game", "connect4"];
    let won = &solutions(&[&connect4[..], &["--moves", "--all-moves", "445566"]].concat(), "")[0];
    assert_eq!((&won["plies"], won["options"].as_array().unwrap().len()), (&json!(1), 7));
    let empty = &solutions(&[&connect4[..], &["--empty", "--weak"]].concat(), "")[0];
    assert_eq!((&empty["value"], &empty["plies"]), (&json!("x_wins"), &Value::Null));
    let hard = ["solve", "--game", "gomoku", "--empty", "--time", "0.05", "--strict", "--summary"];
    let unsolved = run(&[&hard[..], &["--output", "json"]].concat(), "");
    assert_eq!((unsolved.code, &unsolved.json()[0]["unsolved"]), (1, &json!(1)));
    for bad in ["--time=-1", "--time=nan", "--threads=0", "--memory=0", "--turn=z"] {
        assert_eq!(run(&["solve", bad, "X../.../..."], "").code, 2, "{bad}");
    }
}

#[test]
fn values_are_drawn_and_tabled() {
    let svg = run(&["solve", "--all-moves", "--output", "svg", "XO./.../..."], "").out;
    assert_eq!(svg.matches(">W3<").count(), 3, "{svg}");
    let csv = run(&["solve", "--output", "csv", "XO./.../..."], "").out;
    assert!(csv.lines().next().unwrap().ends_with(",solution") && csv.contains("x_wins"), "{csv}");
}

#[test]
fn a_review_stops_at_a_bad_move_and_spares_other_games() {
    let run = run(&["review", "--output", "json"], "b2 b3 a3\nb2 b2 a1\n");
    let [first, second] = [0, 1].map(|game| run.json()[game]["review"].clone());
    let blunder = json!({"move": 2, "player": "o", "cell": [0, 1], "before": "draw",
        "after": "x_wins", "best": [0, 0], "blunder": true, "missed": null, "decisive": true});
    assert_eq!((&first[1], second.as_array().unwrap().len()), (&blunder, 1));
}

#[test]
fn a_game_against_the_computer_is_repeatable_and_can_be_saved() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("my game.sgf");
    let typed = format!("help\nhint\n4\n3\nundo\nsave {}\nquit\n", file.display());
    let args = ["play", "--game", "connect4", "--opponent", "easy", "--side", "o", "--seed", "7"];
    let quick = [&args[..], &["--time", "0"]].concat();
    let (first, second) = (run(&quick, &typed), run(&quick, &typed));
    assert_eq!((first.code, &first.out), (0, &second.out), "{}", first.err);
    assert!(first.out.contains("X plays") && first.out.contains("save FILE"));
    let saved = run(&["replay", "--output", "json", file.to_str().unwrap()], "").json().remove(0);
    assert_eq!((&saved["moves"], &saved["rules"]["gravity"]), (&json!(3), &json!(true)));
}

#[test]
fn a_stated_turn_outranks_the_counts_with_a_note() {
    let run = run(&["solve", "--output", "json"], r#"{"board": "XX./O../...", "turn": "x"}"#);
    assert_eq!(run.json()[0]["solution"]["plies"], 1);
    assert!(run.err.contains("has X to move, but taking turns gives O"), "{}", run.err);
}

#[test]
fn a_review_says_how_the_game_was_lost() {
    assert!(run(&["review", "b2 b3"], "").out.contains("move 2 (O b3) loses with perfect play"));
    let foul = "h8 a1 i8 a3 j9 a5 j10 a7 j8";
    let review = run(&["review", "--game", "renju", "--time", "0.3", foul], "").out;
    assert!(review.contains("Review: move 9, on a forbidden point, lost"), "{review}");
    assert!(!review.contains("at the latest"), "{review}");
}

#[test]
fn sgf_holds_what_the_solver_found_and_still_reads_as_the_game() {
    let found = [
        (
            &["review", "b2 b3 a3 a2 b1"][..],
            "(;W[ba]C[Move 2 (O b3) turns a draw into a loss; a3 was right.]",
            "(;W[aa])",
        ),
        (&["solve", "--moves", "b2 b3"], "C[X wins in 3 moves", "(;B[ac];W[ca];B[aa];W[ab];B[cc])"),
    ];
    for (args, comment, variation) in found {
        let sgf = common::run(&[args, &["--output", "sgf"]].concat(), "").out;
        assert!(sgf.contains(comment) && sgf.contains(variation), "{sgf}");
        let history =
            |text| common::run(&["replay", "--output", "json"], text).json()[0]["history"].clone();
        assert_eq!(history(&*sgf), history(args[args.len() - 1]));
    }
}

#[test]
fn an_unsolved_position_says_why_the_search_stopped() {
    let args = ["solve", "--game", "gomoku", "--moves", "h8 i9 f10", "--time", "0"];
    assert!(common::run(&args, "").out.contains("The time ran out"));
    let json = common::run(&[&args[..], &["--output", "json"]].concat(), "").json();
    assert_eq!(json[0]["solution"]["shortfall"]["stop"], "time");
}
