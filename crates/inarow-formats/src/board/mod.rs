//! The text of one board to a [`Board`], and how well it fitted.

mod frame;
mod grid;
mod layers;
mod nested;
mod shape;
mod split;
mod ultimate;

use std::borrow::Cow;

use inarow::{Board, Rules};

use crate::lex::brackets::{self, Node};
use crate::lex::prose::hides_row;
use crate::lex::{Line, is_separator, plain, unquoted, words};
use crate::marks::{Alphabet, Ballot, Cells, Symbol};
use crate::names::quoted;
use crate::options::{ReadOptions, RuleOptions};
use crate::problem::{Hint, Notes, Place, Problem, ProblemKind};
use crate::{problem, refuse};
pub(crate) use frame::Row;
use grid::{Grid, GridReader, Syntax};
pub(crate) use nested::{Array, holds_boards};
use shape::Form;
use split::Split;

/// A grid has at most two lines a row, and a few more for labels.
pub(crate) const MOST_LINES: usize = 2 * Rules::MAX_SIDE + 8;
/// With no more slips than this, a text still shows what it was meant to be.
const FEW_SLIPS: usize = 2;

/// A board as it was cut out of its input.
#[derive(Clone)]
pub(crate) enum BoardText {
    /// A line, a field, a string or a list.
    Whole(String),
    Lines(Piece),
    /// A cell in each field of a table, with its column from 0.
    Fields(Vec<(usize, String)>),
    Array(Array),
    /// The layers of a 3-D board, each written as a board.
    Layers(Vec<BoardText>),
}

/// The lines of one grid.
#[derive(Clone, Default)]
pub(crate) struct Piece {
    pub rows: Vec<Row>,
    /// The skipped lines that touch it.
    pub beside: Vec<Line>,
    /// The two sides that a line above it gives.
    pub sides: Option<[usize; 2]>,
    /// It is all that the input holds, so the size that the user gave may add to it.
    pub is_alone: bool,
    /// The shape of the input's other grids.
    pub usual_shape: Option<(usize, usize)>,
}

/// How strongly a text shows that it was cut rightly.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Fit {
    #[default]
    None,
    /// Only k allows its shape, which is absurdly thin.
    Thin,
    Plain,
    /// Labels, borders, a header or a count bear it out.
    Shown,
}

impl Fit {
    fn of_shape(rows: usize, cols: usize, rules: &RuleOptions) -> Self {
        match (rules.expects(rows, cols), rules.allows_any_shape() && rows > 1) {
            (true, _) => Self::Plain,
            (_, true) if rows > 2 && rows <= 4 * cols && cols < 4 * rows => Self::Plain,
            (_, true) => Self::Thin,
            _ => Self::None,
        }
    }
}

/// What came of reading a board.
pub(crate) struct Attempt {
    pub board: Result<Board, Problem>,
    /// It may fit though it has a slip.
    pub fit: Fit,
    /// Its shape, if it was written in rows.
    pub shape: Option<(usize, usize)>,
}

struct Written<'a> {
    rows: Cow<'a, [Row]>,
    syntax: Syntax,
    form: Form,
}

impl Written<'_> {
    /// A board held in one string: a list, rows between slashes or line ends, or else one line.
    fn of_whole(number: u64, text: &str, cells: Option<&Cells>) -> Result<Self, Problem> {
        if brackets::start(text, cells) == Some(0) {
            brackets::check_brackets(text)?;
            return match brackets::value(text.trim()) {
                Node::List(inside) => nested::written(number, inside, cells),
                _ => refuse!(Format, "{} is not a board", quoted(text)),
            };
        }
        let text = text.replace("\\n", "\n");
        let rows_of = |parts: &mut dyn Iterator<Item = &str>| {
            Vec::from_iter(parts.take(MOST_LINES).map(|part| Row { number, text: plain(part) }))
        };
        let (rows, syntax, form) = if text.contains('/') {
            let line = plain(&text);
            let line = if line.contains(['"', '\'']) { unquoted(&line) } else { &line };
            (rows_of(&mut line.split('/')), Syntax::Slashed, Form::FirstRows)
        } else if text.trim_matches('\n').contains('\n') {
            (rows_of(&mut text.trim_matches('\n').split('\n')), Syntax::Lines, Form::FirstRows)
        } else {
            let line = plain(text.trim_matches('\n'));
            match rows_apart(&line, cells) {
                Some(parts) => (rows_of(&mut parts.into_iter()), Syntax::Slashed, Form::Groups),
                None => (vec![Row { number, text: line }], Syntax::Lines, Form::Flat),
            }
        };
        Ok(Self { rows: rows.into(), syntax, form })
    }
}

