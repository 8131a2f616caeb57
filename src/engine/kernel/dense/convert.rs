//! Turns 64 planes into 64 dense rows, and back.
//!
//! Each of a plane's eight parts has sixteen words: the even and the odd columns of eight rows. A transposition
//! brings the words of sixteen planes into a line, and trades between four such lines sort their bits.

use super::row::{BlockRow, DenseRow, SLOTS, WORDS};
use crate::engine::kernel::layout::{BAND as PARTS, Plane};
use crate::engine::kernel::vector::LineVector;

const ROWS_IN_A_PART: usize = 8;

/// Between two of four lines, by the distance of their numbers: the bit of a cell's place in its word that is traded.
///
/// Each swaps a bit of the line's number with that bit of the place. With `c` for a cell's column in its block and `s`
/// for its slot:
///
/// ```text
///          line    place in the word
/// before   s0 s1   c5 c4 c3 c2 c1
/// after    c2 c1   s1 s0 c5 c4 c3
/// ```
const TRADES: [(usize, u32); 5] = [(2, 3), (2, 1), (1, 4), (1, 2), (1, 0)];

/// The slot whose words go to a lane of one of the four lines. The trades make those the bytes of the lane.
#[inline(always)]
const fn slot(line: usize, lane: usize) -> usize {
    4 * lane + [0, 2, 1, 3][line]
}

/// Where the words of a part go: the row among its eight, and the first word of a line.
#[inline(always)]
const fn place(word_of_part: usize, line: usize) -> (usize, usize) {
    (word_of_part % ROWS_IN_A_PART, (2 * line + word_of_part / ROWS_IN_A_PART) * WORDS)
}

/// Of the first `V::WORDS` vectors.
#[inline(always)]
fn transposed<V: LineVector>(mut vectors: [V; WORDS]) -> [V; WORDS] {
    for _ in 0..V::WORDS.ilog2() {
        let before = vectors;
        for pair in 0..V::WORDS / 2 {
            [vectors[2 * pair], vectors[2 * pair + 1]] = before[pair].interleaved(before[pair + V::WORDS / 2]);
        }
    }
    vectors
}

#[inline(always)]
fn trade<V: LineVector>(lines: &mut [V; 4], (distance, bit): (usize, u32)) {
    let (low, by) =
        (V::splat([0x5555_5555, 0x3333_3333, 0x0f0f_0f0f, 0x00ff_00ff, 0x0000_ffff][bit as usize]), 1 << bit);
    for first in [0, 3 - distance] {
        let (a, b) = (lines[first], lines[first + distance]);
        (lines[first], lines[first + distance]) = if V::HAS_GATES_OF_THREE {
            (V::gate::<0xca>(low, a, b.up(by)), V::gate::<0xca>(low, a.down(by), b))
        } else {
            let differing = a.down(by).xor(b).and(low);
            (a.xor(differing.up(by)), b.xor(differing))
        };
    }
}

#[inline(always)]
fn sort_bits<V: LineVector, const UNDOES: bool>(from: &DenseRow, to: &mut DenseRow) {
    for vector in 0..2 * WORDS / V::WORDS {
        let (word, mut lines) = (vector * V::WORDS, [V::splat(0); 4]);
        for (line, cells) in lines.iter_mut().enumerate() {
            *cells = V::read(&from.0[2 * line * WORDS + word..]);
        }
        for step in 0..TRADES.len() {
            trade(&mut lines, TRADES[if UNDOES { TRADES.len() - 1 - step } else { step }]);
        }
        for (line, cells) in lines.into_iter().enumerate() {
            cells.write(&mut to.0[2 * line * WORDS + word..]);
        }
    }
}

#[inline(always)]
pub(in crate::engine::kernel) fn rows_from_planes<V: LineVector>(planes: &[&Plane; SLOTS], rows: &mut BlockRow) {
    let mut unsorted = [DenseRow::EMPTY; ROWS_IN_A_PART];
    for part in 0..PARTS {
        for line in 0..4 {
            for square in 0..(WORDS / V::WORDS).pow(2) {
                let (first_lane, first_word) = (square / (WORDS / V::WORDS) * V::WORDS, square * V::WORDS % WORDS);
                let mut vectors = [V::splat(0); WORDS];
                for (lane, vector) in vectors.iter_mut().enumerate().take(V::WORDS) {
                    let words: &[u32; WORDS] = bytemuck::cast_ref(&planes[slot(line, first_lane + lane)][part]);
                    *vector = V::read(&words[first_word..]);
                }
                for (word, vector) in transposed(vectors).into_iter().enumerate().take(V::WORDS) {
                    let (row, at) = place(first_word + word, line);
                    vector.write(&mut unsorted[row].0[at + first_lane..]);
                }
            }
        }
        for (row, unsorted) in unsorted.iter().enumerate() {
            sort_bits::<V, false>(unsorted, &mut rows[row * PARTS + part]);
        }
    }
}

#[inline(always)]
pub(in crate::engine::kernel) fn planes_from_rows<V: LineVector>(rows: &BlockRow, planes: &mut [&mut Plane; SLOTS]) {
    let mut unsorted = [DenseRow::EMPTY; ROWS_IN_A_PART];
    for part in 0..PARTS {
        for (row, unsorted) in unsorted.iter_mut().enumerate() {
            sort_bits::<V, true>(&rows[row * PARTS + part], unsorted);
        }
        for line in 0..4 {
            for square in 0..(WORDS / V::WORDS).pow(2) {
                let (first_lane, first_word) = (square / (WORDS / V::WORDS) * V::WORDS, square * V::WORDS % WORDS);
                let mut vectors = [V::splat(0); WORDS];
                for (word, vector) in vectors.iter_mut().enumerate().take(V::WORDS) {
                    let (row, at) = place(first_word + word, line);
                    *vector = V::read(&unsorted[row].0[at + first_lane..]);
                }
                for (lane, vector) in transposed(vectors).into_iter().enumerate().take(V::WORDS) {
                    let words: &mut [u32; WORDS] = bytemuck::cast_mut(&mut planes[slot(line, first_lane + lane)][part]);
                    vector.write(&mut words[first_word..]);
                }
            }
        }
    }
}
