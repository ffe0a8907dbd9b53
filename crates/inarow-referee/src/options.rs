//! What each option means. A front end gives the names in snake case, and the values as JSON, in
//! which null leaves an option at its default.

use std::hash::{BuildHasher, RandomState};
use std::ops::RangeInclusive;
use std::time::Duration;

use inarow::{LineRule, NextBoard, Opening, Player, Rules};
use inarow_formats::{
    Cells, Columns, Hint, Order, Problem, ReadOptions, RuleOptions, Subject, problem, refuse,
    size_name,
};
use inarow_solve::{Level, Search, Solver};
use serde_json::Value;

use crate::positions::{Kind, Positions};

/// The keys of the option `rules`. Each is also an option by itself.
pub const RULE_KEYS: [&str; 11] = [
    "game", "size", "rows", "cols", "layers", "k", "gravity", "misere", "ultimate", "rule", "first",
];

/// The other names that [`read_options`] takes.
pub const READING: [&str; 9] = [
    "rules",
    "cells",
    "order",
    "columns",
    "claim",
    "base",
    "skip_i",
    "next_board",
    "prefer_record",
];

/// A 32-bit address space holds no larger table.
const MOST_MEGABYTES: u64 = if usize::BITS == 32 { 1 << 10 } else { 1 << 30 };

/// One option as it was given.
#[derive(Clone, Copy)]
struct Given<'a> {
    name: &'a str,
    value: &'a Value,
}

impl Given<'_> {
    fn wrong(self, expected: &str) -> Problem {
        let value = String::from_iter(self.value.to_string().chars().take(40));
        problem!(Rules, "{} is {expected}, not {value}", self.name)
    }

    fn unknown(self) -> Problem {
        problem!(Rules, "there is no option {}", self.name)
    }

    fn one_of<T>(self, names: &[&str], find: impl Fn(&str) -> Option<T>) -> Result<T, Problem> {
        self.value.as_str().and_then(find).ok_or_else(|| {
            let (last, others) = names.split_last().unwrap_or((&"", &[]));
            self.wrong(&format!("{} or {last}", others.join(", ")))
        })
    }

    fn player(self) -> Result<Player, Problem> {
        self.one_of(&["x", "o"], Player::named)
    }

    fn count(self) -> Result<usize, Problem> {
        let count = self.value.as_u64().map(|count| count.try_into().unwrap_or(usize::MAX));
        count.ok_or_else(|| self.wrong("a whole number from 1"))
    }

    fn seed(self) -> Result<u64, Problem> {
        let seed = self.value.as_u64().or(self.value.as_i64().map(i64::cast_unsigned));
        seed.ok_or_else(|| self.wrong("a whole number"))
    }

    /// One number, or the first and the last.
    fn range(self) -> Option<RangeInclusive<usize>> {
        let end =
            |at: usize| usize::try_from(self.value.get(at).unwrap_or(self.value).as_u64()?).ok();
        Some(end(0)?..=end(1)?).filter(|range| !range.is_empty() && self.value.get(2).is_none())
    }

    fn flag(self) -> Result<bool, Problem> {
        self.value.as_bool().ok_or_else(|| self.wrong("true or false"))
    }

    fn cells(self) -> Result<Cells, Problem> {
        let spelled =
            |value: &Value| value.as_str().map_or_else(|| value.to_string(), String::from);
        match self
            .value
            .as_array()
            .map(|cells| Vec::from_iter(cells.iter().map(spelled)))
            .as_deref()
        {
            Some([empty, x, o]) => Cells::new(empty, x, o),
            _ => Err(self.wrong("the three values of empty, X and O")),
        }
    }
}

/// The player that an argument called `name` gives.
pub fn player(name: &str, value: &str) -> Result<Player, Problem> {
    Given { name, value: &value.into() }.player()
}

/// The options for reading `subject`. One that names a rule outranks `rules`, wherever it stands.
pub fn read_options<'a>(
    given: impl IntoIterator<Item = (&'a str, Value)>,
    subject: Subject,
) -> Result<ReadOptions, Problem> {
    let (mut options, mut given) = (ReadOptions::default(), Vec::from_iter(given));
    given.sort_by_key(|(name, _)| precedence(name));
    for (name, value) in given.iter().filter(|(_, value)| !value.is_null()) {
        set_reading(&mut options, Given { name, value })?;
    }
    if subject == Subject::Games && options.rules.opening == Opening::Either {
        refuse!(Rules, "either player may begin only a bare board; for a game, first is x or o");
    } else if subject == Subject::Games && options.next_board.is_some() {
        refuse!(Rules, "next_board is for a bare board; in a game, the last move names it");
    }
    options.rules.check().map(|()| options)
}

