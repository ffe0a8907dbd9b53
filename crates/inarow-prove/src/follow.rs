//! Plays by a proof.

use inarow::{Cell, Game, Player};

use inarow_proof::{Answer, Link, Place, Proof};

/// The search for an order of moves gives up after so many.
const MOST_TRIED: usize = 200_000;
const MOST_PLIES: usize = 600;

struct Follower<'a> {
    proof: &'a Proof,
    target: &'a Game,
    holder: Player,
    game: Game,
    /// The opponent's marks in the target, in the order of its history where that is known.
    replies: Vec<Cell>,
    tried: usize,
}

/// `None` unless `holder`'s strategy leads to the position of `game`, by some order of its moves. Else the
/// strategy's move there, unless it is the opponent's turn or the holder must pass. It does not verify the proof.
pub fn follow(proof: &Proof, game: &Game, holder: Player) -> Option<Option<Cell>> {
    let (link, rules) = (proof.strategies[holder as usize]?, proof.start.rules());
    game.turn().filter(|_| game.rules() == rules)?;
    let mut replies =
        Vec::from_iter(game.board().marks().filter(|it| it.1 != holder).map(|it| it.0));
    replies.sort_by_cached_key(|&cell| game.history().position(|it| it.cell() == Some(cell)));
    let mut follower =
        Follower { proof, target: game, holder, game: proof.start.clone(), replies, tried: 0 };
    follower.follow(link, &Vec::from_iter(rules.cells()))
}

impl Follower<'_> {
    fn has_arrived(&self) -> bool {
        let [here, there] =
            [&self.game, self.target].map(|it| (it.board(), it.turn(), it.next_board()));
        here == there
    }

    fn after(
        &mut self,
        cell: Option<Cell>,
        go_on: impl FnOnce(&mut Self) -> Option<Option<Cell>>,
    ) -> Option<Option<Cell>> {
        self.tried += 1;
        (self.tried < MOST_TRIED && self.game.history().len() < MOST_PLIES).then_some(())?;
        match cell {
            Some(cell) if self.target.board().get(cell) == self.game.turn() => {
                self.game.play(cell).ok()?
            }
            None if self.game.legal_moves().count() == 0 => self.game.pass().ok()?,
            _ => return None,
        };
        let found = go_on(self);
        self.game.undo();
        found
    }

    /// `view` has the cell that each place means.
    fn follow(&mut self, link: Link, view: &[Cell]) -> Option<Option<Cell>> {
        let is_own_turn = self.game.turn()? == self.holder;
        if let Some(win) = self.game.winning_moves(self.holder).next().filter(|_| is_own_turn) {
            return self.has_arrived().then_some(Some(win));
        }
        let node = self.proof.nodes.get((link.node as usize).checked_sub(1)?)?;
        let view = match self.proof.symmetries.get(usize::from(link.symmetry).wrapping_sub(1)) {
            Some(places) => places
                .iter()
                .map(|&it| view.get(usize::from(it)).copied())
                .collect::<Option<_>>()?,
            None => view.to_vec(),
        };
        let cell = |place: &Place| view.get(usize::from(*place)).copied();
        let replies = |it: &mut Self| {
            let (branches, default) = match &node.answer {
                _ if it.has_arrived() => return Some(None),
                Answer::Branches(branches, default) => (branches, *default),
                Answer::Pairing(pairs) => {
                    return it.pair_up(
                        pairs
                            .iter()
                            .map(|[this, that]| cell(this).zip(cell(that)))
                            .collect::<Option<_>>()?,
                    );
                }
            };
            let found = it.replies.clone().into_iter().find_map(|reply| {
                let named = view.iter().position(|&it| it == reply)?;
                let link = branches
                    .iter()
                    .find(|it| usize::from(it.0) == named)
                    .map_or(default, |it| it.1);
                it.after(Some(reply), |it| it.follow(link, &view))
            });
            found.or_else(|| it.after(None, |it| it.follow(default, &view)))
        };
        let own = node.place.as_ref().and_then(cell);
        match (is_own_turn, self.has_arrived()) {
            (false, _) => replies(self),
            (true, true) => Some(own),
            (true, false) => self.after(own, replies),
        }
    }

    /// A pairing still holds if the holder has kept every mark, and has answered in each pair but one at most.
    fn pair_up(&self, pairs: Vec<(Cell, Cell)>) -> Option<Option<Cell>> {
        let (board, other) = (self.target.board(), Some(self.holder.opponent()));
        self.game
            .board()
            .marks()
            .all(|(cell, player)| board.get(cell) == Some(player))
            .then_some(())?;
        let both_ways = pairs.iter().flat_map(|&(this, that)| [(this, that), (that, this)]);
        let due = Vec::from_iter(
            both_ways.filter(|it| board.get(it.0) == other && board.get(it.1) != Some(self.holder)),
        );
        match (&due[..], self.target.turn() == Some(self.holder)) {
            ([], false) => Some(None),
            ([], true) => {
                Some(self.target.winning_moves(self.holder).chain(self.target.legal_moves()).next())
            }
            (&[(_, answer)], true) => Some(Some(answer)),
            _ => None,
        }
    }
}
