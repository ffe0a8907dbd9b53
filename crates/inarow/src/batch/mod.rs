//! Many boards at once, from a flat slice of one-byte cells.
//!
//! The boards lie end to end, each in reading order, with no padding. [`status`] uses the widest
//! SIMD that the processor has. To use more cores, give each thread its own part of the slices.
//!
//! ```
//! use inarow::batch::{self, Codes};
//! use inarow::{Player, Rules, Status};
//!
//! let cells = b"OOOXX.X..XO.......";
//! let mut out = [0; 2];
//! batch::status(Rules::TIC_TAC_TOE, cells, Codes::new(b'.', b'X', b'O')?, &mut out)?;
//! assert_eq!(out, [Status::Won(Player::O).code(), Status::Ongoing.code()]);
//! # Ok::<(), batch::BatchError>(())
//! ```

mod across;
mod along;
mod games;
mod marks;
mod moves;
mod plan;
mod strips;
#[cfg(test)]
mod tests;

use fearless_simd::{Level, dispatch};

use crate::methods::scan;
use crate::ultimate::Ultimate;
use crate::{Board, Cell, Opening, Player, Rules, Status, nine};
pub use games::{EnvError, Illegal, VectorEnv};
use marks::MarkReader;
pub use moves::{canonical, legal_moves, symmetries, winning_moves};
use plan::Plan;
use strips::Strips;

/// The bytes that stand for an empty cell, X and O. The default is 0, 1 and 2.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Codes([u8; 3]);

impl Codes {
    /// Codes of the caller's choosing. For signed cells, cast: `-1i8 as u8`.
    ///
    /// # Errors
    /// Two of them are the same.
    pub const fn new(empty: u8, x: u8, o: u8) -> Result<Self, BatchError> {
        if empty == x || empty == o || x == o {
            Err(BatchError::SameCodes)
        } else {
            Ok(Self([empty, x, o]))
        }
    }

    /// 0 for empty, 1 for X, 2 for O, given a byte that is one of the codes.
    #[inline]
    fn digit(self, byte: u8) -> u8 {
        u8::from(byte == self.0[1]) + 2 * u8::from(byte == self.0[2])
    }

    fn fill(self, board: &mut Board, cells: &[u8]) {
        board.codes.iter_mut().zip(cells).for_each(|(code, &byte)| *code = self.digit(byte));
    }
}

impl Default for Codes {
    fn default() -> Self {
        Self([0, 1, 2])
    }
}

/// Why a batch was refused. The output slice then holds nothing of use.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum BatchError {
    /// Two of the three codes are the same.
    #[error("the codes for empty, X and O must differ")]
    SameCodes,
    /// The cells are not one board for each byte of output.
    #[error("{cells} cells are not {boards} × {cell_count}")]
    #[non_exhaustive]
    Length {
        /// The length of the input.
        cells: usize,
        /// The length of the output.
        boards: usize,
        /// The cells of one board.
        cell_count: usize,
    },
    /// A byte is none of the three codes. This is the first such byte.
    #[error("board {board}, cell {cell}: {byte} is not the code for empty, X or O")]
    #[non_exhaustive]
    Byte {
        /// The board, from zero.
        board: usize,
        /// The cell on that board.
        cell: Cell,
        /// What it holds.
        byte: u8,
    },
    /// An ultimate board was asked for its moves.
    #[error("in ultimate the moves depend on next_board, which an array of marks does not hold")]
    NextBoard,
}

/// Writes the [status code](Status::code) of each board to `out`.
///
/// # Errors
/// `cells` is not `out.len()` boards long, or holds a byte that is none of the codes.
pub fn status(rules: Rules, cells: &[u8], codes: Codes, out: &mut [u8]) -> Result<(), BatchError> {
    status_at(best_level(), rules, cells, codes, out)
}

#[inline]
pub(crate) fn best_level() -> Level {
    Level::try_detect().unwrap_or(Level::baseline())
}

fn status_at(
    level: Level,
    rules: Rules,
    cells: &[u8],
    codes: Codes,
    out: &mut [u8],
) -> Result<(), BatchError> {
    check_length(rules, cells.len(), out.len())?;
    let all_known = if let Some(plan) = Plan::new(rules) {
        // To swap the players' marks is to swap who wins.
        let Codes([empty, x, o]) = codes;
        across::judge(
            level,
            &plan,
            cells,
            if rules.misere() { Codes([empty, o, x]) } else { codes },
            out,
        )
    } else if let Some(strips) = Strips::new(rules) {
        judge_large(level, strips, rules, cells, codes, out)
    } else {
        cells.chunks(rules.cell_count()).zip(out).all(|(cells, out)| {
            judge_one(level, rules, cells, codes).map(|status| *out = status.code()).is_some()
        })
    };
    // The kernels only notice that some byte is wrong, which keeps its place out of their loops.
    if all_known { Ok(()) } else { check_bytes(rules, cells, codes) }
}

