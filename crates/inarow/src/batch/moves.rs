//! The moves on many boards, as masks of [actions](Rules::action), and the boards' symmetries.

use alloc::{vec, vec::Vec};

use super::{BatchError, Codes, check_length, status};
use crate::rows::{self, CellSet};
use crate::{Board, Cell, Game, LineRule, Player, Rules, renju};

/// Calls `fill` with each unfinished board and its part of `out`, which is otherwise false.
fn masks(
    rules: Rules,
    cells: &[u8],
    codes: Codes,
    out: &mut [bool],
    fill: impl Fn(&Board, &mut [bool]),
) -> Result<(), BatchError> {
    if rules.ultimate() {
        return Err(BatchError::NextBoard);
    }
    let mut statuses = vec![0; out.len() / rules.action_count()];
    check_length(rules, cells.len(), out.len().div_ceil(rules.action_count()))?;
    status(rules, cells, codes, &mut statuses)?;
    out.fill(false);
    let (mut board, boards) = (Board::new(rules), cells.chunks(rules.cell_count()).zip(statuses));
    for ((cells, _), out) in
        boards.zip(out.chunks_mut(rules.action_count())).filter(|it| it.0.1 == 0)
    {
        codes.fill(&mut board, cells);
        fill(&board, out);
    }
    Ok(())
}

/// Marks the actions that `mover` may take on an unfinished board.
pub(super) fn fill_legal(board: &Board, mover: impl FnOnce() -> Player, out: &mut [bool]) {
    let (top, below) = board.codes.split_at(out.len());
    out.iter_mut().zip(top).for_each(|(legal, &code)| *legal = code == 0);
    for row in below.chunks(out.len()) {
        out.iter_mut().zip(row).for_each(|(legal, &code)| *legal |= code == 0);
    }
    if board.rules.rule() == LineRule::Renju && mover() == Player::X {
        let forbid = |cell| out[board.rules.action(cell)] = false;
        match rows::fit(board.rules) {
            true => renju::forbidden_set(board).by_ref().for_each(forbid),
            false => board.forbidden_points().map(|(cell, _)| cell).for_each(forbid),
        }
    }
}

/// Writes to `out`, for each board and each action, whether the player whose
/// [turn](Board::turn_by_count) it is may take it. A finished board has none.
///
/// # Errors
/// `cells` and `out` are not for the same number of boards, a byte is none of the codes, or the
/// game is ultimate.
pub fn legal_moves(
    rules: Rules,
    cells: &[u8],
    codes: Codes,
    out: &mut [bool],
) -> Result<(), BatchError> {
    masks(rules, cells, codes, out, |board, out| fill_legal(board, || board.turn_by_count(), out))
}

/// As [`legal_moves`], for the actions by which `player`, or else the one to move, would win at once.
///
/// # Errors
/// As for `legal_moves`.
pub fn winning_moves(
    rules: Rules,
    player: Option<Player>,
    cells: &[u8],
    codes: Codes,
    out: &mut [bool],
) -> Result<(), BatchError> {
    masks(rules, cells, codes, out, |board, out| {
        let player = player.unwrap_or_else(|| board.turn_by_count());
        let mut mark = |cell| out[rules.action(cell)] = true;
        if !rows::fit(rules) || !rules.is_classic() {
            return Game::from_board(board.clone(), player)
                .winning_moves(player)
                .for_each(&mut mark);
        }
        let mut own = [0; _];
        rows::fill(&mut own, board, player.code());
        let lands = |Cell { row, col }| {
            !rules.gravity()
                || (row + 1..rules.rows()).all(|row| board.get(Cell::new(row, col)).is_some())
        };
        let wins = |&cell: &Cell| {
            board.code(cell) == Some(0) && lands(cell) && board.wins_through(cell, player)
        };
        CellSet::completions(&own, &[0; _], rules).filter(wins).for_each(mark);
    })
}

/// Every turn and reflection that keeps the rules, the identity first: eight on a square, four on
/// another flat board, 48 on a cube, and under gravity only the mirror. Each gives, for every cell of the
/// new board in reading order, the place of the old cell that goes there.
pub fn symmetries(rules: Rules) -> Vec<Vec<u32>> {
    let sides = [rules.cols(), rules.rows(), rules.layers()];
    let axes = if rules.gravity() {
        1
    } else if rules.layers() == 1 {
        2
    } else {
        3
    };
    let turns = [[0, 1, 2], [1, 0, 2], [0, 2, 1], [2, 1, 0], [1, 2, 0], [2, 0, 1]].into_iter();
    let turns = turns.filter(|turn| {
        (0..3).all(|at| turn[at] == at || at < axes && sides[turn[at]] == sides[at])
    });
    let source = |turn: [usize; 3], mirrors: u8, Cell { row, col }: Cell| {
        let place = [col, row % sides[1], row / sides[1]];
        let along = |at: usize| {
            if mirrors >> at & 1 == 0 { place[turn[at]] } else { sides[at] - 1 - place[turn[at]] }
        };
        ((along(2) * sides[1] + along(1)) * sides[0] + along(0)) as u32
    };
    let ways = turns.flat_map(|turn| (0..1 << axes).map(move |mirrors| (turn, mirrors)));
    ways.map(|(turn, mirrors)| rules.cells().map(|cell| source(turn, mirrors, cell)).collect())
        .collect()
}

/// Replaces each board by the least of its [`symmetries`], comparing cells in reading order with empty
/// before X before O. Boards that are images of each other then have the same bytes.
///
/// # Errors
/// `cells` is not a whole number of boards, or holds a byte that is none of the codes.
pub fn canonical(rules: Rules, cells: &mut [u8], codes: Codes) -> Result<(), BatchError> {
    check_length(rules, cells.len(), cells.len() / rules.cell_count())?;
    super::check_bytes(rules, cells, codes)?;
    let (symmetries, mut board) = (symmetries(rules), Board::new(rules));
    for cells in cells.chunks_mut(rules.cell_count()) {
        codes.fill(&mut board, cells);
        let code = |&source: &u32| board.codes[source as usize];
        let least =
            symmetries.iter().min_by(|this, that| this.iter().map(code).cmp(that.iter().map(code)));
        cells
            .iter_mut()
            .zip(least.into_iter().flatten())
            .for_each(|(cell, source)| *cell = codes.0[usize::from(code(source))]);
    }
    Ok(())
}
