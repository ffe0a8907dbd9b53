//! Game records, and what is written of them.

use inarow::Rules;
use inarow_referee::{
    CsvWriter, Input, Job, Picture, ReadOptions, Referee, Subject, Verdict, written,
};
use serde_json::{Value, json};

fn verdicts(text: &[u8], game: Option<Rules>, name: &str) -> Vec<Result<Verdict, String>> {
    let mut options = ReadOptions::default();
    options.rules.game = game;
    let referee = Referee::new(Input::bytes(text).named(name), Subject::Games, options);
    referee.map(|game| game.map_err(|unread| unread.problem.to_string())).collect()
}

/// These fields of the only game's JSON.
#[track_caller]
fn fields(text: impl AsRef<[u8]>, game: Option<Rules>, name: &str, paths: &[&str]) -> Value {
    let [verdict] = verdicts(text.as_ref(), game, name).try_into().unwrap();
    let mut json = Vec::new();
    verdict.unwrap().write_json(&mut json).unwrap();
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
    assert!(verdict.sentences()[1].text.contains("<script>& (X) against \\u{1b}[2J (O)"));
    let svg = written(|out| verdict.write_svg(out, Picture::default())).unwrap();
    assert!(svg.contains("&lt;script&gt;&amp;") && !svg.contains("<script"));

    let table = "a,b,c,d,e,moves\n=1+1, @x,+a,-1,\"say \"\"a,b\"\"\",b2";
    let verdict = verdicts(table.as_bytes(), None, "-x").remove(0).unwrap();
    let job = Job { subject: Subject::Games, has_claims: false, question: None };
    let writer = CsvWriter::new(&mut std::io::sink(), job, &verdict.extra, false).unwrap();
    let csv = written(|out| writer.write(out, &verdict)).unwrap();
    assert!(csv.starts_with("'=1+1,' @x,'+a,-1,\"say \"\"a,b\"\"\",'-x,2,"), "{csv}");
}

#[test]
fn verdicts_that_end_differently_differ() {
    let endings = ["RE[B+R]", "RE[B+T]", "RE[B+]", "RE[W+R]", "", ";W[hh]", ";W[zz]", ";B[ii]"];
    let all = endings
        .map(|end| verdicts(format!("(;B[hh]{end})").as_bytes(), None, "").remove(0).unwrap());
    for (at, verdict) in all.iter().enumerate() {
        assert_eq!(Vec::from_iter((0..all.len()).filter(|&other| all[other] == *verdict)), [at]);
    }
}

#[test]
fn a_pass_is_refused_in_a_record_but_not_in_a_game_that_we_stored() {
    let connect_four = Some(Rules::CONNECT_FOUR);
    for text in
        ["4 pass 4", "[3, null, 3]", "(;SZ[7:6]XK[4]XG[1];B[df];W[])", "[X \"a\"]\n1. 4 pass"]
    {
        let refused = verdicts(text.as_bytes(), connect_four, "").remove(0).unwrap();
        let sgf = written(|out| refused.write_sgf(out)).unwrap();
        for text in [text, &sgf] {
            assert_eq!(
                fields(text, connect_four, "", &["/fault/kind", "/fault/move"]),
                json!(["no_pass", 2])
            );
        }
    }
    let mut game = inarow::Game::new(Rules::CONNECT_FOUR);
    game.pass().unwrap();
    let stored = Verdict::of_game(game);
    for text in [written(|out| stored.write_sgf(out)), written(|out| stored.write_json(out))] {
        assert_eq!(fields(text.unwrap(), None, "", &["/legal", "/history"]), json!([true, [null]]));
    }
}

#[test]
fn sgf_keeps_a_full_column_and_states_no_rule_that_was_assumed() {
    let sgf = |text: &str, game| {
        let [verdict] = verdicts(text.as_bytes(), game, "").try_into().unwrap();
        written(|out| verdict.unwrap().write_sgf(out)).unwrap()
    };
    let full = sgf("4444444", Some(Rules::CONNECT_FOUR));
    assert_eq!(fields(full, None, "", &["/fault/kind"]), json!(["column_full"]));
    let assumed = sgf("(;B[hh])", None);
    assert_eq!(fields(assumed, None, "", &["/details/rule_is_assumed"]), json!([true]));
    assert!(sgf("(;B[hh])", Some(Rules::GOMOKU)).contains("RU[freestyle]"));
}

#[test]
fn two_passes_draw_renju_in_every_form_but_a_stored_game_may_go_on_after_them() {
    let (paths, renju) = (["/status", "/end", "/fault/kind"], Some(Rules::RENJU));
    let [drawn] = verdicts(b"h8 pass pass", renju, "").try_into().unwrap();
    let drawn = drawn.unwrap();
    let stored = serde_json::to_string(&*drawn.game()).unwrap();
    assert_eq!(serde_json::from_str::<inarow::Game>(&stored).unwrap(), *drawn.game());
    let forms =
        [written(|out| drawn.write_sgf(out)), written(|out| drawn.write_json(out)), Ok(stored)];
    for form in forms {
        assert_eq!(fields(form.unwrap(), None, "", &paths), json!(["draw", "passes", null]));
    }
    assert_eq!(fields("h8 pass pass a1", renju, "", &paths)[2], "played_after_end");
    assert_eq!(fields("h8 pass pass", Some(Rules::GOMOKU), "", &paths)[0], "ongoing");
    let old = "(;GM[4]FF[4]CA[UTF-8]SZ[15]RU[renju]\n;B[hh];W[];B[];W[aa])";
    assert_eq!(fields(old, None, "", &["/moves", "/legal"]), json!([4, true]));
}
