//! What is proven of a move's score. A sooner win scores more, a sooner loss less, and a draw zero.

use inarow::{Player, Status};

/// More than the plies of any game.
const WIN: i32 = 1 << 30;

/// The score of a win after so many moves by both sides. That of a loss is its negative.
pub(crate) const fn win_in(plies: usize) -> i32 {
    WIN - plies as i32
}

/// The plies that a score stands for.
pub(crate) const fn plies_of(score: i32) -> usize {
    (WIN - score.abs()) as usize
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Bounds {
    pub lower: i32,
    pub upper: i32,
}

impl Bounds {
    pub const ANY: Self = Self { lower: -WIN, upper: WIN };
    pub const WON: Self = Self::at_least(1);
    pub const LOST: Self = Self::at_most(-1);

    pub const fn exactly(score: i32) -> Self {
        Self { lower: score, upper: score }
    }

    pub const fn at_least(lower: i32) -> Self {
        Self { lower, ..Self::ANY }
    }

    pub const fn at_most(upper: i32) -> Self {
        Self { upper, ..Self::ANY }
    }

    pub fn narrow(&mut self, by: Self) {
        *self = Self { lower: self.lower.max(by.lower), upper: self.upper.min(by.upper) };
        debug_assert!(self.lower <= self.upper);
    }

    /// The bounds on the better of two moves.
    pub fn max(self, other: Self) -> Self {
        Self { lower: self.lower.max(other.lower), upper: self.upper.max(other.upper) }
    }

    /// The bounds on the opponent's move that led to a position with these.
    pub fn a_ply_before(self) -> Self {
        let turned = |score: i32| if score.abs() > 1 { score.signum() - score } else { -score };
        Self { lower: turned(self.upper), upper: turned(self.lower) }
    }

    /// Whether they give the distance or, for a `weak` search, the value.
    pub fn is_settled(self, weak: bool) -> bool {
        self.lower == self.upper || weak && self.lower.signum() == self.upper.signum()
    }

    /// Whether they show if the score reaches `aim`.
    pub fn decides(self, aim: i32) -> bool {
        self.lower >= aim || self.upper < aim
    }

    /// Bounds that cross prove nothing.
    pub fn value(self, mover: Player) -> Option<Status> {
        match self.lower.signum() {
            _ if self.lower > self.upper || !self.is_settled(true) => None,
            0 => Some(Status::Draw),
            1 => Some(Status::Won(mover)),
            _ => Some(Status::Won(mover.opponent())),
        }
    }

    pub fn plies(self) -> Option<usize> {
        (self.lower == self.upper && self.lower != 0).then(|| plies_of(self.lower))
    }
}
