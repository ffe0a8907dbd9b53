//! The JSON fields as columns, with a table's own columns before them.

use std::io::{self, Write};

use super::Origin;
use super::json::{BOARD_FIELDS, Field, NAMES, fields, origin_fields};
use crate::Verdict;
use crate::names::{is_control, spell_out};

/// Writes verdicts as CSV. Lists and objects stay JSON, null is blank, and a last column, `error`,
/// holds the cause where a record could not be read.
#[derive(Debug)]
pub struct CsvWriter {
    columns: Vec<String>,
    names: &'static [&'static str],
}

impl CsvWriter {
    /// Writes the header for boards. `columns` names the input's own columns, which come first.
    ///
    /// # Errors
    /// Those of `out`.
    pub fn for_boards(out: impl Write, columns: Vec<String>) -> io::Result<Self> {
        Self { columns, names: &NAMES[..BOARD_FIELDS] }.with_header(out)
    }

    /// Writes the header for games.
    ///
    /// # Errors
    /// Those of `out`.
    pub fn for_games(out: impl Write) -> io::Result<Self> {
        Self { columns: Vec::new(), names: &NAMES }.with_header(out)
    }

    fn with_header(self, mut out: impl Write) -> io::Result<Self> {
        for name in &self.columns {
            let taken = name == "error" || self.names.contains(&name.as_str());
            write!(
                out,
                "{},",
                escaped(&if taken { format!("input_{name}") } else { name.clone() })
            )?;
        }
        writeln!(out, "{},error", self.names.join(","))?;
        Ok(self)
    }

    /// The input's own columns, as they were given.
    #[doc(hidden)]
    pub fn columns(&self) -> &[String] {
        &self.columns
    }

    /// Writes a row: the values of the input's own `columns`, then the verdict or the error.
    ///
    /// # Errors
    /// Those of `out`.
    pub fn write(
        &self,
        mut out: impl Write,
        origin: Origin<'_>,
        columns: &[String],
        result: Result<&Verdict, &str>,
    ) -> io::Result<()> {
        for index in 0..self.columns.len() {
            write!(out, "{},", escaped(columns.get(index).map_or("", String::as_str)))?;
        }
        let mut values =
            result.map_or_else(|_| origin_fields(origin).into(), |verdict| fields(verdict, origin));
        values.resize_with(self.names.len(), || Field::Null);
        for value in values {
            match value {
                Field::Null => {}
                Field::Text(text) => out.write_all(escaped(text).as_bytes())?,
                Field::Object(json) => out.write_all(escaped(&json).as_bytes())?,
                Field::Board(board) => write!(out, "{board}")?,
                Field::Flag(_) | Field::Number(_) => value.write_json(&mut out)?,
                Field::Lines(_) | Field::Forbidden(_) => {
                    out.write_all(b"\"")?;
                    value.write_json(&mut out)?;
                    out.write_all(b"\"")?;
                }
            }
            out.write_all(b",")?;
        }
        writeln!(out, "{}", escaped(result.err().unwrap_or("")))
    }
}

/// A field that stays text: an apostrophe keeps a spreadsheet from running it as a formula.
fn escaped(text: &str) -> String {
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
