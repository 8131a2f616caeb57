//! How cells lie in memory while they are stepped densely.
//!
//! A row has 64 *slots*, each for the 64 columns of one block. It is stored as eight *lines*: line `k` holds the
//! columns that are `k` modulo 8, so a slot is one byte of each line. A cell's neighbours are then the same bit of
//! other lines, and only the first and the last line need a shift to meet each other.

use std::ops::Range;

pub(crate) const SLOTS: usize = 64;
pub(super) const LINES: usize = 8;
/// In a line.
pub(super) const WORDS: usize = SLOTS / 4;

/// Its lines, one after the other.
#[derive(Clone, Copy)]
#[repr(align(64))]
pub(crate) struct DenseRow(pub(super) [u32; LINES * WORDS]);

impl DenseRow {
    pub const EMPTY: Self = Self([0; _]);

    /// Takes a column from 0 to 63.
    #[inline]
    pub fn kill(&mut self, slot: usize, column: usize) {
        self.0[column % LINES * WORDS + slot / 4] &= !(1 << (slot % 4 * 8 + column / LINES));
    }

    pub fn kill_slots(&mut self, slots: Range<usize>) {
        for slot in slots {
            for line in 0..LINES {
                self.0[line * WORDS + slot / 4] &= !(0xff << (slot % 4 * 8));
            }
        }
    }
}

/// The rows of 64 blocks that lie side by side.
pub(crate) type BlockRow = [DenseRow; 64];

/// The last two block rows of a region, which may be of any height: row numbers wrap around.
pub(crate) struct DenseRing {
    rows: [DenseRow; 128],
    /// Some processors confuse a load with an earlier store that is a multiple of 4 KiB away, as in the next ring.
    _padding: [DenseRow; 4],
}

impl DenseRing {
    pub const EMPTY: Self = Self { rows: [DenseRow::EMPTY; 128], _padding: [DenseRow::EMPTY; 4] };

    pub fn block_row(&mut self, number: usize) -> &mut BlockRow {
        &mut self.rows.as_chunks_mut().0[number % 2]
    }

    #[inline(always)]
    pub(super) fn row(&self, y: usize) -> &DenseRow {
        &self.rows[y % 128]
    }

    #[inline(always)]
    pub fn row_mut(&mut self, y: usize) -> &mut DenseRow {
        &mut self.rows[y % 128]
    }
}
