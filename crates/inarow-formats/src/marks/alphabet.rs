//! Tokens to marks. The alphabet is decided once an input.

use super::symbol::{Cells, SYMBOLS, Symbol, characters, whole_number};
use crate::names::quoted;
use crate::problem;
use crate::problem::{Hint, Problem};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Family {
    Letters,
    Red,
    Stones,
    Numbers,
}

impl Family {
    pub const ALL: [Self; 4] = [Self::Letters, Self::Red, Self::Stones, Self::Numbers];

    /// 0 empty, 1 X, 2 O.
    pub fn code(self, symbol: Symbol) -> Option<u8> {
        use Symbol::*;
        match (self, symbol) {
            (_, Blank | Dot)
            | (Self::Letters | Self::Red | Self::Stones, E)
            | (Self::Letters, B | WhiteDisc)
            | (Self::Red, WhiteDisc | BlackDisc | Ring)
            | (Self::Red | Self::Stones | Self::Numbers, Zero) => Some(0),
            (Self::Letters, X)
            | (Self::Red, Red)
            | (Self::Stones, B | Black | BlackDisc)
            | (Self::Numbers, One) => Some(1),
            (Self::Letters, O | Ring | Zero)
            | (Self::Red, Yellow | Blue | B | Black)
            | (Self::Stones, White | WhiteDisc | Ring)
            | (Self::Numbers, Two | MinusOne) => Some(2),
            _ => None,
        }
    }
}

/// How often each symbol came.
#[derive(Clone, Copy, Default)]
pub(super) struct Tally(pub [usize; SYMBOLS]);

impl Tally {
    fn of(&self, symbols: &[Symbol]) -> usize {
        symbols.iter().map(|&symbol| self.0[symbol as usize]).sum()
    }

    pub fn has(&self, symbols: &[Symbol]) -> bool {
        self.of(symbols) > 0
    }

    /// `0` is O beside X, unless O is there too and nothing else could be the empty cell.
    pub fn zero_is_in_doubt(&self) -> bool {
        use Symbol::*;
        self.has(&[Zero]) && self.has(&[O]) && !self.has(&[Blank, Dot, B, E, One, Two, Number])
    }
}

/// Evidence for an alphabet. Each board has one vote, so that a bad one costs no other its verdict.
#[derive(Default)]
pub(crate) struct Ballot {
    votes: [usize; 4],
    seen: Tally,
    /// The boards in which each symbol came.
    boards: Tally,
}

impl Ballot {
    /// A board whose tokens are each one cell, so that a strange one says nothing.
    pub fn add_cells(&mut self, cells: impl Iterator<Item = impl AsRef<str>>) {
        self.add_words(cells.filter(|cell| Symbol::of(cell.as_ref()) != Symbol::Unknown));
    }

    /// A board whose words may each be a run of cells.
    pub fn add_words(&mut self, words: impl Iterator<Item = impl AsRef<str>>) {
        use Symbol::*;
        let mut board = Tally::default();
        for word in words {
            let (word, symbol) = (word.as_ref(), Symbol::of(word.as_ref()));
            // `120` is far more often three cells than one.
            if symbol == Unknown
                || word.len() > 2 && word.bytes().all(|byte| b"012".contains(&byte))
            {
                characters(word).for_each(|token| board.0[Symbol::of(token) as usize] += 1);
            } else {
                board.0[symbol as usize] += 1;
            }
        }
        let numbers = board.has(&[One, Two, MinusOne]) && !board.has(&[Number]);
        let evidence = [
            board.has(&[X, O]),
            board.has(&[Red, Yellow, Blue]),
            board.has(&[Black, White]),
            numbers,
        ];
        if let Some(family) = evidence.iter().position(|&found| found) {
            self.votes[family] += 1;
        }
        self.seen.0.iter_mut().zip(board.0).for_each(|(seen, count)| *seen += count);
        self.boards.0.iter_mut().zip(board.0).for_each(|(boards, count)| *boards += count.min(1));
    }

    pub fn decide(&self) -> Alphabet {
        use Symbol::*;
        let (seen, stones) = (&self.seen, [B, BlackDisc, WhiteDisc]);
        let voted = Family::ALL.into_iter().rev().max_by_key(|&family| self.votes[family as usize]);
        let family = match voted.filter(|&family| self.votes[family as usize] > 0) {
            Some(family) => family,
            None if seen.has(&stones) => Family::Stones,
            // An empty board whose cells show their numbers.
            None if seen.of(&[Number]) > seen.of(&[Zero]) => Family::Letters,
            None if seen.has(&[Zero]) => Family::Numbers,
            None => Family::Letters,
        };
        let mut alphabet = Alphabet::of(family);
        alphabet.writes_o_as_zero =
            family == Family::Letters && seen.has(&[Zero]) && !seen.has(&[O, One, Two, Number]);
        let mut drop = |symbols: &[Symbol]| {
            symbols.iter().for_each(|&symbol| alphabet.dropped[symbol as usize] = true)
        };
        // Two spellings of one thing mean another coding, unless one is so rare as to be a slip.
        let mut keep_one = |first: &[Symbol], second: &[Symbol]| {
            for (these, those) in [(first, second), (second, first)] {
                let outweighs = seen.of(these) >= 10 * seen.of(those)
                    || self.boards.of(these) >= 3 * self.boards.of(those);
                if !outweighs {
                    drop(these);
                }
            }
        };
        match family {
            Family::Numbers => {
                keep_one(&[Two], &[MinusOne]);
                keep_one(&[Zero], &[Blank, Dot]);
            }
            Family::Red => {
                keep_one(&[Yellow], &[Blue, B, Black]);
                // Beside any other empty cell, a black disc may be a player's.
                if seen.has(&[BlackDisc]) && seen.has(&[WhiteDisc, Ring, Dot, Blank, E, Zero]) {
                    drop(&[BlackDisc]);
                }
            }
            Family::Letters if seen.zero_is_in_doubt() || !seen.has(&[X, O]) => drop(&[Zero]),
            // A board of nothing but `b` may be all black or all blank.
            Family::Stones if seen.0.iter().filter(|&&count| count > 0).count() == 1 => {
                drop(&stones)
            }
            _ => {}
        }
        alphabet
    }
}

