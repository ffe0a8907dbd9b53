//! Verdicts in plain sentences.

use inarow::{Direction, Line, Opening, Player, Rules, Status};
use inarow_formats::{End, cell_name, column_name, printable};
use serde::Serialize;

use crate::verdict::Verdict;

/// One thing that is said of a verdict. It holds no control characters.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Sentence {
    /// What it is about.
    pub topic: Topic,
    /// The words, with their full stop.
    pub text: String,
    /// The move that it is about, from 1.
    #[serde(rename = "move")]
    pub number: Option<usize>,
}

/// What a sentence is about, in the order in which they are said.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Topic {
    /// The key to a drawing's labels.
    Legend,
    /// What was wrong with one move.
    Mistake,
    /// Who has won and where, or how the game stands.
    Outcome,
    /// Why it is not legal, or not known to be.
    Fault,
    /// Renju's forbidden points.
    Forbidden,
    /// The players and the result that a record gives.
    Record,
    /// Whether a claim is right.
    Claim,
    /// Who will win.
    Forecast,
    /// How a proven win goes.
    Variation,
    /// Where a game was decided.
    Review,
    /// The rules that it was judged by.
    Rules,
}

impl Topic {
    /// Whether it belongs under a drawing, and has no place in a report of one line.
    pub fn is_detail(self) -> bool {
        self < Self::Outcome
    }

    pub(crate) fn says(self, clause: String) -> Sentence {
        Sentence { topic: self, text: clause + ".", number: None }
    }
}

/// How many lines or points a sentence names before it counts the rest.
const MOST_NAMED: usize = 4;

/// `first` is what the first player is called.
pub(crate) fn rules_in_words(rules: Rules, opening: Opening, first: &str) -> String {
    let first = if opening == Opening::Either { "either" } else { first };
    let (rows, cols, k, rule) = (rules.rows(), rules.cols(), rules.k(), rules.rule());
    let gravity = if rules.gravity() { "gravity, " } else { "" };
    format!("{rows}×{cols}, {k} in a row, {rule}, {gravity}{first} first")
}

fn place(line: Line, rules: Rules) -> String {
    let (start, name) = (line.start(), |cell| cell_name(cell, rules));
    let (from, to) = if line.direction() == Direction::Rising {
        (line.end(), start)
    } else {
        (start, line.end())
    };
    let nth = |index: usize, count: usize, [first, last]: [&str; 2], noun: &str, label: String| {
        match index {
            _ if count == 1 => format!("the only {noun}"),
            0 => format!("the {first} {noun}"),
            _ if index + 1 == count => format!("the {last} {noun}"),
            1 if count == 3 => format!("the middle {noun}"),
            _ => format!("{noun} {label}"),
        }
    };
    let article = if (rules.rows(), rules.cols()) == (rules.k(), rules.k()) { "the" } else { "a" };
    let along = match line.direction() {
        _ if line.length() == 1 => return name(start),
        Direction::Row => nth(
            start.row,
            rules.rows(),
            ["top", "bottom"],
            "row",
            (rules.rows() - start.row).to_string(),
        ),
        Direction::Column => {
            nth(start.col, rules.cols(), ["left", "right"], "column", column_name(start.col))
        }
        Direction::Rising => format!("{article} rising diagonal"),
        _ => format!("{article} falling diagonal"),
    };
    format!("{along} ({} to {})", name(from), name(to))
}

/// The first few in words, and how many more there are.
fn some_of<T>(
    mut items: impl Iterator<Item = T>,
    most: usize,
    name: impl Fn(T) -> String,
) -> String {
    let mut names: Vec<_> = items.by_ref().take(most).map(name).collect();
    names.extend(Some(items.count()).filter(|&more| more > 0).map(|more| format!("{more} more")));
    let last = names.pop().unwrap_or_default();
    if names.is_empty() { last } else { format!("{} and {last}", names.join(", ")) }
}

