//! A search can play the named games without touching the heap.

use allocation_counter::measure;
use inarow::{Game, Rules};

#[test]
fn the_named_games_do_not_allocate() {
    let mut rng = fastrand::Rng::with_seed(8);
    for rules in [Rules::TIC_TAC_TOE, Rules::CONNECT_FOUR, Rules::GOMOKU, Rules::RENJU, Rules::CARO]
    {
        let fresh = Game::new(rules);
        let (mut game, mut copy) = (fresh.clone(), fresh.clone());
        let mut moves = 0;
        let heap = measure(|| {
            for _ in 0..20 {
                while let count @ 1.. = game.legal_moves().count() {
                    let cell = game.legal_moves().nth(rng.usize(..count)).unwrap();
                    game.play(cell).unwrap();
                    copy.clone_from(&game);
                    copy.undo();
                    moves += 1;
                }
                game.reset();
                game.clone_from(&fresh);
            }
        });
        assert!(moves >= 100);
        assert_eq!(heap.count_total, 0, "{rules}");
        assert!(measure(|| drop(std::hint::black_box(game.clone()))).count_total > 0);
    }
}
