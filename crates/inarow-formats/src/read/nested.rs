//! Boards in lists and objects, as blocks.

use inarow::Rules;

use super::block::Block;
use super::detect::{self, Extent};
use super::grid::Syntax;
use super::lines::plain;
use super::list::{self, Value, items, value};
use super::marks::{Cells, Symbol, whole_number};
use super::object;
use super::options::ReadOptions;
use super::source::{Line, MAX_RECORD_BYTES, Source};
use crate::Notes;
use crate::names::quoted;
use crate::options::RuleOptions;
use crate::problem::{Hint, Problem};
use crate::{problem, refuse};

/// Whether the items of a list are strings that each hold a row, rather than cells.
fn holds_strings(inside: &str, cells: Option<&Cells>) -> bool {
    let is_row = |(index, item)| match value(item) {
        Value::Text(text)
            if !text.contains(' ') && cells.is_some_and(|cells| cells.code(&text).is_some()) =>
        {
            false
        }
        Value::Text(text) if text.chars().nth(1).is_some() => match Symbol::of(&text) {
            Symbol::Number => {
                whole_number(&text).is_none_or(|n| n != index as i64 && n != index as i64 + 1)
            }
            symbol => symbol == Symbol::Unknown || symbol.is_number() && text.ends_with('.'),
        },
        _ => false,
    };
    // A few strange words among many cells are slips, not rows.
    items(inside).all(|item| matches!(value(item), Value::Text(_)))
        && 3 * items(inside).enumerate().filter(|&item| is_row(item)).count()
            >= items(inside).count().max(1)
}

/// Whether a list's items are the rows of one board, or a flat board each.
fn extent(inside: &str, options: &ReadOptions) -> Extent {
    let length = |item| match value(item) {
        Value::List(cells) => items(cells).count(),
        _ => list::scalar(item).chars().count(),
    };
    let spaced = |item| matches!(value(item), Value::Text(text) if text.contains(' ') && text.contains(['.', '_', '-', '|', '0']) || text.trim().chars().skip(1).step_by(2).all(|c| c == ' ') && text.trim().len() > 4);
    let mut lengths: Vec<_> =
        items(inside).take(15).filter(|item| !spaced(item)).map(length).collect();
    lengths.sort_unstable();
    match (items(inside).take(Rules::MAX_SIDE + 1).count(), lengths.get(lengths.len() / 2)) {
        (rows, _) if rows > Rules::MAX_SIDE => Extent::Many,
        (rows, Some(&cells)) => detect::extent(rows, cells, &options.rules),
        (_, None) => Extent::One,
    }
}

/// Refuses lists three deep that are one-hot planes.
fn refuse_planes(inside: &str) -> Result<(), Problem> {
    fn lists(inside: &str) -> impl Iterator<Item = Option<&str>> {
        items(inside)
            .map(|item| if let Value::List(inside) = value(item) { Some(inside) } else { None })
    }
    let read = || {
        let (mut bits, mut shape) = (Vec::new(), [0; 3]);
        for plane in lists(inside) {
            (shape[0], shape[1]) = (shape[0] + 1, 0);
            for row in lists(plane?) {
                (shape[1], shape[2]) = (shape[1] + 1, 0);
                for item in items(row?) {
                    let number = match item {
                        "True" | "true" => 1,
                        "False" | "false" => 0,
                        _ => whole_number(item).filter(|number| (0..=1).contains(number))?,
                    };
                    bits.push(number == 1);
                    shape[2] += 1;
                }
            }
        }
        (shape.iter().product::<usize>() == bits.len() && !bits.is_empty()).then_some((shape, bits))
    };
    read().map_or(Ok(()), |(shape, bits)| detect::refuse_planes(shape, &bits))
}

/// The inside of `item`, if it is a list of boards.
pub(super) fn collection<'a>(item: &'a str, options: &ReadOptions) -> Option<&'a str> {
    let cells = options.cells.as_ref();
    let inside = match value(item) {
        Value::Object(inside) => return collection(list::field(inside, "boards")?, options),
        Value::List(inside) => inside,
        _ => return None,
    };
    let several = match value(items(inside).next()?) {
        Value::Object(_) => true,
        Value::List(row) => match items(row).next().map(value) {
            Some(Value::List(_) | Value::Object(_)) => {
                cells.is_some() || refuse_planes(inside).is_ok()
            }
            _ => {
                holds_strings(row, cells) && items(row).all(|item| item.len() > 2)
                    || extent(inside, options) == Extent::Many
            }
        },
        Value::Text(text) => {
            text.contains(['/', '\n'])
                || holds_strings(inside, cells) && extent(inside, options) == Extent::Many
        }
        Value::Bare(_) => false,
    };
    several.then_some(inside)
}

