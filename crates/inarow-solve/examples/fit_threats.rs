//! Fits `weights.txt` by self-play, and writes it: `cargo run --release --example fit_threats`.
//!
//! Each round plays games with the weights so far. The values are then fitted by logistic regression to a
//! blend of the search's score and the game's result, and the order of moves by softmax regression to
//! the move that the search chose.

#![allow(
    dead_code,
    unreachable_pub,
    unused_imports,
    reason = "it uses a part of the solver's private modules"
)]

#[path = "../src"]
mod solver {
    pub mod budget;
    pub mod chance;
    pub mod opinion;
    pub mod root;
    pub mod search;
    pub mod solution;
    pub mod threats;
}

use fastrand::Rng;
use inarow::{Board, Cell, LineRule, Player, Rules};

use budget::Budget;
use search::Search;
use solver::{budget, chance, opinion, root, search, solution, threats};
use threats::engine::{Engine, WON};
use threats::position::{Point, Position};
use threats::searcher::{Memory, Searcher};
use threats::shape::{FITTED, PARTS, Shapes, kind, pairs, patterns, sort};

const ROUNDS: u64 = 3;
const GAMES: usize = 1000;
const NODES: u64 = 4000;
const PASSES: usize = 6;
/// A score of so much is odds of e to one; and a merit of so much likewise.
const SCORE_SCALE: f32 = 200.0;
const MERIT_SCALE: f32 = 12.0;
/// The share of the game's result in a target.
const RESULT_SHARE: f32 = 0.4;

/// Places among the weights, each with how often it counts.
type Features = Vec<(u16, f32)>;

struct Sample {
    mover: Player,
    value: Features,
    target: f32,
    /// The chosen move comes first.
    moves: Vec<Features>,
}

fn logistic(value: f32) -> f32 {
    1.0 / (1.0 + (-value).exp())
}

fn features(position: &Position, point: Point, player: Player, sort: usize) -> Vec<usize> {
    let lines = patterns(position.shape(point, player))
        .filter(|_| !position.is(point, player, kind::MAYBE_FOUL));
    lines.into_iter().flat_map(pairs).map(|pair| sort + pair).collect()
}

fn tally(places: impl Iterator<Item = (usize, f32)>) -> Features {
    let mut counts = [0.0; sort::END];
    places.for_each(|(place, count)| counts[place] += count);
    (0..).zip(counts).filter(|it| it.1 != 0.0).collect()
}

fn sample(position: &Position, moves: &[Point], score: i32) -> Sample {
    let (mover, other) = (position.mover, position.mover.opponent());
    let of = |point, player, sort, sign| {
        features(position, point, player, sort).into_iter().map(move |it| (it, sign))
    };
    let points = position.points(kind::TWO, kind::TWO);
    let value = points
        .flat_map(|it| of(it, mover, sort::MOVER, 1.0).chain(of(it, other, sort::WAITER, -1.0)));
    let merit =
        |&it| tally(of(it, mover, sort::ATTACK, 1.0).chain(of(it, other, sort::DEFENCE, 1.0)));
    Sample {
        mover,
        value: tally(value.chain(position.count_features().map(|it| (sort::COUNTS + it, 1.0)))),
        target: logistic(score as f32 / SCORE_SCALE),
        moves: moves.iter().map(merit).collect(),
    }
}

