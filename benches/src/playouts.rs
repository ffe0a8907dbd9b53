//! Random playouts of misère, 3-D and ultimate, in which each move is picked among the legal ones.

use std::hint::black_box;

use board_game::board::Board;
use board_game::games::sttt::STTTBoard;
use fastrand::Rng;
use inarow::{Game, Rules};
use rand::{SeedableRng, rngs::SmallRng};

use crate::race;

const MOVES: usize = 1_000_000;

fn ours(rules: Rules) -> impl FnMut() {
    let (mut game, mut rng) = (Game::new(black_box(rules)), Rng::with_seed(1));
    move || {
        for _ in 0..MOVES {
            let at = rng.usize(..game.legal_moves().count());
            let cell = game.legal_moves().nth(at).unwrap();
            if game.play(cell).unwrap().is_over() {
                game.reset();
            }
        }
    }
}

fn board_game() -> impl FnMut() {
    let (mut board, mut rng) = (STTTBoard::default(), SmallRng::seed_from_u64(1));
    move || {
        for _ in 0..MOVES {
            board.play(board.random_available_move(&mut rng).unwrap()).unwrap();
            if board.is_done() {
                board = black_box(STTTBoard::default());
            }
        }
    }
}

/// Prints the nanoseconds a move as a JSON list, for `other_games.py`: misère tic-tac-toe, qubic, ultimate, and
/// then `board-game`'s ultimate.
pub fn run() {
    let misere = Rules::TIC_TAC_TOE.with_misere(true).unwrap();
    let [mut first, mut second, mut third] = [misere, Rules::QUBIC, Rules::ULTIMATE].map(ours);
    println!("{:?}", race(MOVES, [&mut first, &mut second, &mut third, &mut board_game()]));
}
