//! What the boards that a check gets wrong have in common.

use inarow::{Board, Cell, Direction, Line, Player, Status};

/// Words, and whether they are true of a board.
type Trait = (&'static str, fn(&Board) -> bool);

/// Whether the board has a line, and `test` holds for each.
fn every_line(board: &Board, test: impl Fn(Line) -> bool) -> bool {
    board.winner().is_some() && board.lines().all(test)
}

fn along(board: &Board, ways: &[Direction]) -> bool {
    every_line(board, |line| ways.contains(&line.direction()))
}

fn touches(board: &Board, is_edge: impl Fn(Cell) -> bool) -> bool {
    every_line(board, |line| is_edge(line.start()) || is_edge(line.end()))
}

const OUTCOMES: [Trait; 4] = [
    ("are won", |it| it.winner().is_some()),
    ("are draws", |it| it.status() == Status::Draw),
    ("are unfinished", |it| it.status() == Status::Ongoing),
    ("have no winner", |it| it.winner().is_none()),
];

/// The narrower come before the wider.
const DETAILS: [Trait; 15] = [
    ("by X", |it| it.winner() == Some(Player::X)),
    ("by O", |it| it.winner() == Some(Player::O)),
    ("on the last empty cell", |it| it.winner().is_some() && it.is_full()),
    ("by two lines at once", |it| it.lines().nth(1).is_some()),
    ("by a line that is longer than it need be", |it| {
        every_line(it, |line| line.length() > it.rules().k())
    }),
    ("on a row", |it| along(it, &[Direction::Row])),
    ("on a column", |it| along(it, &[Direction::Column])),
    ("on a rising diagonal", |it| along(it, &[Direction::Rising])),
    ("on a falling diagonal", |it| along(it, &[Direction::Falling])),
    ("on a diagonal", |it| along(it, &[Direction::Rising, Direction::Falling])),
    ("through the layers", |it| every_line(it, |line| line.direction().is_deep())),
    ("at the top edge", |it| touches(it, |cell| cell.row == 0)),
    ("at the bottom edge", |it| touches(it, |cell| cell.row + 1 == it.rules().sheet_rows())),
    ("at the left edge", |it| touches(it, |cell| cell.col == 0)),
    ("at the right edge", |it| touches(it, |cell| cell.col + 1 == it.rules().cols())),
];

/// Says what is true of all the `wrong` boards, leaving out whatever tells them from no more of the `tested`.
pub(super) fn describe(wrong: &[&Board], mut tested: Vec<&Board>) -> Option<String> {
    let is_shared = |(_, holds): &&Trait| wrong.len() > 1 && wrong.iter().all(|board| holds(board));
    let mut words = format!("all {} wrong boards", wrong.len());
    for (phrase, holds) in
        std::iter::once(OUTCOMES.iter().find(is_shared)?).chain(DETAILS.iter().filter(is_shared))
    {
        let before = tested.len();
        tested.retain(|board| holds(board));
        words.extend((tested.len() < before).then(|| format!(" {phrase}")));
    }
    Some(words)
}
