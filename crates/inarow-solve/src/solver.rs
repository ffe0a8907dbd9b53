//! Picks the search that suits a position.

use std::fmt;

use inarow::bitboard::Layout;
use inarow::{Cell, Game, LineRule, Player, Rules, Status};

use crate::book;
use crate::drops::Drops;
use crate::exact;
use crate::forcing::Forcing;
use crate::monte_carlo;
use crate::plain::{Plain, open_cells};
use crate::search::{Limit, Search};
use crate::solution::{MoveValue, Solution};
use crate::table::{INFINITY, Table};
use crate::threats::{self, Effort, Memory};
use crate::tree::Tree;
use crate::windows::{self, Windows};

/// On a board of more than 128 cells, the search to the end is tried with at most this many empty; and
/// on any board, forcing moves are tried first with more.
const NEAR_THE_END: usize = 32;
/// With at most this many empty cells, the search to the end is likelier to succeed than threats are,
/// and they get only [`FEW_NODES`].
const WITHIN_REACH: usize = 48;
const FEW_NODES: u64 = 20_000;
/// Without a time limit, Monte Carlo tree search stops after so many playouts.
const UNTIMED_PLAYOUTS: u64 = 200_000;

/// Solves positions, and keeps what it has proven for the next.
pub struct Solver {
    /// Those of the positions in the table.
    rules: Rules,
    table: Table,
    /// Made when a search by threats first needs it.
    threats: Option<Memory>,
    megabytes: usize,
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
        let (rules, megabytes) = (Rules::TIC_TAC_TOE, 64);
        Self {
            rules,
            table: Table::new(megabytes),
            threats: None,
            megabytes,
            uses_book: true,
            nodes: 0,
        }
    }

    /// The same with an empty table of up to this many megabytes, rounded down to a power of two.
    /// Memory is taken only as the table fills.
    #[must_use]
    pub fn with_memory(self, megabytes: usize) -> Self {
        Self { table: Table::new(megabytes), threats: None, megabytes, ..self }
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
        self.threats = None;
    }

    /// Who will win `game` from here. A game under other rules than the last clears the table. A player
    /// passes only when no move is legal, and that counts as a move.
    pub fn solve(&mut self, game: &Game, search: &Search<'_>) -> Solution {
        let all_moves =
            search.all_moves && game.rules().cell_count() <= Search::MOST_CELLS_FOR_ALL_MOVES;
        self.solve_within(game, &Limit::start(&Search { all_moves, ..*search }), Effort::SOLVE)
    }

    pub(crate) fn solve_within(
        &mut self,
        game: &Game,
        limit: &Limit<'_>,
        effort: Effort,
    ) -> Solution {
        let search = &limit.search;
        if std::mem::replace(&mut self.rules, game.rules()) != game.rules() {
            self.clear();
        }
        let mut solution = match game.turn() {
            Some(mover) => self.solve_open(game, mover, limit, effort),
            None => Solution::of_ended(game.status(), search),
        };
        if search.weak {
            solution.plies = None;
            solution.options.iter_mut().flatten().for_each(|option| option.plies = None);
        }
        solution
    }

    fn solve_open(
        &mut self,
        game: &Game,
        mover: Player,
        limit: &Limit<'_>,
        effort: Effort,
    ) -> Solution {
        if self.rules.misere() || self.rules.ultimate() {
            return self.solve_by_play(game, mover, limit, effort);
        } else if let Some(tree) = Drops::<u64, 1>::new(game, mover) {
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
        let is_crowded = empty <= windows::MAX_CELLS && 3 * empty <= self.rules.cell_count();
        let prefers_engine =
            effort.is_for_play() && threats::suits(self.rules) && empty > WITHIN_REACH;
        if !is_small && !is_crowded || prefers_engine {
            return self.solve_large(game, mover, limit, effort);
        }
        let effort = if empty <= WITHIN_REACH { effort.within(FEW_NODES) } else { effort };
        let quick = self.by_threats(game, mover, &limit.share(4), effort);
        let wants_more = quick.plies.is_none() && !limit.search.weak || limit.search.all_moves;
        if quick.value.is_none() || is_small && wants_more {
            return merged(quick, self.exact(Windows::new(game, mover), game, mover, limit));
        }
        quick
    }

    /// Searches to the end where that may succeed, and otherwise only looks for a good move.
    fn solve_by_play(
        &mut self,
        game: &Game,
        mover: Player,
        limit: &Limit<'_>,
        effort: Effort,
    ) -> Solution {
        let empty = self.rules.cell_count() - game.board().marks().count();
        let is_limited = limit.search.time.is_some() || limit.search.interrupt.is_some();
        let is_hopeful = match effort.most_nodes() {
            _ if empty > windows::MAX_CELLS => false,
            Some(nodes) => 1 << open_cells(game).min(63) <= nodes.saturating_mul(64),
            None => {
                !effort.is_for_play()
                    || open_cells(game) <= if is_limited { NEAR_THE_END } else { NEAR_THE_END / 2 }
            }
        };
        let first = if effort.is_for_play() { limit.share(2) } else { limit.all_but(8) };
        let mut solution = match is_hopeful {
            true => self.exact(Plain::new(game), game, mover, &first),
            false => Solution::unproven(game, &limit.search),
        };
        if solution.value.is_none() {
            let untimed = limit.search.time.is_none().then_some(UNTIMED_PLAYOUTS);
            let most = effort.most_nodes().or(untimed).unwrap_or(u64::MAX);
            let (best, playouts) = monte_carlo::best(game, mover, limit, most, self.megabytes);
            let options = solution.options.take();
            (solution.best, self.nodes) = (best, self.nodes + playouts);
            solution =
                options.into_iter().fold(solution, |it, options| it.with_options(options, mover));
        }
        solution
    }

    fn solve_large(
        &mut self,
        game: &Game,
        mover: Player,
        limit: &Limit<'_>,
        effort: Effort,
    ) -> Solution {
        if self.rules.rule() == LineRule::Renju || !game.is_dead() {
            return self.by_threats(game, mover, limit, effort);
        }
        let value = Some(Status::Draw);
        let mut dead = Solution {
            value,
            best: game.legal_moves().next(),
            ..Solution::unproven(game, &limit.search)
        };
        dead.options.iter_mut().flatten().for_each(|option| option.value = value);
        dead
    }

    fn by_threats(
        &mut self,
        game: &Game,
        mover: Player,
        limit: &Limit<'_>,
        effort: Effort,
    ) -> Solution {
        if !threats::suits(self.rules) {
            return Forcing { limit, nodes: &mut self.nodes }.solve(game, mover);
        }
        let memory = self.threats.get_or_insert_with(|| Memory::new(self.megabytes));
        let (solution, nodes) = threats::solve(game, mover, memory, limit, effort);
        self.nodes += nodes;
        solution
    }

    /// Notes that the mover wins by `cell`, in a game under the same rules as the last.
    pub(crate) fn remember_win(&mut self, game: &Game, cell: Cell, limit: &Limit<'_>) {
        if let (Some(memory), Some(mover)) = (&mut self.threats, game.turn()) {
            threats::remember_win(game, mover, cell, memory, limit);
        }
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
            Some((board, layout)) => book::bounds_of_move(board.after(layout.bit(cell))),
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
