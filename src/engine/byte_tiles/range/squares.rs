//! Counts in a small square, from sums down the columns.

use super::count::Count;
use crate::engine::byte_tiles::window::Window;

/// All have the window's stride.
#[derive(Default)]
pub(super) struct Squares<T> {
    /// Of the live cells above each place, in its column.
    above: Vec<T>,
    /// Of some neighbouring columns, and of twice as many.
    strips: [Vec<T>; 2],
}

impl<T: Count> Squares<T> {
    #[inline(always)]
    pub fn begin(&mut self, window: &Window) {
        let stride = window.stride;
        self.above.resize((stride + 2) * stride, T::default());
        for left in (0..stride).step_by(64).map(|left| left.min(stride - 64)) {
            let mut sums = [T::default(); 64];
            for (states, below) in
                window.cells().chunks_exact(stride).zip(self.above[stride..].chunks_exact_mut(stride))
            {
                let states: &[u8; 64] = states[left..].first_chunk().expect("it is in the row");
                for (sum, &state) in sums.iter_mut().zip(states) {
                    *sum = *sum + T::from(u8::from(state == 1));
                }
                below[left..][..64].copy_from_slice(&sums);
            }
        }
    }

    /// Adds up strips whose widths are the binary digits of `width`. `counts` begin at the tile's row `top`.
    #[inline(always)]
    pub fn count(&mut self, counts: &mut [T], stride: usize, top: usize, width: usize) {
        let (length, [strips, wider]) = (counts.len() + width - 1, &mut self.strips);
        strips.resize(length, T::default());
        wider.resize(length, T::default());
        let [first, end] = [top, top + width].map(|y| &self.above[y * stride..]);
        for ((strip, &first), &end) in strips.iter_mut().zip(first).zip(end) {
            *strip = end - first;
        }
        // The width is odd, so the first strip is a single column.
        counts.copy_from_slice(&strips[..counts.len()]);
        for digit in (1..=width.ilog2()).map(|digit| 1 << digit) {
            for ((wider, &left), &right) in wider.iter_mut().zip(&*strips).zip(&strips[digit / 2..]) {
                *wider = left + right;
            }
            std::mem::swap(strips, wider);
            // What is left over at the end is of no cell, and must not pile up.
            strips[length - digit / 2..].fill(T::default());
            if width & digit != 0 {
                for (count, &strip) in counts.iter_mut().zip(&strips[width % digit..]) {
                    *count = *count + strip;
                }
            }
        }
    }
}
