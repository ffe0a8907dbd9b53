//! The engine's game: its stones, its settings and its clock.

use std::collections::BTreeMap;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, bail, ensure};
use inarow::{Board, Cell, Game, LineRule, Player, Rules};
use inarow_solve::{Level, Search, Solver};

use super::command::{Setting, Stone};

/// Yixin-Board writes a coordinate in two digits.
const MOST_SIDE: usize = 100;
const TURN_TIME: Duration = Duration::from_secs(5);
/// Kept back from each move for the pipes and the manager, with a twentieth of its time.
const RESERVE: Duration = Duration::from_millis(20);
/// A move takes at most one part in so many of the game's time that is left.
const MOVES_TO_GO: u32 = 16;
const MOST_MEGABYTES: usize = 64;
/// What the program takes besides its tables.
const OWN_MEGABYTES: usize = 12;

pub struct Brain {
    /// Rows and columns.
    size: Option<(usize, usize)>,
    rule: LineRule,
    /// In the order played.
    stones: Vec<Stone>,
    turn_time: Duration,
    game_time: Option<Duration>,
    time_left: Option<Duration>,
    /// Why settings could not be met, by key. The manager reads this only when it asks for a move.
    refusals: BTreeMap<String, String>,
    megabytes: usize,
    pub solver: Solver,
}

impl Brain {
    pub fn new() -> Self {
        Self {
            size: None,
            rule: LineRule::Freestyle,
            stones: Vec::new(),
            turn_time: TURN_TIME,
            game_time: None,
            time_left: None,
            refusals: BTreeMap::new(),
            megabytes: MOST_MEGABYTES,
            solver: Solver::new().with_memory(MOST_MEGABYTES),
        }
    }

    pub fn start(&mut self, rows: usize, cols: usize) -> Result<()> {
        let fits = |side| (5..=MOST_SIDE).contains(&side);
        ensure!(fits(rows) && fits(cols), "a side must be from 5 to {MOST_SIDE}");
        self.size = Some((rows, cols));
        self.restart()
    }

    pub fn restart(&mut self) -> Result<()> {
        self.time_left = self.game_time;
        self.set_up(Vec::new())
    }

    pub fn set(&mut self, key: String, setting: Result<Setting>) {
        self.refusals.remove(&key);
        match setting {
            Err(error) => _ = self.refusals.insert(key, error.to_string()),
            Ok(Setting::TurnTime(time)) => self.turn_time = time,
            Ok(Setting::GameTime(time)) => {
                self.game_time = Some(time).filter(|time| !time.is_zero());
                self.time_left = self.game_time;
            }
            Ok(Setting::TimeLeft(time)) => self.time_left = Some(time),
            Ok(Setting::Rule(rule)) => self.rule = rule,
            Ok(Setting::Memory { bytes }) => {
                // While a table doubles, the old one may still be there.
                let room = (bytes >> 20).saturating_sub(OWN_MEGABYTES) * 2 / 3;
                let megabytes = if bytes == 0 { MOST_MEGABYTES } else { room.min(MOST_MEGABYTES) };
                if std::mem::replace(&mut self.megabytes, megabytes) != megabytes {
                    self.solver = Solver::new().with_memory(megabytes);
                }
            }
            Ok(Setting::Other) => {}
        }
    }

    /// Replaces the position, unless the new one is impossible.
    pub fn set_up(&mut self, stones: Vec<Stone>) -> Result<()> {
        self.game_of(&stones)?;
        self.stones = stones;
        Ok(())
    }

    pub fn add(&mut self, stone: Stone) -> Result<()> {
        self.set_up([&self.stones[..], &[stone]].concat())
    }

    pub fn take_back(&mut self, cell: Cell) -> Result<()> {
        let at = self.stones.iter().position(|stone| stone.cell == cell);
        self.stones.remove(at.with_context(|| format!("{} is empty", name(cell)))?);
        Ok(())
    }

    /// The position with the engine to move. The first stone is black's.
    pub fn game(&self) -> Result<Game> {
        self.game_of(&self.stones)
    }

    fn game_of(&self, stones: &[Stone]) -> Result<Game> {
        let (rows, cols) = self.size.context("START must come first")?;
        let mut board = Board::new(Rules::new(rows, cols, 5)?.with_rule(self.rule)?);
        let own =
            if stones.first().is_none_or(|first| first.is_own) { Player::X } else { Player::O };
        for &Stone { cell, is_own } in stones {
            ensure!(board.get(cell).is_none(), "{} is taken", name(cell));
            let placed = board.set(cell, if is_own { own } else { own.opponent() });
            placed.ok().with_context(|| format!("{} is off the board", name(cell)))?;
        }
        Ok(Game::from_board(board, own))
    }

    /// Chooses a move and plays it. Its time runs from `asked`.
    pub fn play(&mut self, asked: Instant, is_stopped: &(dyn Fn() -> bool + Sync)) -> Result<Cell> {
        if let Some(refusal) = self.refusals.values().next() {
            bail!("{refusal}");
        }
        let time =
            self.time_left.map_or(self.turn_time, |left| self.turn_time.min(left / MOVES_TO_GO));
        let mut search = Search::default();
        search.time = Some(time.saturating_sub(RESERVE + time / 20 + asked.elapsed()));
        search.interrupt = Some(is_stopped);
        let game = self.game()?;
        ensure!(game.turn().is_some(), "the game is over");
        let cell =
            self.solver.choose(&game, Level::Perfect, 0, &search).context("no move is legal")?;
        self.stones.push(Stone { cell, is_own: true });
        self.time_left = self.time_left.map(|left| left.saturating_sub(asked.elapsed()));
        Ok(cell)
    }
}

pub fn name(cell: Cell) -> String {
    format!("{},{}", cell.col, cell.row)
}
