//! A run of lines with cells in them: one grid, several, or a board a line.

use inarow::Rules;

use super::block::{Block, most_lines, rows_apart};
use super::detect::{self, Extent};
use super::grid::{Split, Syntax, may_be_row, spells_empty};
use super::lines::{is_prose, is_remark, is_stroke, labels, plain, without_last_comma, words};
use super::list;
use super::marks::{Alphabet, Cells, Family};
use super::options::ReadOptions;
use super::source::{Line, MAX_RECORD_BYTES, Source};
use crate::Notes;
use crate::names::quoted;
use crate::problem;
use crate::problem::Problem;

/// The most empty lines between two rows of one grid.
const MAX_GAP: usize = 4;

/// What a run turned out to be. The lines of `Flat` and `Stacked` are given back.
pub(super) enum Run {
    Spacing,
    /// A border, labels or a number, with no grid to belong to.
    Aside(Line),
    Grid(Block),
    Flat {
        gaps: bool,
    },
    Stacked {
        rows: usize,
    },
    Unclear(Problem),
}

/// Whether a line can be the next of a grid.
pub(super) fn continues(text: &str, cells: Option<&Cells>) -> bool {
    let rule_of_hashes = text.starts_with("###") && is_stroke(text);
    !(text.is_empty()
        || text.contains('/')
        || list::start(text, cells).is_some()
        || is_remark(text, cells) && !rule_of_hashes
        || is_prose(text, cells))
}

/// The numbers of cells that a line may have. `gaps` rules out that its spaces are cells.
fn widths(line: &str, gaps: bool) -> impl Iterator<Item = usize> {
    let delimiter = ['|', ';', ',', '\t'].into_iter().find(|&c| line.trim().contains(c));
    let inside = line.trim().strip_prefix('|').and_then(|rest| rest.strip_suffix('|'));
    let trimmed = inside.unwrap_or(if gaps {
        line.trim_end().trim_end_matches([',', ';', '|'])
    } else {
        line
    });
    let splits = match delimiter {
        Some(c) => [(Split::Fields(c), inside.unwrap_or(line)), (Split::Fields(c), trimmed)],
        // Numbered cells take several digits each.
        None if gaps && line.contains(' ') && line.contains(|c| ('3'..='9').contains(&c)) => {
            [(Split::Words, line); 2]
        }
        None if gaps => [(Split::Marks, line), (Split::Words, line)],
        None => [(Split::Characters, line), (Split::Words, line)],
    };
    splits.into_iter().map(|(split, text)| split.count(text))
}

/// The number of cells in a line, if they are a whole board.
pub(super) fn cells_if_flat(line: &str, options: &ReadOptions, gaps: bool) -> Option<usize> {
    let line = line.trim_matches('"');
    let apart = std::iter::once_with(|| {
        // Between bars, `_X_` is an underlined cell.
        let rows = rows_apart(line, options.cells.as_ref()).filter(|_| !line.contains("_|"))?;
        Some(
            rows.len()
                * widths(rows[0], false).find(|&cols| options.rules.expects(rows.len(), cols))?,
        )
    });
    widths(line, gaps)
        .chain(apart.flatten())
        .find(|&cells| detect::is_whole_board(cells, &options.rules))
}

/// A count of boards, or a board's size, as contests put above their input.
fn heading(line: &str) -> Option<Vec<usize>> {
    let numbers: Vec<_> =
        words(line).take(3).map(|word| word.parse().ok()).collect::<Option<_>>()?;
    let padded = words(line).any(|word| word.starts_with('0')) || line.contains(['|', ',', ';']);
    (!padded && matches!(numbers[..], [_] | [_, _]) && numbers != [1, 2]).then_some(numbers)
}

fn is_rule(line: &str) -> bool {
    is_stroke(line) && (line.contains(['=', '+']) || line.contains("----") || line.contains("--|"))
}

fn is_decoration(line: &str) -> bool {
    is_rule(line) || labels::across(line).is_some() || heading(line).is_some()
}

fn is_evenly_spaced(line: &str) -> bool {
    words(line).nth(1).is_some()
        && words(line).all(|word| word.chars().count() == 1 || word == "-1")
        && {
            let mut gaps =
                line.trim().split(|c: char| !c.is_whitespace()).filter(|gap| !gap.is_empty());
            let first = gaps.next().map(str::len);
            first.is_some()
                && !line.contains([',', ';', '\t'])
                && gaps.all(|gap| Some(gap.len()) == first || line.contains("-1"))
        }
}

