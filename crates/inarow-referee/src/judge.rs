//! From a board or a game, and what its record states, to a verdict.

use inarow::{Board, Fault, Game, Judgement, LineRule, MoveError, Opening, Player};
use inarow_formats::{
    Action, Claim, End, Extra, GameRecord, Hint, Problem, ReadOptions, Stated, problem, refuse,
};

use crate::notation::{action_name, cell_name};
use crate::objection::{Objection, Refused};
use crate::options::rules_to_play;
use crate::reread::reread;
use crate::verdict::{Position, Replay, Verdict};

impl Verdict {
    pub(crate) fn new(position: Position, judgement: Judgement) -> Self {
        let Judgement { status, legal, dead, turn, .. } = judgement;
        Self {
            source: None,
            line: 1,
            status,
            legal,
            dead,
            turn,
            fault: None,
            extra: Extra::default(),
            found: None,
            position,
            opening: Opening::ByRules,
            to_move: None,
            stated_board: None,
            claim: None,
            move_holds: None,
            k_is_guessed: false,
            colours: false,
        }
    }

    /// Judges a bare board.
    pub fn of_board(board: Board) -> Self {
        Self::of_stated_board(board, &Stated::default())
    }

    /// Judges the empty board that some options describe.
    pub fn of_empty_board(options: &ReadOptions) -> Result<Self, Problem> {
        let rules = rules_to_play(&options.rules)?;
        options.check_small_boards(rules)?;
        Ok(Self { stated_board: options.next_board, ..Self::of_board(Board::new(rules)) })
    }

    pub(crate) fn of_stated_board(board: Board, stated: &Stated) -> Self {
        let judgement = board.judge(stated.opening);
        // Unless something else does, to say who is to move is to say who began.
        let telling =
            stated.turn.filter(|&turn| !stated.first_is_given && judgement.turn != Some(turn));
        let wonders =
            stated.opening == Opening::ByRules && (judgement.fault.is_some() || telling.is_some());
        let other = wonders.then(|| board.with_other_first()).flatten();
        let other = other.map(|board| (board.judge(Opening::ByRules), board));
        let (board, judgement, mends) = match other.filter(|(it, _)| it.legal == Some(true)) {
            Some((other, board)) if telling.is_some() && other.turn == telling => {
                (board, other, None)
            }
            other => (board, judgement, other.map(|(_, board)| board.rules().first())),
        };
        let mut verdict = Self::new(Position::Board(board), judgement);
        (verdict.opening, verdict.to_move) = (stated.opening, stated.turn);
        verdict.stated_board = stated.next_board;
        verdict.turn = verdict.turn.filter(|_| !stated.turn_is_unclear);
        verdict.take_statements(stated);
        verdict.fault = judgement.fault.map(|fault| {
            let mends =
                mends.map(|first| format!("; it is legal if {} began", verdict.side_name(first)));
            let message = verdict.explain(fault) + &mends.unwrap_or_default();
            Objection { kind: fault.kind().into(), message, number: None, refused: None }
        });
        verdict
    }

    fn explain(&self, fault: Fault) -> String {
        let name = |player| self.side_name(player);
        match fault {
            Fault::Floating { cell, .. } => {
                format!("the mark on {} has an empty cell below it", cell_name(cell, self.rules()))
            }
            Fault::Counts { x, o, first, .. } => {
                let opening = (x.abs_diff(o) <= 1).then(|| format!(" with {} first", name(first)));
                let (x_name, o_name, opening) =
                    (name(Player::X), name(Player::O), opening.unwrap_or_default());
                format!(
                    "{x_name} has {x} and {o_name} has {o}, which taking turns{opening} cannot give"
                )
            }
            Fault::PlayedAfterEnd { winner, .. } => {
                format!("play went on after {} had won", name(winner))
            }
            _ => fault.to_string(),
        }
    }

    pub(crate) fn take_statements(&mut self, stated: &Stated) {
        self.claim = stated.claim.map(|claim| match claim {
            Claim::Nobody => claim.status(self.status).map_or(claim, Claim::Status),
            _ => claim,
        });
        self.k_is_guessed = stated.k_is_guessed;
        self.colours = stated.colours && self.rules().gravity();
    }

    /// Judges a game as it stands.
    pub fn of_game(game: Game) -> Self {
        let (judgement, (result, reason, players, assumed)) = (game.judge(), Default::default());
        let replay = Replay { game, result, reason, players, assumed };
        Self::new(Position::Game(replay.into()), judgement)
    }

