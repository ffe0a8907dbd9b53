//! Tests somebody's own win check, and finds the smallest board that it gets wrong.

mod pattern;
mod shrink;

use std::collections::HashMap;
use std::io::{self, Write};

use inarow::{Board, Rules, Status};
use inarow_formats::{
    Claim, Input, Problem, ReadOptions, Reader, Subject, printable, problem, refuse,
};
use inarow_solve::Search;
use serde_json::{Value, json};

use crate::options::read_options;
use crate::positions::{Kind, Positions, at_most};
use crate::verdict::Verdict;
use crate::write::Picture;

/// With at most so many positions, every one is tried.
const FEW: f64 = 200e3;
/// Otherwise the random positions have so many cells in all, within these bounds on their number.
const RANDOM_CELLS: usize = 800_000;
const RANDOM_COUNTS: (usize, usize) = (100, 10_000);
/// With more cells, not every line is tried; and with more still, the board is refused.
const MOST_THOROUGH: usize = 400;
const MOST_CELLS: usize = 128 * 128;
/// What programs print for no winner, beside the words of a claim.
const NOTHING: [&str; 2] = ["undefined", "nil"];

/// A board and the answer that a check gave to it.
#[derive(Clone, Debug)]
pub struct Answer {
    /// The board.
    pub board: Board,
    /// The words.
    pub got: String,
    is_right: bool,
}

/// What a test found.
#[derive(Debug)]
pub struct Findings {
    answers: Vec<Answer>,
    /// The wrong answer to the board with the fewest marks that was found.
    pub smallest: Option<Answer>,
}

/// A test of a win check.
#[derive(Debug)]
pub struct Exam {
    rules: Rules,
    seed: u64,
    /// They hold the check's own marks, which its answers may name.
    reading: ReadOptions,
    cells: Value,
    claims: HashMap<String, Claim>,
}

/// Puts boards to the check, and gives its words for each.
pub type Ask<'a, E> = &'a mut dyn FnMut(&[Board]) -> Result<Vec<String>, E>;

impl Exam {
    /// `cells` is null, or holds the check's own empty, X and O.
    pub fn new(rules: Rules, cells: Value, seed: u64) -> Result<Self, Problem> {
        if rules.cell_count() > MOST_CELLS {
            refuse!(
                Limit,
                "a check is tested only up to the limit of {MOST_CELLS} cells, or 128×128"
            );
        }
        let reading =
            read_options([("cells", cells.clone()), ("claim", "answer".into())], Subject::Boards)?;
        Ok(Self { rules, seed, reading, cells, claims: HashMap::new() })
    }

    /// Runs the test. `unreadable` makes an error of an answer that is not understood.
    pub fn run<E>(&mut self, ask: Ask<'_, E>, unreadable: fn(Problem) -> E) -> Result<Findings, E> {
        let (seed, (boards, is_whole)) = (self.seed, self.boards());
        let mut mark = |boards: Vec<Board>| {
            let answers = ask(&boards)?.into_iter().zip(boards);
            answers
                .map(|(got, board)| self.mark(board, got).map_err(unreadable))
                .collect::<Result<Vec<_>, E>>()
        };
        let answers = mark(boards)?;
        let smallest = match shrink::smallest_wrong(&answers) {
            Some(wrong) if !is_whole => Some(shrink::shrink(wrong, seed, &mut mark)?),
            smallest => smallest,
        };
        Ok(Findings { answers, smallest })
    }

    /// The boards to try, and whether they are all that there are.
    fn boards(&self) -> (Vec<Board>, bool) {
        let (cells, mut boards) = (self.rules.cell_count(), Vec::new());
        let is_whole = at_most(self.rules, 0..=cells) <= FEW;
        let count = (RANDOM_CELLS / cells).clamp(RANDOM_COUNTS.0, RANDOM_COUNTS.1);
        for &kind in if is_whole { &[Kind::All][..] } else { &[Kind::Tricky, Kind::Random] } {
            let request = Positions {
                count,
                is_thinned: cells > MOST_THOROUGH,
                ..Positions::of(kind, self.rules, self.seed)
            };
            // Where random play runs out of positions, those that it gave are all that are needed.
            _ = request.generate(&Search::default(), &mut |board, _| {
                boards.push(board.clone());
                true
            });
        }
        boards.sort_by_cached_key(|board| (board.marks().count(), board.codes().to_vec()));
        boards.dedup();
        (boards, is_whole)
    }

    fn mark(&mut self, board: Board, got: String) -> Result<Answer, Problem> {
        if !self.claims.contains_key(&got) {
            let claim = self.read(&got).ok_or_else(|| {
                let got = String::from_iter(printable(&got).chars().take(60));
                problem!(Claim, "the answer \"{got}\" to the board {board} is not X, O, draw or nobody, in any usual words")
            })?;
            self.claims.insert(got.clone(), claim);
        }
        let status = board.status();
        Ok(Answer { is_right: self.claims[&got].status(status) == Some(status), board, got })
    }

    /// An answer means what it would as a claim beside an empty board.
    fn read(&self, answer: &str) -> Option<Claim> {
        let empty = self.cells.get(0).unwrap_or(&json!(".")).clone();
        let answer = if NOTHING.contains(&answer.trim()) { "" } else { answer };
        let record = json!({ "board": vec![vec![empty; 3]; 3], "answer": answer }).to_string();
        let record =
            Reader::new(Input::text(record), Subject::Boards, self.reading.clone()).next()?;
        record.stated.claim.map(|claim| if claim == Claim::Blank { Claim::Nobody } else { claim })
    }
}

impl Answer {
    /// What the answer should have been.
    pub fn expected(&self) -> Status {
        self.board.status()
    }
}

impl Findings {
    fn wrong(&self) -> Vec<&Board> {
        self.answers.iter().filter(|it| !it.is_right).map(|it| &it.board).collect()
    }

    /// Writes `tested`, `wrong`, `smallest` and `pattern`, on one line.
    pub fn write_json(&self, out: &mut impl Write) -> io::Result<()> {
        let smallest = self.smallest.as_ref().map(
            |it| json!({ "board": it.board.to_string(), "expected": it.expected(), "got": it.got }),
        );
        let (tested, wrong, pattern) = (self.answers.len(), self.wrong().len(), self.pattern());
        writeln!(
            out,
            r#"{{"tested":{tested},"wrong":{wrong},"smallest":{},"pattern":{}}}"#,
            json!(smallest),
            json!(pattern)
        )
    }

    /// Writes a report for people.
    pub fn write_text(&self, out: &mut impl Write, picture: Picture) -> io::Result<()> {
        let (tested, wrong) = (self.answers.len(), self.wrong().len());
        let Some(smallest) = &self.smallest else {
            return writeln!(out, "The check is right on all {tested} boards that were tried.");
        };
        let verdict = Verdict::of_board(smallest.board.clone());
        writeln!(
            out,
            "The check is wrong on {wrong} of {tested} boards. This is the smallest that was found:\n"
        )?;
        verdict.write_drawing(out, picture)?;
        writeln!(out, "\nBoard:    {}", smallest.board)?;
        writeln!(out, "Expected: {}", verdict.sentences().first().map_or("", |it| &it.text))?;
        writeln!(
            out,
            "Got:      {}",
            printable(if smallest.got.is_empty() { "an empty line" } else { &smallest.got })
        )?;
        self.pattern().map_or(Ok(()), |pattern| writeln!(out, "Pattern:  {pattern}."))
    }

    fn pattern(&self) -> Option<String> {
        pattern::describe(&self.wrong(), self.answers.iter().map(|it| &it.board).collect())
    }
}
