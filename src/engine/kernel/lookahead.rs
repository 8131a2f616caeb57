//! Fetches the next chunk's tiles from memory while the present chunk is stepped.
//!
//! A core can wait for only so many cache lines at once. Fetching a line with each vector that the
//! kernel computes keeps both busy, where a burst of fetches would stall it.

use super::layout::{Awake, Plane, STRIDE, TileMap};
use crate::engine::block::bits;

const LINE_BYTES: usize = 64;
const LINES_PER_PLANE: usize = size_of::<Plane>() / LINE_BYTES;

/// Hands out the next chunk's planes, a pair for each tile that is stepped meanwhile.
pub(super) struct Lookahead<'a> {
    map: &'a TileMap,
    /// The first plane of the generation that is read, then of the one that is written.
    bases: [*const Plane; 2],
    /// For each of the two, the tiles that are still to be fetched.
    wanted: [u64; 2],
}

/// The tiles that are read whole in order to step `awake`.
#[inline(always)]
fn with_sides(awake: Awake<'_>) -> u64 {
    awake.tiles << 1 | awake.tiles | awake.tiles >> 1
}

impl<'a> Lookahead<'a> {
    /// Fetches at once the single rows that are needed of the tiles above and below.
    #[inline(always)]
    pub fn start(now: Awake<'_>, next: Awake<'a>, bases: [*const Plane; 2]) -> Self {
        const FIRST_TWO_COLUMNS: u64 = 0x0303_0303_0303;
        let (read, is_east) = (with_sides(next), next.map.planes[STRIDE + 1] == now.map.planes[STRIDE + 5]);
        let cached = if is_east { with_sides(now) >> 4 & FIRST_TWO_COLUMNS } else { 0 };
        let lookahead = Self { map: next.map, bases, wanted: [read & !cached, next.tiles] };
        for (tiles, line) in [(read << STRIDE, 0), (read >> STRIDE, LINES_PER_PLANE - 1)] {
            for position in bits(tiles & !read) {
                fetch_line(lookahead.plane(0, position), line);
            }
        }
        lookahead
    }

    #[inline(always)]
    fn plane(&self, side: usize, position: usize) -> *const Plane {
        self.bases[side].wrapping_add(self.map.planes[position] as usize)
    }

    /// The next two planes to fetch. When none is left, `cached` stands in.
    #[inline(always)]
    pub fn next_pair(&mut self, cached: &Plane) -> [*const Plane; 2] {
        let mut pair = [std::ptr::from_ref(cached); 2];
        for (side, plane) in pair.iter_mut().enumerate() {
            if self.wanted[side] != 0 {
                *plane = self.plane(side, self.wanted[side].trailing_zeros() as usize);
                self.wanted[side] &= self.wanted[side] - 1;
            }
        }
        pair
    }

    /// Fetches whatever has not been handed out.
    #[inline(always)]
    pub fn finish(self) {
        for side in 0..2 {
            for position in bits(self.wanted[side]) {
                for line in 0..LINES_PER_PLANE {
                    fetch_line(self.plane(side, position), line);
                }
            }
        }
    }
}

#[inline(always)]
pub(super) fn fetch_line(plane: *const Plane, line: usize) {
    prefetch(plane.cast::<u8>().wrapping_add(line * LINE_BYTES));
}

/// A hint that `value` will be needed soon.
#[inline(always)]
pub(crate) fn fetch<T>(value: &T) {
    for line in 0..size_of::<T>().div_ceil(LINE_BYTES) {
        prefetch(std::ptr::from_ref(value).cast::<u8>().wrapping_add(line * LINE_BYTES));
    }
}

#[cfg(target_arch = "x86_64")]
#[inline(always)]
fn prefetch(address: *const u8) {
    use std::arch::x86_64::{_MM_HINT_T1, _mm_prefetch};
    // SAFETY: every x86-64 CPU has the instruction, and it never faults.
    unsafe { _mm_prefetch::<_MM_HINT_T1>(address.cast()) }
}

#[cfg(not(target_arch = "x86_64"))]
fn prefetch(_address: *const u8) {}
