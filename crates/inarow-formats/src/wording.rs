//! Problems in words. A front end supplies only the name of the setting behind each hint.

use std::fmt;

use crate::problem::{Hint, Order, Problem};

impl Order {
    /// `rows`, `columns-up` or `rows-up`.
    pub const fn name(self) -> &'static str {
        ["rows", "columns-up", "rows-up"][self as usize]
    }

    /// The order of this [name](Self::name).
    pub fn named(name: &str) -> Option<Self> {
        [Self::Rows, Self::ColumnsUp, Self::RowsUp].into_iter().find(|order| order.name() == name)
    }
}

impl Hint {
    /// The words that lead up to the setting.
    fn purpose(&self) -> &'static str {
        match self {
            Self::Cells => "name the marks with",
            Self::Size => "give the size with",
            Self::Rules => "give the rules with",
            Self::Rule => "name the rule with",
            Self::Turn => "name the mover with",
            Self::Columns => "say where to look with",
            Self::Replay | Self::Check => "give it to",
            Self::Planes => "make a board of them with",
            _ => "try",
        }
    }

    /// The command line's way to follow the hint.
    fn flag(&self) -> String {
        match self {
            Self::Cells => "--cells EMPTY,X,O".into(),
            Self::TheseCells(cells) => format!("--cells {}", cells.join(",")),
            Self::Size => "--size, or --rows and --cols".into(),
            Self::Rules => "--rows, --cols and -k".into(),
            Self::Game(name) => format!("--game {name}"),
            Self::Rule => "--rule".into(),
            Self::ThisRule(rule) => format!("--rule {rule}"),
            Self::First(player) => format!("--first {}", player.name()),
            Self::Turn => "--turn x or --turn o".into(),
            Self::Columns => "--columns NAME or --columns FROM-TO".into(),
            Self::Order(order) => format!("--order {}", order.name()),
            Self::Base(base) => format!("--base {base}"),
            Self::SkipI => "--skip-i".into(),
            Self::Replay => "inarow replay".into(),
            Self::Check => "inarow check".into(),
            Self::Planes => "inarow.from_planes, in Python".into(),
        }
    }
}

impl Problem {
    /// The place, the reason and the hints in one sentence. `setting` says how to follow a hint.
    ///
    /// ```
    /// use inarow_formats::{ReadOptions, BoardReader, Hint};
    ///
    /// let record = BoardReader::new(&b"XQ./.../..."[..], ReadOptions::default()).next().unwrap();
    /// let problem = record.content.unwrap_err();
    /// assert_eq!((problem.place().cell, problem.hints()), (Some(2), &[Hint::Cells][..]));
    /// assert!(problem.worded(|_| "the menu".into()).ends_with("name the marks with the menu"));
    /// ```
    pub fn worded(&self, setting: impl Fn(&Hint) -> String) -> String {
        let place = self.place();
        let parts = [
            place.line.map(|line| format!("line {line}")),
            place.row.map(|row| format!("row {row}")),
            place.column.map(|column| format!("column {column}")),
            place.cell.map(|cell| format!("cell {cell}")),
        ];
        let mut text = Vec::from_iter(parts.into_iter().flatten()).join(", ");
        text += if text.is_empty() { "" } else { ": " };
        text += self.reason();
        let mut last_purpose = "";
        for hint in self.hints() {
            text += if last_purpose.is_empty() { "; " } else { ", or " };
            if hint.purpose() != std::mem::replace(&mut last_purpose, hint.purpose()) {
                text = text + hint.purpose() + " ";
            }
            text += &setting(hint);
        }
        text
    }
}

impl fmt::Display for Problem {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.worded(Hint::flag))
    }
}

impl std::error::Error for Problem {}
