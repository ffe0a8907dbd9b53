//! A game as a file has it, before anyone has judged it.

use inarow::{Board, Cell, Game, Move, MoveError, NextBoard, Player, Rules, Status};
use serde::{Deserialize, Serialize};

use crate::options::Order;
use crate::problem::Hint;

/// A game as a file has it, not yet judged.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct GameRecord {
    /// The board that it starts from.
    pub start: Board,
    /// Who moves first on it.
    pub turn: Player,
    /// In ultimate, where the first move must be.
    pub first_board: NextBoard,
    /// Each with its colour, if the record gives one.
    pub moves: Vec<(Option<Player>, Action)>,
    /// The result that the record gives.
    pub recorded: Option<Status>,
    /// Why the record says that the game ended.
    pub reason: Option<End>,
    /// The names of X and O.
    pub players: [Option<String>; 2],
    /// Nothing named the line rule.
    pub assumed: bool,
    /// Nothing named the game, so it was taken for tic-tac-toe.
    pub defaulted: bool,
    /// Its moves were numbers that were taken to count along the rows.
    pub is_by_rows: bool,
    /// The setting under which the same text would be other moves.
    pub other_reading: Option<Hint>,
}

/// How a game ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum End {
    /// A player made a line.
    Line,
    /// The board filled up.
    Full,
    /// X played a point that renju forbids.
    Forbidden,
    /// Another move was refused.
    BadMove,
    /// The record says that the loser resigned.
    Resignation,
    /// The record says that the loser ran out of time.
    Time,
    /// The record says that the loser forfeited.
    Forfeit,
    /// The record gives a result and no reason.
    Declared,
    /// In renju, both players passed.
    Passes,
}

impl End {
    /// The name in JSON, such as `bad_move`.
    pub const fn name(self) -> &'static str {
        [
            "line",
            "full",
            "forbidden",
            "bad_move",
            "resignation",
            "time",
            "forfeit",
            "declared",
            "passes",
        ][self as usize]
    }

    /// The reason that a record gives in words, such as `Resign`, `T` or `time forfeit`.
    pub(crate) fn of_reason(words: &str) -> Option<Self> {
        let words = words.trim().to_ascii_lowercase();
        let reasons = [
            ("t", "time", Self::Time),
            ("r", "resign", Self::Resignation),
            ("f", "forfeit", Self::Forfeit),
        ];
        reasons
            .into_iter()
            .find(|(letter, word, _)| words == *letter || words.contains(word))
            .map(|it| it.2)
    }
}

impl GameRecord {
    /// A game with no moves.
    pub fn new(rules: Rules) -> Self {
        Self {
            start: Board::new(rules),
            turn: rules.first(),
            first_board: NextBoard::Any,
            moves: Vec::new(),
            recorded: None,
            reason: None,
            players: [None, None],
            assumed: false,
            defaulted: false,
            is_by_rows: false,
            other_reading: None,
        }
    }

    /// Makes each pass a turn that was skipped on purpose, as those of a stored game may have been. A last one
    /// that the rules allow stays a pass, since it may have ended the game.
    pub fn skip_on_purpose(&mut self) {
        let count = self.moves.len().saturating_sub(self.start.rules().allows_pass().into());
        self.moves[..count]
            .iter_mut()
            .filter(|it| it.1 == Action::Pass)
            .for_each(|it| it.1 = Action::Skip);
    }

    /// The game of ultimate whose numbers count through one small board after another.
    #[must_use]
    pub fn by_small_boards(mut self) -> Self {
        let rules = self.start.rules();
        for (_, action) in self.moves.iter_mut().filter(|_| self.is_by_rows && rules.ultimate()) {
            if let Some(cell) = action.cell(rules).filter(|&cell| rules.index(cell).is_some()) {
                // The order is its own inverse.
                *action = Action::Number(Order::SmallBoards.place_of(cell, rules) as i32);
            }
        }
        Self { is_by_rows: false, ..self }
    }
}

/// A move as it was written, which may be anywhere off the board. Everything counts from 0.
/// Its serde form is in the pickles of format 2.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Action {
    /// A cell.
    #[expect(missing_docs, reason = "the names say it all")]
    Cell { row: i32, col: i32 },
    /// A column.
    Column(i32),
    /// A cell's place in reading order.
    Number(i32),
    /// A pass, which the rules may refuse.
    Pass,
    /// A turn that was skipped on purpose, in a game that inarow stored.
    Skip,
}

impl Action {
    /// The cell, unless it is a column or a pass.
    pub fn cell(self, rules: Rules) -> Option<Cell> {
        let place = |number| usize::try_from(number).unwrap_or(usize::MAX);
        match self {
            Self::Cell { row, col } => Some(Cell::new(place(row), place(col))),
            Self::Number(n) => Some(Cell::new(place(n) / rules.cols(), place(n) % rules.cols())),
            Self::Column(_) | Self::Pass | Self::Skip => None,
        }
    }

    /// Plays it.
    #[inline]
    pub fn apply(self, game: &mut Game) -> Result<Status, MoveError> {
        match (self, self.cell(game.rules())) {
            (_, Some(cell)) => game.play(cell),
            (Self::Column(col), _) => game.drop_in(usize::try_from(col).unwrap_or(usize::MAX)),
            (Self::Skip, _) => game.pass(),
            _ => game.play_move(Move::Pass),
        }
    }
}