/// Whether a board of 0, 1 and -1, read as empty, X and O, has counts that differ by more than one, though
/// those of 0 and 1 do not.
pub fn fits_only_minus_one_as_empty(codes: &[u8]) -> bool {
    let [zeros, ones, others] =
        [0, 1, 2].map(|code| codes.iter().filter(|&&it| it == code).count());
    others > 0 && ones.abs_diff(others) > 1 && zeros.abs_diff(ones) <= 1
}

#[derive(Clone)]
pub(crate) struct Alphabet {
    pub family: Family,
    pub writes_o_as_zero: bool,
    dropped: [bool; SYMBOLS],
    /// The caller's spellings, which override the rest.
    pub own: Option<Cells>,
}

impl Alphabet {
    pub fn of(family: Family) -> Self {
        Self { family, writes_o_as_zero: false, dropped: [false; SYMBOLS], own: None }
    }

    pub fn own(cells: Cells) -> Self {
        Self { own: Some(cells), ..Self::of(Family::Letters) }
    }

    #[inline]
    pub fn code(&self, token: &str) -> Option<u8> {
        match &self.own {
            Some(cells) => cells.code(token),
            None => self.code_of(Symbol::of(token)),
        }
    }

    #[inline]
    pub(super) fn code_of(&self, symbol: Symbol) -> Option<u8> {
        self.family.code(symbol).filter(|_| !self.dropped[symbol as usize])
    }

    /// The code of a token that means the same whatever else is on its board, and needs no note.
    pub fn plain_code(&self, token: &str) -> Option<u8> {
        let symbol = Symbol::of(token);
        let settled = match self.family {
            Family::Letters => symbol != Symbol::Zero,
            Family::Red => {
                !matches!(symbol, Symbol::B | Symbol::Yellow) || self.dropped.contains(&true)
            }
            Family::Stones | Family::Numbers => true,
        };
        self.code(token).filter(|_| symbol != Symbol::Blank && (settled || self.own.is_some()))
    }

    /// Whether `token` writes an empty cell out, so that the spaces near it are gaps.
    pub fn spells_empty(&self, token: &str) -> bool {
        !token.trim().is_empty() && self.code(token) == Some(0)
    }

    pub fn is_numeric(&self) -> bool {
        self.own
            .as_ref()
            .map_or(self.family == Family::Numbers, |cells| whole_number(&cells.0[1]).is_some())
    }

    /// Whether -1 is read as O only because that is usual.
    pub fn is_signed(&self) -> bool {
        self.own.is_none() && self.spellings()[2] == "-1"
    }

    /// Whether a board's counts show turns being taken only if its -1 is no O, but the empty cell.
    pub fn is_in_doubt(&self, codes: &[u8]) -> bool {
        self.is_signed() && fits_only_minus_one_as_empty(codes)
    }

    /// One spelling each of empty, X and O.
    pub fn spellings(&self) -> [&str; 3] {
        match (&self.own, self.family) {
            (Some(cells), _) => cells.0.each_ref().map(String::as_str),
            (_, Family::Letters) => [".", "X", "O"],
            (_, Family::Red) => [".", "red", "yellow"],
            (_, Family::Stones) => [".", "black", "white"],
            (_, Family::Numbers) if self.dropped[Symbol::Two as usize] => ["0", "1", "-1"],
            (_, Family::Numbers) => ["0", "1", "2"],
        }
    }

    /// Whether the players are red and yellow.
    pub fn has_colours(&self) -> bool {
        match &self.own {
            Some(cells) => cells.0[1].contains("red") && cells.0[2].contains("yellow"),
            None => self.family == Family::Red && !self.dropped[Symbol::Yellow as usize],
        }
    }

    /// Why `token` has no code.
    pub fn objection(&self, token: &str) -> Problem {
        let ([empty, x, o], symbol) = (self.spellings(), Symbol::of(token));
        let shown = if symbol == Symbol::Blank { "a blank".into() } else { quoted(token) };
        match token {
            "\0" => problem!(
                Format,
                "a NUL byte: this is not text, or is UTF-16 without a byte order mark"
            ),
            "\u{fffd}" => problem!(Format, "bytes that are not UTF-8; save the file as UTF-8"),
            "..." => problem!(Mark, "{shown} stands for cells that were left out; print them all"),
            _ if token.contains("  ")
                && token.split_whitespace().all(|it| self.code(it).is_some()) =>
            {
                problem!(Mark, "{shown} is several cells, so this may be more than one board")
            }
            _ if self.own.is_some() => {
                problem!(Mark, "{shown} is not among the marks given ({empty},{x},{o})")
            }
            _ if self.dropped[symbol as usize] => {
                problem!(
                    Ambiguous[Hint::Cells],
                    "what {shown} means among these marks is not clear"
                )
            }
            "\"" | "'" => {
                problem!(Syntax, "take the quotes off the rows, or put the rows in a list")
            }
            _ if token.contains(['=', '*', '+']) => problem!(
                Mark[Hint::Cells],
                "{shown} is not a mark among {x} and {o}; if it is part of a drawing, leave that out and write each empty cell as a dot"
            ),
            _ => problem!(Mark[Hint::Cells], "{shown} is not a mark among {x} and {o}"),
        }
    }
}
