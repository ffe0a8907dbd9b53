//! The text of one board, cut out of its input, and the way from there to a [`Board`].

use inarow::{Board, Rules};

use super::grid::{self, GridReader, Split, Syntax, unquoted};
use super::lines::{hides_row, is_separator, plain};
use super::list;
use super::marks::{Alphabet, Ballot, Cells, Symbol};
use super::options::ReadOptions;
use super::shape::Shaper;
use super::source::Line;
use crate::Notes;
use crate::extra::Extra;
use crate::names::quoted;
use crate::options::RuleOptions;
use crate::problem::{Hint, Problem};
use crate::{problem, refuse};

/// A grid has at most four lines a row, with its borders, and a few more for labels.
pub(super) const fn most_lines(rows: usize) -> usize {
    4 * rows + 8
}

pub(super) struct Block {
    pub line: u64,
    pub rows: Vec<Line>,
    pub syntax: Syntax,
    /// It stood among others of one line each, so it must be a whole board and no single row.
    pub flat: bool,
    /// Other lines have shown that spaces are gaps.
    pub gaps: bool,
    /// It was picked out from other text, so no missing row may be made up.
    pub exact: bool,
    /// The skipped lines that touch it.
    pub beside: Vec<Line>,
    /// The two sides that a line above it gives.
    pub sides: Option<[usize; 2]>,
    pub extra: Extra,
    /// Its text was a line of the input, and no part of a list.
    pub is_whole_line: bool,
}

impl Block {
    pub fn new(line: u64, rows: Vec<Line>, syntax: Syntax) -> Self {
        let (flat, gaps, exact, beside, sides, extra) = Default::default();
        Self { line, rows, syntax, flat, gaps, exact, beside, sides, extra, is_whole_line: true }
    }

    /// A board held in one string: rows between slashes or line ends, or else one line.
    pub fn of_text(number: u64, text: &str) -> Result<Self, Problem> {
        let text = text.replace("\\n", "\n");
        let (text, syntax, end) = match text.contains('/') {
            true => (&text[..], Syntax::Slashed, '/'),
            false => (text.trim_matches('\n'), Syntax::Text, '\n'),
        };
        if text.split(end).nth(most_lines(Rules::MAX_SIDE)).is_some() {
            let limit = Rules::MAX_SIDE;
            return Err(problem!(Limit, "the board has more than the limit of {limit} rows")
                .on_line(number));
        }
        let rows = text.split(end).map(|row| Line { number, text: plain(row.into()) });
        Ok(Self::new(number, rows.collect(), syntax))
    }

    pub fn bytes(&self) -> usize {
        self.rows.iter().map(|line| line.text.len()).sum()
    }

    pub fn vote(&self, ballot: &mut Ballot) {
        let items = self.rows.iter().flat_map(|row| list::items(&row.text));
        match self.syntax {
            Syntax::Lists => ballot.add_cells(items.map(list::scalar)),
            _ => grid::vote(&self.rows, ballot),
        }
    }

    /// `stated` holds the rules of the block's own record.
    pub fn board(
        &self,
        alphabet: &Alphabet,
        options: &ReadOptions,
        stated: RuleOptions,
        notes: &mut Notes,
    ) -> Result<Board, Problem> {
        let (rules, cells) = (options.rules.or(stated), options.cells.as_ref());
        let reader = GridReader { alphabet, cells, rules, syntax: self.syntax, gaps: self.gaps };
        let may_grow = options.rules.size().is_some() && !self.exact && self.beside.is_empty()
            || self.syntax == Syntax::Slashed && stated.size().is_none();
        let shaper = Shaper { rules, order: options.order, may_grow };
        if let ([row], Syntax::Text) = (&self.rows[..], self.syntax)
            && let Some(parts) = rows_apart(&row.text, cells)
        {
            let rows = parts.iter().map(|&part| Line { number: row.number, text: part.into() });
            let grid = GridReader { syntax: Syntax::Slashed, ..reader }.read(&Vec::from_iter(rows));
            // Groups that make no expected shape only make a flat board easier on the eye.
            let is_board = |rows, cols| {
                rules.expects(rows, cols)
                    || rules.expects(cols, rows)
                    || !rules.expects_flat(rows * cols)
            };
            if let Some(grid) = grid.ok().filter(|grid| is_board(grid.rows, grid.cols)) {
                return Shaper { may_grow: false, ..shaper }.board(grid, true, notes);
            }
        }
        let grid = reader.read(&self.rows)?;
        let (rows, cols) = (grid.rows, grid.cols);
        let certain = rules.expects(rows, cols)
            && (rules.size().is_some() || rows == cols && rules.k.is_none());
        let is_mark = |token: &str| !token.trim().is_empty() && alphabet.code(token).is_some();
        if let Some(line) =
            self.beside.iter().find(|line| !certain && hides_row(&line.text, cols, is_mark))
        {
            let problem = problem!(
                Ambiguous,
                "{} may be a row of the grid; put the row alone on its line, or an empty line beside the grid",
                quoted(&line.text)
            );
            return Err(problem.on_line(line.number));
        } else if let Some([a, b]) =
            self.sides.filter(|&sides| sides != [rows, cols] && sides != [cols, rows])
        {
            refuse!(Shape, "the line above says {a} by {b}, but the board is {rows}×{cols}");
        } else if self.exact && (grid.filled || rows < 3 && !rules.expects(rows, cols)) {
            refuse!(
                Ambiguous[Hint::Size],
                "these lines may be parts of one board; write each empty cell as a dot"
            );
        } else if rows == 1 && self.flat && !rules.expects(rows, cols) {
            grid.remarks.tell(notes);
            return shaper.flat(grid.codes);
        }
        shaper.board(grid, false, notes)
    }
}

/// The rows of a board that stand side by side, as in `XO. .X. O..` or `1,2,0;0,1,0;2,0,0`.
pub(super) fn rows_apart<'a>(line: &'a str, cells: Option<&Cells>) -> Option<Vec<&'a str>> {
    let is_run = |part: &&str| match Symbol::of(unquoted(part)) {
        _ if cells.is_some_and(|cells| cells.code(unquoted(part)).is_some()) => false,
        Symbol::Unknown => true,
        _ => part.len() > 2 && part.bytes().all(|byte| b"012".contains(&byte)),
    };
    [';', '|', ',', ' '].into_iter().filter(|&c| line.contains(c)).find_map(|separator| {
        let inside = line.trim_matches(separator);
        let mut parts: Vec<_> = inside.split(separator).take(Rules::MAX_SIDE + 1).collect();
        let same = |parts: &[&str], width: fn(&str) -> usize| {
            width(parts[0]) > 1 && parts.iter().all(|part| width(part) == width(parts[0]))
        };
        let length = |part: &str| part.chars().count();
        if !same(&parts, length) {
            parts.iter_mut().for_each(|part| *part = unquoted(part));
        }
        let marks =
            |part: &str| part.split(is_separator).map(|word| Split::Marks.count(word)).sum();
        let even = same(&parts, length) || same(&parts, marks);
        (parts.len() > 1 && even && parts.iter().any(is_run)).then_some(parts)
    })
}
