//! What a stone would make along all four lines: its kinds of threat, and its code for the network.

use std::sync::OnceLock;

use super::pattern::Pattern::{self, *};

/// Four patterns, four bits each. An occupied point's is zero.
pub(crate) type Shape = u16;

/// The kinds of threat, a bit each. A position counts the points of the first four kinds.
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
    /// A three or better.
    pub const THREE: u8 = 1 << 7;
}

/// How many pairs of patterns there are.
pub(crate) const PAIRS: usize = Pattern::ALL.len() * (Pattern::ALL.len() + 1) / 2;

#[derive(Clone, Copy, Default)]
#[repr(align(4))]
pub(crate) struct Rating {
    /// The place of its patterns among the [`codes`].
    pub code: u16,
    pub kinds: u8,
    /// How much work it is likely to be to win by a four with this shape.
    pub cost: u8,
}

/// Each shape's rating. Only X under renju `has_fouls`.
pub(crate) fn ratings(has_fouls: bool) -> &'static [Rating; 1 << 16] {
    static TABLES: [OnceLock<Box<[Rating; 1 << 16]>>; 2] = [const { OnceLock::new() }; 2];
    TABLES[usize::from(has_fouls)].get_or_init(|| {
        let shape = |lines: [u16; 4]| lines.into_iter().fold(0, |shape, it| shape << 4 | it);
        let mut table = vec![Rating::default(); 1 << 16];
        for (code, lines) in (0..).zip(codes()) {
            table[usize::from(shape(lines.map(|it| it as u16)))] =
                Rating { code, kinds: kinds(lines, has_fouls), cost: cost(lines) };
        }
        for any in 0..=Shape::MAX {
            let mut lines = [0, 4, 8, 12].map(|shift| any >> shift & 15);
            lines.sort_unstable();
            table[usize::from(any)] = table[usize::from(shape(lines))];
        }
        table.try_into().unwrap_or_else(|_| unreachable!("it was made with this length"))
    })
}

/// Every four patterns in rising order, since the order of a point's lines does not matter.
pub(crate) fn codes() -> impl Iterator<Item = [Pattern; 4]> {
    let from = |least: Pattern| Pattern::ALL.into_iter().filter(move |&it| it >= least);
    let twos = from(Dead).flat_map(move |a| from(a).map(move |b| [a, b]));
    let threes = twos.flat_map(move |[a, b]| from(b).map(move |c| [a, b, c]));
    threes.flat_map(move |[a, b, c]| from(c).map(move |d| [a, b, c, d]))
}

pub(crate) fn patterns(shape: Shape) -> Option<[Pattern; 4]> {
    let line = |way: u32| Pattern::from_nibble((shape >> (4 * way)) as u8);
    Some([line(0)?, line(1)?, line(2)?, line(3)?])
}

/// The place of two numbers among all pairs, in which their order does not matter.
#[inline(always)]
pub(crate) fn pair_of(this: u8, that: u8) -> usize {
    let (high, low) = (usize::from(this.max(that)), usize::from(this.min(that)));
    high * (high + 1) / 2 + low
}

/// The places of the pairs among these patterns.
pub(crate) fn pairs(lines: [Pattern; 4]) -> [usize; 6] {
    let [a, b, c, d] = lines.map(|it| it as u8 - 1);
    [(a, b), (a, c), (a, d), (b, c), (b, d), (c, d)].map(|(this, that)| pair_of(this, that))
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
        (kind::THREE, count(|it| it >= Three) > 0),
        (kind::OPEN_TWO, count(|it| it >= OpenTwo) > 0),
        (kind::TWO, count(|it| it >= Two) > 0),
        (kind::MAYBE_FOUL, !is_five && (is_foul || has_fouls && count(Pattern::is_open_three) > 1)),
    ]
    .into_iter()
    .map(|(kind, holds)| if holds { kind } else { 0 })
    .sum()
}

/// The better a four's second line, the sooner it is tried.
fn cost(mut lines: [Pattern; 4]) -> u8 {
    lines.sort_unstable();
    match lines[2] {
        Dead | One | OpenOne => 42,
        Two => 27,
        OpenTwo | WideTwo | WidestTwo => 12,
        Three | WideThree => 9,
        OpenThree | WideOpenThree | Four | OpenFour | Five | Foul => 3,
    }
}
