//! The pattern board: for each empty point and each player, what a stone there would make. A move
//! updates only the points in line with it, and a log restores them.

use inarow::{Board, Cell, LineRule, Player, Rules};

use super::pattern::{EDGE, EMPTY, LENGTHS, Pattern, Patterns};
use super::shape::{COUNTED, MOST_COUNT, PARTS, Rating, Shape, Shapes, kind, patterns, sort};
use crate::chance::mix;

/// A cell's place in reading order.
pub(crate) type Point = u16;

/// A line is held in 128 bits, two for each cell, after this many cells of edge.
const PADDING: usize = 2 * *LENGTHS.end();
pub(crate) const MOST_SIDE: usize = 64 - PADDING;
/// The low bit of every cell.
const LOW_BITS: u64 = 0x5555_5555_5555_5555;
/// Turns the hash at every move, so that it tells who is to move.
const TURN: u128 = 0x9e37_79b9_7f4a_7c15;

/// Sums over one player's points.
#[derive(Clone, Copy, Default)]
struct Totals {
    /// Sixteen bits for each kind that is counted.
    counts: u64,
    mover: i32,
    waiter: i32,
}

impl Totals {
    #[inline(always)]
    fn replace(&mut self, old: Rating, new: Rating) {
        let spread = |kinds: u8| (u64::from(kinds & 15) * 0x2000_4000_8001) & 0x1_0001_0001_0001;
        self.counts = self.counts + spread(new.kinds) - spread(old.kinds);
        self.mover += i32::from(new.mover) - i32::from(old.mover);
        self.waiter += i32::from(new.waiter) - i32::from(old.waiter);
    }
}

/// A point as it was before a move.
#[derive(Clone, Copy)]
struct Change {
    point: Point,
    shapes: [Shape; 2],
    kinds: [u8; 2],
}

struct Played {
    /// `None` for a pass.
    point: Option<Point>,
    changes: usize,
    totals: [Totals; 2],
    hash: u128,
}

pub(crate) struct Position {
    pub rules: Rules,
    pub mover: Player,
    pub hash: u128,
    /// The referee judges forbidden points on this, so only renju keeps it up.
    board: Option<Board>,
    patterns: Patterns,
    ratings: [&'static [Rating; 1 << 16]; 2],
    count_weights: &'static [i32],
    cells: Vec<(u8, u8)>,
    strides: [isize; 4],
    lines: Vec<[u128; 4]>,
    shapes: Vec<[Shape; 2]>,
    /// For each player and point, with zeros up to a whole word.
    kinds: [Vec<u8>; 2],
    totals: [Totals; 2],
    changes: Vec<Change>,
    history: Vec<Played>,
}

/// What `player`'s move on `point` does to a hash.
#[inline(always)]
pub(crate) fn move_key(point: Point, player: Player) -> u128 {
    let low = mix(mix((2 * u64::from(point) + 1 + player as u64).wrapping_mul(TURN as u64)));
    TURN ^ u128::from(low) ^ u128::from(mix(mix(low))) << 64
}

/// Whether a game under ordinary rules has a pattern board.
pub(crate) fn suits(rules: Rules) -> bool {
    let fits = LENGTHS.contains(&rules.k()) && rules.rows().max(rules.cols()) <= MOST_SIDE;
    fits && rules.is_flat() && !rules.gravity()
}

impl Position {
    pub fn new(board: &Board, mover: Player, shapes: &'static Shapes) -> Self {
        let rules = board.rules();
        debug_assert!(suits(rules));
        let (is_renju, cols) = (rules.rule() == LineRule::Renju, rules.cols() as isize);
        let mut it = Self {
            rules,
            mover,
            hash: if mover == Player::X { 0 } else { TURN },
            board: is_renju.then(|| board.clone()),
            patterns: Patterns::new(rules),
            ratings: [shapes.table(is_renju), shapes.table(false)],
            count_weights: &shapes.weights[sort::COUNTS..],
            cells: rules.cells().map(|cell| (cell.row as u8, cell.col as u8)).collect(),
            strides: [1, cols, cols + 1, cols - 1],
            lines: vec![[EDGE.into(); 4]; rules.rows() + rules.cols()],
            shapes: vec![[0; 2]; rules.cell_count()],
            kinds: [0, 1].map(|_| vec![0; rules.cell_count().next_multiple_of(8)]),
            totals: Default::default(),
            changes: Vec::with_capacity(1024),
            history: Vec::with_capacity(32),
        };
        for (point, &code) in (0..).zip(board.codes()) {
            it.flip(point, if code == 0 { EMPTY } else { code.into() });
            if let Some(player) = board.get(it.cell(point)) {
                it.hash ^= move_key(point, player) ^ TURN;
            }
        }
        for (point, _) in (0..).zip(board.codes()).filter(|it| *it.1 == 0) {
            let mut shapes = [0; 2];
            for way in 0..4 {
                let line = it.line_around(point, way) >> (2 * it.patterns.reach);
                shapes = with_patterns(shapes, way, it.patterns.of_both(line));
            }
            it.set(point, shapes);
        }
        it.changes.clear();
        it
    }

