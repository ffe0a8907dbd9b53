#![doc = include_str!("../README.md")]

mod check;
mod read;
mod windows;
mod zone;

use inarow::{Game, Move, Player, Status};

pub use check::Checker;

/// The most cells that a proof's board may have.
pub const MOST_CELLS: usize = 1 << 12;
/// The most nodes that a proof may have.
pub const MOST_NODES: usize = 2_000_000;
/// The most bytes that a proof's text may have.
pub const MOST_BYTES: u64 = 100 << 20;

/// A cell's place in reading order, from 0.
pub type Place = u16;

/// Where a strategy goes on.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Link {
    /// A node's number from 1, or 0 if nothing is left but to win at once.
    pub node: u32,
    /// The number from 1 of the symmetry through which that node sees the board, or 0 for none.
    pub symmetry: u16,
}

/// One step of a strategy, whose player is called its holder.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Node {
    /// The holder's move; `None` if it is not the holder's turn, or the holder must pass.
    pub place: Option<Place>,
    /// What follows it.
    pub answer: Answer,
}

/// How the holder meets the opponent's next move.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Answer {
    /// Replies in rising order, each with its link; and the link for every other reply.
    Branches(Vec<(Place, Link)>, Link),
    /// From now on, a mark on one cell of a pair is answered on the other, which spoils every line.
    Pairing(Vec<[Place; 2]>),
}

/// A position, a claim of its value, and the strategies that should bear the claim out.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Proof {
    /// The position.
    pub start: Game,
    /// A win or a draw.
    pub value: Status,
    /// Each gives, for every cell that a node names, the cell that is meant.
    pub symmetries: Vec<Vec<Place>>,
    /// Each links only to those before it.
    pub nodes: Vec<Node>,
    /// Where the strategies of X and of O begin. A win needs the winner's, and a draw both.
    pub strategies: [Option<Link>; 2],
    /// Comments, which prove nothing.
    pub notes: Vec<String>,
}

/// Why a proof does not hold.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{reason}")]
#[non_exhaustive]
pub struct Flaw {
    /// The moves from the proof's position to where it fails.
    pub line: Vec<Move>,
    /// What is wrong there.
    pub reason: &'static str,
}

/// Why some bytes are no proof.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("line {line}: {reason}")]
#[non_exhaustive]
pub struct ReadError {
    /// The line of the text, from 1.
    pub line: usize,
    /// What is wrong there.
    pub reason: String,
}

impl Proof {
    /// A claim with no strategy yet. Of the game, only its position is kept.
    pub fn new(game: &Game, value: Status) -> Self {
        let turn = game.turn().unwrap_or(game.board().turn_by_count());
        let start = Game::from_board(game.board().clone(), turn);
        let start = game.next_board().into_iter().fold(start, Game::with_next_board);
        let (symmetries, nodes, strategies, notes) = Default::default();
        Self { start, value, symmetries, nodes, strategies, notes }
    }

    /// The players who need a strategy.
    pub fn holders(&self) -> Vec<Player> {
        self.value.winner().map_or(vec![Player::X, Player::O], |winner| vec![winner])
    }

    /// Checks the proof, and gives the number of positions that it looked at.
    ///
    /// # Errors
    /// The first flaw that was found.
    pub fn verify(&self) -> Result<u64, Flaw> {
        self.verify_unless(&|| false)
    }

    /// As [`verify`](Self::verify), but it asks `interrupt` now and then, and fails if that gives true.
    pub fn verify_unless(&self, interrupt: &dyn Fn() -> bool) -> Result<u64, Flaw> {
        let flaw = |reason| Flaw { line: Vec::new(), reason };
        if !matches!(self.value, Status::Won(_) | Status::Draw) {
            return Err(flaw("the value is neither a win nor a draw"));
        }
        let strategy = |holder| Some((holder, self.strategies[holder as usize]?));
        let strategies: Option<Vec<_>> = self.holders().into_iter().map(strategy).collect();
        let mut checker = Checker::new(self, interrupt)?;
        for (holder, link) in strategies.ok_or(flaw("the proof is unfinished"))? {
            checker.check(self, &self.start, holder, link)?;
        }
        Ok(checker.positions())
    }
}
