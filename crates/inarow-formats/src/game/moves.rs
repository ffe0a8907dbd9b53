//! The ways to write a move: a cell's name, a column, a cell's number, or a row and a column.

use inarow::{Game, Rules};

use crate::Notes;
use crate::game_record::{Action, GameRecord};
use crate::lex::brackets::{self, Node, items, value};
use crate::lex::move_words::{
    check_numbers, coordinate, has_words, move_words, split_cell_name, split_number,
};
use crate::names::{column_index, quoted};
use crate::options::ReadOptions;
use crate::problem::{Hint, Problem};
use crate::{problem, refuse};

/// The moves of one game. Past one mark more than the board holds, a fault is certain, so the rest
/// are read but not kept.
pub(super) struct Moves {
    pub game: GameRecord,
    rules: Rules,
    base: Option<i32>,
    skip_i: bool,
    marks: usize,
}

impl Moves {
    pub fn new(game: GameRecord, options: &ReadOptions) -> Self {
        let (base, skip_i) = (options.base.map(i32::from), options.skip_i);
        Self { rules: game.start.rules(), game, base, skip_i, marks: 0 }
    }

    /// For a bare list of moves, which is tic-tac-toe unless something says otherwise.
    pub fn of_list(options: &ReadOptions) -> Result<Self, Problem> {
        let given = options.rules;
        let defaulted =
            given.game.is_none() && given.rows.or(given.cols).is_none() && given.layers() == 1;
        let assumed = given.game.is_none() && given.rule.is_none();
        let game =
            GameRecord { defaulted, assumed, ..GameRecord::new(given.resolve_without_board()?) };
        Ok(Self::new(game, options))
    }

    pub fn push(&mut self, action: Action) {
        if self.marks <= self.rules.cell_count() {
            self.marks += usize::from(action != Action::Pass);
            self.game.moves.push((None, action));
        }
    }

    /// The number of the first cell, row or column: the user's, or else the `usual` one.
    fn base(&mut self, usual: i32) -> i32 {
        self.game.is_by_rows = true;
        self.base.unwrap_or_else(|| {
            self.game.other_reading = Some(Hint::Base(u8::from(usual == 0)));
            usual
        })
    }

    pub fn push_pair(&mut self, row: i32, col: i32) {
        let base = self.base(0);
        self.push(Action::Cell { row: row - base, col: col - base });
    }

    /// A column under gravity, and otherwise a cell's place in reading order.
    pub fn push_number(&mut self, number: i32, usual_base: i32) -> Result<(), Problem> {
        if self.game.defaulted && self.base.is_none() && !self.rules.gravity() {
            let games = ["connect4", "tictactoe"].map(Hint::Game);
            refuse!(Ambiguous[games[0].clone(), games[1].clone()], "a lone number may be a column or a cell");
        }
        let number = number - self.base(usual_base);
        self.push(if self.rules.gravity() {
            Action::Column(number)
        } else {
            Action::Number(number)
        });
        Ok(())
    }

    fn column(&mut self, letters: usize, word: &str) -> Result<i32, Problem> {
        if self.skip_i && letters == 8 {
            refuse!(Move, "{} has the letter i, which was to be left out", quoted(word));
        } else if !self.skip_i && letters > 8 && self.game.other_reading.is_none() {
            self.game.other_reading = Some(Hint::SkipI);
        }
        Ok(letters as i32 - i32::from(self.skip_i && letters > 8))
    }

