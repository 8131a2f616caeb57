//! Steps rules that count within a range. Each pass goes over many rows of a window, so all of it is vector code.

mod count;
mod outlines;
mod squares;

pub(super) use self::count::Count;

use self::outlines::Outlines;
use self::squares::Squares;
use super::near::age;
use super::plane::Plane;
use super::window::Window;
use crate::engine::rule::range::{Conditions, RangeRule, Shape};

/// Counts are made for so many rows at a time, which keeps those of a long range small.
const BAND: usize = 64;

/// From this range on, a square's sums down the columns are too wide to be quick.
const LARGE_SQUARE: usize = 128;

#[derive(Default)]
pub(super) struct Sums<T> {
    squares: Squares<T>,
    outlines: Outlines<T>,
    /// Of a band, with the window's stride.
    counts: Vec<T>,
    /// The same: first whether each cell lives on, and then its next state.
    next: Vec<u8>,
}

impl<T: Count> Sums<T> {
    /// For the shape that needs the most.
    pub fn bytes_for(stride: usize) -> usize {
        (stride + 2) * (stride + 2) * 4 + BAND * stride * (3 * size_of::<T>() + 1)
    }

    #[inline(always)]
    pub fn step(&mut self, rule: &RangeRule, parity: usize, window: &Window, out: &mut Plane) {
        let (side, stride, range) = (window.side, window.stride, rule.range as usize);
        self.counts.resize(BAND * stride - 2 * range, T::default());
        let is_small_square = rule.shape == Shape::Moore && range < LARGE_SQUARE;
        match is_small_square {
            true => self.squares.begin(window),
            false => self.outlines.begin(rule, window),
        }
        for top in (0..side).step_by(BAND) {
            match is_small_square {
                true => self.squares.count(&mut self.counts, stride, top, 2 * range + 1),
                false => self.outlines.count(rule, &mut self.counts, stride, top),
            }
            self.judge(
                &rule.phases[parity],
                &window.cells()[(top + range) * stride + range..],
                (rule.states - 1) as u8,
            );
            for (y, row) in (top..).zip(self.next.chunks(stride)) {
                for (x, states) in (0..side).step_by(64).zip(row.as_chunks::<64>().0) {
                    out.bytes_mut()[Plane::place(side, x, y)..][..64].copy_from_slice(states);
                }
            }
        }
    }

    /// The margins between the rows are judged too, since one long loop is quicker than many short ones.
    #[inline(always)]
    fn judge(&mut self, Conditions { birth, survival }: &Conditions, states: &[u8], highest: u8) {
        self.next.clear();
        self.next.resize(self.counts.len(), 0);
        for (intervals, is_birth) in [(birth, true), (survival, false)] {
            for interval in intervals {
                let (low, high) = (T::narrowed(*interval.start()), T::narrowed(*interval.end()));
                for ((lives, &count), &state) in self.next.iter_mut().zip(&self.counts).zip(states) {
                    *lives |= u8::from((count >= low) & (count <= high) & ((state == 0) == is_birth));
                }
            }
        }
        for (next, &state) in self.next.iter_mut().zip(states) {
            *next = age(state, *next, highest);
        }
    }
}
