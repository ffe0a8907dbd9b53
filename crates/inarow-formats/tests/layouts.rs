//! Random boards through random decorations and rule flags: the same board comes back, or a refusal.
//! Set `INAROW_BOARDS` for a longer run.

mod printer;

use fastrand::Rng;
use inarow::{Game, LineRule, Player, Rules};
use inarow_formats::{Content, Input, ReadOptions, Reader, RuleOptions, Subject};

/// Labels that pass for a ninth cell, an indent that makes a square, and rows that pass for labels.
const RARE_SEEDS: [u64; 11] = [
    473_270, 540_560, 568_682, 648_411, 741_335, 752_767, 894_274, 902_359, 354_548, 935_325,
    667_463,
];

/// A position from a random game, its text, and flags that a user might give with it.
pub fn case(rng: &mut Rng) -> (Game, String, RuleOptions) {
    let usual = [(3, 3), (3, 3), (3, 3), (4, 4), (5, 5), (6, 7), (6, 7), (8, 8), (9, 9), (15, 15)];
    let is_usual = rng.u8(..6) > 0;
    let (rows, cols) = if is_usual {
        usual[rng.usize(..usual.len())]
    } else {
        (rng.usize(3..12), rng.usize(3..12))
    };
    let k = rng.usize(3..=rows.min(cols).min(5));
    let mut game = Game::new(Rules::new(rows, cols, rows.max(cols)).unwrap());
    for _ in 0..rng.usize(2..=rows * cols) {
        rng.choice(Vec::from_iter(game.legal_moves())).map(|cell| game.play(cell));
    }
    let mut flags = RuleOptions::default();
    flags.k = (!is_usual || rng.bool()).then_some(k);
    let (text, shows_columns) = printer::print(rng, game.board().codes(), cols);
    // Only a size can tell these from the same text for another board: rows of nine numbers or marks
    // are a tic-tac-toe board each, and a blank may be a cell or a gap.
    let needs_size =
        !is_usual && (cols == 9 && rows != 9 || (rows, cols) == (3, 8) || !shows_columns);
    if rng.u8(..if is_usual { 5 } else { 2 }) == 0 || needs_size {
        (flags.rows, flags.cols) = (Some(rows), Some(cols));
    }
    flags.gravity = (rng.u8(..5) == 0).then(|| rng.bool());
    flags.rule = (rng.u8(..5) == 0).then_some(LineRule::Exact);
    flags.first = (rng.u8(..5) == 0).then_some(Player::O);
    (game, text, flags)
}

#[test]
fn a_printed_board_is_read_rightly_or_refused() {
    let count: u64 = std::env::var("INAROW_BOARDS").map_or(20_000, |count| count.parse().unwrap());
    let (mut refused, mut misread) = (0, Vec::new());
    for seed in (0..count).chain(RARE_SEEDS.into_iter().filter(|&seed| seed >= count)) {
        let rng = &mut Rng::with_seed(seed);
        let mut options = ReadOptions::default();
        let (game, text);
        (game, text, options.rules) = case(rng);
        let (flags, board) = (options.rules, game.board());
        let records: Vec<_> = Reader::new(Input::text(&text), Subject::Boards, options)
            .map(|it| it.content)
            .collect();
        let boards: Vec<_> = records
            .iter()
            .flatten()
            .map(|content| match content {
                Content::Board(board) => board.to_string(),
                Content::Game(_) => unreachable!(),
            })
            .collect();
        if boards.len() > 1 || boards.iter().any(|read| *read != board.to_string()) {
            misread.push(format!("seed {seed}, {flags:?}\n{text}\nis {board}, not {boards:?}\n"));
        }
        refused += u64::from(boards.len() < records.len());
    }
    println!("{count} boards: {} misread, {refused} refused", misread.len());
    assert!(misread.is_empty(), "{}", misread[..misread.len().min(5)].concat());
    assert!(100 * refused <= 3 * count, "{refused} of {count} were refused");
}
