//! What to look for, and for how long.

use std::fmt;
use std::sync::OnceLock;
use std::time::{Duration, Instant};

/// What to look for, and for how long. By default that is the exact distance and a variation, on one thread, without
/// a limit.
#[derive(Clone, Copy)]
#[non_exhaustive]
pub struct Search<'a> {
    /// Finds who wins, but not how soon, which is quicker.
    pub weak: bool,
    /// Gives the value of every legal move too, on a board that is [not too large](Self::MOST_CELLS_FOR_ALL_MOVES).
    pub all_moves: bool,
    /// Where the distance to a win is proven, searches on for a [`variation`](crate::Solution::variation).
    pub variation: bool,
    /// The limit for each position.
    pub time: Option<Duration>,
    /// Threads change the time, never a proven answer.
    pub threads: usize,
    /// Asked about every millisecond, on the calling thread; true ends the search.
    pub interrupt: Option<&'a (dyn Fn() -> bool + Sync)>,
    /// The time since any fixed moment. Replace it on a target where [`Instant`] does not work.
    pub clock: fn() -> Duration,
}

impl Search<'_> {
    /// On a board of more cells than this, which is 256×256, a solution has no `options`.
    pub const MOST_CELLS_FOR_ALL_MOVES: usize = 1 << 16;
    pub(crate) const MOST_THREADS: usize = 256;
}

impl Default for Search<'_> {
    fn default() -> Self {
        static START: OnceLock<Instant> = OnceLock::new();
        let clock = || START.get_or_init(Instant::now).elapsed();
        Self {
            weak: false,
            all_moves: false,
            variation: true,
            time: None,
            threads: 1,
            interrupt: None,
            clock,
        }
    }
}

impl fmt::Debug for Search<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { weak, all_moves, time, .. } = self;
        write!(f, "Search {{ weak: {weak}, all_moves: {all_moves}, time: {time:?}, .. }}")
    }
}
