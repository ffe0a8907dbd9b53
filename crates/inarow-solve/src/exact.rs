//! From questions of the form "is the score at least this?" to a value, a distance and a best move.
//!
//! The moves are tried in a fixed order and the first that is good enough is the best, so the answer
//! depends on neither the table nor the threads.

use inarow::{Cell, Game, Player, Status};

use crate::search::{Halt, Limit};
use crate::solution::{MoveValue, Solution};
use crate::table::Table;
use crate::team::{Leader, Team};
use crate::tree::{Tree, win_at};

/// A quick win or loss is looked for first: one within this many of the mover's moves.
const QUICK_MOVES: i32 = 4;

/// A move and the bounds on its score.
#[derive(Clone, Copy)]
struct Root {
    cell: Option<Cell>,
    lower: i32,
    upper: i32,
}

/// The solution, and the nodes that it took. `known` gives the mover's score after a move, where no
/// search is needed for it.
pub(crate) fn solve(
    tree: impl Tree,
    game: &Game,
    mover: Player,
    table: &mut Table,
    limit: &Limit<'_>,
    known: impl Fn(Cell) -> Option<i32>,
) -> (Solution, u64) {
    let clock = tree.clock();
    let root = |cell: Option<Cell>| {
        let score = cell.and_then(&known);
        Root {
            cell,
            lower: score.unwrap_or(-win_at(clock - 1)),
            upper: score.unwrap_or(win_at(clock)),
        }
    };
    let (roots, team) = (tree.moves().into_iter().map(root).collect(), &Team::new(tree, table));
    let solution = std::thread::scope(|scope| {
        let mut leader = Leader { team, scope, near: Table::new(0), stores: 0 };
        Exact { test: &mut |cell, beta, limit| leader.test(cell, beta, limit), roots, clock, mover }
            .solve(game, limit)
    });
    (solution, team.nodes())
}

type Test<'a> = &'a mut dyn FnMut(Option<Cell>, i32, &Limit<'_>) -> Result<i32, Halt>;

struct Exact<'a> {
    test: Test<'a>,
    roots: Vec<Root>,
    clock: i32,
    mover: Player,
}

impl Exact<'_> {
    fn solve(&mut self, game: &Game, limit: &Limit<'_>) -> Solution {
        let (weak, all) = (limit.search.weak, 0..self.roots.len());
        // Whatever was proven before a halt still stands.
        let own = if limit.search.all_moves { limit.share(2) } else { *limit };
        _ = self.narrow(all.clone(), &own);
        let mut solution = self.solution(weak);
        if limit.search.all_moves {
            // A hard move must not take the time of the easy ones.
            for index in all.clone().chain(all.clone()) {
                let left = self.roots[index..].iter().filter(|root| !root.is_settled(weak)).count();
                _ = self.narrow(index..index + 1, &limit.share(left as u32));
            }
            if solution.value.is_none() || !weak && solution.plies.is_none() {
                _ = self.narrow(all, limit);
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
    fn best_of(&self, moves: std::ops::Range<usize>) -> Root {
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
        let clock = self.clock;
        let (winner, plies) = match (lower.signum(), upper.signum()) {
            (1, _) => (self.mover, 1 + 2 * (win_at(clock) - lower)),
            (_, -1) => (self.mover.opponent(), 2 + 2 * (win_at(clock - 1) + upper)),
            (0, 0) => return (Some(Status::Draw), None),
            _ => return (None, None),
        };
        (Some(Status::Won(winner)), (lower == upper && !weak).then_some(plies as usize))
    }

    /// Narrows the bounds on the best of `moves` until they settle the question.
    fn narrow(&mut self, moves: std::ops::Range<usize>, limit: &Limit<'_>) -> Result<(), Halt> {
        let top = win_at(self.clock);
        let quick = [top, top - 1, top + 1 - QUICK_MOVES, QUICK_MOVES - top].into_iter();
        let mut quick = quick.filter(|beta| beta.abs() > 1 && top > QUICK_MOVES || *beta == top);
        loop {
            let best = self.best_of(moves.clone());
            if best.is_settled(limit.search.weak) {
                return Ok(());
            }
            // Near a draw the proofs are longest, and each helps the next, so go a step at a time.
            let step = if best.upper > 0 { (best.lower + 1).max(1) } else { best.upper };
            let beta =
                quick.find(|beta| (best.lower + 1..=best.upper).contains(beta)).unwrap_or(step);
            for index in moves.clone() {
                if (self.roots[index].lower + 1..=self.roots[index].upper).contains(&beta) {
                    let score = (self.test)(self.roots[index].cell, beta, limit)?;
                    let root = &mut self.roots[index];
                    *if score >= beta { &mut root.lower } else { &mut root.upper } = score;
                }
                if self.roots[index].lower >= beta {
                    break;
                }
            }
        }
    }
}

impl Root {
    fn is_settled(&self, weak: bool) -> bool {
        self.lower == self.upper || weak && self.lower.signum() == self.upper.signum()
    }
}
