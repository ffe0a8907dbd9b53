//! Verdicts in plain sentences.

use inarow::{Direction, Line, Player, Rules, Status};

use crate::game_record::End;
use crate::names::{cell_name, column_name, printable};
use crate::verdict::Verdict;

/// How many lines or points a sentence names before it counts the rest.
const MOST_NAMED: usize = 4;

/// `first` is what the first player is called; `None` if it may have been either.
pub(super) fn rules_in_words(rules: Rules, first: Option<&str>) -> String {
    let (rows, cols, k, rule) = (rules.rows(), rules.cols(), rules.k(), rules.rule());
    let gravity = if rules.gravity() { "gravity, " } else { "" };
    format!("{rows}×{cols}, {k} in a row, {rule}, {gravity}{} first", first.unwrap_or("either"))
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
    /// Who won and where, or how the game stands, in a clause.
    pub fn outcome(&self) -> String {
        let rules = self.board.rules();
        let places = |player: Player| {
            some_of(self.lines().filter(|line| line.player() == player), MOST_NAMED, |line| {
                place(line, rules)
            })
        };
        let [x, o] = [Player::X, Player::O].map(|player| self.side_name(player));
        match (self.status, self.turn) {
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

    /// The verdict in plain sentences: the [outcome](Self::outcome) first, then any fault, forbidden
    /// points, record and claim, and last the rules. They hold no control characters.
    pub fn sentences(&self) -> Vec<String> {
        let rules = self.board.rules();
        let mut sentences = vec![format!("{}.", self.outcome())];
        match (&self.fault, self.legal) {
            (Some(fault), _) if fault.number.is_some() => {
                sentences.push(format!("Illegal: {}.", fault.message))
            }
            (Some(fault), _) => sentences.push(format!("Impossible: {}.", fault.message)),
            (None, None) => sentences
                .push("Undecided: the search for a move order ran out of its budget.".into()),
            _ => {}
        }
        let forbidden = some_of(self.forbidden(), 4 * MOST_NAMED, |(cell, kind)| {
            format!("{} ({kind})", cell_name(cell, rules))
        });
        if !forbidden.is_empty() {
            sentences.push(format!("Forbidden to X: {forbidden}."));
        }
        sentences.extend(self.record().map(|record| format!("Record: {record}.")));
        sentences.extend(self.claim_in_words().map(|claim| format!("Claim: {claim}.")));
        let all = rules_in_words(rules, (!self.either).then(|| self.side_name(rules.first())));
        sentences.push(
            rules
                .name()
                .map_or_else(|| format!("Rules: {all}."), |name| format!("Rules: {name} ({all}).")),
        );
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
        let replay = self.replay.as_ref()?;
        let side = |player| {
            format!(
                "{} ({})",
                printable(self.player_name(player).unwrap_or("somebody")),
                self.side_name(player)
            )
        };
        let players = (replay.players != [None, None])
            .then(|| format!("{} against {}", side(Player::X), side(Player::O)));
        let result = replay.recorded.map(|recorded| {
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
        let Some(claimed) = self.claim?.status(self.status) else {
            return Some("none was made".into());
        };
        let reason = match (claimed, self.status) {
            _ if claimed == self.status => {
                return Some(self.result_in_words(claimed) + ", which is right");
            }
            (_, Status::Both) => "both have a line".into(),
            (_, Status::Won(winner)) => match self.lines().next() {
                Some(line) => {
                    format!("{} has {}", self.side_name(winner), place(line, self.board.rules()))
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
