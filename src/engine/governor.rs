//! Chooses between the engines while a pattern runs.
//!
//! The tiles' speed is easy to predict and HashLife's is not, so HashLife is given an allowance: a
//! share of the time that the tiles have taken or would need. Its time is charged against
//! that, and the time that it saves is credited. It keeps the pattern while it is in credit.

use std::time::{Duration, Instant};

use super::block;
use super::config::Engine;
use super::control::Control;
use super::error::{Error, Result, afford};
use super::geometry::Rect;
use super::hashlife::{HashLife, Tree};
use super::prospect::{Prospect, Trend};
use super::tiles::LONGEST_BATCH;
use super::universe::{Store, Universe, tiles_for};

/// Rough costs, used until there is a measurement.
const SECONDS_TO_STEP_A_BLOCK: f64 = 4e-8;
const SECONDS_TO_CONVERT_A_BLOCK: f64 = 2e-6;
/// What HashLife needs for each doubling of the run, on a tiny pattern that is regular.
const SECONDS_PER_DOUBLING: f64 = 3.5e-5;
/// Over this many generations HashLife beats the tiles on most machines, so more is staked on it.
const MACHINE_LEARNT: u128 = 3000;

#[derive(Default)]
pub(super) struct Governor {
    seconds_on_tiles: f64,
    generations_on_tiles: u128,
    /// Of the tiles, with the number of blocks at the time.
    seconds_per_generation: Option<(f64, f64)>,
    /// What HashLife has cost beyond the tiles. Negative while it is ahead.
    seconds_lost: f64,
    prospect: Prospect,
    trend: Trend,
    /// Raised after each decision, so that deciding costs next to nothing.
    next_trial_at: f64,
    /// The futures from the last trial, which make the next one start warm.
    parked: Option<Tree>,
}

impl Governor {
    fn seconds_per_generation(&self, blocks: f64) -> f64 {
        self.seconds_per_generation
            .map_or(blocks * SECONDS_TO_STEP_A_BLOCK, |(seconds, then)| seconds * (blocks / then).max(1.0))
    }

    fn allowance(&self, remaining: u128, seconds_per_generation: f64) -> f64 {
        let on_tiles = remaining as f64 * seconds_per_generation;
        let stake = match self.prospect {
            Prospect::Regular if remaining >= MACHINE_LEARNT => on_tiles,
            Prospect::Regular => 0.4 * on_tiles,
            Prospect::Tiny => SECONDS_PER_DOUBLING * (remaining as f64).log2(),
            Prospect::BurntOut | Prospect::Burning => 0.1 * on_tiles,
        };
        stake.max(0.08 * self.seconds_on_tiles) - self.seconds_lost
    }
}

impl Universe {
    /// Makes some progress on one engine, or moves to the other.
    pub(super) fn advance_a_while(&mut self, remaining: &mut u128, control: &Control) -> Result<()> {
        let is_free = self.config.engine == Engine::Auto && self.board.is_plane();
        if is_free && self.engine() == Engine::Tiles && self.hashlife_deserves_a_trial(*remaining, control) {
            let started = Instant::now();
            if self.move_to_hashlife(control).is_err() {
                self.governor.next_trial_at = f64::INFINITY;
            }
            self.governor.seconds_lost += started.elapsed().as_secs_f64();
        }
        let (started, before) = (Instant::now(), *remaining);
        match &mut self.store {
            Store::HashLife(life) if !is_free => life.advance(remaining, control),
            Store::HashLife(_) => self.advance_on_allowance(remaining, control),
            Store::Tiles(tiles) => {
                // Stints grow with the run, but stay short enough to report progress.
                let governor = &mut self.governor;
                let in_a_moment = governor.seconds_per_generation.map_or(0, |(seconds, _)| (0.2 / seconds) as u128);
                let stint = if tiles.is_asleep() {
                    before
                } else {
                    before.min(
                        (governor.generations_on_tiles.min(in_a_moment) + 1).next_multiple_of(LONGEST_BATCH.into()),
                    )
                };
                let mut left = stint;
                let outcome = tiles.advance(&mut left, control);
                *remaining -= stint - left;
                let (seconds, done) = (started.elapsed().as_secs_f64(), stint - left);
                governor.seconds_on_tiles += seconds;
                governor.generations_on_tiles += done;
                if is_free && done > 0 {
                    governor.trend.note(governor.generations_on_tiles, tiles);
                }
                governor.seconds_per_generation =
                    Some((seconds / done.max(1) as f64, tiles.tile_count().max(1) as f64));
                control.report(done as f64, before as f64);
                outcome
            }
        }
    }