fn play_game(shapes: &'static Shapes, rng: &mut Rng) -> Vec<Sample> {
    let rule = [LineRule::Freestyle, LineRule::Freestyle, LineRule::Exact, LineRule::Renju]
        [rng.usize(..4)];
    let board = Board::new(Rules::GOMOKU.with_rule(rule).unwrap());
    let (mut memory, budget) = (Memory::new(4), Budget::start(&Search::default()));
    let mut searcher = Searcher::new(Position::new(&board, Player::X, shapes), &mut memory, budget);
    // Openings by an edge are the more even.
    let corner = Cell::new(rng.usize(..6), rng.usize(..6));
    for _ in 0..rng.usize(2..7) {
        let point = searcher
            .position
            .point(Cell::new(corner.row + rng.usize(..5), corner.col + rng.usize(..5)));
        if searcher.position.is_empty(point) && searcher.position.allows(point) {
            searcher.position.play(point);
        }
    }
    let (mut samples, mut winner) = (Vec::new(), None);
    while searcher.position.ply() < 90 {
        let (mover, mut moves) = (searcher.position.mover, searcher.listed_moves());
        if searcher.quick_vcf(None).is_ok_and(|wins| wins) || moves.is_empty() {
            winner = Some(if moves.is_empty() { mover.opponent() } else { mover });
            break;
        }
        let mut engine = Engine::new(moves.clone());
        _ = searcher.within(NODES, |it| engine.deepen(it));
        let best = engine.best().unwrap();
        moves.sort_by_key(|&it| it != best);
        if moves.len() > 1 {
            moves.truncate(if engine.score > -WON { 40 } else { 0 });
            samples.push(sample(&searcher.position, &moves, engine.score));
        }
        searcher.position.play(best);
    }
    for sample in &mut samples {
        let result = winner.map_or(0.5, |winner| f32::from(winner == sample.mover));
        sample.target += RESULT_SHARE * (result - sample.target);
    }
    samples
}

/// One pass of AdaGrad. Gives the mean losses of the values and of the moves.
fn descend(samples: &[Sample], weights: &mut [f32], squares: &mut [f32]) -> [f32; 2] {
    let mut losses = [0.0; 2];
    for sample in samples {
        let sum = |features: &Features, scale: f32| {
            features.iter().map(|&(at, count)| weights[usize::from(at)] * count).sum::<f32>()
                / (scale * PARTS as f32)
        };
        let error = logistic(sum(&sample.value, SCORE_SCALE)) - sample.target;
        let odds = Vec::from_iter(sample.moves.iter().map(|it| sum(it, MERIT_SCALE).exp()));
        let total: f32 = odds.iter().sum();
        losses[0] += error * error;
        losses[1] -= odds.first().map_or(0.0, |first| (first / total).ln());
        let errors = odds.iter().enumerate().map(|(at, odds)| odds / total - f32::from(at == 0));
        let all = sample.moves.iter().zip(errors).chain([(&sample.value, error)]);
        let slopes = all.flat_map(|(it, error)| {
            it.iter().map(move |&(at, count)| (usize::from(at), count * error))
        });
        for (at, slope) in tally(slopes) {
            let at = usize::from(at);
            squares[at] += slope * slope;
            let rate = if at >= sort::COUNTS { 120.0 } else { 20.0 };
            weights[at] -= rate * slope / squares[at].sqrt();
        }
    }
    losses.map(|loss| loss / samples.len() as f32)
}

fn main() {
    let (mut shapes, mut samples): (&Shapes, _) = (&FITTED, Vec::new());
    let mut weights = Vec::from_iter(shapes.weights.iter().map(|&it| it as f32));
    let mut rng = Rng::with_seed(shapes.weights.iter().sum::<i32>() as u64);
    for round in 0..ROUNDS {
        // Half of the older games are dropped, for they were played worse.
        samples.truncate(samples.len() / 2);
        samples.extend((0..GAMES).flat_map(|_| play_game(shapes, &mut rng)));
        let mut squares = vec![1.0; sort::END];
        for _ in 0..PASSES {
            rng.shuffle(&mut samples);
            let losses = descend(&samples, &mut weights, &mut squares);
            println!("round {round}: {} positions, losses {losses:?}", samples.len());
        }
        shapes =
            Box::leak(Box::new(Shapes::new(weights.iter().map(|it| it.round() as i32).collect())));
    }
    let line = |part: &[i32]| Vec::from_iter(part.iter().map(i32::to_string)).join(" ") + "\n";
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/src/threats/weights.txt");
    std::fs::write(path, String::from_iter(shapes.weights.chunks(20).map(line))).unwrap();
}
