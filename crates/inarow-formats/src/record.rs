//! What readers yield: records and notes.

use inarow::{Opening, Player};

use crate::claim::Claim;
use crate::extra::Extra;
use crate::problem::{Place, Problem};

/// One board or game of an input, or the reason why it could not be read.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Record<T> {
    /// The record's first line, from 1.
    pub line: u64,
    /// In a table, the values of the columns that hold no cells, such as ids and labels.
    pub columns: Vec<String>,
    /// What was read.
    pub content: Result<T, Problem>,
    pub(crate) context: Context,
}

/// What a record says beside its board or moves.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Context {
    pub extra: Extra,
    pub opening: Opening,
    /// The user or the record said who began.
    pub first_is_given: bool,
    /// The player that it says is to move.
    pub turn: Option<Player>,
    /// It calls the players red and yellow.
    pub colours: bool,
    /// `None` unless claims were asked for.
    pub claim: Option<Claim>,
}

impl<T> Record<T> {
    pub(crate) fn new(line: u64, content: Result<T, Problem>) -> Self {
        let content = content.map_err(|problem| {
            let place = problem.place();
            problem.at(Place { line: place.line.filter(|&own| own != line), ..place })
        });
        Self { line, columns: Vec::new(), content, context: Context::default() }
    }

    /// A record that begins where the problem lies.
    pub(crate) fn failed(problem: Problem) -> Self {
        Self::new(problem.place().line.unwrap_or(1), Err(problem))
    }

    /// The same record with `judge`'s result, which takes over what the record says.
    pub(crate) fn judged<U>(self, judge: impl FnOnce(T, Context) -> U) -> Record<U> {
        let Self { line, columns, content, mut context } = self;
        let content = content.map(|content| judge(content, std::mem::take(&mut context)));
        Record { line, columns, content, context }
    }

    pub(crate) fn with_extra(mut self, extra: Extra) -> Self {
        self.context.extra = extra;
        self
    }

    /// The input's other columns or keys. A [`Verdict`](crate::Verdict) takes them over, so a judged
    /// record has them here only if it could not be read.
    pub fn extra(&self) -> &Extra {
        &self.context.extra
    }
}

/// Something that a reader assumed or left out. Each sort comes once an input.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Note {
    /// What happened, in the command line's words.
    pub message: String,
    /// Whether it only restates a documented default, so that nothing was skipped or guessed.
    pub routine: bool,
    /// What happened, as facts.
    pub problem: Problem,
}

#[derive(Debug, Default)]
pub(crate) struct Notes {
    topics: Vec<&'static str>,
    unread: Vec<Note>,
    /// A board came in rows, so it would be no use to advise reading by columns.
    pub saw_rows: bool,
}

impl Notes {
    pub fn once(&mut self, topic: &'static str, problem: impl FnOnce() -> Problem) {
        self.add_once(topic, false, problem);
    }

    pub fn routine(&mut self, topic: &'static str, problem: impl FnOnce() -> Problem) {
        self.add_once(topic, true, problem);
    }

    fn add_once(&mut self, topic: &'static str, routine: bool, problem: impl FnOnce() -> Problem) {
        if !self.has(topic) {
            self.topics.push(topic);
            self.add(problem(), routine);
        }
    }

    pub fn add(&mut self, problem: Problem, routine: bool) {
        self.unread.push(Note { message: problem.to_string(), routine, problem });
    }

    pub fn has(&self, topic: &str) -> bool {
        self.topics.contains(&topic)
    }

    pub fn take(&mut self) -> Vec<Note> {
        std::mem::take(&mut self.unread)
    }
}