    /// The line through `point` in each direction, and the point's place on it.
    #[inline(always)]
    fn places(&self, point: Point) -> [(usize, usize); 4] {
        let Cell { row, col } = self.cell(point);
        [(row, col), (col, row), (col + self.rules.rows() - row, row), (col + row, row)]
    }

    #[inline(always)]
    fn flip(&mut self, point: Point, bits: u32) {
        for (way, (line, place)) in self.places(point).into_iter().enumerate() {
            self.lines[line][way] ^= u128::from(bits) << (2 * (PADDING + place));
        }
    }

    /// The cells from twice the reach before `point` on.
    #[inline(always)]
    fn line_around(&self, point: Point, way: usize) -> u64 {
        let (line, place) = self.places(point)[way];
        (self.lines[line][way] >> (2 * (PADDING + place - 2 * self.patterns.reach as usize))) as u64
    }

    #[inline(always)]
    fn set(&mut self, point: Point, shapes: [Shape; 2]) {
        let at = usize::from(point);
        let (old, mut kinds) = (std::mem::replace(&mut self.shapes[at], shapes), [0; 2]);
        for side in 0..2 {
            let [old, new] = [old, shapes].map(|it| self.ratings[side][usize::from(it[side])]);
            self.totals[side].replace(old, new);
            (kinds[side], self.kinds[side][at]) = (old.kinds, new.kinds);
        }
        self.changes.push(Change { point, shapes: old, kinds });
    }

    fn begin_move(&mut self, point: Option<Point>) {
        let (changes, totals, hash) = (self.changes.len(), self.totals, self.hash);
        self.history.push(Played { point, changes, totals, hash });
        self.hash ^= point.map_or(TURN, |point| move_key(point, self.mover));
        self.mover = self.mover.opponent();
    }

    pub fn pass(&mut self) {
        self.begin_move(None);
    }

    pub fn play(&mut self, point: Point) {
        debug_assert!(self.is_empty(point));
        let (player, reach) = (self.mover, self.patterns.reach);
        self.begin_move(Some(point));
        self.mark(point, player, Some(player));
        self.set(point, [0; 2]);
        for way in 0..4 {
            let line = self.line_around(point, way);
            let near = line >> (2 * reach) & ((1 << (4 * reach + 2)) - 1);
            let mut empty = near & near >> 1 & LOW_BITS;
            while empty != 0 {
                let bit = empty.trailing_zeros();
                let steps = (bit / 2) as isize - reach as isize;
                let other = (point as isize + steps * self.strides[way]) as Point;
                let both = self.patterns.of_both(line >> bit);
                self.set(other, with_patterns(self.shapes[usize::from(other)], way, both));
                empty &= empty - 1;
            }
        }
    }

    #[inline(always)]
    fn mark(&mut self, point: Point, player: Player, mark: Option<Player>) {
        self.flip(point, EMPTY ^ u32::from(player.code()));
        let cell = self.cell(point);
        if let Some(board) = &mut self.board {
            _ = board.set(cell, mark);
        }
    }