    /// Plays a record up to its first bad move, and judges the board before that move.
    pub(crate) fn of_record(record: &GameRecord) -> Self {
        let mut game =
            Game::from_board(record.start.clone(), record.turn).with_next_board(record.first_board);
        let stop = record.moves.iter().find_map(|&(player, action)| {
            Some((player, action, play(&mut game, player, action).err()?))
        });
        let error = stop.map(|(.., error)| error);
        let judgement = error.map_or_else(|| game.judge(), |error| game.judge_stopped(error));
        let number = game.history().len() + 1;
        let due = if number % 2 == 1 { record.turn } else { record.turn.opponent() };
        let fault = stop.map(|(player, action, error)| {
            let reason = match error {
                Some(MoveError::OffBoard) if record.defaulted => {
                    "it is off the board of tic-tac-toe".into()
                }
                Some(error) => error.to_string(),
                None => format!("it is {due}'s turn"),
            };
            let message = format!(
                "move {number} ({}) is refused: {reason}",
                action_name(action, game.rules())
            );
            let kind = error.map_or(Objection::OUT_OF_TURN, MoveError::kind).into();
            let refused = Some(Refused::new(player.unwrap_or(due), action, game.rules()));
            Objection { kind, message, number: Some(number), refused }
        });
        let GameRecord { recorded: result, reason, assumed, .. } = *record;
        let replay = Replay { game, result, reason, players: record.players.clone(), assumed };
        Self { fault, ..Self::new(Position::Game(replay.into()), judgement) }
    }

    /// Judges the board on which a record ends, as a bare one whose mover is known.
    pub(crate) fn of_last_board(record: &GameRecord, stated: &Stated) -> Result<Self, Problem> {
        let played = Self::of_record(record);
        if let Some(fault) = played.fault {
            return Err(problem!(Move[Hint::Replay], "this is a game, and {}", fault.message));
        }
        if played.end() == Some(End::Passes) {
            // No bare board shows this draw.
            return Ok(played);
        }
        let (turn, next_board) = (played.turn, played.next_board());
        Ok(Self::of_stated_board(
            played.board().clone(),
            &Stated { turn, next_board, ..stated.clone() },
        ))
    }

    /// As [`of_record`](Self::of_record), but no guess names a winner. If nothing gave the line rule, X's last move may win with an
    /// overline, or lose by it in renju; only the record's own result can settle which.
    pub(crate) fn of_unguessed_record(record: &GameRecord) -> Result<Self, Problem> {
        let verdict = Self::of_record(record);
        let is_in_doubt = record.assumed
            && verdict.rules().is_classic()
            && (verdict.status.winner(), verdict.legal) == (Some(Player::X), Some(true))
            && verdict.lines().all(|line| line.cells().count() > verdict.rules().k());
        let renju = is_in_doubt.then(|| reread(record, &Hint::ThisRule(LineRule::Renju))).flatten();
        let fits = |other: &Self| {
            other.fault.as_ref().is_some_and(|it| it.number == Some(record.moves.len()))
        };
        match (renju.as_ref().map(Self::of_record).filter(fits), record.recorded) {
            (Some(other), recorded) if recorded == Some(other.status) => Ok(other),
            (Some(_), recorded) if recorded != Some(verdict.status) => {
                refuse!(
                    Ambiguous[Hint::Rule],
                    "X's last move makes more than five in a row, which wins in freestyle and loses in renju"
                )
            }
            _ => Ok(verdict),
        }
    }
}

/// Plays a move that `player` is said to make; the error is `None` for the wrong colour, which
/// outranks only a forbidden point.
#[inline]
fn play(game: &mut Game, player: Option<Player>, action: Action) -> Result<(), Option<MoveError>> {
    let out_of_turn = player.is_some() && game.turn().is_some() && player != game.turn();
    match action.apply(game) {
        Ok(_) if out_of_turn => game.undo().map_or(Ok(()), |_| Err(None)),
        Err(MoveError::Forbidden(_)) if out_of_turn => Err(None),
        played => played.map(drop).map_err(Some),
    }
}

/// Refuses a board whose status depends on a k that was only guessed.
pub(crate) fn check_guess(board: &Board) -> Result<(), Problem> {
    board.check_guess().map_err(|error| problem!(Ambiguous[Hint::K], "{error}"))
}
