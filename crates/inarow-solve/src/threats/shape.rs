//! What a stone would make along all four lines: its kinds of threat, and what it is worth.

use std::sync::LazyLock;

use super::pattern::Pattern::{self, *};

/// Four patterns, four bits each. An occupied point's is zero.
pub(crate) type Shape = u16;

/// The kinds of threat, a bit each. A position counts the points of the first [`COUNTED`] kinds.
pub(crate) mod kind {
    pub const FIVE: u8 = 1;
    /// An open four or a double four.
    pub const WINNING_FOUR: u8 = 1 << 1;
    /// A four that also makes a three or better, and so leads on to another four.
    pub const FOUR_PLUS: u8 = 1 << 2;
    /// A four or better.
    pub const FOUR: u8 = 1 << 3;
    /// An open two or better.
    pub const OPEN_TWO: u8 = 1 << 4;
    /// A two or better.
    pub const TWO: u8 = 1 << 5;
    /// The point may be forbidden, which only the referee can tell.
    pub const MAYBE_FOUL: u8 = 1 << 6;
}

pub(crate) const COUNTED: usize = 4;
/// The pairs of patterns, each of which has a weight of each sort.
pub(crate) const PAIRS: usize = Pattern::ALL.len() * (Pattern::ALL.len() + 1) / 2;
/// Counts of a kind beyond this are weighed as this.
pub(crate) const MOST_COUNT: usize = 3;
/// A weight is in this many parts of a point of score.
pub(crate) const PARTS: i32 = 16;

/// Where each sort of weight starts in `weights.txt`, which the example `fit_threats` writes.
pub(crate) mod sort {
    use super::{COUNTED, MOST_COUNT, PAIRS};

    /// What a point is worth to the player who is to move, and to the one who waits.
    pub const MOVER: usize = 0;
    pub const WAITER: usize = PAIRS;
    /// How promising it is to play on a point with one's own shape, and with the opponent's.
    pub const ATTACK: usize = 2 * PAIRS;
    pub const DEFENCE: usize = 3 * PAIRS;
    /// What so many points of a kind are worth, for the mover and then the waiter.
    pub const COUNTS: usize = 4 * PAIRS;
    pub const END: usize = COUNTS + 2 * COUNTED * (MOST_COUNT + 1);
}

#[derive(Clone, Copy, Default)]
#[repr(align(8))]
pub(crate) struct Rating {
    pub mover: i16,
    pub waiter: i16,
    pub attack: i8,
    pub defence: i8,
    pub kinds: u8,
    /// How much work it is likely to be to win by this threat: its first proof number.
    pub cost: u8,
}

pub(crate) struct Shapes {
    pub weights: Vec<i32>,
    free: LazyTable,
    /// For X under renju.
    restricted: LazyTable,
}

type LazyTable = std::sync::OnceLock<Box<[Rating; 1 << 16]>>;

pub(crate) static FITTED: LazyLock<Shapes> = LazyLock::new(|| {
    Shapes::new(include_str!("weights.txt").split_whitespace().flat_map(str::parse).collect())
});

impl Shapes {
    pub fn new(weights: Vec<i32>) -> Self {
        debug_assert_eq!(weights.len(), sort::END);
        Self { weights, free: LazyTable::new(), restricted: LazyTable::new() }
    }

    pub fn table(&self, has_fouls: bool) -> &[Rating; 1 << 16] {
        (if has_fouls { &self.restricted } else { &self.free }).get_or_init(|| {
            let mut table = vec![Rating::default(); 1 << 16];
            for shape in 0..=Shape::MAX {
                // The order of the lines does not matter, and this order comes first.
                let mut nibbles = [0, 4, 8, 12].map(|shift| shape >> shift & 15);
                nibbles.sort_unstable();
                let least = nibbles.into_iter().fold(0, |least, nibble| least << 4 | nibble);
                table[usize::from(shape)] = match patterns(shape) {
                    Some(lines) if least == shape => self.rating(lines, has_fouls),
                    _ => table[usize::from(least)],
                };
            }
            table.try_into().unwrap_or_else(|_| unreachable!("it was made with this length"))
        })
    }

    fn rating(&self, lines: [Pattern; 4], has_fouls: bool) -> Rating {
        let kinds = kinds(lines, has_fouls);
        let sum = |sort: usize| match kinds & kind::MAYBE_FOUL {
            0 => pairs(lines).map(|pair| self.weights[sort + pair]).sum(),
            _ => 0,
        };
        let value = |sort| sum(sort).clamp(i16::MIN.into(), i16::MAX.into()) as i16;
        let order = |sort| (sum(sort) / PARTS).clamp(i8::MIN.into(), i8::MAX.into()) as i8;
        Rating {
            mover: value(sort::MOVER),
            waiter: value(sort::WAITER),
            attack: order(sort::ATTACK),
            defence: order(sort::DEFENCE),
            kinds,
            cost: cost(lines),
        }
    }
}

pub(crate) fn patterns(shape: Shape) -> Option<[Pattern; 4]> {
    let line = |way: u32| Pattern::from_nibble((shape >> (4 * way)) as u8);
    Some([line(0)?, line(1)?, line(2)?, line(3)?])
}

/// The places of the weights of the pairs among these patterns. A point that is in line with no stone
/// has none, so the size of the board does not tell.
pub(crate) fn pairs(lines: [Pattern; 4]) -> impl Iterator<Item = usize> {
    let pairs = (1..4).flat_map(move |this| (0..this).map(move |that| (lines[this], lines[that])));
    pairs.filter(|&(this, that)| this.max(that) >= Two).map(|(this, that)| {
        let (high, low) = (this.max(that) as usize - 1, this.min(that) as usize - 1);
        high * (high + 1) / 2 + low
    })
}

fn kinds(lines: [Pattern; 4], has_fouls: bool) -> u8 {
    let count = |is_kind: fn(Pattern) -> bool| lines.into_iter().filter(|&it| is_kind(it)).count();
    let fours = count(|it| it >= Four);
    let is_five = lines.contains(&Five);
    let is_foul = has_fouls && (fours > 1 || lines.contains(&Foul));
    [
        (kind::FIVE, is_five),
        (kind::WINNING_FOUR, !is_foul && (fours > 1 || lines.contains(&OpenFour))),
        (kind::FOUR_PLUS, !is_foul && fours > 0 && count(|it| it >= Three) > 1),
        (kind::FOUR, fours > 0),
        (kind::OPEN_TWO, count(|it| it >= OpenTwo) > 0),
        (kind::TWO, count(|it| it >= Two) > 0),
        (kind::MAYBE_FOUL, !is_five && (is_foul || has_fouls && count(Pattern::is_open_three) > 1)),
    ]
    .into_iter()
    .map(|(kind, holds)| if holds { kind } else { 0 })
    .sum()
}

fn cost(mut lines: [Pattern; 4]) -> u8 {
    lines.sort_unstable();
    let class = |line: Pattern| match line {
        Dead | One | OpenOne => 0,
        Two => 1,
        OpenTwo | WideTwo | WidestTwo => 2,
        Three | WideThree => 3,
        OpenThree | WideOpenThree => 4,
        Four | OpenFour | Five | Foul => 5,
    };
    // By the best line from an open two to a four, and then by the second best.
    const COSTS: [[u8; 6]; 4] = [
        [180, 120, 48, 0, 0, 0],
        [72, 48, 21, 15, 0, 0],
        [30, 21, 12, 6, 3, 0],
        [42, 27, 12, 9, 3, 3],
    ];
    COSTS[usize::saturating_sub(class(lines[3]), 2)][class(lines[2])]
}
