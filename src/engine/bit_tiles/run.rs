//! Cuts a run into batches, and shares each among the threads.

use std::time::Duration;

use rayon::prelude::*;
use web_time::Instant;

use super::Tiles;
use super::batch::Batch;
use super::chunk::ChunkId;
use super::plan::{CACHED_CHUNKS, Islands, LONGEST_BATCH};
use super::ship::PERIOD;
use crate::engine::control::Control;
use crate::engine::error::Result;
use crate::engine::kernel::SharedPlanes;

/// Deep enough to hide the memory's speed, and shallow enough for the wavefront to stay cached.
const UNCACHED_BATCH: u32 = 8;
/// A deeper wavefront would reach into the other threads' share of a small soup.
const CACHED_WAVEFRONT: u32 = 4;
/// So few awake tiles stay cached anyway, and a wavefront would be all bookkeeping.
const SPARSE_TILES: u64 = 3_000;
/// Fewer tile steps than this are done before another thread could wake up.
pub(super) const WORTH_THREADS: u64 = 8_000;

impl Tiles {
    /// Runs at least one batch.
    pub(super) fn run(&mut self, remaining: &mut u128, control: &Control) -> Result<()> {
        let outcome = self.advance_from(remaining, control, false);
        self.land_all_ships().and(outcome)
    }

    fn advance_from(&mut self, remaining: &mut u128, control: &Control, in_pool: bool) -> Result<()> {
        let (is_plane, mut last_batch) = (self.axes.iter().all(|axis| axis.is_infinite()), 0);
        while *remaining > 0 {
            let started = Instant::now();
            if *remaining < PERIOD.into() {
                self.land_all_ships()?;
            } else if is_plane && last_batch >= LONGEST_BATCH / 2 && *remaining >= u128::from(2 * LONGEST_BATCH) {
                self.lift_ships();
            }
            self.land_ships_at_risk(LONGEST_BATCH)?;
            let mut generations = self.batch_length(*remaining, control);
            if self.plan.generations_left < generations.max(self.dense_length_at_most(*remaining)) {
                self.make_plan()?;
                generations = self.batch_length(*remaining, control);
            }
            if self.watched.is_empty() && self.ships.is_empty() {
                self.parity ^= (std::mem::take(remaining) & 1) as usize;
                break;
            }

            let tile_steps = self.plan.awake.max(1) * u64::from(generations);
            let threaded = tile_steps >= WORTH_THREADS && self.config.threads > 1;
            if threaded && !in_pool {
                // Staying inside the pool keeps its threads from dozing off between batches.
                if let Some(pool) = self.config.clone().pool() {
                    return pool.install(|| self.advance_from(remaining, control, true));
                }
            }
            if let Some(dense) = self.plan_dense_batch(*remaining, control) {
                generations = dense.generations;
                if self.run_dense_batch(dense, in_pool, control).is_err() {
                    // One short batch on the tiles gives the board its previous generation again.
                    continue;
                }
            } else {
                self.run_batch(generations, threaded && in_pool);
                self.seconds_per_tile = started.elapsed().as_secs_f64() / (tile_steps + self.fetching()) as f64;
            }
            self.fly_ships(generations);
            *remaining -= u128::from(generations);
            last_batch = generations;
            if control.should_yield() {
                break;
            }
        }
        Ok(())
    }

    /// A batch's trip through memory, in tile steps: if there is one, it costs about a generation.
    pub(super) fn fetching(&self) -> u64 {
        if self.plan.awake > 32 * CACHED_CHUNKS as u64 { self.plan.awake } else { 0 }
    }

    fn batch_length(&self, remaining: u128, control: &Control) -> u32 {
        let (awake, fetching) = (self.plan.awake as f64, self.fetching() as f64);
        let fitting = |time: Duration| ((time.as_secs_f64() / self.seconds_per_tile - fetching) / awake) as u32;
        let (longest, least) =
            if fetching > 0.0 { (UNCACHED_BATCH, fitting(control.patience())) } else { (LONGEST_BATCH, 0) };
        let in_time = control.time_left().map_or(longest, fitting).max(least);
        self.usable_length(in_time.min(longest), remaining)
    }

    /// The number of generations near `wanted` that a batch can have.
    pub(super) fn usable_length(&self, wanted: u32, remaining: u128) -> u32 {
        let unit = if self.ships.is_empty() { 1 } else { PERIOD };
        let length = remaining.min(wanted.max(unit).into()) as u32;
        // Whoever is waiting looks only at generations with the parity of the goal, and must not miss two in a row.
        let is_out_of_step = unit == 1 && remaining % 2 == 1 && length.is_multiple_of(2);
        (length - u32::from(is_out_of_step)) / unit * unit
    }

    #[allow(unsafe_code)]
    pub(super) fn run_batch(&mut self, generations: u32, threaded: bool) {
        if generations > 1 && self.plan.islands.is_none() {
            self.plan.islands = Some(self.find_islands());
        }
        let all_as_one = Islands { small: Vec::new(), large: 0..self.watched.len() };
        let islands = self.plan.islands.as_ref().unwrap_or(&all_as_one);
        let next_parity = self.parity ^ (generations as usize & 1);
        let will_be_counted = self.counted_parity == Some(next_parity) && self.watched.len() > CACHED_CHUNKS;
        let planes = SharedPlanes::new(self.arena.planes_mut());
        let batch = Batch {
            kernel: self.config.kernel,
            stepper: &self.stepper,
            planes,
            chunks: &self.chunks,
            signals: &self.signals,
            parity: self.parity,
            generations,
            populations: will_be_counted.then_some(&self.populations),
            depth: if islands.large.len() > CACHED_CHUNKS { UNCACHED_BATCH } else { CACHED_WAVEFRONT },
        };
        let (watched, large) = (&self.watched, &self.watched[islands.large.clone()]);
        // SAFETY: islands do not touch each other, and each is run once.
        let run_island = |island: &[ChunkId]| unsafe { batch.run_island(island) };
        // SAFETY: the shares of the large islands do not overlap, and touch no small island.
        let run_wavefronts = |share: &[ChunkId]| unsafe { batch.run_wavefronts(share) };

        if threaded {
            let shares = batch.share_out(large, self.config.threads * (1 + large.len() / CACHED_CHUNKS).min(8));
            rayon::join(
                || shares.into_par_iter().with_max_len(1).for_each(run_wavefronts),
                || islands.small.par_iter().with_max_len(4).for_each(|island| run_island(&watched[island.clone()])),
            );
        } else {
            if self.plan.awake < SPARSE_TILES {
                run_island(large)
            } else if large.len() <= CACHED_CHUNKS {
                // SAFETY: there is no other thread.
                (0..generations).for_each(|generation| unsafe { batch.run_generation(large, generation) })
            } else {
                run_wavefronts(large)
            }
            islands.small.iter().for_each(|island| run_island(&watched[island.clone()]));
        }
        if generations > 1 {
            large.iter().for_each(|&id| *self.signals[id as usize].progress.get_mut() = 0);
        }
        self.plan.generations_left -= generations;
        self.parity = next_parity;
    }
}
