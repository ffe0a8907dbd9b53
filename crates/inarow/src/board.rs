//! An arrangement of marks.

use alloc::{vec, vec::Vec};
use core::fmt;

use crate::batch::{self, BatchError, Codes};
use crate::{Cell, Direction, Player, Rules, RulesError, Status, nine};

/// Marks on a grid, with the rules to judge them by. No turns are enforced: for that, use
/// [`Game`](crate::Game).
///
/// ```
/// use inarow::{Board, Cell, Player, Rules, Status};
///
/// let mut board = Board::new(Rules::TIC_TAC_TOE);
/// for i in 0..3 {
///     board.set(Cell::new(i, i), Player::X)?;
/// }
/// assert_eq!(board.to_string(), "X../.X./..X");
/// assert_eq!(board.status(), Status::Won(Player::X));
/// # Ok::<(), inarow::OffBoard>(())
/// ```
#[derive(PartialEq, Eq, Hash)]
pub struct Board {
    pub(crate) rules: Rules,
    /// In reading order: 0 empty, 1 X, 2 O.
    pub(crate) codes: Vec<u8>,
}

/// A cell is not on the board.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{cell} is off the board")]
#[non_exhaustive]
pub struct OffBoard {
    /// The cell asked for.
    pub cell: Cell,
}

impl Board {
    /// An empty board.
    pub fn new(rules: Rules) -> Self {
        Self { rules, codes: vec![0; rules.cell_count()] }
    }

    /// A board whose marks `mark` gives, cell by cell in reading order.
    ///
    /// ```
    /// use inarow::{Board, Player, Rules};
    ///
    /// let own = [[7, 7, 7], [8, 8, 0], [0, 0, 0]];
    /// let board = Board::from_fn(Rules::TIC_TAC_TOE, |cell| match own[cell.row][cell.col] {
    ///     7 => Some(Player::X),
    ///     8 => Some(Player::O),
    ///     _ => None,
    /// });
    /// assert_eq!(board.winner(), Some(Player::X));
    /// ```
    pub fn from_fn(rules: Rules, mut mark: impl FnMut(Cell) -> Option<Player>) -> Self {
        Self {
            rules,
            codes: rules.cells().map(|cell| mark(cell).map_or(0, Player::code)).collect(),
        }
    }

    /// A board from one byte a cell in reading order: 0 empty, 1 X, 2 O.
    ///
    /// # Errors
    /// The wrong number of bytes, or any other byte.
    pub fn from_codes(codes: impl Into<Vec<u8>>, rules: Rules) -> Result<Self, BatchError> {
        let codes = codes.into();
        batch::check_length(rules, codes.len(), 1)?;
        batch::check_bytes(rules, &codes, Codes::default())?;
        Ok(Self { rules, codes })
    }

    /// One byte a cell in reading order: 0 empty, 1 X, 2 O.
    #[inline]
    pub fn codes(&self) -> &[u8] {
        &self.codes
    }

    /// The rules that this board is judged by.
    #[inline]
    pub fn rules(&self) -> Rules {
        self.rules
    }

    /// The mark on `cell`; `None` if it is empty or off the board.
    #[inline]
    pub fn get(&self, cell: Cell) -> Option<Player> {
        self.code(cell).and_then(Player::from_code)
    }

    /// The byte of `cell`; `None` if it is off the board.
    #[inline]
    pub(crate) fn code(&self, cell: Cell) -> Option<u8> {
        self.rules.index(cell).map(|index| self.codes[index])
    }

    /// Puts a player's mark on `cell`, or empties it with `None`, whatever was there.
    ///
    /// # Errors
    /// The cell is off the board.
    #[inline]
    pub fn set(&mut self, cell: Cell, mark: impl Into<Option<Player>>) -> Result<(), OffBoard> {
        let index = self.rules.index(cell).ok_or(OffBoard { cell })?;
        self.codes[index] = mark.into().map_or(0, Player::code);
        Ok(())
    }

    /// How many marks `player` has.
    pub fn count(&self, player: Player) -> usize {
        // Sums of bytes vectorise far better than sums of words.
        let part =
            |codes: &[u8]| codes.iter().map(|&code| u8::from(code == player.code())).sum::<u8>();
        self.codes.chunks(128).map(|codes| usize::from(part(codes))).sum()
    }

    /// Every mark with its cell, in reading order.
    pub fn marks(&self) -> impl Iterator<Item = (Cell, Player)> {
        self.marked()
            .filter_map(|at| Some((self.rules.cell(at), Player::from_code(self.codes[at])?)))
    }

    /// The places of the marks in reading order. Empty stretches go by at the speed of memory.
    pub(crate) fn marked(&self) -> impl Iterator<Item = usize> {
        let parts = (0..).step_by(256).zip(self.codes.chunks(256));
        let used = parts.filter(|(_, codes)| codes.iter().fold(0, |any, code| any | code) != 0);
        used.flat_map(|(start, codes)| (start..).zip(codes).filter(|it| *it.1 != 0).map(|it| it.0))
    }

    /// The cells within `reach` along a line from any of `places`, in reading order. `None` if there
    /// are so many places that it is quicker to try every cell.
    pub(crate) fn around(&self, places: &[usize], reach: isize) -> Option<Vec<Cell>> {
        (places.len() <= self.codes.len() / 32).then(|| {
            let ways = places
                .iter()
                .flat_map(|&place| Direction::ALL.map(|way| (self.rules.cell(place), way)));
            let near = ways
                .flat_map(|(cell, way)| (-reach..=reach).map(move |steps| cell.step(way, steps)));
            let mut cells = Vec::from_iter(near.filter(|&cell| self.code(cell) == Some(0)));
            cells.sort_unstable();
            cells.dedup();
            cells
        })
    }

    /// Whether no cell is empty.
    pub fn is_full(&self) -> bool {
        !self.codes.contains(&0)
    }

    /// Who has a line, by the fastest method for these rules. The time is linear in the cells.
    pub fn status(&self) -> Status {
        nine::status(self).unwrap_or_else(|| batch::status_of_one(self))
    }

    /// The player who has won. `None` if nobody has, or if [both have a line](Status::Both).
    pub fn winner(&self) -> Option<Player> {
        self.status().winner()
    }

    /// Confirms that a [guess at k](Rules::shape_guesses_k) does no harm.
    ///
    /// # Errors
    /// Some k from 4 to the board's own gives another status.
    pub fn check_guess(&self) -> Result<(), RulesError> {
        let status = self.status();
        let mut other = self.clone();
        for rules in self.rules.other_guesses() {
            other.rules = rules;
            match other.status() {
                found if found != status => {
                    return Err(RulesError::UnknownK { side: self.rules.rows() });
                }
                // Without a run that is longer still, no other k gives a line.
                _ if rules.k() == 5 && other.runs(|run| run.length() > 5).next().is_none() => break,
                _ => {}
            }
        }
        Ok(())
    }
}

impl Clone for Board {
    fn clone(&self) -> Self {
        Self { rules: self.rules, codes: self.codes.clone() }
    }

    fn clone_from(&mut self, source: &Self) {
        self.rules = source.rules;
        self.codes.clone_from(&source.codes);
    }
}

impl fmt::Debug for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Board({self}; {})", self.rules)
    }
}
