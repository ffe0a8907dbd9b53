//! What a manager allows the engine: time, nodes, depth, threads and memory.

use std::time::Duration;

const TURN_TIME: Duration = Duration::from_secs(5);
/// Stands in for no limit, since the solver would stop sooner without one.
const LONGEST_TURN: Duration = Duration::from_secs(24 * 60 * 60);
/// Kept back from each move for the pipes and the manager, with a twentieth of its time.
const RESERVE: Duration = Duration::from_millis(20);
/// A move takes at most one part in so many of the game's time that is left.
const MOVES_TO_GO: u32 = 16;
const USUAL_MEGABYTES: u64 = 64;
pub const MOST_MEGABYTES: u64 = 1 << 11;
/// What the program takes besides its tables.
const OWN_MEGABYTES: u64 = 12;

#[derive(Default)]
pub struct Limits {
    pub turn_time: Option<Duration>,
    pub game_time: Option<Duration>,
    /// What the manager last said is left. It holds for the next move, even if a `START` comes first.
    pub time_told: Option<Duration>,
    /// What is left by the engine's own count, once it has moved.
    time_counted: Option<Duration>,
    pub nodes: Option<u64>,
    pub depth: Option<u64>,
    pub threads: u64,
    /// In megabytes.
    pub memory: Option<u64>,
    pub table_memory: Option<u64>,
}

impl Limits {
    pub fn start_game(&mut self) {
        self.time_counted = None;
    }

    fn time_left(&self) -> Option<Duration> {
        self.time_told.or(self.time_counted).or(self.game_time)
    }

    /// How long the next move's search may take.
    pub fn search_time(&self) -> Duration {
        let has_other_limit = self.nodes.is_some() || self.depth.is_some();
        let turn = self.turn_time.unwrap_or(if has_other_limit { LONGEST_TURN } else { TURN_TIME });
        let time = self.time_left().map_or(turn, |left| turn.min(left / MOVES_TO_GO));
        time.saturating_sub(RESERVE + time / 20)
    }

    pub fn count_move(&mut self, took: Duration) {
        self.time_counted = self.time_left().map(|left| left.saturating_sub(took));
        self.time_told = None;
    }

    /// For the solver's tables.
    pub fn megabytes(&self) -> usize {
        // While a table doubles, the old one may still be there.
        let room = self.memory.map(|it| it.saturating_sub(OWN_MEGABYTES) * 2 / 3);
        self.table_memory
            .unwrap_or(USUAL_MEGABYTES)
            .min(room.unwrap_or(u64::MAX))
            .min(MOST_MEGABYTES) as usize
    }
}
