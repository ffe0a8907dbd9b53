use crate::{Board, Cell, Direction, Player, Status};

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
    let mut has_line = [false; 2];
    for cell in board.rules().cells() {
        if let Some(player) = board.get(cell) {
            for direction in Direction::ALL {
                has_line[player as usize] |= starts_line(board, cell, direction, player);
            }
        }
    }
    Status::new(has_line[0], has_line[1], board.is_full())
}

fn starts_line(board: &Board, start: Cell, direction: Direction, player: Player) -> bool {
    let mark = |steps| board.get(start.step(direction, steps));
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
