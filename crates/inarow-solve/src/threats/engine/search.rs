//! Principal variation search, in which the network's surprise at a move decides how much depth it takes.
//!
//! Each figure in Elo is what the search loses without that rule, in self-play at 1,500 or 2,000 nodes a move,
//! give or take 25 to 50. Futility pruning, killer moves, reductions by a move's rank and relevance zones each earned
//! too little to measure, and so are left out.

use super::scores::{Bound, Entry, MOST_DEPTH};
use super::{PLY, WIN, WON};
use crate::budget::Halt;
use crate::threats::network::NAT;
use crate::threats::position::Point;
use crate::threats::searcher::Searcher;
use crate::threats::shape::kind;

/// A win by fours is scored as if it took so many plies. To look for one in each new position earns 110 Elo.
const FOURS_PLIES: i32 = 12;
const MOST_PLIES: usize = 100;
/// The depth that even a certain move takes.
const LEAST_COST: i32 = PLY / 2;
/// The depth that a move takes for each nat of its surprise, when it is first tried (360 Elo), and when it has
/// turned out to be good and is tried again (250 Elo).
const FIRST_COST: i32 = 30;
const SECOND_COST: i32 = 5;
/// A move that would take so much more depth than there is gets no look at all (360 Elo). The limit is wider while
/// every move so far loses, which earns nothing, but keeps an analysis from giving up on a position too soon.
pub(super) const OVERDRAFT: i32 = 42;
const LOSERS_OVERDRAFT: i32 = 142;
/// The best of a few guesses is too hopeful, so with less than this depth a score is drawn towards the
/// position's own guess, by so many sixteenths (28 Elo).
const SHALLOW: i32 = 32;
const SMOOTHING: i32 = 5;

/// The depth that is left after a move: for its first try, and for a second.
#[derive(Clone, Copy)]
pub(super) struct Depths {
    pub first: i32,
    second: i32,
}

impl Depths {
    pub fn after(depth: i32, surprise: i32, first_cost: i32) -> Self {
        let left = |cost| depth - LEAST_COST - cost * surprise / NAT;
        Self { first: left(first_cost), second: left(SECOND_COST) }
    }
}

impl Searcher<'_> {
    /// The score of a move. All but the first are tried with a null window, and less deeply, at first.
    pub(super) fn try_move(
        &mut self,
        point: Point,
        is_first: bool,
        Depths { first, second }: Depths,
        alpha: i32,
        beta: i32,
    ) -> Result<i32, Halt> {
        self.play(point)?;
        let mut score = alpha + 1;
        if !is_first && first < second && second > 0 {
            score = -self.search(first, -alpha - 1, -alpha)?;
        }
        if !is_first && score > alpha {
            score = -self.search(second, -alpha - 1, -alpha)?;
        }
        if is_first || score > alpha && score < beta {
            score = -self.search(second, -beta, -alpha)?;
        }
        self.position.undo();
        Ok(score)
    }

    fn search(&mut self, depth: i32, alpha: i32, beta: i32) -> Result<i32, Halt> {
        let (mover, ply) = (self.position.mover, self.position.ply() as i32);
        if self.position.has(mover, kind::FIVE) {
            return Ok(WIN - ply - 1);
        } else if self.position.has(mover.opponent(), kind::FIVE) {
            return self.block(depth, alpha, beta);
        } else if self.position.winning_four().is_some() {
            return Ok(WIN - ply - 3);
        }
        let stored = self.memory.scores.get(self.position.hash);
        let stored = stored.map(|it| Entry { score: from_root(it.score, -ply), ..it });
        if let Some(entry) = stored.filter(|it| answers(it, depth, alpha, beta)) {
            return Ok(entry.score);
        } else if stored.is_none() && self.quick_vcf(None)? {
            return Ok(self.store(WIN - ply - FOURS_PLIES, None, MOST_DEPTH, Bound::Exact));
        }
        let guess = self.evaluator.score(&self.position).clamp(1 - WON, WON - 1);
        if depth <= 0 || self.position.ply() > MOST_PLIES {
            return Ok(if stored.is_none() {
                self.store(guess, None, 0, Bound::Exact)
            } else {
                guess
            });
        }
        let stored = stored.and_then(|it| it.best);
        let (mut score, best) = self.search_moves(depth, alpha, beta, stored)?;
        if depth < SHALLOW && score.abs() < WON {
            score += (guess - score) * SMOOTHING / 16;
        }
        Ok(match score {
            _ if score >= beta => self.store(score, best, depth, Bound::Lower),
            _ if score > alpha => self.store(score, best, depth, Bound::Exact),
            // No move stood out, so one that did before is kept.
            _ => self.store(score, stored.or(best), depth, Bound::Upper),
        })
    }

    fn store(&self, score: i32, best: Option<Point>, depth: i32, bound: Bound) -> i32 {
        let entry =
            Entry { score: from_root(score, self.position.ply() as i32), best, depth, bound };
        self.memory.scores.put(self.position.hash, entry);
        score
    }

    /// A forced reply takes no depth.
    fn block(&mut self, depth: i32, alpha: i32, beta: i32) -> Result<i32, Halt> {
        let mut best = -WIN + self.position.ply() as i32 + 2;
        for point in self.position.blocks().into_iter().flatten() {
            best = best.max(self.try_move(
                point,
                true,
                Depths { first: depth, second: depth },
                alpha,
                beta,
            )?);
        }
        Ok(best)
    }

    /// Tries the `stored` move, and then the others from the likeliest on. Gives the best with its score.
    fn search_moves(
        &mut self,
        depth: i32,
        mut alpha: i32,
        beta: i32,
        stored: Option<Point>,
    ) -> Result<(i32, Option<Point>), Halt> {
        let first = self.moves.len();
        self.evaluator.list_moves(&self.position, &mut self.moves);
        let stored = self.moves[first..].iter().position(|it| Some(it.1) == stored);
        stored.inspect(|at| self.moves.swap(first, first + at));
        let (mut best, mut score) = (None, -WIN + self.position.ply() as i32 + 4);
        for at in first.. {
            let next =
                if at == first && stored.is_some() { Some(self.moves[at]) } else { self.pick(at) };
            let Some((rank, point)) = next else { break };
            let depths = Depths::after(depth, -rank, FIRST_COST);
            if best.is_some()
                && -depths.first > if score < -WON { LOSERS_OVERDRAFT } else { OVERDRAFT }
            {
                break;
            } else if !self.position.allows(point) {
                continue;
            }
            let found = self.try_move(point, best.is_none(), depths, alpha, beta)?;
            if found > score || best.is_none() {
                (best, score) = (Some(point), found);
            }
            alpha = alpha.max(found);
            if found >= beta {
                break;
            }
        }
        self.moves.truncate(first);
        // With no move worth making and nothing to fear, the game is as good as drawn.
        Ok(if best.is_none() && !self.position.faces_open_three() {
            (0, None)
        } else {
            (score, best)
        })
    }
}

/// Whether an entry spares a search. On the principal variation only a leaf's does, so that the line stays whole.
fn answers(entry: &Entry, depth: i32, alpha: i32, beta: i32) -> bool {
    let is_deep_enough = entry.depth >= depth || entry.score > WON && entry.score >= beta;
    let is_leaf = entry.bound == Bound::Exact && (depth <= 0 || entry.depth == MOST_DEPTH);
    is_deep_enough && entry.decides(beta) && (beta == alpha + 1 || is_leaf)
}

/// A score with its plies counted from `ply` further on.
fn from_root(score: i32, ply: i32) -> i32 {
    if score.abs() > WON { score + score.signum() * ply } else { score }
}
