//! What a text is: a board a line, a table, or grids. Each layout is tried on the look-ahead by really
//! reading it. The one that accounts for the most lines is the answer, and two that do equally well with
//! different boards are a refusal.

mod evident;

use inarow::Rules;

use crate::board::Fit;
use crate::cut::{self, Cut, Item, Layout, Table, Text, flat_list_length};
use crate::decode::{self, Decoded};
use crate::lex::{Kind, Line, labels, words};
use crate::names::size_name;
use crate::options::{Columns, ReadOptions};
use crate::problem::{Hint, Notes, Problem};
use crate::record::{Content, Subject};
use crate::source::{MAX_RECORD_BYTES, Source};
use crate::{problem, refuse};
pub(crate) use evident::{by_signature, is_canonical, is_evident};

/// The last is no delimiter at all, for a table of one column.
const DELIMITERS: [char; 6] = [';', ',', '\t', '|', ' ', '\x1f'];
/// The most empty lines between two rows of one grid.
const MOST_GAP: usize = 4;

pub(crate) enum Choice {
    /// A layout, and the last line that it is for. Past lines that showed nothing, there is a new choice.
    Text(Layout, u64),
    Table(Box<Table>),
    Psq,
    Sgf,
}

/// What came of reading the look-ahead in one layout.
struct Trial {
    choice: Choice,
    /// The lines that are in boards or games, or in what would be but for a slip.
    covered: usize,
    fit: Fit,
    /// How many records fit.
    fits: usize,
    contents: Vec<Content>,
    /// Its grids have a shape that only k allows.
    is_unusual: bool,
}

struct Chooser<'a> {
    lines: Vec<Line>,
    /// The look-ahead reached the end of the input.
    is_whole: bool,
    subject: Subject,
    options: &'a ReadOptions,
}

/// The layout of the coming lines. A problem is for all the rest of the input.
pub(crate) fn choose(
    source: &mut Source<'_>,
    subject: Subject,
    options: &ReadOptions,
) -> Result<Choice, Problem> {
    let (lines, is_whole) = source.look_ahead();
    let chooser = Chooser { lines, is_whole, subject, options };
    let first = chooser.lines.iter().find(|line| !line.is_filler()).map_or(1, |line| line.number);
    let (mut trials, refusal) = chooser.try_tables();
    let has_keys = chooser.lines.iter().any(|line| matches!(line.kind, Kind::List(_)));
    let may_be_text =
        options.columns.as_ref().is_none_or(|it| matches!(it, Columns::Named(_)) && has_keys);
    let layouts = if may_be_text { chooser.layouts() } else { Vec::new() };
    trials.extend(layouts.iter().filter_map(|&layout| chooser.try_text(layout)));
    trials.sort_by_key(|trial| std::cmp::Reverse((trial.covered, trial.fit)));
    let mut trials = trials.into_iter();
    let best = trials.next();
    let covered = best.as_ref().map_or(0, |best| best.covered);
    match (best, refusal) {
        // A wide table with a stray column must not pass for a grid that only k allows.
        (best, Some((problem, rows)))
            if best.as_ref().is_none_or(|it| {
                it.fit == Fit::None
                    || (it.is_unusual || subject == Subject::Games) && rows >= covered
            }) =>
        {
            Err(problem)
        }
        (Some(best), _) if best.fit > Fit::None => {
            let is_rival = |other: &Trial| {
                (other.covered, other.fit) == (best.covered, best.fit)
                    && other.contents != best.contents
            };
            if let Some(rival) = trials.find(is_rival) {
                let [one, other] = [&best, &rival].map(Trial::described);
                let hint = if subject == Subject::Boards { Hint::Size } else { Hint::Columns };
                return Err(
                    problem!(Ambiguous[hint], "these lines can be {one} or {other}").on_line(first)
                );
            }
            chooser.refuse_long_square(&best, source).map_err(|it| it.on_line(first))?;
            chooser.refuse_small_boards(&best).map_err(|it| it.on_line(first))?;
            Ok(best.choice)
        }
        (Some(Trial { choice: Choice::Table(table), .. }), _)
            if table.header.is_some() || !may_be_text =>
        {
            Ok(Choice::Table(table))
        }
        _ if may_be_text => Ok(Choice::Text(
            chooser.last_resort(layouts[0]),
            chooser.lines.last().map_or(0, |it| it.number),
        )),
        _ => Err(problem!(
            Format,
            "columns can be picked only in a table, with commas, semicolons or tabs"
        )
        .on_line(first)),
    }
}