    /// `pass`, cell names run together, numbers counted from 1, or a column's letter.
    pub fn push_word(&mut self, word: &str) -> Result<(), Problem> {
        let (rules, gravity) = (self.rules, self.rules.gravity());
        let most = if gravity { rules.cols() } else { rules.cell_count() };
        if word.eq_ignore_ascii_case("pass") {
            self.push(Action::Pass);
        } else if let Some(number) = coordinate(word) {
            let digits = word.bytes().all(|byte| byte.is_ascii_digit());
            if digits && most <= 9 + usize::from(self.base == Some(0)) {
                return word
                    .bytes()
                    .try_for_each(|digit| self.push_number(i32::from(digit - b'0'), 1));
            } else if digits && word.len() > most.to_string().len() {
                refuse!(
                    Ambiguous,
                    "{} can be split in several ways; put spaces between the moves",
                    quoted(word)
                );
            }
            self.push_number(number, 1)?;
        } else if let Some(col) =
            column_index(word).filter(|&col| gravity && col < most + usize::from(self.skip_i))
        {
            let col = self.column(col, word)?;
            self.push(Action::Column(col));
        } else if rules.layers() > 1 {
            self.push_in_layer(word)?;
        } else {
            let mut rest = word;
            while !rest.is_empty() {
                let Some((col, number, after)) = split_cell_name(rest) else {
                    let problem = problem!(
                        Move,
                        "{} is not a move, such as b2 or under gravity 4",
                        quoted(rest)
                    );
                    let is_board = word.len() > 2 && word.chars().all(|c| "XOxo./_-".contains(c));
                    return Err(if is_board { problem.with_hint(Hint::Check) } else { problem });
                };
                let col = self.column(col, rest)?;
                self.push(Action::Cell { row: rules.rows() as i32 - number, col });
                rest = after;
            }
        }
        Ok(())
    }

    /// A cell's name after the number of its layer.
    fn push_in_layer(&mut self, word: &str) -> Result<(), Problem> {
        let (layer, name) = word.split_at(word.find(|c: char| !c.is_ascii_digit()).unwrap_or(0));
        let (Some(layer), Some((col, number, ""))) = (coordinate(layer), split_cell_name(name))
        else {
            refuse!(Move, "{} is not a move, such as 2b3 for b3 of layer 2", quoted(word));
        };
        let (col, rows) = (self.column(col, word)?, self.rules.rows() as i32);
        // A row that its layer lacks must not pass for one of the next.
        let row = layer
            .checked_mul(rows)
            .filter(|_| (1..=rows).contains(&number))
            .map_or(-1, |end| end - number);
        self.push(Action::Cell { row, col });
        Ok(())
    }

    /// A typed list of moves.
    pub fn push_text(&mut self, text: &str, notes: &mut Notes) -> Result<(), Problem> {
        check_numbers(text)?;
        let (rules, mut all) = (self.rules, move_words(text));
        if let (Some(word), None) = (all.next(), all.next())
            && matches!(split_cell_name(word), Some((col @ 26.., ..10_000, "")) if col >= rules.cols())
        {
            refuse!(Move, "{} is not a move: there is no such column", quoted(word));
        }
        let mut count = usize::MAX;
        let is_name = |word: &str| coordinate(word).is_none() && !word.eq_ignore_ascii_case("pass");
        if let Some(number) = move_words(text)
            .find(|word| coordinate(word).is_some())
            .filter(|_| move_words(text).any(is_name) && !has_words(text))
        {
            let problem = problem!(
                Ambiguous,
                "{} stands among named moves; give a move number its dot, as in 1.",
                quoted(number)
            );
            return Err(if text.contains([',', ';', '\t']) {
                problem.with_hint(Hint::Columns)
            } else {
                problem
            });
        }
        if rules.gravity() && rules.cols() <= 9 {
            count = count_of_columns(text, rules, self.base.unwrap_or(1), notes)?;
        } else if !rules.gravity() && move_words(text).all(|word| coordinate(word).is_some()) {
            if let Some(pairs) = typed_pairs(text) {
                if pairs.iter().any(|&(row, col)| row.min(col) < 0) {
                    refuse!(
                        Move,
                        "a pair has a negative number; count from the top left, not from the centre"
                    );
                }
                notes.routine("pairs", || {
                    problem!(Assumed, "a pair of numbers is a row and a column, from the top left")
                });
                pairs.into_iter().for_each(|(row, col)| self.push_pair(row, col));
                return Ok(());
            } else if rules.layers() > 1
                && text
                    .split([' ', ';'])
                    .chain([text])
                    .any(|it| it.trim_matches(',').matches(',').count() == 2)
            {
                return Err(may_be_one_cell());
            } else if text.contains(", ") && text.replace(", ", " ").contains(',') {
                refuse!(Ambiguous, "some of the numbers are in pairs and some are not");
            } else if self.base.is_none()
                && !self.game.defaulted
                && move_words(text).next().is_some()
            {
                self.base = Some(base_of_cells(text, rules)?);
            }
        }
        move_words(text).take(count).try_for_each(|word| self.push_word(word))
    }
}

