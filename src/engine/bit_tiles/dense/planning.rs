//! Decides whether the next batch is dense, and how long it is.

use std::time::Duration;

use super::packing::{self, Strip};
use super::region::Region;
use super::sweep::ChunkGrid;
use super::workspace::Workspace;
use crate::engine::bit_tiles::plan::{CACHED_CHUNKS, LONGEST_BATCH};
use crate::engine::bit_tiles::{BYTES_PER_CHUNK, Tiles};
use crate::engine::control::Control;
use crate::engine::error::afford;
use crate::engine::geometry::Point;
use crate::engine::kernel::dense::SLOTS;
use crate::engine::kernel::layout::Plane;

/// So many fit into a core's own cache.
const CHUNKS_IN_A_CORE: usize = 64;
/// A shorter batch would not make up for the change of layout.
const SHORTEST_BATCH: u32 = 8;
/// A region that costs less than this on the tiles cannot pay for its margins.
const FEWEST_SLOTS: f64 = 3.0 * SLOTS as f64;
/// Until a dense batch has been timed, it is taken to be this many times as slow as the tiles' speed suggests.
const CAUTION: f64 = 3.0;
/// While the board is in the cache, a batch may outlast a deadline only up to this time, or pictures would jerk.
const LONGEST_CACHED_BATCH: Duration = Duration::from_millis(30);

pub(in crate::engine::bit_tiles) struct DenseBatch {
    pub generations: u32,
    /// Then it has an even number of generations.
    pub(super) is_tentative: bool,
    pub(super) region: Region,
    pub(super) strips: Vec<Strip>,
    pub(super) grid: ChunkGrid,
}

impl Tiles {
    /// How many generations the plan must cover for the sake of a dense batch. It is 0 if there cannot be one.
    pub(in crate::engine::bit_tiles) fn dense_length_at_most(&self, remaining: u128) -> u32 {
        let is_possible = remaining >= SHORTEST_BATCH.into() && self.tile_work(self.plan.awake, 1) > FEWEST_SLOTS;
        if is_possible { remaining.min(LONGEST_BATCH.into()) as u32 } else { 0 }
    }

    /// In the time that one slot takes for a dense generation.
    pub(super) fn tile_work(&self, tiles: u64, generations: u32) -> f64 {
        // Unlike dense rows, tiles go as fast as the cache that holds them.
        let memory = match self.watched.len() {
            ..=CHUNKS_IN_A_CORE => 0.65,
            count if count <= CACHED_CHUNKS => 1.0,
            _ => 1.3,
        };
        tiles as f64 / 2.0 * self.dense_gain * memory * f64::from(generations)
    }

    /// In the same unit.
    pub(super) fn dense_work(&self, strips: &[Strip], generations: u32) -> f64 {
        (packing::cost(strips) * SLOTS as i64) as f64 * f64::from(generations + self.stepper.dense_conversion())
    }

    /// None if the tiles would be faster, or if there is no room for the region's empty chunks.
    pub(in crate::engine::bit_tiles) fn plan_dense_batch(
        &mut self,
        remaining: u128,
        control: &Control,
    ) -> Option<DenseBatch> {
        let longest = self.dense_length_at_most(remaining).min(self.plan.generations_left);
        if self.tile_work(self.plan.awake, 1) <= FEWEST_SLOTS {
            self.workspaces.clear();
        }
        if longest < SHORTEST_BATCH {
            return None;
        }
        let Some(region) = self.busiest_region() else {
            self.workspaces.clear();
            return None;
        };
        let strips = packing::pack(region.whole);
        let (generations, is_tentative) = self.choose_length(&region, &strips, (longest, remaining), control)?;
        let grid = self.make_room(&region, &strips)?;
        Some(DenseBatch { generations, is_tentative, region, strips, grid })
    }

    /// The generations that pay and fit into the time, and whether they are tentative.
    fn choose_length(
        &mut self,
        region: &Region,
        strips: &[Strip],
        (longest, remaining): (u32, u128),
        control: &Control,
    ) -> Option<(u32, bool)> {
        let is_worthwhile = |generations: u32, is_tentative: bool| {
            // Redoing a generation, with its trip through memory, costs as much as two on the tiles.
            let saved = generations.saturating_sub(if is_tentative { 2 } else { 0 });
            generations >= SHORTEST_BATCH
                && self.dense_work(strips, generations) < self.tile_work(region.awake_in_core, saved)
        };
        if !is_worthwhile(longest, false) {
            return None;
        }
        let cautious_guess = CAUTION * self.seconds_per_tile / self.dense_gain;
        let seconds_per_slot = self.seconds_per_slot.unwrap_or(cautious_guess);
        let fitting =
            |time: Duration| self.dense_generations_in(strips, time.as_secs_f64() / seconds_per_slot).min(longest);
        let certain = self.usable_length(self.time_for_dense_batch(control).map_or(longest, fitting), remaining);
        let tentative = fitting(control.tentative_time()).min(self.longest_tentative_batch(region, control));
        let tentative = self.usable_length(tentative & !1, remaining);
        let is_tentative = tentative.is_multiple_of(2) && tentative >= 2 * certain;
        let generations = if is_tentative { tentative } else { certain };
        if !is_worthwhile(generations, is_tentative) {
            // One batch that lost its core for a while must not rule out all later ones.
            self.seconds_per_slot = self.seconds_per_slot.map(|seconds| cautious_guess.clamp(0.95 * seconds, seconds));
            return None;
        }
        Some((generations, is_tentative))
    }

    /// Adds the region's empty chunks, if the budget has room for them and for the workspaces.
    fn make_room(&mut self, region: &Region, strips: &[Strip]) -> Option<ChunkGrid> {
        let chunks = region.whole.in_squares(Point::default(), 2);
        let missing = chunks.points().filter(|at| !self.index.contains_key(at)).count();
        let pieces = strips.iter().flat_map(|strip| &strip.pieces);
        let margins: u128 = pieces.map(|piece| piece.blocks.grown(1).area() - piece.blocks.area()).sum();
        let workspaces = self.most_shares(chunks.area() as usize) * size_of::<Workspace>();
        let of_chunks = (self.index.len() + missing) as u128 * u128::from(BYTES_PER_CHUNK);
        afford(of_chunks + workspaces as u128 + margins * size_of::<Plane>() as u128, self.config.max_memory).ok()?;
        self.reserve(missing as u128).ok()?;
        let ids = chunks.points().map(|at| self.chunk_or_new(at).ok()).collect::<Option<_>>()?;
        Some(ChunkGrid { chunks, ids })
    }

    /// For one that cannot be given up. None if there is no limit.
    fn time_for_dense_batch(&self, control: &Control) -> Option<Duration> {
        let patience =
            if self.fetching() > 0 { control.patience() } else { control.patience().min(LONGEST_CACHED_BATCH) };
        Some(control.time_left()?.max(patience))
    }

    /// The tiles around the core cannot be interrupted, so they get half of the caller's patience.
    fn longest_tentative_batch(&self, region: &Region, control: &Control) -> u32 {
        let around = self.plan.awake.saturating_sub(region.awake_in_core).max(1) as f64 * self.seconds_per_tile;
        if self.fetching() > 0 { (control.patience().as_secs_f64() / 2.0 / around) as u32 } else { 0 }
    }

    /// The reverse of [`Self::dense_work`].
    fn dense_generations_in(&self, strips: &[Strip], work: f64) -> u32 {
        let for_none = self.dense_work(strips, 0);
        ((work - for_none) / (self.dense_work(strips, 1) - for_none)) as u32
    }
}
