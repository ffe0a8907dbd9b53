//! Everything that is said of one board or game.

use std::borrow::Cow;

use inarow::{Board, Cell, Fault, Game, Legality, Move, MoveError, Player, Status};

use crate::games::Action;
use crate::{GameRecord, cell_name};

/// The judgement of a board or a game, which can be written as text, JSON, CSV or SVG.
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
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Objection {
    pub kind: Cow<'static, str>,
    pub message: String,
    /// The move, from 1.
    pub number: Option<usize>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Replay {
    pub history: Vec<Move>,
    pub recorded: Option<Status>,
    pub players: Option<[String; 2]>,
}

impl Verdict {
    /// Judges a bare board.
    pub fn of_board(board: Board) -> Self {
        Self::of_openings(board, false)
    }

    /// Judges a bare board that either player may have begun. It is legal if it is so under either
    /// opening, and dead only if it is so under each that is legal.
    pub fn of_board_either_first(board: Board) -> Self {
        Self::of_openings(board, true)
    }

    fn of_openings(board: Board, either_first: bool) -> Self {
        let (status, own) = (board.status(), board.legality());
        // The other opening matters also as advice, if this one fails.
        let other = (either_first || matches!(own, Legality::Illegal(_)))
            .then(|| other_opening(&board))
            .flatten();
        let other = other.map(|board| (board.legality(), board));
        let mut openings = vec![(own, &board)];
        openings.extend(
            other.as_ref().filter(|_| either_first).map(|(legality, board)| (*legality, board)),
        );

        let possible =
            || openings.iter().filter(|opening| !matches!(opening.0, Legality::Illegal(_)));
        let shown = possible().any(|opening| opening.0.is_legal());
        let legal = (shown || possible().count() == 0).then_some(shown);
        let unfinished = shown && status == Status::Ongoing;
        let turns: Vec<_> =
            possible().filter(|_| unfinished).map(|opening| opening.1.turn_by_count()).collect();
        let turn = turns.first().copied().filter(|first| turns.iter().all(|turn| turn == first));
        let dead = unfinished && possible().all(|opening| opening.1.is_dead());

        let faults = openings.iter().filter_map(|opening| match opening.0 {
            Legality::Illegal(fault) if legal == Some(false) => Some(fault),
            _ => None,
        });
        let fault = faults.min_by_key(|fault| matches!(fault, Fault::Counts { .. })).map(|fault| {
            let mut message = match fault {
                Fault::Floating { cell, .. } => format!(
                    "the mark on {} has an empty cell below it",
                    cell_name(cell, board.rules())
                ),
                Fault::Counts { x, o, .. } if x.abs_diff(o) > 1 => {
                    format!("X has {x} and O has {o}, which taking turns cannot give")
                }
                _ => fault.to_string(),
            };
            if let Some((Legality::Legal, other)) = &other {
                let first = other.rules().first();
                message += &format!(
                    "; it is legal if {first} began (--first {})",
                    first.to_string().to_lowercase()
                );
            }
            Objection { kind: fault.kind().into(), message, number: None }
        });
        Self { board, either: either_first, status, legal, dead, turn, fault, replay: None }
    }

    /// Plays a record up to its first bad move, and judges the board before that move.
    pub fn of_record(record: GameRecord) -> Self {
        let GameRecord { start, turn, moves, recorded, players, defaulted } = record;
        let mut game = Game::from_board(start, turn);
        let stop = moves.into_iter().find_map(|(player, action)| {
            play(&mut game, player, action).err().map(|refusal| (action, refusal))
        });
        let mut verdict = Self::of_game(&game);
        verdict.replay = verdict.replay.map(|replay| Replay { recorded, players, ..replay });
        if let Some((action, refusal)) = stop {
            let (kind, mut reason) = match refusal {
                Refusal::OutOfTurn(due) => ("out_of_turn", format!("it is {due}'s turn")),
                Refusal::Rule(error) => (error.kind(), error.to_string()),
            };
            match refusal {
                Refusal::Rule(MoveError::Forbidden(_)) => verdict.status = Status::Won(Player::O),
                Refusal::Rule(MoveError::OffBoard) if defaulted => {
                    reason += " of tic-tac-toe; name another game with --game"
                }
                Refusal::OutOfTurn(Player::X) if game.history().len() == 0 => {
                    reason += "; --first o lets O begin"
                }
                _ => {}
            }
            let number = game.history().len() + 1;
            let message =
                format!("move {number} ({}) is refused: {reason}", action.name(game.rules()));
            verdict.fault = Some(Objection { kind: kind.into(), message, number: Some(number) });
            (verdict.legal, verdict.dead, verdict.turn) = (Some(false), false, None);
        }
        verdict
    }

    /// Judges a game as it stands.
    pub fn of_game(game: &Game) -> Self {
        Self {
            board: game.board().clone(),
            either: false,
            status: game.status(),
            legal: Some(true),
            dead: game.is_dead(),
            turn: game.turn(),
            fault: None,
            replay: Some(Replay {
                history: game.history().collect(),
                recorded: None,
                players: None,
            }),
        }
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

    /// Whether a game's recorded result is its status. `None` if there is none, or the board is
    /// unfinished, as after a resignation.
    pub fn agrees(&self) -> Option<bool> {
        let recorded = self.replay.as_ref()?.recorded?;
        self.status.is_over().then_some(recorded == self.status)
    }

    /// Moves that lead from the empty board to this one, under an opening that was allowed.
    pub fn move_order(&self) -> Option<Vec<Cell>> {
        let other = || other_opening(&self.board).filter(|_| self.either)?.move_order();
        self.board.move_order().or_else(other)
    }

    /// In renju with X to move, the points that X may not play.
    pub(crate) fn forbidden(&self) -> impl Iterator<Item = (Cell, inarow::Forbidden)> {
        (self.turn == Some(Player::X)).then(|| self.board.forbidden_points()).into_iter().flatten()
    }

    /// The winning lines, without a search for them where there are none.
    pub(crate) fn lines(&self) -> impl Iterator<Item = inarow::Line> {
        let any = !matches!(self.status, Status::Ongoing | Status::Draw);
        any.then(|| self.board.lines()).into_iter().flatten()
    }
}

/// The same marks with the other player first, if the rules allow that.
fn other_opening(board: &Board) -> Option<Board> {
    let rules = board.rules().with_first(board.rules().first().opponent()).ok()?;
    Board::from_codes(board.codes(), rules).ok()
}

#[derive(Clone, Copy)]
enum Refusal {
    Rule(MoveError),
    OutOfTurn(Player),
}

/// Plays a move that `player` is said to make. The wrong colour outranks only a forbidden point.
fn play(game: &mut Game, player: Option<Player>, action: Action) -> Result<(), Refusal> {
    let due = game.turn().filter(|&due| player.is_some_and(|player| player != due));
    match (action.apply(game), due) {
        (Ok(_), None) => Ok(()),
        (Ok(_), Some(due)) => {
            game.undo();
            Err(Refusal::OutOfTurn(due))
        }
        (Err(MoveError::Forbidden(_)), Some(due)) => Err(Refusal::OutOfTurn(due)),
        (Err(error), _) => Err(Refusal::Rule(error)),
    }
}
