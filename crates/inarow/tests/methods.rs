//! The scan against the written rules, and every other method against the scan.

mod common;

use std::collections::BTreeSet;

use common::*;
use fastrand::Rng;
use inarow::methods::table::{self, TableError};
use inarow::methods::{Counters, CountersError, Memo, last_move, scan};
use inarow::{Board, Cell, LineRule, Player, Rules, Status};

/// Every winning run, found by trying each start, direction and length.
fn lines_by_the_book(board: &Board) -> BTreeSet<Vec<Cell>> {
    let (rules, k) = (board.rules(), board.rules().k() as isize);
    let mut lines = BTreeSet::new();
    for (start, step) in rules.cells().flat_map(|cell| STEPS.map(|step| (cell, step))) {
        let Some(player) = board.get(start) else { continue };
        let mark = |steps| board.get(along(start, step, steps));
        for length in (1..).take_while(|length| mark(length - 1) == Some(player)) {
            let ends = [mark(-1), mark(length)];
            let wins = match (rules.rule(), player) {
                (LineRule::Freestyle, _) | (LineRule::Renju, Player::O) => length >= k,
                (LineRule::Caro, _) => length == k && ends != [Some(player.opponent()); 2],
                _ => length == k,
            };
            if wins && !ends.contains(&Some(player)) {
                lines.insert((0..length).map(|i| along(start, step, i)).collect());
            }
        }
    }
    lines
}

fn assert_all_agree(board: &Board, memo: &mut Memo) {
    let lines = lines_by_the_book(board);
    let has_line = PLAYERS.map(|who| lines.iter().any(|line| board.get(line[0]) == Some(who)));
    let status = match has_line {
        [false, false] if board.codes().contains(&0) => Status::Ongoing,
        [false, false] => Status::Draw,
        [true, false] => Status::Won(Player::X),
        [false, true] => Status::Won(Player::O),
        [true, true] => Status::Both,
    };
    assert_eq!(scan(board), status, "{board:?}");
    assert_eq!(board.status(), status, "{board:?}");
    assert_eq!(
        (memo.status(board), memo.get(board), memo.status(board)),
        (status, Some(status), status)
    );
    let found: Vec<Vec<Cell>> = board.lines().map(|line| line.cells().collect()).collect();
    assert_eq!(found, Vec::from_iter(lines.clone()), "{board:?}");
    for (line, cells) in board.lines().zip(&found) {
        assert_eq!(
            (line.start(), line.end(), line.length()),
            (cells[0], cells[cells.len() - 1], cells.len())
        );
        assert_eq!(Some(line.player()), board.get(cells[0]));
    }
    let winning: BTreeSet<_> = lines.into_iter().flatten().collect();
    for cell in board.rules().cells() {
        let expected = board.get(cell).filter(|_| winning.contains(&cell));
        assert_eq!(last_move(board, cell), expected, "{cell} of {board:?}");
    }
}

fn assert_counters_agree(mut board: Board) {
    let mut counters = Counters::new(board.rules().rows()).unwrap();
    let marks: Vec<_> =
        board.rules().cells().filter_map(|cell| Some((cell, board.get(cell)?))).collect();
    for &(cell, player) in marks.iter().rev() {
        counters.play(cell, player).unwrap();
    }
    assert_eq!(counters.status(), scan(&board), "{board:?}");
    for (cell, player) in marks {
        board.set(cell, None).unwrap();
        assert_eq!(counters.undo(cell, player), Ok(scan(&board)), "{board:?}");
    }
}

#[test]
fn every_three_by_three_board() {
    let mut memo = Memo::new(100);
    for (key, board) in (0..).zip(every_board(Rules::TIC_TAC_TOE)) {
        assert_all_agree(&board, &mut memo);
        assert_eq!(table::key(&board), Ok(key));
        assert_eq!(
            (table::lookup(key), table::status(&board)),
            (Ok(scan(&board)), Ok(scan(&board)))
        );
        assert_counters_agree(board);
    }
}

