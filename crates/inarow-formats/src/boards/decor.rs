//! What stands round the cells of a grid: borders, labels, captions.

use super::alphabet::Cells;
use super::symbol::{Symbol, characters, is_decoration};
use crate::names::column_index;

/// A line of text with its number.
pub(super) type Row<'a> = (u64, &'a str);

/// Turns box drawing into ASCII, and drops colour codes and the brackets round a cell.
pub(super) fn plain(line: String) -> String {
    if line.is_ascii() && !line.contains(['[', ']']) {
        return line;
    }
    let line = line.replace("[ ]", " . ");
    let (mut text, mut chars) = (String::with_capacity(line.len()), line.chars());
    while let Some(c) = chars.next() {
        match c {
            '\x1b' => _ = chars.find(char::is_ascii_alphabetic),
            '│' | '┃' | '║' | '┆' | '┇' | '┊' | '┋' | '｜' => text.push('|'),
            '\u{2500}'..='\u{257f}' => text.push('='),
            '[' | ']' | '\u{a0}' | '\u{3000}' => text.push(' '),
            _ if is_decoration(c) => {}
            _ => text.push(c),
        }
    }
    text
}

/// Whether a line only rules off rows. Without bars in its block, dashes may be a row of cells.
pub(super) fn is_border(line: &str, block_has_bars: bool) -> bool {
    let line = line.trim();
    let cornered = line.contains('=') || line.contains("+-") || line.contains("-+");
    let long =
        line.contains("--") || line.contains("__") || line.contains(":-") || line.contains("-:");
    let ruled = block_has_bars && (long || !line.is_empty() && !line.contains('|'));
    line.bytes().all(|byte| b"-=+|:_ ".contains(&byte)) && (cornered || ruled)
}

/// Whether a line is a comment, a caption, or one of the sentences printed under our own boards.
pub(super) fn is_remark(line: &str, cells: Option<&Cells>) -> bool {
    let line = line.trim();
    let comment = line.starts_with('#') && cells.is_none_or(|cells| cells.code("#").is_none());
    let caption = line.ends_with(':') && line.starts_with(char::is_alphabetic)
        || line.eq_ignore_ascii_case("board");
    let slashed_comment = line.starts_with("// ") && is_prose(line, cells);
    comment
        || slashed_comment
        || caption
        || line.starts_with("```")
        || crate::write::is_own_sentence(line)
}

/// Whether a line holds a word that is clearly no run of marks.
pub(super) fn is_prose(line: &str, cells: Option<&Cells>) -> bool {
    let unknown = |token: &&str| {
        Symbol::of(token) == Symbol::Unknown
            && cells.is_none_or(|cells| cells.code(token).is_none())
    };
    let mut words = line.split(|c: char| !c.is_alphabetic()).filter(|word| word.len() >= 4);
    words.any(|word| characters(word).filter(unknown).nth(1).is_some() && unknown(&word))
        && column_labels(line).is_none()
}

pub(super) fn is_separator(c: char) -> bool {
    c.is_whitespace() || matches!(c, '|' | ',' | ';' | '"' | '\'')
}

/// Counts from 0 if it is letters, so that `a` and `0` both start a sequence.
fn label_value(label: &str) -> Option<(bool, usize)> {
    let number = label.parse().ok().filter(|_| label.len() <= 4 && !label.starts_with('+'));
    number.map(|number| (false, number)).or(column_index(label).map(|index| (true, index)))
}

/// How many labels there are, if they count up from `a`, 0 or 1. Go boards skip `i`.
fn count_labels<'a>(labels: impl Iterator<Item = &'a str>) -> Option<usize> {
    let (mut previous, mut count) = (None, 0);
    for label in labels {
        let (letters, value) = label_value(label)?;
        let follows = match previous {
            None => value == 0 || value == 1 && !letters,
            Some((true, 7)) => letters && matches!(value, 8 | 9),
            Some(previous) => (letters, value) == (previous.0, previous.1 + 1),
        };
        (previous, count) = (follows.then_some((letters, value)).map(Some)?, count + 1);
    }
    (count > 0).then_some(count)
}

/// How many columns the line labels, if that is all it does.
pub(super) fn column_labels(line: &str) -> Option<usize> {
    let run_together = || count_labels(characters(line.trim())).filter(|&count| count > 2);
    count_labels(line.split(is_separator).filter(|word| !word.is_empty())).or_else(run_together)
}

/// A grid without its labels.
pub(super) struct Unlabelled<'a> {
    pub rows: Vec<Row<'a>>,
    /// The number of column labels.
    pub width: Option<usize>,
    pub had_row_labels: bool,
}

/// The ways to take counting labels off the sides of `rows`, the most thorough first.
pub(super) fn without_labels<'a>(all: &[Row<'a>]) -> Vec<Unlabelled<'a>> {
    let (mut rows, mut width) = (all, None);
    while let [first, .., last] = rows {
        let (count, rest) = match (column_labels(first.1), column_labels(last.1)) {
            (_, Some(count)) if width.is_none_or(|width| width == count) => {
                (count, &rows[..rows.len() - 1])
            }
            (Some(count), _) if width.is_none_or(|width| width == count) => (count, &rows[1..]),
            _ => break,
        };
        (rows, width) = (rest, Some(count));
    }
    let mut ways = Vec::new();
    if let Some(rows) = without_row_labels(rows).filter(|rows| rows.len() > 1 || width.is_some()) {
        ways.push(Unlabelled { rows, width, had_row_labels: true });
    }
    if width.is_some() {
        ways.push(Unlabelled { rows: rows.to_vec(), width, had_row_labels: false });
    }
    ways
}

fn without_row_labels<'a>(rows: &[Row<'a>]) -> Option<Vec<Row<'a>>> {
    let split = |text: &'a str| {
        let text = text.trim_start_matches([' ', '|', '"']);
        let (label, rest) =
            text.split_at(text.find(|c: char| !c.is_ascii_alphanumeric()).unwrap_or(text.len()));
        let rest = rest.strip_prefix([':', ')', '"']).unwrap_or(rest);
        let apart = rest.is_empty() || rest.starts_with(is_separator);
        apart.then(|| (label, rest.strip_prefix([' ', '\t', ',', ';']).unwrap_or(rest)))
    };
    let parts: Vec<(&str, &str)> = rows.iter().map(|row| split(row.1)).collect::<Option<_>>()?;
    let labels = parts.iter().map(|part| part.0);
    count_labels(labels.clone()).or_else(|| count_labels(labels.rev()))?;
    // The same labels may stand on the right as well.
    let right = |&(label, rest): &(&str, &'a str)| {
        rest.trim_end().strip_suffix(label).filter(|rest| rest.ends_with([' ', '|']))
    };
    let both_sides = parts.len() > 2 && parts.iter().all(|part| right(part).is_some());
    let cells = parts.iter().map(|part| right(part).filter(|_| both_sides).unwrap_or(part.1));
    Some(rows.iter().map(|row| row.0).zip(cells).collect())
}
