//! The null-window search. A node works out all its moves at once, and settles as many as it can by rule
//! or from the table before it searches any. A set of moves is a mask, with a bit for each column.

use std::hint::select_unpredictable;
use std::ops::ControlFlow::{self, Break, Continue};

use fearless_simd::{Simd, mask32x8, prelude::*, u32x8};

use super::Drops;
use super::outlook::{Facts, Node, Outlooks};
use super::word::{LANES, Word};
use crate::budget::Halt;
use crate::exact::table::{INFINITY, Key, Table};
use crate::exact::tree::win_at;
use crate::exact::worker::Worker;

/// With fewer empty cells, a move is searched sooner than the threads could agree on it.
const FEWEST_SHARED: i32 = 19;
/// With fewer, it does not pay to wait for every move's entry before searching any.
const FEWEST_PROBED: i32 = 19;
/// With fewer, an entry is soon of no use, and is kept in the thread's own table.
const FEWEST_IN_MAIN_TABLE: i32 = 17;
/// With fewer, a search is quicker than the table.
const FEWEST_STORED: i32 = 9;
/// The low bits of a rank hold the move's place.
const PLACE_BITS: u32 = 5;
const LAST_PLACE: u32 = (1 << PLACE_BITS) - 1;

/// A node while it is searched. It borrows its arrays, so that the rest can stay in registers.
struct Expansion<'a, W, const N: usize> {
    node: Node<W>,
    moves: W,
    beta: i32,
    outlooks: &'a [Outlooks<W>; N],
    /// The moves that are not yet refuted.
    open: u32,
    /// An upper bound on the others.
    best: i32,
    /// The moves that have an entry in `table`, under their `keys`.
    stored: u32,
    keys: &'a mut [[Key; LANES]; N],
    table: &'a Table,
}

/// The places of the bits that are set.
#[inline(always)]
fn places(mut mask: u32) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let at = (mask != 0).then(|| mask.trailing_zeros() as usize)?;
        mask &= mask - 1;
        Some(at)
    })
}

/// A move's rank: by merit, and then from the middle outwards.
#[inline(always)]
pub(super) fn rank(merit: impl Word, at: usize) -> u32 {
    (merit.into() as u32).wrapping_sub(at as u32) << PLACE_BITS | (LAST_PLACE - at as u32)
}

impl<W: Word, const N: usize> Expansion<'_, W, N> {
    #[inline(always)]
    fn of(&self, at: usize) -> (&Outlooks<W>, usize) {
        (&self.outlooks[at / LANES % N], at % LANES)
    }

    #[inline(always)]
    fn key(&self, at: usize) -> Key {
        self.keys[at / LANES % N][at % LANES]
    }

    /// A move that leaves no safe reply wins. Claimeven is a strategy that the player can really follow,
    /// so what it secures is a lower bound. A player with no room for a four can at best draw.
    #[inline(always)]
    fn apply_rules(&mut self, facts: &Facts<u32>) -> ControlFlow<i32> {
        let (open, beta, empty) = (self.open, self.beta, self.node.empty);
        let is_answered =
            facts.safe_reply & !facts.twice_urgent & (facts.safe_block | !facts.urgent);
        let holds = open & !facts.claimeven_may_lose;
        if open & !is_answered != 0 {
            return Break(win_at(empty - 2));
        } else if win_at(empty - 4) < beta {
            return Break(win_at(empty - 4));
        } else if beta <= 1 && holds & facts.claimeven_wins != 0 {
            return Break(1);
        } else if beta <= 0 && (holds | open & !facts.other_room) != 0 {
            return Break(0);
        } else if beta > 0 && open & !facts.own_room != 0 {
            (self.open, self.best) = (open & facts.own_room, 0);
        }
        Continue(())
    }

    /// Enhanced transposition cut-offs: a child's stored bounds, negated, are bounds on its move, and may
    /// settle the node before any move is searched.
    #[inline(always)]
    fn probe(&mut self) -> ControlFlow<i32> {
        let mut proven = -INFINITY;
        for at in places(self.stored) {
            let (lower, upper) = self.table.bounds(self.key(at));
            let is_refuted = -lower < self.beta;
            proven = proven.max(-upper);
            self.open &= !(u32::from(is_refuted) << at);
            self.best = self.best.max(select_unpredictable(is_refuted, -lower, -INFINITY));
        }
        if proven >= self.beta { Break(proven) } else { Continue(()) }
    }

    /// Takes the most promising move out of those that are open. A vector keeps branches out of it.
    #[inline(always)]
    fn take_best<S: Simd>(&mut self, simd: S) -> usize {
        let mut best = u32x8::splat(simd, 0);
        for (first, outlooks) in (0..).step_by(LANES).zip(self.outlooks) {
            let ranks = u32x8::from_fn(simd, |lane| rank(outlooks.merit[lane], first + lane));
            let is_open = mask32x8::from_bitmask(simd, u64::from(self.open >> first));
            best = is_open.select(best.max(ranks), best);
        }
        let at = (LAST_PLACE - (best.reduce_max() & LAST_PLACE)) as usize;
        debug_assert!(self.open >> at & 1 == 1);
        self.open ^= 1 << at;
        at
    }
}

impl<W: Word, const N: usize> Drops<W, N> {
    /// The score of `node`, as for [`Tree::test`](crate::exact::tree::Tree::test), where the mover may choose
    /// among `moves`, none of which loses at once.
    pub(super) fn search<S: Simd>(
        &self,
        simd: S,
        worker: &mut Worker<'_>,
        node: Node<W>,
        moves: W,
        beta: i32,
    ) -> Result<i32, Halt> {
        simd.vectorize(
            #[inline(always)]
            || self.expand(simd, worker, node, moves, beta),
        )
    }

