//! Boards under gravity as bits. Each column has a spare bit on top, so that no line wraps round.
//!
//! ```text
//!  -  -  -  -  -  -  -       up       1
//!  5 12 19 26 33 40 47       right    7
//!  4 11 18 25 32 39 46       rising   8
//!  3 10 17 24 31 38 45       falling  6
//!  2  9 16 23 30 37 44
//!  1  8 15 22 29 36 43
//!  0  7 14 21 28 35 42
//! ```
//!
//! The functions here take one board, or a vector with a board in each lane.

use std::ops::{Add, BitAnd, BitOr, BitXor, Not, Shl, Shr, Sub};

use fearless_simd::{Simd, prelude::*, u64x8};
use inarow::{Cell, Rules};

use crate::table::{Key, mix_wide};

pub(crate) trait Lanes:
    Copy
    + BitAnd<Output = Self>
    + BitOr<Output = Self>
    + BitXor<Output = Self>
    + Not<Output = Self>
    + Add<Output = Self>
    + Sub<Output = Self>
    + Shl<u32, Output = Self>
    + Shr<u32, Output = Self>
{
    /// `number` in every lane.
    fn constant(self, number: u64) -> Self;
    /// `weight` times the number of cells, in each lane.
    fn weigh(self, weight: i32) -> Self;
    fn without_lowest(self) -> Self;
}

macro_rules! one_lane {
    ($($bits:ty),*) => {$(
        impl Lanes for $bits {
            #[inline(always)]
            fn constant(self, number: u64) -> Self {
                number.into()
            }

            #[inline(always)]
            fn weigh(self, weight: i32) -> Self {
                (self.count_ones() * weight as u32).into()
            }

            #[inline(always)]
            fn without_lowest(self) -> Self {
                self & self.wrapping_sub(1)
            }
        }
    )*};
}
one_lane!(u64, u128);

impl<S: Simd> Lanes for u64x8<S> {
    #[inline(always)]
    fn constant(self, number: u64) -> Self {
        Self::splat(self.simd, number)
    }

    #[inline(always)]
    fn weigh(self, weight: i32) -> Self {
        self.count_ones() * weight as u64
    }

    #[inline(always)]
    fn without_lowest(self) -> Self {
        self & (self - 1)
    }
}

/// One board.
pub(crate) trait Bits: Lanes + Default + Ord + From<bool> + Send + Sync {
    fn count(self) -> i32;
    fn low(self) -> u32;
    fn key(this: Self, that: Self) -> Key;
    /// [`Shape::outlook`] for the move in each of eight `columns`.
    fn outlooks<S: Simd>(
        simd: S,
        shape: &Shape<Self>,
        node: Node<Self>,
        moves: Self,
        columns: &[Self; 8],
    ) -> Outlooks<Self>;

    #[inline(always)]
    fn any(self) -> bool {
        self != Self::default()
    }
}

impl Bits for u64 {
    #[inline(always)]
    fn count(self) -> i32 {
        self.count_ones() as i32
    }

    #[inline(always)]
    fn low(self) -> u32 {
        self as u32
    }

    #[inline(always)]
    fn key(this: Self, that: Self) -> Key {
        Key::new(this, that)
    }

    #[inline(always)]
    fn outlooks<S: Simd>(
        simd: S,
        shape: &Shape<Self>,
        node: Node<Self>,
        moves: Self,
        columns: &[Self; 8],
    ) -> Outlooks<Self> {
        let lanes = u64x8::from_slice(simd, columns);
        let Shape { stride, cells, bottom, seconds } = *shape;
        let shape = Shape {
            stride,
            cells: lanes.constant(cells),
            bottom: lanes.constant(bottom),
            seconds: lanes.constant(seconds),
        };
        let node = Node {
            own: lanes.constant(node.own),
            all: lanes.constant(node.all),
            threats: lanes.constant(node.threats),
            clock: node.clock,
        };
        let (values, tests) = shape.outlook(node, lanes & moves);
        let mut all = Outlooks::default();
        for (row, lanes) in all.values.iter_mut().zip(values) {
            *row = lanes.into();
        }
        for (mask, lanes) in all.tests.iter_mut().zip(tests) {
            *mask = lanes.simd_ne(0).to_bitmask() as u32;
        }
        all
    }
}

