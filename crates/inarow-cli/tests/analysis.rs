//! `analyse`, and `review --chances`.

mod common;

use common::run;
use serde_json::{Value, json};

#[test]
fn an_analysis_is_added_to_the_same_json_and_reads_back() {
    let analysed = run(&["analyse", "--output", "json", "--top", "2", "XX./OO./..."], "");
    let mut verdict = analysed.json().remove(0);
    let analysis = verdict.as_object_mut().unwrap().remove("analysis").unwrap();
    assert_eq!(verdict, run(&["check", "--output", "json", "XX./OO./..."], "").json()[0]);
    let win = json!({"cell": [0, 2], "chance": 1.0, "value": "x_wins", "line": [[0, 2]]});
    assert_eq!((&analysis["chance"], &analysis["candidates"][0]), (&json!(1.0), &win));
    assert_eq!(analysis["candidates"][1]["value"], "draw");
    let again = run(&["check", "--output", "json"], &analysed.out).json().remove(0);
    assert_eq!((&again["board"], &again["extra"]), (&verdict["board"], &json!({})));
}

#[test]
fn finished_unreadable_and_impossible_boards_keep_their_places() {
    let boards = "XXX/OO./...\nXOX/XOO/OXX\nXQ./.../...\nXX./.../...\nXXX/OOO/...\nX../.../...\n";
    for threads in ["1", "2"] {
        let found = run(&["analyse", "--output", "json", "--threads", threads], boards).json();
        let chances = Vec::from_iter(found.iter().map(|it| it["analysis"]["chance"].clone()));
        assert_eq!(Value::from(chances), json!([1.0, 0.5, null, null, null, 0.5]));
    }
    let csv = run(&["analyse", "--output", "csv"], boards).out;
    assert!(csv.lines().next().unwrap().ends_with(",analysis"));
    assert_eq!(run(&["analyse", "--top", "0", "X../.../..."], "").code, 2);
}

#[test]
fn an_opinion_is_called_one_wherever_it_is_shown() {
    let analyse = |more: &[&str]| {
        run(
            &[&["analyse", "--game", "gomoku", "--moves", "--time", "0.05", "c3d4c5"], more]
                .concat(),
            "",
        )
        .out
    };
    for output in ["text", "svg", "sgf"] {
        let out = analyse(&["--output", output]);
        assert!(out.contains("Opinion, not proof") && out.contains("(opinion"), "{out}");
        assert!(!out.to_lowercase().contains("proven"), "{out}");
    }
    assert!(analyse(&["d4"]).lines().take(2).all(|line| line.contains("Opinion, not proof")));
    let drawing = String::from_iter(analyse(&[]).lines().take(15).map(|line| &line[2..]));
    assert!(["1", "2", "3"].iter().all(|rank| drawing.matches(rank).count() == 1), "{drawing}");
}

#[test]
fn a_review_gets_a_chance_for_each_position_and_their_chart() {
    let review = |output| run(&["review", "--chances", "--output", output, "b2 b3 a3"], "");
    assert_eq!(review("json").json()[0]["chances"], json!([0.5, 0.5, 1.0, 1.0]));
    assert!(review("csv").out.lines().next().unwrap().ends_with(",review,chances"));
    assert!(review("svg").out.contains(r#"<polyline points="0,50 53,50 106,0 160,0""#));
    assert!(run(&["review", "--output", "json", "b2"], "").json()[0].get("chances").is_none());
}
