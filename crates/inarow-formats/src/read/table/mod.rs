//! Tables, with a board or a game in each row.

mod boards;
mod columns;
mod fields;
mod rows;
mod survey;

pub(super) use boards::{BoardTable, Holds};
pub(super) use rows::{Rows, is_preamble, is_total};
pub(super) use survey::{MOVES, open_boards, open_games};
