//! What the network sees of a position, and where its weights for that lie.

use std::cmp::Reverse;
use std::sync::LazyLock;

use fearless_simd::{Simd, prelude::*, u8x64};
use inarow::{LineRule, Player, Rules};

use crate::threats::pattern::{EDGE, EMPTY};
use crate::threats::position::{NEARBY, Point, Position};
use crate::threats::shape::{Shape, kind, pair_of};

/// The numbers in each vector of the network.
pub(crate) const WIDTH: usize = 32;
/// The ways in which the cells on one side of a point can lie, less any cells that no five through it could use.
const SIDES: usize = 57;
/// With fewer points than this, those with weaker patterns are seen as well.
const FEW_POINTS: usize = 12;
/// No board that it was trained on has more points, and more would swamp its sums.
pub(crate) const MOST_POINTS: usize = 400;

/// Where each sort of vector starts in a file of weights.
pub(crate) mod row {
    use super::{SIDES, WIDTH};
    use crate::threats::shape::PAIRS;

    /// For each pair of patterns on a point: the mover's, and then the opponent's.
    pub const PATTERNS: usize = 0;
    /// For the stones on both sides of a point along one line.
    pub const STONES: usize = PATTERNS + 2 * PAIRS;
    /// Stands in for the stones where k is not five.
    pub const UNSEEN: usize = STONES + SIDES * (SIDES + 1) / 2;
    /// For the rule, on a point that is allowed and then on one that may be forbidden.
    pub const RULE: usize = UNSEEN + 1;
    pub const RULES: usize = 5;
    /// For both players' patterns along a line: what the point tells that line, and what it hears from it.
    pub const TELL: usize = RULE + 2 * RULES;
    pub const HEAR: usize = TELL + 256;
    /// The dense layers have a vector for each input, and then their biases.
    pub const FIRST: usize = HEAR + 256;
    pub const SECOND: usize = FIRST + 2 * WIDTH + RULES;
    pub const POLICY: usize = SECOND + WIDTH + 1;
    /// The value weighs the second layer, and the sum over the points.
    pub const VALUE: usize = POLICY + WIDTH + 1;
    pub const END: usize = VALUE + 2;
}

/// An empty point that matters.
#[derive(Clone, Copy)]
pub(crate) struct Seen {
    /// The mover's and the opponent's [`Rating::code`](crate::threats::shape::Rating::code).
    pub codes: [u16; 2],
    pub may_be_foul: bool,
    /// For each direction: which line it is, the row for its stones, and both players' patterns on it.
    pub lines: [u16; 4],
    pub stones: [u16; 4],
    pub patterns: [u8; 4],
}

pub(crate) fn sees_stones(rules: Rules) -> bool {
    rules.k() == NEARBY + 1
}

/// Which of the rules' vectors applies. Under renju that depends on who is to move.
pub(crate) fn rule_of(position: &Position) -> usize {
    match (position.rules.rule(), position.mover) {
        (LineRule::Renju, Player::O) => row::RULES - 1,
        (rule, _) => rule as usize,
    }
}

/// The row for each mover and each way that the cells can lie on both sides of a point.
static STONES: LazyLock<[Box<[u16; 1 << 16]>; 2]> = LazyLock::new(|| {
    [Player::X, Player::O].map(|mover| {
        let [before, after] = [true, false]
            .map(|is_before| std::array::from_fn::<_, 256, _>(|it| side(it, mover, is_before)));
        let rows = after
            .into_iter()
            .flat_map(|after| before.map(|before| (row::STONES + pair_of(before, after)) as u16));
        Vec::from_iter(rows).try_into().unwrap_or_else(|_| unreachable!("it has this length"))
    })
});

