//! Verdicts in plain sentences.

use std::collections::BTreeSet;

use inarow::{Direction, Line, NextBoard, Opening, Player, Rules, Status};
use inarow_formats::{End, printable, size_name};
use serde::Serialize;

use crate::notation::{cell_name, column_name};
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
    /// One of the best moves of an analysis.
    Candidate,
    /// What was wrong with one move.
    Mistake,
    /// Who stood better in each position of a game.
    Chances,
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
    /// Who will win, or stands better.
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
    let kinds = [
        (rules.gravity(), "gravity, "),
        (rules.misere(), "misère, "),
        (rules.ultimate(), "nine small boards, "),
    ];
    let kinds = String::from_iter(kinds.into_iter().filter(|it| it.0).map(|it| it.1));
    format!("{}, {} in a row, {}, {kinds}{first} first", size_name(rules), rules.k(), rules.rule())
}

const SMALL_BOARDS: [&str; 9] = [
    "top left",
    "top",
    "top right",
    "left",
    "centre",
    "right",
    "bottom left",
    "bottom",
    "bottom right",
];

pub(crate) fn place(line: Line, rules: Rules) -> String {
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
        direction if direction.is_deep() => "a line through the layers".into(),
        Direction::Row => nth(
            start.row % rules.rows(),
            rules.rows(),
            ["top", "bottom"],
            "row",
            (rules.rows() - start.row % rules.rows()).to_string(),
        ),
        Direction::Column => {
            nth(start.col, rules.cols(), ["left", "right"], "column", column_name(start.col))
        }
        Direction::Rising => format!("{article} rising diagonal"),
        _ => format!("{article} falling diagonal"),
    };
    let is_in_layer = rules.layers() > 1 && !line.direction().is_deep();
    let along = if is_in_layer {
        format!("{along} of layer {}", start.row / rules.rows() + 1)
    } else {
        along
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
    /// Where a player's lines are.
    pub(crate) fn places(&self, player: Player, most: usize) -> String {
        let (rules, lines) = (self.rules(), self.lines().filter(|line| line.player() == player));
        if !rules.ultimate() {
            return some_of(lines, most, |line| place(line, rules));
        }
        let boards =
            BTreeSet::from_iter(lines.map(|line| line.start().row / 3 * 3 + line.start().col / 3));
        format!(
            "the {} boards",
            some_of(boards.into_iter(), SMALL_BOARDS.len(), |at| SMALL_BOARDS[at].into())
        )
    }

    pub(crate) fn why_drawn(&self) -> &'static str {
        match self.rules().ultimate() {
            _ if self.end() == Some(End::Passes) => "both players passed",
            true => "every small board is won or full, and nobody has three in line",
            false => "the board is full and nobody has a line",
        }
    }

    fn outcome(&self) -> String {
        let places = |player| self.places(player, MOST_NAMED);
        let [x, o] = [Player::X, Player::O].map(|player| self.side_name(player));
        let where_to = match self.next_board() {
            Some(NextBoard::Only(at)) => format!(" in the {} board", SMALL_BOARDS[usize::from(at)]),
            Some(NextBoard::Any) => " in any open board".into(),
            None => String::new(),
        };
        match (self.status, self.mover()) {
            (Status::Won(player), _) if self.rules().misere() => {
                let [winner, loser] = [player, player.opponent()].map(|it| self.side_name(it));
                format!(
                    "{winner} wins, because {loser} has a line on {}",
                    places(player.opponent())
                )
            }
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
            (Status::Draw, _) => format!("A draw: {}", self.why_drawn()),
            _ if self.dead => "Nobody has won, and nobody can any more: a dead draw".into(),
            (_, Some(turn)) => {
                format!("Nobody has won yet: {} to move{where_to}", self.side_name(turn))
            }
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

    pub(crate) fn result_in_words(&self, status: Status) -> String {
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
}
