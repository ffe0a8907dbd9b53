//! Dead positions: cells are empty, but nobody can make a line any more.

use crate::ultimate::Ultimate;
use crate::{Board, Cell, Direction, Player, Status};

impl Board {
    /// Whether the board is legal and unfinished, but no continuation gives anyone a line.
    ///
    /// This is exact under freestyle without gravity. Under other rules it may miss a dead
    /// position, but never claims a live one. Passes are not counted on.
    ///
    /// ```
    /// assert!("XOX/XOO/OX.".parse::<inarow::Board>()?.is_dead());
    /// # Ok::<(), inarow::TextError>(())
    /// ```
    pub fn is_dead(&self) -> bool {
        self.status() == Status::Ongoing
            && !self.has_open_window(self.turn_by_count())
            && self.legality().is_legal()
    }

    /// Whether some k cells in a row hold no opposing mark, and no more empty cells than a player
    /// has moves left, when `turn` moves next.
    pub(crate) fn has_open_window(&self, turn: Player) -> bool {
        let empty = self.codes.len() - self.count(Player::X) - self.count(Player::O);
        self.has_open_window_among(empty, turn)
    }

    /// The same, where the number of `empty` cells is known.
    pub(crate) fn has_open_window_among(&self, empty: usize, turn: Player) -> bool {
        if self.rules.ultimate() {
            return Ultimate::of(self).has_open_line();
        }
        let (rows, cols, k) = (self.rules.rows(), self.rules.cols(), self.rules.k());
        // Too few marks to touch each of the windows that lie side by side.
        if empty >= 2 * k && self.codes.len() - empty < (rows * (cols / k)).max(cols * (rows / k)) {
            return true;
        }
        let moves_left = [Player::X, Player::O].map(|who| (empty + usize::from(who == turn)) / 2);
        // A line starts on the rim of the sheet, or on that of a layer.
        let is_inner = |row| self.rules.is_flat() && row > 0;
        let across = |row| {
            (0..cols)
                .step_by(if is_inner(row) { cols.max(2) - 1 } else { 1 })
                .map(move |col| Cell::new(row, col))
        };
        self.rules.directions().iter().any(|&direction| {
            (0..self.rules.sheet_rows()).flat_map(across).any(|start| {
                self.along(start, direction, -1).is_none()
                    && self.slide_window(start, direction, moves_left)
            })
        })
    }

    /// Slides a window from `start`, on one edge of the board, to the opposite edge.
    fn slide_window(&self, start: Cell, direction: Direction, moves_left: [usize; 2]) -> bool {
        let k = self.rules.k();
        let codes = (0..).map_while(|steps| self.along(start, direction, steps));
        let mut leaving = codes.clone();
        let mut counts = [0; 3];
        for (seen, code) in (1..).zip(codes) {
            counts[usize::from(code)] += 1;
            if seen >= k {
                let [empty, x, o] = counts;
                if o == 0 && empty <= moves_left[0] || x == 0 && empty <= moves_left[1] {
                    return true;
                }
                counts[usize::from(leaving.next().unwrap_or(0))] -= 1;
            }
        }
        false
    }
}
