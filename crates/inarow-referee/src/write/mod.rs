//! Verdicts as JSON, CSV, text drawings, SVG and SGF.

mod chart;
mod counts;
mod csv;
mod json;
mod runs;
mod sgf;
mod svg;
mod text;

use std::io;

use inarow_formats::{Problem, problem};

pub use counts::Style;
pub use csv::CsvWriter;
pub(crate) use json::RulesJson;
pub use runs::RunWriter;
pub use text::Picture;

/// Writes one word a line for each status code: `x`, `o`, `draw`, `ongoing` or `both`.
pub fn write_winners(out: &mut impl io::Write, statuses: &[u8]) -> io::Result<()> {
    // Every word is copied whole, and its padding is covered by the next.
    const WORDS: [(&[u8; 8], usize); 5] = [
        (b"ongoing\n", 8),
        (b"x\n      ", 2),
        (b"o\n      ", 2),
        (b"both\n   ", 5),
        (b"draw\n   ", 5),
    ];
    let (mut text, mut length) = (vec![0; 8 * statuses.len()], 0);
    for (word, used) in statuses.iter().map(|&code| WORDS[usize::from(code)]) {
        text[length..][..8].copy_from_slice(word);
        length += used;
    }
    out.write_all(&text[..length])
}

/// The text that a writer makes. Into memory, a writer fails only at a limit.
pub fn written(write: impl FnOnce(&mut Vec<u8>) -> io::Result<()>) -> Result<String, Problem> {
    let mut bytes = Vec::new();
    write(&mut bytes).map_err(|error| problem!(Limit, "{error}"))?;
    String::from_utf8(bytes).map_err(|error| problem!(Format, "{error}"))
}

/// Refuses a board with a side longer than `most`, before anything is written of it.
fn check_size(rules: inarow::Rules, most: usize, format: &str) -> io::Result<()> {
    let refusal = || {
        io::Error::new(
            io::ErrorKind::InvalidInput,
            format!("{format} is limited to {most} cells a side"),
        )
    };
    (rules.sheet_rows().max(rules.cols()) <= most).then_some(()).ok_or_else(refusal)
}
