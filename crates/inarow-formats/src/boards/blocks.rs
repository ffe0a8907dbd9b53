//! Cuts an input that is no table into blocks: the lines that make one board, or a few.

use inarow::Rules;

use super::alphabet::{Alphabet, Ballot, Family};
use super::decor::{self, Row, is_prose, is_remark};
use super::shape::Layout;
use super::split::{Split, spells_empty, unquoted};
use super::{BoardOptions, nested};
use crate::RuleOptions;
use crate::list::{self, Cursor};
use crate::names::quoted;
use crate::record::Notes;
use crate::source::{Failure, Line, MAX_RECORD_BYTES, Source};
use crate::write::{board_before_verdict, is_own_sentence};

/// A grid has at most four lines a row, with its borders, and a few more for labels.
const fn most_lines(rows: usize) -> usize {
    4 * rows + 8
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Syntax {
    /// Lines of the input.
    Text,
    /// The parts of one line, between slashes.
    Slashed,
    /// Strings in a list.
    Strings,
    /// The insides of lists.
    Lists,
}

pub(super) struct Block {
    pub line: u64,
    pub rows: Vec<Line>,
    pub syntax: Syntax,
    pub layout: Layout,
    /// Other lines of the same run have shown that spaces are gaps.
    pub gaps: bool,
    /// The record's own rules.
    pub rules: RuleOptions,
}

impl Block {
    pub fn new(line: u64, rows: Vec<Line>, syntax: Syntax, layout: Layout) -> Self {
        Self { line, rows, syntax, layout, gaps: false, rules: RuleOptions::default() }
    }

    /// A board held in one string: rows between slashes or line ends, or else a flat one.
    pub fn of_text(number: u64, text: &str) -> Result<Self, Failure> {
        let slashed = text.contains('/');
        let text = if slashed { text } else { text.trim_matches('\n') };
        let rows = text.split(if slashed { '/' } else { '\n' });
        if rows.clone().nth(most_lines(Rules::MAX_SIDE)).is_some() {
            return Err(Failure {
                line: number,
                message: format!("the board has more than the limit of {} rows", Rules::MAX_SIDE),
            });
        }
        let rows: Vec<_> =
            rows.map(|row| Line { number, text: decor::plain(row.into()) }).collect();
        let layout = if rows.len() == 1 { Layout::Unknown } else { Layout::Grid };
        Ok(Self::new(number, rows, if slashed { Syntax::Slashed } else { Syntax::Strings }, layout))
    }

    pub fn rows(&self) -> Vec<Row<'_>> {
        self.rows.iter().map(|line| (line.number, line.text.as_str())).collect()
    }

    pub fn bytes(&self) -> usize {
        self.rows.iter().map(|line| line.text.len()).sum()
    }

    pub fn vote(&self, ballot: &mut Ballot) {
        if self.syntax == Syntax::Lists {
            return self
                .rows
                .iter()
                .for_each(|row| ballot.add_cells(list::items(&row.text).map(list::scalar)));
        }
        let bars = self.rows.iter().any(|row| row.text.contains('|'));
        let mut rows = self.rows();
        rows.retain(|row| !decor::is_border(row.1, bars));
        let unlabelled = decor::without_labels(&rows).into_iter().next();
        for (_, text) in unlabelled.map_or(rows, |unlabelled| unlabelled.rows) {
            let blank_field = [",", ";"].iter().any(|delimiter| {
                text.contains(delimiter)
                    && text.split(delimiter).any(|field| field.trim().is_empty())
            });
            let words = text.split(decor::is_separator).filter(|word| !word.is_empty());
            ballot.add_row(words.chain(
                blank_field.then_some("").filter(|_| !text.trim_end().ends_with([',', ';'])),
            ));
        }
    }

    /// Whether more than half of the rows are each as long as a whole board.
    pub fn mostly_flat(&self, rules: &RuleOptions, gaps: bool) -> bool {
        2 * self.rows.iter().filter(|row| is_flat(&row.text, self.syntax, rules, gaps)).count()
            > self.rows.len()
    }
}

