//! Legal positions without repeats: all of them, random ones, those that break win checks, and puzzles.

mod all;
mod random;
mod tricky;

use std::ops::RangeInclusive;

use inarow::{Board, NextBoard, Rules, batch};
use inarow_formats::{Problem, refuse};
use inarow_solve::{Search, Solution};

use crate::found::{Found, Solved};
use crate::verdict::Verdict;
pub(crate) use all::at_most;

/// The usual number of random positions, and of puzzles.
pub(crate) const USUAL_COUNT: usize = 100;

/// Which positions are wanted.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    /// Every position that play reaches, fewest marks first.
    All,
    /// Positions from random play.
    Random,
    /// What breaks win checks.
    Tricky,
    /// The mover wins in so many moves, and only one move does it that soon.
    Puzzles,
}

impl Kind {
    /// The name of each.
    pub const NAMES: [&str; 4] = ["all", "random", "tricky", "puzzles"];
    pub(crate) const ALL: [Self; 4] = [Self::All, Self::Random, Self::Tricky, Self::Puzzles];
}

/// A request for positions.
#[derive(Clone, Debug)]
pub struct Positions {
    pub(crate) kind: Kind,
    pub(crate) rules: Rules,
    pub(crate) marks: RangeInclusive<usize>,
    pub(crate) canonical: bool,
    pub(crate) count: usize,
    pub(crate) seed: u64,
    pub(crate) win_in: usize,
    /// On a large board, tricky lines begin only in a few rows and columns.
    pub(crate) is_thinned: bool,
}

/// Takes a position, with its solution if it is a puzzle, and says whether to go on.
pub type Sink<'a> = &'a mut dyn FnMut(&Board, Option<Solution>) -> bool;

impl Positions {
    pub(crate) fn of(kind: Kind, rules: Rules, seed: u64) -> Self {
        let marks = 0..=rules.cell_count();
        Self {
            kind,
            rules,
            marks,
            canonical: false,
            count: USUAL_COUNT,
            seed,
            win_in: 2,
            is_thinned: false,
        }
    }

    /// How many there will be, if that was asked for.
    pub fn count(&self) -> Option<usize> {
        matches!(self.kind, Kind::Random | Kind::Puzzles).then_some(self.count)
    }

    /// Refuses a request whose boards might not fit in so many bytes, at one a cell.
    pub fn check_fits(&self, bytes: f64) -> Result<(), Problem> {
        let cells = self.rules.cell_count() as f64;
        let boards = match self.kind {
            Kind::All => at_most(self.rules, self.marks.clone()) / self.symmetries().len() as f64,
            Kind::Tricky => tricky::A_CELL * cells,
            Kind::Random | Kind::Puzzles => self.count as f64,
        };
        if boards * cells > bytes {
            refuse!(
                Limit,
                "those positions could take more than {} GB; ask for fewer",
                bytes / 1e9
            );
        }
        Ok(())
    }

    /// Gives each position to `sink`. The search's interrupt is asked now and then, and ends the work.
    pub fn generate(&self, search: &Search<'_>, sink: Sink<'_>) -> Result<(), Problem> {
        match self.kind {
            Kind::All => all::generate(self, search, sink),
            Kind::Random | Kind::Puzzles => random::generate(self, search, sink),
            Kind::Tricky => {
                tricky::generate(self, search, sink);
                Ok(())
            }
        }
    }

    /// The symmetries under which two positions count as one.
    fn symmetries(&self) -> Vec<Vec<u32>> {
        match self.canonical {
            true => batch::symmetries(self.rules),
            false => vec![Vec::from_iter(0..self.rules.cell_count() as u32)],
        }
    }
}

fn is_interrupted(search: &Search<'_>) -> bool {
    search.interrupt.is_some_and(|interrupt| interrupt())
}

/// The image that [`batch::canonical`] gives.
fn least_image(board: &Board, symmetries: &[Vec<u32>]) -> Board {
    let image = |places| Iterator::map(<[u32]>::iter(places), |&at| board.codes()[at as usize]);
    let least = symmetries.iter().min_by(|this, that| image(this).cmp(image(that)));
    let codes = least.map(|places| Vec::from_iter(image(places))).unwrap_or_default();
    Board::from_codes(codes, board.rules()).unwrap_or_else(|_| board.clone())
}

impl Verdict {
    /// The verdict on a position that was generated. A puzzle of ultimate leaves the mover a free choice.
    pub fn of_position(board: &Board, solution: Option<Solution>) -> Self {
        let stated_board =
            (solution.is_some() && board.rules().ultimate()).then_some(NextBoard::Any);
        let solved = solution.map(|solution| Solved { solution, shortfall: None });
        let found =
            solved.map(|it| Box::new(Found { solution: Some(Some(it)), ..Found::default() }));
        Self { stated_board, found, ..Self::of_board(board.clone()) }
    }
}
