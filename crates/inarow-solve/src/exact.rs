//! From null-window searches, which ask "is the score at least this?", to a value, a distance and a
//! best move, as in MTD.
//!
//! The moves are tried in a fixed order and the first that is good enough is the best, so an exact
//! answer depends on neither the table nor the threads.

use std::ops::Range;

use inarow::{Cell, Game, Player, Status};

use crate::search::{Halt, Limit};
use crate::solution::{MoveValue, Solution};
use crate::table::{INFINITY, Table};
use crate::team::{Leader, Team};
use crate::tree::{Tree, win_at};

/// The nodes for the first round of questions. Each round has four times as many as the last.
const FIRST_ROUND: u64 = 1 << 15;
/// Looking for a short win or loss gets one part in so many.
const QUICK_SHARE: u64 = 64;
const SMALL_BOARD: usize = 16;
/// A weak search looks for one only from a round of so many nodes on, since that may find another of the
/// winning moves than the first.
const WEAK_PATIENCE: u64 = 1 << 19;

/// A move and the bounds on its score.
#[derive(Clone, Copy)]
struct Root {
    cell: Option<Cell>,
    lower: i32,
    upper: i32,
}

/// The solution, and the nodes that it took. `known` gives the bounds on the mover's score after a move.
pub(crate) fn solve(
    tree: impl Tree,
    game: &Game,
    mover: Player,
    table: &mut Table,
    limit: &Limit<'_>,
    known: impl Fn(Cell) -> (i32, i32),
) -> (Solution, u64) {
    let moves_left = tree.moves_left();
    // Even a weak search, which any win would settle, takes a win at once.
    let wins = Vec::from_iter(game.winning_moves(mover));
    let root = |cell: Option<Cell>| {
        let (lower, upper) = match cell {
            Some(cell) if wins.contains(&cell) => (win_at(moves_left), INFINITY),
            _ => cell.map_or((-INFINITY, INFINITY), &known),
        };
        Root {
            cell,
            lower: lower.max(-win_at(moves_left - 1)),
            upper: upper.min(win_at(moves_left)),
        }
    };
    let (roots, team) = (tree.moves().into_iter().map(root).collect(), &Team::new(tree, table));
    let solution = std::thread::scope(|scope| {
        let mut leader = Leader { team, scope, near: Table::new(0), stores: 0, questions: 0 };
        let test: Test<'_> = &mut |cell, beta, limit, nodes| leader.test(cell, beta, limit, nodes);
        Exact { test, roots, moves_left, mover, ends_sooner: game.rules().misere() }
            .solve(game, limit)
    });
    (solution, team.nodes())
}

/// [`Leader::test`].
type Test<'a> = &'a mut dyn FnMut(Option<Cell>, i32, &Limit<'_>, &mut u64) -> Result<i32, Halt>;

struct Exact<'a> {
    test: Test<'a>,
    roots: Vec<Root>,
    moves_left: i32,
    mover: Player,
    /// In misère the game ends one move before the winner's turn.
    ends_sooner: bool,
}

