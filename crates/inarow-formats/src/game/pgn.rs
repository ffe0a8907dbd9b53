//! Typed games: one line of moves, numbered moves over several lines, or those under PGN's tags.
//!
//! ```text
//! [Black "ana"]
//! [White "kim"]
//!
//! 1. h8 g9 {a comment} 2. i9 f9
//! 3. j10 1-0
//! ```

use inarow::{Player, Status};

use super::moves::Moves;
use super::{GameText, gomoku_record};
use crate::extra::{Extra, Value};
use crate::game_record::GameRecord;
use crate::lex::move_words::{move_words, split_number};
use crate::lex::{Line, brackets};
use crate::names::quoted;
use crate::options::{ReadOptions, RuleOptions};
use crate::problem::{Hint, Notes, Problem};
use crate::source::{MAX_RECORD_BYTES, Source};
use crate::{problem, refuse, stated};

const MAX_TAGS: usize = 1000;

fn result(word: &str) -> Option<Status> {
    match word {
        "1-0" | "1:0" => Some(Status::Won(Player::X)),
        "0-1" | "0:1" => Some(Status::Won(Player::O)),
        "1/2-1/2" | "½-½" | "0.5-0.5" => Some(Status::Draw),
        "*" => Some(Status::Ongoing),
        _ => None,
    }
}

/// Whether a line that opens with a brace is a comment before the first move.
pub(crate) fn opens_with_comment(line: &str) -> bool {
    line.trim_start().starts_with('{')
        && line.split_once('}').is_some_and(|(_, rest)| rest.trim_start().starts_with("1."))
}

/// Appends `line` without its comments. `open` says that one runs on from line to line.
fn push_uncommented(text: &mut String, line: &str, open: &mut bool) {
    for part in line.split_inclusive(['{', '}']) {
        if !*open {
            text.push_str(part.trim_end_matches('{'));
            text.push(' ');
        }
        *open = part.ends_with('{') || *open && !part.ends_with('}');
    }
}

/// The first and the last move number of a line; `None` if it has none, or one number has more than
/// a move for each player, as in a numbered list of whole games.
fn numbers(line: &str) -> Option<(i32, i32)> {
    let (mut range, mut moves) = (None, 0);
    for (number, rest) in
        line.split_whitespace().filter(|word| result(word).is_none()).map(split_number)
    {
        if let Some(number) = number {
            (range, moves) = (Some((range.map_or(number, |(first, _)| first), number)), 0);
        }
        let is_string = rest.bytes().all(|byte| byte.is_ascii_digit());
        moves += if is_string {
            rest.len()
        } else {
            rest.matches(char::is_alphabetic).count().min(1 + 2 * usize::from(rest.len() > 5))
        };
        (moves <= 2).then_some(())?;
    }
    range
}

/// The tags that begin on `first`, and the line after them if it has moves.
fn take_tags(first: Line, source: &mut Source<'_>) -> (Extra, Option<Line>) {
    let (mut next, mut tags) = (Some(first), Extra::default());
    while let Some((name, text)) = next.as_ref().and_then(|line| brackets::tag(&line.text)) {
        tags.entries.push((name.into(), Value::Text(text.into())));
        // A tag that comes again, or after an empty line, begins the next game.
        let is_new = |name: &str| tags.entries.len() < MAX_TAGS && tags.get(name).is_none();
        next =
            source.next_line_if(|line| brackets::tag(&line.text).is_none_or(|tag| is_new(tag.0)));
        while next.as_ref().is_some_and(|line| line.text.trim().is_empty()) {
            next = source.next_line_if(|line| brackets::tag(&line.text).is_none());
        }
    }
    (tags, next)
}

/// Whether `line` goes on with a game whose last move number was `last`.
fn goes_on(line: &str, last: Option<i32>) -> bool {
    let mut moves = String::new();
    push_uncommented(&mut moves, line, &mut false);
    match numbers(&moves) {
        Some((first, _)) => Some(first) > last || Some(first) == last && line.contains("..."),
        // The last move or two, or the result.
        None => (1..=2).contains(&move_words(&moves).take(3).count()) && !line.contains('.'),
    }
}

