//! **Internal to inarow, and free to change in any release.** Rust programs use `inarow` and
//! `inarow-solve`.
//!
//! This is the one layer under the command, the Python package and the npm package. It decides what an
//! option means, who moves, how a verdict is solved or reviewed, and every sentence.
//!
//! ```
//! use inarow_referee::{Input, Referee, Subject, read_options};
//!
//! let options = read_options([("claim", "winner".into())], Subject::Boards)?;
//! let table = Input::text("pupil,board,winner\nana,XXX/OO./...,O wins\n");
//! let verdict = Referee::new(table, Subject::Boards, options).only().map_err(|it| it.problem)?;
//! assert_eq!(verdict.sentences()[0].text, "X wins on the top row (a3 to c3).");
//! assert_eq!(verdict.agrees(), Some(false));
//! # Ok::<(), inarow_referee::Problem>(())
//! ```

mod advice;
mod arrays;
mod claim;
mod exam;
mod folder;
mod forecast;
mod found;
mod judge;
mod many;
mod notation;
mod objection;
mod options;
mod outlook;
mod own;
mod positions;
mod proofs;
mod referee;
mod reread;
mod sentences;
mod solving;
mod standings;
mod stored;
mod summary;
mod verdict;
mod wording;
mod write;

pub use arrays::{PLAIN_MARKS, PlainMark, check_guess, is_plain, rules_for_array, rules_for_grid};
pub use exam::{Answer, Ask, Exam, Findings};
pub use found::{Question, Solved};
pub use inarow_formats::{
    Extra, Hint, Input, Note, Problem, ProblemKind, ReadOptions, RuleOptions, Subject, printable,
    problem, size_name,
};
pub use many::{Asked, solve_many};
pub use notation::{cell_name, play_typed};
pub use objection::{Objection, Refused};
pub use options::{
    READING, RULE_KEYS, SearchOptions, needs_k, player, read_options, rules_to_play,
};
pub use outlook::percent;
pub use own::Details;
pub use positions::{Kind, Positions, Sink};
pub use proofs::{Checked, finish_proof, read_proof};
pub use referee::{Referee, Unread, sole_winner, winner};
pub use sentences::{Sentence, Topic};
pub use standings::Standings;
pub use summary::{Job, Summary};
pub use verdict::Verdict;
pub use wording::{Facts, Setting, worded};
pub use write::{CsvWriter, Picture, RunWriter, Style, write_winners, written};
