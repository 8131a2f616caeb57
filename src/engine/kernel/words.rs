//! A shape of a few cells, stepped with a plain word for each row: vectors would be mostly empty.

use super::circuit::{Logic, Row};
use super::vector::Bits;

impl Bits for u64 {
    fn splat(word: u32) -> Self {
        Self::from(word) << 32 | Self::from(word)
    }
    fn and(self, other: Self) -> Self {
        self & other
    }
    fn or(self, other: Self) -> Self {
        self | other
    }
    fn xor(self, other: Self) -> Self {
        self ^ other
    }
    fn and_not(self, other: Self) -> Self {
        self & !other
    }
}

pub(super) fn step_rows(logic: &impl Logic, rows: &mut [u64]) {
    let summed = |cells: Option<&u64>| {
        let cells = cells.copied().unwrap_or(0);
        Row::new(cells << 1, cells, cells >> 1)
    };
    let (mut above, mut row) = (summed(None), summed(rows.first()));
    for y in 0..rows.len() {
        let below = summed(rows.get(y + 1));
        rows[y] = logic.next::<u64, true>(&above, &row, &below);
        (above, row) = (row, below);
    }
}
