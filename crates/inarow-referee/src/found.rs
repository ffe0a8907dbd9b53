//! What the solver may be asked of a verdict, and what it found.

use inarow::Player;
use inarow_formats::{Problem, problem, refuse};
use inarow_solve::{Analysis, ReviewedMove, Shortfall, Solution};

use crate::verdict::Verdict;

/// What the solver may be asked of each verdict.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Question {
    /// Who will win.
    Solve,
    /// Who stands better.
    Analyse,
    /// What each move was worth.
    Review {
        /// Whether also who stood better in each position.
        chances: bool,
    },
}

impl Question {
    /// The fields that its answer adds to a verdict.
    pub(crate) fn fields(self) -> &'static [&'static str] {
        match self {
            Self::Solve => &["solution"],
            Self::Analyse => &["analysis"],
            Self::Review { chances: false } => &["review"],
            Self::Review { chances: true } => &["review", "chances"],
        }
    }

    /// Whether it is about a position, and not about how a game went.
    pub fn is_of_position(self) -> bool {
        matches!(self, Self::Solve | Self::Analyse)
    }
}

/// Each is `None` unless it was asked for. An inner `None` means that it is not clear who moves.
#[derive(Clone, Debug, Default, PartialEq, serde::Deserialize)]
pub(crate) struct Found {
    pub solution: Option<Option<Solved>>,
    pub analysis: Option<Option<Analysis>>,
    /// Every move that was applied.
    pub review: Option<Vec<ReviewedMove>>,
    pub chances: Option<Vec<f64>>,
}

/// A solution, and how far the search got if that has no value.
#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub struct Solved {
    #[serde(flatten)]
    pub(crate) solution: Solution,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) shortfall: Option<Shortfall>,
}

impl Verdict {
    pub(crate) fn found_mut(&mut self) -> &mut Found {
        self.found.get_or_insert_default()
    }

    /// If a solution was asked for, what came of that.
    pub(crate) fn solution(&self) -> Option<Option<&Solution>> {
        Some(self.found.as_ref()?.solution.as_ref()?.as_ref().map(|it| &it.solution))
    }

    /// The solution, if one was added.
    pub fn solved(&self) -> Option<&Solved> {
        self.found.as_ref()?.solution.as_ref()?.as_ref()
    }

    /// The analysis, if one was added.
    pub fn analysis(&self) -> Option<&Analysis> {
        self.found.as_ref()?.analysis.as_ref()?.as_ref()
    }

    /// The review, if one was added.
    pub fn reviewed(&self) -> Option<&[ReviewedMove]> {
        self.found.as_ref()?.review.as_deref()
    }

    /// The chances, if they were added.
    pub fn chances(&self) -> Option<&[f64]> {
        self.found.as_ref()?.chances.as_deref()
    }

    /// Adds what was found earlier, from a JSON object with any of `solution`, `analysis`, `review` and
    /// `chances`. `turn` is the mover that was named for it.
    pub fn add_found(&mut self, json: &str, turn: Option<Player>) -> Result<(), Problem> {
        let found: Found = serde_json::from_str(json)
            .map_err(|error| problem!(Format, "this is not what the solver found: {error}"))?;
        let candidates = found.analysis.iter().flatten().flat_map(|it| &it.candidates);
        if candidates
            .flat_map(|it| it.line.iter().chain([&it.cell]))
            .any(|&cell| self.rules().index(cell).is_none())
        {
            refuse!(Format, "the analysis is of a larger board");
        }
        if found.solution.is_some() || found.analysis.is_some() || turn.is_some() {
            self.settle_mover(turn);
        }
        self.found = Some(Box::new(found));
        Ok(())
    }

    /// Whether nothing is amiss: it is legal, or a puzzle whose mover was named; it agrees with its
    /// record or claim; and all that the solver was asked to prove is proven.
    pub fn is_sound(&self) -> bool {
        let is_right = self.agrees().unwrap_or(self.claim.is_none());
        let Some(found) = &self.found else { return is_right && self.legal == Some(true) };
        let is_solved = |it: &Solution| {
            it.value.is_some() && it.options.iter().flatten().all(|it| it.value.is_some())
        };
        let is_answered = self.solution().is_none_or(|it| it.is_some_and(is_solved))
            && found.analysis.as_ref().is_none_or(Option::is_some)
            && found.review.iter().flatten().all(|it| it.blunder.is_some());
        let is_puzzle =
            self.to_move.is_some() && (found.solution.is_some() || found.analysis.is_some());
        is_answered && is_right && (is_puzzle || self.legal == Some(true))
    }
}
