//! Runs the plan for a position, and keeps the tables.

use std::fmt;
use std::time::Duration;

use inarow::{Cell, Game, Move, Player, Rules, Status};

use crate::budget::Budget;
use crate::exact::{self, Table};
use crate::opinion::{by_merit, monte_carlo};
use crate::plan::{Method, Purpose, Step, is_open_board, plan};
use crate::root::tactics::is_ordinary;
use crate::root::{Bounds, Root, plies_of, win_in};
use crate::search::Search;
use crate::sets::{self, Block, Sets};
use crate::solution::{Shortfall, Solution, Stop};
use crate::threats::lead::{self, Lead, Wishes};
use crate::threats::{self, Memory};
use crate::{forcing, shallow};

/// Most of a variation is in the table already, so it gets this long even when the time is up.
pub(crate) const VARIATION_TIME: Duration = Duration::from_millis(20);

/// Solves positions, and keeps what it has proven for the next.
pub struct Solver {
    /// Those of the positions in the table.
    rules: Rules,
    table: Table,
    /// Made when a search by threats first needs it.
    threats: Option<Memory>,
    sets: Option<Sets>,
    megabytes: usize,
    uses_book: bool,
    nodes: u64,
    shortfall: Option<Shortfall>,
}

impl Default for Solver {
    fn default() -> Self {
        Self::new()
    }
}

impl Solver {
    /// A solver with a table of up to 64 MB, and the opening book for Connect Four.
    pub fn new() -> Self {
        let (rules, megabytes) = (Rules::TIC_TAC_TOE, 64);
        Self {
            rules,
            table: Table::new(megabytes),
            threats: None,
            sets: None,
            megabytes,
            uses_book: true,
            nodes: 0,
            shortfall: None,
        }
    }

    /// The same with an empty table of up to this many megabytes, rounded down to a power of two.
    /// Memory is taken only as the table fills.
    #[must_use]
    pub fn with_memory(self, megabytes: usize) -> Self {
        Self { table: Table::new(megabytes), threats: None, sets: None, megabytes, ..self }
    }

    /// The same with the opening book, or without.
    #[must_use]
    pub fn with_book(self, uses_book: bool) -> Self {
        Self { uses_book, ..self }
    }

    /// The positions that it has searched so far.
    pub fn nodes(&self) -> u64 {
        self.nodes
    }

    /// How far the last [`solve`](Self::solve) got, if it proved no value.
    pub fn shortfall(&self) -> Option<Shortfall> {
        self.shortfall
    }

    /// Forgets what it has proven.
    pub fn clear(&mut self) {
        self.table.clear();
        (self.threats, self.sets) = (None, None);
    }

    /// Forgets only what could sway its choice among moves, so that the next answer does not depend on
    /// the positions before.
    pub fn forget_opinions(&mut self) {
        (self.threats, self.sets) = (None, None);
    }

    /// Another solver with the same settings, and an empty table.
    #[must_use]
    pub fn sibling(&self) -> Self {
        Self::new().with_memory(self.megabytes).with_book(self.uses_book)
    }

    /// Who will win `game` from here. A game under other rules than the last clears the table. A player
    /// passes only when no move is legal, and that counts as a move.
    pub fn solve(&mut self, game: &Game, search: &Search<'_>) -> Solution {
        let all_moves =
            search.all_moves && game.rules().cell_count() <= Search::MOST_CELLS_FOR_ALL_MOVES;
        self.solve_for(Purpose::Solve, game, &Budget::start(&Search { all_moves, ..*search }))
    }

    /// The `value` and the `plies` of a solution. That is quicker where the book has them but no move.
    pub fn value(&mut self, game: &Game, search: &Search<'_>) -> (Option<Status>, Option<usize>) {
        if let Some(mover) = game.turn().filter(|_| self.uses_book)
            && let Some(bounds) = exact::booked(game, mover).filter(|it| it.is_settled(search.weak))
        {
            return (bounds.value(mover), bounds.plies().filter(|_| !search.weak));
        }
        let solution = self.solve(game, &Search { all_moves: false, variation: false, ..*search });
        (solution.value, solution.plies)
    }

