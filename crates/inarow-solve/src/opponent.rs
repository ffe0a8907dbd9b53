//! A player for people to play against.

use inarow::{Cell, Game};

use crate::forcing::by_merit;
use crate::review::{is_safe, safe_move};
use crate::search::Search;
use crate::solver::Solver;
use crate::table::mix;

/// Up to this many cells a game is known to be within reach: without gravity, and under it.
const SOLVABLE_CELLS: [usize; 2] = [25, 42];

/// How well [`Solver::choose`] plays.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Level {
    /// Takes a win, but otherwise plays loosely.
    Easy,
    /// Takes wins, blocks, and picks among the moves that look good.
    Medium,
    /// Plays the solver's best move.
    Perfect,
}

impl Level {
    /// Every level, the weakest first.
    pub const ALL: [Self; 3] = [Self::Easy, Self::Medium, Self::Perfect];

    /// `easy`, `medium` or `perfect`.
    pub const fn name(self) -> &'static str {
        ["easy", "medium", "perfect"][self as usize]
    }

    /// The level of this [name](Self::name), in either case.
    pub fn named(name: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|level| level.name().eq_ignore_ascii_case(name))
    }
}

impl Solver {
    /// A move for the player whose turn it is; `None` if there is none. The same `seed` gives the same
    /// move. On a board within reach, [`Level::Perfect`] goes past the search's time until it is sure.
    pub fn choose(
        &mut self,
        game: &Game,
        level: Level,
        seed: u64,
        search: &Search<'_>,
    ) -> Option<Cell> {
        let (mover, rules) = (game.turn()?, game.rules());
        if level == Level::Perfect {
            let solution = self.solve(game, &Search { all_moves: false, ..*search });
            let in_reach = rules.cell_count() <= SOLVABLE_CELLS[usize::from(rules.gravity())];
            let weak = Search { weak: true, all_moves: false, time: None, ..*search };
            return if solution.value.is_none() && in_reach {
                self.solve(game, &weak)
            } else {
                solution
            }
            .best;
        }
        let chance = mix(mix(seed.wrapping_add(1)) ^ game.history().len() as u64)
            .wrapping_mul(0x9e37_79b9_7f4a_7c15)
            >> 40;
        let (mut moves, mut trial) = (by_merit(game, mover), game.clone());
        moves.truncate(if level == Level::Easy { 9 } else { 8 });
        if level == Level::Medium {
            moves.retain(|&cell| is_safe(&mut trial, mover, cell));
            // Mostly the first, and now and then the second.
            moves.truncate(if chance.is_multiple_of(4) { 2 } else { 1 });
        }
        let picked = moves.get((chance / 4) as usize % moves.len().max(1)).copied();
        let fallback = || safe_move(&mut trial, mover).or(game.legal_moves().next());
        game.winning_moves(mover).next().or(picked).or_else(fallback)
    }
}
