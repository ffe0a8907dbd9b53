//! Random boards through random layouts and flags: the same boards come back, or a refusal. Set
//! `INAROW_FILES` for a longer run.

mod printer;

use fastrand::Rng;
use inarow::{Game, LineRule, Player, Rules};
use inarow_formats::{Content, Input, ReadOptions, Reader, RuleOptions, Subject};
use printer::grid::Style;
use printer::{PROSE, pick};

/// The boards' codes and their columns, their text, and flags that a user might give with it.
type Case = (Vec<Vec<u8>>, usize, String, RuleOptions);

/// Labels that pass for a count or for cells, and blank rows that pass for gaps.
const RARE_SEEDS: [u64; 6] = [37_997, 86_351, 35_497, 59_062, 61_199, 89_307];

fn position(rng: &mut Rng, (rows, cols): (usize, usize)) -> Vec<u8> {
    let mut game = Game::new(Rules::new(rows, cols, rows.max(cols)).unwrap());
    for _ in 0..rng.usize(2..=rows * cols) {
        let count = game.legal_moves().count().max(1);
        let cell = game.legal_moves().nth(rng.usize(..count));
        cell.map(|cell| game.play(cell));
    }
    game.board().codes().into()
}

fn one_grid(rng: &mut Rng) -> Case {
    let usual = [(3, 3), (3, 3), (3, 3), (4, 4), (5, 5), (6, 7), (6, 7), (8, 8), (9, 9), (15, 15)];
    let is_usual = rng.u8(..6) > 0;
    let (rows, cols) =
        if is_usual { pick(rng, &usual) } else { (rng.usize(3..12), rng.usize(3..12)) };
    let k = rng.usize(3..=rows.min(cols).min(5));
    let (codes, style) = (position(rng, (rows, cols)), Style::new(rng));
    let mut text = style.print(&codes, cols);
    if rng.u8(..4) == 0 {
        text = format!("{}{}{text}", pick(rng, &PROSE), pick(rng, &["\n", "\n\n"]));
    }
    if rng.u8(..4) == 0 {
        text = format!("{text}{}{}", pick(rng, &["\n", "\n\n"]), pick(rng, &PROSE));
    }
    let mut flags = RuleOptions { k: (!is_usual || rng.bool()).then_some(k), ..Default::default() };
    // Only a size can tell these from the same text for another board: rows of nine numbers or marks
    // are a tic-tac-toe board each, and a blank may be a cell or a gap.
    let needs_size =
        !is_usual && (cols == 9 && rows != 9 || (rows, cols) == (3, 8) || !style.shows_columns());
    if rng.u8(..if is_usual { 5 } else { 2 }) == 0 || needs_size {
        (flags.rows, flags.cols) = (Some(rows), Some(cols));
    }
    flags.gravity = (rng.u8(..5) == 0).then(|| rng.bool());
    flags.rule = (rng.u8(..5) == 0).then_some(LineRule::Exact);
    flags.first = (rng.u8(..5) == 0).then_some(Player::O);
    (vec![codes], cols, text + pick(rng, &["", "\n"]), flags)
}

fn many_boards(rng: &mut Rng) -> Case {
    let shape = pick(rng, &[(3, 3), (3, 3), (3, 3), (4, 4), (6, 7), (6, 7), (8, 8)]);
    let boards = Vec::from_iter((0..rng.usize(2..=12)).map(|_| position(rng, shape)));
    let (text, needs_size) = printer::many::print(rng, &boards, shape.1);
    let mut flags = RuleOptions::default();
    match rng.u8(..5) {
        choice if choice == 0 || needs_size => {
            (flags.rows, flags.cols) = (Some(shape.0), Some(shape.1))
        }
        1 => flags.k = Some(shape.0.min(4)),
        _ => {}
    }
    (boards, shape.1, text + pick(rng, &["", "\n"]), flags)
}

/// A board that was not printed is a misread, and so is one that goes missing without an error.
fn assert_no_misread(make: fn(&mut Rng) -> Case, percent_right: u64) {
    let count: u64 = std::env::var("INAROW_FILES").map_or(10_000, |count| count.parse().unwrap());
    let (mut refused, mut misread) = (Vec::new(), Vec::new());
    for seed in (0..count).chain(RARE_SEEDS.into_iter().filter(|&seed| seed >= count)) {
        let (boards, cols, text, rules) = make(&mut Rng::with_seed(seed));
        let options = ReadOptions { rules, ..ReadOptions::default() };
        let (mut read, mut errors) = (Vec::new(), Vec::new());
        for record in Reader::new(Input::text(&text), Subject::Boards, options) {
            match record.content {
                Ok(Content::Board(board)) => read.push(board),
                other => errors.push(other.unwrap_err().to_string()),
            }
        }
        let mut printed = boards.iter();
        let are_printed = read
            .iter()
            .all(|board| board.rules().cols() == cols && printed.any(|it| it == board.codes()));
        let RuleOptions { rows, k, .. } = rules;
        let shown =
            |what: String| format!("seed {seed}, rows {rows:?}, k {k:?}\n{text}\n{what}\n\n");
        if !are_printed || errors.is_empty() && read.len() < boards.len() {
            misread.push(shown(Vec::from_iter(read.iter().map(|it| it.to_string())).join(" ")));
        } else if !errors.is_empty() {
            refused.push(shown(errors.swap_remove(0)));
        }
    }
    println!("{count} files: {} misread, {} refused", misread.len(), refused.len());
    let shortest = |mut all: Vec<String>| {
        all.truncate(60);
        all.sort_by_key(String::len);
        all[..all.len().min(12)].concat()
    };
    assert!(misread.is_empty(), "{}", shortest(misread));
    assert!(100 * refused.len() as u64 <= (100 - percent_right) * count, "{}", shortest(refused));
}

#[test]
fn a_printed_grid_is_read_rightly_or_refused() {
    assert_no_misread(one_grid, 97);
}

#[test]
fn a_file_of_many_boards_is_read_rightly_or_refused() {
    assert_no_misread(many_boards, 95);
}
