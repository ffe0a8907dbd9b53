//! How cells, and other people's words, are shown.

use std::borrow::Cow;

use inarow::Rules;

/// SGF's names for rows and columns.
pub const SGF_LETTERS: &[u8] = b"abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ";

/// As in `6×7`, or with layers first `4×4×4`.
pub fn size_name(rules: Rules) -> String {
    let layers = (rules.layers() > 1).then(|| format!("{}×", rules.layers()));
    format!("{}{}×{}", layers.unwrap_or_default(), rules.rows(), rules.cols())
}

/// As in `1 cell` or `2 cells`.
pub(crate) fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// The column called `a` to `z` and then `aa`, in either case, for up to three letters.
pub(crate) fn column_index(name: &str) -> Option<usize> {
    let letters =
        (1..=3).contains(&name.len()) && name.bytes().all(|byte| byte.is_ascii_alphabetic());
    let value = |number, byte: u8| number * 26 + usize::from(byte.to_ascii_lowercase() - b'a') + 1;
    letters.then(|| name.bytes().fold(0, value) - 1)
}

/// The text with its control characters spelled out, so that a terminal shows them and obeys none.
///
/// ```
/// assert_eq!(inarow_formats::printable("a\x1b[2J"), "a\\u{1b}[2J");
/// ```
pub fn printable(text: &str) -> Cow<'_, str> {
    spell_out(text, is_control)
}

/// Control codes, the marks that reorder text, and the two characters that XML cannot hold.
pub fn is_control(c: char) -> bool {
    c.is_control()
        || matches!(c, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}' | '\u{fffe}' | '\u{ffff}')
}

/// The text with these characters as escapes.
pub fn spell_out(text: &str, unsafe_char: impl Fn(char) -> bool) -> Cow<'_, str> {
    if !text.contains(&unsafe_char) {
        return text.into();
    }
    text.chars()
        .map(|c| if unsafe_char(c) { c.escape_default().to_string() } else { c.into() })
        .collect()
}

/// The start of some input, in quotes, for a message.
pub(crate) fn quoted(text: &str) -> String {
    match text.char_indices().nth(30) {
        Some((end, _)) => format!("\"{}…\"", printable(&text[..end])),
        None => format!("\"{}\"", printable(text)),
    }
}

/// Whether a file's name ends in this extension, perhaps with `.gz` after it.
pub fn has_extension(name: &str, extension: &str) -> bool {
    let name = name.to_ascii_lowercase();
    let name = name.strip_suffix(".gz").unwrap_or(&name);
    name.rsplit_once('.').is_some_and(|(_, end)| end == extension)
}
