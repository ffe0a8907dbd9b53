//! A verdict from its JSON, which holds all of it, or from the pickles of earlier formats. Both are
//! promises to stored data: add, but never change.

use std::sync::Arc;

use inarow::{Board, Cell, Game, Opening, Player, Status};
use inarow_formats::{
    Action, Claim, Content, End, Extra, GameRecord, Problem, Stated, Value, problem,
};
use serde::Deserialize;

use crate::objection::{Objection, Refused};
use crate::own::{Own, start_of};
use crate::verdict::{Position, Replay, Verdict};
use crate::write::RulesJson;

/// What a reader would take from a verdict's JSON, and what only the first reading could know.
#[derive(Deserialize)]
struct Written {
    source: Option<String>,
    line: Option<u64>,
    rules: RulesJson,
    board: String,
    history: Option<Vec<Option<(i32, i32)>>>,
    turn: Option<Player>,
    fault: Option<Objection>,
}

fn refusal(cause: impl std::fmt::Display) -> Problem {
    problem!(Format, "this is not a verdict: {cause}")
}

/// The game that reached `board` by `history`, with `mover` to move if no mark tells.
fn game(board: &Board, history: &[Option<Cell>], mover: Option<Player>) -> Result<Game, Problem> {
    let (start, turn) = start_of(board, history, mover).map_err(refusal)?;
    let mut game = Game::from_board(start, turn);
    for cell in history {
        match *cell {
            Some(cell) => game.play(cell),
            None => game.pass(),
        }
        .map_err(refusal)?;
    }
    Ok(game)
}

impl Verdict {
    /// The inverse of [`write_json`](Self::write_json), which leaves out what the solver found. It needs no reader,
    /// since the rules and the cells have only one spelling here.
    pub fn from_json(json: &str) -> Result<Self, Problem> {
        let Written { source, line, rules, board, history, turn, fault } =
            serde_json::from_str(json).map_err(refusal)?;
        let (rules, opening) = rules.rules().map_err(refusal)?;
        let content = match history {
            None => Content::Board(Board::from_text(&board, rules).map_err(refusal)?),
            Some(history) => {
                let action = |cell: Option<(i32, i32)>| {
                    cell.map_or(Action::Pass, |(row, col)| Action::Cell { row, col })
                };
                let mut game = GameRecord::new(rules);
                game.moves = history.into_iter().map(|cell| (None, action(cell))).collect();
                Content::Game(game.into())
            }
        };
        let fields = Extra::from_json(json);
        let stated = Stated {
            opening,
            first_is_given: true,
            turn_is_unclear: turn.is_none(),
            ..Stated::default()
        };
        let verdict = Own(&fields).judge(content, stated).map_err(refusal)?;
        Ok(Self {
            source: source.map(Arc::from),
            line: line.unwrap_or(1),
            extra: fields.inner(),
            // Its words may tell of the input, which is gone.
            fault: verdict.fault.as_ref().and(fault).or(verdict.fault.clone()),
            ..verdict
        })
    }

    /// What a pickle holds: the verdict's JSON, or the form that formats 1 and 2 gave it.
    pub fn from_pickle(text: &str) -> Result<Self, Problem> {
        if !text.starts_with(r#"{"board":{"#) {
            return Self::from_json(text);
        }
        let Pickle { board, either, status, legal, dead, turn, fault, replay, claim, details } =
            serde_json::from_str(text).map_err(refusal)?;
        let to_move = details.stated_turn.filter(|_| replay.is_none());
        let (rules, mut refused) = (board.rules(), None);
        let position = match replay {
            None => Position::Board(board),
            Some(PickledReplay { history, recorded, players }) => {
                let after =
                    |first: Player| if history.len() % 2 == 0 { first } else { first.opponent() };
                let game = game(&board, &history, details.stated_turn.map(after).or(turn))?;
                let due = after(game.start().1);
                refused = details
                    .refused
                    .map(|(player, action)| Refused::new(player.unwrap_or(due), action, rules));
                let players =
                    players.unwrap_or_default().map(|name| Some(name).filter(|it| !it.is_empty()));
                let (result, reason) = (recorded, details.reason);
                Position::Game(Replay { game, result, reason, players, assumed: false }.into())
            }
        };
        Ok(Self {
            source: None,
            line: 1,
            status,
            legal,
            dead,
            turn,
            fault: fault.map(|(kind, message, number)| Objection {
                kind: kind.into(),
                message,
                number,
                refused,
            }),
            extra: details.extra.into_iter().collect(),
            found: None,
            position,
            opening: if either { Opening::Either } else { Opening::ByRules },
            to_move,
            stated_board: None,
            claim,
            move_holds: None,
            k_is_guessed: false,
            colours: details.colours,
        })
    }
}

#[derive(Deserialize)]
struct Pickle {
    board: Board,
    either: bool,
    status: Status,
    legal: Option<bool>,
    dead: bool,
    turn: Option<Player>,
    fault: Option<(String, String, Option<usize>)>,
    replay: Option<PickledReplay>,
    claim: Option<Claim>,
    #[serde(default)]
    details: PickledDetails,
}

#[derive(Deserialize)]
struct PickledReplay {
    history: Vec<Option<Cell>>,
    recorded: Option<Status>,
    /// An empty name is none.
    players: Option<[String; 2]>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct PickledDetails {
    extra: Vec<(String, Value)>,
    colours: bool,
    reason: Option<End>,
    refused: Option<(Option<Player>, Action)>,
    /// Who a board's record says is to move, or who moved first in a game.
    stated_turn: Option<Player>,
}
