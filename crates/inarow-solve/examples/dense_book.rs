//! Makes the dense opening book. Run `scripts/book`.
//!
//! It solves every position of the book's last ply, and adds a line for each to a journal: its columns
//! from 1, and the mover's score. It can be stopped at any time, and takes up where the journal ends.
//! Earlier plies follow by minimax.

use std::collections::HashSet;
use std::error::Error;
use std::fs::{self, OpenOptions};
use std::io::Write;
use std::sync::Mutex;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use inarow::{Game, Player, Rules};
use inarow_solve::{Search, Solver, book};

/// Neighbours share much of their proofs, so a thread takes this many at a time.
const BATCH: usize = 4000;
const MEGABYTES_A_THREAD: usize = 2048;
const MIDDLE_FIRST: [usize; 7] = [3, 2, 4, 1, 5, 0, 6];

fn index(game: &Game) -> Option<usize> {
    let mover = [Player::X, Player::O][game.history().len() % 2];
    book::index(book::position(game, mover)?)
}

/// The score of a win that ends the game after so many moves.
fn win(moves: usize) -> i8 {
    22 - moves.div_ceil(2) as i8
}

/// Adds the unfinished positions of the last ply under `game`, but for mirror images and repeats.
fn gather(game: &mut Game, seen: &mut HashSet<Option<usize>>, leaves: &mut Vec<Game>) {
    if game.turn().is_none() || !seen.insert(index(game)) {
        return;
    } else if game.history().len() == book::DISCS {
        return leaves.push(game.clone());
    }
    for col in MIDDLE_FIRST {
        if game.drop_in(col).is_ok() {
            gather(game, seen, leaves);
            game.undo();
        }
    }
}

/// Fills in the score of `game` and of all under it.
fn minimax(game: &mut Game, scores: &mut [i8]) -> Option<i8> {
    let at = index(game)?;
    if game.turn().is_none() {
        scores[at] = -win(game.history().len());
    } else if scores[at] == book::UNREACHED {
        let mut best = book::UNREACHED;
        for col in MIDDLE_FIRST {
            if game.drop_in(col).is_ok() {
                best = best.max(-minimax(game, scores)?);
                game.undo();
            }
        }
        scores[at] = best;
    }
    Some(scores[at])
}

fn read_journal(path: &str) -> Vec<i8> {
    let (journal, mut scores) =
        (fs::read_to_string(path).unwrap_or_default(), vec![book::UNREACHED; book::size()]);
    // A line that a stop cut short has no end.
    for line in journal.split_inclusive('\n').filter(|line| line.ends_with('\n')) {
        let (mut game, mut words) = (Game::new(Rules::CONNECT_FOUR), line.split_whitespace());
        words
            .next()
            .unwrap_or("")
            .bytes()
            .for_each(|digit| _ = game.drop_in(digit.wrapping_sub(b'1').into()));
        if let (Some(at), Some(Ok(score))) = (index(&game), words.next().map(str::parse)) {
            scores[at] = score;
        }
    }
    scores
}

fn journal_line(solver: &mut Solver, game: &Game) -> String {
    let mut search = Search::default();
    search.variation = false;
    let plies = solver.solve(game, &search).plies;
    let score =
        plies.map_or(0, |plies| win(book::DISCS + plies) * if plies % 2 == 1 { 1 } else { -1 });
    let columns = game.history().filter_map(|turn| Some((turn.cell()?.col + 1).to_string()));
    format!("{} {score}\n", String::from_iter(columns))
}

fn main() -> Result<(), Box<dyn Error>> {
    let [_, journal, output] = Vec::from_iter(std::env::args())
        .try_into()
        .map_err(|_| "usage: dense_book JOURNAL OUTPUT")?;
    let (scores, mut leaves) = (read_journal(&journal), Vec::new());
    gather(&mut Game::new(Rules::CONNECT_FOUR), &mut HashSet::new(), &mut leaves);
    let total = leaves.len();
    leaves.retain(|game| index(game).is_some_and(|at| scores[at] == book::UNREACHED));
    let whole_lines =
        fs::read(&journal).unwrap_or_default().iter().rposition(|&byte| byte == b'\n');
    let file = OpenOptions::new().create(true).append(true).open(&journal)?;
    file.set_len(whole_lines.map_or(0, |end| end as u64 + 1))?;
    let (batches, done) =
        (Mutex::new(leaves.chunks(BATCH)), AtomicUsize::new(total - leaves.len()));
    let work = || {
        let mut solver = Solver::new().with_book(false).with_memory(MEGABYTES_A_THREAD);
        for game in std::iter::from_fn(|| batches.lock().ok()?.next()).flatten() {
            (&file).write_all(journal_line(&mut solver, game).as_bytes())?;
            eprint!("\r{} of {total} positions", done.fetch_add(1, Relaxed) + 1);
        }
        std::io::Result::Ok(())
    };
    std::thread::scope(|scope| {
        let threads = std::thread::available_parallelism().map_or(1, usize::from);
        let threads = Vec::from_iter((0..threads).map(|_| scope.spawn(work)));
        threads.into_iter().filter_map(|thread| thread.join().ok()).collect::<Result<(), _>>()
    })?;
    let mut scores = read_journal(&journal);
    minimax(&mut Game::new(Rules::CONNECT_FOUR), &mut scores)
        .ok_or("the journal lacks a position")?;
    eprintln!("\r{total} positions solved, and {} bytes written", scores.len());
    Ok(fs::write(output, Vec::from_iter(scores.into_iter().map(i8::cast_unsigned)))?)
}
