//! One JSON object a line. It is streamed, since a large board can hold millions of lines.

use std::io::{self, Write};

use inarow::{Cell, Player};

use super::Origin;
use crate::Verdict;
use crate::names::is_control;

/// A value of a result, before it is spelled as JSON or CSV.
pub(super) enum Field<'a> {
    Null,
    Text(&'a str),
    Flag(bool),
    Number(u64),
    Board(&'a inarow::Board),
    /// JSON that holds quotes, and is short.
    Object(String),
    Lines(&'a Verdict),
    Forbidden(&'a Verdict),
}

pub(super) const NAMES: [&str; 14] = [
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
    "moves",
    "recorded",
    "agrees",
];
/// How many of the fields a bare board has.
pub(super) const BOARD_FIELDS: usize = 11;

fn player_name(player: Player) -> &'static str {
    if player == Player::X { "x" } else { "o" }
}

pub(super) fn origin_fields(origin: Origin<'_>) -> [Field<'_>; 2] {
    [origin.source.map_or(Field::Null, Field::Text), Field::Number(origin.line)]
}

/// The values that go with [`NAMES`].
pub(super) fn fields<'a>(verdict: &'a Verdict, origin: Origin<'a>) -> Vec<Field<'a>> {
    let rules = verdict.board.rules();
    let first = if verdict.either { "either" } else { player_name(rules.first()) };
    let fault = verdict.fault.as_ref().map(|fault| {
        let number = fault.number.map(|number| format!(r#","move":{number}"#)).unwrap_or_default();
        format!(
            r#"{{"kind":{},"message":{}{number}}}"#,
            string(&fault.kind),
            string(&fault.message)
        )
    });
    let mut fields = Vec::with_capacity(NAMES.len());
    fields.extend(origin_fields(origin));
    fields.extend([
        Field::Object(format!(
            r#"{{"rows":{},"cols":{},"k":{},"gravity":{},"rule":"{}","first":"{first}"}}"#,
            rules.rows(),
            rules.cols(),
            rules.k(),
            rules.gravity(),
            rules.rule()
        )),
        Field::Board(&verdict.board),
        Field::Text(verdict.status.name()),
        verdict.legal.map_or(Field::Null, Field::Flag),
        Field::Flag(verdict.dead),
        Field::Lines(verdict),
        Field::Forbidden(verdict),
        verdict.turn.map(player_name).map_or(Field::Null, Field::Text),
        fault.map_or(Field::Null, Field::Object),
    ]);
    if let Some(replay) = &verdict.replay {
        fields.extend([
            Field::Number(replay.history.len() as u64),
            replay.recorded.map_or(Field::Null, |status| Field::Text(status.name())),
            verdict.agrees().map_or(Field::Null, Field::Flag),
        ]);
    }
    fields
}

/// A JSON string, with also the control characters escaped that JSON would let through.
fn string(text: &str) -> String {
    let json = serde_json::Value::from(text).to_string();
    if !json.contains(is_control) {
        return json;
    }
    json.chars()
        .map(|c| if is_control(c) { format!("\\u{:04x}", u32::from(c)) } else { c.into() })
        .collect()
}

fn write_list<T, W: Write>(
    out: &mut W,
    items: impl Iterator<Item = T>,
    write: impl Fn(&mut W, T) -> io::Result<()>,
) -> io::Result<()> {
    out.write_all(b"[")?;
    for (index, item) in items.enumerate() {
        out.write_all(if index > 0 { b"," } else { b"" })?;
        write(out, item)?;
    }
    out.write_all(b"]")
}

fn write_cells<W: Write>(out: &mut W, cells: impl Iterator<Item = Cell>) -> io::Result<()> {
    write_list(out, cells, |out, cell| write!(out, "[{},{}]", cell.row, cell.col))
}

impl Field<'_> {
    pub(super) fn write_json(&self, out: &mut impl Write) -> io::Result<()> {
        match self {
            Self::Null => out.write_all(b"null"),
            Self::Text(text) => out.write_all(string(text).as_bytes()),
            Self::Flag(flag) => write!(out, "{flag}"),
            Self::Number(number) => write!(out, "{number}"),
            Self::Board(board) => write!(out, "\"{board}\""),
            Self::Object(json) => out.write_all(json.as_bytes()),
            Self::Lines(verdict) => {
                write_list(out, verdict.lines(), |out, line| write_cells(out, line.cells()))
            }
            Self::Forbidden(verdict) => write_cells(out, verdict.forbidden().map(|(cell, _)| cell)),
        }
    }
}

fn write_object(out: &mut impl Write, names: &[&str], fields: &[Field<'_>]) -> io::Result<()> {
    for (index, (name, field)) in names.iter().zip(fields).enumerate() {
        for part in [if index == 0 { "{\"" } else { ",\"" }, name, "\":"] {
            out.write_all(part.as_bytes())?;
        }
        field.write_json(out)?;
    }
    out.write_all(b"}\n")
}

impl Verdict {
    /// Writes one line of JSON.
    ///
    /// # Errors
    /// Those of `out`.
    pub fn write_json(&self, mut out: impl Write, origin: Origin<'_>) -> io::Result<()> {
        write_object(&mut out, &NAMES, &fields(self, origin))
    }
}

/// Writes the line of JSON that stands in for a record that could not be read.
///
/// # Errors
/// Those of `out`.
pub fn write_json_error(mut out: impl Write, origin: Origin<'_>, error: &str) -> io::Result<()> {
    let [source, line] = origin_fields(origin);
    write_object(&mut out, &["source", "line", "error"], &[source, line, Field::Text(error)])
}
