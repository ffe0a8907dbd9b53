//! Takes the borders and labels off a grid. Where a line could be either decoration or cells, both
//! readings are kept.

use crate::read::lines::{is_stroke, labels, words};
use crate::read::marks::Cells;
use crate::read::source::Line;

/// How much a reading asks us to believe.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Standing {
    /// It sets aside only what cannot be cells, or labels that count.
    Plain,
    /// It sets aside something that could well be cells.
    Doubtful,
    /// The same, but it is so unlikely that it counts only if it gives an expected shape.
    Spare,
}

/// The lines that hold cells, without their labels.
#[derive(Clone)]
pub(super) struct Frame<'a> {
    pub rows: Vec<&'a str>,
    /// The line number of each row.
    pub numbers: Vec<u64>,
    /// The line of column labels, as it stands over the rows, and their number.
    pub heading: Option<(&'a str, usize)>,
    pub labelled: bool,
    /// A border begins no further left than the rows do, so a bar there is the side of a box, and
    /// blanks there are an indent.
    pub boxed: bool,
    pub standing: Standing,
}

fn indent(line: &str) -> usize {
    line.len() - line.trim_start().len()
}

fn has_no_marks(line: &str) -> bool {
    line.bytes().all(|byte| b"| \t".contains(&byte))
}

/// Whether `stroke` is laid out as `model`, a row of the same grid, and so may be a row itself.
pub(crate) fn may_be_row(stroke: &str, model: &str, cells: Option<&Cells>) -> bool {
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

/// Each set of lines that may be the rows and their labels.
fn without_borders<'a>(lines: &'a [Line], cells: Option<&Cells>) -> Vec<(Vec<&'a Line>, Standing)> {
    let texts = || lines.iter().map(|line| line.text.as_str());
    let marked = || texts().filter(|text| !is_stroke(text) && !has_no_marks(text));
    let is_cells = |c| marked().any(|text| text.contains(c));
    let fullness = |text: &&str| words(text).map(str::len).sum::<usize>();
    let model =
        marked().filter(|text| labels::across(text).is_none()).take(20).max_by_key(fullness);
    // An empty board is all strokes. Its rows are those with the most in them between their gaps.
    let of_strokes = || {
        texts().filter(|text| !text.contains(['+', '=', ':'])).max_by_key(|text| {
            words(text).filter(|word| word.len() == 1).count() + usize::from(has_no_marks(text))
        })
    };
    let model = model.or_else(of_strokes).or(texts().next()).unwrap_or("");
    let keep = |line: &&Line| !is_stroke(&line.text) || may_be_row(&line.text, model, cells);
    let all: Vec<_> = lines.iter().filter(keep).collect();
    let mut sets = vec![(all.clone(), Standing::Plain)];
    let mut add = |fewer: Vec<&'a Line>, standing| {
        if !fewer.is_empty() && fewer.len() < all.len() {
            sets.push((fewer, standing));
        }
    };

    let (dashes, underscores) = (is_cells('-'), is_cells('_'));
    let is_rule = |text: &str| {
        is_stroke(text) && !(dashes && text.contains('-') || underscores && text.contains('_'))
    };
    let mut rows = all.clone();
    rows.retain(|line| !is_rule(&line.text));
    if marked().next().is_some() {
        add(rows.clone(), Standing::Doubtful);
    }
    // Spacing above and below, and the empty header that Markdown needs.
    let is_header = lines.len() == all.len() + 1 && lines.len() > 2 && !keep(&&lines[1]);
    let spacing = |line: &&&Line| line.text.trim().is_empty();
    let first = all.iter().take_while(spacing).count();
    let first = first.max(usize::from(is_header && has_no_marks(&lines[0].text)));
    let last = all.len() - all.iter().rev().take_while(spacing).count();
    let standing = if is_header { Standing::Doubtful } else { Standing::Spare };
    add(all[first.min(last)..last].to_vec(), standing);
    // Tall cells: between two borders, one line holds the marks and the rest only bars.
    let bands = lines.split(|line| is_rule(&line.text) || !keep(&line));
    let middles = bands.filter(|band| !band.is_empty()).map(|band| {
        let mut marked = band.iter().filter(|line| !has_no_marks(&line.text));
        Some(marked.next().unwrap_or(&band[0])).filter(|_| marked.next().is_none())
    });
    let middles: Vec<_> = middles.collect::<Option<_>>().unwrap_or_default();
    if middles.len() > 1 && middles.len() < rows.len() {
        add(middles, Standing::Doubtful);
    }
    sets
}

/// Every way to take the decoration off `lines`, the most thorough first within each set of rows.
pub(super) fn frames<'a>(lines: &'a [Line], cells: Option<&Cells>) -> Vec<Frame<'a>> {
    let mut frames = Vec::new();
    for (kept, standing) in without_borders(lines, cells) {
        let is_border =
            |line: &&Line| is_stroke(&line.text) && !kept.iter().any(|it| std::ptr::eq(*it, *line));
        let border = lines.iter().take(3).chain(lines.last()).find(is_border);
        // Up to two lines of labels above, and two below.
        let width = |line: &&Line| labels::across(&line.text);
        let above = kept.iter().take(2).map_while(width).count();
        let below = kept.iter().rev().take(2).map_while(width).count();
        for (above, below) in (0..=above).rev().flat_map(|a| (0..=below).rev().map(move |b| (a, b)))
        {
            let Some(body) = kept.get(above..kept.len() - below).filter(|body| !body.is_empty())
            else {
                continue;
            };
            let mut headings = kept[..above].iter().chain(&kept[kept.len() - below..]);
            let heading = headings.next().and_then(|line| Some((line.text.as_str(), width(line)?)));
            if headings.any(|line| width(line) != heading.map(|heading| heading.1)) {
                continue;
            }
            let rows: Vec<_> = body.iter().map(|line| line.text.as_str()).collect();
            let start = || rows[0].find('|').or_else(|| rows.iter().map(|row| indent(row)).min());
            let boxed = border.is_some_and(|border| Some(indent(&border.text)) >= start());
            let numbers = body.iter().map(|line| line.number).collect();
            let labelled = heading.is_some();
            add_sides(&mut frames, Frame { rows, numbers, heading, labelled, boxed, standing });
        }
    }
    frames
}

fn add_sides<'a>(frames: &mut Vec<Frame<'a>>, bare: Frame<'a>) {
    let left = labels::without_left(&bare.rows).filter(|_| bare.rows.len() > 1 || bare.labelled);
    let left = left.map(|(rows, margin)| {
        let shift = |(text, count): (&'a str, _)| {
            (margin.and_then(|at| text.get(at..)).unwrap_or(""), count)
        };
        Frame { rows, heading: bare.heading.map(shift), labelled: true, ..bare.clone() }
    });
    for frame in left.into_iter().chain([bare]) {
        if let Some(rows) = labels::without_right(&frame.rows) {
            frames.push(Frame { rows, labelled: true, ..frame.clone() });
        }
        frames.push(frame);
    }
}
