//! Which columns of a table hold a cell each, and in which order.

use std::ops::Range;

use super::fields::Fields;
use crate::extra::same_name;
use crate::lex::move_words::split_cell_name;
use crate::marks::{Alphabet, Family, Symbol, whole_number};
use crate::options::{Order, ReadOptions};
use crate::problem::Notes;
use crate::{problem, stated};

/// Columns of these names hold no cells, though their values may look like marks.
const LABELS: &str = "winner won win result outcome class label target status legal player id index \
    move score value reward claim answer terminal done";

/// What a column's values say about it.
#[derive(Clone, Copy, PartialEq)]
enum Fill {
    Marks,
    /// Mostly marks, but it could well be an id, a label or spare room.
    Doubtful,
    Other,
}

/// Whether `token` can be a cell in `column` of a row with no columns before its cells.
fn fits(alphabet: &Alphabet, column: usize, token: &str) -> bool {
    alphabet.code(token).is_some()
        || !alphabet.is_numeric() && whole_number(token) == Some(column as i64 + 1)
}

/// The longest run of columns of marks, under the first alphabet in which that is a board;
/// or else the longest of all.
pub(super) fn find(
    rows: &[&Fields],
    header: Option<&Fields>,
    width: usize,
    options: &ReadOptions,
) -> Result<Range<usize>, Range<usize>> {
    let alphabets = match &options.cells {
        Some(cells) => vec![Alphabet::own(cells.clone())],
        None => Family::ALL.map(Alphabet::of).into(),
    };
    let name = |column| header.map_or("", |header| header.get(column));
    let is_label = |column: usize| {
        let mut labels = LABELS.split_whitespace().chain(options.claim.as_deref());
        name(column).len() > 1
            && (labels.any(|label| same_name(name(column), label))
                || stated::is_statement(name(column)))
    };
    // Beside `c1`, `c2` and so on, a column of another name is in doubt, whatever it holds.
    let is_numbered = |column: usize| name(column).ends_with(|c: char| c.is_ascii_digit());
    let mostly_numbered = 2 * (0..width).filter(|&column| is_numbered(column)).count() > width;
    let has_index = name(0).is_empty() && header.and_then(Fields::labels).is_some();
    let runs = alphabets.iter().map(|alphabet| {
        let fill = |column| match fill(rows, column, alphabet) {
            _ if is_label(column) || column == 0 && has_index => Fill::Other,
            Fill::Marks if mostly_numbered && !is_numbered(column) => Fill::Doubtful,
            Fill::Marks if header.is_some() && name(column).is_empty() && column == 0 => {
                Fill::Doubtful
            }
            fill => fill,
        };
        let fills: Vec<_> = (0..width).map(fill).collect();
        (longest_run(fills.iter().map(|&fill| fill != Fill::Other)), fills, alphabet)
    });
    let runs: Vec<_> = runs.collect();
    let longest =
        runs.iter().map(|run| run.0.clone()).rev().max_by_key(Range::len).unwrap_or_default();
    // A run that another alphabet makes longer is a chance match, such as zeros among numbers.
    for (run, fills, alphabet) in runs.iter().filter(|run| 10 * run.0.len() >= 8 * longest.len()) {
        let tokens = || rows.iter().flat_map(|row| run.clone().map(|column| row.get(column)));
        let has_marks = tokens()
            .any(|token| Symbol::of(token) != Symbol::Zero && alphabet.code(token) > Some(0));
        if (has_marks || *run == longest)
            && let Some(cells) = board_within(run.clone(), fills, options)
        {
            return Ok(cells);
        }
        if has_marks {
            break;
        }
    }
    Err(longest)
}

fn fill(rows: &[&Fields], column: usize, alphabet: &Alphabet) -> Fill {
    let tokens = || rows.iter().map(|row| row.get(column));
    let fitting = tokens().filter(|token| fits(alphabet, column, token)).count();
    let out_of_place = |token: &str| match alphabet.code(token) {
        Some(_) => !alphabet.is_numeric() && Symbol::of(token).is_number(),
        None => token.len() > 1 || Symbol::of(token).is_number(),
    };
    // One odd character among marks is a slip, even in a table of one row.
    let slip = rows.len() == 1
        && tokens().all(|token| token.len() == 1 && !token.starts_with(char::is_alphanumeric));
    // Among letters, a column of numbers is an id, even if its first happens to be a cell's number.
    let id = !alphabet.is_numeric()
        && fitting < rows.len()
        && tokens().all(|token| whole_number(token).is_some());
    if id || 2 * fitting < rows.len() && !slip {
        Fill::Other
    } else if tokens().all(str::is_empty) || tokens().any(out_of_place) {
        Fill::Doubtful
    } else {
        Fill::Marks
    }
}

