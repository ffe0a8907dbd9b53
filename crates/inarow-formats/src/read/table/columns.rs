//! Which columns of a table hold the cells.

use std::ops::Range;

use super::fields::Fields;
use crate::extra::same_name;
use crate::problem::{Hint, Problem};
use crate::read::lines::is_prose;
use crate::read::marks::{Alphabet, Family, Symbol, characters, whole_number};
use crate::read::options::ReadOptions;
use crate::read::{detect, list, stated};
use crate::refuse;

/// Columns of these names hold no cells, though their values may look like marks.
const LABELS: &str = "winner won win result outcome class label target status legal player id index \
    move score value reward claim answer terminal done";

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
pub(super) fn is_header(row: &Fields, options: &ReadOptions, width: usize) -> bool {
    let strange = |token: &&str| {
        let own = options.cells.as_ref().is_some_and(|cells| cells.code(token).is_some());
        !own && Symbol::of(token) == Symbol::Unknown
            && token.contains(char::is_alphabetic)
            && !is_run(token, options)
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

/// Whether a field is several marks with nothing between them.
pub(super) fn is_run(field: &str, options: &ReadOptions) -> bool {
    let is_mark = |token: &str| match &options.cells {
        Some(cells) => cells.code(token).is_some(),
        None => !matches!(Symbol::of(token), Symbol::Unknown | Symbol::Number),
    };
    let field = if field.contains('.') { field.trim() } else { field };
    let digits = field.len() > 2 && field.bytes().all(|byte| byte.is_ascii_digit());
    field.chars().nth(2).is_some()
        && (digits || !is_mark(field.trim()))
        && characters(field).all(is_mark)
        && !is_prose(field, options.cells.as_ref())
}

/// Whether a field looks like a whole board.
pub(super) fn holds_board(field: &str, options: &ReadOptions) -> bool {
    let rows = field.matches(['/', '\n']).nth(1).is_some() || field.matches("\\n").nth(1).is_some();
    let flat =
        || is_run(field, options) && detect::is_whole_board(field.chars().count(), &options.rules);
    let long_list = list::start(field, None) == Some(0) && field.len() > 16 && !field.contains('{');
    rows && field.contains(['.', 'X', 'O', 'x', 'o']) && !is_prose(&field.replace("\\n", " "), None)
        || long_list
        || flat()
}

/// Whether a row is a board, if perhaps a broken one, rather than a title.
pub(super) fn is_data(row: &Fields, options: &ReadOptions) -> bool {
    let is_mark = |token| match &options.cells {
        Some(cells) => cells.code(token).is_some(),
        None => !matches!(Symbol::of(token), Symbol::Unknown | Symbol::Number),
    };
    let filled = || row.tokens().filter(|token| !token.is_empty());
    // A lone number is the id of an empty board, unless it looks like a year.
    let lone_id = filled().count() == 1
        && filled().all(|token| whole_number(token).is_some_and(|id| id < 1900));
    let shows_cells =
        |token| is_mark(token) || is_run(token, options) || holds_board(token, options);
    row.values.len() > 1 && (filled().any(shows_cells) || lone_id)
}

/// The longest run of columns of marks, under the first alphabet in which that is a board.
pub(super) fn find(
    rows: &[&Fields],
    header: Option<&Fields>,
    width: usize,
    options: &ReadOptions,
) -> Result<Range<usize>, Problem> {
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
    let runs = alphabets.iter().map(|alphabet| {
        let kind = |column| match kind(rows, column, alphabet) {
            _ if is_label(column) => Kind::Other,
            Kind::Marks if mostly_numbered && !is_numbered(column) => Kind::Doubtful,
            Kind::Marks if header.is_some() && name(column).is_empty() && column == 0 => {
                Kind::Doubtful
            }
            kind => kind,
        };
        let kinds: Vec<_> = (0..width).map(kind).collect();
        (longest_run(kinds.iter().map(|&kind| kind != Kind::Other)), kinds, alphabet)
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
    refuse!(Shape[Hint::Columns, Hint::Size, Hint::Cells], "{found}")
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
fn board_within(run: Range<usize>, kinds: &[Kind], options: &ReadOptions) -> Option<Range<usize>> {
    let is_board = |columns: &Range<usize>| detect::is_whole_board(columns.len(), &options.rules);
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
