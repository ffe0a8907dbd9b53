//! The one place where status, legality, deadness and the turn are put together.

use crate::{Board, Fault, Game, Legality, MoveError, Player, Status};

/// Who may have made the first move.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Opening {
    /// The player that the rules name.
    #[default]
    ByRules,
    /// Either player, where the rules allow both.
    Either,
}

/// The facts of one position.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Judgement {
    /// Who has a line; but after a forbidden move, a win for O.
    pub status: Status,
    /// Whether play could have reached it; `None` if the search gave up.
    pub legal: Option<bool>,
    /// Why a bare board is not legal.
    pub fault: Option<Fault>,
    /// Whether it is legal and unfinished, but nobody can win any more.
    pub dead: bool,
    /// Who moves next, if it is legal and unfinished and the openings agree.
    pub turn: Option<Player>,
}

impl Board {
    /// Every fact about the board. Under [`Opening::Either`] it is legal if it is so whoever began,
    /// and dead only if it is so under each opening that may be legal.
    ///
    /// ```
    /// use inarow::{Board, Opening, Player};
    ///
    /// let board: Board = "O../.../...".parse()?;
    /// assert_eq!(board.judge(Opening::ByRules).legal, Some(false));
    /// assert_eq!(board.judge(Opening::Either).turn, Some(Player::X));
    /// # Ok::<(), inarow::TextError>(())
    /// ```
    pub fn judge(&self, opening: Opening) -> Judgement {
        let other = (opening == Opening::Either).then(|| self.with_other_first()).flatten();
        let openings = [Some(self), other.as_ref()].map(|board| board.map(|b| (b, b.legality())));
        let openings = || openings.iter().flatten();
        let legalities = openings().map(|&(_, legality)| legality);
        let legality = legalities.reduce(Legality::or).unwrap_or(Legality::Undecided);
        let status = self.status();
        let live = legality.is_legal() && status == Status::Ongoing;
        let possible = || openings().filter(|(_, own)| !matches!(own, Legality::Illegal(_)));
        let mut turns = possible().filter(|_| live).map(|(board, _)| board.turn_by_count());
        let (legal, fault) = match legality {
            Legality::Legal => (Some(true), None),
            Legality::Illegal(fault) => (Some(false), Some(fault)),
            Legality::Undecided => (None, None),
        };
        let dead = live && possible().all(|(b, _)| !b.has_open_window(b.turn_by_count()));
        let turn = turns.next().filter(|&first| turns.all(|turn| turn == first));
        Judgement { status, legal, fault, dead, turn }
    }

    /// The same marks with the other player first, unless the rules are renju's.
    pub fn with_other_first(&self) -> Option<Self> {
        let rules = self.rules.with_first(self.rules.first().opponent()).ok()?;
        Some(Self { rules, codes: self.codes.clone() })
    }
}

impl Legality {
    /// The legality of a board that either of two openings may explain.
    pub(crate) fn or(self, other: Self) -> Self {
        let rank = |legality| match legality {
            Self::Legal => 0,
            Self::Undecided => 1,
            // The opening that the counts allow has the more telling fault.
            Self::Illegal(Fault::Counts { .. }) => 3,
            Self::Illegal(_) => 2,
        };
        if rank(other) < rank(self) { other } else { self }
    }
}

impl Game {
    /// Every fact about the game as it stands.
    pub fn judge(&self) -> Judgement {
        let (status, dead, turn) = (self.status(), self.is_dead(), self.turn());
        Judgement { status, legal: Some(true), fault: None, dead, turn }
    }

    /// The facts of a recorded game that stops here, at a move that was refused: by `error`, or
    /// with `None` for being out of turn. A forbidden move loses.
    pub fn judge_stopped(&self, error: Option<MoveError>) -> Judgement {
        let forfeits = matches!(error, Some(MoveError::Forbidden(_)));
        let status = if forfeits { Status::Won(Player::O) } else { self.status() };
        Judgement { status, legal: Some(false), fault: None, dead: false, turn: None }
    }
}
