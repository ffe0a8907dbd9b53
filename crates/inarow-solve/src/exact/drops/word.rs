//! The two widths of bitboard, and the vectors in which all of a node's moves are worked out at once.

use fearless_simd::{Simd, prelude::*, u64x8};
use inarow::bitboard::{Bitboard, Bits, Layout};

use super::outlook::{Geometry, Node, Outlook, Outlooks};
use crate::chance::mix_wide;
use crate::exact::table::Key;

/// The moves that are worked out together.
pub(super) const LANES: usize = 8;

/// One bitboard, or a vector with one in each lane.
pub(crate) trait Lanes: Bits {
    /// `number` in every lane.
    fn constant(self, number: u64) -> Self;
    /// `weight` times the number of cells, in each lane.
    fn weigh(self, weight: u32) -> Self;
    fn without_lowest(self) -> Self;
}

macro_rules! one_lane {
    ($($bits:ty),*) => {$(
        impl Lanes for $bits {
            #[inline(always)]
            fn constant(self, number: u64) -> Self {
                number.into()
            }

            #[inline(always)]
            fn weigh(self, weight: u32) -> Self {
                (self.count_ones() * weight).into()
            }

            #[inline(always)]
            fn without_lowest(self) -> Self {
                self & self.wrapping_sub(1)
            }
        }
    )*};
}
one_lane!(u64, u128);

impl<S: Simd> Lanes for u64x8<S> {
    #[inline(always)]
    fn constant(self, number: u64) -> Self {
        Self::splat(self.simd, number)
    }

    #[inline(always)]
    fn weigh(self, weight: u32) -> Self {
        self.count_ones() * u64::from(weight)
    }

    #[inline(always)]
    fn without_lowest(self) -> Self {
        self & (self - 1)
    }
}

/// One bitboard.
pub(crate) trait Word:
    'static + Lanes + Default + Ord + From<bool> + Into<u128> + Send + Sync
{
    fn key(this: Self, that: Self) -> Key;
    /// [`Geometry::outlook`] for the move in each of `columns`, written into blank outlooks.
    fn outlooks<S: Simd>(
        simd: S,
        geometry: &Geometry<Self>,
        node: Node<Self>,
        moves: Self,
        columns: &[Self; LANES],
        all: &mut Outlooks<Self>,
    );

    #[inline(always)]
    fn count(self) -> i32 {
        self.into().count_ones() as i32
    }

    #[inline(always)]
    fn any(self) -> bool {
        self != Self::default()
    }
}

impl Word for u64 {
    #[inline(always)]
    fn key(this: Self, that: Self) -> Key {
        Key::new(this, that)
    }

    #[inline(always)]
    fn outlooks<S: Simd>(
        simd: S,
        geometry: &Geometry<Self>,
        node: Node<Self>,
        moves: Self,
        columns: &[Self; LANES],
        all: &mut Outlooks<Self>,
    ) {
        // WebAssembly's vectors hold two words, and cannot count their bits.
        if cfg!(target_arch = "wasm32") && geometry.layout.stride == Layout::BYTE {
            // With its stride as a constant, every shift is one too.
            let layout = Layout { stride: Layout::BYTE, ..geometry.layout };
            return one_by_one(&Geometry { layout, ..*geometry }, node, moves, columns, all);
        }
        let lanes = u64x8::from_slice(simd, columns);
        let Layout { rows, stride, cells, bottom } = geometry.layout;
        let layout =
            Layout { rows, stride, cells: lanes.constant(cells), bottom: lanes.constant(bottom) };
        let geometry = Geometry { layout, even_rows: lanes.constant(geometry.even_rows) };
        let board =
            Bitboard { own: lanes.constant(node.board.own), all: lanes.constant(node.board.all) };
        let node = Node { board, threats: lanes.constant(node.threats), empty: node.empty };
        let Outlook { threats, key: [this, that], merit, facts } =
            geometry.outlook(node, lanes & moves);
        let facts = facts.map(
            #[inline(always)]
            |lanes| lanes.simd_ne(0).to_bitmask() as u32,
        );
        *all = Outlook {
            threats: threats.into(),
            key: [this.into(), that.into()],
            merit: merit.into(),
            facts,
        };
    }
}

impl Word for u128 {
    #[inline(always)]
    fn key(this: Self, that: Self) -> Key {
        let ([a, b], [c, d]) = (mix_wide(this, 1), mix_wide(that, 2));
        Key::new(a ^ d, b ^ c)
    }

    #[inline(always)]
    fn outlooks<S: Simd>(
        _: S,
        geometry: &Geometry<Self>,
        node: Node<Self>,
        moves: Self,
        columns: &[Self; LANES],
        all: &mut Outlooks<Self>,
    ) {
        one_by_one(geometry, node, moves, columns, all);
    }
}

/// [`Word::outlooks`] without vectors, and so only for the columns that have a move.
#[inline(always)]
fn one_by_one<W: Word>(
    geometry: &Geometry<W>,
    node: Node<W>,
    moves: W,
    columns: &[W; LANES],
    all: &mut Outlooks<W>,
) {
    for (lane, column) in columns.iter().enumerate().filter(|it| (*it.1 & moves).any()) {
        let one = geometry.outlook(node, *column & moves);
        (all.threats[lane], all.merit[lane]) = (one.threats, one.merit);
        [all.key[0][lane], all.key[1][lane]] = one.key;
        all.facts = all.facts.or(one.facts.map(|bits| u32::from(bits.any()) << lane));
    }
}
