//! The text between boards. Beside a grid it is skipped, but for what it states; among boards of one
//! line each it is an error, so that results line up with the input.

use std::collections::VecDeque;

use super::Item;
use super::text::Layout;
use crate::lex::move_words::looks_like_moves;
use crate::lex::{Kind, Line, prose};
use crate::names::quoted;
use crate::options::RuleOptions;
use crate::problem;
use crate::problem::{Hint, Notes, Problem};
use crate::source::{LOOK_AHEAD_RECORDS, Source};

/// The most lines after a grid that may still be its caption.
const MOST_CAPTION_LINES: usize = 50;

/// A caption that names a mover.
#[derive(Clone)]
pub(crate) struct Caption {
    pub mover: String,
    /// It stands between two boards, and may be the other's.
    pub is_shared: bool,
}

#[derive(Clone, Default)]
pub(super) struct Asides {
    /// Whether the last record took several lines, if there was one.
    pub after_grid: Option<bool>,
    /// Prose that came before any record.
    waiting: Vec<Line>,
    pub last: Option<Line>,
    /// The captions for the next board.
    captions: Vec<Caption>,
    /// The first board had its caption above it, and so have the others.
    captions_lead: bool,
    /// A line by the next board that states rules in words.
    rules: Option<Line>,
}

fn not_a_board(line: &Line) -> Item {
    let hint = if looks_like_moves(&line.text) { Hint::Replay } else { Hint::Cells };
    Item::failed(
        problem!(Format[hint], "{} is not a board", quoted(&line.text)).on_line(line.number),
    )
}

fn states_rules(line: &Line) -> bool {
    let head = line.text.trim_start().get(..6);
    head.is_some_and(|it| it.eq_ignore_ascii_case("rules:")) && line.text.contains(char::is_numeric)
}

fn tell(line: &Line, notes: &mut Notes) {
    let (topic, what) = match line.kind {
        Kind::Remark => ("remark", "comments and captions are"),
        _ => ("prose", "text beside a grid is"),
    };
    notes.once(topic, || {
        problem!(Skipped, "{what} skipped, such as {}", quoted(&line.text)).on_line(line.number)
    });
}

impl Asides {
    /// Takes a line that is no record, and adds any errors to `ready`.
    pub fn add(&mut self, line: Line, ready: &mut VecDeque<Item>, notes: &mut Notes) {
        if self.waiting.len() == LOOK_AHEAD_RECORDS {
            self.settle(false, ready, notes);
        }
        match self.after_grid {
            _ if line.kind == Kind::Remark => tell(&line, notes),
            None => self.waiting.push(line.clone()),
            Some(true) => tell(&line, notes),
            Some(false) => return ready.push_back(not_a_board(&line)),
        }
        if let Some(mover) = prose::mover_in(&line.text).filter(|_| self.captions.len() < 8) {
            self.captions.push(Caption { mover, is_shared: false });
        }
        self.rules = self.rules.take().or_else(|| states_rules(&line).then(|| line.clone()));
        self.last = Some(line);
    }

    /// Decides what becomes of the prose before the first record.
    pub fn settle(&mut self, is_grid: bool, ready: &mut VecDeque<Item>, notes: &mut Notes) {
        if self.after_grid.replace(is_grid).is_none() {
            self.captions_lead = !self.captions.is_empty();
        }
        for line in self.waiting.drain(..) {
            if is_grid { tell(&line, notes) } else { ready.push_back(not_a_board(&line)) }
        }
    }

    /// Gives `item` its captions: those before it, and its share of the lines `below` it.
    pub fn attach(
        &mut self,
        item: &mut Item,
        below: &[Line],
        is_last: bool,
        options: &RuleOptions,
    ) {
        item.captions = std::mem::take(&mut self.captions);
        let is_gap = |line: &Line| line.text.trim().is_empty();
        let (first_gap, last_gap) = (below.iter().position(is_gap), below.iter().rposition(is_gap));
        for (at, line) in below.iter().enumerate() {
            let Some(mover) = prose::mover_in(&line.text) else { continue };
            let (is_own, is_next) = match last_gap.is_some_and(|gap| gap < at) {
                _ if is_last => (true, false),
                _ if line.text.trim_end().ends_with(':') => (false, true),
                _ if first_gap.is_some_and(|gap| at < gap) => (true, false),
                _ if self.captions_lead => (false, true),
                touches_next => (true, touches_next),
            };
            let caption = Caption { mover, is_shared: is_own && is_next };
            item.captions.extend(is_own.then(|| caption.clone()));
            self.captions.extend(is_next.then_some(caption));
        }
        let rules = self.rules.take().or_else(|| below.iter().find(|it| states_rules(it)).cloned());
        if let Some(line) = rules.filter(|_| options.k.is_none() && options.game.is_none()) {
            item.payload = Err(in_words(&line));
        }
    }
}

fn in_words(line: &Line) -> Problem {
    let reason = "states rules in words, which are not read; between programs, pass JSON";
    problem!(Rules[Hint::Rules], "{} {reason}", quoted(&line.text)).on_line(line.number)
}

/// Skips the text under a grid.
pub(super) fn take_below(source: &mut Source<'_>, layout: &Layout, notes: &mut Notes) -> Vec<Line> {
    let is_text = |line: &Line| matches!(line.kind, Kind::Remark | Kind::Prose);
    let is_aside =
        |line: &Line| layout.is_gap(line) || is_text(line) && !layout.numbers_a_layer(line);
    let below =
        Vec::from_iter((0..MOST_CAPTION_LINES).map_while(|_| source.next_line_if(is_aside)));
    below.iter().filter(|line| !layout.is_gap(line)).for_each(|line| tell(line, notes));
    below
}
