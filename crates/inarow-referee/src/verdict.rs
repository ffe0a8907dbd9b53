//! Everything that is known of one board or game.

use std::borrow::Cow;
use std::sync::Arc;

use inarow::{Board, Cell, Forbidden, Game, Line, NextBoard, Opening, Player, Rules, Status};
use inarow_formats::{Claim, End, Extra};

use crate::found::Found;
use crate::objection::Objection;

/// The judgement of a board or a game. Its public fields are those of its JSON.
#[derive(Clone, Debug)]
pub struct Verdict {
    /// The file that it came from, or `-` for standard input.
    pub source: Option<Arc<str>>,
    /// The first line of its record, from 1.
    pub line: u64,
    /// Who has won by a line; but after a forbidden move, a win for O.
    pub status: Status,
    /// Whether play could have reached the board, or every move was allowed; `None` if undecided.
    pub legal: Option<bool>,
    /// Whether it is legal and unfinished, but nobody can win any more.
    pub dead: bool,
    /// Who moves next, if it is legal and unfinished.
    pub turn: Option<Player>,
    /// Why it is not legal.
    pub fault: Option<Objection>,
    /// The input's other columns or keys.
    pub extra: Extra,
    /// What the solver found.
    pub(crate) found: Option<Box<Found>>,
    pub(crate) position: Position,
    pub(crate) opening: Opening,
    /// The player that the record or the user says is to move.
    pub(crate) to_move: Option<Player>,
    /// On a bare board of ultimate, the small board that the record or the user says is next.
    pub(crate) stated_board: Option<NextBoard>,
    /// `None` unless claims were asked for.
    pub(crate) claim: Option<Claim>,
    /// Whether the move that was claimed keeps the value, once that is proven.
    pub(crate) move_holds: Option<bool>,
    /// Nothing but a guess from the shape gave k. The status does not depend on it, but the future does.
    pub(crate) k_is_guessed: bool,
    /// The players are called red and yellow.
    pub(crate) colours: bool,
}

#[derive(Clone, Debug)]
pub(crate) enum Position {
    Board(Board),
    Game(Box<Replay>),
}

/// A game up to its last good move, and what its record says of it.
#[derive(Clone, Debug)]
pub(crate) struct Replay {
    pub game: Game,
    pub result: Option<Status>,
    pub reason: Option<End>,
    pub players: [Option<String>; 2],
    /// Nothing named the line rule.
    pub assumed: bool,
}

impl Verdict {
    /// The board that was judged.
    pub fn board(&self) -> &Board {
        match &self.position {
            Position::Board(board) => board,
            Position::Game(replay) => replay.game.board(),
        }
    }

    /// The rules that it was judged by.
    pub fn rules(&self) -> Rules {
        self.board().rules()
    }

    pub(crate) fn replay(&self) -> Option<&Replay> {
        if let Position::Game(replay) = &self.position { Some(replay) } else { None }
    }

    /// Whether it is a game of five in a row, which has several line rules, and nothing named one.
    pub(crate) fn rule_is_assumed(&self) -> bool {
        let rules = self.rules();
        self.replay().is_some_and(|it| it.assumed)
            && rules.k() == 5
            && rules.is_flat()
            && !rules.gravity()
    }

    /// Who is to move: the player that the user or the record names, or else whose turn it is.
    pub fn mover(&self) -> Option<Player> {
        // Whether or not an order of moves was found, only one player can be next.
        let by_count =
            (self.legal.is_none() && self.rules().ultimate() && self.opening == Opening::ByRules)
                .then(|| self.board().turn_by_count());
        self.to_move.or(self.turn).or(by_count).filter(|_| !self.status.is_over())
    }

    /// In ultimate, where the next move must be; `None` if that is unknown or the game is over.
    pub fn next_board(&self) -> Option<NextBoard> {
        let is_empty = || self.board().marks().next().is_none();
        let is_known = self.rules().ultimate()
            && (self.replay().is_some() || self.stated_board.is_some() || is_empty());
        is_known.then(|| self.game().next_board()).flatten()
    }

