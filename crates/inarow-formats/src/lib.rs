//! Text in and out for [`inarow`]: boards as people write them, game records, and verdicts as
//! text, JSON, CSV, SVG or SGF. The command line and the Python and npm packages are built on it.
//!
//! A reader never judges. It yields [`Record`]s, and a [`Verdict`] judges what they hold; a
//! [`Referee`] does both.
//!
//! ```
//! use inarow_formats::{ReadOptions, BoardReader, Verdict};
//!
//! let pasted = " O |   | X\n---+---+---\n O |   | X\n---+---+---\n   |   | X\n";
//! for record in BoardReader::new(pasted.as_bytes(), ReadOptions::default()) {
//!     let verdict = Verdict::of_board(record.content?);
//!     assert_eq!(verdict.outcome(), "X wins on the right column (c3 to c1)");
//! }
//! # Ok::<(), inarow_formats::ReadError>(())
//! ```

mod advisor;
mod claim;
mod extra;
#[cfg(feature = "fs")]
mod files;
mod game_record;
mod names;
mod options;
mod problem;
mod read;
mod record;
mod referee;
mod standings;
mod stored;
mod summary;
mod verdict;
mod wording;
mod write;

pub use extra::Extra;
#[cfg(feature = "fs")]
pub use files::record_files;
pub use game_record::{End, GameRecord};
pub use names::{cell_name, printable};
pub use options::RuleOptions;
pub use problem::{Hint, Order, Place, Problem, Problem as ReadError, ProblemKind};
pub use read::games::play_typed;
pub use read::{BoardReader, Cells, GameReader, Input, ReadOptions, ReadOptions as BoardOptions};
pub use record::{Note, Record};
pub use referee::Referee;
pub use standings::{Standing, Standings};
pub use summary::Summary;
pub use verdict::{Objection, Verdict};
pub use write::{
    CsvWriter, Origin, Picture, Style, Subject, write_json_error, write_json_error_with,
};
