//! Advice for an input whose boards are mostly impossible.

use inarow::{Board, Legality, Player};

use super::shape::from_columns_up;
use super::{BoardReader, Order};

const SAMPLE: usize = 50;
const MAX_SAMPLE_CELLS: usize = 1024;

/// Watches the boards of one input. If most are impossible, it was probably misread, and the
/// advisor names the flag that makes a sample of them legal.
#[derive(Debug, Default)]
pub struct Advisor {
    sample: Vec<Board>,
    observed: usize,
}

impl Advisor {
    /// Shows it the next board. It keeps only the first few.
    pub fn observe(&mut self, board: &Board) {
        if self.wants_more() && board.rules().cell_count() <= MAX_SAMPLE_CELLS {
            self.sample.push(board.clone());
        }
        self.observed = self.observed.saturating_add(1);
    }

    /// Whether it has yet to see enough boards.
    pub fn wants_more(&self) -> bool {
        self.observed < SAMPLE
    }

    /// What to say of the input that `reader` read, given how many of its `total` boards were
    /// `illegal`.
    pub fn advice(&self, reader: &BoardReader<'_>, illegal: u64, total: u64) -> Option<String> {
        if total < 2 || illegal <= total / 2 {
            return None;
        }
        let first = self.sample.first().map_or(Player::X, |board| board.rules().first());
        let other_first = |board: &Board| {
            Board::from_codes(board.codes(), board.rules().with_first(first.opponent()).ok()?).ok()
        };
        // Only numbers have one spelling each, which a flag to copy can name.
        let numbers = reader.alphabet().filter(|alphabet| alphabet.is_numeric());
        let cells = |order: [u8; 3]| match numbers.map(|alphabet| alphabet.spellings()) {
            Some(marks) => {
                format!("--cells={}", order.map(|code| marks[usize::from(code)]).join(","))
            }
            None => "--cells EMPTY,X,O".into(),
        };
        let recoded = |order: [u8; 3], board: &Board| {
            let codes = board
                .codes()
                .iter()
                .map(|code| order.iter().position(|old| old == code).unwrap_or(0) as u8);
            Board::from_codes(codes.collect::<Vec<_>>(), board.rules()).ok()
        };
        let reordered = |board: &Board| {
            Board::from_codes(from_columns_up(board.codes(), board.rules()), board.rules()).ok()
        };

        let fix = if reader.options.order == Order::Rows && self.is_mended_by(reordered) {
            "--order columns-up probably explains it".into()
        } else if self.is_mended_by(other_first) {
            let player = first.opponent().to_string().to_lowercase();
            format!(
                "--first {player} probably explains it or, if X and O are swapped, {}",
                cells([0, 2, 1])
            )
        } else if let Some(order) = [[2, 1, 0], [1, 2, 0], [2, 0, 1], [1, 0, 2]]
            .into_iter()
            .find(|&order| self.is_mended_by(|board| recoded(order, board)))
        {
            format!("{} probably explains it", cells(order))
        } else {
            "if they come from real games, check --cells, --order and --first".into()
        };
        Some(format!("{illegal} of {total} boards are impossible; {fix}"))
    }

    fn is_mended_by(&self, change: impl Fn(&Board) -> Option<Board>) -> bool {
        let answers =
            self.sample.iter().map_while(|board| change(board).map(|board| board.legality()));
        // One undecided board has used a whole search budget, so stop there.
        let legal = answers
            .take_while(|&answer| answer != Legality::Undecided)
            .filter(|answer| answer.is_legal())
            .count();
        legal > 0 && 10 * legal >= 9 * self.sample.len()
    }
}
