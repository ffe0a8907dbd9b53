//! Everything that is said of one board or game.

use std::borrow::Cow;

use inarow::{
    Board, Cell, Fault, Forbidden, Game, Judgement, Line, Move, MoveError, Opening, Player, Status,
};
use serde::{Deserialize, Serialize};

use crate::claim::Claim;
use crate::extra::{Extra, StoredExtra};
use crate::game_record::{Action, End, GameRecord};
use crate::names::cell_name;
use crate::record::Context;

/// The judgement of a board or a game, which can be written as text, JSON, CSV, SVG or SGF.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Verdict {
    pub(crate) board: Board,
    /// Either player may have begun.
    pub(crate) either: bool,
    pub(crate) status: Status,
    pub(crate) legal: Option<bool>,
    pub(crate) dead: bool,
    pub(crate) turn: Option<Player>,
    pub(crate) fault: Option<Objection>,
    pub(crate) replay: Option<Replay>,
    pub(crate) claim: Option<Claim>,
    pub(crate) details: Details,
}

/// Why a board or a game is not legal.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Objection {
    pub(crate) kind: Cow<'static, str>,
    pub(crate) message: String,
    #[serde(rename = "move", skip_serializing_if = "Option::is_none")]
    pub(crate) number: Option<usize>,
}

impl Objection {
    /// The kind of a [`Fault`] or a [`MoveError`], or `out_of_turn`.
    pub fn kind(&self) -> &str {
        &self.kind
    }

    /// The reason, in a clause.
    pub fn message(&self) -> &str {
        &self.message
    }

    /// In a game, the move that was refused, from 1.
    pub fn move_number(&self) -> Option<usize> {
        self.number
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Replay {
    pub history: Vec<Move>,
    pub recorded: Option<Status>,
    pub players: [Option<String>; 2],
}

/// What comes along from the record. Verdicts that say the same are equal, whatever these are.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Details {
    #[serde(with = "StoredExtra")]
    pub extra: Extra,
    /// The players are called red and yellow.
    pub colours: bool,
    /// Nothing named the line rule.
    pub assumed: bool,
    pub reason: Option<End>,
    /// The move at which the game stopped, with its colour if the record gave one.
    pub refused: Option<(Option<Player>, Action)>,
    /// Who a board's record says is to move, or who moved first in a game.
    pub stated_turn: Option<Player>,
}

impl PartialEq for Details {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

impl Eq for Details {}

impl Verdict {
    fn new(board: Board, judgement: Judgement) -> Self {
        let Judgement { status, legal, dead, turn, .. } = judgement;
        let (either, fault, replay, claim, details) = Default::default();
        Self { board, either, status, legal, dead, turn, fault, replay, claim, details }
    }

    /// Judges a bare board.
    pub fn of_board(board: Board) -> Self {
        Self::of_read_board(board, Context::default())
    }

    /// Judges a bare board that either player may have begun. It is legal if it is so under either
    /// opening, and dead only if it is so under each that is legal.
    pub fn of_board_either_first(board: Board) -> Self {
        Self::of_read_board(board, Context { opening: Opening::Either, ..Context::default() })
    }

    pub(crate) fn of_read_board(board: Board, context: Context) -> Self {
        let judgement = board.judge(context.opening);
        let stated =
            context.turn.filter(|_| !context.first_is_given && context.opening == Opening::ByRules);
        let is_moot = judgement.fault.is_none() && (stated.is_none() || stated == judgement.turn);
        let other =
            (!is_moot && context.opening == Opening::ByRules).then(|| board.with_other_first());
        let other = other.flatten().map(|board| (board.judge(Opening::ByRules), board));
        let other = other.filter(|(judgement, _)| judgement.legal == Some(true));
        let (board, judgement, mends) = match other {
            // To say who is to move is to say who began.
            Some((judgement, board)) if stated.is_some() && judgement.turn == stated => {
                (board, judgement, None)
            }
            other => (board, judgement, other.map(|(_, board)| board.rules().first())),
        };
        let mut verdict =
            Self { either: context.opening == Opening::Either, ..Self::new(board, judgement) };
        verdict.details.stated_turn = context.turn;
        verdict.add_context(context);
        verdict.fault = judgement.fault.map(|fault| {
            let mut message = verdict.explain(fault);
            message.extend(
                mends.map(|first| format!("; it is legal if {} began", verdict.side_name(first))),
            );
            Objection { kind: fault.kind().into(), message, number: None }
        });
        verdict
    }

