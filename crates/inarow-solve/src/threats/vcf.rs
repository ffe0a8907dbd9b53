//! Victory by continuous fours (VCF).

use inarow::{LineRule, Player};

use super::position::{Point, move_key};
use super::searcher::Searcher;
use super::shape::kind;
use crate::budget::Halt;

/// A quick search follows so many fours, and gives up after so many nodes.
const QUICK_FOURS: u8 = 12;
const QUICK_NODES: u64 = 150;
/// Puts a four that is in line with the last before any that is not.
const FOLLOWING: i32 = 48;

/// A win that was found.
#[derive(Default)]
pub(crate) struct Vcf {
    /// The fours and the forced replies, backwards from the four that has no reply. In caro a four may have
    /// two replies. Both were refuted, but the line shows only one.
    pub line: Vec<Point>,
    /// The relevance zone: one more stone of the defender's, anywhere else, leaves the win as it is.
    pub zone: Vec<Point>,
    /// The win rests on whether a point is forbidden, which a stone far away can change.
    pub rests_on_foul: bool,
}

#[derive(Clone, Copy, PartialEq)]
enum Scope {
    /// Every four is tried.
    Whole,
    /// Only a four that leads on to another, and that is in line with this stone if there is one.
    Quick(Option<Point>),
}

impl Searcher<'_> {
    /// The mover's win by at most so many fours, if there is one.
    pub fn find_vcf(&mut self, fours: u8) -> Result<Option<Vcf>, Halt> {
        let mut vcf = Vcf::default();
        Ok(self.attack(Scope::Whole, fours, &mut Some(&mut vcf))?.then_some(vcf))
    }

    /// Whether a quick look finds a win by fours. It misses few, and fills in `vcf` if there is one.
    #[inline]
    pub fn quick_vcf(&mut self, mut vcf: Option<&mut Vcf>) -> Result<bool, Halt> {
        let (position, wanted) = (&self.position, self.useful_fours() | kind::FIVE);
        if !(0..4).any(|bit| wanted >> bit & 1 == 1 && position.has(position.mover, 1 << bit)) {
            return Ok(false);
        }
        self.attempt(QUICK_NODES, |it| it.attack(Scope::Quick(None), QUICK_FOURS, &mut vcf))
    }

    /// Under renju any four of O's may have its block on a forbidden point.
    #[inline(always)]
    fn may_trap(&self) -> bool {
        self.position.rules.rule() == LineRule::Renju && self.position.mover == Player::O
    }

    #[inline(always)]
    fn useful_fours(&self) -> u8 {
        if self.may_trap() { kind::FOUR } else { kind::WINNING_FOUR | kind::FOUR_PLUS }
    }

    fn attack(
        &mut self,
        scope: Scope,
        fours: u8,
        vcf: &mut Option<&mut Vcf>,
    ) -> Result<bool, Halt> {
        let (attacker, hash) = (self.position.mover, self.position.hash);
        if self.position.has(attacker, kind::FIVE) {
            return Ok(true);
        }
        if fours == 0 {
            return Ok(false);
        }
        let (first, nodes) = (self.moves.len(), self.nodes);
        self.list_fours(scope, fours);
        let (mut at, mut wins) = (first, false);
        while let Some((_, point)) = self.pick(at).filter(|_| !wins) {
            at += 1;
            if self.position.allows(point)
                && !(scope == Scope::Whole && self.is_dead_end(point, fours - 1))
            {
                self.play(point)?;
                let scope = if scope == Scope::Whole { scope } else { Scope::Quick(Some(point)) };
                wins = self.defend(scope, fours - 1, vcf)?;
                self.position.undo();
                self.extend_vcf(vcf.as_deref_mut().filter(|_| wins), point);
            }
        }
        self.moves.truncate(first);
        if !wins && scope == Scope::Whole && at > first {
            self.memory.dead_ends.put(hash, fours, self.nodes - nodes);
        }
        Ok(wins)
    }

    /// Whether this four and a block lead to a position in which so many fours have failed already. Fours
    /// can often come in any order, and to look before playing them saves most of the work.
    fn is_dead_end(&self, four: Point, fours: u8) -> bool {
        let (position, attacker) = (&self.position, self.position.mover);
        // A block that was legal in another order may be forbidden in this one.
        let is_legal = |&block: &Point| !position.is(block, attacker.opponent(), kind::MAYBE_FOUL);
        position.five_after(four).filter(is_legal).is_some_and(|block| {
            let hash =
                position.hash ^ move_key(four, attacker) ^ move_key(block, attacker.opponent());
            self.memory.dead_ends.get(hash).is_some_and(|it| it.0 >= fours)
        })
    }

    fn list_fours(&mut self, scope: Scope, fours: u8) {
        let (position, attacker) = (&self.position, self.position.mover);
        let ranked = |point| (-i32::from(position.rating(point, attacker).cost), point);
        if position.has(attacker.opponent(), kind::FIVE) {
            let blocks = position.blocks().into_iter().flatten();
            return self
                .moves
                .extend(blocks.filter(|&it| position.is(it, attacker, kind::FOUR)).map(ranked));
        } else if let Some(point) = position.winning_four() {
            return self.moves.push(ranked(point));
        }
        let kinds = match (scope, fours) {
            (_, 1) if !self.may_trap() => return,
            (Scope::Whole, _) => kind::FOUR,
            _ => self.useful_fours(),
        };
        let is_near = |&point: &Point| match scope {
            Scope::Quick(Some(last)) => position.are_in_line(last, point),
            _ => true,
        };
        let last = position.played(1);
        let follows = |point| last.is_some_and(|last| position.are_in_line(last, point));
        let moves = position.points(kinds, 0).filter(is_near).map(ranked);
        self.moves.extend(
            moves.map(|(rank, point)| (rank + FOLLOWING * i32::from(follows(point)), point)),
        );
    }

    /// Whether every answer to the four that was just made loses.
    fn defend(
        &mut self,
        scope: Scope,
        fours: u8,
        vcf: &mut Option<&mut Vcf>,
    ) -> Result<bool, Halt> {
        let (defender, mut answers) = (self.position.mover, 0);
        if self.position.has(defender, kind::FIVE) {
            return Ok(false);
        }
        debug_assert!(self.position.has(defender.opponent(), kind::FIVE));
        for point in self.position.blocks().into_iter().flatten() {
            self.play(point)?;
            let stops = !self.position.has(defender.opponent(), kind::FIVE);
            let loses = !stops || self.attack(scope, fours, vcf)?;
            self.position.undo();
            if !loses {
                return Ok(false);
            } else if let Some(vcf) = vcf.as_mut().filter(|_| stops) {
                vcf.line.push(point);
                answers += 1;
            }
        }
        let position = &self.position;
        if let Some(vcf) = vcf {
            if answers == 0 {
                // The line is built backwards from here, so whatever it held was a false start.
                vcf.line.clear();
            }
            for five in position.points(0, kind::FIVE) {
                vcf.zone.extend(position.flanks(five, defender.opponent()).chain([five]));
                vcf.rests_on_foul |=
                    position.count(defender.opponent(), kind::FIVE) == 1 && answers == 0;
            }
        }
        Ok(true)
    }

    /// Notes a four that wins. A stone on any point where the defender can now make a four would have let
    /// the defender make five instead of answering it.
    #[inline(always)]
    fn extend_vcf(&self, vcf: Option<&mut Vcf>, four: Point) {
        let (position, Some(vcf)) = (&self.position, vcf) else { return };
        vcf.line.push(four);
        vcf.zone.extend(position.points(0, kind::FOUR).chain([four]));
        vcf.rests_on_foul |= position.is(four, position.mover, kind::MAYBE_FOUL);
    }
}
