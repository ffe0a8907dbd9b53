//! What a game's other columns, keys or tags say of it.

use inarow::Status;

use crate::claim::Claim;
use crate::extra::Extra;
use crate::game_record::{Action, End, GameRecord};
use crate::problem::{Hint, Problem};
use crate::read::list::{self, Value, value};
use crate::read::options::ReadOptions;
use crate::read::stated;
use crate::record::Record;
use crate::refuse;

/// The columns or keys that may name X, and O.
const PLAYERS: [[&str; 7]; 2] = [
    ["black", "red", "x", "player x", "x player", "player 1", "p1"],
    ["white", "yellow", "o", "player o", "o player", "player 2", "p2"],
];

/// Reads a game under the rules that its record states, and adds the players that it names.
pub(super) fn record(
    line: u64,
    mut extra: Extra,
    options: &ReadOptions,
    read: impl FnOnce(&ReadOptions) -> Result<GameRecord, Problem>,
) -> Record<GameRecord> {
    let game = stated::rules(&mut extra).and_then(|stated| {
        let mut game = read(&ReadOptions { rules: options.rules.or(stated), ..options.clone() })?;
        let own = extra.get("players").map(value);
        for (name, (keys, key)) in game.players.iter_mut().zip(PLAYERS.iter().zip(["x", "o"])) {
            let listed = match own {
                Some(Value::Object(inside)) => {
                    list::field(inside, key).filter(|item| *item != "null").map(list::scalar)
                }
                _ => None,
            };
            *name =
                name.take().or(listed.map(String::from)).or(extra.first_of(keys).map(String::from));
        }
        // Our own output gives the result and its reason.
        let recorded = extra.get("recorded").and_then(|text| Claim::parse(text, |_| None));
        let recorded = recorded.and_then(|it| it.status(Status::Ongoing));
        game.recorded = game.recorded.or(recorded.filter(|status| status.is_over()));
        game.reason =
            game.reason.or(extra.first_of(&["end", "termination"]).and_then(End::of_reason));
        if extra.get("status").and(extra.get("lines")).is_some() {
            game.moves
                .iter_mut()
                .filter(|it| it.1 == Action::Pass)
                .for_each(|it| it.1 = Action::Skip);
        }
        let marks = |board: &str| board.matches(['X', 'O']).count();
        if extra
            .get("board")
            .is_some_and(|board| board.contains('/') && marks(board) > game.moves.len())
        {
            refuse!(Move[Hint::Check], "the record's board has more marks than it has moves");
        }
        Ok(game)
    });
    let colours = extra.get("red").and(extra.get("yellow")).is_some();
    let mut record = Record { extra, ..Record::new(line, game) };
    record.stated.colours = colours;
    record
}
