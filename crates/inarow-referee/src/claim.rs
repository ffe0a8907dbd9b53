//! Whether what a record claims is right: of the board, or beside a solution, of what will happen.

use inarow::Status;
use inarow_formats::Claim;

use crate::notation::action_name;
use crate::sentences::place;
use crate::verdict::Verdict;

impl Verdict {
    /// What a claim is held against; `None` if that is an unproven value.
    fn truth(&self) -> Option<Status> {
        self.solution().map_or(Some(self.status), |solution| solution?.value)
    }

    /// The result that was claimed, if claims were asked for; else the one that a game's record gives.
    pub fn recorded(&self) -> Option<Status> {
        match self.claim {
            Some(claim) => claim.status(self.truth().unwrap_or(Status::Draw)),
            None => self.replay()?.result,
        }
    }

    /// Whether the claim or the [recorded](Self::recorded) result is right. `None` if there is none, if the
    /// truth is unproven, or if a game's own result stands beside an unfinished board.
    pub fn agrees(&self) -> Option<bool> {
        match self.claim {
            Some(Claim::Blank) => None,
            Some(Claim::Move(_)) => self.move_holds,
            Some(_) => self.truth().map(|truth| self.recorded() == Some(truth)),
            None => self.recorded().filter(|_| self.status.is_over()).map(|it| it == self.status),
        }
    }

    /// Whether a claim was asked for, and none was made.
    pub(crate) fn is_unanswered(&self) -> bool {
        self.claim == Some(Claim::Blank)
    }

    /// What was claimed and, if it is wrong, why.
    pub(crate) fn claim_in_words(&self) -> Option<String> {
        let claimed = match (self.claim?, self.recorded()) {
            (Claim::Blank, _) => return Some("none was made".into()),
            (Claim::Move(action), _) => format!("the move {}", action_name(action, self.rules())),
            (Claim::Somebody, _) | (_, None) => "a win for somebody".into(),
            (_, Some(status)) => self.result_in_words(status),
        };
        Some(match self.agrees() {
            Some(true) => format!("{claimed}, which is right"),
            Some(false) => format!("{claimed}, which is wrong because {}", self.why_wrong()),
            None => format!("{claimed}, which is not proven right or wrong"),
        })
    }

    fn why_wrong(&self) -> String {
        match (self.recorded(), self.status) {
            _ if matches!(self.claim, Some(Claim::Move(_))) => {
                "it is no legal move that keeps the value".into()
            }
            (_, Status::Ongoing) if self.solution().is_some() => {
                format!(
                    "perfect play gives {}",
                    self.result_in_words(self.truth().unwrap_or(Status::Draw))
                )
            }
            (_, Status::Both) => "both have a line".into(),
            (_, Status::Won(winner)) => match self.lines().next() {
                Some(_) if self.rules().ultimate() => {
                    format!("{winner} has {}", self.places(winner, 1))
                }
                Some(line) => {
                    format!("{} has {}", self.side_name(line.player()), place(line, self.rules()))
                }
                None => "X played a forbidden point".into(),
            },
            (_, Status::Draw) => self.why_drawn().into(),
            _ if self.rules().ultimate() => {
                "nobody has three small boards in line, and some are still open".into()
            }
            (Some(Status::Won(player)), _) if !self.rules().misere() => {
                format!("{} has no line, and cells are still empty", self.side_name(player))
            }
            _ => "nobody has a line, and cells are still empty".into(),
        }
    }
}
