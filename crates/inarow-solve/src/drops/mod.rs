//! Four in a row under gravity. A node works out all its moves at once, and settles as many as it can
//! by rule or from the table before it searches any.

mod bits;

use fearless_simd::{Level, Simd, dispatch};
use inarow::{Cell, Game, LineRule, Player, Rules};

use crate::search::Halt;
use crate::table::{INFINITY, Key, Table};
use crate::tree::{Tree, win_at};
use crate::worker::Worker;
pub(crate) use bits::Bits;
use bits::*;

/// For this many moves after the root, a position and its mirror image share an entry.
const MIRRORED_MOVES: i32 = 10;
/// With fewer empty cells, a move is searched sooner than the threads could agree on it.
const SHARED_CLOCK: i32 = 19;
/// With no more empty cells than this, a search is quicker than the table.
const UNSTORED_CLOCK: i32 = 8;
/// With no more than this, it does not pay to wait for every move's entry before searching any.
const UNCHECKED_CLOCK: i32 = 18;

/// With no more than this, an entry is soon of no use, and is kept in the thread's own table.
const NEAR_CLOCK: i32 = 16;

/// The bits that a game's board takes, if this search suits it.
pub(crate) fn bits_needed(game: &Game) -> Option<usize> {
    let (rules, codes) = (game.rules(), game.board().codes());
    let suits = rules.gravity()
        && rules.k() == 4
        && rules.rule() == LineRule::Freestyle
        && rules.rows() < 24
        && rules.cols() <= 32;
    let is_settled =
        || codes.iter().zip(&codes[rules.cols()..]).all(|(&mark, &below)| mark == 0 || below != 0);
    (suits && is_settled()).then(|| (rules.rows() + 1) * rules.cols())
}

/// A tree with at most `N` groups of eight columns, in boards of type `B`.
pub(crate) struct Drops<B, const N: usize> {
    rules: Rules,
    shape: Shape<B>,
    root: Node<B>,
    /// The columns from the middle outwards.
    columns: [[B; 8]; N],
    mirrored_until: i32,
}

impl<B: Bits, const N: usize> Drops<B, N> {
    pub fn new(game: &Game, mover: Player) -> Self {
        let (rules, shape) = (game.rules(), Shape::<B>::new(game.rules()));
        let marks = |player| {
            rules
                .cells()
                .filter(|&cell| game.board().get(cell) == Some(player))
                .fold(B::default(), |bits, cell| bits | shape.bit(cell))
        };
        let (own, other) = (marks(mover), marks(mover.opponent()));
        let empty = shape.cells ^ own ^ other;
        let root = Node {
            own,
            all: own | other,
            threats: shape.completions(other).0 & empty,
            clock: empty.count(),
        };
        let mut columns = Vec::from_iter(0..rules.cols() as u32);
        columns.sort_by_key(|col| (2 * col + 1).abs_diff(rules.cols() as u32));
        let may_meet_mirror = !(shape.mirror(own) & other).any() && root.all.count() <= 12;
        let mirrored_until = if may_meet_mirror { root.clock - MIRRORED_MOVES } else { INFINITY };
        let column = |at: usize| columns.get(at).map_or(B::default(), |&col| shape.column(col));
        let columns =
            std::array::from_fn(|group| std::array::from_fn(|lane| column(8 * group + lane)));
        Self { rules, shape, root, columns, mirrored_until }
    }

    /// The moves after which the opponent cannot win at once.
    #[inline(always)]
    fn safe_moves(&self, node: Node<B>) -> B {
        let playable = self.shape.playable(node.all);
        let urgent = playable & node.threats;
        let moves = match urgent.count() {
            0 => playable,
            1 => urgent,
            _ => B::default(),
        };
        moves & !(node.threats >> 1)
    }

    #[cold]
    fn or_mirrored(&self, (this, that): (B, B)) -> (B, B) {
        (this, that).min((self.shape.mirror(this), self.shape.mirror(that)))
    }