    fn hashlife_deserves_a_trial(&mut self, remaining: u128, control: &Control) -> bool {
        let Store::Tiles(tiles) = &self.store else { return false };
        let (governor, blocks) = (&self.governor, tiles.tile_count() as f64);
        let (per_generation, conversion) =
            (governor.seconds_per_generation(blocks), blocks * SECONDS_TO_CONVERT_A_BLOCK);
        // A caller with a deadline is drawing frames, and cannot wait for a long conversion.
        let would_stall = control.time_left().is_some() && conversion > 0.05;
        if would_stall
            || tiles.is_asleep()
            || governor.seconds_on_tiles < governor.next_trial_at
            || remaining as f64 * per_generation < 10.0 * conversion
        {
            return false;
        }
        self.governor.prospect = self.prospect(&governor.trend, governor.generations_on_tiles, remaining);
        let governor = &mut self.governor;
        governor.next_trial_at = 1.5 * governor.seconds_on_tiles + 1e-4;
        governor.prospect != Prospect::Burning
            && governor.allowance(remaining, per_generation) >= (2.0 * conversion + 1e-4).max(governor.seconds_lost)
    }

    fn advance_on_allowance(&mut self, remaining: &mut u128, control: &Control) -> Result<()> {
        let (started, before) = (Instant::now(), *remaining);
        let blocks = match self.governor.seconds_per_generation {
            Some((_, blocks)) => blocks,
            None => self.refresh_tile_estimate(),
        };
        let per_generation = self.governor.seconds_per_generation(blocks);
        let allowance = self.governor.allowance(before, per_generation).clamp(2e-4, 1e6);
        let Store::HashLife(life) = &mut self.store else { return Ok(()) };
        let outcome = life.advance(remaining, &control.for_at_most(Duration::from_secs_f64(allowance)));
        // Only half of a saving may be gambled away again, and an old one is forgotten.
        let lost = started.elapsed().as_secs_f64() - (before - *remaining) as f64 * per_generation;
        self.governor.seconds_lost =
            (self.governor.seconds_lost + if lost < 0.0 { lost / 2.0 } else { lost }).max(-1.0);

        let is_full = matches!(outcome, Err(Error::Memory { .. }));
        if is_full || (outcome.is_ok() && self.governor.allowance(before, per_generation) < 0.0) {
            let blocks = self.refresh_tile_estimate();
            let conversion = blocks * SECONDS_TO_CONVERT_A_BLOCK;
            let longest = if control.time_left().is_some() { 0.25 } else { 0.25 + self.governor.seconds_lost };
            // The estimate takes ash for work, so where going back is cheap, the tiles are measured instead.
            let is_behind = conversion < self.governor.seconds_lost.min(longest) / 4.0
                || (self.governor.allowance(before, self.governor.seconds_per_generation(blocks)) < 0.0
                    && conversion < longest);
            if (is_full || is_behind) && self.move_to_tiles(control).is_ok() {
                if is_full {
                    self.governor.next_trial_at = f64::INFINITY;
                }
                return Ok(());
            } else if !is_behind {
                self.governor.seconds_lost = self.governor.seconds_lost.min(-0.05);
            }
        }
        outcome
    }

    /// Scales the tiles' speed to the pattern as it has grown, and returns its number of blocks.
    fn refresh_tile_estimate(&mut self) -> f64 {
        let blocks = self.block_count(Rect::WORLD).max(1) as f64;
        self.governor.seconds_per_generation = Some((self.governor.seconds_per_generation(blocks), blocks));
        blocks
    }

    pub(super) fn move_to_hashlife(&mut self, control: &Control) -> Result<()> {
        // The cells, a shifted copy and the tree exist side by side for a moment.
        afford(self.block_count(Rect::WORLD) * 4 * size_of::<block::Block>() as u128, self.config.max_memory)?;
        let pattern = self.pattern();
        let mut tree = self.governor.parked.take().unwrap_or_default();
        tree.clear(Rect::WORLD);
        tree.blend(&*pattern.cells(&self.config, control)?, super::cells::Blend::Or);
        self.store =
            Store::HashLife(Box::new(HashLife::new(&self.config, &self.rule, tree, (self.generation & 1) as usize)));
        Ok(())
    }

    /// Also compacts a grid that is on tiles already.
    pub(super) fn move_to_tiles(&mut self, control: &Control) -> Result<()> {
        let mut pattern = self.pattern();
        // In the middle of `advance` the engine is ahead of `self.generation`.
        if let Store::HashLife(life) = &self.store {
            pattern.generation = life.parity as u128;
        }
        let tiles = tiles_for(&pattern, &self.config, control)?;
        if let Store::HashLife(life) = std::mem::replace(&mut self.store, Store::Tiles(Box::new(tiles))) {
            self.governor.parked = Some(life.tree).filter(|tree| tree.bytes() < self.config.max_memory / 16);
        }
        Ok(())
    }
}
