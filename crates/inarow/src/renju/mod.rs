//! The moves that renju forbids X (RIF rules 9.2 and 9.3).

mod sieve;

use alloc::vec::Vec;
use core::fmt;

use crate::{Board, Cell, Direction, LineRule, Player, rows};
pub(crate) use sieve::forbidden_set;

/// Why renju forbids X a point. A move that makes five is never forbidden.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Forbidden {
    /// Six or more in a row.
    Overline,
    /// Two fours, which may share a line.
    DoubleFour,
    /// Two threes that can each become a straight four by a move that is allowed and makes no five.
    DoubleThree,
}

impl Forbidden {
    /// `overline`, `double_four` or `double_three`.
    pub const fn name(self) -> &'static str {
        ["overline", "double_four", "double_three"][self as usize]
    }
}

impl fmt::Display for Forbidden {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(["overline", "double four", "double three"][*self as usize])
    }
}

impl Board {
    /// Why X may not play `cell`, whoever's turn it is. `None` if X may, if the cell is taken or
    /// off the board, or if the line rule is not renju.
    ///
    /// Whether a three counts depends on whether another point is forbidden, and so on. That is
    /// followed through 1,000 points; past them, a three counts.
    ///
    /// ```
    /// use inarow::{Board, Cell, Forbidden, Player, Rules};
    ///
    /// // . . X
    /// // . . X
    /// // X X ?
    /// let mut board = Board::new(Rules::RENJU);
    /// for (row, col) in [(5, 7), (6, 7), (7, 5), (7, 6)] {
    ///     board.set(Cell::new(row, col), Player::X)?;
    /// }
    /// assert_eq!(board.forbidden(Cell::new(7, 7)), Some(Forbidden::DoubleThree));
    /// assert_eq!(board.forbidden_points().count(), 1);
    /// # Ok::<(), inarow::OffBoard>(())
    /// ```
    pub fn forbidden(&self, cell: Cell) -> Option<Forbidden> {
        if self.rules.rule() != LineRule::Renju || self.code(cell) != Some(0) {
            return None;
        }
        forbidden(cell, &|cell, direction| {
            let (mut own, mut empty) = (0, 0);
            for bit in 0..=2 * MIDDLE {
                let code = self.code(cell.step(direction, bit as isize - MIDDLE as isize));
                own |= u32::from(code == Some(Player::X.code())) << bit;
                empty |= u32::from(code == Some(0)) << bit;
            }
            [own, empty]
        })
    }

    /// Every point [forbidden](Self::forbidden) to X, in reading order.
    pub fn forbidden_points(&self) -> impl Iterator<Item = (Cell, Forbidden)> {
        let renju = self.rules.rule() == LineRule::Renju;
        let small = (renju && rows::fit(self.rules)).then(|| forbidden_set(self));
        let large = (renju && small.is_none()).then(|| self.near_stones());
        let cells = small.into_iter().flatten().chain(large.into_iter().flatten());
        cells.filter_map(|cell| Some((cell, self.forbidden(cell)?)))
    }

    /// The points within two of one of X's stones, unless those are most of the board.
    fn near_stones(&self) -> impl Iterator<Item = Cell> {
        let stones = self.marked().filter(|&index| self.codes[index] == Player::X.code());
        let near = self.around(&Vec::from_iter(stones.take(self.codes.len() / 32 + 1)), 2);
        let all = near.is_none().then(|| self.rules.cells());
        near.into_iter().flatten().chain(all.into_iter().flatten())
    }
}

/// Gives X's stones and the empty points on the [`Strip`] round a cell.
pub(crate) trait Strips: Fn(Cell, Direction) -> [u32; 2] {}
impl<F: Fn(Cell, Direction) -> [u32; 2]> Strips for F {}

/// Why X may not play the empty point `cell`.
#[inline]
pub(crate) fn forbidden(cell: Cell, strips: &impl Strips) -> Option<Forbidden> {
    match judge(strips, &Stone { cell, earlier: None }, &mut { MAX_POINTS }) {
        Outcome::Forbidden(kind) => Some(kind),
        Outcome::Five | Outcome::Allowed => None,
    }
}

/// Bounds the time and the stack on large boards built to make the recursion endless.
const MAX_POINTS: u32 = 1000;

/// A supposed X stone, on top of those supposed before it.
struct Stone<'a> {
    cell: Cell,
    earlier: Option<&'a Stone<'a>>,
}

#[derive(PartialEq)]
enum Outcome {
    Five,
    Allowed,
    Forbidden(Forbidden),
}

