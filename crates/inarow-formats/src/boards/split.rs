//! Text to rows of tokens: every way in which a block of lines could be meant.

use super::alphabet::Alphabet;
use super::decor::{Row, Unlabelled, column_labels, is_border, without_labels};
use super::symbol::{Symbol, characters};
use crate::list;

/// How a line falls into cells.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Split {
    /// A character a cell; a space is an empty one.
    Characters,
    /// A character a cell, or a lone `-1`; spaces and bars are gaps.
    Marks,
    /// As `Characters`, with a space between each cell and the next.
    EveryOther,
    /// A word a cell; spaces and bars are gaps.
    Words,
    Fields(char),
    /// Bars between cells that stand on underscores, as in `_O_|___|_X_`.
    Underlined,
    /// The inside of a list.
    Items,
}

impl Split {
    /// Calls `visit` with each cell of `line` until it says false.
    #[inline]
    pub fn each_cell(self, line: &str, mut visit: impl FnMut(&str) -> bool) {
        let gap = |c: char| c.is_whitespace() || c == '|';
        match self {
            Self::Characters => characters(line).all(visit),
            Self::Marks => line.split(gap).all(|word| match word {
                "-1" => visit(word),
                _ => characters(word).all(&mut visit),
            }),
            Self::EveryOther => characters(line).step_by(2).all(visit),
            Self::Words => line.split(gap).filter(|word| !word.is_empty()).all(visit),
            Self::Fields(delimiter) => line.split(delimiter).map(unquoted).all(visit),
            Self::Underlined => line.split('|').all(|cell| visit(cell.trim_matches(['_', ' ']))),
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
pub(super) fn unquoted(field: &str) -> &str {
    let field = field.trim();
    let between = |quote| field.strip_prefix(quote)?.strip_suffix(quote);
    between('"').or(between('\'')).map_or(field, str::trim)
}

/// One way to read a block.
#[derive(Clone)]
pub(super) struct Reading<'a> {
    pub rows: Vec<Row<'a>>,
    pub split: Split,
    /// The number of column labels.
    pub width: Option<usize>,
    pub labelled: bool,
    /// It sets aside something that could be cells, so it counts only if no other reading works.
    pub fallback: bool,
}

impl<'a> Reading<'a> {
    pub fn new(rows: Vec<Row<'a>>, split: Split) -> Self {
        Self { rows, split, width: None, labelled: false, fallback: false }
    }

    fn map(&self, change: impl Fn(&'a str) -> &'a str) -> Self {
        Self { rows: self.rows.iter().map(|&(line, text)| (line, change(text))).collect(), ..*self }
    }

    fn all(&self, test: impl Fn(&str) -> bool) -> bool {
        self.rows.iter().all(|row| test(row.1))
    }

    fn any(&self, test: impl Fn(&str) -> bool) -> bool {
        self.rows.iter().any(|row| test(row.1))
    }

    fn by(&self, split: Split) -> Self {
        Self { split, ..self.clone() }
    }
}

/// Whether a line writes its empty cells out, or has wide marks, so that its spaces are gaps.
pub(super) fn spells_empty(line: &str, alphabet: &Alphabet) -> bool {
    let own_number = |word: &str| {
        !alphabet.is_numeric()
            && word.bytes().all(|byte| byte.is_ascii_digit())
            && !word.starts_with('0')
    };
    line.split_whitespace().any(|word| match (alphabet.code(word), Symbol::of(word)) {
        (Some(code), symbol) => code == 0 || symbol == Symbol::MinusOne,
        (None, Symbol::Number | Symbol::One | Symbol::Two) if own_number(word) => true,
        _ => characters(word).any(|token| alphabet.spells_empty(token)),
    })
}

/// The readings of a block of text. `gaps` says that spaces are already known to be gaps.
pub(super) fn readings<'a>(lines: &[Row<'a>], alphabet: &Alphabet, gaps: bool) -> Vec<Reading<'a>> {
    let bars = lines.iter().any(|row| row.1.contains('|'));
    let is_row = |row: &Row<'_>| {
        !is_border(row.1, bars)
            || !bars && alphabet.code(row.1.trim().get(..1).unwrap_or("")).is_some()
    };
    let rows: Vec<Row<'_>> = lines.iter().copied().filter(is_row).collect();
    let topped =
        lines.iter().find(|row| column_labels(row.1).is_none()).is_some_and(|row| !is_row(row));

    // Rows that may be mere spacing: blank at the top or bottom, or a thin rule across the grid.
    let spacing = |text: &str| text.trim().is_empty();
    let widest = lines.iter().map(|row| row.1.trim().len()).max().unwrap_or(0);
    let spaced = lines.iter().any(|row| row.1.trim().contains(' '));
    let thin_rule = |text: &str| match text.trim() {
        text if bars => text.contains('-') && text.bytes().all(|byte| b"-| ".contains(&byte)),
        text => spaced && text.len() == widest && text.bytes().all(|byte| byte == b'-'),
    };
    // Markdown needs a header, which people leave empty.
    let blank_header = rows.len() + 1 == lines.len()
        && lines.get(1).is_some_and(|row| !is_row(row))
        && lines[0].1.bytes().all(|byte| b"| ".contains(&byte));
    let first =
        rows.iter().position(|row| !spacing(row.1)).unwrap_or(0) + usize::from(blank_header);
    let last = rows.iter().rposition(|row| !spacing(row.1)).map_or(0, |last| last + 1);
    let trimmed: Vec<_> =
        rows[first.min(last)..last].iter().copied().filter(|row| !thin_rule(row.1)).collect();
    // Tall cells: between two borders, one line holds the marks and the rest only bars.
    let bands = lines.split(|row| !is_row(row)).filter_map(|band| {
        let mut marked = band.iter().filter(|row| row.1.bytes().any(|byte| !b"| ".contains(&byte)));
        band.first()
            .map(|first| Some(*marked.next().unwrap_or(first)).filter(|_| marked.next().is_none()))
    });
    let banded = bands.collect::<Option<Vec<_>>>().filter(|_| rows.len() < lines.len());

    let shorter =
        [Some(trimmed), banded].into_iter().flatten().filter(|fewer| fewer.len() < rows.len());
    let mut readings = Vec::new();
    for (rows, fallback) in
        [(rows.clone(), false)].into_iter().chain(shorter.map(|rows| (rows, true)))
    {
        let base = Reading { fallback, ..Reading::new(rows, Split::Characters) };
        for Unlabelled { rows, width, had_row_labels } in without_labels(&base.rows) {
            let labelled = Reading { rows, width, labelled: true, ..base };
            add_splits(&mut readings, labelled, alphabet, Frame { gaps, topped, had_row_labels });
        }
        add_splits(&mut readings, base, alphabet, Frame { gaps, topped, had_row_labels: false });
    }
    if lines
        .first()
        .is_some_and(|top| top.1.contains("_|_") && top.1.split('|').count() == lines.len())
    {
        readings
            .push(Reading { fallback: true, ..Reading::new(lines.to_vec(), Split::Underlined) });
    }
    readings
}

