//! Positions that break win checks. Each is a pattern of marks, made legal by playing a game around it.

use fastrand::Rng;
use inarow::{Cell, Direction, Game, Player, Rules};
use inarow_solve::Search;

use super::all::{Keys, key_of};
use super::random::{play_random, random_game};
use super::{Positions, Sink, is_interrupted};

/// There are at most about so many positions for each cell of the board.
pub(super) const A_CELL: f64 = 100.0;
/// A pattern is given up after so many games; but a plain win, which is wanted on every line, only after more.
const TRIES: usize = 12;
const TRIES_FOR_A_WIN: usize = 400;
/// So many boards are filled, and so many random games are played to their end.
const WHOLE_GAMES: usize = 40;
/// A larger board is not filled, since that takes time in the square of its cells.
const MOST_FILLED: usize = 64 * 64;

#[derive(Clone, Default)]
struct Pattern {
    /// The marks of the player whose line it is, in the order in which they should come.
    own: Vec<Cell>,
    other: Vec<Cell>,
    empty: Vec<Cell>,
    /// Every other cell gets a mark too.
    fills: bool,
    is_plain_win: bool,
}

fn of_own(own: impl Into<Vec<Cell>>) -> Pattern {
    Pattern { own: own.into(), ..Pattern::default() }
}

pub(super) fn generate(request: &Positions, search: &Search<'_>, sink: Sink<'_>) {
    let (rules, mut rng, mut seen) = (request.rules, Rng::with_seed(request.seed), Keys::default());
    let mut give = |game: &Game| {
        let is_wanted =
            request.marks.contains(&game.history().len()) && seen.insert(key_of(game.board()));
        !is_wanted || sink(game.board(), None)
    };
    let is_kept = |at: usize, side: usize| {
        !request.is_thinned
            || [0, 1, rules.k() - 1, side / 2].iter().any(|&it| at == it || at + it + 1 == side)
    };
    let starts = rules
        .cells()
        .filter(|it| is_kept(it.row % rules.rows(), rules.rows()) && is_kept(it.col, rules.cols()));
    let mut choices = Rng::with_seed(request.seed);
    let corners = [0, rules.cols() - 1, rules.cell_count() - rules.cols(), rules.cell_count() - 1];
    let but_a_corner =
        |at| Pattern { empty: vec![rules.cell(at)], fills: true, ..Pattern::default() };
    let mut full = Vec::from_iter(corners.map(but_a_corner));
    full.extend((0..WHOLE_GAMES).map(|at| full_board(rules, at % 4 > 0, &mut choices)));
    full.retain(|_| rules.cell_count() <= MOST_FILLED);
    let patterns = starts.flat_map(|start| from_cell(rules, start, &mut choices));
    for pattern in std::iter::once(Pattern::default()).chain(patterns).chain(full) {
        for player in [Player::X, Player::O] {
            let tries = if pattern.is_plain_win { TRIES_FOR_A_WIN } else { TRIES };
            let game = (0..tries).find_map(|_| play_around(&pattern, player, rules, &mut rng));
            // A board that is nearly full is easily taken for a draw.
            let undone: &[usize] = if pattern.fills { &[0, 1, 1, 2, 4, 8] } else { &[0] };
            let give_each = |mut game: Game| {
                undone.iter().all(|&moves| {
                    (0..moves).for_each(|_| _ = game.undo());
                    give(&game)
                })
            };
            if !game.is_none_or(give_each) || is_interrupted(search) {
                return;
            }
        }
    }
    _ = (0..WHOLE_GAMES).all(|_| give(&random_game(rules, usize::MAX, &mut rng)));
}

fn window(rules: Rules, start: Cell, way: Direction, length: usize) -> Option<Vec<Cell>> {
    (0..length as isize).map(|steps| rules.step(start, way, steps)).collect()
}

/// The same cells with the one at `at` last.
fn ending_on(cells: &[Cell], at: usize) -> Vec<Cell> {
    [&cells[..at], &cells[at + 1..], &[cells[at]]].concat()
}

/// The patterns on the lines that begin at a cell.
fn from_cell(rules: Rules, start: Cell, rng: &mut Rng) -> Vec<Pattern> {
    let (k, mut patterns) = (rules.k(), Vec::from_iter(wrapped(rules, start).map(of_own)));
    let mut any = |count: usize| rng.u32(..count as u32) as usize;
    for &way in rules.directions() {
        let Some(line) = window(rules, start, way, k) else { continue };
        let ends = Vec::from_iter(
            [-1, k as isize].into_iter().filter_map(|it| rules.step(start, way, it)),
        );
        patterns.push(Pattern { is_plain_win: true, ..of_own(line.clone()) });
        patterns.push(Pattern { other: ends, ..of_own(line.clone()) });
        // Near misses: a cell of the line, or one inside a longer line, is empty or the opponent's.
        let longer = window(rules, start, way, k + 1);
        let gaps = longer.iter().filter(|_| k > 1).map(|cells| ending_on(cells, 1 + any(k - 1)));
        let mut misses = Vec::from_iter(gaps.flat_map(|cells| [cells.clone(), cells]));
        misses.extend([0, k - 1, any(k)].map(|at| ending_on(&line, at)));
        for (turn, mut own) in (any(2)..).zip(misses) {
            let missing = Vec::from_iter(own.pop());
            let (empty, other) =
                if turn % 2 == 0 { (missing, Vec::new()) } else { (Vec::new(), missing) };
            patterns.push(Pattern { empty, other, ..of_own(own) });
        }
        // Overlines, and two lines at once.
        let overlines = [longer, window(rules, start, way, k + 2)].into_iter().flatten();
        patterns.extend(overlines.map(|cells| of_own(ending_on(&cells, cells.len() / 2))));
        let (at, across) = (any(k), rules.directions()[any(rules.directions().len())]);
        let second = rules
            .step(line[at], across, -(any(k) as isize))
            .and_then(|it| window(rules, it, across, k));
        if let Some(mut own) = second.filter(|_| across != way) {
            own.retain(|&cell| cell != line[at]);
            patterns.push(of_own([own, ending_on(&line, at)].concat()));
        }
    }
    patterns
}

