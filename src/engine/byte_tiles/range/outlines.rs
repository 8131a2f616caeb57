//! Counts by a shape's outlines. A row's counts are those of the row above, plus the cells that enter at the lower
//! outline, less those that leave at the upper one.
//!
//! The outlines of a square and a diamond are straight, so their sums take the same time at any range. A circle's are
//! added up cell by cell, in bytes. Only the rows and columns within reach of a live cell take any time.

use std::ops::Range;

use super::count::Count;
use crate::engine::byte_tiles::window::Window;
use crate::engine::rule::range::shape::{Neighbours, Shape};

/// Which running sums it takes, the place just before its first cell, and its last cell. Columns count from the middle.
type Side = (usize, [isize; 2], [isize; 2]);

/// Those that enter and those that leave as the middle comes to row `y`.
fn sides_of_square(y: isize, range: isize) -> [[Side; 1]; 2] {
    [y + range, y - 1 - range].map(|y| [(0, [-range - 1, y], [range, y])])
}

/// The lower outline is a V, of a falling and a rising side, and the upper one is a V upside down.
fn sides_of_diamond(y: isize, range: isize) -> [[Side; 2]; 2] {
    const FALLING: usize = 0;
    const RISING: usize = 1;
    [
        [(FALLING, [-range - 1, y - 1], [0, y + range]), (RISING, [range + 1, y - 1], [1, y + range - 1])],
        [(FALLING, [-1, y - 2 - range], [range, y - 1]), (RISING, [0, y - 1 - range], [-range, y - 1])],
    ]
}

/// Positions are in the window, whose row `range` is the tile's first.
#[derive(Default)]
pub(super) struct Outlines<T> {
    /// From the first row that has a live cell to the last.
    live_rows: Range<usize>,
    /// The columns of the tile that are within range of a live cell.
    columns: Range<usize>,
    /// For a circle: 1 for each live cell, from the first live row on.
    live: Vec<u8>,
    /// For a circle: how far up and down it reaches, by the distance from its middle column.
    reaches: Vec<usize>,
    /// The live cells up to each place, from the first live row on: along its row for a square, and along its falling
    /// and its rising diagonal for a diamond. They begin with a row of zeros, and each row has a spare place at both ends.
    running: [Vec<u16>; 2],
    /// The row of the tile whose counts are next. Rows above the tile are negative.
    next_row: isize,
    counts: Vec<T>,
    /// What enters and what leaves.
    changes: [Vec<u16>; 2],
    part: Vec<u8>,
}

impl<T: Count> Outlines<T> {
    #[inline(always)]
    pub fn begin(&mut self, neighbours: &Neighbours, window: &Window) {
        let range = neighbours.range as usize;
        self.find_live_cells(window, range);
        match neighbours.shape {
            Shape::Circular => self.copy_live_cells(neighbours, window),
            _ if self.columns.is_empty() => {}
            Shape::Moore => self.sum_rows(window),
            _ => self.sum_diagonals(window),
        }
        self.next_row = (self.live_rows.start as isize - 2 * range as isize).min(0);
        self.counts.clear();
        self.counts.resize(self.columns.len(), T::default());
    }

    #[inline(always)]
    fn copy_live_cells(&mut self, neighbours: &Neighbours, window: &Window) {
        let states = &window.cells()[self.live_rows.start * window.stride..self.live_rows.end * window.stride];
        self.live.clear();
        self.live.extend(states.iter().map(|&state| u8::from(state == 1)));
        if self.reaches.is_empty() {
            self.reaches.extend((0..=neighbours.range).map(|column| neighbours.reach_of_circle(column) as usize));
        }
    }

    #[inline(always)]
    fn sum_rows(&mut self, window: &Window) {
        let stride = window.stride;
        let rows = window.cells()[self.live_rows.start * stride..].chunks_exact(stride);
        self.running[0].resize((stride + 1) * (stride + 2), 0);
        for ((y, states), sums) in rows.enumerate().zip(self.running[0].chunks_exact_mut(stride + 2).skip(1)) {
            if y >= self.live_rows.len() {
                sums.fill(0);
                continue;
            }
            let mut so_far = 0;
            for (sum, &state) in sums[1..].iter_mut().zip(states) {
                so_far += u16::from(state == 1);
                *sum = so_far;
            }
        }
    }