#[derive(Clone, Copy)]
struct Frame {
    gaps: bool,
    /// There is a border above the first row.
    topped: bool,
    had_row_labels: bool,
}

fn add_splits<'a>(
    readings: &mut Vec<Reading<'a>>,
    base: Reading<'a>,
    alphabet: &Alphabet,
    frame: Frame,
) {
    let gaps = frame.gaps || base.any(|line| spells_empty(line, alphabet));
    let delimiter =
        ['|', ';', ',', '\t'].into_iter().find(|&c| base.any(|line| line.trim().contains(c)));
    if let Some(delimiter) =
        delimiter.or((!gaps && base.any(|line| line.contains('\t'))).then_some('\t'))
    {
        add_fields(readings, base.by(Split::Fields(delimiter)), delimiter, frame);
    }
    // Bars round the whole grid, with none between its cells, are only a frame.
    if !gaps {
        add_framed(readings, &base);
    }
    let framed = |line: &str| {
        line.split('|').any(|field| {
            alphabet.code(field.trim()).is_none() && Symbol::of(field.trim()) == Symbol::Unknown
        })
    };
    if delimiter.is_some_and(|delimiter| {
        delimiter != '|' || !base.any(framed) || base.any(|line| line.matches('|').count() > 2)
    }) {
        return;
    }
    let spaced = base.any(|line| line.trim().contains(char::is_whitespace));
    if gaps
        || delimiter.is_some()
            && base.all(|line| !line.contains("  "))
            && base.all(|line| Split::Marks.count(line) == Split::Marks.count(base.rows[0].1))
    {
        readings.push(base.by(Split::Marks));
        readings.extend(spaced.then(|| base.by(Split::Words)));
        return;
    }
    let indent = |line: &str| line.len() - line.trim_start_matches([' ', '\t']).len();
    let marked = || base.rows.iter().map(|row| row.1).filter(|line| !line.trim().is_empty());
    let common = marked().map(indent).min().unwrap_or(0);
    let trim_end = Reading { fallback: true, ..base.map(str::trim_end) };
    let trim_both = trim_end.map(|line| line.get(common..).unwrap_or(""));
    let padded = base.any(|line| line.ends_with(char::is_whitespace));
    for reading in
        [Some(base.clone()), padded.then_some(trim_end), (common > 0).then_some(trim_both)]
            .into_iter()
            .flatten()
    {
        if reading.any(|line| line.contains(' '))
            && reading.all(|line| line.chars().skip(1).step_by(2).all(|c| c == ' '))
        {
            readings.push(reading.by(Split::EveryOther));
        }
        readings.push(reading);
    }
    // Words say nothing of where empty cells are, so there must be no room for one between them.
    let even = base.all(|line| Split::Words.count(line) == Split::Words.count(base.rows[0].1));
    let tight = marked().all(|line| indent(line) == common && !line.trim().contains("  "));
    readings.extend((spaced && (even || tight)).then(|| base.by(Split::Words)));
}