impl Bits for u128 {
    #[inline(always)]
    fn count(self) -> i32 {
        self.count_ones() as i32
    }

    #[inline(always)]
    fn low(self) -> u32 {
        self as u32
    }

    #[inline(always)]
    fn key(this: Self, that: Self) -> Key {
        let ([a, b], [c, d]) = (mix_wide(this, 1), mix_wide(that, 2));
        Key::new(a ^ d, b ^ c)
    }

    #[inline(always)]
    fn outlooks<S: Simd>(
        _: S,
        shape: &Shape<Self>,
        node: Node<Self>,
        moves: Self,
        columns: &[Self; 8],
    ) -> Outlooks<Self> {
        let mut all = Outlooks::default();
        for (lane, column) in columns.iter().enumerate().filter(|(_, column)| *column & moves != 0)
        {
            let (values, tests) = shape.outlook(node, column & moves);
            all.values.iter_mut().zip(values).for_each(|(row, bits)| row[lane] = bits);
            all.tests
                .iter_mut()
                .zip(tests)
                .for_each(|(mask, bits)| *mask |= u32::from(bits != 0) << lane);
        }
        all
    }
}

/// A position in which the mover cannot win at once.
#[derive(Clone, Copy, Default)]
pub(crate) struct Node<T> {
    pub own: T,
    pub all: T,
    /// The empty cells on which the opponent would win.
    pub threats: T,
    /// The number of empty cells.
    pub clock: i32,
}

/// What up to eight moves lead to, seen by the player who makes them. The constants name the parts.
#[derive(Clone, Copy, Default)]
pub(crate) struct Outlooks<B> {
    /// A lane for each move.
    pub values: [[B; 8]; 4],
    /// A bit for each move.
    pub tests: [u32; 10],
}

/// The empty cells on which the player would then win.
pub(crate) const THREATS: usize = 0;
/// The two halves of the opponent's key. Marks that are in no possible four are left out, so that
/// positions which differ only in them share an entry.
pub(crate) const KEY: [usize; 2] = [1, 2];
/// How promising the move is, from 1.
pub(crate) const MERIT: usize = 3;

pub(crate) const IS_MOVE: usize = 0;
/// There is a threat to block at once; there are two; blocking it does not lose at once.
pub(crate) const URGENT: usize = 1;
pub(crate) const TWICE_URGENT: usize = 2;
pub(crate) const SAFE_BLOCK: usize = 3;
/// Some reply is not just under a threat; two are.
pub(crate) const SAFE_REPLY: usize = 4;
pub(crate) const TWO_SAFE_REPLIES: usize = 5;
/// The player can still make a four; the opponent can.
pub(crate) const OWN_ROOM: usize = 6;
pub(crate) const OTHER_ROOM: usize = 7;
/// If the player answers every move in its own column from now on: the opponent may make a four; the
/// player makes one.
pub(crate) const FOLLOWING_MAY_LOSE: usize = 8;
pub(crate) const FOLLOWING_WINS: usize = 9;

#[derive(Clone, Copy)]
pub(crate) struct Shape<T> {
    /// One more than the rows.
    pub stride: u32,
    pub cells: T,
    pub bottom: T,
    /// The top row and every second row under it: the cells of a player who only answers.
    pub seconds: T,
}

impl<B: Bits> Shape<B> {
    pub fn new(rules: Rules) -> Self {
        let none = B::default();
        let mut shape =
            Self { stride: rules.rows() as u32 + 1, cells: none, bottom: none, seconds: none };
        let set = |keep: &dyn Fn(Cell) -> bool| {
            rules.cells().filter(|&cell| keep(cell)).fold(none, |bits, cell| bits | shape.bit(cell))
        };
        (shape.cells, shape.bottom, shape.seconds) = (
            set(&|_| true),
            set(&|cell| cell.row == rules.rows() - 1),
            set(&|cell| cell.row % 2 == 0),
        );
        shape
    }

    pub fn bit(&self, cell: Cell) -> B {
        B::from(true) << (cell.col as u32 * self.stride + self.stride - 2 - cell.row as u32)
    }

