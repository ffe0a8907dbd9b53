//! Where the cells of a frame's rows lie: between delimiters, between gaps, or in fixed columns.

use super::frame::{Doubt, Frame};
use crate::lex::{brackets, unquoted, words};
use crate::marks::{Alphabet, Symbol, characters};
use crate::options::RuleOptions;

/// How a line falls into cells.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Split {
    /// A character a cell; a space is an empty one.
    Characters,
    /// The same for every `pitch`-th character, with only spaces between.
    Columns {
        start: usize,
        pitch: usize,
        count: usize,
    },
    /// A character a cell, or a lone `-1`; spaces are gaps.
    Marks,
    /// A word a cell.
    Words,
    Fields(char),
    /// The inside of a list.
    Items,
}

impl Split {
    /// Calls `visit` with each cell of `line` until it says false.
    #[inline]
    pub fn each_cell(self, line: &str, mut visit: impl FnMut(&str) -> bool) {
        match self {
            Self::Characters => characters(line).all(visit),
            Self::Columns { start, pitch, count } => {
                let cells = characters(line).skip(start).step_by(pitch);
                cells.chain(std::iter::repeat(" ")).take(count).all(visit)
            }
            Self::Marks => line.split_whitespace().all(|word| match word {
                "-1" => visit(word),
                _ => characters(word).all(&mut visit),
            }),
            Self::Words => line.split_whitespace().all(visit),
            // Cells may stand on underscores, as in `_O_|___|_X_`.
            Self::Fields('|') => line.split('|').map(str::trim).all(|cell| {
                let is_underlined = cell.len() > 1 && !cell.contains(' ');
                visit(unquoted(if is_underlined { cell.trim_matches('_') } else { cell }))
            }),
            Self::Fields(delimiter) => line.split(delimiter).map(unquoted).all(visit),
            Self::Items => brackets::items(line).all(|item| visit(brackets::scalar(item).trim())),
        };
    }

    pub fn count(self, line: &str) -> usize {
        let mut count = 0;
        self.each_cell(line, |_| {
            count += 1;
            true
        });
        count
    }
}

/// One way to read a grid.
pub(super) struct Reading<'a> {
    pub frame: Frame<'a>,
    pub split: Split,
}

/// Whether a line writes its empty cells out, or has wide marks, so that its spaces are gaps.
pub(super) fn spells_empty(line: &str, alphabet: &Alphabet) -> bool {
    let own_number = |word: &str| {
        !alphabet.is_numeric() && word != "0" && word.bytes().all(|byte| byte.is_ascii_digit())
    };
    words(line).any(|word| match (alphabet.code(word), Symbol::of(word)) {
        (Some(code), symbol) => code == 0 || symbol == Symbol::MinusOne,
        (None, Symbol::Number | Symbol::One | Symbol::Two) if own_number(word) => true,
        _ => characters(word).any(|token| alphabet.spells_empty(token)),
    })
}

/// Finds the ways to split a frame's rows.
pub(super) struct Readings<'a, 'b> {
    pub alphabet: &'b Alphabet,
    pub size: &'b RuleOptions,
    pub all: Vec<Reading<'a>>,
}