/// Spaces as empty cells between two bars, as in `|O X|` or `| O   X |`.
fn add_framed<'a>(readings: &mut Vec<Reading<'a>>, base: &Reading<'a>) {
    let inside = |line: &'a str| line.trim().strip_prefix('|')?.strip_suffix('|');
    if base.rows.iter().all(|row| inside(row.1).is_some_and(|cells| !cells.contains('|'))) {
        let cells = Reading { fallback: true, ..base.map(|line| inside(line).unwrap_or(line)) };
        if cells.all(|line| line.chars().step_by(2).all(|c| c == ' ')) {
            readings.push(cells.map(|line| line.get(1..).unwrap_or("")).by(Split::EveryOther));
        }
        readings.push(cells);
    }
}

/// A delimiter at the start or end of every row is either an edge or beside an empty cell.
fn add_fields<'a>(
    readings: &mut Vec<Reading<'a>>,
    base: Reading<'a>,
    delimiter: char,
    frame: Frame,
) {
    let left = |line: &'a str| line.trim_start_matches(' ').strip_prefix(delimiter);
    let right = |line: &'a str| line.trim_end_matches(' ').strip_suffix(delimiter);
    let has_left = base.rows.iter().all(|row| left(row.1).is_some());
    let has_right = base.rows.iter().all(|row| right(row.1).is_some());
    let flush = !frame.had_row_labels
        && base.all(|line| line.starts_with('|') && !line.contains("||"))
        && base.any(|line| line.matches('|').count() > 2 || line.contains(' '));
    let boxed = delimiter == '|' && has_left && has_right && (frame.topped || flush);
    for (cut_left, cut_right) in [(true, true), (false, false), (true, false), (false, true)] {
        if cut_left && !has_left || cut_right && !has_right || boxed && !(cut_left && cut_right) {
            continue;
        }
        let usual = match delimiter {
            '|' if frame.had_row_labels => cut_left == has_left,
            '|' => cut_left == cut_right,
            _ => !cut_left && !cut_right,
        };
        let mut reading = base.map(|line| {
            let line = left(line).filter(|_| cut_left).unwrap_or(line);
            right(line).filter(|_| cut_right).unwrap_or(line)
        });
        reading.fallback |= !usual;
        readings.push(reading);
    }
}
