//! Paints the cells into a raster.

use super::chunk::{ChunkId, blocks_of, tiles_of};
use super::{CHUNK_SHIFT, Tiles};
use crate::engine::block;
use crate::engine::geometry::Rect;
use crate::engine::kernel::layout::{self, Plane};
use crate::engine::raster::{BlockPainter, Raster, Reading};

/// Among more awake blocks than this, pulsars are too few to matter and too slow to pick out.
const MOST_BLOCKS_TO_SIFT: usize = 16_000;

/// Finds the cells of a block that a reading counts as changing.
type Sieve = fn(&Tiles, ChunkId, usize) -> Plane;

impl Tiles {
    fn sieve(&self, rect: Rect, reading: Reading) -> Option<Sieve> {
        let awake_blocks = || self.chunks_in(rect).into_iter().flat_map(|id| blocks_of(self.awake_tiles(id)));
        match reading {
            Reading::Shade | Reading::Live => None,
            Reading::Densities if awake_blocks().nth(MOST_BLOCKS_TO_SIFT).is_none() => Some(Self::burning),
            Reading::Densities => Some(Self::changing),
        }
    }

    pub(super) fn paint_cells(&self, raster: &mut Raster, reading: Reading) {
        let (painter, rect, shift) = (BlockPainter::new(raster, reading), raster.rect(), raster.shift);
        let sieve = self.sieve(rect, reading);
        let bands = (rect.top..).step_by(64).zip(raster.texels.chunks_mut(raster.width << (block::SHIFT - shift)));
        self.config.map_under_lock(bands.collect(), 24, |(top, texels)| {
            let row = ((top - self.origin.y) >> block::SHIFT & 3) as usize;
            let chunks = Rect { top, bottom: top + 1, ..rect }.in_squares(self.origin, CHUNK_SHIFT);
            for &id in chunks.points().filter_map(|at| self.index.get(&at)) {
                let awake = sieve.map_or(0, |_| self.awake_tiles(id));
                for block in row * 4..row * 4 + 4 {
                    let (corner, plane) = (self.block_corner(id, block), self.plane(id, block));
                    if rect.contains(corner) && (awake & tiles_of(block) != 0 || !layout::is_empty(plane)) {
                        let changing =
                            sieve.filter(|_| awake & tiles_of(block) != 0).map(|sieve| sieve(self, id, block));
                        painter.paint(
                            &mut texels[((corner.x - rect.left) >> shift) as usize..],
                            &self.cells_of(plane),
                            changing.map(|changing| self.cells_of(&changing)).as_ref(),
                        );
                    }
                }
            }
        });
    }

    pub(super) fn paint_populations(&mut self, raster: &mut Raster, reading: Reading) {
        self.recount();
        let (chunks, sieve) = (self.chunks_in(raster.rect()), self.sieve(raster.rect(), reading));
        let count_changing = |id: ChunkId| {
            let mut counts = [0; 16];
            let Some(sieve) = sieve else { return counts };
            for block in blocks_of(self.awake_tiles(id)) {
                counts[block] = self.config.kernel.population(&sieve(self, id, block)) as u16;
            }
            counts
        };
        let changing = self.config.map_under_lock(chunks.clone(), 256, count_changing);
        let mut counts = vec![[0f32; 2]; raster.texels.len()];
        for (id, changing) in chunks.into_iter().zip(changing) {
            for (block, live) in self.populations[id as usize].of_blocks(self.parity).into_iter().enumerate() {
                if let Some(index) = raster.index(self.block_corner(id, block)) {
                    counts[index][0] += f32::from(live);
                    counts[index][1] += f32::from(changing[block]);
                }
            }
        }
        raster.fill_from_counts(counts, reading);
    }
}
