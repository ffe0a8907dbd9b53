//! A game in progress.

mod ahead;
mod moves;
mod tracker;
mod ultimate;

use alloc::vec::Vec;
use core::fmt;
use core::hint::select_unpredictable;

pub use moves::{Move, MoveError};

use crate::ultimate::Ultimate;
use crate::{Board, Cell, LineRule, NextBoard, Player, Rules, Status};
use moves::Packed;
use tracker::{Path, Tracker, Win};

/// A game that enforces its rules. A refused move changes nothing, so [`status`](Self::status)
/// always equals the status of [`board`](Self::board), unless two passes have drawn a game of renju.
///
/// No move rescans the board. On the named games `play`, `drop_in`, `undo`, `reset` and
/// `clone_from` do not allocate.
///
/// ```
/// use inarow::{Game, MoveError, Player, Rules, Status};
///
/// let mut game = Game::new(Rules::CONNECT_FOUR);
/// for col in [3, 4, 3, 4, 3, 4] {
///     game.drop_in(col)?;
/// }
/// assert_eq!(game.drop_in(3)?, Status::Won(Player::X));
/// assert_eq!(game.drop_in(4), Err(MoveError::PlayedAfterEnd));
/// game.undo();
/// assert_eq!(game.turn(), Some(Player::X));
/// # Ok::<(), MoveError>(())
/// ```
pub struct Game {
    board: Board,
    history: Vec<Packed>,
    tracker: Tracker,
    /// Under gravity, for each column, one more than the row of its lowest empty cell; 0 if full.
    room: Vec<u16>,
    /// The length of the history when the board is full, if nobody passes again.
    full_at: usize,
    turn: Player,
    status: Status,
    began_empty: bool,
    /// There is gravity, and no mark floats.
    is_settled: bool,
    path: Path,
    /// In ultimate, the small boards, and where the first move had to be.
    ultimate: Ultimate,
    first_board: NextBoard,
}

impl Game {
    /// A game on an empty board, begun by the player that the rules name.
    pub fn new(rules: Rules) -> Self {
        Self::from_board(Board::new(rules), rules.first())
    }

    /// A game that starts from any set-up board, legal or not, with `turn` to move. In ultimate that
    /// player has a free choice, unless [`with_next_board`](Self::with_next_board) says otherwise.
    pub fn from_board(board: Board, turn: Player) -> Self {
        let rules = board.rules;
        let marks = board.count(Player::X) + board.count(Player::O);
        let columns = 0..if rules.gravity() { rules.cols() } else { 0 };
        let tracker = Tracker::new(&board);
        let floats = rules.gravity() && marks > 0 && board.floating_mark().is_some();
        Self {
            history: Vec::with_capacity(Self::history_capacity(rules)),
            path: tracker.path(rules),
            tracker,
            room: columns.map(|col| room_above(&board, Cell::new(rules.rows(), col))).collect(),
            full_at: rules.cell_count() - marks,
            turn,
            status: if marks == 0 { Status::Ongoing } else { board.status() },
            began_empty: marks == 0,
            is_settled: rules.gravity() && !floats,
            ultimate: if rules.ultimate() { Ultimate::of(&board) } else { Ultimate::default() },
            first_board: NextBoard::Any,
            board,
        }
    }

    /// Enough for a whole game and as many passes on a small board; a large one grows as it goes.
    fn history_capacity(rules: Rules) -> usize {
        2 * rules.cell_count().min(512)
    }

    /// Puts the mark of the player to move on `cell`, and gives the new status.
    ///
    /// # Errors
    /// The first [`MoveError`] that applies.
    #[inline]
    pub fn play(&mut self, cell: Cell) -> Result<Status, MoveError> {
        self.check_ongoing()?;
        if self.path == Path::Nine && cell.row < 3 && cell.col < 3 {
            let index = 3 * cell.row + cell.col;
            return match self.board.codes[index] {
                0 => Ok(self
                    .place_with(cell, index, |game, mover| game.tracker.toggle_nine(cell, mover))),
                _ => Err(MoveError::Occupied),
            };
        }
        let rules = self.board.rules;
        if self.board.code(cell).ok_or(MoveError::OffBoard)? != 0 {
            return Err(MoveError::Occupied);
        }
        if self.path == Path::Five {
            let index = cell.row * rules.cols() + cell.col;
            return Ok(
                self.place_with(cell, index, |game, mover| game.tracker.toggle_five(cell, mover))
            );
        }
        if self.path == Path::Ultimate {
            return self.play_ultimate(cell);
        }
        if rules.gravity() {
            return self.play_under_gravity(cell);
        }
        if rules.rule() == LineRule::Renju {
            self.check_allowed(cell)?;
        }
        Ok(self.place(cell))
    }

    fn play_under_gravity(&mut self, cell: Cell) -> Result<Status, MoveError> {
        if self.landing(cell.col) == Some(cell) {
            self.drop_in(cell.col)
        } else {
            Err(MoveError::Floating)
        }
    }

