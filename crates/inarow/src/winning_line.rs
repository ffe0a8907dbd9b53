//! Who has won on the caller's own board, whatever its cells hold.

use alloc::vec::Vec;

use crate::Cell;

/// A whole run of equal marks on the caller's own board.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct WinningLine<'a, T> {
    /// What each of its cells holds.
    pub mark: &'a T,
    /// Its cells in reading order, which may be more than k.
    pub cells: Vec<Cell>,
}

/// The first run of `k` or more equal marks in reading order, whole. Any value but `empty` is a mark, so
/// there may be any number of players. A row that is shorter than the others has no cells past its end.
///
/// ```
/// #[derive(Debug, PartialEq)]
/// enum Piece { Empty, Red, Blue }
/// use Piece::*;
///
/// let board = [[Blue, Empty, Red], [Blue, Red, Empty], [Red, Empty, Empty]];
/// let line = inarow::winning_line(&board, 3, &Empty).unwrap();
/// assert_eq!((line.mark, line.cells[0]), (&Red, inarow::Cell::new(0, 2)));
/// ```
#[inline]
pub fn winning_line<'a, T: PartialEq, Row: AsRef<[T]>>(
    rows: &'a [Row],
    k: usize,
    empty: &T,
) -> Option<WinningLine<'a, T>> {
    let reach = k.saturating_sub(1);
    for (row, marks) in rows.iter().enumerate() {
        let marks = marks.as_ref();
        // The row in which a run that goes down would end. Most runs fail there, at the first look.
        let last_row = rows.get(row.saturating_add(reach)).map_or(&[][..], Row::as_ref);
        for (col, mark) in marks.iter().enumerate() {
            if mark == empty {
                continue;
            }
            let start = Cell::new(row, col);
            let run = |end: Option<&T>, step| {
                if end == Some(mark) { run_from(rows, start, step, mark, k) } else { None }
            };
            let right = col.saturating_add(reach);
            let cells = run(marks.get(right), (0, 1))
                .or_else(|| run(last_row.get(col.wrapping_sub(reach)), (1, -1)))
                .or_else(|| run(last_row.get(col), (1, 0)))
                .or_else(|| run(last_row.get(right), (1, 1)));
            if let Some(cells) = cells {
                return Some(WinningLine { mark, cells });
            }
        }
    }
    None
}

/// The cells of the run that begins at `start`, if it has `k` or more.
#[inline(always)]
fn run_from<T: PartialEq, Row: AsRef<[T]>>(
    rows: &[Row],
    start: Cell,
    (down, right): (isize, isize),
    mark: &T,
    k: usize,
) -> Option<Vec<Cell>> {
    let cell = |steps: isize| {
        Cell::new(
            start.row.wrapping_add_signed(down * steps),
            start.col.wrapping_add_signed(right * steps),
        )
    };
    let holds = |Cell { row, col }| rows.get(row).and_then(|it| it.as_ref().get(col)) == Some(mark);
    let mut length = 1;
    // Walking a run only from its first cell keeps the time linear, whatever k is.
    while holds(cell(length)) && (length > 1 || !holds(cell(-1))) {
        length += 1;
    }
    (length as usize >= k).then(|| (0..length).map(cell).collect())
}
