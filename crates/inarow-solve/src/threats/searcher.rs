//! What the searches share: the position, their tables, and the count of nodes.

use super::engine::scores::Scores;
use super::memo::Memo;
use super::network::Evaluator;
use super::position::{Point, Position};
use super::vct::ProofEntry;
use crate::budget::{Budget, Halt};

/// The limit is looked at once in so many nodes.
const NODES_A_LOOK: u64 = 512;

/// What is kept from one position to the next.
pub(crate) struct Memory {
    /// For each position without a win by fours, how many fours were tried.
    pub(crate) dead_ends: Memo<u8>,
    pub(crate) proofs: Memo<ProofEntry>,
    pub(crate) scores: Scores,
}

impl Memory {
    pub fn new(megabytes: usize) -> Self {
        let bytes = megabytes.saturating_mul(1 << 20);
        Self {
            dead_ends: Memo::new(bytes / 8),
            proofs: Memo::new(bytes / 2),
            scores: Scores::new(bytes / 4),
        }
    }
}

pub(crate) struct Searcher<'a> {
    pub position: Position,
    pub evaluator: Evaluator,
    pub memory: &'a mut Memory,
    pub budget: Budget<'a>,
    pub nodes: u64,
    /// The count of nodes at which the present search halts.
    last_node: u64,
    /// The limit was found to be reached.
    pub is_late: bool,
    /// Each node that is being searched has its moves at the end of this, with their ranks.
    pub moves: Vec<(i32, Point)>,
}

impl<'a> Searcher<'a> {
    pub fn new(position: Position, memory: &'a mut Memory, budget: Budget<'a>) -> Self {
        let moves = Vec::with_capacity(256);
        Self {
            position,
            evaluator: Evaluator::new(None),
            memory,
            budget,
            nodes: 0,
            last_node: u64::MAX,
            is_late: false,
            moves,
        }
    }

    pub fn set_budget(&mut self, budget: Budget<'a>) {
        (self.budget, self.is_late) = (budget, false);
    }

    /// Makes a move, and counts it as a node.
    #[inline(always)]
    pub fn play(&mut self, point: Point) -> Result<(), Halt> {
        self.nodes += 1;
        self.is_late =
            self.is_late || self.nodes.is_multiple_of(NODES_A_LOOK) && self.budget.is_spent();
        if self.is_late || self.nodes > self.last_node {
            return Err(Halt);
        }
        self.position.play(point);
        Ok(())
    }

    /// Runs a search for at most so many nodes, and puts the position back however it ends.
    pub fn within<T>(
        &mut self,
        nodes: u64,
        search: impl FnOnce(&mut Self) -> Result<T, Halt>,
    ) -> Result<T, Halt> {
        let (ply, moves, last_node) = (self.position.ply(), self.moves.len(), self.last_node);
        self.last_node = last_node.min(self.nodes.saturating_add(nodes));
        let result = search(self);
        while self.position.ply() > ply {
            self.position.undo();
        }
        self.moves.truncate(moves);
        self.last_node = last_node;
        result
    }

    /// As [`within`](Self::within), where running out of those nodes is only a failure.
    pub fn attempt(
        &mut self,
        nodes: u64,
        search: impl FnOnce(&mut Self) -> Result<bool, Halt>,
    ) -> Result<bool, Halt> {
        match self.within(nodes, search) {
            Err(Halt) if !self.is_late && self.nodes <= self.last_node => Ok(false),
            result => result,
        }
    }

    /// As [`within`](Self::within), even when the time is up.
    pub fn overtime<T>(
        &mut self,
        nodes: u64,
        search: impl FnOnce(&mut Self) -> Result<T, Halt>,
    ) -> Option<T> {
        let budget = self.budget;
        self.set_budget(budget.endless());
        let result = self.within(nodes, search);
        self.set_budget(budget);
        result.ok()
    }

    /// Brings the best of the moves from `at` on to `at`.
    #[inline(always)]
    pub fn pick(&mut self, at: usize) -> Option<(i32, Point)> {
        let best = (at..self.moves.len()).max_by_key(|&it| self.moves[it].0)?;
        self.moves.swap(at, best);
        Some(self.moves[at])
    }
}