    pub(crate) fn solve_for(
        &mut self,
        purpose: Purpose,
        game: &Game,
        budget: &Budget<'_>,
    ) -> Solution {
        let (search, nodes) = (&budget.search, self.nodes);
        self.shortfall = None;
        let Some(mut root) = Root::new(game) else {
            return Solution::of_ended(game.status(), search);
        };
        self.narrow(&mut root, purpose, budget);
        // A win by threats has its line even in a weak search, and so has one that needed no search.
        if search.variation && (!search.weak || root.seeks_threats) {
            self.add_variation(&mut root, Purpose::Review, &budget.extended(VARIATION_TIME));
        }
        if root.value().is_none() {
            let stop = match budget.is_late() {
                true => Stop::Time,
                false if budget.is_spent() => Stop::Interrupt,
                false => Stop::OutOfReach,
            };
            let Bounds { lower, upper } = root.bounds();
            let quiet_plies = plies_of(upper.max(-lower)) - 1;
            self.shortfall = Some(Shortfall { stop, nodes: self.nodes - nodes, quiet_plies });
        }
        let solution = root.solution(search);
        if purpose != Purpose::Proof && escapes_by_passing(game, solution.value) {
            return Solution {
                options: solution.options,
                ..Solution::of_ended(Status::Draw, search)
            };
        }
        solution
    }

    /// For the maker of proofs, and free to change in any release: a weak solution, in at most so many nodes
    /// of each search that counts them.
    #[doc(hidden)]
    pub fn solve_for_proof(&mut self, game: &Game, search: &Search<'_>, nodes: u64) -> Solution {
        let search = Search { weak: true, all_moves: false, ..*search };
        self.solve_for(Purpose::Proof, game, &Budget::start(&search).within(nodes))
    }

    /// Likewise: a strategy by which `holder` spoils every line. It begins with the last block.
    #[doc(hidden)]
    pub fn blockade(
        &mut self,
        game: &Game,
        holder: Player,
        search: &Search<'_>,
        nodes: u64,
    ) -> Option<Vec<Block>> {
        (is_ordinary(game.rules()) && sets::suits(game.rules()))
            .then(|| self.turn_to(game.rules()))?;
        self.sets().blockade(game, holder, &Budget::start(search).within(nodes))
    }

    /// Likewise, on an [open board](is_open_board): the next move of a mover who cannot win at once.
    #[doc(hidden)]
    pub fn lead(&mut self, game: &Game, wishes: Wishes<'_>, search: &Search<'_>) -> Option<Lead> {
        let memory = self.open_memory(game.rules())?;
        let (lead, nodes) = lead::lead(game, wishes, memory, Budget::start(search))?;
        self.nodes += nodes;
        Some(lead)
    }

    /// Likewise: the moves that the engine would look at, the likeliest first.
    #[doc(hidden)]
    pub fn likely_moves(&mut self, game: &Game) -> Vec<Cell> {
        let budget = Budget::start(&Search::default());
        self.open_memory(game.rules())
            .and_then(|it| lead::likely_moves(game, it, budget))
            .unwrap_or_default()
    }

    fn open_memory(&mut self, rules: Rules) -> Option<&mut Memory> {
        is_open_board(rules).then(|| self.turn_to(rules))?;
        Some(self.threats.get_or_insert_with(|| Memory::new(self.megabytes)))
    }

    fn turn_to(&mut self, rules: Rules) {
        if std::mem::replace(&mut self.rules, rules) != rules {
            self.clear();
        }
    }

    fn sets(&mut self) -> &mut Sets {
        self.sets.get_or_insert_with(|| Sets::new(self.rules, self.megabytes))
    }