    /// The score of `node`, as for [`Tree::test`], where the mover may choose among `moves`.
    fn search<S: Simd>(
        &self,
        simd: S,
        worker: &mut Worker<'_>,
        node: Node<B>,
        moves: B,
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
        node: Node<B>,
        moves: B,
        beta: i32,
    ) -> Result<i32, Halt> {
        worker.count_node()?;
        let clock = node.clock;
        let (least, most) = (-win_at(clock - 3), win_at(clock - 4));
        if least >= beta || clock <= 2 {
            return Ok(least);
        }
        let (mut outlooks, mut tests) = ([Outlooks::default(); N], [0; 10]);
        for (group, outlook) in
            outlooks.iter_mut().enumerate().take(self.rules.cols().div_ceil(8).max(1))
        {
            *outlook = B::outlooks(simd, &self.shape, node, moves, &self.columns[group]);
            tests.iter_mut().zip(outlook.tests).for_each(|(all, mask)| *all |= mask << (8 * group));
        }
        let value = |part: usize, at: usize| outlooks[at / 8 % N].values[part][at % 8];
        let is_answered =
            tests[SAFE_REPLY] & !tests[TWICE_URGENT] & (tests[SAFE_BLOCK] | !tests[URGENT]);
        let mut open = tests[IS_MOVE];
        if open & !is_answered != 0 {
            return Ok(win_at(clock - 2));
        } else if most < beta {
            return Ok(most);
        }
        let (follows, mut best) = (open & !tests[FOLLOWING_MAY_LOSE], least);
        if follows & tests[FOLLOWING_WINS] != 0 && beta <= 1 {
            return Ok(1);
        } else if beta <= 0 && (follows | open & !tests[OTHER_ROOM]) != 0 {
            return Ok(0);
        } else if beta > 0 && open & !tests[OWN_ROOM] != 0 {
            (open, best) = (open & tests[OWN_ROOM], 0);
        }

        // A position with a forced reply is not worth an entry.
        let kept = if clock > UNSTORED_CLOCK {
            open & tests[TWO_SAFE_REPLIES] & !tests[URGENT]
        } else {
            0
        };
        let table = if clock > NEAR_CLOCK { worker.table } else { worker.near };
        let mut keys = [[Key::default(); 8]; N];
        let keys = keys.as_flattened_mut();
        for at in lanes(kept) {
            let pair = (value(KEY[0], at), value(KEY[1], at));
            let (this, that) =
                if clock > self.mirrored_until { self.or_mirrored(pair) } else { pair };
            keys[at % (8 * N)] = B::key(this, that);
            table.prefetch(simd, keys[at % (8 * N)]);
        }
        let mut known_best = -INFINITY;
        for at in lanes(if clock > UNCHECKED_CLOCK { kept } else { 0 }) {
            let (lower, upper) = table.bounds(keys[at % (8 * N)]);
            known_best = known_best.max(-upper);
            open &= !(u32::from(-lower < beta) << at);
            best = best.max(std::hint::select_unpredictable(-lower < beta, -lower, least));
        }
        if known_best >= beta {
            return Ok(known_best);
        }

        let team = worker.team.filter(|_| clock >= SHARED_CLOCK);
        let (mut put_off, mut may_put_off, mut tried_before) = (0, 0, 0);
        while open != 0 {
            let rank =
                |at: usize| self.rank(value(MERIT, at), at) & (open >> at & 1).wrapping_neg();
            let at = 31 - (0..8 * N).map(rank).fold(0, u32::max) as usize % 32;
            let next = node.after(moves & self.columns[at / 8 % N][at % 8], value(THREATS, at));
            let task = team.map(|team| (team, B::key(next.own, next.all)));
            open ^= 1 << at;
            if may_put_off >> at & 1 == 1 && task.is_some_and(|(team, task)| team.is_busy(task)) {
                put_off |= 1 << at;
            } else {
                task.inspect(|&(team, task)| team.set_busy(task, true));
                let key = (kept >> at & 1 == 1).then_some((table, keys[at % (8 * N)]));
                let score = -self.visit(simd, worker, next, key, 1 - beta)?;
                task.inspect(|&(team, task)| team.set_busy(task, false));
                if score >= beta {
                    return Ok(score);
                }
                best = best.max(score);
            }
            // The first move is never put off, and no move twice.
            may_put_off = open & !tried_before;
            if open == 0 {
                (open, tried_before, put_off) = (put_off, put_off, 0);
            }
        }
        Ok(best)
    }