    #[inline(always)]
    fn sum_diagonals(&mut self, window: &Window) {
        let stride = window.stride;
        let rows = window.cells()[self.live_rows.start * stride..].chunks_exact(stride);
        // The cell before on a falling diagonal is a place to the west, and on a rising one a place to the east.
        for (sums, before) in self.running.iter_mut().zip([0, 2]) {
            sums.resize((stride + 1) * (stride + 2), 0);
            let mut sums = sums.chunks_exact_mut(stride + 2);
            let mut above = sums.next().expect("there is a row of zeros");
            for (states, row) in rows.clone().zip(sums) {
                for ((sum, &above), &state) in row[1..].iter_mut().zip(&above[before..]).zip(states) {
                    *sum = above + u16::from(state == 1);
                }
                above = row;
            }
        }
    }

    #[inline(always)]
    fn find_live_cells(&mut self, window: &Window, range: usize) {
        let (in_column, mut rows) = (&mut self.part, None::<Range<usize>>);
        in_column.clear();
        in_column.resize(window.stride, 0);
        for (y, states) in window.cells().chunks_exact(window.stride).enumerate() {
            let mut in_row = 0;
            for (in_column, &state) in in_column.iter_mut().zip(states) {
                *in_column |= u8::from(state == 1);
                in_row |= u8::from(state == 1);
            }
            if in_row != 0 {
                rows = Some(rows.map_or(y, |rows| rows.start)..y + 1);
            }
        }
        let (first, last) = (in_column.iter().position(|&any| any != 0), in_column.iter().rposition(|&any| any != 0));
        self.columns =
            first.zip(last).map_or(0..0, |(first, last)| first.saturating_sub(2 * range)..window.side.min(last + 1));
        self.live_rows = rows.unwrap_or(0..0);
    }

    /// `counts` have the window's stride, and begin at the tile's row `top`. Rows must be asked for in order.
    #[inline(always)]
    pub fn count(&mut self, neighbours: &Neighbours, counts: &mut [T], stride: usize, top: usize) {
        counts.fill(T::default());
        if self.columns.is_empty() {
            return;
        }
        for (y, row) in (top as isize..).zip(counts.chunks_mut(stride)) {
            while self.next_row <= y {
                for change in &mut self.changes {
                    change.clear();
                    change.resize(self.columns.len(), 0);
                }

                let range = neighbours.range as isize;
                // The cells' own row, counted from the first live one.
                let middle = self.next_row + range - self.live_rows.start as isize;
                match neighbours.shape {
                    Shape::Circular => self.add_up_arcs(middle, stride),
                    Shape::Moore => self.add_up_sides(sides_of_square(middle, range), range, stride + 2),
                    _ => self.add_up_sides(sides_of_diamond(middle, range), range, stride + 2),
                }
                let [entering, leaving] = &self.changes;
                for ((count, &entering), &leaving) in self.counts.iter_mut().zip(entering).zip(leaving) {
                    *count = *count - T::narrowed(leaving) + T::narrowed(entering);
                }
                self.next_row += 1;
            }
            row[self.columns.clone()].copy_from_slice(&self.counts);
        }
    }

    #[inline(always)]
    fn add_up_sides<const N: usize>(&mut self, outlines: [[Side; N]; 2], range: isize, stride: usize) {
        for (change, sides) in self.changes.iter_mut().zip(outlines) {
            for (direction, before, last) in sides {
                let [before, last] = [before, last].map(|[x, y]| {
                    &self.running[direction]
                        [(y + 1).max(0) as usize * stride + self.columns.start + (1 + range + x) as usize..]
                });
                for ((change, &before), &last) in change.iter_mut().zip(before).zip(last) {
                    *change += last - before;
                }
            }
        }
    }

    #[inline(always)]
    fn add_up_arcs(&mut self, y: isize, stride: usize) {
        let (range, width) = (self.reaches.len() - 1, self.columns.len());
        for (change, (first_row, way)) in self.changes.iter_mut().zip([(y, 1), (y - 1, -1)]) {
            // So many pairs of cells fit into a byte.
            for first in (0..=range).step_by(127) {
                self.part.clear();
                for (distance, &reach) in self.reaches.iter().enumerate().skip(first).take(127) {
                    let row = first_row + way * reach as isize;
                    if !(0..self.live_rows.len() as isize).contains(&row) {
                        continue;
                    }
                    self.part.resize(width, 0);
                    let middle = row as usize * stride + self.columns.start + range;
                    let (west, east) =
                        (&self.live[middle - distance..][..width], &self.live[middle + distance..][..width]);
                    let unless_same = u8::from(distance != 0);
                    for ((sum, &west), &east) in self.part.iter_mut().zip(west).zip(east) {
                        *sum += west + (east & unless_same);
                    }
                }
                for (change, &part) in change.iter_mut().zip(&self.part) {
                    *change += u16::from(part);
                }
            }
        }
    }
}
