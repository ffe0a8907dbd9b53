//! Which columns of a table hold the cells.

use std::ops::Range;

use super::BoardOptions;
use super::alphabet::{Alphabet, Family};
use super::fields::Fields;
use super::symbol::{Symbol, whole_number};
use crate::ReadError;
use crate::record::{Notes, refuse};

/// What a column's values say about it.
#[derive(Clone, Copy, PartialEq)]
enum Kind {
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

/// Whether a row names columns: it counts them, or most of it is words that are no marks.
pub(super) fn is_header(row: &Fields, options: &BoardOptions, width: usize) -> bool {
    let strange = |token: &&str| {
        let own = options.cells.as_ref().is_some_and(|cells| cells.code(token).is_some());
        !own && Symbol::of(token) == Symbol::Unknown && token.contains(char::is_alphabetic)
    };
    let numbers: Vec<_> = row.tokens().filter_map(whole_number).collect();
    let counts = numbers.len() >= 4
        && 2 * numbers.len() > width
        && numbers.windows(2).all(|pair| pair[0].checked_add(1) == Some(pair[1]));
    let only_counts = counts
        && row
            .tokens()
            .all(|token| token.is_empty() || strange(&token) || whole_number(token).is_some());
    only_counts || 2 * row.tokens().filter(strange).count() > width
}

/// The longest run of columns of marks, under the first alphabet in which that is a board.
pub(super) fn find(
    rows: &[&Fields],
    width: usize,
    options: &BoardOptions,
) -> Result<Range<usize>, ReadError> {
    let alphabets = match &options.cells {
        Some(cells) => vec![Alphabet::own(cells.clone())],
        None => Family::ALL.map(Alphabet::of).into(),
    };
    let runs = alphabets.iter().map(|alphabet| {
        let kinds: Vec<_> = (0..width).map(|column| kind(rows, column, alphabet)).collect();
        (longest_run(&kinds), kinds, alphabet)
    });
    let runs: Vec<_> = runs.collect();
    let longest =
        runs.iter().map(|run| run.0.clone()).rev().max_by_key(Range::len).unwrap_or_default();
    // A run that another alphabet makes longer is a chance match, such as zeros among numbers.
    for (run, kinds, alphabet) in runs.iter().filter(|run| 10 * run.0.len() >= 8 * longest.len()) {
        let tokens = || rows.iter().flat_map(|row| run.clone().map(|column| row.get(column)));
        let has_marks = tokens()
            .any(|token| Symbol::of(token) != Symbol::Zero && alphabet.code(token) > Some(0));
        if (has_marks || *run == longest)
            && let Some(cells) = board_within(run.clone(), kinds, options)
        {
            return Ok(cells);
        }
        if has_marks {
            break;
        }
    }
    let found = match longest.len() {
        0 | 1 => "no run of columns holds marks".into(),
        count => format!(
            "columns {} to {} look like cells, but {count} cells make no board",
            longest.start + 1,
            longest.end
        ),
    };
    refuse!("{found}; pick the cells with --columns FROM-TO, or give --size or --cells")
}

fn kind(rows: &[&Fields], column: usize, alphabet: &Alphabet) -> Kind {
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
        Kind::Other
    } else if tokens().all(str::is_empty) || tokens().any(out_of_place) {
        Kind::Doubtful
    } else {
        Kind::Marks
    }
}

fn longest_run(kinds: &[Kind]) -> Range<usize> {
    let mut start = 0;
    let runs = kinds.split(|&kind| kind == Kind::Other).map(|run| {
        start += run.len() + 1;
        start - run.len() - 1..start - 1
    });
    runs.min_by_key(|run| std::cmp::Reverse(run.len())).unwrap_or_default()
}

/// The run itself if it is a board; else the one board left by dropping doubtful columns at its ends.
fn board_within(run: Range<usize>, kinds: &[Kind], options: &BoardOptions) -> Option<Range<usize>> {
    let is_board = |columns: &Range<usize>| options.rules.resolve_flat(columns.len()).is_ok();
    if is_board(&run) {
        return Some(run);
    }
    let doubtful = |column: &usize| kinds[*column] == Kind::Doubtful;
    let left = run.clone().take(32).take_while(doubtful).count();
    let right = run.clone().rev().take(32).take_while(doubtful).count();
    let parts =
        (0..=left).flat_map(|left| (0..=right).map(move |right| run.start + left..run.end - right));
    let mut boards = parts.filter(is_board);
    boards.next().filter(|_| boards.next().is_none())
}

/// The columns in the order of their cells: left to right, unless the header numbers them in
/// another, as sorting by name does to `c1, c10, c11, c2`.
pub(super) fn sequence(
    cells: Range<usize>,
    header: Option<&Fields>,
    notes: &mut Notes,
) -> Vec<usize> {
    let numbered = |column: usize| {
        let name = header?.get(column);
        let (stem, digits) =
            name.split_at(name.trim_end_matches(|c: char| c.is_ascii_digit()).len());
        Some((stem, digits.parse::<u32>().ok()?, column))
    };
    let mut names: Vec<_> = cells.clone().map(numbered).collect::<Option<_>>().unwrap_or_default();
    // Names such as `a1` or `r1c1` may run along rows or columns, but neither way starts backwards.
    let plausible = names.first() <= names.get(1);
    names.sort_unstable();
    let counts = names
        .windows(2)
        .all(|pair| (pair[0].0, pair[0].1) == (pair[1].0, pair[1].1.wrapping_sub(1)));
    let sorted: Vec<_> = names.iter().map(|name| name.2).collect();
    if counts && !sorted.is_sorted() {
        notes.once("order", || "the cells are put in the order of the header's numbers".into());
        return sorted;
    }
    if !plausible {
        notes.once("order", || {
            "the cells are read left to right, whatever the header's order".into()
        });
    }
    cells.collect()
}
