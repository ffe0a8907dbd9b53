//! What one line of text is: cells, a border, or words that stand beside a grid.

pub(crate) mod labels;
pub(crate) mod moves;
mod split;

use crate::read::marks::{Cells, Family, Symbol, characters, is_decoration};
pub(crate) use split::{is_separator, words};

/// Turns box drawing into ASCII, and drops colour codes, Markdown's emphasis and the brackets round a cell.
pub(crate) fn plain(line: String) -> String {
    if line.is_ascii() && !line.contains(['[', ']', '(', '\x1b', '`']) && !line.contains("**") {
        return line;
    }
    let line = line.replace("[ ]", " . ").replace("( )", " . ").replace('`', "");
    let line = if line.contains(char::is_alphabetic) { line.replace("**", "") } else { line };
    let (mut text, mut chars) = (String::with_capacity(line.len()), line.chars());
    while let Some(c) = chars.next() {
        match c {
            '\x1b' => _ = chars.find(char::is_ascii_alphabetic),
            '│' | '┃' | '║' | '┆' | '┇' | '┊' | '┋' | '｜' => text.push('|'),
            '\u{2500}'..='\u{257f}' | '—' | '‾' => text.push('='),
            '[' | ']' | '(' | ')' | '\u{a0}' | '\u{3000}' => text.push(' '),
            _ if is_decoration(c) => {}
            _ => text.push(c),
        }
    }
    text
}

/// Whether a line is drawn only with what borders are made of. Dashes may be cells all the same.
pub(crate) fn is_stroke(line: &str) -> bool {
    line.bytes().all(|byte| b"-=+|:_*~# ".contains(&byte))
        && line.bytes().any(|b| !b"| ".contains(&b))
}

/// Whether a line is a comment, a caption or a code fence, which may stand anywhere.
pub(crate) fn is_remark(line: &str, cells: Option<&Cells>) -> bool {
    let line = line.trim();
    let comment = line.starts_with('#') && cells.is_none_or(|cells| cells.code("#").is_none());
    let ends_in_mark = || words(line).last().zip(cells).is_some_and(|(w, c)| c.code(w).is_some());
    let caption = line.ends_with(':') && line.starts_with(char::is_alphabetic) && !ends_in_mark()
        || line.eq_ignore_ascii_case("board");
    comment
        || caption
        || line.starts_with("```")
        || line.starts_with("// ") && is_prose(line, cells)
}

/// Whether a word is neither a mark nor a run of marks with one slip in it.
pub(crate) fn is_foreign(word: &str, cells: Option<&Cells>) -> bool {
    let strangers = |family: Family| {
        let known = |token: &&str| match cells {
            Some(cells) => cells.code(token).is_some(),
            None => family.code(Symbol::of(token)).is_some(),
        };
        characters(word).filter(|token| !known(token)).nth(1).is_some()
    };
    Family::ALL.into_iter().all(strangers)
        && cells.map_or(Symbol::of(word) == Symbol::Unknown, |cells| !cells.mention(word))
}

/// Whether a line has a word in it that is no marks, and is no row with a slip or a label.
pub(crate) fn is_prose(line: &str, cells: Option<&Cells>) -> bool {
    let letters = line.split(|c: char| !c.is_alphabetic()).filter(|word| word.len() > 1);
    let mut foreign = letters.filter(|word| is_foreign(word, cells)).peekable();
    let slashed_slip = || {
        line.matches('/').nth(1).is_some() && !line.trim().contains(' ') && {
            2 * line.chars().filter(|&c| ".XOxo".contains(c)).count()
                > line.matches(|c| c != '/').count()
        }
    };
    foreign.peek().is_some() && !slashed_slip() && labels::across(line).is_none() && {
        // Past `z`, a row's label may be two letters.
        let second_word = || words(line).nth(26).is_some();
        !(foreign.all(|word| word.len() == 2) && second_word())
    }
}

/// Whether a line beside a grid `cols` wide holds what may be one of its rows.
pub(crate) fn hides_row(line: &str, cols: usize, is_mark: impl Fn(&str) -> bool) -> bool {
    let (mut run, mut longest) = (0, 0);
    for word in words(line).map(|word| word.rsplit([':', '=', '>']).next().unwrap_or(word)) {
        let marks = if is_mark(word) { 1 } else { characters(word).filter(|c| is_mark(c)).count() };
        let whole = is_mark(word) || marks == word.chars().count();
        // A bare row with slips in it is as long as the others.
        let slipped = word.chars().count() == cols && word == line.trim() && 3 * marks >= cols;
        run = if slipped {
            cols
        } else if whole {
            run + marks
        } else {
            0
        };
        longest = longest.max(run);
    }
    let beside_bars = line.matches('|').count() + 1 >= cols.max(3) && longest > 0;
    let only_strokes =
        line.chars().filter(|c| !c.is_alphanumeric() && *c != ' ').all(|c| "-=*#".contains(c))
            && line.contains("--");
    (longest >= cols.max(2) || beside_bars) && !only_strokes
}

/// A line copied from a list in a program keeps the comma that followed it.
pub(crate) fn without_last_comma(line: &str) -> &str {
    let rest = line.trim_end().strip_suffix([',', ';']);
    let is_run = |rest: &&str| rest.contains('/') || rest.len() > 2 && !rest.contains([',', ';']);
    rest.filter(|rest| is_run(rest) && !rest.contains(['[', '(', '{'])).unwrap_or(line)
}
