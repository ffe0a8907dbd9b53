//! A row of a table to its board.

use inarow::Board;

use super::fields::Fields;
use super::rows::Rows;
use crate::Notes;
use crate::extra::Extra;
use crate::options::RuleOptions;
use crate::problem::{Place, Problem};
use crate::read::block::Block;
use crate::read::grid::Syntax;
use crate::read::marks::{Alphabet, Marks};
use crate::read::options::ReadOptions;
use crate::read::shape::Shaper;
use crate::read::source::{Line, Source};
use crate::read::{list, nested};

/// What each picked column holds.
pub(crate) enum Holds {
    /// A cell. These are the columns in the order of their cells.
    Cell(Vec<usize>),
    /// A row of the board, or the whole of it.
    Text,
}

pub(crate) struct BoardTable {
    pub rows: Rows,
    pub holds: Holds,
    /// Empty cells are left blank, so a row may end early.
    pub blank_is_empty: bool,
}

/// The board that is written out in one field, or row by row in several.
pub(super) fn block(
    row: &Fields,
    columns: std::ops::Range<usize>,
    options: &ReadOptions,
) -> Result<Block, Problem> {
    let field = |column: usize| {
        let field = row.values.get(column).map_or("", String::as_str);
        // Beside dots, spaces are no cells.
        if field.contains('.') && !field.contains('\n') { field.trim() } else { field }
    };
    let first = field(columns.start);
    if columns.len() > 1 {
        let rows = columns.map(|column| Line { number: row.line, text: field(column).into() });
        Ok(Block { exact: true, ..Block::new(row.line, rows.collect(), Syntax::Text) })
    } else if list::start(first, options.cells.as_ref()) == Some(0) {
        list::check_brackets(first)?;
        nested::block(
            row.line,
            first.trim(),
            &ReadOptions { column_name: None, ..options.clone() },
            &mut Notes::default(),
        )
    } else {
        Ok(Block { flat: true, ..Block::of_text(row.line, first)? })
    }
}

/// A row's line, its other columns alone and by name, and the row itself.
type Row = (u64, Vec<String>, Extra, Fields);

impl BoardTable {
    pub fn next_row(
        &mut self,
        source: &mut Source<'_>,
        options: &ReadOptions,
        notes: &mut Notes,
    ) -> Option<Result<Row, Problem>> {
        Some(self.rows.next(source, options, notes)?.map(|row| {
            let (columns, extra) = self.rows.others(&row);
            (row.line, columns, extra, row)
        }))
    }

    pub fn board(
        &self,
        row: &Fields,
        alphabet: &Alphabet,
        options: &ReadOptions,
        stated: RuleOptions,
        notes: &mut Notes,
    ) -> Result<Board, Problem> {
        let Rows { picked, width, .. } = &self.rows;
        let Holds::Cell(sequence) = &self.holds else {
            self.rows.check_width(row, picked.end)?;
            return block(row, picked.clone(), options)?.board(alphabet, options, stated, notes);
        };
        // A field too few shifts the cells; among numbers, nothing else would show it.
        let enough = match (self.blank_is_empty, alphabet.is_numeric()) {
            (true, _) => (picked.start + 1).max(2),
            (false, true) => *width,
            (false, false) => picked.end,
        };
        self.rows.check_width(row, enough)?;
        let mut marks = Marks::new(alphabet);
        if let Some(&column) = sequence.iter().find(|&&column| !marks.push(row.get(column))) {
            let place = Place { column: Some(column + 1), ..Place::default() };
            return Err(alphabet.objection(row.get(column)).at(place));
        }
        let (codes, remarks) = marks.finish()?;
        remarks.tell(notes);
        Shaper { rules: options.rules.or(stated), order: options.order, may_grow: false }
            .flat(codes)
    }
}
