//! Counts in any shape and with any weights, by the rule's [stencil](crate::engine::rule::range::stencil).

use super::count::Count;
use crate::engine::byte_tiles::window::Window;
use crate::engine::geometry::Point;
use crate::engine::rule::Tiling;
use crate::engine::rule::range::RangeRule;
use crate::engine::rule::range::stencil::LONGEST_STEP;

#[derive(Default)]
pub(super) struct AnyShape<T> {
    /// The running sums of the window, with [`LONGEST_STEP`] rows and columns of zeros before them.
    sums: Vec<T>,
}

impl<T: Count> AnyShape<T> {
    #[inline(always)]
    pub fn begin(&mut self, rule: &RangeRule, window: &Window) {
        let (stride, [across, down]) = (window.stride + LONGEST_STEP, rule.stencil().steps);
        self.sums.resize(stride * stride, T::default());
        for (y, states) in (LONGEST_STEP..).zip(window.cells().chunks_exact(window.stride)) {
            let (above, row) = self.sums[..(y + 1) * stride].split_at_mut(y * stride);
            let cells = row[LONGEST_STEP..].iter_mut().zip(states);
            match &rule.neighbours.state_weights[..] {
                [] => cells.for_each(|(sum, &state)| *sum = T::from(u8::from(state == 1))),
                weights => cells.for_each(|(sum, &state)| *sum = T::from(weights[usize::from(state)])),
            }
            for first in 0..across {
                let mut so_far = T::default();
                for sum in row[first..].iter_mut().step_by(across) {
                    so_far = so_far.plus(*sum, 1);
                    *sum = so_far;
                }
            }
            if down != 0 {
                row.iter_mut().zip(&above[(y - down) * stride..]).for_each(|(sum, &above)| *sum = sum.plus(above, 1));
            }
        }
    }

    /// `counts` have the window's stride, and begin at the tile's row `top`.
    #[inline(always)]
    pub fn count(&self, rule: &RangeRule, tiling: Tiling, counts: &mut [T], window: &Window, top: usize) {
        let (stride, margin) = (window.stride + LONGEST_STEP, rule.neighbours.range as usize + LONGEST_STEP);
        for (y, row) in (top..).zip(counts.chunks_mut(window.stride)) {
            for (x, counts) in (0..).step_by(64).zip(row[..window.side].as_chunks_mut::<64>().0) {
                let (first, terms) = ((y + margin) * stride + x + margin, &rule.stencil().terms);
                *counts = self.add_up(&terms[0], first, stride, rule.offset);
                if let Some(terms) = terms.get(1) {
                    let upward = self.add_up(terms, first, stride, rule.offset);
                    let start = usize::from(!tiling.points_up(Point::new(0, y as i64)));
                    (start..64).step_by(2).for_each(|x| counts[x] = upward[x]);
                }
            }
        }
    }

    /// For 64 cells in a row, from the one whose sum is at `first`.
    #[inline(always)]
    fn add_up(&self, terms: &[(Point, i32)], first: usize, stride: usize, offset: u32) -> [T; 64] {
        let mut counts = [T::narrowed(offset); 64];
        for &(Point { x, y }, factor) in terms {
            let place = first.wrapping_add_signed(y as isize * stride as isize + x as isize);
            let sums: &[T; 64] = self.sums[place..].first_chunk().expect("a term lies in the window");
            let pairs = counts.iter_mut().zip(sums);
            // Most factors are these two, which need no multiplication.
            match factor {
                1 => pairs.for_each(|(count, &sum)| *count = count.plus(sum, 1)),
                -1 => pairs.for_each(|(count, &sum)| *count = count.plus(sum, -1)),
                _ => pairs.for_each(|(count, &sum)| *count = count.plus(sum, factor)),
            }
        }
        counts
    }
}
