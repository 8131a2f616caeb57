//! The phases of something that repeats.

use crate::engine::{Cells, Point, Rect};

/// Every phase of a periodic pattern, in place. The phase after the last is the first, moved.
pub(crate) struct Cycle {
    pub phases: Vec<Vec<Point>>,
    /// Those of each phase's cells, in the same order. Empty in a rule of two states.
    pub states: Vec<Vec<u8>>,
    pub displacement: Point,
    /// Of the generation of the first phase, which matters to rules with B0.
    pub parity: usize,
}

impl Cycle {
    pub fn cells_in(&self, phase: usize) -> impl Iterator<Item = (Point, u8)> + Clone {
        let states = self.states.get(phase).into_iter().flatten().copied().chain(std::iter::repeat(1));
        self.phases[phase].iter().copied().zip(states)
    }

    pub fn start(&self) -> Cells {
        Cells::with_states(self.cells_in(0))
    }

    /// Holds every phase, if it glides along at the cycle's velocity.
    pub fn envelope(&self) -> Rect {
        let period = self.phases.len() as i64;
        let at_start = |(time, phase): (i64, &Vec<Point>)| {
            // Rounded down and up.
            let back = |by: i64| [(-by * time).div_euclid(period), -(by * time).div_euclid(period)];
            let ([left, right], [top, bottom]) = (back(self.displacement.x), back(self.displacement.y));
            let bounds = Rect::around(phase);
            bounds.shifted(left, top).union(bounds.shifted(right, bottom))
        };
        (0..).zip(&self.phases).map(at_start).reduce(Rect::union).unwrap_or_default()
    }
}
