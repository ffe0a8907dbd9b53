//! Takes the borders and labels off a grid. Its rows are evenly spaced, with nothing or a rule between
//! each two. Where a line could be either decoration or cells, both readings are kept.

use crate::lex::{is_stroke, labels, words};
use crate::marks::Cells;

/// The most lines of borders and labels above the rows, or below them.
const MOST_MARGIN: usize = 4;

/// A line of a grid, made [plain](crate::lex::plain).
#[derive(Clone)]
pub(crate) struct Row {
    pub number: u64,
    pub text: String,
}

/// How much a reading asks us to believe.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Doubt {
    /// It sets aside only what cannot be cells, or labels in sequence.
    None,
    /// It sets aside something that could well be cells.
    Some,
    /// It is so unlikely that it counts only if it gives an expected shape.
    Much,
}

/// The lines that hold cells, without their labels.
#[derive(Clone)]
pub(super) struct Frame<'a> {
    pub rows: Vec<&'a str>,
    /// The line number of each row.
    pub numbers: Vec<u64>,
    /// The line of column labels, as it stands over the rows, and their number.
    pub heading: Option<(&'a str, usize)>,
    /// It had borders or labels.
    pub is_drawn: bool,
    /// It is Markdown, or a border begins no further left than the rows do, so a bar there is the side of a box.
    pub boxed: bool,
    pub doubt: Doubt,
}

impl<'a> Frame<'a> {
    pub fn of(rows: impl Iterator<Item = &'a Row>) -> Self {
        let (rows, numbers) = rows.map(|row| (row.text.as_str(), row.number)).unzip();
        Self { rows, numbers, heading: None, is_drawn: false, boxed: false, doubt: Doubt::None }
    }

    pub fn map(&self, doubt: Doubt, change: impl Fn(&'a str) -> &'a str) -> Self {
        let rows = self.rows.iter().map(|row| change(row)).collect();
        Self { rows, doubt: doubt.max(self.doubt), numbers: self.numbers.clone(), ..*self }
    }

    pub fn all(&self, test: impl Fn(&'a str) -> bool) -> bool {
        self.rows.iter().all(|row| test(row))
    }

    pub fn any(&self, test: impl Fn(&'a str) -> bool) -> bool {
        !self.all(|row| !test(row))
    }
}

/// A line, and the doubt in taking it for a row or for decoration; `None` if it cannot be that.
struct Candidate<'a> {
    row: &'a Row,
    as_row: Option<Doubt>,
    as_decoration: Option<Doubt>,
    /// The number of columns that it labels.
    labels: Option<usize>,
}

fn indent(line: &str) -> usize {
    line.len() - line.trim_start().len()
}

/// Whether `stroke` is laid out as `model`, a row of the same grid, and so may be a row itself.
fn may_be_row(stroke: &str, model: &str, cells: Option<&Cells>) -> bool {
    let is_mark = |c: char| cells.is_some_and(|cells| cells.mention(c.encode_utf8(&mut [0; 4])));
    if stroke.chars().any(|c| "=+:".contains(c) && !is_mark(c)) {
        return false;
    }
    let bars = |line: &str| line.matches('|').count();
    let tokens = |line: &str| (words(line).count(), words(line).flat_map(str::chars).count());
    let underlined = |field: &str| field.trim().bytes().all(|byte| byte == b'_');
    let between_bars = || stroke.split('|').all(|it| it.trim().len() <= 1 || underlined(it));
    bars(stroke) == bars(model)
        && match (bars(model), tokens(model)) {
            (0, own) => tokens(stroke) == own || own.0 > 1 && words(stroke).count() == own.0,
            (1 | 2, own) if tokens(stroke) == own => true,
            _ => between_bars(),
        }
}

fn candidates<'a>(lines: &'a [Row], cells: Option<&Cells>) -> Vec<Candidate<'a>> {
    let texts = || lines.iter().map(|line| line.text.as_str());
    let marked = || texts().filter(|text| !is_stroke(text) && labels::across(text).is_none());
    // An empty board may be all strokes. Its rows are those with the most gaps in them.
    let model = marked().take(20).max_by_key(|text| words(text).map(str::len).sum::<usize>());
    let model = model.or_else(|| {
        texts()
            .filter(|it| is_stroke(it) && !it.contains(['+', '=', ':']))
            .max_by_key(|text| words(text).filter(|word| word.len() == 1).count())
    });
    let has_strokes = texts().any(is_stroke);
    let [dashes, underscores, dots] = [&['-'][..], &['_'], &['.', '·', '0']]
        .map(|these| has_strokes && marked().any(|text| text.replace("-1", "").contains(these)));
    let is_blank = marked().next().is_none();
    let candidate = |(at, row): (usize, &'a Row)| {
        let (text, is_margin) = (&row.text, at.min(lines.len() - 1 - at) < MOST_MARGIN);
        let labels = is_margin.then(|| labels::across(text)).flatten();
        let (as_row, as_decoration) = match labels {
            Some(_) => (Some(Doubt::None), Some(Doubt::None)),
            None if !is_stroke(text) => (Some(Doubt::None), None),
            None if !may_be_row(text, model.unwrap_or(text), cells) => (None, Some(Doubt::None)),
            None if is_blank
                || dashes && text.contains('-')
                || underscores && text.contains('_') =>
            {
                (Some(Doubt::None), None)
            }
            None if dots || dashes || underscores => (Some(Doubt::Much), Some(Doubt::None)),
            None => (Some(Doubt::None), Some(Doubt::Some)),
        };
        Candidate { row, as_row, as_decoration, labels }
    };
    lines.iter().enumerate().map(candidate).collect()
}

