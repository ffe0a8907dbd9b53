//! Legality and dead positions against complete game trees and published counts.

mod common;

use std::collections::{HashMap, HashSet};

use common::*;
use fastrand::Rng;
use inarow::batch::{self, Codes};
use inarow::{Board, Cell, Fault, Game, Legality, LineRule, Player, Rules, Status};

/// Every position that play reaches, and whether anyone can still make a line from it.
fn positions(rules: Rules) -> HashMap<Board, bool> {
    fn visit(game: &mut Game, seen: &mut HashMap<Board, bool>) -> bool {
        if let Some(&alive) = seen.get(game.board()) {
            return alive;
        }
        let mut alive = game.status().winner().is_some();
        for cell in game.legal_moves().collect::<Vec<_>>() {
            game.play(cell).unwrap();
            alive |= visit(game, seen);
            game.undo();
        }
        seen.insert(game.board().clone(), alive);
        alive
    }
    let mut seen = HashMap::new();
    visit(&mut Game::new(rules), &mut seen);
    seen
}

fn assert_order_replays(board: &Board) {
    let mut game = Game::new(board.rules());
    for cell in board.move_order().unwrap_or_else(|| panic!("no order for {board:?}")) {
        game.play(cell).unwrap_or_else(|error| panic!("{error} at {cell} towards {board:?}"));
    }
    assert_eq!(game.board(), board);
}

/// Judges each bare board, compares it with the game tree, and gives the number of legal ones.
fn count_legal(rules: Rules, boards: impl Iterator<Item = Board>) -> usize {
    let reached = positions(rules);
    let exact_dead = rules.rule() == LineRule::Freestyle && !rules.gravity();
    let (mut cells, mut expected) = (Vec::new(), Vec::new());
    for board in boards {
        let legal = reached.contains_key(&board);
        assert_eq!(board.legality().code(), u8::from(legal), "{board:?}");
        let dead = reached.get(&board) == Some(&false) && board.status() == Status::Ongoing;
        assert!(board.is_dead() == dead || dead && !exact_dead, "{board:?}");
        if legal {
            assert_order_replays(&board);
        } else {
            assert_eq!(board.move_order(), None);
        }
        cells.extend(board.codes().iter().map(|&code| b"-xo"[usize::from(code)]));
        expected.push(u8::from(legal));
    }
    let mut out = vec![9; expected.len()];
    batch::legality(rules, &cells, Codes::new(b'-', b'x', b'o').unwrap(), &mut out).unwrap();
    assert!(out == expected, "{rules}");
    let legal = expected.iter().filter(|&&legal| legal == 1).count();
    assert_eq!(legal, reached.len());
    legal
}

#[test]
fn tic_tac_toe_has_5478_positions() {
    for first in PLAYERS {
        let rules = Rules::TIC_TAC_TOE.with_first(first).unwrap();
        assert_eq!(count_legal(rules, every_board(rules)), 5478);
    }
}

#[test]
fn three_by_four_equals_its_game_tree() {
    let rules = Rules::new(3, 4, 3).unwrap();
    count_legal(rules, every_board(rules));
}

#[test]
fn small_boards_of_every_rule_equal_their_game_trees() {
    for (rows, cols, k) in
        [(1, 1, 1), (2, 2, 1), (1, 8, 2), (9, 1, 3), (2, 4, 2), (3, 3, 2), (3, 3, 3), (2, 5, 3)]
    {
        for rule in [LineRule::Freestyle, LineRule::Exact, LineRule::Caro] {
            for gravity in [false, true] {
                let rules = rules(rows, cols, k, rule, gravity);
                count_legal(rules, every_board(rules));
            }
        }
    }
    let renju = rules(1, 11, 5, LineRule::Renju, false);
    count_legal(renju, every_board(renju));
}

#[test]
fn connect_four_on_four_by_four_has_161029_positions() {
    let rules = rules(4, 4, 4, LineRule::Freestyle, true);
    // A column is a number from 1 to 31: a leading one, then a bit for each disc.
    let stacked = (0..31usize.pow(4)).map(|number| {
        let mut board = Board::new(rules);
        for col in 0..4 {
            let column = number / 31usize.pow(col as u32) % 31 + 1;
            for height in 0..column.ilog2() as usize {
                board.set(Cell::new(3 - height, col), PLAYERS[column >> height & 1]).unwrap();
            }
        }
        board
    });
    assert_eq!(count_legal(rules, stacked), 161_029);
}

#[test]
fn connect_four_positions_by_ply() {
    let mut games = vec![Game::new(Rules::CONNECT_FOUR)];
    for expected in [7, 49, 238, 1_120, 4_263, 16_422, 54_859, 184_275] {
        let (mut next, mut seen) = (Vec::new(), HashSet::new());
        for (game, col) in games.iter().flat_map(|game| (0..7).map(move |col| (game, col))) {
            let mut game = game.clone();
            if game.drop_in(col).is_ok() && seen.insert(game.position_hash()) {
                next.push(game);
            }
        }
        assert_eq!(next.len(), expected);
        games = next;
    }
}

