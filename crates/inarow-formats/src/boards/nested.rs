//! Boards in lists and objects, as blocks.

use inarow::Rules;

use super::alphabet::Cells;
use super::blocks::{Block, Syntax};
use super::shape::Layout;
use super::symbol::{Symbol, whole_number};
use crate::list::{self, Value, items, value};
use crate::names::quoted;
use crate::source::{Failure, Line};

/// Whether the items of a list are strings that each hold a row, rather than cells.
fn holds_strings(inside: &str, cells: Option<&Cells>) -> bool {
    let is_row = |(index, item)| match value(item) {
        Value::Text(text)
            if !text.contains(' ') && cells.is_some_and(|cells| cells.code(&text).is_some()) =>
        {
            false
        }
        Value::Text(text) if text.chars().nth(1).is_some() => match Symbol::of(&text) {
            Symbol::Number => whole_number(&text) != Some(index as i64 + 1),
            symbol => symbol == Symbol::Unknown || symbol.is_number() && text.ends_with('.'),
        },
        _ => false,
    };
    // A few strange words among many cells are slips, not rows.
    items(inside).all(|item| matches!(value(item), Value::Text(_)))
        && 3 * items(inside).enumerate().filter(|&item| is_row(item)).count()
            >= items(inside).count().max(1)
}

/// The inside of `item`, if it is a list of boards.
pub(super) fn collection<'a>(item: &'a str, cells: Option<&Cells>) -> Option<&'a str> {
    let inside = match value(item) {
        Value::Object(inside) => return collection(list::field(inside, "boards")?, cells),
        Value::List(inside) => inside,
        _ => return None,
    };
    let too_tall = || items(inside).nth(Rules::MAX_SIDE).is_some();
    let several = match value(items(inside).next()?) {
        Value::Object(_) => true,
        Value::List(row) => {
            matches!(items(row).next().map(value), Some(Value::List(_) | Value::Object(_)))
                || holds_strings(row, cells) && items(row).all(|item| item.len() > 2)
                || too_tall()
        }
        Value::Text(text) => {
            text.contains(['/', '\n']) || holds_strings(inside, cells) && too_tall()
        }
        Value::Bare(_) => false,
    };
    several.then_some(inside)
}

pub(super) fn block(number: u64, item: &str, cells: Option<&Cells>) -> Result<Block, Failure> {
    let fail = |message: String| Failure { line: number, message };
    let row = |text: &str| Line { number, text: text.into() };
    match value(item) {
        Value::Object(inside) => {
            let board = list::field(inside, "board")
                .ok_or_else(|| fail("the object has no \"board\" key".into()))?;
            Ok(Block { rules: list::rules_of(inside), ..block(number, board, cells)? })
        }
        Value::Text(text) => Block::of_text(number, &text),
        Value::Bare(text) => Err(fail(format!("{} is not a board", quoted(text)))),
        Value::List(inside) if items(inside).any(|item| matches!(value(item), Value::List(_))) => {
            let rows = items(inside).take(Rules::MAX_SIDE + 1).map(|item| match value(item) {
                Value::List(cells) => Ok(row(cells)),
                _ => Err(fail(format!("{} stands where a row should", quoted(item)))),
            });
            Ok(Block::new(number, rows.collect::<Result<_, _>>()?, Syntax::Lists, Layout::Unknown))
        }
        Value::List(inside) if holds_strings(inside, cells) => {
            let rows = items(inside)
                .take(Rules::MAX_SIDE + 1)
                .map(|item| super::decor::plain(list::scalar(item).into()));
            Ok(Block::new(
                number,
                rows.map(|text| Line { number, text }).collect(),
                Syntax::Strings,
                Layout::Unknown,
            ))
        }
        Value::List(inside) => {
            Ok(Block::new(number, vec![row(inside)], Syntax::Lists, Layout::Flat))
        }
    }
}