/// Every way to take the decoration off `lines`, the most thorough first.
pub(super) fn frames<'a>(lines: &'a [Row], cells: Option<&Cells>) -> Vec<Frame<'a>> {
    let mut lines = candidates(lines, cells);
    // Markdown underlines its first row alone, which may be empty only because a header is needed.
    let is_rule = |line: &Candidate<'_>| line.as_row.is_none();
    let is_underlined = matches!(&lines[..], [first, second, rest @ ..] if is_rule(second)
        && first.labels.is_none() && second.row.text.contains('|') && rest.len() > 1 && !rest.iter().any(is_rule));
    if is_underlined {
        lines.remove(1);
        lines[0].as_decoration = words(&lines[0].row.text).next().is_none().then_some(Doubt::Some);
    }
    // Tall cells: between each two strokes, the second line has the marks and the others only bars.
    let bands =
        Vec::from_iter(lines.split(|line| is_stroke(&line.row.text)).filter(|it| !it.is_empty()));
    let is_bars = |line: &Candidate<'_>| {
        line.row.text.contains('|') && words(&line.row.text).next().is_none()
    };
    let is_tall = |band: &&[Candidate<'_>]| matches!(band, [first, _, rest @ ..] if is_bars(first) && rest.iter().all(is_bars));
    if bands.len() > 2 && bands.iter().all(|band| is_tall(band) && band.len() < 4) {
        return vec![Frame { is_drawn: true, ..Frame::of(bands.iter().map(|band| band[1].row)) }];
    }
    let may_go = |line: &&Candidate<'_>| line.as_decoration.is_some();
    let above = lines.iter().take(MOST_MARGIN).take_while(may_go).count();
    let below = lines.iter().rev().take(MOST_MARGIN).take_while(may_go).count();
    let mut frames = Vec::new();
    for (above, below) in (0..=above).rev().flat_map(|a| (0..=below).rev().map(move |b| (a, b))) {
        let count = lines.len().saturating_sub(above + below);
        for step in [1, 2].into_iter().filter(|&step| count >= step && (count - 1) % step == 0) {
            let is_row = |at: usize| {
                (above..above + count).contains(&at) && (at - above).is_multiple_of(step)
            };
            if let Some(frame) = frame(&lines, is_row, is_underlined) {
                add_sides(&mut frames, frame);
            }
        }
    }
    frames
}

/// The frame whose rows are the lines that pass `is_row`, if the others can be their decoration.
fn frame<'a>(
    lines: &[Candidate<'a>],
    is_row: impl Fn(usize) -> bool,
    is_underlined: bool,
) -> Option<Frame<'a>> {
    let mut doubt = Doubt::None;
    for (at, line) in lines.iter().enumerate() {
        doubt = doubt.max(if is_row(at) { line.as_row } else { line.as_decoration }?);
    }
    let (rows, others): (Vec<_>, Vec<_>) = lines.iter().enumerate().partition(|it| is_row(it.0));
    let bare = Frame::of(rows.iter().map(|it| it.1.row));
    let mut steps = bare.numbers.windows(2).skip(is_underlined.into()).map(|it| it[1] - it[0]);
    let step = steps.next();
    let inside = rows[0].0..rows[rows.len() - 1].0;
    let mut headings =
        others.iter().filter_map(|(at, it)| Some((at, &it.row.text[..], it.labels?)));
    let heading = headings.clone().next().map(|(_, text, count)| (text, count));
    let is_heading = |(at, _, count)| !inside.contains(at) && Some(count) == heading.map(|it| it.1);
    let border = others.iter().map(|it| &it.1.row.text).find(|text| is_stroke(text));
    let start = || bare.rows[0].find('|').or_else(|| bare.rows.iter().map(|row| indent(row)).min());
    let (is_drawn, boxed) =
        (!others.is_empty(), is_underlined || border.is_some_and(|it| Some(indent(it)) >= start()));
    (steps.all(|other| Some(other) == step) && headings.all(is_heading)).then_some(Frame {
        heading,
        is_drawn,
        boxed,
        doubt,
        ..bare
    })
}

fn add_sides<'a>(frames: &mut Vec<Frame<'a>>, bare: Frame<'a>) {
    let left =
        labels::without_left(&bare.rows).filter(|_| bare.rows.len() > 1 || bare.heading.is_some());
    // A number before a comma is as likely the id of a row of a table.
    let is_drawn = bare.is_drawn || !bare.rows[0].contains([',', ';', '\t']);
    let left = left.map(|(rows, margin)| {
        let shift = |(text, count): (&'a str, _)| {
            (margin.and_then(|at| text.get(at..)).unwrap_or(""), count)
        };
        Frame { rows, heading: bare.heading.map(shift), is_drawn, ..bare.clone() }
    });
    for frame in left.into_iter().chain([bare]) {
        if let Some(rows) = labels::without_right(&frame.rows) {
            frames.push(Frame { rows, ..frame.clone() });
        }
        frames.push(frame);
    }
}
