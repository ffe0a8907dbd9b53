//! A small neural network that guesses who stands better, and which moves are good. It only ever steers a
//! search or gives an opinion, and no proof rests on it.
//!
//! Each point that matters gets a vector from its patterns and the stones in line with it. It tells that to
//! its four lines, and hears back what the other points on them told, which is how threats that work
//! together are seen. Two dense layers turn the points' sum and maximum into a score, and into the vector
//! by which each point is weighed as a move. The example `fit_threats` makes the weights.

pub(crate) mod features;
#[cfg(test)]
mod tests;

use std::sync::LazyLock;

use fearless_simd::{Level, Simd, dispatch, f32x16, i16x32, prelude::*};
use inarow::Rules;

use super::position::{Point, Position};
use super::shape::{PAIRS, codes, kind, pairs};
use features::{WIDTH, look, row, rule_of, sees_stones, viewer};

/// A score of so much is odds of e to one.
pub(crate) const SCORE_SCALE: f32 = 200.0;
/// A move's surprise is the logarithm of one over its likelihood, in so many parts.
pub(crate) const NAT: i32 = 16;
/// A weight of one, as it is stored.
pub(crate) const STORED_ONE: f32 = 1024.0;
/// The weights for telling and hearing stay within this, so that their products fit in 16 bits.
pub(crate) const MOST_GATE: f32 = 2.0;
/// What a point hears is scaled by the first, and the sum over the points by the second.
pub(crate) const HEARD: f32 = 0.5;
pub(crate) const SUMMED: f32 = 0.125;
/// One, in a point's vector.
const ONE: f32 = 512.0;
/// The bits that are dropped from each point before the sum.
const SUM_SHIFT: u32 = 4;

#[derive(Clone, Copy)]
#[repr(align(64))]
struct Whole([i16; WIDTH]);

#[derive(Clone, Copy)]
#[repr(align(64))]
struct Real([[f32; 16]; 2]);

pub(crate) struct Network {
    /// The rows before [`row::FIRST`], and those from it on.
    whole: Box<[Whole; row::FIRST]>,
    real: Box<[Real; row::END - row::FIRST]>,
    /// The sum of the rows of each code's pairs, for the mover and for the opponent.
    codes: [Vec<Whole>; 2],
}

/// The network for these rules. Other values of k than five have their own, since there the same patterns are
/// far commoner or rarer.
pub(crate) fn fitted(rules: Rules) -> &'static Network {
    static FIVE: LazyLock<Network> = LazyLock::new(|| Network::new(include_bytes!("five.bin")));
    static OTHER: LazyLock<Network> = LazyLock::new(|| Network::new(include_bytes!("other.bin")));
    if sees_stones(rules) { &FIVE } else { &OTHER }
}

/// The vectors in a file of weights, which holds 16-bit numbers with the low byte first.
pub(crate) fn stored_rows(bytes: &[u8]) -> impl Iterator<Item = [f32; WIDTH]> {
    let rows = bytes.as_chunks().0.as_chunks::<WIDTH>().0.iter();
    rows.map(|row| row.map(|pair| f32::from(i16::from_le_bytes(pair)) / STORED_ONE))
}

impl Network {
    pub fn new(bytes: &[u8]) -> Self {
        fn boxed<T, const N: usize>(rows: impl Iterator<Item = T>) -> Box<[T; N]> {
            let rows = Vec::from_iter(rows.take(N)).try_into();
            rows.unwrap_or_else(|_| unreachable!("the file has every row"))
        }
        let whole: Box<[Whole; _]> = boxed(stored_rows(bytes).enumerate().map(|(at, row)| {
            let one = if at < row::TELL { ONE } else { 32768.0 / MOST_GATE };
            Whole(row.map(|weight| (weight * one + 0.5_f32.copysign(weight)) as i16))
        }));
        let halves = |row: [f32; WIDTH]| [0, 16].map(|at| std::array::from_fn(|it| row[at + it]));
        let real = boxed(stored_rows(bytes).skip(row::FIRST).map(halves).map(Real));
        let codes = [row::PATTERNS, row::PATTERNS + PAIRS].map(|first| {
            let add = |Whole(sum), pair: usize| {
                Whole(std::array::from_fn(|at| whole[first + pair].0[at].saturating_add(sum[at])))
            };
            codes().map(|lines| pairs(lines).into_iter().fold(Whole([0; WIDTH]), add)).collect()
        });
        Self { whole, real, codes }
    }

