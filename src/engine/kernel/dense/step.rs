//! One generation of a band of dense rows.

use super::row::{DenseRing, DenseRow, LINES, WORDS};
use crate::engine::kernel::circuit::{Logic, Row, next_of_whole};
use crate::engine::kernel::vector::{Both, LineVector, align_the_stack};

/// The rows that are stepped at a time. Two generations of them stay in the nearest cache.
pub(crate) const BAND: usize = 16;

/// The vector at `word` of a line.
#[inline(always)]
fn cells<V: LineVector>(row: &DenseRow, line: usize, word: usize) -> V {
    V::read(&row.0[line % LINES * WORDS + word..])
}

/// The cells to the west of the first line: the last line, moved by a bit. What enters at the row's end comes from
/// another line, and spoils only the slot there.
#[inline(always)]
fn west_of_first<V: LineVector>(row: &DenseRow, word: usize) -> V {
    let last = (LINES - 1) * WORDS + word;
    V::read(&row.0[last..]).up(1).or(V::read(&row.0[last - 1..]).down(31))
}

#[inline(always)]
fn east_of_last<V: LineVector>(row: &DenseRow, word: usize) -> V {
    V::read(&row.0[word..]).down(1).or(V::read(&row.0[word + 1..]).up(31))
}

/// The lines `first` and `first + 1`, with their sums.
#[inline(always)]
fn summed<V: LineVector>(row: &DenseRow, first: usize, word: usize) -> Row<Both<V>> {
    let west = if first == 0 { west_of_first(row, word) } else { cells(row, first - 1, word) };
    let east = if first + 2 == LINES { east_of_last(row, word) } else { cells(row, first + 2, word) };
    Row::even_and_odd(west, cells(row, first, word), cells(row, first + 1, word), east)
}

#[inline(always)]
fn write<V: LineVector>(Both(even, odd): Both<V>, row: &mut DenseRow, first: usize, word: usize) {
    even.write(&mut row.0[first % LINES * WORDS + word..]);
    odd.write(&mut row.0[(first + 1) % LINES * WORDS + word..]);
}

/// Goes down two lines, two rows at a time. Both the lines and the rows share some gates, and the sums stay in registers.
#[inline(always)]
fn step_lines<V: LineVector, L: Logic>(
    logic: &L,
    (from, to): (&DenseRing, &mut DenseRing),
    top: usize,
    first: usize,
    word: usize,
) {
    // Reading a row's cells a second time leaves the registers to the sums. The compiler must not see that it is the same.
    let again = std::hint::black_box(from);
    let mut above = summed::<V>(from.row(top.wrapping_sub(1)), first, word);
    let mut upper = summed::<V>(from.row(top), first, word);
    // Where there are registers for two pairs of rows, sums pass from one to the next without moves.
    let pairs = if L::IS_SMALL && V::HAS_GATES_OF_THREE { 2 } else { 1 };
    for round in 0..BAND / 2 / pairs {
        for pair in 0..pairs {
            let y = top + 2 * (round * pairs + pair);
            let lower = summed::<V>(from.row(y + 1), first, word);
            let middle = Row { all: upper.all, ..summed::<V>(again.row(y), first, word) };
            write(next_of_whole::<V, _, L, true>(logic, [&above, &middle, &lower]), to.row_mut(y), first, word);
            let below = summed::<V>(from.row(y + 2), first, word);
            let middle = Row { all: lower.all, ..summed::<V>(again.row(y + 1), first, word) };
            write(next_of_whole::<V, _, L, false>(logic, [&upper, &middle, &below]), to.row_mut(y + 1), first, word);
            (above, upper) = (lower, below);
        }
    }
}

/// Steps the rows from `top` on.
#[inline(always)]
pub(in crate::engine::kernel) fn step_band<V: LineVector, L: Logic>(
    logic: &L,
    from: &DenseRing,
    to: &mut DenseRing,
    top: usize,
) {
    align_the_stack();
    for vector in 0..WORDS / V::WORDS {
        let word = vector * V::WORDS;
        if L::IS_SMALL {
            // Written out, so that each copy knows whether it has an end of the row.
            step_lines::<V, L>(logic, (from, to), top, 0, word);
            step_lines::<V, L>(logic, (from, to), top, 2, word);
            step_lines::<V, L>(logic, (from, to), top, 4, word);
            step_lines::<V, L>(logic, (from, to), top, 6, word);
        } else {
            for pair in 0..LINES / 2 {
                step_lines::<V, L>(logic, (from, to), top, 2 * pair, word);
            }
        }
    }
}
