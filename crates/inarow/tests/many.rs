//! What bots ask, the masks and the environment, against one plain game or board at a time.

mod common;

use common::{PLAYERS, random_board, random_rules};
use fastrand::Rng;
use inarow::batch::{self, Codes, EnvError, Illegal, VectorEnv};
use inarow::{Board, Cell, Game, LineRule, MoveError, Player, Rules, Status, methods::scan};

fn some_rules(rng: &mut Rng, round: usize) -> Rules {
    let named = [Rules::TIC_TAC_TOE, Rules::CONNECT_FOUR, Rules::GOMOKU, Rules::RENJU];
    named
        .get(round % 12)
        .copied()
        .unwrap_or_else(|| random_rules(rng, [4, 8, 8, 12, 36][round % 5]))
}

/// The cells on which a mark could land, in the order of their actions.
fn landings(board: &Board) -> Vec<Cell> {
    let rules = board.rules();
    let is_lowest = |&Cell { row, col }: &Cell| {
        (row + 1..rules.rows()).all(|row| board.get(Cell::new(row, col)).is_some())
    };
    let mut cells = Vec::from_iter(
        rules
            .cells()
            .filter(|cell| board.get(*cell).is_none() && (!rules.gravity() || is_lowest(cell))),
    );
    cells.sort_by_key(|&cell| rules.action(cell));
    if scan(board).is_over() { Vec::new() } else { cells }
}

fn legal(board: &Board, mover: Player) -> Vec<Cell> {
    Vec::from_iter(
        landings(board)
            .into_iter()
            .filter(|&cell| mover == Player::O || board.forbidden(cell).is_none()),
    )
}

fn winning(board: &Board, player: Player) -> Vec<Cell> {
    let mut trial = board.clone();
    let wins = |&cell: &Cell| {
        trial.set(cell, player).unwrap();
        let wins = inarow::methods::last_move(&trial, cell).is_some();
        trial.set(cell, None).unwrap();
        wins
    };
    landings(board).into_iter().filter(wins).collect()
}

fn mask(rules: Rules, cells: impl IntoIterator<Item = Cell>) -> Vec<bool> {
    let mut mask = vec![false; rules.action_count()];
    cells.into_iter().for_each(|cell| mask[rules.action(cell)] = true);
    mask
}

#[test]
fn moves_and_masks_are_those_of_a_plain_walk() {
    let (mut rng, mut wins, mut forbidden) = (Rng::with_seed(1), 0, 0);
    for round in 0..500 {
        let rules = some_rules(&mut rng, round);
        let mut game = if round % 3 == 0 {
            Game::from_board(random_board(&mut rng, rules), rules.first())
        } else {
            Game::new(rules)
        };
        while let Some(mover) = game.turn() {
            let (board, expected) = (game.board().clone(), legal(game.board(), mover));
            assert!(
                game.legal_moves().eq(expected.clone())
                    && game.legal_moves().count() == expected.len(),
                "{game:?}"
            );
            let (skip, mut moves) = (rng.usize(..expected.len() + 2), game.legal_moves());
            assert_eq!(
                [moves.nth(skip), moves.nth(1)],
                [skip, skip + 2].map(|at| expected.get(at).copied()),
                "{game:?}"
            );
            assert_eq!(moves.count(), expected.len().saturating_sub(skip + 3));
            let points = rules.cells().filter_map(|cell| Some((cell, board.forbidden(cell)?)));
            assert!(board.forbidden_points().eq(points.clone()), "{game:?}");
            for (cell, kind) in points.filter(|_| mover == Player::X) {
                assert_eq!(game.play(cell), Err(MoveError::Forbidden(kind)));
                forbidden += 1;
            }
            let mut out = vec![true; rules.action_count()];
            for player in PLAYERS {
                let expected = winning(&board, player);
                assert!(game.winning_moves(player).eq(expected.clone()), "{game:?} {player}");
                batch::winning_moves(
                    rules,
                    Some(player),
                    board.codes(),
                    Codes::default(),
                    &mut out,
                )
                .unwrap();
                wins += expected.len();
                assert_eq!(out, mask(rules, expected), "{game:?} {player}");
            }
            batch::legal_moves(rules, board.codes(), Codes::default(), &mut out).unwrap();
            assert_eq!(out, mask(rules, legal(&board, board.turn_by_count())), "{game:?}");
            // Moves that crowd together make threats on a large board too.
            let near = &expected[..expected.len().min(if round % 2 == 0 { 60 } else { 300 })];
            let Some(&cell) = rng.choice(near).filter(|_| game.history().len() < 120) else {
                break;
            };
            game.play(cell).unwrap();
        }
    }
    assert!(wins > 1000 && forbidden > 200, "{wins} {forbidden}");
}

#[test]
fn images_of_a_board_have_its_status_and_one_canonical_form() {
    let mut rng = Rng::with_seed(2);
    for round in 0..300 {
        let rules = some_rules(&mut rng, round);
        let (board, symmetries) = (random_board(&mut rng, rules), batch::symmetries(rules));
        let images =
            Vec::from_iter(symmetries.iter().map(|sources| {
                Vec::from_iter(sources.iter().map(|&at| board.codes()[at as usize]))
            }));
        assert!(
            images
                .iter()
                .all(|image| scan(&Board::from_codes(&image[..], rules).unwrap()) == scan(&board))
        );
        let mut cells = images.concat();
        batch::canonical(rules, &mut cells, Codes::default()).unwrap();
        assert_eq!(
            (&images[0][..], cells),
            (board.codes(), images.iter().min().unwrap().repeat(images.len()))
        );
    }
    assert_eq!(
        [Rules::GOMOKU, Rules::new(3, 4, 3).unwrap(), Rules::CONNECT_FOUR]
            .map(|rules| batch::symmetries(rules).len()),
        [8, 4, 2]
    );
}

