//! One game of the engine against itself.

use fastrand::Rng;
use inarow::{Cell, LineRule, Rules};

use super::record::{Move, Record};
use crate::budget::Budget;
use crate::search::Search;
use crate::threats::engine::Engine;
use crate::threats::network::{Evaluator, NAT, Network};
use crate::threats::searcher::{Memory, Searcher};
use crate::threats::shape::kind;

/// A game counts as drawn after so many moves.
const LONGEST_GAME: usize = 150;
/// So many of the moves are not the engine's choice, since a search must also judge what follows a bad move.
const WANDERING: f32 = 0.05;
/// For five in a row, an opening within the first score is always played, one within the second often, and any other seldom.
const EVEN: i32 = 80;
const UNEVEN: i32 = 400;

/// The games that one network is for.
#[derive(Clone, Copy, PartialEq)]
pub enum Family {
    Five,
    Other,
}

fn random_rules(family: Family, rng: &mut Rng) -> Rules {
    let without_fouls = [LineRule::Freestyle, LineRule::Exact, LineRule::Caro][rng.usize(..3)];
    // Six in a row is played seldom, since its games are very long.
    let (rule, side, k) = match (family, rng.usize(..40)) {
        (Family::Five, 0..16) => (LineRule::Freestyle, 15, 5),
        (Family::Five, 16..18) => (LineRule::Freestyle, 20, 5),
        (Family::Five, 18..20) => (LineRule::Caro, 15, 5),
        (Family::Five, 20..28) => (LineRule::Exact, 15, 5),
        (Family::Five, _) => (LineRule::Renju, 15, 5),
        (Family::Other, 0) => (without_fouls, 15, 6),
        (Family::Other, _) => (without_fouls, rng.usize(5..=20).min(rng.usize(5..=20)), 4),
    };
    Rules::new(side, side, k).and_then(|it| it.with_rule(rule)).unwrap()
}

/// Plays random stones, mostly within one square, and says whether they make an opening worth playing.
fn open(record: &mut Record, searcher: &mut Searcher<'_>, rng: &mut Rng) -> bool {
    let (position, side) = (&mut searcher.position, record.rules.rows());
    let spread = rng.usize(3..10).min(side);
    // The shorter a line is, the fewer stones decide a game.
    let stones = match record.rules.k() {
        ..5 => 0..=3,
        5 => 1..=10,
        _ => 10..=30,
    };
    let corner = Cell::new(rng.usize(..=side - spread), rng.usize(..=side - spread));
    for _ in 0..rng.usize(stones) {
        let near = Cell::new(corner.row + rng.usize(..spread), corner.col + rng.usize(..spread));
        let anywhere = Cell::new(rng.usize(..side), rng.usize(..side));
        let played = position.point(if rng.u8(..8) == 0 { anywhere } else { near });
        if position.is_legal(played) {
            position.play(played);
            record.moves.push(Move { played, searched: None });
        }
        let threat = if record.rules.k() < 5 { kind::FIVE } else { kind::FOUR };
        if position.has(position.mover.opponent(), threat) {
            return false;
        }
    }
    match searcher.evaluator.score(position).abs() {
        _ if record.rules.k() != 5 => true,
        ..EVEN => true,
        EVEN..UNEVEN => rng.u8(..6) == 0,
        _ => rng.u8(..40) == 0,
    }
}

/// A game with so many nodes a move, up to where it is won by fours; `None` if its opening was not worth it.
pub fn play(
    network: &'static Network,
    family: Family,
    nodes: u64,
    rng: &mut Rng,
) -> Option<Record> {
    let mut record = Record { rules: random_rules(family, rng), winner: None, moves: Vec::new() };
    let mut memory = Memory::new(16);
    let mut searcher =
        Searcher::new(record.start(), &mut memory, Budget::start(&Search::default()));
    searcher.evaluator = Evaluator::new(Some(network));
    open(&mut record, &mut searcher, rng).then_some(())?;
    searcher.memory.scores.reserve(8 * nodes);
    while record.moves.len() < LONGEST_GAME {
        let (mover, moves) = (searcher.position.mover, searcher.ranked_moves());
        if searcher.quick_vcf(None).is_ok_and(|wins| wins) {
            record.winner = Some(mover);
            break;
        }
        // Gumbel noise draws a move by its likelihood, here made flatter.
        let noisy = |&(rank, point): &(i32, _)| {
            (rank as f32 / (2 * NAT) as f32 - (-rng.f32().ln()).ln(), point)
        };
        let Some((_, drawn)) =
            moves.iter().map(noisy).max_by(|this, that| this.0.total_cmp(&that.0))
        else {
            let is_lost = searcher.position.has(mover.opponent(), kind::FIVE)
                || searcher.position.faces_open_three();
            record.winner = is_lost.then_some(mover.opponent());
            break;
        };
        let searched = (moves.len() > 1).then(|| {
            let mut engine = Engine::new(&mut searcher);
            searcher.memory.scores.grow_older();
            _ = searcher.within(nodes, |it| engine.deepen(it));
            (engine.score(), engine.best().unwrap_or(drawn))
        });
        let played = searched.filter(|_| rng.f32() >= WANDERING).map_or(drawn, |it| it.1);
        record.moves.push(Move { played, searched });
        searcher.position.play(played);
    }
    Some(record)
}
