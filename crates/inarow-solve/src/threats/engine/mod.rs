//! The best moves when nothing is proven, by iterative deepening. The search prunes freely, so even a
//! winning score is only an opinion.

pub(crate) mod scores;
mod search;
mod team;

use super::network::NAT;
use super::position::Point;
use super::searcher::Searcher;
use super::shape::kind;
use crate::budget::Halt;
use search::{Depths, OVERDRAFT};

/// A win scores this, less the plies to it.
const WIN: i32 = 30_000;
/// Scores beyond this are wins.
pub(crate) const WON: i32 = WIN - 1000;
/// Depth is counted in parts of a ply, since a likely move takes less of it than an unlikely one.
const PLY: i32 = 24;
const MOST_DEPTHS: usize = (scores::MOST_DEPTH / PLY) as usize - 1;
/// The depth that a move of the root takes for each nat of its surprise, which is less than further on.
const ROOT_COST: i32 = 23;
/// A move that has been the best is no more surprising than this.
const ONCE_BEST: i32 = 2 * NAT;
/// How far the first window reaches on each side of the last score.
const ASPIRATION: i32 = 25;
/// A win, a loss or an obvious move is believed once so many depths in a row have found it.
const SURE_DEPTHS: usize = 4;
/// A move is obvious if it scores so much more than any other, at this depth or more.
const OBVIOUS_LEAD: i32 = 400;
const OBVIOUS_DEPTH: usize = 8;

/// When the engine may stop before its time is up, unless it has found a win or a loss.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Patience {
    UntilObvious,
    UntilForced,
    /// The scores count, and not only the move.
    Endless,
}

#[derive(Clone, Copy)]
struct RootMove {
    point: Point,
    surprise: i32,
    /// Only an upper bound, unless the move is among the best.
    score: Option<i32>,
}

/// The state of iterative deepening, which can be taken up again after a halt.
#[derive(Clone)]
pub(crate) struct Engine {
    /// The best first.
    moves: Vec<RootMove>,
    /// How many of them get an exact score.
    top: usize,
    patience: Patience,
    /// Of the search that is under way.
    depth: i32,
    /// How many depths have been searched, and the most that may be.
    depths: usize,
    most_depths: usize,
    /// How many depths in a row have left no doubt.
    sure_depths: usize,
}

impl Engine {
    pub fn new(searcher: &mut Searcher<'_>) -> Self {
        Self::among(searcher.ranked_moves(), 1, Patience::UntilForced, usize::MAX)
    }

    pub fn among(
        ranked: Vec<(i32, Point)>,
        top: usize,
        patience: Patience,
        most_depths: usize,
    ) -> Self {
        let moves = ranked.into_iter().map(|(rank, point)| RootMove {
            point,
            surprise: -rank,
            score: None,
        });
        Self {
            moves: moves.collect(),
            top,
            patience,
            depth: PLY,
            depths: 0,
            most_depths,
            sure_depths: 0,
        }
    }

    pub fn best(&self) -> Option<Point> {
        self.moves.first().map(|it| it.point)
    }

    pub fn score(&self) -> i32 {
        self.scores().next().map_or(0, |it| it.1)
    }

    /// The best moves with their scores. After a halt these may be of two depths, so none may pass the one before.
    pub fn scores(&self) -> impl Iterator<Item = (Point, i32)> {
        self.moves.iter().take(self.top).scan(WIN, |least, it| {
            *least = it.score?.min(*least);
            Some((it.point, *least))
        })
    }

    pub fn depth(&self) -> usize {
        self.depths
    }

    pub fn is_forced(&self) -> bool {
        self.moves.len() == 1
    }

    /// Whether to search on would change nothing.
    pub fn is_done(&self) -> bool {
        let is_sure = self.sure_depths >= SURE_DEPTHS;
        is_sure || self.moves.is_empty() || self.depths >= self.most_depths.min(MOST_DEPTHS)
    }

