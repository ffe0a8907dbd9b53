//! Rows of a table or JSON Lines that differ only in their marks, and in values that cannot bear on the
//! verdict.
//!
//! ```text
//! {"id": 17, "board": ["X", null, "O", …], "k": 3}
//! ───────vv────────────ccc──cccc──ccc─────────────     ─ the same   v any value   c a mark
//! ```

use inarow::{Board, Rules};

use crate::cut::{Holds, Table, is_total};
use crate::extra::same_name;
use crate::lex::brackets::{self, Node, value};
use crate::marks::{Alphabet, Symbol, fits_only_minus_one_as_empty};
use crate::options::{Columns, Order, ReadOptions};
use crate::stated;

/// The parts of a line that may differ in the next.
#[derive(Default)]
pub(super) struct Slots<'a> {
    /// In the order in which they are written on a board.
    cells: Vec<&'a str>,
    /// Each with the bytes that end it.
    values: Vec<(&'a str, &'static [u8])>,
    /// The cells are the fields of a table.
    are_fields: bool,
}

/// A cell with its place on the board, or a value with the bytes that end it.
#[derive(Clone, Copy)]
enum Slot {
    Cell(usize),
    Value(&'static [u8]),
}

const QUOTED: &[u8] = b"\"'\\\r\n";
const FIELD: &[u8] = b"\"'\r\n,;\t@%#";
const BARE: &[u8] = b"\"'\\\r\n,;\t :()[]{}";

impl<'a> Slots<'a> {
    pub fn of_row(line: &'a str, table: &Table) -> Option<Self> {
        let delimiter = Some(table.splitter.delimiter).filter(|it| ",;\t".contains(*it))?;
        let fields = Vec::from_iter(line.split(delimiter));
        let inside = |field: &'a str| match field.strip_prefix('"') {
            Some(rest) => Some((rest.strip_suffix('"').filter(|it| !it.contains('"'))?, QUOTED)),
            None => Some((field, FIELD)).filter(|_| !field.contains('"')),
        };
        let insides: Vec<_> = fields.iter().copied().map(inside).collect::<Option<_>>()?;
        (fields.len() == table.width).then_some(())?;
        let mut slots = Self::default();
        let others = table.others().zip(&table.other_names);
        slots
            .values
            .extend(others.filter(|it| !stated::is_statement(it.1)).map(|it| insides[it.0]));
        match &table.holds {
            Holds::Cell(sequence) => {
                (slots.cells, slots.are_fields) =
                    (sequence.iter().map(|&at| fields[at]).collect(), true)
            }
            Holds::Text if table.picked.len() == 1 => {
                slots.add_text(insides[table.picked.start].0)?
            }
            Holds::Text => return None,
        }
        Some(slots)
    }

    pub fn of_list(line: &'a str, options: &ReadOptions) -> Option<Self> {
        let key = if let Some(Columns::Named(name)) = &options.columns { name } else { "board" };
        let mut slots = Self::default();
        (brackets::items(line).count() == 1).then_some(())?;
        let Node::Object(inside) = value(line) else {
            slots.add_list(line)?;
            // A short list may be one row of a board.
            return options.rules.is_whole_board(slots.cells.len()).then_some(slots);
        };
        for (name, item) in brackets::entries(inside).filter(|it| !stated::is_statement(&it.0)) {
            let quoted = item.strip_prefix(['"', '\'']).and_then(|it| it.strip_suffix(['"', '\'']));
            match (same_name(&name, key) && slots.cells.is_empty(), quoted) {
                (true, Some(text)) => slots.add_text(text)?,
                (true, None) => slots.add_list(item)?,
                (false, Some(text)) => slots.values.push((text, QUOTED)),
                (false, None) if item.contains(['[', '{', '(']) => {}
                (false, None) => slots.values.push((item, BARE)),
            }
        }
        Some(slots)
    }

    /// A character a cell, with or without slashes. Other punctuation stays with the full reader.
    fn add_text(&mut self, text: &'a str) -> Option<()> {
        text.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"._-/".contains(&byte)).then(
            || self.cells.extend((0..text.len()).map(|at| &text[at..=at]).filter(|&it| it != "/")),
        )
    }

    fn add_list(&mut self, item: &'a str) -> Option<()> {
        let inside = item.strip_prefix('[')?.strip_suffix(']').filter(|it| it.contains(','))?;
        brackets::items(inside).try_for_each(|item| match item.starts_with('[') {
            true => self.add_list(item),
            false => {
                self.cells.push(item);
                Some(())
            }
        })
    }
}

/// Up to eight bytes, to be compared at once.
#[derive(Clone, Copy)]
struct Word {
    bytes: u64,
    mask: u64,
    length: usize,
}

impl Word {
    fn new(text: &[u8]) -> Self {
        let pack =
            |byte: fn(u8) -> u8| text.iter().rfold(0, |word, &it| word << 8 | u64::from(byte(it)));
        Self { bytes: pack(|byte| byte), mask: pack(|_| 0xff), length: text.len() }
    }

    #[inline(always)]
    fn starts(self, word: u64) -> bool {
        word & self.mask == self.bytes
    }
}

