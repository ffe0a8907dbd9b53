//! A 3-D board whose layers are each written as a board.

use std::borrow::Cow;

use inarow::Board;

use super::{Attempt, BoardText, Fit};
use crate::lex::brackets::{self, Node, items, value};
use crate::marks::Alphabet;
use crate::names::counted;
use crate::options::{ReadOptions, RuleOptions};
use crate::problem::{Notes, Problem};
use crate::refuse;

/// The items of a list, if they are as many as the layers, and too long to be rows of the sheet.
pub(super) fn listed<'a>(inside: &'a str, rules: &RuleOptions) -> Option<Vec<&'a str>> {
    let parts = Vec::from_iter(items(inside).take(rules.layers() + 1));
    let is_layer = |part: &&str| match value(part) {
        Node::List(rows) => {
            let is_row =
                |row| matches!(value(row), Node::List(_)) || brackets::scalar(row).len() > 2;
            items(rows).all(is_row) || rules.of_layer().is_whole_board(items(rows).count())
        }
        Node::Text(text) => {
            text.contains(['/', '\n']) && !rules.is_whole_board(text.replace(['/', '\n'], "").len())
        }
        _ => false,
    };
    (rules.layers() > 1 && parts.len() == rules.layers() && parts.iter().all(is_layer))
        .then_some(parts)
}

/// The items of a list that is just three deep.
pub(super) fn nested(text: &str) -> Option<impl Iterator<Item = &str>> {
    let inside = |text| if let Node::List(inside) = value(text) { Some(inside) } else { None };
    let first = |text| items(inside(text)?).next();
    let cell = first(first(first(text.trim())?)?)?;
    inside(cell).is_none().then(|| inside(text.trim()).map(items)).flatten()
}

impl BoardText {
    /// The layers, if they are written apart: as grids, in a list, or in a string with empty lines in it.
    pub(super) fn layers(&self, rules: &RuleOptions) -> Option<Cow<'_, [Self]>> {
        let text = match self {
            Self::Layers(layers) => return Some(layers.into()),
            Self::Whole(text) if rules.layers() > 1 => text.trim(),
            _ => return None,
        };
        let parts = match value(text) {
            Node::List(inside) => {
                listed(inside, rules)?.into_iter().map(brackets::scalar).collect()
            }
            _ if text.contains("\n\n") => Vec::from_iter(text.split("\n\n").map(Cow::from)),
            _ => return None,
        };
        Some(parts.into_iter().map(|part| Self::Whole(part.into_owned())).collect())
    }
}

pub(super) fn read(
    layers: &[BoardText],
    line: u64,
    alphabet: &Alphabet,
    options: &ReadOptions,
    rules: &RuleOptions,
    notes: &mut Notes,
) -> Attempt {
    // With no size of its own among the options, no layer is filled out.
    let options = ReadOptions { rules: RuleOptions::default(), ..options.clone() };
    let attempts = Vec::from_iter(
        layers.iter().map(|it| it.read(line, alphabet, &options, &rules.of_layer(), notes)),
    );
    let fit = if attempts.iter().all(|it| it.fit > Fit::None) { Fit::Shown } else { Fit::None };
    let board = attempts
        .into_iter()
        .map(|it| it.board)
        .collect::<Result<Vec<_>, _>>()
        .and_then(|it| stacked(&it, rules));
    let shape = board.as_ref().ok().map(|board| (board.rules().sheet_rows(), board.rules().cols()));
    Attempt { board, fit, shape }
}

fn stacked(layers: &[Board], options: &RuleOptions) -> Result<Board, Problem> {
    let size = |layer: &Board| (layer.rules().rows(), layer.rules().cols());
    if layers.len() != options.layers() {
        refuse!(
            Shape,
            "the board has {}, but the rules are for {}",
            counted(layers.len(), "layer"),
            options.layers()
        );
    } else if let Some(at) = layers.iter().position(|layer| size(layer) != size(&layers[0])) {
        refuse!(Shape, "layer {} is not the size of the first", at + 1);
    }
    let (rows, cols) = size(&layers[0]);
    let codes = Vec::from_iter(layers.iter().flat_map(Board::codes).copied());
    Board::from_codes(codes, options.resolve(layers.len() * rows, cols)?)
        .or_else(|error| refuse!(Shape, "{error}"))
}
