//! Cells and moves as people write them.

use inarow::{Cell, Game, MoveError, Rules, Status};
use inarow_formats::{Action, Problem, typed_action};

/// A cell as people name it: a column letter and a row number, with `a1` at the bottom left. In a 3-D
/// game the number of the layer comes first, as in `2b3`.
///
/// ```
/// use inarow::{Cell, Rules};
///
/// assert_eq!(inarow_referee::cell_name(Cell::new(0, 8), Rules::GOMOKU), "i15");
/// ```
pub fn cell_name(cell: Cell, rules: Rules) -> String {
    let layer = (rules.layers() > 1).then(|| cell.row / rules.rows() + 1);
    let row = (layer.unwrap_or(1) * rules.rows()) as i128 - cell.row as i128;
    format!("{}{}{row}", layer.map(|it| it.to_string()).unwrap_or_default(), column_name(cell.col))
}

/// `a` to `z`, then `aa`.
pub(crate) fn column_name(col: usize) -> String {
    let mut name = if col < 26 { String::new() } else { column_name(col / 26 - 1) };
    name.push(char::from(b'a' + (col % 26) as u8));
    name
}

/// A move as people would name it.
pub(crate) fn action_name(action: Action, rules: Rules) -> String {
    let on_board = action.cell(rules).filter(|&cell| rules.index(cell).is_some());
    if let Some(cell) = on_board {
        return cell_name(cell, rules);
    }
    match action {
        Action::Cell { row, col: col @ 0.. }
            if rules.layers() == 1 && i64::from(row) <= rules.rows() as i64 =>
        {
            format!("{}{}", column_name(col as usize), rules.rows() as i64 - i64::from(row))
        }
        Action::Cell { .. } if rules.layers() > 1 => "in no layer".into(),
        Action::Cell { row, col } => format!("[{row}, {col}]"),
        Action::Column(col) => format!("column {}", i64::from(col) + 1),
        Action::Number(number) => format!("cell {}", i64::from(number) + 1),
        Action::Pass | Action::Skip => "pass".into(),
    }
}

/// Plays one move as a person types it: a cell name, under gravity a column counted from 1, or
/// `pass`. The outer error says that the text is not one move, the inner that the game refused it.
///
/// ```
/// use inarow::{Game, Rules, Status};
///
/// let mut game = Game::new(Rules::TIC_TAC_TOE);
/// assert_eq!(inarow_referee::play_typed(&mut game, "b2"), Ok(Ok(Status::Ongoing)));
/// assert_eq!(game.board().to_string(), ".../.X./...");
/// ```
///
/// # Errors
/// As above. The game is then unchanged.
pub fn play_typed(game: &mut Game, text: &str) -> Result<Result<Status, MoveError>, Problem> {
    Ok(typed_action(text, game.rules())?.apply(game))
}
