//! HashLife's base case: the middle of 32x32 cells, up to eight generations on.

use super::circuit::{Logic, Row};
use super::vector::{LeafVector, SquareVector};

/// 16x16 cells. Rows are interleaved in four bands: see [`leaf_slot`].
pub(crate) type Leaf = [u16; 16];

/// Where row `y` of a leaf is stored.
pub(crate) const fn leaf_slot(y: usize) -> usize {
    y % 4 * 4 + y / 4
}

/// `quarters` are in reading order. What goes wrong at the edges never reaches the middle.
#[inline(always)]
pub(super) fn step_leaves<V: LeafVector>(
    logic: &[impl Logic; 2],
    quarters: [&Leaf; 4],
    generations: usize,
    parity: usize,
) -> Leaf {
    // Vector `i` holds row `i` of each of eight bands of four rows.
    let mut cells = [V::splat(0); 4];
    for (i, vector) in cells.iter_mut().enumerate() {
        let mut rows = [0u32; 8];
        for (band, row) in rows.iter_mut().enumerate() {
            let (west, slot) = (band / 4 * 2, i * 4 + band % 4);
            *row = u32::from(quarters[west][slot]) | u32::from(quarters[west + 1][slot]) << 16;
        }
        *vector = V::from_rows(rows);
    }
    for generation in 0..generations {
        cells = step_square(&logic[(parity + generation) % 2], cells);
    }
    let mut middle = [0; 16];
    for (i, vector) in cells.into_iter().enumerate() {
        let rows = vector.rows();
        for band in 0..4 {
            middle[i * 4 + band] = (rows[band + 2] >> 8) as u16;
        }
    }
    middle
}

/// One generation of 32x32 cells, whose outermost ones come out wrong.
#[inline(always)]
pub(super) fn step_square<V: SquareVector>(logic: &impl Logic, cells: [V; 4]) -> [V; 4] {
    let (a, b, c, d) = (row(cells[0]), row(cells[1]), row(cells[2]), row(cells[3]));
    [
        logic.next::<V, true>(&d.rows_up(), &a, &b),
        logic.next::<V, false>(&a, &b, &c),
        logic.next::<V, true>(&b, &c, &d),
        logic.next::<V, false>(&c, &d, &a.rows_down()),
    ]
}

#[inline(always)]
fn row<V: SquareVector>(cells: V) -> Row<V> {
    let (west, east) = cells.sideways();
    Row::new(west, cells, east)
}
