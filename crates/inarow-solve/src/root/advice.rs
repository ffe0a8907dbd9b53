//! The opinions that searches hold of the root's moves, and the [`Analysis`] that is read from them.

use inarow::{Cell, Player};

use super::{Bounds, Root, RootMove};
use crate::analysis::{Analysis, Candidate, as_opinion};

/// What a search thinks of a move.
pub(crate) struct Opinion {
    /// The mover's expected points.
    pub points: f64,
    /// It starts with the move.
    pub line: Vec<Cell>,
}

/// What an analysis asks of the searches besides proofs.
pub(crate) struct Advice<'a> {
    /// How many of the best moves need an opinion.
    pub top: usize,
    /// Moves that must not be suggested.
    pub barred: &'a [Cell],
    pub report: &'a mut dyn FnMut(&Analysis),
    pub depth: usize,
    /// Those of the searches that have ended.
    pub nodes: u64,
}

impl Root<'_> {
    /// How many of the best moves need an opinion.
    pub fn top(&self) -> usize {
        self.advice.as_ref().map_or(0, |it| it.top)
    }

    pub fn is_barred(&self, cell: Cell) -> bool {
        self.advice.as_ref().is_some_and(|it| it.barred.contains(&cell))
    }

    /// Puts these moves first, and their opinions in the place of all earlier ones. If the search is
    /// deeper than any before, it is reported, with the `nodes` that it has taken so far.
    pub fn advise(&mut self, opinions: Vec<Opinion>, depth: usize, nodes: u64) {
        if opinions.is_empty() {
            return;
        }
        self.prefer(opinions.iter().map(|it| it.line[0]));
        let mut opinions = opinions.into_iter();
        self.moves.iter_mut().for_each(|it| it.opinion = opinions.next());
        let analysis = self.analysis();
        if let Some(advice) = self.advice.as_mut().filter(|it| depth > it.depth) {
            advice.depth = depth;
            (advice.report)(&Analysis { depth, nodes: advice.nodes + nodes, ..analysis });
        }
    }

    /// An opinion may not go against what is proven.
    fn chance(&self, bounds: Bounds, points: f64) -> f64 {
        let least = if bounds.lower >= 0 { 0.5_f64.next_up() } else { 0.0 };
        let most = if bounds.upper <= 0 { 0.5 } else { 1.0 };
        let proven = bounds.value(self.mover).and_then(Analysis::chance_of);
        proven.unwrap_or_else(|| as_opinion(points.max(least).min(most), self.mover))
    }

    fn for_mover(&self, chance: f64) -> f64 {
        if self.mover == Player::X { chance } else { 1.0 - chance }
    }

    pub fn analysis(&self) -> Analysis {
        let allowed =
            self.moves.iter().filter(|it| it.cell.is_some_and(|cell| !self.is_barred(cell)));
        // Of the moves that nobody has rated, one that may not lose is still better than one that does.
        let fallback = allowed.clone().find(|it| {
            it.bounds.upper >= 0
                && self.moves.iter().all(|other| other.opinion.is_none() || other.bounds.upper < 0)
        });
        let is_rated = |it: &&RootMove| {
            it.opinion.is_some()
                || it.bounds.is_settled(true)
                || fallback.is_some_and(|first| first.cell == it.cell)
        };
        let chance =
            |it: &RootMove| self.chance(it.bounds, it.opinion.as_ref().map_or(0.5, |it| it.points));
        let mut rated = Vec::from_iter(allowed.filter(is_rated).map(|it| (chance(it), it)));
        // Of equal results, the sooner win comes first, and the later loss.
        let haste = |Bounds { lower, upper }| if lower > 0 { lower } else { upper.min(0) };
        rated.sort_by(|(this_chance, this), (that_chance, that)| {
            let by_chance = self.for_mover(*that_chance).total_cmp(&self.for_mover(*this_chance));
            by_chance.then(haste(that.bounds).cmp(&haste(this.bounds)))
        });
        let best = rated.first().map_or(0.5, |it| self.for_mover(it.0));
        let candidates = rated.into_iter().take(self.top()).filter_map(|(chance, it)| {
            let (cell, value) = (it.cell?, it.bounds.value(self.mover));
            let line = match value {
                Some(_) => it.line.as_ref().map(|it| &it.0),
                None => it.opinion.as_ref().map(|it| &it.line),
            };
            Some(Candidate {
                cell,
                chance,
                value,
                line: line.cloned().unwrap_or_else(|| vec![cell]),
            })
        });
        let (depth, nodes) = self.advice.as_ref().map_or((0, 0), |it| (it.depth, it.nodes));
        Analysis {
            chance: self.chance(self.bounds(), best),
            candidates: candidates.collect(),
            depth,
            nodes,
        }
    }
}
