//! The boards of one input: a table, or else blocks.

use std::collections::VecDeque;

use inarow::{Board, Opening, Rules};

use super::array::Array;
use super::block::Block;
use super::blocks::{self, Blocks};
use super::grid::Syntax;
use super::input::Input;
use super::lines::{is_prose, is_separator};
use super::marks::{Alphabet, Ballot, Family};
use super::options::ReadOptions;
use super::repeat::Pattern;
use super::source::{LOOK_AHEAD_BYTES, LOOK_AHEAD_RECORDS, Source};
use super::table::{self, BoardTable};
use super::template::{Slots, Template};
use super::{detect, list, stated};
use crate::extra::Extra;
use crate::options::RuleOptions;
use crate::problem::{Hint, Problem};
use crate::{Notes, Record, Stated};
use crate::{problem, refuse};

/// Reads the boards of one input, in bounded memory: grids, lists and tables, in UTF-8 or UTF-16,
/// gzipped or not. A record that cannot be read costs no other its place, and an input with no
/// board at all yields one error.
pub struct BoardReader<'a> {
    source: Source<'a>,
    pub(crate) options: ReadOptions,
    pub(crate) notes: Notes,
    stage: Stage,
    alphabet: Option<Alphabet>,
    /// Blocks read ahead to decide the alphabet.
    ahead: VecDeque<Result<Block, Problem>>,
    pattern: Option<Pattern>,
    template: Option<Template>,
    /// The line, board and opening of the last record, if a template is wanted and may be made of it.
    model: Option<(u64, Board, Opening)>,
    /// After so many records, templates are worth trying.
    templates_from: u64,
    records: u64,
    /// If every board so far was one run of cells: how many each had.
    flat_cells: Option<usize>,
}

/// The records that are read in full after a template has failed.
const PAUSE: u64 = 32;

enum Stage {
    Start,
    Array(Array),
    Table(BoardTable),
    Blocks(Blocks),
    End,
}

impl<'a> BoardReader<'a> {
    pub(crate) fn of(input: Input<'a>, options: ReadOptions) -> Self {
        Self {
            source: input.source,
            alphabet: options.cells.clone().map(Alphabet::own),
            options,
            notes: Notes::default(),
            stage: input.array.map_or(Stage::Start, Stage::Array),
            ahead: VecDeque::new(),
            pattern: None,
            template: None,
            model: None,
            templates_from: u64::MAX,
            records: 0,
            flat_cells: None,
        }
    }

    /// The spellings of empty, X and O, if they are numbers and so have one spelling each.
    pub(crate) fn numbers(&self) -> Option<[&str; 3]> {
        self.alphabet.as_ref().filter(|alphabet| alphabet.is_numeric()).map(Alphabet::spellings)
    }

    /// The fast path for counting. Appends the codes of some of the coming boards, if they are
    /// written just as the last was and so have its rules. It never waits for input.
    pub(crate) fn read_more_like_last(&mut self, cells: &mut Vec<u8>) -> Option<(Rules, Opening)> {
        if let Some(pattern) = &self.pattern {
            self.records += self.source.take_buffered(|text| pattern.read(text, cells));
            return Some((pattern.rules, pattern.opening));
        }
        self.templates_from = if self.templates_from == u64::MAX { 0 } else { self.templates_from };
        let (number, board, opening) = self.model.take()?;
        // Lines that are seldom alike must not pay for a template each. An uneven pause cannot fall
        // into step with a file, and always pick a line that makes no model.
        self.templates_from = self.records + PAUSE + self.records.count_ones() as u64;
        let line = self.source.last_line(number).filter(|line| line.0.len() < 1 << 15)?;
        let slots = match &self.stage {
            Stage::Table(table) => Slots::of_row(line.0, table),
            _ => Slots::of_list(line.0, &self.options),
        };
        let (alphabet, order) = (self.alphabet.as_ref()?, self.options.order);
        let fresh = Template::new(line, &slots?, (&board, opening), alphabet, order);
        self.template = fresh.or(self.template.take());
        let template = self.template.as_ref()?;
        self.records += self.source.take_buffered(|text| template.read(text, cells));
        if cells.len() > 100 {
            self.templates_from = 0;
        }
        Some((template.rules, template.opening))
    }

