//! Analyses a position, or every position of a game.

use inarow::{Cell, Game, Player, Status};

use crate::analysis::{Analysis, Candidate, as_opinion};
use crate::budget::Budget;
use crate::opinion::by_merit;
use crate::plan::Purpose;
use crate::root::{Advice, Root};
use crate::search::Search;
use crate::solver::{Solver, VARIATION_TIME, escapes_by_passing};

/// The line of a proven move is followed a move at a time for at most so many, unless a search gives it whole.
const MOST_FOLLOWED: usize = 16;

/// What an engine's manager may ask besides a [`Search`].
#[derive(Clone, Debug)]
pub struct Orders {
    /// How many of the best moves to rate.
    pub top: usize,
    /// Whether only the move counts, so that an obvious one is given at once.
    pub is_playing: bool,
    /// The most nodes for each search that counts them.
    pub nodes: u64,
    /// The most depth for the engine.
    pub depth: usize,
    /// Moves that must not be suggested.
    pub barred: Vec<Cell>,
}

impl Default for Orders {
    fn default() -> Self {
        Self { top: 1, is_playing: false, nodes: u64::MAX, depth: usize::MAX, barred: Vec::new() }
    }
}

impl Solver {
    /// Who stands better in `game`, and the mover's `top` best moves; `None` if both players have a line. What
    /// the time allows is proven, and the rest is an opinion. `progress` is called with each deeper result.
    ///
    /// ```
    /// use inarow::{Cell, Game, Rules, Status};
    /// use inarow_solve::{Search, Solver};
    ///
    /// let mut game = Game::new(Rules::TIC_TAC_TOE);
    /// game.play(Cell::new(0, 0))?;
    /// let analysis = Solver::new().analyse(&game, 3, &Search::default(), |_| {}).unwrap();
    /// assert_eq!((analysis.chance, analysis.candidates[0].cell), (0.5, Cell::new(1, 1)));
    /// assert_eq!(analysis.candidates[0].value, Some(Status::Draw));
    /// # Ok::<(), inarow::MoveError>(())
    /// ```
    pub fn analyse(
        &mut self,
        game: &Game,
        top: usize,
        search: &Search<'_>,
        mut progress: impl FnMut(&Analysis),
    ) -> Option<Analysis> {
        self.think(game, &Orders { top, ..Orders::default() }, search, &mut progress)
    }

    /// For the engine protocol, and free to change in any release: an analysis under more orders.
    #[doc(hidden)]
    pub fn think(
        &mut self,
        game: &Game,
        orders: &Orders,
        search: &Search<'_>,
        progress: &mut dyn FnMut(&Analysis),
    ) -> Option<Analysis> {
        let is_plain = orders.is_playing && orders.top == 1 && orders.barred.is_empty();
        let all_moves = !is_plain && game.rules().cell_count() <= Search::MOST_CELLS_FOR_ALL_MOVES;
        let budget = Budget::start(&Search { all_moves, ..*search })
            .within(orders.nodes)
            .with_depth(orders.depth);
        let (purpose, eighths) = if is_plain { (Purpose::Play, 8) } else { (Purpose::Analyse, 7) };
        let nodes = self.nodes();
        let mut analysis = self.rate(game, purpose, orders, &budget.share(eighths, 8), progress)?;
        let mut short = Vec::from_iter(
            analysis.candidates.iter_mut().filter(|it| it.value.is_some() && it.line.len() == 1),
        );
        // The best move is last, so that it gets whatever time the others leave.
        while let Some(candidate) = short.pop().filter(|_| search.variation && !is_plain) {
            let own = budget.share(1, 1 + short.len() as u32);
            let own = if short.is_empty() { own.extended(VARIATION_TIME) } else { own };
            self.follow(game, candidate, &own);
        }
        let proven = analysis.candidates.iter().filter(|it| it.value.is_some());
        analysis.depth = proven.map(|it| it.line.len()).fold(analysis.depth, usize::max);
        analysis.nodes = self.nodes() - nodes;
        progress(&analysis);
        Some(analysis)
    }

    fn rate(
        &mut self,
        game: &Game,
        purpose: Purpose,
        orders: &Orders,
        budget: &Budget<'_>,
        report: &mut dyn FnMut(&Analysis),
    ) -> Option<Analysis> {
        let Some(mut root) = Root::new(game) else { return Analysis::of_ended(game.status()) };
        let (top, barred) = (orders.top, &orders.barred[..]);
        root.advice = Some(Advice { top: top.max(1), barred, report, depth: 0, nodes: 0 });
        self.narrow(&mut root, purpose, budget);
        if root.moves.len() < top.saturating_add(barred.len()) {
            root.list(by_merit(game, root.mover));
        }
        let mut analysis = root.analysis();
        analysis.candidates.truncate(top);
        if escapes_by_passing(game, Analysis::value_of(analysis.chance)) {
            return Analysis::of_ended(Status::Draw);
        }
        Some(analysis)
    }

    /// Lengthens the line of a proven move by moves that keep its value, while there is time.
    fn follow(
        &mut self,
        game: &Game,
        candidate: &mut Candidate,
        budget: &Budget<'_>,
    ) -> Option<()> {
        let (mut game, mut budget) = (game.clone(), *budget);
        budget.search.all_moves = false;
        while candidate.line.len() < MOST_FOLLOWED && !budget.is_spent() {
            game.play(*candidate.line.last()?).ok()?;
            let solution = self.solve_for(Purpose::Review, &game, &budget.share(1, 2));
            let best = solution.best.filter(|_| solution.value == candidate.value)?;
            if let Some(variation) = solution.variation {
                candidate.line.extend(variation);
                break;
            }
            candidate.line.push(best);
        }
        Some(())
    }

    /// The [`chance`](Analysis::chance) in each position of `game`, from its start to its end, so there is one
    /// more than it has moves. The search's time is for the whole game. It works from the last position
    /// backwards, so that the tables help, and calls `progress` after each.
    pub fn chances(
        &mut self,
        game: &Game,
        search: &Search<'_>,
        mut progress: impl FnMut(),
    ) -> Vec<f64> {
        let whole = Budget::start(&Search { weak: true, all_moves: false, ..*search });
        let (mut game, mut chances) = (game.clone(), Vec::new());
        let mut played = None;
        loop {
            let after = chances.last().copied().unwrap_or(0.5);
            let has_won = game
                .turn()
                .is_some_and(|mover| Analysis::value_of(after) == Some(Status::Won(mover)));
            let chance = if has_won {
                played.inspect(|&cell| self.remember_win(&game, cell));
                Some(after)
            } else if whole.is_spent() && !chances.is_empty() {
                None
            } else {
                let own = whole.share(1, 1 + game.history().len() as u32);
                self.rate(&game, Purpose::Analyse, &Orders::default(), &own, &mut |_| {})
                    .map(|it| it.chance)
            };
            // With no time to look, the best guess is that the move changed little.
            chances.push(chance.unwrap_or_else(|| as_opinion(after, Player::X)));
            progress();
            let Some(last) = game.undo() else { break };
            played = last.cell();
        }
        chances.reverse();
        chances
    }
}
