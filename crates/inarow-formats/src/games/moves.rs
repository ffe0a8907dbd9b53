//! Move lists, one game a line: cell names, Connect Four columns, or JSON.

use inarow::{Game, Rules, Status};

use super::{Action, GameRecord, coordinate};
use crate::list::{self, Cursor, Value, items, value};
use crate::names::{column_index, quoted};
use crate::record::{Notes, refuse};
use crate::source::Source;
use crate::{ReadError, Record, RuleOptions};

#[derive(Default)]
pub(super) struct Lists {
    cursor: Cursor,
}

impl Lists {
    pub fn next(
        &mut self,
        source: &mut Source<'_>,
        options: RuleOptions,
        notes: &mut Notes,
    ) -> Option<Record<GameRecord>> {
        loop {
            if let Some((line, item)) = self.cursor.next(collection) {
                return Some(Record::new(line, from_json(item, options, notes)));
            }
            let gathered = match source.next_line()? {
                Ok(line) if line.text.trim().is_empty() => continue,
                Ok(line) if is_comment(&line.text) => {
                    notes.once("comment", || format!("line {}: comments are skipped", line.number));
                    continue;
                }
                Ok(line) if !list::opens(&line.text) => {
                    return Some(Record::new(
                        line.number,
                        game(options, |rules| from_text(&line.text, rules, notes)),
                    ));
                }
                line => line.and_then(|line| list::gather(source, line)),
            };
            match gathered {
                Ok(mut whole) => {
                    // Pairs side by side, as in `(0, 0) (1, 1)`, are one game.
                    if items(&whole.text).nth(1).is_some()
                        && items(&whole.text).all(|item| pair(item).is_some())
                    {
                        whole.text = format!("[{}]", whole.text);
                    }
                    self.cursor = Cursor::new(whole);
                }
                Err(failure) => return Some(Record::failed(failure.line, failure.message)),
            }
        }
    }
}

fn is_comment(line: &str) -> bool {
    ["#", "//", "```"].iter().any(|start| line.trim_start().starts_with(start))
}

/// A whole number in a list, which an array of floats prints as `2.0` or `2.`.
fn listed_number(text: &str) -> Option<i32> {
    let (whole, fraction) = text.split_once('.').unwrap_or((text, ""));
    coordinate(whole).filter(|_| fraction.bytes().all(|digit| digit == b'0'))
}

fn game(
    options: RuleOptions,
    read: impl FnOnce(Rules) -> Result<Moves, ReadError>,
) -> Result<GameRecord, ReadError> {
    let rules = options.resolve_without_board()?;
    let moves = read(rules)?.actions.into_iter().map(|action| (None, action)).collect();
    let defaulted = options.game.is_none() && options.rows.is_none() && options.cols.is_none();
    Ok(GameRecord { moves, defaulted, ..GameRecord::new(rules) })
}

/// The moves of one game. Past one mark more than the board holds, a fault is certain, so the rest
/// are read but not kept.
struct Moves {
    rules: Rules,
    actions: Vec<Action>,
    marks: usize,
}

impl Moves {
    fn new(rules: Rules) -> Self {
        Self { rules, actions: Vec::new(), marks: 0 }
    }

    fn push(&mut self, action: Action) -> Result<(), ReadError> {
        if matches!(action, Action::Column(_)) && !self.rules.gravity() {
            refuse!(
                "a lone number is a column, but these rules have no gravity; give --game connect4 or --gravity, or name cells, as in b2"
            );
        }
        if self.marks <= self.rules.cell_count() {
            self.marks += usize::from(action != Action::Pass);
            self.actions.push(action);
        }
        Ok(())
    }

    /// `pass`, cell names run together, columns counted from 1, or a column's letter.
    fn push_word(&mut self, word: &str) -> Result<(), ReadError> {
        if word.eq_ignore_ascii_case("pass") {
            return self.push(Action::Pass);
        }
        if let Some(number) = coordinate(word) {
            let (cols, digits) =
                (self.rules.cols(), word.bytes().all(|byte| byte.is_ascii_digit()));
            if digits && cols <= 9 {
                return word
                    .bytes()
                    .try_for_each(|digit| self.push(Action::Column(i32::from(digit - b'0') - 1)));
            }
            if digits && self.rules.gravity() && word.len() > cols.to_string().len() {
                refuse!(
                    "with {cols} columns, {} can be split in several ways; put spaces between the moves",
                    quoted(word)
                );
            }
            return self.push(Action::Column(number - 1));
        }
        if let Some(col) =
            column_index(word).filter(|&col| self.rules.gravity() && col < self.rules.cols())
        {
            return self.push(Action::Column(col as i32));
        }
        let mut rest = word;
        while !rest.is_empty() {
            let (letters, after) =
                rest.split_at(rest.find(|c: char| !c.is_ascii_alphabetic()).unwrap_or(rest.len()));
            let (digits, after) =
                after.split_at(after.find(|c: char| !c.is_ascii_digit()).unwrap_or(after.len()));
            let (Some(col), Some(number)) = (column_index(letters), coordinate(digits)) else {
                refuse!(
                    "{} is not a move; name a cell, as in b2, or under gravity a column",
                    quoted(rest)
                );
            };
            self.push(Action::Cell { row: self.rules.rows() as i32 - number, col: col as i32 })?;
            rest = after;
        }
        Ok(())
    }
}

