//! Alpha-beta on a [`Game`], which knows nothing of lines. It is for misère, where a mark can harm its
//! owner, and for ultimate.
//!
//! In misère the loser moves last. The winner is scored as if a winning move followed, so the tree has
//! one move more than the game.

use inarow::{Cell, Game, Player, Status};

use super::table::Key;
use super::tree::{Tree, win_at};
use super::windows::MAX_CELLS;
use super::worker::Worker;
use crate::budget::{Budget, Halt};
use crate::chance::mix_wide;

#[derive(Clone)]
pub(super) struct Plain {
    game: Game,
    /// The cells that were empty at the root, since a large board's legal moves are slow to list.
    empty: Vec<Cell>,
    moves_left: i32,
    /// The Zobrist hash of the marks. It is wider than the game's own.
    hash: [u64; 2],
}

/// The empty cells, but for those of ultimate's closed boards.
pub(crate) fn open_cells(game: &Game) -> usize {
    let small = game.board().small_boards();
    let is_open =
        |cell: Cell| small.is_none_or(|it| !it[cell.row / 3 * 3 + cell.col / 3].is_over());
    empty_cells(game).filter(|&cell| is_open(cell)).count()
}

fn empty_cells(game: &Game) -> impl Iterator<Item = Cell> {
    let places = game.board().codes().iter().enumerate().filter(|it| *it.1 == 0);
    places.map(|(place, _)| game.rules().cell(place))
}

impl Plain {
    pub fn new(game: &Game) -> Self {
        // Scores in the table must not depend on the root, so closed boards count too.
        let empty = Vec::from_iter(empty_cells(game));
        let moves_left = empty.len() as i32 + i32::from(game.rules().misere());
        let mut plain = Self { game: game.clone(), empty, moves_left, hash: [0; 2] };
        game.board().marks().for_each(|(cell, player)| plain.toggle(cell, player));
        plain
    }

    fn toggle(&mut self, Cell { row, col }: Cell, player: Player) {
        let words = mix_wide((row as u128) << 64 | col as u128, u64::from(player.code()) << 32);
        self.hash = [self.hash[0] ^ words[0], self.hash[1] ^ words[1]];
    }

    /// The score of the move that was just made, if it ended the game.
    fn final_score(&self) -> Option<i32> {
        match self.game.status() {
            Status::Ongoing => None,
            Status::Won(_) if self.game.rules().misere() => Some(-win_at(self.moves_left - 1)),
            Status::Won(_) => Some(win_at(self.moves_left)),
            _ => Some(0),
        }
    }

    /// As for [`Tree::test`].
    fn score_after(&mut self, cell: Cell, beta: i32, worker: &mut Worker<'_>) -> Result<i32, Halt> {
        let mover = self.game.turn().ok_or(Halt)?;
        _ = self.game.play(cell);
        let ended = self.final_score();
        self.toggle(cell, mover);
        self.moves_left -= 1;
        let score = ended.map_or_else(|| self.search(1 - beta, worker).map(|it| -it), Ok)?;
        self.moves_left += 1;
        self.toggle(cell, mover);
        self.game.undo();
        Ok(score)
    }

    fn search(&mut self, beta: i32, worker: &mut Worker<'_>) -> Result<i32, Halt> {
        worker.count_node()?;
        // The game's hash adds who moves, and where.
        let key = Key::new(self.hash[0], self.hash[1] ^ self.game.position_hash());
        let (known, start) = (worker.table.bounds(key), worker.nodes);
        let least = known.0.max(-win_at(self.moves_left - 1));
        let most = known.1.min(win_at(self.moves_left));
        if least >= beta || most < beta {
            return Ok(if least >= beta { least } else { most });
        }
        let mut best = i32::MIN;
        for cell in self.ordered() {
            best = best.max(self.score_after(cell, beta, worker)?);
            if best >= beta {
                break;
            }
        }
        worker.store(worker.table, key, known, best, beta, start);
        Ok(best)
    }

    /// A win comes first and a loss last, and between them the move that leaves the fewest replies.
    fn ordered(&mut self) -> Vec<Cell> {
        let is_small = self.game.rules().cell_count() <= MAX_CELLS;
        let moves = if is_small { self.game.legal_moves().collect() } else { self.empty.clone() };
        let mut ranked = Vec::from_iter(moves.into_iter().filter_map(|cell| {
            self.game.play(cell).ok()?;
            let replies = if is_small { self.game.legal_moves().count() } else { 0 };
            let rank = (-self.final_score().unwrap_or(0), replies);
            self.game.undo().map(|_| (rank, cell))
        }));
        ranked.sort_by_key(|it| it.0);
        ranked.into_iter().map(|it| it.1).collect()
    }
}

impl Tree for Plain {
    fn moves_left(&self) -> i32 {
        self.moves_left
    }

    fn moves(&self) -> Vec<Cell> {
        self.clone().ordered()
    }

    fn test(&self, worker: &mut Worker<'_>, cell: Option<Cell>, beta: i32) -> Result<i32, Halt> {
        // To copy a large game takes as long as many nodes.
        if self.game.rules().cell_count() > MAX_CELLS && worker.budget.is_some_and(Budget::is_spent)
        {
            return Err(Halt);
        }
        self.clone().score_after(cell.ok_or(Halt)?, beta, worker)
    }
}
