//! Wins that need threats and quiet moves, by a depth-first AO* search: proof-number search that follows only
//! the cost of a proof. It tries the attacker's likeliest moves and every defence, so a failure proves nothing.

use std::collections::HashMap;

use super::vcf::{Vcf, wins};
use super::{Meter, Set, members, pairing};
use crate::budget::Halt;

const HOPELESS: u32 = u32::MAX / 256;
/// So many of the attacker's moves are tried, on a flat board and in 3-D. There, far more of them win.
pub(super) const WIDTHS: [usize; 2] = [16, 10];
/// The defender's windows count so much beside the attacker's.
const DEFENDER_WEIGHT: f32 = 0.5;
/// A four that does not win mostly wastes a line, and so counts as costlier.
const IDLE_FOUR_FACTOR: u32 = 4;
const PAIRING_CHOICES: u32 = 20;
/// With more marks than this, a symmetric position is too rare to look for.
const MOST_SYMMETRIC: u32 = 7;
const BYTES_AN_ENTRY: usize = 256;
/// The cost of a position in which neither player stands better, and the lead in potential that halves it.
const LEVEL_COST: f32 = 32.0;
const LEAD_TO_HALVE: f32 = 0.45;

/// The attacker's marks and the defender's.
type Position = [Set; 2];

/// A move, the defences that no run of fours refutes, and the likely cost of refuting them all.
#[derive(Clone, Copy)]
struct Try {
    place: u8,
    defences: Set,
    cost: u32,
}

pub(super) struct Attack {
    pub vcf: Vcf,
    symmetries: Vec<Vec<u32>>,
    /// For positions with the attacker to move: the moves, the cheapest first.
    tries: HashMap<Position, Vec<Try>>,
    most_entries: usize,
    width: usize,
}

/// Erdős and Selfridge's weight for a window that is open to a player.
pub(super) fn weight(window: Set, [own, other]: Position) -> f32 {
    if window & other == 0 {
        1.0 / (1u64 << (window & !own).count_ones().min(63)) as f32
    } else {
        0.0
    }
}

impl Attack {
    pub fn new(
        windows: Vec<Set>,
        symmetries: Vec<Vec<u32>>,
        width: usize,
        megabytes: usize,
    ) -> Self {
        let most_entries = megabytes.max(1).saturating_mul((1 << 20) / BYTES_AN_ENTRY);
        Self { vcf: Vcf::new(windows), symmetries, tries: HashMap::new(), most_entries, width }
    }

    /// A move that wins, in a position that has no win by fours.
    pub fn winning_move(
        &mut self,
        position: Position,
        meter: &mut Meter<'_>,
    ) -> Result<Option<usize>, Halt> {
        // A proof that began from another image goes on in that one, and need not be found again.
        let is_won = |image: &Position| {
            self.tries.get(image).and_then(|it| it.first()).is_some_and(|it| it.cost == 0)
        };
        let won = self.images(position).find(|it| is_won(&it.0));
        let (image, symmetry) = won.unwrap_or_else(|| self.least_image(position));
        if self.prove(image, HOPELESS - 1, meter)? > 0 {
            return Ok(None);
        }
        let place = self.tries.get(&image).map(|tries| u32::from(tries[0].place));
        Ok(self.symmetries[symmetry].iter().position(|&it| Some(it) == place))
    }

    /// Whether the defender, who is to move, loses.
    pub fn every_move_loses(
        &mut self,
        position: Position,
        meter: &mut Meter<'_>,
    ) -> Result<bool, Halt> {
        let Some(defences) = self.defences(position) else { return Ok(false) };
        Ok(self.refute(position, defences, HOPELESS - 1, meter)? == 0)
    }

    fn least_image(&self, position: Position) -> (Position, usize) {
        if (position[0] | position[1]).count_ones() > MOST_SYMMETRIC {
            return (position, 0);
        }
        self.images(position).min().unwrap_or((position, 0))
    }

    fn images(&self, position: Position) -> impl Iterator<Item = (Position, usize)> {
        let image = move |places: &Vec<u32>| {
            position.map(|set| members(set).map(|it| 1 << places[it]).sum())
        };
        self.symmetries.iter().map(image).zip(0..)
    }

    fn empty(&self, [own, other]: Position) -> Set {
        Set::MAX >> (Set::BITS as usize - self.symmetries[0].len()) & !own & !other
    }

    fn is_paired(&self, position @ [own, other]: Position) -> bool {
        let windows = self.vcf.windows.iter().filter(|&it| it & other == 0);
        let potential: f32 = windows.clone().map(|&it| weight(it, position)).sum();
        potential < pairing::MOST_POTENTIAL
            && pairing::on_small_board(&Vec::from_iter(windows.map(|it| it & !own)), 0, &mut {
                PAIRING_CHOICES
            })
            .is_some()
    }

