//! The pattern board: for each empty point and each player, what a stone there would make. A move
//! updates only the points in line with it, and a log restores them.

use inarow::{Board, Cell, LineRule, Player, Rules};

use super::pattern::{EDGE, EMPTY, LENGTHS, Pattern, Patterns};
use super::shape::{Rating, Shape, kind, patterns, ratings};
use crate::chance::mix;

/// A cell's place in reading order.
pub(crate) type Point = u16;

/// A line is held in 128 bits, two for each cell, after this many cells of edge.
const PADDING: usize = 2 * *LENGTHS.end();
pub(crate) const MOST_SIDE: usize = 64 - PADDING;
/// So many cells on each side of a point are kept for the network, which is right for five in a row.
pub(crate) const NEARBY: usize = 4;
/// The low bit of every cell.
const LOW_BITS: u64 = 0x5555_5555_5555_5555;
/// Turns the hash at every move, so that it tells who is to move.
const TURN: u128 = 0x9e37_79b9_7f4a_7c15;

/// How many points a player has of each kind that is counted, in sixteen bits each.
type Counts = u64;

#[inline(always)]
fn counts_of(kinds: u8) -> Counts {
    (u64::from(kinds & 15) * 0x2000_4000_8001) & 0x1_0001_0001_0001
}

/// Where a point lies in each direction: which line, and how many bits into it.
#[derive(Clone, Copy)]
struct Places {
    lines: [u16; 4],
    bits: [u8; 4],
}

impl Places {
    fn new(rules: Rules, Cell { row, col }: Cell) -> Self {
        let (rows, both) = (rules.rows(), rules.rows() + rules.cols());
        let lines = [row, rows + col, both + col + rows - row, 2 * both + col + row];
        let bits = [col, row, row, row].map(|place| 2 * (PADDING + place) as u8);
        Self { lines: lines.map(|line| line as u16), bits }
    }
}

/// What lies around an empty point.
#[derive(Clone, Copy, Default)]
#[repr(Rust, packed(4))]
struct Surroundings {
    shapes: [Shape; 2],
    /// Sixteen bits for each direction, with the codes of the [`NEARBY`] cells before the point and after it.
    nearby: u64,
}

impl Surroundings {
    /// With one direction read anew from `line`, which starts `reach` cells before the point.
    #[inline(always)]
    fn with_line(self, way: usize, line: u64, patterns: &Patterns) -> Self {
        let put = |shape: Shape, pattern: u8| {
            shape & !(15 << (4 * way)) | Shape::from(pattern) << (4 * way)
        };
        let both = patterns.of_both(line);
        let cells = line >> (2 * patterns.reach.saturating_sub(NEARBY as u32));
        let cells = cells & 0xff | cells >> 2 & 0xff00;
        Self {
            shapes: [put(self.shapes[0], both & 15), put(self.shapes[1], both >> 4)],
            nearby: self.nearby & !(0xffff << (16 * way)) | cells << (16 * way),
        }
    }
}

/// A point as it was before a move.
#[derive(Clone, Copy)]
struct Change {
    point: Point,
    around: Surroundings,
    kinds: [u8; 2],
}

#[derive(Clone)]
struct Played {
    /// `None` for a pass.
    point: Option<Point>,
    changes: usize,
    counts: [Counts; 2],
    hash: u128,
}