/// The block of an item that is one board, or an object that holds one.
pub(super) fn block(
    number: u64,
    item: &str,
    options: &ReadOptions,
    notes: &mut Notes,
) -> Result<Block, Problem> {
    let read = |notes: &mut Notes| {
        let Value::Object(inside) = value(item) else { return bare(number, item, options, notes) };
        let key = options.column_name.as_deref().unwrap_or("board");
        let numbers = || list::entries(inside).map(|(name, _)| whole_number(&name));
        match object::take(inside, key) {
            // Cells under their numbers, as beginners' programs keep them.
            None if !inside.trim().is_empty()
                && (0..2).any(|base| numbers().zip(base..).all(|(name, at)| name == Some(at))) =>
            {
                bare(
                    number,
                    &format!(
                        "[{}]",
                        Vec::from_iter(list::entries(inside).map(|it| it.1)).join(",")
                    ),
                    options,
                    notes,
                )
            }
            Some((board, extra)) => Ok(Block { extra, ..bare(number, board, options, notes)? }),
            None if ["moves", "steps"].iter().any(|key| list::field(inside, key).is_some()) => {
                refuse!(Format[Hint::Replay], "the object holds a game, and no {}", quoted(key))
            }
            None => refuse!(
                Format[Hint::Columns],
                "the object has no {} key; it has {}",
                quoted(key),
                object::keys(inside)
            ),
        }
    };
    let block = read(notes).map_err(|problem: Problem| problem.on_line(number))?;
    Ok(Block { is_whole_line: false, ..block })
}

fn bare(
    number: u64,
    item: &str,
    options: &ReadOptions,
    notes: &mut Notes,
) -> Result<Block, Problem> {
    let row = |text: &str| Line { number, text: text.into() };
    let inside = match value(item) {
        Value::Text(text) => return Block::of_text(number, &text),
        Value::List(inside) => inside,
        Value::Bare(_) | Value::Object(_) => refuse!(Format, "{} is not a board", quoted(item)),
    };
    let all = || items(inside).take(Rules::MAX_SIDE + 1);
    let block = if items(inside).any(|item| matches!(value(item), Value::List(_))) {
        refuse_planes(inside)?;
        let rows = all().map(|item| match value(item) {
            Value::List(cells) => Ok(row(cells)),
            _ => Err(problem!(Syntax, "{} stands where a row should", quoted(item))),
        });
        Block::new(number, rows.collect::<Result<_, _>>()?, Syntax::Lists)
    } else if holds_strings(inside, options.cells.as_ref()) {
        Block::new(
            number,
            all().map(|item| row(&plain(list::scalar(item).into()))).collect(),
            Syntax::Text,
        )
    } else if inside.contains(';') {
        // MATLAB and Julia.
        return Ok(Block::new(
            number,
            inside.splitn(Rules::MAX_SIDE + 1, ';').map(row).collect(),
            Syntax::Lists,
        ));
    } else {
        return Ok(Block { flat: true, ..Block::new(number, vec![row(inside)], Syntax::Lists) });
    };
    if extent(inside, options) == Extent::Unclear {
        detect::note_one_board(block.rows.len(), notes);
    }
    Ok(block)
}

/// A short flat list is one row of a board that was printed row by row; this adds the others.
pub(super) fn with_printed_rows(
    mut block: Block,
    source: &mut Source<'_>,
    rules: &RuleOptions,
) -> Block {
    let is_row = |inside: &str| !detect::is_whole_board(items(inside).count(), rules);
    if !(block.flat && block.extra.entries.is_empty() && is_row(&block.rows[0].text)) {
        return block;
    }
    let inside = |line: &str| {
        let inside = line.trim().strip_prefix('[')?.trim_end_matches(',').strip_suffix(']')?;
        (!inside.contains(['[', ']']) && is_row(inside)).then(|| inside.to_owned())
    };
    let mut bytes = 0;
    while block.rows.len() < Rules::MAX_SIDE
        && bytes < MAX_RECORD_BYTES
        && let Some(Line { number, text }) = source.next_line_if(|line| inside(line).is_some())
    {
        bytes += text.len();
        block.rows.extend(inside(&text).map(|text| Line { number, text }));
    }
    block
}