fn from_text(text: &str, rules: Rules, notes: &mut Notes) -> Result<Moves, ReadError> {
    let words = text
        .split(|c: char| c.is_whitespace() || matches!(c, ',' | ';' | '"'))
        .filter(|word| !word.is_empty());
    let is_move_number = |word: &str| word.strip_suffix('.').and_then(coordinate).is_some();
    let words = words.filter(|word| !is_move_number(word));
    let mut count = usize::MAX;
    if rules.gravity() && rules.cols() <= 9 {
        let is_string = |word: &str| word.len() > 1 && word.bytes().all(|b| b.is_ascii_digit());
        match words.clone().take(3).collect::<Vec<_>>()[..] {
            [columns, last] if is_score(columns, last, rules, notes)? => count = 1,
            [_, _, _] if words.clone().any(is_string) => notes.once("groups", || {
                format!("every digit of {} is read as a move, none as an id or score", quoted(text))
            }),
            _ => {}
        }
    }
    let mut moves = Moves::new(rules);
    words.take(count).try_for_each(|word| moves.push_word(word))?;
    Ok(moves)
}

/// Whether the last of a line's two words is a score after a string of columns.
fn is_score(columns: &str, last: &str, rules: Rules, notes: &mut Notes) -> Result<bool, ReadError> {
    let (Some(0..), Some(score)) = (coordinate(columns), coordinate(last)) else {
        return Ok(false);
    };
    let could_be_moves =
        last.bytes().all(|digit| (b'1'..=b'0' + rules.cols() as u8).contains(&digit));
    let both = quoted(&format!("{columns} {last}"));
    // A solver's score counts the moves that a player has to spare.
    if could_be_moves && last.len() > 1 && score as usize > rules.cell_count().div_ceil(2) {
        refuse!(
            "{both} may be one game, or hold an id or score; give the moves alone, as one word"
        );
    }
    if !could_be_moves || columns.len() + last.len() > 2 {
        notes.once("score", || {
            format!(
                "a number after a string of columns, such as {}, is taken as a score and ignored",
                quoted(last)
            )
        });
    } else if notes.has("score") {
        notes.once("short score", || {
            format!("{both} is read as a move and a score, like the lines before it")
        });
    } else {
        notes
            .once("no score", || format!("{both} is read as two moves, not as a move and a score"));
        return Ok(false);
    }
    Ok(true)
}

fn pair(item: &str) -> Option<Action> {
    let Value::List(inside) = value(item) else { return None };
    let mut numbers = items(inside).map(|item| listed_number(&list::scalar(item)));
    let (row, col) = (numbers.next()??, numbers.next()??);
    numbers.next().is_none().then_some(Action::Cell { row, col })
}

/// The inside of `item`, if it is a list of games.
fn collection(item: &str) -> Option<&str> {
    let Value::List(inside) = value(item) else { return None };
    let is_game = |item| match value(item) {
        Value::Object(_) => true,
        Value::List(moves) => {
            matches!(items(moves).next().map(value), Some(Value::List(_) | Value::Text(_)))
                && pair(item).is_none()
        }
        _ => false,
    };
    items(inside).any(is_game).then_some(inside)
}

fn from_json(item: &str, options: RuleOptions, notes: &mut Notes) -> Result<GameRecord, ReadError> {
    match value(item) {
        Value::Object(inside) => match list::field(inside, "moves") {
            Some(moves) => from_json(moves, options.or(list::rules_of(inside)), notes),
            None => refuse!("the object has no \"moves\" key"),
        },
        Value::Text(text) => game(options, |rules| from_text(&text, rules, notes)),
        Value::Bare(text) => refuse!("{} is not a list of moves", quoted(text)),
        Value::List(inside) => game(options, |rules| {
            let mut moves = Moves::new(rules);
            for (number, item) in (1u64..).zip(items(inside)) {
                match (value(item), pair(item)) {
                    (_, Some(cell)) => moves.push(cell)?,
                    (Value::Bare("null" | "None"), _) => moves.push(Action::Pass)?,
                    (Value::Bare(text), _) if listed_number(text).is_some() => {
                        moves.push(Action::Column(listed_number(text).unwrap_or(0)))?
                    }
                    // A quoted number could count from 0, as in JSON, or from 1, as when typed.
                    (Value::Text(text), _) if !text.is_empty() && coordinate(&text).is_none() => {
                        moves.push_word(text.trim())?
                    }
                    _ => refuse!(
                        "move {number}: {} is not [row, col], a column or a cell name",
                        quoted(item)
                    ),
                }
            }
            Ok(moves)
        }),
    }
}

/// Plays one move as a person types it: a cell name, under gravity a column counted from 1, or
/// `pass`. The outer error says that the text is not one move, the inner that the game refused it.
///
/// ```
/// use inarow::{Game, Rules, Status};
///
/// let mut game = Game::new(Rules::TIC_TAC_TOE);
/// assert_eq!(inarow_formats::play_typed(&mut game, "b2"), Ok(Ok(Status::Ongoing)));
/// assert_eq!(game.board().to_string(), ".../.X./...");
/// ```
///
/// # Errors
/// As above. The game is then unchanged.
pub fn play_typed(
    game: &mut Game,
    text: &str,
) -> Result<Result<Status, inarow::MoveError>, ReadError> {
    let mut moves = Moves::new(game.rules());
    let word = text.trim();
    match coordinate(word) {
        Some(number) if game.rules().gravity() => moves.push(Action::Column(number - 1))?,
        Some(_) => {}
        None => moves.push_word(word)?,
    }
    match moves.actions[..] {
        [action] => Ok(action.apply(game)),
        _ => refuse!("{} is not one move; name a cell, as in b2", quoted(text)),
    }
}
