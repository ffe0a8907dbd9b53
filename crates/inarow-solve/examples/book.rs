//! Makes the opening book: the exact score of every Connect Four position of up to two moves, and of
//! three where the first is in the middle. Run `scripts/book`.

use std::collections::BTreeMap;

use inarow::{Game, MoveError, Rules};
use inarow_solve::{Search, Solver};

fn goes_on(columns: &str) -> bool {
    columns.len() < 2 || columns.len() == 2 && columns.starts_with('4')
}

fn game_of(columns: impl Iterator<Item = u8>) -> Result<Game, MoveError> {
    let mut game = Game::new(Rules::CONNECT_FOUR);
    columns
        .map(|digit| usize::from(digit - b'1'))
        .try_for_each(|col| game.drop_in(col).map(drop))?;
    Ok(game)
}

/// The same text for a position and its mirror image, however they were reached.
fn name(columns: &str) -> Result<String, MoveError> {
    let mirrored = game_of(columns.bytes().map(|digit| b'1' + b'7' - digit))?;
    Ok(game_of(columns.bytes())?.board().to_string().min(mirrored.board().to_string()))
}

fn main() -> Result<(), MoveError> {
    let mut solver = Solver::new().with_book(false).with_memory(4096);
    let mut search = Search::default();
    search.threads = std::env::args().nth(1).and_then(|threads| threads.parse().ok()).unwrap_or(1);
    let mut levels = vec![vec![String::new()]];
    for moves in 0..3 {
        let longer = levels[moves]
            .iter()
            .filter(|start| goes_on(start))
            .flat_map(|start| (1..=7).map(move |col| format!("{start}{col}")));
        let distinct: BTreeMap<_, _> =
            longer.map(|it| Ok((name(&it)?, it))).collect::<Result<_, _>>()?;
        let mut level = Vec::from_iter(distinct.into_values());
        level.sort();
        levels.push(level);
    }
    let mut scores = BTreeMap::<String, i32>::new();
    for columns in levels[1..].iter().rev().flatten() {
        let score = if !goes_on(columns) {
            // 22 less the winner's discs at the end.
            let plies = solver.solve(&game_of(columns.bytes())?, &search).plies;
            plies.map_or(0, |plies| {
                (22 - (columns.len() + plies).div_ceil(2) as i32)
                    * if plies % 2 == 1 { 1 } else { -1 }
            })
        } else {
            let replies =
                (1..=7).map(|col| name(&format!("{columns}{col}")).map(|name| -scores[&name]));
            replies.collect::<Result<Vec<i32>, _>>()?.into_iter().fold(i32::MIN, i32::max)
        };
        println!("{columns} {score}");
        scores.insert(name(columns)?, score);
    }
    Ok(())
}
