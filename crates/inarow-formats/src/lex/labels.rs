//! The words of a line of cells, and the labels among them: `a b c` or `1 2 3`, in sequence.

use crate::marks::characters;
use crate::names::column_index;

pub(crate) fn is_separator(c: char) -> bool {
    c.is_whitespace() || matches!(c, '|' | ',' | ';' | '"' | '\'')
}

pub(crate) fn words(line: &str) -> impl Iterator<Item = &str> + Clone {
    line.split(is_separator).filter(|word| !word.is_empty())
}

/// Whether the labels count up from `a`, 0 or 1. Go boards skip `i`; and where there is room for
/// one character, 9 is followed by 0 or by `a`.
fn count_up<'a>(labels: impl Iterator<Item = &'a str>) -> Option<usize> {
    let (mut previous, mut count) = (None, 0);
    for label in labels {
        let digits = label.len() <= 4 && !label.starts_with('+');
        let number = label.parse().ok().filter(|_| digits).map(|number: usize| (false, number));
        let this = number.or(column_index(label).map(|index| (true, index)))?;
        let follows = match (previous, this) {
            (None, (letters, value)) => value == 0 || value == 1 && !letters,
            (Some((true, 7)), (true, 9)) | (Some((false, 9)), (_, 0)) => true,
            (Some((letters, value)), _) => this == (letters, value + 1),
        };
        (previous, count) = (Some(follows.then_some(this)?), count + 1);
    }
    (count > 0).then_some(count)
}

/// How many columns the line labels, if that is all it does.
pub(crate) fn across(line: &str) -> Option<usize> {
    let inside = line.trim_matches(|c: char| is_separator(c) || "+=│".contains(c));
    let run_together = || count_up(characters(inside)).filter(|&count| count > 2);
    count_up(words(inside)).or_else(run_together)
}

/// Whether the labels count down the rows, or up them.
fn count_rows<'a>(labels: impl DoubleEndedIterator<Item = &'a str> + Clone) -> bool {
    count_up(labels.clone()).or_else(|| count_up(labels.rev())).is_some()
}

/// The rows without the labels on their left, and how many characters those took if it is the same
/// in every row.
pub(crate) fn without_left<'a>(rows: &[&'a str]) -> Option<(Vec<&'a str>, Option<usize>)> {
    let split = |text: &'a str| {
        let start = text.trim_start_matches([' ', '\t', '|', '"']);
        let digits = start.find(|c: char| !c.is_ascii_digit()).unwrap_or(start.len());
        let letters = start.find(|c: char| !c.is_ascii_alphabetic()).unwrap_or(start.len());
        let (label, rest) = start.split_at(digits.max(letters));
        let rest = rest.strip_prefix([':', '"']).unwrap_or(rest);
        let rest = rest.strip_prefix(['\t', ',', ';']).unwrap_or(rest);
        // `001` alone is a row of cells.
        let apart = digits > 0 && (digits < 3 || !rest.trim().is_empty())
            || rest.len() + label.len() < start.len();
        (apart || digits == 0 && (rest.is_empty() || rest.starts_with(is_separator)))
            .then_some((label, text.len() - rest.len()))
    };
    let parts: Vec<_> = rows.iter().map(|row| split(row)).collect::<Option<_>>()?;
    count_rows(parts.iter().map(|part| part.0)).then_some(())?;
    let margin = parts.iter().map(|part| part.1).max()?;
    let blank_to_margin = |(row, part): (&&str, &(&str, usize))| {
        row.as_bytes()[part.1..margin.min(row.len())].iter().all(|&byte| byte == b' ')
    };
    let margin = rows.iter().zip(&parts).all(blank_to_margin).then_some(margin);
    // One space after a label belongs to it.
    let has_gap =
        |at: usize| rows.iter().all(|row| row.as_bytes().get(at).is_none_or(|&byte| byte == b' '));
    let delimited = rows[0][..parts[0].1].ends_with(['\t', ',', ';']);
    let margin = margin.map(|at| at + usize::from(has_gap(at) && !delimited));
    let rest = |(row, part): (&&'a str, &(&str, usize))| row.get(margin.unwrap_or(part.1)..);
    Some((rows.iter().zip(&parts).map(|row| rest(row).unwrap_or("")).collect(), margin))
}

/// The rows without the labels on their right.
pub(crate) fn without_right<'a>(rows: &[&'a str]) -> Option<Vec<&'a str>> {
    let split = |text: &'a str| {
        let text = text.trim_end();
        let rest = text.trim_end_matches(|c: char| c.is_ascii_alphanumeric());
        let label = &text[rest.len()..];
        // Here too, `001` alone is a row of cells.
        (rest.ends_with([' ', '|', '\t']) && (label.len() < 3 || !rest.trim().is_empty()))
            .then(|| (label, rest.strip_suffix([' ', '\t']).unwrap_or(rest)))
    };
    let parts: Vec<_> = rows.iter().map(|row| split(row)).collect::<Option<_>>()?;
    let counts = parts.len() > 2 && count_rows(parts.iter().map(|part| part.0));
    counts.then(|| parts.iter().map(|part| part.1).collect())
}
