//! Tables, with a board or a game in each row.

mod boards;
mod columns;
mod fields;
mod of_boards;
mod of_games;
mod order;
mod rows;
mod samples;
mod survey;

pub(super) use boards::{BoardTable, Holds};
pub(super) use of_boards::open_boards;
pub(super) use of_games::open_games;
pub(super) use rows::{Rows, is_preamble, is_total};
pub(super) use survey::MOVES;
