//! Gomoku, renju and their kin: boards without gravity that are too open to search to the end.
//!
//! Four searches share one pattern board. They take turns, with more nodes each round, until one of
//! them proves a value or the time is up.

mod advice;
pub(crate) mod engine;
mod findings;
mod guided;
pub(crate) mod lead;
mod memo;
mod moves;
pub(crate) mod network;
mod pattern;
pub(crate) mod position;
pub(crate) mod searcher;
pub(crate) mod shape;
#[cfg(test)]
mod tests;
mod vcf;
mod vct;

use inarow::{Cell, Game, Player};

use crate::budget::{Budget, Halt};
use crate::opinion::by_merit;
use crate::root::{Bounds, Root, win_in};
use engine::{Engine, Patience};
use guided::HOPEFUL;
use position::Position;
pub(crate) use position::suits;
pub(crate) use searcher::Memory;
use searcher::Searcher;

/// The nodes for one share of the first round.
const FIRST_ROUND: u64 = 200;
/// Above this score, the engine's move is worth trying to prove, even if it is no threat.
const PROMISING: i32 = 300;
/// A proof with quiet moves gets so many shares while threats alone may still win, and so many after that.
const GUIDED_SHARES: [u64; 2] = [4, 32];

/// How a round's nodes are shared.
#[derive(Clone, Copy)]
pub(crate) struct Shares {
    winning: u64,
    losing: u64,
    engine: u64,
    /// Whether the provers go on after the engine has done, and the engine after the provers.
    insists_on_proof: bool,
    insists_on_move: bool,
    patience: Patience,
}

impl Shares {
    pub const REVIEW: Self = Self {
        winning: 8,
        losing: 8,
        engine: 1,
        insists_on_proof: true,
        insists_on_move: false,
        patience: Patience::UntilForced,
    };
    pub const SOLVE: Self = Self { insists_on_move: true, ..Self::REVIEW };
    pub const ANALYSE: Self = Self { engine: 16, patience: Patience::Endless, ..Self::SOLVE };
    pub const PLAY: Self = Self {
        winning: 1,
        losing: 0,
        engine: 16,
        insists_on_proof: false,
        insists_on_move: true,
        patience: Patience::UntilObvious,
    };
}

/// Narrows the root's bounds, and gives the nodes that it took.
pub(crate) fn prove(
    root: &mut Root<'_>,
    shares: Shares,
    memory: &mut Memory,
    budget: &Budget<'_>,
) -> u64 {
    // The time that is kept for the other moves' proofs depends on how many are wanted.
    let eighths = match root.top() {
        _ if !budget.search.all_moves => 8,
        0 => 4,
        _ => 7,
    };
    let own = budget.share(eighths, 8);
    memory.scores.grow_older();
    let mut searcher = Searcher::new(Position::new(root.game.board(), root.mover), memory, own);
    if root.value().is_none() {
        searcher.set_budget(own.share(1, if shares.insists_on_proof { 4 } else { 8 }));
        searcher.prove_by_fours(root);
        searcher.set_budget(own);
    }
    if root.aim.is_some() {
        searcher.measure(root);
    } else if root.value().is_none()
        && let Some(winner) = searcher.prove_in_rounds(root, shares)
    {
        searcher.record(root, winner);
    }
    if budget.search.all_moves {
        searcher.set_budget(*budget);
        if root.top() == 0 {
            root.list(root.game.legal_moves());
        } else if root.value().is_some() {
            searcher.rate_other_moves(root);
        }
        searcher.prove_each_move(root);
    }
    searcher.nodes
}

/// Notes that `mover` wins by `cell`, so that the positions before need not prove it again.
pub(crate) fn remember_win(game: &Game, mover: Player, cell: Cell, memory: &mut Memory) {
    let position = Position::new(game.board(), mover);
    memory.remember_win(&position, mover, Some(position.point(cell)));
}

