//! Where the cells of a frame's rows lie: between delimiters, between gaps, or in fixed columns.

use super::frame::{Frame, Standing};
use crate::options::RuleOptions;
use crate::read::list;
use crate::read::marks::{Alphabet, Symbol, characters};

/// How a line falls into cells.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Split {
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
                visit(if cell.len() > 1 { unquoted(cell.trim_matches('_')) } else { cell })
            }),
            Self::Fields(delimiter) => line.split(delimiter).map(unquoted).all(visit),
            Self::Items => list::items(line).all(|item| visit(list::scalar(item).trim())),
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

/// A field without the spaces and quotes round it.
pub(crate) fn unquoted(field: &str) -> &str {
    let field = field.trim();
    let between = |quote| field.strip_prefix(quote)?.strip_suffix(quote);
    between('"').or(between('\'')).map_or(field, str::trim)
}

/// One way to read a grid.
pub(super) struct Reading<'a> {
    pub frame: Frame<'a>,
    pub split: Split,
}

impl<'a> Frame<'a> {
    pub fn map(&self, standing: Standing, change: impl Fn(&'a str) -> &'a str) -> Self {
        let rows = self.rows.iter().map(|row| change(row)).collect();
        Self { rows, standing: standing.max(self.standing), numbers: self.numbers.clone(), ..*self }
    }

    fn by(&self, split: Split, standing: Standing) -> Reading<'a> {
        Reading { frame: self.map(standing, |row| row), split }
    }

    fn all(&self, test: impl Fn(&'a str) -> bool) -> bool {
        self.rows.iter().all(|row| test(row))
    }

    fn any(&self, test: impl Fn(&'a str) -> bool) -> bool {
        !self.all(|row| !test(row))
    }
}

/// Whether a line writes its empty cells out, or has wide marks, so that its spaces are gaps.
pub(crate) fn spells_empty(line: &str, alphabet: &Alphabet) -> bool {
    let own_number = |word: &str| {
        !alphabet.is_numeric() && word != "0" && word.bytes().all(|byte| byte.is_ascii_digit())
    };
    crate::read::lines::words(line).any(|word| match (alphabet.code(word), Symbol::of(word)) {
        (Some(code), symbol) => code == 0 || symbol == Symbol::MinusOne,
        (None, Symbol::Number | Symbol::One | Symbol::Two) if own_number(word) => true,
        _ => characters(word).any(|token| alphabet.spells_empty(token)),
    })
}

/// Finds the ways to split a frame's rows.
pub(super) struct Splitter<'a, 'b> {
    pub alphabet: &'b Alphabet,
    pub size: &'b RuleOptions,
    /// Other lines have shown that spaces are gaps.
    pub gaps: bool,
    pub readings: Vec<Reading<'a>>,
}

impl<'a> Splitter<'a, '_> {
    pub fn add(&mut self, frame: &Frame<'a>) {
        let spelled = self.gaps || frame.any(|row| spells_empty(row, self.alphabet));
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
            let standing = if edged { Standing::Plain } else { Standing::Spare };
            frames.push(frame.map(standing, |row| cut(indent(row))));
            frames[0].standing =
                frame.standing.max(if edged { Standing::Spare } else { Standing::Plain });
        } else if edged {
            frames.push(frame.map(Standing::Spare, cut));
        }
        if frame.all(|row| row.starts_with(delimiter)) {
            frames.push(frame.map(Standing::Spare, |row| &row[1..]));
        }
        self.readings.extend(frames.into_iter().map(|frame| Reading { frame, split }));
    }

    fn add_barred(&mut self, frame: &Frame<'a>, spelled: bool) {
        let left = |row: &'a str| row.trim_start().strip_prefix('|');
        let right = |row: &'a str| row.trim_end().strip_suffix('|');
        let edges = [frame.all(|row| left(row).is_some()), frame.all(|row| right(row).is_some())];
        let cut = |[cut_left, cut_right]: [bool; 2], standing| {
            frame.map(standing, |row| {
                let row = left(row).filter(|_| cut_left).unwrap_or(row);
                right(row).filter(|_| cut_right).unwrap_or(row)
            })
        };
        let inside = cut(edges, Standing::Plain);
        let is_cell = |text: &str| text.chars().count() < 2 || self.alphabet.code(text).is_some();
        let only_sides = inside.all(|row| !row.contains('|'));
        if only_sides && (spelled || frame.boxed || inside.any(|row| !is_cell(row.trim()))) {
            return self.add_unruled(&inside, spelled, edges == [true; 2]);
        } else if only_sides {
            self.add_unruled(&cut(edges, Standing::Doubtful), spelled, edges == [true; 2]);
        }
        // The blank outside a bar is a cell only if it is about as wide as one.
        let fields = || frame.rows[0].split('|').map(|field| field.chars().count());
        let width = fields().nth(1).unwrap_or(0);
        let roomy = |outside: Option<usize>| outside.unwrap_or(0) + 1 >= width.max(2) || width == 0;
        let sure = spelled || frame.boxed && edges == [true; 2];
        let blank_left = !sure && roomy(fields().next());
        let blank_right = !sure && frame.any(|row| roomy(row.rsplit('|').next().map(str::len)));
        let indented = fields().next() > Some(width);
        // With an edge on one side and half an edge on the other, only the expected shape will do.
        let lopsided = frame.any(|row| left(row).and(right(row)).is_some());
        for cuts in [[true, true], [false, false], [true, false], [false, true]] {
            let standing = match (edges, cuts) {
                ([false, _], [true, _]) | ([_, false], [_, true]) => continue,
                _ if cuts == edges && sure => Standing::Plain,
                ([true, _], [false, _]) if !blank_left => continue,
                ([true, true], [true, true]) if blank_left && blank_right => Standing::Spare,
                ([true, true], [false, false]) if blank_right => Standing::Plain,
                ([true, true], [false, false]) if indented => Standing::Spare,
                ([true, true], [false, false]) => Standing::Doubtful,
                ([true, true], [true, false] | [false, true]) if sure => continue,
                ([true, true], [true, false] | [false, true]) => Standing::Spare,
                ([true, false], [true, _]) if blank_left || lopsided => Standing::Spare,
                ([false, true], [_, true]) if blank_right || lopsided => Standing::Spare,
                ([false, true], [_, false]) if sure => continue,
                // Trimming takes the blank from a last cell, which then looks like an edge.
                ([false, true], [_, false]) if !blank_right => Standing::Doubtful,
                _ => Standing::Plain,
            };
            self.readings.push(Reading { frame: cut(cuts, standing), split: Split::Fields('|') });
        }
    }

