//! The best move when nothing is proven: principal variation search with wins by fours at the leaves. It
//! prunes freely, so even a winning score is only an opinion.

use super::position::Point;
use super::searcher::Searcher;
use super::shape::kind;
use crate::budget::Halt;

/// A win scores this, less the plies to it.
const WIN: i32 = 30_000;
/// Scores beyond this are wins.
pub(crate) const WON: i32 = WIN - 1000;
/// A win by fours is scored as if it took so many plies.
const FOURS_PLIES: i32 = 12;
const MOST_PLIES: usize = 100;
/// Depth is counted in parts of a ply, since a reply to an open three takes only some.
const PLY: i32 = 4;
const PRESSED_PLY: i32 = 2;
const MOST_DEPTH: i32 = 40 * PLY;
/// How far a score may move in one ply.
const FUTILITY: i32 = 70;
/// So many moves are tried even next to the leaves.
const FEWEST_MOVES: i32 = 4;
/// With less depth, a four that does not stop an open three only pushes it over the horizon.
const IDLE_FOUR_PLIES: i32 = 3;
const ASPIRATION: i32 = 40;
/// Ranks above any merit.
const STORED_RANK: i32 = 1 << 20;

#[derive(Clone, Copy, Default, PartialEq)]
enum Bound {
    #[default]
    Upper,
    Lower,
    Exact,
}

#[derive(Clone, Copy, Default)]
pub(crate) struct ScoreEntry {
    score: i16,
    best: Point,
}

/// An entry's depth and bound are kept as its work, so that the shallowest goes first.
fn work(depth: i32, bound: Bound) -> u64 {
    4 * depth as u64 + bound as u64
}

/// The state of iterative deepening, which can be taken up again after a halt.
pub(crate) struct Engine {
    /// The best first.
    moves: Vec<Point>,
    pub score: i32,
    depth: i32,
}

impl Engine {
    pub fn new(moves: Vec<Point>) -> Self {
        Self { moves, score: 0, depth: PLY }
    }

    pub fn best(&self) -> Option<Point> {
        self.moves.first().copied()
    }

    /// Whether to search on would change nothing.
    pub fn is_done(&self) -> bool {
        self.moves.len() < 2
            || self.depth > MOST_DEPTH
            || self.score.abs() > WON && self.depth > 16 * PLY
    }

    /// Leaves out a move that is proven to lose, and says so; unless it is the last.
    pub fn discard(&mut self, point: Point) -> bool {
        let has_others = self.moves.len() > 1;
        self.moves.retain(|&it| it != point || !has_others);
        has_others
    }

    pub fn deepen(&mut self, searcher: &mut Searcher<'_>) -> Result<(), Halt> {
        while !self.is_done() {
            let (mut alpha, mut beta) = (self.score - ASPIRATION, self.score + ASPIRATION);
            for margin in (1..).map(|tries| ASPIRATION << (2 * tries)) {
                match self.search_root(searcher, alpha.max(-WIN), beta.min(WIN))? {
                    score if score <= alpha => alpha = score - margin,
                    score if score >= beta => beta = score + margin,
                    score => {
                        self.score = score;
                        break;
                    }
                }
            }
            self.depth += PLY;
        }
        Ok(())
    }

    fn search_root(
        &mut self,
        searcher: &mut Searcher<'_>,
        mut alpha: i32,
        beta: i32,
    ) -> Result<i32, Halt> {
        let mut best = -WIN;
        for at in 0..self.moves.len() {
            let reduction = reduction(self.depth, at) / 2;
            let score =
                searcher.try_move(self.moves[at], at, self.depth - PLY, reduction, alpha, beta)?;
            best = best.max(score);
            if score > alpha {
                self.moves[..=at].rotate_right(1);
                alpha = score;
            }
            if score >= beta {
                break;
            }
        }
        Ok(best)
    }
}

/// Late move reductions.
fn reduction(depth: i32, tried: usize) -> i32 {
    let log = |number: usize| (number as f32).ln();
    (log((depth / PLY).max(1) as usize) * log(tried + 1) * (PLY / 2) as f32) as i32
}

