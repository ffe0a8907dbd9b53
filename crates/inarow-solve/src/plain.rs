//! Alpha-beta on a [`Game`], which knows nothing of lines. It is for misère, where a mark can harm its
//! owner, and for ultimate.
//!
//! In misère the loser moves last. The winner is scored as if a winning move followed, so the tree has
//! one move more than the game.

use inarow::{Cell, Game, Status};

use crate::search::Halt;
use crate::table::Key;
use crate::tree::{Tree, win_at};
use crate::worker::Worker;

pub(crate) struct Plain {
    game: Game,
    moves_left: i32,
}

/// The empty cells, but for those of ultimate's closed boards.
pub(crate) fn open_cells(game: &Game) -> usize {
    let (board, small) = (game.board(), game.board().small_boards());
    let is_open =
        |cell: Cell| small.is_none_or(|it| !it[cell.row / 3 * 3 + cell.col / 3].is_over());
    game.rules()
        .cells()
        .zip(board.codes())
        .filter(|&(cell, &code)| code == 0 && is_open(cell))
        .count()
}

impl Plain {
    pub fn new(game: &Game) -> Self {
        // Scores in the table must not depend on the root, so closed boards count too.
        let empty = game.rules().cell_count() - game.board().marks().count();
        Self { game: game.clone(), moves_left: empty as i32 + i32::from(game.rules().misere()) }
    }
}

fn key(game: &Game) -> Key {
    Key::new(game.position_hash(), game.position_hash().rotate_left(32))
}

/// The score of the move that was just made, if it ended the game.
fn final_score(game: &Game, moves_left: i32) -> Option<i32> {
    match game.status() {
        Status::Ongoing => None,
        Status::Won(_) if game.rules().misere() => Some(-win_at(moves_left - 1)),
        Status::Won(_) => Some(win_at(moves_left)),
        _ => Some(0),
    }
}

/// As for [`Tree::test`].
fn score_after(
    game: &mut Game,
    cell: Cell,
    moves_left: i32,
    beta: i32,
    worker: &mut Worker<'_>,
) -> Result<i32, Halt> {
    _ = game.play(cell);
    let score = match final_score(game, moves_left) {
        Some(score) => score,
        None => -search(game, moves_left - 1, 1 - beta, worker)?,
    };
    game.undo();
    Ok(score)
}

fn search(
    game: &mut Game,
    moves_left: i32,
    beta: i32,
    worker: &mut Worker<'_>,
) -> Result<i32, Halt> {
    worker.count_node()?;
    let (key, start) = (key(game), worker.nodes);
    let known = worker.table.bounds(key);
    let (least, most) = (known.0.max(-win_at(moves_left - 1)), known.1.min(win_at(moves_left)));
    if least >= beta || most < beta {
        return Ok(if least >= beta { least } else { most });
    }
    let mut best = i32::MIN;
    for cell in ordered(game, moves_left) {
        best = best.max(score_after(game, cell, moves_left, beta, worker)?);
        if best >= beta {
            break;
        }
    }
    worker.store(worker.table, key, known, best, beta, start);
    Ok(best)
}

/// A win comes first and a loss last, and between them the move that leaves the fewest replies.
fn ordered(game: &mut Game, moves_left: i32) -> Vec<Cell> {
    let mut moves = Vec::from_iter(game.legal_moves());
    moves.sort_by_cached_key(|&cell| {
        _ = game.play(cell);
        let rank = (-final_score(game, moves_left).unwrap_or(0), game.legal_moves().count());
        game.undo();
        rank
    });
    moves
}

impl Tree for Plain {
    fn moves_left(&self) -> i32 {
        self.moves_left
    }

    fn moves(&self) -> Vec<Option<Cell>> {
        ordered(&mut self.game.clone(), self.moves_left).into_iter().map(Some).collect()
    }

    fn test(&self, worker: &mut Worker<'_>, cell: Option<Cell>, beta: i32) -> Result<i32, Halt> {
        score_after(&mut self.game.clone(), cell.ok_or(Halt)?, self.moves_left, beta, worker)
    }
}