impl GameText {
    /// The tags and the text of the game that begins on `first`.
    pub fn cut(first: Line, source: &mut Source<'_>) -> (Extra, Result<Self, Problem>) {
        let (number, (tags, mut next)) = (first.number, take_tags(first, source));
        let is_tagged = !tags.entries.is_empty();
        let (mut text, mut open, mut last_number) = (String::new(), false, None);
        while let Some(line) = next.take() {
            let start = text.len();
            // In PGN a semicolon begins a comment too.
            let before =
                line.text.split_once(';').filter(|it| is_tagged && !open && !it.0.contains('{'));
            push_uncommented(&mut text, before.map_or(&line.text, |parts| parts.0), &mut open);
            last_number = numbers(&text[start..]).map(|range| range.1).or(last_number);
            let has_ended = move_words(&text[start..]).last().and_then(result).is_some();
            if text.len() > MAX_RECORD_BYTES {
                return (tags, Err(source.abandon(number)));
            } else if open || !has_ended && (is_tagged || last_number.is_some()) {
                next = source.next_line_if(|Line { text, .. }| {
                    brackets::tag(text).is_none()
                        && (is_tagged
                            || open && !text.trim().is_empty()
                            || goes_on(text, last_number))
                });
            }
        }
        let text = match (open, is_tagged) {
            (true, _) => Err(problem!(Syntax, "a comment's brace is never closed")),
            (_, true) => Ok(Self::Tagged(text)),
            _ => Ok(Self::Moves(text)),
        };
        (tags, text)
    }
}

/// The main line: the text without its variations in round brackets, and without glyphs such as `$1`.
fn main_line(text: &str) -> Result<String, Problem> {
    let (mut main, mut depth) = (String::new(), 0);
    for part in text.split_inclusive(['(', ')']) {
        if depth == 0 {
            main.extend([part.trim_end_matches('('), " "]);
        }
        depth = (depth + i32::from(part.ends_with('(')) - i32::from(part.ends_with(')'))).max(0);
    }
    if depth > 0 {
        refuse!(Syntax, "a variation's bracket is never closed");
    }
    Ok(Vec::from_iter(main.split_whitespace().filter(|word| !word.starts_with('$'))).join(" "))
}

/// The game under `tags`. It is gomoku, unless something says otherwise.
pub(super) fn of_tagged(
    text: &str,
    tags: &Extra,
    options: &ReadOptions,
    notes: &mut Notes,
) -> Result<GameRecord, Problem> {
    let place = |tag: &str| tags.names().position(|name| name.eq_ignore_ascii_case(tag));
    let white_leads = place("white").is_some_and(|white| Some(white) < place("black"));
    let text = main_line(text)?;
    let moves = Vec::from_iter(move_words(&text).filter(|word| result(word).is_none()).take(3));
    if white_leads && matches!(moves[..], ["d4", "d5"] | ["e4", "e5"]) {
        refuse!(
            Skipped,
            "the record holds only a result for a rating program, with moves of chess in the place of a game"
        );
    }
    stated::check_tags(tags)?;
    let moves = match options.rules.rows.is_none_or(|rows| rows >= 5) {
        true => Moves::new(gomoku_record(options.rules, RuleOptions::default(), notes)?, options),
        false => Moves::of_list(options)?,
    };
    let rules = moves.game.start.rules();
    if white_leads && (rules.k() != 5 || rules.gravity()) {
        refuse!(
            Ambiguous,
            "White is named first, as in chess, but here Black is X and moves first; call the tags X and O"
        );
    }
    let mut game = of_text(&text, moves, notes)?;
    if let Some(text) = tags.first_of(&["result"]).filter(|&text| text != "?") {
        let Some(status) = result(text) else {
            refuse!(Format, "{} is not a result, such as 1-0", quoted(text))
        };
        if status.is_over() && game.recorded.replace(status).is_some_and(|other| other != status) {
            refuse!(Format, "the Result tag and the result after the moves differ");
        }
    }
    Ok(game)
}

/// Moves, perhaps with comments among them and a result after them.
pub(super) fn of_text(
    text: &str,
    mut moves: Moves,
    notes: &mut Notes,
) -> Result<GameRecord, Problem> {
    let (mut plain, mut open) = (String::new(), false);
    push_uncommented(&mut plain, text, &mut open);
    let mut text = if open { text } else { &plain }.trim_end();
    if let Some((last, status)) =
        text.split_whitespace().next_back().and_then(|last| Some((last, result(last)?)))
    {
        moves.game.recorded = Some(status).filter(|status| status.is_over());
        text = &text[..text.len() - last.len()];
    }
    if text.trim_start().starts_with("1...") && moves.game.turn == Player::X {
        refuse!(
            Move[Hint::First(Player::O)],
            "the game opens with 1..., a move by the second player"
        );
    }
    moves.push_text(text, notes)?;
    Ok(moves.game)
}
