//! Items in text that is no table: a record a line, grids of several lines, and lists.

use std::collections::VecDeque;

use inarow::Rules;

use super::asides::{self, Asides};
use super::{Item, Payload, object};
use crate::board::{BoardText, MOST_LINES, Piece, Row};
use crate::game::{self, GameText};
use crate::lex::brackets::Cursor;
use crate::lex::{Kind, Line, labels, plain, words};
use crate::names::quoted;
use crate::options::ReadOptions;
use crate::problem;
use crate::problem::Notes;
use crate::record::Subject;
use crate::source::{MAX_RECORD_BYTES, Source};

/// Where one board ends and the next begins. Under any cut, a list or rows with slashes are a board.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) enum Cut {
    /// At every line.
    #[default]
    Lines,
    /// At prose, or after more than `gap` empty lines.
    Grids { gap: usize },
    /// At prose, an empty line or a rule.
    Rules,
    /// After so many rows.
    Stacked { rows: usize },
    /// After as many grids as a 3-D board has layers.
    Layers,
}

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Layout {
    pub cut: Cut,
    /// A line of spaces is a row of blank cells.
    pub spaces_are_rows: bool,
    /// Empty cells are dots, and so are no dashes or spaces.
    pub is_dotted: bool,
    /// The characters in a row, if one has been seen.
    pub row_length: Option<usize>,
    /// The shape that most grids have, if there are several.
    pub usual_shape: Option<(usize, usize)>,
}

impl Layout {
    /// Whether a line is drawn between rows or boards, and cannot be cells.
    pub fn is_rule(&self, line: &Line) -> bool {
        let is_unlike_rows =
            || self.row_length.is_some_and(|it| it != line.text.trim().chars().count());
        line.kind == Kind::Stroke
            && (self.is_dotted
                || line.text.contains(|c| !"-_| ".contains(c))
                || line.text.contains("--|")
                || is_unlike_rows())
    }

    pub(super) fn is_gap(&self, line: &Line) -> bool {
        match line.kind {
            Kind::Empty => true,
            Kind::Spaces if self.cut == Cut::Lines => self.is_dotted || line.text.len() < 9,
            Kind::Spaces => !self.spaces_are_rows,
            _ => matches!(self.cut, Cut::Lines | Cut::Rules) && self.is_rule(line),
        }
    }

    pub(super) fn numbers_a_layer(&self, line: &Line) -> bool {
        self.cut == Cut::Layers && layer_number(line).is_some()
    }

    fn is_in_grid(&self, line: &Line) -> bool {
        let is_row = matches!(line.kind, Kind::Cells | Kind::Stroke | Kind::Spaces);
        let is_listed_row =
            || object::flat_list_length(line).is_some_and(|it| Rules::by_cell_count(it).is_none());
        self.cut != Cut::Lines && !self.is_gap(line) && (is_row || is_listed_row())
    }
}

/// The count of boards or the board's size that `line` gives, as contests do, if it is unlike the row
/// that comes `next`.
pub(crate) fn heading(line: &Line, next: &Line) -> Option<Vec<usize>> {
    let text = line.text.trim_matches(' ').trim_end_matches(['.', ':', ')']);
    let number =
        |word: &str| word.parse().ok().filter(|_| word.len() < 7 && !word.starts_with('0'));
    let numbers = text.split(' ').take(3).map(number).collect::<Option<Vec<usize>>>()?;
    let (row, is_marks) =
        (next.text.trim(), |it: &str| it.bytes().all(|byte| b"012".contains(&byte)));
    // A row of blank cells shows only its label.
    let is_label = |number: usize| {
        let (label, cells) = row.split_once(' ').unwrap_or((row, ""));
        label.parse().is_ok_and(|it| number.abs_diff(it) == 1)
            && !cells.contains(|c: char| c == '.' || c.is_numeric())
    };
    let is_unlike = match numbers[..] {
        [count] => {
            let is_like_row = row.len() == text.len() && row.bytes().all(|it| it.is_ascii_digit());
            let are_both_marks = count > 9 && is_marks(text) && is_marks(row);
            !(is_like_row || are_both_marks || is_label(count))
        }
        [_, _] => words(row).count() != 2 && numbers != [1, 2],
        _ => false,
    };
    (is_unlike && labels::across(text) < Some(3)).then_some(numbers)
}

#[derive(Clone, Default)]
pub(crate) struct Text {
    pub layout: Layout,
    lists: Cursor,
    /// The list that is being walked takes several lines.
    list_is_tall: bool,
    asides: Asides,
    ready: VecDeque<Item>,
}

impl Text {
    pub fn new(layout: Layout) -> Self {
        Self { layout, ..Self::default() }
    }

    /// Whether the next item will begin on a line that is still unread.
    pub fn is_between_lines(&self) -> bool {
        self.lists.is_done() && self.ready.is_empty()
    }

    /// Whether the last record stood on one line.
    pub fn follows_a_line(&self) -> bool {
        self.asides.after_grid == Some(false)
    }

