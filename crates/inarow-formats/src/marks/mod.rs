//! Tokens to marks: what a token looks like (`symbol`), what it means in this input (`alphabet`),
//! and whether the marks of one board go together (here).

mod alphabet;
mod symbol;

pub use alphabet::fits_only_minus_one_as_empty;
pub(crate) use alphabet::{Alphabet, Ballot, Family};
pub use symbol::Cells;
pub(crate) use symbol::{Symbol, characters, is_variation, whole_number};

use crate::Notes;
use crate::problem::{Hint, Problem};
use crate::{problem, refuse};
use alphabet::Tally;

/// The numbers of the cells as on a keypad.
const KEYPAD: [usize; 9] = [7, 8, 9, 4, 5, 6, 1, 2, 3];

/// The marks of one board, as its tokens come.
pub(crate) struct Marks<'a> {
    pub alphabet: &'a Alphabet,
    codes: Vec<u8>,
    seen: Tally,
    /// If empty cells show their numbers: whether these count from 1, from 0, or as on a keypad.
    numbering: Option<[bool; 3]>,
    /// The first cell is `0`: its own number if the others count from there.
    leading_zero: bool,
}

impl<'a> Marks<'a> {
    pub fn new(alphabet: &'a Alphabet) -> Self {
        let (codes, seen) = Default::default();
        Self { alphabet, codes, seen, numbering: None, leading_zero: false }
    }

    pub fn len(&self) -> usize {
        self.codes.len()
    }

    /// False if the token is no mark; it then takes the place of an empty cell.
    #[inline]
    pub fn push(&mut self, token: &str) -> bool {
        let code = match (&self.alphabet.own, Symbol::of(token)) {
            (Some(cells), _) => cells.code(token),
            (None, Symbol::Zero) if self.codes.is_empty() && !self.alphabet.is_numeric() => {
                self.leading_zero = true;
                Some(0)
            }
            (None, symbol) => {
                self.seen.0[symbol as usize] += 1;
                self.alphabet.code_of(symbol).or_else(|| self.own_number(token))
            }
        };
        self.codes.push(code.unwrap_or(0));
        code.is_some()
    }

    fn own_number(&mut self, token: &str) -> Option<u8> {
        let number: usize = token.trim_end_matches(is_variation).parse().ok()?;
        let (index, so_far) = (self.codes.len(), self.numbering.unwrap_or([true; 3]));
        let fits = [number == index + 1, number == index, KEYPAD.get(index) == Some(&number)];
        let fits = [0, 1, 2].map(|way| fits[way] && so_far[way]);
        (fits.contains(&true) && !self.alphabet.is_numeric()).then(|| {
            self.numbering = Some(fits);
            0
        })
    }

    /// The codes, unless marks that are each in the alphabet cannot share a board.
    pub fn finish(mut self) -> Result<(Vec<u8>, Remarks), Problem> {
        use Symbol::*;
        if self.leading_zero && !matches!(self.numbering, Some([_, true, _])) {
            self.seen.0[Zero as usize] += 1;
            self.codes[0] =
                self.alphabet.code_of(Zero).ok_or_else(|| self.alphabet.objection("0"))?;
        }
        let (seen, family) = (&self.seen, self.alphabet.family);
        let empties = [Blank, Dot, B, E, Zero, Ring, WhiteDisc, BlackDisc];
        let has_empty =
            empties.iter().any(|&empty| seen.has(&[empty]) && family.code(empty) == Some(0));
        let stray_number = self.numbering == Some([false, false, true]) && self.codes.len() != 9;
        let clash = if self.numbering.is_some() && has_empty || stray_number {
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
            return Ok((self.codes, Remarks { numbers: family == Family::Numbers, read_as_o }));
        };
        refuse!(Ambiguous[Hint::Cells], "the board has both {clash}")
    }
}

/// What to tell the user if these marks are accepted.
#[derive(Clone, Copy, Default)]
pub(crate) struct Remarks {
    numbers: bool,
    read_as_o: Option<&'static str>,
}

impl Remarks {
    pub fn tell(self, notes: &mut Notes) {
        if self.numbers {
            notes.routine("numbers", || {
                problem!(Assumed[Hint::Cells], "numbers are read as 0 empty, 1 X, and 2 or -1 O")
            });
        }
        if let Some(mark) = self.read_as_o {
            notes.once("read as o", || problem!(Assumed[Hint::Cells], "{mark} is read as O"));
        }
    }
}