#[derive(Clone)]
pub(crate) struct Position {
    pub rules: Rules,
    pub mover: Player,
    pub hash: u128,
    /// The referee judges forbidden points on this, so only renju keeps it up.
    board: Option<Board>,
    patterns: Patterns,
    ratings: [&'static [Rating; 1 << 16]; 2],
    cells: Vec<(u8, u8)>,
    strides: [isize; 4],
    places: Vec<Places>,
    lines: Vec<u128>,
    around: Vec<Surroundings>,
    /// For each player and point, with zeros up to a multiple of 64.
    kinds: [Vec<u8>; 2],
    counts: [Counts; 2],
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
    pub fn new(board: &Board, mover: Player) -> Self {
        let rules = board.rules();
        debug_assert!(suits(rules));
        let (is_renju, cols) = (rules.rule() == LineRule::Renju, rules.cols() as isize);
        let mut it = Self {
            rules,
            mover,
            hash: if mover == Player::X { 0 } else { TURN },
            board: is_renju.then(|| board.clone()),
            patterns: Patterns::new(rules),
            ratings: [ratings(is_renju), ratings(false)],
            cells: rules.cells().map(|cell| (cell.row as u8, cell.col as u8)).collect(),
            strides: [1, cols, cols + 1, cols - 1],
            places: rules.cells().map(|cell| Places::new(rules, cell)).collect(),
            lines: vec![EDGE.into(); 3 * (rules.rows() + rules.cols())],
            around: vec![Surroundings::default(); rules.cell_count()],
            kinds: [0, 1].map(|_| vec![0; rules.cell_count().next_multiple_of(64)]),
            counts: [0; 2],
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
            let mut around = Surroundings::default();
            for way in 0..4 {
                let line = it.line_around(point, way) >> (2 * it.patterns.reach);
                around = around.with_line(way, line, &it.patterns);
            }
            it.set(point, around);
        }
        it.changes.clear();
        it
    }

    pub fn line_count(&self) -> usize {
        self.lines.len()
    }

    #[inline(always)]
    pub fn lines_through(&self, point: Point) -> [u16; 4] {
        self.places[usize::from(point)].lines
    }

    #[inline(always)]
    fn flip(&mut self, point: Point, code: u32) {
        let Places { lines, bits } = self.places[usize::from(point)];
        for way in 0..4 {
            self.lines[usize::from(lines[way])] ^= u128::from(code) << bits[way];
        }
    }

    /// The cells from twice the reach before `point` on.
    #[inline(always)]
    fn line_around(&self, point: Point, way: usize) -> u64 {
        let Places { lines, bits } = &self.places[usize::from(point)];
        (self.lines[usize::from(lines[way])] >> (u32::from(bits[way]) - 4 * self.patterns.reach))
            as u64
    }

    #[inline(always)]
    fn set(&mut self, point: Point, around: Surroundings) {
        let at = usize::from(point);
        let (old, mut kinds) = (std::mem::replace(&mut self.around[at], around), [0; 2]);
        for (side, kinds) in kinds.iter_mut().enumerate() {
            let new = self.ratings[side][usize::from(around.shapes[side])].kinds;
            *kinds = std::mem::replace(&mut self.kinds[side][at], new);
            self.counts[side] = self.counts[side] + counts_of(new) - counts_of(*kinds);
        }
        self.changes.push(Change { point, around: old, kinds });
    }

    fn begin_move(&mut self, point: Option<Point>) {
        let (changes, counts, hash) = (self.changes.len(), self.counts, self.hash);
        self.history.push(Played { point, changes, counts, hash });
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
        self.set(point, Surroundings::default());
        for way in 0..4 {
            let line = self.line_around(point, way);
            let near = line >> (2 * reach) & ((1 << (4 * reach + 2)) - 1);
            let mut empty = near & near >> 1 & LOW_BITS;
            while empty != 0 {
                let bit = empty.trailing_zeros();
                let steps = (bit / 2) as isize - reach as isize;
                let other = (point as isize + steps * self.strides[way]) as Point;
                let around = self.around[usize::from(other)];
                self.set(other, around.with_line(way, line >> bit, &self.patterns));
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
        let Some(Played { point, changes, counts, hash }) = self.history.pop() else { return };
        (self.counts, self.hash, self.mover) = (counts, hash, self.mover.opponent());
        let [x_kinds, o_kinds] = &mut self.kinds;
        // A move changes each point once, so the order does not matter.
        for Change { point, around, kinds } in self.changes.drain(changes..) {
            let at = usize::from(point);
            (self.around[at], [x_kinds[at], o_kinds[at]]) = (around, kinds);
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
        self.shape(point, Player::X) != 0
    }

    /// Whether the mover may play the empty `point`.
    #[inline(always)]
    pub fn allows(&self, point: Point) -> bool {
        !self.is(point, self.mover, kind::MAYBE_FOUL)
            || self.board.as_ref().and_then(|board| board.forbidden(self.cell(point))).is_none()
    }

    pub fn is_legal(&self, point: Point) -> bool {
        usize::from(point) < self.cells.len() && self.is_empty(point) && self.allows(point)
    }

    pub fn legal_moves(&self) -> Vec<Point> {
        (0..self.cells.len() as Point).filter(|&it| self.is_legal(it)).collect()
    }

    #[inline(always)]
    pub fn is(&self, point: Point, player: Player, kinds: u8) -> bool {
        self.kinds[player as usize][usize::from(point)] & kinds != 0
    }

    #[inline(always)]
    pub fn shape(&self, point: Point, player: Player) -> Shape {
        self.around[usize::from(point)].shapes[player as usize]
    }

    /// See [`Surroundings::nearby`]. It means nothing unless k is one more than [`NEARBY`].
    #[inline(always)]
    pub fn nearby(&self, point: Point) -> u64 {
        self.around[usize::from(point)].nearby
    }

    /// Both players' kinds, for 64 points at a time.
    #[inline(always)]
    pub fn kinds(&self) -> impl Iterator<Item = (&[u8; 64], &[u8; 64])> {
        self.kinds[0].as_chunks().0.iter().zip(self.kinds[1].as_chunks().0)
    }

    #[inline(always)]
    pub fn rating(&self, point: Point, player: Player) -> Rating {
        self.ratings[player as usize][usize::from(self.shape(point, player))]
    }

    /// How many points of one of the counted kinds `player` has.
    #[inline(always)]
    pub fn count(&self, player: Player, kind: u8) -> usize {
        usize::from((self.counts[player as usize] >> (16 * kind.trailing_zeros())) as u16)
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
            line >> (2 * (place + reach)) & 3 == u64::from(EMPTY)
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
            let steps =
                (1..).map(|it| it * sign).find(|&it| code(it) != u32::from(player.code()))?;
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
}
