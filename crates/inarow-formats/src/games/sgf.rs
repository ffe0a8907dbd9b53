//! The main line of each game in an SGF collection.
//!
//! It is read as bytes, since files often misstate their encoding, and without recursion: the main
//! line is the first child at every fork, which is everything before the first `)`.

use inarow::{Cell, LineRule, Player, Status};

use super::{Action, GameRecord, record_rules};
use crate::names::quoted;
use crate::record::{Notes, refuse};
use crate::source::{MAX_RECORD_BYTES, Source};
use crate::{ReadError, Record, RuleOptions};

/// The properties that matter here; the values of the rest are not kept.
const KEPT: [&str; 11] = ["B", "W", "AB", "AW", "AE", "PL", "SZ", "RU", "RE", "PB", "PW"];
const MAX_VALUE_BYTES: usize = 256;
const LETTERS: &[u8] = b"abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ";
/// Two letters name at most 52 × 52 points.
const MAX_SET_UP_STONES: usize = 2 * 52 * 52;

/// Whether the text is brackets and then a node.
pub(super) fn starts_game(text: &[u8]) -> bool {
    text.iter()
        .find(|byte| !byte.is_ascii_whitespace() && **byte != b'(')
        .is_none_or(|&byte| byte == b';')
}

pub(super) fn next(
    source: &mut Source<'_>,
    options: RuleOptions,
    notes: &mut Notes,
) -> Option<Record<GameRecord>> {
    while source.peek(1).first() != Some(&b'(') {
        let Some(byte) = source.next_byte() else {
            return source
                .take_error()
                .map(|failure| Record::failed(failure.line, failure.message));
        };
        if !byte.is_ascii_whitespace() {
            notes.once("outside", || {
                format!("line {}: text outside any game is skipped", source.line_number())
            });
        }
    }
    let line = source.line_number();
    let game = read_tree(source).and_then(|main_line| main_line.finish(options, notes));
    Some(Record::new(line, game))
}

fn read_tree(source: &mut Source<'_>) -> Result<MainLine, ReadError> {
    let (mut main_line, mut problem) = (MainLine::default(), None);
    let (mut depth, mut on_main_line, mut bytes_left) = (0u64, true, MAX_RECORD_BYTES);
    let (mut name, mut name_is_used, mut value) = (String::new(), false, Vec::new());
    loop {
        let ahead = source.peek(1);
        if ahead.is_empty() || depth > 0 && ahead[0] == b'(' && starts_root(source.peek(32)) {
            let end = source.line_number();
            let open = format!("the game is never closed with \")\", and runs on to line {end}");
            return Err(ReadError::new(
                source.take_error().map_or(open, |failure| failure.message),
            ));
        }
        let line = source.line_number();
        match source.next_byte().unwrap_or(0) {
            b'(' => depth += 1,
            b')' if depth == 1 => return problem.map_or(Ok(main_line), Err),
            b')' => (depth, on_main_line) = (depth - 1, false),
            b';' => name.clear(),
            b'[' => {
                name_is_used = true;
                read_value(
                    source,
                    &mut value,
                    &mut bytes_left,
                    matches!(&name[..], "B" | "W" | "AB" | "AW" | "SZ"),
                );
                if on_main_line
                    && problem.is_none()
                    && (name.is_empty() || KEPT.contains(&name.as_str()))
                {
                    let added = main_line.add(&name, String::from_utf8_lossy(&value).trim());
                    problem =
                        added.err().map(|error| ReadError::new(format!("line {line}: {error}")));
                }
            }
            // Old files pad names with small letters, as in `AddBlack`.
            byte @ (b'A'..=b'Z' | b'0'..=b'9') => {
                if std::mem::take(&mut name_is_used) {
                    name.clear();
                }
                name.extend((name.len() < 8).then_some(char::from(byte)));
            }
            _ => {}
        }
        match bytes_left.checked_sub(1) {
            Some(left) => bytes_left = left,
            None => return Err(ReadError::new(source.abandon(line).message)),
        }
    }
}

/// Whether a tree opens with a property that only a game's first node has, so that the game before
/// it was left open.
fn starts_root(text: &[u8]) -> bool {
    let tree = text[..text.len().min(32)].strip_prefix(b"(").unwrap_or_default();
    let node = tree.trim_ascii_start().strip_prefix(b";").unwrap_or_default().trim_ascii_start();
    // A comment that quotes a game escapes its brackets.
    let quoted = node.iter().find(|byte| b"\\]".contains(byte)) == Some(&b'\\');
    !quoted
        && [b"AP[", b"CA[", b"FF[", b"GM[", b"ST[", b"SZ["]
            .iter()
            .any(|name| node.starts_with(*name))
}

/// Reads up to the `]` that ends a value, keeping its start. In text, a `]` ends it only if SGF
/// goes on after it: writers forget to escape, and in GBK or Shift JIS it may be half a character.
fn read_value(
    source: &mut Source<'_>,
    value: &mut Vec<u8>,
    bytes_left: &mut usize,
    is_point: bool,
) {
    value.clear();
    // The bytes above ASCII that came last, if they came last.
    let (mut escaped, mut wide) = (false, Vec::new());
    // A file that was cut off in a value may have the next one joined to it.
    let cut_off =
        |source: &mut Source<'_>| source.peek(1).starts_with(b"(") && starts_root(source.peek(32));
    while *bytes_left > 0
        && !cut_off(source)
        && let Some(byte) = source.next_byte()
    {
        *bytes_left -= 1;
        if byte == b']' && (is_point || !escaped && resumes(source)) {
            return;
        }
        let ends_character = byte == b'\\' && str::from_utf8(&wide).is_err() && wide.len() % 2 == 1;
        escaped = byte == b'\\' && !escaped && !ends_character;
        if !escaped && value.len() < MAX_VALUE_BYTES {
            value.push(byte);
        }
        if byte.is_ascii() { wide.clear() } else { wide.push(byte) }
    }
}

