//! The fields of a result, and one JSON object a line. It is streamed, since a large board can hold
//! millions of lines.

use std::io::{self, Write};
use std::ops::Not;

use inarow::{LineRule, NextBoard, Opening, Player, Rules, RulesError, Status};
use inarow_formats::is_control;
use serde::{Deserialize, Serialize, Serializer};
use serde_json::ser::Formatter;

use crate::own::Details;
use crate::referee::Unread;
use crate::verdict::Verdict;

/// Rules as results give them, in which either player may be first.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub(crate) struct RulesJson {
    rows: usize,
    cols: usize,
    k: usize,
    gravity: bool,
    rule: LineRule,
    first: First,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    layers: Option<usize>,
    #[serde(default, skip_serializing_if = "Not::not")]
    misere: bool,
    #[serde(default, skip_serializing_if = "Not::not")]
    ultimate: bool,
}

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
enum First {
    X,
    O,
    Either,
}

impl RulesJson {
    pub fn new((rules, opening): (Rules, Opening)) -> Self {
        let first = if opening == Opening::Either {
            First::Either
        } else {
            [First::X, First::O][rules.first() as usize]
        };
        Self {
            rows: rules.rows(),
            cols: rules.cols(),
            k: rules.k(),
            gravity: rules.gravity(),
            rule: rules.rule(),
            first,
            layers: Some(rules.layers()).filter(|&layers| layers > 1),
            misere: rules.misere(),
            ultimate: rules.ultimate(),
        }
    }

    pub fn rules(self) -> Result<(Rules, Opening), RulesError> {
        let rules = Rules::layered(self.layers.unwrap_or(1), self.rows, self.cols, self.k)?;
        let rules = rules
            .with_gravity(self.gravity)?
            .with_misere(self.misere)?
            .with_ultimate(self.ultimate)?;
        let rules = rules.with_first(if self.first == First::O { Player::O } else { Player::X })?;
        let opening = if self.first == First::Either { Opening::Either } else { Opening::ByRules };
        Ok((rules.with_rule(self.rule)?, opening))
    }
}

/// Takes the fields of a result, in order.
pub(super) trait Fields {
    /// A string, or null.
    fn text(&mut self, name: &str, text: Option<&str>) -> io::Result<()>;
    fn value(&mut self, name: &str, value: &impl Serialize) -> io::Result<()>;
    /// A list of cells, which holds no quotes and may be too long to keep in memory.
    fn cells(&mut self, name: &str, cells: &impl Serialize) -> io::Result<()>;
}

/// A list that is made as it is written.
struct Lazy<F>(F);

impl<F: Fn() -> I, I: Iterator<Item: Serialize>> Serialize for Lazy<F> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.0())
    }
}

#[derive(Serialize)]
struct Players<'a> {
    x: Option<&'a str>,
    o: Option<&'a str>,
}

impl Verdict {
    /// The fields from `source` to `fault`, and a game's `moves`.
    pub(super) fn write_judgement(&self, to: &mut impl Fields) -> io::Result<()> {
        to.text("source", self.source.as_deref())?;
        to.value("line", &self.line)?;
        to.value("rules", &RulesJson::new((self.rules(), self.opening)))?;
        to.text("board", Some(&self.board().to_string()))?;
        to.text("status", Some(self.status.name()))?;
        to.value("legal", &self.legal)?;
        to.value("dead", &self.dead)?;
        to.cells("lines", &Lazy(|| self.lines().map(|line| Lazy(move || line.cells()))))?;
        to.cells("forbidden", &Lazy(|| self.forbidden().map(|(cell, _)| cell)))?;
        to.text("turn", self.turn.map(Player::name))?;
        to.value("fault", &self.fault)?;
        self.history().map_or(Ok(()), |history| to.value("moves", &history.len()))
    }

    pub(super) fn write_recorded(&self, to: &mut impl Fields) -> io::Result<()> {
        to.text("recorded", self.recorded().map(Status::name))?;
        to.value("agrees", &self.agrees())
    }

