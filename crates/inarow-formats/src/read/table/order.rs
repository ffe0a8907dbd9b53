//! The order of a table's cells, where its header tells.

use std::ops::Range;

use super::fields::Fields;
use crate::Notes;
use crate::problem;

/// The columns in the order of their cells: left to right, unless the header numbers or names them in
/// another, as sorting by name does to `c1, c10, c11, c2` and to `top-left, …, bottom-right`.
pub(super) fn sequence(
    cells: Range<usize>,
    header: Option<&Fields>,
    notes: &mut Notes,
) -> Vec<usize> {
    let mut note = |said: &str| notes.once("order", || problem!(Assumed, "the cells are {said}"));
    if let Some(sorted) = header.and_then(|header| by_place(cells.clone(), header)) {
        if !sorted.is_sorted() {
            note("put where the header's names say");
        }
        return sorted;
    }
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
        note("put in the order of the header's numbers");
        return sorted;
    }
    if !plausible {
        note("read left to right, whatever the header's order");
    }
    cells.collect()
}

/// The column of each of nine cells, if the header names every place once.
fn by_place(cells: Range<usize>, header: &Fields) -> Option<Vec<usize>> {
    let column_of =
        |wanted| cells.clone().find(|&column| place(header.get(column)) == Some(wanted));
    (cells.len() == 9).then(|| (0..9).map(column_of).collect())?
}

/// The place in reading order of a name such as `top-left-square`, `Upper Right`, `centre` or `BM`.
fn place(name: &str) -> Option<usize> {
    let name = name.to_ascii_lowercase();
    let third = |first: &[&str], last: &[&str]| {
        let says = |words: &[&str]| words.iter().any(|word| name.contains(word));
        1 + usize::from(says(last)) - usize::from(says(first))
    };
    if let &[row, col] = name.as_bytes() {
        let (row, col) = ("tumcbl".find(char::from(row))?, "llmcrr".find(char::from(col))?);
        return Some(3 * (row / 2) + col / 2);
    }
    let place = 3 * third(&["top", "upper"], &["bottom", "lower"]) + third(&["left"], &["right"]);
    (place != 4 || name.contains("mid") || name.contains("cent")).then_some(place)
}
