//! Fits the weights to games, by Adam with a rate that falls to zero.

use fastrand::Rng;

use super::gradient::{Pass, Rows};
use super::record::Record;
use super::sample::{Sample, logistic, samples};
use super::vector::Vector;
use crate::threats::network::features::row;
use crate::threats::network::{MOST_GATE, STORED_ONE};

const BATCH: usize = 1024;
/// The positions of so many games are shuffled together.
const GAMES_AT_ONCE: usize = 2000;
const WARM_UP_STEPS: f32 = 100.0;
/// The rows for stones are many and each is rare, so they learn more slowly, and are drawn towards zero.
const STONES_RATE: f32 = 0.3;
const STONES_DECAY: f32 = 0.05;

/// Weights to start from, when there are none.
pub fn random_weights(rng: &mut Rng) -> Vec<Vector> {
    let spread = |at| match at {
        row::PATTERNS..row::STONES => 0.08,
        row::TELL..row::FIRST => 0.5,
        row::FIRST..row::POLICY | row::VALUE => 0.2,
        _ => 0.0,
    };
    let mut weight = |at| (2.0 * rng.f32() - 1.0) * spread(at);
    (0..row::END).map(|at| Vector(std::array::from_fn(|_| weight(at)))).collect()
}

pub fn to_bytes(weights: &[Vector]) -> Vec<u8> {
    let weights = weights.iter().flat_map(|it| it.0);
    weights.flat_map(|it| ((it * STORED_ONE).round() as i16).to_le_bytes()).collect()
}

/// How far the value is from its target, as a Kullback-Leibler divergence.
fn divergence(logit: f32, target: f32) -> f32 {
    let [guess, target] = [logistic(logit), target].map(|it| it.clamp(1e-6, 1.0 - 1e-6));
    target * (target / guess).ln() + (1.0 - target) * ((1.0 - target) / (1.0 - guess)).ln()
}

struct Adam {
    weights: Rows,
    slopes: Rows,
    means: Vec<Vector>,
    squares: Vec<Vector>,
    steps: i32,
}

impl Adam {
    /// Gives the summed losses on the values and on the moves.
    fn step(&mut self, batch: &[Sample], pass: &mut Pass, rate: f32) -> [f32; 2] {
        let mut losses = [0.0; 2];
        self.weights.sum_codes();
        for sample in batch {
            let [logit, surprise] = pass.run(sample, &self.weights, &mut self.slopes);
            losses = [losses[0] + divergence(logit, sample.value), losses[1] + surprise];
        }
        self.slopes.spread_codes();
        self.steps += 1;
        let rate = rate * (self.steps as f32 / WARM_UP_STEPS).min(1.0);
        let unbiased = 1.0 / (1.0 - 0.99_f32.powi(self.steps));
        for (at, weight) in self.weights.rows.iter_mut().enumerate() {
            // The small term keeps the averages of a row that is never used from becoming subnormal, which is slow.
            let slope = std::mem::take(&mut self.slopes.rows[at]) + Vector([1e-12; _]);
            self.means[at] = self.means[at] * 0.9 + slope * 0.1;
            self.squares[at] = self.squares[at] * 0.99 + slope * slope * 0.01;
            let change = self.means[at]
                .zip(self.squares[at] * unbiased, |mean, square| mean / (square.sqrt() + 0.01));
            let is_for_stones = (row::STONES..row::UNSEEN).contains(&at);
            let change = if is_for_stones {
                (change + *weight * STONES_DECAY) * STONES_RATE
            } else {
                change
            };
            *weight = *weight - change * rate;
            if (row::TELL..row::FIRST).contains(&at) {
                weight.0 = weight.0.map(|it| it.clamp(-MOST_GATE, MOST_GATE));
            }
        }
        losses
    }
}

/// Goes through `games` once, in their order. Gives the new weights, and the mean losses on the last games,
/// each measured before the weights had learnt from it.
pub fn fit(
    weights: Vec<Vector>,
    games: &[&Record],
    rate: f32,
    rng: &mut Rng,
) -> (Vec<Vector>, [f32; 2]) {
    let zeros = || vec![Vector::default(); row::END];
    let (weights, slopes) = (Rows::new(weights), Rows::new(zeros()));
    let mut adam = Adam { weights, slopes, means: zeros(), squares: zeros(), steps: 0 };
    let (mut pass, mut losses) = (Pass::new(), [0.0; 2]);
    let parts = games.len().div_ceil(GAMES_AT_ONCE);
    for (done, games) in games.chunks(games.len().div_ceil(parts)).enumerate() {
        let mut samples = Vec::from_iter(games.iter().copied().flat_map(samples));
        rng.shuffle(&mut samples);
        losses = [0.0; 2];
        for (at, batch) in samples.chunks(BATCH).enumerate() {
            let progress =
                (done as f32 + (at * BATCH) as f32 / samples.len() as f32) / parts as f32;
            let found = adam.step(batch, &mut pass, rate * (1.0 - progress));
            losses = [0, 1].map(|it| losses[it] + found[it] / samples.len() as f32);
        }
    }
    (adam.weights.rows, losses)
}