    /// The defender's moves after which the attacker has no win by fours. `None` if the attack has failed.
    fn defences(&mut self, position @ [own, other]: Position) -> Option<Set> {
        let mut open = self.empty(position);
        if open == 0 || self.is_paired(position) || self.vcf.zone([other, own]).is_some() {
            return None;
        }
        let Some(zone) = self.vcf.zone(position) else { return Some(open) };
        let mut defences = 0;
        open &= zone;
        while let Some(place) = members(open).next() {
            match self.vcf.zone([own, other | 1 << place]) {
                // A win that holds against this mark holds without it, and then against any outside its zone.
                Some(zone) => open &= zone,
                None => defences |= 1 << place,
            }
            open &= !(1 << place);
        }
        Some(defences)
    }

    /// The likely cost of a proof with the attacker to move.
    fn cost(&self, position @ [own, other]: Position) -> u32 {
        if let Some(tries) = self.tries.get(&position) {
            return tries.first().map_or(HOPELESS, |it| it.cost);
        }
        let lead = |&window: &Set| {
            weight(window, position) - DEFENDER_WEIGHT * weight(window, [other, own])
        };
        let lead: f32 = self.vcf.windows.iter().map(lead).sum();
        (LEVEL_COST * (-lead / LEAD_TO_HALVE).exp2()).clamp(1.0, 1000.0) as u32
    }

    fn after_each(&self, [own, other]: Position, defences: Set) -> Vec<(u32, Position)> {
        let mut positions =
            Vec::from_iter(members(defences).map(|it| self.least_image([own, other | 1 << it]).0));
        positions.sort_unstable();
        positions.dedup();
        positions.into_iter().map(|it| (self.cost(it), it)).collect()
    }

    fn first_tries(&mut self, position @ [own, other]: Position) -> Vec<Try> {
        let threats = wins(&self.vcf.windows, [other, own]);
        let mut merits = [0.0; Set::BITS as usize];
        for &window in &self.vcf.windows {
            let merit = weight(window, position) + DEFENDER_WEIGHT * weight(window, [other, own]);
            members(window).for_each(|place| merits[place] += merit);
        }
        let mut places =
            Vec::from_iter(members(if threats == 0 { self.empty(position) } else { threats }));
        places.sort_by(|&this, &that| merits[that].total_cmp(&merits[this]));
        let (mut tries, mut seen) = (Vec::new(), Vec::new());
        for place in places {
            let after = [own | 1 << place, other];
            let image = self.least_image(after).0;
            if seen.len() < self.width && !seen.contains(&image) {
                seen.push(image);
                let Some(defences) = self.defences(after) else { continue };
                let cost = self.after_each(after, defences).iter().map(|it| it.0).sum::<u32>();
                let is_four = threats == 0 && wins(&self.vcf.windows, after) != 0;
                let cost = if is_four { cost * IDLE_FOUR_FACTOR } else { cost };
                tries.push(Try { place: place as u8, defences, cost: cost.min(HOPELESS) });
                if cost == 0 {
                    break;
                }
            }
        }
        tries
    }

    /// Searches until the attacker, who is to move, is proven to win, or the cost passes `bound`.
    fn prove(
        &mut self,
        position: Position,
        bound: u32,
        meter: &mut Meter<'_>,
    ) -> Result<u32, Halt> {
        let nodes = self.vcf.nodes;
        let mut tries = self.tries.remove(&position).unwrap_or_else(|| self.first_tries(position));
        let mut result = meter.count(self.width as u64 + self.vcf.nodes - nodes);
        let cost = loop {
            tries.sort_by_key(|it| it.cost);
            let [best, second] = [0, 1].map(|at| tries.get(at).map_or(HOPELESS, |it| it.cost));
            if best == 0 || best > bound || result.is_err() {
                break best;
            }
            // The 1+ε trick: it stays with a move until that costs well more than the next.
            let (Try { place, defences, .. }, bound) =
                (tries[0], bound.min(second + second / 2 + 1));
            let cost = self.refute([position[0] | 1 << place, position[1]], defences, bound, meter);
            result = cost.map(|cost| tries[0].cost = cost);
        };
        if cost == 0 {
            tries = vec![tries[0]];
        } else if self.tries.len() >= self.most_entries {
            self.tries.retain(|_, tries| tries.first().is_some_and(|it| it.cost == 0));
            if 2 * self.tries.len() > self.most_entries {
                self.tries.clear();
            }
        }
        self.tries.insert(position, tries);
        result.map(|()| cost)
    }

    /// The same for the defences, of which the hardest is searched first.
    fn refute(
        &mut self,
        position: Position,
        defences: Set,
        bound: u32,
        meter: &mut Meter<'_>,
    ) -> Result<u32, Halt> {
        let mut positions = self.after_each(position, defences);
        loop {
            let total = positions.iter().map(|it| it.0).sum::<u32>().min(HOPELESS);
            match positions.iter_mut().max() {
                Some((cost, next)) if 0 < total && total <= bound => {
                    *cost = self.prove(*next, *cost + bound - total, meter)?
                }
                _ => return Ok(total),
            }
        }
    }
}
