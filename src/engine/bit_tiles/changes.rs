//! Tells which cells are changing, from the generation before and a peek at the next.

use std::sync::atomic::Ordering::Relaxed;

use super::Tiles;
use super::chunk::{ChunkId, position, tiles_of};
use crate::engine::block;
use crate::engine::geometry::{Point, Rect};
use crate::engine::kernel::layout::{self, EMPTY, ODD_PLANE, Plane};

/// An oscillator of period 3 is back after this many generations, and so is the parity.
const BEAT: i64 = 6;
/// Changes that are spread wider than this are not tried for period 3. A pulsar needs 15.
const WIDEST_BEAT: i64 = 20;

impl Tiles {
    pub(super) fn awake_tiles(&self, id: ChunkId) -> u64 {
        self.chunks[id as usize].awake(&self.signals, self.parity)
    }

    /// None if the block has been edited since.
    fn previous_plane(&self, id: ChunkId, block: usize) -> Option<&Plane> {
        let is_edited = self.signals[id as usize].wake_again.load(Relaxed) & tiles_of(block) != 0;
        (!is_edited).then(|| &self.arena.planes()[self.plane_index(id, block) ^ ODD_PLANE])
    }

    /// The cells of a block that are neither still nor of period 2.
    pub(super) fn changing(&self, id: ChunkId, block: usize) -> Plane {
        let (chunk, planes) = (&self.chunks[id as usize], self.arena.planes());
        let halves = (chunk.inside & tiles_of(block)).count_ones() as usize;
        let next = self.stepper.peek(planes, &chunk.map, position(block), halves, self.parity);
        let differences = |a: &Plane, b: &Plane| layout::combined(a, b, |a, b| a ^ b);
        if let Some(previous) = self.previous_plane(id, block) {
            return differences(&next, previous);
        }
        // Without a past, one more step is taken blind, which is right but for the rim.
        let changing = differences(&self.stepper.step_alone(next, 1, 1 - self.parity), self.plane(id, block));
        let [upper, lower] = [0, halves - 1].map(|half| chunk.map.extent(position(block) + half * layout::STRIDE));
        let height = i64::from(lower.height) + if halves == 2 { i64::from(upper.height) } else { 0 };
        let inside = Rect::at(Point::default(), upper.width.into(), height).grown(-1);
        let mut rows = block::clipped(Point::default(), &self.cells_of(&changing), inside);
        // The rim is taken to be like the cells inside it. Left dark, it would show as a lattice.
        if !inside.is_empty() {
            rows.iter_mut().for_each(|row| *row |= ((*row >> 1) & 1) | ((*row << 1) & (1 << inside.right)));
            (rows[0], rows[inside.bottom as usize]) = (rows[1], rows[inside.bottom as usize - 1]);
        }
        self.config.kernel.plane_from_block(&rows)
    }

    /// The same, but nothing if they are only a pulsar or its like.
    pub(super) fn burning(&self, id: ChunkId, block: usize) -> Plane {
        let changing = self.changing(id, block);
        let bounds = block::bounds(self.block_corner(id, block), &self.cells_of(&changing));
        let Some(bounds) = bounds.filter(|bounds| bounds.width().max(bounds.height()) <= WIDEST_BEAT) else {
            return changing;
        };
        let (around, mut rows) = (bounds.grown(1 + BEAT), block::EMPTY);
        let Ok(()) = self.try_each_block::<std::convert::Infallible>(around, |corner, cells| {
            block::align(corner, cells, around.corner(), |at, part| {
                if at == Point::default() {
                    rows.iter_mut().zip(part).for_each(|(row, part)| *row |= part);
                }
            });
            Ok(())
        });
        let later = self.stepper.step_alone(self.config.kernel.plane_from_block(&rows), BEAT as usize, self.parity);
        let [now, later] =
            [rows, self.cells_of(&later)].map(|rows| block::clipped(around.corner(), &rows, bounds.grown(1)));
        if now == later { EMPTY } else { changing }
    }
}
