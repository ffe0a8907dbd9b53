//! Lists of moves in the network's order.

use super::network::NAT;
use super::position::Point;
use super::searcher::Searcher;
use super::shape::kind;

/// The surprise of a move that the network does not see.
const UNSEEN: i32 = 9 * NAT;

impl Searcher<'_> {
    /// The legal moves that are worth a search, the most promising first.
    pub fn listed_moves(&mut self) -> Vec<Point> {
        self.ranked_moves().into_iter().map(|it| it.1).collect()
    }

    /// The same, each with the negative of its surprise.
    pub fn ranked_moves(&mut self) -> Vec<(i32, Point)> {
        let (position, mut moves) = (&self.position, Vec::new());
        if position.has(position.mover.opponent(), kind::FIVE) {
            return position.blocks().into_iter().flatten().map(|point| (0, point)).collect();
        }
        self.evaluator.list_moves(position, &mut moves);
        if !position.faces_open_three() {
            // Both lists are in reading order.
            let is_unseen = |point: &Point| moves.binary_search_by_key(point, |it| it.1).is_err();
            let unseen = Vec::from_iter(position.points(kind::TWO, kind::TWO).filter(is_unseen));
            moves.extend(unseen.into_iter().map(|point| (-UNSEEN, point)));
        }
        moves.retain(|it| position.allows(it.1));
        moves.sort_by_key(|it| -it.0);
        moves
    }

    /// Puts the most promising of these moves first.
    pub fn sort_moves(&mut self, moves: &mut [Point]) {
        let mut ranked = Vec::new();
        self.evaluator.list_moves(&self.position, &mut ranked);
        let place = |point: &Point| ranked.binary_search_by_key(point, |it| it.1);
        moves.sort_by_cached_key(|point| place(point).map_or(i32::MAX, |at| -ranked[at].0));
    }
}
