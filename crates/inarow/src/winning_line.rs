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
    let k = k.max(1);
    let mut first: Option<Run> = None;
    let mut look = |cell: Cell, way: usize, mark: &T| {
        if let Some(run) = run_through(rows, cell, way, mark, k) {
            first = Some(first.map_or(run, |first| first.min(run)));
        }
    };
    // A run of k holds a cell of every k-th column, if it lies in a row, and else of every k-th row.
    let mut kth_row = k - 1;
    for (row, marks) in rows.iter().enumerate() {
        let marks = marks.as_ref();
        let mut col = k - 1;
        while let Some(mark) = marks.get(col) {
            if mark != empty {
                look(Cell::new(row, col), 0, mark);
            }
            col += k;
        }
        if row == kth_row {
            kth_row += k;
            for (col, mark) in marks.iter().enumerate().filter(|it| it.1 != empty) {
                look(Cell::new(row, col), 1, mark);
                look(Cell::new(row, col), 2, mark);
                look(Cell::new(row, col), 3, mark);
            }
        }
    }
    let (start, way) = first?;
    let mark = get(rows, start)?;
    let mut cells = Vec::with_capacity(k);
    cells.extend(
        (0..).map(|steps| step(start, way, steps)).take_while(|&it| get(rows, it) == Some(mark)),
    );
    Some(WinningLine { mark, cells })
}

/// Steps down and to the right, in the reading order of the cells that they reach.
const WAYS: [(isize, isize); 4] = [(0, 1), (1, -1), (1, 0), (1, 1)];

/// A run's first cell, and its way.
type Run = (Cell, usize);

#[inline(always)]
fn step(Cell { row, col }: Cell, way: usize, steps: isize) -> Cell {
    let (down, right) = WAYS[way];
    Cell::new(row.wrapping_add_signed(down * steps), col.wrapping_add_signed(right * steps))
}

#[inline(always)]
fn get<T, Row: AsRef<[T]>>(rows: &[Row], Cell { row, col }: Cell) -> Option<&T> {
    rows.get(row)?.as_ref().get(col)
}

/// The first `k` marks in line that hold `cell`. It looks no further, so the time is linear whatever k is.
#[inline(always)]
fn run_through<T: PartialEq, Row: AsRef<[T]>>(
    rows: &[Row],
    cell: Cell,
    way: usize,
    mark: &T,
    k: usize,
) -> Option<Run> {
    let holds = |steps: isize| get(rows, step(cell, way, steps)) == Some(mark);
    let (mut start, k) = (0, k as isize);
    while start > 1 - k && holds(start - 1) {
        start -= 1;
    }
    (1..start + k).all(holds).then(|| (step(cell, way, start), way))
}
