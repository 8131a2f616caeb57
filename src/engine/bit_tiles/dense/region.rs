//! Chooses the region to step densely.

use std::ops::Range;
use std::sync::atomic::Ordering::Relaxed;

use crate::engine::bit_tiles::Tiles;
use crate::engine::bit_tiles::axis::Axis;
use crate::engine::bit_tiles::chunk::ChunkId;
use crate::engine::block;
use crate::engine::geometry::{Point, Rect};

pub(super) struct Region {
    pub core: Rect,
    /// With the rim.
    pub whole: Rect,
    pub awake_in_core: u64,
}

impl Tiles {
    pub(super) fn busiest_region(&self) -> Option<Region> {
        let [across, down] = self.axes;
        let trimmed = self.trimmed(self.largest_busy_area()?);
        let (columns, with_rim) = on_axis(trimmed.left..trimmed.right, across)?;
        let (rows, rows_with_rim) = on_axis(trimmed.top..trimmed.bottom, down)?;
        let rect = |x: Range<i64>, y: Range<i64>| Rect { left: x.start, top: y.start, right: x.end, bottom: y.end };
        let (core, whole) = (rect(columns, rows), rect(with_rim, rows_with_rim));
        Some(Region { core, whole, awake_in_core: self.awake_within(core) })
    }

    /// Leaves out the few that only a neighbour has woken.
    fn woken_by_itself(&self, id: ChunkId) -> u64 {
        self.signals[id as usize].wake[self.parity].load(Relaxed) & self.chunks[id as usize].inside
    }

    fn awake_within(&self, blocks: Rect) -> u64 {
        let ids = blocks.in_squares(Point::default(), 2).points().filter_map(|at| self.index.get(&at));
        ids.map(|&id| {
            u64::from((self.woken_by_itself(id) & self.chunks[id as usize].tiles_within(blocks)).count_ones())
        })
        .sum()
    }

    /// The bounds of the largest group of busy chunks that touch each other.
    fn largest_busy_area(&self) -> Option<Rect> {
        const SLOTS_OF_A_CHUNK: f64 = 16.0;
        // Half of what would pay is enough, or the group would fall apart long before it stops paying as a whole.
        let is_busy =
            |id: ChunkId| self.tile_work(self.woken_by_itself(id).count_ones().into(), 1) >= SLOTS_OF_A_CHUNK / 2.0;
        let mut is_unvisited = vec![false; self.chunks.len()];
        for &id in &self.watched {
            is_unvisited[id as usize] = is_busy(id);
        }
        let (mut largest, mut pending): (Option<(usize, Rect)>, _) = (None, Vec::new());
        for &first in &self.watched {
            let mut visit = |id: &ChunkId| std::mem::take(&mut is_unvisited[*id as usize]);
            if !visit(&first) {
                continue;
            }
            let blocks_of = |id: ChunkId| {
                let at = self.chunks[id as usize].at;
                Rect::at(Point::new(4 * at.x, 4 * at.y), 4, 4)
            };
            let (mut count, mut bounds) = (0, blocks_of(first));
            pending.push(first);
            while let Some(id) = pending.pop() {
                (count, bounds) = (count + 1, bounds.union(blocks_of(id)));
                pending.extend(self.chunks[id as usize].links.into_iter().filter(&mut visit));
            }
            if largest.is_none_or(|(most, _)| count > most) {
                largest = Some((count, bounds));
            }
        }
        largest.map(|(_, bounds)| bounds)
    }

    /// Without the outer columns and rows that are cheaper as tiles.
    fn trimmed(&self, mut blocks: Rect) -> Rect {
        let is_quiet = |line: Rect| !line.is_empty() && self.tile_work(self.awake_within(line), 1) < line.area() as f64;
        while !blocks.is_empty() && is_quiet(Rect { right: blocks.left + 1, ..blocks }) {
            blocks.left += 1;
        }
        while !blocks.is_empty() && is_quiet(Rect { left: blocks.right - 1, ..blocks }) {
            blocks.right -= 1;
        }
        while !blocks.is_empty() && is_quiet(Rect { bottom: blocks.top + 1, ..blocks }) {
            blocks.top += 1;
        }
        while !blocks.is_empty() && is_quiet(Rect { top: blocks.bottom - 1, ..blocks }) {
            blocks.bottom -= 1;
        }
        blocks
    }
}

/// The core that is near `wanted`, without and with its rim. On a finite axis, the core is either all of it, or
/// leaves room for a rim of whole blocks: the last block may be a narrow one.
fn on_axis(wanted: Range<i64>, axis: Axis) -> Option<(Range<i64>, Range<i64>)> {
    let mut core = wanted;
    if let Some(side) = axis.side() {
        if side < block::SIDE {
            return None;
        }
        let blocks = (side + block::SIDE - 1) / block::SIDE;
        let inner = core.start.max(1)..core.end.min(blocks - 2);
        if inner != core && 2 * (core.end - core.start) > blocks {
            return Some((0..blocks, 0..blocks));
        }
        core = inner;
    }
    (!core.is_empty()).then(|| (core.clone(), core.start - 1..core.end + 1))
}