fn judge(board: &impl Strips, stone: &Stone<'_>, points_left: &mut u32) -> Outcome {
    let strips = Direction::ALL.map(|direction| Strip::around(board, stone, direction));
    if strips.iter().map(Strip::danger).sum::<u8>() < 2 {
        return Outcome::Allowed;
    }
    let busy = || strips.iter().filter(|strip| strip.danger() > 0);
    if busy().any(|strip| strip.run() == 5) {
        return Outcome::Five;
    }
    if busy().any(|strip| strip.run() > 5) {
        return Outcome::Forbidden(Forbidden::Overline);
    }
    if busy().map(Strip::fours).sum::<u32>() >= 2 {
        return Outcome::Forbidden(Forbidden::DoubleFour);
    }
    let threes = || busy().filter(|strip| strip.straight_four_points().next().is_some());
    let mut counts = |strip: &&Strip| {
        strip.straight_four_points().any(|steps| {
            let next =
                Stone { cell: stone.cell.step(strip.direction, steps), earlier: Some(stone) };
            *points_left = points_left.saturating_sub(1);
            *points_left == 0 || judge(board, &next, points_left) == Outcome::Allowed
        })
    };
    if threes().count() >= 2 && threes().filter(&mut counts).nth(1).is_some() {
        return Outcome::Forbidden(Forbidden::DoubleThree);
    }
    Outcome::Allowed
}

/// Eleven points in a row, a bit each, with the new stone in the middle:
///
/// ```text
/// bit     0 1 2 3 4 5 6 7 8 9 10
/// board   O . . X X ? . X . O edge
/// own     0 0 0 1 1 1 0 1 0 0 0
/// empty   0 1 1 0 0 0 1 0 1 0 0
/// ```
struct Strip {
    direction: Direction,
    own: u32,
    empty: u32,
}

pub(crate) const MIDDLE: u32 = 5;

/// By which of the nine middle points are X's or empty: those that lie in a five through the middle.
static REACH: [u16; 512] = {
    let (mut reach, mut i) = ([0; 512], 0);
    while i < 512 * 5 {
        let five = 0b1_1111 << (i % 5);
        reach[i / 5] |= if (i / 5) as u16 & five == five { five } else { 0 };
        i += 1;
    }
    reach
};

/// By the stones within reach: 1 if they may hold a three or a four, and 2 if more than that.
static DANGER: [u8; 512] = {
    let (mut danger, mut i) = ([0; 512], 0);
    while i < 512 * 5 {
        let stones = (i / 5) as u32;
        let (five, four) = (stones >> (i % 5) & 0b1_1111, stones >> (i % 5 + 1) & 0b1111);
        if five.count_ones() >= 4 || i % 5 < 4 && four.count_ones() >= 3 {
            danger[i / 5] = if stones.count_ones() >= 5 { 2 } else { 1 };
        }
        i += 1;
    }
    danger
};

impl Strip {
    #[inline]
    fn around(board: &impl Strips, stone: &Stone<'_>, direction: Direction) -> Self {
        let point = |bit: u32| stone.cell.step(direction, bit as isize - MIDDLE as isize);
        let [mut own, empty] = board(stone.cell, direction);
        own |= 1 << MIDDLE;
        for supposed in core::iter::successors(stone.earlier, |stone| stone.earlier) {
            let bit = (0..=2 * MIDDLE).find(|&bit| point(bit) == supposed.cell);
            own |= bit.map_or(0, |bit| 1 << bit);
        }
        Self { direction, own, empty: empty & !own }
    }

    #[inline]
    fn danger(&self) -> u8 {
        let reach = REACH[((self.own | self.empty) >> 1) as usize % 512];
        DANGER[((self.own >> 1) & u32::from(reach)) as usize % 512]
    }

    /// The length of the unbroken run through the middle.
    fn run(&self) -> u32 {
        (self.own >> MIDDLE).trailing_ones() + (self.own << (32 - MIDDLE)).leading_ones()
    }

    /// The one empty point among `length` points from bit `start`, if the rest are X's.
    fn only_gap(&self, start: u32, length: u32) -> Option<u32> {
        let gaps = ((1 << length) - 1) << start & !self.own;
        (gaps.is_power_of_two() && gaps & self.empty != 0).then_some(gaps)
    }

    /// How many different sets of four stones are one move from exactly five.
    fn fours(&self) -> u32 {
        let (mut count, mut previous) = (0, 0);
        for start in 1..=MIDDLE {
            let would_be_overline = self.own & 0b100_0001 << (start - 1) != 0;
            if !would_be_overline && self.only_gap(start, 5).is_some() {
                // A straight four is found twice running, once for each end.
                let stones = self.own & 0b1_1111 << start;
                count += u32::from(stones != previous);
                previous = stones;
            }
        }
        count
    }

    /// The points, as steps from the middle, that make four in a row with a five at either end.
    fn straight_four_points(&self) -> impl Iterator<Item = isize> {
        (2..=MIDDLE).filter_map(|start| {
            let ends = 0b10_0001 << (start - 1);
            let beyond = 0b1000_0001 << (start - 2);
            let open = self.empty & ends == ends && self.own & beyond == 0;
            let gap = self.only_gap(start, 4).filter(|_| open)?;
            Some(gap.trailing_zeros() as isize - MIDDLE as isize)
        })
    }
}
