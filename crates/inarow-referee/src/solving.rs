//! Puts a verdict's position, or its game, to the solver.

use std::borrow::Cow;

use inarow::{Cell, Game, NextBoard, Opening, Player, Rules};
use inarow_formats::{Claim, Hint, Problem, ReadOptions, problem, refuse};
use inarow_solve::{Analysis, Search, Solution, Solver};

use crate::found::Solved;
use crate::options::{SearchOptions, needs_k};
use crate::verdict::Verdict;

impl Verdict {
    /// Refuses options for reading that this verdict, which is read already, does not obey.
    pub fn check_options(&self, options: &ReadOptions) -> Result<(), Problem> {
        let (given, rules) = (options.rules, self.rules());
        let usual = given.game.unwrap_or(rules);
        if *options != (ReadOptions { rules: given, ..ReadOptions::default() }) {
            refuse!(Rules, "a game or a verdict is read already, and takes no option for reading");
        } else if given.k.unwrap_or(usual.k()) != rules.k()
            || given.gravity.unwrap_or(usual.gravity()) != rules.gravity()
            || given.misere.is_some_and(|misere| misere != rules.misere())
            || given.layers.unwrap_or(usual.layers()) != rules.layers()
            || usual.ultimate() != rules.ultimate()
            || given.rule.unwrap_or(usual.rule()) != rules.rule()
        {
            refuse!(Rules, "the position is under other rules than those given: {rules}");
        }
        Ok(())
    }

    /// Makes the verdict one about the position with `turn` to move, or else its [mover](Self::mover).
    pub(crate) fn settle_mover(&mut self, turn: Option<Player>) {
        self.to_move = turn.or(self.to_move);
        if self.legal == Some(true) {
            self.turn = self.mover();
        }
    }

    /// Refuses to solve a board too large for what is asked; or a legal one whose record may name another
    /// mover than its marks do, unless a `turn` settles it.
    pub fn check_solvable(&self, options: &SearchOptions<'_>) -> Result<(), Problem> {
        let turn = options.turn;
        options.search.all_moves.then(|| check_size(self.rules())).transpose()?;
        self.check_playable()?;
        let is_open = self.legal == Some(true) && !self.status.is_over();
        if is_open && self.opening == Opening::ByRules && turn.or(self.mover()).is_none() {
            refuse!(
                Ambiguous[Hint::Turn],
                "what the record says of whose turn it is can be read in two ways"
            );
        }
        Ok(())
    }

    /// Refuses a position whose future is unknown: k was guessed, or in ultimate nothing says which small
    /// board is next.
    pub fn check_playable(&self) -> Result<(), Problem> {
        if self.k_is_guessed {
            return Err(needs_k(self.rules()));
        } else if self.rules().ultimate() && !self.status.is_over() && self.next_board().is_none() {
            refuse!(
                Ambiguous[Hint::NextBoard],
                "an ultimate board does not show which small board is next"
            );
        }
        Ok(())
    }

