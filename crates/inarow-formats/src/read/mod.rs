//! Bytes to boards and moves. No reader judges, and none knows a writer.
//!
//! ```text
//!                  ┌─ table ──────────────────────────┐
//! source ─ detect ─┼─ blocks (list, nested) ─ grid ───┼─ marks ─ shape ─ Board
//!                  └─ games (moves, PSQ, SGF, ...) ─ GameRecord
//! ```

mod array;
mod block;
mod blocks;
mod boards;
mod detect;
pub(crate) mod games;
mod grid;
mod gzip;
mod input;
mod lines;
mod list;
mod literals;
mod marks;
mod nested;
pub(crate) mod object;
mod options;
mod reader;
mod repeat;
mod run;
mod shape;
mod source;
mod stated;
mod table;
mod template;

pub use input::Input;
pub use marks::Cells;
pub use options::ReadOptions;
pub use reader::Reader;
