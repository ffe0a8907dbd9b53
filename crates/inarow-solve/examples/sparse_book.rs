//! Makes the sparse opening book. Run `scripts/book`.
//!
//! First it follows the games that `perfect` can get into, and keeps a winning move wherever one is slow to
//! find. Then it scores the positions of ten discs, beginning with those that the most games pass through.
//! Each result is a line of a journal, so it can be stopped at any time, and takes up where that ends.

use std::collections::{HashMap, HashSet};
use std::error::Error;
use std::fs::{self, File, OpenOptions};
use std::io::{self, Write};
use std::time::{Duration, Instant};

use inarow::bitboard::Bitboard;
use inarow::{Game, Player, Rules, Status};
use inarow_solve::{Search, Solver, book};

/// A win that takes more nodes than this to find, from an empty table, is slow.
const SLOW_NODES: u64 = 400_000;
/// With the dense book, so many entries stay under 1.5 MB.
const MOST_ENTRIES: usize = 205_000;
/// Neighbours share much of their proofs, so this many positions at a time are taken in the order of play.
const BATCH: usize = 40_000;
const MEGABYTES: usize = 2048;
/// In the journal, a position that needs no entry.
const QUICK: i8 = i8::MAX;

/// The columns that were played, as digits from 1.
type Moves = String;

fn game(moves: &str) -> Game {
    let mut game = Game::new(Rules::CONNECT_FOUR);
    moves.bytes().for_each(|digit| _ = game.drop_in(digit.wrapping_sub(b'1').into()));
    game
}

fn board(moves: &str) -> Bitboard<u64> {
    let mover = [Player::X, Player::O][moves.len() % 2];
    book::position(&game(moves), mover).unwrap_or_default()
}

fn key(moves: &str) -> [u8; 5] {
    book::entry(board(moves), 0)
}

/// The unfinished positions after one more move.
fn children(moves: &str) -> Vec<Moves> {
    let is_open = |child: &Moves| {
        let game = game(child);
        game.history().len() == child.len() && game.turn().is_some()
    };
    "4352617".chars().map(|col| format!("{moves}{col}")).filter(is_open).collect()
}

struct Journal {
    file: File,
    scores: HashMap<[u8; 5], (Moves, i8)>,
    deadline: Instant,
}

impl Journal {
    fn open(path: &str, deadline: Instant) -> io::Result<Self> {
        let file = OpenOptions::new().create(true).append(true).open(path)?;
        let text = fs::read_to_string(path)?;
        // A line that a stop cut short has no end.
        let whole = &text[..text.rfind('\n').map_or(0, |end| end + 1)];
        file.set_len(whole.len() as u64)?;
        let entry = |line: &str| {
            let (moves, score) = line.split_once(' ')?;
            Some((key(moves), (moves.into(), score.parse().ok()?)))
        };
        Ok(Self { file, scores: whole.lines().filter_map(entry).collect(), deadline })
    }

    fn score(&self, moves: &str) -> Option<i8> {
        self.scores.get(&key(moves)).map(|it| it.1)
    }

    fn add(&mut self, moves: &str, score: i8) -> io::Result<()> {
        self.scores.insert(key(moves), (moves.into(), score));
        eprint!("\r{} positions", self.scores.len());
        self.file.write_all(format!("{moves} {score}\n").as_bytes())
    }

    fn is_late(&self) -> bool {
        Instant::now() >= self.deadline
    }
}

/// The positions at the edge of the dense book in which `player`, who has made only best moves, is to move
/// and wins.
fn frontier(player: Player) -> Vec<Moves> {
    let mut ply = vec![Moves::new()];
    let score = |moves: &Moves| book::score(board(moves)).unwrap_or(0);
    for discs in 0..book::DISCS {
        let has_choice = discs % 2 != player as usize;
        let played = |moves: &Moves| {
            let mut children = children(moves);
            children.retain(|child| has_choice || score(child) == -score(moves));
            children
        };
        let mut seen = HashSet::new();
        ply = ply.iter().flat_map(played).filter(|it| seen.insert(key(it))).collect();
    }
    match player {
        Player::X => ply.iter().filter(|it| score(it) < 0).flat_map(|it| children(it)).collect(),
        Player::O => ply.into_iter().filter(|it| score(it) > 0).collect(),
    }
}

