//! What the network should say of each position of a game.

use fearless_simd::{Level, dispatch};
use inarow::Player;

use super::record::Record;
use crate::threats::engine::WON;
use crate::threats::network::features::{Seen, look, rule_of, viewer};
use crate::threats::network::{SCORE_SCALE, answers_open_three};
use crate::threats::position::Point;

/// The share of a position's target that comes from the next one's, as in TD(λ). The rest is its own score.
const LAMBDA: f32 = 0.75;

pub struct Sample {
    pub rule: usize,
    pub seen: Vec<Seen>,
    /// The mover's expected points.
    pub value: f32,
    /// Places among `seen`, with the engine's choice first. There are none if it had no good one.
    pub moves: Vec<u16>,
}

pub fn logistic(value: f32) -> f32 {
    1.0 / (1.0 + (-value).exp())
}

pub fn samples(record: &Record) -> Vec<Sample> {
    let (mut position, mut samples, mut points) = (record.start(), Vec::new(), Vec::new());
    for (it, value) in record.moves.iter().zip(values(record)) {
        if let Some((score, best)) = it.searched {
            dispatch!(Level::new(), simd => look(simd, &position, &mut points));
            let seen = Vec::from_iter(points.iter().copied().map(viewer(&position)));
            let faces_open_three = position.faces_open_three();
            let is_move =
                |it: &(u16, &Point)| !faces_open_three || answers_open_three(&position, *it.1);
            let mut moves = Vec::from_iter((0..).zip(&points).filter(is_move).map(|it| it.0));
            match moves.iter().position(|&at| points[usize::from(at)] == best) {
                Some(at) if score > -WON => moves.swap(0, at),
                _ => moves.clear(),
            }
            samples.push(Sample { rule: rule_of(&position), seen, value, moves });
        }
        position.play(it.played);
    }
    samples
}

/// The mover's expected points before each move.
fn values(record: &Record) -> Vec<f32> {
    let first_to_move = [Player::X, Player::O][record.moves.len() % 2];
    let mut value = record.winner.map_or(0.5, |winner| f32::from(winner == first_to_move));
    let mut values = Vec::from_iter(record.moves.iter().rev().map(|it| {
        value = 1.0 - value;
        if let Some((score, best)) = it.searched {
            // What follows a move that was not the engine's choice says nothing of the position before it.
            let share = if best == it.played && score.abs() < WON { LAMBDA } else { 0.0 };
            value = share * value + (1.0 - share) * logistic(score as f32 / SCORE_SCALE);
        }
        value
    }));
    values.reverse();
    values
}
