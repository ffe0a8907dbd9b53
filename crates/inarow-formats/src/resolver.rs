//! Who a word names. Turns, claims, players and results all ask here.

use inarow::{Player, Status};
use serde::Deserialize;

use crate::game_record::Action;
use crate::marks::{Alphabet, Family};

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
    /// True of a board on which somebody has won.
    Somebody,
    /// A move, which is right if it keeps the position's value.
    Move(Action),
}

impl Claim {
    /// The status that it claims for a board that has `actual`.
    pub fn status(self, actual: Status) -> Option<Status> {
        match self {
            Self::Somebody if !matches!(actual, Status::Ongoing | Status::Draw) => Some(actual),
            Self::Blank | Self::Somebody | Self::Move(_) => None,
            Self::Nobody if actual == Status::Draw => Some(actual),
            Self::Nobody => Some(Status::Ongoing),
            Self::Status(status) => Some(status),
        }
    }
}

/// The usual words for X and for O.
const PLAYERS: [&str; 2] = [
    "x|red|black|1|+1|1-0|1:0|player1|p1|cross|crosses|❌|🔴",
    "o|yellow|blue|white|2|-1|0-1|0:1|player2|p2|nought|noughts|⭕|🟡",
];

const OUTCOMES: [(Claim, &str); 5] = [
    (
        Claim::Status(Status::Draw),
        "draw|drawn|tie|tied|cat|cat's|cats|jigo|1/2-1/2|1/2|½-½|0.5-0.5",
    ),
    (Claim::Status(Status::Both), "both"),
    (Claim::Nobody, "nobody|no one|no-one|noone|none|neither|no|0|-|null|false"),
    (Claim::Somebody, "true|win|wins|won|somebody|someone"),
    (
        Claim::Status(Status::Ongoing),
        "ongoing|unfinished|not finished|not over|in progress|pending|open|*|nobody yet|no yet",
    ),
];

/// Words that say nothing of who it was. `game` is in "cat's game".
const FILLER: &str = "wins|win|won|winner|has|is|it's|its|a|the|for|game|player";
const TURN_FILLER: &str = "to|move|moves|play|plays|go|turn|next|player|is|it's|the";

fn is_among(word: &str, all: &str) -> bool {
    all.split('|').any(|known| known == word)
}

/// In lower case, without emphasis, and with one space between words.
fn tidy(text: &str) -> String {
    let text = text.trim().trim_end_matches(['.', '!']).to_lowercase();
    let text = if text == "*" { text } else { text.replace(['*', '`', '"'], "") };
    let text = text.replace(['–', '−'], "-").replace('’', "'").replace(" - ", "-");
    let text = text.strip_suffix(".0").unwrap_or(&text).replace(": ", " ").replace('_', " ");
    Vec::from_iter(text.split_whitespace()).join(" ")
}

fn without(text: &str, filler: &str) -> String {
    Vec::from_iter(text.split(' ').filter(|word| !is_among(word, filler))).join(" ")
}

/// What a record says of who moves.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Mover {
    Named(Player),
    /// Programs number their players from 0 as often as by their marks.
    Perhaps(Player),
}

/// What a record shows of how it calls its players.
#[derive(Clone, Copy, Default)]
pub(crate) struct Resolver<'a> {
    pub alphabet: Option<&'a Alphabet>,
    /// Who began, if that is known.
    pub first: Option<Player>,
    /// One player is called red, so black is the other.
    pub has_red: bool,
    /// The names of X and O.
    pub players: [Option<&'a str>; 2],
}

impl Resolver<'_> {
    /// The code of a mark that the user has named, which outranks the usual words.
    fn own(&self, word: &str) -> Option<u8> {
        self.alphabet?.own.as_ref()?.code(word).filter(|_| !word.trim().is_empty())
    }

    pub fn player(&self, word: &str) -> Option<Player> {
        let (both, word) = ([Player::X, Player::O], tidy(word));
        let family = self.alphabet.map(|alphabet| alphabet.family);
        let is_named =
            |player: &Player| self.players[*player as usize].is_some_and(|it| tidy(it) == word);
        match &*word {
            _ if self.own(&word) > Some(0) => {
                both.into_iter().find(|it| Some(it.code()) == self.own(&word))
            }
            "first" | "1st" => self.first,
            "second" | "2nd" => self.first.map(Player::opponent),
            "black" | "⚫" if self.has_red || family == Some(Family::Red) => Some(Player::O),
            "0" if self.alphabet?.writes_o_as_zero => Some(Player::O),
            _ => {
                let usual = both.into_iter().find(|&it| is_among(&word, PLAYERS[it as usize]));
                let marked = || {
                    both.into_iter()
                        .find(|it| self.alphabet.and_then(|own| own.code(&word)) == Some(it.code()))
                };
                usual
                    .or_else(|| marked().filter(|_| word != "0"))
                    .or_else(|| both.into_iter().find(is_named))
            }
        }
    }

    /// What somebody says of a board, in the words that people use.
    pub fn claim(&self, text: &str) -> Option<Claim> {
        let (said, won) = (tidy(text), |player| Claim::Status(Status::Won(player)));
        let outcome = |words: &str| OUTCOMES.iter().find(|it| is_among(words, it.1)).map(|it| it.0);
        match (self.own(text), without(&said, FILLER)) {
            (Some(0), _) => Some(Claim::Nobody),
            (Some(code), _) => Status::from_code(code).map(Claim::Status),
            _ if said.is_empty() => Some(Claim::Blank),
            // "No" alone answers a question that we cannot see.
            _ if said == "no" => None,
            // "0 wins" may be a slip for O, or name the first of players 0 and 1.
            (_, core) => (self.player(&core).map(won))
                .or_else(|| outcome(&said))
                .or_else(|| outcome(&core).filter(|_| core != "0")),
        }
    }

    /// Who moves, by words such as `o`, `Red to move` or `-1`.
    pub fn mover(&self, text: &str) -> Option<Mover> {
        let word = without(&tidy(text).replace("'s", ""), TURN_FILLER);
        let numbers = self.alphabet.filter(|it| it.is_numeric()).map(Alphabet::spellings);
        match (&*word, self.player(&word)) {
            (_, Some(player)) if self.own(&word).is_some() => Some(Mover::Named(player)),
            ("0", None) => self.first.map(Mover::Perhaps),
            // Among letters it is the first player or, from 0, the second.
            ("1", _) if numbers.is_none() => None,
            ("1", _) if numbers?[2] != "-1" => Some(Mover::Perhaps(Player::X)),
            ("b", None) => self.player("black").map(Mover::Named),
            ("w", None) => self.player("white").map(Mover::Named),
            (_, player) => player.map(Mover::Named),
        }
    }
}