/// Keeps a winning move for each of these won positions that is slow, and for those after it.
fn add_slow_wins(mut won: Vec<Moves>, journal: &mut Journal) -> io::Result<()> {
    let (mut solver, mut search) = (Solver::new(), Search::default());
    search.weak = true;
    while let Some(moves) = won.pop().filter(|_| !journal.is_late()) {
        let is_kept = |child: &Moves| journal.score(child) == Some(book::LOST);
        let mut kept = children(&moves).into_iter().find(is_kept);
        if kept.is_none() && journal.score(&moves).is_none() {
            solver.clear();
            let nodes = solver.nodes();
            match solver.solve(&game(&moves), &search).best {
                Some(best) if solver.nodes() - nodes > SLOW_NODES => {
                    journal.add(kept.insert(format!("{moves}{}", best.col + 1)), book::LOST)?;
                }
                _ => journal.add(&moves, QUICK)?,
            }
        }
        let has_room = |child: &Moves| child.len() + 2 <= book::SPARSE_DISCS;
        won.extend(kept.filter(has_room).iter().flat_map(|child| children(child)));
    }
    Ok(())
}

/// The positions one disc past the dense book, each with the number of games that lead to it.
fn next_ply() -> Vec<(Moves, u64)> {
    let mut ply = vec![(Moves::new(), 1)];
    for _ in 0..=book::DISCS {
        let (mut next, mut places) = (Vec::<(Moves, u64)>::new(), HashMap::new());
        for (moves, games) in &ply {
            for child in children(moves) {
                let place = *places.entry(key(&child)).or_insert(next.len());
                next.extend((place == next.len()).then_some((child, 0)));
                next[place].1 += games;
            }
        }
        ply = next;
    }
    ply
}

fn add_scores(journal: &mut Journal) -> io::Result<()> {
    let mut ply = Vec::from_iter(next_ply().into_iter().enumerate());
    ply.sort_by_key(|(_, (_, games))| std::cmp::Reverse(*games));
    ply.chunks_mut(BATCH).for_each(|batch| batch.sort_unstable());
    let (mut solver, mut search) = (Solver::new().with_memory(MEGABYTES), Search::default());
    search.variation = false;
    for (_, (moves, _)) in ply {
        if journal.is_late() {
            break;
        } else if matches!(journal.score(&moves), None | Some(QUICK)) {
            let solution = solver.solve(&game(&moves), &search);
            let size =
                solution.plies.map_or(0, |plies| 22 - (moves.len() + plies).div_ceil(2) as i8);
            let sign = if solution.value == Some(Status::Won(Player::X)) { 1 } else { -1 };
            journal.add(&moves, sign * size)?;
        }
    }
    Ok(())
}

fn main() -> Result<(), Box<dyn Error>> {
    let usage = "usage: sparse_book JOURNAL OUTPUT MINUTES";
    let [_, journal, output, minutes] =
        Vec::from_iter(std::env::args()).try_into().map_err(|_| usage)?;
    let deadline = Instant::now() + Duration::from_secs(60 * minutes.parse::<u64>()?);
    let mut journal = Journal::open(&journal, deadline)?;
    for player in [Player::X, Player::O] {
        let won = frontier(player);
        eprintln!("\r{} won positions for {player}", won.len());
        add_slow_wins(won, &mut journal)?;
    }
    add_scores(&mut journal)?;
    // The longer a game lasts, the slower it is to search.
    let mut kept = Vec::from_iter(journal.scores.values().filter(|it| it.1 != QUICK));
    kept.sort_by_key(|(moves, score)| (if *score == book::LOST { 0 } else { score.abs() }, moves));
    let entry = |(moves, score): &(Moves, i8)| book::entry(board(moves), *score);
    let mut entries = Vec::from_iter(kept.into_iter().take(MOST_ENTRIES).map(entry));
    entries.sort_unstable();
    eprintln!("\r{} entries written", entries.len());
    Ok(fs::write(output, entries.as_flattened())?)
}
