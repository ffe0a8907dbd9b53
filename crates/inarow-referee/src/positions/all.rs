//! Every position that play reaches, a ply at a time.
//!
//! No board is kept. Each ply is a list of the moves that first led to its positions, in the order of the
//! ply before, so one game can walk them all again. Repeats are told by Zobrist hashes of 64 bits.

use std::collections::HashSet;
use std::hash::{BuildHasherDefault, Hasher};
use std::ops::RangeInclusive;

use inarow::{Board, Cell, Game, Player, Rules};
use inarow_formats::{Problem, refuse};
use inarow_solve::Search;

use super::{Positions, Sink, is_interrupted, least_image};

/// A ply of so many positions takes about 3 GB.
pub(super) const MOST_IN_A_PLY: f64 = 130e6;
/// In a ply's list, it ends the moves from one position.
const END: u32 = u32::MAX;
const POSITIONS_A_LOOK: usize = 1 << 12;

fn choose(n: usize, k: usize) -> f64 {
    // Past what a float holds, more factors change nothing.
    (0..k.min(n - k).min(1100)).map(|taken| (n - taken) as f64 / (taken + 1) as f64).product()
}

/// An upper bound on the positions with so many marks.
fn in_ply(rules: Rules, marks: usize) -> f64 {
    let (rows, cols) = (rules.rows(), rules.cols());
    let places = match rules.gravity() {
        // The ways to share the marks among the columns, or the empty cells if they are fewer.
        true if marks.min(rules.cell_count() - marks) > 64 => f64::INFINITY,
        true => {
            let shared = marks.min(rules.cell_count() - marks);
            let mut ways = Vec::from_iter((0..=shared).map(|it| f64::from(it == 0)));
            for _ in 0..cols {
                ways = (0..=shared)
                    .map(|it| ways[it.saturating_sub(rows)..=it].iter().sum())
                    .collect();
            }
            ways[shared]
        }
        false => choose(rules.cell_count(), marks),
    };
    // In ultimate a move mostly has nine cells to choose from.
    let games =
        if rules.ultimate() && marks < 12 { 9f64.powi(marks as i32 + 1) } else { f64::INFINITY };
    games.min(places * choose(marks, marks / 2))
}

/// An upper bound on the positions whose number of marks is in this range.
pub(crate) fn at_most(rules: Rules, marks: RangeInclusive<usize>) -> f64 {
    marks.take(1100).map(|marks| in_ply(rules, marks)).sum()
}

/// The keys are spread evenly already.
#[derive(Default)]
pub(super) struct Unhashed(u64);

impl Hasher for Unhashed {
    fn write(&mut self, _: &[u8]) {
        unreachable!("only whole keys are hashed");
    }

    fn write_u64(&mut self, key: u64) {
        self.0 = key;
    }

    fn finish(&self) -> u64 {
        self.0
    }
}

pub(super) type Keys = HashSet<u64, BuildHasherDefault<Unhashed>>;

fn zobrist(place: u32, player: Player) -> u64 {
    fastrand::Rng::with_seed(
        (2 * u64::from(place) + player as u64).wrapping_mul(0x9e37_79b9_7f4a_7c15),
    )
    .u64(..)
}

pub(super) fn key_of(board: &Board) -> u64 {
    let place = |cell| board.rules().index(cell).unwrap_or(0) as u32;
    board.marks().fold(0, |key, (cell, player)| key ^ zobrist(place(cell), player))
}

struct Walk<'a, 'b> {
    game: Game,
    cells: Vec<Cell>,
    symmetries: Vec<Vec<u32>>,
    /// For each player and place, what a mark does to each of `keys`.
    changes: [Vec<u64>; 2],
    /// The game's hash under each symmetry.
    keys: Vec<u64>,
    /// The new moves of one position.
    fresh: Vec<(u32, bool)>,
    /// The new ply's boards; and in ultimate, its boards with the small board that is next.
    boards: Keys,
    states: Keys,
    /// `None` for the last ply.
    moves: Option<Vec<u32>>,
    /// Whether the new ply was asked for.
    is_wanted: bool,
    reported: usize,
    search: &'a Search<'a>,
    sink: Sink<'b>,
}

