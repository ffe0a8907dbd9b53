//! The engine's game: its stones, its settings and its moves.

use std::collections::BTreeMap;
use std::time::Instant;

use anyhow::{Context, Result, bail, ensure};
use inarow::{Board, Cell, Game, Player, Rules};
use inarow_solve::{Analysis, Orders, Search, Solver};

use super::command::Setting;
use super::dialect::Dialect;
use super::limits::Limits;
use super::{is_stopped, say, swap2};

/// Yixin-Board writes a coordinate in two digits.
const MOST_SIDE: usize = 100;

#[derive(Clone, Copy)]
pub struct Stone {
    pub cell: Cell,
    /// Whether it is the engine's.
    pub is_own: bool,
}

#[derive(Default)]
pub struct Brain {
    pub dialect: Dialect,
    /// Rows and columns.
    size: Option<(usize, usize)>,
    rule: u64,
    /// In the order played.
    stones: Vec<Stone>,
    /// Points that the user has ruled out.
    pub barred: Vec<Cell>,
    limits: Limits,
    /// Why settings could not be met, by key. The manager reads this only when it asks for a move.
    refusals: BTreeMap<String, String>,
    pub solver: Solver,
}

impl Brain {
    pub fn start(&mut self, rows: usize, cols: usize) -> Result<()> {
        let fits = |side| (5..=MOST_SIDE).contains(&side);
        ensure!(fits(rows) && fits(cols), "a side must be from 5 to {MOST_SIDE}");
        self.size = Some((rows, cols));
        self.restart()
    }

    pub fn restart(&mut self) -> Result<()> {
        self.limits.start_game();
        self.set_up(Vec::new())
    }

    pub fn set(&mut self, key: String, setting: Result<Setting>) {
        let (megabytes, limits) = (self.limits.megabytes(), &mut self.limits);
        self.refusals.remove(&key);
        match setting {
            Err(error) => _ = self.refusals.insert(key, error.to_string()),
            Ok(Setting::TurnTime(time)) => limits.turn_time = Some(time),
            Ok(Setting::GameTime(time)) => {
                limits.game_time = Some(time).filter(|time| !time.is_zero());
                limits.start_game();
            }
            Ok(Setting::TimeLeft(time)) => limits.time_told = Some(time),
            Ok(Setting::Memory(megabytes)) => limits.memory = megabytes,
            Ok(Setting::TableMemory(megabytes)) => limits.table_memory = megabytes,
            Ok(Setting::Nodes(nodes)) => limits.nodes = nodes,
            Ok(Setting::Depth(depth)) => limits.depth = depth,
            Ok(Setting::Threads(threads)) => limits.threads = threads,
            Ok(Setting::Rule(number)) => self.rule = number,
            Ok(Setting::ShowsDetail(shows)) => self.dialect.shows_detail = shows,
            Ok(Setting::Other) => {}
        }
        if self.limits.megabytes() != megabytes {
            self.solver = Solver::new().with_memory(self.limits.megabytes());
        }
    }

    /// Replaces the position, unless the new one is impossible.
    pub fn set_up(&mut self, stones: Vec<Stone>) -> Result<()> {
        self.game_of(&stones, self.plain_rules()?)?;
        self.stones = stones;
        Ok(())
    }

    pub fn add(&mut self, stone: Stone) -> Result<()> {
        self.set_up([&self.stones[..], &[stone]].concat())
    }

    pub fn take_back(&mut self, cell: Cell) -> Result<()> {
        let at = self.stones.iter().position(|stone| stone.cell == cell);
        self.stones.remove(at.with_context(|| format!("{} is empty", self.dialect.name(cell)))?);
        Ok(())
    }

    /// Stones can be set up whatever the rule, which may not be known yet.
    fn plain_rules(&self) -> Result<Rules> {
        let (rows, cols) = self.size.context("START must come first")?;
        Ok(Rules::new(rows, cols, 5)?)
    }