    /// Under gravity, plays the lowest empty cell of `col`, which counts from zero.
    ///
    /// # Errors
    /// The first [`MoveError`] that applies.
    #[inline]
    pub fn drop_in(&mut self, col: usize) -> Result<Status, MoveError> {
        self.check_ongoing()?;
        let Some(room) = self.room.get_mut(col) else {
            return Err(if self.room.is_empty() {
                MoveError::NoGravity
            } else {
                MoveError::OffBoard
            });
        };
        let row = usize::from(*room).checked_sub(1).ok_or(MoveError::ColumnFull)?;
        let cell = Cell::new(row, col);
        *room = if self.is_settled { row as u16 } else { room_above(&self.board, cell) };
        Ok(self.place(cell))
    }

    /// Plays a cell, or a pass if the rules [allow one](Rules::allows_pass) or no other move is legal. In
    /// renju, a pass that follows a pass draws the game.
    ///
    /// # Errors
    /// The first [`MoveError`] that applies.
    pub fn play_move(&mut self, turn: Move) -> Result<Status, MoveError> {
        match turn {
            Move::Play(cell) => self.play(cell),
            Move::Pass if self.rules().allows_pass() || self.legal_moves().count() == 0 => {
                let follows_pass = self.history.last() == Some(&Packed::PASS);
                self.pass()?;
                if follows_pass && self.rules().rule() == LineRule::Renju {
                    self.status = Status::Draw;
                }
                Ok(self.status)
            }
            Move::Pass => Err(MoveError::NoPass),
        }
    }

    /// Skips a turn on purpose, under any rules. For a player's pass, use [`play_move`](Self::play_move).
    ///
    /// # Errors
    /// The game is over.
    #[doc(alias = "pass_turn")]
    pub fn pass(&mut self) -> Result<Status, MoveError> {
        self.check_ongoing()?;
        // Allocating here keeps it out of the moves that follow.
        self.history.reserve(1 + self.empty_cells().min(512));
        self.history.push(Packed::PASS);
        self.full_at += 1;
        self.turn = self.turn.opponent();
        Ok(self.status)
    }

    /// For the loaders of stored games, and free to change in any release. They do not tell a pass from a turn that
    /// was skipped, but only the last move can have ended the game.
    #[doc(hidden)]
    pub fn repeat_pass(&mut self, is_last: bool) -> Result<Status, MoveError> {
        if is_last && self.rules().allows_pass() { self.play_move(Move::Pass) } else { self.pass() }
    }

    #[inline]
    fn empty_cells(&self) -> usize {
        self.full_at - self.history.len()
    }

    #[inline]
    fn check_ongoing(&self) -> Result<(), MoveError> {
        if self.status.is_over() { Err(MoveError::PlayedAfterEnd) } else { Ok(()) }
    }

    fn check_allowed(&self, cell: Cell) -> Result<(), MoveError> {
        let kind = match self.turn {
            Player::O => None,
            Player::X => self
                .tracker
                .forbidden(cell, self.rules())
                .unwrap_or_else(|| self.board.forbidden(cell)),
        };
        kind.map_or(Ok(()), |kind| Err(MoveError::Forbidden(kind)))
    }

    #[inline]
    fn landing(&self, col: usize) -> Option<Cell> {
        Some(Cell::new(self.room.get(col)?.checked_sub(1)?.into(), col))
    }

    #[inline(always)]
    fn place(&mut self, cell: Cell) -> Status {
        let index = cell.row * self.board.rules.cols() + cell.col;
        self.place_with(cell, index, |game, mover| match game.tracker.toggle(cell, mover) {
            Win::No => false,
            Win::Yes => true,
            Win::Maybe => game.board.wins_through(cell, mover),
        })
    }

    /// `track` adds the mark to the tracker, and says whether it wins.
    #[inline(always)]
    fn place_with(
        &mut self,
        cell: Cell,
        index: usize,
        track: impl FnOnce(&mut Self, Player) -> bool,
    ) -> Status {
        let is_nine = self.path == Path::Nine;
        self.history.push(Packed::new(cell));
        let mover = self.turn;
        self.turn = mover.opponent();
        let is_full = self.history.len() == self.full_at;
        let wins = track(self, mover);
        // A byte written earlier would make the compiler load every field again.
        self.board.codes[index] = mover.code();
        // Only tic-tac-toe ends so often that a branch costs more than it saves.
        if !is_nine && !wins && !is_full {
            return Status::Ongoing;
        }
        let unwon = if is_full { Status::Draw } else { Status::Ongoing };
        self.status =
            select_unpredictable(wins, Status::Won(self.board.rules.winner_by_line(mover)), unwon);
        self.status
    }

    /// Takes back the last move and returns it; `None` at the start.
    #[inline(always)]
    pub fn undo(&mut self) -> Option<Move> {
        let last = self.history.pop()?.unpack();
        self.turn = self.turn.opponent();
        self.status = Status::Ongoing;
        match last {
            Move::Play(cell) if self.path == Path::Ultimate => self.undo_ultimate(cell),
            Move::Play(cell) => self.remove(cell),
            Move::Pass => self.full_at -= 1,
        }
        Some(last)
    }

