//! The fast paths for a long file: lines that are written just as the last one was need no second
//! thought. Both are tested against the full reader.

mod pattern;
mod template;

use inarow::Board;

use crate::cut::Table;
use crate::marks::Alphabet;
use crate::options::{Order, ReadOptions};
use crate::record::{Run, Stated};
use crate::source::Source;
use pattern::Pattern;
use template::{Slots, Template};

/// The most records that are read in full after a line has made no good model.
const LONGEST_PAUSE: u32 = 32;
/// A model that serves for fewer cells than this did not repay its making.
const FEW_CELLS: usize = 100;

/// A board that was read in full from one line, and states nothing that needs a verdict of its own.
pub(crate) struct Model {
    pub line: u64,
    pub board: Board,
    pub stated: Stated,
    /// It has other columns or keys, which a run does not keep.
    pub has_extra: bool,
}

#[derive(Default)]
pub(crate) struct Repeats {
    /// How many records to let pass before the next model is wanted.
    pause: u32,
    tries: u32,
}

impl Repeats {
    pub fn wants_model(&mut self) -> bool {
        self.pause = self.pause.saturating_sub(1);
        self.pause == 0
    }

    /// Some of the coming boards, if they are written just as `model` is. It never waits for input.
    pub fn next_run(
        &mut self,
        Model { line: number, board, stated, .. }: Model,
        source: &mut Source<'_>,
        table: Option<&Table>,
        alphabet: &Alphabet,
        options: &ReadOptions,
    ) -> Option<Run> {
        // A pause of uneven length cannot fall into step with a file, and always pick a poor model.
        self.tries = self.tries % LONGEST_PAUSE + 1;
        self.pause = self.tries;
        let (rules, mut cells) = (board.rules(), Vec::new());
        let line = source.last_line(number).filter(|line| line.0.len() < 1 << 15)?;
        if let Some(pattern) =
            Pattern::of(line.0, rules, alphabet).filter(|_| options.order == Order::Rows)
        {
            source.take_buffered(|text| pattern.read(text, &mut cells));
        } else {
            let slots = table
                .map_or_else(|| Slots::of_list(line.0, options), |it| Slots::of_row(line.0, it))?;
            let template = Template::new(line, &slots, &board, alphabet, options.order)?;
            source.take_buffered(|text| template.read(text, &mut cells));
        }
        if cells.len() >= FEW_CELLS {
            self.pause = 0;
        }
        (!cells.is_empty()).then_some(Run { rules, stated, line: number + 1, cells })
    }
}
