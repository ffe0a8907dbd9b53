//! The JSON fields as columns, with a table's own columns before them.

use std::io::{self, Write};

use super::json::{Field, Origin, fields, origin_fields, write_value};
use crate::extra::Extra;
use crate::names::{is_control, spell_out};
use crate::verdict::Verdict;

const BOARD: [&str; 11] = [
    "source",
    "line",
    "rules",
    "board",
    "status",
    "legal",
    "dead",
    "lines",
    "forbidden",
    "turn",
    "fault",
];
const GAME: [&str; 3] = ["moves", "recorded", "agrees"];

/// What is being judged, which decides the fields of a summary and the columns of CSV.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Subject {
    /// Bare boards.
    Boards,
    /// Bare boards, each with a claim.
    ClaimedBoards,
    /// Whole games.
    Games,
}

/// Writes verdicts as CSV. Lists and objects stay JSON, null is blank, and the column `error` holds
/// the cause where a record could not be read.
#[derive(Debug)]
pub struct CsvWriter {
    columns: Vec<String>,
    names: Vec<&'static str>,
}

impl CsvWriter {
    /// Writes a header with every field of the `subject`, and then `more`. `columns` names the input's
    /// own columns, which come first.
    ///
    /// # Errors
    /// Those of `out`.
    pub fn new(
        out: impl Write,
        subject: Subject,
        columns: Vec<String>,
        more: &[&'static str],
    ) -> io::Result<Self> {
        let (before, after): (&[_], &[_]) = match subject {
            Subject::Boards => (&[], &[]),
            Subject::ClaimedBoards => (&[], &GAME[1..]),
            Subject::Games => (&GAME, &["history", "players", "end"]),
        };
        Self::with_header(
            out,
            columns,
            [&BOARD, before, &["error"], after, &["extra"], more].concat(),
        )
    }

    /// Writes a header for boards that ends at `error`. `columns` names the input's own columns.
    ///
    /// # Errors
    /// Those of `out`.
    pub fn for_boards(out: impl Write, columns: Vec<String>) -> io::Result<Self> {
        Self::with_header(out, columns, [&BOARD[..], &["error"]].concat())
    }

    /// Writes a header for games that ends at `error`.
    ///
    /// # Errors
    /// Those of `out`.
    pub fn for_games(out: impl Write) -> io::Result<Self> {
        Self::with_header(out, Vec::new(), [&BOARD[..], &GAME, &["error"]].concat())
    }

    fn with_header(
        mut out: impl Write,
        columns: Vec<String>,
        names: Vec<&'static str>,
    ) -> io::Result<Self> {
        for name in &columns {
            let prefix = if names.contains(&name.as_str()) { "input_" } else { "" };
            write!(out, "{},", escaped(&format!("{prefix}{name}")))?;
        }
        writeln!(out, "{}", names.join(","))?;
        Ok(Self { columns, names })
    }

    /// The names of the input's own columns, as they were given.
    pub fn columns(&self) -> &[String] {
        &self.columns
    }

    /// Writes a row: the values of the input's own `columns`, then the verdict or the error.
    ///
    /// # Errors
    /// Those of `out`.
    pub fn write(
        &self,
        out: impl Write,
        origin: Origin<'_>,
        columns: &[String],
        result: Result<&Verdict, &str>,
    ) -> io::Result<()> {
        let none = Extra::default();
        self.write_with(out, origin, columns, result.map_err(|error| (error, &none)), &[])
    }

    /// As [`write`](Self::write), with an unread record's other columns or keys beside its error, and
    /// with `more` fields, each a name and its JSON.
    ///
    /// # Errors
    /// Those of `out`.
    pub fn write_with(
        &self,
        mut out: impl Write,
        origin: Origin<'_>,
        columns: &[String],
        result: Result<&Verdict, (&str, &Extra)>,
        more: &[(&str, &str)],
    ) -> io::Result<()> {
        for index in 0..self.columns.len() {
            write!(out, "{},", escaped(columns.get(index).map_or("", String::as_str)))?;
        }
        let fields = match result {
            Ok(verdict) => fields(verdict, origin, more),
            Err((error, extra)) => [
                origin_fields(origin),
                vec![("error", Field::Text(Some(error))), ("extra", Field::Extra(extra))],
            ]
            .concat(),
        };
        for (index, name) in self.names.iter().enumerate() {
            out.write_all(if index > 0 { b"," } else { b"" })?;
            match fields
                .iter()
                .find(|field| field.0 == *name)
                .map_or(Field::Text(None), |field| field.1)
            {
                Field::Text(None)
                | Field::Flag(None)
                | Field::Fault(None)
                | Field::Made("null") => {}
                Field::Text(Some(text)) => out.write_all(escaped(text).as_bytes())?,
                Field::Board(verdict) => write!(out, "{}", verdict.board)?,
                // These hold no quotes, and may be too long to keep in memory.
                cells @ (Field::Lines(_) | Field::Forbidden(_) | Field::History(_)) => {
                    out.write_all(b"\"")?;
                    write_value(&mut out, &cells)?;
                    out.write_all(b"\"")?;
                }
                other => {
                    let mut json = Vec::new();
                    write_value(&mut json, &other)?;
                    out.write_all(escaped(&String::from_utf8_lossy(&json)).as_bytes())?;
                }
            }
        }
        writeln!(out)
    }
}

/// A field that stays text: an apostrophe keeps a spreadsheet from running it as a formula.
pub(super) fn escaped(text: &str) -> String {
    let start = text.trim_start();
    let is_number = start.parse::<f64>().is_ok_and(f64::is_finite);
    let formula = start.starts_with(['=', '+', '-', '@']) && start != "-" && !is_number
        || text.starts_with('\t');
    let text = spell_out(text, |c| is_control(c) && c != '\n' && c != '\t');
    let text = if formula { format!("'{text}") } else { text.into_owned() };
    if text.contains([',', ';', '"', '\n', '\t']) {
        format!("\"{}\"", text.replace('"', "\"\""))
    } else {
        text
    }
}