/// The rows of a board that stand side by side, as in `XO. .X. O..` or `1,2,0;0,1,0;2,0,0`.
fn rows_apart<'a>(line: &'a str, cells: Option<&Cells>) -> Option<Vec<&'a str>> {
    let is_run = |part: &&str| match Symbol::of(unquoted(part)) {
        _ if cells.is_some_and(|cells| cells.code(unquoted(part)).is_some()) => false,
        Symbol::Unknown => true,
        _ => part.len() > 2 && part.bytes().all(|byte| b"012".contains(&byte)),
    };
    // Between bars, `_X_` is an underlined cell.
    let parts_rows = |&c: &char| line.contains(c) && !(c == '|' && line.contains("_|_"));
    [';', '|', ',', ' '].into_iter().filter(parts_rows).find_map(|separator| {
        let inside = line.trim_matches(separator);
        let mut parts: Vec<_> = inside.split(separator).take(Rules::MAX_SIDE + 1).collect();
        let same = |parts: &[&str], width: fn(&str) -> usize| {
            width(parts[0]) > 1 && parts.iter().all(|part| width(part) == width(parts[0]))
        };
        let length = |part: &str| part.chars().count();
        if !same(&parts, length) {
            parts.iter_mut().for_each(|part| *part = unquoted(part));
        }
        let marks =
            |part: &str| part.split(is_separator).map(|word| Split::Marks.count(word)).sum();
        let even = same(&parts, length) || same(&parts, marks);
        (parts.len() > 1 && even && parts.iter().any(is_run)).then_some(parts)
    })
}

impl BoardText {
    fn written(&self, line: u64, cells: Option<&Cells>) -> Result<Written<'_>, Problem> {
        match self {
            Self::Lines(Piece { rows, is_alone, beside, .. }) => {
                let form =
                    if *is_alone && beside.is_empty() { Form::FirstRows } else { Form::Rows };
                Ok(Written { rows: rows.into(), syntax: Syntax::Lines, form })
            }
            Self::Whole(text) => Written::of_whole(line, text, cells),
            Self::Fields(_) | Self::Array(_) | Self::Layers(_) => {
                refuse!(Format, "these cells were never text")
            }
        }
    }

    pub fn bytes(&self) -> usize {
        match self {
            Self::Whole(text) => text.len(),
            Self::Lines(piece) => piece.rows.iter().map(|row| row.text.len()).sum(),
            Self::Fields(fields) => fields.len(),
            Self::Array(array) => array.cells.len(),
            Self::Layers(layers) => layers.iter().map(Self::bytes).sum(),
        }
    }

    /// Casts its vote for an alphabet.
    pub fn vote(&self, ballot: &mut Ballot) {
        if let Self::Whole(text) = self
            && let Some(layers) = layers::nested(text)
        {
            return layers.for_each(|layer| Self::Whole(layer.into()).vote(ballot));
        }
        match (self, self.written(0, None)) {
            (Self::Layers(layers), _) => layers.iter().for_each(|layer| layer.vote(ballot)),
            (Self::Fields(fields), _) => ballot.add_cells(fields.iter().map(|field| &field.1)),
            (Self::Array(array), _) => ballot.add_cells(array.tokens()),
            (_, Ok(Written { rows, syntax: Syntax::Lists, .. })) => {
                let items = rows.iter().flat_map(|row| brackets::items(&row.text));
                ballot.add_cells(items.map(brackets::scalar));
            }
            (_, Ok(Written { rows, syntax, .. })) => {
                let is_framed = syntax == Syntax::Lines && rows.len() > 1;
                let frame = is_framed.then(|| frame::frames(&rows, None).into_iter().next());
                let frame = frame.flatten().unwrap_or_else(|| frame::Frame::of(rows.iter()));
                let has_blank = frame.any(|text| {
                    let text = text.trim_end().trim_end_matches([',', ';']);
                    text.contains([',', ';'])
                        && text.split([',', ';']).any(|it| it.trim().is_empty())
                });
                let blank = has_blank.then_some("");
                ballot.add_words(frame.rows.iter().flat_map(|text| words(text)).chain(blank));
            }
            (_, Err(_)) => {}
        }
    }

    /// `rules` are the user's `options`, with what the board's own record states.
    pub fn read(
        &self,
        line: u64,
        alphabet: &Alphabet,
        options: &ReadOptions,
        rules: &RuleOptions,
        notes: &mut Notes,
    ) -> Attempt {
        if let Some(layers) = self.layers(rules) {
            return layers::read(&layers, line, alphabet, options, rules, notes);
        }
        let failed = |problem| Attempt { board: Err(problem), fit: Fit::None, shape: None };
        let (mut grid, form) = match self.grid(line, alphabet, rules) {
            // A record's own size is that of its board, so only the user's adds to a board.
            Ok((grid, Form::FirstRows))
                if options.rules.size().is_none() || rules.layers() > 1 || rules.is_ultimate() =>
            {
                (grid, Form::Rows)
            }
            Ok(found) => found,
            // Lines that are a grid in two ways are no less a grid.
            Err(problem)
                if problem.kind() == ProblemKind::Ambiguous && problem.hints() != [Hint::Rules] =>
            {
                let fit = if matches!(self, Self::Lines(_)) { Fit::Shown } else { Fit::None };
                return Attempt { fit, ..failed(problem) };
            }
            Err(problem) => return failed(problem),
        };
        let (size, remarks, is_filled) = ((grid.rows, grid.cols), grid.remarks, grid.is_filled);
        let (fit, slip) = (self.fit(&grid, rules), grid.slip.take());
        if let Some(slip) = slip {
            let is_columns =
                |row: &Row| row.text.bytes().all(|byte| b"0123456789, ".contains(&byte));
            let is_game =
                size.0 == 1 && self.written(line, None).is_ok_and(|it| is_columns(&it.rows[0]));
            let slip = if is_game { slip.with_hint(Hint::Replay) } else { slip };
            let is_near = grid.strangers + grid.uneven_rows <= FEW_SLIPS
                && (form == Form::Flat || rules.resolve(size.0, size.1).is_ok());
            let fit = if is_near { fit.min(Fit::Plain) } else { Fit::None };
            return Attempt {
                fit,
                shape: Some(size).filter(|_| form != Form::Flat),
                ..failed(slip)
            };
        }
        let (board, has_rows) = match shape::board(grid, form, rules, options.order, notes) {
            Ok(found) => found,
            Err(problem) => return failed(problem),
        };
        let shape = Some((board.rules().sheet_rows(), board.rules().cols())).filter(|_| has_rows);
        if let Self::Lines(piece) = self
            && let Err(problem) = piece.check(&board, size, is_filled, alphabet, rules)
        {
            return Attempt { fit, shape, ..failed(problem) };
        }
        remarks.tell(notes);
        if is_filled {
            notes.once("short rows", || problem!(Assumed, "short rows are filled on the right"));
        }
        Attempt { board: Ok(board), fit: fit.max(Fit::Thin), shape }
    }

    fn grid(
        &self,
        line: u64,
        alphabet: &Alphabet,
        rules: &RuleOptions,
    ) -> Result<(Grid, Form), Problem> {
        match self {
            Self::Fields(fields) => {
                let place =
                    |at: usize| Place { column: Some(fields[at].0 + 1), ..Place::default() };
                let tokens = fields.iter().map(|field| field.1.as_str());
                Ok((Grid::of_tokens(tokens, 1, alphabet, place), Form::Flat))
            }
            Self::Array(array) => array.grid(alphabet, rules),
            _ => {
                let Written { rows, syntax, form } = self.written(line, alphabet.own.as_ref())?;
                if rows.len() >= MOST_LINES {
                    refuse!(Limit, "the board has more than the limit of {} rows", Rules::MAX_SIDE);
                }
                let rows = rules
                    .is_ultimate()
                    .then(|| ultimate::without_bars(&rows))
                    .flatten()
                    .map_or(rows, Cow::Owned);
                let grid = GridReader { alphabet, rules, syntax }.read(&rows)?;
                let is_flat = grid.rows == 1 && syntax == Syntax::Lines;
                Ok((grid, if is_flat { Form::Flat } else { form }))
            }
        }
    }

    fn fit(&self, grid: &Grid, rules: &RuleOptions) -> Fit {
        let is_piece = matches!(self, Self::Lines(_));
        match Fit::of_shape(grid.rows, grid.cols, rules) {
            _ if grid.rows == 1 && !is_piece && rules.is_whole_board(grid.cols) => Fit::Plain,
            Fit::None => Fit::None,
            _ if !is_piece => Fit::Plain,
            Fit::Thin => Fit::Thin,
            _ if grid.is_drawn || grid.is_spaced && rules.expects(grid.rows, grid.cols) => {
                Fit::Shown
            }
            fit => fit,
        }
    }
}