    pub fn next(
        &mut self,
        source: &mut Source<'_>,
        subject: Subject,
        options: &ReadOptions,
        notes: &mut Notes,
    ) -> Option<Item> {
        while self.ready.is_empty() {
            if let Some((line, text)) =
                self.lists.next(|it| object::collection(it, subject, options))
            {
                let item = object::item(line, text, subject, options);
                let is_tall = self.list_is_tall && subject == Subject::Boards;
                let below = self.below(is_tall && self.lists.is_done(), source, notes);
                self.add(item, is_tall, &below, source, options, notes);
                continue;
            }
            match source.next_line() {
                Some(Ok(line)) => self.take_line(line, source, subject, options, notes),
                Some(Err(problem)) => self.ready.push_back(Item::failed(problem)),
                None => {
                    self.asides.settle(false, &mut self.ready, notes);
                    break;
                }
            }
        }
        self.ready.pop_front()
    }

    fn take_line(
        &mut self,
        line: Line,
        source: &mut Source<'_>,
        subject: Subject,
        options: &ReadOptions,
        notes: &mut Notes,
    ) {
        let is_game = subject == Subject::Games;
        let item = match line.kind {
            Kind::Empty | Kind::Spaces if is_game => return,
            _ if !is_game && self.layout.is_gap(&line) => return,
            _ if self.layout.numbers_a_layer(&line) => return self.asides.last = Some(line),
            _ if self.layout.is_in_grid(&line) => {
                return self.take_grid(line, source, options, notes);
            }
            Kind::List(start) if !(is_game && game::opens_with_comment(&line.text)) => {
                match object::gather(source, &line, start) {
                    Ok(text) => {
                        self.list_is_tall = text.contains('\n');
                        let is_one = is_game && game::is_pairs(&text);
                        self.lists = Cursor::new(
                            line.number,
                            if is_one { format!("[{text}]") } else { text },
                        );
                        return;
                    }
                    Err(problem) => Item::new(line.number, Err(problem)),
                }
            }
            Kind::Remark => return self.asides.add(line, &mut self.ready, notes),
            _ if is_game && is_move_a_line(&line, source, options) => {
                while source.next_line_if(|it| game::is_number_pair(&it.text)).is_some() {}
                let mend = "put a game's moves on one line, as in 1,1 0,2";
                let problem = problem!(
                    Ambiguous,
                    "each of these lines may be a game, or a row and a column; {mend}"
                );
                Item::new(line.number, Err(problem))
            }
            _ if is_game => {
                let (number, (extra, text)) = (line.number, GameText::cut(line, source));
                Item { extra, ..Item::new(number, text.map(Payload::Game)) }
            }
            Kind::Prose => return self.asides.add(line, &mut self.ready, notes),
            _ => Item {
                lines: usize::from(line.kind != Kind::Spaces),
                ..Item::whole(line.number, subject, line.text.to_string())
            },
        };
        self.add(item, false, &[], source, options, notes);
    }

    fn take_grid(
        &mut self,
        mut first: Line,
        source: &mut Source<'_>,
        options: &ReadOptions,
        notes: &mut Notes,
    ) {
        let is_row = |line: &Line| !line.is_filler() && line.kind != Kind::Stroke;
        let next =
            (0..8).find_map(|at| source.line_ahead(at)?.ok().filter(|it| is_row(it)).cloned());
        let numbers = next.and_then(|next| heading(&first, &next));
        if numbers.is_some() {
            let note = problem!(Skipped, "{} is taken for a count or a size", quoted(&first.text));
            notes.once("heading", || note.on_line(first.number));
            let Some(row) = source.next_line_if(|line| self.layout.is_in_grid(line)) else {
                return;
            };
            first = row;
        }
        let above = self.asides.last.take().filter(|line| line.number + 1 == first.number);
        if self.layout.cut == Cut::Layers {
            let item = self.gather_layers(first, above, source, options.rules.layers());
            let below = self.below(true, source, notes);
            return self.add(item, true, &below, source, options, notes);
        }
        let (number, lines) = (first.number, self.gather(first, source));
        let lines = match lines {
            Some(mut lines)
                if lines.len() == 1
                    && options.rules.rows != Some(1)
                    && is_decoration(&lines[0]) =>
            {
                return self.asides.add(lines.remove(0), &mut self.ready, notes);
            }
            Some(lines) => lines,
            None => {
                let limit = problem!(Limit, "the grid is past the limit of 4096 rows or of 64 MiB");
                return self.add(Item::new(number, Err(limit)), true, &[], source, options, notes);
            }
        };
        let below = self.below(true, source, notes);
        let is_whole =
            lines[lines.len() - 1].number - number < lines.len() as u64 && numbers.is_none();
        let touching = above.into_iter().chain(below.first().cloned());
        let piece = Piece {
            rows: Vec::from_iter(
                lines.iter().map(|it| Row { number: it.number, text: plain(&it.text) }),
            ),
            beside: Vec::from_iter(
                touching.filter(|line| !line.is_filler() || line.text.starts_with('#')),
            ),
            sides: numbers.and_then(|numbers| numbers.try_into().ok()),
            is_alone: is_whole
                && self.asides.after_grid.is_none()
                && source.line_ahead(0).is_none(),
            usual_shape: self.layout.usual_shape,
        };
        let item = Item::new(number, Ok(Payload::Board(BoardText::Lines(piece))));
        let lines = lines.iter().filter(|line| line.kind != Kind::Spaces).count();
        self.add(Item { lines, ..item }, true, &below, source, options, notes);
    }

