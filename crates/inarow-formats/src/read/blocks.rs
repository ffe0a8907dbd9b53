//! Cuts an input that is no table into blocks, and decides what becomes of the text between them.

use std::collections::VecDeque;

use super::block::Block;
use super::detect;
use super::grid::{Syntax, unquoted};
use super::lines::moves::looks_like_moves;
use super::lines::{
    is_prose, is_remark, is_separator, is_stroke, labels, plain, without_last_comma,
};
use super::list::{self, Cursor};
use super::marks::{Symbol, characters};
use super::nested;
use super::options::ReadOptions;
use super::run::{self, Run};
use super::source::{LOOK_AHEAD_RECORDS, Line, Source};
use crate::Notes;
use crate::names::quoted;
use crate::options::RuleOptions;
use crate::problem;
use crate::problem::{Hint, Problem};

/// What the lines up to the next empty one have been found to be.
#[derive(Clone, Copy, Default)]
enum Mode {
    #[default]
    Open,
    /// A board each; and whether their spaces are gaps.
    Flat(bool),
    /// Grids of this many rows, with nothing between them.
    Stacked(usize),
}

#[derive(Default)]
pub(super) struct Blocks {
    mode: Mode,
    lists: Cursor,
    /// Whether the last board took several lines. Prose is skipped only beside such boards.
    after_grid: Option<bool>,
    /// Prose that came before any board.
    waiting: Vec<Line>,
    last_skipped: Option<Line>,
    ready: VecDeque<Result<Block, Problem>>,
}

impl Blocks {
    /// Whether the next block will begin on the next line.
    pub fn is_between_lines(&self) -> bool {
        self.lists.is_done() && self.ready.is_empty()
    }

    pub fn next(
        &mut self,
        source: &mut Source<'_>,
        options: &ReadOptions,
        notes: &mut Notes,
    ) -> Option<Result<Block, Problem>> {
        while self.ready.is_empty() {
            let tall = self.lists.has_several_lines;
            if let Some((line, item)) = self.lists.next(|item| nested::collection(item, options)) {
                let block = nested::block(line, item, options, notes);
                let block =
                    block.map(|block| nested::with_printed_rows(block, source, &options.rules));
                let printed = block
                    .as_ref()
                    .is_ok_and(|it| it.rows.last().is_some_and(|row| row.number > line));
                self.add(block, tall || printed, notes);
            } else if let Some(line) = source.next_line() {
                match line {
                    Ok(line) => self.take_line(line, source, options, notes),
                    Err(problem) => self.ready.push_back(Err(problem)),
                }
            } else {
                self.ready.extend(self.waiting.drain(..).map(|line| Err(not_a_board(&line))));
                break;
            }
        }
        self.ready.pop_front()
    }

    fn take_line(
        &mut self,
        mut line: Line,
        source: &mut Source<'_>,
        options: &ReadOptions,
        notes: &mut Notes,
    ) {
        let (number, cells) = (line.number, options.cells.as_ref());
        let text = without_last_comma(&line.text);
        if text.is_empty() {
            self.mode = Mode::Open;
        } else if let Some(start) = list::start(text, cells) {
            line.text.drain(..start);
            match list::gather(source, line) {
                Ok(whole) => self.lists = Cursor::new(whole),
                Err(problem) => self.add(Err(problem), false, notes),
            }
        } else if let Some(board) = board_before_verdict(text) {
            notes.routine("verdict", || {
                problem!(Skipped, "earlier verdicts are skipped, with their rules")
            });
            self.add(Block::of_text(number, board), false, notes);
        } else if is_remark(text, cells) {
            notes.once("remark", || {
                problem!(Skipped, "comments and captions are skipped, such as {}", quoted(text))
                    .on_line(number)
            });
            self.last_skipped = Some(line).filter(|line| !line.text.contains([':', '`']));
        } else if is_prose(text, cells) || looks_like_moves(text) {
            self.add_prose(line, notes);
        } else if text.contains('/') || text.contains("\\n") {
            let text = if text.contains(['"', '\'']) { unquoted(text) } else { text };
            self.add(Block::of_text(number, text), false, notes);
        } else if let Mode::Stacked(rows) = self.mode {
            let rest =
                (1..rows).map_while(|_| source.next_line_if(|text| run::continues(text, cells)));
            let rows =
                [line].into_iter().chain(rest).map(|line| Line { text: plain(line.text), ..line });
            self.add(
                Ok(Block { exact: true, ..Block::new(number, rows.collect(), Syntax::Text) }),
                true,
                notes,
            );
        } else if matches!(self.mode, Mode::Flat(_))
            || is_canonical(text, &options.rules)
            || self.after_grid == Some(false) && is_junk(text, options)
        {
            let gaps = matches!(self.mode, Mode::Flat(true));
            if !text.trim().is_empty() || run::cells_if_flat(text, options, gaps).is_some() {
                let rows = vec![Line { number, text: plain(text.into()) }];
                self.add(
                    Ok(Block { gaps, flat: true, ..Block::new(number, rows, Syntax::Text) }),
                    false,
                    notes,
                );
            }
        } else {
            self.take_run(line, source, options, notes);
        }
    }

