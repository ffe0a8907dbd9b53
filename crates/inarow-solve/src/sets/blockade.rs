//! Draws by blocking alone, as in the Maker-Breaker game: the holder's own lines do not count.
//!
//! Every branch ends in a pairing. Such a strategy holds whatever the opponent has outside its relevance zone,
//! the cells that it may play on. So each one that is found answers all the moves outside its zone at once.

use std::collections::{HashMap, HashSet};

use super::attack::weight;
use super::vcf::wins;
use super::{Meter, Set, members, pairing};
use crate::budget::Halt;

/// Of the holder's likeliest moves, so many are tried for a hold that is known, so many for a pairing, and so
/// many by a search.
const RECALLED_MOVES: usize = 8;
const PAIRED_MOVES: usize = 16;
const WIDTH: usize = 3;
/// With a higher potential, the opponent is not likely to be held.
const MOST_POTENTIAL: f32 = 3.2;
const PAIRING_CHOICES: u32 = 60;
/// A hold takes as long as so many nodes of other searches.
const NODES_A_HOLD: u64 = 256;
const BYTES_AN_ENTRY: usize = 256;

/// The opponent's marks and the holder's.
type Position = [Set; 2];

/// One step of a blockade. Cells are given by their places in reading order.
#[derive(Clone, Debug)]
pub struct Block {
    /// The holder's move, unless the opponent begins.
    pub place: Option<usize>,
    /// Groups of replies, each with the index of the block that answers them. The first of those blocks also
    /// answers any reply that is in no group.
    pub groups: Vec<(Vec<usize>, usize)>,
    /// If there are no groups: a mark on one cell of a pair is answered on the other.
    pub pairs: Vec<[usize; 2]>,
}

/// How the holder meets any move of the opponent's.
enum Hold {
    Pairs(Vec<Set>),
    /// Some moves, the holder's answer to them, and the index of the hold after that.
    Answers(Vec<(Set, usize, usize)>),
}

pub(super) struct Blockade {
    windows: Vec<Set>,
    /// Each with its zone.
    holds: Vec<(Hold, Set)>,
    /// The holds that were found for each set of the holder's marks.
    found: HashMap<Set, Vec<usize>>,
    failed: HashSet<Position>,
    most_entries: usize,
}

impl Blockade {
    pub fn new(windows: Vec<Set>, megabytes: usize) -> Self {
        let most_entries = megabytes.max(1).saturating_mul((1 << 20) / BYTES_AN_ENTRY);
        let (holds, found, failed) = Default::default();
        Self { windows, holds, found, failed, most_entries }
    }

    pub fn find(
        &mut self,
        position: Position,
        holder_moves: bool,
        meter: &mut Meter<'_>,
    ) -> Result<Option<Vec<Block>>, Halt> {
        if self.holds.len() + self.failed.len() / 4 > self.most_entries {
            (self.holds, self.found, self.failed) = Default::default();
        }
        let first = match holder_moves {
            true => self.answer(position, 0, meter)?.map(|(place, hold)| (Some(place), hold)),
            false => match self.known(position, 0).or_else(|| self.paired(position, 0)) {
                Some(hold) => Some((None, hold)),
                None => self.hold(position, meter)?.map(|hold| (None, hold)),
            },
        };
        let mut blocks = Vec::new();
        Ok(first
            .map(|first| self.add_blocks(first, &mut blocks, &mut HashMap::new()))
            .map(|_| blocks))
    }

    /// Adds the block for a move and the hold after it, behind all that it leads to, and gives its index.
    fn add_blocks(
        &self,
        step: (Option<usize>, usize),
        blocks: &mut Vec<Block>,
        added: &mut HashMap<(Option<usize>, usize), usize>,
    ) -> usize {
        if let Some(&index) = added.get(&step) {
            return index;
        }
        let mut block = Block { place: step.0, groups: Vec::new(), pairs: Vec::new() };
        match &self.holds[step.1].0 {
            Hold::Answers(answers) => {
                block.groups.extend(answers.iter().map(|&(moves, place, hold)| {
                    (members(moves).collect(), self.add_blocks((Some(place), hold), blocks, added))
                }))
            }
            Hold::Pairs(pairs) => block
                .pairs
                .extend(pairs.iter().map(|it| [it.trailing_zeros() as usize, it.ilog2() as usize])),
        }
        blocks.push(block);
        *added.entry(step).or_insert(blocks.len() - 1)
    }