impl<'a> Readings<'a, '_> {
    pub fn add(&mut self, frame: &Frame<'a>) {
        let spelled = frame.any(|row| spells_empty(row, self.alphabet));
        let mut delimiters = ['|', ';', ',', '\t'].into_iter();
        let delimiter = delimiters.find(|&c| frame.any(|row| row.trim().contains(c)));
        match delimiter.or((!spelled && frame.any(|row| row.contains('\t'))).then_some('\t')) {
            Some('|') => self.add_barred(frame, spelled),
            Some(delimiter) => self.add_fields(frame, delimiter, spelled),
            None => self.add_unruled(frame, spelled, false),
        }
    }

    /// A delimiter at the start or end of every row is an edge, or stands beside an empty cell.
    fn add_fields(&mut self, frame: &Frame<'a>, delimiter: char, spelled: bool) {
        let cut = |row: &'a str| row.trim_end_matches(' ').strip_suffix(delimiter).unwrap_or(row);
        let edged = frame.all(|row| row.trim_end_matches(' ').ends_with(delimiter));
        let (split, mut frames) = (Split::Fields(delimiter), vec![frame.clone()]);
        if spelled {
            // Here a blank is no cell, so only the last row need lack the delimiter.
            let indent = |row| if delimiter == '\t' { str::trim_start(row) } else { row };
            let doubt = if edged { Doubt::None } else { Doubt::Much };
            frames.push(frame.map(doubt, |row| cut(indent(row))));
            frames[0].doubt = frame.doubt.max(if edged { Doubt::Much } else { Doubt::None });
        } else if edged {
            frames.push(frame.map(Doubt::Much, cut));
        }
        if frame.all(|row| row.starts_with(delimiter)) {
            frames.push(frame.map(Doubt::Much, |row| &row[1..]));
        }
        self.all.extend(frames.into_iter().map(|frame| Reading { frame, split }));
    }

    fn push(&mut self, frame: &Frame<'a>, split: Split, doubt: Doubt) {
        self.all.push(Reading { frame: frame.map(doubt, |row| row), split });
    }

    /// A bar at the start or end of every row is an edge, or stands beside a blank cell.
    fn add_barred(&mut self, frame: &Frame<'a>, spelled: bool) {
        let left = |row: &'a str| row.trim_start().strip_prefix('|');
        let right = |row: &'a str| row.trim_end().strip_suffix('|');
        let edges = [frame.all(|row| left(row).is_some()), frame.all(|row| right(row).is_some())];
        let cut = |[cut_left, cut_right]: [bool; 2], doubt| {
            let mut inside = frame.map(doubt, |row| {
                let row = left(row).filter(|_| cut_left).unwrap_or(row);
                right(row).filter(|_| cut_right).unwrap_or(row)
            });
            let margin = frame.rows[0].find('|').filter(|_| cut_left).map_or(0, |bar| bar + 1);
            inside.heading =
                frame.heading.map(|(text, count)| (text.get(margin..).unwrap_or(""), count));
            inside
        };
        let (inside, is_framed) = (cut(edges, Doubt::None), edges == [true; 2]);
        let is_sure = spelled || frame.boxed && is_framed;
        let is_cell = |text: &str| text.chars().count() < 2 || self.alphabet.code(text).is_some();
        if inside.all(|row| !row.contains('|')) {
            if is_sure || inside.any(|row| !is_cell(row.trim())) {
                return self.add_unruled(&inside, spelled, is_framed);
            }
            self.add_unruled(&cut(edges, Doubt::Some), spelled, is_framed);
        }
        // The blank outside a bar is a cell only if it is about as wide as one.
        let width = frame.rows[0].split('|').nth(1).map_or(0, |field| field.chars().count());
        let is_roomy =
            |field: Option<&str>| field.map_or(0, str::len) + 1 >= width.max(2) || width == 0;
        let may_keep_left = !edges[0] || is_roomy(frame.rows[0].split('|').next());
        let room_on_right = frame.any(|row| is_roomy(row.rsplit('|').next()));
        let mut add = |cuts, doubt| self.push(&cut(cuts, doubt), Split::Fields('|'), doubt);
        if is_sure || edges == [false; 2] {
            return add(edges, Doubt::None);
        }
        // Edges come in pairs, so one alone needs the expected shape.
        let is_edge = is_framed && !(may_keep_left && room_on_right);
        add(edges, if is_edge { Doubt::None } else { Doubt::Much });
        if may_keep_left {
            // Trimming takes the blank from a last cell, which then looks like an edge.
            add([false; 2], if room_on_right || !edges[1] { Doubt::None } else { Doubt::Some });
        }
        if is_framed {
            add([!may_keep_left, may_keep_left], Doubt::Much);
        }
    }

    /// Cells with no delimiter. `is_framed` says that the rows are whole, having stood between bars.
    fn add_unruled(&mut self, frame: &Frame<'a>, spelled: bool, is_framed: bool) {
        let is_wide = |word: &str| word.chars().nth(1).is_some();
        let is_word = |word| is_wide(word) && self.alphabet.code(word).is_some();
        if !spelled && !frame.any(|row| row.split(' ').any(is_word)) {
            return self.add_columns(frame, is_framed);
        }
        self.push(frame, Split::Marks, Doubt::None);
        if frame.any(|row| row.trim().contains(' ') && row.split(' ').any(is_wide)) {
            self.push(frame, Split::Words, Doubt::None);
        }
    }

    /// Spaces are empty cells, so only a mark's place in its line tells its column. That takes labels,
    /// or else the expected shape.
    fn add_columns(&mut self, frame: &Frame<'a>, is_framed: bool) {
        let places =
            |text: &'a str| (0..).zip(text.chars()).filter(|it| it.1 != ' ').map(|it| it.0);
        let length = frame.rows.iter().map(|row| row.chars().count()).max().unwrap_or(0);
        let mut used = vec![false; length];
        frame.rows.iter().flat_map(|row| places(row)).for_each(|at: usize| used[at] = true);
        let used = Vec::from_iter((0..length).filter(|&at| used[at]));
        let (size, rows) = (self.size, frame.rows.len());
        let mut add = |start: usize, pitch: usize, count: usize, doubt| {
            let holds = |&at: &usize| {
                at >= start && (at - start).is_multiple_of(pitch) && (at - start) / pitch < count
            };
            (used.iter().all(holds))
                .then(|| self.push(frame, Split::Columns { start, pitch, count }, doubt))
        };
        if let Some((text, count)) = frame.heading
            && let [start, next] = Vec::from_iter(places(text).take(2))[..]
            && add(start, next - start, count, Doubt::None).is_some()
        {
            return;
        }
        let (first, last) = (used.first().copied().unwrap_or(0), used.last().copied().unwrap_or(0));
        let is_even = |pitch: &usize| used.iter().all(|at| (at - first).is_multiple_of(*pitch));
        let widest = (1..=4).rev().find(is_even).unwrap_or(1);
        let is_full = used.len() > 1 && frame.all(|row| places(row).count() == used.len());
        if is_full && used[1] - first > 1 {
            add(
                first,
                used[1] - first,
                used.len(),
                if size.allows_any_shape() { Doubt::None } else { Doubt::Some },
            );
        }
        // With k alone, marks that are all apart may be a narrower board that is spaced out.
        let narrowest =
            if size.allows_any_shape() && last - first >= 2 * widest { widest } else { 1 };
        let given = frame.heading.map(|heading| heading.1).or(size.size().map(|size| size.1));
        let counts = [rows, 7].into_iter().filter(|&count| size.expects(rows, count)).chain(given);
        for (count, pitch) in
            counts.flat_map(|count| (narrowest..=4).map(move |pitch| (count, pitch)))
        {
            // The last cell is within a pitch of the lines' end, or else holds the last mark.
            let span = pitch * count.saturating_sub(1) + 1;
            let ends = (length.saturating_sub(pitch.max(2) - 1)..=length).chain([last + 1]);
            for start in ends.filter_map(|end| end.checked_sub(span)) {
                let after = length.saturating_sub(start + span);
                let fits = match is_framed {
                    true => start.abs_diff(after) <= 1,
                    false => after < pitch || start == first,
                };
                if fits {
                    add(
                        start,
                        pitch,
                        count,
                        if frame.heading.is_some() { Doubt::None } else { Doubt::Much },
                    );
                }
            }
        }
        if narrowest == 1 || rows == 1 {
            let is_plain = size.expects(rows, length)
                || size.size().is_some()
                || !frame.any(|row| row.contains(' '));
            self.push(frame, Split::Characters, if is_plain { Doubt::None } else { Doubt::Much });
        }
    }
}
