//! The network in floating point, forwards and backwards.

use super::sample::{Sample, logistic};
use super::vector::Vector;
use crate::threats::network::features::{MOST_POINTS, WIDTH, row};
use crate::threats::network::{HEARD, SUMMED};
use crate::threats::shape::{PAIRS, codes, pairs};

/// How much the loss on the moves counts, beside that on the value.
const POLICY_SHARE: f32 = 0.1;
/// Enough for a 20×20 board.
const MOST_LINES: usize = 120;

/// A number for each weight, and for each code the sum of its pairs' rows.
pub struct Rows {
    pub rows: Vec<Vector>,
    codes: Vec<[Vector; 2]>,
    pairs: Vec<[usize; 6]>,
}

impl Rows {
    pub fn new(rows: Vec<Vector>) -> Self {
        let pairs = Vec::from_iter(codes().map(pairs));
        Self { rows, codes: vec![Default::default(); pairs.len()], pairs }
    }

    /// For the weights.
    pub fn sum_codes(&mut self) {
        for (code, pairs) in self.codes.iter_mut().zip(&self.pairs) {
            *code = Default::default();
            for pair in pairs {
                code[0] += self.rows[row::PATTERNS + pair];
                code[1] += self.rows[row::PATTERNS + PAIRS + pair];
            }
        }
    }

    /// For the slopes.
    pub fn spread_codes(&mut self) {
        for (code, pairs) in self.codes.iter_mut().map(std::mem::take).zip(&self.pairs) {
            for pair in pairs {
                self.rows[row::PATTERNS + pair] += code[0];
                self.rows[row::PATTERNS + PAIRS + pair] += code[1];
            }
        }
    }

    #[inline(always)]
    fn dense(&self, first: usize, inputs: Vector) -> Vector {
        let mut outputs = Vector::default();
        for (&weights, input) in self.rows[first..].iter().zip(inputs.0) {
            outputs += weights * input;
        }
        outputs
    }

    /// Adds to the `slopes` of a dense layer's weights, and gives those of its positive inputs.
    #[inline(always)]
    fn back(&self, first: usize, inputs: Vector, outputs: Vector, slopes: &mut Self) -> Vector {
        let mut before = Vector::default();
        for at in (0..WIDTH).filter(|&at| inputs.0[at] > 0.0) {
            slopes.rows[first + at] += outputs * inputs.0[at];
            before.0[at] = outputs.dot(self.rows[first + at]);
        }
        before
    }
}

/// The vectors on the way through the network, for one sample.
pub struct Pass {
    told: Vec<Vector>,
    points: Vec<Vector>,
    lines: Vec<Vector>,
    point_slopes: Vec<Vector>,
    line_slopes: Vec<Vector>,
    sum: Vector,
    most: Vector,
}

impl Pass {
    pub fn new() -> Self {
        let [told, points, point_slopes] = [(); 3].map(|()| vec![Vector::default(); MOST_POINTS]);
        let [lines, line_slopes] = [(); 2].map(|()| vec![Vector::default(); MOST_LINES]);
        let (sum, most) = Default::default();
        Self { told, points, lines, point_slopes, line_slopes, sum, most }
    }

    /// Adds a sample's slopes to `slopes`. Gives the logit of the value, and the surprise of the chosen move.
    pub fn run(&mut self, sample: &Sample, weights: &Rows, slopes: &mut Rows) -> [f32; 2] {
        self.points_forward(sample, weights);
        let (sum, most, rows) = (self.sum, self.most, &weights.rows);
        let first_bias = row::FIRST + 2 * WIDTH + sample.rule;
        let first = weights.dense(row::FIRST, sum) + weights.dense(row::FIRST + WIDTH, most);
        let first = (first + rows[first_bias]).positive();
        let second = (weights.dense(row::SECOND, first) + rows[row::SECOND + WIDTH]).positive();
        let policy = weights.dense(row::POLICY, first) + rows[row::POLICY + WIDTH];
        let logit = second.dot(rows[row::VALUE]) + sum.dot(rows[row::VALUE + 1]);

        let error = logistic(logit) - sample.value;
        let (surprise, policy_slope) = self.moves_back(sample, policy);
        slopes.rows[row::VALUE] += second * error;
        slopes.rows[row::VALUE + 1] += sum * error;
        let second_slope = (rows[row::VALUE] * error).where_positive(second);
        let first_slope = weights.back(row::SECOND, first, second_slope, slopes)
            + weights.back(row::POLICY, first, policy_slope, slopes);
        slopes.rows[row::POLICY + WIDTH] += policy_slope;
        slopes.rows[row::SECOND + WIDTH] += second_slope;
        slopes.rows[first_bias] += first_slope;
        let sum_slope = weights.back(row::FIRST, sum, first_slope, slopes);
        let sum_slope = (sum_slope + rows[row::VALUE + 1] * error) * SUMMED;
        let most_slope = weights.back(row::FIRST + WIDTH, most, first_slope, slopes);
        self.points_back(sample, [sum_slope, most_slope], weights, slopes);
        [logit, surprise]
    }

