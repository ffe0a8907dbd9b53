//! Positions in which just one move wins soonest.

use inarow::Game;

use crate::budget::Budget;
use crate::plan::Purpose;
use crate::root::{Bounds, Root, win_in};
use crate::search::Search;
use crate::solution::Solution;
use crate::solver::Solver;

impl Solver {
    /// The solution, if it is proven that the mover wins in exactly so many plies, and that only one move
    /// does it that soon. Nothing is searched deeper than that.
    pub fn puzzle(&mut self, game: &Game, plies: usize, search: &Search<'_>) -> Option<Solution> {
        let search = Search { weak: false, all_moves: false, ..*search };
        let (mut root, mut budget) = (Root::new(game)?, Budget::start(&search));
        // Most positions fail one of the first two questions, which need only one move that passes.
        for (aim, must_reach) in [(win_in(plies) + 1, false), (win_in(plies), true)] {
            root.aim = Some(aim);
            if root.is_open(&search) {
                self.narrow(&mut root, Purpose::Puzzle, &budget);
            }
            let Bounds { lower, upper } = root.bounds();
            (if must_reach { lower >= aim } else { upper < aim }).then_some(())?;
        }
        budget.search.all_moves = true;
        self.narrow(&mut root, Purpose::Puzzle, &budget);
        root.list(root.game.legal_moves());
        let mut rivals = root.moves.iter().filter(|it| it.bounds.upper >= win_in(plies));
        rivals.nth(1).is_none().then_some(())?;
        self.add_variation(&mut root, Purpose::Puzzle, &budget);
        Some(root.solution(&search)).filter(|it| it.plies == Some(plies) && it.best.is_some())
    }
}