    /// The fields after `agrees`.
    pub(super) fn write_record(&self, to: &mut impl Fields) -> io::Result<()> {
        if self.replay().is_some() {
            to.cells("history", &Lazy(|| self.history().into_iter().flatten()))?;
            to.value(
                "players",
                &Players { x: self.player_name(Player::X), o: self.player_name(Player::O) },
            )?;
            to.text("end", self.end().map(|end| end.name()))?;
        }
        to.value("extra", &self.extra)?;
        let Some(found) = &self.found else { return Ok(()) };
        found.solution.iter().try_for_each(|it| to.value("solution", it))?;
        found.analysis.iter().try_for_each(|it| to.value("analysis", it))?;
        found.review.iter().try_for_each(|it| to.value("review", it))?;
        found.chances.iter().try_for_each(|it| to.value("chances", it))
    }

    pub(super) fn write_small_boards(&self, to: &mut impl Fields) -> io::Result<()> {
        to.value("small_boards", &self.board().small_boards())?;
        match self.next_board() {
            Some(NextBoard::Any) => to.text("next_board", Some("any")),
            next => to.value("next_board", &next),
        }
    }

    /// What no other field shows.
    pub fn details(&self) -> Details {
        let replay = self.replay();
        let claimed = self.claim.is_some() && replay.is_some();
        Details {
            to_move: self.mover().filter(|&mover| self.turn != Some(mover)),
            colours: self.colours,
            claimed,
            result: replay.and_then(|it| it.result).filter(|_| claimed),
            reason: replay.and_then(|it| it.reason).filter(|&reason| self.end() != Some(reason)),
            k_is_guessed: self.k_is_guessed,
            rule_is_assumed: self.rule_is_assumed(),
        }
    }

    /// Writes one line of JSON.
    pub fn write_json(&self, out: &mut impl Write) -> io::Result<()> {
        let mut object = Object::new(out);
        self.write_judgement(&mut object)?;
        if self.replay().is_some() || self.claim.is_some() {
            self.write_recorded(&mut object)?;
        }
        self.write_record(&mut object)?;
        object.text("winner", self.status.winner().map(Player::name))?;
        if self.rules().ultimate() {
            self.write_small_boards(&mut object)?;
        }
        if let Some(details) = Some(self.details()).filter(|it| *it != Details::default()) {
            object.value("details", &details)?;
        }
        object.close()
    }
}

impl Unread {
    /// Writes the line of JSON that stands in for a verdict. `error` is the problem in words.
    pub fn write_json(&self, out: &mut impl Write, error: &str) -> io::Result<()> {
        let mut object = Object::new(out);
        object.text("source", self.source.as_deref())?;
        object.value("line", &self.line)?;
        object.text("error", Some(error))?;
        object.value("kind", &self.problem.kind())?;
        if self.extra.names().next().is_some() {
            object.value("extra", &self.extra)?;
        }
        object.close()
    }
}

/// A JSON object on one line. Its names need no escapes.
pub(super) struct Object<'a, W> {
    out: &'a mut W,
    before_name: &'static [u8],
}

impl<'a, W: Write> Object<'a, W> {
    pub fn new(out: &'a mut W) -> Self {
        Self { out, before_name: b"{\"" }
    }

    pub fn close(self) -> io::Result<()> {
        self.out.write_all(b"}\n")
    }
}

impl<W: Write> Fields for Object<'_, W> {
    fn text(&mut self, name: &str, text: Option<&str>) -> io::Result<()> {
        self.value(name, &text)
    }

    #[inline]
    fn value(&mut self, name: &str, value: &impl Serialize) -> io::Result<()> {
        self.out.write_all(std::mem::replace(&mut self.before_name, b",\""))?;
        self.out.write_all(name.as_bytes())?;
        self.out.write_all(b"\":")?;
        write_value(self.out, value)
    }

    fn cells(&mut self, name: &str, cells: &impl Serialize) -> io::Result<()> {
        self.value(name, cells)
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

pub(super) fn write_value(out: &mut impl Write, value: &impl Serialize) -> io::Result<()> {
    Ok(value.serialize(&mut serde_json::Serializer::with_formatter(out, Harmless))?)
}
