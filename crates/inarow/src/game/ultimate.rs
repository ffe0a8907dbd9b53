//! The moves of a game of ultimate.

use super::moves::Packed;
use super::{Game, MoveError};
use crate::ultimate::split;
use crate::{Cell, Move, NextBoard, Status};

impl Game {
    /// The same game of ultimate, taken back to its start, with this small board to play in first. One
    /// that is closed leaves a free choice. Under other rules this only takes the game back.
    #[must_use]
    pub fn with_next_board(mut self, next: NextBoard) -> Self {
        self.reset();
        if self.rules().ultimate() {
            self.ultimate.send(next);
            self.first_board = self.ultimate.next_board();
        }
        self
    }

    /// Where the next move must be; `None` once the game is over, or if it is not ultimate.
    pub fn next_board(&self) -> Option<NextBoard> {
        (self.rules().ultimate() && !self.status.is_over()).then(|| self.ultimate.next_board())
    }

    /// Where the first move had to be.
    pub fn first_board(&self) -> NextBoard {
        self.first_board
    }

    /// `cell` is empty, and on the board.
    #[inline(always)]
    pub(super) fn play_ultimate(&mut self, cell: Cell) -> Result<Status, MoveError> {
        if self.ultimate.playable() >> split(cell).0 & 1 == 0 {
            return Err(MoveError::WrongBoard);
        }
        self.history.push(Packed::new(cell));
        let mover = self.turn;
        self.turn = mover.opponent();
        if self.ultimate.play(cell, mover) {
            self.status = Status::Won(mover);
        } else if self.ultimate.is_all_closed() {
            self.status = Status::Draw;
        }
        let status = self.status;
        self.board.codes[9 * cell.row + cell.col] = mover.code();
        Ok(status)
    }

    pub(super) fn undo_ultimate(&mut self, cell: Cell) {
        self.ultimate.toggle(cell, self.turn);
        self.board.codes[9 * cell.row + cell.col] = 0;
        let last = self.history().rev().find_map(Move::cell);
        self.ultimate
            .send(last.map_or(self.first_board, |cell| NextBoard::Only(split(cell).1 as u8)));
    }
}
