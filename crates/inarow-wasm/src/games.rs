//! Live games, in numbered slots. The package keeps each game's moves and loads it into a slot when it
//! is needed, so a game that is dropped leaves nothing here to free.

use std::cell::RefCell;

use inarow::{Board, Cell, Game, Move, MoveError, NextBoard, Status};
use inarow_referee::{Subject, Verdict, play_typed, problem, read_options, rules_to_play};
use wasm_bindgen::prelude::wasm_bindgen;

use crate::bounded::Bounded;
use crate::convert::{self, Failure, Result, json, player};

thread_local! {
    static SLOTS: RefCell<Vec<Option<Game>>> = const { RefCell::new(Vec::new()) };
}

fn with_game<T>(slot: usize, work: impl FnOnce(&mut Game) -> T) -> T {
    SLOTS.with_borrow_mut(|slots| work(slots[slot].as_mut().expect("the package loads it first")))
}

/// Puts a new game in a slot, on the empty board or on one in canonical text. In ultimate, a space and
/// the next small board may follow that.
#[wasm_bindgen]
pub fn begin(
    slot: usize,
    options: &str,
    board: Option<String>,
    turn: Option<String>,
) -> Result<()> {
    let rules = convert::options(options, |given| {
        rules_to_play(&read_options(given, Subject::Games)?.rules)
    })?;
    let parts = board.as_deref().map(|text| text.split_once(' ').unwrap_or((text, "")));
    let next = parts.and_then(|it| NextBoard::named(it.1)).unwrap_or(NextBoard::Any);
    let board = parts.map_or_else(|| Ok(Board::new(rules)), |it| Board::from_text(it.0, rules));
    let board = board.map_err(|error| problem!(Shape, "{error}"))?;
    let turn = player(turn)?.unwrap_or(board.turn_by_count());
    put(slot, Some(Game::from_board(board, turn).with_next_board(next)));
    Ok(())
}

fn put(slot: usize, game: Option<Game>) {
    SLOTS.with_borrow_mut(|slots| {
        slots.resize_with(slots.len().max(slot + 1), || None);
        slots[slot] = game;
    });
}

/// Moves a game to another slot, and gives the code of its status.
#[wasm_bindgen]
pub fn transfer(from: usize, to: usize) -> u8 {
    put(to, SLOTS.with_borrow_mut(|slots| slots[from].take()));
    with_game(to, |game| game.status().code())
}

#[wasm_bindgen]
pub fn stored(slot: usize) -> String {
    with_game(slot, |game| json(game))
}

/// A negative number is simply too large.
fn index(number: f64) -> usize {
    if number < 0.0 { usize::MAX } else { number as usize }
}

/// The status in the low three bits. Above them is 0 for a pass, or 1 more than the cell's place in
/// reading order.
fn outcome(game: &Game, played: std::result::Result<Status, MoveError>) -> Result<usize> {
    let status = played.map_err(|error| {
        Failure(format!(r#"{{"refused":"{}","reason":"{error}"}}"#, error.kind()))
    })?;
    let cell = game.history().next_back().and_then(Move::cell);
    let place = cell.map_or(0, |cell| 1 + cell.row * game.rules().cols() + cell.col);
    Ok(place << 3 | usize::from(status.code()))
}

#[wasm_bindgen]
pub fn play(slot: usize, row: f64, col: f64) -> Result<usize> {
    with_game(slot, |game| {
        let played = game.play(Cell::new(index(row), index(col)));
        outcome(game, played)
    })
}

#[wasm_bindgen(js_name = playNamed)]
pub fn play_named(slot: usize, name: &str) -> Result<usize> {
    with_game(slot, |game| {
        let played = play_typed(game, name)?;
        outcome(game, played)
    })
}

#[wasm_bindgen(js_name = dropIn)]
pub fn drop_in(slot: usize, col: f64) -> Result<usize> {
    with_game(slot, |game| {
        let played = game.drop_in(index(col));
        outcome(game, played)
    })
}

#[wasm_bindgen(js_name = passTurn)]
pub fn pass_turn(slot: usize, is_last_stored: bool) -> Result<usize> {
    with_game(slot, |game| {
        let played = game.repeat_pass(is_last_stored);
        outcome(game, played)
    })
}

/// Gives the code of the status.
#[wasm_bindgen]
pub fn undo(slot: usize) -> u8 {
    with_game(slot, |game| {
        game.undo();
        game.status().code()
    })
}

#[wasm_bindgen]
pub fn board(slot: usize) -> String {
    with_game(slot, |game| game.board().to_string())
}

#[wasm_bindgen(js_name = nextBoard)]
pub fn next_board(slot: usize) -> String {
    with_game(slot, |game| json(&game.next_board()))
}

/// Rows and columns in turn.
fn flat(cells: impl Iterator<Item = Cell>) -> Vec<u16> {
    cells.flat_map(|cell| [cell.row as u16, cell.col as u16]).collect()
}

#[wasm_bindgen(js_name = legalMoves)]
pub fn legal_moves(slot: usize) -> Vec<u16> {
    with_game(slot, |game| flat(game.legal_moves()))
}

#[wasm_bindgen(js_name = winningMoves)]
pub fn winning_moves(slot: usize, whose: Option<String>) -> Result<Vec<u16>> {
    let whose = player(whose)?;
    Ok(with_game(slot, |game| {
        flat(whose.or(game.turn()).into_iter().flat_map(|it| game.winning_moves(it)))
    }))
}

/// Pairs of a cell and a kind.
#[wasm_bindgen(js_name = forbiddenPoints)]
pub fn forbidden_points(slot: usize) -> String {
    with_game(slot, |game| {
        let points = game.board().forbidden_points();
        json(&Vec::from_iter(points.map(|(cell, kind)| (cell, kind.name()))))
    })
}

#[wasm_bindgen(js_name = isDead)]
pub fn is_dead(slot: usize) -> bool {
    with_game(slot, |game| game.is_dead())
}

#[wasm_bindgen(js_name = positionHash)]
pub fn position_hash(slot: usize) -> u64 {
    with_game(slot, |game| game.position_hash())
}

#[wasm_bindgen]
pub fn verdict(slot: usize) -> Result<String> {
    let (verdict, mut out) =
        (with_game(slot, |game| Verdict::of_game(game.clone())), Bounded::default());
    verdict.write_json(&mut out)?;
    Ok(out.into_text())
}
