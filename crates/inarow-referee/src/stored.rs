//! A verdict from its JSON, which holds all of it, or from the pickles of earlier formats. Both are
//! promises to stored data: add, but never change.

use std::sync::Arc;

use inarow::{Board, Cell, Game, NextBoard, Opening, Player, Status};
use inarow_formats::{Action, Details, End, Extra, Objection, Problem, Refused, Value, problem};
use serde::{Deserialize, Deserializer};
use serde_json::value::RawValue;

use crate::verdict::{Position, Replay, Verdict};
use crate::write::RulesJson;

/// The fields from which the others follow.
#[derive(Deserialize)]
struct Stored {
    source: Option<String>,
    line: Option<u64>,
    rules: RulesJson,
    board: String,
    status: Status,
    legal: Option<bool>,
    dead: bool,
    turn: Option<Player>,
    fault: Option<Objection>,
    #[serde(default, deserialize_with = "present")]
    recorded: Option<Option<Status>>,
    agrees: Option<bool>,
    history: Option<Vec<Option<Cell>>>,
    #[serde(default)]
    players: Players,
    end: Option<End>,
    extra: Option<Box<RawValue>>,
    next_board: Option<Box<RawValue>>,
    #[serde(default)]
    details: Details,
}

#[derive(Default, Deserialize)]
struct Players {
    x: Option<String>,
    o: Option<String>,
}

/// Tells a field that is null from one that is missing.
fn present<'de, D: Deserializer<'de>>(field: D) -> Result<Option<Option<Status>>, D::Error> {
    Deserialize::deserialize(field).map(Some)
}

fn refusal(cause: impl std::fmt::Display) -> Problem {
    problem!(Format, "this is not a verdict: {cause}")
}

/// The game that reached `board` by `history`, with `mover` to move if no mark tells.
fn game(
    board: &Board,
    history: &[Option<Cell>],
    mover: Option<Player>,
    next: Option<NextBoard>,
) -> Result<Game, Problem> {
    let (start, turn) = inarow_formats::start_of(board, history, mover).map_err(refusal)?;
    let first = next.filter(|_| history.iter().all(Option::is_none)).unwrap_or(NextBoard::Any);
    let mut game = Game::from_board(start, turn).with_next_board(first);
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
    /// The inverse of [`write_json`](Self::write_json). Nothing is judged again, and any analysis is left out.
    pub fn from_json(json: &str) -> Result<Self, Problem> {
        let stored: Stored = serde_json::from_str(json).map_err(refusal)?;
        let Stored { status, legal, dead, turn, fault, recorded, details, .. } = stored;
        let (rules, opening) = stored.rules.rules().map_err(refusal)?;
        let board = Board::from_text(&stored.board, rules).map_err(refusal)?;
        // Only a claim stands beside a bare board, or is judged against an unfinished game.
        let is_claim = details.claimed
            || stored.history.is_none()
            || !status.is_over() && stored.agrees.is_some();
        let next =
            stored.next_board.and_then(|json| NextBoard::named(json.get().trim_matches('"')));
        let position = match &stored.history {
            None => Position::Board(board),
            Some(history) => Position::Game(Box::new(Replay {
                game: game(
                    &board,
                    history,
                    fault.as_ref().and_then(Objection::due).or(turn),
                    next,
                )?,
                result: if is_claim { details.result } else { recorded.flatten() },
                reason: details.reason.or(stored.end.filter(|end| end.is_reason())),
                players: [stored.players.x, stored.players.o],
                assumed: false,
            })),
        };
        Ok(Self {
            source: stored.source.map(Arc::from),
            line: stored.line.unwrap_or(1),
            status,
            legal,
            dead,
            turn,
            fault,
            extra: stored.extra.map(|json| Extra::from_json(json.get())).unwrap_or_default(),
            analysis: None,
            position,
            opening,
            to_move: details.to_move,
            stated_board: next,
            claim: recorded.filter(|_| is_claim),
            colours: details.colours,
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
                let game = game(&board, &history, details.stated_turn.map(after).or(turn), None)?;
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
            analysis: None,
            position,
            opening: if either { Opening::Either } else { Opening::ByRules },
            to_move,
            stated_board: None,
            claim: claim.map(|claim| claim.status(status)),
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
    claim: Option<inarow_formats::Claim>,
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
