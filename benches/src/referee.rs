//! Renju's forbidden points beside another crate, and Connect Four legality at its worst.

use std::hint::black_box;
use std::time::Instant;

use fastrand::Rng;
use figrid_board::{board::BitBoard, renju::is_forbidden};
use inarow::{Board, Legality, Player, Rules};

use crate::{header, race, random_game};

pub fn run() {
    forbidden_points();
    legality();
}

fn forbidden_points() {
    let mut rng = Rng::with_seed(1);
    let boards: Vec<Board> =
        (0..2000).map(|_| random_game(&mut rng, Rules::RENJU).board().clone()).collect();
    let stones = |board: &Board, player| {
        let own =
            Rules::RENJU.cells().enumerate().filter(|&(_, cell)| board.get(cell) == Some(player));
        own.fold(BitBoard::EMPTY, |bits, (index, _)| bits.with(index))
    };
    let bitboards: Vec<_> = boards
        .iter()
        .map(|board| [Player::X, Player::O].map(|player| stones(board, player)))
        .collect();
    let empty = |(number, board): (usize, &Board)| {
        Vec::from_iter(
            Rules::RENJU
                .cells()
                .filter(|&cell| board.get(cell).is_none())
                .map(|cell| (number, cell)),
        )
    };
    let points: Vec<_> = boards.iter().enumerate().flat_map(empty).collect();
    let (mut own, mut theirs) = (Vec::new(), Vec::new());
    let [own_time, their_time] = race(
        points.len(),
        [
            &mut || {
                own = points
                    .iter()
                    .map(|&(number, cell)| boards[number].forbidden(cell).is_some())
                    .collect()
            },
            &mut || {
                theirs = points
                    .iter()
                    .map(|&(number, cell)| {
                        is_forbidden(
                            &bitboards[number][0],
                            &bitboards[number][1],
                            cell.row * 15 + cell.col,
                        )
                    })
                    .collect()
            },
        ],
    );
    assert!(own == theirs && own.contains(&true), "figrid-board forbids other points");
    header(&["renju", "figrid-board, ns a point", "inarow", "times as fast"]);
    println!(
        "| {} empty points | {their_time:.1} | {own_time:.1} | {:.2} |",
        points.len(),
        their_time / own_time
    );
}

fn legality() {
    let mut rng = Rng::with_seed(1);
    let played: Vec<Board> =
        (0..20_000).map(|_| random_game(&mut rng, Rules::CONNECT_FOUR).board().clone()).collect();
    let [usual] = race(
        played.len(),
        [&mut || assert!(played.iter().all(|board| board.legality().is_legal()))],
    );

    // Climb towards the slowest full board, by swapping two discs and keeping what takes longer.
    let time = |codes: &[u8]| {
        let board = Board::from_codes(codes, Rules::CONNECT_FOUR).unwrap();
        let start = Instant::now();
        assert_ne!(black_box(board.legality()), Legality::Undecided);
        start.elapsed()
    };
    let mut worst =
        Board::from_text("XXOOXXO/OOXXOOX/XXOOXXO/OOXXOOX/XXOOXXO/OOXXOOX", Rules::CONNECT_FOUR)
            .unwrap()
            .codes()
            .to_vec();
    let mut slowest = time(&worst);
    for _ in 0..20_000 {
        let mut codes = worst.clone();
        (0..rng.usize(1..=4)).for_each(|_| codes.swap(rng.usize(..42), rng.usize(..42)));
        let taken = time(&codes);
        if taken > slowest && time(&codes) > slowest {
            (worst, slowest) = (codes, taken);
        }
    }
    let [slowest] = race(1, [&mut || _ = time(&worst)]);
    header(&["Connect Four legality", "µs a board"]);
    println!(
        "| the ends of random games | {:.1} |\n| the slowest board that a hill climb found | {:.0} |",
        usual / 1000.0,
        slowest / 1000.0
    );
}
