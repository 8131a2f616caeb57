//! Tells when only still lifes, oscillators and spaceships in flight are left, from the population.

use serde::{Deserialize, Serialize};

use crate::engine::error::Result;
use crate::engine::{Control, Universe};

/// A multiple of the periods of all common objects.
pub(crate) const SAMPLE_EVERY: u128 = 120;
/// Longer periods, such as 14 and 46, show as a cycle of up to this many samples.
const LONGEST_CYCLE: usize = 23;
/// The two switch engines of Life take 48 samples to repeat together, and Noah's ark takes 56.
const LONGEST_CYCLE_OF_GROWTH: usize = 128;
const QUIET_SAMPLES: usize = 5;
/// Time enough for whatever grows to get clear of the rest, and of its likes.
const GROWING_SAMPLES: usize = 40;

/// The commands that run a board until it has settled give up after so many generations.
const USUAL_GENERATIONS: u128 = 100_000;
/// They also give up on a pattern that explodes, at this many times its first population.
const USUAL_GROWTH: u128 = 64;
/// Small patterns may always grow to this population.
const FREE_GROWTH: u128 = 1_000_000;

/// When a population began to repeat, as far as samples can tell.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(crate) struct Settled {
    /// The first sample from which the population repeats, of those that are [`SAMPLE_EVERY`] apart.
    pub generation: u128,
    /// A multiple of the population's period.
    pub period: u128,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Fate {
    Settled(Settled),
    /// The population rises by the same amount in every period.
    Growing,
    /// It was still changing at a cap.
    Unknown,
}

/// A board's population at regular times.
#[derive(Default)]
pub(crate) struct Trend {
    populations: Vec<u128>,
    /// For each length of a cycle: how many of the last samples repeat an earlier one by that length.
    streaks: [usize; LONGEST_CYCLE],
}

impl Trend {
    pub fn clear(&mut self) {
        self.populations.clear();
        self.streaks.fill(0);
    }

    pub fn push(&mut self, population: u128) {
        for (streak, &earlier) in self.streaks.iter_mut().zip(self.populations.iter().rev()) {
            *streak = (*streak + 1) * usize::from(earlier == population);
        }
        self.populations.push(population);
    }

    /// How many times in a row the population has not changed.
    pub fn steady_samples(&self) -> usize {
        self.streaks[0]
    }

    /// If a whole cycle has come round, and `quiet` more samples have kept to it. The samples were
    /// taken `stride` generations apart, from generation `start`.
    pub fn settled(&self, quiet: usize, start: u128, stride: u128) -> Option<Settled> {
        let (cycle, streak) = (1..).zip(self.streaks).find(|&(cycle, streak)| streak >= quiet + cycle)?;
        let (start_of_cycle, apart) =
            (self.populations.len() - streak - cycle, (SAMPLE_EVERY / stride).max(1) as usize);
        let keeps_to_cycle = |sample: usize| {
            let later = sample + (start_of_cycle - sample).next_multiple_of(cycle);
            self.populations[sample] == self.populations[later]
        };
        // Samples in between make no difference, so that the answer does not depend on the stride.
        let mut first = start_of_cycle.next_multiple_of(apart);
        while first > 0 && keeps_to_cycle(first - apart) {
            first -= apart;
        }
        Some(Settled { generation: start + first as u128 * stride, period: cycle as u128 * SAMPLE_EVERY.max(stride) })
    }

    pub fn population(&self, sample: u128) -> u128 {
        self.populations[sample as usize]
    }

    fn is_growing(&self) -> bool {
        (1..=LONGEST_CYCLE_OF_GROWTH).any(|cycle| {
            let samples = GROWING_SAMPLES.max(self.populations.len() / 4) + 2 * cycle;
            let Some(start) = self.populations.len().checked_sub(samples) else { return false };
            let mut gains =
                self.populations[start..].windows(cycle + 1).map(|part| part[cycle].saturating_sub(part[0]));
            gains.next().is_some_and(|first| first > 0 && gains.all(|gain| gain == first))
        })
    }
}

/// The test of whether a board has settled. Its answer depends on the cells alone, not on the engine.
pub(crate) struct Settler {
    trend: Trend,
    /// Under a rule table, of the cells in state 1: signals on wires change no population.
    signals: Option<Trend>,
    start: u128,
    /// The generations from one sample to the next.
    stride: u128,
    most_generations: u128,
    most_cells: u128,
    /// In samples: a glider may have far to fly before it hits something.
    crossing: usize,
    looks_for_growth: bool,
}

