//! Small proofs, each changed in many ways. Whatever the checker still accepts must be true.

mod oracle;

use std::collections::HashMap;

use fastrand::Rng;
use inarow::{Board, Game, LineRule, Player, Rules, Status};
use inarow_proof::{Answer, Link, Place, Proof};
use inarow_prove::{claim, finish, follow, text};
use inarow_solve::{Search, Solver};

const PLAYERS: [Player; 2] = [Player::X, Player::O];

/// A position from random play in which nobody can win at once. Its marks gather, and so make threats.
fn position(rules: Rules, marks: usize, rng: &mut Rng) -> Game {
    let mut game = Game::new(rules);
    for _ in 0..8 * marks {
        let moves = Vec::from_iter(game.legal_moves());
        let from_middle = |it: &&inarow::Cell| {
            (2 * it.row).abs_diff(rules.sheet_rows()) + (2 * it.col).abs_diff(rules.cols())
        };
        let Some(&cell) =
            [rng.choice(&moves), rng.choice(&moves)].into_iter().flatten().min_by_key(from_middle)
        else {
            break;
        };
        game.play(cell).unwrap();
        if game.turn().is_none() || PLAYERS.iter().any(|&it| game.winning_moves(it).count() > 0) {
            game.undo();
        } else if game.history().len() == marks {
            break;
        }
    }
    game
}

fn small_proof(game: &Game, solver: &mut Solver) -> Option<Proof> {
    let search = Search::default();
    let is_near_end = game.board().codes().iter().filter(|&&it| it == 0).count() < 20;
    (is_near_end
        || game.rules().ultimate()
        || solver.solve_for_proof(game, &search, 1500).value?.winner().is_some())
    .then_some(())?;
    let mut proof = claim(game, solver, &search).unwrap();
    finish(&mut proof, solver, &search, &mut ())
        .unwrap_or_else(|error| panic!("{error}: {game:?}"));
    Some(proof)
}

fn restart(proof: &mut Proof, board: Board, turn: Player) {
    proof.start = Game::from_board(board, turn).with_next_board(proof.start.first_board());
}

/// Changes one move, branch, pair, mark, rule or value.
fn change(proof: &mut Proof, rng: &mut Rng) {
    let (rules, (mut board, turn)) = (proof.start.rules(), proof.start.start());
    let place = rng.u16(..rules.cell_count() as Place);
    let at = rng.usize(..proof.nodes.len().max(1));
    let link =
        Link { node: rng.u32(..=at as u32), symmetry: rng.u16(..=proof.symmetries.len() as u16) };
    match (rng.u8(..12), proof.nodes.get_mut(at)) {
        (0, _) => {
            proof.value =
                [Status::Draw, Status::Won(Player::X), Status::Won(Player::O)][rng.usize(..3)]
        }
        (1, _) => {
            let others = [
                rules.with_rule(LineRule::ALL[rng.usize(..4)]),
                rules.with_misere(!rules.misere()),
                rules.with_gravity(!rules.gravity()),
            ];
            let rules = others[rng.usize(..3)].unwrap_or(rules);
            restart(proof, Board::from_codes(board.codes(), rules).unwrap(), turn);
        }
        (2, Some(node)) => node.place = (rng.u8(..8) > 0).then_some(place),
        (3..7, Some(node)) => match &mut node.answer {
            Answer::Branches(branches, default) => match rng.u8(..4) {
                0 => *default = link,
                1 if !branches.is_empty() => _ = branches.remove(rng.usize(..branches.len())),
                2 if !branches.is_empty() => {
                    branches.get_mut(usize::from(place) % 4).into_iter().for_each(|it| it.1 = link)
                }
                _ => branches.clear(),
            },
            Answer::Pairing(pairs) if rng.bool() => _ = pairs.pop(),
            Answer::Pairing(pairs) => pairs.iter_mut().take(1).for_each(|pair| pair[0] = place),
        },
        // A mark more or less makes counter-threats, overlines and fouls.
        _ => {
            board
                .set(
                    rules.cell(place.into()),
                    [None, Some(Player::X), Some(Player::O)][rng.usize(..3)],
                )
                .unwrap();
            restart(proof, board, if rng.u8(..20) == 0 { turn.opponent() } else { turn });
        }
    }
    if proof.value == Status::Draw {
        let [x, o] = proof.strategies;
        proof.strategies = [x.or(o), o.or(x)];
    }
}