/// Runs that only seem to be lines: to a program whose indices wrap round an edge, or that steps through
/// the cells as one list, by rows or by columns.
fn wrapped(rules: Rules, start: Cell) -> impl Iterator<Item = Vec<Cell>> {
    let (rows, cols, k) = (rules.sheet_rows(), rules.cols(), rules.k());
    let Cell { row, col } = start;
    let round = [(0, 1), (1, 0), (1, 1), (1, cols - 1)].map(|(down, right)| {
        (0..k)
            .map(|it| Some(Cell::new((row + it * down) % rows, (col + it * right) % cols)))
            .collect()
    });
    let listed = |first: usize, side: usize, cell: &dyn Fn(usize) -> Cell| {
        [1, side - 1, side + 1].map(|stride| {
            let places = (0..k).map(|it| Some(first + it * stride).filter(|&it| it < rows * cols));
            places.map(|place| place.map(cell)).collect::<Option<Vec<_>>>()
        })
    };
    let by_rows = listed(row * cols + col, cols, &|at| rules.cell(at));
    let downwards = listed(col * rows + row, rows, &|at| Cell::new(at % rows, at / rows));
    let upwards =
        listed(col * rows + rows - 1 - row, rows, &|at| Cell::new(rows - 1 - at % rows, at / rows));
    let is_line = move |cells: &Vec<Cell>| {
        let is_along = |&way| {
            [1, -1]
                .iter()
                .any(|sign| cells.windows(2).all(|it| rules.step(it[0], way, *sign) == Some(it[1])))
        };
        rules.directions().iter().any(is_along)
    };
    let all = round.into_iter().chain(by_rows).chain(downwards).chain(upwards).flatten();
    all.filter(move |cells| !is_line(cells))
}

/// A draw, or a win on the last cell. Under gravity that must be a top one.
fn full_board(rules: Rules, is_won: bool, rng: &mut Rng) -> Pattern {
    let line = |_| {
        let cells = if rules.gravity() { rules.cols() } else { rules.cell_count() };
        let start = rules.cell(rng.u32(..cells as u32) as usize);
        let way = rules.directions()[rng.u32(..rules.directions().len() as u32) as usize];
        Some(ending_on(&window(rules, start, way, rules.k())?, 0))
    };
    let own = (0..rules.cell_count()).filter(|_| is_won).find_map(line);
    Pattern { fills: true, ..of_own(own.unwrap_or_default()) }
}

/// A game in which `player` and the opponent make a pattern's marks, and others where they must. Only its
/// last move may end it.
fn play_around(pattern: &Pattern, player: Player, rules: Rules, rng: &mut Rng) -> Option<Game> {
    let marks = |cells: &[Cell], owner| Vec::from_iter(cells.iter().map(|&cell| (cell, owner)));
    let mut waiting =
        [marks(&pattern.other, player.opponent()), marks(&pattern.own, player)].concat();
    let height = if rules.gravity() { rules.rows() } else { 2 };
    let most = if pattern.fills {
        rules.cell_count() - pattern.empty.len()
    } else {
        2 * height * waiting.len()
    };
    let mut game = Game::new(rules);
    while !waiting.is_empty() || pattern.fills && game.history().len() < most {
        let mover = game.turn().filter(|_| game.history().len() < most)?;
        let is_last =
            |left: usize| left == 0 && (!pattern.fills || game.history().len() + 1 == most);
        let may_end = [is_last(waiting.len().saturating_sub(1)), is_last(waiting.len())];
        if let Some(at) =
            waiting.iter().position(|it| it.1 == mover && play(&mut game, it.0, may_end[0]))
        {
            waiting.remove(at);
            continue;
        }
        let is_free =
            |cell: Cell| !pattern.empty.contains(&cell) && waiting.iter().all(|it| it.0 != cell);
        // A mark may need others under it, and a board can be filled only if every threat is blocked.
        let supports =
            |cell: &Cell| waiting.iter().any(|it| it.0.col == cell.col && it.0.row < cell.row);
        // Now and then a player leaves a support to the other, whose mark may be the one that fits.
        let (builds, mut useful) = (rules.gravity() && rng.u8(..4) > 0, Vec::new());
        useful.extend(
            pattern.fills.then(|| game.winning_moves(mover.opponent())).into_iter().flatten(),
        );
        useful.extend(builds.then(|| game.legal_moves().filter(supports)).into_iter().flatten());
        rng.shuffle(&mut useful);
        if !useful.into_iter().any(|cell| is_free(cell) && play(&mut game, cell, may_end[1])) {
            (0..TRIES).find(|_| {
                let cell =
                    play_random(&mut game, rng, is_free).and_then(|cell| game.undo().map(|_| cell));
                cell.is_some_and(|cell| play(&mut game, cell, may_end[1]))
            })?;
        }
    }
    Some(game)
}

/// Plays a move, unless it is illegal or would end the game too soon.
fn play(game: &mut Game, cell: Cell, may_end: bool) -> bool {
    game.play(cell).is_ok_and(|status| may_end || !status.is_over() || game.undo().is_none())
}
