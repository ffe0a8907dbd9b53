//! The main line of each game in an SGF collection.
//!
//! It is read as bytes, since files often misstate their encoding, and without recursion: the main
//! line is the first child at every fork, which is everything before the first `)`.

use inarow::{Cell, LineRule, Player, Rules, Status};

use super::gomoku_record;
use crate::Notes;
use crate::game_record::{Action, End, GameRecord};
use crate::names::{SGF_LETTERS as LETTERS, quoted};
use crate::options::RuleOptions;
use crate::problem::{Hint, Problem};
use crate::resolver::Resolver;
use crate::source::{MAX_RECORD_BYTES, Source};
use crate::stated;
use crate::{problem, refuse};

/// The properties that matter here; the values of the rest are not kept. Those in `X` are our own.
const KEPT: [&str; 18] = [
    "B", "W", "AB", "AW", "AE", "PL", "SZ", "RU", "RE", "PB", "PW", "CA", "BM", "XK", "XG", "XF",
    "XM", "XC",
];
const MAX_VALUE_BYTES: usize = 1 << 16;
/// Two letters name at most 52 × 52 points.
const MAX_SET_UP_STONES: usize = 2 * 52 * 52;

/// Whether the text is brackets and then a node.
pub(crate) fn starts_game(text: &[u8]) -> bool {
    text.iter()
        .take(64)
        .find(|byte| !byte.is_ascii_whitespace() && **byte != b'(')
        .is_none_or(|&byte| byte == b';')
}

/// The next game, and its line.
pub(crate) fn next(
    source: &mut Source<'_>,
    options: RuleOptions,
    notes: &mut Notes,
) -> Option<(u64, Result<GameRecord, Problem>)> {
    while source.peek(1).first() != Some(&b'(') || !starts_game(source.peek(64)) {
        let Some(byte) = source.next_byte() else {
            return source.take_error().map(|problem| (source.line_number(), Err(problem)));
        };
        if !byte.is_ascii_whitespace() {
            notes.once("outside", || {
                problem!(Skipped, "text outside any game is skipped").on_line(source.line_number())
            });
        }
    }
    let line = source.line_number();
    let game =
        read_tree(source).and_then(|main_line| main_line.finish(options, source.decode, notes));
    Some((line, game))
}

