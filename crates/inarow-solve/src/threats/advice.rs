//! Brings the engine's opinions to the root.

use super::engine::{Engine, Patience};
use super::searcher::Searcher;
use super::shape::kind;
use crate::opinion::by_merit;
use crate::root::{Opinion, Root};

/// A score of so much is odds of e to one. It is fitted to Gomocup's games of 2016 and 2019, in which a lead was kept
/// less often than in self-play.
const SCORE_TO_ODDS: f64 = 380.0;
/// Where no stone suggests a move, as on the empty board, an analysis rates so many more than it must give.
const SPARE_MOVES: usize = 8;
/// Once the value is proven, the other moves get so many nodes of the engine's.
const GLANCE_NODES: u64 = 20_000;
/// An analysis gets so many nodes even when its time is up, so that it has an opinion to give.
const FEWEST_NODES: u64 = 300;

impl Searcher<'_> {
    /// An engine for the moves that the root still has a use for.
    pub(super) fn engine_for(&mut self, root: &Root<'_>, patience: Patience) -> Engine {
        let mut moves = self.ranked_moves();
        let position = &self.position;
        let is_free =
            !position.has(root.mover.opponent(), kind::FIVE) && !position.faces_open_three();
        if moves.is_empty() && is_free && patience == Patience::Endless {
            let cells = by_merit(root.game, root.mover)
                .into_iter()
                .take(root.top().saturating_add(SPARE_MOVES));
            moves.extend(cells.map(|cell| (0, position.point(cell))));
        }
        // The pattern board cannot go on from a five.
        moves.retain(|&(_, point)| {
            !position.is(point, root.mover, kind::FIVE) && !root.is_barred(position.cell(point))
        });
        let empty = root.game.board().codes().iter().filter(|&&code| code == 0).count();
        let most_depths = self.budget.depth.min(empty);
        let mut engine = Engine::among(moves, root.top().max(1), patience, most_depths);
        if root.top() > 0 {
            self.overtime(FEWEST_NODES, |it| engine.deepen(it));
        }
        engine
    }

    pub(super) fn advise(&mut self, root: &mut Root<'_>, engine: &Engine) {
        if root.top() == 0 {
            return;
        }
        let opinions = engine.scores().map(|(point, score)| Opinion {
            points: 1.0 / (1.0 + (-f64::from(score) / SCORE_TO_ODDS).exp()),
            line: self.likely_line(point).into_iter().map(|it| self.position.cell(it)).collect(),
        });
        root.advise(opinions.collect(), engine.depth(), self.nodes);
    }

    /// A proof may come before the engine has had a look at the moves beside the best.
    pub(super) fn rate_other_moves(&mut self, root: &mut Root<'_>) {
        let mut engine = self.engine_for(root, Patience::Endless);
        _ = engine.deepen_together(self, GLANCE_NODES.min(self.budget.nodes));
        self.advise(root, &engine);
    }
}
