//! Boards in lists and arrays, whose brackets give their shape.

use inarow::Rules;

use super::frame::Row;
use super::grid::{Grid, Syntax};
use super::shape::{Form, refuse_planes};
use super::{Fit, Written};
use crate::lex::brackets::{self, Node, items, value};
use crate::lex::plain;
use crate::marks::{Alphabet, Cells, Symbol, whole_number};
use crate::names::quoted;
use crate::options::{ReadOptions, RuleOptions};
use crate::problem::{Place, Problem};
use crate::{problem, refuse};

/// A board that a program holds as an array, and that was never text.
#[derive(Clone)]
pub(crate) struct Array {
    pub shape: Vec<usize>,
    /// The spellings of the values that occur.
    pub marks: Vec<String>,
    /// An index into `marks` for each cell.
    pub cells: Vec<u8>,
}

/// Whether rows in one pair of brackets are a board each, because they are too unlikely as one.
fn are_boards(rows: usize, cols: usize, rules: &RuleOptions) -> bool {
    rows > 1 && rules.is_whole_board(cols) && Fit::of_shape(rows, cols, rules) < Fit::Plain
}

impl Array {
    pub(super) fn tokens(&self) -> impl Iterator<Item = &str> {
        self.cells.iter().map(|&cell| self.marks.get(usize::from(cell)).map_or("?", |it| it.trim()))
    }

    pub(super) fn grid(
        &self,
        alphabet: &Alphabet,
        rules: &RuleOptions,
    ) -> Result<(Grid, Form), Problem> {
        let shape = &self.shape[self.shape.iter().take_while(|&&side| side == 1).count()..];
        let (size, count) =
            (shape.iter().copied().try_fold(1, usize::checked_mul), self.cells.len());
        let (rows, form) = match *shape {
            _ if size != Some(count) || count == 0 => {
                refuse!(Shape, "an array of shape {:?} and {count} cells is no board", self.shape)
            }
            [] | [_] => (1, if self.shape.len() < 2 { Form::Flat } else { Form::Rows }),
            [layers, rows, _] if layers == rules.layers() => (layers * rows, Form::Rows),
            [rows, cols] if !are_boards(rows, cols, rules) => (rows, Form::Rows),
            _ => {
                let bits = self.tokens().map(bit).collect::<Option<Vec<_>>>();
                if let (&[a, b, c], Some(bits)) = (shape, bits) {
                    refuse_planes([a, b, c], &bits)?;
                }
                refuse!(Shape, "an array of shape {:?} holds more than one board", self.shape)
            }
        };
        let place = |at: usize| {
            let (row, cell) = (at / (count / rows) + 1, at % (count / rows) + 1);
            Place { row: Some(row).filter(|_| rows > 1), cell: Some(cell), ..Place::default() }
        };
        Ok((Grid::of_tokens(self.tokens(), rows, alphabet, place), form))
    }
}

fn bit(token: &str) -> Option<bool> {
    match token {
        "True" | "true" | "False" | "false" => Some(token.len() == 4),
        _ => {
            whole_number(token).filter(|number| (0..=1).contains(number)).map(|number| number == 1)
        }
    }
}

/// Whether the items of a list are strings that each hold a row, rather than cells.
fn holds_strings(inside: &str, cells: Option<&Cells>) -> bool {
    let is_row = |(index, item)| match value(item) {
        Node::Text(text)
            if !text.contains(' ') && cells.is_some_and(|cells| cells.code(&text).is_some()) =>
        {
            false
        }
        Node::Text(text) if text.chars().nth(1).is_some() => match Symbol::of(&text) {
            Symbol::Number => {
                whole_number(&text).is_none_or(|n| n != index as i64 && n != index as i64 + 1)
            }
            symbol => symbol == Symbol::Unknown || symbol.is_number() && text.ends_with('.'),
        },
        _ => false,
    };
    // A few strange words among many cells are slips, not rows.
    items(inside).all(|item| matches!(value(item), Node::Text(_)))
        && 3 * items(inside).enumerate().filter(|&item| is_row(item)).count()
            >= items(inside).count().max(1)
}

