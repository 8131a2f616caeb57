//! The vector operations that the kernel needs.

use super::layout::Quad;

/// What a circuit is made of: each bit is a cell of its own.
pub(super) trait Bits: Copy {
    /// Whether [`Self::gate`] is a single instruction.
    const HAS_GATES_OF_THREE: bool = false;

    fn splat(word: u32) -> Self;
    fn and(self, other: Self) -> Self;
    fn or(self, other: Self) -> Self;
    fn xor(self, other: Self) -> Self;
    /// `self & !other`.
    fn and_not(self, other: Self) -> Self;

    /// Any function of three bits: the result is bit `4a + 2b + c` of `TABLE`.
    #[inline(always)]
    fn gate<const TABLE: i32>(a: Self, b: Self, c: Self) -> Self {
        let mut result = Self::splat(0);
        for inputs in 0..8 {
            let mut wanted = Self::splat(if TABLE >> inputs & 1 != 0 { !0 } else { 0 });
            for (bit, input) in [(4, a), (2, b), (1, c)] {
                wanted = if inputs & bit != 0 { wanted.and(input) } else { wanted.and_not(input) };
            }
            result = result.or(wanted);
        }
        result
    }
}

/// A quad from each of one or two tiles. Where there is room for one, the second is ignored.
pub(super) trait Vector: Bits {
    const TILES: usize;

    fn gather(quads: [&Quad; 2]) -> Self;
    /// The quad of the first or the second tile.
    fn quad(self, tile: usize) -> Quad;
    /// Moves the cells one bit up, and brings in the highest bit of `west`.
    fn with_west(self, west: Self) -> Self;
    /// Moves the cells one bit down, and brings in the lowest bit of `east`.
    fn with_east(self, east: Self) -> Self;
    /// In each quad, moves the lanes one up, and brings in the last lane of `north`.
    fn with_north(self, north: Self) -> Self;
    /// In each quad, moves the lanes one down, and brings in the first lane of `south`.
    fn with_south(self, south: Self) -> Self;
    /// A bit for each lane that has its lowest bit set, then any bit, then its highest bit.
    fn lanes_set(self) -> [u32; 3];

    #[inline(always)]
    fn load(quads: &[Quad; 2]) -> Self {
        Self::gather([&quads[0], &quads[1]])
    }

    #[inline(always)]
    fn store(self, quads: &mut [Quad; 2]) {
        for (tile, quad) in quads.iter_mut().enumerate().take(Self::TILES) {
            *quad = self.quad(tile);
        }
    }
}

/// Rows of 32 cells, for squares that stay in registers. What enters a square when cells move is unspecified.
pub(super) trait SquareVector: Bits {
    /// Each cell's neighbour to the west, and to the east.
    fn sideways(self) -> (Self, Self);
    /// Moves each row to the next higher position.
    fn rows_up(self) -> Self;
    /// Moves each row to the next lower position.
    fn rows_down(self) -> Self;
}

/// The rows of one or two squares. Where there is room for one, the second is ignored.
pub(super) trait Squares<V>: SquareVector {
    const COUNT: usize;

    fn of(squares: [V; 2]) -> Self;
    fn square(self, index: usize) -> V;
}

impl<V: LeafVector> Squares<V> for V {
    const COUNT: usize = 1;

    #[inline(always)]
    fn of(squares: [V; 2]) -> Self {
        squares[0]
    }
    #[inline(always)]
    fn square(self, _index: usize) -> V {
        self
    }
}

/// Eight rows of one square.
pub(super) trait LeafVector: SquareVector {
    fn from_rows(rows: [u32; 8]) -> Self;
    fn rows(self) -> [u32; 8];
    /// What shows of the rows that lie `distance` columns to the west and to the east.
    fn beside(west: Self, east: Self, distance: u32) -> Self;
    /// A bit for each row that is not empty.
    fn rows_with_cells(self) -> u32;
}

/// As many words of a [dense row](super::dense::row) as the processor takes at once.
pub(super) trait LineVector: Bits {
    const WORDS: usize;

    /// From the start of `words`.
    fn read(words: &[u32]) -> Self;
    fn write(self, words: &mut [u32]);
    /// Shifts each word towards its highest bit.
    fn up(self, bits: u32) -> Self;
    fn down(self, bits: u32) -> Self;
    /// The words of both in turn, beginning with the first of `self`.
    fn interleaved(self, other: Self) -> [Self; 2];
}

/// Two vectors as one of twice the width.
#[derive(Clone, Copy)]
pub(super) struct Both<V>(pub V, pub V);

/// A whole row of tiles: its even and its odd columns, in two vectors or in one of twice the width.
pub(super) trait Whole<V>: Bits {
    fn join(even: V, odd: V) -> Self;
    fn even(self) -> V;
    fn odd(self) -> V;
}

impl<V: Bits> Whole<V> for Both<V> {
    #[inline(always)]
    fn join(even: V, odd: V) -> Self {
        Self(even, odd)
    }
    #[inline(always)]
    fn even(self) -> V {
        self.0
    }
    #[inline(always)]
    fn odd(self) -> V {
        self.1
    }
}

impl<V: Bits> Bits for Both<V> {
    const HAS_GATES_OF_THREE: bool = V::HAS_GATES_OF_THREE;

    #[inline(always)]
    fn splat(word: u32) -> Self {
        Self(V::splat(word), V::splat(word))
    }
    #[inline(always)]
    fn and(self, other: Self) -> Self {
        Self(self.0.and(other.0), self.1.and(other.1))
    }
    #[inline(always)]
    fn or(self, other: Self) -> Self {
        Self(self.0.or(other.0), self.1.or(other.1))
    }
    #[inline(always)]
    fn xor(self, other: Self) -> Self {
        Self(self.0.xor(other.0), self.1.xor(other.1))
    }
    #[inline(always)]
    fn and_not(self, other: Self) -> Self {
        Self(self.0.and_not(other.0), self.1.and_not(other.1))
    }
    #[inline(always)]
    fn gate<const TABLE: i32>(a: Self, b: Self, c: Self) -> Self {
        Self(V::gate::<TABLE>(a.0, b.0, c.0), V::gate::<TABLE>(a.1, b.1, c.1))
    }
}

/// Without a local that needs it, the compiler leaves the stack unaligned, and vectors that it puts
/// there for want of registers straddle cache lines.
#[inline(always)]
pub(super) fn align_the_stack() {
    #[repr(align(64))]
    struct Aligned(#[allow(dead_code)] u8);
    std::hint::black_box(&mut Aligned(0));
}
