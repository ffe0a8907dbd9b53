//! A Monte Carlo gomoku bot, which plays X against random moves.

use fastrand::Rng;
use inarow::{Cell, Game, Rules, Status};

const PLAYOUTS: usize = 30;

/// A win at once, or else the cell that stops one.
fn urgent_move(game: &Game) -> Option<Cell> {
    let mover = game.turn()?;
    game.winning_moves(mover).next().or_else(|| game.winning_moves(mover.opponent()).next())
}

fn random_move(game: &Game, rng: &mut Rng) -> Option<Cell> {
    let count = game.legal_moves().count();
    game.legal_moves().nth(rng.usize(..count.max(1)))
}

/// Plays `cell` and then to the end, and takes it all back.
fn playout(game: &mut Game, cell: Cell, rng: &mut Rng) -> Status {
    let (mut next, mut played) = (Some(cell), 0);
    while next.is_some_and(|cell| game.play(cell).is_ok()) {
        next = urgent_move(game).or_else(|| random_move(game, rng));
        played += 1;
    }
    let end = game.status();
    (0..played).for_each(|_| _ = game.undo());
    end
}

/// The cell beside a stone whose playouts win most often.
fn choose(game: &mut Game, rng: &mut Rng) -> Option<Cell> {
    let won = Status::Won(game.turn()?);
    let stones: Vec<_> = game.history().filter_map(|turn| turn.cell()).collect();
    let is_near = |cell: &Cell| {
        stones.iter().any(|it| it.row.abs_diff(cell.row).max(it.col.abs_diff(cell.col)) == 1)
    };
    let near: Vec<_> = game.legal_moves().filter(is_near).collect();
    urgent_move(game).or_else(|| {
        let wins = |&cell: &Cell| (0..PLAYOUTS).filter(|_| playout(game, cell, rng) == won).count();
        near.into_iter().max_by_key(wins)
    })
}

fn main() -> Result<(), inarow::MoveError> {
    let (mut game, mut rng) = (Game::new(Rules::GOMOKU), Rng::with_seed(1));
    game.play(Cell::new(7, 7))?;
    while let Some(reply) = random_move(&game, &mut rng) {
        game.play(reply)?;
        if let Some(cell) = choose(&mut game, &mut rng) {
            game.play(cell)?;
        }
    }
    println!("{}\n{:?} after {} moves", game.board(), game.status(), game.history().count());
    Ok(())
}
