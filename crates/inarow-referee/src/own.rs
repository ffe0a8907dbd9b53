//! What a verdict that inarow wrote says beside its rules and its board or history. Every way back from
//! our JSON or CSV leads through here. The fields are a promise to stored data: add, but never change.

use std::ops::Not;

use inarow::{Board, Cell, Forbidden, MoveError, NextBoard, Player, Status};
use inarow_formats::{Claim, Content, End, Extra, GameRecord, Problem, Stated, problem, refuse};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::objection::Objection;
use crate::verdict::Verdict;

/// The field `details`: what a verdict knows that no other field shows.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Details {
    /// The player who was named to move, where that is not `turn`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub to_move: Option<Player>,
    /// The players are called red and yellow.
    #[serde(skip_serializing_if = "Not::not")]
    pub colours: bool,
    /// A game's `recorded` is a claim.
    #[serde(skip_serializing_if = "Not::not")]
    pub claimed: bool,
    /// The record's own result, beside a claim.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub result: Option<Status>,
    /// The record's reason for its result, where that is not `end`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub reason: Option<End>,
    /// Nothing but a guess from the shape gave k.
    #[serde(skip_serializing_if = "Not::not")]
    pub k_is_guessed: bool,
    /// Nothing named the line rule of a game of five in a row.
    #[serde(skip_serializing_if = "Not::not")]
    pub rule_is_assumed: bool,
}

#[derive(Default, Deserialize)]
struct Players {
    x: Option<String>,
    o: Option<String>,
}

/// The fields of a verdict.
pub(crate) struct Own<'a>(pub &'a Extra);

impl Own<'_> {
    /// `None` if it is missing or null. In CSV a string has no quotes.
    pub fn field<T: DeserializeOwned>(&self, name: &str) -> Option<T> {
        let text = self.0.get(name)?;
        serde_json::from_str(text).or_else(|_| serde_json::from_value(text.into())).ok()
    }

    /// Judges the board or the moves again, under all that the verdict knew.
    pub fn judge(&self, content: Content, mut stated: Stated) -> Result<Verdict, Problem> {
        let mut details: Details = self.field("details").unwrap_or_default();
        stated.colours |= details.colours;
        let is_open = self.field("status") == Some(Status::Ongoing);
        // Only a claim stands beside a bare board, or is judged against an unfinished game.
        details.claimed |= matches!(content, Content::Board(_))
            || is_open && self.field::<bool>("agrees").is_some();
        stated.claim = stated.claim.or_else(|| self.claim().filter(|_| details.claimed));
        let next_board = self.0.get("next_board").and_then(NextBoard::named);
        let mut verdict = match content {
            Content::Board(board) => {
                stated.turn = details.to_move.or(stated.turn);
                stated.next_board = stated.next_board.or(next_board);
                Verdict::of_stated_board(board, &stated)
            }
            Content::Game(game) => self.judge_game(*game, &details, next_board)?,
        };
        verdict.take_statements(&stated);
        let rules = verdict.rules();
        verdict.k_is_guessed |= details.k_is_guessed && rules.k() == rules.rows();
        Ok(verdict)
    }

    fn claim(&self) -> Option<Claim> {
        // Beside a solution it was no claim about the board.
        self.0.get("agrees").filter(|_| self.0.get("solution").is_none())?;
        Some(match (self.field("recorded"), self.field::<bool>("agrees")) {
            (Some(status), _) => Claim::Status(status),
            (None, Some(_)) => Claim::Somebody,
            (None, None) => Claim::Blank,
        })
    }

    fn judge_game(
        &self,
        mut game: GameRecord,
        details: &Details,
        next_board: Option<NextBoard>,
    ) -> Result<Verdict, Problem> {
        let rules = game.start.rules();
        let board =
            Board::from_text(self.0.get("board").unwrap_or(""), rules).map_err(|error| {
                problem!(Format, "the verdict's board does not fit the rules: {error}")
            })?;
        let history = Vec::from_iter(game.moves.iter().map(|(_, action)| action.cell(rules)));
        let fault: Option<Objection> = self.field("fault");
        let mover = fault.as_ref().and_then(Objection::due).or(self.field("turn"));
        (game.start, game.turn) = start_of(&board, &history, mover)?;
        let has_marks = history.iter().any(Option::is_some);
        game.first_board = next_board.filter(|_| !has_marks).unwrap_or(NextBoard::Any);
        game.skip_on_purpose();
        let refused = fault.as_ref().and_then(|fault| fault.refused);
        game.moves.extend(refused.map(|it| (Some(it.player), it.action())));
        let recorded = self.field::<Status>("recorded").filter(|it| it.is_over());
        game.recorded = if details.claimed { details.result } else { recorded };
        let is_reason = |end: &End| matches!(end, End::Resignation | End::Time | End::Forfeit);
        game.reason = details.reason.or(self.field("end").filter(is_reason));
        let Players { x, o } = self.field("players").unwrap_or_default();
        game.players = [x, o];
        game.assumed = details.rule_is_assumed;
        let mut verdict = Verdict::of_record(&game);
        // Formats 1 and 2 say why a game stopped, but not at which move.
        if let Some(fault) = fault.filter(|_| refused.is_none() && verdict.fault.is_none()) {
            let forbidden = MoveError::Forbidden(Forbidden::Overline);
            let judgement =
                verdict.game().judge_stopped(Some(forbidden).filter(|it| it.kind() == fault.kind));
            (verdict.status, verdict.legal) = (judgement.status, judgement.legal);
            (verdict.dead, verdict.turn) = (judgement.dead, judgement.turn);
            verdict.fault = Some(fault);
        }
        Ok(verdict)
    }
}

/// The board from which `history` led to `board`, and who moved first on it. Where no mark tells that,
/// it follows from the `mover` at the end.
pub(crate) fn start_of(
    board: &Board,
    history: &[Option<Cell>],
    mover: Option<Player>,
) -> Result<(Board, Player), Problem> {
    let before =
        |player: Player, moves: usize| if moves % 2 == 1 { player.opponent() } else { player };
    let (mut start, mut first) = (board.clone(), None);
    for (at, cell) in history.iter().enumerate().filter_map(|(at, cell)| Some((at, (*cell)?))) {
        let began = start.get(cell).map(|mark| before(mark, at));
        if began.is_none() || *first.get_or_insert(began) != began {
            refuse!(Move, "move {} is not on the board as the mover's mark", at + 1);
        }
        _ = start.set(cell, None);
    }
    let first = first.flatten().or(mover.map(|mover| before(mover, history.len())));
    let turn = first.unwrap_or(start.turn_by_count());
    Ok((start, turn))
}
