//! Verdicts as text, JSON, CSV and SVG.

mod csv;
mod json;
mod svg;
mod text;

pub use csv::CsvWriter;
pub use json::write_json_error;
pub(crate) use text::{board_before_verdict, is_own_sentence};

/// Where a record came from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Origin<'a> {
    source: Option<&'a str>,
    line: u64,
}

impl<'a> Origin<'a> {
    /// `source` is a file name, `-` for standard input, or `None` for text given directly.
    pub fn new(source: Option<&'a str>, line: u64) -> Self {
        Self { source, line }
    }
}