enum Part {
    Same(Word),
    /// The cell's place on the board; and empty, X and O, each with what follows it.
    Cell(usize, [Word; 3]),
    /// Which bytes end it, and the least length.
    Value(Box<[bool; 256]>, usize),
}

pub(super) struct Template {
    rules: Rules,
    parts: Vec<Part>,
    /// A row with nothing in it may be no board.
    needs_mark: bool,
    is_signed: bool,
}

impl Template {
    /// The template of a `line` that was read as `board`, if that shows all three marks, each in one
    /// spelling whose meaning no other mark could change.
    pub fn new(
        (line, ending): (&str, &str),
        slots: &Slots<'_>,
        board: &Board,
        alphabet: &Alphabet,
        order: Order,
    ) -> Option<Self> {
        let rules = board.rules();
        let is_flat = slots.are_fields || order != Order::ColumnsUp;
        (is_flat && slots.cells.len() == rules.cell_count()).then_some(())?;
        let cells = rules.cells().map(|cell| slots.cells[order.place_of(cell, rules)]);
        let mut spellings = [None; 3];
        for (token, &code) in cells.clone().zip(board.codes()) {
            (*spellings[usize::from(code)].get_or_insert(token) == token).then_some(())?;
        }
        let spellings = [spellings[0]?, spellings[1]?, spellings[2]?];
        let marks = spellings.map(|token| token.trim().trim_matches(['"', '\'']));
        let is_settled = |(code, mark): (u8, &str)| match Symbol::of(mark.trim()) {
            Symbol::Blank => code == 0,
            _ => {
                alphabet.plain_code(mark) == Some(code) && (mark.len() == 1 || !mark.ends_with('.'))
            }
        };
        let longest = spellings.map(str::len).into_iter().max().filter(|&length| length < 8)?;
        (spellings.concat().is_ascii() && (0..).zip(marks).all(is_settled)).then_some(())?;

        let span = |part: &str| {
            let start = part.as_ptr().addr() - line.as_ptr().addr();
            start..start + part.len()
        };
        let values = slots.values.iter().map(|&(text, ends)| (span(text), Slot::Value(ends)));
        let mut spans = Vec::from_iter(cells.map(span).zip((0..).map(Slot::Cell)).chain(values));
        spans.sort_by_key(|(span, _)| span.start);
        let text = [line, ending].concat().into_bytes();
        let same = |text: &[u8]| Vec::from_iter(text.chunks(8).map(Word::new).map(Part::Same));
        let mut parts = same(&text[..spans[0].0.start]);
        for (index, (span, slot)) in spans.iter().enumerate() {
            let mut after =
                &text[span.end..spans.get(index + 1).map_or(text.len(), |it| it.0.start)];
            parts.push(match *slot {
                Slot::Cell(place) => {
                    let next = after.split_off(..after.len().min(8 - longest))?;
                    Part::Cell(
                        place,
                        spellings.map(|it| Word::new(&[it.as_bytes(), next].concat())),
                    )
                }
                Slot::Value(ends) => {
                    let table = std::array::from_fn(|byte| ends.contains(&(byte as u8)));
                    Part::Value(Box::new(table), usize::from(ends == BARE))
                }
            });
            parts.extend(same(after));
        }
        let needs_mark = slots.are_fields && marks[0].trim().is_empty();
        Some(Self { rules, parts, needs_mark, is_signed: alphabet.is_signed() })
    }

    /// Appends the cells of the lines that match from the start of `text`, and says how many bytes and
    /// lines those were.
    pub fn read(&self, text: &[u8], cells: &mut Vec<u8>) -> (usize, usize) {
        let (mut at, mut lines, mut board) = (0, 0, vec![0; self.rules.cell_count()]);
        while let Some(end) = self.read_line(text, at, &mut board) {
            cells.extend_from_slice(&board);
            (at, lines) = (end, lines + 1);
        }
        (at, lines)
    }

    #[inline(always)]
    fn read_line(&self, text: &[u8], start: usize, board: &mut [u8]) -> Option<usize> {
        let (mut at, mut fits) = (start, true);
        for part in &self.parts {
            let rest = text.get(at..)?;
            let word = u64::from_le_bytes(*rest.first_chunk()?);
            at += match part {
                Part::Same(same) => {
                    fits &= same.starts(word);
                    same.length
                }
                Part::Cell(place, spellings) => {
                    let [empty, x, o] = spellings.map(|spelling| spelling.starts(word));
                    let code = usize::from(x & !o) + 2 * usize::from(o);
                    fits &= empty | x | o;
                    board[*place] = code as u8;
                    spellings[code].length
                }
                Part::Value(ends, least) => {
                    let length = rest.iter().position(|&byte| ends[usize::from(byte)])?;
                    let may_be_total = at <= start + 1 && !rest[0].is_ascii_digit();
                    fits &= length >= *least
                        && !(may_be_total && is_total(&String::from_utf8_lossy(&rest[..length])));
                    length
                }
            };
        }
        fits &= !(self.is_signed && fits_only_minus_one_as_empty(board));
        (fits && !(self.needs_mark && board.iter().all(|&code| code == 0))).then_some(at)
    }
}
