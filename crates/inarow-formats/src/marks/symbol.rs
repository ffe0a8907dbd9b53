//! What a token looks like, before an alphabet says what it means; and marks that the user names.

use std::sync::LazyLock;

use crate::problem::Problem;
use crate::refuse;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Symbol {
    /// Nothing, or only spaces.
    Blank,
    /// Any other spelling that is empty in every alphabet.
    Dot,
    X,
    O,
    /// O beside X, but white beside a black disc.
    Ring,
    /// Empty beside X and O, blue beside red, black beside white.
    B,
    E,
    Red,
    Yellow,
    Blue,
    Black,
    White,
    /// Stones beside each other, but empty holes beside red.
    BlackDisc,
    WhiteDisc,
    Zero,
    One,
    Two,
    MinusOne,
    /// A whole number from 3, which may be the cell's own.
    Number,
    Unknown,
}

pub(crate) const SYMBOLS: usize = Symbol::Unknown as usize + 1;

/// The single characters, in lower case, and the words of each symbol.
const SPELLINGS: [(Symbol, &str, &[&str]); 19] = [
    (Symbol::Blank, " ", &[]),
    (
        Symbol::Dot,
        "._-·•⬜⬛◻◼◽◾□▫▪➖🔲🔳🟫",
        &["empty", "blank", "null", "none", "nan", "na", "nil"],
    ),
    (Symbol::X, "x×✕✖✗✘❌❎", &[]),
    (Symbol::O, "o⭕🅾", &[]),
    (Symbol::Ring, "○◯", &[]),
    (Symbol::B, "b", &[]),
    (Symbol::E, "e", &[]),
    (Symbol::Red, "r🔴🟥", &["red"]),
    (Symbol::Yellow, "y🟡🟨", &["yellow"]),
    (Symbol::Blue, "🔵🟦", &["blue"]),
    (Symbol::Black, "", &["black"]),
    (Symbol::White, "w", &["white"]),
    (Symbol::BlackDisc, "⚫●", &[]),
    (Symbol::WhiteDisc, "⚪", &[]),
    (Symbol::Zero, "0", &[]),
    (Symbol::One, "1", &[]),
    (Symbol::Two, "2", &[]),
    (Symbol::MinusOne, "", &["-1", "−1"]),
    (Symbol::Number, "3456789", &[]),
];

impl Symbol {
    #[inline]
    pub fn of(token: &str) -> Self {
        static ASCII: LazyLock<[Symbol; 128]> =
            LazyLock::new(|| std::array::from_fn(|byte| Symbol::of_char(char::from(byte as u8))));
        match token.as_bytes() {
            [] => Self::Blank,
            &[byte] => ASCII[usize::from(byte)],
            _ => Self::of_word(token),
        }
    }

    fn of_char(c: char) -> Self {
        let found = SPELLINGS.iter().find(|(_, chars, _)| chars.contains(c.to_ascii_lowercase()));
        found.map_or(Self::Unknown, |&(symbol, ..)| symbol)
    }

    fn of_word(word: &str) -> Self {
        let mut chars = word.chars().filter(|&c| !is_variation(c));
        if let (Some(only), None) = (chars.next(), chars.next()) {
            return Self::of_char(only);
        }
        let known = |words: &[&str]| words.iter().any(|known| known.eq_ignore_ascii_case(word));
        if let Some(&(symbol, ..)) = SPELLINGS.iter().find(|(.., words)| known(words)) {
            return symbol;
        }
        match whole_number(word) {
            Some(0) => Self::Zero,
            Some(1) => Self::One,
            Some(2) => Self::Two,
            Some(-1) => Self::MinusOne,
            Some(3..) => Self::Number,
            _ => Self::Unknown,
        }
    }

    pub fn is_number(self) -> bool {
        matches!(self, Self::Zero | Self::One | Self::Two | Self::MinusOne | Self::Number)
    }
}

/// Variation selectors and the keycap, which change only how an emoji is drawn.
pub(crate) fn is_variation(c: char) -> bool {
    matches!(c, '\u{fe0e}' | '\u{fe0f}' | '\u{20e3}')
}

/// The value of `1`, `+1`, `1.`, `1.0` or `1.000e+00`; but `001` and `.0` are rows of cells.
pub(crate) fn whole_number(word: &str) -> Option<i64> {
    match word.trim_start_matches(['+', '-']).as_bytes() {
        [b'0', b'0'..=b'9', ..] => None,
        [b'0'..=b'9', ..] if word.len() <= 32 => {
            let number = word.parse::<f64>().ok()?;
            (number.fract() == 0.0).then_some(number as i64)
        }
        _ => None,
    }
}

/// Each character of `text`, as a token.
pub(crate) fn characters(text: &str) -> impl Iterator<Item = &str> {
    text.char_indices().map(|(at, c)| &text[at..at + c.len_utf8()])
}

/// The caller's own spellings of an empty cell, X and O.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Cells(pub(super) [String; 3]);

impl Cells {
    /// Letters match in either case, and numbers by value.
    ///
    /// # Errors
    /// Two spellings are the same, or X or O is blank.
    pub fn new(empty: &str, x: &str, o: &str) -> Result<Self, Problem> {
        let cells =
            Self([empty, x, o].map(|word| word.replace(is_variation, "").trim().to_lowercase()));
        if (0..3).any(|code| cells.code(&cells.0[usize::from(code)]) != Some(code))
            || cells.0[1..].contains(&String::new())
        {
            refuse!(
                Rules,
                "empty, X and O need three different spellings, and only empty may be blank"
            );
        }
        Ok(cells)
    }

    pub(crate) fn code(&self, token: &str) -> Option<u8> {
        let token = token.trim().trim_end_matches(is_variation);
        let same_text = |word: &String| token.chars().flat_map(char::to_lowercase).eq(word.chars());
        let by_value = || {
            whole_number(token)
                .and_then(|n| self.0.iter().position(|word| whole_number(word) == Some(n)))
        };
        self.0.iter().position(same_text).or_else(by_value).map(|code| code as u8)
    }

    /// Whether `part` occurs in a spelling, as `red` does in `:red_circle:`.
    pub(crate) fn mention(&self, part: &str) -> bool {
        let part = part.to_lowercase();
        self.0.iter().any(|word| word.contains(&part))
    }
}
