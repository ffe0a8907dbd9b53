//! Verdicts for people: a drawing and plain sentences.

use std::io::{self, Write};

use inarow::{Cell, Direction, Line, Player, Rules, Status};

use crate::names::column_name;
use crate::{Verdict, cell_name, printable};

/// How many lines or points a sentence names before it counts the rest.
const MOST_NAMED: usize = 4;

/// Whether a line is one that [`Verdict::sentences`] gives, so that our output reads back.
pub(crate) fn is_own_sentence(line: &str) -> bool {
    const STARTS: [&str; 11] = [
        "X wins",
        "O wins",
        "Both have a line",
        "A draw:",
        "Nobody has won",
        "Impossible: ",
        "Undecided: ",
        "Illegal: ",
        "Forbidden to X: ",
        "Record: ",
        "Rules: ",
    ];
    line.ends_with('.') && STARTS.iter().any(|start| line.starts_with(start))
}

/// The board in a line that has its verdict after it, as `inarow check` prints one of many.
pub(crate) fn board_before_verdict(line: &str) -> Option<&str> {
    let (gap, _) = line.match_indices("  ").find(|&(at, _)| is_own_sentence(&line[at + 2..]))?;
    let board = line[..gap].rsplit(' ').next()?;
    (!board.is_empty() && board.bytes().all(|byte| b"XO./".contains(&byte))).then_some(board)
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
        match (self.status, self.turn) {
            (Status::Won(player), _) => match places(player) {
                places if places.is_empty() => format!("{player} wins by X's forbidden move"),
                places => format!("{player} wins on {places}"),
            },
            (Status::Both, _) => {
                format!("Both have a line: X on {}, O on {}", places(Player::X), places(Player::O))
            }
            (Status::Draw, _) => "A draw: the board is full and nobody has a line".into(),
            _ if self.dead => "Nobody has won, and nobody can any more: a dead draw".into(),
            (_, Some(turn)) => format!("Nobody has won yet: {turn} to move"),
            (_, None) => "Nobody has won".into(),
        }
    }

    /// The verdict in plain sentences: the [outcome](Self::outcome) first, then any fault, forbidden
    /// points and recorded result, and last the rules. They hold no control characters.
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
        let mut all = rules.to_string();
        if self.either {
            all = all.replace(&format!("{} first", rules.first()), "either first");
        }
        sentences.push(
            rules
                .name()
                .map_or_else(|| format!("Rules: {all}."), |name| format!("Rules: {name} ({all}).")),
        );
        sentences
    }

    /// The players and the result, as far as a game's file gives them.
    pub(super) fn record(&self) -> Option<String> {
        let replay = self.replay.as_ref()?;
        let players = replay
            .players
            .as_ref()
            .map(|[x, o]| format!("{} (X) against {} (O)", printable(x), printable(o)));
        let result = replay.recorded.map(|recorded| {
            let result =
                recorded.winner().map_or("a draw".into(), |player| format!("a win for {player}"));
            match self.agrees() {
                Some(true) => format!("{result}, which agrees with the board"),
                Some(false) => format!("{result}, which disagrees with the board"),
                None => format!("{result}, with the board unfinished"),
            }
        });
        [players, result]
            .into_iter()
            .flatten()
            .reduce(|players, result| format!("{players}; {result}"))
    }

    /// Draws the board with its labels. Winning marks stand in brackets.
    /// [`BoardReader`](crate::BoardReader) reads the drawing back.
    ///
    /// # Errors
    /// Those of `out`.
    pub fn write_drawing(&self, out: impl Write) -> io::Result<()> {
        self.draw(out, false)
    }

    /// As [`write_drawing`](Self::write_drawing), with the winning marks in ANSI colour too.
    ///
    /// # Errors
    /// Those of `out`.
    pub fn write_drawing_in_colour(&self, out: impl Write) -> io::Result<()> {
        self.draw(out, true)
    }

    fn draw(&self, mut out: impl Write, colour: bool) -> io::Result<()> {
        let rules = self.board.rules();
        let mut winning = vec![false; rules.cell_count()];
        self.lines()
            .flat_map(Line::cells)
            .for_each(|cell| winning[cell.row * rules.cols() + cell.col] = true);
        let margin = rules.rows().to_string().len();
        let digits = if rules.gravity() { rules.cols().to_string().len() } else { 0 };
        let padding = " ".repeat(column_name(rules.cols() - 1).len().max(digits).saturating_sub(2));
        for row in 0..rules.rows() {
            let mut text = format!("{:>margin$} ", rules.rows() - row);
            for col in 0..rules.cols() {
                text += &padding;
                text += match (
                    self.board.get(Cell::new(row, col)),
                    winning[row * rules.cols() + col],
                    colour,
                ) {
                    (None, ..) => " . ",
                    (Some(Player::X), false, _) => " X ",
                    (Some(Player::O), false, _) => " O ",
                    (Some(Player::X), true, false) => "[X]",
                    (Some(Player::O), true, false) => "[O]",
                    (Some(Player::X), true, true) => "\x1b[1;32m[X]\x1b[0m",
                    (Some(Player::O), true, true) => "\x1b[1;32m[O]\x1b[0m",
                };
            }
            writeln!(out, "{}", text.trim_end())?;
        }
        let width = 3 + padding.len();
        let labels = |label: fn(usize) -> String| {
            (0..rules.cols()).map(|col| format!("{:>width$}", label(col))).collect::<String>()
        };
        writeln!(out, "{:margin$}{}", "", labels(column_name))?;
        if rules.gravity() {
            writeln!(out, "{:margin$}{}", "", labels(|col| (col + 1).to_string()))?;
        }
        Ok(())
    }
}
