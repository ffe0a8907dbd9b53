//! The plain question, and boards of plain marks, which need no reader.

use std::cell::RefCell;

use inarow::methods::table;
use inarow::{Board, Opening, Player, Rules};
use inarow_referee::{
    Input, PLAIN_MARKS, ReadOptions, Subject, Verdict, is_plain, read_options, rules_for_grid,
    written,
};
use wasm_bindgen::prelude::wasm_bindgen;

use crate::convert::{self, Result, json};
use crate::records::{notes, unread};

thread_local! {
    /// Those of the coming plain boards, which seldom change.
    static OPTIONS: RefCell<ReadOptions> = RefCell::default();
}

/// Each as its JSON, its code and its codings.
#[wasm_bindgen(js_name = plainMarks)]
pub fn plain_marks() -> String {
    json(&PLAIN_MARKS.map(|mark| (mark.json, mark.code, mark.codings)))
}

/// For each 3×3 board, by its base-3 key: the code of its status, and above that three bits for the
/// codings in which it may be read.
#[wasm_bindgen(js_name = statusByKey)]
pub fn status_by_key() -> Vec<u8> {
    let entry = |key: u128| {
        let codes: [u8; 9] = std::array::from_fn(|at| (key / 3_u128.pow(at as u32) % 3) as u8);
        let codings = [1, 2, 4].into_iter().filter(|&coding| is_plain(coding, &codes)).sum::<u8>();
        Some(table::lookup(key).ok()?.code() | codings << 3)
    };
    (0..).map_while(entry).collect()
}

/// What tells a legal board of tic-tac-toe from the empty one, or -1 for any other board. From the lowest bit: two
/// for the mover's code, one for a dead draw, and four for each cell of its lines, holding 1 more than its place.
#[wasm_bindgen(js_name = factsOfNine)]
pub fn facts_of_nine(key: u16) -> i32 {
    let Ok(board) = table::board(key.into(), Rules::TIC_TAC_TOE) else { return -1 };
    let judgement = board.judge(Opening::ByRules);
    if judgement.legal != Some(true) {
        return -1;
    }
    let mut facts =
        i32::from(judgement.turn.map_or(0, Player::code)) | i32::from(judgement.dead) << 2;
    let lines = judgement.status.winner().into_iter().flat_map(|_| board.lines());
    for (shift, cell) in (3..).step_by(4).zip(lines.flat_map(|line| line.cells())) {
        facts |= (1 + 3 * cell.row as i32 + cell.col as i32) << shift;
    }
    facts
}

/// False if the options say more than the rules, so that every board needs the reader.
#[wasm_bindgen(js_name = setPlainOptions)]
pub fn set_plain_options(options: &str) -> Result<bool> {
    let options = convert::options(options, |given| read_options(given, Subject::Boards))?;
    let is_plain = options == ReadOptions { rules: options.rules, ..ReadOptions::default() };
    OPTIONS.set(options);
    Ok(is_plain)
}

/// No `rows` make a flat list.
fn plain_board(rows: usize, cols: usize, codings: u8, codes: Vec<u8>) -> Option<Board> {
    let rules =
        OPTIONS.with_borrow(|it| rules_for_grid(&it.rules, (rows > 0).then_some(rows), cols))?;
    let is_plain = is_plain(codings, &codes);
    Board::from_codes(codes, rules).ok().filter(|_| is_plain)
}

/// The code of the status, or -1 if the shape needs the reader.
#[wasm_bindgen(js_name = plainStatus)]
pub fn plain_status(rows: usize, cols: usize, codings: u8, codes: Vec<u8>) -> i32 {
    plain_board(rows, cols, codings, codes).map_or(-1, |board| board.status().code().into())
}

/// The verdict, unless it is not legal, for then the reader may have advice.
#[wasm_bindgen(js_name = plainVerdict)]
pub fn plain_verdict(rows: usize, cols: usize, codings: u8, codes: Vec<u8>) -> Option<String> {
    let is_by_rules = OPTIONS.with_borrow(|it| it.rules.opening == Opening::ByRules);
    let verdict =
        Verdict::of_board(plain_board(rows, cols, codings, codes).filter(|_| is_by_rules)?);
    (verdict.legal? && verdict.board().codes().len() < 1 << 16)
        .then(|| written(|out| verdict.write_json(out)).ok())?
}

/// Gives `{"records", "notes", "routine"}`, with the winner as the one record.
#[wasm_bindgen]
pub fn winner(text: &str, options: &str) -> Result<String> {
    let options = convert::options(options, |given| read_options(given, Subject::Boards))?;
    let (record, told) = match inarow_referee::winner(Input::text(text), options) {
        Ok((winner, told)) => {
            (format!(r#"{{"winner":{}}}"#, json(&winner.map(Player::name))), told)
        }
        Err(problem) => (unread(&problem), Vec::new()),
    };
    Ok(format!(r#"{{"records":[{record}],{}}}"#, notes(&told)))
}
