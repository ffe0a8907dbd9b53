//! What the formats of record share: their numbers and their rules.

use inarow::Rules;

use crate::Notes;
use crate::game_record::GameRecord;
use crate::options::RuleOptions;
use crate::problem;
use crate::problem::{Hint, Problem};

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
