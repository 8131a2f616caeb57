//! 128-bit vectors, which every target has: SSE2, NEON or WebAssembly's.

use wide::u32x4;

use super::layout::Quad;
use super::vector::{Bits, Both, LeafVector, LineVector, SquareVector, Vector};

#[derive(Clone, Copy)]
pub(super) struct Portable(u32x4);

impl Bits for Portable {
    #[inline(always)]
    fn splat(word: u32) -> Self {
        Self(u32x4::splat(word))
    }
    #[inline(always)]
    fn and(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }
    #[inline(always)]
    fn or(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
    #[inline(always)]
    fn xor(self, other: Self) -> Self {
        Self(self.0 ^ other.0)
    }
    #[inline(always)]
    fn and_not(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }
}

impl Vector for Portable {
    const TILES: usize = 1;

    #[inline(always)]
    fn gather(quads: [&Quad; 2]) -> Self {
        Self(u32x4::from_array(*quads[0]))
    }
    #[inline(always)]
    fn quad(self, _tile: usize) -> Quad {
        self.0.to_array()
    }
    #[inline(always)]
    fn with_west(self, west: Self) -> Self {
        Self(self.0 << 1 | west.0 >> 31)
    }
    #[inline(always)]
    fn with_east(self, east: Self) -> Self {
        Self(self.0 >> 1 | east.0 << 31)
    }
    #[inline(always)]
    fn with_north(self, north: Self) -> Self {
        let ([a, b, c, _], [.., last]) = (self.0.to_array(), north.0.to_array());
        Self(u32x4::from_array([last, a, b, c]))
    }
    #[inline(always)]
    fn with_south(self, south: Self) -> Self {
        let ([_, b, c, d], [first, ..]) = (self.0.to_array(), south.0.to_array());
        Self(u32x4::from_array([b, c, d, first]))
    }
    #[inline(always)]
    fn lanes_set(self) -> [u32; 3] {
        let lowest: u32x4 = self.0 << 31;
        [lowest.to_bitmask(), self.0.simd_eq(u32x4::splat(0)).to_bitmask() ^ 0xf, self.0.to_bitmask()]
    }
}

impl SquareVector for Both<Portable> {
    #[inline(always)]
    fn sideways(self) -> (Self, Self) {
        let (first, second) = (self.0.0, self.1.0);
        (Self(Portable(first << 1), Portable(second << 1)), Self(Portable(first >> 1), Portable(second >> 1)))
    }
    #[inline(always)]
    fn rows_up(self) -> Self {
        Self(self.0.with_north(self.0), self.1.with_north(self.0))
    }
    #[inline(always)]
    fn rows_down(self) -> Self {
        Self(self.0.with_south(self.1), self.1.with_south(self.1))
    }
}

impl LeafVector for Both<Portable> {
    #[inline(always)]
    fn from_rows(rows: [u32; 8]) -> Self {
        let [first, second]: [u32x4; 2] = bytemuck::cast(rows);
        Self(Portable(first), Portable(second))
    }
    #[inline(always)]
    fn rows(self) -> [u32; 8] {
        bytemuck::cast([self.0.0, self.1.0])
    }
    #[inline(always)]
    fn beside(west: Self, east: Self, distance: u32) -> Self {
        let half = |west: Portable, east: Portable| Portable(west.0 >> distance | east.0 << distance);
        Self(half(west.0, east.0), half(west.1, east.1))
    }
    #[inline(always)]
    fn rows_with_cells(self) -> u32 {
        self.0.lanes_set()[1] | self.1.lanes_set()[1] << 4
    }
}

impl LineVector for Portable {
    const WORDS: usize = 4;

    #[inline(always)]
    fn read(words: &[u32]) -> Self {
        Self(bytemuck::pod_read_unaligned(bytemuck::cast_slice(&words[..4])))
    }
    #[inline(always)]
    fn write(self, words: &mut [u32]) {
        words[..4].copy_from_slice(&self.0.to_array());
    }
    #[inline(always)]
    fn up(self, bits: u32) -> Self {
        Self(self.0 << bits)
    }
    #[inline(always)]
    fn down(self, bits: u32) -> Self {
        Self(self.0 >> bits)
    }
    #[inline(always)]
    fn interleaved(self, other: Self) -> [Self; 2] {
        let ([a, b, c, d], [e, f, g, h]) = (self.0.to_array(), other.0.to_array());
        [Self(u32x4::from_array([a, e, b, f])), Self(u32x4::from_array([c, g, d, h]))]
    }
}