pub(super) fn is_flat(line: &str, syntax: Syntax, rules: &RuleOptions, gaps: bool) -> bool {
    let delimiter = ['|', ';', ',', '\t'].into_iter().find(|&c| line.trim().contains(c));
    let splits = match (syntax, delimiter) {
        (Syntax::Lists, _) => &[Split::Items][..],
        (_, Some(delimiter)) => &[Split::Fields(delimiter)],
        _ if gaps => &[Split::Marks, Split::Words],
        _ => &[Split::Characters, Split::Words],
    };
    splits.iter().any(|split| rules.resolve_flat(split.count(line)).is_ok())
}

#[derive(Default)]
pub(super) struct Blocks {
    /// Until the next empty line, each line is a board; and whether its spaces are gaps.
    board_a_line: Option<bool>,
    after_slashes: bool,
    lists: Cursor,
}

impl Blocks {
    /// Whether the last block came out of a list, which may hold more.
    pub fn is_in_list(&self) -> bool {
        !self.lists.is_done()
    }

    pub fn next(
        &mut self,
        source: &mut Source<'_>,
        options: &BoardOptions,
        notes: &mut Notes,
    ) -> Option<Result<Block, Failure>> {
        let cells = options.cells.as_ref();
        loop {
            if let Some((line, item)) = self.lists.next(|item| nested::collection(item, cells)) {
                return Some(
                    nested::block(line, item, cells)
                        .map(|block| with_printed_rows(block, source, &options.rules)),
                );
            }
            let line = match source.next_line()? {
                Ok(line) => line,
                Err(failure) => return Some(Err(failure)),
            };
            let after_slashes = std::mem::take(&mut self.after_slashes);
            let (number, text) = (line.number, line.text.as_str());
            let skipped =
                || format!("line {number}: earlier verdicts are skipped, with their rules");
            if text.is_empty() {
                self.board_a_line = None;
            } else if list::opens(text) {
                match list::gather(source, line) {
                    Ok(whole) => self.lists = Cursor::new(whole),
                    Err(failure) => return Some(Err(failure)),
                }
            } else if is_own_sentence(text.trim()) {
                notes.routine("verdict", skipped);
            } else if let Some(board) = board_before_verdict(text) {
                notes.routine("verdict", skipped);
                return Some(Block::of_text(number, board));
            } else if is_remark(text, cells) {
                notes.once("remark", || {
                    format!(
                        "line {number}: comments and captions are skipped, such as {}",
                        quoted(text)
                    )
                });
            } else if is_prose(text, cells) {
                self.after_slashes = after_slashes;
                let message = format!(
                    "{} is not a board; if these are marks, name them with --cells",
                    quoted(text)
                );
                return Some(Err(Failure { line: number, message }));
            } else if text.contains('/') {
                self.after_slashes = true;
                return Some(Block::of_text(
                    number,
                    if text.contains(['"', '\'']) { unquoted(text) } else { text },
                ));
            } else if self.board_a_line.is_some()
                || is_whole_board(text, &options.rules)
                || after_slashes && is_junk(text, options)
            {
                self.after_slashes = after_slashes;
                let gaps = self.board_a_line.unwrap_or(false);
                if !text.trim().is_empty() || is_flat(text, Syntax::Text, &options.rules, gaps) {
                    let row = Line { number, text: decor::plain(line.text) };
                    return Some(Ok(Block {
                        gaps,
                        ..Block::new(number, vec![row], Syntax::Text, Layout::Flat)
                    }));
                }
            } else if let Some(block) = self.gather(line, source, options) {
                return Some(Ok(block));
            }
        }
    }

