//! Wins by forcing moves under gravity, where there are few moves and a game itself is quick enough.

use inarow::{Cell, Game, Player};

use super::fours::Win;
use crate::search::{Halt, Limit};

const MOST_THREATS: usize = 12;

/// The attacker, who is to move, must not be able to win at once.
pub(super) fn search(
    game: &Game,
    attacker: Player,
    limit: &Limit<'_>,
    nodes: &mut u64,
) -> Result<Option<Win>, Halt> {
    let mut game = game.clone();
    for depth in 1..=MOST_THREATS {
        let mut cut_off = false;
        if let Some(mut line) = attack(&mut game, attacker, depth, &mut cut_off, &mut || {
            *nodes += 1;
            limit.is_reached()
        })? {
            line.reverse();
            return Ok(Some(Win { line, branches: false }));
        } else if !cut_off {
            break;
        }
    }
    Ok(None)
}

/// The line, backwards.
fn attack(
    game: &mut Game,
    attacker: Player,
    depth: usize,
    cut_off: &mut bool,
    halts: &mut dyn FnMut() -> bool,
) -> Result<Option<Vec<Cell>>, Halt> {
    let can_win = |game: &Game, player| game.winning_moves(player).next().is_some();
    for cell in Vec::from_iter(game.legal_moves()) {
        if halts() {
            return Err(Halt);
        }
        _ = game.play(cell);
        let mut line = None;
        if can_win(game, attacker) && !can_win(game, attacker.opponent()) {
            let moves = Vec::from_iter(game.legal_moves());
            let mut answers = moves.into_iter().filter(|&reply| {
                _ = game.play(reply);
                let holds = !can_win(game, attacker);
                game.undo();
                holds
            });
            match (answers.next(), answers.next()) {
                (None, _) => line = Some(Vec::new()),
                (Some(reply), None) if depth > 1 => {
                    _ = game.play(reply);
                    line = attack(game, attacker, depth - 1, cut_off, halts)?;
                    line.iter_mut().for_each(|line| line.push(reply));
                    game.undo();
                }
                (_, second) => *cut_off |= second.is_none(),
            }
        }
        game.undo();
        if let Some(mut line) = line {
            line.push(cell);
            return Ok(Some(line));
        }
    }
    Ok(None)
}