impl Searcher<'_> {
    /// Unless the search is weak, short wins are looked for first, so that one is preferred to a long one.
    fn prove_by_fours(&mut self, root: &mut Root<'_>) {
        let depths: &[u8] = if self.budget.search.weak { &[u8::MAX] } else { &[1, 2, 3, u8::MAX] };
        for &fours in depths {
            match self.within(self.budget.nodes / 4, |it| it.find_vcf(fours)) {
                Ok(Some(vcf)) => {
                    let line =
                        Vec::from_iter(vcf.line.iter().rev().map(|&it| self.position.cell(it)));
                    root.narrow(line[0], Bounds::at_least(win_in(2 * usize::from(fours) + 1)));
                    return root.add_line(root.mover, &line);
                }
                // Any win in three plies is by a four.
                Ok(None) => root.narrow_all(Bounds::at_most(win_in(5))),
                Err(Halt) => return,
            }
        }
    }

    /// Gives the winner, if one is proven. Nobody knows which search will succeed, so each has its share of
    /// every round, and the rounds grow. The engine comes first, since its score steers the others.
    fn prove_in_rounds(&mut self, root: &mut Root<'_>, shares: Shares) -> Option<Player> {
        let (mover, mut engine) = (root.mover, self.engine_for(root, shares.patience));
        let (mut may_win, mut may_lose, mut share) = (true, shares.losing > 0, FIRST_ROUND);
        let winner = loop {
            let left = self.budget.nodes.saturating_sub(self.nodes);
            let nodes = |shares: u64| (shares * share).min(left);
            _ = engine.deepen_together(self, nodes(shares.engine));
            self.advise(root, &engine);
            if may_win {
                match self.within(nodes(shares.winning), |it| it.wins_by_vct(mover)) {
                    Ok(true) => break Some(mover),
                    result => may_win = result.is_err(),
                }
            }
            if may_lose {
                // A mover who stands better seldom turns out to be lost.
                let losing = if may_win && engine.score() > 0 { 1 } else { shares.losing };
                match self.within(nodes(losing), Self::loses) {
                    Ok(true) => break Some(mover.opponent()),
                    result => may_lose = result.is_err(),
                }
            }
            let testing = if may_win { shares.winning.div_ceil(4) } else { shares.winning };
            let tested = self.within(nodes(testing), |it| it.test_best(&mut engine, root));
            if matches!(tested, Ok(true)) {
                break Some(mover);
            }
            // With a clear lead and no run of threats, a win may need quiet moves.
            let is_lopsided = shares.insists_on_proof && engine.score().abs() > HOPEFUL;
            let (leader, may_threaten) =
                if engine.score() > 0 { (mover, may_win) } else { (mover.opponent(), may_lose) };
            let guided = nodes(GUIDED_SHARES[usize::from(!may_threaten)]);
            if is_lopsided
                && matches!(
                    self.within(guided, |it| it.wins_with_quiet_moves(leader, share / 4)),
                    Ok(true)
                )
            {
                break Some(leader);
            }
            let is_proving =
                shares.insists_on_proof && (may_win || may_lose || is_lopsided || tested.is_err());
            let is_thinking =
                !engine.is_done() && (shares.insists_on_move || share < 32 * FIRST_ROUND);
            if !is_proving && !is_thinking || self.is_late || self.nodes >= self.budget.nodes {
                break None;
            }
            share = (share + share / 2).min(u32::MAX.into());
        };
        self.advise(root, &engine);
        let best = engine.best().map(|best| vec![self.position.cell(best)]);
        root.prefer(best.unwrap_or_else(|| by_merit(root.game, mover)));
        winner
    }

    /// Whether the engine's move is proven to win. Moves that are proven to lose are taken from it.
    fn test_best(&mut self, engine: &mut Engine, root: &mut Root<'_>) -> Result<bool, Halt> {
        while let Some(best) = engine.best() {
            self.play(best)?;
            let wins = engine.score() > PROMISING && self.loses()?;
            let loses = !wins && self.wins_by_vct(root.mover.opponent())?;
            self.position.undo();
            if wins {
                self.memory.remember_win(&self.position, root.mover, Some(best));
                return Ok(true);
            } else if !loses || !engine.discard(best) {
                break;
            }
            root.narrow(self.position.cell(best), Bounds::LOST);
        }
        Ok(false)
    }

    /// Tries each listed move, or an analysis's best ones, in rounds, so that a hard one does not take the time of the easy ones.
    fn prove_each_move(&mut self, root: &mut Root<'_>) {
        let (mover, weak) = (root.mover, self.budget.search.weak);
        let wanted = if root.top() == 0 { usize::MAX } else { root.top() };
        let moves = root.moves.iter_mut().take(wanted);
        let mut open = Vec::from_iter(moves.filter(|it| !it.bounds.is_settled(weak)));
        let (last_node, mut nodes) = (self.nodes.saturating_add(self.budget.nodes), FIRST_ROUND);
        while !open.is_empty() && !self.is_late && self.nodes < last_node {
            open.retain_mut(|it| {
                let Some(point) = it.cell.map(|cell| self.position.point(cell)) else {
                    return false;
                };
                let found = self.within(nodes, |searcher| {
                    searcher.play(point)?;
                    if searcher.wins_by_vct(mover)? {
                        return Ok(Bounds::WON);
                    }
                    Ok(if searcher.wins_by_vct(mover.opponent())? {
                        Bounds::LOST
                    } else {
                        Bounds::ANY
                    })
                });
                it.bounds.narrow(*found.as_ref().unwrap_or(&Bounds::ANY));
                if !weak && it.bounds.is_settled(true) {
                    it.bounds.narrow(self.short_bounds(point, it.bounds.lower > 0));
                }
                found.is_err()
            });
            nodes *= 2;
        }
    }
}
