//! Looks for an order of ultimate's moves by taking marks off the board, the last move first.
//!
//! Each mark leads from its small board to the one that its place names, so an order is nearly an Euler
//! trail. Counting the arrivals and departures of each open board rules out most choices.

use alloc::{collections::BTreeSet, vec::Vec};

use super::{Fault, Legality};
use crate::ultimate::{Ultimate, join};
use crate::{Board, Cell, Player, Status, mix};

/// A wrong choice near the end is found out late, so the search starts afresh, in another order, after
/// so many positions.
const POSITIONS_A_TRY: u32 = 400;
const TRIES: u64 = 300;

struct Search {
    position: Ultimate,
    /// The marks taken off so far.
    taken: Vec<Cell>,
    /// The marks that are left, and the small board of the move after them.
    dead_ends: BTreeSet<(u128, Option<usize>)>,
    positions_left: u32,
    seed: u64,
}

/// The cells in an order that plays `board`, whose counts of marks must fit.
pub(super) fn move_order(board: &Board) -> Result<Vec<Cell>, Legality> {
    let marks = board.marks().map(|(cell, _)| 1 << board.rules.action(cell)).sum();
    let (position, taken, dead_ends) = (Ultimate::of(board), Vec::new(), BTreeSet::new());
    let mut search = Search { position, taken, dead_ends, positions_left: 0, seed: 0 };
    let is_shared = board.small_boards().is_some_and(|boards| boards.contains(&Status::Both));
    for seed in 0..TRIES {
        (search.seed, search.positions_left) = (seed, POSITIONS_A_TRY);
        match !is_shared && search.unplay(marks, board.turn_by_count().opponent(), None) {
            true => return Ok(search.taken.into_iter().rev().collect()),
            false if search.positions_left > 0 => {
                return Err(Legality::Illegal(Fault::NoMoveOrder));
            }
            false => {}
        }
    }
    Err(Legality::Undecided)
}

impl Search {
    /// How many more of `player`'s marks name `board` than the opponent has answers in it.
    fn unanswered(&self, board: usize, player: Player) -> i32 {
        let arrivals = (0..9).filter(|&from| self.position.places(from, player) >> board & 1 == 1);
        arrivals.count() as i32 - self.position.places(board, player.opponent()).count_ones() as i32
    }

    /// The places at which `mover` may have moved last, if the move after was in the board `next`. Whoever
    /// is sent to an open board moves there, so only the last move can be unanswered.
    fn last_places(&self, mover: Player, next: Option<usize>) -> u16 {
        let mut places = next.map_or(0o777, |next| self.position.closed | 1 << next);
        for board in (0..9).filter(|board| self.position.closed >> board & 1 == 0) {
            match (self.unanswered(board, mover), self.unanswered(board, mover.opponent())) {
                (2.., _) | (_, 1..) => return 0,
                (1, _) => places &= 1 << board,
                _ => {}
            }
        }
        places
    }

    fn unplay(&mut self, marks: u128, mover: Player, next: Option<usize>) -> bool {
        if marks == 0 || self.positions_left == 0 || self.dead_ends.contains(&(marks, next)) {
            return marks == 0;
        }
        self.positions_left -= 1;
        let places = self.last_places(mover, next);
        let choices = (0..81).map(|at| (at / 9, at % 9));
        let mut choices = Vec::from_iter(choices.filter(|&(board, place)| {
            (self.position.places(board, mover) & places) >> place & 1 == 1
        }));
        // A full board first: marks that are left alone in theirs are hard to reach.
        choices.sort_by_cached_key(|&(board, place)| {
            let chance = mix(mix(self.seed) ^ marks as u64 ^ (9 * board + place) as u64) % 8;
            u64::from(self.position.empty_places(board).count_ones()) * 2 + chance
        });
        for (board, place) in choices {
            let cell = join(board, place);
            self.position.toggle(cell, mover);
            self.taken.push(cell);
            let was_open =
                self.position.closed >> board & 1 == 0 && !self.position.status().is_over();
            if was_open
                && self.unplay(
                    marks ^ 1 << (9 * cell.row + cell.col),
                    mover.opponent(),
                    Some(board),
                )
            {
                return true;
            }
            self.taken.pop();
            self.position.toggle(cell, mover);
        }
        if self.positions_left > 0 {
            self.dead_ends.insert((marks, next));
        }
        false
    }
}
