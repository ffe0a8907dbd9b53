//! The batch kernel beside a plain read of the same bytes.

use std::hint::black_box;

use fastrand::Rng;
use fearless_simd::{Level, dispatch};
use inarow::batch::{self, Codes};
use inarow::{Board, LineRule, Rules, methods::scan};

use crate::{header, race, random_game};

const BYTES: usize = 256_000_000;
const NAMED: [Rules; 3] = [Rules::TIC_TAC_TOE, Rules::CONNECT_FOUR, Rules::GOMOKU];

/// Boards from random games, half as they ended and half cut at a random move.
struct Workload {
    rules: Rules,
    sample: Vec<Board>,
    picks: Vec<u16>,
    cells: Vec<u8>,
}

impl Workload {
    fn new(rules: Rules, bytes: usize) -> Self {
        let mut rng = Rng::with_seed(1);
        let position = |_| {
            let mut game = random_game(&mut rng, rules);
            let undone = if rng.bool() { rng.usize(1..=game.history().len()) } else { 0 };
            (0..undone).for_each(|_| _ = game.undo());
            game.board().clone()
        };
        let sample: Vec<_> =
            (0..(4_000_000 / rules.cell_count()).clamp(4, 20_000)).map(position).collect();
        let picks: Vec<_> =
            (0..bytes / rules.cell_count()).map(|_| rng.u16(..sample.len() as u16)).collect();
        let mut cells = Vec::with_capacity(bytes);
        picks.iter().for_each(|&pick| cells.extend_from_slice(sample[usize::from(pick)].codes()));
        Self { rules, sample, picks, cells }
    }

    /// Nanoseconds a board for a plain read and for the kernel, whose answers are checked.
    fn race(&self) -> [f64; 2] {
        let mut out = vec![0; self.picks.len()];
        let read = &mut || _ = black_box(plain_read(black_box(&self.cells)));
        let kernel = &mut || {
            batch::status(black_box(self.rules), &self.cells, black_box(Codes::default()), &mut out)
                .unwrap()
        };
        let times = race(self.picks.len(), [read, kernel]);
        let expected: Vec<_> = self.sample.iter().map(|board| scan(board).code()).collect();
        assert!(self.picks.iter().map(|&pick| expected[usize::from(pick)]).eq(out));
        times
    }
}

/// The largest byte, with the widest SIMD that the build allows.
fn plain_read(bytes: &[u8]) -> u8 {
    dispatch!(Level::new(), _ => bytes.iter().fold(0, |most, &byte| most.max(byte)))
}

fn size(rules: Rules) -> String {
    format!("{}×{}", rules.rows(), rules.cols())
}

pub fn kernel() {
    header(&["ns a board", "plain read", "batch kernel", "scan", "kernel ÷ read"]);
    for rules in NAMED {
        let workload = Workload::new(rules, BYTES);
        let [read, kernel] = workload.race();
        let boards = &workload.sample;
        let [scanned] = race(
            boards.len(),
            [&mut || boards.iter().for_each(|board| _ = black_box(scan(board)))],
        );
        println!(
            "| {} | {read:.2} | {kernel:.2} | {scanned:.0} | {:.2} |",
            size(rules),
            kernel / read
        );
    }
}

/// One row of times over a plain read's, for the SIMD level that this build dispatches to.
pub fn level() {
    let level = dispatch!(Level::new(), simd => format!("{simd:?}"));
    let ratios = NAMED.map(|rules| {
        let [read, kernel] = Workload::new(rules, BYTES).race();
        format!("{:.2}", kernel / read)
    });
    println!("| {} | {} |", level.split([' ', '(']).next().unwrap(), ratios.join(" | "));
}

pub fn sizes() {
    header(&["untuned rules", "ps a cell", "tuned neighbour", "ps a cell", "ratio"]);
    let plain = |rows, cols, k| Rules::new(rows, cols, k).unwrap();
    for (rules, neighbour) in [
        (plain(4, 4, 4), Rules::TIC_TAC_TOE),
        (plain(7, 9, 4), Rules::CONNECT_FOUR),
        (plain(19, 19, 5), Rules::GOMOKU),
        (plain(20, 20, 5), Rules::GOMOKU),
        (Rules::GOMOKU.with_rule(LineRule::Exact).unwrap(), Rules::GOMOKU),
        (Rules::CARO, Rules::GOMOKU),
    ] {
        let [own, tuned] = [rules, neighbour].map(|rules| {
            Workload::new(rules, BYTES).race()[1] * 1000.0 / rules.cell_count() as f64
        });
        let name = format!("{}, k = {}, {}", size(rules), rules.k(), rules.rule());
        println!("| {name} | {own:.0} | {} | {tuned:.0} | {:.2} |", size(neighbour), own / tuned);
    }
}

pub fn scaling() {
    header(&["rules", "MB", "boards", "plain read, ps a cell", "kernel, ps a cell", "ratio"]);
    let square = |side, k| (Rules::new(side, side, k).unwrap(), BYTES);
    let counts = [(Rules::TIC_TAC_TOE, BYTES / 2), (Rules::TIC_TAC_TOE, 5 * BYTES)];
    for (rules, bytes) in counts
        .into_iter()
        .chain([40, 400, 4000].map(|side| square(side, 5)))
        .chain([40, 400, 4000].map(|side| square(side, side)))
    {
        let workload = Workload::new(rules, bytes);
        let [read, kernel] = workload.race().map(|time| time * 1000.0 / rules.cell_count() as f64);
        println!(
            "| {}, k = {} | {} | {} | {read:.0} | {kernel:.0} | {:.2} |",
            size(rules),
            rules.k(),
            bytes / 1_000_000,
            workload.picks.len(),
            kernel / read
        );
    }
}
