//! Each reason why a cell is in a zone, or why there is no zone, on a position that was made for it.

use inarow_proof::{Checker, Link, Place, Proof};

const SIDE: usize = 11;

type Cells<'a> = &'a [(usize, usize)];

fn proof(rule: &str, [xs, os]: [Cells<'_>; 2], turn: char, rest: &str) -> Proof {
    let mark = |cell| {
        if xs.contains(&cell) {
            'X'
        } else if os.contains(&cell) {
            'O'
        } else {
            '.'
        }
    };
    let rows = Vec::from_iter(
        (0..SIDE).map(|row| String::from_iter((0..SIDE).map(|col| mark((row, col))))),
    );
    read(&format!("rows={SIDE} cols={SIDE} k=5 rule={rule}"), &rows.join("/"), turn, rest)
}

fn read(rules: &str, board: &str, turn: char, rest: &str) -> Proof {
    let text =
        format!("inarow-proof 1\nrules layers=1 {rules} first=x\nposition {board} {turn}\n{rest}");
    Proof::read(text.as_bytes()).unwrap()
}

/// The zone of the last node, with the opponent to move.
fn zone(proof: &Proof) -> Option<Vec<Place>> {
    let link = Link { node: proof.nodes.len() as u32, symmetry: 0 };
    Checker::new(proof, &|| false).unwrap().zone(proof, &proof.start, link)
}

fn reason(proof: &Proof) -> &'static str {
    proof.verify().map_or_else(|flaw| flaw.reason, |_| "holds")
}

