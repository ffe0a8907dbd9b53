//! Rust values as JavaScript sees them. A problem gets the package's options for its hints.

use std::fmt::Display;

use inarow_formats::{Hint, Problem, ProblemKind};
use serde::Serialize;
use wasm_bindgen::JsValue;

/// It is thrown as a string of JSON, of which the package makes an error.
#[derive(Debug)]
pub struct Failure(pub String);

pub type Result<T> = std::result::Result<T, Failure>;

impl From<Failure> for JsValue {
    fn from(failure: Failure) -> Self {
        failure.0.into()
    }
}

impl From<Problem> for Failure {
    fn from(problem: Problem) -> Self {
        Self(json(&Facts::of(&problem)))
    }
}

/// A writer fails only at a limit.
impl From<std::io::Error> for Failure {
    fn from(error: std::io::Error) -> Self {
        refusal(ProblemKind::Limit, error)
    }
}

pub fn refusal(kind: ProblemKind, cause: impl Display) -> Failure {
    Problem::new(kind, cause.to_string()).into()
}

pub fn json(value: &impl Serialize) -> String {
    // Only a map whose keys are not strings could fail.
    serde_json::to_string(value).unwrap_or_default()
}

/// A player crosses as whether it is O.
#[cfg(any(feature = "referee", feature = "solver"))]
pub fn chosen(is_o: Option<bool>) -> Option<inarow::Player> {
    is_o.map(|is_o| if is_o { inarow::Player::O } else { inarow::Player::X })
}

#[derive(Serialize)]
pub struct Facts<'a> {
    kind: ProblemKind,
    message: String,
    reason: &'a str,
    place: Place,
    hints: Vec<Setting<'a>>,
}

#[derive(Serialize)]
struct Place {
    line: Option<u64>,
    row: Option<usize>,
    cell: Option<usize>,
    column: Option<usize>,
}

impl<'a> Facts<'a> {
    pub fn of(problem: &'a Problem) -> Self {
        let inarow_formats::Place { line, row, cell, column, .. } = problem.place();
        Self {
            kind: problem.kind(),
            message: problem.worded(|hint| Setting::of(hint).worded()),
            reason: problem.reason(),
            place: Place { line, row, cell, column },
            hints: problem.hints().iter().map(Setting::of).collect(),
        }
    }
}

/// An option to set, perhaps with its value; or a function to call instead.
#[derive(Serialize)]
struct Setting<'a> {
    name: &'static str,
    value: Option<Value<'a>>,
}

#[derive(Serialize)]
#[serde(untagged)]
enum Value<'a> {
    Name(&'a str),
    Number(u8),
    Flag(bool),
    Cells(&'a [String; 3]),
}

impl<'a> Setting<'a> {
    fn of(hint: &'a Hint) -> Self {
        let (name, value) = match hint {
            Hint::Cells => ("cells", None),
            Hint::TheseCells(cells) => ("cells", Some(Value::Cells(cells))),
            Hint::Game(name) => ("rules", Some(Value::Name(name))),
            Hint::Rule => ("rule", None),
            Hint::ThisRule(rule) => ("rule", Some(Value::Name(rule.name()))),
            Hint::First(player) => ("first", Some(Value::Name(player.name()))),
            Hint::Turn => ("turn", None),
            Hint::Columns => ("columns", None),
            Hint::Order(order) => ("order", Some(Value::Name(order.name()))),
            Hint::Base(base) => ("base", Some(Value::Number(*base))),
            Hint::SkipI => ("skipI", Some(Value::Flag(true))),
            Hint::Replay => ("replay", None),
            Hint::Check => ("check", None),
            Hint::Planes => ("planes", None),
            _ => ("rules", None),
        };
        Self { name, value }
    }

    fn worded(&self) -> String {
        match (self.name, &self.value) {
            (name, Some(value)) => format!("{name}: {}", json(value)),
            ("cells", _) => "cells: [empty, x, o]".into(),
            ("rules", _) => "rules: { rows, cols, k }".into(),
            ("turn", _) => r#"turn: "x" or turn: "o""#.into(),
            ("columns", _) => "columns: name or columns: [first, last]".into(),
            ("replay" | "check", _) => format!("{}()", self.name),
            ("planes", _) => "one value a cell".into(),
            (name, _) => format!("the option {name}"),
        }
    }
}