    /// Cells with no delimiter. `framed` says that the rows are whole, having stood between bars.
    fn add_unruled(&mut self, frame: &Frame<'a>, spelled: bool, framed: bool) {
        let is_wide = |word: &str| word.chars().nth(1).is_some();
        if spelled
            || frame
                .any(|row| row.split(' ').any(|w| is_wide(w) && self.alphabet.code(w).is_some()))
        {
            self.readings.push(frame.by(Split::Marks, Standing::Plain));
            if frame.any(|row| row.trim().contains(' ') && row.split(' ').any(is_wide)) {
                self.readings.push(frame.by(Split::Words, Standing::Plain));
            }
        } else {
            self.add_columns(frame, framed);
        }
    }

    /// Spaces are empty cells, so only a mark's place in its line tells its column.
    fn add_columns(&mut self, frame: &Frame<'a>, framed: bool) {
        let places =
            |text: &'a str| text.chars().enumerate().filter(|it| it.1 != ' ').map(|it| it.0);
        let length = frame.rows.iter().map(|row| row.chars().count()).max().unwrap_or(0);
        let mut used = vec![false; length];
        frame.rows.iter().flat_map(|row| places(row)).for_each(|at| used[at] = true);
        let used: Vec<_> = (0..length).filter(|&at| used[at]).collect();
        let holds_all = |start: usize, pitch: usize, count: usize| {
            used.iter().all(|&at| {
                at >= start && (at - start).is_multiple_of(pitch) && (at - start) / pitch < count
            })
        };
        let mut add = |start, pitch, count, standing| {
            let fits = count > 0 && holds_all(start, pitch, count);
            if fits {
                self.readings.push(frame.by(Split::Columns { start, pitch, count }, standing));
            }
            fits
        };
        if let Some((text, count)) = frame.heading.filter(|_| !framed) {
            let mut labels = places(text);
            if let (Some(start), Some(next)) = (labels.next(), labels.next())
                && add(start, next - start, count, Standing::Plain)
            {
                return;
            }
        }
        let (first, last) = (used.first().copied().unwrap_or(0), used.last().copied().unwrap_or(0));
        let count = Split::Words.count(frame.rows[0]);
        // If every row is full, with the same gaps between its marks, those are no cells.
        let is_full = count > 1
            && used.len() == count
            && frame.all(|row| places(row).count() == count)
            && used[1] - first > 1
            && add(first, used[1] - first, count, Standing::Doubtful);
        let rows = frame.rows.len();
        let given = frame.heading.map(|heading| heading.1).or(self.size.size().map(|size| size.1));
        for pitch in 1..=4 {
            for count in given
                .into_iter()
                .chain([rows, 7])
                .filter(|&n| given == Some(n) || self.size.expects(rows, n))
            {
                // The last cell is within a pitch of the lines' end, or else holds the last mark.
                let span = pitch * (count - 1) + 1;
                let ends = (length.saturating_sub(pitch.max(2) - 1)..=length).chain([last + 1]);
                for start in ends.filter_map(|end| end.checked_sub(span)) {
                    let exact = start == first && start + span == last + 1;
                    let after = length.saturating_sub(start + span);
                    let even = if framed { start.abs_diff(after) <= 1 } else { after < pitch };
                    if even || exact && !framed {
                        add(
                            start,
                            pitch,
                            count,
                            if frame.heading.is_some() { Standing::Plain } else { Standing::Spare },
                        );
                    }
                }
            }
            // At any other width, an indent or evenly spaced marks still make a second reading.
            let start = if pitch == 1 && !framed { first } else { first % pitch };
            let count = length.saturating_sub(start).div_ceil(pitch);
            if !is_full
                && (start, pitch) != (0, 1)
                && used.len() > 1
                && (pitch > 1 && count > 2 || frame.boxed || !self.size.expects(rows, length))
            {
                add(start, pitch, count, Standing::Doubtful);
            }
        }
        self.readings.push(frame.by(
            Split::Characters,
            if is_full && !self.size.expects(rows, length) {
                Standing::Spare
            } else {
                Standing::Plain
            },
        ));
    }
}
