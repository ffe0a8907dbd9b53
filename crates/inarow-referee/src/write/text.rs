//! A verdict as text for people.

use std::io::{self, Write};

use inarow::{Cell, Line};
use inarow_formats::printable;

use crate::notation::column_name;
use crate::verdict::Verdict;

/// What a drawing or an SVG picture shows beside the board.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Picture {
    /// Leaves out the verdict, the winning lines and the forbidden points, as for a worksheet.
    pub no_answer: bool,
    /// In text, shows the winning marks in ANSI colour too.
    pub colour: bool,
}

impl Verdict {
    /// Writes the board, and under it the sentences: any details first, and then the rest.
    pub fn write_text(&self, out: &mut impl Write, picture: Picture) -> io::Result<()> {
        self.write_drawing(out, picture)?;
        for paragraph in
            self.sentences().chunk_by(|a, b| a.topic.is_detail() == b.topic.is_detail())
        {
            writeln!(out)?;
            paragraph.iter().try_for_each(|sentence| writeln!(out, "{}", sentence.text))?;
        }
        Ok(())
    }

    /// Writes the board, if it is small or nothing else tells where it is, and the main sentences.
    pub fn write_line(&self, out: &mut impl Write) -> io::Result<()> {
        // Whoever marks claims needs to see whose they are.
        let is_marked =
            (self.recorded().is_some() || self.claim.is_some()) && self.extra.names().count() > 1;
        let id = self.extra.names().next().and_then(|name| self.extra.get(name));
        if let Some(id) = id.filter(|id| is_marked && (1..=40).contains(&id.len())) {
            write!(out, "{}: ", printable(id))?;
        }
        if self.rules().cell_count() <= 64 || self.source.is_none() {
            write!(out, "{}  ", self.board())?;
        }
        let sentences = self.sentences().into_iter().filter(|it| !it.topic.is_detail());
        writeln!(out, "{}", Vec::from_iter(sentences.map(|it| it.text)).join(" "))
    }

    /// Draws the board with its labels. Winning marks stand in brackets.
    pub fn write_drawing(&self, out: &mut impl Write, picture: Picture) -> io::Result<()> {
        let rules = self.rules();
        let mut winning = vec![false; rules.cell_count()];
        let lines = self.lines().filter(|_| !picture.no_answer);
        lines
            .flat_map(Line::cells)
            .for_each(|cell| winning[cell.row * rules.cols() + cell.col] = true);
        let labels = std::collections::BTreeMap::from_iter(self.labels());
        let margin = rules.rows().to_string().len();
        let digits = if rules.gravity() { rules.cols().to_string().len() } else { 0 };
        let longest = labels.values().map(|text| text.chars().count()).max().unwrap_or(0);
        let padding = " "
            .repeat(column_name(rules.cols() - 1).len().max(digits).max(longest).saturating_sub(2));
        let width = 3 + padding.len();
        // Ultimate has a bar before its fourth and seventh columns, and a rule above those rows.
        let bar = |at: usize, bar| if rules.ultimate() && [3, 6].contains(&at) { bar } else { "" };
        let across = |label: fn(usize) -> String| {
            let labels =
                (0..rules.cols()).map(|col| format!("{}{:>width$}", bar(col, " "), label(col)));
            format!("{:margin$}{}\n", "", String::from_iter(labels))
        };
        for row in 0..rules.sheet_rows() {
            if rules.layers() > 1 && row % rules.rows() == 0 {
                writeln!(
                    out,
                    "{}Layer {}:",
                    if row > 0 { "\n" } else { "" },
                    row / rules.rows() + 1
                )?;
            } else if !bar(row, "-").is_empty() {
                writeln!(out, "{:margin$} {1}+{1}+{1}", "", "-".repeat(3 * width))?;
            }
            let mut text = format!("{:>margin$} ", rules.rows() - row % rules.rows());
            for cell in (0..rules.cols()).map(|col| Cell::new(row, col)) {
                text += bar(cell.col, "|");
                let mark =
                    self.board().get(cell).map_or(".", |player| &self.side_name(player)[..1]);
                match (labels.get(&cell), winning[row * rules.cols() + cell.col]) {
                    (Some(label), _) => text += &format!("{label:>0$} ", width - 1),
                    (_, true) if picture.colour => {
                        text.extend([&padding, "\x1b[1;32m[", mark, "]\x1b[0m"])
                    }
                    (_, true) => text.extend([&padding, "[", mark, "]"]),
                    (_, false) => text.extend([&padding, " ", mark, " "]),
                }
            }
            writeln!(out, "{}", text.trim_end())?;
            if (row + 1) % rules.rows() == 0 {
                out.write_all(across(column_name).as_bytes())?;
            }
        }
        if rules.gravity() {
            out.write_all(across(|col| (col + 1).to_string()).as_bytes())?;
        }
        Ok(())
    }
}
