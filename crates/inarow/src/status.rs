//! The two players, and who has a line.

use core::fmt;

/// One of the two players. In Connect Four X is red; in gomoku and renju X is black.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "lowercase"))]
pub enum Player {
    /// Moves first unless the rules say otherwise.
    X,
    /// Moves second unless the rules say otherwise.
    O,
}

impl Player {
    /// The other player.
    #[inline]
    #[must_use]
    pub const fn opponent(self) -> Self {
        match self {
            Self::X => Self::O,
            Self::O => Self::X,
        }
    }

    /// `x` or `o`.
    pub const fn name(self) -> &'static str {
        ["x", "o"][self as usize]
    }

    /// The player of this [name](Self::name), in either case.
    pub fn named(name: &str) -> Option<Self> {
        [Self::X, Self::O].into_iter().find(|player| player.name().eq_ignore_ascii_case(name))
    }

    /// The byte that stands for this player's mark on a board; an empty cell is 0.
    #[inline]
    pub const fn code(self) -> u8 {
        self as u8 + 1
    }

    #[inline]
    pub(crate) const fn from_code(code: u8) -> Option<Self> {
        match code {
            1 => Some(Self::X),
            2 => Some(Self::O),
            _ => None,
        }
    }
}

impl fmt::Display for Player {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::X => "X",
            Self::O => "O",
        })
    }
}

/// Who has a line. Every arrangement of marks has a status, whether or not play could reach it.
///
/// ```
/// use inarow::{Player, Status};
///
/// assert_eq!(Status::Won(Player::O).code(), 2);
/// assert_eq!(Status::Won(Player::O).name(), "o_wins");
/// assert_eq!(Status::from_code(4), Some(Status::Draw));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Status {
    /// Nobody has a line, and a cell is empty.
    Ongoing,
    /// This player alone has a line.
    Won(Player),
    /// Both have a line, which no game reaches.
    Both,
    /// Nobody has a line, and the board is full.
    Draw,
}

impl Status {
    /// Every status, in the order of its [code](Self::code).
    pub const ALL: [Self; 5] =
        [Self::Ongoing, Self::Won(Player::X), Self::Won(Player::O), Self::Both, Self::Draw];

    #[inline]
    pub(crate) const fn new(x_has_line: bool, o_has_line: bool, full: bool) -> Self {
        match (x_has_line, o_has_line) {
            (true, true) => Self::Both,
            (true, false) => Self::Won(Player::X),
            (false, true) => Self::Won(Player::O),
            (false, false) if full => Self::Draw,
            (false, false) => Self::Ongoing,
        }
    }

    /// The batch code: 0 ongoing, 1 X wins, 2 O wins, 3 both, 4 draw.
    #[inline]
    pub const fn code(self) -> u8 {
        // A `match` compiles to a jump, which a caller's loop mispredicts.
        matches!(self, Self::Won(Player::X)) as u8
            + 2 * matches!(self, Self::Won(Player::O)) as u8
            + 3 * matches!(self, Self::Both) as u8
            + 4 * matches!(self, Self::Draw) as u8
    }

    /// The status with this [code](Self::code).
    #[inline]
    pub fn from_code(code: u8) -> Option<Self> {
        Self::ALL.get(usize::from(code)).copied()
    }

    /// `ongoing`, `x_wins`, `o_wins`, `both` or `draw`.
    pub const fn name(self) -> &'static str {
        ["ongoing", "x_wins", "o_wins", "both", "draw"][self.code() as usize]
    }

    /// The player who alone has a line.
    #[inline]
    pub const fn winner(self) -> Option<Player> {
        match self {
            Self::Won(player) => Some(player),
            _ => None,
        }
    }

    /// Whether this is anything but [`Ongoing`](Self::Ongoing).
    #[inline]
    pub const fn is_over(self) -> bool {
        !matches!(self, Self::Ongoing)
    }
}

impl fmt::Display for Status {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}