#[test]
fn positions_from_random_games_are_legal() {
    let mut rng = Rng::with_seed(4);
    for round in 0..1500 {
        let named = [Rules::CONNECT_FOUR, Rules::RENJU, Rules::CARO].get(round % 10).copied();
        let mut game = Game::new(named.unwrap_or_else(|| random_rules(&mut rng, 9)));
        while play_randomly(&mut rng, &mut game) {}
        for _ in 0..2 {
            assert_eq!(game.board().legality(), Legality::Legal, "{game:?}");
            assert_order_replays(game.board());
            assert_eq!(game.is_dead(), game.board().is_dead(), "{game:?}");
            game.undo();
        }
    }
}

#[test]
fn the_first_fault_that_applies_is_reported() {
    let plain = |rows, cols, k| rules(rows, cols, k, LineRule::Freestyle, false);
    let falling = |rows, cols, k| rules(rows, cols, k, LineRule::Freestyle, true);
    let renju = rules(5, 7, 5, LineRule::Renju, false);
    for (text, rules, kind) in [
        ("XXX/OOO/XXX", plain(3, 3, 3), "counts"),
        ("O../.../...", plain(3, 3, 3), "counts"),
        ("XXX/OOO/...", falling(3, 3, 3), "both_won"),
        ("XXX/OO./O..", falling(3, 3, 3), "played_after_end"),
        ("XXXXXX./OO.OO.O", plain(2, 7, 3), "played_after_end"),
        ("XXX/OO./...", falling(3, 3, 3), "floating"),
        (".../X../O..", falling(3, 3, 3), "no_move_order"),
        ("XXX.XXX/OO.OO.O", rules(2, 7, 3, LineRule::Exact, false), "no_move_order"),
        ("XXXXXX//O.O.O.O//O.O", renju, "no_move_order"),
        ("XXXXXX//OOOOO//O", renju, "no_move_order"),
    ] {
        let legality = Board::from_text(text, rules).unwrap().legality();
        assert!(
            matches!(legality, Legality::Illegal(fault) if fault.kind() == kind),
            "{text}: {legality:?}"
        );
    }
    let floating = Board::from_text(".../.X./...", falling(3, 3, 3)).unwrap().legality();
    assert!(
        matches!(floating, Legality::Illegal(Fault::Floating { cell, .. }) if cell == Cell::new(1, 1))
    );
}

#[test]
fn a_five_excuses_a_renju_overline() {
    let text = "XXXXXX/..X..../O.X.O.O/..X..../O.X.O.O//O.O.O";
    let board = Board::from_text(text, rules(7, 7, 5, LineRule::Renju, false)).unwrap();
    assert_eq!((board.status(), board.legality()), (Status::Won(Player::X), Legality::Legal));
    assert_eq!(board.move_order().unwrap().last(), Some(&Cell::new(0, 2)));
}

#[test]
fn white_may_have_played_where_black_may_not() {
    // Only the middle of O's nine can have come last, and X would make an overline there.
    let text = "X...X...X/....X/....X/OOOOOOOOO/....X/X...X...X";
    let board = Board::from_text(text, rules(6, 9, 5, LineRule::Renju, false)).unwrap();
    assert_eq!(board.move_order().unwrap().last(), Some(&Cell::new(3, 4)));
}

#[test]
fn a_renju_overline_is_illegal_among_more_stones_than_a_search_could_order() {
    let filler = "XOXOXOXOXOXOXO//".repeat(4);
    let board = Board::from_text(&format!("{filler}XXXXXX//OOO.OOO////"), Rules::RENJU).unwrap();
    assert_eq!(board.legality(), Legality::Illegal(Fault::NoMoveOrder));
}

#[test]
fn the_steps_alone_can_end_a_search() {
    // The same few dead ends on both boards, but each column of the wide one costs a step.
    let text = format!("X/{}/{}", "X".repeat(14), "O".repeat(14));
    let legality = |cols| {
        let rules = rules(3, cols, 18, LineRule::Freestyle, true);
        Board::from_text(&text, rules).unwrap().legality()
    };
    assert_eq!(legality(18), Legality::Illegal(Fault::NoMoveOrder));
    assert_eq!(legality(4096), Legality::Undecided);
}

#[test]
fn a_search_too_large_is_undecided_and_the_same_on_six_by_seven_is_not() {
    // O holds the whole bottom row, so X cannot have begun; but that shows only at the very end.
    let buried = |rules: Rules| {
        let mut rng = Rng::with_seed(5);
        loop {
            let mut marks: Vec<u8> = (0..rules.cell_count())
                .map(|i| 1 + u8::from(i >= rules.cell_count() / 2))
                .collect();
            rng.shuffle(&mut marks[..rules.cell_count() - rules.cols()]);
            let board = Board::from_codes(marks, rules).unwrap();
            if board.status() == Status::Draw {
                return board.legality();
            }
        }
    };
    assert_eq!(
        buried(rules(6, 7, 6, LineRule::Exact, true)),
        Legality::Illegal(Fault::NoMoveOrder)
    );
    assert_eq!(buried(rules(20, 16, 20, LineRule::Freestyle, true)), Legality::Undecided);
}