    /// Whether a line is so plainly one board that it can be answered without looking further.
    fn is_plain(line: &str, options: &ReadOptions) -> bool {
        let lettered =
            line.contains(['X', 'O', 'x', 'o']) || line.bytes().all(|b| b.is_ascii_punctuation());
        let alone = line.is_ascii()
            && !line.contains(is_separator)
            && !is_prose(line, options.cells.as_ref());
        line.contains('/') && lettered && alone || blocks::is_canonical(line, &options.rules)
    }

    fn start(&mut self) -> Result<Stage, Problem> {
        let Self { source, options, notes, .. } = self;
        detect::refuse_binary(source)?;
        let lines =
            source.look_ahead(|line| !line.trim().is_empty() && !table::is_preamble(line, options));
        let first = lines.last().map_or("", |line| &line.text);
        if detect::starts_record(first)
            || first.trim() == "(" && lines.len() == 1 && {
                source
                    .line_ahead(1)
                    .and_then(Result::ok)
                    .is_some_and(|line| line.text.trim_start().starts_with(';'))
            }
        {
            refuse!(Format[Hint::Replay], "this is the record of a game, not a board");
        }
        let lines =
            source.look_ahead(|line| !line.trim().is_empty() && !table::is_preamble(line, options));
        let first = lines.last().map_or("", |line| &line.text);
        let is_list = list::start(first, options.cells.as_ref()).is_some();
        if options.columns.is_none()
            && (is_list || !options.picks_columns() && Self::is_plain(first, options))
        {
            return Ok(Stage::Blocks(Blocks::default()));
        }
        let Some((table, alphabet)) = table::open_boards(source, options, notes)? else {
            return Ok(Stage::Blocks(Blocks::default()));
        };
        self.alphabet = Some(alphabet);
        Ok(Stage::Table(table))
    }

    fn next_block(&mut self) -> Option<Result<Block, Problem>> {
        let Stage::Blocks(blocks) = &mut self.stage else { return None };
        blocks.next(&mut self.source, &self.options, &mut self.notes)
    }

    /// Decides the alphabet from `first` and the blocks after it. An empty canonical board decides
    /// nothing.
    fn decide_alphabet(&mut self, first: &Block) -> Option<Alphabet> {
        if first.syntax == Syntax::Slashed || first.syntax == Syntax::Text && first.rows.len() == 1
        {
            let line = Vec::from_iter(first.rows.iter().map(|row| row.text.as_str())).join("/");
            if Self::is_plain(&line, &self.options) {
                return line.contains(char::is_alphabetic).then(|| Alphabet::of(Family::Letters));
            }
        }
        let (mut ballot, mut bytes) = (Ballot::default(), first.bytes());
        first.vote(&mut ballot);
        while self.ahead.len() < LOOK_AHEAD_RECORDS
            && bytes < LOOK_AHEAD_BYTES
            && let Some(block) = self.next_block()
        {
            if let Ok(block) = &block {
                block.vote(&mut ballot);
                bytes += block.bytes();
            }
            self.ahead.push_back(block);
        }
        Some(ballot.decide())
    }

    fn read_block(&mut self, mut block: Block) -> Record<Board> {
        if self.alphabet.is_none() {
            self.alphabet = self.decide_alphabet(&block);
        }
        let letters = Alphabet::of(Family::Letters);
        let alphabet = self.alphabet.as_ref().unwrap_or(&letters);
        let Self { options, notes, .. } = self;
        let extra = std::mem::take(&mut block.extra);
        let record = record(block.line, extra, options, |stated| {
            block.board(alphabet, options, stated, notes)
        });
        if let (Ok(board), true) = (&record.content, self.is_between_lines()) {
            self.pattern = Pattern::of(&block, board.rules(), &self.options, alphabet);
        }
        self.count(&record, block.rows.len() == 1 && record.extra.entries.is_empty());
        record
    }

