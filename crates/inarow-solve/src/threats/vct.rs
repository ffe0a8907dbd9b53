//! Victory by continuous threats (VCT), by depth-first proof-number search (df-pn).
//!
//! The attacker tries only threats: moves after which, were the defender to pass, a win by fours would
//! follow. The defender tries every point of that win's relevance zone, which holds all the defender's
//! own fours. So a proof is sound, and a disproof says only that this search has no win to offer.

use inarow::Player;

use super::position::{Point, Position, move_key};
use super::searcher::{Memory, Searcher};
use super::shape::kind;
use super::vcf::Vcf;
use crate::budget::Halt;

const INFINITE: u32 = u32::MAX / 2;
/// Deeper lines count as failures, which bounds the stack.
pub(super) const MOST_PLIES: usize = 120;
/// Tells O's attacks from X's in the table.
const O_ATTACKS: u128 = 0x2545_f491_4f6c_dd1d;
/// The 1+ε trick: a search stays with a move until it costs one part in so many more than the second best, which saves much
/// going to and fro.
const EPSILON_PARTS: u32 = 4;
/// The attacker's first numbers where the score is usual for a run of threats, and the score that halves or
/// doubles them.
const USUAL_NUMBER: f32 = 16.0;
const USUAL_SCORE: i32 = 350;
const SCORE_TO_HALVE: f32 = 128.0;
/// The first cost of a move that the network is sure of, and the surprise that doubles it.
const LEAST_COST: f32 = 6.0;
const SURPRISE_TO_DOUBLE: f32 = 14.0;
/// No first number is greater.
const MOST_GUESS: f32 = 200.0;

/// The proof numbers φ and δ: the work that it is likely to take to show that the mover succeeds, and fails.
#[derive(Clone, Copy, Default, PartialEq)]
struct Numbers {
    phi: u32,
    delta: u32,
}

impl Numbers {
    const SUCCESS: Self = Self { phi: 0, delta: INFINITE };
    const FAILURE: Self = Self { phi: INFINITE, delta: 0 };
    /// The attacker's, after a four of the defender's, which seldom does more than delay.
    const INTERRUPTED: Self = Self { phi: 2, delta: 40 };

    fn is_settled(self) -> bool {
        self == Self::SUCCESS || self == Self::FAILURE
    }

    fn for_opponent(self) -> Self {
        Self { phi: self.delta, delta: self.phi }
    }
}

#[derive(Clone, Copy, Default)]
pub(crate) struct ProofEntry {
    numbers: Numbers,
    /// The most promising move; none if the attacker wins by fours.
    best: Option<Point>,
}

/// A move, with its numbers for the player who makes it.
struct Edge {
    point: Point,
    numbers: Numbers,
}

fn key(attacker: Player, hash: u128) -> u128 {
    if attacker == Player::O { hash ^ O_ATTACKS } else { hash }
}

/// The mover's numbers if `attacker` wins.
fn won_by(position: &Position, attacker: Player) -> Numbers {
    if attacker == position.mover { Numbers::SUCCESS } else { Numbers::FAILURE }
}

impl Memory {
    /// Notes that `attacker` wins a position, by `best` if it is the attacker's turn.
    pub(super) fn remember_win(
        &mut self,
        position: &Position,
        attacker: Player,
        best: Option<Point>,
    ) {
        let entry = ProofEntry { numbers: won_by(position, attacker), best };
        self.proofs.put(key(attacker, position.hash), entry, u64::MAX);
    }
}

