//! Every move of a game beside the best one.

use inarow::{Cell, Game, Player, Status};

use crate::search::Search;
use crate::solver::Solver;

/// What a glance at the board would have shown.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(rename_all = "lowercase")
)]
#[non_exhaustive]
pub enum Missed {
    /// A win at once was there.
    Win,
    /// The opponent can now win at once, and one move would have stopped that.
    Block,
}

/// One move of a game that was reviewed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct ReviewedMove {
    /// Its number, from 1.
    #[cfg_attr(feature = "serde", serde(rename = "move"))]
    pub number: usize,
    /// Who made it.
    pub player: Player,
    /// Where; `None` for a pass.
    pub cell: Option<Cell>,
    /// The value before it, if that was proven.
    pub before: Option<Status>,
    /// The value after it, if that was proven.
    pub after: Option<Status>,
    /// A move that keeps the value, or else the most promising.
    pub best: Option<Cell>,
    /// Whether the value fell for the mover; `None` if either is unproven.
    pub blunder: Option<bool>,
    /// What it overlooked.
    pub missed: Option<Missed>,
}

/// 1 for a win, 0 for a draw and -1 for a loss.
fn worth(value: Option<Status>, player: Player) -> Option<i8> {
    Some(value?.winner().map_or(0, |winner| if winner == player { 1 } else { -1 }))
}

/// A move after which the opponent cannot win at once.
pub(crate) fn safe_move(game: &mut Game, mover: Player) -> Option<Cell> {
    let threats = Vec::from_iter(game.winning_moves(mover.opponent()).take(1));
    // On a huge board, only a cell in line with the threat could stop it.
    let k = game.rules().k();
    let is_near = |cell: &Cell| {
        threats.iter().all(|it| it.row.abs_diff(cell.row).max(it.col.abs_diff(cell.col)) <= k)
    };
    let moves = Vec::from_iter(
        threats.iter().copied().chain(game.legal_moves().filter(is_near).take(4096)),
    );
    moves.into_iter().find(|&cell| is_safe(game, mover, cell))
}

pub(crate) fn is_safe(game: &mut Game, mover: Player, cell: Cell) -> bool {
    game.play(cell).is_ok() && {
        let is_safe = game.winning_moves(mover.opponent()).next().is_none();
        game.undo();
        is_safe
    }
}

impl Solver {
    /// Judges each move of `game`. It works from the last backwards, so that the table helps, and calls
    /// `progress` with each. The search is always weak, and its time is for each position; once it is
    /// interrupted, the moves that are left stay unproven.
    ///
    /// ```
    /// use inarow::{Cell, Game, Rules};
    /// use inarow_solve::{Search, Solver};
    ///
    /// let mut game = Game::new(Rules::TIC_TAC_TOE);
    /// game.play(Cell::new(1, 1))?;
    /// game.play(Cell::new(0, 1))?;
    /// let review = Solver::new().review(&game, &Search::default(), |_| {});
    /// assert_eq!((review[0].blunder, review[1].blunder), (Some(false), Some(true)));
    /// # Ok::<(), inarow::MoveError>(())
    /// ```
    pub fn review(
        &mut self,
        game: &Game,
        search: &Search<'_>,
        mut progress: impl FnMut(&ReviewedMove),
    ) -> Vec<ReviewedMove> {
        let (search, mut game) = (Search { weak: true, all_moves: false, ..*search }, game.clone());
        let (mut after, mut moves) = (self.solve(&game, &search).value, Vec::new());
        loop {
            let (won, can_be_punished) = (
                game.status().winner().is_some(),
                game.turn().is_some_and(|next| game.winning_moves(next).next().is_some()),
            );
            let (Some(played), Some(player)) = (game.undo(), game.turn()) else { break };
            let (cell, win) = (played.cell(), game.winning_moves(player).next());
            let (before, best) = if won
                || cell.is_some() && worth(after, player) == Some(1) && win.is_none()
            {
                // A move that is known to win needs no search.
                (after, cell)
            } else {
                let solution = self.solve(&game, &search);
                let keeps = solution.value.is_some() && solution.value == after && win.is_none();
                (solution.value, if keeps { cell.or(solution.best) } else { solution.best })
            };
            let missed = match win {
                Some(_) if !won => Some(Missed::Win),
                _ => (can_be_punished && safe_move(&mut game, player).is_some())
                    .then_some(Missed::Block),
            };
            // In a lost position any move keeps the value, but the block is the one to show.
            let best = if missed == Some(Missed::Block) && best == cell {
                safe_move(&mut game, player)
            } else {
                best
            };
            let blunder = worth(before, player)
                .zip(worth(after, player))
                .map(|(before, after)| after < before);
            let reviewed = ReviewedMove {
                number: game.history().len() + 1,
                player,
                cell,
                before,
                after,
                best,
                blunder,
                missed,
            };
            progress(&reviewed);
            moves.push(reviewed);
            after = before;
        }
        moves.reverse();
        moves
    }
}
