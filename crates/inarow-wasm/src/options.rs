//! The options of the reading functions. Each is its name and its value, or each item of its array. A
//! string stands in quotes, with no escapes. A property of `rules` is named like `rules.rows`.

use inarow::{Opening, Player, Rules};
use inarow_formats::{Cells, Order, ProblemKind, ReadOptions, RuleOptions};

use crate::convert::{Failure, Result, refusal};

const BETWEEN_OPTIONS: char = '\x1e';
const BETWEEN_ITEMS: char = '\x1f';

#[derive(Clone, Copy)]
struct Property<'a> {
    name: &'a str,
    value: &'a str,
}

fn string(value: &str) -> Option<&str> {
    value.strip_prefix('"')?.strip_suffix('"').filter(|text| !text.contains(BETWEEN_ITEMS))
}

impl Property<'_> {
    /// An error that says what was `expected`.
    fn wrong(self, expected: &str) -> Failure {
        let given = String::from_iter(self.value.chars().take(40)).replace(BETWEEN_ITEMS, ", ");
        refusal(ProblemKind::Rules, format_args!("{} is {expected}, not {given}", self.name))
    }

    fn named<T>(self, expected: &str, find: fn(&str) -> Option<T>) -> Result<T> {
        string(self.value).and_then(find).ok_or_else(|| self.wrong(expected))
    }

    fn number(self) -> Result<usize> {
        self.value.parse().map_err(|_| self.wrong("a whole number from 1"))
    }

    fn flag(self) -> Result<bool> {
        self.value.parse().map_err(|_| self.wrong("true or false"))
    }
}

pub fn read_options(all: &str) -> Result<ReadOptions> {
    let mut options = ReadOptions::default();
    for (name, value) in all.split(BETWEEN_OPTIONS).filter_map(|one| one.split_once(BETWEEN_ITEMS))
    {
        let property = Property { name, value };
        match name {
            "cells" => options.cells = Some(cells(property)?),
            "columns" => set_columns(&mut options, property)?,
            "claim" => options.claim = Some(property.named("a name", |name| Some(name.into()))?),
            "skipI" => options.skip_i = property.flag()?,
            "order" => {
                options.order = property.named("rows, rows-up or columns-up", Order::named)?
            }
            "base" if matches!(value, "0" | "1") => options.base = Some(u8::from(value == "1")),
            "base" => return Err(property.wrong("0 or 1")),
            _ => set_rule(&mut options.rules, property)?,
        }
    }
    let rules = &mut options.rules;
    // A size and k are whole rules, as in Rust and Python, so 6×7 brings no gravity with it.
    if rules.game.is_none() && rules.rows.and(rules.cols).and(rules.k).is_some() {
        rules.gravity.get_or_insert(false);
    }
    rules.check()?;
    Ok(options)
}

fn set_rule(rules: &mut RuleOptions, property: Property<'_>) -> Result<()> {
    match property.name {
        "rules" | "rules.game" => {
            let names = "tictactoe, connect4, gomoku, renju or caro";
            rules.game = Some(property.named(names, |name| Rules::named(name).ok())?);
        }
        "rules.rows" => rules.rows = Some(property.number()?),
        "rules.cols" => rules.cols = Some(property.number()?),
        "rules.k" => rules.k = Some(property.number()?),
        "rules.gravity" => rules.gravity = Some(property.flag()?),
        "rule" | "rules.rule" => {
            let names = "freestyle, exact, caro or renju";
            rules.rule = Some(property.named(names, |name| name.parse().ok())?);
        }
        "first" | "rules.first" => {
            (rules.first, rules.opening) = property.named("x, o or either", |name| match name {
                "x" => Some((Some(Player::X), Opening::ByRules)),
                "o" => Some((Some(Player::O), Opening::ByRules)),
                "either" => Some((None, Opening::Either)),
                _ => None,
            })?;
        }
        name => return Err(refusal(ProblemKind::Rules, format_args!("there is no option {name}"))),
    }
    Ok(())
}

fn cells(property: Property<'_>) -> Result<Cells> {
    let spelled = |item| string(item).unwrap_or(item);
    match &Vec::from_iter(property.value.split(BETWEEN_ITEMS).map(spelled))[..] {
        [empty, x, o] => Ok(Cells::new(empty, x, o)?),
        _ => Err(property.wrong("the three values of empty, X and O")),
    }
}

fn set_columns(options: &mut ReadOptions, property: Property<'_>) -> Result<()> {
    let range = || {
        let (first, last) = property.value.split_once(BETWEEN_ITEMS)?;
        let (first, last) = (first.parse().ok()?, last.parse().ok()?);
        (1 <= first && first <= last && last < usize::MAX).then_some(first..=last)
    };
    (options.column_name, options.columns) = (string(property.value).map(String::from), range());
    if options.column_name.is_none() && options.columns.is_none() {
        return Err(property.wrong("a name, or the first and the last column from 1"));
    }
    Ok(())
}