pub(super) fn generate(
    request: &Positions,
    search: &Search<'_>,
    sink: Sink<'_>,
) -> Result<(), Problem> {
    let (rules, symmetries, last) = (request.rules, request.symmetries(), *request.marks.end());
    let fits = |&marks: &usize| in_ply(rules, marks) <= MOST_IN_A_PLY * symmetries.len() as f64;
    if let Some(marks) = (0..=last).find(|marks| !fits(marks)) {
        refuse!(
            Limit,
            "the positions of {marks} marks may be too many for memory; ask for marks up to {}, or for random ones",
            marks - 1
        );
    }
    let (game, keys) = (Game::new(rules), vec![0; symmetries.len()]);
    if request.marks.contains(&0) && !sink(game.board(), None) {
        return Ok(());
    }
    let changes = [Player::X, Player::O].map(|player| {
        let images =
            (0..rules.cell_count()).flat_map(|place| symmetries.iter().map(move |it| it[place]));
        images.map(|image| zobrist(image, player)).collect()
    });
    let (cells, (fresh, boards, states, moves, is_wanted, reported)) =
        (rules.cells().collect(), Default::default());
    let mut walk = Walk {
        game,
        cells,
        symmetries,
        changes,
        keys,
        fresh,
        boards,
        states,
        moves,
        is_wanted,
        reported,
        search,
        sink,
    };
    let mut plies: Vec<Vec<u32>> = Vec::new();
    for marks in 1..=last {
        // A table that grew would be there twice for a while. Few plies are even three times the last.
        let likely =
            (3 * walk.boards.len()).min((in_ply(rules, marks) / walk.keys.len() as f64) as usize);
        (walk.boards, walk.states) = Default::default();
        walk.boards.reserve(likely);
        (walk.moves, walk.is_wanted) =
            ((marks < last).then(Vec::new), request.marks.contains(&marks));
        let mut lists = Vec::from_iter(plies.iter().map(|ply| ply.iter()));
        if walk.descend(&mut lists).is_none() || walk.boards.is_empty() {
            break;
        }
        plies.extend(walk.moves.take());
    }
    Ok(())
}

impl Walk<'_, '_> {
    /// Goes on to each position of the last list that lies under the game's. `None` means stop.
    fn descend(&mut self, lists: &mut [std::slice::Iter<'_, u32>]) -> Option<()> {
        let Some((list, deeper)) = lists.split_first_mut() else { return self.expand() };
        for &place in list.take_while(|&&place| place != END) {
            let mover = self.game.turn()?;
            self.game.play(self.cells[place as usize]).ok()?;
            self.toggle(place, mover);
            self.descend(deeper)?;
            self.toggle(place, mover);
            self.game.undo();
        }
        Some(())
    }

    fn toggle(&mut self, place: u32, player: Player) {
        let changes = &self.changes[player as usize][place as usize * self.keys.len()..];
        self.keys.iter_mut().zip(changes).for_each(|(key, change)| *key ^= change);
    }

    /// Adds the positions after each move that are new.
    fn expand(&mut self) -> Option<()> {
        let (rules, changes) = (self.game.rules(), &self.changes[self.game.turn()? as usize]);
        self.game.legal_moves().for_each(|cell| {
            let place = cell.row * rules.cols() + cell.col;
            let keys = self.keys.iter().zip(&changes[place * self.keys.len()..]);
            let is_new =
                self.boards.insert(keys.fold(u64::MAX, |least, it| least.min(it.0 ^ it.1)));
            // One board of ultimate may leave the mover different small boards.
            if is_new || rules.ultimate() {
                self.fresh.push((place as u32, is_new));
            }
        });
        self.fresh.reverse();
        while let Some((place, is_new)) = self.fresh.pop() {
            let is_over = self.game.play(self.cells[place as usize]).ok()?.is_over();
            if let Some(moves) = self.moves.as_mut().filter(|_| !is_over)
                && (!rules.ultimate() || self.states.insert(self.game.position_hash()))
            {
                moves.push(place);
            }
            if is_new {
                self.report()?;
            }
            self.game.undo();
        }
        self.moves.iter_mut().for_each(|moves| moves.push(END));
        Some(())
    }

    fn report(&mut self) -> Option<()> {
        self.reported += 1;
        let board = self.game.board();
        let goes_on = match self.symmetries.len() {
            _ if self.reported.is_multiple_of(POSITIONS_A_LOOK) && is_interrupted(self.search) => {
                false
            }
            _ if !self.is_wanted => true,
            1 => (self.sink)(board, None),
            _ => (self.sink)(&least_image(board, &self.symmetries), None),
        };
        goes_on.then_some(())
    }
}
