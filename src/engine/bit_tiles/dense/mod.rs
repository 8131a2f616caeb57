//! Steps the busiest region densely for one batch, and the tiles around it as usual.
//!
//! The region has a *core* and, where the board goes on, a *rim* of one block around that. Both are stepped densely.
//! Everything outside the core is also stepped as tiles, while the core stands still. That spoils the rim from within,
//! but in one batch not as far as its outer edge, and the dense result then replaces it.
//!
//! A batch leaves both generations and the tiles that are awake just as the tiles would have. So any batch may be
//! dense or not, and nothing else knows of this. All rectangles here are in blocks from the grid's origin.

mod margins;
mod packing;
mod region;
mod sweep;
#[cfg(test)]
mod tests;

use std::time::Duration;

use web_time::Instant;

use self::packing::Strip;
use self::region::Region;
pub(super) use self::sweep::Workspace;
use self::sweep::{ChunkGrid, Sweep};
use super::Tiles;
use super::chunk::{ChunkId, RESTING};
use super::plan::{CACHED_CHUNKS, LONGEST_BATCH};
use super::run::WORTH_THREADS;
use crate::engine::control::Control;
use crate::engine::geometry::Point;
use crate::engine::kernel::SharedPlanes;
use crate::engine::kernel::dense::SLOTS;

/// So many fit into a core's own cache.
const CHUNKS_IN_A_CORE: usize = 64;
/// A shorter batch would not make up for the change of layout.
const SHORTEST_BATCH: u32 = 8;
/// While the board is in the cache, a batch may outlast a deadline only up to this time, or pictures would jerk.
const LONGEST_CACHED_BATCH: Duration = Duration::from_millis(30);

pub(super) struct DenseBatch {
    pub generations: u32,
    region: Region,
    strips: Vec<Strip>,
    grid: ChunkGrid,
}

impl Tiles {
    /// How many generations the plan must cover for the sake of a dense batch. It is 0 if there cannot be one.
    pub(super) fn dense_length_at_most(&self, remaining: u128) -> u32 {
        let fewest_slots = 3.0 * SLOTS as f64;
        let is_possible = remaining >= SHORTEST_BATCH.into() && self.tile_work(self.plan.awake, 1) > fewest_slots;
        if is_possible { remaining.min(LONGEST_BATCH.into()) as u32 } else { 0 }
    }

    /// In the time that one slot takes for a dense generation.
    fn tile_work(&self, tiles: u64, generations: u32) -> f64 {
        // Unlike dense rows, tiles go as fast as the cache that holds them.
        let memory = match self.watched.len() {
            ..=CHUNKS_IN_A_CORE => 0.65,
            count if count <= CACHED_CHUNKS => 1.0,
            _ => 1.3,
        };
        tiles as f64 / 2.0 * self.dense_gain * memory * f64::from(generations)
    }

    /// In the same unit.
    fn dense_work(&self, strips: &[Strip], generations: u32) -> f64 {
        (packing::cost(strips) * SLOTS as i64) as f64 * f64::from(generations + self.stepper.dense_conversion())
    }

    /// None if the tiles would be faster, or if there is no room for the region's empty chunks.
    pub(super) fn plan_dense_batch(&mut self, remaining: u128, control: &Control) -> Option<DenseBatch> {
        let longest = self.dense_length_at_most(remaining).min(self.plan.generations_left);
        if longest < SHORTEST_BATCH {
            return None;
        }
        let Some(region) = self.busiest_region() else {
            self.workspaces.clear();
            return None;
        };
        let strips = packing::pack(region.whole);
        let is_worthwhile = |generations: u32| {
            generations >= SHORTEST_BATCH
                && self.dense_work(&strips, generations) < self.tile_work(region.awake_in_core, generations)
        };
        if !is_worthwhile(longest) {
            return None;
        }
        // Until a batch has been timed, this is a cautious guess.
        let seconds_per_slot = self.seconds_per_slot.unwrap_or(3.0 * self.seconds_per_tile / self.dense_gain);
        let in_time = self.generations_in_time(&strips, seconds_per_slot, control);
        let generations = self.usable_length(in_time.min(longest), remaining);
        if !is_worthwhile(generations) {
            // One batch that lost its core for a while must not rule out all later ones.
            self.seconds_per_slot = Some(0.95 * seconds_per_slot);
            return None;
        }
        let chunks = region.whole.in_squares(Point::default(), 2);
        let missing = chunks.points().filter(|at| !self.index.contains_key(at)).count();
        self.reserve(missing as u128).ok()?;
        let ids = chunks.points().map(|at| self.chunk_or_new(at).ok()).collect::<Option<_>>()?;
        Some(DenseBatch { generations, region, strips, grid: ChunkGrid { chunks, ids } })
    }