    pub fn undo(&mut self) {
        let Some(Played { point, changes, totals, hash }) = self.history.pop() else { return };
        (self.totals, self.hash, self.mover) = (totals, hash, self.mover.opponent());
        let [x_kinds, o_kinds] = &mut self.kinds;
        // A move changes each point once, so the order does not matter.
        for Change { point, shapes, kinds } in self.changes.drain(changes..) {
            let at = usize::from(point);
            (self.shapes[at], [x_kinds[at], o_kinds[at]]) = (shapes, kinds);
        }
        if let Some(point) = point {
            self.mark(point, self.mover, None);
        }
    }

    /// The moves and passes made since it was set up.
    pub fn ply(&self) -> usize {
        self.history.len()
    }

    /// The move made so many plies before the last.
    pub fn played(&self, plies_ago: usize) -> Option<Point> {
        self.history.iter().nth_back(plies_ago)?.point
    }

    #[inline(always)]
    pub fn cell(&self, point: Point) -> Cell {
        let (row, col) = self.cells[usize::from(point)];
        Cell::new(row.into(), col.into())
    }

    pub fn point(&self, cell: Cell) -> Point {
        self.rules.action(cell) as Point
    }

    pub fn is_empty(&self, point: Point) -> bool {
        self.shapes[usize::from(point)][0] != 0
    }

    /// Whether the mover may play the empty `point`.
    #[inline(always)]
    pub fn allows(&self, point: Point) -> bool {
        !self.is(point, self.mover, kind::MAYBE_FOUL)
            || self.board.as_ref().and_then(|board| board.forbidden(self.cell(point))).is_none()
    }

    pub fn legal_moves(&self) -> Vec<Point> {
        (0..self.cells.len() as Point).filter(|&it| self.is_empty(it) && self.allows(it)).collect()
    }

    #[inline(always)]
    pub fn is(&self, point: Point, player: Player, kinds: u8) -> bool {
        self.kinds[player as usize][usize::from(point)] & kinds != 0
    }

    pub fn shape(&self, point: Point, player: Player) -> Shape {
        self.shapes[usize::from(point)][player as usize]
    }

    #[inline(always)]
    pub fn rating(&self, point: Point, player: Player) -> Rating {
        self.ratings[player as usize][usize::from(self.shape(point, player))]
    }

    /// How many points of one of the counted kinds `player` has.
    #[inline(always)]
    pub fn count(&self, player: Player, kind: u8) -> usize {
        usize::from((self.totals[player as usize].counts >> (16 * kind.trailing_zeros())) as u16)
    }

    #[inline(always)]
    pub fn has(&self, player: Player, kind: u8) -> bool {
        self.count(player, kind) > 0
    }

    /// The points that are of any of `own` kinds for the mover, or any of `other` for the opponent.
    #[inline(always)]
    pub fn points(&self, own: u8, other: u8) -> impl Iterator<Item = Point> {
        let words = |player: Player, kinds: u8| {
            let words = self.kinds[player as usize].as_chunks().0.iter();
            words.map(move |&word| u64::from_le_bytes(word) & u64::from_ne_bytes([kinds; 8]))
        };
        let both = words(self.mover, own).zip(words(self.mover.opponent(), other));
        let mut words = (0..).step_by(8).zip(both.map(|(own, other)| own | other));
        let (mut start, mut word): (Point, u64) = (0, 0);
        std::iter::from_fn(move || {
            if word == 0 {
                (start, word) = words.find(|it| it.1 != 0)?;
            }
            let byte = word.trailing_zeros() / 8;
            word &= !(0xff << (8 * byte));
            Some(start + byte as Point)
        })
    }

    /// A point on which the mover makes an open four or a double four.
    #[inline(always)]
    pub fn winning_four(&self) -> Option<Point> {
        self.has(self.mover, kind::WINNING_FOUR).then_some(())?;
        self.points(kind::WINNING_FOUR, 0).find(|&point| self.allows(point))
    }