impl Settler {
    pub fn new(universe: &Universe, stride: u128, most_generations: u128, most_cells: u128) -> Self {
        let (mut trend, side) =
            (Trend::default(), universe.bounds().map_or(0, |bounds| bounds.width().max(bounds.height())));
        trend.push(universe.live_population());
        let crossing = (4 * side.min(600) as u128 / stride) as usize;
        let looks_for_growth = universe.board().is_plane();
        let mut signals = universe.rule().is_table().then(Trend::default);
        signals.iter_mut().for_each(|signals| signals.push(universe.count_states(|state| state == 1)));
        Self {
            trend,
            signals,
            start: universe.generation(),
            stride,
            most_generations,
            most_cells,
            crossing,
            looks_for_growth,
        }
    }

    /// A stride longer than [`SAMPLE_EVERY`] gets as many samples as that does.
    pub fn with_usual_caps(universe: &Universe, stride: u128) -> Self {
        let most_cells = universe.live_population().saturating_mul(USUAL_GROWTH).max(FREE_GROWTH);
        Self::new(universe, stride, USUAL_GENERATIONS.saturating_mul(stride) / SAMPLE_EVERY, most_cells)
    }

    pub fn stride(&self) -> u128 {
        self.stride
    }

    /// Runs the board until its fate is clear.
    /// After [`Fate::Growing`] it can be called again, and then runs on to a cap.
    pub fn run(&mut self, universe: &mut Universe, control: &Control) -> Result<Fate> {
        Ok(self.run_for(u128::MAX, universe, control)?.unwrap_or(Fate::Unknown))
    }

    /// The same, but returns None after so many generations.
    pub fn run_for(&mut self, generations: u128, universe: &mut Universe, control: &Control) -> Result<Option<Fate>> {
        let end = universe.generation().saturating_add(generations);
        while universe.generation() < end {
            control.report((universe.generation() - self.start) as f64, self.most_generations as f64);
            universe.advance(self.next_sample() - universe.generation(), &control.quiet())?;
            control.check()?;
            if let Some(fate) = self.sample(universe) {
                return Ok(Some(fate));
            }
        }
        Ok(None)
    }

    pub fn population_when(&self, settled: Settled) -> u128 {
        self.trend.population((settled.generation - self.start) / self.stride)
    }

    /// The generation at which [`Self::sample`] wants the board next.
    pub fn next_sample(&self) -> u128 {
        self.start.saturating_add(
            (self.trend.populations.len() as u128).saturating_mul(self.stride).min(self.most_generations),
        )
    }

    pub fn sample(&mut self, universe: &Universe) -> Option<Fate> {
        let (population, due) = (universe.live_population(), self.trend.populations.len() as u128 * self.stride);
        if universe.generation() - self.start < due || population > self.most_cells {
            return Some(Fate::Unknown);
        }
        self.trend.push(population);
        let quiet = QUIET_SAMPLES.max(self.crossing).max(self.trend.populations.len() / 8);
        let mut settled = self.trend.settled(quiet, self.start, self.stride);
        if let Some(signals) = &mut self.signals {
            signals.push(universe.count_states(|state| state == 1));
            settled = settled.zip(signals.settled(quiet, self.start, self.stride)).map(|(all, some)| all.max(some));
        }
        if let Some(settled) = settled {
            return Some(Fate::Settled(settled));
        }
        let is_growing = self.looks_for_growth && self.trend.is_growing();
        self.looks_for_growth &= !is_growing;
        is_growing.then_some(Fate::Growing)
    }
}

/// The first generation from which the population repeats. `universe` is at the board's start.
pub(crate) fn lifespan(universe: &mut Universe, settled: Settled, control: &Control) -> Result<u128> {
    let first = settled.generation.saturating_sub(settled.period + SAMPLE_EVERY).max(universe.generation());
    universe.advance(first - universe.generation(), control)?;
    let populations =
        populations(universe, (settled.generation - first + 2 * SAMPLE_EVERY + settled.period) as usize, control)?;
    let differs = |(then, now): (&u128, &u128)| then != now;
    let last = populations.iter().zip(&populations[settled.period as usize..]).rposition(differs);
    Ok(first + last.map_or(0, |last| last as u128 + 1))
}

/// Those of this generation and the next ones.
pub(super) fn populations(universe: &mut Universe, count: usize, control: &Control) -> Result<Vec<u128>> {
    let sample = |_| {
        let population = universe.live_population();
        universe.advance(1, control).and_then(|_| control.check()).map(|()| population)
    };
    (0..count).map(sample).collect()
}
