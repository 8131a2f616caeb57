//! Reads cells: counts, blocks and pictures.

use hashbrown::HashSet;

use super::arena::PLANES_PER_CHUNK;
use super::chunk::{ChunkId, Populations, VOID, position, tile_at};
use super::{CHUNK_SHIFT, Tiles};
use crate::engine::block::{self, Block, bits};
use crate::engine::cells::{Blend, Cells};
use crate::engine::geometry::{Point, Rect};
use crate::engine::kernel::layout::{ODD_PLANE, Plane, block_from_plane};
use crate::engine::raster::{BlockPainter, Raster, shade};

impl Tiles {
    fn plane(&self, id: ChunkId, tile: usize) -> &Plane {
        &self.arena.planes()[self.plane_index(id, tile)]
    }

    /// Counts the tiles that have changed since they were last counted.
    fn recount(&mut self) {
        let (planes, parity) = (self.arena.planes(), self.parity);
        let uncounted = self.signals.iter_mut().map(|signals| std::mem::take(signals.uncounted[parity].get_mut()));
        let stale = uncounted.enumerate().filter(|&(_, uncounted)| uncounted != 0).collect();
        self.config.map(stale, 1024, |(id, uncounted)| {
            for tile in bits(uncounted).map(tile_at) {
                let plane = &planes[id * PLANES_PER_CHUNK + parity * ODD_PLANE + tile];
                self.populations[id].set(parity, tile, self.stepper.population(plane));
            }
        });
    }

    pub(super) fn count(&mut self) -> u128 {
        self.recount();
        let of_chunk =
            |populations: &Populations| populations.of_tiles(self.parity).into_iter().map(u64::from).sum::<u64>();
        self.populations.iter().map(of_chunk).sum::<u64>().into()
    }

    /// The corner and population of each tile that has cells.
    pub(super) fn tile_tallies(&mut self) -> Vec<(Point, u64)> {
        self.recount();
        let mut tallies = Vec::new();
        for id in self.chunks_in(Rect::WORLD) {
            let populations = self.populations[id as usize].of_tiles(self.parity).into_iter().enumerate();
            let occupied = populations.filter(|&(_, population)| population != 0);
            tallies.extend(occupied.map(|(tile, population)| (self.tile_corner(id, tile), population.into())));
        }
        tallies
    }

    pub(super) fn find_bounds(&self) -> Option<Rect> {
        let mut bounds: Option<Rect> = None;
        for id in self.chunks_in(Rect::WORLD) {
            for tile in 0..16 {
                let corner = self.tile_corner(id, tile);
                if !bounds.is_some_and(|bounds| bounds.covers(block::rect(corner)))
                    && let Some(found) = block::bounds(corner, &block_from_plane(self.plane(id, tile)))
                {
                    bounds = Some(bounds.map_or(found, |bounds| bounds.union(found)));
                }
            }
        }
        bounds
    }

    /// Visits each tile that has cells and overlaps `rect`, until `visit` fails.
    pub(super) fn try_each_block<E>(
        &self,
        rect: Rect,
        mut visit: impl FnMut(Point, &Block) -> Result<(), E>,
    ) -> Result<(), E> {
        for id in self.chunks_in(rect) {
            for tile in 0..16 {
                let (corner, plane) = (self.tile_corner(id, tile), self.plane(id, tile));
                if rect.overlaps(block::rect(corner)) && !block::is_empty(plane) {
                    visit(corner, &block_from_plane(plane))?;
                }
            }
        }
        Ok(())
    }

    /// The cells of a tile whose next state will differ from their previous one.
    fn changing(&self, id: ChunkId, tile: usize) -> Block {
        let (map, planes) = (&self.chunks[id as usize].map, self.arena.planes());
        let tiles = map.around(position(tile));
        let next = self.stepper.step_tile(
            tiles.map(|tile| &planes[tile + self.parity * ODD_PLANE]),
            map.extent(position(tile)),
            self.parity,
        );
        let previous = &planes[tiles[4] + (1 - self.parity) * ODD_PLANE];
        block_from_plane(&std::array::from_fn(|word| next[word] ^ previous[word]))
    }

    pub(super) fn add_changing_tiles(&self, cells: &mut Cells) {
        // Waking reaches one chunk beyond those that are watched.
        let near: HashSet<ChunkId> =
            self.watched.iter().flat_map(|&id| self.chunks[id as usize].links).filter(|&id| id != VOID).collect();
        for id in near {
            for tile in bits(self.awake_if(true, id)).map(tile_at) {
                cells.blend_block(self.tile_corner(id, tile), &self.changing(id, tile), Blend::Or);
            }
        }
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
                for tile in row * 4..row * 4 + 4 {
                    let (corner, plane) = (self.tile_corner(id, tile), self.plane(id, tile));
                    if rect.contains(corner) && !block::is_empty(plane) {
                        let changing = (awake >> position(tile) & 1 != 0).then(|| self.changing(id, tile));
                        painter.paint(
                            &mut texels[((corner.x - rect.left) >> shift) as usize..],
                            &block_from_plane(plane),
                            changing.as_ref(),
                        );
                    }
                }
            }
        });
    }

    pub(super) fn paint_populations(&mut self, raster: &mut Raster, activity: bool) {
        self.recount();
        // Live cells, and those of them in awake tiles.
        let mut counts = vec![[0f32; 2]; raster.texels.len()];
        for id in self.chunks_in(raster.rect()) {
            let awake = self.awake_if(activity, id);
            for (tile, population) in self.populations[id as usize].of_tiles(self.parity).into_iter().enumerate() {
                if let Some(index) = raster.index(self.tile_corner(id, tile)) {
                    counts[index][0] += f32::from(population);
                    counts[index][1] += f32::from(population * (awake >> position(tile) & 1) as u16);
                }
            }
        }
        for (texel, [live, awake]) in raster.texels.iter_mut().zip(counts).filter(|(_, [live, _])| *live > 0.0) {
            *texel = [shade(live, raster.shift), ((awake / live).sqrt() * 255.0) as u8];
        }
    }
}