fn read_tree(source: &mut Source<'_>) -> Result<MainLine, Problem> {
    let (mut main_line, mut problem) = (MainLine::default(), None);
    let (mut depth, mut on_main_line, mut bytes_left) = (0u64, true, MAX_RECORD_BYTES);
    let (mut name, mut name_is_used, mut value) = (String::new(), false, Vec::new());
    let (mut has_words, mut has_values) = (false, false);
    loop {
        let ahead = source.peek(1);
        if ahead.is_empty() || depth > 0 && ahead[0] == b'(' && starts_root(source.peek(32)) {
            let end = source.line_number();
            let open =
                problem!(Syntax, "the game is never closed with \")\", and runs on to line {end}");
            return Err(source.take_error().unwrap_or(open));
        }
        let line = source.line_number();
        match source.next_byte().unwrap_or(0) {
            b'(' => depth += 1,
            b')' if depth == 1 && has_words && !has_values => {
                refuse!(Syntax, "these brackets hold words, and no property such as B[hh]")
            }
            b')' if depth == 1 => return problem.map_or(Ok(main_line), Err),
            b')' => (depth, on_main_line) = (depth - 1, false),
            b';' => name.clear(),
            b'[' => {
                (name_is_used, has_values) = (true, true);
                read_value(
                    source,
                    &mut value,
                    &mut bytes_left,
                    matches!(&name[..], "B" | "W" | "AB" | "AW" | "SZ"),
                    main_line.has_narrow_characters(),
                );
                if on_main_line
                    && problem.is_none()
                    && (name.is_empty() || KEPT.contains(&name.as_str()))
                {
                    problem =
                        main_line.add(&name, value.trim_ascii()).err().map(|it| it.on_line(line));
                }
            }
            // Old files pad names with small letters, as in `AddBlack`.
            byte @ (b'A'..=b'Z' | b'0'..=b'9') => {
                if std::mem::take(&mut name_is_used) {
                    name.clear();
                }
                has_words = true;
                name.extend((name.len() < 8).then_some(char::from(byte)));
            }
            byte => has_words |= !byte.is_ascii_whitespace(),
        }
        match bytes_left.checked_sub(1) {
            Some(left) => bytes_left = left,
            None => return Err(source.abandon(line)),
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
    narrow: bool,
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
        if byte == b']' && (is_point || !escaped && resumes(source.peek(64))) {
            return;
        }
        // After half a character, a backslash is the other half, unless it plainly escapes a bracket.
        let after_half = !narrow && wide.len() % 2 == 1 && str::from_utf8(&wide).is_err();
        let ends_character = byte == b'\\' && after_half && !escapes_bracket(source.peek(64));
        escaped = byte == b'\\' && !escaped && !ends_character;
        if !escaped && value.len() < MAX_VALUE_BYTES {
            value.push(byte);
        }
        if byte.is_ascii() { wide.clear() } else { wide.push(byte) }
    }
}

/// Whether the text is a `]` after which SGF could not go on.
fn escapes_bracket(text: &[u8]) -> bool {
    text.strip_prefix(b"]").is_some_and(|rest| {
        let mut rest = rest[..rest.len().min(63)].trim_ascii_start();
        let opened = rest.starts_with(b"(");
        while let [b'(' | b')', after @ ..] = rest {
            rest = after.trim_ascii_start();
        }
        let node = rest.strip_prefix(b";").map(<[u8]>::trim_ascii_start);
        node.map_or(opened && !rest.is_empty() || !resumes(rest), |node| !resumes(node))
    })
}

/// Whether what follows is another value, a node, a tree or a property.
fn resumes(ahead: &[u8]) -> bool {
    let ahead = ahead[..ahead.len().min(64)].trim_ascii_start();
    let name = ahead.iter().take_while(|byte| byte.is_ascii_alphanumeric()).count();
    let is_property = ahead[name..].trim_ascii_start().starts_with(b"[")
        && ahead[..name].iter().any(u8::is_ascii_uppercase);
    ahead.first().is_none_or(|byte| b"[;()".contains(byte)) || is_property
}

#[derive(Default)]
struct MainLine {
    stated: RuleOptions,
    unknown_rule: Option<String>,
    recorded: Option<Status>,
    reason: Option<End>,
    encoding: Vec<u8>,
    players: [Vec<u8>; 2],
    turn: Option<Player>,
    set_up: Vec<(Cell, Option<Player>)>,
    moves: Vec<(Option<Player>, Action)>,
}

impl MainLine {
    /// Whether the record says that each of its characters is one byte.
    fn has_narrow_characters(&self) -> bool {
        let starts = |start: &&str| {
            self.encoding
                .get(..start.len())
                .is_some_and(|it| it.eq_ignore_ascii_case(start.as_bytes()))
        };
        ["iso-8859", "iso8859", "latin", "windows-125", "cp125", "koi8"].iter().any(starts)
    }

    /// Whether inarow wrote it for a game that allows no pass, so that one in it was made on purpose.
    fn is_ours(&self) -> bool {
        let RuleOptions { k, gravity, rule, .. } = self.stated;
        self.encoding == b"UTF-8" && rule.is_some() && (k.is_some() || gravity.is_some())
    }

    fn add(&mut self, name: &str, bytes: &[u8]) -> Result<(), Problem> {
        let value = &*String::from_utf8_lossy(bytes);
        let colour = |text: &str| match text.as_bytes().first() {
            Some(b'B' | b'b') => Some(Player::X),
            Some(b'W' | b'w') => Some(Player::O),
            _ => None,
        };
        match name {
            "B" | "W" if value.is_empty() => self
                .moves
                .push((colour(name), if self.is_ours() { Action::Skip } else { Action::Pass })),
            "BM" => self
                .moves
                .last_mut()
                .filter(|it| it.1 == Action::Skip)
                .into_iter()
                .for_each(|it| it.1 = Action::Pass),
            "XC" => {
                if let (Some(last), Ok(col)) = (self.moves.last_mut(), value.parse()) {
                    last.1 = Action::Column(col);
                }
            }
            "B" | "W" => {
                let cell = point(value)?;
                self.moves.push((
                    colour(name),
                    Action::Cell { row: cell.row as i32, col: cell.col as i32 },
                ));
            }
            "AB" | "AW" | "AE" if value.is_empty() => {}
            "AB" | "AW" | "AE" if !self.moves.is_empty() => {
                refuse!(Syntax, "{name} changes the board after play has begun, which no game can")
            }
            "AB" | "AW" | "AE" => {
                let (from, to) = value.split_once(':').unwrap_or((value, value));
                let (from, to) = (point(from)?, point(to)?);
                for row in from.row.min(to.row)..=from.row.max(to.row) {
                    let cols = from.col.min(to.col)..=from.col.max(to.col);
                    self.set_up.extend(cols.map(|col| (Cell::new(row, col), colour(&name[1..]))));
                }
                if self.set_up.len() > MAX_SET_UP_STONES {
                    refuse!(Syntax, "more than the limit of {MAX_SET_UP_STONES} stones are set up");
                }
            }
            "SZ" => {
                let (width, height) = value.split_once(':').unwrap_or((value, value));
                let (Ok(rows), Ok(cols)) = (height.trim().parse(), width.trim().parse()) else {
                    refuse!(Syntax, "{} is not a board size", quoted(value));
                };
                (self.stated.rows, self.stated.cols) = (Some(rows), Some(cols));
            }
            // Gomocup's codes add 1 for exactly five, 4 for renju and 8 for caro.
            "RU" => {
                self.stated.rule = match value {
                    "0" => Some(LineRule::Freestyle),
                    "1" => Some(LineRule::Exact),
                    "4" | "5" => Some(LineRule::Renju),
                    "8" | "9" => Some(LineRule::Caro),
                    other => stated::line_rule(other),
                };
                let is_known = value.is_empty() || self.stated.rule.is_some() && value != "8";
                self.unknown_rule = (!is_known).then(|| value.into());
            }
            "RE" => (self.recorded, self.reason) = result(value)?,
            "PL" if self.moves.is_empty() => self.turn = colour(value),
            "PB" | "PW" => self.players[usize::from(name == "PW")] = bytes.into(),
            "CA" => self.encoding = bytes.into(),
            "XK" => self.stated.k = value.parse().ok(),
            "XG" => self.stated.gravity = Some(value == "1"),
            "XM" => self.stated.misere = Some(value == "1"),
            "XF" => self.stated.first = colour(value),
            "" => refuse!(Syntax, "the value {} has no property name in capitals", quoted(value)),
            _ => {}
        }
        Ok(())
    }

    fn finish(
        mut self,
        options: RuleOptions,
        decode: fn(&[u8], &[u8]) -> String,
        notes: &mut Notes,
    ) -> Result<GameRecord, Problem> {
        // On an empty board, to say who moves is to say who begins; but renju leaves no choice.
        let is_renju =
            options.or(self.stated).rule.or(options.game.map(Rules::rule)) == Some(LineRule::Renju);
        self.stated.first =
            self.stated.first.or(self.turn.filter(|_| self.set_up.is_empty() && !is_renju));
        let mut game = gomoku_record(options, self.stated, notes)?;
        let rules = game.start.rules();
        if let Some(name) = self.unknown_rule.as_ref().filter(|_| options.rule.is_none()) {
            let what = if name == "8" { ", caro in which overlines win," } else { "" };
            game.assumed = true;
            notes.once("unknown rule", || {
                problem!(
                    Assumed[Hint::Rule],
                    "the rule {}{what} is not known here, so {} is assumed",
                    quoted(name),
                    rules.rule()
                )
            });
        }
        for &(cell, mark) in &self.set_up {
            if game.start.set(cell, mark).is_err() {
                let [col, row] = [cell.col, cell.row].map(|index| char::from(LETTERS[index]));
                refuse!(Syntax, "the set-up stone [{col}{row}] is off the board");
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
            let first = self.moves.first().and_then(|first| first.0);
            game.turn = self.turn.or(first).unwrap_or(game.start.turn_by_count());
        } else if options.first.is_none() {
            game.turn = self.turn.unwrap_or(game.turn);
        }
        let name = |bytes: Vec<u8>| (!bytes.is_empty()).then(|| decode(&self.encoding, &bytes));
        let (moves, players) = (self.moves, self.players.map(name));
        let mut game =
            GameRecord { moves, recorded: self.recorded, reason: self.reason, players, ..game };
        // A game of renju that inarow wrote may go on after two skipped turns.
        let may_be_ours = self.encoding == b"UTF-8" && self.stated.rule.is_some();
        if is_renju && may_be_ours && self.recorded != Some(Status::Draw) {
            game.skip_on_purpose();
        }
        Ok(game)
    }
}

/// A result such as `B+R`, `0`, `1-0` or `White wins by resignation`, and its reason.
fn result(text: &str) -> Result<(Option<Status>, Option<End>), Problem> {
    let lower = text.to_lowercase();
    let parts = ["+", " by ", " on ", "("].iter().find_map(|between| lower.split_once(between));
    let (who, reason) = parts.unwrap_or((&lower, ""));
    let status = match who.trim() {
        "" | "?" | "*" | "void" | "unknown" => None,
        "0" | "d" => Some(Status::Draw),
        "b" => Some(Status::Won(Player::X)),
        "w" => Some(Status::Won(Player::O)),
        words => match Resolver::default().claim(words) {
            Some(claim) => claim.status(Status::Ongoing).filter(|status| status.is_over()),
            None => refuse!(Syntax, "{} is not a result, such as B+R", quoted(text)),
        },
    };
    Ok((status, End::of_reason(reason).filter(|_| status.is_some())))
}

/// A column letter and a row letter, `aa` at the top left; capitals go on from `z`.
fn point(text: &str) -> Result<Cell, Problem> {
    let index = |letter: u8| LETTERS.iter().position(|&known| known == letter);
    if let [col, row] = *text.as_bytes()
        && let (Some(row), Some(col)) = (index(row), index(col))
    {
        return Ok(Cell::new(row, col));
    }
    refuse!(Syntax, "{} is not a point, such as hh", quoted(text))
}