/// Whether what follows is another value, a node, a tree or a property.
fn resumes(source: &mut Source<'_>) -> bool {
    let ahead = source.peek(64);
    let ahead = ahead[..ahead.len().min(64)].trim_ascii_start();
    let name = ahead.iter().take_while(|byte| byte.is_ascii_alphanumeric()).count();
    let is_property = ahead[name..].trim_ascii_start().starts_with(b"[")
        && ahead[..name].iter().any(u8::is_ascii_uppercase);
    ahead.first().is_none_or(|byte| b"[;()".contains(byte)) || is_property
}

#[derive(Default)]
struct MainLine {
    size: Option<(usize, usize)>,
    rule: Option<LineRule>,
    recorded: Option<Status>,
    players: [String; 2],
    turn: Option<Player>,
    set_up: Vec<(Cell, Option<Player>)>,
    moves: Vec<(Option<Player>, Action)>,
}

impl MainLine {
    fn add(&mut self, name: &str, value: &str) -> Result<(), ReadError> {
        let colour = |text: &str| match text.as_bytes().first() {
            Some(b'B' | b'b') => Some(Player::X),
            Some(b'W' | b'w') => Some(Player::O),
            _ => None,
        };
        let lower = value.to_ascii_lowercase();
        match name {
            "B" | "W" if value.is_empty() => self.moves.push((colour(name), Action::Pass)),
            "B" | "W" => {
                let cell = point(value)?;
                self.moves.push((
                    colour(name),
                    Action::Cell { row: cell.row as i32, col: cell.col as i32 },
                ));
            }
            "AB" | "AW" | "AE" if value.is_empty() => {}
            "AB" | "AW" | "AE" if !self.moves.is_empty() => {
                refuse!("{name} changes the board after play has begun, which no game can")
            }
            "AB" | "AW" | "AE" => {
                let (from, to) = value.split_once(':').unwrap_or((value, value));
                let (from, to) = (point(from)?, point(to)?);
                for row in from.row.min(to.row)..=from.row.max(to.row) {
                    let cols = from.col.min(to.col)..=from.col.max(to.col);
                    self.set_up.extend(cols.map(|col| (Cell::new(row, col), colour(&name[1..]))));
                }
                if self.set_up.len() > MAX_SET_UP_STONES {
                    refuse!("more than the limit of {MAX_SET_UP_STONES} stones are set up");
                }
            }
            "SZ" => {
                let (width, height) = value.split_once(':').unwrap_or((value, value));
                let (Ok(rows), Ok(cols)) = (height.trim().parse(), width.trim().parse()) else {
                    refuse!("{} is not a board size", quoted(value));
                };
                self.size = Some((rows, cols));
            }
            "RU" => {
                self.rule = match &lower[..] {
                    "0" => Some(LineRule::Freestyle),
                    "1" | "standard" => Some(LineRule::Exact),
                    "4" | "rif" => Some(LineRule::Renju),
                    "9" => Some(LineRule::Caro),
                    other => other.parse().ok(),
                };
            }
            "RE" if ["0", "draw", "jigo"].contains(&&lower[..]) => {
                self.recorded = Some(Status::Draw)
            }
            "RE" if value.get(1..2).is_none_or(|sign| sign == "+") => {
                self.recorded = colour(value).map(Status::Won)
            }
            "PL" => self.turn = colour(value),
            "PB" | "PW" => self.players[usize::from(name == "PW")] = value.into(),
            "" => refuse!("the value {} has no property name in capitals", quoted(value)),
            _ => {}
        }
        Ok(())
    }

    fn finish(mut self, options: RuleOptions, notes: &mut Notes) -> Result<GameRecord, ReadError> {
        let rules = record_rules(options, self.size, self.rule, notes)?;
        let mut game = GameRecord::new(rules);
        for &(cell, mark) in &self.set_up {
            if game.start.set(cell, mark).is_err() {
                let [col, row] = [cell.col, cell.row].map(|index| char::from(LETTERS[index]));
                refuse!("the set-up stone [{col}{row}] is off the board");
            }
        }
        if rules.rows().max(rules.cols()) <= 19 {
            let old_passes = self
                .moves
                .iter_mut()
                .filter(|(_, action)| *action == Action::Cell { row: 19, col: 19 });
            old_passes.for_each(|(_, action)| *action = Action::Pass);
        }
        if !self.set_up.is_empty() {
            game.turn = self
                .moves
                .first()
                .and_then(|first| first.0)
                .or(self.turn)
                .unwrap_or(game.start.turn_by_count());
        }
        let players = self.players.iter().any(|name| !name.is_empty()).then_some(self.players);
        Ok(GameRecord { moves: self.moves, recorded: self.recorded, players, ..game })
    }
}

/// A column letter and a row letter, `aa` at the top left; capitals go on from `z`.
fn point(text: &str) -> Result<Cell, ReadError> {
    let index = |letter: u8| LETTERS.iter().position(|&known| known == letter);
    if let [col, row] = *text.as_bytes()
        && let (Some(row), Some(col)) = (index(row), index(col))
    {
        return Ok(Cell::new(row, col));
    }
    refuse!("{} is not a point, such as hh", quoted(text))
}