#[test]
fn the_environment_is_a_list_of_games() {
    let (mut rng, mut endings) = (Rng::with_seed(3), [0; 3]);
    for round in 0..240 {
        let (rules, autoreset, loses) = (some_rules(&mut rng, round), rng.bool(), rng.u8(..3) == 0);
        let illegal = if loses { Illegal::Lose } else { Illegal::Raise };
        // The fast paths take 64 games at a time.
        let number = if rules.cell_count() <= 9 { 70 } else { 5 };
        let mut env =
            VectorEnv::new(rules, number).unwrap().with_autoreset(autoreset).with_illegal(illegal);
        let (mut games, mut ended) =
            (vec![(Game::new(rules), rules.first()); number], vec![false; number]);
        for step in 0..120 {
            let pick =
                |(game, _): &(Game, Player)| match rng.choice(Vec::from_iter(game.legal_moves())) {
                    Some(cell) if !loses || rng.u8(..20) > 0 => rules.action(cell) as i64,
                    _ => rng.usize(..rules.action_count()) as i64,
                };
            let actions = Vec::from_iter(games.iter().map(pick));
            env.step(&actions).unwrap();
            #[cfg(feature = "serde")]
            if step % 9 == 4 {
                env = serde_json::from_str(&serde_json::to_string(&env).unwrap()).unwrap();
            }
            let (size, count) = (rules.cell_count(), rules.action_count());
            for (at, (game, mover)) in games.iter_mut().enumerate() {
                let (action, mut winner) = (actions[at] as usize, None);
                if !ended[at] {
                    let played = if rules.gravity() {
                        game.drop_in(action)
                    } else {
                        game.play(Cell::new(action / rules.cols(), action % rules.cols()))
                    };
                    *mover = mover.opponent();
                    (winner, ended[at]) = (
                        played.map_or(Some(*mover), Status::winner),
                        played != Ok(Status::Ongoing),
                    );
                    endings[winner.map_or(2, |winner| winner as usize)] += usize::from(ended[at]);
                }
                let rewards = PLAYERS.map(|player| {
                    winner.map_or(0.0, |winner| if winner == player { 1.0 } else { -1.0 })
                });
                assert_eq!(
                    (env.terminated()[at], env.rewards()[at]),
                    (ended[at], rewards),
                    "{game:?} at step {step}"
                );
                assert!(
                    !ended[at] || env.final_boards()[at * size..][..size] == *game.board().codes()
                );
                if ended[at] && autoreset {
                    (*game, *mover, ended[at]) = (Game::new(rules), rules.first(), false);
                } else if !ended[at] && game.legal_moves().count() == 0 {
                    *mover = game.pass().map(|_| mover.opponent()).unwrap();
                }
                let planes = rules.cells().map(|cell| {
                    [*mover, mover.opponent()].map(|it| game.board().get(cell) == Some(it))
                });
                assert!(
                    planes.eq(env.observation()[at * size..][..size].iter().copied()),
                    "{game:?}"
                );
                let expected =
                    if ended[at] { vec![true; count] } else { mask(rules, game.legal_moves()) };
                assert_eq!(
                    (&env.legal_action_mask()[at * count..][..count], env.current_player()[at]),
                    (&expected[..], *mover as u8)
                );
            }
        }
    }
    assert!(endings.iter().all(|&count| count > 50), "{endings:?}");
}

#[test]
fn a_bad_action_changes_no_game() {
    let mut env = VectorEnv::new(Rules::TIC_TAC_TOE, 2).unwrap();
    env.reset_to(b"X........XO.......", Codes::new(b'.', b'X', b'O').unwrap()).unwrap();
    let before = (env.observation(), env.current_player().to_vec());
    for (actions, words) in [
        (&[4, 1][..], "game 1: action 1 is refused: the cell is already taken"),
        (&[-1, 4], "game 0"),
        (&[4, 9], "off the board"),
        (&[4, 36], "off the board"),
        (&[4, (1 << 32) + 4], "off the board"),
        (&[4], "1 actions"),
    ] {
        assert!(env.step(actions).unwrap_err().to_string().contains(words));
        assert_eq!((env.observation(), env.current_player().to_vec()), before);
    }
    assert_eq!(before.1, [1, 0]);
    assert_eq!(VectorEnv::new(Rules::GOMOKU, usize::MAX).err(), Some(EnvError::TooLarge));
    let mut env = VectorEnv::new(Rules::TIC_TAC_TOE.with_gravity(true).unwrap(), 1).unwrap();
    assert!(matches!(
        env.reset_to(&[1, 0, 0, 0, 0, 0, 0, 0, 0], Codes::default()),
        Err(EnvError::Start { .. })
    ));
}

#[test]
fn x_passes_where_every_point_is_forbidden() {
    let rules = Rules::new(2, 7, 5).unwrap().with_rule(LineRule::Renju).unwrap();
    let mut env = VectorEnv::new(rules, 1).unwrap();
    env.reset_to(Board::from_text("XXX.XXO/OOX.OXO", rules).unwrap().codes(), Codes::default())
        .unwrap();
    env.step(&[10]).unwrap();
    assert_eq!(
        (env.current_player(), env.legal_action_mask()),
        (&[1][..], &mask(rules, [Cell::new(0, 3)])[..])
    );
}
