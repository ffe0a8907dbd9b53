//! Which runs of marks win.

use core::{fmt, str::FromStr};

use crate::{Player, RulesError};

/// Which runs of marks win.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "lowercase"))]
#[non_exhaustive]
pub enum LineRule {
    /// k or longer.
    #[default]
    Freestyle,
    /// Exactly k. Gomocup calls this "standard".
    Exact,
    /// Exactly k, unless the opponent holds both cells just past its ends. The edge does not block.
    Caro,
    /// Exactly five for X, five or longer for O; and X has [forbidden](crate::Forbidden) moves.
    Renju,
}

impl LineRule {
    /// Every line rule.
    pub const ALL: [Self; 4] = [Self::Freestyle, Self::Exact, Self::Caro, Self::Renju];

    /// `freestyle`, `exact`, `caro` or `renju`. Parsing reads these back.
    pub const fn name(self) -> &'static str {
        ["freestyle", "exact", "caro", "renju"][self as usize]
    }

    /// Whether a run longer than k wins for `player`.
    #[inline]
    pub(crate) const fn allows_overline(self, player: Player) -> bool {
        matches!((self, player), (Self::Freestyle, _) | (Self::Renju, Player::O))
    }
}

impl fmt::Display for LineRule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl FromStr for LineRule {
    type Err = RulesError;

    fn from_str(name: &str) -> Result<Self, RulesError> {
        Self::ALL
            .into_iter()
            .find(|rule| rule.name().eq_ignore_ascii_case(name))
            .ok_or(RulesError::UnknownLineRule)
    }
}