    /// The lines up to the next empty one. `None` if they are only spacing, or turn out to be too
    /// many for a grid and are given back.
    fn gather(
        &mut self,
        first: Line,
        source: &mut Source<'_>,
        options: &BoardOptions,
    ) -> Option<Block> {
        let (rules, cells) = (&options.rules, options.cells.as_ref());
        let alphabet = cells.cloned().map_or(Alphabet::of(Family::Stones), Alphabet::own);
        let mut block = Block::new(first.number, Vec::new(), Syntax::Text, Layout::Unknown);
        let (mut bytes, mut widest, mut gaps, mut ruled) = (0, 0, false, false);
        let mut next = Some(first);
        while let Some(Line { number, text }) = next {
            let text = decor::plain(text);
            gaps = gaps || spells_empty(&text, &alphabet);
            ruled = ruled || text.contains('|');
            (bytes, widest) = (bytes + text.len(), widest.max(text.len()));
            block.rows.push(Line { number, text });

            // With k alone given, a grid may have any shape; otherwise it is about as tall as wide.
            let tallest =
                rules.rows.unwrap_or(if rules.k.is_some() { Rules::MAX_SIDE } else { widest });
            let count = block.rows.len();
            let many = count > tallest.saturating_add(8)
                && count.is_power_of_two()
                && block.mostly_flat(rules, gaps)
                && !(ruled && count <= most_lines(widest));
            if many || count > most_lines(Rules::MAX_SIDE) || bytes > MAX_RECORD_BYTES {
                self.board_a_line = Some(gaps);
                source.give_back(block.rows);
                return None;
            }
            // Where spaces can be cells, a line of them is a row.
            next = source.next_line_if(|text| {
                let ends = text.is_empty() || text.trim().is_empty() && (gaps || ruled);
                !(ends
                    || text.contains('/')
                    || list::opens(text)
                    || is_remark(text, cells)
                    || is_prose(text, cells))
            });
        }
        let blank = block.rows.iter().all(|row| row.text.trim().is_empty());
        let board_of_spaces = block.rows.len() >= 3
            && block.rows.iter().all(|row| row.text.len() >= 3)
            || block.mostly_flat(rules, false);
        (!blank || board_of_spaces).then_some(block)
    }
}

/// Whether a line is one canonical board of the size given, which can be answered at once.
pub(super) fn is_whole_board(line: &str, rules: &RuleOptions) -> bool {
    rules.size().is_some_and(|(rows, cols)| rows.checked_mul(cols) == Some(line.len()))
        && line.bytes().all(|byte| b"XO.".contains(&byte))
}

/// Whether a line among boards with slashes can be no part of a grid either.
fn is_junk(line: &str, options: &BoardOptions) -> bool {
    let unknown = |token| super::symbol::Symbol::of(token) == super::symbol::Symbol::Unknown;
    let plain =
        line.is_ascii() && !line.contains(decor::is_separator) && !decor::is_border(line, true);
    plain
        && options.cells.is_none()
        && decor::column_labels(line).is_none()
        && super::symbol::characters(line).any(unknown)
}

/// A short flat list is one row of a board that was printed row by row; this adds the others.
fn with_printed_rows(mut block: Block, source: &mut Source<'_>, rules: &RuleOptions) -> Block {
    let is_row = |inside: &str| !is_flat(inside, Syntax::Lists, rules, false);
    if block.layout != Layout::Flat
        || block.syntax != Syntax::Lists
        || block.rules != RuleOptions::default()
        || !is_row(&block.rows[0].text)
    {
        return block;
    }
    let inside = |line: &str| {
        Some(line.trim().strip_prefix('[')?.trim_end_matches(',').strip_suffix(']')?.to_owned())
            .filter(|inside| !inside.contains(['[', ']']))
    };
    let mut bytes = 0;
    while block.rows.len() < Rules::MAX_SIDE
        && bytes < MAX_RECORD_BYTES
        && let Some(Line { number, text }) =
            source.next_line_if(|line| inside(line).is_some_and(|inside| is_row(&inside)))
    {
        bytes += text.len();
        block.rows.extend(inside(&text).map(|text| Line { number, text }));
        block.layout = Layout::Grid;
    }
    block
}
