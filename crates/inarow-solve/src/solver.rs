//! Picks the search that suits a position.

use std::fmt;

use inarow::bitboard::Layout;
use inarow::{Cell, Game, Player, Rules, Status};

use crate::book;
use crate::drops::Drops;
use crate::exact;
use crate::forcing::Forcing;
use crate::search::{Limit, Search};
use crate::solution::{MoveValue, Solution};
use crate::table::{INFINITY, Table};
use crate::tree::Tree;
use crate::windows::{self, Windows};

/// On a board of more than 128 cells, the search to the end is tried with at most this many empty; and
/// on any board, forcing moves are tried first with more.
const NEAR_THE_END: usize = 32;

/// Solves positions, and keeps what it has proven for the next.
pub struct Solver {
    /// Those of the positions in the table.
    rules: Rules,
    table: Table,
    uses_book: bool,
    nodes: u64,
}

impl Default for Solver {
    fn default() -> Self {
        Self::new()
    }
}

impl Solver {
    /// A solver with a table of up to 64 MB, and the opening book for Connect Four.
    pub fn new() -> Self {
        Self { rules: Rules::TIC_TAC_TOE, table: Table::new(64), uses_book: true, nodes: 0 }
    }

    /// The same with an empty table of up to this many megabytes, rounded down to a power of two.
    /// Memory is taken only as the table fills.
    #[must_use]
    pub fn with_memory(self, megabytes: usize) -> Self {
        Self { table: Table::new(megabytes), ..self }
    }

    /// The same with the opening book, or without.
    #[must_use]
    pub fn with_book(self, uses_book: bool) -> Self {
        Self { uses_book, ..self }
    }

    /// The positions that it has searched so far.
    pub fn nodes(&self) -> u64 {
        self.nodes
    }

    /// Forgets what it has proven.
    pub fn clear(&mut self) {
        self.table.clear();
    }

    /// Who will win `game` from here. A game under other rules than the last clears the table. A player
    /// passes only when no move is legal, and that counts as a move.
    pub fn solve(&mut self, game: &Game, search: &Search<'_>) -> Solution {
        let all_moves =
            search.all_moves && game.rules().cell_count() <= Search::MOST_CELLS_FOR_ALL_MOVES;
        self.solve_within(game, &Limit::start(&Search { all_moves, ..*search }))
    }

    pub(crate) fn solve_within(&mut self, game: &Game, limit: &Limit<'_>) -> Solution {
        let search = &limit.search;
        if std::mem::replace(&mut self.rules, game.rules()) != game.rules() {
            self.clear();
        }
        let mut solution = match game.turn() {
            Some(mover) => self.solve_open(game, mover, limit),
            None => Solution::of_ended(game.status(), search),
        };
        if search.weak {
            solution.plies = None;
            solution.options.iter_mut().flatten().for_each(|option| option.plies = None);
        }
        solution
    }

    fn solve_open(&mut self, game: &Game, mover: Player, limit: &Limit<'_>) -> Solution {
        if let Some(tree) = Drops::<u64, 1>::new(game, mover) {
            return self.exact(tree, game, mover, limit);
        } else if let Some(tree) = Drops::<u64, 2>::new(game, mover) {
            return self.exact(tree, game, mover, limit);
        } else if let Some(tree) = Drops::<u128, 4>::new(game, mover) {
            return self.exact(tree, game, mover, limit);
        }
        let empty = game.board().codes().iter().filter(|&&code| code == 0).count();
        let is_small = self.rules.cell_count() <= windows::MAX_CELLS;
        if empty <= NEAR_THE_END {
            return self.exact(Windows::new(game, mover), game, mover, limit);
        }
        // Few windows are open on a crowded board, so its end may be nearer than its cells suggest.
        let may_finish =
            is_small || empty <= windows::MAX_CELLS && 3 * empty <= self.rules.cell_count();
        let first = if may_finish { limit.share(4) } else { *limit };
        let mut quick = Forcing { limit: &first, nodes: &mut self.nodes }.solve(game, mover);
        if quick.value.is_none()
            && !may_finish
            && self.rules.rule() != inarow::LineRule::Renju
            && game.is_dead()
        {
            quick.value = Some(Status::Draw);
            quick.options.iter_mut().flatten().for_each(|option| option.value = quick.value);
        }
        let wants_distance = is_small && quick.plies.is_none() && !limit.search.weak;
        if may_finish
            && (quick.value.is_none() || wants_distance || limit.search.all_moves && is_small)
        {
            return merged(quick, self.exact(Windows::new(game, mover), game, mover, limit));
        }
        quick
    }

    fn exact(
        &mut self,
        tree: impl Tree,
        game: &Game,
        mover: Player,
        limit: &Limit<'_>,
    ) -> Solution {
        let booked = book::position(game, mover)
            .zip(Layout::<u64>::new(self.rules))
            .filter(|_| self.uses_book);
        let known = |cell: Cell| match booked {
            Some((board, layout)) => match book::score(board.after(layout.bit(cell))) {
                Some(score) => (-score, -score),
                // No move scores more than its position.
                None => (-INFINITY, book::score(board).unwrap_or(INFINITY)),
            },
            None => (-INFINITY, INFINITY),
        };
        let (solution, nodes) = exact::solve(tree, game, mover, &mut self.table, limit, known);
        self.nodes += nodes;
        solution
    }
}

/// The better of what forcing moves and the search to the end have each proven.
fn merged(quick: Solution, exact: Solution) -> Solution {
    let options = quick.options.as_ref().zip(exact.options.as_ref()).map(|(quick, exact)| {
        let better = |(&quick, &exact): (&MoveValue, &MoveValue)| {
            if exact.plies.is_none() && quick.value.is_some() { quick } else { exact }
        };
        quick.iter().zip(exact).map(better).collect()
    });
    let is_shortest = exact.plies.is_some() && quick.forcing.as_ref().map(Vec::len) == exact.plies;
    let adds_nothing = exact.value.is_none() || exact.plies.is_none() && quick.value.is_some();
    match (is_shortest, adds_nothing) {
        (true, _) => Solution { plies: exact.plies, options, ..quick },
        (_, true) => Solution { options, ..quick },
        _ => Solution { options, ..exact },
    }
}

impl fmt::Debug for Solver {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Solver")
            .field("rules", &self.rules)
            .field("nodes", &self.nodes)
            .finish_non_exhaustive()
    }
}
