//! `winning_line` beside the generic loop that a programmer would write.

use std::hint::black_box;

use fastrand::Rng;
use inarow::{Game, Rules, winning_line};

use crate::{cells_of, header, race, random_game};

#[derive(Clone, Copy, PartialEq)]
enum Piece {
    Empty,
    Red,
    Blue,
}

fn by_hand<'a, T: PartialEq>(board: &'a [Vec<T>], k: usize, empty: &T) -> Option<&'a T> {
    let (rows, cols, reach) = (board.len() as isize, board[0].len() as isize, k as isize - 1);
    for row in 0..rows {
        for col in 0..cols {
            let mark = &board[row as usize][col as usize];
            if mark == empty {
                continue;
            }
            for (down, right) in [(0, 1), (1, 0), (1, 1), (1, -1)] {
                let fits = row + down * reach < rows && (0..cols).contains(&(col + right * reach));
                let holds =
                    |n| board[(row + down * n) as usize][(col + right * n) as usize] == *mark;
                if fits && (1..=reach).all(holds) {
                    return Some(mark);
                }
            }
        }
    }
    None
}

/// The position after every move of random games.
fn positions(rules: Rules) -> Vec<Vec<Vec<Piece>>> {
    let (mut rng, mut boards) = (Rng::with_seed(1), Vec::new());
    let piece = |&code: &u8| [Piece::Empty, Piece::Red, Piece::Blue][usize::from(code)];
    while boards.len() < 20_000 {
        let mut game = Game::new(rules);
        for cell in cells_of(&random_game(&mut rng, rules)) {
            game.play(cell).unwrap();
            let rows = game.board().codes().chunks(rules.cols());
            boards.push(rows.map(|row| row.iter().map(piece).collect()).collect());
        }
    }
    boards
}

pub fn run() {
    header(&["Rust, ns a board", "a generic loop", "`winning_line`", "times as fast"]);
    for rules in [Rules::TIC_TAC_TOE, Rules::CONNECT_FOUR, Rules::GOMOKU] {
        let (boards, k, empty) = (positions(rules), black_box(rules.k()), &Piece::Empty);
        assert!(
            boards
                .iter()
                .all(|it| by_hand(it, k, empty) == winning_line(it, k, empty).map(|it| it.mark))
        );
        let [theirs, ours] = race(
            boards.len(),
            [
                &mut || boards.iter().for_each(|it| _ = black_box(by_hand(it, k, empty))),
                &mut || boards.iter().for_each(|it| _ = black_box(winning_line(it, k, empty))),
            ],
        );
        println!(
            "| {}×{} | {theirs:.1} | {ours:.1} | {:.2} |",
            rules.rows(),
            rules.cols(),
            theirs / ours
        );
    }
}
