//! From a wrong board to a smaller one. A check may be slow to start, so each round asks about many.

use fastrand::Rng;
use inarow::{Board, Cell, Player};

use super::Answer;

const BOARDS_A_ROUND: usize = 400;
const MOST_ROUNDS: usize = 12;

pub(super) fn smallest_wrong(answers: &[Answer]) -> Option<Answer> {
    answers.iter().filter(|it| !it.is_right).min_by_key(|it| it.board.marks().count()).cloned()
}

pub(super) fn shrink<E>(
    mut wrong: Answer,
    seed: u64,
    mark: &mut dyn FnMut(Vec<Board>) -> Result<Vec<Answer>, E>,
) -> Result<Answer, E> {
    let mut rng = Rng::with_seed(seed);
    for _ in 0..MOST_ROUNDS {
        let mut boards =
            Vec::from_iter((0..BOARDS_A_ROUND).map(|_| thinned(&wrong.board, &mut rng)));
        boards.sort_by(|this, that| this.codes().cmp(that.codes()));
        boards.dedup();
        boards.retain(|board| *board != wrong.board && board.legality().is_legal());
        let answers = if boards.is_empty() { Vec::new() } else { mark(boards)? };
        let Some(smaller) = smallest_wrong(&answers) else { break };
        wrong = smaller;
    }
    Ok(wrong)
}

/// The board less some marks, mostly few, with counts that taking turns could give.
fn thinned(board: &Board, rng: &mut Rng) -> Board {
    let (rules, count) = (board.rules(), board.marks().count());
    let left = count.saturating_sub((count as f64 + 1.0).powf(rng.f64()) as usize);
    let mut thinned = board.clone();
    let mut marks = Vec::from_iter(board.marks());
    rng.shuffle(&mut marks);
    for (player, kept) in [(rules.first(), left.div_ceil(2)), (rules.first().opponent(), left / 2)]
    {
        let dropped = marks.iter().filter(|it| it.1 == player).skip(kept);
        dropped.for_each(|&(cell, _)| _ = thinned.set(cell, None));
    }
    if rules.gravity() { fallen(&thinned) } else { thinned }
}

fn fallen(board: &Board) -> Board {
    let rows = board.rules().rows();
    let mark = |Cell { row, col }| -> Option<Player> {
        (0..rows).rev().filter_map(|row| board.get(Cell::new(row, col))).nth(rows - 1 - row)
    };
    Board::from_fn(board.rules(), mark)
}
