//! A picture of a board. It brings its own background, so it suits light and dark pages alike.

use std::io::{self, Write};

use inarow::{Cell, NextBoard, Player, Rules};
use inarow_formats::printable;

use super::{Picture, chart};
use crate::notation::column_name;
use crate::sentences::Topic;
use crate::verdict::Verdict;

const MAX_SIDE: usize = 256;
/// The side of a cell, and the room for labels, in the picture's own units.
const CELL: usize = 40;
const MARGIN: usize = 28;
const CAPTION_LINE: usize = 17;
const INK: &str = "#30343b";

/// How the game is usually drawn.
#[derive(Clone, Copy, PartialEq)]
enum Look {
    Paper,
    Discs,
    Stones,
}

/// Layers stand side by side, a cell apart.
fn layer_width(rules: Rules) -> usize {
    (rules.cols() + 1) * CELL
}

fn centre(cell: Cell, rules: Rules) -> (usize, usize) {
    let (layer, row) = (cell.row / rules.rows(), cell.row % rules.rows());
    (layer * layer_width(rules) + cell.col * CELL + CELL / 2, row * CELL + CELL / 2)
}

fn xml(text: &str) -> String {
    printable(text)
        .replace('&', "&amp;")
        .replace('<', "&lt;")
        .replace('>', "&gt;")
        .replace('"', "&quot;")
}

/// Breaks text into lines of at most `width` characters, between words where it can.
fn wrapped(text: &str, width: usize) -> Vec<String> {
    let mut lines: Vec<String> = Vec::new();
    for word in text.split(' ') {
        for piece in word.chars().collect::<Vec<_>>().chunks(width).map(String::from_iter) {
            match lines.last_mut() {
                Some(line) if line.chars().count() + piece.chars().count() < width => {
                    *line = format!("{line} {piece}")
                }
                _ => lines.push(piece),
            }
        }
    }
    lines
}

