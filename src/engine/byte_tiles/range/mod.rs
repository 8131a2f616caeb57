//! Steps rules that count within a range. Each pass goes over many rows of a window, so all of it is vector code.

mod any_shape;
mod count;
mod outlines;
mod squares;

pub(super) use self::count::Count;

use self::any_shape::AnyShape;
use self::outlines::Outlines;
use self::squares::Squares;
use super::plane::Plane;
use super::window::Window;
use crate::engine::rule::Tiling;
use crate::engine::rule::next_state::age;
use crate::engine::rule::range::shape::Shape;
use crate::engine::rule::range::{Conditions, RangeRule};

/// Counts are made for so many rows at a time, which keeps those of a long range small.
const BAND: usize = 64;

/// From this range on, a square's sums down the columns are too wide to be quick.
const LARGE_SQUARE: usize = 128;

/// With more runs of counts than this, searching them for each cell is quicker than a pass for each.
const MOST_PASSES: usize = 100;

#[derive(Default)]
pub(super) struct Sums<T> {
    squares: Squares<T>,
    outlines: Outlines<T>,
    any_shape: AnyShape<T>,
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
    pub fn step(&mut self, rule: &RangeRule, (parity, tiling): (usize, Tiling), window: &Window, out: &mut Plane) {
        let (side, stride, range) = (window.side, window.stride, rule.neighbours.range as usize);
        self.counts.resize(BAND * stride - 2 * range, T::default());
        let shape = rule.neighbours.shape;
        match shape {
            Shape::Moore if range < LARGE_SQUARE => self.squares.begin(window),
            Shape::Moore | Shape::VonNeumann | Shape::Circular => self.outlines.begin(&rule.neighbours, window),
            _ => self.any_shape.begin(rule, window),
        }
        for top in (0..side).step_by(BAND) {
            match shape {
                Shape::Moore if range < LARGE_SQUARE => {
                    self.squares.count(&mut self.counts, stride, top, 2 * range + 1)
                }
                Shape::Moore | Shape::VonNeumann | Shape::Circular => {
                    self.outlines.count(&rule.neighbours, &mut self.counts, stride, top)
                }
                _ => self.any_shape.count(rule, tiling, &mut self.counts, window, top),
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
            if intervals.runs().len() > MOST_PASSES {
                for ((lives, &count), &state) in self.next.iter_mut().zip(&self.counts).zip(states) {
                    *lives |= u8::from((state == 0) == is_birth && intervals.contains(count.into()));
                }
                continue;
            }
            for interval in intervals.runs() {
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
