//! Games as lines of text, as lists, and as objects that hold either.

use super::moves::Moves;
use super::statements::record;
use super::{episode, pgn};
use crate::extra::{Extra, same_name};
use crate::game_record::{Action, GameRecord};
use crate::names::quoted;
use crate::problem::{Hint, Problem};
use crate::read::lines::moves::coordinate;
use crate::read::list::{self, Cursor, Value, items, value};
use crate::read::object;
use crate::read::options::ReadOptions;
use crate::read::source::Source;
use crate::read::table::MOVES;
use crate::{Notes, Record};
use crate::{problem, refuse};

#[derive(Default)]
pub(super) struct Lists {
    cursor: Cursor,
    lines_read: u64,
}

impl Lists {
    pub fn next(
        &mut self,
        source: &mut Source<'_>,
        options: &ReadOptions,
        notes: &mut Notes,
    ) -> Option<Record<GameRecord>> {
        loop {
            if let Some((line, item)) = self.cursor.next(collection) {
                return Some(of_item(line, item, options, notes));
            }
            let mut line = match source.next_line()? {
                Ok(line) if line.text.trim().is_empty() => continue,
                Ok(line) => line,
                Err(problem) => return Some(Record::failed(problem)),
            };
            self.lines_read += 1;
            let mut names = MOVES.into_iter().chain(options.column_name.as_deref());
            if is_comment(&line.text) {
                notes.once("comment", || {
                    problem!(Skipped, "comments are skipped").on_line(line.number)
                });
            } else if self.lines_read == 1 && names.any(|name| same_name(name, line.text.trim())) {
                notes.routine("header", || problem!(Skipped, "line 1 is skipped as a header"));
            } else if let Some(start) = list::start(&line.text, None)
                .filter(|_| list::tag(&line.text).is_none() && !pgn::is_comment(&line.text))
            {
                line.text.drain(..start);
                let mut whole = match list::gather(source, line) {
                    Ok(whole) => whole,
                    Err(problem) => return Some(Record::failed(problem)),
                };
                if is_pairs(&whole.text) {
                    whole.text = format!("[{}]", whole.text);
                }
                self.cursor = Cursor::new(whole);
            } else {
                return Some(pgn::read(line, source, options, notes));
            }
        }
    }
}

pub(super) fn is_comment(line: &str) -> bool {
    ["#", "//", "```"].iter().any(|start| line.trim_start().starts_with(start))
}

fn of_item(line: u64, item: &str, options: &ReadOptions, notes: &mut Notes) -> Record<GameRecord> {
    let Value::Object(inside) = value(item) else {
        return Record::new(line, of_value(item, options, notes));
    };
    // In our own JSON `moves` is a count, and `history` the list.
    let holds_moves = |(item, _): &(&str, Extra)| !matches!(value(item), Value::Bare(_));
    let found = match &options.column_name {
        Some(name) => object::take(inside, name),
        None if episode::is_one(inside) => {
            let extra =
                object::others(inside, |_, name| !["steps", "specification"].contains(&name));
            return record(line, extra, options, |options| episode::read(inside, options));
        }
        None => MOVES.iter().find_map(|key| object::take(inside, key).filter(holds_moves)),
    };
    match found {
        Some((moves, extra)) => {
            record(line, extra, options, |options| of_value(moves, options, notes))
        }
        None => {
            let hint =
                if list::field(inside, "board").is_some() { Hint::Check } else { Hint::Columns };
            let (key, keys) =
                (quoted(options.column_name.as_deref().unwrap_or("moves")), object::keys(inside));
            Record::new(
                line,
                Err(problem!(Format[hint], "the object has no list of {key}; its keys are {keys}")),
            )
        }
    }
}

/// The game in a field of a table.
pub(super) fn of_field(
    text: &str,
    options: &ReadOptions,
    notes: &mut Notes,
) -> Result<GameRecord, Problem> {
    if list::start(text, None) != Some(0) {
        return pgn::of_text(text, Moves::of_list(options)?, notes);
    }
    list::check_brackets(text)?;
    of_value(&if is_pairs(text) { format!("[{text}]") } else { text.trim().into() }, options, notes)
}

fn of_value(item: &str, options: &ReadOptions, notes: &mut Notes) -> Result<GameRecord, Problem> {
    let mut moves = Moves::of_list(options)?;
    let inside = match value(item) {
        Value::List(inside) => inside,
        Value::Text(text) if list::start(&text, None).is_none() => {
            return pgn::of_text(&text, moves, notes);
        }
        _ => refuse!(Format, "{} is not a list of moves", quoted(item)),
    };
    for (number, item) in (1u64..).zip(items(inside)) {
        match (value(item), pair(item), listed_number(&list::scalar(item))) {
            (_, Some((row, col)), _) => moves.push_pair(row, col),
            (Value::Bare("null" | "None"), ..) => moves.push(Action::Pass),
            (Value::Text(text), _, Some(_)) if text.len() > 3 => {
                refuse!(
                    Ambiguous,
                    "move {number}: {} may be a whole game; put one game on each line",
                    quoted(&text)
                )
            }
            (.., Some(place)) => moves.push_number(place, 0)?,
            (Value::Text(text), ..) if !text.is_empty() => moves.push_word(text.trim())?,
            _ => refuse!(
                Move,
                "move {number}: {} is not [row, col], a number or a cell name",
                quoted(item)
            ),
        }
    }
    Ok(moves.game)
}

/// A whole number in a list, which an array of floats prints as `2.0` or `2.`.
fn listed_number(text: &str) -> Option<i32> {
    let (whole, fraction) = text.split_once('.').unwrap_or((text, ""));
    coordinate(whole).filter(|_| fraction.bytes().all(|digit| digit == b'0'))
}

fn pair(item: &str) -> Option<(i32, i32)> {
    let Value::List(inside) = value(item) else { return None };
    let mut numbers = items(inside).map(|item| listed_number(&list::scalar(item)));
    let pair = (numbers.next()??, numbers.next()??);
    numbers.next().is_none().then_some(pair)
}

/// Pairs side by side, as in `(0, 0) (1, 1)`, are one game.
fn is_pairs(text: &str) -> bool {
    items(text).nth(1).is_some() && items(text).all(|item| pair(item).is_some())
}

/// The inside of `item`, if it is a list of games.
fn collection(item: &str) -> Option<&str> {
    let Value::List(inside) = value(item) else { return None };
    let is_game = |item| match value(item) {
        Value::Object(_) => true,
        Value::List(moves) => {
            matches!(items(moves).next().map(value), Some(Value::List(_) | Value::Text(_)))
                && pair(item).is_none()
        }
        _ => false,
    };
    items(inside).any(is_game).then_some(inside)
}
