//! The judge against every game of tic-tac-toe, with either player first.

use std::collections::HashMap;

use inarow::methods::table;
use inarow::{Board, Cell, Fault, Forbidden, Game, MoveError, Opening, Player, Rules, Status};

/// For each position that play reaches: who moves, and whether any game from it is won.
type Reached = HashMap<Vec<u8>, (Option<Player>, bool)>;

fn play_all(game: &mut Game, reached: &mut Reached) -> bool {
    if let Some(&(_, can_be_won)) = reached.get(game.board().codes()) {
        return can_be_won;
    }
    let mut can_be_won = game.status().winner().is_some();
    for cell in Vec::from_iter(game.legal_moves()) {
        game.play(cell).unwrap();
        can_be_won |= play_all(game, reached);
        game.undo();
    }
    reached.insert(game.board().codes().into(), (game.turn(), can_be_won));
    can_be_won
}

#[test]
fn every_board_under_each_opening() {
    let reached = [Player::X, Player::O].map(|first| {
        let mut reached = Reached::new();
        play_all(&mut Game::new(Rules::TIC_TAC_TOE.with_first(first).unwrap()), &mut reached);
        reached
    });
    for key in 0..19_683 {
        let board = table::board(key, Rules::TIC_TAC_TOE).unwrap();
        for (opening, count) in [(Opening::ByRules, 1), (Opening::Either, 2)] {
            let ways =
                Vec::from_iter(reached[..count].iter().filter_map(|it| it.get(board.codes())));
            let turn = ways.first().and_then(|way| way.0);
            let dead = turn.is_some() && ways.iter().all(|way| !way.1);
            let turn = turn.filter(|_| ways.iter().all(|way| way.0 == turn));
            let facts = board.judge(opening);
            assert_eq!(
                (facts.legal, facts.fault.is_some(), facts.dead, facts.turn),
                (Some(!ways.is_empty()), ways.is_empty(), dead, turn),
                "{board:?} {opening:?}"
            );
        }
    }
}

#[test]
fn the_opening_that_the_counts_allow_gives_the_fault() {
    let board: Board = "XXX/OO./OO.".parse().unwrap();
    assert!(matches!(board.judge(Opening::ByRules).fault, Some(Fault::Counts { .. })));
    assert_eq!(board.judge(Opening::Either).fault.map(|it| it.kind()), Some("played_after_end"));
    let board: Board = "XX./XX./...".parse().unwrap();
    assert_eq!(board.judge(Opening::Either).fault, board.judge(Opening::ByRules).fault);
}

#[test]
fn a_game_that_stops_at_a_refused_move() {
    let mut game = Game::new(Rules::RENJU);
    game.play(Cell::new(7, 7)).unwrap();
    assert_eq!((game.judge().legal, game.judge().turn), (Some(true), Some(Player::O)));
    let foul = game.judge_stopped(Some(MoveError::Forbidden(Forbidden::Overline)));
    assert_eq!((foul.status, foul.legal, foul.turn), (Status::Won(Player::O), Some(false), None));
    assert_eq!(game.judge_stopped(Some(MoveError::Occupied)).status, Status::Ongoing);
}