    fn points_forward(&mut self, sample: &Sample, weights: &Rows) {
        let rows = &weights.rows;
        self.lines.fill(Vector::default());
        for (at, seen) in sample.seen.iter().enumerate() {
            let mut point = rows[rule_row(sample, seen.may_be_foul)];
            point += weights.codes[usize::from(seen.codes[0])][0];
            point += weights.codes[usize::from(seen.codes[1])][1];
            for stones in seen.stones {
                point += rows[usize::from(stones)];
            }
            let told = point.positive();
            for (line, patterns) in seen.lines.into_iter().zip(seen.patterns) {
                self.lines[usize::from(line)] += told * rows[row::TELL + usize::from(patterns)];
            }
            (self.points[at], self.told[at]) = (point, told);
        }
        let (mut sum, mut most) = <(Vector, Vector)>::default();
        for (seen, point) in sample.seen.iter().zip(&mut self.points) {
            let mut heard = Vector::default();
            for (line, patterns) in seen.lines.into_iter().zip(seen.patterns) {
                heard += self.lines[usize::from(line)] * rows[row::HEAR + usize::from(patterns)];
            }
            *point = (*point + heard.with_halves_swapped() * HEARD).positive();
            (sum, most) = (sum + *point, most.max(*point));
        }
        (self.sum, self.most) = (sum * SUMMED, most);
    }

    /// Starts the points' slopes with those of the softmax over the moves.
    fn moves_back(&mut self, sample: &Sample, policy: Vector) -> (f32, Vector) {
        self.point_slopes[..sample.seen.len()].fill(Vector::default());
        let places = sample.moves.iter().map(|&at| usize::from(at));
        let logits = Vec::from_iter(places.clone().map(|at| self.points[at].dot(policy)));
        let best = logits.iter().copied().fold(f32::MIN, f32::max);
        let odds = Vec::from_iter(logits.iter().map(|logit| (logit - best).max(-20.0).exp()));
        let (total, mut slope): (f32, _) = (odds.iter().sum(), Vector::default());
        for (rank, (at, odds)) in places.zip(&odds).enumerate() {
            let error = POLICY_SHARE * (odds / total - f32::from(rank == 0));
            slope += self.points[at] * error;
            self.point_slopes[at] = policy * error;
        }
        (odds.first().map_or(0.0, |first| (total / first).ln()), slope)
    }

    fn points_back(
        &mut self,
        sample: &Sample,
        pooled: [Vector; 2],
        weights: &Rows,
        slopes: &mut Rows,
    ) {
        let (rows, [sum_slope, most_slope]) = (&weights.rows, pooled);
        self.line_slopes.fill(Vector::default());
        for (at, seen) in sample.seen.iter().enumerate() {
            let point = self.points[at];
            let as_most = most_slope - most_slope.where_positive(self.most - point);
            let slope = (self.point_slopes[at] + sum_slope + as_most).where_positive(point);
            self.point_slopes[at] = slope;
            let heard = slope.with_halves_swapped() * HEARD;
            for (line, patterns) in seen.lines.into_iter().zip(seen.patterns) {
                let (line, gate) = (usize::from(line), row::HEAR + usize::from(patterns));
                self.line_slopes[line] += heard * rows[gate];
                slopes.rows[gate] += heard * self.lines[line];
            }
        }
        for (at, seen) in sample.seen.iter().enumerate() {
            let (told, mut told_slope) = (self.told[at], Vector::default());
            for (line, patterns) in seen.lines.into_iter().zip(seen.patterns) {
                let (line, gate) = (usize::from(line), row::TELL + usize::from(patterns));
                told_slope += self.line_slopes[line] * rows[gate];
                slopes.rows[gate] += self.line_slopes[line] * told;
            }
            let slope = self.point_slopes[at] + told_slope.where_positive(told);
            slopes.rows[rule_row(sample, seen.may_be_foul)] += slope;
            slopes.codes[usize::from(seen.codes[0])][0] += slope;
            slopes.codes[usize::from(seen.codes[1])][1] += slope;
            for stones in seen.stones {
                slopes.rows[usize::from(stones)] += slope;
            }
        }
    }
}

fn rule_row(sample: &Sample, may_be_foul: bool) -> usize {
    row::RULE + sample.rule + row::RULES * usize::from(may_be_foul)
}
