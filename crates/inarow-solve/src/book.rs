//! Connect Four's first moves, solved by `examples/book.rs`. Each line of `book.txt` is a string of
//! columns from 1 and the score for the player who is then to move.

use std::collections::HashMap;
use std::sync::LazyLock;

use inarow::{Cell, Game, Player, Rules};

/// The marks of the player to move and of the other, a bit a cell.
type Marks = [u64; 2];

fn bit(row: usize, col: usize) -> u64 {
    1 << (7 * row + col)
}

static SCORES: LazyLock<HashMap<Marks, i32>> = LazyLock::new(|| {
    let mut scores = HashMap::new();
    for (columns, score) in include_str!("book.txt").lines().filter_map(|line| line.split_once(' '))
    {
        for mirrored in [false, true] {
            let (mut marks, mut heights) = ([0; 2], [0; 7]);
            for col in columns
                .bytes()
                .map(|digit| usize::from(if mirrored { b'7' - digit } else { digit - b'1' }))
            {
                heights[col] += 1;
                marks = [marks[1], marks[0] | bit(6 - heights[col], col)];
            }
            scores.extend(score.parse().ok().map(|score| (marks, score)));
        }
    }
    scores
});

/// The mover's score after playing `cell`, if the book has it.
pub(crate) fn score_after(game: &Game, cell: Cell) -> Option<i32> {
    let (rules, mover) = (game.rules(), game.turn()?);
    if rules.with_first(Player::X) != Ok(Rules::CONNECT_FOUR) || game.board().count(mover) > 4 {
        return None;
    }
    let marks = |player| {
        rules
            .cells()
            .filter(|&cell| game.board().get(cell) == Some(player))
            .map(|cell| bit(cell.row, cell.col))
            .sum::<u64>()
    };
    SCORES
        .get(&[marks(mover.opponent()), marks(mover) | bit(cell.row, cell.col)])
        .map(|score| -score)
}
