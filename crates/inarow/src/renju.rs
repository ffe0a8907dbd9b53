//! The moves that renju forbids X (RIF rules 9.2 and 9.3).

use core::fmt;

use crate::{Board, Cell, Direction, LineRule, Player};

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
        match judge(self, &Stone { cell, earlier: None }, &mut { MAX_POINTS }) {
            Outcome::Forbidden(kind) => Some(kind),
            Outcome::Five | Outcome::Allowed => None,
        }
    }

    /// Every point [forbidden](Self::forbidden) to X, in reading order.
    pub fn forbidden_points(&self) -> impl Iterator<Item = (Cell, Forbidden)> {
        let renju = self.rules.rule() == LineRule::Renju;
        let cells = self.rules.cells().take_while(move |_| renju);
        cells.filter_map(|cell| Some((cell, self.forbidden(cell)?)))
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

fn judge(board: &Board, stone: &Stone<'_>, points_left: &mut u32) -> Outcome {
    let strips = Direction::ALL.map(|direction| Strip::around(board, stone, direction));
    let busy = || strips.iter().filter(|strip| strip.own.count_ones() >= 3);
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

const MIDDLE: u32 = 5;

impl Strip {
    #[inline]
    fn around(board: &Board, stone: &Stone<'_>, direction: Direction) -> Self {
        let point = |bit: u32| stone.cell.step(direction, bit as isize - MIDDLE as isize);
        let (mut own, mut empty) = (1 << MIDDLE, 0);
        for bit in 0..=2 * MIDDLE {
            let code = board.code(point(bit));
            own |= u32::from(code == Some(Player::X.code())) << bit;
            empty |= u32::from(code == Some(0)) << bit;
        }
        for supposed in core::iter::successors(stone.earlier, |stone| stone.earlier) {
            let bit = (0..=2 * MIDDLE).find(|&bit| point(bit) == supposed.cell);
            own |= bit.map_or(0, |bit| 1 << bit);
        }
        Self { direction, own, empty: empty & !own }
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