/// Plays the proof against random replies.
fn play(proof: &Proof, rng: &mut Rng) {
    for holder in proof.holders() {
        let mut game = proof.start.clone();
        while let Some(mover) = game.turn() {
            let own =
                follow(proof, &game, holder).unwrap_or_else(|| panic!("{game:?}\n{}", text(proof)));
            match if mover == holder { own } else { rng.choice(Vec::from_iter(game.legal_moves())) }
            {
                Some(cell) => game.play(cell).unwrap(),
                None => game.pass().unwrap(),
            };
        }
        assert!([proof.value, Status::Won(holder)].contains(&game.status()), "{}", text(proof));
    }
}

fn check(rules: Rules, marks: usize, proofs: usize) {
    let scale = std::env::var("INAROW_POSITIONS").map_or(1, |it| it.parse().unwrap());
    let (mut rng, mut solver, mut verdicts) =
        (Rng::with_seed((scale * marks) as u64), Solver::new(), [0; 2]);
    for _ in 0..scale * proofs {
        let next = || {
            small_proof(&position(rules, marks, &mut rng), &mut solver)
                .filter(|it| it.nodes.len() < 400)
        };
        let proof = std::iter::repeat_with(next).flatten().next().unwrap();
        let proof = Proof::read(text(&proof).as_bytes()).unwrap();
        assert_eq!(proof.verify().map(drop), Ok(()), "{}", text(&proof));
        play(&proof, &mut rng);
        for _ in 0..20 {
            let mut changed = proof.clone();
            (0..rng.usize(1..4)).for_each(|_| change(&mut changed, &mut rng));
            let is_accepted = changed.verify().is_ok();
            assert_eq!(is_accepted, oracle::holds(&changed), "{}", text(&changed));
            if is_accepted
                && changed.start.board().codes().iter().filter(|&&it| it == 0).count() <= 10
            {
                assert_eq!(oracle::minimax(&changed.start, &mut HashMap::new()), changed.value);
            }
            verdicts[usize::from(is_accepted)] += 1;
        }
    }
    assert!(verdicts.iter().all(|&count| count > proofs), "{rules}: {verdicts:?}");
}

fn flat(rows: usize, cols: usize, k: usize, rule: LineRule) -> Rules {
    Rules::new(rows, cols, k).unwrap().with_rule(rule).unwrap()
}

#[test]
fn endings() {
    for rule in [LineRule::Freestyle, LineRule::Exact, LineRule::Caro] {
        check(flat(3, 4, 3, rule), 3, 40);
        check(flat(4, 5, 4, rule), 10, 40);
    }
    check(flat(6, 6, 5, LineRule::Renju), 30, 30);
}

#[test]
fn threats() {
    for rule in [LineRule::Freestyle, LineRule::Exact, LineRule::Caro] {
        check(flat(6, 6, 4, rule), 10, 40);
        check(flat(7, 7, 5, rule), 22, 20);
    }
}

#[test]
fn renju() {
    check(flat(7, 7, 5, LineRule::Renju), 22, 100);
}

#[test]
fn other_games() {
    check(flat(4, 4, 3, LineRule::Freestyle).with_gravity(true).unwrap(), 6, 30);
    check(flat(3, 4, 3, LineRule::Freestyle).with_misere(true).unwrap(), 5, 30);
    check(Rules::layered(3, 3, 3, 3).unwrap(), 3, 20);
    check(Rules::ULTIMATE, 56, 10);
}
