//! What to look for, and for how long.

use std::fmt;
use std::sync::OnceLock;
use std::time::{Duration, Instant};

/// What to look for, and for how long. By default that is the exact distance, on one thread, without
/// a limit.
#[derive(Clone, Copy)]
#[non_exhaustive]
pub struct Search<'a> {
    /// Finds who wins, but not how soon, which is quicker.
    pub weak: bool,
    /// Gives the value of every legal move too, on a board that is [not too large](Self::MOST_CELLS_FOR_ALL_MOVES).
    pub all_moves: bool,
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
}

impl Default for Search<'_> {
    fn default() -> Self {
        static START: OnceLock<Instant> = OnceLock::new();
        let clock = || START.get_or_init(Instant::now).elapsed();
        Self { weak: false, all_moves: false, time: None, threads: 1, interrupt: None, clock }
    }
}

impl fmt::Debug for Search<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { weak, all_moves, time, threads, .. } = self;
        write!(
            f,
            "Search {{ weak: {weak}, all_moves: {all_moves}, time: {time:?}, threads: {threads}, .. }}"
        )
    }
}

/// A search was cut short, and proved nothing.
pub(crate) struct Halt;

/// A search that has begun.
#[derive(Clone, Copy)]
pub(crate) struct Limit<'a> {
    pub search: Search<'a>,
    end: Option<Duration>,
}

impl<'a> Limit<'a> {
    pub fn start(search: &Search<'a>) -> Self {
        Self {
            search: *search,
            end: search.time.and_then(|time| (search.clock)().checked_add(time)),
        }
    }

    /// A limit that leaves the rest of the time to `parts - 1` further searches.
    pub fn share(&self, parts: u32) -> Self {
        let end = self.end.map(|end| {
            let now = (self.search.clock)();
            now + end.saturating_sub(now) / parts.max(1)
        });
        Self { end, ..*self }
    }

    /// A limit that leaves one part in `parts` of the time.
    pub fn all_but(&self, parts: u32) -> Self {
        let left = self.end.zip(self.share(parts).end);
        Self {
            end: left.map(|(end, part)| end - part.saturating_sub((self.search.clock)()).min(end)),
            ..*self
        }
    }

    /// The same search, which nothing stops.
    pub fn endless(&self) -> Self {
        Self { search: Search { interrupt: None, ..self.search }, end: None }
    }

    pub fn is_reached(&self) -> bool {
        self.search.interrupt.is_some_and(|interrupt| interrupt())
            || self.end.is_some_and(|end| (self.search.clock)() >= end)
    }
}
