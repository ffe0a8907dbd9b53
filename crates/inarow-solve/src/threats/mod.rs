//! Gomoku, renju and their kin: boards without gravity that are too open to search to the end.
//!
//! Four searches share one pattern board. They take turns, with more nodes each round, until one of
//! them proves a value or the time is up.

mod engine;
#[cfg(test)]
mod fit;
mod fours;
mod guided;
mod line;
mod memo;
mod pattern;
mod position;
mod proof;
mod searcher;
mod shape;
#[cfg(test)]
mod tests;

use inarow::{Cell, Game, Player, Rules, Status};

use crate::forcing::{by_merit, finished};
use crate::search::{Halt, Limit};
use crate::solution::{MoveValue, Solution};
use engine::Engine;
use guided::HOPEFUL;
use position::{Point, Position};
pub(crate) use searcher::Memory;
use searcher::Searcher;
use shape::{FITTED, kind};

/// The nodes for one share of the first round.
const FIRST_ROUND: u64 = 200;
/// Without a time limit, a search gives up after so many nodes.
const UNTIMED_NODES: u64 = 4_000_000;
/// Above this score, the engine's move is worth trying to prove, even if it is no threat.
const PROMISING: i32 = 300;
/// A proof with quiet moves gets so many shares while threats alone may still win, and so many after that.
const GUIDED_SHARES: [u64; 2] = [4, 32];

/// How a round's nodes are shared, and when to stop.
#[derive(Clone, Copy)]
pub(crate) struct Effort {
    winning: u64,
    losing: u64,
    engine: u64,
    /// Whether the engine goes on after the provers have given up.
    uses_time: bool,
    most_nodes: Option<u64>,
}

impl Effort {
    pub const SOLVE: Self =
        Self { winning: 8, losing: 8, engine: 1, uses_time: true, most_nodes: None };
    pub const REVIEW: Self = Self { uses_time: false, ..Self::SOLVE };
    pub const PLAY: Self = Self { winning: 1, losing: 0, engine: 8, ..Self::SOLVE };

    pub fn within(self, nodes: u64) -> Self {
        Self { most_nodes: Some(self.most_nodes.map_or(nodes, |most| most.min(nodes))), ..self }
    }

    pub fn most_nodes(self) -> Option<u64> {
        self.most_nodes
    }

    pub fn is_for_play(self) -> bool {
        self.losing == 0
    }
}

pub(crate) fn suits(rules: Rules) -> bool {
    Position::suits(rules)
}

/// The solution, and the nodes that it took.
pub(crate) fn solve(
    game: &Game,
    mover: Player,
    memory: &mut Memory,
    limit: &Limit<'_>,
    effort: Effort,
) -> (Solution, u64) {
    let own = if limit.search.all_moves { limit.share(2) } else { *limit };
    let mut searcher = Searcher::new(Position::new(game.board(), mover, &FITTED), memory, own);
    let untimed = limit.search.time.is_none().then_some(UNTIMED_NODES);
    let nodes = effort.most_nodes.or(untimed).unwrap_or(u64::MAX);
    let mut solution = searcher
        .solve_by_fours(game, nodes / 4, if effort.is_for_play() { 8 } else { 4 })
        .unwrap_or_else(|| searcher.solve_in_rounds(game, effort, nodes));
    if limit.search.all_moves {
        searcher.set_limit(*limit);
        solution = solution.with_options(searcher.options(nodes), mover);
    }
    (solution, searcher.nodes)
}

/// Notes that `mover` wins by `cell`, so that the positions before need not prove it again.
pub(crate) fn remember_win(
    game: &Game,
    mover: Player,
    cell: Cell,
    memory: &mut Memory,
    limit: &Limit<'_>,
) {
    let mut searcher = Searcher::new(Position::new(game.board(), mover, &FITTED), memory, *limit);
    searcher.remember_win(mover, Some(searcher.position.point(cell)));
}

