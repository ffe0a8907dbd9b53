//! The chances over a game, as a part of an SVG picture.

use std::io::{self, Write};

use inarow::Player;
use inarow_solve::Analysis;

use crate::outlook::percent;
use crate::verdict::Verdict;

/// The plot is one unit high for each percent, with room under it for its key.
pub(super) const HEIGHT: usize = 100 + 52;
/// The room for the axis's labels, and that on the right.
const LEFT: usize = 44;
const RIGHT: usize = 16;

impl Verdict {
    /// Draws the chances, if there are any, across a picture of this `width` from `top` down.
    pub(super) fn write_chart(
        &self,
        out: &mut impl Write,
        width: usize,
        top: usize,
    ) -> io::Result<()> {
        let Some(chances) = self.chances() else { return Ok(()) };
        let (width, moves) = (width - LEFT - RIGHT, chances.len().saturating_sub(1));
        let place =
            |(at, &chance): (usize, &f64)| (at * width / moves.max(1), percent(chance, Player::O));
        let points = String::from_iter(
            chances.iter().enumerate().map(place).map(|(x, y)| format!("{x},{y} ")),
        );
        let (name, middle) = (self.side_name(Player::X), width / 2);
        writeln!(
            out,
            r##"<g class="chances" transform="translate({LEFT} {top})" font-size="10">
<rect width="{width}" height="100" fill="#fff" stroke="#b9b5aa"/><path d="M0 50h{width}" stroke="#b9b5aa"/>
<g text-anchor="end"><text x="-5" y="4">100%</text><text x="-5" y="54">50%</text><text x="-5" y="104">0%</text></g>
<text y="114">0</text><text x="{width}" y="114">{moves}</text><text x="{middle}" y="114">{name}'s chances by move</text>
<text x="{middle}" y="128">Dots are proven; the rest is opinion.</text>
<polyline points="{}" fill="none" stroke="#1f5fa8" stroke-width="1.5" stroke-dasharray="4 2"/>"##,
            points.trim_end()
        )?;
        let proven = chances.iter().enumerate().filter(|it| Analysis::value_of(*it.1).is_some());
        for (x, y) in proven.map(place) {
            writeln!(out, r#"<circle cx="{x}" cy="{y}" r="2.5"/>"#)?;
        }
        writeln!(out, "</g>")
    }
}
