//! Changes cells. Every change wakes the tiles around it for both parities.

use hashbrown::HashSet;

use super::arena::PLANES_PER_CHUNK;
use super::chunk::ChunkId;
use super::{CHUNK_SHIFT, Tiles, strip_order};
use crate::engine::block::{self, Block};
use crate::engine::cells::{Blend, Cells};
use crate::engine::control::Control;
use crate::engine::error::Result;
use crate::engine::geometry::{Point, Rect};
use crate::engine::kernel::layout::{ODD_PLANE, block_from_plane, plane_from_block};

impl Tiles {
    pub(super) fn edit_tile(&mut self, id: ChunkId, tile: usize, edit: impl FnOnce(&mut Block)) {
        let index = self.plane_index(id, tile);
        let plane = &mut self.arena.planes_mut()[index];
        let mut cells = block_from_plane(plane);
        edit(&mut cells);
        let edited = plane_from_block(&cells);
        if edited != *plane {
            *plane = edited;
            self.mark_edited(id, tile);
        }
    }

    fn mark_edited(&mut self, id: ChunkId, tile: usize) {
        self.signals[id as usize].mark_edited(tile, self.parity);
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
        block::align(corner, rows, self.origin, |tile, part| {
            let at = Point::new(tile.x >> 2, tile.y >> 2);
            if blend != Blend::Erase || self.index.contains_key(&at) {
                match self.chunk_or_new(at) {
                    Ok(id) => {
                        self.edit_tile(id, ((tile.y & 3) * 4 + (tile.x & 3)) as usize, |cells| blend.apply(cells, part))
                    }
                    Err(error) => outcome = Err(error),
                }
            }
        });
        outcome
    }

    pub(super) fn clear_tiles(&mut self, rect: Rect) {
        for id in self.chunks_in(rect) {
            for tile in 0..16 {
                let corner = self.tile_corner(id, tile);
                if rect.overlaps(block::rect(corner)) {
                    self.edit_tile(id, tile, |cells| Blend::Erase.apply(cells, &block::clipped(corner, cells, rect)));
                }
            }
        }
    }

    /// Fills `rect` of a new grid on all threads. `make` gives the block at a tile's corner.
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
                corners.push(std::array::from_fn::<_, 16, _>(|tile| self.tile_corner(id, tile)));
                for tile in (0..16).filter(|&tile| rect.overlaps(block::rect(corners[corners.len() - 1][tile]))) {
                    self.mark_edited(id, tile);
                }
            }
            let planes = self.arena.planes_mut()[first * PLANES_PER_CHUNK..].chunks_mut(PLANES_PER_CHUNK);
            let current = self.parity * ODD_PLANE;
            self.config.map(planes.zip(corners).collect(), 16, |(planes, corners)| {
                for (plane, corner) in
                    planes[current..].iter_mut().zip(corners).filter(|(_, corner)| rect.overlaps(block::rect(*corner)))
                {
                    *plane = plane_from_block(&make(corner));
                }
            });
        }
        Ok(())
    }
}