impl Verdict {
    /// Writes an SVG picture: the board, its labels, the winning lines, a game's move numbers, and
    /// the verdict in words.
    pub fn write_svg(&self, out: &mut impl Write, picture: Picture) -> io::Result<()> {
        let rules = self.rules();
        super::check_size(rules, MAX_SIDE, "a picture")?;
        let look = match (rules.gravity(), rules.k()) {
            (true, _) => Look::Discs,
            (false, 5..) if rules.cols() >= 9 => Look::Stones,
            _ => Look::Paper,
        };
        let (board_width, board_height) =
            (rules.layers() * layer_width(rules) - CELL, rules.rows() * CELL);
        let width = (board_width + 2 * MARGIN).max(220);
        let shown = self.sentences().into_iter().filter(|it| {
            if picture.no_answer { it.topic == Topic::Rules } else { it.topic != Topic::Chances }
        });
        let sentences = Vec::from_iter(shown.map(|sentence| sentence.text));
        let caption: Vec<_> =
            sentences.iter().flat_map(|sentence| wrapped(sentence, (width - 16) / 7)).collect();
        let has_chart = self.chances().is_some() && !picture.no_answer;
        let caption_top = board_height + 2 * MARGIN + if has_chart { chart::HEIGHT } else { 0 };
        let height = caption_top + caption.len() * CAPTION_LINE;
        let zoom = if width <= 220 { 1.25 } else { 1.0 };
        writeln!(
            out,
            r##"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width} {height}" width="{}" height="{}" role="img" font-family="sans-serif" font-size="12" text-anchor="middle" fill="{INK}">
<title>{}</title>
<rect x=".5" y=".5" width="{}" height="{}" rx="10" fill="#faf8f3" stroke="#b9b5aa"/>
<g transform="translate({} 16)">"##,
            width as f64 * zoom,
            height as f64 * zoom,
            xml(&sentences.join(" ")),
            width - 1,
            height - 1,
            (width - board_width) / 2
        )?;
        self.write_small_boards_under(out, !picture.no_answer)?;
        if rules.layers() == 1 {
            write_grid(out, rules, look)?;
        }
        for layer in (0..rules.layers()).filter(|_| rules.layers() > 1) {
            let (left, middle) = (layer * layer_width(rules), rules.cols() * CELL / 2);
            writeln!(
                out,
                r#"<g transform="translate({left})"><text x="{middle}" y="-3">Layer {}</text>"#,
                layer + 1
            )?;
            write_grid(out, rules, look)?;
            writeln!(out, "</g>")?;
        }
        self.write_marks(out, look, !picture.no_answer)?;
        for (cell, label) in self.labels().iter().filter(|_| !picture.no_answer) {
            let (x, y) = centre(*cell, self.rules());
            writeln!(
                out,
                r#"<text x="{x}" y="{}" font-weight="bold">{}</text>"#,
                y + 4,
                xml(label)
            )?;
        }
        writeln!(out, "</g>")?;
        if has_chart {
            self.write_chart(out, width, board_height + 2 * MARGIN - 4)?;
        }
        for (index, line) in caption.iter().enumerate() {
            let y = caption_top + 2 + index * CAPTION_LINE;
            writeln!(out, r#"<text x="{}" y="{y}">{}</text>"#, width / 2, xml(line))?;
        }
        writeln!(out, "</svg>")
    }

    /// Ultimate's bars, and a tint on each small board that is won or is to be played in.
    fn write_small_boards_under(&self, out: &mut impl Write, answer: bool) -> io::Result<()> {
        let Some(statuses) = self.board().small_boards() else { return Ok(()) };
        let (side, next) = (3 * CELL, self.next_board());
        for (at, status) in (0..).zip(statuses) {
            let fill = match status.winner().filter(|_| answer) {
                Some(Player::X) => "#f3cfca",
                Some(Player::O) => "#cadcf1",
                None if next == Some(NextBoard::Only(at)) => "#fff1b8",
                None => continue,
            };
            let (x, y) = (usize::from(at % 3) * side, usize::from(at / 3) * side);
            writeln!(
                out,
                r#"<rect x="{x}" y="{y}" width="{side}" height="{side}" fill="{fill}"/>"#
            )?;
        }
        let bars = [side, 2 * side].map(|at| format!("M{at} 0v{0}M0 {at}h{0}", 3 * side));
        writeln!(out, r#"<path d="{}" stroke="{INK}" stroke-width="4"/>"#, bars.concat())
    }

    fn write_marks(&self, out: &mut impl Write, look: Look, answer: bool) -> io::Result<()> {
        let stroke = |out: &mut dyn Write, ends: [Cell; 2], style: &str| {
            let [(x1, y1), (x2, y2)] = ends.map(|cell| centre(cell, self.rules()));
            writeln!(out, r#"<path d="M{x1} {y1}L{x2} {y2}" stroke-linecap="round" {style}/>"#)
        };
        // The line is a band under the marks, so that it hides none of them.
        let band = if look == Look::Paper {
            r##"stroke="#a8e6b0" stroke-width="34""##
        } else {
            r##"stroke="#2fd15b" stroke-width="40""##
        };
        for line in self.lines().filter(|_| answer) {
            // Through the layers a band would cross other cells, so each of its own gets a dot.
            match line.direction().is_deep() {
                true => line.cells().try_for_each(|cell| stroke(out, [cell; 2], band))?,
                false => stroke(out, [line.start(), line.end()], band)?,
            }
        }
        for cell in self.rules().cells() {
            let (x, y) = centre(cell, self.rules());
            let disc = |fill: &str| {
                format!(r##"<circle cx="{x}" cy="{y}" r="16" fill="{fill}" stroke="#0006"/>"##)
            };
            let pen = r#"fill="none" stroke-width="4" stroke-linecap="round""#;
            let shape = match (look, self.board().get(cell)) {
                (Look::Paper, Some(Player::X)) => format!(
                    r##"<path d="M{} {}l18 18m0-18l-18 18" stroke="#c0392b" {pen}/>"##,
                    x - 9,
                    y - 9
                ),
                (Look::Paper, Some(Player::O)) => {
                    format!(r##"<circle cx="{x}" cy="{y}" r="10" stroke="#1f5fa8" {pen}/>"##)
                }
                (Look::Discs, Some(Player::X)) => disc("#d63031"),
                (Look::Discs, Some(Player::O)) => disc("#fdd835"),
                (Look::Discs, None) => disc("#faf8f3"),
                (Look::Stones, Some(Player::X)) => disc("#1b1b1b"),
                (Look::Stones, Some(Player::O)) => disc("#ffffff"),
                (_, None) => continue,
            };
            writeln!(out, "{shape}")?;
        }
        for (cell, _) in self.forbidden().filter(|_| answer) {
            let (x, y) = centre(cell, self.rules());
            writeln!(
                out,
                r##"<path d="M{} {}l12 12m0-12l-12 12" stroke="#d00000" stroke-width="3"/>"##,
                x - 6,
                y - 6
            )?;
        }
        let history = (1..).zip(self.history().into_iter().flatten());
        for (number, cell) in history.filter_map(|(number, cell)| Some((number, cell?))) {
            let (x, y) = centre(cell, self.rules());
            let (x, y, size, fill) = match (look, self.board().get(cell)) {
                (Look::Paper, _) => (x + 14, y + 18, 8, INK),
                (_, Some(Player::X)) => (x, y + 5, 14, "#fff"),
                _ => (x, y + 5, 14, "#111"),
            };
            writeln!(
                out,
                r#"<text x="{x}" y="{y}" font-size="{size}" fill="{fill}">{number}</text>"#
            )?;
        }
        Ok(())
    }
}

fn write_grid(out: &mut impl Write, rules: Rules, look: Look) -> io::Result<()> {
    let (width, height) = (rules.cols() * CELL, rules.rows() * CELL);
    if look != Look::Paper {
        let fill = if look == Look::Discs { "#2456b3" } else { "#e3bd74" };
        writeln!(out, r#"<rect width="{width}" height="{height}" rx="6" fill="{fill}"/>"#)?;
    }
    if look != Look::Discs {
        // Stones stand on the lines, and marks between them.
        let (first, inset) = if look == Look::Stones { (CELL / 2, CELL / 2) } else { (CELL, 0) };
        let across =
            (first..height).step_by(CELL).map(|y| format!("M{inset} {y}H{}", width - inset));
        let down = (first..width).step_by(CELL).map(|x| format!("M{x} {inset}V{}", height - inset));
        writeln!(
            out,
            r##"<path d="{}" stroke="#6d6350" stroke-width="1.2"/>"##,
            across.chain(down).collect::<String>()
        )?;
    }
    for row in 0..rules.rows() {
        writeln!(
            out,
            r#"<text x="-13" y="{}">{}</text>"#,
            row * CELL + CELL / 2 + 4,
            rules.rows() - row
        )?;
    }
    for col in 0..rules.cols() {
        writeln!(
            out,
            r#"<text x="{}" y="{}">{}</text>"#,
            col * CELL + CELL / 2,
            height + 17,
            column_name(col)
        )?;
    }
    Ok(())
}
