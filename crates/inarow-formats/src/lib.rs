//! Text in and out for [`inarow`]: boards as people write them, game records, and verdicts as
//! text, JSON, CSV or SVG. The command line and the Python package are built on it.
//!
//! A reader never judges. It yields [`Record`]s, and a [`Verdict`] judges what they hold.
//!
//! ```
//! use inarow_formats::{BoardOptions, BoardReader, Verdict};
//!
//! let pasted = " O |   | X\n---+---+---\n O |   | X\n---+---+---\n   |   | X\n";
//! for record in BoardReader::new(pasted.as_bytes(), BoardOptions::default()) {
//!     let verdict = Verdict::of_board(record.content?);
//!     assert_eq!(verdict.outcome(), "X wins on the right column (c3 to c1)");
//! }
//! # Ok::<(), inarow_formats::ReadError>(())
//! ```

mod boards;
mod games;
mod list;
mod names;
mod options;
mod record;
mod source;
mod stored;
mod verdict;
mod write;

pub use boards::{BoardOptions, BoardReader, Cells, Order};
pub use games::{GameReader, GameRecord};
pub use names::cell_name;
pub use options::RuleOptions;
pub use record::{Note, ReadError, Record};
pub use verdict::Verdict;
pub use write::{CsvWriter, Origin, write_json_error};

// Hidden items serve the command line and the Python package, and may change in any release.
#[doc(hidden)]
pub use {
    boards::Advisor,
    games::{play_typed, record_files},
    names::printable,
};
