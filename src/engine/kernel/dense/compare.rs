//! Finds the tiles that must be awake after dense stepping.

use super::row::{BlockRow, DenseRow, LINES, SLOTS, WORDS};
use crate::engine::kernel::layout::{STRIDE, TILE_HEIGHT};
use crate::engine::kernel::vector::LineVector;

/// Where the rows differ: in the two western columns of a slot, anywhere in it, and in its two eastern columns.
#[inline(always)]
fn differences<V: LineVector>(now: &[DenseRow], before: &[DenseRow], word: usize) -> [V; 3] {
    let mut pairs = [V::splat(0); LINES / 2];
    for (now, before) in now.iter().zip(before) {
        for line in 0..LINES {
            let at = line * WORDS + word;
            pairs[line / 2] = pairs[line / 2].or(V::read(&now.0[at..]).xor(V::read(&before.0[at..])));
        }
    }
    let [west, second, third, east] = pairs;
    [west.and(V::splat(0x0101_0101)), west.or(second).or(third).or(east), east.and(V::splat(0x8080_8080))]
}

/// For the upper and the lower tile of each slot, as a mask like `AROUND`: the tiles that are within two cells of a
/// difference in it.
#[inline(always)]
pub(in crate::engine::kernel) fn woken_tiles<V: LineVector>(now: &BlockRow, before: &BlockRow) -> [[u16; SLOTS]; 2] {
    let mut woken = [[0; SLOTS]; 2];
    for (half, woken) in woken.iter_mut().enumerate() {
        for (row, within) in [0..2, 0..TILE_HEIGHT, TILE_HEIGHT - 2..TILE_HEIGHT].into_iter().enumerate() {
            let rows = half * TILE_HEIGHT + within.start..half * TILE_HEIGHT + within.end;
            let mut lines = [[0; WORDS]; 3];
            for vector in 0..WORDS / V::WORDS {
                let found = differences::<V>(&now[rows.clone()], &before[rows.clone()], vector * V::WORDS);
                for (line, found) in lines.iter_mut().zip(found) {
                    found.write(&mut line[vector * V::WORDS..]);
                }
            }
            for (column, line) in lines.into_iter().enumerate() {
                for (woken, byte) in woken.iter_mut().zip(bytemuck::cast::<_, [u8; SLOTS]>(line.map(u32::to_le))) {
                    *woken |= u16::from(byte != 0) << (row * STRIDE + column);
                }
            }
        }
    }
    woken
}