impl Trial {
    fn described(&self) -> String {
        match &self.contents[..] {
            [Content::Board(board)] => {
                format!("one board of {}", size_name(board.rules()))
            }
            [Content::Board(board), ..] => {
                format!("{} boards of {}", self.contents.len(), size_name(board.rules()))
            }
            [] => "one board with a slip in it".into(),
            games => format!("{} games", games.len()),
        }
    }
}

impl Chooser<'_> {
    /// Each table that opens; and the reason why the likeliest other does not, with its rows.
    fn try_tables(&self) -> (Vec<Trial>, Option<(Problem, usize)>) {
        let (mut trials, mut refusals) = (Vec::new(), Vec::new());
        let records = || self.lines.iter().filter(|line| !line.is_filler());
        let is_list = |line: &&Line| {
            matches!(line.kind, Kind::List(_))
                && line.text.trim_end_matches([',', ' ']).ends_with([']', '}', ')'])
        };
        let are_lists = 2 * records().filter(is_list).count() >= records().count()
            && !matches!(self.options.columns, Some(Columns::Range(_)));
        let has_title = records().next().is_some_and(|line| line.kind == Kind::Prose);
        let occurs = |&c: &char| {
            if c == '\x1f' {
                has_title
            } else {
                !are_lists && records().any(|line| line.text.contains(c))
            }
        };
        for delimiter in DELIMITERS.into_iter().filter(occurs) {
            match cut::table_of_lines(&self.lines, delimiter, self.subject, self.options) {
                Some((Ok(mut table), _)) => {
                    let mut source = Source::of_lines(&self.lines);
                    let items = std::iter::from_fn(|| {
                        table.next(&mut source, self.subject, &mut Notes::default())
                    });
                    let (mut trial, _) = self.read(items.collect());
                    let is_named = table.width > 1 && table.header.is_some() && !table.is_numbered;
                    // A data frame numbers its columns. With as many rows, it is as likely one board.
                    let is_frame = table.is_frame && trial.fits != table.picked.len();
                    trial.covered += usize::from(is_frame && trial.fits > 0);
                    trial.fit = match trial.fit {
                        Fit::None => Fit::None,
                        _ if is_named || is_frame => Fit::Shown,
                        _ => Fit::Plain,
                    };
                    // Markdown's underline would count for a grid, and shows that a header is one.
                    if delimiter == '|' && trial.fits > 0 && table.header.is_some() {
                        trial.covered += 1 + usize::from(table.picked.len() == 1);
                    }
                    trials.push(Trial { choice: Choice::Table(table.into()), ..trial });
                }
                // A few lines of a log may look like a table by chance.
                Some((Err(problem), rows))
                    if 2 * (rows + 1) >= records().count() || self.options.columns.is_some() =>
                {
                    refusals.push((problem, rows))
                }
                _ => {}
            }
        }
        (trials, refusals.into_iter().rev().max_by_key(|refusal| refusal.1))
    }

    /// The layouts that the lines leave open, a record a line first.
    fn layouts(&self) -> Vec<Layout> {
        let rows = || {
            self.lines.iter().filter(|it| {
                matches!(it.kind, Kind::Cells | Kind::Slashed) && labels::across(&it.text).is_none()
            })
        };
        let plain = Layout {
            is_dotted: rows().any(|it| it.text.contains(['.', '·']))
                && !rows().any(|it| it.text.contains(['-', '_'])),
            row_length: rows().map(|line| line.text.trim().chars().count()).take(20).max(),
            ..Layout::default()
        };
        let mut cuts = vec![Cut::Lines];
        let has_rows = |line: &Line| {
            matches!(line.kind, Kind::Cells | Kind::Stroke | Kind::Spaces)
                || flat_list_length(line).is_some()
        };
        if self.subject == Subject::Boards && self.lines.iter().any(has_rows) {
            let gaps = self
                .lines
                .chunk_by(|a, b| a.is_filler() == b.is_filler())
                .filter(|it| it[0].is_filler());
            let gaps = Vec::from_iter(gaps.map(<[Line]>::len));
            cuts.extend(
                (0..=MOST_GAP)
                    .filter(|gap| *gap == 0 || gaps.contains(gap))
                    .map(|gap| Cut::Grids { gap }),
            );
            cuts.extend(self.lines.iter().any(|line| plain.is_rule(line)).then_some(Cut::Rules));
            cuts.extend((self.options.rules.layers() > 1).then_some(Cut::Layers));
            cuts.extend(self.stacked_heights().into_iter().map(|rows| Cut::Stacked { rows }));
        }
        let has_spaces =
            self.lines.iter().any(|line| line.kind == Kind::Spaces) && !plain.is_dotted;
        let both = |cut| {
            [false, true]
                .into_iter()
                .take(1 + usize::from(has_spaces && cut != Cut::Lines))
                .map(move |spaces_are_rows| Layout { cut, spaces_are_rows, ..plain })
        };
        cuts.into_iter().flat_map(both).collect()
    }

    /// The count above the first grid, and that grid's first row.
    fn count(&self) -> Option<(usize, &Line)> {
        let mut records = self.lines.iter().filter(|line| !line.is_filler());
        let (first, row) = (records.next()?, records.next()?);
        <[usize; 1]>::try_from(cut::heading(first, row)?).ok().map(|[count]| (count, row))
    }

    /// The rows that each grid may have if nothing parts them, which takes a size or a count.
    fn stacked_heights(&self) -> Vec<usize> {
        let by_width = |(_, row): (usize, &Line)| {
            vec![words(&row.text).count(), row.text.trim().chars().count(), 6]
        };
        let heights =
            self.options.rules.size().map(|size| vec![size.0]).or(self.count().map(by_width));
        heights.into_iter().flatten().filter(|&rows| rows > 1).collect()
    }

    fn try_text(&self, mut layout: Layout) -> Option<Trial> {
        let (mut text, mut source) = (Text::new(layout), Source::of_lines(&self.lines));
        let items = std::iter::from_fn(|| {
            text.next(&mut source, self.subject, self.options, &mut Notes::default())
        });
        let (mut trial, shapes) = self.read(items.collect());
        let count_of = |shape| shapes.iter().filter(|&&other| other == shape).count();
        let usual = shapes
            .iter()
            .take(20)
            .copied()
            .filter(Option::is_some)
            .max_by_key(|&it| count_of(it))
            .flatten();
        trial.is_unusual = layout.cut != Cut::Lines
            && usual.is_some_and(|(rows, cols)| !self.options.rules.expects(rows, cols));
        let is_counted =
            self.count().is_some_and(|(count, _)| count == shapes.len() || !self.is_whole);
        let is_sound = match layout.cut {
            // After one grid of another height, all that follow would be cut wrongly.
            Cut::Stacked { .. } => {
                !trial.is_unusual
                    && trial.fits == shapes.len()
                    && (is_counted || self.options.rules.size().is_some())
            }
            // A piece that happens to be a board, among many that are none, is part of something else.
            Cut::Rules | Cut::Grids { .. }
                if 2 * trial.fits < shapes.len() + usize::from(layout.cut == Cut::Rules) =>
            {
                false
            }
            // Pieces that differ in shape are one grid, cut wrongly.
            _ if trial.is_unusual && shapes.len() > 1 => {
                4 * count_of(usual) >= 3 * shapes.len() && trial.fit > Fit::Thin
            }
            _ => true,
        };
        if is_counted && matches!(layout.cut, Cut::Stacked { .. }) && trial.fit > Fit::None {
            trial.fit = Fit::Shown;
        }
        layout.usual_shape = usual.filter(|_| shapes.len() > 1);
        is_sound.then_some(Trial { choice: Choice::Text(layout, u64::MAX), ..trial })
    }

    /// The trial of these items, and the shape of each that was meant as a record.
    fn read(&self, mut items: Vec<Item>) -> (Trial, Vec<Option<(usize, usize)>>) {
        // The look-ahead may have ended in the middle of the last.
        let cut_off = (!self.is_whole && items.len() > 1).then(|| items.pop()).flatten();
        let (alphabet, choice) = (decode::alphabet(&items, self.options), Choice::Psq);
        let mut trial = Trial {
            choice,
            covered: 0,
            fit: Fit::None,
            fits: 0,
            contents: Vec::new(),
            is_unusual: false,
        };
        let mut shapes = Vec::new();
        for item in items.into_iter().filter(|item| item.payload.is_ok()) {
            let lines = item.lines;
            let Decoded { record, fit, shape } =
                decode::decode(item, &alphabet, self.options, &mut Notes::default());
            shapes.push(shape.filter(|_| fit > Fit::None));
            if fit > Fit::None {
                (trial.covered, trial.fit) = (trial.covered + lines, trial.fit.max(fit));
                trial.fits += 1;
                trial.contents.extend(record.content);
            }
        }
        trial.covered += cut_off.filter(|_| trial.covered > 0).map_or(0, |item| item.lines);
        (trial, shapes)
    }

    /// Where no layout works, the one whose errors will say most.
    fn last_resort(&self, plain: Layout) -> Layout {
        let mut runs = self
            .lines
            .chunk_by(|a, b| a.is_filler() == b.is_filler())
            .skip_while(|it| it[0].is_filler());
        let gap = match (runs.next(), runs.next(), runs.next()) {
            (Some([_]), Some(gap), Some([_])) if gap.len() <= MOST_GAP => gap.len(),
            _ => 0,
        };
        let cut = if self.subject == Subject::Games { Cut::Lines } else { Cut::Grids { gap } };
        // No shape has been shown to be usual here, so only an expected one will do.
        Layout { cut, spaces_are_rows: !plain.is_dotted, usual_shape: Some((0, 0)), ..plain }
    }

    /// Refuses lines of a 3×3 board each that are laid out as the rows of ultimate are.
    fn refuse_small_boards(&self, best: &Trial) -> Result<(), Problem> {
        let is_row = |line: &Line| {
            line.kind == Kind::Cells
                && !line.text.contains([',', ';'])
                && [3, 9].contains(&words(&line.text).count())
        };
        let bands = self.lines.split(|line| !is_row(line)).map(<[Line]>::len).filter(|&it| it > 0);
        let bands = Vec::from_iter(bands);
        let is_small =
            |it: &Content| matches!(it, Content::Board(board) if board.codes().len() == 9);
        if (bands == [9] || bands.starts_with(&[3; 3]))
            && best.fits >= 9
            && best.contents.iter().all(is_small)
            && matches!(best.choice, Choice::Text(Layout { cut: Cut::Lines, .. }, _))
            && self.options.rules.size().is_none()
        {
            refuse!(Ambiguous[Hint::Game("ultimate"), Hint::Game("tictactoe")], "nine of these lines can be one board of ultimate, or a board each");
        }
        Ok(())
    }

    /// Refuses lines of a board each that are as many as their cells, though the look-ahead ended sooner.
    fn refuse_long_square(&self, best: &Trial, source: &mut Source<'_>) -> Result<(), Problem> {
        let Some(Content::Board(board)) = best.contents.first().filter(|_| !self.is_whole) else {
            return Ok(());
        };
        let (side, width) = (board.codes().len(), self.lines[0].text.len());
        let is_bare = self.lines.iter().all(|line| matches!(line.kind, Kind::Cells | Kind::Stroke));
        let may_be = is_bare
            && (best.contents.len()..=Rules::MAX_SIDE).contains(&side)
            && width >= side
            && width * side <= MAX_RECORD_BYTES;
        let mut is_row =
            |at| source.line_ahead(at).is_some_and(|line| line.is_ok_and(|it| !it.is_filler()));
        if may_be
            && self.options.columns.is_none()
            && self.options.rules.expects(side, side)
            && is_row(side - 1)
            && !is_row(side)
        {
            refuse!(
                Ambiguous[Hint::Size],
                "these lines can be one board of {side}×{side} or a board each"
            );
        }
        Ok(())
    }
}
