//! A perfect tic-tac-toe player, which plays itself to a draw: `cargo run --example minimax`.

use std::collections::HashMap;

use inarow::{Cell, Game, MoveError, Rules, Status};

/// The value of each position seen, by its hash.
type Known = HashMap<u64, i8>;

/// The best move and its value to the player who makes it: 1 wins, 0 draws, -1 loses.
fn best_move(game: &mut Game, known: &mut Known) -> Result<Option<(i8, Cell)>, MoveError> {
    let mut best = None;
    for cell in Vec::from_iter(game.legal_moves()) {
        let status = game.play(cell)?;
        let value = match known.get(&game.position_hash()) {
            Some(&value) => value,
            None if status.winner().is_some() => 1,
            None => best_move(game, known)?.map_or(0, |(reply, _)| -reply),
        };
        known.insert(game.position_hash(), value);
        game.undo();
        best = best.max(Some((value, cell)));
    }
    Ok(best)
}

fn main() -> Result<(), MoveError> {
    let (mut game, mut known) = (Game::new(Rules::TIC_TAC_TOE), Known::new());
    while let Some((_, cell)) = best_move(&mut game, &mut known)? {
        let status = game.play(cell)?;
        println!("{cell}  {}  {status}", game.board());
    }
    assert_eq!((game.status(), known.len()), (Status::Draw, 5_477));
    Ok(())
}