    /// The position with the engine to move. The first stone is black's.
    pub fn game(&self) -> Result<Game> {
        if let Some(refusal) = self.refusals.values().next() {
            bail!("{refusal}");
        }
        self.game_of(&self.stones, self.plain_rules()?.with_rule(self.dialect.rule(self.rule)?)?)
    }

    fn game_of(&self, stones: &[Stone], rules: Rules) -> Result<Game> {
        let (mut board, name) = (Board::new(rules), |cell| self.dialect.name(cell));
        let own =
            if stones.first().is_none_or(|first| first.is_own) { Player::X } else { Player::O };
        for &Stone { cell, is_own } in stones {
            ensure!(board.get(cell).is_none(), "{} is taken", name(cell));
            let placed = board.set(cell, if is_own { own } else { own.opponent() });
            placed.ok().with_context(|| format!("{} is off the board", name(cell)))?;
        }
        Ok(Game::from_board(board, own))
    }

    /// Its time runs from `asked`.
    fn search(&self, asked: Instant) -> Search<'static> {
        let mut search = Search::default();
        search.time = Some(self.limits.search_time().saturating_sub(asked.elapsed()));
        search.threads = self.limits.threads.try_into().unwrap_or(usize::MAX).max(1);
        search.interrupt = Some(&is_stopped);
        search
    }

    /// Rates the `top` best moves aloud, and gives the first with its chance for X.
    fn think(&mut self, top: usize, asked: Instant) -> Result<(Cell, f64)> {
        let game = self.game()?;
        ensure!(game.turn().is_some(), "the game is over");
        let orders = Orders {
            top,
            is_playing: true,
            nodes: self.limits.nodes.unwrap_or(u64::MAX),
            depth: self.limits.depth.and_then(|it| it.try_into().ok()).unwrap_or(usize::MAX),
            barred: self.barred.clone(),
        };
        let (search, dialect) = (self.search(asked), self.dialect);
        // If the manager has gone, the answer will fail too, and end the program.
        let mut tell =
            |it: &Analysis| dialect.messages(it, &game).iter().for_each(|it| _ = say(it));
        let analysis = self.solver.think(&game, &orders, &search, &mut tell);
        self.limits.count_move(asked.elapsed());
        let best = analysis.and_then(|it| it.candidates.into_iter().next());
        best.map(|it| (it.cell, it.chance)).context("no move is legal, or all are blocked")
    }

    /// Chooses a move and plays it.
    pub fn play(&mut self, top: usize, asked: Instant) -> Result<String> {
        let (cell, _) = self.think(top, asked)?;
        self.stones.push(Stone { cell, is_own: true });
        Ok(self.dialect.name(cell))
    }

    /// With no stones, proposes three. With three or five, plays white's move if that side looks better, and
    /// otherwise takes black.
    pub fn swap2(&mut self, cells: Vec<Cell>, asked: Instant) -> Result<String> {
        ensure!(matches!(cells.len(), 0 | 3 | 5), "SWAP2BOARD takes no stones, three or five");
        let as_white = |(cell, at): (&Cell, usize)| Stone { cell: *cell, is_own: at % 2 == 1 };
        self.set_up(cells.iter().zip(0..).map(as_white).collect())?;
        if cells.is_empty() {
            let (rules, search) = (self.game()?.rules(), self.search(asked));
            let cells = swap2::propose(
                rules,
                &mut self.solver,
                &search,
                self.limits.nodes.unwrap_or(u64::MAX),
            );
            self.limits.count_move(asked.elapsed());
            return Ok(Vec::from_iter(cells.into_iter().map(|it| self.dialect.name(it))).join(" "));
        }
        let (cell, blacks_chance) = self.think(1, asked)?;
        if blacks_chance > 0.5 {
            self.stones.iter_mut().for_each(|it| it.is_own = !it.is_own);
            return Ok("SWAP".into());
        }
        self.stones.push(Stone { cell, is_own: true });
        Ok(self.dialect.name(cell))
    }
}
