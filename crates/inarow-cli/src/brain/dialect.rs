//! Where Yixin-Board's words mean something else than Piskvork's, and how the engine's thoughts are worded.

use anyhow::{Result, bail};
use inarow::{Cell, Game, LineRule};
use inarow_referee::{cell_name, percent};
use inarow_solve::Analysis;

use super::command::Point;

#[derive(Clone, Copy, Default)]
pub struct Dialect {
    /// Whether the manager has said something that only Yixin-Board says.
    pub is_yixin: bool,
    pub is_row_first: bool,
    /// Whether it marks the best move on its board while the engine thinks.
    pub shows_detail: bool,
}

impl Dialect {
    pub fn cell(self, [first, second]: Point) -> Cell {
        if self.is_row_first { Cell::new(first, second) } else { Cell::new(second, first) }
    }

    pub fn point(self, Cell { row, col }: Cell) -> Point {
        if self.is_row_first { [row, col] } else { [col, row] }
    }

    pub fn name(self, cell: Cell) -> String {
        let [first, second] = self.point(cell);
        format!("{first},{second}")
    }

    pub fn rule(self, number: u64) -> Result<LineRule> {
        Ok(match number {
            0 => LineRule::Freestyle,
            1 => LineRule::Exact,
            2 if self.is_yixin => LineRule::Renju,
            4 | 5 => LineRule::Renju,
            9 => LineRule::Caro,
            2 | 3 | 6 | 7 => {
                bail!("rule {number} is a continuous game, which inarow does not play; renju is 4")
            }
            8 => bail!(
                "rule 8 is caro in which an overline wins, which inarow does not play; its caro is 9"
            ),
            _ => bail!(
                "the rules are 0 (freestyle), 1 (exactly five), 4 (renju) and 9 (caro), not {number}"
            ),
        })
    }

    /// A line for each candidate. The chance is the mover's.
    pub fn messages(self, analysis: &Analysis, game: &Game) -> Vec<String> {
        let (Some(mover), Analysis { depth, nodes, .. }) = (game.turn(), analysis) else {
            return Vec::new();
        };
        let rated = analysis.candidates.iter().filter(|it| *depth > 0 || it.value.is_some());
        let mut lines = Vec::from_iter(rated.zip(1..).map(|(it, rank): (_, usize)| {
            let (percent, kind) = (percent(it.chance, mover), if it.value.is_some() { "proven" } else { "opinion" });
            let line = Vec::from_iter(it.line.iter().map(|&cell| cell_name(cell, game.rules()))).join(" ");
            let rank = if analysis.candidates.len() > 1 { format!("({rank}) ") } else { String::new() };
            format!("MESSAGE {rank}depth {depth} | chance {percent}% ({kind}) | nodes {nodes} | line {line}")
        }));
        let best = analysis.candidates.first().filter(|_| self.shows_detail);
        lines.extend(best.map(|it| format!("MESSAGE REALTIME BEST {}", self.name(it.cell))));
        lines
    }
}