struct Gathered<'a> {
    options: &'a ReadOptions,
    rows: Vec<Line>,
    bytes: usize,
    widest: usize,
    /// Empty cells are written out, so spaces are gaps and a line of them is no row.
    gaps: bool,
    ruled: bool,
    /// Empty lines stood between its rows.
    spread: bool,
    /// It is longer than any grid, and was not read to its end.
    cut_short: bool,
}

impl Gathered<'_> {
    /// Where spaces can be cells, a line of them is a row.
    fn is_spacing(&self, text: &str) -> bool {
        text.is_empty() || text.trim().is_empty() && (self.gaps || self.ruled)
    }

    /// Adds `first` and the lines that follow it directly.
    fn add_paragraph(&mut self, first: Line, source: &mut Source<'_>) {
        let cells = self.options.cells.as_ref();
        let alphabet = cells.cloned().map_or(Alphabet::of(Family::Stones), Alphabet::own);
        let mut next = Some(first);
        while let Some(Line { number, text }) = next {
            let text = plain(without_last_comma(&text).into());
            self.gaps = self.gaps || !is_decoration(&text) && spells_empty(&text, &alphabet);
            self.ruled = self.ruled || text.contains('|');
            (self.bytes, self.widest) = (self.bytes + text.len(), self.widest.max(text.len()));
            self.rows.push(Line { number, text });
            let count = self.rows.len();
            let tallest = most_lines(self.options.rules.rows.unwrap_or(0).max(self.widest));
            self.cut_short =
                count > tallest && count.is_power_of_two() && self.flat_cells().is_some()
                    || count > most_lines(Rules::MAX_SIDE)
                    || self.bytes > MAX_RECORD_BYTES;
            next = source.next_line_if(|text| {
                !self.cut_short && !self.is_spacing(text) && continues(text, cells)
            });
        }
    }

    /// Goes on over empty lines while each paragraph holds one row.
    fn add_spread_rows(&mut self, source: &mut Source<'_>) {
        let is_thin =
            |rows: &[Line]| rows.iter().filter(|row| !is_rule(&row.text)).nth(1).is_none();
        let (mut start, mut widest_gap) = (0, MAX_GAP);
        while !self.cut_short && is_thin(&self.rows[start..]) {
            let mut text_at =
                |at| source.line_ahead(at).and_then(Result::ok).map(|line| line.text.clone());
            let gap = (0..=widest_gap)
                .take_while(|&at| text_at(at).is_some_and(|it| self.is_spacing(&it)))
                .count();
            let cells = self.options.cells.as_ref();
            let goes_on = |text: &String| !self.is_spacing(text) && continues(text, cells);
            let coming: Vec<_> =
                (gap..gap + 4).map_while(|at| text_at(at).filter(goes_on).map(plain)).collect();
            let leading = self.rows.iter().all(|row| is_decoration(&row.text));
            let thick = coming.iter().filter(|text| !is_rule(text)).count() > 1;
            let leads_flat = || leading && self.flat_cells().is_some();
            if gap == 0
                || gap > widest_gap
                || coming.is_empty()
                || thick && (!leading || leads_flat())
            {
                return;
            }
            if !leading {
                (widest_gap, self.spread) = (gap, true);
            }
            (0..gap).for_each(|_| drop(source.next_line()));
            start = self.rows.len();
            if let Some(first) = source.next_line_if(|_| true) {
                self.add_paragraph(first, source);
            }
        }
    }

    fn texts(&self) -> impl DoubleEndedIterator<Item = &str> {
        self.rows.iter().map(|row| row.text.as_str())
    }

    /// A row with marks in it, to compare other lines with.
    fn model(&self) -> Option<&str> {
        self.texts().take(64).find(|text| {
            !is_stroke(text) && labels::across(text).is_none() && !text.trim().is_empty()
        })
    }

    fn has_row_labels(&self) -> bool {
        labels::without_left(&Vec::from_iter(
            self.texts().filter(|text| !is_stroke(text) && labels::across(text) < Some(2)),
        ))
        .is_some()
    }

    fn is_border(&self, at: usize) -> bool {
        let (text, cells) = (&self.rows[at].text, self.options.cells.as_ref());
        is_stroke(text) && !may_be_row(text, self.model().unwrap_or(text), cells)
    }

    /// How many cells a line has, if most lines are each as long as a whole board.
    fn flat_cells(&self) -> Option<usize> {
        let gaps = self.gaps || self.rows.len() > 1 && self.texts().all(is_evenly_spaced);
        let counts: Vec<_> =
            self.texts().filter_map(|text| cells_if_flat(text, self.options, gaps)).collect();
        counts
            .get(counts.len() / 2)
            .copied()
            .filter(|_| 2 * counts.len() + usize::from(self.spread) > self.rows.len())
    }

    fn extent(&self, flat_cells: Option<usize>) -> Extent {
        let (count, rules) = (self.rows.len(), &self.options.rules);
        let Some(cells) = flat_cells else { return Extent::One };
        let texts: Vec<_> = self.texts().collect();
        let is_heading = |text: &&str| {
            labels::across(text).is_some() && text.trim().contains([' ', '\t', ',', '|'])
                || labels::across(text).is_some() && count.abs_diff(cells) < 3
        };
        let borders = Vec::from_iter((0..count).filter(|&at| self.is_border(at)));
        let framed = borders.first() < Some(&2)
            && borders.last() >= Some(&(count.saturating_sub(2)))
            && count <= 2 * cells + 4;
        let inside = |text: &str| text.trim().chars().count();
        let drawn = !borders.is_empty()
            && (self.ruled || framed || 2 * borders.len() + 3 >= count && count > 4)
            || rules.expects(count, inside(texts[0]))
                && texts.iter().all(|text| {
                    inside(text) == inside(texts[0])
                        && inside(text) < cells
                        && text.starts_with(' ')
                })
            || (2..=4).any(|pitch| {
                rules.expects(count, cells.div_ceil(pitch))
                    && texts.iter().all(|text| {
                        text.chars().enumerate().all(|(at, c)| c == ' ' || at % pitch == 0)
                    })
            })
            || texts.first().into_iter().chain(texts.last()).any(is_heading)
            || (count > 3 || rules.expects(count, cells - 1)) && self.has_row_labels();
        match detect::extent(count, cells, rules) {
            _ if self.cut_short => Extent::Many,
            _ if drawn => Extent::One,
            Extent::Unclear
                if count == cells && (self.ruled || self.texts().all(is_evenly_spaced)) =>
            {
                Extent::One
            }
            Extent::Unclear if self.spread && count != cells => Extent::Many,
            extent => extent,
        }
    }

    /// The rows of each grid, if the size given or a `count` above them says that several are stacked.
    fn stacked_rows(&self, count: Option<usize>) -> Option<usize> {
        let (lines, rules) = (self.rows.len(), &self.options.rules);
        let mut sizes = widths(&self.rows[0].text, self.gaps).map(|cols| match rules.size() {
            Some((rows, given)) if given == cols => (rows, cols),
            _ => (if cols == 7 && count != Some(lines / 7) { 6 } else { cols }, cols),
        });
        let known = |(rows, cols): (usize, usize)| {
            rules.size() == Some((rows, cols))
                || count.is_some_and(|n| self.cut_short || n.checked_mul(rows) == Some(lines))
        };
        let (rows, _) =
            sizes.find(|&(rows, cols)| rules.expects(rows, cols) && known((rows, cols)))?;
        let alike =
            self.texts().all(|text| text.chars().count() == self.rows[0].text.chars().count());
        let is_labels = |text: &str| labels::across(text).is_some() && text.contains(['3', 'a']);
        let bare = !(0..lines).any(|at| self.is_border(at))
            && !self.texts().take(1).chain(self.texts().last()).any(is_labels);
        (alike && bare && lines >= 2 * rows && (self.cut_short || lines % rows == 0))
            .then_some(rows)
    }

    /// Where a line is drawn under one whole grid, with another after it.
    fn divider(&self) -> Option<usize> {
        let marked = self.texts().any(is_stroke).then(|| self.model())??;
        // Among rows whose empty cells are dots, dashes are no row.
        let is_dotted = self.texts().any(|text| text.contains('.'))
            && self.texts().all(|text| is_stroke(text) || !text.contains('-'));
        let divides = |at: usize| self.is_border(at) || is_dotted && is_stroke(&self.rows[at].text);
        let is_row = |at: &usize| !divides(*at) && labels::across(&self.rows[*at].text).is_none();
        let first = (0..self.rows.len()).find(is_row)?;
        let end = (first..self.rows.len()).find(|at| !is_row(at))?;
        let whole = end - first > 2
            && widths(marked, self.gaps).any(|cols| self.options.rules.expects(end - first, cols));
        (whole && divides(end) && self.rows.len() - end > end - first).then_some(end)
    }

    /// Takes off a last line that only names the player to move.
    fn take_mover(&mut self) -> Option<Line> {
        let [rows @ .., last] = &self.rows[..] else { return None };
        let long = |row: &Line| row.text.trim().len() > 2;
        let is_row = self.options.rules.size().is_some_and(|size| size.0 == self.rows.len());
        let lone = ["X", "O", "x", "o"].contains(&last.text.trim());
        (lone && !is_row && rows.len() > 2 && rows.iter().all(long) && (self.gaps || self.ruled))
            .then(|| self.rows.pop())?
    }
}

