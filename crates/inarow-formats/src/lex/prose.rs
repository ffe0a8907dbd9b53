//! Words that are no marks.

use super::labels::{self, words};
use crate::marks::{Cells, Family, Symbol, characters};

/// Whether a word is neither a mark nor a run of marks with one slip in it.
fn is_foreign(word: &str, cells: Option<&Cells>) -> bool {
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

/// The words that name the mover in a caption such as "O to move", "Red's turn" or "Next player: O".
pub(crate) fn mover_in(caption: &str) -> Option<String> {
    let text = caption.to_lowercase().replace('’', "'").replace("'s ", " 's ");
    let words = text.split(|c: char| c.is_whitespace() || ":=.,!?()[]*#>\"".contains(c));
    let words = Vec::from_iter(words.filter(|word| !word.is_empty()).take(100));
    (0..words.len())
        .find_map(|at| match words.split_at(at) {
            (_, ["to", "move" | "play", "is", who] | ["to", "move" | "play", who]) if at == 0 => {
                Some(*who)
            }
            ([.., "side" | "player"], ["to", "move" | "play", who]) => Some(*who),
            (
                [.., who],
                ["to", "move" | "play" | "go", ..] | ["'s", "turn" | "move" | "go", ..],
            ) => Some(*who),
            ([.., who], ["moves" | "plays" | "is", "next", ..] | ["moves" | "plays"]) => Some(*who),
            (
                [.., "next" | "current"],
                ["player" | "turn", who] | ["player" | "turn", "is", who],
            ) => Some(*who),
            (["next" | "turn" | "mover" | "side"], [who] | ["player", who]) if at == 1 => {
                Some(*who).filter(|who| who.parse::<u64>().is_err())
            }
            _ => None,
        })
        .map(String::from)
}
