#![allow(dead_code)]

use fastrand::Rng;
use inarow::{Board, Cell, Game, LineRule, Player, Rules, methods::table};

pub const PLAYERS: [Player; 2] = [Player::X, Player::O];
pub const STEPS: [(isize, isize); 4] = [(0, 1), (1, 0), (1, 1), (1, -1)];

pub fn rules(rows: usize, cols: usize, k: usize, rule: LineRule, gravity: bool) -> Rules {
    Rules::new(rows, cols, k).unwrap().with_rule(rule).unwrap().with_gravity(gravity).unwrap()
}

pub fn every_board(rules: Rules) -> impl Iterator<Item = Board> {
    (0..3u128.pow(rules.cell_count() as u32)).map(move |key| table::board(key, rules).unwrap())
}

pub fn random_rules(rng: &mut Rng, longest: usize) -> Rules {
    let (rows, cols) = (rng.usize(1..=longest), rng.usize(1..=longest));
    if rows.max(cols) >= 5 && rng.u8(..5) == 0 {
        return rules(rows, cols, 5, LineRule::Renju, false);
    }
    let most = rows.max(cols).min(if rng.bool() { 5 } else { 11 });
    let rule = [LineRule::Freestyle, LineRule::Exact, LineRule::Caro][rng.usize(..3)];
    let rules = rules(rows, cols, rng.usize(1..=most), rule, rng.u8(..3) == 0);
    rules.with_first(PLAYERS[rng.usize(..2)]).unwrap()
}

pub fn random_board(rng: &mut Rng, rules: Rules) -> Board {
    let (filled, x_share) = (rng.u8(..=110), rng.u8(..=100));
    let mut code =
        || if rng.u8(..100) >= filled { 0 } else { 1 + u8::from(rng.u8(..100) >= x_share) };
    Board::from_codes((0..rules.cell_count()).map(|_| code()).collect::<Vec<_>>(), rules).unwrap()
}

/// Plays a random legal move; false if there is none.
pub fn play_randomly(rng: &mut Rng, game: &mut Game) -> bool {
    let moves: Vec<_> = game.legal_moves().collect();
    rng.choice(moves).map(|cell| game.play(cell).unwrap()).is_some()
}

/// The cell `steps` along; past the top or left it is far off the board.
pub fn along(cell: Cell, (down, right): (isize, isize), steps: isize) -> Cell {
    Cell::new(
        cell.row.wrapping_add_signed(down * steps),
        cell.col.wrapping_add_signed(right * steps),
    )
}
