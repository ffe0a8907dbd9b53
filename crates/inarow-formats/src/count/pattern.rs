//! Lines of one byte a cell.

use inarow::Rules;

use crate::marks::Alphabet;

const NO_MARK: u8 = 0x80;

/// A line of one byte a cell, in reading order, with or without slashes.
pub(super) struct Pattern {
    rules: Rules,
    /// The cells between one slash, or line end, and the next.
    part: usize,
    codes: [u8; 256],
}

impl Pattern {
    /// The pattern of a line that was read as a board with `rules`, if it is of this plain kind.
    pub fn of(line: &str, rules: Rules, alphabet: &Alphabet) -> Option<Self> {
        let part = if line.contains('/') { rules.cols() } else { rules.cell_count() };
        // Other punctuation stays with the full reader, and so do dashes that may be a rule.
        let is_usable = |byte: u8| {
            byte.is_ascii_alphanumeric()
                || byte == b'.'
                || b"_-".contains(&byte) && line.contains(char::from(byte))
        };
        let code = |byte: u8| {
            alphabet.plain_code(str::from_utf8(&[byte]).ok().filter(|_| is_usable(byte))?)
        };
        let is_plain = line.split('/').count() * part == rules.cell_count()
            && line
                .split('/')
                .all(|row| row.len() == part && row.bytes().all(|byte| code(byte).is_some()));
        is_plain.then(|| Self {
            rules,
            part,
            codes: std::array::from_fn(|byte| code(byte as u8).unwrap_or(NO_MARK)),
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