impl Searcher<'_> {
    /// Unless the search is weak, short wins are looked for first, so that one is preferred to a long one.
    /// The longest get one part in `parts` of the time.
    fn solve_by_fours(&mut self, game: &Game, nodes: u64, parts: u32) -> Option<Solution> {
        let (limit, mover) = (self.limit, self.position.mover);
        if let Some(five) = self.position.points(kind::FIVE, 0).next() {
            return Some(Solution::forced(mover, Some(1), vec![self.position.cell(five)]));
        }
        self.set_limit(limit.share(parts));
        let depths: &[u8] = if limit.search.weak { &[u8::MAX] } else { &[1, 2, 3, u8::MAX] };
        let found = depths.iter().find_map(|&fours| {
            Some((fours, self.within(nodes, |it| it.win_by_fours(fours)).ok().flatten()?))
        });
        self.set_limit(limit);
        let (fours, run) = found?;
        let line = run.line.iter().rev().map(|&point| self.position.cell(point));
        // Any win in three plies is by a four, so none was missed.
        let plies = (fours <= 2).then_some(2 * usize::from(fours) + 1);
        let solution = Solution::forced(mover, plies, finished(game, mover, line.collect())?);
        Some(Solution { forcing: solution.forcing.filter(|_| !run.branches), ..solution })
    }

    fn root_moves(&mut self, game: &Game) -> Vec<Point> {
        let mut moves = self.listed_moves();
        if moves.is_empty() {
            let mover = self.position.mover;
            let is_legal = |&point: &Point| self.position.allows(point);
            let any = || Some(self.position.point(*by_merit(game, mover).first()?));
            moves.extend(self.position.points(0, kind::FIVE).find(is_legal).or_else(any));
        }
        moves
    }

    fn solve_in_rounds(&mut self, game: &Game, effort: Effort, most_nodes: u64) -> Solution {
        let (mover, mut engine) = (self.position.mover, Engine::new(self.root_moves(game)));
        let (mut may_win, mut may_lose, mut share) = (true, effort.losing > 0, FIRST_ROUND);
        loop {
            let left = most_nodes.saturating_sub(self.nodes);
            let nodes = |shares: u64| (shares * share).min(left);
            _ = self.within(nodes(effort.engine), |it| engine.deepen(it));
            if may_win {
                match self.within(nodes(effort.winning), |it| it.wins_by_threats(mover)) {
                    Ok(true) => return self.proven(game, mover, None),
                    result => may_win = result.is_err(),
                }
            }
            if may_lose {
                match self.within(
                    nodes(if may_win && engine.score > 0 { 1 } else { effort.losing }),
                    Self::loses,
                ) {
                    Ok(true) => return self.proven(game, mover.opponent(), engine.best()),
                    result => may_lose = result.is_err(),
                }
            }
            let tried = self.within(
                nodes(if may_win { effort.winning.div_ceil(4) } else { effort.winning }),
                |it| it.try_best(&mut engine),
            );
            if matches!(tried, Ok(true)) {
                return self.proven(game, mover, None);
            }
            let is_lopsided = !effort.is_for_play() && engine.score.abs() > HOPEFUL;
            if is_lopsided {
                let (leader, may_threaten, otherwise) = match engine.score > 0 {
                    true => (mover, may_win, None),
                    false => (mover.opponent(), may_lose, engine.best()),
                };
                let most = nodes(GUIDED_SHARES[usize::from(!may_threaten)]);
                if let Ok(true) =
                    self.within(most, |it| it.wins_with_quiet_moves(leader, share / 4))
                {
                    return self.proven(game, leader, otherwise);
                }
            }
            let is_proving =
                !effort.is_for_play() && (may_win || may_lose || is_lopsided || tried.is_err());
            let is_thinking = !engine.is_done() && (effort.uses_time || share < 32 * FIRST_ROUND);
            if !is_proving && !is_thinking || self.is_late || self.nodes >= most_nodes {
                let best = engine.best().map(|point| self.position.cell(point));
                return Solution { best, ..Solution::default() };
            }
            share = (share + share / 2).min(u32::MAX.into());
        }
    }

    /// Whether the engine's move is proven to win. Moves that are proven to lose are taken from it.
    fn try_best(&mut self, engine: &mut Engine) -> Result<bool, Halt> {
        let mover = self.position.mover;
        while let Some(best) = engine.best() {
            self.play(best)?;
            let wins = engine.score > PROMISING && self.loses()?;
            let loses = !wins && self.wins_by_threats(mover.opponent())?;
            self.position.undo();
            if wins {
                self.remember_win(mover, Some(best));
                return Ok(true);
            } else if !loses || !engine.discard(best) {
                break;
            }
        }
        Ok(false)
    }

    /// The value of every legal move, as far as so many nodes show.
    fn options(&mut self, most_nodes: u64) -> Vec<MoveValue> {
        let mut open = self.position.legal_moves();
        let unknown =
            |&point| MoveValue { cell: self.position.cell(point), value: None, plies: None };
        let (mut options, last_node) =
            (Vec::from_iter(open.iter().map(unknown)), self.nodes.saturating_add(most_nodes));
        let (all, mut nodes) = (open.clone(), FIRST_ROUND);
        while !open.is_empty() && !self.is_late && self.nodes < last_node {
            open.retain(|&point| {
                let found = self.within(nodes, |it| it.winner_after(point));
                if let (Ok(Some(winner)), Ok(at)) = (&found, all.binary_search(&point)) {
                    options[at].value = Some(Status::Won(*winner));
                    options[at].plies = self.plies_after(point, *winner);
                }
                found.is_err()
            });
            nodes *= 2;
        }
        options
    }

    fn winner_after(&mut self, point: Point) -> Result<Option<Player>, Halt> {
        let mover = self.position.mover;
        if self.position.is(point, mover, kind::FIVE) {
            return Ok(Some(mover));
        }
        self.play(point)?;
        for player in [mover, mover.opponent()] {
            if self.wins_by_threats(player)? {
                return Ok(Some(player));
            }
        }
        Ok(None)
    }
}