    /// A dense layer's outputs, from the row of its biases and the first of its inputs' rows.
    #[inline(always)]
    fn dense<S: Simd>(&self, simd: S, first: usize, bias: usize, inputs: &[f32]) -> [f32; WIDTH] {
        let rows = &self.real[first - row::FIRST..];
        let mut outputs = [0.0; WIDTH];
        // Four sums side by side do not wait for each other.
        let mut sums = [[f32x16::splat(simd, 0.0); 2]; 4];
        for (inputs, rows) in inputs.as_chunks::<4>().0.iter().zip(rows.as_chunks::<4>().0) {
            for (at, sum) in sums.iter_mut().enumerate() {
                sum[0] += f32x16::load_array(simd, rows[at].0[0]) * inputs[at];
                sum[1] += f32x16::load_array(simd, rows[at].0[1]) * inputs[at];
            }
        }
        for (half, outputs) in outputs.as_chunks_mut::<16>().0.iter_mut().enumerate() {
            let bias = f32x16::load_array(simd, rows[inputs.len() + bias].0[half]);
            let sum = (sums[0][half] + sums[1][half]) + (sums[2][half] + sums[3][half]);
            *outputs = (sum + bias).to_array();
        }
        outputs
    }
}

/// Runs the network, and keeps what it found for the last position.
pub(crate) struct Evaluator {
    network: Option<&'static Network>,
    level: Level,
    hash: Option<u128>,
    score: i32,
    points: Vec<Point>,
    /// For each of the points: its vector, and its lines with the patterns on them.
    vectors: Vec<Whole>,
    links: Vec<([u16; 4], [u8; 4])>,
    lines: Vec<Whole>,
    hidden: [f32; WIDTH],
}

impl Evaluator {
    /// Without a network it takes the fitted one.
    pub fn new(network: Option<&'static Network>) -> Self {
        let level = Level::try_detect().unwrap_or(Level::baseline());
        let (points, vectors, links, lines) = Default::default();
        Self {
            network,
            level,
            hash: None,
            score: 0,
            points,
            vectors,
            links,
            lines,
            hidden: [0.0; WIDTH],
        }
    }

    /// How good the position looks for the mover, who has no win by fours and need not block one.
    pub fn score(&mut self, position: &Position) -> i32 {
        if self.hash.replace(position.hash) != Some(position.hash) {
            let network = self.network.unwrap_or_else(|| fitted(position.rules));
            self.score = dispatch!(self.level, simd => self.run(simd, network, position));
        }
        self.score
    }

    /// Adds the moves that are worth a search to `moves`, each with the negative of its surprise. Some of them
    /// may be forbidden.
    pub fn list_moves(&mut self, position: &Position, moves: &mut Vec<(i32, Point)>) {
        self.score(position);
        let (network, first) =
            (self.network.unwrap_or_else(|| fitted(position.rules)), moves.len());
        dispatch!(self.level, simd => self.weigh_moves(simd, network, position, moves));
        let best = moves[first..].iter().map(|it| it.0).max().unwrap_or(0);
        let total: u32 = moves[first..].iter().map(|it| likelihood(best - it.0)).sum();
        let least_surprise =
            (0..).find(|&it| likelihood(it) * (total >> 4) <= 1 << 20).unwrap_or(0);
        moves[first..].iter_mut().for_each(|it| it.0 -= best + least_surprise);
    }

    #[inline(always)]
    fn run<S: Simd>(&mut self, simd: S, network: &Network, position: &Position) -> i32 {
        look(simd, position, &mut self.points);
        self.tell(simd, network, position);
        let pooled = self.hear(simd, network);
        let positive = |outputs: [f32; WIDTH]| outputs.map(|it| if it > 0.0 { it } else { 0.0 });
        self.hidden = positive(network.dense(simd, row::FIRST, rule_of(position), &pooled));
        let second = positive(network.dense(simd, row::SECOND, 0, &self.hidden));
        let mut terms = f32x16::splat(simd, 0.0);
        let inputs = second.as_chunks().0.iter().chain(pooled[..WIDTH].as_chunks().0);
        for (inputs, weights) in
            inputs.zip(network.real[row::VALUE - row::FIRST..].iter().flat_map(|it| &it.0))
        {
            terms += f32x16::load_array(simd, *inputs) * f32x16::load_array(simd, *weights);
        }
        // Whole numbers add up alike in any order, and so on any processor.
        let parts = terms.to_array().map(|it| (it * SCORE_SCALE * 64.0) as i32);
        parts.into_iter().fold(0, i32::wrapping_add) / 64
    }