    /// Whether the next record will begin on the next line, with the alphabet settled.
    fn is_between_lines(&self) -> bool {
        let is_pending = matches!(&self.stage, Stage::Blocks(blocks) if !blocks.is_between_lines());
        self.ahead.is_empty() && self.alphabet.is_some() && !is_pending
    }

    fn count(&mut self, record: &Record<Board>, is_flat: bool) {
        // A claim or a stated turn needs a verdict of its own.
        let is_bare = self.options.claim.is_none() && record.stated.turn.is_none();
        if self.records >= self.templates_from && is_bare && self.is_between_lines() {
            let model = |board: &Board| (record.line, board.clone(), record.stated.opening);
            self.model = record.content.as_ref().ok().map(model);
        }
        let cells =
            record.content.as_ref().ok().filter(|_| is_flat).map(|board| board.codes().len());
        self.flat_cells = cells.filter(|_| self.records == 0 || cells == self.flat_cells);
    }

    fn read(&mut self) -> Option<Record<Board>> {
        (self.pattern, self.model) = (None, None);
        let Self { source, options, notes, alphabet, .. } = self;
        match &mut self.stage {
            Stage::Start => match self.start() {
                Ok(stage) => {
                    self.stage = stage;
                    self.read()
                }
                Err(problem) => {
                    self.stage = Stage::End;
                    Some(Record::failed(problem))
                }
            },
            Stage::Array(array) => {
                let alphabet = alphabet.get_or_insert_with(|| array.alphabet());
                let record =
                    record(1, Extra::default(), options, |_| array.board(alphabet, options, notes));
                self.stage = Stage::End;
                Some(record)
            }
            Stage::Table(table) => {
                let (line, columns, extra, row) = match table.next_row(source, options, notes)? {
                    Ok(parts) => parts,
                    Err(problem) => return Some(Record::failed(problem)),
                };
                let alphabet = alphabet.as_ref()?;
                let record = record(line, extra, options, |stated| {
                    table.board(&row, alphabet, options, stated, notes)
                });
                let is_flat = table.rows.header.is_none() && columns.is_empty();
                self.count(&record, is_flat);
                Some(record)
            }
            Stage::Blocks(_) => {
                Some(match self.ahead.pop_front().or_else(|| self.next_block())? {
                    Ok(block) => self.read_block(block),
                    Err(problem) => Record::failed(problem),
                })
            }
            Stage::End => None,
        }
    }
}

/// Reads a board under the rules that its record states, and adds what else the record says.
fn record(
    line: u64,
    mut extra: Extra,
    options: &ReadOptions,
    read: impl FnOnce(RuleOptions) -> Result<Board, Problem>,
) -> Record<Board> {
    let mut context = Stated::default();
    let board = stated::rules(&mut extra).and_then(|stated| {
        let board = read(stated)?;
        let rules = options.rules.or(stated);
        (context.opening, context.first_is_given) = (rules.opening, rules.first.is_some());
        context.turn = stated::turn(&extra, options);
        if let Some((claim, colours)) = stated::claim(&extra, options)? {
            (context.claim, context.colours) = (Some(claim), colours);
        }
        Ok(board)
    });
    Record { extra, stated: context, ..Record::new(line, board) }
}

impl Iterator for BoardReader<'_> {
    type Item = Record<Board>;

    fn next(&mut self) -> Option<Record<Board>> {
        let Some(mut record) = self.read() else {
            // Lists and long tables are answered before it is known how many lines there are.
            let inferred = self.options.rules.size().is_none() && !self.options.picks_columns();
            if let Some(side) =
                self.flat_cells.filter(|&cells| inferred && cells as u64 == self.records)
            {
                self.notes.once("square", || {
                    problem!(
                        Assumed[Hint::Size],
                        "each line was read as a board, but all may be one of {side}×{side}"
                    )
                });
            }
            let nothing = std::mem::replace(&mut self.records, u64::MAX) == 0;
            return nothing.then(|| Record::failed(problem!(Format, "no board found")));
        };
        self.records += 1;
        record.stated.colours |= self.alphabet.as_ref().is_some_and(Alphabet::has_colours);
        Some(record)
    }
}
