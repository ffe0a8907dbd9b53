//! The first lines of an input, cut at each delimiter that they may have.

use super::fields::{Fields, Splitter};
use super::rows::{is_preamble, is_underline};
use crate::read::list;
use crate::read::options::ReadOptions;
use crate::read::source::Source;

/// The first rows under each delimiter that most of them have, the likeliest first. Nothing if the
/// input is mostly lists.
pub(super) fn samples(
    source: &mut Source<'_>,
    options: &ReadOptions,
) -> Vec<(Splitter, Vec<Fields>)> {
    let is_content = |text: &str| !text.trim_matches(' ').is_empty() && !is_preamble(text, options);
    let lines = source.look_ahead(|_| false);
    let texts = || lines.iter().map(|line| line.text.as_str()).filter(|text| is_content(text));
    let is_list = |text: &&str| {
        list::start(text, None).is_some()
            && text.trim_end_matches([',', ' ']).ends_with([']', '}', ')'])
    };
    if options.columns.is_none() && 2 * texts().filter(is_list).count() >= texts().count() {
        return Vec::new();
    }
    let occurs = |c: &char| texts().any(|text| text.contains(*c) && !text.contains("\x1b["));
    let delimiters: Vec<_> = [';', ',', '\t', '|', ' '].into_iter().filter(occurs).collect();
    let (count, mut found) = (lines.len(), Vec::new());
    for delimiter in delimiters {
        let (mut splitter, mut rows, mut at) = (Splitter::new(delimiter), Vec::new(), 0);
        while at < count {
            let wanted = source
                .line_ahead(at)
                .and_then(Result::ok)
                .is_some_and(|line| is_content(&line.text));
            let (row, lines) = wanted.then(|| splitter.row_ahead(source, at)).flatten().unzip();
            rows.extend(
                row.and_then(Result::ok).filter(|row| delimiter != '|' || !is_underline(row)),
            );
            at += lines.unwrap_or(1);
        }
        let body: Vec<_> = rows.iter().skip_while(|row| row.values.len() < 2).collect();
        if 2 * body.iter().filter(|row| row.values.len() > 1).count() > body.len()
            || options.picks_columns()
        {
            found.push((splitter, rows));
        }
    }
    // Spaces and bars are in many things that are no tables; otherwise the most even split wins.
    found.sort_by_cached_key(|(splitter, rows)| {
        let width = usual_width(rows);
        let even = rows.iter().filter(|row| row.values.len() == width).count();
        (
            splitter.delimiter == ' ',
            splitter.delimiter == '|',
            std::cmp::Reverse(even * width.min(9)),
        )
    });
    found
}

pub(super) fn usual_width(rows: &[Fields]) -> usize {
    let mut widths: Vec<_> = rows.iter().map(|row| row.values.len()).filter(|&n| n > 1).collect();
    widths.sort_unstable();
    widths.chunk_by(|a, b| a == b).max_by_key(|same| same.len()).map_or(1, |same| same[0])
}
