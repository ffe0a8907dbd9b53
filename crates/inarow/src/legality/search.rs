//! Looks for a move order by taking marks off the board, the last move first.
//!
//! A mark can come off if it is the last mover's, nothing rests on it, nobody has a line without
//! it, and it was not forbidden. The search is depth first and remembers its dead ends.

use alloc::{collections::BTreeSet, vec, vec::Vec};

use super::{Fault, Legality};
use crate::{Board, Cell, Direction, LineRule, Player, mix};

/// More than the 7⁷ sets of column heights in Connect Four.
const MAX_DEAD_ENDS: usize = 1 << 20;
/// A step is about one cell looked at. A Connect Four position takes at most 8 × 7 to choose its
/// columns and 7 × [`STEPS_A_TRY`] to try them, and 112 × 7⁷ is less than this.
const BASE_STEPS: usize = 1 << 27;
const STEPS_A_MARK: usize = 32;
const STEPS_A_TRY: usize = 8;
const STEPS_A_RENJU_TEST: usize = 44;

/// The cells, as places in reading order, in an order that plays `board`. The last is among `last`,
/// if that is given. The counts must fit, and no mark may float.
pub(super) fn move_order(board: &Board, last: Option<Vec<Cell>>) -> Result<Vec<u32>, Legality> {
    let mut search = Search::new(board);
    let marks = board.count(Player::X) + board.count(Player::O);
    let max_steps = BASE_STEPS + STEPS_A_MARK * marks;
    let mut dead_ends = BTreeSet::new();
    // The marks taken off so far, each with its rank among the choices there were.
    let mut taken: Vec<(u32, u32)> = Vec::with_capacity(marks);
    let mut below_rank = u32::MAX;
    while taken.len() < marks {
        if search.steps > max_steps || dead_ends.len() > MAX_DEAD_ENDS {
            return Err(Legality::Undecided);
        }
        let Some((index, rank)) = search.next_choice(below_rank) else {
            dead_ends.insert(search.key);
            let (index, rank) = taken.pop().ok_or(Legality::Illegal(Fault::NoMoveOrder))?;
            search.put_back(index, rank);
            below_rank = rank;
            continue;
        };
        let cell = board.rules.cell(index as usize);
        below_rank = rank;
        if taken.is_empty() && last.as_ref().is_some_and(|last| last.binary_search(&cell).is_err())
        {
            continue;
        }
        search.take_off(index, rank);
        if search.allows(cell) && !dead_ends.contains(&search.key) {
            taken.push((index, rank));
            below_rank = u32::MAX;
        } else {
            search.put_back(index, rank);
        }
    }
    Ok(taken.into_iter().rev().map(|(index, _)| index).collect())
}

struct Search {
    board: Board,
    /// Who made the last of the moves that remain.
    mover: Player,
    choices: Choices,
    /// Stands for the set of marks taken off. At 128 bits, two sets never meet in practice.
    key: u128,
    steps: usize,
}

enum Choices {
    /// Any of a player's marks. Its rank is its place in the list.
    Marks([Vec<u32>; 2]),
    /// The top mark of a column, as a place in reading order; past the board if there is none.
    Tops(Vec<u32>),
}

impl Search {
    fn new(board: &Board) -> Self {
        let (cells, cols) = (board.codes.len() as u32, board.rules.cols());
        let choices = if board.rules.gravity() {
            let mut tops = vec![cells; cols];
            for (col, top) in tops.iter_mut().enumerate() {
                let mut column = (col..board.codes.len()).step_by(cols);
                *top =
                    column.find(|&i| board.codes[i] != 0).map_or(cells + col as u32, |i| i as u32);
            }
            Choices::Tops(tops)
        } else {
            Choices::Marks([Player::X, Player::O].map(|player| {
                (0..cells).filter(|&index| board.codes[index as usize] == player.code()).collect()
            }))
        };
        let mover = board.turn_by_count().opponent();
        Self { board: board.clone(), mover, choices, key: 0, steps: 0 }
    }

    /// The mover's mark of the highest rank under `below_rank`, and that rank.
    fn next_choice(&mut self, below_rank: u32) -> Option<(u32, u32)> {
        match &self.choices {
            Choices::Marks(marks) => {
                let marks = &marks[self.mover as usize];
                let rank = below_rank.min(marks.len() as u32).checked_sub(1)?;
                Some((marks[rank as usize], rank))
            }
            // The tallest column goes first, which keeps the most columns in play for longest.
            Choices::Tops(tops) => {
                self.steps += tops.len();
                let codes = &self.board.codes;
                let own =
                    tops.iter().filter(|&&top| codes.get(top as usize) == Some(&self.mover.code()));
                let ranked = own.map(|&top| (top, codes.len() as u32 - top));
                ranked.filter(|&(_, rank)| rank < below_rank).min()
            }
        }
    }

    fn take_off(&mut self, index: u32, rank: u32) {
        let cols = self.board.rules.cols();
        match &mut self.choices {
            Choices::Marks(marks) => _ = marks[self.mover as usize].swap_remove(rank as usize),
            Choices::Tops(tops) => tops[index as usize % cols] += cols as u32,
        }
        self.flip(index, 0);
    }

    fn put_back(&mut self, index: u32, rank: u32) {
        self.flip(index, self.mover.opponent().code());
        match &mut self.choices {
            Choices::Marks(marks) => {
                let marks = &mut marks[self.mover as usize];
                let end = marks.len();
                marks.push(index);
                marks.swap(rank as usize, end);
            }
            Choices::Tops(tops) => tops[index as usize % self.board.rules.cols()] = index,
        }
    }

    fn flip(&mut self, index: u32, code: u8) {
        let half = |salt: u64| u128::from(mix(u64::from(index) | salt << 32));
        self.key ^= half(1) << 64 | half(2);
        self.board.codes[index as usize] = code;
        self.mover = self.mover.opponent();
    }

    /// Whether the game could go on from the present position by a move on `cell`, just emptied.
    fn allows(&mut self, cell: Cell) -> bool {
        self.steps += STEPS_A_TRY;
        let board = &self.board;
        match board.rules.rule() {
            LineRule::Freestyle => true,
            LineRule::Renju if self.mover == Player::X => true,
            LineRule::Renju => {
                self.steps += STEPS_A_RENJU_TEST;
                board.forbidden(cell).is_none()
            }
            // Emptying a cell can cut an overline down to k, or unblock a run beside it.
            LineRule::Exact | LineRule::Caro => Direction::ALL.into_iter().all(|direction| {
                [-1, 1].into_iter().all(|side| {
                    let neighbour = cell.step(direction, side);
                    let Some(player) = board.get(neighbour) else { return true };
                    let run = board.run_through(neighbour, direction, player);
                    self.steps += run.length();
                    !board.wins(run)
                })
            }),
        }
    }
}