    fn take_run(
        &mut self,
        first: Line,
        source: &mut Source<'_>,
        options: &ReadOptions,
        notes: &mut Notes,
    ) {
        let above = self.last_skipped.take().filter(|line| line.number + 1 == first.number);
        let is_first = self.after_grid.is_none() && self.waiting.is_empty();
        match run::read(first, source, options, notes) {
            Run::Spacing => {}
            Run::Aside(line) => self.add_prose(line, notes),
            Run::Flat { gaps } => self.mode = Mode::Flat(gaps),
            Run::Stacked { rows } => self.mode = Mode::Stacked(rows),
            Run::Unclear(problem) => self.add(Err(problem), true, notes),
            Run::Grid(mut block) => {
                let below = source
                    .line_ahead(0)
                    .and_then(Result::ok)
                    .filter(|line| !line.text.trim().is_empty());
                let is_caption = |line: &&Line| {
                    line.text.trim_end().ends_with(':') || line.text.starts_with("```")
                };
                let tall = block.rows.len() > 1;
                block.flat = !tall && (!is_first || below.is_some());
                block.beside.extend(
                    above
                        .into_iter()
                        .chain(below.filter(|line| !is_caption(line)).cloned())
                        .filter(|_| tall),
                );
                self.add(Ok(block), tall, notes);
            }
        }
    }

    fn add(&mut self, block: Result<Block, Problem>, is_grid: bool, notes: &mut Notes) {
        self.after_grid = Some(is_grid);
        std::mem::take(&mut self.waiting).into_iter().for_each(|line| self.add_prose(line, notes));
        self.ready.push_back(block);
    }

    fn add_prose(&mut self, line: Line, notes: &mut Notes) {
        if self.waiting.len() == LOOK_AHEAD_RECORDS {
            self.after_grid = Some(false);
            self.ready.extend(self.waiting.drain(..).map(|line| Err(not_a_board(&line))));
        }
        let line = Line { text: line.text.chars().take(1 << 14).collect(), ..line };
        let is_ours = line.text.starts_with("Rules: ") || notes.has("prose");
        match self.after_grid {
            None => self.waiting.push(line.clone()),
            Some(true) => {
                let problem = || {
                    problem!(
                        Skipped,
                        "text beside a grid is skipped, such as {}",
                        quoted(&line.text)
                    )
                    .on_line(line.number)
                };
                let routine = is_ours || is_verdict(&line.text);
                if routine {
                    notes.routine("verdict", || {
                        problem!(Skipped, "earlier verdicts are skipped, with their rules")
                    })
                } else {
                    notes.once("prose", problem)
                }
            }
            Some(false) => self.ready.push_back(Err(not_a_board(&line))),
        }
        self.last_skipped = Some(line);
    }
}

fn not_a_board(line: &Line) -> Problem {
    let is_game = detect::starts_record(&line.text) || looks_like_moves(&line.text);
    let hint = if is_game { Hint::Replay } else { Hint::Cells };
    problem!(Format[hint], "{} is not a board", quoted(&line.text)).on_line(line.number)
}

/// Whether a line is a whole sentence of the kind that follows a judged board.
fn is_verdict(line: &str) -> bool {
    let heads = [
        "Impossible: ",
        "Undecided: ",
        "Illegal: ",
        "Forbidden to ",
        "Record: ",
        "Claim: ",
        "Rules: ",
    ];
    let outcomes = [" wins on ", " wins by ", "Both have a line", "A draw:", "Nobody has won"];
    line.ends_with('.')
        && (heads.iter().any(|head| line.starts_with(head))
            || outcomes.iter().any(|it| line.contains(it)))
}

/// The board in a line that has its verdict after it, as one of many is printed.
fn board_before_verdict(line: &str) -> Option<&str> {
    let (start, _) = line.split_once("  ").filter(|(_, rest)| rest.contains(" Rules: "))?;
    start
        .rsplit(' ')
        .next()
        .filter(|board| !board.is_empty() && board.bytes().all(|byte| b"XO./".contains(&byte)))
}

/// Whether a line is one canonical board of the size given, which can be answered at once.
pub(super) fn is_canonical(line: &str, rules: &RuleOptions) -> bool {
    rules.size().is_some_and(|(rows, cols)| rows.checked_mul(cols) == Some(line.len()))
        && line.bytes().all(|byte| b"XO.".contains(&byte))
}

/// Whether a line among one-line boards can be no part of a grid, so that its answer need not wait.
fn is_junk(line: &str, options: &ReadOptions) -> bool {
    line.is_ascii()
        && !line.contains(is_separator)
        && !is_stroke(line)
        && options.cells.is_none()
        && labels::across(line).is_none()
        && characters(line).any(|token| Symbol::of(token) == Symbol::Unknown)
}
