//! Whether two things that keep their velocity will ever meet.

use crate::analysis::objects::assembly::Assembly;
use crate::engine::{Point, Rect};

/// Cells act on each other across a gap of one cell, but not of two.
const GAP: f64 = 1.5;
/// A ship that is taken off the small board would have stayed within reach of it for fewer generations than this.
const LEAVING: u32 = 120;

/// A rectangle that glides along with something, and always holds it.
#[derive(Clone, Copy)]
pub(super) struct Course {
    rect: Rect,
    /// When it is at `rect`.
    pub generation: u32,
    velocity: [f64; 2],
}

impl Course {
    pub fn of(ship: &Assembly, corner: Point, generation: u32) -> Self {
        let velocity = [ship.displacement.x, ship.displacement.y].map(|cells| cells as f64 / f64::from(ship.period));
        Self { rect: ship.envelope.shifted(corner.x, corner.y), generation, velocity }
    }

    pub fn at_rest(rect: Rect, generation: u32) -> Self {
        Self { rect, generation, velocity: [0.0; 2] }
    }

    fn ends(&self, axis: usize, generation: u32) -> [f64; 2] {
        let flown = self.velocity[axis] * (f64::from(generation) - f64::from(self.generation));
        [[self.rect.left, self.rect.right], [self.rect.top, self.rect.bottom]][axis].map(|end| end as f64 + flown)
    }

    /// Once both are on their courses, or shortly before.
    pub fn meets(&self, other: &Self) -> bool {
        let (earlier, later) = (self.generation.min(other.generation), self.generation.max(other.generation));
        let (start, mut from, mut until) = (earlier.max(later.saturating_sub(LEAVING)), 0f64, f64::INFINITY);
        for axis in 0..2 {
            let ([low, high], [other_low, other_high]) = (self.ends(axis, start), other.ends(axis, start));
            // They are level on this axis while the way that this one has gained lies between these.
            let (least, most) = (other_low - GAP - high, other_high + GAP - low);
            let speed = self.velocity[axis] - other.velocity[axis];
            if (least > 0.0 && speed <= 0.0) || (most < 0.0 && speed >= 0.0) {
                return false;
            } else if speed != 0.0 {
                from = from.max((least / speed).min(most / speed));
                until = until.min((least / speed).max(most / speed));
            }
        }
        from <= until
    }
}