    fn generations_in_time(&self, strips: &[Strip], seconds_per_slot: f64, control: &Control) -> u32 {
        let Some(time_left) = control.time_left() else { return LONGEST_BATCH };
        let patience =
            if self.fetching() > 0 { control.patience() } else { control.patience().min(LONGEST_CACHED_BATCH) };
        let (work, for_none) = (time_left.max(patience).as_secs_f64() / seconds_per_slot, self.dense_work(strips, 0));
        ((work - for_none) / (self.dense_work(strips, 1) - for_none)) as u32
    }

    #[allow(unsafe_code)]
    pub(super) fn run_dense_batch(
        &mut self,
        DenseBatch { generations, region, strips, grid }: DenseBatch,
        threaded: bool,
    ) {
        let (started, work, parity) = (Instant::now(), self.dense_work(&strips, generations), self.parity);
        // More shares than threads even out a core that has other work too.
        let shares = if threaded { self.config.threads * (1 + grid.ids.len() / CACHED_CHUNKS).min(8) } else { 1 };
        let worth_threads = if threaded { 2 } else { usize::MAX };
        let (shares, in_place) = (packing::share_out(strips, shares), self.read_in_place(region.core));
        let mut workspaces = std::mem::take(&mut self.workspaces);
        workspaces.resize_with(shares.len(), Workspace::new);
        self.config.map(shares.iter().zip(&mut workspaces).collect(), worth_threads, |(strips, workspace)| {
            self.copy_margins(strips, in_place, &mut workspace.margins);
        });

        self.step_tiles_around(&region, &grid.ids, generations, threaded);
        let counts = self.counted_parity == Some(self.parity) && grid.ids.len() > CACHED_CHUNKS;
        for &id in &grid.ids {
            let (tiles, signals) =
                (self.chunks[id as usize].tiles_within(region.whole), &mut self.signals[id as usize]);
            *signals.wake_again.get_mut() = 0;
            *signals.uncounted[1 - self.parity].get_mut() |= tiles;
            let uncounted = signals.uncounted[self.parity].get_mut();
            *uncounted = if counts { *uncounted & !tiles } else { *uncounted | tiles };
        }

        let sweep = Sweep {
            kernel: self.config.kernel,
            stepper: &self.stepper,
            planes: SharedPlanes::new(self.arena.planes_mut()),
            grid: &grid,
            chunks: &self.chunks,
            signals: &self.signals,
            populations: counts.then_some(&self.populations),
            axes: self.axes,
            in_place,
            parity,
            generations: generations as usize,
        };
        self.config.map(shares.iter().zip(&mut workspaces).collect(), worth_threads, |(strips, workspace)| {
            // SAFETY: the strips divide the region among them, and each is run once.
            unsafe { sweep.run(strips, workspace) }
        });
        self.workspaces = workspaces;
        self.seconds_per_slot = Some(started.elapsed().as_secs_f64() / work);
    }

    /// Runs the batch on all tiles but those of the core. Afterwards, all of `chunks` are watched.
    fn step_tiles_around(&mut self, region: &Region, chunks: &[ChunkId], generations: u32, threaded: bool) {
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
