//! An ultimate board as people print it, with bars, rules or gaps between its small boards.

use super::frame::Row;
use crate::lex::is_stroke;

/// A line's cells and labels, where three groups of three stand for nine cells.
fn tokens(line: &str) -> Vec<String> {
    let words = Vec::from_iter(line.split([' ', '|', '\t']).filter(|word| !word.is_empty()));
    let is_group = |word: &&str| word.chars().count() == 3;
    let has_groups = words.iter().copied().filter(is_group).count() == 3;
    let split = |word: &str| match has_groups && is_group(&word) {
        true => word.chars().map(String::from).collect(),
        false => vec![word.to_owned()],
    };
    words.into_iter().flat_map(split).collect()
}

/// The same lines with one space between cells and nothing between rows; `None` unless each has nine
/// cells, and at most a label on either side.
pub(super) fn without_bars(lines: &[Row]) -> Option<Vec<Row>> {
    // Dashes are empty cells only if the rows are too few without them.
    let is_dashed = |text: &str| is_stroke(text) && text.contains('-');
    let has_all_rows =
        lines.iter().filter(|line| !is_dashed(&line.text) && !line.text.trim().is_empty()).count()
            >= 9;
    let is_rule = |text: &str| {
        has_all_rows && is_dashed(text)
            || is_stroke(text) && (text.contains(['+', '=']) || tokens(text).len() != 9)
    };
    let kept = lines.iter().filter(|line| !is_rule(&line.text) && !line.text.trim().is_empty());
    let rows = (lines.first()?.number..).zip(kept).map(|(number, line)| {
        let tokens = Some(tokens(&line.text)).filter(|it| (9..=11).contains(&it.len()))?;
        Some(Row { number, text: tokens.join(" ") })
    });
    rows.collect::<Option<Vec<_>>>().filter(|rows| rows.len() >= 9)
}