fn may_be_one_cell() -> Problem {
    problem!(
        Ambiguous,
        "three numbers may be three moves or one cell; write a move as 2b3, for b3 of layer 2"
    )
}

/// Moves as in `1,1 0,2` or `1, 1; 0, 2`.
fn typed_pairs(text: &str) -> Option<Vec<(i32, i32)>> {
    let apart = |c: char| if text.contains(';') { c == ';' } else { c.is_whitespace() };
    let parts = text
        .split(apart)
        .map(|part| split_number(part.trim().trim_end_matches(',')).1)
        .filter(|part| !part.is_empty());
    let pair = |part: &str| {
        part.split_once(',').and_then(|(row, col)| coordinate(row).zip(coordinate(col)))
    };
    parts.map(pair).collect::<Option<Vec<_>>>().filter(|pairs| !pairs.is_empty())
}

/// People number cells from 0 as often as from 1, so the first or the last must show which.
fn base_of_cells(text: &str, rules: Rules) -> Result<i32, Problem> {
    let last = rules.cell_count().to_string();
    let has = |number: &str| {
        move_words(text)
            .any(|word| if last.len() == 1 { word.contains(number) } else { word == number })
    };
    match (has("0"), has(&last)) {
        (true, false) => Ok(0),
        (false, true) => Ok(1),
        _ => {
            refuse!(Ambiguous[Hint::Base(0), Hint::Base(1)], "the cells may be numbered from 0 or from 1")
        }
    }
}

/// How many words of a line are columns, where it may also hold an id or a solver's score.
fn count_of_columns(
    text: &str,
    rules: Rules,
    base: i32,
    notes: &mut Notes,
) -> Result<usize, Problem> {
    let is_string = |word: &str| word.len() > 1 && word.bytes().all(|byte| byte.is_ascii_digit());
    let ambiguous = |shown: &str| {
        let problem = problem!(
            Ambiguous,
            "{} may be moves, or hold an id or score; give the moves alone",
            quoted(shown)
        );
        if text.contains([',', ';', '\t']) { problem.with_hint(Hint::Columns) } else { problem }
    };
    let (columns, last) = match move_words(text).take(3).collect::<Vec<_>>()[..] {
        [columns, last] if coordinate(columns) >= Some(0) && coordinate(last).is_some() => {
            (columns, last)
        }
        [first, _, ..] if move_words(text).any(is_string) => {
            return Err(ambiguous(
                text.get(first.len()..).filter(|_| text.len() > 30).unwrap_or(text).trim(),
            ));
        }
        _ => return Ok(usize::MAX),
    };
    let could_be_moves = last
        .bytes()
        .all(|digit| (base..base + rules.cols() as i32).contains(&(i32::from(digit) - 48)));
    let both = format!("{columns} {last}");
    // A solver's score counts the moves that a player has to spare.
    let spare = rules.cell_count().saturating_sub(columns.len()).div_ceil(2);
    let is_no_score = last.len() > 1 && coordinate(last) > Some(spare as i32);
    let ends_game = || {
        let mut game = Game::new(rules);
        let mut digits = columns.bytes().chain(last.bytes()).map(|digit| i32::from(digit) - 48);
        digits.all(|digit| Action::Column(digit - base).apply(&mut game).is_ok())
            && game.status().is_over()
    };
    if could_be_moves && (is_no_score || columns.len() > 1 && ends_game()) {
        return Err(ambiguous(&both));
    } else if !could_be_moves && last != "0"
        || columns.len() + last.len() > 2
        || last == "0" && base == 1
    {
        notes.once("score", || {
            problem!(
                Skipped,
                "a number after a string of columns, such as {}, is taken as a score and ignored",
                quoted(last)
            )
        });
    } else {
        notes.once("no score", || {
            problem!(Assumed, "{} is read as two moves, not as a move and a score", quoted(&both))
        });
        return Ok(usize::MAX);
    }
    Ok(1)
}

