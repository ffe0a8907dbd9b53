//! The calls that a bot makes on every move, beside what its author could keep by hand.

use std::hint::black_box;

use fastrand::Rng;
use inarow::{Cell, ConnectFour, Game, Rules, Status};

use crate::{cells_of, header, race, random_game};

const PLAYOUTS: usize = 4000;
const DEPTH: i32 = 9;

pub fn run() {
    header(&["bot", "by hand, ns a move", "through inarow", "times its time"]);
    playouts("random gomoku playouts", random_move);
    playouts("playouts that take and block wins", |game, rng| {
        let mover = game.turn().unwrap();
        let win = game.winning_moves(mover).next();
        win.or_else(|| game.winning_moves(mover.opponent()).next())
            .unwrap_or_else(|| random_move(game, rng))
    });
    alpha_beta();
}

#[inline(always)]
fn random_move(game: &Game, rng: &mut Rng) -> Cell {
    let count = game.legal_moves().count();
    game.legal_moves().nth(rng.usize(..count)).unwrap()
}

fn playouts(job: &str, choose: impl Fn(&Game, &mut Rng) -> Cell) {
    let rules = black_box(Rules::GOMOKU);
    let (all, mut free) = (Vec::from_iter(rules.cells()), Vec::new());
    let (mut listed, mut asked) = (0, 0);
    let by_list = &mut || {
        listed = count_moves(rules, |game, rng| {
            if game.history().len() == 0 {
                free.clone_from(&all);
            }
            free.swap_remove(rng.usize(..free.len()))
        })
    };
    let [list_time, ask_time] = race(1, [by_list, &mut || asked = count_moves(rules, &choose)]);
    row(job, list_time / listed as f64, ask_time / asked as f64);
}

#[inline(always)]
fn count_moves(rules: Rules, mut choose: impl FnMut(&Game, &mut Rng) -> Cell) -> usize {
    let (mut game, mut rng, mut moves) = (Game::new(rules), Rng::with_seed(1), 0);
    for _ in 0..PLAYOUTS {
        game.reset();
        while !game.play(choose(&game, &mut rng)).unwrap().is_over() {}
        moves += game.history().len();
    }
    moves
}

fn row(job: &str, by_hand: f64, ours: f64) {
    println!("| {job} | {by_hand:.1} | {ours:.1} | {:.2} |", ours / by_hand);
}

/// The same search, move for move, from six random moves into each of many games.
fn alpha_beta() {
    let mut rng = Rng::with_seed(1);
    let opening = |_| {
        let (mut game, mut bits) = (ConnectFour::new(), Bitboard::default());
        for cell in &cells_of(&random_game(&mut rng, Rules::CONNECT_FOUR))[..6] {
            game.drop_in(cell.col).unwrap();
            bits = bits.after(cell.col);
        }
        (game, bits)
    };
    let (games, boards): (Vec<_>, Vec<_>) = (0..100).map(opening).unzip();
    let (mut theirs, mut ours) = ((0, 0), (0, 0));
    let by_hand = &mut || {
        let mut nodes = 0;
        theirs = (boards.iter().map(|it| it.search(DEPTH, -99, 99, &mut nodes)).sum::<i32>(), nodes)
    };
    let on_game = &mut || {
        let mut nodes = 0;
        ours = (games.iter().map(|&it| search(it, DEPTH, -99, 99, &mut nodes)).sum::<i32>(), nodes)
    };
    let [their_time, our_time] = race(1, [by_hand, on_game]);
    assert_eq!(ours, theirs, "the two searches differ");
    row("Connect Four alpha-beta", their_time / ours.1 as f64, our_time / ours.1 as f64);
}

const CENTRE_FIRST: [usize; 7] = [3, 2, 4, 1, 5, 0, 6];

fn search(game: ConnectFour, depth: i32, mut alpha: i32, beta: i32, nodes: &mut u64) -> i32 {
    for col in CENTRE_FIRST {
        let mut next = game;
        let Ok(status) = next.drop_in(col) else { continue };
        *nodes += 1;
        let score = match status {
            Status::Won(_) => depth,
            _ if depth == 1 => 0,
            _ => -search(next, depth - 1, -beta, -alpha, nodes),
        };
        alpha = alpha.max(score);
        if alpha >= beta {
            break;
        }
    }
    alpha
}

/// Seven bits a column, from the bottom: the mover's discs, and all discs.
#[derive(Clone, Copy, Default)]
struct Bitboard {
    own: u64,
    all: u64,
}

impl Bitboard {
    fn after(self, col: usize) -> Self {
        Self { own: self.own ^ self.all, all: self.all | (self.all + (1 << (7 * col))) }
    }

    fn is_lost(self) -> bool {
        let discs = self.own ^ self.all;
        let runs = |step: u32| {
            let pairs = discs & discs >> step;
            pairs & pairs >> (2 * step)
        };
        runs(1) | runs(6) | runs(7) | runs(8) != 0
    }

    fn search(self, depth: i32, mut alpha: i32, beta: i32, nodes: &mut u64) -> i32 {
        for col in CENTRE_FIRST {
            if self.all & 1 << (7 * col + 5) != 0 {
                continue;
            }
            *nodes += 1;
            let next = self.after(col);
            let score = match next.is_lost() {
                true => depth,
                _ if depth == 1 => 0,
                _ => -next.search(depth - 1, -beta, -alpha, nodes),
            };
            alpha = alpha.max(score);
            if alpha >= beta {
                break;
            }
        }
        alpha
    }
}