/// Reads the run that begins with `first`.
pub(super) fn read(
    first: Line,
    source: &mut Source<'_>,
    options: &ReadOptions,
    notes: &mut Notes,
) -> Run {
    let (rows, bytes, widest, gaps, ruled, spread, cut_short) = Default::default();
    let mut run = Gathered { options, rows, bytes, widest, gaps, ruled, spread, cut_short };
    run.add_paragraph(first, source);
    let (flat_cells, paragraph) = (run.flat_cells(), run.rows.len());
    let is_flat = flat_cells.is_some();
    run.add_spread_rows(source);
    if run.texts().all(|text| text.trim().is_empty())
        && !is_flat
        && (run.rows.len() < 3 || run.widest < 3)
    {
        return Run::Spacing;
    }
    if run.rows.len() == 1
        && !is_flat
        && is_decoration(&run.rows[0].text)
        && !options.rules.expects(1, run.widest)
    {
        return Run::Aside(run.rows.remove(0));
    }
    let gathered = run.rows.len();
    let extent = run.extent(if gathered == paragraph { flat_cells } else { run.flat_cells() });
    if extent == Extent::Many {
        let gaps = run.gaps;
        source.give_back(run.rows);
        return Run::Flat { gaps };
    }
    let next = (1..run.rows.len().min(4))
        .find(|&at| !run.is_border(at))
        .map(|at| run.rows[at].text.trim());
    let first = run.rows[0].text.trim();
    let differs = run.rows.len() > 2
        && next.is_some_and(|next| {
            next.chars().count() != first.len() || words(next).count() != words(first).count()
        });
    let numbers = differs.then(|| heading(first)).flatten();
    let numbers = numbers.filter(|_| !run.has_row_labels()).unwrap_or_default();
    let mut beside = Vec::new();
    if !numbers.is_empty() {
        let Line { number, text } = run.rows.remove(0);
        notes.once("heading", || {
            problem!(Skipped, "{} is taken for a count or a size", quoted(&text)).on_line(number)
        });
    }
    if let Some(end) = run.divider() {
        source.give_back(run.rows.split_off(end));
    } else if let Some(rows) =
        run.stacked_rows(numbers.first().copied().filter(|_| numbers.len() == 1))
    {
        notes.routine("stacked", || problem!(Assumed, "every {rows} lines are read as one board"));
        source.give_back(run.rows);
        return Run::Stacked { rows };
    } else if let Some(mover) = run.take_mover() {
        notes.once("mover", || {
            problem!(Skipped, "a mark alone under a grid is skipped").on_line(mover.number)
        });
        beside.push(mover);
    }
    let (line, count) = (run.rows[0].number, run.rows.len());
    let extent = if count == gathered { extent } else { run.extent(run.flat_cells()) };
    if extent == Extent::Unclear {
        return Run::Unclear(detect::unclear(count).on_line(line));
    }
    let (exact, sides) = (run.spread || !numbers.is_empty(), numbers.try_into().ok());
    Run::Grid(Block { exact, sides, beside, ..Block::new(line, run.rows, Syntax::Text) })
}
