//! What playing a move or two on a plain [`Game`] shows.

use inarow::{Cell, Game, LineRule, Player, Rules, Status};

use super::bounds::{Bounds, win_in};

/// Whether these are rules of lines and nothing more, so that a threat stands until it is blocked. They
/// are built anew from the parts that the searches know, so that a new variant is not taken for them.
pub(crate) fn is_ordinary(rules: Rules) -> bool {
    let known = Rules::layered(rules.layers(), rules.rows(), rules.cols(), rules.k());
    let known = known.and_then(|it| it.with_gravity(rules.gravity())?.with_first(rules.first()));
    known.and_then(|it| it.with_rule(rules.rule())) == Ok(rules)
}

pub(crate) fn can_win(game: &Game, player: Player) -> bool {
    game.winning_moves(player).next().is_some()
}

/// The moves that could stop `attacker`'s win at once, if there is one. Not all of them need be legal.
pub(crate) fn blocks(game: &Game, attacker: Player) -> Option<Vec<Cell>> {
    let rules = game.rules();
    let threat = game.winning_moves(attacker).next().filter(|_| is_ordinary(rules))?;
    let reach = if rules.rule() == LineRule::Caro { rules.k() as isize } else { 0 };
    let along = |&way| {
        (-reach..=reach).filter(|&it| it != 0).filter_map(move |it| rules.step(threat, way, it))
    };
    Some([threat].into_iter().chain(rules.directions().iter().flat_map(along)).collect())
}

/// What a move and the reply show of its score; `None` if it is illegal.
pub(crate) fn tried(game: &mut Game, cell: Cell) -> Option<Bounds> {
    let mover = game.turn()?;
    let bounds = match game.play(cell).ok()? {
        Status::Won(winner) => {
            Bounds::exactly(if winner == mover { win_in(1) } else { -win_in(1) })
        }
        Status::Ongoing if can_win(game, mover.opponent()) => Bounds::exactly(-win_in(2)),
        Status::Ongoing => Bounds { lower: -win_in(3), upper: win_in(2) },
        _ => Bounds::exactly(0),
    };
    game.undo();
    Some(bounds)
}

/// Whether a move is legal, and neither loses at once nor lets the opponent win at once.
pub(crate) fn is_safe(game: &mut Game, cell: Cell) -> bool {
    tried(game, cell).is_some_and(|bounds| bounds.lower > -win_in(2))
}

/// A move that [is safe](is_safe), if one is among the first that may be.
pub(crate) fn safe_move(game: &mut Game) -> Option<Cell> {
    let moves = blocks(game, game.turn()?.opponent());
    let moves = moves.unwrap_or_else(|| game.legal_moves().take(Rules::MAX_SIDE).collect());
    moves.into_iter().find(|&cell| is_safe(game, cell))
}

/// Plays a line that leads to `winner`'s last four or further, and adds its end: a reply that cannot help,
/// and the winning move. It also says whether every reply was forced. `None` if `winner` does not win by it.
pub(super) fn replay(game: &Game, winner: Player, line: &[Cell]) -> Option<(Vec<Cell>, bool)> {
    let (mut game, mut whole, mut is_forcing) =
        (game.clone(), Vec::new(), game.turn() == Some(winner));
    while let Some(mover) = game.turn() {
        let cell = match line.get(whole.len()) {
            Some(&cell) => cell,
            None if mover == winner => game.winning_moves(winner).next()?,
            None => {
                let replies =
                    Vec::from_iter(game.winning_moves(winner).chain(game.legal_moves().take(1)));
                replies.into_iter().find(|&reply| tried(&mut game, reply).is_some())?
            }
        };
        if is_forcing && mover != winner {
            let blocks = blocks(&game, winner).filter(|_| !can_win(&game, mover));
            is_forcing = blocks
                .is_some_and(|all| all.into_iter().all(|it| it == cell || !is_safe(&mut game, it)));
        }
        game.play(cell).ok()?;
        whole.push(cell);
    }
    (game.winner() == Some(winner)).then_some((whole, is_forcing))
}
