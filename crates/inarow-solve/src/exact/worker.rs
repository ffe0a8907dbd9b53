//! One thread's part in a search. All threads walk the same tree, by ABDADA: after a node's first move,
//! each puts off the moves that another is busy with, so that they share the rest. That changes only the
//! order of the moves, and so no bound.

use std::sync::atomic::{AtomicBool, AtomicU32, Ordering::Relaxed};

use crate::budget::{Budget, Halt};
use crate::exact::table::{Key, Table};

const POLL_NODES: u64 = 32;
const CLOCK_NODES: u64 = 16 * POLL_NODES;
const BUSY_SLOTS: usize = 1024;

/// What the threads of one search have in common.
#[repr(align(128))]
pub(crate) struct Signals {
    pub done: AtomicBool,
    busy: Vec<AtomicU32>,
}

impl Signals {
    pub fn new() -> Self {
        Self {
            done: AtomicBool::new(false),
            busy: (0..BUSY_SLOTS).map(|_| AtomicU32::new(0)).collect(),
        }
    }

    fn slot(&self, key: Key) -> (&AtomicU32, u32) {
        (&self.busy[key.0 as usize % BUSY_SLOTS], (key.0 >> 32) as u32 | 1)
    }

    pub fn is_busy(&self, key: Key) -> bool {
        let (slot, mark) = self.slot(key);
        slot.load(Relaxed) == mark
    }

    pub fn set_busy(&self, key: Key, busy: bool) {
        let (slot, mark) = self.slot(key);
        slot.store(if busy { mark } else { 0 }, Relaxed);
    }
}

pub(crate) struct Worker<'a> {
    pub table: &'a Table,
    /// A small table of this thread's own, which stays in its core's cache.
    pub near: &'a Table,
    pub team: Option<&'a Signals>,
    /// Only the calling thread has it.
    pub budget: Option<&'a Budget<'a>>,
    pub nodes: u64,
    pub stores: u64,
    /// After this many stores it halts, for the table to grow.
    pub room: u64,
    pub most_nodes: u64,
}

impl Worker<'_> {
    #[inline(always)]
    pub fn count_node(&mut self) -> Result<(), Halt> {
        self.nodes += 1;
        if self.nodes.is_multiple_of(POLL_NODES) { self.poll() } else { Ok(()) }
    }

    #[cold]
    fn poll(&self) -> Result<(), Halt> {
        let halts = self.stores >= self.room
            || self.nodes >= self.most_nodes
            || self.team.is_some_and(|team| team.done.load(Relaxed))
            || self.nodes.is_multiple_of(CLOCK_NODES) && self.budget.is_some_and(Budget::is_spent);
        if halts { Err(Halt) } else { Ok(()) }
    }

    /// Stores a search's `score`, which is a lower bound if it reaches `beta` and else an upper one,
    /// along with the bounds that were `known`. The search began at node number `start`.
    #[inline(always)]
    pub fn store(
        &mut self,
        table: &Table,
        key: Key,
        known: (i32, i32),
        score: i32,
        beta: i32,
        start: u64,
    ) {
        self.stores += u64::from(std::ptr::eq(table, self.table));
        let bounds = if score >= beta { (score, known.1) } else { (known.0, score) };
        debug_assert!(bounds.0 <= bounds.1);
        table.store(key, bounds, self.nodes - start + 1);
    }
}