    fn explain(&self, fault: Fault) -> String {
        match fault {
            Fault::Floating { cell, .. } => {
                format!(
                    "the mark on {} has an empty cell below it",
                    cell_name(cell, self.board.rules())
                )
            }
            Fault::Counts { x, o, first, .. } => {
                let opening = if x.abs_diff(o) > 1 {
                    String::new()
                } else {
                    format!(" with {} first", self.side_name(first))
                };
                let [x_name, o_name] = [Player::X, Player::O].map(|player| self.side_name(player));
                format!(
                    "{x_name} has {x} and {o_name} has {o}, which taking turns{opening} cannot give"
                )
            }
            Fault::PlayedAfterEnd { winner, .. } => {
                format!("play went on after {} had won", self.side_name(winner))
            }
            _ => fault.to_string(),
        }
    }

    pub(crate) fn add_context(&mut self, context: Context) {
        self.claim = context.claim;
        self.details.colours = context.colours && self.board.rules().gravity();
        self.details.extra = context.extra;
    }

    /// Plays a record up to its first bad move, and judges the board before that move.
    pub fn of_record(record: GameRecord) -> Self {
        Self::of_borrowed_record(&record)
    }

    pub(crate) fn of_borrowed_record(record: &GameRecord) -> Self {
        let mut game = Game::from_board(record.start.clone(), record.turn);
        let stop = record.moves.iter().find_map(|&(player, action)| {
            Some(((player, action), play(&mut game, player, action).err()?))
        });
        let judgement = stop.map_or_else(|| game.judge(), |(_, error)| game.judge_stopped(error));
        let mut verdict = Self::of_played(&game, judgement);
        if let Some(replay) = &mut verdict.replay {
            (replay.recorded, replay.players) = (record.recorded, record.players.clone());
        }
        (verdict.details.assumed, verdict.details.reason) = (record.assumed, record.reason);
        if let Some((refused, error)) = stop {
            let number = game.history().len() + 1;
            let reason = match (error, game.turn()) {
                (Some(MoveError::OffBoard), _) if record.defaulted => {
                    "it is off the board of tic-tac-toe".into()
                }
                (None, Some(due)) => format!("it is {due}'s turn"),
                _ => error.map(|error| error.to_string()).unwrap_or_default(),
            };
            let message =
                format!("move {number} ({}) is refused: {reason}", refused.1.name(game.rules()));
            let kind = error.map_or("out_of_turn", MoveError::kind).into();
            verdict.fault = Some(Objection { kind, message, number: Some(number) });
            verdict.details.refused = Some(refused);
        }
        verdict
    }

    /// Judges a game as it stands.
    pub fn of_game(game: &Game) -> Self {
        Self::of_played(game, game.judge())
    }

    fn of_played(game: &Game, judgement: Judgement) -> Self {
        let replay =
            Replay { history: game.history().collect(), recorded: None, players: [None, None] };
        let mut verdict =
            Self { replay: Some(replay), ..Self::new(game.board().clone(), judgement) };
        let odd = game.history().len() % 2 == 1;
        verdict.details.stated_turn =
            game.turn().map(|turn| if odd { turn.opponent() } else { turn });
        verdict
    }

    /// The board that was judged.
    pub fn board(&self) -> &Board {
        &self.board
    }

    /// Who has a line; but after a forbidden move, a win for O.
    pub fn status(&self) -> Status {
        self.status
    }

    /// Whether play could have reached the board, or every move of the game was allowed. `None` if
    /// the search gave up.
    pub fn legal(&self) -> Option<bool> {
        self.legal
    }

    /// Whether it is legal and unfinished, but nobody can win any more.
    pub fn dead(&self) -> bool {
        self.dead
    }

    /// Who moves next in a legal, unfinished game.
    pub fn turn(&self) -> Option<Player> {
        self.turn
    }

