//! Rust values as JavaScript sees them, and back.

use inarow_referee::{Facts, Problem, Setting, problem};
use serde::Serialize;
use serde_json::{Map, Value};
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
        Self(json(&facts(&problem)))
    }
}

/// A writer fails only at a limit.
impl From<std::io::Error> for Failure {
    fn from(error: std::io::Error) -> Self {
        problem!(Limit, "{error}").into()
    }
}

pub fn json(value: &impl Serialize) -> String {
    // Only a map whose keys are not strings could fail.
    serde_json::to_string(value).unwrap_or_default()
}

/// The options whose names differ in JavaScript.
const RENAMED: [(&str, &str); 5] = [
    ("skipI", "skip_i"),
    ("preferRecord", "prefer_record"),
    ("nextBoard", "next_board"),
    ("allMoves", "all_moves"),
    ("winIn", "win_in"),
];

/// Gives `take` each option of an object of JSON.
pub fn options<T>(
    text: &str,
    take: impl FnOnce(Vec<(&str, Value)>) -> std::result::Result<T, Problem>,
) -> Result<T> {
    let given: Map<_, _> = serde_json::from_str(text)
        .map_err(|error| problem!(Rules, "the options cannot be read: {error}"))?;
    let renamed = given.iter().map(|(name, value)| {
        (RENAMED.iter().find(|it| it.0 == name).map_or(name.as_str(), |it| it.1), value.clone())
    });
    Ok(take(renamed.collect())?)
}

fn own_name(name: &'static str) -> &'static str {
    RENAMED.iter().find(|it| it.1 == name).map_or(name, |it| it.0)
}

pub fn facts(problem: &Problem) -> Facts<'_> {
    let mut facts = Facts::new(problem, |Setting { name, value }| match (own_name(name), value) {
        ("cells", Value::Null) => "cells: [empty, x, o]".into(),
        ("rules", Value::Null) => "rules: { rows, cols, k }".into(),
        ("k", _) => "the option k, as in { k: 5 }".into(),
        ("turn", _) => r#"turn: "x" or turn: "o""#.into(),
        ("columns", _) => "columns: name or columns: [first, last]".into(),
        ("replay" | "check", _) => format!("{name}()"),
        ("many", _) => "checkAll() or replayAll()".into(),
        ("planes", _) => "one value a cell".into(),
        (name, Value::Null) => format!("the option {name}"),
        (name, value) => format!("{name}: {value}"),
    });
    facts.hints.iter_mut().for_each(|hint| hint.name = own_name(hint.name));
    facts
}

#[cfg(any(feature = "referee", feature = "formats"))]
pub fn player(name: Option<String>) -> Result<Option<inarow::Player>> {
    Ok(name.map(|name| inarow_referee::player("a player", &name)).transpose()?)
}
