//! Files of many boards: logs, stacked grids, a board a line, and tables.

use fastrand::Rng;

use super::grid::Style;
use super::{PROSE, pick};

/// Each board's codes.
type Boards<'a> = &'a [Vec<u8>];

/// A file, and whether only a size can tell its boards apart.
pub fn print(rng: &mut Rng, boards: Boards<'_>, cols: usize) -> (String, bool) {
    match rng.u8(..10) {
        0..3 => (log(rng, boards, cols), false),
        3 => (stack(rng, boards, cols), true),
        4 | 5 => (lines(rng, boards, cols), boards.len() == boards[0].len()),
        _ => (table(rng, boards, cols), false),
    }
}

fn log(rng: &mut Rng, boards: Boards<'_>, cols: usize) -> String {
    let style = Style::new(rng);
    let caption =
        pick(rng, &["", "", "Move #", "Board #:", "== Round # ==", "After move #, O to play"]);
    let after = if rng.u8(..3) == 0 { pick(rng, &PROSE) } else { "" };
    let is_parted = !caption.is_empty() || !after.is_empty();
    let gaps = ["\n\n", "\n\n\n", "\n", "\n==========\n", "\n\n----------\n\n"];
    let between = match pick(rng, &gaps) {
        _ if style.is_spread() && !is_parted => "\n\n\n\n",
        "\n" if is_parted => "\n",
        gap if gap == "\n" || gap.trim() != "" && !style.is_bare() => "\n\n",
        gap => gap,
    };
    let entry = |(number, codes): (usize, &Vec<u8>)| {
        let parts =
            [caption.replace('#', &number.to_string()), style.print(codes, cols), after.into()];
        Vec::from_iter(parts.into_iter().filter(|part| !part.is_empty())).join("\n")
    };
    Vec::from_iter((1..).zip(boards).map(entry)).join(between)
}

fn stack(rng: &mut Rng, boards: Boards<'_>, cols: usize) -> String {
    let style = std::iter::repeat_with(|| Style::new(rng)).find(Style::is_bare).unwrap();
    let count = if rng.bool() { format!("{}\n", boards.len()) } else { String::new() };
    count + &Vec::from_iter(boards.iter().map(|codes| style.print(codes, cols))).join("\n")
}

fn joined(codes: &[u8], cols: usize, marks: [&str; 3], between: [&str; 2]) -> String {
    let row = |row: &[u8]| Vec::from_iter(row.iter().map(|&code| marks[usize::from(code)]));
    Vec::from_iter(codes.chunks(cols).map(|cells| row(cells).join(between[0]))).join(between[1])
}

const RUN_TOGETHER: [[&str; 3]; 5] =
    [[".", "X", "O"], [".", "X", "O"], ["-", "x", "o"], ["_", "X", "O"], ["0", "1", "2"]];

/// What parts the cells, what parts the rows, and what stands round a board.
const ONE_LINE: [([&str; 2], &str); 9] = [
    (["", ""], "@"),
    (["", ""], "@"),
    (["", "/"], "@"),
    (["", "/"], "@"),
    (["", " "], "@"),
    ([" ", " "], "@"),
    (["", "\\n"], "@"),
    (["', '", "', '"], "['@']"),
    (["','", "'], ['"], "[['@']]"),
];

fn lines(rng: &mut Rng, boards: Boards<'_>, cols: usize) -> String {
    let (marks, (between, around)) = (pick(rng, &RUN_TOGETHER), pick(rng, &ONE_LINE));
    let line = |codes: &Vec<u8>| around.replace('@', &joined(codes, cols, marks, between));
    let title = pick(rng, &["", "", "# boards\n", "Boards:\n", "board\n"]);
    title.to_owned()
        + &Vec::from_iter(boards.iter().map(line)).join(pick(rng, &["\n", "\n", "\n\n"]))
}

/// A name, and the values that its rows take in turn; `#` is the row's number.
const OTHERS: [(&str, &[&str]); 8] = [
    ("id", &["#"]),
    ("game", &["10#"]),
    ("name", &["Ana", "Kim", "Bob", "Roy", "Eve"]),
    ("note", &["passed", "failed"]),
    ("class", &["positive", "negative"]),
    ("date", &["2024-05-0#"]),
    ("comment", &["well played, Ana", "", "close"]),
    ("score", &["0.5", "12", "-3"]),
];

fn table(rng: &mut Rng, boards: Boards<'_>, cols: usize) -> String {
    let (delimiter, has_header) = (pick(rng, &[",", ",", ";", "\t", " | ", "  "]), rng.bool());
    let is_loose = delimiter.len() > 1;
    let has_header = has_header || is_loose;
    let is_quoted = !is_loose && rng.u8(..4) == 0;
    let mut others = Vec::from_iter(OTHERS.iter().filter(|it| !is_loose || it.0 != "comment"));
    rng.shuffle(&mut others);
    let (before, after) = (&others[..rng.usize(..3)], &others[3..][..rng.usize(..3)]);
    let (form, size) = (rng.u8(..4), boards[0].len());
    let of_cells = [["b", "x", "o"], ["", "X", "O"], ["0", "1", "-1"], ["0", "1", "2"]];
    let marks = match form {
        0 => Some(pick(rng, &of_cells))
            .filter(|it| !is_loose || !it[0].is_empty())
            .unwrap_or(of_cells[0]),
        _ => pick(rng, &RUN_TOGETHER[..4]),
    };
    let between = [["\0", "\0"], ["", "\0"], ["", "/"], ["", ""]][usize::from(form)];
    let names = match form {
        0 => Vec::from_iter((1..=size).map(|at| format!("c{at}"))),
        1 => Vec::from_iter((1..=size / cols).map(|at| format!("row{at}"))),
        _ => vec![pick(rng, &["board", "Board", "position"]).into()],
    };
    let line = |number: Option<usize>, middle: Vec<String>| {
        let value = |(name, values): &&(&str, &[&str])| match number {
            Some(at) => values[at % values.len()].replace('#', &(at + 1).to_string()),
            None => (*name).into(),
        };
        let fields = before.iter().map(value).chain(middle).chain(after.iter().map(value));
        let quote = |field: String| match is_quoted || field.contains(delimiter) {
            true => format!("\"{field}\""),
            false => field,
        };
        let line = Vec::from_iter(fields.map(quote)).join(delimiter);
        if delimiter == " | " { format!("| {line} |") } else { line }
    };
    let mut lines = Vec::from_iter(has_header.then(|| line(None, names)));
    lines.extend(
        (delimiter == " | ").then(|| "|---".repeat(lines[0].matches('|').count() - 1) + "|"),
    );
    for (at, codes) in boards.iter().enumerate() {
        let text = joined(codes, cols, marks, between);
        lines.push(line(Some(at), text.split('\0').map(String::from).collect()));
    }
    let title = if has_header { pick(rng, &["", "", "", "Homework 3\n\n"]) } else { "" };
    title.to_owned() + &lines.join("\n")
}
