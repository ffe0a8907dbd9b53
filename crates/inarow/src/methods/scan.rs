use crate::{Board, Cell, Direction, Player, Rules, Status};

/// Looks along every row, column and diagonal. Every other method is tested against this one.
///
/// Accepts all rules. Each run is measured once, from its first cell, so the time is O(cells)
/// whatever k is, with no extra memory.
///
/// ```
/// use inarow::{Player, Status, methods::scan};
///
/// assert_eq!(scan(&"O.X/OX./X..".parse()?), Status::Won(Player::X));
/// assert_eq!(scan(&"XXX./OO../..../....".parse()?), Status::Ongoing); // 4×4 needs four
/// # Ok::<(), inarow::TextError>(())
/// ```
pub fn scan(board: &Board) -> Status {
    if board.rules().ultimate() {
        return scan_small_boards(board);
    }
    let mut has_line = [false; 2];
    for cell in board.rules().cells() {
        if let Some(player) = board.get(cell) {
            for &direction in board.rules().directions() {
                has_line[player as usize] |= starts_line(board, cell, direction, player);
            }
        }
    }
    board.rules().status(has_line, board.is_full())
}

/// Each small board is a game of tic-tac-toe, and so are the boards that a player has won.
fn scan_small_boards(board: &Board) -> Status {
    let small = |code: &dyn Fn(Cell) -> u8| {
        let rules = Rules::TIC_TAC_TOE;
        scan(&Board { rules, codes: rules.cells().map(code).collect() })
    };
    let status_of = |big: Cell| {
        small(&|cell| board.codes[9 * (3 * big.row + cell.row) + 3 * big.col + cell.col])
    };
    let has_line = [Player::X, Player::O].map(|player| {
        let is_won = |big| [Status::Won(player), Status::Both].contains(&status_of(big));
        small(&|big| is_won(big).into()).winner().is_some()
    });
    board.rules().status(has_line, Rules::TIC_TAC_TOE.cells().all(|big| status_of(big).is_over()))
}

fn starts_line(board: &Board, start: Cell, direction: Direction, player: Player) -> bool {
    let mark = |steps| board.get(board.rules().step(start, direction, steps)?);
    if mark(-1) == Some(player) {
        return false;
    }
    let mut length = 1;
    while mark(length) == Some(player) {
        length += 1;
    }
    let opponent = Some(player.opponent());
    board.rules().run_wins(
        player,
        length as usize,
        mark(-1) == opponent && mark(length) == opponent,
    )
}
