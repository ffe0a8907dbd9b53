//! A player for people to play against.

use inarow::{Cell, Game, Player};

use crate::budget::Budget;
use crate::chance::{Dice, mix};
use crate::exact::MAX_CELLS;
use crate::opinion::by_merit;
use crate::plan::{Purpose, needs_judgement};
use crate::root::tactics::{can_win, is_ordinary, is_safe, safe_move};
use crate::search::Search;
use crate::solver::Solver;

/// Out of a hundred moves: how often `easy` sees a threat, `medium` plays its first choice, and `hard`
/// asks the solver. They are set so that at Connect Four each level takes most points from the one below.
const EASY_BLOCKS: u64 = 96;
const MEDIUM_PLAYS_FIRST: u64 = 60;
const HARD_SOLVES: u64 = 78;
/// `easy` picks among so many of the moves that look best, and `medium` looks at so many.
const EASY_CHOICES: usize = 4;
const MEDIUM_CHOICES: usize = 8;
/// `perfect` tries so many other moves, to find one that is just as good.
const PERFECT_ALTERNATIVES: usize = 3;

/// How much `medium` and `hard` search in a game that needs judgement.
struct Effort {
    /// Out of a hundred moves.
    medium_searches: u64,
    medium_nodes: u64,
    hard_nodes: u64,
}

/// The network plays well with hardly any search, so it gets less, to leave levels that a person can beat.
const WITH_NETWORK: Effort = Effort { medium_searches: 35, medium_nodes: 30, hard_nodes: 300 };
const WITH_PLAYOUTS: Effort = Effort { medium_searches: 60, medium_nodes: 150, hard_nodes: 10_000 };

/// How well [`Solver::choose`] plays.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Level {
    /// Takes a win and mostly blocks, but otherwise plays loosely.
    Easy,
    /// Takes wins, blocks, and picks among the moves that look good.
    Medium,
    /// Plays the best move that the time allows.
    Perfect,
    /// Mostly plays as `Perfect` does, and now and then as `Medium`.
    Hard,
}

impl Level {
    /// Every level, the weakest first.
    pub const ALL: [Self; 4] = [Self::Easy, Self::Medium, Self::Hard, Self::Perfect];

    /// `easy`, `medium`, `hard` or `perfect`.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Easy => "easy",
            Self::Medium => "medium",
            Self::Hard => "hard",
            Self::Perfect => "perfect",
        }
    }

    /// The level of this [name](Self::name), in either case.
    pub fn named(name: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|level| level.name().eq_ignore_ascii_case(name))
    }
}

impl Solver {
    /// A move for the player whose turn it is, within the search's time; `None` if there is none. The same
    /// `seed` gives the same move, unless the time cuts a search short.
    #[doc(alias = "choose_move")]
    pub fn choose(
        &mut self,
        game: &Game,
        level: Level,
        seed: u64,
        search: &Search<'_>,
    ) -> Option<Cell> {
        let budget =
            Budget::start(&Search { all_moves: false, weak: false, variation: false, ..*search });
        let (mover, mut dice) = (game.turn()?, Dice(mix(seed) ^ game.position_hash()));
        let (roll, is_large) = (dice.below(100), needs_judgement(game.rules()));
        let effort = if is_ordinary(game.rules()) { WITH_NETWORK } else { WITH_PLAYOUTS };
        let within = |nodes| if is_large { budget.within(nodes) } else { budget };
        let chosen = game.winning_moves(mover).next().or_else(|| match level {
            Level::Easy => easy(game, mover, &mut dice),
            Level::Perfect => self.perfect(game, &budget, &mut dice),
            Level::Hard if roll < HARD_SOLVES => {
                self.solve_for(Purpose::Play, game, &within(effort.hard_nodes)).best
            }
            Level::Medium if is_large && roll < effort.medium_searches => {
                self.solve_for(Purpose::Play, game, &within(effort.medium_nodes)).best
            }
            Level::Medium | Level::Hard => medium(game, mover, &mut dice),
        });
        chosen.or_else(|| game.legal_moves().next())
    }

    fn perfect(&mut self, game: &Game, budget: &Budget<'_>, dice: &mut Dice) -> Option<Cell> {
        let solution = self.solve_for(Purpose::Play, game, budget);
        let is_exact =
            solution.plies.is_some() || solution.value.is_some_and(|it| it.winner().is_none());
        if !is_exact || game.rules().cell_count() > MAX_CELLS {
            return solution.best;
        }
        let (moves, mut trial) = (Vec::from_iter(game.legal_moves()), game.clone());
        let others = (0..PERFECT_ALTERNATIVES).filter_map(|_| dice.pick(&moves));
        let equal = others.take_while(|&cell| Some(cell) != solution.best).find(|&cell| {
            _ = trial.play(cell);
            let after = self.solve_for(Purpose::Play, &trial, &budget.share(1, 2));
            trial.undo();
            (after.value, after.plies.map(|plies| plies + 1)) == (solution.value, solution.plies)
        });
        equal.or(solution.best)
    }
}

fn easy(game: &Game, mover: Player, dice: &mut Dice) -> Option<Cell> {
    let mut moves = by_merit(game, mover);
    moves.truncate(EASY_CHOICES);
    let block = (can_win(game, mover.opponent()) && dice.below(100) < EASY_BLOCKS)
        .then(|| safe_move(&mut game.clone()));
    block.flatten().or_else(|| dice.pick(&moves))
}

fn medium(game: &Game, mover: Player, dice: &mut Dice) -> Option<Cell> {
    let (moves, mut trial) = (by_merit(game, mover), game.clone());
    let safe = moves.iter().copied().take(MEDIUM_CHOICES).filter(|&cell| is_safe(&mut trial, cell));
    let choices = if dice.below(100) < MEDIUM_PLAYS_FIRST { 1 } else { 3 };
    let safe = Vec::from_iter(safe.take(choices));
    dice.pick(&safe).or_else(|| safe_move(&mut trial)).or(moves.first().copied())
}
