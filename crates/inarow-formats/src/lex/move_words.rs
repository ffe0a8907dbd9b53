//! A line of moves, cut into words.

use crate::names::column_index;
use crate::problem::Problem;
use crate::refuse;

/// A number as written, held within a range that is safe to compute with and far off any board.
pub(crate) fn coordinate(text: &str) -> Option<i32> {
    let digits = text.trim().strip_prefix(['-', '+']).unwrap_or(text.trim());
    let value = digits.parse().unwrap_or(i32::MAX).min(999_999_999);
    let is_number = !digits.is_empty() && digits.bytes().all(|byte| byte.is_ascii_digit());
    is_number.then_some(if text.trim().starts_with('-') { -value } else { value })
}

/// The words of a typed move list.
pub(crate) fn move_words(text: &str) -> impl Iterator<Item = &str> + Clone {
    // A `?` by itself stays, since it may stand for a move that is not known.
    let unmarked = |word| match str::trim_end_matches(word, ['!', '?', '#', '+']) {
        "" => word,
        bare => bare,
    };
    numbered_words(text).map(move |it| unmarked(it.1)).filter(|word| !["", "->"].contains(word))
}

fn numbered_words(text: &str) -> impl Iterator<Item = (Option<i32>, &str)> + Clone {
    let words = text.split(|c: char| c.is_whitespace() || matches!(c, ',' | ';' | '"' | '_'));
    words.filter(|word| !word.is_empty()).map(split_number)
}

/// Refuses a move number that no move follows: `4. 4. 5.` may be the moves themselves.
pub(crate) fn check_numbers(text: &str) -> Result<(), Problem> {
    let is_alone = || numbered_words(text).map(|(_, word)| word.is_empty());
    let next_is_numbered = numbered_words(text).skip(1).map(|(number, _)| number.is_some());
    if is_alone().eq([true]) || is_alone().zip(next_is_numbered).any(|(this, next)| this && next) {
        refuse!(Move, "a move number, such as 1., has no move after it");
    }
    Ok(())
}

/// A move number such as `1.`, `1...` or `1)`, and what follows it in the same word.
pub(crate) fn split_number(word: &str) -> (Option<i32>, &str) {
    let (digits, rest) =
        word.split_at(word.find(|c: char| !c.is_ascii_digit()).unwrap_or(word.len()));
    let after = rest.trim_start_matches(['.', ')']);
    let is_fraction = after.starts_with(|c: char| c.is_ascii_digit()) && rest.starts_with('.');
    match coordinate(digits).filter(|_| after.len() < rest.len() && !is_fraction) {
        Some(number) => (Some(number), after),
        None => (None, word),
    }
}

/// The column's letters and the row's number at the start of `word`, and the rest.
pub(crate) fn split_cell_name(word: &str) -> Option<(usize, i32, &str)> {
    let (letters, after) = word.split_at(word.find(|c: char| !c.is_ascii_alphabetic())?);
    let (digits, after) =
        after.split_at(after.find(|c: char| !c.is_ascii_digit()).unwrap_or(after.len()));
    Some((column_index(letters)?, coordinate(digits)?, after))
}

/// Whether a line is two or more names of cells.
pub(crate) fn looks_like_moves(text: &str) -> bool {
    let (mut count, mut words) = (0, move_words(text));
    let all = words.all(|mut word| {
        while let Some((..26, _, rest)) = split_cell_name(word) {
            (word, count) = (rest, count + 1);
        }
        word.is_empty()
    });
    // `X2O4` is a row whose empty cells show their numbers.
    all && count > 1 && text.contains(|c: char| c.is_alphabetic() && !"XOxoRYBW".contains(c))
}

/// Whether a line has a word that is no move, as a table's header does.
pub(crate) fn has_words(text: &str) -> bool {
    let is_word = |word: &str| word.len() > 1 && !word.contains(|c: char| c.is_ascii_digit());
    move_words(text).any(|word| is_word(word) && !word.eq_ignore_ascii_case("pass"))
}
