use crate::{Board, Cell, Player};

/// The player who has won by a line through `cell`; `None` also for an empty cell or one off the
/// board. After a move, only the lines through it can have changed.
///
/// Accepts all rules. The time is O(k), with no extra memory. It sees no line elsewhere, and it
/// leaves draws to the caller, who can count the moves.
///
/// ```
/// use inarow::{Board, Cell, Player, methods::last_move};
///
/// let board: Board = "OOO/XX./X..".parse()?;
/// assert_eq!(last_move(&board, Cell::new(0, 2)), Some(Player::O));
/// assert_eq!(last_move(&board, Cell::new(1, 1)), None);
/// # Ok::<(), inarow::TextError>(())
/// ```
pub fn last_move(board: &Board, cell: Cell) -> Option<Player> {
    let owner = board.get(cell).filter(|&player| board.wins_through(cell, player))?;
    Some(board.rules().winner_by_line(owner))
}
