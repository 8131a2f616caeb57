//! Steps the busiest region densely for one batch, and the tiles around it as usual.
//!
//! The region has a *core* and, where the board goes on, a *rim* of one block around that. Both are stepped densely.
//! Everything outside the core is also stepped as tiles, while the core stands still. That spoils the rim from within,
//! but in one batch not as far as its outer edge, and the dense result then replaces it.
//!
//! A batch leaves both generations just as the tiles would have, and wakes at least the same tiles. So any batch may
//! be dense or not, and nothing else knows of this. All rectangles here are in blocks from the grid's origin.
//!
//! On a huge board, a batch that is long enough to pay would keep a player waiting. Such a batch is *tentative*: it
//! does not overwrite the generation that it starts from, so it can be given up at any moment. Its last generation
//! has no room until then, and is made again from the one before.

mod edges;
mod margins;
mod packing;
mod planning;
mod region;
mod sweep;
#[cfg(test)]
mod tests;
mod workspace;

use web_time::Instant;

use self::planning::DenseBatch;
use self::region::Region;
use self::sweep::Sweep;
pub(super) use self::workspace::Workspace;
use super::Tiles;
use super::arena::PLANES_PER_CHUNK;
use super::chunk::{ChunkId, RESTING, blocks_of};
use super::plan::CACHED_CHUNKS;
use super::run::WORTH_THREADS;
use crate::engine::control::Control;
use crate::engine::error::Result;
use crate::engine::kernel::SharedPlanes;
use crate::engine::kernel::layout::{Awake, ODD_PLANE};

/// How many pieces of work `Config::map` must be given to share them out.
fn fewest_for_threads(threaded: bool) -> usize {
    if threaded { 2 } else { usize::MAX }
}

impl Tiles {
    /// Of a region with so many chunks. More shares than threads even out a core that has other work too.
    fn most_shares(&self, chunks: usize) -> usize {
        self.config.threads * (1 + chunks / CACHED_CHUNKS).min(8)
    }

    /// Fails only if the batch is tentative and is interrupted. The board then has its cells, but not their past.
    pub(super) fn run_dense_batch(&mut self, mut batch: DenseBatch, threaded: bool, control: &Control) -> Result<()> {
        let (started, work) = (Instant::now(), self.dense_work(&batch.strips, batch.generations));
        let last_parity = self.parity ^ (batch.generations as usize & 1);
        let counts = self.counted_parity == Some(last_parity) && batch.grid.ids.len() > CACHED_CHUNKS;
        let swept = self.sweep(&mut batch, counts, threaded, control);
        let (region, chunks) = (&batch.region, &batch.grid.ids);
        if swept.is_err() {
            for &id in chunks {
                self.mark_edited(id, self.chunks[id as usize].tiles_within(region.core));
            }
            return swept;
        }

        self.step_tiles_around(region, chunks, batch.generations, threaded);
        self.store_rim_and_wake_tiles();
        if batch.is_tentative {
            self.redo_last_generation(region, chunks, counts, threaded);
        }
        for &id in chunks {
            let (chunk, signals) = (&self.chunks[id as usize], &mut self.signals[id as usize]);
            let (tiles, is_counted) =
                (chunk.tiles_within(region.whole), chunk.tiles_within(region.core) == chunk.inside);
            *signals.wake_again.get_mut() = 0;
            *signals.uncounted[1 - self.parity].get_mut() |= tiles;
            let uncounted = signals.uncounted[self.parity].get_mut();
            *uncounted = if counts && is_counted { *uncounted & !tiles } else { *uncounted | tiles };
        }
        self.seconds_per_slot = Some(started.elapsed().as_secs_f64() / work);
        Ok(())
    }