impl Searcher<'_> {
    /// The legal moves that are worth a search, the most promising first.
    pub fn listed_moves(&mut self) -> Vec<Point> {
        self.list_moves(None);
        self.moves.sort_by_key(|it| -it.0);
        self.moves.drain(..).map(|it| it.1).filter(|&point| self.position.allows(point)).collect()
    }

    /// Puts the moves that are worth a search, with their ranks, at the end of `moves`.
    fn list_moves(&mut self, stored: Option<Point>) {
        let (position, other) = (&self.position, self.position.mover.opponent());
        let ranked = |it| (if Some(it) == stored { STORED_RANK } else { position.merit(it) }, it);
        if position.has(other, kind::FIVE) {
            self.moves.extend(position.blocks().into_iter().flatten().map(ranked));
        } else {
            let kinds = if self.position.faces_open_three() { kind::FOUR } else { kind::TWO };
            self.moves.extend(position.points(kinds, kinds).map(ranked));
        }
    }

    /// The score of a move. All but the first are tried with a null window, and less deeply, at first.
    fn try_move(
        &mut self,
        point: Point,
        tried: usize,
        depth: i32,
        reduction: i32,
        alpha: i32,
        beta: i32,
    ) -> Result<i32, Halt> {
        self.play(point)?;
        let mut score = alpha + 1;
        if tried > 0 && reduction > 0 {
            score = -self.search(depth - reduction, -alpha - 1, -alpha)?;
        }
        if tried > 0 && score > alpha {
            score = -self.search(depth, -alpha - 1, -alpha)?;
        }
        if tried == 0 || score > alpha && score < beta {
            score = -self.search(depth, -beta, -alpha)?;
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
        let (guess, faces_open_three) =
            (self.position.evaluate().clamp(1 - WON, WON - 1), self.position.faces_open_three());
        let plies = (depth + PLY - 1) / PLY;
        let is_leaf = depth <= 0 || self.position.ply() > MOST_PLIES;
        let margin = FUTILITY * plies;
        let is_null_window = beta == alpha + 1 && beta.abs() < WON;
        if is_leaf || is_null_window && guess + 2 * margin + FUTILITY < alpha && !faces_open_three {
            return Ok(if guess < beta && self.quick_vcf(None)? {
                WIN - ply - FOURS_PLIES
            } else {
                guess
            });
        } else if is_null_window && !faces_open_three && guess - margin >= beta {
            return Ok(guess);
        }
        let stored = self.memory.scores.get(self.position.hash);
        if let Some((entry, work)) =
            stored.filter(|it| it.1 as i32 / 4 >= depth && beta == alpha + 1)
        {
            let score = from_root(entry.score.into(), -ply);
            if work % 4 != if score >= beta { Bound::Upper } else { Bound::Lower } as u32 {
                return Ok(score);
            }
        }
        if stored.is_none() && self.quick_vcf(None)? {
            return Ok(WIN - ply - FOURS_PLIES);
        }
        self.search_moves(depth.max(1), alpha, beta, stored.map(|it| it.0.best))
    }

    /// A forced reply takes no depth.
    fn block(&mut self, depth: i32, alpha: i32, beta: i32) -> Result<i32, Halt> {
        let mut best = -WIN + self.position.ply() as i32 + 2;
        for point in self.position.blocks().into_iter().flatten() {
            best = best.max(self.try_move(point, 0, depth, 0, alpha, beta)?);
        }
        Ok(best)
    }

    fn search_moves(
        &mut self,
        depth: i32,
        first_alpha: i32,
        beta: i32,
        stored: Option<Point>,
    ) -> Result<i32, Halt> {
        let (first, faces_open_three, ply) =
            (self.moves.len(), self.position.faces_open_three(), self.position.ply() as i32);
        self.list_moves(stored);
        let (mover, plies) = (self.position.mover, (depth + PLY - 1) / PLY);
        let most_moves = (FEWEST_MOVES + plies * (plies + 1)) as usize;
        let (mut alpha, mut best, mut tried) = (first_alpha, (-WIN + ply + 4, 0), 0);
        let mut at = first;
        while let Some((_, point)) = self.pick(at) {
            at += 1;
            let is_idle_four = self.position.is(point, mover, kind::FOUR)
                && !self.position.is(point, mover.opponent(), kind::FOUR);
            // Move-count pruning, once some move is known not to lose.
            if tried >= most_moves * if best.0 > -WON { 1 } else { 4 } && !faces_open_three {
                break;
            } else if faces_open_three && is_idle_four && plies < IDLE_FOUR_PLIES && best.0 > -WON
                || !self.position.allows(point)
            {
                continue;
            }
            let next = depth - if faces_open_three && !is_idle_four { PRESSED_PLY } else { PLY };
            let reduction =
                if faces_open_three && !is_idle_four { 0 } else { reduction(depth, tried) };
            let score = self.try_move(point, tried, next, reduction, alpha, beta)?;
            tried += 1;
            best = if score > best.0 || tried == 1 { (score, point) } else { best };
            alpha = alpha.max(score);
            if score >= beta {
                break;
            }
        }
        self.moves.truncate(first);
        if tried == 0 && !faces_open_three {
            return Ok(0);
        }
        let bound = match best.0 {
            score if score >= beta => Bound::Lower,
            score if score > first_alpha => Bound::Exact,
            _ => Bound::Upper,
        };
        let entry = ScoreEntry {
            score: from_root(best.0, ply) as i16,
            best: if bound == Bound::Upper { stored.unwrap_or(best.1) } else { best.1 },
        };
        self.memory.scores.put(self.position.hash, entry, work(depth, bound));
        Ok(best.0)
    }
}

/// A score with its plies counted from `ply` further on.
fn from_root(score: i32, ply: i32) -> i32 {
    if score.abs() > WON { score + score.signum() * ply } else { score }
}
