//! The winner's next move in a proof on an open board: a proven one if there is one, and else the likeliest.

use inarow::{Cell, Game};

use super::engine::{Engine, Patience};
use super::position::{Point, Position};
use super::searcher::{Memory, Searcher};
use super::vcf::Vcf;
use crate::budget::{Budget, Halt};
use crate::opinion::by_merit;

/// Every win that the engine sees gets this score, whatever its length.
const SURE: i32 = 3000;

/// A quiet move has many times the replies of a threat, so the search by threats gets more nodes than the engine.
const PROOF_SHARES: u64 = 4;

/// What was found for the mover.
#[derive(Clone, Debug)]
pub enum Lead {
    /// It wins by these fours and their forced replies, after which its five cannot be stopped.
    Fours(Vec<Cell>),
    /// It wins by threats, of which this is the first.
    Threat(Cell),
    /// Nothing is proven. These are the engine's scores for the favourite move, and for the best of the others.
    Hopes {
        /// Missing if there was none, or it cannot be played.
        favourite: Option<(Cell, i32)>,
        /// Missing if there is no other.
        other: Option<(Cell, i32)>,
    },
}

/// What is asked of a [`Lead`].
#[derive(Clone, Copy, Debug)]
pub struct Wishes<'a> {
    /// For the engine.
    pub nodes: u64,
    /// A move that is to be rated in any case.
    pub favourite: Option<Cell>,
    /// Moves that have failed.
    pub barred: &'a [Cell],
}

/// Gives the nodes that it took too.
pub(crate) fn lead(
    game: &Game,
    wishes: Wishes<'_>,
    memory: &mut Memory,
    budget: Budget<'_>,
) -> Option<(Lead, u64)> {
    let mut searcher = Searcher::new(Position::new(game.board(), game.turn()?), memory, budget);
    let proven = searcher.within(PROOF_SHARES * wishes.nodes, Searcher::proven_lead).ok().flatten();
    let lead = proven.unwrap_or_else(|| searcher.hopes(game, wishes));
    Some((lead, searcher.nodes))
}

/// The mover's likely moves, the likeliest first.
pub(crate) fn likely_moves(
    game: &Game,
    memory: &mut Memory,
    budget: Budget<'_>,
) -> Option<Vec<Cell>> {
    let mut searcher = Searcher::new(Position::new(game.board(), game.turn()?), memory, budget);
    let points = searcher.listed_moves();
    Some(points.into_iter().map(|point| searcher.position.cell(point)).collect())
}

impl Searcher<'_> {
    fn proven_lead(&mut self) -> Result<Option<Lead>, Halt> {
        let mut vcf = Vcf::default();
        if self.quick_vcf(Some(&mut vcf))? {
            // The shortest run has the smallest zone, and so leaves the fewest replies to answer.
            for fours in 1..vcf.line.len().div_ceil(2).min(5) {
                if let Some(shorter) = self.find_vcf(fours as u8)? {
                    vcf = shorter;
                    break;
                }
            }
            return Ok(Some(Lead::Fours(
                vcf.line.iter().rev().map(|&it| self.position.cell(it)).collect(),
            )));
        }
        let wins = self.wins_by_vct(self.position.mover)?;
        Ok(self
            .winning_threat()
            .filter(|_| wins)
            .map(|point| Lead::Threat(self.position.cell(point))))
    }

    fn hopes(&mut self, game: &Game, wishes: Wishes<'_>) -> Lead {
        let mut moves = self.ranked_moves();
        if game.board().marks().next().is_none() {
            moves.extend(
                by_merit(game, self.position.mover).first().map(|&it| (0, self.position.point(it))),
            );
        }
        moves.retain(|it| !wishes.barred.contains(&self.position.cell(it.1)));
        let is_favourite = |it: &(i32, Point)| Some(self.position.cell(it.1)) == wishes.favourite;
        let (favourite, others): (Vec<_>, Vec<_>) = moves.into_iter().partition(is_favourite);
        self.memory.scores.grow_older();
        self.memory.scores.reserve(4 * wishes.nodes);
        let (other, depth) = self.best_of(others, wishes.nodes, usize::MAX);
        // Scores compare only at one depth.
        let depth = if other.is_some() { depth.max(1) } else { usize::MAX };
        let favourite = favourite.into_iter().map(|it| (0, it.1)).collect();
        Lead::Hopes { favourite: self.best_of(favourite, wishes.nodes, depth).0, other }
    }

    /// The best of some moves with its score, and the depth that was reached.
    fn best_of(
        &mut self,
        moves: Vec<(i32, Point)>,
        nodes: u64,
        depth: usize,
    ) -> (Option<(Cell, i32)>, usize) {
        let mut engine = Engine::among(moves, 1, Patience::Endless, depth);
        _ = self.within(nodes, |it| engine.deepen(it));
        let best = engine
            .best()
            .map(|point| (self.position.cell(point), engine.score().clamp(-SURE, SURE)));
        (best, engine.depth())
    }
}
