//! Chooses between the engines while a pattern runs.
//!
//! The tiles' speed is easy to predict and HashLife's is not, so HashLife is given an allowance: a
//! share of the time that the tiles have taken or would need. Its time is charged against
//! that, and the time that it saves is credited. It keeps the pattern while it is in credit.

use std::time::Duration;

use web_time::Instant;

use super::bit_tiles::LONGEST_BATCH;
use super::config::Engine;
use super::control::Control;
use super::error::{Error, Result};
use super::geometry::Rect;
use super::hashlife::Tree;
use super::hashlife_forecast::{ActivityTrend, Forecast};
use super::setup::Setup;
use super::store::Store;

/// Rough costs, used until there is a measurement.
const SECONDS_TO_STEP_A_BLOCK: f64 = 4e-8;
const SECONDS_TO_CONVERT_A_BLOCK: f64 = 2e-6;
/// What HashLife needs for each doubling of the run, on a tiny pattern that is regular.
const SECONDS_PER_DOUBLING: f64 = 3.5e-5;
/// With a byte for each cell, all of those take about this many times as long.
const COST_OF_BYTES: f64 = 30.0;
/// Over this many generations HashLife beats the tiles on most machines, so it is allowed more time.
const MACHINE_LEARNT: u128 = 3000;

#[derive(Default)]
pub(super) struct EngineChooser {
    /// What the rough costs are multiplied by.
    cost: f64,
    seconds_on_tiles: f64,
    generations_on_tiles: u128,
    /// Of the tiles, with the number of blocks at the time.
    seconds_per_generation: Option<(f64, f64)>,
    /// What HashLife has cost beyond the tiles. Negative while it is ahead.
    seconds_lost: f64,
    forecast: Forecast,
    trend: ActivityTrend,
    /// Raised after each decision, so that deciding costs next to nothing.
    next_trial_at: f64,
    /// The futures from the last trial, which make the next one start warm.
    parked: Option<Tree>,
}

impl EngineChooser {
    pub fn new(setup: &Setup) -> Self {
        Self { cost: if setup.is_life_like() { 1.0 } else { COST_OF_BYTES }, ..Self::default() }
    }

    fn seconds_per_generation(&self, blocks: f64) -> f64 {
        self.seconds_per_generation
            .map_or(blocks * self.cost * SECONDS_TO_STEP_A_BLOCK, |(seconds, then)| seconds * (blocks / then).max(1.0))
    }

    fn allowance(&self, remaining: u128, seconds_per_generation: f64) -> f64 {
        let on_tiles = remaining as f64 * seconds_per_generation;
        let share = match self.forecast {
            Forecast::Regular if remaining >= MACHINE_LEARNT => on_tiles,
            Forecast::Regular => 0.4 * on_tiles,
            Forecast::Tiny => self.cost * SECONDS_PER_DOUBLING * (remaining as f64).log2(),
            Forecast::BurntOut | Forecast::Burning => 0.1 * on_tiles,
        };
        share.max(0.08 * self.seconds_on_tiles) - self.seconds_lost
    }

    /// Makes some progress on one engine, or moves to the other. Tiles that are awake stop after about `longest_stint`
    /// generations, which must be an even number.
    pub fn advance_a_while(
        &mut self,
        store: &mut Box<dyn Store>,
        setup: &Setup,
        (remaining, longest_stint): (&mut u128, u128),
        control: &Control,
    ) -> Result<()> {
        let is_free = setup.config.engine == Engine::Auto && setup.allows_hashlife();
        if is_free && store.engine() == Engine::Tiles && self.hashlife_deserves_a_trial(&**store, *remaining, control) {
            let started = Instant::now();
            if self.move_to_hashlife(store, setup, control).is_err() {
                self.next_trial_at = f64::INFINITY;
            }
            self.seconds_lost += started.elapsed().as_secs_f64();
        }
        match store.engine() {
            Engine::Tiles => self.advance_a_stint(&mut **store, is_free, (remaining, longest_stint), control),
            _ if is_free => self.advance_on_allowance(store, setup, remaining, control),
            _ => store.advance(remaining, control),
        }
    }

    /// Stints on tiles grow with the run, but stay short enough to report progress. Each ends an even
    /// number of generations before the run does.
    fn advance_a_stint(
        &mut self,
        tiles: &mut dyn Store,
        is_free: bool,
        (remaining, longest_stint): (&mut u128, u128),
        control: &Control,
    ) -> Result<()> {
        let (started, before) = (Instant::now(), *remaining);
        let in_a_moment = self.seconds_per_generation.map_or(0, |(seconds, _)| (0.2 / seconds) as u128);
        let wanted = (self.generations_on_tiles.min(in_a_moment) + 1).next_multiple_of(LONGEST_BATCH.into());
        let stint = if tiles.is_asleep() { before } else { before.min(wanted.min(longest_stint) + before % 2) };
        let mut left = stint;
        let outcome = tiles.advance(&mut left, control);
        let (seconds, done) = (started.elapsed().as_secs_f64(), stint - left);
        *remaining -= done;
        self.seconds_on_tiles += seconds;
        self.generations_on_tiles += done;
        if is_free && done > 0 {
            self.trend.note(self.generations_on_tiles, tiles);
        }
        self.seconds_per_generation =
            Some((seconds / done.max(1) as f64, tiles.block_count(Rect::WORLD).max(1) as f64));
        control.report(done as f64, before as f64);
        outcome
    }

