//! Changes cells. Every change wakes the tiles around it for both parities.

use hashbrown::HashSet;

use super::arena::PLANES_PER_CHUNK;
use super::chunk::{ChunkId, position, tiles_of};
use super::{CHUNK_SHIFT, Tiles, strip_order};
use crate::engine::block::{self, Block};
use crate::engine::cells::{Blend, Cells};
use crate::engine::control::Control;
use crate::engine::error::Result;
use crate::engine::geometry::{Point, Rect};
use crate::engine::kernel::layout::{self, ODD_PLANE, Plane};

impl Tiles {
    pub(super) fn blend_plane(&mut self, id: ChunkId, block: usize, cells: &Plane, blend: Blend) {
        let index = self.plane_index(id, block);
        let plane = &mut self.arena.planes_mut()[index];
        let edited = match blend {
            Blend::Or => layout::combined(plane, cells, |old, new| old | new),
            Blend::Xor => layout::combined(plane, cells, |old, new| old ^ new),
            Blend::Erase => layout::combined(plane, cells, |old, new| old & !new),
        };
        let halves = layout::halves_with_cells(&layout::combined(plane, &edited, |old, new| old ^ new));
        if halves != 0 {
            *plane = edited;
            self.mark_edited(id, halves << position(block));
        }
    }

    pub(super) fn mark_edited(&mut self, id: ChunkId, tiles: u64) {
        self.signals[id as usize].mark_edited(tiles & self.chunks[id as usize].inside, self.parity);
        self.watch(id);
        self.plan.generations_left = 0;
    }

    /// Refuses, or makes sure that blending in `cells` will not run out of memory.
    pub(super) fn make_room_for(&mut self, cells: &Cells) -> Result<()> {
        let touched = (cells.blocks().filter_map(|(corner, rows)| block::bounds(corner, rows)))
            .flat_map(|bounds| bounds.in_squares(self.origin, CHUNK_SHIFT).points());
        let missing: HashSet<Point> = touched.filter(|at| !self.index.contains_key(at)).collect();
        self.reserve(missing.len() as u128)
    }

    /// `rows` must lie on the board.
    pub(super) fn blend_block(&mut self, corner: Point, rows: &Block, blend: Blend) -> Result<()> {
        let mut outcome = Ok(());
        block::align(corner, rows, self.origin, |place, part| {
            let at = Point::new(place.x >> 2, place.y >> 2);
            if blend != Blend::Erase || self.index.contains_key(&at) {
                match self.chunk_or_new(at) {
                    Ok(id) => {
                        let cells = self.config.kernel.plane_from_block(part);
                        self.blend_plane(id, ((place.y & 3) * 4 + (place.x & 3)) as usize, &cells, blend);
                    }
                    Err(error) => outcome = Err(error),
                }
            }
        });
        outcome
    }

    pub(super) fn clear_tiles(&mut self, rect: Rect) {
        for id in self.chunks_in(rect) {
            for block in 0..16 {
                let corner = self.block_corner(id, block);
                if rect.overlaps(block::rect(corner)) && !layout::is_empty(self.plane(id, block)) {
                    let cells = self.config.kernel.plane_from_block(&block::clipped(corner, &[!0; 64], rect));
                    self.blend_plane(id, block, &cells, Blend::Erase);
                }
            }
        }
    }

    /// Fills `rect` of a new grid on all threads. `make` gives the block at a corner.
    pub fn fill(&mut self, rect: Rect, control: &Control, make: impl Fn(Point) -> Block + Sync) -> Result<()> {
        const CHUNKS_PER_ROUND: usize = 1024;
        debug_assert_eq!(self.chunks.len(), 1);
        let wanted = rect.in_squares(self.origin, CHUNK_SHIFT);
        self.reserve(wanted.area())?;
        let mut places: Vec<Point> = wanted.points().collect();
        places.sort_unstable_by_key(|&at| strip_order(at));
        for round in places.chunks(CHUNKS_PER_ROUND) {
            control.check()?;
            let first = self.chunks.len();
            control.report(first as f64, places.len() as f64);
            let mut corners = Vec::with_capacity(round.len());
            for &at in round {
                let id = self.chunk_or_new(at)?;
                let own = std::array::from_fn::<_, 16, _>(|block| self.block_corner(id, block));
                self.mark_edited(
                    id,
                    (0..16).filter(|&block| rect.overlaps(block::rect(own[block]))).map(tiles_of).sum(),
                );
                corners.push(own);
            }
            let planes = self.arena.planes_mut()[first * PLANES_PER_CHUNK..].chunks_mut(PLANES_PER_CHUNK);
            let current = self.parity * ODD_PLANE;
            self.config.map(planes.zip(corners).collect(), 16, |(planes, corners)| {
                for (plane, corner) in
                    planes[current..].iter_mut().zip(corners).filter(|(_, corner)| rect.overlaps(block::rect(*corner)))
                {
                    *plane = self.config.kernel.plane_from_block(&make(corner));
                }
            });
        }
        Ok(())
    }
}
