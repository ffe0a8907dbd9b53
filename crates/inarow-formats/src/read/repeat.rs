//! The fast path for a long file: lines written just as the last one was need no second thought.

use inarow::{Opening, Rules};

use super::block::Block;
use super::grid::Syntax;
use super::marks::Alphabet;
use super::options::ReadOptions;
use crate::Order;

const NO_MARK: u8 = 0x80;

/// A line of one byte a cell, in reading order, with or without slashes.
pub(super) struct Pattern {
    pub rules: Rules,
    pub opening: Opening,
    /// The cells between one slash, or line end, and the next.
    part: usize,
    codes: [u8; 256],
}

impl Pattern {
    /// The pattern of a block that was read as a board with `rules`, if it is of this plain kind.
    pub fn of(
        block: &Block,
        rules: Rules,
        options: &ReadOptions,
        alphabet: &Alphabet,
    ) -> Option<Self> {
        let part = match block.syntax {
            _ if options.order != Order::Rows || !block.is_whole_line => return None,
            Syntax::Slashed if block.rows.len() == rules.rows() => rules.cols(),
            Syntax::Text if block.flat => rules.cell_count(),
            _ => return None,
        };
        block
            .rows
            .iter()
            .all(|row| row.text.len() == part && row.text.is_ascii() && !row.text.contains(' '))
            .then(|| {
                // Punctuation that other rules of reading look for stays with them.
                let usable = |byte: u8| byte.is_ascii_alphanumeric() || b"._-".contains(&byte);
                let code = |byte: u8| {
                    alphabet.plain_code(str::from_utf8(&[byte]).ok().filter(|_| usable(byte))?)
                };
                Self {
                    rules,
                    opening: options.rules.opening,
                    part,
                    codes: std::array::from_fn(|byte| code(byte as u8).unwrap_or(NO_MARK)),
                }
            })
    }

    /// Appends the cells of the lines that match from the start of `text`, and says how
    /// many bytes and lines those were.
    pub fn read(&self, text: &[u8], cells: &mut Vec<u8>) -> (usize, usize) {
        // Constant sizes let the loop for tic-tac-toe unroll.
        match (self.rules.cell_count(), self.part) {
            (9, 9) => self.read_sized(9, 9, text, cells),
            (9, 3) => self.read_sized(9, 3, text, cells),
            (size, part) => self.read_sized(size, part, text, cells),
        }
    }

    #[inline(always)]
    fn read_sized(
        &self,
        size: usize,
        part: usize,
        text: &[u8],
        cells: &mut Vec<u8>,
    ) -> (usize, usize) {
        let length = size + size / part - 1;
        let ending: &[u8] = if text.get(length) == Some(&b'\r') { b"\r\n" } else { b"\n" };
        let (stride, start) = (length + ending.len(), cells.len());
        cells.resize(start + text.len() / stride * size, 0);
        let mut lines = 0;
        for (line, board) in text.chunks_exact(stride).zip(cells[start..].chunks_exact_mut(size)) {
            let mut fits = line[length] == ending[0] && line[stride - 1] == b'\n';
            let mut all_codes = 0;
            for (index, row) in board.chunks_exact_mut(part).enumerate() {
                let at = index * (part + 1);
                fits &= index == 0 || line[at - 1] == b'/';
                for (code, &byte) in row.iter_mut().zip(&line[at..at + part]) {
                    *code = self.codes[usize::from(byte)];
                    all_codes |= *code;
                }
            }
            if !fits || all_codes >= NO_MARK {
                break;
            }
            lines += 1;
        }
        cells.truncate(start + lines * size);
        (lines * stride, lines)
    }
}
