//! A spaceship that is off the grid.

use crate::engine::block::Block;
use crate::engine::geometry::{Point, Rect};

/// Ships whose period divides this are recognised, in any rule.
pub(super) const PERIOD: u32 = 4;
/// A landing ship can straddle this many chunks, which stay reserved for it.
pub(super) const CHUNKS_PER_SHIP: usize = 4;

pub(super) struct Ship {
    pub cells: Box<Block>,
    pub corner: Point,
    /// Of the cells, from the corner.
    pub bounds: Rect,
    /// In one `PERIOD`.
    pub velocity: Point,
}

impl Ship {
    /// Every cell that is, or neighbours, part of the ship during the next `generations`.
    pub fn path(&self, generations: u32) -> Rect {
        let (now, periods) = (self.bounds.shifted(self.corner.x, self.corner.y), i64::from(generations / PERIOD));
        now.union(now.shifted(self.velocity.x * periods, self.velocity.y * periods)).grown(i64::from(PERIOD) + 1)
    }
}
