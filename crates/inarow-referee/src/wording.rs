//! Problems in words. A front end supplies only its spelling of the setting behind each hint.

use inarow_formats::{Hint, Place, Problem, ProblemKind};
use serde::Serialize;
use serde_json::Value;

/// The option that follows a hint, with its likely value or else null; or a function to call instead.
#[derive(Clone, Debug, Serialize)]
pub struct Setting {
    /// An option; or `check`, `replay` or `planes`.
    pub name: &'static str,
    /// Null if the user must choose.
    pub value: Value,
}

impl Setting {
    /// The setting that follows `hint`.
    pub fn of(hint: &Hint) -> Self {
        let (name, value) = match hint {
            Hint::Cells => ("cells", Value::Null),
            Hint::TheseCells(cells) => ("cells", cells[..].into()),
            Hint::Size | Hint::Rules => ("rules", Value::Null),
            Hint::K => ("k", Value::Null),
            Hint::Game(name) => ("rules", (*name).into()),
            Hint::Rule => ("rule", Value::Null),
            Hint::ThisRule(rule) => ("rule", rule.name().into()),
            Hint::First(player) => ("first", player.name().into()),
            Hint::Turn => ("turn", Value::Null),
            Hint::NextBoard => ("next_board", Value::Null),
            Hint::Columns => ("columns", Value::Null),
            Hint::Order(order) => ("order", order.name().into()),
            Hint::Base(base) => ("base", (*base).into()),
            Hint::SkipI => ("skip_i", true.into()),
            Hint::Replay => ("replay", Value::Null),
            Hint::Check => ("check", Value::Null),
            Hint::Many => ("many", Value::Null),
            Hint::Planes => ("planes", Value::Null),
        };
        Self { name, value }
    }
}

/// The words that lead up to a hint's setting.
fn purpose(hint: &Hint) -> &'static str {
    match hint {
        Hint::Cells => "name the marks with",
        Hint::Size => "give the size with",
        Hint::Rules => "give the rules with",
        Hint::K => "give that with",
        Hint::Rule => "name the rule with",
        Hint::NextBoard => "name it with",
        Hint::Turn => "name the mover with",
        Hint::Columns => "say where to look with",
        Hint::Replay | Hint::Check => "give it to",
        Hint::Many => "for many, use",
        Hint::Planes => "make a board of them with",
        _ => "try",
    }
}

/// The place, the reason and the hints in one sentence. `spell` says how to follow a hint.
pub fn worded(problem: &Problem, spell: impl Fn(&Hint) -> String) -> String {
    let (mut text, mut last_purpose) = (problem.to_string(), "");
    for hint in problem.hints() {
        text += if last_purpose.is_empty() { "; " } else { ", or " };
        if purpose(hint) != std::mem::replace(&mut last_purpose, purpose(hint)) {
            text = text + purpose(hint) + " ";
        }
        text += &spell(hint);
    }
    text
}

/// A problem as the packages' errors and notes hold it.
#[derive(Debug, Serialize)]
pub struct Facts<'a> {
    kind: ProblemKind,
    /// What [`worded`] gives.
    pub message: String,
    reason: &'a str,
    place: Place,
    /// What may settle it, the likeliest first.
    pub hints: Vec<Setting>,
}

impl<'a> Facts<'a> {
    /// `spell` writes a setting as the package's users would.
    pub fn new(problem: &'a Problem, spell: fn(Setting) -> String) -> Self {
        Self {
            kind: problem.kind(),
            message: worded(problem, |hint| spell(Setting::of(hint))),
            reason: problem.reason(),
            place: problem.place(),
            hints: problem.hints().iter().map(Setting::of).collect(),
        }
    }
}