    pub(crate) fn narrow(&mut self, root: &mut Root<'_>, purpose: Purpose, budget: &Budget<'_>) {
        self.turn_to(root.game.rules());
        for Step(method, eighths, nodes) in plan(root.game, purpose, budget) {
            root.seeks_threats |=
                matches!(method, Method::Threats(_) | Method::Forcing | Method::Sets);
            if !root.is_open(&budget.search) {
                continue;
            }
            // A search for the other moves' values must not change a best move that is proven.
            let proven = root
                .best()
                .filter(|_| root.bounds().is_settled(budget.search.weak))
                .and_then(|it| it.cell);
            let budget = &budget.share(eighths, 8).within(nodes);
            let nodes = match method {
                Method::DeadBoard => {
                    root.game.is_dead().then(|| root.narrow_all(Bounds::exactly(0)));
                    0
                }
                Method::Exact(kind) => {
                    exact::prove(root, kind, &mut self.table, self.uses_book, budget)
                }
                Method::Threats(shares) => {
                    let memory = self.threats.get_or_insert_with(|| Memory::new(self.megabytes));
                    threats::prove(root, shares, memory, budget)
                }
                Method::Forcing => forcing::prove(root, budget),
                Method::Sets => self.sets().prove(root, budget),
                Method::Shallow => shallow::prove(root, budget),
                Method::MonteCarlo => monte_carlo::advise(root, self.megabytes, budget),
            };
            self.nodes += nodes;
            root.advice.iter_mut().for_each(|it| it.nodes += nodes);
            root.prefer(proven);
        }
        if root.value().is_none() && root.best().is_none_or(|best| best.bounds.upper < 0)
            || root.moves.is_empty()
        {
            root.prefer(by_merit(root.game, root.mover));
        }
        root.try_best();
    }

    /// If the distance is known, plays the best moves to the end. Each position's score follows from the
    /// last, so a move that has it is all that must be found.
    pub(crate) fn add_variation(
        &mut self,
        root: &mut Root<'_>,
        purpose: Purpose,
        budget: &Budget<'_>,
    ) -> Option<()> {
        let (plies, winner) = (root.bounds().plies()?, root.value()?.winner()?);
        let best =
            root.best().filter(|it| it.line.as_ref().is_none_or(|it| it.0.len() != plies))?;
        let (mut game, mut line, mut budget) = (root.game.clone(), vec![best.cell?], *budget);
        budget.search.all_moves = false;
        for left in (1..plies).rev() {
            game.play(*line.last()?).ok()?;
            let mut next = Root::new(&game)?;
            let score = if next.mover == winner { win_in(left) } else { -win_in(left) };
            next.aim = Some(score);
            next.narrow_all(Bounds::at_most(score));
            self.narrow(&mut next, purpose, &budget);
            line.push(next.best().filter(|it| it.bounds.lower == score)?.cell?);
        }
        root.add_line(winner, &line);
        Some(())
    }

    /// Notes that the mover wins by `cell`.
    pub(crate) fn remember_win(&mut self, game: &Game, cell: Cell) {
        self.turn_to(game.rules());
        if let (Some(memory), Some(mover)) = (&mut self.threats, game.turn()) {
            threats::remember_win(game, mover, cell, memory);
        }
    }
}

/// The searches pass only when they must. But a mover who is lost in renju may answer a pass with one, and draw.
pub(crate) fn escapes_by_passing(game: &Game, value: Option<Status>) -> bool {
    value.is_some_and(|it| it.winner() == game.turn().map(Player::opponent))
        && game.history().next_back() == Some(Move::Pass)
        && game.clone().play_move(Move::Pass) == Ok(Status::Draw)
}

impl fmt::Debug for Solver {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Solver")
            .field("rules", &self.rules)
            .field("nodes", &self.nodes)
            .finish_non_exhaustive()
    }
}
