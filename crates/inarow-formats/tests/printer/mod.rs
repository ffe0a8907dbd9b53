//! Prints boards as a program or a person might. Each part of a layout is picked at random.

pub mod grid;
pub mod many;

use fastrand::Rng;

pub fn pick<T: Copy>(rng: &mut Rng, items: &[T]) -> T {
    items[rng.usize(..items.len())]
}

/// The spellings of empty, X and O. `#` stands for a cell that shows its own number.
pub const MARKS: [[&str; 3]; 15] = [
    [".", "X", "O"],
    [".", "X", "O"],
    [".", "x", "o"],
    ["-", "X", "O"],
    ["_", "X", "O"],
    [" ", "X", "O"],
    [" ", "X", "O"],
    ["0", "1", "2"],
    ["0", "1", "-1"],
    [".", "R", "Y"],
    [".", "B", "W"],
    ["·", "●", "○"],
    ["⬜", "❌", "⭕"],
    ["⚪", "🔴", "🟡"],
    ["#", "X", "O"],
];

pub const PROSE: [&str; 15] = [
    "Player 1's turn",
    "X to move",
    "Current board:",
    "[INFO] step 12",
    "Move 7",
    "Winner: none",
    "=== Game 3 ===",
    "Enter your move (row, col): ",
    "O won",
    ">>> print(game)",
    "Score: 1/2",
    "(waiting for O)",
    "# game 12",
    "```",
    "Next player: O",
];
