//! Fetches the next chunk's tiles from memory while the present chunk is stepped.
//!
//! A core can wait for only so many cache lines at once. Fetching a little before each tile keeps
//! both the memory and the kernel busy, where one burst for the whole chunk would stall it.

use super::layout::{Awake, COLUMN, COLUMNS, Plane, Quad, STRIDE, TileMap, planes_of};
use crate::engine::block::bits;

const LINE_BYTES: usize = 64;
const LINES_PER_PLANE: usize = size_of::<Plane>() / LINE_BYTES;

pub(super) struct Lookahead<'a> {
    map: &'a TileMap,
    /// The first quad of the generation that is read, then of the one that is written.
    bases: [*mut Quad; 2],
    /// For each of the two, the upper tiles of the planes that are still to be fetched.
    wanted: [u64; 2],
}

/// The planes that are read whole in order to step `awake`.
#[inline(always)]
fn with_sides(awake: Awake<'_>) -> u64 {
    let planes = planes_of(awake.tiles);
    planes << 1 | planes | planes >> 1
}

impl<'a> Lookahead<'a> {
    /// Fetches at once the single rows that are needed of the planes above and below.
    #[inline(always)]
    pub fn start(now: Awake<'_>, next: Awake<'a>, bases: [*mut Quad; 2]) -> Self {
        let (read, is_east) = (with_sides(next), next.map.tiles[STRIDE + 1] == now.map.tiles[2 * STRIDE - 1]);
        let cached = if is_east { with_sides(now) >> COLUMNS & (COLUMN | COLUMN << 1) } else { 0 };
        let lookahead = Self { map: next.map, bases, wanted: [read & !cached, planes_of(next.tiles)] };
        let (near, covered) = (next.tiles << 1 | next.tiles | next.tiles >> 1, read | read << STRIDE);
        for (tiles, line) in [(near << STRIDE, 0), (near >> STRIDE, LINES_PER_PLANE - 1)] {
            for position in bits(tiles & !covered) {
                lookahead.fetch_line(0, position, line);
            }
        }
        lookahead
    }

    #[inline(always)]
    fn fetch_line(&self, side: usize, position: usize, line: usize) {
        prefetch(self.bases[side].cast::<u8>().wrapping_add(self.map.tiles[position] + line * LINE_BYTES));
    }

    /// Fetches a plane to read and one to write, if any are left.
    #[inline(always)]
    pub fn fetch_some(&mut self) {
        for side in 0..2 {
            if let Some(position) = bits(self.wanted[side]).next() {
                self.wanted[side] &= self.wanted[side] - 1;
                for line in 0..LINES_PER_PLANE {
                    self.fetch_line(side, position, line);
                }
            }
        }
    }

    #[inline(always)]
    pub fn finish(mut self) {
        while self.wanted != [0; 2] {
            self.fetch_some();
        }
    }
}

/// A hint that `value` will be needed soon.
#[inline(always)]
pub(crate) fn fetch<T>(value: &T) {
    fetch_at(value);
}

#[inline(always)]
pub(super) fn fetch_at<T>(address: *const T) {
    for line in 0..size_of::<T>().div_ceil(LINE_BYTES) {
        prefetch(address.cast::<u8>().wrapping_add(line * LINE_BYTES));
    }
}

#[cfg(target_arch = "x86_64")]
#[inline(always)]
fn prefetch(address: *const u8) {
    use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
    // SAFETY: every x86-64 CPU has the instruction, and it never faults.
    unsafe { _mm_prefetch::<_MM_HINT_T0>(address.cast()) }
}

#[cfg(not(target_arch = "x86_64"))]
fn prefetch(_address: *const u8) {}
