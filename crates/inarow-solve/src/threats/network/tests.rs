//! The network against its plain form, which is the one that is trained.

#[path = "../../../examples/fit_threats"]
#[allow(dead_code, unreachable_pub, reason = "only a part of the example is needed")]
mod fitter {
    pub mod gradient;
    pub mod play;
    pub mod record;
    pub mod sample;
    pub mod vector;
}

use fearless_simd::Level;
use inarow::{Cell, Rules};

use super::features::row;
use super::{Evaluator, NAT, SCORE_SCALE, fitted, stored_rows};
use fitter::gradient::{Pass, Rows};
use fitter::play::{Family, play};
use fitter::sample::{logistic, samples};
use fitter::vector::Vector;

#[test]
fn the_solvers_whole_numbers_give_what_floating_point_does() {
    let rows = stored_rows(include_bytes!("five.bin")).map(Vector);
    let (mut weights, mut slopes) =
        (Rows::new(rows.collect()), Rows::new(vec![Vector::default(); row::END]));
    weights.sum_codes();
    let (mut rng, mut pass, mut compared) = (fastrand::Rng::with_seed(1), Pass::new(), 0);
    let records =
        std::iter::repeat_with(|| play(fitted(Rules::GOMOKU), Family::Five, 200, &mut rng))
            .flatten();
    for record in records.take(20) {
        let (mut position, mut sampled) = (record.start(), samples(&record).into_iter());
        for played in &record.moves {
            if let Some((_, best)) = played.searched {
                let (sample, mut evaluator, mut moves) =
                    (sampled.next().unwrap(), Evaluator::new(None), Vec::new());
                let [logit, surprise] = pass.run(&sample, &weights, &mut slopes);
                let score = evaluator.score(&position) as f32 / SCORE_SCALE;
                assert!((logistic(score) - logistic(logit)).abs() < 0.05, "{score} {logit}");
                evaluator.list_moves(&position, &mut moves);
                if let Some((rank, _)) =
                    moves.iter().find(|it| it.1 == best && !sample.moves.is_empty())
                {
                    assert!(
                        (surprise + *rank as f32 / NAT as f32).abs() < 0.4,
                        "{rank} {surprise}"
                    );
                    compared += 1;
                }
            }
            position.play(played.played);
        }
    }
    assert!(compared > 200, "{compared}");
}

#[test]
fn a_position_looks_the_same_when_it_is_turned_and_on_the_oldest_processor() {
    let mut rng = fastrand::Rng::with_seed(2);
    for record in std::iter::repeat_with(|| play(fitted(Rules::GOMOKU), Family::Five, 50, &mut rng))
        .flatten()
        .take(20)
    {
        let (mut position, mut turned, side) =
            (record.start(), record.start(), record.rules.rows());
        for played in &record.moves {
            let Cell { row, col } = position.cell(played.played);
            position.play(played.played);
            turned.play(turned.point(Cell::new(col, side - 1 - row)));
            let mut oldest = Evaluator { level: Level::baseline(), ..Evaluator::new(None) };
            assert_eq!(Evaluator::new(None).score(&position), oldest.score(&turned));
        }
    }
}
