//! Steps rules that count within a range. Each pass goes over a whole window, so all of it is vector code.

use std::ops::{Add, Sub};

use super::near::age;
use super::plane::{Plane, each};
use super::window::Window;
use crate::engine::rule::range::{RangeRule, Shape};

/// Wide enough for all of a rule's neighbours.
pub(super) trait Count:
    Copy + Default + Ord + Add<Output = Self> + Sub<Output = Self> + From<bool> + TryFrom<u32>
{
}

impl Count for u8 {}
impl Count for u16 {}
impl Count for u32 {}

/// Counts are made for so many rows at a time, which keeps those of a long range small.
const BAND: usize = 64;

/// All have the window's stride.
#[derive(Default)]
pub(super) struct Sums<T> {
    /// Of the live cells above each place, in its column.
    above: Vec<T>,
    /// Of some neighbouring columns, and of twice as many.
    strips: [Vec<T>; 2],
    counts: Vec<T>,
}

impl<T: Count> Sums<T> {
    pub fn bytes_for(stride: usize) -> usize {
        (stride + 2 + 3 * BAND) * stride * size_of::<T>()
    }

    #[inline(always)]
    pub fn step(&mut self, rule: &RangeRule, parity: usize, window: &Window, out: &mut Plane) {
        let (side, stride, range) = (window.side, window.stride, rule.range as usize);
        self.above.resize((stride + 2) * stride, T::default());
        for left in (0..stride).step_by(64).map(|left| left.min(stride - 64)) {
            let mut sums = [T::default(); 64];
            for (states, below) in
                window.cells().chunks_exact(stride).zip(self.above[stride..].chunks_exact_mut(stride))
            {
                let states: &[u8; 64] = states[left..].first_chunk().expect("it is in the row");
                sums = each(|x| sums[x] + (states[x] == 1).into());
                below[left..][..64].copy_from_slice(&sums);
            }
        }
        let (highest, conditions) = ((rule.states - 1) as u8, &rule.phases[parity]);
        for top in (0..side).step_by(BAND) {
            self.count_band(rule, stride, top);
            for (y, x) in (top..top + BAND).flat_map(|y| (0..side).step_by(64).map(move |x| (y, x))) {
                let counts: &[T; 64] =
                    self.counts[(y - top) * stride + x..].first_chunk().expect("every cell has a count");
                let states: &[u8; 64] =
                    window.cells()[(y + range) * stride + range + x..].first_chunk().expect("it is in the window");
                let (born, survives) = (within(counts, &conditions.birth), within(counts, &conditions.survival));
                let next = each(|x| age(states[x], if states[x] == 0 { born[x] } else { survives[x] }, highest));
                out.bytes_mut()[Plane::place(side, x, y)..][..64].copy_from_slice(&next);
            }
        }
    }

    #[inline(always)]
    fn count_band(&mut self, rule: &RangeRule, stride: usize, top: usize) {
        let range = rule.range as usize;
        self.counts.clear();
        self.counts.resize(BAND * stride - 2 * range, T::default());
        if rule.shape == Shape::Moore {
            return self.count_squares(stride, top, 2 * range + 1);
        }
        for column in 0..=2 * range {
            let reach = rule.reach(column.abs_diff(range) as u32) as usize;
            let [first, end] = [range - reach, range + reach + 1].map(|y| &self.above[(top + y) * stride + column..]);
            for ((count, &first), &end) in self.counts.iter_mut().zip(first).zip(end) {
                *count = *count + (end - first);
            }
        }
    }

    /// Adds up strips whose widths are the binary digits of `width`.
    #[inline(always)]
    fn count_squares(&mut self, stride: usize, top: usize, width: usize) {
        let (length, [strips, wider]) = (self.counts.len() + width - 1, &mut self.strips);
        strips.resize(length, T::default());
        wider.resize(length, T::default());
        let [first, end] = [top, top + width].map(|y| &self.above[y * stride..]);
        for ((strip, &first), &end) in strips.iter_mut().zip(first).zip(end) {
            *strip = end - first;
        }
        for digit in (0..=width.ilog2()).map(|digit| 1 << digit) {
            if width & digit != 0 {
                for (count, &strip) in self.counts.iter_mut().zip(&strips[width % digit..]) {
                    *count = *count + strip;
                }
            }
            if 2 * digit <= width {
                for ((wider, &left), &right) in wider.iter_mut().zip(&*strips).zip(&strips[digit..]) {
                    *wider = left + right;
                }
                std::mem::swap(strips, wider);
                // What is left over at the end is of no cell, and must not pile up.
                strips[length - digit..].fill(T::default());
            }
        }
    }
}

#[inline(always)]
fn within<T: Count>(counts: &[T; 64], intervals: &[std::ops::RangeInclusive<u32>]) -> [u8; 64] {
    let mut found = [0; 64];
    for interval in intervals {
        let [low, high] = [*interval.start(), *interval.end()].map(|count| T::try_from(count).unwrap_or_default());
        found = each(|x| found[x] | u8::from(counts[x] >= low) & u8::from(counts[x] <= high));
    }
    found
}