/// An option that says less is set later, and so outranks one that says more.
fn precedence(name: &str) -> usize {
    ["rules", "game", "size"].iter().position(|&wide| wide == name).unwrap_or(usize::MAX)
}

/// The rules for a game that starts from the empty board, whose k must be known.
pub fn rules_to_play(options: &RuleOptions) -> Result<Rules, Problem> {
    let rules = options.resolve_without_board()?;
    if options.guesses_k(rules) { Err(needs_k(rules)) } else { Ok(rules) }
}

/// The refusal of a call that looks ahead, where k was guessed.
pub fn needs_k(rules: Rules) -> Problem {
    let size = size_name(rules);
    problem!(Ambiguous[Hint::K], "play on a {size} board depends on how many in a row are needed")
}

fn set_reading(options: &mut ReadOptions, given: Given<'_>) -> Result<(), Problem> {
    match (given.name, given.value) {
        ("rules", Value::Object(rules)) => {
            let mut rules = Vec::from_iter(rules.iter().filter(|(_, value)| !value.is_null()));
            rules.sort_by_key(|(name, _)| precedence(name));
            for (name, value) in rules {
                set_rule(&mut options.rules, Given { name, value })?;
            }
        }
        ("cells", _) => options.cells = Some(given.cells()?),
        ("order", _) => options.order = given.one_of(&Order::ALL.map(Order::name), Order::named)?,
        ("columns", Value::String(name)) => options.columns = Some(Columns::Named(name.clone())),
        ("columns", range) => {
            let column = |at: usize| usize::try_from(range.get(at)?.as_u64()?).ok();
            options.columns = match (column(0), column(1), range.get(2)) {
                (Some(first @ 1..), Some(last), None) if first <= last => {
                    Some(Columns::Range(first..=last))
                }
                _ => {
                    return Err(
                        given.wrong("a name, or the first and last column, counting from 1")
                    );
                }
            }
        }
        ("claim", name) => {
            options.claim = Some(name.as_str().ok_or_else(|| given.wrong("a name"))?.into())
        }
        ("base", base) => {
            let base =
                base.as_u64().filter(|&base| base < 2).ok_or_else(|| given.wrong("0 or 1"))?;
            options.base = Some(base as u8);
        }
        ("next_board", value) => {
            let next =
                NextBoard::named(&value.as_str().map_or_else(|| value.to_string(), String::from));
            options.next_board =
                Some(next.ok_or_else(|| given.wrong("a small board from 0 to 8, or any"))?);
        }
        ("prefer_record", _) => options.rules.prefers_record = given.flag()?,
        ("skip_i", _) => options.skip_i = given.flag()?,
        _ => set_rule(&mut options.rules, given)?,
    }
    Ok(())
}

fn set_rule(rules: &mut RuleOptions, given: Given<'_>) -> Result<(), Problem> {
    match given.name {
        "rules" | "game" => {
            let names = Vec::from_iter(Rules::names());
            rules.game = Some(given.one_of(&names, |name| Rules::named(name).ok())?);
        }
        "size" => (rules.rows, rules.cols) = (Some(given.count()?), Some(given.count()?)),
        "rows" => rules.rows = Some(given.count()?),
        "cols" => rules.cols = Some(given.count()?),
        "k" => rules.k = Some(given.count()?),
        "gravity" => rules.gravity = Some(given.flag()?),
        "layers" => rules.layers = Some(given.count()?),
        "misere" => rules.misere = Some(given.flag()?),
        "ultimate" => *rules = rules.with_ultimate(given.flag()?),
        "rule" => {
            let names = LineRule::ALL.map(LineRule::name);
            rules.rule = Some(given.one_of(&names, |name| name.parse().ok())?);
        }
        "first" => {
            let first = given.one_of(&["x", "o", "either"], |name| match Player::named(name) {
                Some(player) => Some((player, Opening::ByRules)),
                None => name.eq_ignore_ascii_case("either").then_some((Player::X, Opening::Either)),
            })?;
            (rules.first, rules.opening) = (Some(first.0), first.1);
        }
        _ => return Err(given.unknown()),
    }
    Ok(())
}

/// The options for solving, analysing, reviewing and choosing a move.
#[derive(Clone, Copy, Debug)]
pub struct SearchOptions<'a> {
    /// A front end may add its own clock and its way to interrupt.
    pub search: Search<'a>,
    /// Who moves, whatever the position says.
    pub turn: Option<Player>,
    /// How many candidates an analysis gives.
    pub top: usize,
    /// How well a chosen move is played.
    pub level: Level,
    /// It is random unless it was given.
    pub seed: u64,
    pub(crate) megabytes: usize,
    pub(crate) book: bool,
}

