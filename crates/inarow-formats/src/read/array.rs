//! A board that a program holds as an array, and that was never text.

use inarow::Board;

use super::detect::{self, Extent};
use super::grid::Grid;
use super::marks::{Alphabet, Ballot, Marks, whole_number};
use super::options::ReadOptions;
use super::shape::Shaper;
use crate::Notes;
use crate::problem::{Place, Problem};
use crate::refuse;

pub(super) struct Array {
    pub shape: Vec<usize>,
    pub marks: Vec<String>,
    pub cells: Vec<u8>,
}

impl Array {
    fn tokens(&self) -> impl Iterator<Item = &str> {
        self.cells.iter().map(|&cell| self.marks.get(usize::from(cell)).map_or("?", |it| it.trim()))
    }

    pub fn alphabet(&self) -> Alphabet {
        let mut ballot = Ballot::default();
        ballot.add_cells(self.tokens());
        ballot.decide()
    }

    pub fn board(
        &self,
        alphabet: &Alphabet,
        options: &ReadOptions,
        notes: &mut Notes,
    ) -> Result<Board, Problem> {
        let shape = &self.shape[self.shape.iter().take_while(|&&side| side == 1).count()..];
        let size = shape.iter().try_fold(1usize, |size, &side| size.checked_mul(side));
        let (rows, cols) = match *shape {
            _ if size != Some(self.cells.len()) || self.cells.is_empty() => {
                refuse!(
                    Shape,
                    "an array of shape {:?} and {} cells is no board",
                    self.shape,
                    self.cells.len()
                )
            }
            [] | [_] => (1, self.cells.len()),
            [rows, cols] if detect::extent(rows, cols, &options.rules) != Extent::Many => {
                (rows, cols)
            }
            _ => {
                let bit =
                    |token| whole_number(token).filter(|n| (0..=1).contains(n)).map(|n| n == 1);
                if let (&[a, b, c], Some(bits)) =
                    (shape, self.tokens().map(bit).collect::<Option<Vec<_>>>())
                {
                    detect::refuse_planes([a, b, c], &bits)?;
                }
                refuse!(Shape, "an array of shape {:?} holds more than one board", self.shape)
            }
        };
        let mut marks = Marks::new(alphabet);
        if let Some((at, token)) = self.tokens().enumerate().find(|(_, token)| !marks.push(token)) {
            let (row, cell) = (Some(at / cols + 1).filter(|_| rows > 1), Some(at % cols + 1));
            return Err(alphabet.objection(token).at(Place { row, cell, ..Place::default() }));
        }
        if detect::extent(rows, cols, &options.rules) == Extent::Unclear {
            detect::note_one_board(rows, notes);
        }
        let (codes, remarks) = marks.finish()?;
        let grid = Grid { rows, cols, codes, remarks, filled: false, pitch: None };
        Shaper { rules: options.rules, order: options.order, may_grow: false }
            .board(grid, false, notes)
    }
}
