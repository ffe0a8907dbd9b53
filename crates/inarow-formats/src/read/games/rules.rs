//! What the formats of record share: their numbers and their rules.

use inarow::Rules;

use crate::game_record::GameRecord;
use crate::options::RuleOptions;
use crate::problem::{Hint, Problem, problem};
use crate::record::Notes;

/// A number as written, held within a range that is safe to compute with and far off any board.
pub(super) fn coordinate(text: &str) -> Option<i32> {
    let digits = text.trim().strip_prefix(['-', '+']).unwrap_or(text.trim());
    let value = digits.parse().unwrap_or(i32::MAX).min(999_999_999);
    let is_number = !digits.is_empty() && digits.bytes().all(|byte| byte.is_ascii_digit());
    is_number.then_some(if text.trim().starts_with('-') { -value } else { value })
}

/// The start of a game in a format that needs five in a row at any size, unless it says otherwise.
pub(super) fn gomoku_record(
    options: RuleOptions,
    stated: RuleOptions,
    notes: &mut Notes,
) -> Result<GameRecord, Problem> {
    let known = options.or(stated);
    let rules = RuleOptions { game: known.game.or(Some(Rules::GOMOKU)), ..known }
        .resolve_without_board()?;
    let assumed = known.rule.is_none() && known.game.is_none();
    if assumed {
        notes.routine("rule", || {
            problem!(
                Assumed[Hint::Rule],
                "the record names no rule, so {} is assumed",
                rules.rule()
            )
        });
    }
    Ok(GameRecord { assumed, ..GameRecord::new(rules) })
}