impl SearchOptions<'_> {
    /// Takes `turn`, `top`, `all_moves`, `weak`, `variation`, `time`, `threads`, `memory`, `book`, `level` and `seed`.
    pub fn new<'a>(given: impl IntoIterator<Item = (&'a str, Value)>) -> Result<Self, Problem> {
        let (mut search, seed) = (Search::default(), RandomState::new().hash_one(0));
        search.time = Some(Duration::from_secs(10));
        let mut options = Self {
            search,
            turn: None,
            top: 3,
            level: Level::Perfect,
            seed,
            megabytes: 64,
            book: true,
        };
        for (name, value) in given.into_iter().filter(|(_, value)| !value.is_null()) {
            options.set(Given { name, value: &value })?;
        }
        Ok(options)
    }

    fn set(&mut self, given: Given<'_>) -> Result<(), Problem> {
        let Given { name, value } = given;
        match name {
            "turn" => self.turn = Some(given.player()?),
            "all_moves" => self.search.all_moves = given.flag()?,
            "weak" => self.search.weak = given.flag()?,
            "variation" => self.search.variation = given.flag()?,
            // JSON has no number for infinity.
            "time" if value == "inf" => self.search.time = None,
            "time" => {
                let seconds = value.as_f64().filter(|&seconds| seconds >= 0.0);
                let seconds = seconds.ok_or_else(|| given.wrong("a number of seconds from 0"))?;
                self.search.time = Duration::try_from_secs_f64(seconds).ok();
            }
            "threads" | "top" if value == 0 => return Err(given.wrong("a whole number from 1")),
            "threads" => self.search.threads = given.count()?,
            "top" => self.top = given.count()?,
            "memory" => {
                let size = value.as_u64().filter(|size| (1..=MOST_MEGABYTES).contains(size));
                let expected = format!("a number of megabytes from 1 to {MOST_MEGABYTES}");
                self.megabytes = size.ok_or_else(|| given.wrong(&expected))? as usize;
            }
            "book" => self.book = given.flag()?,
            "level" => self.level = given.one_of(&Level::ALL.map(Level::name), Level::named)?,
            "seed" => self.seed = given.seed()?,
            _ => return Err(given.unknown()),
        }
        Ok(())
    }

    /// A solver with the `memory` and the `book` that were asked for.
    pub fn solver(&self) -> Solver {
        Solver::new().with_memory(self.megabytes).with_book(self.book)
    }
}

impl Positions {
    /// The names that [`new`](Self::new) takes.
    pub const OPTIONS: [&str; 5] = ["marks", "canonical", "count", "seed", "win_in"];

    /// A request for positions of the [kind](Kind::NAMES) that is named.
    pub fn new<'a>(
        kind: &str,
        rules: Rules,
        given: impl IntoIterator<Item = (&'a str, Value)>,
    ) -> Result<Self, Problem> {
        let named = |name: &str| Some(Kind::ALL[Kind::NAMES.iter().position(|&it| it == name)?]);
        let found = Given { name: "kind", value: &kind.into() }.one_of(&Kind::NAMES, named)?;
        let mut request = Self::of(found, rules, RandomState::new().hash_one(0));
        for (name, value) in
            given.into_iter().filter(|(_, value)| !value.is_null() && *value != false)
        {
            let (given, cells) = (Given { name, value: &value }, rules.cell_count());
            match (name, found) {
                ("marks", _) => {
                    let marks = given.range().filter(|marks| *marks.start() <= cells);
                    let marks = marks.ok_or_else(|| {
                        given.wrong(&format!(
                            "a number from 0 to {cells}, or the least and the most"
                        ))
                    })?;
                    request.marks = *marks.start()..=cells.min(*marks.end());
                }
                ("seed", _) => request.seed = given.seed()?,
                ("canonical", Kind::All | Kind::Random | Kind::Puzzles) => {
                    request.canonical = given.flag()?
                }
                ("count", Kind::Random | Kind::Puzzles) => request.count = given.count()?,
                ("win_in", Kind::Puzzles) if value == 0 => {
                    return Err(given.wrong("a whole number from 1"));
                }
                ("win_in", Kind::Puzzles) => request.win_in = given.count()?,
                _ => refuse!(Rules, "the kind {kind} has no option {name}"),
            }
        }
        Ok(request)
    }
}