impl Piece {
    /// Refuses a grid of this `size` that may be only a part of one, or not what its heading says.
    fn check(
        &self,
        board: &Board,
        (rows, cols): (usize, usize),
        is_filled: bool,
        alphabet: &Alphabet,
        rules: &RuleOptions,
    ) -> Result<(), Problem> {
        let is_expected = rules.expects(rows, cols);
        let is_certain =
            is_expected && (rules.size().is_some() || rows == cols && rules.k.is_none());
        let is_mark = |token: &str| !token.trim().is_empty() && alphabet.code(token).is_some();
        let shape = (board.rules().sheet_rows(), board.rules().cols());
        if let Some(line) =
            self.beside.iter().find(|it| !is_certain && hides_row(&it.text, cols, is_mark))
        {
            let mend = "put the row alone on its line, or an empty line beside the grid";
            let problem =
                problem!(Ambiguous, "{} may be a row of the grid; {mend}", quoted(&line.text));
            return Err(problem.on_line(line.number));
        } else if let Some([a, b]) =
            self.sides.filter(|&it| it != [rows, cols] && it != [cols, rows])
        {
            refuse!(Shape, "the line above says {a} by {b}, but the board is {rows}×{cols}");
        } else if !is_expected && self.usual_shape.map_or(rows == 1, |usual| usual != shape) {
            refuse!(
                Ambiguous[Hint::Size],
                "this is {rows}×{cols}, so it may be only a part of a grid"
            );
        } else if is_filled && !self.is_alone {
            refuse!(Shape, "a row is short; write each empty cell as a dot");
        }
        Ok(())
    }
}