impl Verdict {
    fn outcome(&self) -> String {
        let rules = self.rules();
        let places = |player: Player| {
            some_of(self.lines().filter(|line| line.player() == player), MOST_NAMED, |line| {
                place(line, rules)
            })
        };
        let [x, o] = [Player::X, Player::O].map(|player| self.side_name(player));
        match (self.status, self.mover()) {
            (Status::Won(player), _) => match places(player) {
                places if places.is_empty() => format!("{player} wins by X's forbidden move"),
                places => format!("{} wins on {places}", self.side_name(player)),
            },
            (Status::Both, _) => {
                format!(
                    "Both have a line: {x} on {}, {o} on {}",
                    places(Player::X),
                    places(Player::O)
                )
            }
            (Status::Draw, _) => "A draw: the board is full and nobody has a line".into(),
            _ if self.dead => "Nobody has won, and nobody can any more: a dead draw".into(),
            (_, Some(turn)) => format!("Nobody has won yet: {} to move", self.side_name(turn)),
            (_, None) => "Nobody has won".into(),
        }
    }

    /// The verdict in plain sentences, in the order of their topics.
    pub fn sentences(&self) -> Vec<Sentence> {
        let rules = self.rules();
        let fault = match (&self.fault, self.legal) {
            (Some(fault), _) if fault.number.is_some() => {
                Some(format!("Illegal: {}", printable(&fault.message)))
            }
            (Some(fault), _) => Some(format!("Impossible: {}", printable(&fault.message))),
            (None, None) => {
                Some("Undecided: the search for a move order ran out of its budget".into())
            }
            _ => None,
        };
        let points = some_of(self.forbidden(), 4 * MOST_NAMED, |(cell, kind)| {
            format!("{} ({kind})", cell_name(cell, rules))
        });
        let all = rules_in_words(rules, self.opening, self.side_name(rules.first()));
        let clauses = [
            (Topic::Outcome, Some(self.outcome())),
            (Topic::Fault, fault),
            (Topic::Forbidden, (!points.is_empty()).then(|| format!("Forbidden to X: {points}"))),
            (Topic::Record, self.record().map(|record| format!("Record: {record}"))),
            (Topic::Claim, self.claim_in_words().map(|claim| format!("Claim: {claim}"))),
            (
                Topic::Rules,
                Some(
                    rules
                        .name()
                        .map_or(format!("Rules: {all}"), |name| format!("Rules: {name} ({all})")),
                ),
            ),
        ];
        let mut sentences = self.findings();
        sentences
            .extend(clauses.into_iter().filter_map(|(topic, clause)| Some(topic.says(clause?))));
        sentences.sort_by_key(|sentence| sentence.topic);
        sentences
    }

    fn result_in_words(&self, status: Status) -> String {
        match status {
            Status::Won(player) => format!("a win for {}", self.side_name(player)),
            Status::Draw => "a draw".into(),
            Status::Both => "a line for both".into(),
            Status::Ongoing => "no winner yet".into(),
        }
    }

    /// The players and the result, as far as a game's file gives them.
    fn record(&self) -> Option<String> {
        let replay = self.replay()?;
        let side = |player| {
            format!(
                "{} ({})",
                printable(self.player_name(player).unwrap_or("somebody")),
                self.side_name(player)
            )
        };
        let players = (replay.players != [None, None])
            .then(|| format!("{} against {}", side(Player::X), side(Player::O)));
        let result = replay.result.map(|recorded| {
            let remark = match self.end() {
                _ if recorded == self.status => ", which agrees with the board",
                _ if self.status.is_over() => ", which disagrees with the board",
                Some(End::Resignation) => " by resignation",
                Some(End::Time) => " on time",
                Some(End::Forfeit) => " by forfeit",
                _ => ", with the board unfinished",
            };
            self.result_in_words(recorded) + remark
        });
        [players, result]
            .into_iter()
            .flatten()
            .reduce(|players, result| format!("{players}; {result}"))
    }

    /// What was claimed and, if it is wrong, why.
    fn claim_in_words(&self) -> Option<String> {
        let Some(claimed) = self.claim? else {
            return Some("none was made".into());
        };
        let reason = match (claimed, self.status) {
            _ if claimed == self.status => {
                return Some(self.result_in_words(claimed) + ", which is right");
            }
            (_, Status::Both) => "both have a line".into(),
            (_, Status::Won(winner)) => match self.lines().next() {
                Some(line) => {
                    format!("{} has {}", self.side_name(winner), place(line, self.rules()))
                }
                None => "X played a forbidden point".into(),
            },
            (_, Status::Draw) => "the board is full and nobody has a line".into(),
            (Status::Won(player), _) => {
                format!("{} has no line, and cells are still empty", self.side_name(player))
            }
            _ => "nobody has a line, and cells are still empty".into(),
        };
        Some(format!("{}, which is wrong because {reason}", self.result_in_words(claimed)))
    }
}
