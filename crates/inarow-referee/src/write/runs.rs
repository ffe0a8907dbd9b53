//! A line for each of many small boards. There are so few such boards that each is judged and worded once,
//! and after that only its line number is written.

use std::io::{self, Write};
use std::sync::Arc;

use inarow::{Board, Rules};
use inarow_formats::{Run, Stated};

use crate::verdict::Verdict;

/// Writes the verdicts of the runs of one input.
#[derive(Debug)]
pub struct RunWriter {
    source: Option<Arc<str>>,
    /// What the texts are for.
    subject: Option<(Rules, Stated)>,
    /// What stands before the line number, if one is written.
    head: Option<Vec<u8>>,
    /// What stands after it, by the board's base-3 key.
    tails: Vec<Box<[u8]>>,
}

impl RunWriter {
    pub(crate) const MOST_CELLS: usize = 9;

    /// For the input of this name.
    pub fn new(source: Option<Arc<str>>) -> Self {
        Self { source, subject: None, head: None, tails: Vec::new() }
    }

    /// Writes what `write` would for each board's verdict.
    pub fn write(
        &mut self,
        out: &mut impl Write,
        run: &Run,
        write: impl Fn(&mut Vec<u8>, &Verdict) -> io::Result<()>,
    ) -> io::Result<()> {
        let text = |codes: &[u8], line| {
            let board = Board::from_codes(codes, run.rules).map_err(io::Error::other)?;
            let (verdict, mut text) = (Verdict::of_stated_board(board, &run.stated), Vec::new());
            write(&mut text, &Verdict { source: self.source.clone(), line, ..verdict })
                .map(|()| text)
        };
        let (size, subject) = (run.rules.cell_count(), Some((run.rules, run.stated.clone())));
        if self.subject != subject {
            let [one, other] = [text(&run.cells[..size], 1)?, text(&run.cells[..size], 2)?];
            let place = one.iter().zip(&other).position(|(this, that)| this != that);
            self.head = place.map(|place| one[..place].into());
            (self.subject, self.tails) = (subject, vec![Box::default(); 3usize.pow(size as u32)]);
        }
        let mut digits = itoa::Buffer::new();
        for (line, codes) in (run.line..).zip(run.cells.chunks_exact(size)) {
            let tail =
                &mut self.tails[codes.iter().fold(0, |key, &code| 3 * key + usize::from(code))];
            if tail.is_empty() {
                *tail =
                    text(codes, 1)?[self.head.as_ref().map_or(0, |head| head.len() + 1)..].into();
            }
            if let Some(head) = &self.head {
                out.write_all(head)?;
                out.write_all(digits.format(line).as_bytes())?;
            }
            out.write_all(tail)?;
        }
        Ok(())
    }
}
