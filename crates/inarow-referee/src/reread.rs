//! What a game would have been under another setting, so that advice can try each.

use inarow::{Board, Player, Rules};
use inarow_formats::{Action, GameRecord, Hint, Order};

/// The game as it would have been read under the setting of `hint`.
pub(crate) fn reread(game: &GameRecord, hint: &Hint) -> Option<GameRecord> {
    let under = |rules: Rules| {
        let start = Board::from_codes(game.start.codes(), rules).ok()?;
        Some(GameRecord { start, ..game.clone() })
    };
    let change = |&(player, action): &(Option<Player>, Action)| {
        let step = if *hint == Hint::Base(0) { 1 } else { -1 };
        let changed = match (hint, action) {
            (Hint::SkipI, Action::Cell { col: 8, .. }) => return None,
            (Hint::SkipI, Action::Cell { row, col }) => {
                Action::Cell { row, col: col - i32::from(col > 8) }
            }
            (Hint::SkipI, _) | (_, Action::Pass | Action::Skip) => action,
            (_, Action::Cell { row, col }) => Action::Cell { row: row + step, col: col + step },
            (_, Action::Column(col)) => Action::Column(col + step),
            (_, Action::Number(number)) => Action::Number(number + step),
        };
        Some((player, changed))
    };
    match *hint {
        Hint::ThisRule(rule) => under(game.start.rules().with_rule(rule).ok()?),
        Hint::First(turn) => {
            Some(GameRecord { turn, ..under(game.start.rules().with_first(turn).ok()?)? })
        }
        Hint::Order(Order::SmallBoards) => Some(game.clone().by_small_boards()),
        _ if game.other_reading.as_ref() != Some(hint) => Some(game.clone()),
        _ => Some(GameRecord {
            moves: game.moves.iter().map(change).collect::<Option<_>>()?,
            ..game.clone()
        }),
    }
}
