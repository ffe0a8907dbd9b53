//! Golden samples of what the command writes. Each must open in every later release: add, never edit.

mod common;

use inarow_solve::{ReviewedMove, Solution};
use serde_json::Value;

const GAME: &str = r#"{"source":"-","line":1,"rules":{"rows":2,"cols":4,"k":3,"gravity":true,"rule":"caro","first":"o"},"board":"..../O..X","status":"ongoing","legal":true,"dead":false,"lines":[],"forbidden":[],"turn":"x","fault":null,"moves":3,"recorded":"x_wins","agrees":null,"history":[[1,0],[1,3],null],"players":{"x":"ana]","o":"kim"},"end":"resignation"}"#;
const SGF: &str = "(;GM[4]FF[4]CA[UTF-8]SZ[4:2]RU[caro]XK[3]XG[1]XF[W]PB[ana\\]]PW[kim]RE[B+R]PL[W]\n;W[ab];B[db];W[])\n";
const SOLUTION: &str = r#"{"value":"x_wins","plies":1,"best":[0,2],"forcing":[[0,2]],"options":[{"cell":[0,2],"value":"x_wins","plies":1}]}"#;
const REVIEW: &str = r#"[{"move":4,"player":"o","cell":[1,0],"before":"x_wins","after":null,"best":[2,2],"blunder":false,"missed":"block"}]"#;

/// Later releases may add fields.
fn assert_holds(found: &Value, stored: &str) {
    for (name, value) in serde_json::from_str::<Value>(stored).unwrap().as_object().unwrap() {
        assert_eq!(&found[name], value, "{name}");
    }
}

#[test]
fn a_game_as_json_and_as_sgf() {
    for stored in [GAME, SGF] {
        let run = common::run(&["replay", "--output", "json"], stored);
        assert_holds(&run.json()[0], GAME);
    }
}

#[test]
fn solutions_and_reviews() {
    let solution: Solution = serde_json::from_str(SOLUTION).unwrap();
    assert_holds(&serde_json::to_value(solution).unwrap(), SOLUTION);
    let review: Vec<ReviewedMove> = serde_json::from_str(REVIEW).unwrap();
    assert_holds(&serde_json::to_value(review[0]).unwrap(), &REVIEW[1..REVIEW.len() - 1]);
}

#[test]
fn misere_as_sgf_and_ultimate_as_json() {
    let misere = "(;GM[4]FF[4]CA[UTF-8]SZ[3]RU[freestyle]XK[3]XM[1]RE[W+]\n;B[aa];W[ab];B[ba];W[bb];B[ca])\n";
    assert_eq!(common::run(&["replay", "--output", "sgf"], misere).out, misere);
    let ultimate = r#"{"rules":{"rows":9,"cols":9,"k":3,"gravity":false,"rule":"freestyle","first":"x","ultimate":true},"board":"........./........./........./.....X.../........./........./........./........./.........","status":"ongoing","legal":true,"lines":[],"turn":"o","next_board":2}"#;
    assert_holds(&common::run(&["check", "--output", "json"], ultimate).json()[0], ultimate);
}

#[test]
fn a_refused_column_two_passes_and_an_assumed_rule() {
    let column = "(;GM[4]FF[4]CA[UTF-8]SZ[4:1]RU[freestyle]XK[3]XG[1]\n;B[aa];W[aa]XC[0])\n";
    let passes = "(;GM[4]FF[4]CA[UTF-8]SZ[15]RU[renju]RE[0]\n;B[hh];W[];B[])\n";
    let assumed = r#"{"rules":{"rows":1,"cols":5,"k":5,"gravity":false,"rule":"freestyle","first":"x"},"board":"X....","status":"ongoing","legal":true,"lines":[],"turn":"o","history":[[0,0]],"details":{"rule_is_assumed":true}}"#;
    let replayed = |text| common::run(&["replay", "--output", "json"], text).json().remove(0);
    assert_eq!(replayed(column)["fault"]["kind"], "column_full");
    assert_holds(&replayed(passes), r#"{"status":"draw","end":"passes"}"#);
    assert_holds(&replayed(assumed), assumed);
}
