//! What a move leads to, as far as that can be seen without a search.

use inarow::bitboard::{Bitboard, Layout};

use super::word::{LANES, Lanes};
use crate::weights::drop_weights;

/// Keeps a merit above zero, whatever is taken from it.
const BASE_MERIT: u64 = 4096;

/// A position in which the mover cannot win at once.
#[derive(Clone, Copy, Default)]
pub(crate) struct Node<T> {
    pub board: Bitboard<T>,
    /// The empty cells on which the opponent would win.
    pub threats: T,
    /// The number of empty cells.
    pub empty: i32,
}

/// What a move leads to, seen by the player who makes it.
#[derive(Clone, Copy, Default)]
pub(crate) struct Outlook<T, F> {
    /// The empty cells on which the player would then win.
    pub threats: T,
    /// The two halves of the opponent's key. Marks that are in no possible four are left out, so that
    /// positions which differ only in them share an entry.
    pub key: [T; 2],
    /// How promising the move is.
    pub merit: T,
    pub facts: Facts<F>,
}

/// The outlooks of several moves: a lane for each, and a bit for each in every fact.
pub(crate) type Outlooks<T> = Outlook<[T; LANES], u32>;

macro_rules! facts {
    ($($(#[$doc:meta])* $name:ident,)*) => {
        /// Each holds after a move if it is not zero.
        #[derive(Clone, Copy, Default)]
        pub(crate) struct Facts<F> {
            $($(#[$doc])* pub $name: F,)*
        }

        impl<F> Facts<F> {
            #[inline(always)]
            pub fn map(self, change: impl Fn(F) -> u32) -> Facts<u32> {
                Facts { $($name: change(self.$name),)* }
            }
        }

        impl Facts<u32> {
            #[inline(always)]
            pub fn or(self, other: Self) -> Self {
                Self { $($name: self.$name | other.$name,)* }
            }
        }
    };
}

facts! {
    is_move,
    /// The opponent has a threat to block at once.
    urgent,
    twice_urgent,
    /// Blocking it does not lose at once.
    safe_block,
    /// Some reply is not just under a threat.
    safe_reply,
    two_safe_replies,
    /// The player can still make a four.
    own_room,
    other_room,
    /// Under claimeven, the opponent may make a four.
    claimeven_may_lose,
    /// Under claimeven, the player makes one.
    claimeven_wins,
}

#[derive(Clone, Copy)]
pub(crate) struct Geometry<T> {
    pub layout: Layout<T>,
    /// The top row and every second row under it.
    pub even_rows: T,
}

impl<T: Lanes> Geometry<T> {
    /// The cells that lie in some four within `free`.
    #[inline(always)]
    fn room(&self, free: T) -> T {
        let ([a, b, c], mut room) = (self.layout.steps(), free.constant(0));
        for step in [1, a, b, c] {
            let pairs = free & free >> step;
            let starts = pairs & pairs >> (2 * step);
            let pairs = starts | starts << (2 * step);
            room = room | pairs | pairs << step;
        }
        room
    }

    /// Claimeven, or follow-up: with an even number of cells left, a player who answers every move in its
    /// own column is sure of the even rows. The columns with an odd number pair off, and the opponent is
    /// granted the first cell of each. Gives the fours that the opponent may then make, and the player.
    #[inline(always)]
    fn claimeven(&self, own: T, all: T, threats: T) -> (T, T) {
        let layout = &self.layout;
        let empty = layout.cells ^ all;
        let answers = self.even_rows & empty & !layout.landings(all);
        // Nobody gets past a threat on which an answer falls.
        let stops = threats & answers | layout.bottom << layout.rows;
        let below = (stops - layout.bottom) & !stops;
        (layout.runs((all ^ own) | (empty ^ answers) & below, 4), layout.runs(own | answers, 4))
    }

    #[inline(always)]
    pub fn outlook(&self, node: Node<T>, cell: T) -> Outlook<T, T> {
        let (layout, next) = (&self.layout, node.board.after(cell));
        let (own, other, all) = (next.other(), next.own, next.all);
        let (empty, landings) = (layout.cells ^ all, layout.landings(all));
        let (fours, threes) = layout.completions(own);
        let threats = fours & empty;
        let (own_room, other_room) =
            (self.room(layout.cells ^ other), self.room(layout.cells ^ own));
        let leaves_even = node.empty % 2 == 1;
        let (claimeven_may_lose, claimeven_wins) = if leaves_even {
            self.claimeven(own, all, threats)
        } else {
            (layout.cells, layout.cells)
        };
        let (urgent, replies) = (threats & landings, landings & !(threats >> 1));

        let own_rows = if leaves_even { self.even_rows } else { !self.even_rows };
        let [threat, own_row, stacked, prospect, blocked, reply] = drop_weights();
        let useful = threats & !(node.threats << 1);
        let gains = useful.weigh(threat)
            + (useful & own_rows).weigh(own_row)
            + (useful & useful >> 1).weigh(stacked)
            + (threes & empty & own_room & own_rows).weigh(prospect);
        let costs = urgent.weigh(blocked) + replies.weigh(reply);
        let facts = Facts {
            is_move: cell,
            urgent,
            twice_urgent: urgent.without_lowest(),
            safe_block: urgent & replies,
            safe_reply: replies,
            two_safe_replies: replies.without_lowest(),
            own_room,
            other_room,
            claimeven_may_lose,
            claimeven_wins,
        };
        let key = [other & other_room | (all + layout.bottom), own & own_room];
        Outlook { threats, key, merit: cell.constant(BASE_MERIT) + gains - costs, facts }
    }
}