    /// In renju with X to move, the points that X may not play.
    pub fn forbidden(&self) -> impl Iterator<Item = (Cell, Forbidden)> {
        let applies = self.mover() == Some(Player::X);
        applies.then(|| self.board().forbidden_points()).into_iter().flatten()
    }

    /// The winning lines, without a search for them where there are none.
    pub fn lines(&self) -> impl Iterator<Item = Line> {
        let any = !matches!(self.status, Status::Ongoing | Status::Draw);
        any.then(|| self.board().lines()).into_iter().flatten()
    }

    /// The moves of a game that were applied, with `None` for a pass; `None` for a bare board.
    pub fn history(&self) -> Option<impl ExactSizeIterator<Item = Option<Cell>>> {
        Some(self.replay()?.game.history().map(|turn| turn.cell()))
    }

    /// The name that the record gives a player.
    pub fn player_name(&self, player: Player) -> Option<&str> {
        self.replay()?.players[player as usize].as_deref()
    }

    /// The win or the draw that the board shows, or else that the record gives or claims.
    pub(crate) fn result(&self) -> Option<Status> {
        let claimed = self.recorded().filter(|_| self.solution().is_none());
        let results = [Some(self.status), self.replay().and_then(|it| it.result), claimed];
        results.into_iter().flatten().find(|it| matches!(it, Status::Won(_) | Status::Draw))
    }

    /// How a game ended: as its moves show, or else as its record says.
    pub fn end(&self) -> Option<End> {
        let replay = self.replay()?;
        match (self.status, &self.fault) {
            // Only a forbidden move ends a game that the board leaves open.
            (status, _) if status != replay.game.status() => Some(End::Forbidden),
            (Status::Won(_) | Status::Both, _) => Some(End::Line),
            (Status::Draw, _) if self.board().status() != Status::Draw => Some(End::Passes),
            (Status::Draw, _) => Some(End::Full),
            (Status::Ongoing, Some(_)) => Some(End::BadMove),
            (Status::Ongoing, None) => replay.reason.or(replay.result.map(|_| End::Declared)),
        }
    }

    /// The game up to its last good move; or a bare board as a game that starts from it.
    pub fn game(&self) -> Cow<'_, Game> {
        match &self.position {
            Position::Game(replay) => Cow::Borrowed(&replay.game),
            Position::Board(board) => {
                let mover = self.mover().unwrap_or(board.turn_by_count());
                Cow::Owned(
                    Game::from_board(board.clone(), mover)
                        .with_next_board(self.stated_board.unwrap_or(NextBoard::Any)),
                )
            }
        }
    }

    /// Moves that lead from the empty board to this one, under an opening that was allowed.
    pub fn move_order(&self) -> Option<Vec<Cell>> {
        let either = self.opening == Opening::Either;
        let other = || self.board().with_other_first().filter(|_| either)?.move_order();
        self.board().move_order().or_else(other)
    }

    /// What the input calls a player: X and O, or in Connect Four perhaps Red and Yellow.
    pub fn side_name(&self, player: Player) -> &'static str {
        [["X", "O"], ["Red", "Yellow"]][usize::from(self.colours)][player as usize]
    }
}

/// Verdicts are equal when they say the same of the same board or game. Where they came from does not
/// count, nor does a recorded result that only repeats what the board shows.
impl PartialEq for Verdict {
    fn eq(&self, other: &Self) -> bool {
        fn said(verdict: &Verdict) -> impl PartialEq {
            let Verdict { status, legal, dead, turn, fault, found, opening, claim, .. } = verdict;
            let replay = verdict.replay().map(|Replay { game, result, players, .. }| {
                (game, result.filter(|result| result != status), players, verdict.end())
            });
            let fault = fault.as_ref().map(|fault| (&fault.kind, &fault.message));
            let claim = claim.map(|_| (verdict.recorded(), verdict.agrees()));
            let facts = (status, legal, dead, turn, fault, found, opening, claim);
            (verdict.board(), verdict.mover(), verdict.next_board(), facts, replay)
        }
        said(self) == said(other)
    }
}
