//! What a stone would make along one line. The names are those for five in a row: whatever k is, a
//! "five" wins, a "four" is one stone short of that, and so on.
//!
//! A pattern is looked up by the cells on both sides of the stone, two bits each. The table is filled as
//! it is used, from [`Rules::run_wins`] alone.

use std::ops::RangeInclusive;
use std::sync::OnceLock;
use std::sync::atomic::{AtomicU8, Ordering::Relaxed};

use inarow::{LineRule, Player, Rules};

/// The values of k that have a table. The next would take 256 MB.
pub(super) const LENGTHS: RangeInclusive<usize> = 3..=6;
/// The codes of cells; a stone's is its player's.
pub(super) const EDGE: u32 = 0;
pub(super) const EMPTY: u32 = 3;

/// An open pattern becomes the next open one with one more stone, and a wide one can do so in more ways.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Pattern {
    /// There is no room for a five. Zero is kept for an entry that is not filled yet.
    Dead = 1,
    One,
    OpenOne,
    Two,
    OpenTwo,
    WideTwo,
    WidestTwo,
    Three,
    WideThree,
    OpenThree,
    WideOpenThree,
    Four,
    /// No one stone stops the five.
    OpenFour,
    Five,
    /// Renju's overline, or two fours in one line.
    Foul,
}

use Pattern::*;

impl Pattern {
    #[rustfmt::skip]
    pub const ALL: [Self; 15] = [
        Dead, One, OpenOne, Two, OpenTwo, WideTwo, WidestTwo, Three, WideThree, OpenThree,
        WideOpenThree, Four, OpenFour, Five, Foul,
    ];

    pub fn from_nibble(nibble: u8) -> Option<Self> {
        Self::ALL.get(usize::from(nibble & 15).checked_sub(1)?).copied()
    }

    pub fn is_open_three(self) -> bool {
        matches!(self, OpenThree | WideOpenThree)
    }

    pub fn is_open_two(self) -> bool {
        matches!(self, OpenTwo | WideTwo | WidestTwo)
    }
}

#[derive(Clone, Copy)]
pub(super) struct Patterns {
    rules: Rules,
    /// How many cells on each side matter.
    pub reach: u32,
    /// X's pattern in the low half of each byte, and O's in the high half.
    table: &'static [AtomicU8],
}

impl Patterns {
    pub fn new(rules: Rules) -> Self {
        const COUNT: usize = (*LENGTHS.end() + 1) * LineRule::ALL.len();
        static TABLES: [OnceLock<Vec<AtomicU8>>; COUNT] = [const { OnceLock::new() }; COUNT];
        // Unless every overline wins, the cell past the end of a five matters too.
        let reach = rules.k() as u32 - u32::from(rules.rule() == LineRule::Freestyle);
        let table = TABLES[rules.k() * LineRule::ALL.len() + rules.rule() as usize]
            .get_or_init(|| (0..1 << (4 * reach)).map(|_| AtomicU8::new(0)).collect());
        Self { rules, reach, table }
    }

    /// Both players' patterns on the middle one of the lowest `2 * reach + 1` cells of `line`.
    #[inline(always)]
    pub fn of_both(&self, line: u64) -> u8 {
        let side = (1 << (2 * self.reach)) - 1;
        let key = (line & side | line >> 2 & side << (2 * self.reach)) as u32;
        let both = self.table[key as usize].load(Relaxed);
        if both & 15 != 0 && both > 15 { both } else { self.fill(key) }
    }

    #[cold]
    fn fill(&self, key: u32) -> u8 {
        self.of(key, Player::X) as u8 | (self.of(key, Player::O) as u8) << 4
    }

    fn of(&self, key: u32, player: Player) -> Pattern {
        let (entry, shift) = (&self.table[key as usize], 4 * player as u8);
        Pattern::from_nibble(entry.load(Relaxed) >> shift).unwrap_or_else(|| {
            let pattern = self.classify(key, player);
            entry.fetch_or((pattern as u8) << shift, Relaxed);
            pattern
        })
    }

    /// The length of the run through the middle, and whether the opponent holds both its ends.
    fn vcf(&self, key: u32, player: Player) -> (usize, bool) {
        let code = |place: u32| key >> (2 * place) & 3;
        let is_not_own = |&place: &u32| code(place) != u32::from(player.code());
        let ends =
            [(0..self.reach).rev().find(is_not_own), (self.reach..2 * self.reach).find(is_not_own)];
        let length = ends[1].unwrap_or(2 * self.reach) - ends[0].map_or(0, |end| end + 1) + 1;
        let blocker = u32::from(player.opponent().code());
        (length as usize, ends.iter().all(|end| end.map(code) == Some(blocker)))
    }

    /// Each empty place, with the key after `player` has taken it.
    fn moves(&self, key: u32, player: Player) -> impl Iterator<Item = (u32, u32)> + use<> {
        let empty = (0..2 * self.reach).filter(move |place| key >> (2 * place) & 3 == EMPTY);
        empty.map(move |place| (place, key ^ (EMPTY ^ u32::from(player.code())) << (2 * place)))
    }

    fn is_five(&self, key: u32, player: Player) -> bool {
        let (length, blocked) = self.vcf(key, player);
        self.rules.run_wins(player, length, blocked)
    }

    fn five_places(&self, key: u32, player: Player) -> impl Iterator<Item = u32> {
        // Most lines have too few stones, and that is quick to see.
        let own = key >> player as u8 & !(key >> player.opponent() as u8) & 0x5555_5555;
        let has_enough = own.count_ones() as usize + 2 >= self.rules.k();
        let moves = has_enough.then(|| self.moves(key, player)).into_iter().flatten();
        moves.filter(move |it| self.is_five(it.1, player)).map(|it| it.0)
    }

    fn classify(&self, key: u32, player: Player) -> Pattern {
        let has_fouls = self.rules.rule() == LineRule::Renju && player == Player::X;
        if self.is_five(key, player) {
            return Five;
        } else if self.vcf(key, player).0 >= self.rules.k() {
            return if has_fouls { Foul } else { Dead };
        }
        let fives = Vec::from_iter(self.five_places(key, player));
        // The middle has no place, so the ends of a straight four are k - 1 places apart.
        let is_straight = matches!(fives[..], [a, b] if (b - a) as usize == self.rules.k() - 1);
        if fives.len() > 1 && has_fouls && !is_straight {
            return Foul;
        } else if !fives.is_empty() {
            let stops = |(_, key)| self.five_places(key, player).next().is_none();
            return if self.moves(key, player.opponent()).any(stops) { Four } else { OpenFour };
        }
        let mut next = [0_u8; 1 + Pattern::ALL.len()];
        self.moves(key, player).for_each(|it| next[self.of(it.1, player) as usize] += 1);
        let ways = |is_kind: fn(Pattern) -> bool| -> u8 {
            Pattern::ALL.into_iter().filter(|&it| is_kind(it)).map(|it| next[it as usize]).sum()
        };
        let to_three = ways(|it| matches!(it, Three | WideThree));
        match (ways(|it| it == OpenFour), ways(|it| it == Four), ways(Pattern::is_open_three)) {
            (2.., ..) => WideOpenThree,
            (1, ..) => OpenThree,
            (_, 3.., _) => WideThree,
            (_, 1.., _) => Three,
            (.., 4..) => WidestTwo,
            (.., 3) => WideTwo,
            (.., 1..) => OpenTwo,
            _ if to_three > 0 => Two,
            _ if ways(Pattern::is_open_two) > 0 => OpenOne,
            _ if ways(|it| it > Dead && it < OpenTwo) > 0 => One,
            _ => Dead,
        }
    }
}