    /// Each cell's share in the opponent's potential.
    fn shares(&self, position: Position) -> [f32; Set::BITS as usize] {
        let mut shares = [0.0; Set::BITS as usize];
        for &window in self.windows.iter().filter(|&window| window & position[1] == 0) {
            let weight = weight(window, position);
            members(window & !position[0]).for_each(|place| shares[place] += weight);
        }
        shares
    }

    /// The holder's move and the hold after it. The zone had best keep off the moves that are still `open`.
    fn answer(
        &mut self,
        position @ [other, own]: Position,
        open: Set,
        meter: &mut Meter<'_>,
    ) -> Result<Option<(usize, usize)>, Halt> {
        let (threats, shares) = (wins(&self.windows, position), self.shares(position));
        let all = self.windows.iter().fold(0, |all, it| all | it) & !own & !other;
        let mut places = Vec::from_iter(members(if threats == 0 { all } else { threats }));
        places.sort_by(|&this, &that| shares[that].total_cmp(&shares[this]));
        let after = |place: usize| [other, own | 1 << place];
        let known = places
            .iter()
            .take(RECALLED_MOVES)
            .find_map(|&it| Some((it, self.known(after(it), open)?)));
        let paired = || {
            places
                .iter()
                .take(PAIRED_MOVES)
                .find_map(|&it| Some((it, self.paired(after(it), open)?)))
        };
        if let Some(found) = known.or_else(paired) {
            return Ok(Some(found));
        }
        for place in places.into_iter().take(WIDTH) {
            if let Some(hold) = self.hold(after(place), meter)? {
                return Ok(Some((place, hold)));
            }
        }
        Ok(None)
    }

    fn known(&self, [other, own]: Position, open: Set) -> Option<usize> {
        let fits =
            self.found.get(&own)?.iter().copied().filter(|&it| self.holds[it].1 & other == 0);
        fits.min_by_key(|&it| (self.holds[it].1 & open).count_ones())
    }

    fn potential(&self, position: Position) -> f32 {
        self.windows.iter().map(|&window| weight(window, position)).sum()
    }

    fn needs(&self, [other, own]: Position) -> impl Iterator<Item = Set> {
        self.windows.iter().filter(move |&it| it & own == 0).map(move |it| it & !other)
    }

    fn add(&mut self, [_, own]: Position, hold: Hold, zone: Set) -> usize {
        self.found.entry(own).or_default().push(self.holds.len());
        self.holds.push((hold, zone));
        self.holds.len() - 1
    }

    fn paired(&mut self, position: Position, open: Set) -> Option<usize> {
        (self.potential(position) < pairing::MOST_POTENTIAL).then_some(())?;
        let needs = Vec::from_iter(self.needs(position));
        let pairs = pairing::on_small_board(&needs, open, &mut { PAIRING_CHOICES })?;
        let zone = pairs.iter().sum();
        Some(self.add(position, Hold::Pairs(pairs), zone))
    }

    /// The index of a hold, with the opponent to move. It answers the opponent's strongest move among those
    /// that are open, again and again.
    fn hold(
        &mut self,
        position @ [other, own]: Position,
        meter: &mut Meter<'_>,
    ) -> Result<Option<usize>, Halt> {
        meter.count(NODES_A_HOLD)?;
        if self.holds.len() + self.failed.len() / 4 > self.most_entries {
            return Err(Halt);
        } else if self.potential(position) > MOST_POTENTIAL
            || wins(&self.windows, position) != 0
            || self.failed.contains(&position)
        {
            return Ok(None);
        }
        if self.needs(position).any(|needs| needs == 0) {
            // An overline that did not win leaves no room for a pair.
            return Ok(None);
        }
        let (shares, mut answers, mut whole) = (self.shares(position), Vec::new(), 0);
        let mut open = self.needs(position).fold(0, |all, it| all | it);
        while let Some(place) =
            members(open).max_by(|&this, &that| shares[this].total_cmp(&shares[that]))
        {
            let Some((answer, hold)) = self.answer([other | 1 << place, own], open, meter)? else {
                self.failed.insert(position);
                return Ok(None);
            };
            let zone = self.holds[hold].1 | 1 << answer;
            answers.push((open & !zone, answer, hold));
            (open, whole) = (open & zone, whole | zone);
        }
        Ok(Some(self.add(position, Hold::Answers(answers), whole)))
    }
}
