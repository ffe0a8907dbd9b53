//! One grid: its marks, spacing, borders, labels and indent.

use fastrand::Rng;

use super::{MARKS, pick};

pub struct Style {
    marks: [&'static str; 3],
    base: usize,
    /// If columns have labels: whether they are letters, and whether they stand below.
    heading: Option<(bool, bool)>,
    /// If rows have labels: whether they count upwards.
    margin: Option<bool>,
    between: &'static str,
    padding: usize,
    brackets: bool,
    edges: u8,
    rule: u8,
    inner: bool,
    outer: bool,
    indent: &'static str,
    /// Empty lines stand between the rows; and between all other lines too.
    spread: (bool, bool),
    trims: bool,
}

impl Style {
    pub fn new(rng: &mut Rng) -> Self {
        let marks = pick(rng, &MARKS);
        let between = pick(rng, &["", " ", " ", "  ", "|", " | ", " | ", " │ ", "\t", ","]);
        let can_rule = !between.contains([',', '\t']);
        let is_spread = rng.u8(..6) == 0;
        Self {
            marks,
            base: rng.usize(..2),
            heading: (rng.u8(..3) == 0).then(|| (rng.bool(), rng.u8(..4) == 0)),
            margin: (rng.u8(..3) == 0).then(|| rng.bool()),
            between,
            padding: if marks[0] != " " && rng.u8(..6) == 0 { rng.usize(1..5) } else { 0 },
            brackets: between.is_empty() && rng.u8(..4) == 0,
            edges: rng.u8(..3),
            rule: rng.u8(..3),
            inner: can_rule && rng.u8(..3) == 0,
            outer: can_rule && rng.u8(..3) == 0,
            indent: pick(rng, &["", "", "", " ", "  ", "    "]),
            spread: (is_spread, is_spread && rng.bool()),
            trims: marks[0] != " " && rng.bool(),
        }
    }

    /// Whether it shows where each column is, which blank cells with nothing between them do not.
    pub fn shows_columns(&self) -> bool {
        self.marks[0] != " " || self.heading.is_some() || !self.between.trim_matches(' ').is_empty()
    }

    pub fn is_spread(&self) -> bool {
        self.spread.0
    }

    /// Whether it prints nothing but rows.
    pub fn is_bare(&self) -> bool {
        self.heading.is_none() && !self.inner && !self.outer && !self.spread.0
    }

    /// The text for `codes`, which are 0 for empty, 1 for X and 2 for O, in rows of `cols`.
    pub fn print(&self, codes: &[u8], cols: usize) -> String {
        let Self { marks, base, .. } = *self;
        let rows = codes.len() / cols;
        let token = |at: usize| match (marks[usize::from(codes[at])], self.brackets) {
            ("#", _) => (at + base).to_string(),
            (mark, true) => format!("[{mark}]"),
            (mark, false) => mark.into(),
        };
        let label = |col: usize| match self.heading {
            Some((true, _)) => char::from(b'a' + col as u8).to_string(),
            Some(_) => (col + base).to_string(),
            None => String::new(),
        };
        let tokens = (0..codes.len()).map(token).chain((0..cols).map(label));
        let widest = tokens.map(|token| token.chars().count()).max().unwrap();
        let run_together = self.between.is_empty() && widest > 1;
        let (between, width) =
            (if run_together { " " } else { self.between }, widest + self.padding);
        let bar = between.trim().trim_matches(',');
        let (left, right) = match (self.edges, bar) {
            (0, "") if between.len() < 2 && !between.contains([',', '\t']) => {
                (format!("|{between}"), format!("{between}|"))
            }
            (0, "|" | "│") => (between.trim_start().into(), between.trim_end().into()),
            (1, "|" | "│") if between.len() > 1 => (" ".into(), " ".into()),
            _ => (String::new(), String::new()),
        };
        let line = |cells: Vec<String>| {
            Vec::from_iter(cells.iter().map(|cell| format!("{cell:^width$}"))).join(between)
        };
        let after_label = if between.contains([',', '\t']) { between } else { " " };
        let margin = |label: String| {
            self.margin.map_or(String::new(), |_| format!("{label:>2}{after_label}"))
        };
        let blank_margin = margin(String::new());
        let model = format!("{left}{}{right}", line(vec![" ".into(); cols]));
        let rule = match self.rule {
            0 if !bar.is_empty() => model.replace(['|', '│'], "+").replace(' ', "-"),
            1 => "=".repeat(model.chars().count()),
            _ => "-".repeat(model.chars().count() + usize::from(between.is_empty()) * 2),
        };
        let rule = format!("{}{rule}", blank_margin.replace([',', '\t'], " "));

        let mut lines = Vec::from_iter(self.outer.then(|| rule.clone()));
        for row in 0..rows {
            lines.extend((self.inner && row > 0).then(|| rule.clone()));
            lines.extend((self.spread == (true, false) && row > 0).then(String::new));
            let label = if self.margin == Some(true) { rows - 1 - row } else { row } + base;
            let cells = line((row * cols..(row + 1) * cols).map(token).collect());
            lines.push(format!("{}{left}{cells}{right}", margin(label.to_string())));
        }
        lines.extend(self.outer.then(|| rule.clone()));
        if let Some((_, is_below)) = self.heading {
            let labels = line((0..cols).map(label).collect()).replace(['|', '│'], " ");
            let labels = format!("{blank_margin}{}{labels}", " ".repeat(left.chars().count()));
            lines.insert(if is_below { lines.len() } else { 0 }, labels);
        }
        // Where blanks are cells and nothing frames them, an indent could not be told from a column.
        let is_open = marks[0] == " " && self.margin.is_none() && !left.contains(['|', '│']);
        let indent = if is_open { "" } else { self.indent };
        let finish = |line: &String| match (line.is_empty(), self.trims) {
            (true, _) => String::new(),
            (_, true) => format!("{indent}{}", line.trim_end()),
            _ => format!("{indent}{line}"),
        };
        Vec::from_iter(lines.iter().map(finish)).join(if self.spread.1 { "\n\n" } else { "\n" })
    }
}
