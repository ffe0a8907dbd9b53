//! One JSON object a line. It is streamed, since a large board can hold millions of lines.

use std::io::{self, Write};

use inarow::{LineRule, Player, Rules};
use serde::ser::{Serialize, SerializeMap, Serializer};
use serde_json::ser::Formatter;
use serde_json::value::RawValue;

use crate::extra::{Extra, Value};
use crate::names::is_control;
use crate::verdict::{Objection, Verdict};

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

/// A value of a result, for JSON or CSV.
#[derive(Clone, Copy)]
pub(super) enum Field<'a> {
    Text(Option<&'a str>),
    Flag(Option<bool>),
    Number(u64),
    Rules(RulesJson),
    Fault(Option<&'a Objection>),
    Extra(&'a Extra),
    /// JSON that the caller made.
    Made(&'a str),
    Board(&'a Verdict),
    Lines(&'a Verdict),
    Forbidden(&'a Verdict),
    History(&'a Verdict),
    Players(&'a Verdict),
}

#[derive(Clone, Copy, serde::Serialize)]
pub(super) struct RulesJson {
    rows: usize,
    cols: usize,
    k: usize,
    gravity: bool,
    rule: LineRule,
    first: &'static str,
}

impl RulesJson {
    pub fn new(rules: Rules, either: bool) -> Self {
        let (rows, cols, k, gravity) = (rules.rows(), rules.cols(), rules.k(), rules.gravity());
        let first = if either { "either" } else { rules.first().name() };
        Self { rows, cols, k, gravity, rule: rules.rule(), first }
    }
}

pub(super) type Fields<'a> = Vec<(&'a str, Field<'a>)>;

pub(super) fn origin_fields(origin: Origin<'_>) -> Fields<'_> {
    vec![("source", Field::Text(origin.source)), ("line", Field::Number(origin.line))]
}

pub(super) fn fields<'a>(
    verdict: &'a Verdict,
    origin: Origin<'a>,
    more: &[(&'a str, &'a str)],
) -> Fields<'a> {
    let (mut fields, history) = (origin_fields(origin), verdict.history());
    fields.extend([
        ("rules", Field::Rules(RulesJson::new(verdict.board.rules(), verdict.either))),
        ("board", Field::Board(verdict)),
        ("status", Field::Text(Some(verdict.status.name()))),
        ("legal", Field::Flag(verdict.legal)),
        ("dead", Field::Flag(Some(verdict.dead))),
        ("lines", Field::Lines(verdict)),
        ("forbidden", Field::Forbidden(verdict)),
        ("turn", Field::Text(verdict.turn.map(Player::name))),
        ("fault", Field::Fault(verdict.fault())),
    ]);
    fields.extend(history.map(|history| ("moves", Field::Number(history.len() as u64))));
    if history.is_some() || verdict.claim.is_some() {
        let recorded = verdict.recorded().map(|status| status.name());
        fields.extend([
            ("recorded", Field::Text(recorded)),
            ("agrees", Field::Flag(verdict.agrees())),
        ]);
    }
    if history.is_some() {
        let end = Field::Text(verdict.end().map(|end| end.name()));
        fields.extend([
            ("history", Field::History(verdict)),
            ("players", Field::Players(verdict)),
            ("end", end),
        ]);
    }
    fields.push(("extra", Field::Extra(verdict.extra())));
    fields.extend(more.iter().map(|&(name, json)| (name, Field::Made(json))));
    fields
}

/// A list that is made as it is written.
struct Lazy<F>(F);

impl<F: Fn() -> I, I: Iterator<Item: Serialize>> Serialize for Lazy<F> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.0())
    }
}

impl Serialize for Field<'_> {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        match *self {
            Self::Text(text) => text.serialize(to),
            Self::Flag(flag) => flag.serialize(to),
            Self::Number(number) => number.serialize(to),
            Self::Rules(rules) => rules.serialize(to),
            Self::Fault(fault) => fault.serialize(to),
            Self::Made(json) => serde_json::from_str::<&RawValue>(json)
                .map_err(serde::ser::Error::custom)?
                .serialize(to),
            Self::Extra(extra) => to.collect_map(extra.0.iter().map(|(name, value)| match value {
                Value::Text(text) => (name, Self::Text(Some(text))),
                Value::Json(json) => (name, Self::Made(json)),
            })),
            Self::Board(verdict) => to.serialize_str(&verdict.board.to_string()),
            Self::Lines(verdict) => {
                to.collect_seq(verdict.lines().map(|line| Lazy(move || line.cells())))
            }
            Self::Forbidden(verdict) => to.collect_seq(verdict.forbidden().map(|(cell, _)| cell)),
            Self::History(verdict) => {
                to.collect_seq(verdict.history().into_iter().flatten().map(|turn| turn.cell()))
            }
            Self::Players(verdict) => {
                let mut map = to.serialize_map(Some(2))?;
                [Player::X, Player::O]
                    .into_iter()
                    .try_for_each(|it| map.serialize_entry(it.name(), &verdict.player_name(it)))?;
                map.end()
            }
        }
    }
}

/// Escapes also the control characters that JSON would let through to a terminal.
struct Harmless;

impl Formatter for Harmless {
    fn write_string_fragment<W: ?Sized + Write>(
        &mut self,
        out: &mut W,
        text: &str,
    ) -> io::Result<()> {
        if text.bytes().all(|byte| byte < 0x7f) {
            return out.write_all(text.as_bytes());
        }
        text.chars().try_for_each(|c| match is_control(c) {
            true => write!(out, "\\u{:04x}", u32::from(c)),
            false => write!(out, "{c}"),
        })
    }

    fn write_raw_fragment<W: ?Sized + Write>(&mut self, out: &mut W, json: &str) -> io::Result<()> {
        self.write_string_fragment(out, json)
    }
}

pub(super) fn write_value(out: &mut dyn Write, value: &impl Serialize) -> io::Result<()> {
    Ok(value.serialize(&mut serde_json::Serializer::with_formatter(out, Harmless))?)
}

pub(super) fn write_line(out: &mut dyn Write, fields: &Fields<'_>) -> io::Result<()> {
    let mut serializer = serde_json::Serializer::with_formatter(&mut *out, Harmless);
    serializer.collect_map(fields.iter().copied())?;
    out.write_all(b"\n")
}

impl Extra {
    /// The names and values as a JSON object.
    pub fn to_json(&self) -> String {
        serde_json::to_string(&Field::Extra(self)).unwrap_or_else(|_| "{}".into())
    }
}

impl Verdict {
    /// Writes one line of JSON.
    ///
    /// # Errors
    /// Those of `out`.
    pub fn write_json(&self, out: impl Write, origin: Origin<'_>) -> io::Result<()> {
        self.write_json_with(out, origin, &[])
    }

    /// Writes one line of JSON with `more` fields, each a name and its JSON.
    ///
    /// # Errors
    /// Those of `out`, or a value that is not JSON.
    pub fn write_json_with(
        &self,
        mut out: impl Write,
        origin: Origin<'_>,
        more: &[(&str, &str)],
    ) -> io::Result<()> {
        write_line(&mut out, &fields(self, origin, more))
    }
}

/// Writes the line of JSON that stands in for a record that could not be read.
///
/// # Errors
/// Those of `out`.
pub fn write_json_error(out: impl Write, origin: Origin<'_>, error: &str) -> io::Result<()> {
    write_json_error_with(out, origin, error, &Extra::default())
}

/// As [`write_json_error`], with the record's other columns or keys if it has any.
///
/// # Errors
/// Those of `out`.
pub fn write_json_error_with(
    mut out: impl Write,
    origin: Origin<'_>,
    error: &str,
    extra: &Extra,
) -> io::Result<()> {
    let mut fields = origin_fields(origin);
    fields.push(("error", Field::Text(Some(error))));
    fields.extend(extra.names().next().map(|_| ("extra", Field::Extra(extra))));
    write_line(&mut out, &fields)
}
