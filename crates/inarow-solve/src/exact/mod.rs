//! The search to the end of the game. Null-window searches, which ask "is the score at least this?",
//! narrow the root's bounds, as in MTD.
//!
//! The moves are tried in a fixed order and the first that is good enough is the best, so an exact
//! answer depends on neither the table nor the threads.

pub mod book;
mod drops;
mod plain;
mod table;
mod team;
mod tree;
mod windows;
mod worker;

use std::ops::Range;

use inarow::{Game, Player};

use crate::budget::{Budget, Halt};
use crate::root::{Bounds, Root, RootMove};
pub(crate) use drops::has_bitboard;
use plain::Plain;
pub(crate) use plain::open_cells;
pub(crate) use table::Table;
use team::{Leader, Team};
use tree::{Scale, Tree};
pub(crate) use windows::MAX_CELLS;
use windows::Windows;

/// The nodes for the first round of questions. Each round has four times as many as the last.
const FIRST_ROUND: u64 = 1 << 15;
/// Looking for a short win or loss gets one part in so many.
const QUICK_SHARE: u64 = 64;
const SMALL_BOARD: usize = 16;
/// A weak search looks for one only from a round of so many nodes on, since that may find another of the
/// winning moves than the first.
const WEAK_PATIENCE: u64 = 1 << 19;

/// How positions are held during the search.
#[derive(Clone, Copy)]
pub(crate) enum Kind {
    Drops,
    Windows,
    Plain,
}

/// What the opening book says of the mover's score.
pub(crate) fn booked(game: &Game, mover: Player) -> Option<Bounds> {
    let board = book::position(game, mover)?;
    let (lower, upper) = book::bounds_of_last_move(board);
    let moves_left = (game.rules().cell_count() as u32 - board.all.count_ones()) as i32;
    Some(Scale { moves_left, is_misere: false }.bounds((-upper, -lower)))
}

/// Narrows the root's bounds, and gives the nodes that it took.
pub(crate) fn prove(
    root: &mut Root<'_>,
    kind: Kind,
    table: &mut Table,
    uses_book: bool,
    budget: &Budget<'_>,
) -> u64 {
    let (game, mover) = (root.game, root.mover);
    let tree: Box<dyn Tree> = match kind {
        Kind::Drops => drops::tree(game, mover),
        Kind::Windows => Box::new(Windows::new(game, mover)),
        Kind::Plain => Box::new(Plain::new(game)),
    };
    let scale = Scale { moves_left: tree.moves_left(), is_misere: game.rules().misere() };
    root.prefer(tree.moves());
    let booked = book::position(game, mover).filter(|_| uses_book);
    for RootMove { cell, bounds, .. } in &mut root.moves {
        *bounds = scale.rounded(*bounds);
        if let Some((board, cell)) = booked.zip(*cell) {
            let (lower, upper) = book::bounds_of_move(board, cell);
            // A weak search takes the same losing move as it would without the book.
            bounds.narrow(
                scale.bounds((lower, if budget.search.weak { upper.max(-1) } else { upper })),
            );
        }
    }
    let team = &Team::new(&*tree, table);
    std::thread::scope(|scope| {
        let leader = Leader { team, scope, near: Table::new(0), stores: 0, questions: 0 };
        Mtd { leader, moves: &mut root.moves, aim: root.aim, scale }
            .run(game.rules().cell_count(), budget);
    });
    team.nodes()
}

struct Mtd<'a, 'scope, 'env, 'team> {
    leader: Leader<'scope, 'env, 'team>,
    moves: &'a mut [RootMove],
    aim: Option<i32>,
    scale: Scale,
}

impl Mtd<'_, '_, '_, '_> {
    fn run(&mut self, cells: usize, budget: &Budget<'_>) {
        let all = 0..self.moves.len();
        if budget.search.all_moves {
            self.narrow(all.clone(), &budget.share(1, 2));
            // Even with no time left, a small board's moves are worth the moment that they take.
            let has_time = |_: &usize| cells <= SMALL_BOARD || !budget.is_spent();
            // A hard move must not take the time of the easy ones.
            for at in all.clone().chain(all.clone()).take_while(has_time) {
                let left =
                    self.moves[at..].iter().filter(|it| !it.bounds.is_settled(budget.search.weak));
                self.narrow(at..at + 1, &budget.share(1, left.count() as u32));
            }
        }
        self.narrow(all, budget);
    }

    /// Narrows the bounds on the best of `moves` until they settle the question, or time is up. Either
    /// kind of question may be far the cheaper, so they take turns, with more nodes each round.
    fn narrow(&mut self, moves: Range<usize>, budget: &Budget<'_>) {
        let mut nodes = FIRST_ROUND;
        while (budget.search.weak && nodes < WEAK_PATIENCE
            || self.ask(moves.clone(), quick_beta, budget, nodes / QUICK_SHARE).is_err())
            && self.ask(moves.clone(), slow_beta, budget, nodes).is_err()
            && !budget.is_spent()
        {
            nodes = nodes.saturating_mul(4);
        }
    }

    /// Asks whether one of `moves` reaches the next beta, again and again, within so many nodes.
    fn ask(
        &mut self,
        moves: Range<usize>,
        next_beta: fn(Bounds) -> i32,
        budget: &Budget<'_>,
        mut nodes: u64,
    ) -> Result<(), Halt> {
        let (moves, weak) = (&mut self.moves[moves], budget.search.weak);
        while let Some(best) = moves
            .iter()
            .map(|it| it.bounds)
            .reduce(Bounds::max)
            .filter(|it| !self.aim.map_or(it.is_settled(weak), |aim| it.decides(aim)))
        {
            let beta = self.scale.tree_score(self.aim.unwrap_or(next_beta(best)));
            for it in moves.iter_mut().filter(|it| it.bounds.upper >= self.scale.root_score(beta)) {
                let score = self.leader.test(it.cell, beta, budget, &mut nodes)?;
                // How far a bound goes beyond the value depends on the table, so a weak search keeps no more.
                let (lower, upper) =
                    if weak { (score.min(1), score.max(-1)) } else { (score, score) };
                if score >= beta {
                    it.bounds.narrow(Bounds::at_least(self.scale.root_score(lower)));
                    break;
                }
                it.bounds.narrow(Bounds::at_most(self.scale.root_score(upper)));
            }
        }
        Ok(())
    }
}

/// The shortest win or loss that is still possible. Its search is shallow, as in iterative deepening.
fn quick_beta(Bounds { lower, upper }: Bounds) -> i32 {
    if upper >= -lower { upper } else { lower + 1 }
}

/// Outwards from a draw, a step at a time, so that the value comes before the distance. There the proofs
/// are longest, and each helps the next.
fn slow_beta(Bounds { lower, upper }: Bounds) -> i32 {
    if upper > 0 { (lower + 1).max(1) } else { upper }
}
