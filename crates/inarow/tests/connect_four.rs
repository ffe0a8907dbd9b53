//! `ConnectFour` against `Game`.

use std::collections::HashSet;

use fastrand::Rng;
use inarow::{Board, ConnectFour, Game, Player, Rules, Status};

#[test]
fn it_answers_as_a_game_does() {
    let (mut rng, mut endings) = (Rng::with_seed(1), HashSet::new());
    let (mut positions, mut hashes) = (HashSet::new(), HashSet::new());
    for _ in 0..2000 {
        let (mut game, mut position) = (Game::new(Rules::CONNECT_FOUR), ConnectFour::new());
        for _ in 0..120 {
            let col = [rng.usize(..8), rng.usize(..)][usize::from(rng.u8(..50) == 0)];
            assert_eq!(position.drop_in(col), game.drop_in(col));
            assert_eq!((position.status(), position.turn()), (game.status(), game.turn()));
            assert!(position.legal_moves().eq(game.legal_moves()));
            for player in [Player::X, Player::O] {
                assert!(position.winning_moves(player).eq(game.winning_moves(player)));
            }
            assert_eq!(ConnectFour::try_from(&game), Ok(position));
            assert_eq!(positions.insert(position), hashes.insert(position.position_hash()));
        }
        assert_eq!(Game::from(position).board(), game.board());
        endings.insert(position.status());
    }
    assert!(endings.contains(&Status::Draw) && endings.contains(&Status::Won(Player::O)));
    assert_eq!(size_of::<ConnectFour>(), 16);
}

#[test]
fn only_a_sound_game_of_connect_four_converts() {
    let game = |rows: &str| {
        let text = format!("......./......./......./......./{rows}");
        Game::from_board(Board::from_text(&text, Rules::CONNECT_FOUR).unwrap(), Player::O)
    };
    assert_eq!(ConnectFour::try_from(&game("......./.......")).unwrap().turn(), Some(Player::O));
    assert_eq!(ConnectFour::try_from(&game("......./OOOO...")).unwrap().winner(), Some(Player::O));
    for refused in [game("X....../......."), game("XXXX.../OOOO..."), Game::new(Rules::GOMOKU)] {
        assert!(ConnectFour::try_from(&refused).is_err());
    }
}
