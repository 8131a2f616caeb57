//! Reads cells: counts, bounds and blocks.

use super::Tiles;
use super::arena::PLANES_PER_CHUNK;
use super::chunk::{ChunkId, Populations, blocks_of};
use crate::engine::block::{self, Block};
use crate::engine::geometry::{Point, Rect};
use crate::engine::kernel::layout::{self, ODD_PLANE, Plane};

impl Tiles {
    pub(super) fn plane(&self, id: ChunkId, block: usize) -> &Plane {
        &self.arena.planes()[self.plane_index(id, block)]
    }

    pub(super) fn cells_of(&self, plane: &Plane) -> Block {
        self.config.kernel.block_from_plane(plane)
    }

    /// Counts the blocks that have changed since they were last counted.
    pub(super) fn recount(&mut self) {
        let (planes, parity) = (self.arena.planes(), self.parity);
        let uncounted = self.signals.iter_mut().map(|signals| std::mem::take(signals.uncounted[parity].get_mut()));
        let stale = uncounted.enumerate().filter(|&(_, uncounted)| uncounted != 0).collect();
        self.config.map_under_lock(stale, 1024, |(id, uncounted)| {
            for block in blocks_of(uncounted) {
                let plane = &planes[id * PLANES_PER_CHUNK + parity * ODD_PLANE + block];
                self.populations[id].set(parity, block, self.config.kernel.population(plane));
            }
        });
    }

    pub(super) fn count(&mut self) -> u128 {
        self.recount();
        let of_chunk =
            |populations: &Populations| populations.of_blocks(self.parity).into_iter().map(u64::from).sum::<u64>();
        self.populations.iter().map(of_chunk).sum::<u64>().into()
    }

    /// The corner and population of each block that has cells.
    pub(super) fn block_tallies(&mut self) -> Vec<(Point, u64)> {
        self.recount();
        let mut tallies = Vec::new();
        for id in self.chunks_in(Rect::WORLD) {
            let populations = self.populations[id as usize].of_blocks(self.parity).into_iter().enumerate();
            let occupied = populations.filter(|&(_, population)| population != 0);
            tallies.extend(occupied.map(|(block, population)| (self.block_corner(id, block), population.into())));
        }
        tallies
    }

    pub(super) fn find_bounds(&self) -> Option<Rect> {
        let mut bounds: Option<Rect> = None;
        for id in self.chunks_in(Rect::WORLD) {
            for block in 0..16 {
                let corner = self.block_corner(id, block);
                if !bounds.is_some_and(|bounds| bounds.covers(block::rect(corner)))
                    && !layout::is_empty(self.plane(id, block))
                    && let Some(found) = block::bounds(corner, &self.cells_of(self.plane(id, block)))
                {
                    bounds = Some(bounds.map_or(found, |bounds| bounds.union(found)));
                }
            }
        }
        bounds
    }

    /// Visits each block that has cells and overlaps `rect`, until `visit` fails.
    pub(super) fn try_each_block<E>(
        &self,
        rect: Rect,
        mut visit: impl FnMut(Point, &Block) -> Result<(), E>,
    ) -> Result<(), E> {
        for id in self.chunks_in(rect) {
            for block in 0..16 {
                let (corner, plane) = (self.block_corner(id, block), self.plane(id, block));
                if rect.overlaps(block::rect(corner)) && !layout::is_empty(plane) {
                    visit(corner, &self.cells_of(plane))?;
                }
            }
        }
        Ok(())
    }
}
