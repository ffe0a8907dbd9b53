//! Boards that a program holds as arrays.

use inarow::batch::{self, Codes};
use inarow::{Board, Rules};
use inarow_formats::{
    Hint, Problem, RuleOptions, fits_only_minus_one_as_empty, problem, refuse, size_name,
};

/// A value that means the same on any board, as long as all of that board's values share a coding. A
/// front end may judge such a board without the reader.
#[derive(Clone, Copy, Debug)]
pub struct PlainMark {
    /// The value as JSON.
    pub json: &'static str,
    /// 0 for empty, 1 for X, 2 for O.
    pub code: u8,
    /// The codings that have it, a bit each: letters; 0, 1 and 2; and 0, 1 and -1.
    pub codings: u8,
}

const fn mark(json: &'static str, code: u8, codings: u8) -> PlainMark {
    PlainMark { json, code, codings }
}

/// The values that programs most often keep in their cells.
pub const PLAIN_MARKS: [PlainMark; 14] = [
    mark("null", 0, 0b001),
    mark(r#""""#, 0, 0b001),
    mark(r#"" ""#, 0, 0b001),
    mark(r#"".""#, 0, 0b001),
    mark(r#""-""#, 0, 0b001),
    mark(r#""_""#, 0, 0b001),
    mark(r#""X""#, 1, 0b001),
    mark(r#""x""#, 1, 0b001),
    mark(r#""O""#, 2, 0b001),
    mark(r#""o""#, 2, 0b001),
    mark("0", 0, 0b110),
    mark("1", 1, 0b110),
    mark("2", 2, 0b010),
    mark("-1", 2, 0b100),
];

/// Whether the reader would take a board of these codes as it is, if all its values have these
/// [codings](PlainMark::codings).
#[inline]
pub fn is_plain(codings: u8, codes: &[u8]) -> bool {
    codings & 0b011 != 0 || codings != 0 && !fits_only_minus_one_as_empty(codes)
}

/// The rules for a list of `rows` lists of `cols` cells, or for a flat list if `rows` is `None`, where
/// that is plainly one whole board.
pub fn rules_for_grid(options: &RuleOptions, rows: Option<usize>, cols: usize) -> Option<Rules> {
    let rules = match rows {
        Some(rows) if options.expects(rows, cols) => options.resolve(rows, cols).ok(),
        None if options.expects_flat(cols) => options.resolve_flat(cols).ok(),
        _ => None,
    };
    rules.filter(|&rules| !options.guesses_k(rules))
}

/// The first of these boards, as 0, 1 and 2, whose status depends on a k that was guessed; and why.
pub fn check_guess(rules: Rules, cells: &[u8]) -> Result<(), (usize, Problem)> {
    // Under freestyle the shortest k finds every run that counts under any rules.
    let loose = Rules::layered(rules.layers(), rules.rows(), rules.cols(), 4).unwrap_or(rules);
    let mut statuses = vec![0; cells.len() / rules.cell_count()];
    _ = batch::status(loose, cells, Codes::default(), &mut statuses);
    let boards = cells.chunks(rules.cell_count()).zip(statuses).enumerate();
    for (at, (codes, _)) in boards.filter(|(_, (_, status))| (1..=3).contains(status)) {
        let board =
            Board::from_codes(codes, rules).map_err(|error| (at, problem!(Mark, "{error}")))?;
        crate::judge::check_guess(&board).map_err(|problem| (at, problem))?;
    }
    Ok(())
}

/// The rules for an array of many boards, and how many of its last axes make one board.
pub fn rules_for_array(options: &RuleOptions, shape: &[usize]) -> Result<(Rules, usize), Problem> {
    if let (2.., Some(&[layers, rows, cols])) = (options.layers(), shape.last_chunk()) {
        let found = options.resolve(layers.saturating_mul(rows), cols).ok();
        if let Some(found) =
            found.filter(|it| [it.layers(), it.rows(), it.cols()] == [layers, rows, cols])
        {
            return Ok((found, 3));
        }
    }
    let is_given = *options != RuleOptions::default();
    let grid = shape.last_chunk().map(|&[rows, cols]| (options.resolve(rows, cols), (rows, cols)));
    let whole = match grid {
        Some((Ok(found), size))
            if (found.sheet_rows(), found.cols()) == size
                && (found.layers() == 1 || options.expects(size.0, size.1)) =>
        {
            Some(found)
        }
        _ => None,
    };
    let flat =
        shape.last().filter(|_| is_given).and_then(|&cells| options.resolve_flat(cells).ok());
    match (whole, flat, grid) {
        // A name such as "gomoku" fits any square, so 225 flat boards fit it twice.
        (Some(_), Some(flat), _) if options.game == Some(flat) => Ok((flat, 1)),
        (Some(whole), Some(flat), _) if whole != flat => {
            let (whole, flat) = (whole.rows(), flat.rows());
            refuse!(
                Ambiguous[Hint::Rules],
                "the shape {shape:?} holds {whole}×{whole} boards or flat {flat}×{flat} ones"
            )
        }
        (Some(found), ..) => Ok((found, 2)),
        (_, Some(found), _) => Ok((found, 1)),
        (.., Some((Err(problem), _))) if !is_given => {
            refuse!(
                Shape[Hint::Rules],
                "{problem}, and boards of shape (..., rows * cols) always need rules"
            )
        }
        _ if !is_given => refuse!(Shape[Hint::Rules], "an array of shape {shape:?} needs rules"),
        _ => {
            let usual = options.resolve_without_board()?;
            let (sides, cells) = (size_name(usual).replace('×', ", "), usual.cell_count());
            Err(problem!(Shape, "the shape {shape:?} ends neither in {sides} nor in {cells}"))
        }
    }
}
