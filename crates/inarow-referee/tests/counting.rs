//! Counting ahead, against a verdict for each record.

use fastrand::Rng;
use inarow_formats::Order;
use inarow_referee::{Input, ReadOptions, Referee, Subject, Summary};

/// The summary, the lines of the errors, the notes, and how many records were read in full.
fn count(text: &str, options: &ReadOptions, ahead: bool) -> ((Summary, Vec<u64>, String), usize) {
    let mut referee = Referee::new(Input::text(text), Subject::Boards, options.clone());
    let (mut summary, mut errors, mut in_full) = (Summary::default(), Vec::new(), 0);
    while let Some(record) = referee.next() {
        match record {
            Ok(verdict) => summary.add(&verdict),
            Err(unread) => errors.push(unread.line),
        }
        in_full += 1;
        if ahead && let Some(run) = referee.next_run() {
            summary.add_run(&run);
        }
    }
    let notes = referee.take_notes().iter().map(|note| format!("{note:?}")).collect::<Vec<_>>();
    // Advice rests on the boards that were read in full.
    let notes = notes.into_iter().filter(|note| !note.contains("Advice")).collect();
    ((summary, errors, notes), in_full)
}

/// A header; a line, with `#` for a number and `@` for the cells; their spellings; what parts cells;
/// and what parts rows.
type Form = (&'static str, &'static str, [&'static str; 3], &'static str, &'static str);

const FORMS: [Form; 16] = [
    ("", "@", [".", "X", "O"], "", ""),
    ("", "@", ["-", "x", "o"], "", "/"),
    ("", "@,positive", ["b", "x", "o"], ",", ","),
    ("", "@\r", ["", "X", "O"], ";", ";"),
    ("", "game #,@", ["", "X", "O"], ",", ","),
    ("", "\"id #\",@,\"a, b\"", ["\"b\"", "\"x\"", "\"o\""], ",", ","),
    ("", "@", ["0", "1", "-1"], "\t", "\t"),
    ("name,board,k\n", "ana #,@,3", ["_", "X", "O"], "", "/"),
    ("id,board,turn\n", "#,@,o", [".", "X", "O"], "", ""),
    ("", r#"{"id": #, "board": "@", "by": "p#"}"#, ["-", "X", "O"], "", ""),
    ("", r#"{"board":"@","rules":{"k":3,"first":"either"}}"#, [".", "X", "O"], "", "/"),
    ("", r#"{"board": "@", "n": #}"#, ["0", "1", "2"], "", ""),
    ("", r#"{"board": [@], "n": #}"#, ["null", "\"X\"", "\"O\""], ", ", ", "),
    ("", "{'board': [[@]], 'first': 'o'}", ["' '", "'X'", "'O'"], ", ", "], ["),
    ("", "[@]", ["0", "1", "2"], ",", ","),
    ("", "[[@]]", ["0.0", "1.0", "-1.0"], ", ", "], ["),
];

fn line((_, line, marks, between, rows_apart): Form, codes: &[usize], cols: usize) -> String {
    let row = |row: &[usize]| Vec::from_iter(row.iter().map(|&code| marks[code])).join(between);
    let cells = Vec::from_iter(codes.chunks(cols).map(row)).join(rows_apart);
    line.replace('#', &codes.iter().sum::<usize>().to_string()).replace('@', &cells) + "\n"
}

#[test]
fn every_tic_tac_toe_board_in_every_form() {
    let mut keys = Vec::from_iter(0..3usize.pow(9));
    Rng::with_seed(1).shuffle(&mut keys);
    for form in FORMS {
        let codes = |key: usize| Vec::from_iter((0..9).map(|at| key / 3usize.pow(at) % 3));
        let lines = String::from_iter(keys.iter().map(|&key| line(form, &codes(key), 3)));
        let (text, options) = (form.0.to_owned() + &lines, ReadOptions::default());
        let (counted, in_full) = count(&text, &options, true);
        assert_eq!(counted, count(&text, &options, false).0, "{form:?}");
        let is_slow = form.0.contains("turn") || form.1.contains("a, b");
        // Each board that fits only with -1 for empty is refused, and ends a run.
        let most = if form.2[2].starts_with("-1") { 18_000 } else { 3000 };
        assert_eq!(in_full > most, is_slow, "{form:?}: {in_full}");
    }
}

#[test]
fn damaged_lines_in_every_order() {
    let mut rng = Rng::with_seed(2);
    let slips = ["", "X", "0", "2", " ", ",", "\"", "'", "\\", "]", "{", "\n", "\r", "Total", "% "];
    for (round, form) in FORMS.repeat(3).into_iter().enumerate() {
        let (rows, cols) = if round / FORMS.len() == 1 { (6, 7) } else { (3, 3) };
        let mut text = form.0.to_owned();
        for number in 0..3000 {
            let codes = Vec::from_iter((0..rows * cols).map(|_| rng.usize(..3)));
            let mut line = line(form, &codes, cols);
            if number > 1000 && rng.u8(..40) == 0 {
                let start = if rng.bool() { 0 } else { rng.usize(..line.len()) };
                let end = (start + rng.usize(..8)).min(line.len() - 1).max(start);
                line.replace_range(start..end, slips[rng.usize(..slips.len())]);
            }
            text += &line;
        }
        let options = ReadOptions { order: Order::ALL[round % 3], ..ReadOptions::default() };
        assert_eq!(count(&text, &options, true).0, count(&text, &options, false).0, "{form:?}");
    }
}
