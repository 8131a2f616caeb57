//! Reads cells: counts, blocks and pictures.

use super::arena::PLANES_PER_CHUNK;
use super::chunk::{ChunkId, Populations, blocks_of, position, tiles_of};
use super::{CHUNK_SHIFT, Tiles};
use crate::engine::block::{self, Block};
use crate::engine::geometry::{Point, Rect};
use crate::engine::kernel::layout::{self, ODD_PLANE, Plane};
use crate::engine::raster::{BlockPainter, Raster, shade};

impl Tiles {
    pub(super) fn plane(&self, id: ChunkId, block: usize) -> &Plane {
        &self.arena.planes()[self.plane_index(id, block)]
    }

    fn cells_of(&self, plane: &Plane) -> Block {
        self.config.kernel.block_from_plane(plane)
    }

    /// Counts the blocks that have changed since they were last counted.
    fn recount(&mut self) {
        let (planes, parity) = (self.arena.planes(), self.parity);
        let uncounted = self.signals.iter_mut().map(|signals| std::mem::take(signals.uncounted[parity].get_mut()));
        let stale = uncounted.enumerate().filter(|&(_, uncounted)| uncounted != 0).collect();
        self.config.map(stale, 1024, |(id, uncounted)| {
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

    /// The cells of a block whose next state will differ from their previous one.
    fn changing(&self, id: ChunkId, block: usize) -> Block {
        let (chunk, planes) = (&self.chunks[id as usize], self.arena.planes());
        let halves = (chunk.inside & tiles_of(block)).count_ones() as usize;
        let next = self.stepper.peek(planes, &chunk.map, position(block), halves, self.parity);
        let previous = &planes[self.plane_index(id, block) ^ ODD_PLANE];
        self.cells_of(&layout::combined(&next, previous, |next, previous| next ^ previous))
    }

    fn awake_if(&self, wanted: bool, id: ChunkId) -> u64 {
        if wanted { self.chunks[id as usize].awake(&self.signals, self.parity) } else { 0 }
    }

    pub(super) fn paint_cells(&self, raster: &mut Raster, activity: bool) {
        let (painter, rect, shift) = (BlockPainter::new(raster), raster.rect(), raster.shift);
        let bands = (rect.top..).step_by(64).zip(raster.texels.chunks_mut(raster.width << (block::SHIFT - shift)));
        self.config.map(bands.collect(), 24, |(top, texels)| {
            let row = ((top - self.origin.y) >> block::SHIFT & 3) as usize;
            let chunks = Rect { top, bottom: top + 1, ..rect }.in_squares(self.origin, CHUNK_SHIFT);
            for &id in chunks.points().filter_map(|at| self.index.get(&at)) {
                let awake = self.awake_if(activity, id);
                for block in row * 4..row * 4 + 4 {
                    let (corner, plane) = (self.block_corner(id, block), self.plane(id, block));
                    if rect.contains(corner) && !layout::is_empty(plane) {
                        let changing = (awake & tiles_of(block) != 0).then(|| self.changing(id, block));
                        painter.paint(
                            &mut texels[((corner.x - rect.left) >> shift) as usize..],
                            &self.cells_of(plane),
                            changing.as_ref(),
                        );
                    }
                }
            }
        });
    }

    pub(super) fn paint_populations(&mut self, raster: &mut Raster, activity: bool) {
        self.recount();
        // Live cells, and those of them in blocks with an awake tile.
        let mut counts = vec![[0f32; 2]; raster.texels.len()];
        for id in self.chunks_in(raster.rect()) {
            let awake = self.awake_if(activity, id);
            for (block, population) in self.populations[id as usize].of_blocks(self.parity).into_iter().enumerate() {
                if let Some(index) = raster.index(self.block_corner(id, block)) {
                    counts[index][0] += f32::from(population);
                    counts[index][1] += f32::from(population * u16::from(awake & tiles_of(block) != 0));
                }
            }
        }
        for (texel, [live, awake]) in raster.texels.iter_mut().zip(counts).filter(|(_, [live, _])| *live > 0.0) {
            *texel = [shade(live, raster.shift), ((awake / live).sqrt() * 255.0) as u8];
        }
    }
}
