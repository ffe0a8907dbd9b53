//! Could play have reached this board?

mod search;
mod ultimate;

use alloc::vec::Vec;

use crate::{Board, Cell, Line, LineRule, Player, Status};

/// Whether some order of moves, with no passes, leads from the empty board to a given one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Legality {
    /// There is such an order.
    Legal,
    /// There is none.
    Illegal(Fault),
    /// The search ran out of its budget. See [`Board::legality`].
    Undecided,
}

impl Legality {
    /// Whether the board was shown to be legal.
    pub const fn is_legal(self) -> bool {
        matches!(self, Self::Legal)
    }

    /// The batch code: 0 illegal, 1 legal, 2 undecided.
    pub const fn code(self) -> u8 {
        match self {
            Self::Illegal(_) => 0,
            Self::Legal => 1,
            Self::Undecided => 2,
        }
    }
}

/// Why no game reaches a board. The first of these that applies is the one reported.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, thiserror::Error)]
#[non_exhaustive]
pub enum Fault {
    /// The first player must have as many marks as the second, or one more.
    #[error("X has {x} and O has {o}, which taking turns with {first} first cannot give")]
    #[non_exhaustive]
    Counts {
        /// X's marks.
        x: usize,
        /// O's marks.
        o: usize,
        /// Who moves first.
        first: Player,
    },
    /// Both players have a line.
    #[error("both players have a line, but a game ends at the first")]
    BothWon,
    /// A move followed the line or, under freestyle, no one cell lies in every k that win.
    #[error("play went on after {winner} had won")]
    #[non_exhaustive]
    PlayedAfterEnd {
        /// Who had won.
        winner: Player,
    },
    /// Under gravity, a mark is above an empty cell.
    #[error("the mark on {cell} has an empty cell below it")]
    #[non_exhaustive]
    Floating {
        /// The first such mark in reading order.
        cell: Cell,
    },
    /// A complete search found no order.
    #[error("no order of legal moves leads here")]
    NoMoveOrder,
}

impl Fault {
    /// `counts`, `both_won`, `played_after_end`, `floating` or `no_move_order`.
    pub const fn kind(self) -> &'static str {
        match self {
            Self::Counts { .. } => "counts",
            Self::BothWon => "both_won",
            Self::PlayedAfterEnd { .. } => "played_after_end",
            Self::Floating { .. } => "floating",
            Self::NoMoveOrder => "no_move_order",
        }
    }
}

impl Board {
    /// Whether play could have reached this board, and if not, why.
    ///
    /// Under freestyle without gravity the answer is exact and takes linear time. Otherwise it is a
    /// search, which answers [`Undecided`](Legality::Undecided) after 2²⁰ dead ends, or after 2²⁷
    /// steps and 32 more for each mark. That always suffices for Connect Four. Ultimate has a search of its own,
    /// which gives up after about a tenth of a second.
    ///
    /// ```
    /// use inarow::{Board, Fault, Legality};
    ///
    /// assert_eq!("OXO/XXX/OXO".parse::<Board>()?.legality(), Legality::Legal);
    /// assert_eq!("X.O/X.O/X.O".parse::<Board>()?.legality(), Legality::Illegal(Fault::BothWon));
    /// # Ok::<(), inarow::TextError>(())
    /// ```
    pub fn legality(&self) -> Legality {
        match self.last_moves() {
            Err(fault) => Legality::Illegal(fault),
            Ok(_) if self.rules.ultimate() => {
                ultimate::move_order(self).err().unwrap_or(Legality::Legal)
            }
            Ok(_) if self.rules.rule() == LineRule::Freestyle && !self.rules.gravity() => {
                Legality::Legal
            }
            Ok(last) => search::move_order(self, last).err().unwrap_or(Legality::Legal),
        }
    }

    /// Moves that lead from the empty board to this one, if it is [legal](Self::legality).
    ///
    /// ```
    /// use inarow::{Board, Game};
    ///
    /// let board: Board = "OXO/XXX/OXO".parse()?;
    /// let mut game = Game::new(board.rules());
    /// for cell in board.move_order().unwrap() {
    ///     game.play(cell)?;
    /// }
    /// assert_eq!(game.board(), &board);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn move_order(&self) -> Option<Vec<Cell>> {
        let last = self.last_moves().ok()?;
        if self.rules.ultimate() {
            return ultimate::move_order(self).ok();
        }
        let order = search::move_order(self, last).ok()?;
        Some(order.into_iter().map(|index| self.rules.cell(index as usize)).collect())
    }

    /// Whose turn the counts make it: the second player's if the first has more marks.
    pub fn turn_by_count(&self) -> Player {
        let first = self.rules.first();
        if self.count(first) > self.count(first.opponent()) { first.opponent() } else { first }
    }

    /// Makes the checks that need no search. If some run must have ended the game, gives the cells
    /// that lie on all such runs, one of which was played last.
    fn last_moves(&self) -> Result<Option<Vec<Cell>>, Fault> {
        let (rules, first) = (self.rules, self.rules.first());
        let counts @ [x, o] = [self.count(Player::X), self.count(Player::O)];
        let last_player = match counts[first as usize].checked_sub(counts[1 - first as usize]) {
            Some(0) => first.opponent(),
            Some(1) => first,
            _ => return Err(Fault::Counts { x, o, first }),
        };
        let status = self.status();
        let last = match status {
            Status::Both => return Err(Fault::BothWon),
            Status::Won(winner) => {
                let cells = self.cells_on_every_ending();
                let has_no_last =
                    cells.is_empty() && rules.rule() == LineRule::Freestyle && !rules.ultimate();
                if winner != rules.winner_by_line(last_player) || has_no_last {
                    return Err(Fault::PlayedAfterEnd { winner });
                }
                Some(cells)
            }
            // X's overline in renju is no win, and only a win could have excused it.
            _ if rules.rule() == LineRule::Renju && self.runs(|run| self.ends(run)).count() > 0 => {
                return Err(Fault::NoMoveOrder);
            }
            _ => None,
        };
        self.floating_mark().map_or(Ok(last), |cell| Err(Fault::Floating { cell }))
    }

    /// Whether no move can follow a position that holds this run.
    fn ends(&self, run: Line) -> bool {
        if self.rules.rule() == LineRule::Renju { run.length() >= 5 } else { self.wins(run) }
    }

    /// The cells that lie on every run that ends the game, leaving less than k to either side of
    /// them, in reading order.
    fn cells_on_every_ending(&self) -> Vec<Cell> {
        let k = self.rules.k();
        let mut runs = self.runs(|run| self.ends(run)).peekable();
        let mut cells: Vec<Cell> = runs.peek().into_iter().flat_map(|run| run.cells()).collect();
        while let (false, Some(run)) = (cells.is_empty(), runs.next()) {
            cells.retain(|&cell| {
                run.offset_of(cell).is_some_and(|i| i < k && run.length() - i <= k)
            });
        }
        cells
    }

    pub(crate) fn floating_mark(&self) -> Option<Cell> {
        let below = self.rules.gravity().then(|| &self.codes[self.rules.cols()..])?;
        let index =
            self.codes.iter().zip(below).position(|(&mark, &under)| mark != 0 && under == 0);
        index.map(|index| self.rules.cell(index))
    }
}