impl Searcher<'_> {
    /// Whether `attacker`, who need not be the mover, wins by threats.
    pub fn wins_by_vct(&mut self, attacker: Player) -> Result<bool, Halt> {
        let numbers = self.explore(attacker, Numbers { phi: INFINITE, delta: INFINITE })?;
        debug_assert!(numbers.is_settled());
        Ok(numbers == won_by(&self.position, attacker))
    }

    /// Whether the mover loses to threats, even if not under one yet.
    pub fn loses(&mut self) -> Result<bool, Halt> {
        let attacker = self.position.mover.opponent();
        Ok(self.wins_by_vct(attacker)?
            || self.every_move_loses(&mut |it| it.wins_by_vct(attacker))?)
    }

    /// Whether the opponent `wins` after each defence, or after every legal move if there is no threat.
    pub fn every_move_loses(
        &mut self,
        wins: &mut dyn FnMut(&mut Self) -> Result<bool, Halt>,
    ) -> Result<bool, Halt> {
        let attacker = self.position.mover.opponent();
        if self.position.has(self.position.mover, kind::FIVE) {
            return Ok(false);
        }
        let mut moves = match self.defences()? {
            Some(defences) => defences,
            None => {
                // If not even a pass loses, there is no use in trying the moves.
                self.position.pass();
                let is_threatened = wins(self)?;
                self.position.undo();
                if !is_threatened {
                    return Ok(false);
                }
                self.position.legal_moves()
            }
        };
        self.sort_moves(&mut moves);
        for point in moves {
            self.play(point)?;
            let loses = wins(self)?;
            self.position.undo();
            if !loses {
                return Ok(false);
            }
        }
        self.memory.remember_win(&self.position, attacker, None);
        Ok(true)
    }

    /// The move by which the mover was proven to win, unless that is by fours.
    pub fn winning_threat(&self) -> Option<Point> {
        let (node, _) = self.memory.proofs.get(key(self.position.mover, self.position.hash))?;
        node.best.filter(|_| node.numbers == Numbers::SUCCESS)
    }

    fn key_after(&self, attacker: Player, point: Point) -> u128 {
        key(attacker, self.position.hash ^ move_key(point, self.position.mover))
    }

    /// The nodes that it took to refute a defence.
    pub fn work_after(&self, point: Point) -> u32 {
        let key = self.key_after(self.position.mover.opponent(), point);
        self.memory.proofs.get(key).map_or(0, |it| it.1)
    }

    /// Searches until the position is settled, or one of its numbers reaches its bound.
    fn explore(&mut self, attacker: Player, bounds: Numbers) -> Result<Numbers, Halt> {
        let (key, nodes) = (key(attacker, self.position.hash), self.nodes);
        let known = self.memory.proofs.get(key);
        if let Some((node, _)) = known.filter(|it| it.0.numbers.is_settled()) {
            return Ok(node.numbers);
        }
        let edges = match self.position.mover == attacker {
            true if known.is_none() && self.quick_vcf(None)? => None,
            true => Some(self.attacks()),
            false => self.replies()?,
        };
        let (node, halt) = match edges {
            Some(mut edges) => self.descend(attacker, bounds, &mut edges),
            None => (ProofEntry { numbers: Numbers::SUCCESS, best: None }, Ok(())),
        };
        let work = u64::from(known.map_or(0, |it| it.1)) + self.nodes - nodes;
        self.memory.proofs.put(key, node, work);
        halt.map(|()| node.numbers)
    }

    /// Explores the most promising move again and again. What was learnt is kept even after a halt.
    fn descend(
        &mut self,
        attacker: Player,
        bounds: Numbers,
        edges: &mut [Edge],
    ) -> (ProofEntry, Result<(), Halt>) {
        loop {
            let Some(best) = (0..edges.len()).min_by_key(|&at| edges[at].numbers.phi) else {
                return (ProofEntry { numbers: Numbers::FAILURE, best: None }, Ok(()));
            };
            let (point, numbers) = (edges[best].point, combined(edges, best));
            let node = ProofEntry { numbers, best: Some(point) };
            if numbers.phi >= bounds.phi || numbers.delta >= bounds.delta {
                return (node, Ok(()));
            }
            let others = edges.iter().filter(|it| it.point != point);
            let second = others.map(|it| it.numbers.phi).min().unwrap_or(INFINITE);
            let next = Numbers {
                phi: bounds.phi.min(second + second / EPSILON_PARTS + 1),
                delta: bounds.delta - (numbers.delta - edges[best].numbers.delta),
            };
            match self.play(point).and_then(|()| self.explore(attacker, next.for_opponent())) {
                Ok(after) => edges[best].numbers = after.for_opponent(),
                Err(halt) => return (node, Err(halt)),
            }
            self.position.undo();
        }
    }

    /// The moves that may be threats. An open three of the defender's must be stopped, or put off by a four.
    fn attacks(&mut self) -> Vec<Edge> {
        let (attacker, first) = (self.position.mover, self.moves.len());
        let must_block = self.position.has(attacker.opponent(), kind::FIVE);
        if self.position.ply() > MOST_PLIES {
            return Vec::new();
        } else if must_block {
            self.moves.extend(self.position.blocks().into_iter().flatten().map(|point| (0, point)));
        } else {
            self.evaluator.list_moves(&self.position, &mut self.moves);
        }
        let (position, is_pressed) =
            (&self.position, must_block || self.position.faces_open_three());
        let may_threaten = |point| is_pressed || position.is(point, attacker, kind::OPEN_TWO);
        let edge = |&(rank, point): &(i32, Point)| {
            let known = self.memory.proofs.get(self.key_after(attacker, point));
            let phi =
                if must_block { 1 } else { guess(LEAST_COST, rank as f32 / SURPRISE_TO_DOUBLE) };
            let numbers = known.map_or(Numbers { phi, delta: 1 }, |it| it.0.numbers.for_opponent());
            Edge { point, numbers }
        };
        let moves =
            self.moves[first..].iter().filter(|it| may_threaten(it.1) && position.allows(it.1));
        let edges = moves.map(edge).collect();
        self.moves.truncate(first);
        edges
    }

    /// The moves that may answer the attacker's threat; `None` if there is no threat.
    pub fn defences(&mut self) -> Result<Option<Vec<Point>>, Halt> {
        if self.position.has(self.position.mover.opponent(), kind::FIVE) {
            return Ok(Some(self.position.blocks().into_iter().flatten().collect()));
        }
        let mut vcf = Vcf::default();
        self.position.pass();
        let is_threat = self.quick_vcf(Some(&mut vcf))?;
        self.position.undo();
        if vcf.rests_on_foul && is_threat {
            return Ok(Some(self.position.legal_moves()));
        }
        vcf.zone.sort_unstable();
        vcf.zone.dedup();
        vcf.zone.retain(|&point| self.position.is_empty(point) && self.position.allows(point));
        Ok(is_threat.then_some(vcf.zone))
    }

    /// The defender's moves; `None` if the defender has nothing to fear.
    fn replies(&mut self) -> Result<Option<Vec<Edge>>, Halt> {
        let (defender, attacker) = (self.position.mover, self.position.mover.opponent());
        let Some(defences) = self.defences()? else { return Ok(None) };
        if self.position.has(defender, kind::FIVE) || self.quick_vcf(None)? {
            return Ok(None);
        }
        let mut edges = Vec::with_capacity(defences.len().min(16));
        for point in defences {
            let key = self.key_after(attacker, point);
            let numbers = match self.memory.proofs.get(key) {
                Some((node, _)) => node.numbers,
                None => {
                    self.play(point)?;
                    let numbers = self.first_numbers(self.position.has(defender, kind::FIVE))?;
                    self.position.undo();
                    self.memory.proofs.put(key, ProofEntry { numbers, best: None }, 1);
                    numbers
                }
            };
            edges.push(Edge { point, numbers: numbers.for_opponent() });
        }
        Ok(Some(edges))
    }

    /// The numbers of a new position with the attacker to move. The better it looks, the less a proof costs.
    fn first_numbers(&mut self, must_block: bool) -> Result<Numbers, Halt> {
        if self.quick_vcf(None)? {
            return Ok(Numbers::SUCCESS);
        } else if must_block {
            return Ok(Numbers::INTERRUPTED);
        }
        let lead = (self.evaluator.score(&self.position) - USUAL_SCORE) as f32 / SCORE_TO_HALVE;
        Ok(Numbers { phi: guess(USUAL_NUMBER, lead), delta: guess(USUAL_NUMBER, -lead) })
    }
}

fn guess(usual: f32, halvings: f32) -> u32 {
    (usual * (-halvings).exp2()).clamp(1.0, MOST_GUESS) as u32
}

/// The mover succeeds if any move does, and fails if all do.
fn combined(edges: &[Edge], best: usize) -> Numbers {
    if edges[best].numbers.is_settled() {
        return edges[best].numbers;
    }
    let delta = edges.iter().map(|it| u64::from(it.numbers.delta)).sum::<u64>();
    Numbers { delta: delta.min((INFINITE - 1).into()) as u32, ..edges[best].numbers }
}
