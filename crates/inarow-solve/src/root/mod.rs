//! The one table of what is proven about each move of a position. Searches only narrow its bounds, and
//! put the moves that they like first. Every [`Solution`] is read from it, and every analysis.

mod advice;
mod bounds;
pub(crate) mod tactics;

use std::collections::HashMap;

use inarow::{Cell, Game, Player, Status};

use crate::search::Search;
use crate::solution::{MoveValue, Solution};
pub(crate) use advice::{Advice, Opinion};
pub(crate) use bounds::{Bounds, plies_of, win_in};

/// So many moves are tried, to find one that does not lose at once.
const MOST_TRIED: usize = 64;

pub(crate) struct RootMove {
    /// `None` is a pass.
    pub cell: Option<Cell>,
    pub bounds: Bounds,
    /// One way that the game goes from this move to its end, and whether the loser has no choice in it.
    pub line: Option<(Vec<Cell>, bool)>,
    opinion: Option<Opinion>,
}

impl RootMove {
    fn new(cell: Option<Cell>, bounds: Bounds) -> Self {
        Self { cell, bounds, line: None, opinion: None }
    }
}

pub(crate) struct Root<'a> {
    pub game: &'a Game,
    pub mover: Player,
    /// The most promising first.
    pub moves: Vec<RootMove>,
    /// If only one thing is asked of the moves: whether they score this much.
    pub aim: Option<i32>,
    /// Whether threats are searched for. Only then is a forcing line called one.
    pub seeks_threats: bool,
    /// `None` unless the position is analysed.
    pub advice: Option<Advice<'a>>,
    /// Holds for each legal move that is not among `moves`. A huge board's are never all listed.
    unlisted: Bounds,
    legal_count: usize,
}

impl<'a> Root<'a> {
    /// Starts with the wins at once, and the moves that fail to block one. `None` if the game is over.
    pub fn new(game: &'a Game) -> Option<Self> {
        let (mover, legal_count) = (game.turn()?, game.legal_moves().count());
        let win = |cell| {
            let line = Some((vec![cell], true));
            RootMove { line, ..RootMove::new(Some(cell), Bounds::exactly(win_in(1))) }
        };
        let moves = game.winning_moves(mover).map(win).collect();
        // Only in misère does a game end on the loser's move.
        let soonest = if game.rules().misere() { 1 } else { 2 };
        let unlisted = Bounds { lower: -win_in(soonest), upper: win_in(soonest + 1) };
        let mut root = Self {
            game,
            mover,
            moves,
            aim: None,
            seeks_threats: false,
            advice: None,
            unlisted,
            legal_count,
        };
        if let Some(blocks) = tactics::blocks(game, mover.opponent()) {
            let mut trial = game.clone();
            for cell in blocks {
                tactics::tried(&mut trial, cell).inspect(|&bounds| root.narrow(cell, bounds));
            }
            root.unlisted = Bounds::exactly(-win_in(2));
        }
        if legal_count == 0 {
            root.entry(None);
        }
        Some(root)
    }

    fn entry(&mut self, cell: Option<Cell>) -> usize {
        self.moves.iter().position(|it| it.cell == cell).unwrap_or_else(|| {
            self.moves.push(RootMove::new(cell, self.unlisted));
            self.moves.len() - 1
        })
    }

    pub fn narrow(&mut self, cell: Cell, bounds: Bounds) {
        let at = self.entry(Some(cell));
        self.moves[at].bounds.narrow(bounds);
    }

    /// Narrows every move's bounds alike.
    pub fn narrow_all(&mut self, bounds: Bounds) {
        self.unlisted.narrow(bounds);
        self.moves.iter_mut().for_each(|it| it.bounds.narrow(bounds));
    }

    /// Puts these legal moves first, in this order.
    pub fn prefer(&mut self, cells: impl IntoIterator<Item = Cell>) {
        let places = HashMap::<_, _>::from_iter(self.moves.iter().map(|it| it.cell).zip(0..));
        let mut listed = Vec::from_iter(self.moves.drain(..).map(Some));
        for cell in cells.into_iter().map(Some) {
            let known = places.get(&cell).and_then(|&at: &usize| listed[at].take());
            self.moves.push(known.unwrap_or(RootMove::new(cell, self.unlisted)));
        }
        self.moves.extend(listed.into_iter().flatten());
    }