#[test]
fn random_boards_of_random_rules() {
    let (mut rng, mut memo) = (Rng::with_seed(3), Memo::new(7));
    for round in 0..4000 {
        let rules = random_rules(&mut rng, if round % 100 == 0 { 70 } else { 12 });
        let board = random_board(&mut rng, rules);
        assert_all_agree(&board, &mut memo);
        assert_eq!(Board::from_text(&board.to_string(), rules).as_ref(), Ok(&board));
        match table::key(&board) {
            Ok(key) => assert_eq!(table::board(key, rules), Ok(board)),
            Err(error) => assert!(error == TableError::TooManyCells && rules.cell_count() > 80),
        }
        let side = rng.usize(1..=6);
        assert_counters_agree(random_board(&mut rng, Rules::new(side, side, side).unwrap()));
    }
}

#[test]
fn counters_work_at_a_side_of_a_million() {
    let side = 1_000_000;
    let mut counters = Counters::new(side).unwrap();
    for row in 1..side {
        assert_eq!(counters.play(Cell::new(row, side - 1 - row), Player::O), Ok(Status::Ongoing));
    }
    assert_eq!(counters.play(Cell::new(0, side - 1), Player::O), Ok(Status::Won(Player::O)));
}

#[test]
fn counters_refuse_what_they_can_see_is_wrong() {
    assert_eq!(Counters::new(0), Err(CountersError::Side));
    assert_eq!(Counters::new(Counters::MAX_SIDE + 1), Err(CountersError::Side));
    let (mut counters, corner) = (Counters::new(1).unwrap(), Cell::new(0, 0));
    for cell in [Cell::new(1, 0), Cell::new(0, 1), Cell::new(usize::MAX, usize::MAX)] {
        assert_eq!(counters.play(cell, Player::X), Err(CountersError::OffBoard));
    }
    assert_eq!(counters.undo(corner, Player::X), Err(CountersError::NotPlayed));
    assert_eq!(counters.play(corner, Player::X), Ok(Status::Won(Player::X)));
    assert_eq!(counters.play(corner, Player::X), Err(CountersError::Occupied));
}

#[test]
fn keys_have_limits() {
    let eighty = Rules::new(8, 10, 4).unwrap();
    let full = Board::from_codes([2; 80], eighty).unwrap();
    assert_eq!(table::key(&full), Ok(3u128.pow(80) - 1));
    assert_eq!(table::board(3u128.pow(80) - 1, eighty).as_ref(), Ok(&full));
    assert_eq!(table::board(3u128.pow(80), eighty), Err(TableError::KeyTooLarge));
    assert_eq!(table::board(0, Rules::new(9, 9, 4).unwrap()), Err(TableError::TooManyCells));
    assert_eq!(table::lookup(19_683), Err(TableError::KeyTooLarge));
    assert_eq!(table::status(&full), Err(TableError::NotThreeByThree));
}

#[test]
fn the_memo_is_bounded_and_spreads_its_boards() {
    assert_eq!([0, 5].map(|capacity| Memo::new(capacity).capacity()), [1, 5]);
    let boards: Vec<_> = every_board(Rules::TIC_TAC_TOE).step_by(7).collect();
    let mut memo = Memo::new(100);
    boards.iter().for_each(|board| _ = memo.status(board));
    assert_eq!(boards.iter().filter_map(|board| memo.get(board)).count(), 100);
}

#[test]
fn the_largest_board() {
    let mut board = Board::new(Rules::new(4096, 4096, 4096).unwrap());
    for row in 1..4096 {
        board.set(Cell::new(row, 4095 - row), Player::X).unwrap();
    }
    assert_eq!(board.status(), Status::Ongoing);
    board.set(Cell::new(0, 4095), Player::X).unwrap();
    assert_eq!(board.status(), Status::Won(Player::X));
}
