//! Tokens to marks. The alphabet is decided once an input.

use std::str::FromStr;

use super::symbol::{SYMBOLS, Symbol, characters, whole_number};
use crate::ReadError;
use crate::names::quoted;
use crate::record::{Notes, refuse};

/// The caller's own spellings of an empty cell, X and O, parsed from `EMPTY,X,O`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Cells([String; 3]);

impl Cells {
    /// Letters match in either case, and numbers by value.
    ///
    /// # Errors
    /// Two spellings are the same, or X or O is blank.
    pub fn new(empty: &str, x: &str, o: &str) -> Result<Self, ReadError> {
        let cells = Self(
            [empty, x, o]
                .map(|word| word.replace(super::symbol::is_decoration, "").trim().to_lowercase()),
        );
        if (0..3).any(|code| cells.code(&cells.0[usize::from(code)]) != Some(code))
            || cells.0[1..].contains(&String::new())
        {
            refuse!("empty, X and O need three different spellings, and only empty may be blank");
        }
        Ok(cells)
    }

    pub(super) fn code(&self, token: &str) -> Option<u8> {
        let token = token.trim().trim_end_matches(super::symbol::is_decoration);
        let same_text = |word: &String| token.chars().flat_map(char::to_lowercase).eq(word.chars());
        let by_value = || {
            whole_number(token)
                .and_then(|n| self.0.iter().position(|word| whole_number(word) == Some(n)))
        };
        let code = if token.len() > 1 { by_value() } else { None };
        code.or_else(|| self.0.iter().position(same_text)).map(|code| code as u8)
    }
}

impl FromStr for Cells {
    type Err = ReadError;

    fn from_str(text: &str) -> Result<Self, ReadError> {
        match text.split(',').collect::<Vec<_>>()[..] {
            [empty, x, o] => Self::new(empty, x, o),
            _ => refuse!("give three spellings, EMPTY,X,O, such as 0,1,2"),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Family {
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
            | (Self::Red, Yellow | Blue | B)
            | (Self::Stones, White | WhiteDisc | Ring)
            | (Self::Numbers, Two | MinusOne) => Some(2),
            _ => None,
        }
    }
}

/// How often each symbol came.
#[derive(Clone, Copy, Default)]
pub(super) struct Tally([usize; SYMBOLS]);

impl Tally {
    fn of(&self, symbols: &[Symbol]) -> usize {
        symbols.iter().map(|&symbol| self.0[symbol as usize]).sum()
    }

    fn has(&self, symbols: &[Symbol]) -> bool {
        self.of(symbols) > 0
    }

    /// `0` is O beside X, unless O is there too and nothing else could be the empty cell.
    fn zero_is_in_doubt(&self) -> bool {
        use Symbol::*;
        self.has(&[Zero]) && self.has(&[O]) && !self.has(&[Blank, Dot, B, E, One, Two, Number])
    }
}

/// Evidence for an alphabet. Each row has one vote, so that a bad row costs no other its verdict.
#[derive(Default)]
pub(super) struct Ballot {
    votes: [usize; 4],
    seen: Tally,
    /// The rows in which each symbol came.
    rows: Tally,
}

impl Ballot {
    /// A row whose tokens are each one cell, so that a strange one says nothing.
    pub fn add_cells(&mut self, cells: impl Iterator<Item = impl AsRef<str>>) {
        self.add_row(cells.filter(|cell| Symbol::of(cell.as_ref()) != Symbol::Unknown));
    }

    /// A row whose words may each be a run of cells.
    pub fn add_row(&mut self, words: impl Iterator<Item = impl AsRef<str>>) {
        use Symbol::*;
        let mut row = Tally::default();
        for word in words {
            let (word, symbol) = (word.as_ref(), Symbol::of(word.as_ref()));
            // `120` is far more often three cells than one.
            if symbol == Unknown
                || word.len() > 2 && word.bytes().all(|byte| b"012".contains(&byte))
            {
                characters(word).for_each(|token| row.0[Symbol::of(token) as usize] += 1);
            } else {
                row.0[symbol as usize] += 1;
            }
        }
        let numbers = row.has(&[One, Two, MinusOne]) && !row.has(&[Number]);
        let evidence =
            [row.has(&[X, O]), row.has(&[Red, Yellow, Blue]), row.has(&[Black, White]), numbers];
        if let Some(family) = evidence.iter().position(|&found| found) {
            self.votes[family] += 1;
        }
        self.seen.0.iter_mut().zip(row.0).for_each(|(seen, count)| *seen += count);
        self.rows.0.iter_mut().zip(row.0).for_each(|(rows, count)| *rows += count.min(1));
    }

