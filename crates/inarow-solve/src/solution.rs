//! What a search proved.

use inarow::{Cell, Game, Player, Status};

use crate::search::Search;

/// Who will win under perfect play, as far as that was proven.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Solution {
    /// A win or a draw; `None` if it was unproven when the search ended, or both have a line.
    pub value: Option<Status>,
    /// The moves by both sides up to and including the one that makes the line, the winner hurrying and the loser
    /// delaying. `None` for a draw, in a weak search, or if the shortest win is unproven.
    pub plies: Option<usize>,
    /// A move that keeps `value` and `plies`, or the most promising if `value` is `None`. `None` if the
    /// game is over or the mover must pass.
    pub best: Option<Cell>,
    /// A proof that the mover wins: both sides' moves in turn, ending on the winning one, where every
    /// other reply loses at once.
    pub forcing: Option<Vec<Cell>>,
    /// Every legal move, if [`Search::all_moves`](crate::Search::all_moves) asked for them.
    pub options: Option<Vec<MoveValue>>,
    /// One way a proven win may go: both sides' moves in turn, ending on the winning one. A search to the
    /// end of the game gives none.
    pub variation: Option<Vec<Cell>>,
}

impl Solution {
    /// The solution of a game that has ended with `status`, as it may have by a forbidden move.
    pub fn of_ended(status: Status, search: &Search<'_>) -> Self {
        Self {
            value: Some(status).filter(|status| matches!(status, Status::Won(_) | Status::Draw)),
            plies: status.winner().filter(|_| !search.weak).map(|_| 0),
            options: search.all_moves.then(Vec::new),
            ..Self::default()
        }
    }

    pub(crate) fn unproven(game: &Game, search: &Search<'_>) -> Self {
        let options = || {
            game.legal_moves().map(|cell| MoveValue { cell, value: None, plies: None }).collect()
        };
        Self { options: search.all_moves.then(options), ..Self::default() }
    }

    pub(crate) fn won(winner: Player, plies: Option<usize>, best: Option<Cell>) -> Self {
        Self { value: Some(Status::Won(winner)), plies, best, ..Self::default() }
    }

    /// A win by a line in which every other reply loses at once.
    pub(crate) fn forced(winner: Player, plies: Option<usize>, line: Vec<Cell>) -> Self {
        let won = Self::won(winner, plies, line.first().copied());
        Self { variation: Some(line.clone()), forcing: Some(line), ..won }
    }

    /// The same with every move's value, and with whatever each shows of the other.
    pub(crate) fn with_options(mut self, mut options: Vec<MoveValue>, mover: Player) -> Self {
        let [won, lost] = [mover, mover.opponent()].map(|player| Some(Status::Won(player)));
        for option in &mut options {
            if Some(option.cell) == self.best && self.value.is_some() {
                (option.value, option.plies) = (self.value, self.plies.or(option.plies));
            } else if self.value == lost {
                option.value = lost;
            }
        }
        let first = |test: &dyn Fn(&MoveValue) -> bool| {
            options.iter().find(|it| test(it)).map(|it| it.cell)
        };
        match (self.value, first(&|it| it.value == won), first(&|it| it.value != lost)) {
            (Some(_), ..) => {}
            (_, Some(win), _) => self = Self::won(mover, None, Some(win)),
            (.., None) if !options.is_empty() => self.value = lost,
            (.., safe) if first(&|it| Some(it.cell) == self.best && it.value == lost).is_some() => {
                self.best = safe
            }
            _ => {}
        }
        Self { options: Some(options), ..self }
    }
}

/// What one move leads to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct MoveValue {
    /// The move.
    pub cell: Cell,
    /// As in [`Solution`].
    pub value: Option<Status>,
    /// As in [`Solution`], counting this move.
    pub plies: Option<usize>,
}
