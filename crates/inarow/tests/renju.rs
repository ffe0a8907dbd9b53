//! Forbidden points against a slow reading of the rule book.

mod common;

use std::collections::{BTreeSet, HashSet};

use common::*;
use fastrand::Rng;
use inarow::{Board, Cell, Forbidden, Game, LineRule, Player, Rules};

type Step = (isize, isize);

fn with_stone(board: &Board, cell: Cell) -> Option<Board> {
    let mut next = board.clone();
    (board.get(cell).is_none() && next.set(cell, Player::X).is_ok()).then_some(next)
}

/// The unbroken stones through `cell`, as steps from it.
fn run(board: &Board, cell: Cell, step: Step) -> Vec<isize> {
    let own = |i: &isize| board.get(along(cell, step, *i)) == Some(Player::X);
    let first = (0..).map(|i| -i).take_while(own).last().unwrap();
    (first..).take_while(own).collect()
}

/// For each point that would give `cell` exactly five, the other four stones.
fn fives(board: &Board, cell: Cell, step: Step) -> Vec<Vec<isize>> {
    let five = |i: isize| {
        let stones = run(&with_stone(board, along(cell, step, i))?, cell, step);
        (stones.len() == 5 && stones.contains(&i))
            .then(|| stones.into_iter().filter(|&j| j != i).collect())
    };
    (-4..=4).filter_map(five).collect()
}

fn makes_five(board: &Board, cell: Cell) -> bool {
    STEPS.iter().any(|&step| run(board, cell, step).len() == 5)
}

fn by_the_book(before: &Board, cell: Cell) -> Option<Forbidden> {
    let board = with_stone(before, cell).filter(|board| !makes_five(board, cell))?;
    let fours = |&step: &Step| BTreeSet::from_iter(fives(&board, cell, step)).len();
    let is_three = |&&step: &&Step| {
        (-3..=3).any(|i| {
            let point = along(cell, step, i);
            with_stone(&board, point).is_some_and(|next| {
                let stones = run(&next, cell, step);
                stones.len() == 4
                    && stones.contains(&i)
                    && fives(&next, cell, step) == [stones.clone(), stones]
                    && !makes_five(&next, point)
                    && by_the_book(&board, point).is_none()
            })
        })
    };
    if STEPS.iter().any(|&step| run(&board, cell, step).len() > 5) {
        Some(Forbidden::Overline)
    } else if STEPS.iter().map(fours).sum::<usize>() >= 2 {
        Some(Forbidden::DoubleFour)
    } else {
        (STEPS.iter().filter(is_three).count() >= 2).then_some(Forbidden::DoubleThree)
    }
}

#[test]
fn random_positions_follow_the_rule_book() {
    let (mut rng, mut kinds) = (Rng::with_seed(9), HashSet::new());
    for _ in 0..400 {
        let rules = rules(rng.usize(7..=12), rng.usize(7..=12), 5, LineRule::Renju, false);
        let (x, o) = (rng.u8(15..40), rng.u8(..8));
        let codes = (0..rules.cell_count())
            .map(|_| rng.u8(..100))
            .map(|n| u8::from(n < x + o) + u8::from(n < o));
        let board = Board::from_codes(codes.collect::<Vec<_>>(), rules).unwrap();
        let expected: Vec<_> =
            rules.cells().filter_map(|cell| Some((cell, by_the_book(&board, cell)?))).collect();
        assert_eq!(Vec::from_iter(board.forbidden_points()), expected, "{board:?}");
        kinds.extend(expected.into_iter().map(|(_, kind)| (kind.name(), kind.to_string())));
    }
    let names = ["overline", "double_four", "double_three"];
    assert_eq!(kinds, HashSet::from(names.map(|name| (name, name.replace('_', " ")))));
}

#[test]
fn two_fours_may_share_a_line() {
    for (text, col) in [("X.X.X.X", 3), ("XX..X.XX", 3), ("XXX...XXX", 4)] {
        let board = Board::from_text(text, rules(1, 9, 5, LineRule::Renju, false)).unwrap();
        assert_eq!(board.forbidden(Cell::new(0, col)), Some(Forbidden::DoubleFour), "{text}");
        let gomoku = Board::from_text(text, Rules::new(1, 9, 5).unwrap()).unwrap();
        assert_eq!(
            (gomoku.forbidden(Cell::new(0, col)), gomoku.forbidden_points().count()),
            (None, 0)
        );
    }
}

#[test]
fn all_points_at_once_equal_one_at_a_time() {
    let mut rng = Rng::with_seed(10);
    for _ in 0..4000 {
        let rules = rules(rng.usize(1..=33), rng.usize(5..=33), 5, LineRule::Renju, false);
        let (x, o) = (rng.u8(5..45), rng.u8(..20));
        let draws = (0..rules.cell_count()).map(|_| rng.u8(..100));
        let codes = Vec::from_iter(draws.map(|n| u8::from(n < x + o) + u8::from(n < o)));
        let board = Board::from_codes(codes, rules).unwrap();
        let expected = rules.cells().filter_map(|cell| Some((cell, board.forbidden(cell)?)));
        assert!(board.forbidden_points().eq(expected), "{board:?}");
        let game = Game::from_board(board.clone(), Player::X);
        let is_legal = |&cell: &Cell| board.get(cell).is_none() && board.forbidden(cell).is_none();
        let legal = rules.cells().filter(is_legal).filter(|_| !game.status().is_over());
        assert!(game.legal_moves().eq(legal), "{board:?}");
    }
}