    fn hashlife_deserves_a_trial(&mut self, tiles: &dyn Store, remaining: u128, control: &Control) -> bool {
        let blocks = tiles.block_count(Rect::WORLD) as f64;
        let (per_generation, conversion) =
            (self.seconds_per_generation(blocks), blocks * self.cost * SECONDS_TO_CONVERT_A_BLOCK);
        // A caller with a deadline is drawing frames, and cannot wait for a long conversion.
        let would_stall = control.time_left().is_some() && conversion > 0.05;
        if would_stall
            || tiles.is_asleep()
            || self.seconds_on_tiles < self.next_trial_at
            || remaining as f64 * per_generation < 10.0 * conversion
        {
            return false;
        }
        self.forecast = self.trend.forecast(tiles, self.generations_on_tiles, remaining);
        self.next_trial_at = 1.5 * self.seconds_on_tiles + 1e-4;
        self.forecast != Forecast::Burning
            && self.allowance(remaining, per_generation) >= (2.0 * conversion + 1e-4).max(self.seconds_lost)
    }

    fn advance_on_allowance(
        &mut self,
        store: &mut Box<dyn Store>,
        setup: &Setup,
        remaining: &mut u128,
        control: &Control,
    ) -> Result<()> {
        let (started, before) = (Instant::now(), *remaining);
        let blocks = match self.seconds_per_generation {
            Some((_, blocks)) => blocks,
            None => self.refresh_tile_estimate(&**store),
        };
        let per_generation = self.seconds_per_generation(blocks);
        let allowance = self.allowance(before, per_generation).clamp(2e-4, 1e6);
        let outcome = store.advance(remaining, &control.for_at_most(Duration::from_secs_f64(allowance)));
        // Only half of a saving may be gambled away again, and an old one is forgotten.
        let lost = started.elapsed().as_secs_f64() - (before - *remaining) as f64 * per_generation;
        self.seconds_lost = (self.seconds_lost + if lost < 0.0 { lost / 2.0 } else { lost }).max(-1.0);

        let is_full = matches!(outcome, Err(Error::Memory { .. }));
        if is_full || (outcome.is_ok() && self.allowance(before, per_generation) < 0.0) {
            let blocks = self.refresh_tile_estimate(&**store);
            let conversion = blocks * self.cost * SECONDS_TO_CONVERT_A_BLOCK;
            let longest = if control.time_left().is_some() { 0.25 } else { 0.25 + self.seconds_lost };
            // The estimate takes ash for work, so where going back is cheap, the tiles are measured instead.
            let is_behind = conversion < self.seconds_lost.min(longest) / 4.0
                || (self.allowance(before, self.seconds_per_generation(blocks)) < 0.0 && conversion < longest);
            if (is_full || is_behind) && self.move_to_tiles(store, setup, control).is_ok() {
                if is_full {
                    self.next_trial_at = f64::INFINITY;
                }
                return Ok(());
            } else if !is_behind {
                self.seconds_lost = self.seconds_lost.min(-0.05);
            }
        }
        outcome
    }

    /// Scales the tiles' speed to the pattern as it has grown, and returns its number of blocks.
    fn refresh_tile_estimate(&mut self, store: &dyn Store) -> f64 {
        let blocks = store.block_count(Rect::WORLD).max(1) as f64;
        self.seconds_per_generation = Some((self.seconds_per_generation(blocks), blocks));
        blocks
    }

    pub fn move_to_hashlife(&mut self, store: &mut Box<dyn Store>, setup: &Setup, control: &Control) -> Result<()> {
        *store = setup.warm_hashlife(&**store, self.parked.take(), control)?;
        Ok(())
    }

    /// Also compacts a grid that is on tiles already.
    pub fn move_to_tiles(&mut self, store: &mut Box<dyn Store>, setup: &Setup, control: &Control) -> Result<()> {
        let tiles = setup.tiles(&store.content(), store.parity(), control)?;
        if let Some(futures) = std::mem::replace(store, tiles).into_futures() {
            self.parked = Some(futures).filter(|tree| tree.bytes() < setup.config.max_memory / 16);
        }
        Ok(())
    }
}