    /// Lists those of these legal moves that are not listed yet, after those that are.
    pub fn list(&mut self, cells: impl IntoIterator<Item = Cell>) {
        let listed = Vec::from_iter(self.moves.iter().filter_map(|it| it.cell));
        self.prefer(cells);
        self.prefer(listed);
    }

    /// Keeps a line of `winner`'s proven win, if it holds up when it is played.
    pub fn add_line(&mut self, winner: Player, line: &[Cell]) {
        let Some((line, is_forcing)) = tactics::replay(self.game, winner, line) else { return };
        let at = self.entry(line.first().copied());
        if is_forcing {
            self.moves[at].bounds.narrow(Bounds::at_least(win_in(line.len())));
        }
        self.moves[at].line = Some((line, is_forcing));
    }

    fn all_bounds(&self) -> impl Iterator<Item = Bounds> {
        let unlisted = (self.moves.len() < self.legal_count).then_some(self.unlisted);
        self.moves.iter().map(|it| it.bounds).chain(unlisted)
    }

    pub fn bounds_of(&self, cell: Cell) -> Bounds {
        self.moves.iter().find(|it| it.cell == Some(cell)).map_or(self.unlisted, |it| it.bounds)
    }

    /// The bounds on the position's own score.
    pub fn bounds(&self) -> Bounds {
        self.all_bounds().reduce(Bounds::max).unwrap_or(Bounds::ANY)
    }

    pub fn value(&self) -> Option<Status> {
        self.bounds().value(self.mover)
    }

    /// Whether a search has more to find.
    pub fn is_open(&self, search: &Search<'_>) -> bool {
        let is_open =
            |it: Bounds| !self.aim.map_or(it.is_settled(search.weak), |aim| it.decides(aim));
        is_open(self.bounds()) || search.all_moves && self.all_bounds().any(is_open)
    }

    /// The first move that secures the most. Failing a draw, the first that may not lose; and failing
    /// that, the one that may hold out longest.
    pub fn best(&self) -> Option<&RootMove> {
        let whole = self.bounds();
        let rank = |it: &&RootMove| match it.bounds {
            Bounds { lower, .. } if lower >= 0 || whole.is_settled(false) => {
                (lower, it.line.is_some())
            }
            Bounds { upper, .. } => (upper.min(0) - 1, it.line.is_some()),
        };
        self.moves.iter().rev().max_by_key(rank)
    }

    /// Plays the best move, and while that loses at once, notes so and tries the next.
    pub fn try_best(&mut self) {
        let mut trial = self.game.clone();
        for _ in 0..MOST_TRIED {
            let Some(cell) = self.best().and_then(|best| best.cell) else { return };
            // The bounds on an illegal move cross, so that it proves nothing.
            self.narrow(
                cell,
                tactics::tried(&mut trial, cell).unwrap_or(Bounds { lower: 1, upper: -1 }),
            );
            if self.best().is_some_and(|best| best.cell == Some(cell)) {
                return;
            }
        }
    }

    pub fn solution(&self, search: &Search<'_>) -> Solution {
        let outcome = |it: Bounds| (it.value(self.mover), it.plies().filter(|_| !search.weak));
        let best = self.best();
        let is_sound = best.is_none_or(|it| it.bounds.lower <= it.bounds.upper);
        let (value, plies) = outcome(if is_sound { self.bounds() } else { Bounds::ANY });
        let fits = |it: &&(Vec<Cell>, bool)| {
            value.is_some() && plies.is_none_or(|plies| plies == it.0.len())
        };
        let line = best.and_then(|it| it.line.as_ref()).filter(fits);
        let options = search.all_moves.then(|| {
            let listed =
                HashMap::<_, _>::from_iter(self.moves.iter().map(|it| (it.cell, it.bounds)));
            let option = |cell| {
                let (value, plies) = outcome(*listed.get(&Some(cell)).unwrap_or(&self.unlisted));
                MoveValue { cell, value, plies }
            };
            self.game.legal_moves().map(option).collect()
        });
        Solution {
            value,
            plies,
            best: best.and_then(|it| it.cell),
            forcing: line.filter(|it| it.1 && self.seeks_threats).map(|it| it.0.clone()),
            options,
            variation: line.map(|it| it.0.clone()),
        }
    }
}
