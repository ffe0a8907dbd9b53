//! Renju's forbidden points beside another crate, and Connect Four legality at its worst.

use std::hint::black_box;
use std::time::Instant;

use fastrand::Rng;
use figrid_board::{board::BitBoard, renju::is_forbidden};
use inarow::{Board, Legality, Player, Rules, Status};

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

    // Wander among full boards without a line, by swapping discs, and lean towards slower ones.
    let time = |board: &Board| {
        let once = |_| {
            let start = Instant::now();
            assert_ne!(black_box(board.legality()), Legality::Undecided);
            start.elapsed().as_secs_f64()
        };
        (0..2).map(once).fold(f64::MAX, f64::min)
    };
    let mut board = played.iter().find(|board| board.status() == Status::Draw).unwrap().clone();
    let (mut present, mut worst, mut slowest) = (0.0, board.clone(), 0.0);
    let start = Instant::now();
    while start.elapsed().as_secs() < 20 {
        let mut codes = board.codes().to_vec();
        (0..rng.usize(1..=3)).for_each(|_| codes.swap(rng.usize(..42), rng.usize(..42)));
        let next = Board::from_codes(codes, Rules::CONNECT_FOUR).unwrap();
        if next == board || next.status() != Status::Draw {
            continue;
        }
        let taken = time(&next);
        if taken > slowest {
            (worst, slowest) = (next.clone(), taken);
        }
        if taken > present * rng.f64().sqrt() {
            (board, present) = (next, taken);
        }
    }
    let [slowest] = race(1, [&mut || _ = black_box(worst.legality())]);
    header(&["Connect Four legality", "µs a board"]);
    println!(
        "| the ends of random games | {:.1} |\n| the slowest board that 20 s of searching found | {:.0} |",
        usual / 1000.0,
        slowest / 1000.0
    );
}