    /// The position to solve, with `turn` to move; or else the player that a board's record names, or
    /// whose turn it is. `None` if the board is unfinished and none of these says.
    pub fn position(&self, turn: Option<Player>) -> Option<Game> {
        let stated = self.details.stated_turn.filter(|_| self.replay.is_none());
        let mover = turn.or(stated).or(self.turn).or(self.status.is_over().then_some(Player::X))?;
        Some(Game::from_board(self.board.clone(), mover))
    }

    /// Why it is not legal.
    pub fn fault(&self) -> Option<&Objection> {
        self.fault.as_ref()
    }

    /// In renju with X to move, the points that X may not play.
    pub fn forbidden(&self) -> impl Iterator<Item = (Cell, Forbidden)> {
        (self.turn == Some(Player::X)).then(|| self.board.forbidden_points()).into_iter().flatten()
    }

    /// The winning lines, without a search for them where there are none.
    pub fn lines(&self) -> impl Iterator<Item = Line> {
        let any = !matches!(self.status, Status::Ongoing | Status::Draw);
        any.then(|| self.board.lines()).into_iter().flatten()
    }

    /// The moves of a game that were applied; `None` for a bare board.
    pub fn history(&self) -> Option<&[Move]> {
        self.replay.as_ref().map(|replay| &replay.history[..])
    }

    /// The name that the record gives a player.
    pub fn player_name(&self, player: Player) -> Option<&str> {
        self.replay.as_ref()?.players[player as usize].as_deref()
    }

    /// The input's other columns or keys.
    pub fn extra(&self) -> &Extra {
        &self.details.extra
    }

    /// The result that was claimed, if claims were asked for; else the one that a game's record gives.
    pub fn recorded(&self) -> Option<Status> {
        match self.claim {
            Some(claim) => claim.status(self.status),
            None => self.replay.as_ref()?.recorded,
        }
    }

    /// Whether the [recorded](Self::recorded) result is the status. `None` if there is none, or if a
    /// game's own result stands beside an unfinished board, as after a resignation.
    pub fn agrees(&self) -> Option<bool> {
        let recorded = self.recorded()?;
        (self.status.is_over() || self.claim.is_some()).then_some(recorded == self.status)
    }

    /// How a game ended: as its moves show, or else as its record says.
    pub fn end(&self) -> Option<End> {
        let replay = self.replay.as_ref()?;
        match (self.fault.as_ref().map(Objection::kind), self.status) {
            (Some("forbidden"), _) => Some(End::Forbidden),
            (_, Status::Won(_) | Status::Both) => Some(End::Line),
            (_, Status::Draw) => Some(End::Full),
            (Some(_), _) => Some(End::BadMove),
            (None, _) => self.details.reason.or(replay.recorded.map(|_| End::Declared)),
        }
    }

    /// The game up to its last good move; or a bare board as a game that starts from it.
    pub fn game(&self) -> Game {
        let (history, mut start) = (self.history().unwrap_or_default(), self.board.clone());
        history.iter().filter_map(|turn| turn.cell()).for_each(|cell| _ = start.set(cell, None));
        let alternate =
            |player: Player, moves: usize| if moves % 2 == 1 { player.opponent() } else { player };
        let by_mark = history
            .iter()
            .enumerate()
            .find_map(|(at, turn)| Some(alternate(self.board.get(turn.cell()?)?, at)));
        let first = by_mark
            .or(self.details.stated_turn)
            .or(self.turn.map(|turn| alternate(turn, history.len())));
        let first = first.unwrap_or(start.turn_by_count());
        let mut game = Game::from_board(start, first);
        for turn in history {
            _ = match turn.cell() {
                Some(cell) => game.play(cell),
                None => game.pass(),
            };
        }
        game
    }

    /// Moves that lead from the empty board to this one, under an opening that was allowed.
    pub fn move_order(&self) -> Option<Vec<Cell>> {
        let other = || self.board.with_other_first().filter(|_| self.either)?.move_order();
        self.board.move_order().or_else(other)
    }

    /// What the input calls a player: X and O, or in Connect Four perhaps Red and Yellow.
    pub fn side_name(&self, player: Player) -> &'static str {
        [["X", "O"], ["Red", "Yellow"]][usize::from(self.details.colours)][player as usize]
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