    #[inline(always)]
    fn expand<S: Simd>(
        &self,
        simd: S,
        worker: &mut Worker<'_>,
        node: Node<W>,
        moves: W,
        beta: i32,
    ) -> Result<i32, Halt> {
        debug_assert!(moves.any() && moves & self.safe_moves(node) == moves);
        debug_assert_eq!((self.geometry.layout.cells ^ node.board.all).count(), node.empty);
        worker.count_node()?;
        // Mate-distance pruning: after a safe move, the soonest loss is two moves off.
        let least = -win_at(node.empty - 3);
        if least >= beta || node.empty <= 2 {
            return Ok(least);
        }
        let outlooks = &mut [Outlooks::default(); N];
        let facts = self.look_ahead(simd, node, moves, outlooks);
        let table = if node.empty >= FEWEST_IN_MAIN_TABLE { worker.table } else { worker.near };
        let keys = &mut [[Key::default(); LANES]; N];
        let mut it = Expansion {
            node,
            moves,
            beta,
            outlooks,
            open: facts.is_move,
            best: least,
            stored: 0,
            keys,
            table,
        };
        if let Break(score) = it.apply_rules(&facts) {
            return Ok(score);
        }
        self.make_keys(simd, &mut it, &facts);
        if node.empty >= FEWEST_PROBED
            && let Break(score) = it.probe()
        {
            return Ok(score);
        }
        self.search_moves(simd, worker, &mut it)
    }

    /// It fills the caller's array, since to return one would cost a call of `memcpy` at every node.
    #[inline(always)]
    fn look_ahead<S: Simd>(
        &self,
        simd: S,
        node: Node<W>,
        moves: W,
        outlooks: &mut [Outlooks<W>; N],
    ) -> Facts<u32> {
        let mut facts = Facts::default();
        for (group, outlook) in
            outlooks.iter_mut().enumerate().take(self.rules.cols().div_ceil(LANES).max(1))
        {
            W::outlooks(simd, &self.geometry, node, moves, &self.columns[group], outlook);
            facts = facts.or(outlook.facts.map(|mask| mask << (LANES * group)));
        }
        facts
    }

    /// Gives a key to each move that leaves a choice of replies, and starts to fetch its entry.
    #[inline(always)]
    fn make_keys<S: Simd>(&self, simd: S, it: &mut Expansion<'_, W, N>, facts: &Facts<u32>) {
        if it.node.empty >= FEWEST_STORED {
            it.stored = it.open & facts.two_safe_replies & !facts.urgent;
        }
        for at in places(it.stored) {
            let (outlooks, lane) = it.of(at);
            let halves = (outlooks.key[0][lane], outlooks.key[1][lane]);
            let (this, that) =
                if it.node.empty > self.mirrored_until { self.or_mirrored(halves) } else { halves };
            it.keys[at / LANES % N][lane] = W::key(this, that);
            it.table.prefetch(simd, it.key(at));
        }
    }

    #[cold]
    fn or_mirrored(&self, (this, that): (W, W)) -> (W, W) {
        let mirror = |bits| self.geometry.layout.mirror(bits, self.rules.cols());
        (this, that).min((mirror(this), mirror(that)))
    }

    /// Searches the open moves until one reaches beta. Threads share them by ABDADA: after the first, a
    /// move that another thread is busy with is put off, once, to the end.
    #[inline(always)]
    fn search_moves<S: Simd>(
        &self,
        simd: S,
        worker: &mut Worker<'_>,
        it: &mut Expansion<'_, W, N>,
    ) -> Result<i32, Halt> {
        let team = worker.team.filter(|_| it.node.empty >= FEWEST_SHARED);
        let (mut put_off, mut may_put_off, mut tried_before) = (0, 0, 0);
        while it.open != 0 {
            let at = it.take_best(simd);
            let ((outlooks, lane), cell) =
                (it.of(at), it.moves & self.columns[at / LANES % N][at % LANES]);
            let next = Node {
                board: it.node.board.after(cell),
                threats: outlooks.threats[lane],
                empty: it.node.empty - 1,
            };
            let task = team.map(|team| (team, W::key(next.board.own, next.board.all)));
            if may_put_off >> at & 1 == 1 && task.is_some_and(|(team, task)| team.is_busy(task)) {
                put_off |= 1 << at;
            } else {
                task.inspect(|&(team, task)| team.set_busy(task, true));
                let entry = (it.stored >> at & 1 == 1).then_some((it.table, it.key(at)));
                let score = -self.visit(simd, worker, next, entry, 1 - it.beta)?;
                task.inspect(|&(team, task)| team.set_busy(task, false));
                if score >= it.beta {
                    return Ok(score);
                }
                it.best = it.best.max(score);
            }
            may_put_off = it.open & !tried_before;
            if it.open == 0 {
                (it.open, tried_before, put_off) = (put_off, put_off, 0);
            }
        }
        debug_assert!(it.best < it.beta);
        Ok(it.best)
    }

    /// [`search`](Self::search), by way of the table if the node has an entry.
    #[inline(always)]
    fn visit<S: Simd>(
        &self,
        simd: S,
        worker: &mut Worker<'_>,
        node: Node<W>,
        entry: Option<(&Table, Key)>,
        beta: i32,
    ) -> Result<i32, Halt> {
        // An earlier move's search, or another thread's, may have settled it by now.
        let known = entry.map_or((-INFINITY, INFINITY), |(table, key)| table.bounds(key));
        if known.0 >= beta || known.1 < beta {
            return Ok(if known.0 >= beta { known.0 } else { known.1 });
        }
        let start = worker.nodes;
        let score = self.search(simd, worker, node, self.safe_moves(node), beta)?;
        entry.inspect(|&(table, key)| worker.store(table, key, known, score, beta, start));
        Ok(score)
    }
}
