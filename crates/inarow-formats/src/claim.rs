//! What somebody says of a board, in the words that people use.

use inarow::{Player, Status};
use serde::Deserialize;

/// A claimed result. Its serde form is in the pickles of format 2.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Claim {
    /// The field is empty.
    Blank,
    /// True of a draw and of an unfinished board.
    Nobody,
    /// This very status.
    Status(Status),
}

const X: Claim = Claim::Status(Status::Won(Player::X));
const O: Claim = Claim::Status(Status::Won(Player::O));

/// In lower case, with one space between words.
const WORDS: [(Claim, &str); 6] = [
    (X, "x|red|black|1|+1|1-0|1:0|player 1|player1|p1|first|first player|crosses|❌|🔴"),
    (O, "o|yellow|blue|white|2|-1|0-1|0:1|player 2|player2|p2|second|second player|noughts|⭕|🟡"),
    (Claim::Status(Status::Draw), "draw|drawn|tie|tied|cat|cat's|cats|1/2-1/2|1/2|½-½|0.5-0.5"),
    (Claim::Status(Status::Both), "both"),
    (Claim::Nobody, "nobody|no one|no-one|noone|none|neither|no|0|-"),
    (
        Claim::Status(Status::Ongoing),
        "ongoing|unfinished|not finished|not over|in progress|pending|open|*|nobody yet|no yet",
    ),
];

/// Words that say nothing of who it was. `game` is in "cat's game".
const FILLER: [&str; 13] = [
    "wins", "win", "won", "winner", "has", "is", "it's", "its", "a", "the", "for", "game", "player",
];

impl Claim {
    /// `own` gives the code of a mark that the user has named, which outranks the usual words.
    pub(crate) fn parse(text: &str, own: impl Fn(&str) -> Option<u8>) -> Option<Self> {
        let marked = |word: &str| match own(word)? {
            0 => Some(Self::Nobody),
            code => Status::from_code(code).map(Self::Status),
        };
        let plain = text.trim().trim_end_matches(['.', '!']).to_lowercase();
        if let Some(claim) = marked(text).filter(|_| !text.trim().is_empty()) {
            return Some(claim);
        } else if plain.is_empty() {
            return Some(Self::Blank);
        }
        let text = plain.replace(['–', '−'], "-").replace('’', "'").replace(" - ", "-");
        let text = text.strip_suffix(".0").unwrap_or(&text).replace(": ", " ").replace('_', " ");
        let words = || text.split_whitespace();
        let known = |said: &str| {
            WORDS.iter().find(|(_, all)| all.split('|').any(|word| word == said)).map(|it| it.0)
        };
        let core = Vec::from_iter(words().filter(|word| !FILLER.contains(word))).join(" ");
        marked(&core)
            .filter(|&claim| claim != Self::Nobody && !core.is_empty())
            .or_else(|| known(&Vec::from_iter(words()).join(" ")))
            // "0 wins" may be a slip for O, or name the first of players 0 and 1.
            .or_else(|| known(&core).filter(|_| core != "0"))
            // "No" alone answers a question that we cannot see.
            .filter(|_| text != "no")
    }

    /// The status that it claims for a board that has `actual`.
    pub fn status(self, actual: Status) -> Option<Status> {
        match self {
            Self::Blank => None,
            Self::Nobody if actual == Status::Draw => Some(actual),
            Self::Nobody => Some(Status::Ongoing),
            Self::Status(status) => Some(status),
        }
    }
}