    /// Every bit of a column, the spare one included.
    #[inline(always)]
    pub fn column(&self, col: u32) -> B {
        ((B::from(true) << self.stride) - B::from(true)) << (col * self.stride)
    }

    pub fn mirror(&self, bits: B) -> B {
        let (cols, first) = (self.bottom.count() as u32, self.column(0));
        (0..cols).fold(B::default(), |mirrored, col| {
            mirrored << self.stride | bits >> (col * self.stride) & first
        })
    }
}

impl<T: Lanes> Shape<T> {
    #[inline(always)]
    fn steps(&self) -> [u32; 3] {
        [self.stride - 1, self.stride, self.stride + 1]
    }

    /// The cells on which a mark would land.
    #[inline(always)]
    pub fn playable(&self, all: T) -> T {
        (all + self.bottom) & self.cells
    }

    /// The cells, empty or not, that would complete four of `own`; and those that would make three.
    #[inline(always)]
    pub fn completions(&self, own: T) -> (T, T) {
        let (mut fours, mut threes) = ((own & own << 1 & own << 2) << 1, (own & own << 1) << 1);
        for step in self.steps() {
            let (before, after) = (own << step, own >> step);
            let (two_before, two_after) = (before & before << step, after & after >> step);
            fours = fours
                | two_before & (two_before << step | after)
                | two_after & (two_after >> step | before);
            threes = threes | two_before | two_after | before & after;
        }
        (fours, threes)
    }

    /// The first cells of the fours within `free`, and all their cells.
    #[inline(always)]
    fn fours(&self, free: T) -> (T, T) {
        let [a, b, c] = self.steps();
        let (up, a, b, c) = (along(free, 1), along(free, a), along(free, b), along(free, c));
        (up.0 | a.0 | b.0 | c.0, up.1 | a.1 | b.1 | c.1)
    }

    #[inline(always)]
    pub fn outlook(&self, node: Node<T>, cell: T) -> ([T; 4], [T; 10]) {
        let (own, all) = (node.own | cell, node.all | cell);
        let (other, empty, playable) = (all ^ own, self.cells ^ all, self.playable(all));
        let (fours, threes) = self.completions(own);
        let threats = fours & empty;
        let (own_room, other_room) =
            (self.fours(self.cells ^ other).1, self.fours(self.cells ^ own).1);
        // Answering needs an even number of empty cells. The columns with an odd number then pair off,
        // and the opponent is granted the first cell of each.
        let (mut losses, mut wins) = (self.cells, self.cells);
        if node.clock % 2 == 1 {
            let answers = self.seconds & empty & !playable;
            // Nobody gets past a threat on which an answer falls.
            let stops = threats & answers | self.bottom << (self.stride - 1);
            let below = (stops - self.bottom) & !stops;
            losses = self.fours(other | (empty ^ answers) & below).0;
            wins = self.fours(own | answers).0;
        }
        let (urgent, replies) = (threats & playable, playable & !(threats >> 1));
        // In the end, whoever moves with an odd number of cells left gets the top row and every second.
        let own_rows = if node.clock % 2 == 1 { self.seconds } else { !self.seconds };
        let (useful, prospects) = (threats & !(node.threats << 1), threes & empty & own_room);
        // The weights were fitted to positions from random games.
        let made =
            useful.weigh(22) + (useful & own_rows).weigh(12) + (useful & useful >> 1).weigh(22);
        let merit = made + (prospects & own_rows).weigh(1) + cell.constant(4096)
            - urgent.weigh(1)
            - replies.weigh(4);
        let key = [other & other_room | (all + self.bottom), own & own_room];
        let tests = [
            cell,
            urgent,
            urgent.without_lowest(),
            urgent & replies,
            replies,
            replies.without_lowest(),
            own_room,
            other_room,
            losses,
            wins,
        ];
        ([threats, key[0], key[1], merit], tests)
    }
}

/// The first cells of the fours within `free` in one direction, and all their cells.
#[inline(always)]
fn along<T: Lanes>(free: T, step: u32) -> (T, T) {
    let pairs = free & free >> step;
    let starts = pairs & pairs >> (2 * step);
    let pairs = starts | starts << (2 * step);
    (starts, pairs | pairs << step)
}