    /// Gives each point its first vector, and each line the sum of what its points tell it.
    #[inline(always)]
    fn tell<S: Simd>(&mut self, simd: S, network: &Network, position: &Position) {
        let (rows, zero) = (&network.whole, i16x32::splat(simd, 0));
        let rule = row::RULE + rule_of(position);
        self.lines.clear();
        self.lines.resize(position.line_count(), Whole([0; WIDTH]));
        self.vectors.resize(self.points.len(), Whole([0; WIDTH]));
        self.links.resize(self.points.len(), Default::default());
        let (view, lines) = (viewer(position), &mut self.lines[..]);
        let codes = [&network.codes[0][..], &network.codes[1]];
        for ((&point, vector), link) in
            self.points.iter().zip(&mut self.vectors).zip(&mut self.links)
        {
            let seen = view(point);
            let mut sum = load(simd, &rows[rule + row::RULES * usize::from(seen.may_be_foul)]);
            for side in 0..2 {
                sum += load(simd, &codes[side][usize::from(seen.codes[side])]);
            }
            for stones in seen.stones {
                sum += load(simd, &rows[usize::from(stones)]);
            }
            (vector.0, *link) = (sum.to_array(), (seen.lines, seen.patterns));
            let told = sum.max(zero);
            for way in 0..4 {
                let gate = &rows[row::TELL + usize::from(seen.patterns[way])];
                let line = &mut lines[usize::from(seen.lines[way])];
                line.0 = load(simd, line).saturating_add(gated(told, gate)).to_array();
            }
        }
    }

    /// Adds what each point hears to its vector. Gives the vectors' sum, and then their maximum.
    #[inline(always)]
    fn hear<S: Simd>(&mut self, simd: S, network: &Network) -> [f32; 2 * WIDTH] {
        // Each gate divides by twice `MOST_GATE`.
        const GAIN: i16 = (HEARD * 4.0 * MOST_GATE * MOST_GATE) as i16;
        let zero = i16x32::splat(simd, 0);
        let (mut sum, mut most) = (zero, zero);
        for ((lines, patterns), point) in self.links.iter().zip(&mut self.vectors) {
            // Each of the four products is rounded down.
            let mut heard = i16x32::splat(simd, 2);
            for way in 0..4 {
                let gate = &network.whole[row::HEAR + usize::from(patterns[way])];
                heard += gated(load(simd, &self.lines[usize::from(lines[way])]), gate);
            }
            // With the halves changed over, a point combines one feature of its own with another of its lines'.
            let heard = heard.rotate_elements_left::<{ WIDTH / 2 }>();
            let heard = heard.max(i16::MIN / GAIN).min(i16::MAX / GAIN) * GAIN;
            let vector = load(simd, point).saturating_add(heard).max(zero);
            point.0 = vector.to_array();
            sum = sum.saturating_add(((vector >> (SUM_SHIFT - 1)) + 1) >> 1);
            most = most.max(vector);
        }
        let mut pooled = [0.0; 2 * WIDTH];
        for (at, (sum, most)) in sum.to_array().into_iter().zip(most.to_array()).enumerate() {
            pooled[at] = f32::from(sum) * (SUMMED * (1 << SUM_SHIFT) as f32 / ONE);
            pooled[WIDTH + at] = f32::from(most) / ONE;
        }
        pooled
    }

    #[inline(always)]
    fn weigh_moves<S: Simd>(
        &self,
        simd: S,
        network: &Network,
        position: &Position,
        moves: &mut Vec<(i32, Point)>,
    ) {
        const WEIGHT_ONE: f32 = 256.0;
        let weights = network.dense(simd, row::POLICY, 0, &self.hidden);
        let weights = i16x32::load_array(simd, weights.map(|it| (it * WEIGHT_ONE) as i16));
        let faces_open_three = position.faces_open_three();
        for (&point, vector) in self.points.iter().zip(&self.vectors) {
            if !faces_open_three || answers_open_three(position, point) {
                let weight = load(simd, vector).pairwise_dot_product(weights).reduce_sum();
                moves.push((weight / (ONE * WEIGHT_ONE / NAT as f32) as i32, point));
            }
        }
    }
}

/// An open three must be stopped, or put off by a four.
#[inline(always)]
pub(crate) fn answers_open_three(position: &Position, point: Point) -> bool {
    position.is(point, position.mover, kind::FOUR)
        || position.is(point, position.mover.opponent(), kind::FOUR)
}

#[inline(always)]
fn load<S: Simd>(simd: S, vector: &Whole) -> i16x32<S> {
    i16x32::load_array_ref(simd, &vector.0)
}

/// The high halves of the products, which most processors give in one instruction.
#[inline(always)]
fn gated<S: Simd>(vector: i16x32<S>, gate: &Whole) -> i16x32<S> {
    let mut lanes = vector.to_array();
    for (lane, gate) in lanes.iter_mut().zip(gate.0) {
        *lane = ((i32::from(*lane) * i32::from(gate)) >> 16) as i16;
    }
    i16x32::load_array(vector.simd, lanes)
}

/// About 4096 times the likelihood that goes with a surprise.
fn likelihood(surprise: i32) -> u32 {
    // Eleven parts of a nat halve it.
    const STEPS: [u32; 11] = [4096, 3846, 3611, 3390, 3183, 2989, 2807, 2635, 2474, 2323, 2181];
    STEPS[surprise as usize % STEPS.len()] >> (surprise as usize / STEPS.len()).min(31)
}