    fn leaves_no_doubt(&self) -> bool {
        let is_far_behind =
            |it: &RootMove| it.score.is_none_or(|it| it < self.score() - OBVIOUS_LEAD);
        let is_obvious = self.depths >= OBVIOUS_DEPTH && self.moves[1..].iter().all(is_far_behind);
        self.scores().all(|it| it.1.abs() > WON)
            || self.patience != Patience::Endless && self.is_forced()
            || self.patience == Patience::UntilObvious && is_obvious
    }

    /// Leaves out a move that is proven to lose, and says so; unless it is the last.
    pub fn discard(&mut self, point: Point) -> bool {
        let has_others = self.moves.len() > 1;
        if has_others {
            self.moves.retain(|it| it.point != point);
            self.sure_depths = 0;
            self.most_depths = self.most_depths.max(self.depths + 1);
        }
        has_others
    }

    pub fn deepen(&mut self, searcher: &mut Searcher<'_>) -> Result<(), Halt> {
        while !self.is_done() {
            for rank in 0..self.top.min(self.moves.len()) {
                self.find_best_from(rank, searcher)?;
                // A later search may find more than an earlier one did.
                self.moves[..=rank].sort_by_key(|it| std::cmp::Reverse(it.score));
            }
            self.depths += 1;
            self.depth += PLY;
            self.sure_depths = if self.leaves_no_doubt() { self.sure_depths + 1 } else { 0 };
        }
        Ok(())
    }

    /// Brings the best of the moves from `rank` on to that rank. It tries a narrow window around the last
    /// score first, and widens it until the score lies inside.
    fn find_best_from(&mut self, rank: usize, searcher: &mut Searcher<'_>) -> Result<(), Halt> {
        let (last, mut margin) = (self.moves[rank].score.unwrap_or(0), ASPIRATION);
        let (mut alpha, mut beta) = (last - margin, last + margin);
        loop {
            margin = (4 * margin).min(2 * WIN);
            match self.search_root(rank, searcher, alpha.max(-WIN), beta.min(WIN))? {
                score if score <= alpha => alpha = score - margin,
                score if score >= beta => beta = score + margin,
                _ => return Ok(()),
            }
        }
    }

    fn search_root(
        &mut self,
        rank: usize,
        searcher: &mut Searcher<'_>,
        mut alpha: i32,
        beta: i32,
    ) -> Result<i32, Halt> {
        let (moves, mut best) = (&mut self.moves[rank..], -WIN);
        for at in 0..moves.len() {
            let it = &mut moves[at];
            let depths = Depths::after(self.depth, it.surprise, ROOT_COST);
            if at > 0 && best > -WON && -depths.first > OVERDRAFT {
                continue;
            }
            let score = searcher.try_move(it.point, at == 0, depths, alpha, beta)?;
            it.score = Some(score);
            best = best.max(score);
            if score > alpha {
                it.surprise = it.surprise.min(ONCE_BEST);
                moves[..=at].rotate_right(1);
                alpha = score;
            }
            if score >= beta {
                break;
            }
        }
        Ok(best)
    }
}

impl Searcher<'_> {
    /// A move, and the best replies to it that the table still holds.
    pub fn likely_line(&mut self, first: Point) -> Vec<Point> {
        let (mut line, mut next) = (Vec::new(), Some(first));
        while let Some(point) = next.filter(|&it| self.position.is_legal(it)) {
            line.push(point);
            self.position.play(point);
            let (position, mover) = (&self.position, self.position.mover);
            if let Some(five) = position.points(kind::FIVE, 0).next() {
                next = Some(five);
                break;
            }
            next = match position.has(mover.opponent(), kind::FIVE) {
                true => position.blocks().into_iter().flatten().last(),
                false => self.memory.scores.get(position.hash).and_then(|it| it.best),
            };
        }
        let five = next.filter(|&it| self.position.is_legal(it));
        line.iter().for_each(|_| self.position.undo());
        line.extend(five);
        line
    }
}