/// Lists the points at which either player would make something of the stones in line, mostly an open two or better.
#[inline(always)]
pub(crate) fn look<S: Simd>(simd: S, position: &Position, points: &mut Vec<Point>) {
    // Where k is less than five, even a stone by itself is a two.
    let first = usize::from(position.rules.k() > NEARBY);
    for &kinds in &[kind::THREE, kind::OPEN_TWO, kind::TWO][first..] {
        points.clear();
        for (first, (x, o)) in (0..).step_by(64).zip(position.kinds()) {
            let both = u8x64::load_array_ref(simd, x) | u8x64::load_array_ref(simd, o);
            let mut bits = (both & kinds).simd_eq(kinds).to_bitmask();
            points.extend((0..bits.count_ones()).map(|_| {
                let bit = bits.trailing_zeros() as Point;
                bits &= bits - 1;
                first + bit
            }));
        }
        if points.len() >= FEW_POINTS {
            break;
        }
    }
    if points.len() > MOST_POINTS {
        keep_most_telling(position, points);
    }
}

/// Keeps the points with the best patterns, and of equal ones those nearest the middle, in reading order.
#[cold]
fn keep_most_telling(position: &Position, points: &mut Vec<Point>) {
    let (rows, cols) = (position.rules.rows(), position.rules.cols());
    points.select_nth_unstable_by_key(MOST_POINTS, |&point| {
        let [x, o] = [Player::X, Player::O].map(|player| position.shape(point, player));
        let best = (0..16).step_by(4).map(|shift| (x >> shift & 15).max(o >> shift & 15)).max();
        let cell = position.cell(point);
        (Reverse(best), cell.row.abs_diff(rows / 2).max(cell.col.abs_diff(cols / 2)), point)
    });
    points.truncate(MOST_POINTS);
    points.sort_unstable();
}

/// A function that tells what is seen of a point.
#[inline(always)]
pub(crate) fn viewer(position: &Position) -> impl Fn(Point) -> Seen {
    let (mover, other) = (position.mover, position.mover.opponent());
    let stones = sees_stones(position.rules).then(|| &*STONES[mover as usize]);
    #[inline(always)]
    move |point| {
        let spread = |shape: Shape| {
            let bytes = (u32::from(shape) | u32::from(shape) << 8) & 0x00ff_00ff;
            (bytes | bytes << 4) & 0x0f0f_0f0f
        };
        let patterns =
            spread(position.shape(point, mover)) | spread(position.shape(point, other)) << 4;
        let ratings = [position.rating(point, mover), position.rating(point, other)];
        let row = |way: u32| {
            let cells = (position.nearby(point) >> (16 * way)) as u16;
            stones.map_or(row::UNSEEN as u16, |rows| rows[usize::from(cells)])
        };
        Seen {
            codes: [ratings[0].code, ratings[1].code],
            may_be_foul: (ratings[0].kinds | ratings[1].kinds) & kind::MAYBE_FOUL != 0,
            lines: position.lines_through(point),
            stones: [row(0), row(1), row(2), row(3)],
            patterns: patterns.to_le_bytes(),
        }
    }
}

/// A number below [`SIDES`] for the cells on one side of a point. Past the nearest stone, only its owner
/// could make a five, so the cells count up to the first that stops that player.
fn side(cells: usize, mover: Player, is_before: bool) -> u8 {
    let place = |step| if is_before { NEARBY - 1 - step } else { step };
    let mut codes = (0..NEARBY).map(|step| (cells >> (2 * place(step))) as u32 & 3).enumerate();
    let Some((gap, nearest)) = codes.find(|it| it.1 != EMPTY) else { return NEARBY as u8 };
    if nearest == EDGE {
        return gap as u8;
    }
    let usable = codes.map(|it| it.1).take_while(|&code| code == nearest || code == EMPTY);
    let beyond = usable.fold(1, |bits, code| 2 * bits + usize::from(code == nearest));
    let nearer: usize = (0..gap).map(|gap| (1 << (NEARBY - gap)) - 1).sum();
    let owner = if nearest == u32::from(mover.code()) { 0 } else { (SIDES - NEARBY) / 2 };
    (NEARBY + owner + nearer + beyond) as u8
}