    /// A move's place in the order: by merit, and then from the middle outwards.
    #[inline(always)]
    fn rank(&self, merit: B, at: usize) -> u32 {
        (merit.low().wrapping_sub(at as u32)) << 5 | (31 - at as u32)
    }

    /// [`search`](Self::search), by way of the table if the node has a key.
    #[inline(always)]
    fn visit<S: Simd>(
        &self,
        simd: S,
        worker: &mut Worker<'_>,
        node: Node<B>,
        key: Option<(&Table, Key)>,
        beta: i32,
    ) -> Result<i32, Halt> {
        // An earlier move's search, or another thread's, may have settled it by now.
        let known = key.map_or((-INFINITY, INFINITY), |(table, key)| table.bounds(key));
        if known.0 >= beta || known.1 < beta {
            return Ok(if known.0 >= beta { known.0 } else { known.1 });
        }
        let start = worker.nodes;
        let score = self.search(simd, worker, node, self.safe_moves(node), beta)?;
        key.inspect(|&(table, key)| worker.store(table, key, known, score, beta, start));
        Ok(score)
    }

    fn wins_at_once(&self, cell: B) -> bool {
        (self.shape.completions(self.root.own).0 & cell).any()
    }
}

/// The places of the bits that are set.
#[inline(always)]
fn lanes(mut mask: u32) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let at = (mask != 0).then(|| mask.trailing_zeros() as usize)?;
        mask &= mask - 1;
        Some(at)
    })
}

impl<B: Bits> Node<B> {
    /// The opponent's position after a move that leaves these `threats`.
    #[inline(always)]
    fn after(self, cell: B, threats: B) -> Self {
        Self { own: self.all ^ self.own, all: self.all | cell, threats, clock: self.clock - 1 }
    }
}

impl<B: Bits, const N: usize> Tree for Drops<B, N> {
    fn clock(&self) -> i32 {
        self.root.clock
    }

    fn moves(&self) -> Vec<Option<Cell>> {
        let (playable, safe) = (self.shape.playable(self.root.all), self.safe_moves(self.root));
        let cells = self.rules.cells().filter(|&cell| (self.shape.bit(cell) & playable).any());
        let mut cells = Vec::from_iter(cells.map(Some));
        cells.sort_by_cached_key(|cell| {
            let bit = cell.map_or(playable, |cell| self.shape.bit(cell));
            let merit = self.shape.outlook(self.root, bit).0[MERIT];
            let at = self
                .columns
                .as_flattened()
                .iter()
                .position(|&column| (column & bit).any())
                .unwrap_or(0);
            (!self.wins_at_once(bit), !(safe & bit).any(), !self.rank(merit, at))
        });
        cells
    }

    fn test(&self, worker: &mut Worker<'_>, cell: Option<Cell>, beta: i32) -> Result<i32, Halt> {
        let (clock, cell) =
            (self.root.clock, cell.map_or(B::default(), |cell| self.shape.bit(cell)));
        if self.wins_at_once(cell) {
            Ok(win_at(clock))
        } else if !(self.safe_moves(self.root) & cell).any() {
            Ok(-win_at(clock - 1))
        } else {
            dispatch!(Level::new(), simd => self.search(simd, worker, self.root, cell, beta))
        }
    }
}
