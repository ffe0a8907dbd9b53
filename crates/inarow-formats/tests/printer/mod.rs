//! Prints a board as a program or a person might: marks, spacing, borders, labels, an indent and
//! prose are each picked at random.

use fastrand::Rng;

const MARKS: [[&str; 3]; 14] = [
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
    ["⬜", "❌", "⭕"],
    ["⚪", "🔴", "🟡"],
    ["#", "X", "O"],
];

const PROSE: [&str; 12] = [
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
];

fn pick<T: Copy>(rng: &mut Rng, items: &[T]) -> T {
    items[rng.usize(..items.len())]
}

/// The text for `codes`, which are 0 for empty, 1 for X and 2 for O, in rows of `cols`; and
/// whether it shows where each column is, which blank cells with nothing between them do not.
pub fn print(rng: &mut Rng, codes: &[u8], cols: usize) -> (String, bool) {
    let (rows, marks) = (codes.len() / cols, pick(rng, &MARKS));
    let base = rng.usize(..2);
    // `#` stands for a cell that shows its own number.
    let token = |at: usize| match marks[usize::from(codes[at])] {
        "#" => (at + base).to_string(),
        mark => mark.into(),
    };
    let (by_letter, has_heading) = (rng.bool(), rng.u8(..3) == 0);
    let heading = |col: usize| match by_letter {
        true => char::from(b'a' + col as u8).to_string(),
        false => (col + base).to_string(),
    };
    let tokens = (0..codes.len()).map(token).chain((0..cols).filter(|_| has_heading).map(heading));
    let width = tokens.map(|token| token.chars().count()).max().unwrap();
    let between = pick(rng, &["", " ", " ", "  ", "|", " | ", " | ", " │ ", "\t", ","]);
    let between = if between.is_empty() && width > 1 { " " } else { between };
    let bar = between.trim().trim_matches(',');
    let (left, right) = match (rng.u8(..3), bar) {
        (0, "") if between.len() < 2 && !between.contains([',', '\t']) => {
            (format!("|{between}"), format!("{between}|"))
        }
        (0, "|" | "│") => (between.trim_start().into(), between.trim_end().into()),
        (1, "|" | "│") if between.len() > 1 => (" ".into(), " ".into()),
        _ => (String::new(), String::new()),
    };
    let line = |cells: Vec<String>| {
        Vec::from_iter(cells.iter().map(|cell| format!("{cell:>width$}"))).join(between)
    };
    let (has_labels, upwards) = (rng.u8(..3) == 0, rng.bool());
    let after_label = if between.contains([',', '\t']) { between } else { " " };
    let margin =
        |label: String| if has_labels { format!("{label:>2}{after_label}") } else { String::new() };

    let body = |row: usize| {
        let label = if upwards { rows - 1 - row } else { row } + base;
        let cells = line((row * cols..(row + 1) * cols).map(token).collect());
        format!("{}{left}{cells}{right}", margin(label.to_string()))
    };
    let indent = margin(String::new());
    let model = format!("{left}{}{right}", line(vec![" ".into(); cols]));
    let rule = match rng.u8(..3) {
        0 if !bar.is_empty() => model.replace(['|', '│'], "+").replace(' ', "-"),
        1 => "=".repeat(model.chars().count()),
        _ => "-".repeat(model.chars().count() + usize::from(between.is_empty()) * 2),
    };
    let rule = format!("{}{rule}", indent.replace([',', '\t'], " "));
    let can_rule = !between.contains([',', '\t']);
    let (inner, outer) = (can_rule && rng.u8(..3) == 0, can_rule && rng.u8(..3) == 0);
    let mut lines = Vec::from_iter(outer.then(|| rule.clone()));
    for row in 0..rows {
        lines.extend((inner && row > 0).then(|| rule.clone()));
        lines.push(body(row));
    }
    lines.extend(outer.then(|| rule.clone()));
    if has_heading {
        let labels = line((0..cols).map(heading).collect()).replace(['|', '│'], " ");
        let labels = format!("{indent}{}{labels}", " ".repeat(left.chars().count()));
        lines.insert(if rng.u8(..4) == 0 { lines.len() } else { 0 }, labels);
    }

    // Where blanks are cells and nothing frames them, an indent could not be told from a column.
    let is_bare = marks[0] == " " && !has_labels && !left.contains(['|', '│']);
    let indent = if is_bare { "" } else { pick(rng, &["", "", "", " ", "  ", "    "]) };
    let gap = if rng.u8(..8) == 0 { "\n\n" } else { "\n" };
    let mut text = Vec::from_iter(lines.iter().map(|line| format!("{indent}{line}"))).join(gap);
    if rng.u8(..4) == 0 {
        text = format!("{}{}{text}", pick(rng, &PROSE), pick(rng, &["\n", "\n\n"]));
    }
    if rng.u8(..4) == 0 {
        text = format!("{text}{}{}", pick(rng, &["\n", "\n\n"]), pick(rng, &PROSE));
    }
    (
        text + pick(rng, &["", "\n"]),
        marks[0] != " " || has_heading || !between.trim_matches(' ').is_empty(),
    )
}
