//! The time and the nodes that a search may still take.

use std::time::Duration;

use crate::search::Search;

/// A search was cut short, and proved nothing.
pub(crate) struct Halt;

/// A search that has begun.
#[derive(Clone, Copy)]
pub(crate) struct Budget<'a> {
    pub search: Search<'a>,
    /// For each search that would otherwise go on for as long as it may.
    pub nodes: u64,
    /// For the engine.
    pub depth: usize,
    end: Option<Duration>,
}

impl<'a> Budget<'a> {
    pub fn start(search: &Search<'a>) -> Self {
        let end = search.time.and_then(|time| (search.clock)().checked_add(time));
        Self { search: *search, nodes: u64::MAX, depth: usize::MAX, end }
    }

    pub fn is_timed(&self) -> bool {
        self.end.is_some()
    }

    /// So many of `parts` equal parts of the time that is left.
    pub fn share(&self, taken: u32, parts: u32) -> Self {
        let end = self.end.map(|end| {
            let now = (self.search.clock)();
            end.min(now + end.saturating_sub(now) / parts.max(1) * taken)
        });
        Self { end, ..*self }
    }

    pub fn within(&self, nodes: u64) -> Self {
        Self { nodes: self.nodes.min(nodes), ..*self }
    }

    pub fn with_depth(&self, depth: usize) -> Self {
        Self { depth, ..*self }
    }

    /// The same with at least this much time left.
    pub fn extended(&self, time: Duration) -> Self {
        Self { end: self.end.map(|end| end.max((self.search.clock)() + time)), ..*self }
    }

    /// The same search, which nothing stops.
    pub fn endless(&self) -> Self {
        Self::start(&Search { interrupt: None, time: None, ..self.search })
    }

    pub fn is_late(&self) -> bool {
        self.end.is_some_and(|end| (self.search.clock)() >= end)
    }

    pub fn is_spent(&self) -> bool {
        self.search.interrupt.is_some_and(|interrupt| interrupt()) || self.is_late()
    }
}
