//! A board drawn in text.

use std::io::{self, Write};

use inarow::{Cell, Line};

use crate::names::{column_name, printable};
use crate::verdict::Verdict;

/// What a drawing or an SVG picture shows beside the board.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Picture {
    /// Leaves out the verdict, the winning lines and the forbidden points, as for a worksheet.
    pub no_answer: bool,
    /// In text, shows the winning marks in ANSI colour too.
    pub colour: bool,
    /// A few characters to show on some of the empty cells.
    pub labels: Vec<(Cell, String)>,
    /// In SVG, sentences to add to the verdict's.
    pub caption: Vec<String>,
}

impl Verdict {
    /// Draws the board with its labels. Winning marks stand in brackets.
    /// [`BoardReader`](crate::BoardReader) reads the drawing back.
    ///
    /// # Errors
    /// Those of `out`.
    pub fn write_drawing(&self, out: impl Write) -> io::Result<()> {
        self.write_drawing_with(out, &Picture::default())
    }

    /// As [`write_drawing`](Self::write_drawing), with the winning marks in ANSI colour too.
    ///
    /// # Errors
    /// Those of `out`.
    pub fn write_drawing_in_colour(&self, out: impl Write) -> io::Result<()> {
        self.write_drawing_with(out, &Picture { colour: true, ..Picture::default() })
    }

    /// As [`write_drawing`](Self::write_drawing), with what `picture` asks for.
    ///
    /// # Errors
    /// Those of `out`.
    pub fn write_drawing_with(&self, mut out: impl Write, picture: &Picture) -> io::Result<()> {
        let rules = self.board.rules();
        let mut winning = vec![false; rules.cell_count()];
        let lines = self.lines().filter(|_| !picture.no_answer);
        lines
            .flat_map(Line::cells)
            .for_each(|cell| winning[cell.row * rules.cols() + cell.col] = true);
        let labels = std::collections::BTreeMap::from_iter(
            picture.labels.iter().map(|(cell, text)| (*cell, printable(text))),
        );
        let margin = rules.rows().to_string().len();
        let digits = if rules.gravity() { rules.cols().to_string().len() } else { 0 };
        let longest = labels.values().map(|text| text.chars().count()).max().unwrap_or(0);
        let padding = " "
            .repeat(column_name(rules.cols() - 1).len().max(digits).max(longest).saturating_sub(2));
        let width = 3 + padding.len();
        for row in 0..rules.rows() {
            let mut text = format!("{:>margin$} ", rules.rows() - row);
            for cell in (0..rules.cols()).map(|col| Cell::new(row, col)) {
                let mark = self.board.get(cell).map_or(".", |player| &self.side_name(player)[..1]);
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
        }
        let across = |label: fn(usize) -> String| {
            (0..rules.cols()).map(|col| format!("{:>width$}", label(col))).collect::<String>()
        };
        writeln!(out, "{:margin$}{}", "", across(column_name))?;
        if rules.gravity() {
            writeln!(out, "{:margin$}{}", "", across(|col| (col + 1).to_string()))?;
        }
        Ok(())
    }
}