impl Exact<'_> {
    fn solve(&mut self, game: &Game, limit: &Limit<'_>) -> Solution {
        let (weak, all) = (limit.search.weak, 0..self.roots.len());
        // Whatever was proven before a halt still stands.
        let own = if limit.search.all_moves { limit.share(2) } else { *limit };
        self.narrow(all.clone(), &own);
        let mut solution = self.solution(weak);
        if limit.search.all_moves {
            // Even with no time left, a small board's moves are worth the moment that they take.
            let is_late = || game.rules().cell_count() > SMALL_BOARD && limit.is_reached();
            // A hard move must not take the time of the easy ones.
            for index in all.clone().chain(all.clone()).take_while(|_| !is_late()) {
                let left = self.roots[index..].iter().filter(|root| !root.is_settled(weak)).count();
                self.narrow(index..index + 1, &limit.share(left as u32));
            }
            if solution.value.is_none() || !weak && solution.plies.is_none() {
                self.narrow(all, limit);
                solution = self.solution(weak);
            }
            let option = |cell| {
                let root = self.roots.iter().find(|root| root.cell == Some(cell))?;
                let (value, plies) = self.outcome(*root, weak);
                Some(MoveValue { cell, value, plies })
            };
            solution.options = Some(game.legal_moves().filter_map(option).collect());
        }
        solution
    }

    /// The bounds on the best of these moves, and the first that is known to reach the lower one.
    fn best_of(&self, moves: Range<usize>) -> Root {
        let roots = &self.roots[moves];
        let best = roots.iter().min_by_key(|root| -root.lower).copied().unwrap_or(self.roots[0]);
        Root { upper: roots.iter().map(|root| root.upper).fold(best.upper, i32::max), ..best }
    }

    fn solution(&self, weak: bool) -> Solution {
        let best = self.best_of(0..self.roots.len());
        let (value, plies) = self.outcome(best, weak);
        let first_with = |test: fn(&Root) -> bool| self.roots.iter().find(|root| test(root));
        let chosen = match (weak, best.lower.signum()) {
            (_, -1) if value.is_none() => first_with(|root| root.upper >= 0),
            (true, -1) => self.roots.first(),
            _ => None,
        };
        Solution { value, plies, best: chosen.unwrap_or(&best).cell, ..Solution::default() }
    }

    fn outcome(
        &self,
        Root { lower, upper, .. }: Root,
        weak: bool,
    ) -> (Option<Status>, Option<usize>) {
        let moves_left = self.moves_left;
        let (winner, plies) = match (lower.signum(), upper.signum()) {
            (1, _) => (self.mover, 1 + 2 * (win_at(moves_left) - lower)),
            (_, -1) => (self.mover.opponent(), 2 + 2 * (win_at(moves_left - 1) + upper)),
            (0, 0) => return (Some(Status::Draw), None),
            _ => return (None, None),
        };
        let plies = plies as usize - usize::from(self.ends_sooner);
        (Some(Status::Won(winner)), (lower == upper && !weak).then_some(plies))
    }

    /// Narrows the bounds on the best of `moves` until they settle the question, or time is up. Either
    /// kind of question may be far the cheaper, so they take turns, with more nodes each round.
    fn narrow(&mut self, moves: Range<usize>, limit: &Limit<'_>) {
        let mut nodes = FIRST_ROUND;
        while (limit.search.weak && nodes < WEAK_PATIENCE
            || self.ask(moves.clone(), Root::quick_beta, limit, nodes / QUICK_SHARE).is_err())
            && self.ask(moves.clone(), Root::slow_beta, limit, nodes).is_err()
            && !limit.is_reached()
        {
            nodes = nodes.saturating_mul(4);
        }
    }

    /// Asks whether one of `moves` reaches the next beta, again and again, within so many nodes.
    fn ask(
        &mut self,
        moves: Range<usize>,
        next_beta: fn(&Root) -> i32,
        limit: &Limit<'_>,
        mut nodes: u64,
    ) -> Result<(), Halt> {
        loop {
            let best = self.best_of(moves.clone());
            if best.is_settled(limit.search.weak) {
                return Ok(());
            }
            let beta = next_beta(&best);
            debug_assert!(best.lower < beta && beta <= best.upper);
            for root in self.roots[moves.clone()].iter_mut().filter(|root| root.upper >= beta) {
                let score = (self.test)(root.cell, beta, limit, &mut nodes)?;
                if score >= beta {
                    root.lower = score;
                    break;
                }
                root.upper = score;
            }
        }
    }
}

impl Root {
    fn is_settled(&self, weak: bool) -> bool {
        debug_assert!(self.lower <= self.upper);
        self.lower == self.upper || weak && self.lower.signum() == self.upper.signum()
    }

    /// The shortest win or loss that is still possible. Its search is shallow, as in iterative deepening.
    fn quick_beta(&self) -> i32 {
        if self.upper >= -self.lower { self.upper } else { self.lower + 1 }
    }

    /// Outwards from a draw, a step at a time. There the proofs are longest, and each helps the next.
    fn slow_beta(&self) -> i32 {
        if self.upper > 0 { (self.lower + 1).max(1) } else { self.upper }
    }
}
