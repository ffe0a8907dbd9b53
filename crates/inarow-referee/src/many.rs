//! The solver on arrays of boards, which threads share. Each answer is the same whatever their number.

use std::collections::HashMap;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};
use std::sync::mpsc::{RecvTimeoutError, channel};
use std::time::Duration;

use inarow::{Board, Game, Player, Rules, Status};
use inarow_formats::{Problem, problem, refuse};
use inarow_solve::{MoveValue, Search, Solver};

use crate::options::SearchOptions;
use crate::solving::check_size;

const ILLEGAL: i32 = i8::MIN as i32;
const UNSOLVED: i32 = ILLEGAL + 1;
const NO_ACTION: i32 = -1;
const MOST_THREADS: usize = 256;
/// While others search, the calling thread asks its interrupt this often.
const POLL: Duration = Duration::from_millis(5);

/// What is asked of each board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Asked {
    /// Its value for the mover: in a weak search 1, 0 or -1, and otherwise the plies to the end, negative
    /// for a loss. An unsolved board has -127, and a finished one -128.
    Value,
    /// The same for each action, counting that move. An illegal action has -128.
    ActionValues,
    /// An action, or -1 if there is none.
    Move,
}

/// Answers for each board of 0, 1 and 2 in `cells`, and calls `progress` after each. Without a `turn`, the
/// counts of marks say who moves.
pub fn solve_many(
    asked: Asked,
    solver: &mut Solver,
    options: &SearchOptions<'_>,
    (rules, cells): (Rules, &[u8]),
    out: &mut [i32],
    mut progress: impl FnMut(),
) -> Result<(), Problem> {
    (asked == Asked::ActionValues).then(|| check_size(rules)).transpose()?;
    if rules.ultimate() {
        refuse!(Rules, "{}", inarow::batch::BatchError::NextBoard);
    }
    // Each different board is solved once, for all its places in the array.
    let (mut boards, mut numbers) = (Vec::<(Board, Vec<usize>)>::new(), HashMap::new());
    for (place, codes) in cells.chunks(rules.cell_count()).enumerate() {
        let number = *numbers.entry(codes).or_insert(boards.len());
        if number == boards.len() {
            let board =
                Board::from_codes(codes, rules).map_err(|error| problem!(Mark, "{error}"))?;
            boards.push((board, Vec::new()));
        }
        boards[number].1.push(place);
    }
    let work = |solver: &mut Solver, search: &Search<'_>, number: usize| {
        let board = &boards[number].0;
        let game = Game::from_board(board.clone(), options.turn.unwrap_or(board.turn_by_count()));
        solver.forget_opinions();
        answer(asked, solver, &game, &SearchOptions { search: *search, ..*options })
    };
    share(solver, &options.search, boards.len(), work, |number, answer| {
        for &place in &boards[number].1 {
            out[place * answer.len()..][..answer.len()].copy_from_slice(&answer);
            progress();
        }
    });
    Ok(())
}

fn answer(asked: Asked, solver: &mut Solver, game: &Game, options: &SearchOptions<'_>) -> Vec<i32> {
    let (rules, mut search) = (game.rules(), options.search);
    match (asked, game.turn()) {
        (Asked::Value, mover) => {
            vec![mover.map_or(ILLEGAL, |it| code(solver.value(game, &search), it, search.weak))]
        }
        (Asked::ActionValues, None) => vec![ILLEGAL; rules.action_count()],
        (Asked::ActionValues, Some(mover)) => {
            (search.all_moves, search.variation) = (true, false);
            let mut values = vec![ILLEGAL; rules.action_count()];
            for MoveValue { cell, value, plies, .. } in
                solver.solve(game, &search).options.into_iter().flatten()
            {
                values[rules.action(cell)] = code((value, plies), mover, search.weak);
            }
            values
        }
        (Asked::Move, _) => {
            let cell = solver.choose(game, options.level, options.seed, &search);
            vec![cell.map_or(NO_ACTION, |cell| rules.action(cell) as i32)]
        }
    }
}

fn code((value, plies): (Option<Status>, Option<usize>), mover: Player, weak: bool) -> i32 {
    match (value.map(Status::winner), if weak { Some(1) } else { plies.map(|it| it as i32) }) {
        (Some(None), _) => 0,
        (Some(Some(winner)), Some(size)) if winner == mover => size,
        (Some(Some(_)), Some(size)) if -size > UNSOLVED => -size,
        _ => UNSOLVED,
    }
}

/// Does `count` pieces of work on the search's threads, each with a solver of its own. Only the calling thread
/// asks the interrupt, and takes the results.
fn share<T: Send>(
    solver: &mut Solver,
    search: &Search<'_>,
    count: usize,
    work: impl Fn(&mut Solver, &Search<'_>, usize) -> T + Sync,
    mut take: impl FnMut(usize, T),
) {
    let is_interrupted = || search.interrupt.is_some_and(|interrupt| interrupt());
    let workers = search.threads.min(count).min(MOST_THREADS);
    if workers < 2 {
        let numbers = (0..count).take_while(|_| !is_interrupted());
        return numbers.for_each(|number| take(number, work(solver, search, number)));
    }
    let (next, stopped, (sender, receiver)) =
        (AtomicUsize::new(0), AtomicBool::new(false), channel());
    let (is_stopped, mut own) = (|| stopped.load(Relaxed), *search);
    own.interrupt = Some(&is_stopped);
    own.threads /= workers;
    let mut siblings = Vec::from_iter((1..workers).map(|_| solver.sibling()));
    std::thread::scope(|scope| {
        for (solver, sender) in siblings.iter_mut().chain([solver]).zip(vec![sender; workers]) {
            let (next, own, work) = (&next, &own, &work);
            scope.spawn(move || {
                let numbers = std::iter::repeat_with(|| next.fetch_add(1, Relaxed));
                for number in numbers.take_while(|&number| number < count && !is_stopped()) {
                    _ = sender.send((number, work(solver, own, number)));
                }
            });
        }
        loop {
            match receiver.recv_timeout(POLL) {
                Ok((number, result)) => take(number, result),
                Err(RecvTimeoutError::Timeout) => {}
                Err(RecvTimeoutError::Disconnected) => break,
            }
            stopped.fetch_or(is_interrupted(), Relaxed);
        }
    });
}
