//! `Game` and `ConnectFour` beside other crates: random games replayed, with a status after each move.

use std::hint::black_box;

use board_game::board::{Board, Outcome, Player};
use board_game::games::{connect4::Connect4, ttt::TTTBoard};
use board_game::util::coord::Coord3;
use fastrand::Rng;
use inarow::{Cell, ConnectFour, Game, Rules};

use crate::{cells_of, header, race, random_game};

/// Rows and columns. There are too many for a branch predictor to learn.
type Games = [Vec<(u8, u8)>];

fn random_games(rules: Rules) -> Vec<Vec<(u8, u8)>> {
    let mut rng = Rng::with_seed(1);
    let game = |_| {
        cells_of(&random_game(&mut rng, rules))
            .iter()
            .map(|cell| (cell.row as u8, cell.col as u8))
            .collect()
    };
    (0..4_000_000 / rules.cell_count()).map(game).collect()
}

/// Replays each game from a fresh start, and records the sum of its status codes.
#[inline(always)]
fn replay<G>(
    games: &Games,
    sums: &mut [u8],
    game: &mut G,
    reset: impl Fn(&mut G),
    play: impl Fn(&mut G, u8, u8) -> u8,
) {
    for (moves, sum) in games.iter().zip(sums) {
        reset(game);
        *sum = moves.iter().map(|&(row, col)| play(game, row, col)).sum();
    }
}

fn ours(rules: Rules, games: &Games, sums: &mut [u8]) {
    let game = &mut Game::new(black_box(rules));
    if rules.gravity() {
        replay(
            games,
            sums,
            &mut ConnectFour::new(),
            |game| *game = ConnectFour::new(),
            |game, _, col| game.drop_in(col.into()).unwrap().code(),
        );
    } else {
        replay(games, sums, game, Game::reset, |game, row, col| {
            game.play(Cell::new(row.into(), col.into())).unwrap().code()
        });
    }
}

fn board_game<B: Board + Default>(
    games: &Games,
    sums: &mut [u8],
    to_move: impl Fn(u8, u8) -> B::Move,
) {
    replay(
        games,
        sums,
        &mut B::default(),
        |board| *board = B::default(),
        |board, row, col| {
            board.play(to_move(row, col)).unwrap();
            match board.outcome() {
                None => 0,
                Some(Outcome::WonBy(Player::A)) => 1,
                Some(Outcome::WonBy(Player::B)) => 2,
                Some(Outcome::Draw) => 4,
            }
        },
    );
}

/// gamie's games share no trait.
macro_rules! gamie {
    ($module:ident, $first:ident, |$game:ident, $row:pat_param, $col:ident| $put:expr) => {
        |games: &Games, sums: &mut [u8]| {
            use gamie::$module::{Game, Player, Status};
            replay(
                games,
                sums,
                &mut Game::new().unwrap(),
                |game| *game = Game::new().unwrap(),
                |$game, $row, $col| {
                    $put.unwrap();
                    match $game.status() {
                        Status::Ongoing => 0,
                        Status::Win(Player::$first) => 1,
                        Status::Win(_) => 2,
                        Status::Draw => 4,
                    }
                },
            )
        }
    };
}

fn compare(job: &str, rules: Rules, name: &str, rival: impl Fn(&Games, &mut [u8])) {
    let games = random_games(rules);
    let (mut own, mut theirs) = (vec![0; games.len()], vec![0; games.len()]);
    let moves = games.iter().map(Vec::len).sum();
    let [own_time, their_time] =
        race(moves, [&mut || ours(rules, &games, &mut own), &mut || rival(&games, &mut theirs)]);
    let differing = own.iter().zip(&theirs).filter(|(own, theirs)| own != theirs).count();
    assert_eq!(differing, 0, "{name} gives other answers for {job}");
    println!("| {job} | {name} | {their_time:.2} | {own_time:.2} | {:.2} |", their_time / own_time);
}

pub fn run() {
    header(&["game", "rival", "rival, ns a move", "inarow", "times as fast"]);
    compare("3×3", Rules::TIC_TAC_TOE, "board-game", |games, sums| {
        board_game::<TTTBoard>(games, sums, |row, col| Coord3::from_xy(col, row))
    });
    compare(
        "3×3",
        Rules::TIC_TAC_TOE,
        "gamie",
        gamie!(tictactoe, Player0, |game, row, col| game.put(row.into(), col.into())),
    );
    compare("Connect Four", Rules::CONNECT_FOUR, "board-game", |games, sums| {
        board_game::<Connect4>(games, sums, |_, col| col)
    });
    compare(
        "gomoku",
        Rules::GOMOKU,
        "gamie",
        gamie!(gomoku, Player0, |game, row, col| game.put(row.into(), col.into())),
    );
}