    /// Steps the whole region. The core goes to the grid, and the rest of the results stay in the workspaces.
    #[allow(unsafe_code)]
    fn sweep(&mut self, batch: &mut DenseBatch, counts: bool, threaded: bool, control: &Control) -> Result<()> {
        let shares = if threaded { self.most_shares(batch.grid.ids.len()) } else { 1 };
        let shares = packing::share_out(std::mem::take(&mut batch.strips), shares);
        let (worth_threads, in_place) = (fewest_for_threads(threaded), self.read_in_place(batch.region.whole));
        let mut workspaces = std::mem::take(&mut self.workspaces);
        workspaces.resize_with(shares.len(), Workspace::new);
        self.config.map(shares.iter().zip(&mut workspaces).collect(), worth_threads, |(strips, workspace)| {
            self.copy_margins(strips, in_place, &mut workspace.margins);
        });

        let sweep = Sweep {
            kernel: self.config.kernel,
            stepper: &self.stepper,
            planes: SharedPlanes::new(self.arena.planes_mut()),
            grid: &batch.grid,
            chunks: &self.chunks,
            region: &batch.region,
            populations: counts.then_some(&self.populations),
            axes: self.axes,
            in_place,
            parity: self.parity,
            generations: batch.generations as usize,
            interrupter: batch.is_tentative.then_some(control),
        };
        let work = shares.iter().zip(&mut workspaces).collect();
        // SAFETY: the strips divide the region among them, and each is run once. A strip reads its neighbours only in
        // the margins that were copied above.
        let outcomes =
            self.config.map(work, worth_threads, |(strips, workspace)| unsafe { sweep.run(strips, workspace) });
        self.workspaces = workspaces;
        outcomes.into_iter().collect()
    }

    fn store_rim_and_wake_tiles(&mut self) {
        let planes = self.arena.planes_mut();
        for workspace in &self.workspaces {
            for &(even, both) in &workspace.rim {
                [planes[even], planes[even + ODD_PLANE]] = both;
            }
            for &(id, tiles) in &workspace.woken {
                *self.signals[id as usize].wake[self.parity].get_mut() |= tiles;
            }
        }
    }

    /// Makes the core's current generation from its previous one, as tiles. The sweep has told which are changing.
    #[allow(unsafe_code)]
    fn redo_last_generation(&mut self, region: &Region, chunks: &[ChunkId], counts: bool, threaded: bool) {
        let (planes, parity) = (SharedPlanes::new(self.arena.planes_mut()), self.parity);
        let core_of = |id: ChunkId| {
            let chunk = &self.chunks[id as usize];
            Awake { map: &chunk.map, tiles: chunk.tiles_within(region.core) }
        };
        self.config.map(chunks.chunks(CACHED_CHUNKS).collect(), fewest_for_threads(threaded), |share| {
            for (place, &id) in share.iter().enumerate().filter(|&(_, &id)| core_of(id).tiles != 0) {
                // SAFETY: each chunk is in one share. All read the previous planes, and write only their own current ones.
                unsafe {
                    self.stepper.step_chunk(planes, core_of(id), share.get(place + 1).copied().map(core_of), 1 - parity)
                };
                for block in blocks_of(core_of(id).tiles).filter(|_| counts) {
                    // SAFETY: this thread has just written the plane, and no other touches it.
                    let plane = unsafe { planes.get(id as usize * PLANES_PER_CHUNK + parity * ODD_PLANE + block) };
                    self.populations[id as usize].set(parity, block, self.config.kernel.population(plane));
                }
            }
        });
    }

    /// Runs the batch on all tiles but those of the core. Afterwards, all of `chunks` are watched.
    fn step_tiles_around(&mut self, region: &Region, chunks: &[ChunkId], generations: u32, threaded: bool) {
        // Tiles that are not inside the board are never stepped, so the core is taken off the board for this batch.
        let insides: Vec<u64> = chunks.iter().map(|&id| self.chunks[id as usize].inside).collect();
        for &id in chunks {
            let (chunk, signals) = (&mut self.chunks[id as usize], &mut self.signals[id as usize]);
            chunk.inside &= !chunk.tiles_within(region.core);
            if chunk.inside == 0 {
                (signals.wake, signals.progress) = (Default::default(), RESTING.into());
            }
        }
        self.watched.retain(|&id| *self.signals[id as usize].progress.get_mut() != RESTING);
        (self.plan.awake, self.plan.islands) = (self.plan.awake.saturating_sub(region.awake_in_core), None);
        self.run_batch(generations, threaded && self.plan.awake * u64::from(generations) >= WORTH_THREADS);
        for (&id, inside) in chunks.iter().zip(insides) {
            self.chunks[id as usize].inside = inside;
            self.watch(id);
        }
        self.plan.generations_left = 0;
    }
}