    /// A point on which the mover could make five after a plain four on `four`.
    #[inline(always)]
    pub fn five_after(&self, four: Point) -> Option<Point> {
        let (mover, reach) = (self.mover, self.patterns.reach);
        let way = patterns(self.shape(four, mover))?.iter().position(|&it| it == Pattern::Four)?;
        let line =
            self.line_around(four, way) ^ u64::from(EMPTY ^ u32::from(mover.code())) << (4 * reach);
        let makes_five = |&place: &u32| {
            line >> (2 * (place + reach)) & 3 == EMPTY.into()
                && self.patterns.of_both(line >> (2 * place)) >> (4 * mover as u8) & 15
                    == Pattern::Five as u8
        };
        let steps = (0..=2 * reach).find(makes_five)? as isize - reach as isize;
        Some((four as isize + steps * self.strides[way]) as Point)
    }

    /// Whether the opponent threatens an open four or a double four.
    #[inline(always)]
    pub fn faces_open_three(&self) -> bool {
        let other = self.mover.opponent();
        self.has(other, kind::WINNING_FOUR)
            && self
                .points(0, kind::WINNING_FOUR)
                .any(|point| !self.is(point, other, kind::MAYBE_FOUL))
    }

    /// The empty points just past the ends of the fives that `player` would make on `point`. In caro a
    /// stone there may stop the five.
    pub fn flanks(&self, point: Point, player: Player) -> impl Iterator<Item = Point> {
        let lines =
            patterns(self.shape(point, player)).filter(|_| self.rules.rule() == LineRule::Caro);
        let ways = lines.into_iter().flatten().enumerate().filter(|it| it.1 == Pattern::Five);
        ways.flat_map(|(way, _)| [(way, -1), (way, 1)]).filter_map(move |(way, sign)| {
            let (line, middle) = (self.line_around(point, way), 2 * self.patterns.reach as isize);
            let code = |steps: isize| (line >> (2 * (middle + steps))) as u32 & 3;
            let steps = (1..).map(|it| it * sign).find(|&it| code(it) != player.code().into())?;
            (code(steps) == EMPTY).then(|| (point as isize + steps * self.strides[way]) as Point)
        })
    }

    /// The legal moves that may stop the opponent's five. Any other loses at once.
    #[inline(always)]
    pub fn blocks(&self) -> [Option<Point>; 3] {
        let (mut blocks, other) = ([None; 3], self.mover.opponent());
        let Some(five) = self.points(0, kind::FIVE).next() else { return blocks };
        if self.rules.rule() == LineRule::Caro {
            let flanks = self.flanks(five, other).take(2);
            blocks.iter_mut().zip(flanks.chain([five])).for_each(|(it, point)| *it = Some(point));
        } else if self.count(other, kind::FIVE) == 1 && self.allows(five) {
            blocks[0] = Some(five);
        }
        blocks
    }

    /// Whether two points could lie in one five.
    #[inline(always)]
    pub fn are_in_line(&self, this: Point, that: Point) -> bool {
        let (this, that) = (self.cell(this), self.cell(that));
        let (down, across) = (this.row.abs_diff(that.row), this.col.abs_diff(that.col));
        down.max(across) < self.rules.k() && (down == across || down == 0 || across == 0)
    }

    /// The places among the weights for counts that apply.
    pub fn count_features(&self) -> impl Iterator<Item = usize> {
        (0..2 * COUNTED).map(|at| {
            let player = if at < COUNTED { self.mover } else { self.mover.opponent() };
            at * (MOST_COUNT + 1) + self.count(player, 1 << (at % COUNTED)).min(MOST_COUNT)
        })
    }

    /// How good the position looks for the mover.
    pub fn evaluate(&self) -> i32 {
        let [own, other] = [self.mover, self.mover.opponent()].map(|it| &self.totals[it as usize]);
        let counts: i32 = self.count_features().map(|at| self.count_weights[at]).sum();
        (own.mover - other.waiter + counts) / PARTS
    }

    /// How promising a move looks.
    #[inline(always)]
    pub fn merit(&self, point: Point) -> i32 {
        i32::from(self.rating(point, self.mover).attack)
            + i32::from(self.rating(point, self.mover.opponent()).defence)
    }
}

#[inline(always)]
fn with_patterns([x, o]: [Shape; 2], way: usize, both: u8) -> [Shape; 2] {
    let put =
        |shape: Shape, pattern: u8| shape & !(15 << (4 * way)) | Shape::from(pattern) << (4 * way);
    [put(x, both & 15), put(o, both >> 4)]
}