/// The game in a list of moves.
pub(super) fn of_list(text: &str, options: &ReadOptions) -> Result<GameRecord, Problem> {
    let mut moves = Moves::of_list(options)?;
    let Node::List(inside) = value(text.trim()) else {
        refuse!(Format, "{} is not a list of moves", quoted(text));
    };
    let longest = moves.rules.layers().max(moves.rules.rows()).max(moves.rules.cols());
    let is_coordinate = |item| listed_number(item).is_some_and(|it| it <= longest as i32);
    if moves.rules.layers() > 1
        && items(inside).take(4).count() == 3
        && items(inside).all(is_coordinate)
    {
        return Err(may_be_one_cell());
    }
    for (number, item) in (1u64..).zip(items(inside)) {
        match (value(item), pair(item), listed_number(&brackets::scalar(item))) {
            (_, Some((row, col)), _) => moves.push_pair(row, col),
            (Node::Bare("null" | "None"), ..) => moves.push(Action::Pass),
            (Node::Text(text), _, Some(_)) if text.len() > 3 => {
                refuse!(
                    Ambiguous,
                    "move {number}: {} may be a whole game; put one game on each line",
                    quoted(&text)
                )
            }
            (.., Some(place)) => moves.push_number(place, 0)?,
            (Node::Text(text), ..) if !text.is_empty() => moves.push_word(text.trim())?,
            _ if moves.rules.layers() > 1 => refuse!(
                Move,
                "move {number}: {} is not a move; write \"2b3\" for b3 of layer 2",
                quoted(item)
            ),
            _ => refuse!(
                Move,
                "move {number}: {} is not [row, col], a number or a cell name",
                quoted(item)
            ),
        }
    }
    Ok(moves.game)
}

/// A whole number in a list, which an array of floats prints as `2.0` or `2.`.
fn listed_number(text: &str) -> Option<i32> {
    let (whole, fraction) = text.split_once('.').unwrap_or((text, ""));
    coordinate(whole).filter(|_| fraction.bytes().all(|digit| digit == b'0'))
}

fn pair(item: &str) -> Option<(i32, i32)> {
    let Node::List(inside) = value(item) else { return None };
    let mut numbers = items(inside).map(|item| listed_number(&brackets::scalar(item)));
    let pair = (numbers.next()??, numbers.next()??);
    numbers.next().is_none().then_some(pair)
}

/// Whether a line is two numbers and nothing else.
pub(crate) fn is_number_pair(text: &str) -> bool {
    move_words(text).map(|word| word.len() < 5 && coordinate(word).is_some()).eq([true; 2])
}

/// Pairs side by side, as in `(0, 0) (1, 1)`, are one game.
pub(crate) fn is_pairs(text: &str) -> bool {
    items(text).nth(1).is_some() && items(text).all(|item| pair(item).is_some())
}

/// Whether the inside of a list holds several games, rather than the moves of one.
pub(crate) fn holds_games(inside: &str) -> bool {
    items(inside).any(|item| match value(item) {
        Node::List(moves) => {
            matches!(items(moves).next().map(value), Some(Node::List(_) | Node::Text(_)))
                && pair(item).is_none()
        }
        other => matches!(other, Node::Object(_)),
    })
}

/// One move as a person types it, or as `[row, col]`.
pub fn typed_action(text: &str, rules: Rules) -> Result<Action, Problem> {
    // A small stand-in for the board, which may be too large to make anew for each move.
    let record = GameRecord::new(Rules::TIC_TAC_TOE);
    let mut moves = Moves { rules, ..Moves::new(record, &ReadOptions::default()) };
    match (coordinate(text), pair(text.trim())) {
        (Some(number), _) if rules.gravity() => moves.push_number(number, 1)?,
        (Some(_), _) => {}
        (_, Some((row, col))) => moves.push_pair(row, col),
        _ => moves.push_word(text.trim())?,
    }
    match moves.game.moves[..] {
        [(_, action)] => Ok(action),
        _ => refuse!(Move, "{} is not one move; name a cell, as in b2", quoted(text)),
    }
}
