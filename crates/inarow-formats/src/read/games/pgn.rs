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
use super::rules::gomoku_record;
use super::statements::record;
use crate::extra::{Extra, Value};
use crate::game_record::GameRecord;
use crate::names::quoted;
use crate::options::RuleOptions;
use crate::problem::Problem;
use crate::read::lines::moves::{split_number, words};
use crate::read::list;
use crate::read::options::ReadOptions;
use crate::read::source::{Line, MAX_RECORD_BYTES, Source};
use crate::read::stated;
use crate::{Notes, Record};
use crate::{problem, refuse};

const MAX_TAGS: usize = 1000;
/// A line of moves this long may have been wrapped.
const WRAPPED: usize = 60;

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
pub(super) fn is_comment(line: &str) -> bool {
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

/// The game that begins on `first`.
pub(super) fn read(
    first: Line,
    source: &mut Source<'_>,
    options: &ReadOptions,
    notes: &mut Notes,
) -> Record<GameRecord> {
    let (number, mut next, mut tags) = (first.number, Some(first), Extra::default());
    while let Some((name, text)) = next.as_ref().and_then(|line| list::tag(&line.text)) {
        tags.entries.push((name.into(), Value::Text(text.into())));
        // A tag that comes again, or after an empty line, begins the next game.
        let is_new = |line: &str| {
            list::tag(line)
                .is_none_or(|tag| tags.entries.len() < MAX_TAGS && tags.get(tag.0).is_none())
        };
        next = source.next_line_if(is_new);
        while next.as_ref().is_some_and(|line| line.text.trim().is_empty()) {
            next = source.next_line_if(|line| list::tag(line).is_none());
        }
    }
    let tagged = !tags.entries.is_empty();
    let (mut text, mut open, mut last_number) = (String::new(), false, None);
    while let Some(line) = next.take() {
        let start = text.len();
        // In PGN a semicolon begins a comment too.
        let before =
            line.text.split_once(';').filter(|(start, _)| tagged && !open && !start.contains('{'));
        push_uncommented(&mut text, before.map_or(&line.text, |parts| parts.0), &mut open);
        let added = &text[start..];
        last_number = numbers(added).map(|range| range.1).or(last_number);
        let (ended, long) =
            (words(added).last().and_then(result).is_some(), line.text.len() >= WRAPPED);
        if text.len() > MAX_RECORD_BYTES {
            return Record::failed(source.abandon(number));
        } else if open || !ended && (tagged || last_number.is_some()) {
            next = source.next_line_if(|line| {
                let mut moves = String::new();
                push_uncommented(&mut moves, line, &mut { open });
                match numbers(&moves) {
                    _ if list::tag(line).is_some() => false,
                    _ if tagged || open && !line.trim().is_empty() => true,
                    Some((first, _)) => {
                        Some(first) > last_number
                            || Some(first) == last_number && line.contains("...")
                    }
                    None => {
                        !line.trim().is_empty()
                            && (long && words(&moves).nth(3).is_none()
                                || words(&moves).all(|word| result(word).is_some()))
                    }
                }
            });
        }
    }
    let stated_result = tags
        .get("result")
        .map(str::trim)
        .filter(|text| !["", "?"].contains(text))
        .map(String::from);
    let mut variant = RuleOptions::default();
    let described =
        [("variant", "game"), ("variant", "rule"), ("board size", "size")].map(|(tag, key)| {
            tags.get(tag).is_none_or(|text| stated::apply(&mut variant, key, text).is_some())
        });
    record(number, tags, options, |options| {
        if open {
            refuse!(Syntax, "a comment's brace is never closed");
        } else if !(described[0] || described[1]) || !described[2] {
            refuse!(Rules, "the record's Variant or BoardSize is not known");
        }
        let rules = options.rules.or(variant);
        let moves = match tagged && rules.rows.is_none_or(|rows| rows >= 5) {
            true => Moves::new(gomoku_record(rules, RuleOptions::default(), notes)?, options),
            false => Moves::of_list(&ReadOptions { rules, ..options.clone() })?,
        };
        let mut game = of_text(&text, moves, notes)?;
        if let Some(text) = stated_result {
            let status = result(&text).ok_or_else(|| {
                problem!(Format, "{} is not a result, such as 1-0", quoted(&text))
            })?;
            if status.is_over()
                && game.recorded.replace(status).is_some_and(|other| other != status)
            {
                refuse!(Format, "the Result tag and the result after the moves differ");
            }
        }
        Ok(game)
    })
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
    moves.push_text(text, notes)?;
    Ok(moves.game)
}