    pub fn decide(&self) -> Alphabet {
        use Symbol::*;
        let (seen, stones) = (&self.seen, [B, BlackDisc, WhiteDisc]);
        let voted = Family::ALL.into_iter().rev().max_by_key(|&family| self.votes[family as usize]);
        let family = match voted.filter(|&family| self.votes[family as usize] > 0) {
            Some(family) => family,
            None if seen.has(&stones) => Family::Stones,
            None if seen.has(&[Zero]) => Family::Numbers,
            None => Family::Letters,
        };
        let mut alphabet = Alphabet::of(family);
        let mut drop = |symbols: &[Symbol]| {
            symbols.iter().for_each(|&symbol| alphabet.dropped[symbol as usize] = true)
        };
        // Two spellings of one thing mean another coding, unless one is so rare as to be a slip.
        let mut keep_one = |first: &[Symbol], second: &[Symbol]| {
            for (these, those) in [(first, second), (second, first)] {
                let outweighs = seen.of(these) >= 10 * seen.of(those)
                    || self.rows.of(these) >= 3 * self.rows.of(those);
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
            Family::Red => keep_one(&[Yellow], &[Blue, B]),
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

#[derive(Clone)]
pub(super) struct Alphabet {
    family: Family,
    dropped: [bool; SYMBOLS],
    /// The caller's spellings, which override the rest.
    own: Option<Cells>,
}

impl Alphabet {
    pub fn of(family: Family) -> Self {
        Self { family, dropped: [false; SYMBOLS], own: None }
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
    fn code_of(&self, symbol: Symbol) -> Option<u8> {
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

    /// Why `token` has no code.
    pub fn objection(&self, token: &str) -> String {
        let ([empty, x, o], symbol) = (self.spellings(), Symbol::of(token));
        let token = match token {
            "\0" => {
                return "a NUL byte: this is not text, or is UTF-16 without a byte order mark"
                    .into();
            }
            "\u{fffd}" => return "bytes that are not UTF-8; save the file as UTF-8".into(),
            "..." => {
                return "\"...\" stands for cells that were left out; print the whole array".into();
            }
            _ if symbol == Symbol::Blank => "a blank".into(),
            _ => quoted(token),
        };
        if self.own.is_some() {
            format!("{token} is not among the marks given by --cells ({empty},{x},{o})")
        } else if self.dropped[symbol as usize] {
            format!(
                "what {token} means among these marks is not clear; name them with --cells EMPTY,X,O"
            )
        } else {
            format!(
                "{token} is not a mark among {x} and {o}; name other marks with --cells EMPTY,X,O"
            )
        }
    }
}

/// The marks of one board, as its tokens come.
pub(super) struct Marks<'a> {
    alphabet: &'a Alphabet,
    pub codes: Vec<u8>,
    seen: Tally,
    own_numbers: bool,
}

impl<'a> Marks<'a> {
    pub fn new(alphabet: &'a Alphabet) -> Self {
        Self { alphabet, codes: Vec::new(), seen: Tally::default(), own_numbers: false }
    }

    /// False if the token is no mark; it then takes the place of an empty cell.
    #[inline]
    pub fn push(&mut self, token: &str) -> bool {
        let code = if self.alphabet.own.is_some() {
            self.alphabet.code(token)
        } else {
            let symbol = Symbol::of(token);
            self.seen.0[symbol as usize] += 1;
            self.alphabet.code_of(symbol).or_else(|| self.own_number(token))
        };
        self.codes.push(code.unwrap_or(0));
        code.is_some()
    }

    fn own_number(&mut self, token: &str) -> Option<u8> {
        let number = token.trim_end_matches(super::symbol::is_decoration).parse();
        let is_own = self.alphabet.family != Family::Numbers && number == Ok(self.codes.len() + 1);
        self.own_numbers |= is_own;
        is_own.then_some(0)
    }

    /// Refuses marks that are each in the alphabet but cannot share a board.
    pub fn check(&self) -> Result<Remarks, ReadError> {
        use Symbol::*;
        let (seen, family) = (&self.seen, self.alphabet.family);
        let empties = [Blank, Dot, B, E, Zero, Ring, WhiteDisc, BlackDisc];
        let has_empty =
            empties.iter().any(|&empty| seen.has(&[empty]) && family.code(empty) == Some(0));
        let clash = if self.own_numbers && has_empty {
            "numbered cells and other empty cells"
        } else if family == Family::Letters && seen.zero_is_in_doubt() {
            "0 and O"
        } else if family == Family::Numbers && seen.has(&[Two]) && seen.has(&[MinusOne]) {
            "2 and -1"
        } else if family == Family::Red && seen.has(&[Yellow]) && seen.has(&[Blue, B]) {
            "yellow and blue"
        } else {
            let read_as_o = match family {
                Family::Letters if seen.has(&[Zero]) => Some("the digit 0"),
                // These are also spellings of empty, and the board shows no other.
                Family::Red if seen.has(&[B]) && !has_empty => Some("b, for blue,"),
                Family::Stones if seen.has(&[WhiteDisc, Ring]) && !has_empty => {
                    Some("a white disc")
                }
                _ => None,
            };
            return Ok(Remarks { numbers: family == Family::Numbers, read_as_o });
        };
        refuse!("the board has both {clash}; name the marks with --cells EMPTY,X,O")
    }
}

/// What to tell the user if these marks are accepted.
#[derive(Clone, Copy)]
pub(super) struct Remarks {
    numbers: bool,
    read_as_o: Option<&'static str>,
}

impl Remarks {
    pub fn tell(self, notes: &mut Notes) {
        if self.numbers {
            notes.routine("numbers", || {
                "numbers are read as 0 empty, 1 X, and 2 or -1 O; --cells changes that".into()
            });
        }
        if let Some(mark) = self.read_as_o {
            notes.once("read as o", || format!("{mark} is read as O; --cells changes that"));
        }
    }
}