    #[inline]
    fn remove(&mut self, cell: Cell) {
        self.tracker.toggle(cell, self.turn);
        if let Some(room) = self.room.get_mut(cell.col) {
            *room = cell.row as u16 + 1;
        }
        self.board.codes[cell.row * self.board.rules.cols() + cell.col] = 0;
    }

    /// Takes back every move. A game that began from a set-up board returns to that board.
    #[inline]
    pub fn reset(&mut self) {
        // Wiping the board beats undoing, unless it is large and the moves are few.
        if !self.began_empty || self.history.len() * 64 < self.board.codes.len() {
            while self.undo().is_some() {}
            return;
        }
        self.turn = self.starting_turn();
        self.status = Status::Ongoing;
        self.full_at = self.board.codes.len();
        self.history.clear();
        self.tracker.clear();
        if self.path == Path::Ultimate {
            self.ultimate = Ultimate::default();
            self.ultimate.send(self.first_board);
        }
        // A known length spares tic-tac-toe a call.
        if let (Path::Nine, Some(codes)) = (self.path, self.board.codes.first_chunk_mut::<9>()) {
            codes.fill(0);
        } else {
            self.board.codes.fill(0);
            self.room.fill(self.board.rules.rows() as u16);
        }
    }

    /// The board that the game began from, and who was to move on it.
    pub fn start(&self) -> (Board, Player) {
        let mut board = self.board.clone();
        for cell in self.history().filter_map(Move::cell) {
            board.codes[cell.row * board.rules.cols() + cell.col] = 0;
        }
        (board, self.starting_turn())
    }

    #[inline]
    fn starting_turn(&self) -> Player {
        if self.history.len() & 1 == 0 { self.turn } else { self.turn.opponent() }
    }

    /// Who has won, or whether the game is drawn or goes on.
    #[inline]
    pub fn status(&self) -> Status {
        self.status
    }

    /// The player who has won, if one has.
    #[inline]
    pub fn winner(&self) -> Option<Player> {
        self.status.winner()
    }

    /// Who moves next; `None` once the game is over.
    #[inline]
    pub fn turn(&self) -> Option<Player> {
        (!self.status.is_over()).then_some(self.turn)
    }

    /// The present position.
    #[inline]
    pub fn board(&self) -> &Board {
        &self.board
    }

    /// The rules in force.
    #[inline]
    pub fn rules(&self) -> Rules {
        self.board.rules
    }

    /// The moves so far, the first one first.
    pub fn history(&self) -> impl DoubleEndedIterator<Item = Move> + ExactSizeIterator + Clone {
        self.history.iter().map(|packed| packed.unpack())
    }

    /// A hash of the marks, the turn and ultimate's next board, in O(1), whatever order the moves came in. Compare it only
    /// between games under the same rules, and do not store it: a later release may change it.
    #[inline]
    pub fn position_hash(&self) -> u64 {
        let hash =
            if self.path == Path::Ultimate { self.ultimate.hash() } else { self.tracker.hash() };
        if self.turn == Player::X { hash } else { !hash }
    }
}

/// One more than the row of the lowest empty cell above `cell`; 0 if there is none.
#[cold]
fn room_above(board: &Board, Cell { row, col }: Cell) -> u16 {
    let lowest = (0..row).rev().find(|&row| board.get(Cell::new(row, col)).is_none());
    lowest.map_or(0, |row| row as u16 + 1)
}

impl Clone for Game {
    fn clone(&self) -> Self {
        let mut history = Vec::with_capacity(self.history.capacity());
        history.extend_from_slice(&self.history);
        let (board, room) = (self.board.clone(), self.room.clone());
        Self { board, history, room, tracker: self.tracker.clone(), ..*self }
    }

    fn clone_from(&mut self, source: &Self) {
        let Self {
            board,
            history,
            tracker,
            room,
            full_at,
            turn,
            status,
            began_empty,
            is_settled,
            path,
            ultimate,
            first_board,
        } = source;
        (self.ultimate, self.first_board) = (*ultimate, *first_board);
        self.board.clone_from(board);
        self.history.clear();
        self.history.reserve(Self::history_capacity(board.rules));
        self.history.extend_from_slice(history);
        self.tracker.clone_from(tracker);
        self.room.clone_from(room);
        (self.full_at, self.turn, self.path) = (*full_at, *turn, *path);
        (self.status, self.began_empty, self.is_settled) = (*status, *began_empty, *is_settled);
    }
}

/// Games are equal when they began alike and had the same moves.
impl PartialEq for Game {
    fn eq(&self, other: &Self) -> bool {
        (&self.board, &self.history, self.turn) == (&other.board, &other.history, other.turn)
            && self.status == other.status
            && self.ultimate.playable() == other.ultimate.playable()
    }
}

impl Eq for Game {}

impl fmt::Debug for Game {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Game")
            .field("board", &self.board)
            .field("status", &self.status)
            .field("turn", &self.turn())
            .field("moves", &self.history.len())
            .finish()
    }
}