    /// The position to search, which is `None` if the game is over.
    pub(crate) fn open_game(
        &mut self,
        turn: Option<Player>,
    ) -> Result<Option<Cow<'_, Game>>, Problem> {
        self.settle_mover(turn);
        if self.status.is_over() {
            return Ok(None);
        }
        let mover = self
            .mover()
            .ok_or_else(|| problem!(Ambiguous[Hint::Turn], "it is not clear who moves"))?;
        let game =
            Some(self.game()).filter(|game| game.turn() == Some(mover) && self.replay().is_some());
        game.map_or_else(|| self.game_from(mover).map(Cow::Owned), Ok).map(Some)
    }

    /// A game that starts from the board, with `mover` to move.
    pub fn game_from(&self, mover: Player) -> Result<Game, Problem> {
        self.check_playable()?;
        let next = self.next_board().unwrap_or(NextBoard::Any);
        Ok(Game::from_board(self.board().clone(), mover).with_next_board(next))
    }

    /// Adds the solution.
    pub fn solve(
        &mut self,
        solver: &mut Solver,
        options: &SearchOptions<'_>,
    ) -> Result<(), Problem> {
        self.check_solvable(options)?;
        let (status, search) = (self.status, &options.search);
        let solution = self.open_game(options.turn).map(|game| match game {
            Some(game) => {
                Solved { solution: solver.solve(&game, search), shortfall: solver.shortfall() }
            }
            None => Solved { solution: Solution::of_ended(status, search), shortfall: None },
        });
        let unclear = solution.as_ref().err().cloned();
        self.found_mut().solution = Some(solution.ok());
        self.move_holds = self.claimed_move_holds(solver, search);
        unclear.map_or(Ok(()), Err)
    }

    /// Whether the move that was claimed keeps the value of the solution.
    fn claimed_move_holds(&mut self, solver: &mut Solver, search: &Search<'_>) -> Option<bool> {
        let Some(Claim::Move(action)) = self.claim else { return None };
        let value = self.solution()??.value?;
        let Some(mut game) = self.open_game(None).ok()?.map(Cow::into_owned) else {
            return Some(false);
        };
        let mut search = *search;
        (search.weak, search.all_moves) = (true, false);
        match action.apply(&mut game) {
            Ok(_) => Some(solver.solve(&game, &search).value? == value),
            Err(_) => Some(false),
        }
    }

    /// Adds the analysis, calling `progress` with each deeper one.
    pub fn analyse(
        &mut self,
        solver: &mut Solver,
        options: &SearchOptions<'_>,
        progress: impl FnMut(&Analysis),
    ) -> Result<(), Problem> {
        self.check_solvable(options)?;
        let status = self.status;
        let analysis = self.open_game(options.turn).and_then(|game| {
            let analysis = match game {
                Some(game) => solver.analyse(&game, options.top, &options.search, progress),
                None => Analysis::of_ended(status),
            };
            analysis.ok_or_else(|| {
                problem!(Ambiguous, "both players have a line, so neither stands better")
            })
        });
        let unclear = analysis.as_ref().err().cloned();
        self.found_mut().analysis = Some(analysis.ok());
        unclear.map_or(Ok(()), Err)
    }

    /// Adds the chances, calling `progress` after each position. They agree with any review that it has.
    pub fn rate_game(
        &mut self,
        solver: &mut Solver,
        options: &SearchOptions<'_>,
        progress: impl FnMut(),
    ) -> Result<(), Problem> {
        self.check_playable()?;
        let mut chances = solver.chances(&self.game(), &options.search, progress);
        let moves = self.reviewed().unwrap_or_default();
        let values = moves.iter().map(|it| it.before).chain(moves.last().map(|it| it.after));
        for (chance, value) in chances.iter_mut().zip(values) {
            *chance = value.and_then(Analysis::chance_of).unwrap_or(*chance);
        }
        self.found_mut().chances = Some(chances);
        Ok(())
    }

    /// Adds the review, calling `progress` after each move.
    pub fn review(
        &mut self,
        solver: &mut Solver,
        options: &SearchOptions<'_>,
        mut progress: impl FnMut(),
    ) -> Result<(), Problem> {
        self.check_playable()?;
        let mut moves = solver.review(&self.game(), &options.search, |_| progress());
        // A player who stood lost may yet win by the opponent's forbidden move.
        moves.iter_mut().for_each(|it| it.decisive &= self.status.winner() != Some(it.player));
        self.found_mut().review = Some(moves);
        Ok(())
    }

    /// A move for the mover; `None` if the game is over or the mover must pass.
    pub fn choose_move(
        &mut self,
        solver: &mut Solver,
        options: &SearchOptions<'_>,
    ) -> Result<Option<Cell>, Problem> {
        self.check_playable()?;
        let game = self.open_game(options.turn)?;
        Ok(game.and_then(|game| solver.choose(&game, options.level, options.seed, &options.search)))
    }
}

pub(crate) fn check_size(rules: Rules) -> Result<(), Problem> {
    let limit = Search::MOST_CELLS_FOR_ALL_MOVES;
    if rules.cell_count() > limit {
        refuse!(
            Limit,
            "every move's value is given only up to the limit of {limit} cells, or 256×256"
        );
    }
    Ok(())
}
