//! The JSON fields as columns, with a table's own columns before them.

use std::borrow::Cow;
use std::io::{self, Write};

use inarow_formats::{Extra, Subject, is_control, spell_out};
use serde::Serialize;

use super::json::{Fields, write_value};
use crate::found::Question;
use crate::referee::Unread;
use crate::summary::Job;
use crate::verdict::Verdict;

/// Writes verdicts as CSV. Lists and objects stay JSON, null is blank, and the column `error` holds
/// the cause where a record could not be read.
#[derive(Debug)]
pub struct CsvWriter {
    job: Job,
    /// The first input's own columns. A later one's go under them by name, and in `extra`.
    columns: Vec<String>,
    names: Vec<&'static str>,
}

impl CsvWriter {
    /// Writes the header, given the `extra` of the first record, and whether it is of ultimate.
    pub fn new(
        out: &mut impl Write,
        job: Job,
        extra: &Extra,
        is_ultimate: bool,
    ) -> io::Result<Self> {
        let record = match job.subject {
            Subject::Boards if job.has_claims => "error,recorded,agrees,extra",
            Subject::Boards => "error,extra",
            Subject::Games => "moves,recorded,agrees,error,history,players,end,extra",
        };
        let answer = job.question.into_iter().flat_map(Question::fields).copied();
        let judgement = "source,line,rules,board,status,legal,dead,lines,forbidden,turn,fault";
        let small_boards = ["small_boards", "next_board"].into_iter().filter(|_| is_ultimate);
        let names = Vec::from_iter(
            judgement.split(',').chain(record.split(',')).chain(answer).chain(small_boards),
        );
        let columns = Vec::from_iter(extra.names().filter(|_| extra.are_columns).map(String::from));
        for name in &columns {
            let prefix = if names.contains(&name.as_str()) { "input_" } else { "" };
            write!(out, "{},", escaped(&format!("{prefix}{name}")))?;
        }
        writeln!(out, "{}", names.join(","))?;
        Ok(Self { job, columns, names })
    }

    fn row<'a, W: Write>(&self, out: &'a mut W, extra: &Extra) -> io::Result<Row<'a, W>> {
        for name in &self.columns {
            write!(out, "{},", escaped(extra.get(name).unwrap_or("")))?;
        }
        Ok(Row::new(out))
    }

    /// Writes a verdict's row.
    pub fn write(&self, out: &mut impl Write, verdict: &Verdict) -> io::Result<()> {
        let mut row = self.row(out, &verdict.extra)?;
        verdict.write_judgement(&mut row)?;
        if self.job.subject == Subject::Games {
            verdict.write_recorded(&mut row)?;
        }
        row.text("error", None)?;
        if self.job.subject == Subject::Boards && self.job.has_claims {
            verdict.write_recorded(&mut row)?;
        }
        verdict.write_record(&mut row)?;
        if self.names.last() == Some(&"next_board") {
            verdict.write_small_boards(&mut row)?;
        }
        row.close()
    }

    /// Writes the row that stands in for a verdict. `error` is the problem in words.
    pub fn write_unread(
        &self,
        out: &mut impl Write,
        unread: &Unread,
        error: &str,
    ) -> io::Result<()> {
        let mut row = self.row(out, &unread.extra)?;
        self.names.iter().try_for_each(|&name| match name {
            "source" => row.text(name, unread.source.as_deref()),
            "line" => row.value(name, &unread.line),
            "error" => row.text(name, Some(error)),
            "extra" => row.value(name, &unread.extra),
            _ => row.text(name, None),
        })?;
        row.close()
    }
}

/// One line of CSV.
pub(super) struct Row<'a, W> {
    out: &'a mut W,
    before_field: &'static [u8],
    json: Vec<u8>,
}

impl<'a, W: Write> Row<'a, W> {
    pub fn new(out: &'a mut W) -> Self {
        Self { out, before_field: b"", json: Vec::with_capacity(128) }
    }

    pub fn close(self) -> io::Result<()> {
        self.out.write_all(b"\n")
    }

    fn begin_field(&mut self) -> io::Result<()> {
        self.out.write_all(std::mem::replace(&mut self.before_field, b","))
    }
}

impl<W: Write> Fields for Row<'_, W> {
    fn text(&mut self, name: &str, text: Option<&str>) -> io::Result<()> {
        self.begin_field()?;
        let text = text.unwrap_or("");
        // A board is our own text, and may be too long to look through.
        self.out.write_all(if name == "board" { text.into() } else { escaped(text) }.as_bytes())
    }

    fn value(&mut self, _: &str, value: &impl Serialize) -> io::Result<()> {
        self.begin_field()?;
        self.json.clear();
        write_value(&mut self.json, value)?;
        let json = String::from_utf8_lossy(&self.json);
        self.out.write_all(quoted(if json == "null" { "".into() } else { json }).as_bytes())
    }

    fn cells(&mut self, _: &str, cells: &impl Serialize) -> io::Result<()> {
        self.begin_field()?;
        self.out.write_all(b"\"")?;
        write_value(self.out, cells)?;
        self.out.write_all(b"\"")
    }
}

/// A field that stays text: an apostrophe keeps a spreadsheet from running it as a formula.
fn escaped(text: &str) -> Cow<'_, str> {
    let start = text.trim_start();
    let is_number = || start.parse::<f64>().is_ok_and(f64::is_finite);
    let is_formula = start.starts_with(['=', '+', '-', '@']) && start != "-" && !is_number()
        || text.starts_with('\t');
    let text = spell_out(text, |c| is_control(c) && c != '\n' && c != '\t');
    quoted(if is_formula { format!("'{text}").into() } else { text })
}

fn quoted(text: Cow<'_, str>) -> Cow<'_, str> {
    match text.bytes().any(|byte| b",;\"\n\t".contains(&byte)) {
        true => format!("\"{}\"", text.replace('"', "\"\"")).into(),
        false => text,
    }
}
