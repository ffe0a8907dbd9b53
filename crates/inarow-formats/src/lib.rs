//! **Internal to inarow, and free to change in any release.** Rust programs use `inarow` and
//! `inarow-solve`.
//!
//! It reads boards and games as people write them. It never judges, and names no front end's settings.
//!
//! ```text
//! source ─ lex ─ chooser ─ cut ─┬─ board ─┬─ decode ─ Record
//! bytes    lines  layout   items └─ game ──┘
//! ```
//!
//! ```
//! use inarow_formats::{Content, Input, ReadOptions, Reader, Subject};
//!
//! let pasted = Input::text(" O |   | X\n---+---+---\n O |   | X\n---+---+---\n   |   | X\n");
//! let record = Reader::new(pasted, Subject::Boards, ReadOptions::default()).next().unwrap();
//! assert_eq!(record.content?, Content::Board("O.X/O.X/..X".parse().unwrap()));
//! # Ok::<(), inarow_formats::Problem>(())
//! ```

mod board;
mod chooser;
mod count;
mod cut;
mod decode;
mod extra;
mod game;
mod game_record;
mod lex;
mod marks;
mod names;
mod options;
mod problem;
mod reader;
mod record;
mod resolver;
mod source;
mod stated;

pub use extra::{Extra, Value};
pub use game::typed_action;
pub use game_record::{Action, End, GameRecord};
pub use marks::{Cells, fits_only_minus_one_as_empty};
pub use names::{SGF_LETTERS, has_extension, is_control, printable, size_name, spell_out};
pub use options::{Columns, Order, ReadOptions, RuleOptions};
pub use problem::{Hint, Note, Notes, Place, Problem, ProblemKind};
pub use reader::{Input, Reader};
pub use record::{Content, Record, Run, Stated, Subject};
pub use resolver::Claim;
