//! Connect Four in two words, for searches that copy a position at every move.

use core::fmt;

use crate::bitboard::{Bitboard, Layout};
use crate::{Board, Cell, Game, MoveError, Player, Rules, Status, mix};

const ROWS: usize = 6;
const COLS: usize = 7;
const BOTTOM: u64 = 0x0001_0101_0101_0101;
const LAYOUT: Layout<u64> = Layout {
    rows: ROWS as u32,
    stride: Layout::BYTE,
    cells: (BOTTOM << ROWS) - BOTTOM,
    bottom: BOTTOM,
};
/// It is always among all the marks, so it changes hands at every move. The mover has it if that is O. It lies in
/// line with no cell.
const O_MOVES: u64 = 1 << 63;
/// It is among all the marks once the last move has won.
const WON: u64 = 1 << 62;
/// For each column: the bits that bar a move there, which are its top cell and a win; and its bottom cell.
const COLUMNS: [(u64, u64); COLS] = {
    let (mut columns, mut col) = ([(0, 0); COLS], 0);
    while col < COLS {
        let bottom = 1 << (Layout::BYTE as usize * col);
        columns[col] = (bottom << (ROWS - 1) | WON, bottom);
        col += 1;
    }
    columns
};

/// A position of Connect Four that is as cheap to copy as two numbers. It has no history, so to take a move back,
/// keep the copy from before. For any other rules, and for a history, use [`Game`].
///
/// ```
/// use inarow::{ConnectFour, Game, MoveError, Player, Status};
///
/// let mut position = ConnectFour::new();
/// for col in [3, 4, 3, 4, 3, 4] {
///     position.drop_in(col)?;
/// }
/// assert!(position.winning_moves(Player::O).map(|cell| cell.col).eq([4]));
/// let mut next = position;
/// assert_eq!(next.drop_in(3)?, Status::Won(Player::X));
/// assert_eq!(Game::from(position).turn(), Some(Player::X));
/// # Ok::<(), MoveError>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct ConnectFour(Bitboard<u64>);

/// Why a [`Game`] is no [`ConnectFour`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error(
    "the game has other rules than Connect Four's, a disc that floats, or a line for both players"
)]
#[non_exhaustive]
pub struct NotConnectFour;

impl ConnectFour {
    /// The empty board, with X to move.
    #[inline]
    pub const fn new() -> Self {
        Self(Bitboard { own: 0, all: O_MOVES })
    }

    /// Plays the lowest empty cell of `col`, which counts from zero, and gives the new status.
    ///
    /// # Errors
    /// The game is over, or the column is full or off the board. Nothing has changed.
    #[inline]
    pub fn drop_in(&mut self, col: usize) -> Result<Status, MoveError> {
        let Some(&(_, bottom)) = COLUMNS.get(col).filter(|it| self.0.all & it.0 == 0) else {
            return Err(self.refusal(col));
        };
        let mover = self.mover();
        self.0 = self.0.after(self.0.all + bottom);
        if LAYOUT.runs(self.0.other(), 4) != 0 {
            self.0.all |= WON;
            return Ok(Status::Won(mover));
        }
        Ok(if self.is_full() { Status::Draw } else { Status::Ongoing })
    }

    #[inline]
    fn refusal(self, col: usize) -> MoveError {
        match col {
            _ if self.status().is_over() => MoveError::PlayedAfterEnd,
            COLS.. => MoveError::OffBoard,
            _ => MoveError::ColumnFull,
        }
    }

    #[inline]
    fn mover(self) -> Player {
        if self.0.own & O_MOVES == 0 { Player::X } else { Player::O }
    }

    #[inline]
    fn is_full(self) -> bool {
        self.0.all == LAYOUT.cells | O_MOVES
    }

    #[inline]
    fn marks(self, player: Player) -> u64 {
        LAYOUT.cells & if player == self.mover() { self.0.own } else { self.0.other() }
    }

    /// Who has won, or whether the game is drawn or goes on.
    #[inline]
    pub fn status(self) -> Status {
        match self.winner() {
            Some(winner) => Status::Won(winner),
            None if self.is_full() => Status::Draw,
            None => Status::Ongoing,
        }
    }

    /// The player who has won, if one has.
    #[inline]
    pub fn winner(self) -> Option<Player> {
        (self.0.all & WON != 0).then(|| self.mover().opponent())
    }

    /// Who moves next; `None` once the game is over.
    #[inline]
    pub fn turn(self) -> Option<Player> {
        (!self.status().is_over()).then(|| self.mover())
    }

    /// Whose disc is on `cell`; `None` if it is empty or off the board.
    #[inline]
    pub fn get(self, cell: Cell) -> Option<Player> {
        let bit = (cell.row < ROWS && cell.col < COLS).then(|| LAYOUT.bit(cell))?;
        [Player::X, Player::O].into_iter().find(|&player| self.marks(player) & bit != 0)
    }

    /// The cell on which a disc would land in each open column, from the left.
    #[inline]
    pub fn legal_moves(self) -> impl Iterator<Item = Cell> {
        cells_of(self.landings())
    }

    /// Those of the [legal moves](Self::legal_moves) on which `player` would win at once.
    #[inline]
    pub fn winning_moves(self, player: Player) -> impl Iterator<Item = Cell> {
        cells_of(self.landings() & LAYOUT.completions(self.marks(player)).0)
    }

    #[inline]
    fn landings(self) -> u64 {
        if self.0.all & WON == 0 { LAYOUT.landings(self.0.all) } else { 0 }
    }

    /// A hash of the discs and the turn. Do not store it: a later release may change it.
    #[inline]
    pub fn position_hash(self) -> u64 {
        mix(self.0.own.wrapping_add(self.0.all))
    }

    /// The present position.
    pub fn board(self) -> Board {
        Board::from_fn(Rules::CONNECT_FOUR, |cell| self.get(cell))
    }
}

#[inline]
fn cells_of(mut bits: u64) -> impl Iterator<Item = Cell> {
    core::iter::from_fn(move || {
        let bit = (bits != 0).then(|| bits.trailing_zeros())?;
        bits &= bits - 1;
        Some(Cell::new(ROWS - 1 - (bit % Layout::BYTE) as usize, (bit / Layout::BYTE) as usize))
    })
}

impl Default for ConnectFour {
    fn default() -> Self {
        Self::new()
    }
}

/// A game that starts from the position.
impl From<ConnectFour> for Game {
    fn from(position: ConnectFour) -> Self {
        Self::from_board(position.board(), position.mover())
    }
}

/// The game's present position.
impl TryFrom<&Game> for ConnectFour {
    type Error = NotConnectFour;

    fn try_from(game: &Game) -> Result<Self, NotConnectFour> {
        let board = game.board();
        if game.rules() != Rules::CONNECT_FOUR
            || board.floating_mark().is_some()
            || game.status() == Status::Both
        {
            return Err(NotConnectFour);
        }
        let loser = game.winner().map(Player::opponent);
        let mover = game.turn().or(loser).unwrap_or(Player::X);
        let Bitboard { own, all } = LAYOUT.bitboard(board, mover);
        let won = if loser.is_some() { WON } else { 0 };
        let turn = if mover == Player::O { O_MOVES } else { 0 };
        Ok(Self(Bitboard { own: own | turn, all: all | O_MOVES | won }))
    }
}

impl fmt::Debug for ConnectFour {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("ConnectFour")
            .field("board", &self.board())
            .field("turn", &self.turn())
            .finish()
    }
}