/// The first longest run of places that are true.
pub(super) fn longest_run(places: impl Iterator<Item = bool>) -> Range<usize> {
    let (mut longest, mut start) = (0..0, 0);
    for (at, inside) in places.enumerate() {
        if !inside {
            start = at + 1;
        } else if at + 1 - start > longest.len() {
            longest = start..at + 1;
        }
    }
    longest
}

/// The run itself if it is a board; else the one board left by dropping doubtful columns at its ends.
fn board_within(run: Range<usize>, fills: &[Fill], options: &ReadOptions) -> Option<Range<usize>> {
    let is_board = |columns: &Range<usize>| options.rules.is_whole_board(columns.len());
    if is_board(&run) {
        return Some(run);
    }
    let doubtful = |column: &usize| fills[*column] == Fill::Doubtful;
    let left = run.clone().take(32).take_while(doubtful).count();
    let right = run.clone().rev().take(32).take_while(doubtful).count();
    let parts =
        (0..=left).flat_map(|left| (0..=right).map(move |right| run.start + left..run.end - right));
    let mut boards = parts.filter(is_board);
    boards.next().filter(|_| boards.next().is_none())
}

/// The columns in the order of their cells: left to right, unless the header names or numbers them in
/// another, as sorting by name does to `top-left, …, bottom-right` and to `c1, c10, c11, c2`.
pub(super) fn sequence(
    cells: Range<usize>,
    header: Option<&Fields>,
    order: Order,
    notes: &mut Notes,
) -> Vec<usize> {
    let Some(header) = header else { return cells.collect() };
    let names = Vec::from_iter(cells.clone().map(|column| header.get(column)));
    let named = || by_cell_name(&names).filter(|_| order == Order::Rows);
    let (places, said) = match by_place(&names).or_else(named) {
        Some(places) => (places, "put where the header's names say"),
        None => (by_number(&names).unwrap_or_default(), "put in the order of the header's numbers"),
    };
    let mut sorted = Vec::from_iter(cells.clone());
    sorted.sort_by_key(|column| places.get(column - cells.start));
    let is_each_once =
        |(at, column): (usize, &usize)| places.get(column - cells.start) == Some(&at);
    if sorted.is_sorted() || !sorted.iter().enumerate().all(is_each_once) {
        return cells.collect();
    }
    notes.once("order", || problem!(Assumed, "the cells are {said}"));
    sorted
}

/// Each name's place in reading order, for names such as `c1` to `c9`.
fn by_number(names: &[&str]) -> Option<Vec<usize>> {
    let stem = names[0].trim_end_matches(|c: char| c.is_ascii_digit());
    let numbers = names
        .iter()
        .map(|name| name.strip_prefix(stem)?.parse().ok())
        .collect::<Option<Vec<usize>>>()?;
    let least = *numbers.iter().min()?;
    Some(numbers.iter().map(|number| number - least).collect())
}

/// The same for `a1` to `g6`. On a square, letters may as well name rows, and no order changes who won.
fn by_cell_name(names: &[&str]) -> Option<Vec<usize>> {
    let cell = |name: &&str| match split_cell_name(name)? {
        (col, row @ 1.., "") => Some((row as usize, col)),
        _ => None,
    };
    let cells = names.iter().map(cell).collect::<Option<Vec<_>>>()?;
    let (rows, cols) = (cells.iter().map(|it| it.0).max()?, cells.iter().map(|it| it.1).max()? + 1);
    (rows < cols).then(|| cells.iter().map(|(row, col)| (rows - row) * cols + col).collect())
}

/// The same for nine names such as `top-left-square`, `Upper Right`, `centre` or `BM`.
fn by_place(names: &[&str]) -> Option<Vec<usize>> {
    let place = |name: &&str| {
        let name = name.to_ascii_lowercase();
        let words = match name.as_bytes() {
            [_, _] => [&["t", "u"][..], &["b", "l"], &["l"], &["r"]],
            _ => [&["top", "upper"][..], &["bottom", "lower"], &["left"], &["right"]],
        };
        let (row, col) = if name.len() == 2 { name.split_at_checked(1)? } else { (&*name, &*name) };
        let says =
            |part: &str, words: &[&str]| usize::from(words.iter().any(|it| part.contains(it)));
        Some(
            3 * (1 + says(row, words[1]) - says(row, words[0])) + 1 + says(col, words[3])
                - says(col, words[2]),
        )
    };
    let places = names.iter().map(place).collect::<Option<Vec<_>>>()?;
    (names.len() == 9 && (0..9).all(|place| places.contains(&place))).then_some(places)
}