/// False if a byte is none of the codes.
fn judge_large(
    level: Level,
    mut strips: Strips,
    rules: Rules,
    cells: &[u8],
    codes: Codes,
    out: &mut [u8],
) -> bool {
    let is_sure = [Player::X, Player::O]
        .map(|player| strips.run == rules.k() && rules.rule().allows_overline(player));
    dispatch!(level, simd => {
        let mut reader = MarkReader::new(simd, codes);
        for (start, out) in (0..).step_by(rules.cell_count()).zip(out) {
            let ([x, o], full) = strips.find_runs(simd, &mut reader, &cells[start..]);
            let status = match x && !is_sure[0] || o && !is_sure[1] {
                true => judge_one(level, rules, &cells[start..][..rules.cell_count()], codes),
                false => Some(rules.status([x, o], full)),
            };
            *out = status.map_or(0, Status::code);
        }
        reader.all_known()
    })
}

pub(crate) fn status_of_one(board: &Board) -> Status {
    let status = judge_one(best_level(), board.rules, &board.codes, Codes::default());
    status.unwrap_or_else(|| unreachable!("a board holds only the default codes"))
}

/// `None` if a byte is none of the codes.
fn judge_one(level: Level, rules: Rules, cells: &[u8], codes: Codes) -> Option<Status> {
    if !rules.is_flat() {
        let mut board = Board::new(rules);
        check_bytes(rules, cells, codes).ok()?;
        codes.fill(&mut board, cells);
        return Some(if rules.ultimate() { Ultimate::of(&board).status() } else { scan(&board) });
    }
    let ([x, o], full) = dispatch!(level, simd => along::find_runs(simd, rules, cells, codes))?;
    // A run of k or more may still be too long or blocked.
    let in_doubt = |found: bool, player| found && !rules.rule().allows_overline(player);
    if in_doubt(x, Player::X) || in_doubt(o, Player::O) {
        let mut board = Board::new(rules);
        codes.fill(&mut board, cells);
        let has_line = |player| board.lines().any(|line| line.player() == player);
        return Some(rules.status([x && has_line(Player::X), o && has_line(Player::O)], full));
    }
    Some(rules.status([x, o], full))
}

/// Writes the [legality code](crate::Legality::code) of each board to `out`. Tic-tac-toe is looked
/// up in a table; other boards cost what [`Board::legality`] does.
///
/// # Errors
/// As for [`status`].
pub fn legality(
    rules: Rules,
    cells: &[u8],
    codes: Codes,
    out: &mut [u8],
) -> Result<(), BatchError> {
    legality_under(rules, Opening::ByRules, cells, codes, out)
}

/// As [`legality`], for boards that began with this `opening`.
///
/// # Errors
/// As for [`status`].
pub fn legality_under(
    rules: Rules,
    opening: Opening,
    cells: &[u8],
    codes: Codes,
    out: &mut [u8],
) -> Result<(), BatchError> {
    check_length(rules, cells.len(), out.len())?;
    check_bytes(rules, cells, codes)?;
    if rules.is_three_by_three() && !rules.gravity() {
        // The table is for X first; with O first, the players trade places.
        let mut digits = [[0u8; 256]; 2];
        for (digits, first) in digits.iter_mut().zip([rules.first(), rules.first().opponent()]) {
            digits[usize::from(codes.0[1])] = first.code();
            digits[usize::from(codes.0[2])] = first.opponent().code();
        }
        for (cells, out) in cells.as_chunks::<9>().0.iter().zip(out) {
            let legal = |digits: &[u8; 256]| {
                let digit = |i: usize| usize::from(digits[usize::from(cells[i])]);
                nine::LEGAL[(0..9).map(|i| digit(i) * 3usize.pow(i as u32)).sum::<usize>()]
            };
            *out = u8::from(legal(&digits[0]) | (opening == Opening::Either && legal(&digits[1])));
        }
    } else {
        let mut board = Board::new(rules);
        for (cells, out) in cells.chunks(rules.cell_count()).zip(out) {
            codes.fill(&mut board, cells);
            let own = board.legality();
            let other =
                (opening == Opening::Either && !own.is_legal()).then(|| board.with_other_first());
            *out = other.flatten().map_or(own, |other| own.or(other.legality())).code();
        }
    }
    Ok(())
}

pub(crate) fn check_length(rules: Rules, cells: usize, boards: usize) -> Result<(), BatchError> {
    let cell_count = rules.cell_count();
    if boards.checked_mul(cell_count) == Some(cells) {
        Ok(())
    } else {
        Err(BatchError::Length { cells, boards, cell_count })
    }
}

pub(crate) fn check_bytes(rules: Rules, cells: &[u8], codes: Codes) -> Result<(), BatchError> {
    let Codes([empty, x, o]) = codes;
    let unknown = |&byte: &u8| (byte != empty) & (byte != x) & (byte != o);
    // A fold has no early exit, so it vectorises; the search runs only once there is a fault.
    let any = cells.iter().fold(false, |any, byte| any | unknown(byte));
    let Some(at) = any.then(|| cells.iter().position(unknown)).flatten() else { return Ok(()) };
    let (board, cell) = (at / rules.cell_count(), rules.cell(at % rules.cell_count()));
    Err(BatchError::Byte { board, cell, byte: cells[at] })
}
