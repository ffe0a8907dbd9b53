//! Game records, and what is written of them.

use std::path::Path;

use inarow::Rules;
use inarow_formats::{CsvWriter, GameReader, Origin, RuleOptions, Verdict};
use serde_json::{Value, json};

fn verdicts(text: &[u8], game: Option<Rules>, name: &str) -> Vec<Result<Verdict, String>> {
    let mut options = RuleOptions::default();
    options.game = game;
    let records = GameReader::new(text, options, Some(Path::new(name)));
    records.map(|game| game.content.map(Verdict::of_record).map_err(|e| e.to_string())).collect()
}

/// These fields of the only game's JSON.
#[track_caller]
fn fields(text: impl AsRef<[u8]>, game: Option<Rules>, name: &str, paths: &[&str]) -> Value {
    let [verdict] = verdicts(text.as_ref(), game, name).try_into().unwrap();
    let mut json = Vec::new();
    verdict.unwrap().write_json(&mut json, Origin::new(None, 1)).unwrap();
    let json: Value = serde_json::from_slice(&json).unwrap();
    paths.iter().map(|path| json.pointer(path).cloned().unwrap_or_default()).collect()
}

const FIVE: &str = "Piskvorky 20x15, 11:11, 0\n1,1,0\n1,2,0\n2,1\n2,2\n3,1\n3,2\n4,1\n4,2\n5,1\n";

#[test]
fn psq_takes_its_rule_from_the_league_and_its_result_from_the_name() {
    let paths = ["/rules/rows", "/rules/cols", "/rules/rule", "/status", "/recorded", "/agrees"];
    let league = format!("{FIVE}A.zip\nB.zip\n0\n2,Standard1\n");
    let won = json!([15, 20, "exact", "x_wins", "x_wins", true]);
    assert_eq!(fields(&league, None, "3_1_2_1.psq", &paths), won);
    assert_eq!(fields(&league, None, "3_1_2_2.psq", &paths[4..]), json!(["o_wins", false]));
    assert_eq!(fields(&league, None, "renamed.psq", &paths[4..]), json!([null, null]));
    assert_eq!(fields(FIVE, Some(Rules::CARO), "", &paths[..3]), json!([15, 20, "caro"]));
}

#[test]
fn sgf_follows_the_main_line_through_set_up_passes_and_any_text() {
    let paths = ["/board", "/moves", "/turn"];
    let forked = "(;SZ[5]AB[aa:ba]AW[ee];W[cc];B[](;W[dd](;B[tt])(;B[ab]))(;W[bb]))";
    assert_eq!(fields(forked, None, "", &paths), json!(["XX.../...../..O../...O./....O", 4, "o"]));
    // The second half of a GBK character can be a backslash or a bracket.
    for comment in [&b"\xb1\x5c"[..], b"\xb1\x5d\xb1\xb1", b"a \\] ) (", b"x[1] y"] {
        let text = [b"(;SZ[5]C[", comment, b"];B[aa];W[bb])"].concat();
        assert_eq!(fields(text, None, "", &["/moves"]), json!([2]), "{comment:?}");
    }
    let deep = format!("{}{}", "(;C[]".repeat(300_000), ")".repeat(300_000));
    assert_eq!(fields(deep, None, "", &["/moves"]), json!([0]));
}

#[test]
fn a_broken_game_costs_no_other() {
    let results = verdicts(b"(;GM[4];B[a])(;GM[4];B[aa]\n(;GM[4];B[aa])", None, "");
    assert!(results[0].as_ref().unwrap_err().contains("\"a\" is not a point"));
    assert!(results[1].as_ref().unwrap_err().contains("never closed"));
    assert!(results.len() == 3 && results[2].is_ok());
    for cut_off in ["(;GM[4];B[hh];W[i", "(;GM[4]PB[Ali", "(;GM[4];B[hh];W"] {
        let results = verdicts(format!("{cut_off}\n(;CA[UTF-8];B[aa])").as_bytes(), None, "");
        assert!(matches!(results[..], [Err(_), Ok(_)]), "{cut_off}");
    }
    let quoting = "(;GM[4]C[as in\n(;GM[4\\];B[aa\\])];B[aa])";
    assert_eq!(fields(quoting, None, "", &["/moves"]), json!([1]));
    assert!(verdicts(b"(;AB[zz])", None, "")[0].as_ref().unwrap_err().contains("[zz] is off"));
}

#[test]
fn sizes_past_the_limit_are_refused() {
    for text in ["(;SZ[1000000000])", "Piskvorky 15x1000000000, 11:11, 0\n"] {
        let [result] = verdicts(text.as_bytes(), None, "").try_into().unwrap();
        assert!(result.unwrap_err().contains("from 1 to 4096"));
    }
}

#[test]
fn columns_and_scores() {
    for (text, moves) in [
        ("4 4 5", 3),
        ("4 4", 2),
        ("4453 -2", 4),
        ("4453 2", 4),
        ("4,4,5,3", 4),
        ("4453 17", 4),
        ("d d e", 3),
    ] {
        assert_eq!(fields(text, Some(Rules::CONNECT_FOUR), "", &["/moves"]), json!([moves]));
    }
    for text in ["1,4453", "17 4453", "44 55"] {
        let [result] = verdicts(text.as_bytes(), Some(Rules::CONNECT_FOUR), "").try_into().unwrap();
        assert!(result.unwrap_err().contains("give the moves alone"), "{text}");
    }
}

#[test]
fn fenced_lists_of_floats() {
    let text = "```\n// a game\n[[1.0, 1.], [0, 2.00]]\n```";
    assert_eq!(fields(text, None, "", &["/board"]), json!(["..O/.X./..."]));
    assert!(verdicts(b"[[1.5, 1]]", None, "")[0].is_err());
}

#[test]
fn a_move_far_off_the_board_is_a_fault() {
    for text in ["a0", "zzz99999999999999999999", "[[-1, 0]]", "[[0, 99999999999999999999]]"] {
        assert_eq!(fields(text, None, "", &["/fault/kind"]), json!(["off_board"]), "{text}");
    }
}

#[test]
fn names_stay_text() {
    let sgf = b"(;PB[<script>&]PW[\x1b[2J];B[aa])";
    let verdict = verdicts(sgf, None, "").remove(0).unwrap();
    assert!(verdict.sentences()[1].contains("<script>& (X) against \\u{1b}[2J (O)"));
    let mut svg = Vec::new();
    verdict.write_svg(&mut svg).unwrap();
    let svg = String::from_utf8(svg).unwrap();
    assert!(svg.contains("&lt;script&gt;&amp;") && !svg.contains("<script"));

    let values = ["=1+1", " @x", "+a", "-1", "say \"a,b\""].map(String::from);
    let mut csv = Vec::new();
    let writer = CsvWriter::for_boards(std::io::sink(), values.to_vec()).unwrap();
    writer.write(&mut csv, Origin::new(Some("-x"), 3), &values, Err("why")).unwrap();
    assert_eq!(csv, b"'=1+1,' @x,'+a,-1,\"say \"\"a,b\"\"\",'-x,3,,,,,,,,,,why\n");
}