    /// So many grids, with nothing between them but empty lines and captions that number them in order.
    fn gather_layers(
        &self,
        first: Line,
        above: Option<Line>,
        source: &mut Source<'_>,
        count: usize,
    ) -> Item {
        let (number, mut layers, mut total) = (first.number, Vec::new(), 0);
        let (mut next, base) = (Some(first), above.as_ref().and_then(layer_number).unwrap_or(1));
        let mut is_in_order = true;
        while let Some(lines) = next.take().and_then(|first| self.gather(first, source)) {
            let rows = Vec::from_iter(
                lines.iter().map(|it| Row { number: it.number, text: plain(&it.text) }),
            );
            total += rows.len();
            layers.push(BoardText::Lines(Piece { rows, ..Piece::default() }));
            while layers.len() < count
                && let Some(line) =
                    source.next_line_if(|it| self.layout.is_gap(it) || layer_number(it).is_some())
            {
                is_in_order &=
                    layer_number(&line).is_none_or(|it| base <= 1 && it == base + layers.len());
            }
            next = (layers.len() < count)
                .then(|| source.next_line_if(|it| self.layout.is_in_grid(it)))
                .flatten();
        }
        let disorder =
            || problem!(Ambiguous, "the layers are not numbered in order from the first");
        let payload =
            is_in_order.then_some(Payload::Board(BoardText::Layers(layers))).ok_or_else(disorder);
        Item { lines: total, ..Item::new(number, payload) }
    }

    /// The lines of the grid that begins with `first`; `None` if they are too many to keep.
    fn gather(&self, first: Line, source: &mut Source<'_>) -> Option<Vec<Line>> {
        let (most_gap, most_rows) = match self.layout.cut {
            Cut::Grids { gap } => (gap, usize::MAX),
            Cut::Stacked { rows } => (0, rows),
            _ => (0, usize::MAX),
        };
        let (mut bytes, mut lines) = (first.text.len(), Some(vec![first]));
        for count in 1..most_rows {
            let mut ahead = |at| source.line_ahead(at).and_then(Result::ok).cloned();
            let gap = (0..most_gap)
                .take_while(|&at| ahead(at).is_some_and(|it| self.layout.is_gap(&it)))
                .count();
            let Some(line) = ahead(gap).filter(|line| self.layout.is_in_grid(line)) else { break };
            (0..=gap).for_each(|_| drop(source.next_line()));
            bytes += line.text.len();
            lines = lines.filter(|_| count < MOST_LINES && bytes <= MAX_RECORD_BYTES);
            lines.iter_mut().for_each(|lines| lines.push(line.clone()));
        }
        lines
    }

    fn below(&self, is_grid: bool, source: &mut Source<'_>, notes: &mut Notes) -> Vec<Line> {
        if is_grid { asides::take_below(source, &self.layout, notes) } else { Vec::new() }
    }

    fn add(
        &mut self,
        mut item: Item,
        is_grid: bool,
        below: &[Line],
        source: &mut Source<'_>,
        options: &ReadOptions,
        notes: &mut Notes,
    ) {
        self.asides.settle(is_grid, &mut self.ready, notes);
        let is_last = !below.is_empty() && source.line_ahead(0).is_none();
        self.asides.attach(&mut item, below, is_last, &options.rules);
        self.asides.last = below.last().cloned();
        self.ready.push_back(item);
    }
}

/// Whether this line and the next are each two numbers, which without gravity may name one cell.
fn is_move_a_line(line: &Line, source: &mut Source<'_>, options: &ReadOptions) -> bool {
    game::is_number_pair(&line.text)
        && options.rules.resolve_without_board().is_ok_and(|rules| !rules.gravity())
        && matches!(source.line_ahead(0), Some(Ok(next)) if game::is_number_pair(&next.text))
}

/// Whether a line is a border or labels, with no grid to belong to.
fn is_decoration(line: &Line) -> bool {
    line.kind == Kind::Stroke || labels::across(&line.text).is_some()
}

/// The number in a caption such as `Layer 2` or `z = 0:`.
fn layer_number(line: &Line) -> Option<usize> {
    let text = line.text.trim_matches(|c: char| !c.is_alphanumeric()).to_ascii_lowercase();
    let rest = ["layer", "level", "plane", "floor", "board", "z"]
        .into_iter()
        .find_map(|word| text.strip_prefix(word))?;
    rest.trim_start_matches([' ', '=', ':']).parse().ok()
}
