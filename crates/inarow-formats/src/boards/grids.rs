//! A block to its boards: one grid, or a board a line.

use inarow::Board;

use super::blocks::{Block, Syntax, is_flat};
use super::decor::{column_labels, is_border};
use super::shape::{Layout, Shaped, Shaper};
use super::split::{Reading, Split, readings, spells_empty};
use crate::record::Notes;
use crate::source::Line;
use crate::{ReadError, Record};

pub(super) fn one_board(block: &Block, shaper: &Shaper<'_>) -> Result<Shaped, ReadError> {
    let rows = block.rows();
    let mut all = match block.syntax {
        Syntax::Lists => vec![Reading::new(rows.clone(), Split::Items)],
        _ => readings(&rows, shaper.alphabet, block.gaps),
    };
    if block.syntax == Syntax::Slashed && rows.iter().any(|row| row.1.trim() != row.1) {
        // Spaces round the slashes, or round the whole line, may be no cells.
        let trimmed: Vec<_> = rows.iter().map(|&(line, text)| (line, text.trim())).collect();
        let others = readings(&trimmed, shaper.alphabet, block.gaps);
        all.extend(others.into_iter().map(|reading| Reading { fallback: true, ..reading }));
    }
    let lengths = || rows.iter().map(|row| row.1.trim().chars().count()).filter(|&count| count > 0);
    if block.syntax == Syntax::Slashed && lengths().min() != lengths().max() {
        // Among short rows, nothing after a slash is one more short row.
        all.retain(|reading| !reading.fallback || reading.rows.len() == rows.len());
    }
    shaper.choose(&all, block.layout, block.line)
}

pub(super) fn boards(block: &Block, shaper: &Shaper<'_>, notes: &mut Notes) -> Vec<Record<Board>> {
    let (line, count) = (block.line, block.rows.len());
    let grid = one_board(block, shaper);
    let accept = |shaped: Result<Shaped, _>, notes: &mut Notes| {
        vec![Record::new(line, shaped.map(|shaped| shaped.accept(notes, line)))]
    };
    if block.layout != Layout::Unknown || count == 1 {
        return accept(grid, notes);
    }
    let texts = || block.rows.iter().map(|row| row.text.as_str());
    let gaps = texts().any(|text| spells_empty(text, shaper.alphabet));
    let ruled = texts().any(|text| text.contains('|')) && texts().any(|text| is_border(text, true));
    let headed =
        texts().take(1).chain(texts().next_back()).any(|text| column_labels(text).is_some());
    let spaced = texts().all(is_evenly_spaced);
    let plainly_a_grid = ruled || headed || grid.as_ref().is_ok_and(|grid| grid.labelled || spaced);
    if plainly_a_grid || !block.mostly_flat(&shaper.rules, gaps) {
        return accept(grid, notes);
    }
    // A grid with a slip in it is still a grid, so its shape counts even when it does not read.
    let split = if block.syntax == Syntax::Lists { Split::Items } else { Split::Marks };
    let widest = texts().map(|text| split.count(text)).max().unwrap_or(0);
    let fits = shaper
        .rules
        .resolve(count, widest)
        .is_ok_and(|rules| (rules.rows(), rules.cols()) == (count, widest));
    if grid.is_ok() || fits {
        if block.syntax != Syntax::Text {
            notes.routine("nested", || format!("line {line}: the list is read as one board of {count} rows; if each is a board, give --size"));
            return accept(grid, notes);
        }
        let message = format!(
            "these {count} lines can be one board or a board each; say which with --size, or --rows and --cols"
        );
        return vec![Record::failed(line, message)];
    }
    let is_board = |row: &Line| {
        !row.text.trim().is_empty() || is_flat(&row.text, block.syntax, &shaper.rules, gaps)
    };
    let each = block.rows.iter().filter(|row| is_board(row)).map(|row| {
        let single =
            Block { gaps, ..Block::new(row.number, vec![row.clone()], block.syntax, Layout::Flat) };
        Record::new(
            row.number,
            one_board(&single, shaper).map(|shaped| shaped.accept(notes, row.number)),
        )
    });
    each.collect()
}

/// Whether a line is marks with one space between each and the next. Such a row of a full grid can
/// be as long as a flat board that has spaces for empty cells.
fn is_evenly_spaced(line: &str) -> bool {
    let marks = line.trim();
    marks.len() > 1 && marks.chars().enumerate().all(|(at, c)| (c == ' ') == (at % 2 == 1))
}
