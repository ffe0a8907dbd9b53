//! Victory by continuous fours (VCF) on sets of cells. A position is the attacker's marks and the defender's.

use super::{Set, members};
use crate::chance::mix;

const DEAD_ENDS: usize = 1 << 16;
/// A search gives up after so many nodes, and then only misses a win. That for a line gets more, since it
/// must find again a win that a zone stood for.
const MOST_NODES: u64 = 2000;
const MOST_FOR_A_LINE: u64 = 200_000;

pub(super) struct Vcf {
    pub windows: Vec<Set>,
    /// The windows through each cell.
    through: Vec<Vec<Set>>,
    /// Positions without a win, and how many fours were tried.
    dead_ends: Vec<([Set; 2], u8)>,
    /// The last win, backwards from the four that has no reply.
    line: Vec<usize>,
    pub nodes: u64,
    last_node: u64,
}

fn less_one(set: Set) -> Set {
    set & set.wrapping_sub(1)
}

/// The cells on which the first player would fill one of these windows.
pub(super) fn wins(windows: &[Set], [own, other]: [Set; 2]) -> Set {
    let win = |&window: &Set| {
        if window & other | less_one(window & !own) == 0 { window & !own } else { 0 }
    };
    windows.iter().map(win).fold(0, |all, it| all | it)
}

/// The two cells that the first player needs, of each window that lacks just two.
fn fours(windows: &[Set], [own, other]: [Set; 2]) -> impl Iterator<Item = Set> {
    let lacks_two = move |&&window: &&Set| window & other | less_one(less_one(window & !own)) == 0;
    windows.iter().filter(lacks_two).map(move |window| window & !own)
}

impl Vcf {
    pub fn new(windows: Vec<Set>) -> Self {
        let through = (0..Set::BITS)
            .map(|place| windows.iter().copied().filter(|it| it >> place & 1 == 1).collect())
            .collect();
        Self {
            windows,
            through,
            dead_ends: vec![([0; 2], 0); DEAD_ENDS],
            line: Vec::new(),
            nodes: 0,
            last_node: 0,
        }
    }

    /// If the attacker, who is to move, wins by fours: the relevance zone. One more mark of the defender's
    /// anywhere else leaves the win as it is.
    pub fn zone(&mut self, position: [Set; 2]) -> Option<Set> {
        self.search(position, u8::MAX, MOST_NODES)
    }

    fn search(
        &mut self,
        position @ [own, other]: [Set; 2],
        most_fours: u8,
        nodes: u64,
    ) -> Option<Set> {
        self.line.clear();
        self.last_node = self.nodes + nodes;
        match wins(&self.windows, position) {
            0 => self.attack(position, wins(&self.windows, [other, own]), most_fours),
            wins => Some(wins),
        }
    }

    /// The fours and their blocks, if the attacker wins by them but not at once.
    pub fn line(&mut self, position: [Set; 2]) -> Option<Vec<usize>> {
        self.search(position, u8::MAX, MOST_FOR_A_LINE)?;
        // A shorter run has a smaller zone, and so makes a smaller proof.
        let (found, fours) = (self.line.clone(), self.line.len().div_ceil(2) as u8);
        if !(1..fours).any(|fours| self.search(position, fours, MOST_NODES).is_some()) {
            self.line = found;
        }
        Some(Vec::from_iter(self.line.iter().rev().copied())).filter(|line| !line.is_empty())
    }

    /// `threats` are the cells on which the defender would win.
    fn attack(
        &mut self,
        position @ [own, other]: [Set; 2],
        threats: Set,
        most_fours: u8,
    ) -> Option<Set> {
        self.nodes += 1;
        let slot = mix(own ^ mix(other)) as usize % DEAD_ENDS;
        let is_dead_end = most_fours == 0
            || self.dead_ends[slot].0 == position && self.dead_ends[slot].1 >= most_fours;
        if less_one(threats) != 0 || is_dead_end || self.nodes > self.last_node {
            return None;
        }
        let (mut once, mut twice) = (0, 0);
        for needs in fours(&self.windows, position) {
            (once, twice) = (once | needs, twice | once & needs);
        }
        let allowed = if threats == 0 { Set::MAX } else { threats };
        for place in members(twice & allowed).chain(members(once & !twice & allowed)) {
            let own = own | 1 << place;
            let blocks = wins(&self.through[place], [own, other]);
            let block = blocks.trailing_zeros() as usize;
            let rest = match less_one(blocks) {
                0 => {
                    let threats = wins(&self.through[block], [other | blocks, own]);
                    self.attack(
                        [own, other | blocks],
                        threats,
                        most_fours - u8::from(most_fours < u8::MAX),
                    )
                    .inspect(|_| self.line.push(block))
                }
                _ => Some(0),
            };
            if let Some(zone) = rest {
                self.line.push(place);
                // With one more mark in a window that lacks two, the defender would win instead of blocking.
                return Some(
                    fours(&self.windows, [other, own])
                        .fold(zone | blocks | 1 << place, |all, it| all | it),
                );
            }
        }
        if self.nodes <= self.last_node {
            self.dead_ends[slot] = (position, most_fours);
        }
        None
    }
}
