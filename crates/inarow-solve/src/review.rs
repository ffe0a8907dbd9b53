//! Every move of a game beside the best one.

use inarow::{Cell, Game, Player, Status};

use crate::budget::Budget;
use crate::plan::Purpose;
use crate::root::tactics::{can_win, safe_move};
use crate::search::Search;
use crate::solution::Solution;
use crate::solver::Solver;

/// Once proofs have stopped, a search by threats gets so many nodes for each earlier position.
const GLANCE_NODES: u64 = 20_000;
/// With more cells, even to set a search up takes long, and a game may have very many moves.
const LARGE_BOARD: usize = 512;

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
#[non_exhaustive]
pub struct ReviewedMove {
    /// Its number, from 1.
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
    /// Whether this is the loser's move after which the loss is proven, and stays so to the end. If
    /// `before` is `None`, the game was lost by here at the latest.
    pub decisive: bool,
}

/// 1 for a win, 0 for a draw and -1 for a loss.
fn worth(value: Option<Status>, player: Player) -> Option<i8> {
    Some(value?.winner().map_or(0, |winner| if winner == player { 1 } else { -1 }))
}

/// Undoes the last move, and gives it with nothing known but the value `after` it.
fn take_back(game: &mut Game, after: Option<Status>) -> Option<ReviewedMove> {
    let (cell, player) = (game.undo()?.cell(), game.turn()?);
    let (before, best, blunder, missed, decisive) = Default::default();
    let number = game.history().len() + 1;
    Some(ReviewedMove { number, player, cell, before, after, best, blunder, missed, decisive })
}

impl Solver {
    /// Judges each move of `game`. It works from the last backwards, so that the table helps, and calls
    /// `progress` with each. The search is always weak, and its time is for each position, until one
    /// stays unproven: all the positions before that share one more such time. On a board of more than 512
    /// cells, the time is for the whole game. Once it is interrupted, the moves that are left stay unproven.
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
        let (mut search, mut game) =
            (Search { weak: true, all_moves: false, ..*search }, game.clone());
        // Half of a large board's time is kept for the wins and blocks that were missed.
        let whole = (game.rules().cell_count() > LARGE_BOARD).then(|| Budget::start(&search));
        let searches = whole.map(|whole| whole.share(1, 2));
        let solve = |solver: &mut Self, game: &Game, own: Budget<'_>| match searches {
            Some(all) if all.is_spent() => Solution::of_ended(game.status(), &own.search),
            Some(all) => {
                solver.solve_for(Purpose::Review, game, &all.share(1, 2).within(own.nodes))
            }
            None => solver.solve_for(Purpose::Review, game, &own),
        };
        let mut after = solve(self, &game, Budget::start(&search)).value;
        let (mut nodes, mut winner, mut moves) =
            (u64::MAX, after.and_then(Status::winner), Vec::new());
        loop {
            if after.is_none() && std::mem::replace(&mut nodes, GLANCE_NODES) != GLANCE_NODES {
                search.time = search.time.map(|time| time / game.history().len().max(1) as u32);
            }
            let budget = Budget::start(&search).within(nodes);
            let reviewed = match whole.is_some_and(|whole| whole.is_spent()) {
                true => take_back(&mut game, after),
                false => self.judge_last(&mut game, after, |it, game| solve(it, game, budget)),
            };
            let Some(mut reviewed) = reviewed else { break };
            after = reviewed.before;
            if after.and_then(Status::winner) != winner {
                reviewed.decisive = winner.take() == Some(reviewed.player.opponent());
            }
            progress(&reviewed);
            moves.push(reviewed);
        }
        moves.reverse();
        moves
    }

    /// Undoes the last move, and judges it.
    fn judge_last(
        &mut self,
        game: &mut Game,
        after: Option<Status>,
        solve: impl FnOnce(&mut Self, &Game) -> Solution,
    ) -> Option<ReviewedMove> {
        let is_over = game.status().winner().is_some();
        let can_be_punished = game.turn().is_some_and(|next| can_win(game, next));
        let unjudged @ ReviewedMove { cell, player, .. } = take_back(game, after)?;
        let (win, wins) = (game.winning_moves(player).next(), worth(after, player) == Some(1));
        let (before, best) = match cell.filter(|_| wins && (is_over || win.is_none())) {
            // A move that is known to win needs no search.
            Some(cell) => {
                self.remember_win(game, cell);
                (after, Some(cell))
            }
            None => {
                let solution = solve(self, game);
                let keeps = solution.value.is_some() && solution.value == after && win.is_none();
                (solution.value, if keeps { cell.or(solution.best) } else { solution.best })
            }
        };
        let block = can_be_punished.then(|| safe_move(game)).flatten();
        let missed = if win.is_some() && !is_over {
            Some(Missed::Win)
        } else {
            block.map(|_| Missed::Block)
        };
        Some(ReviewedMove {
            before,
            // In a lost position any move keeps the value, but the block is the one to show.
            best: if missed == Some(Missed::Block) && best == cell { block } else { best },
            blunder: worth(before, player)
                .zip(worth(after, player))
                .map(|(before, after)| after < before),
            missed,
            ..unjudged
        })
    }
}