#[test]
fn a_zone_has_the_moves_the_winning_cells_and_the_opponents_fours() {
    let marks: [Cells<'_>; 2] =
        [&[(5, 2), (5, 3), (5, 4)], &[(0, 0), (0, 1), (0, 2), (9, 0), (9, 1)]];
    let zone = |rule| zone(&proof(rule, marks, 'o', "value x_wins\n1 play 60"));
    assert_eq!(zone("freestyle").unwrap(), [3, 4, 56, 60, 61]);
    assert_eq!(zone("caro").unwrap(), [3, 4, 55, 56, 60, 61, 62]);
}

#[test]
fn a_false_double_three_has_no_zone() {
    let (diagonal, false_three) = ([(2, 2), (3, 3), (4, 4)], [(5, 1), (5, 4), (5, 6), (5, 9)]);
    for three in [[(4, 5), (6, 5)], [(2, 5), (4, 5)], [(6, 5), (8, 5)]] {
        let (one, two) =
            ([&diagonal[..], &three].concat(), [&diagonal[..], &three, &false_three].concat());
        let by_x =
            |rule, marks, turn| proof(rule, marks, turn, "value x_wins\n1 play 60\nstrategy x 1");
        assert_eq!(reason(&by_x("renju", [&two, &[]], 'x')), "holds");
        assert_eq!(zone(&by_x("renju", [&two, &[]], 'o')), None);
        assert!(zone(&by_x("renju", [&one, &[]], 'o')).is_some());
        assert!(zone(&by_x("exact", [&two, &[]], 'o')).is_some());
        assert!(zone(&proof("renju", [&[], &two], 'x', "value o_wins\n1 play 60")).is_some());
        // Marks of O's at both ends close the true three.
        let ends = [(three[0].0.min(5) - 1, 5), (three[1].0.max(5) + 1, 5)];
        assert!(zone(&by_x("renju", [&two, &ends], 'o')).is_some());
    }
}

#[test]
fn a_win_that_rests_on_a_foul_has_no_zone() {
    let marks: [Cells<'_>; 2] =
        [&[(6, 0), (6, 1), (6, 2), (6, 4), (6, 5)], &[(7, 3), (8, 3), (9, 3)]];
    let by_o = |rule, turn| proof(rule, marks, turn, "value o_wins\n1 play 113\nstrategy o 1");
    assert_eq!(reason(&by_o("renju", 'o')), "holds");
    assert_eq!(zone(&by_o("renju", 'x')), None);
    assert_ne!(reason(&by_o("exact", 'o')), "holds");
}

#[test]
fn a_player_passes_only_when_no_move_is_legal() {
    let draw = |rule, turn, rest: &str| {
        read(
            &format!("rows=2 cols=7 k=5 rule={rule}"),
            "XXX.XXO/OOXOOXO",
            turn,
            &format!("value draw\n{rest}"),
        )
    };
    let both = "1 play 3\n2 wait *:1\n3 wait\nstrategy x 3\nstrategy o 2";
    assert_eq!(reason(&draw("renju", 'x', both)), "holds");
    assert!(reason(&draw("exact", 'x', both)).contains("fails to move"));
    assert!(reason(&draw("renju", 'x', &both.replace("o 2", "o 3"))).contains("no move"));
    assert!(reason(&draw("renju", 'x', &both.replace("o 2", "o 1"))).contains("out of turn"));
    // A ghost might leave X a legal move.
    assert_eq!(zone(&draw("renju", 'o', "1 wait")), None);
}

#[test]
fn a_default_that_needs_the_reply_has_no_zone_among_ghosts() {
    let rest = "value draw\n1 play 1 pairs\n2 play 2 pairs\n3 play 3 1:2 2:1";
    let proof = read("rows=1 cols=4 k=3 rule=freestyle", "O...", 'o', rest);
    assert!(zone(&proof).is_none());
    assert!(
        zone(&read("rows=1 cols=3 k=3 rule=freestyle", "O..", 'o', "value draw\n1 play 2"))
            .is_none()
    );
}

#[test]
fn a_pairing_needs_a_draw_an_ordinary_game_and_empty_cells() {
    let paired = |rules: &str, board, value, pairs| {
        let rest = format!(
            "value {value}\n1 wait pairs {pairs}\n2 play 0 pairs\nstrategy x 1\nstrategy o 2"
        );
        let text = format!(
            "inarow-proof 1\nrules layers=1 rows=1 cols=5 k=5 {rules}\nposition {board} o\n{rest}"
        );
        reason(&Proof::read(text.as_bytes()).unwrap())
    };
    let plain = "rule=freestyle first=x";
    assert_eq!(paired(plain, ".....", "draw", "1-2"), "holds");
    let false_ones = [
        (plain, ".....", "x_wins", "1-2"),
        ("rule=renju first=x", ".....", "draw", "1-2"),
        ("rule=freestyle first=x gravity", ".....", "draw", "1-2"),
        ("rule=freestyle first=x misere", ".....", "draw", "1-2"),
        (plain, ".O...", "draw", "1-2"),
        (plain, ".....", "draw", "1-1"),
        (plain, ".....", "draw", "1-2 2-3"),
        (plain, ".....", "draw", ""),
    ];
    for (rules, board, value, pairs) in false_ones {
        assert!(
            paired(rules, board, value, pairs).contains("pair"),
            "{rules} {board} {value} {pairs}"
        );
    }
}

#[test]
fn an_interrupt_ends_the_check() {
    let node = |at: usize| format!("{at} play {} *:{}\n", 500 + at, at - 1);
    let rest = format!(
        "value draw\n{}strategy x 290\nstrategy o 1",
        String::from_iter((1..=290).map(node))
    );
    let long = read("rows=1 cols=1000 k=1000 rule=freestyle", &".".repeat(1000), 'x', &rest);
    assert!(long.verify_unless(&|| true).unwrap_err().reason.contains("interrupted"));
}

#[test]
fn a_flat_board_has_no_symmetries_beyond_turns_and_reflections() {
    let places = Vec::from_iter((0..16).map(|place| (place ^ 0b01_01).to_string())).join(" ");
    let rest = format!("value draw\nsymmetry {places}\nstrategy x 0\nstrategy o 0");
    let proof = read("rows=4 cols=4 k=4 rule=freestyle", "..../..../..../....", 'x', &rest);
    assert!(reason(&proof).contains("symmetry"));
}
