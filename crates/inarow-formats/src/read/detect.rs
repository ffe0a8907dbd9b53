//! Questions about an input that several readers must answer alike.

use super::list;
use super::source::Source;
use crate::Notes;
use crate::options::RuleOptions;
use crate::problem::{Hint, Problem};
use crate::{problem, refuse};

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Extent {
    One,
    Many,
    Unclear,
}

/// Whether `lines` rows of `cells` cells are one board, or a board each.
pub(super) fn extent(lines: usize, cells: usize, rules: &RuleOptions) -> Extent {
    // With k alone, a board may have any shape that is not absurdly thin.
    let any_shape = rules.k.is_some() && rules.size().is_none();
    let one = rules.expects(lines, cells) || any_shape && lines <= 4 * cells && cells < 4 * lines;
    match (one, lines > 1 && is_whole_board(cells, rules)) {
        (_, false) => Extent::One,
        (false, true) => Extent::Many,
        (true, true) => Extent::Unclear,
    }
}

pub(super) fn is_whole_board(cells: usize, rules: &RuleOptions) -> bool {
    rules.expects_flat(cells) && rules.resolve_flat(cells).is_ok()
}

pub(super) fn unclear(lines: usize) -> Problem {
    problem!(Ambiguous[Hint::Size], "these {lines} lines can be one board or a board each")
}

/// Brackets round [`Extent::Unclear`] rows make them one board.
pub(super) fn note_one_board(rows: usize, notes: &mut Notes) {
    notes.routine("nested", || {
        problem!(
            Assumed[Hint::Size],
            "the list is read as one board of {rows} rows, not as a board each"
        )
    });
}

/// Refuses an array of 0 and 1 that is the planes of one board, rather than boards of X's alone.
pub(super) fn refuse_planes([count, rows, cols]: [usize; 3], bits: &[bool]) -> Result<(), Problem> {
    let ones = |bits: &[bool]| bits.iter().filter(|&&bit| bit).count();
    let plane = |index: usize| &bits[index * rows * cols..][..rows * cols];
    let last_axis = cols == 2 && bits.chunks(2).all(|cell| ones(cell) < 2)
        || cols == 3 && bits.chunks(3).all(|cell| ones(cell) == 1);
    // A fourth plane, if there is one, says who is to move.
    let few = (2..=3).contains(&count) || count == 4 && ones(plane(3)) % (rows * cols) == 0;
    let first_axis = few
        && plane(0).iter().zip(plane(1)).all(|(&this, &that)| !(this && that))
        && (ones(plane(0)) > 0 || ones(plane(1)) > 1);
    if ones(bits) > 0 && count > 1 && (last_axis || first_axis) {
        refuse!(Format[Hint::Planes], "these look like one-hot planes, whose order only you know");
    }
    Ok(())
}

/// Refuses the binary files in which boards are often kept, with the way to get text from them.
pub(super) fn refuse_binary(source: &mut Source<'_>) -> Result<(), Problem> {
    let formats: [(&[u8], &str); 4] = [
        (b"PK\x03\x04", "a spreadsheet or a zip file; save the sheet as CSV, or unpack the file"),
        (b"\xd0\xcf\x11\xe0", "a spreadsheet; save the sheet as CSV"),
        (b"\x93NUM", "a NumPy file; in Python, give numpy.load(path) to inarow.status"),
        (
            b"PAR1",
            "a Parquet file; write it as CSV, as by pandas.read_parquet(path).to_csv(out, index=False)",
        ),
    ];
    // Only a likely first byte calls for more, so that a typed line is never kept waiting.
    let first = source.peek(1).first().copied();
    for (magic, what) in formats {
        if first == Some(magic[0]) && source.peek(4).starts_with(magic) {
            refuse!(Format, "this is {what}");
        }
    }
    Ok(())
}

/// Whether a line begins an SGF, PSQ or PGN-like record.
pub(super) fn starts_record(line: &str) -> bool {
    let line = line.trim_start();
    let sgf = line.strip_prefix('(').is_some_and(|rest| rest.trim_start().starts_with(';'));
    sgf || line.starts_with("Piskvorky") || list::tag(line).is_some()
}