/// Whether a list's items are a flat board each, rather than the rows of one.
fn holds_flat_boards(inside: &str, rules: &RuleOptions) -> bool {
    let length = |item| match value(item) {
        Node::List(cells) => items(cells).count(),
        // Spaces between marks show a row.
        Node::Text(text) if text.trim().chars().skip(1).step_by(2).all(|c| c == ' ') => 0,
        _ => brackets::scalar(item).chars().count(),
    };
    let mut lengths = Vec::from_iter(items(inside).take(15).map(length));
    lengths.sort_unstable();
    let rows = items(inside).take(Rules::MAX_SIDE + 1).count();
    rows > Rules::MAX_SIDE || are_boards(rows, lengths[lengths.len() / 2], rules)
}

/// Refuses lists three deep that are one-hot planes.
fn refuse_listed_planes(inside: &str) -> Result<(), Problem> {
    fn lists(inside: &str) -> impl Iterator<Item = Option<&str>> {
        items(inside)
            .map(|item| if let Node::List(inside) = value(item) { Some(inside) } else { None })
    }
    let read = || {
        let (mut bits, mut shape) = (Vec::new(), [0; 3]);
        for plane in lists(inside) {
            (shape[0], shape[1]) = (shape[0] + 1, 0);
            for row in lists(plane?) {
                let start = bits.len();
                items(row?).try_for_each(|item| bit(item).map(|bit| bits.push(bit)))?;
                (shape[1], shape[2]) = (shape[1] + 1, bits.len() - start);
            }
        }
        (shape.iter().product::<usize>() == bits.len() && !bits.is_empty()).then_some((shape, bits))
    };
    read().map_or(Ok(()), |(shape, bits)| refuse_planes(shape, &bits))
}

/// Whether the inside of a list holds several boards, rather than the parts of one.
pub(crate) fn holds_boards(inside: &str, options: &ReadOptions) -> bool {
    let cells = options.cells.as_ref();
    match items(inside).next().map(value) {
        _ if super::layers::listed(inside, &options.rules).is_some() => false,
        Some(Node::List(row)) => match items(row).next().map(value) {
            Some(Node::List(_) | Node::Object(_)) => {
                cells.is_some() || refuse_listed_planes(inside).is_ok()
            }
            _ => {
                holds_strings(row, cells) && items(row).all(|item| item.len() > 2)
                    || holds_flat_boards(inside, &options.rules)
            }
        },
        Some(Node::Text(text)) => {
            text.contains(['/', '\n'])
                || holds_strings(inside, cells) && holds_flat_boards(inside, &options.rules)
        }
        other => matches!(other, Some(Node::Object(_))),
    }
}

/// The rows in the inside of a list that is one board.
pub(super) fn written(
    number: u64,
    inside: &str,
    cells: Option<&Cells>,
) -> Result<Written<'static>, Problem> {
    let row = |text: &str| Row { number, text: text.into() };
    let all = items(inside).take(Rules::MAX_SIDE + 1);
    let (rows, syntax, form) = if items(inside).any(|item| matches!(value(item), Node::List(_))) {
        refuse_listed_planes(inside)?;
        let rows = all.map(|item| match value(item) {
            Node::List(cells) => Ok(row(cells)),
            _ => Err(problem!(Syntax, "{} stands where a row should", quoted(item))),
        });
        (rows.collect::<Result<_, _>>()?, Syntax::Lists, Form::FirstRows)
    } else if holds_strings(inside, cells) {
        (
            all.map(|item| row(&plain(&brackets::scalar(item)))).collect(),
            Syntax::Lines,
            Form::FirstRows,
        )
    } else {
        (vec![row(inside)], Syntax::Lists, Form::Flat)
    };
    Ok(Written { rows: rows.into(), syntax, form })
}
