//! The populations that the timeline shows. They are counted ever less often, so that any length of time has a curve.

use crate::engine::{LONGEST_BATCH, PopulationLog};

const MOST_SAMPLES: usize = 1024;
/// The samples are apart by up to one part in so many of the generations before them.
const PARTS: u128 = 64;
/// A board with more blocks would be slowed by short batches, and by counting so often.
const MOST_BLOCKS_FOR_SHORT_STINTS: u128 = 2000;

/// By generation, since one change.
#[derive(Clone)]
pub(super) struct Populations {
    pub samples: Vec<(u128, f64)>,
    /// The generation that the line began at.
    first: u128,
    /// The spacing is a multiple of this.
    unit: u128,
}

impl Populations {
    pub fn since(first: u128) -> Self {
        Self { samples: Vec::new(), first, unit: 2 }
    }

    pub fn suit(&mut self, blocks: u128) {
        self.unit = if blocks > MOST_BLOCKS_FOR_SHORT_STINTS { LONGEST_BATCH.into() } else { 2 };
    }

    fn has_sample_within(&self, distance: u128, generation: u128) -> bool {
        let next = self.samples.partition_point(|&(at, _)| at < generation.saturating_sub(distance));
        self.samples.get(next).is_some_and(|&(at, _)| at <= generation.saturating_add(distance))
    }
}

impl PopulationLog for Populations {
    fn spacing(&self, generation: u128) -> u128 {
        ((generation - self.first) / PARTS / self.unit).max(1) * self.unit
    }

    fn is_due(&self, generation: u128) -> bool {
        !self.has_sample_within(self.spacing(generation) / 2, generation)
    }

    fn note(&mut self, generation: u128, population: u128) {
        if !self.has_sample_within((generation - self.first) / (4 * PARTS), generation) {
            let place = self.samples.partition_point(|&(at, _)| at < generation);
            self.samples.insert(place, (generation, population as f64));
        }
        if self.samples.len() > MOST_SAMPLES {
            let closest = (self.samples[MOST_SAMPLES].0 - self.first) / (MOST_SAMPLES as u128 / 2);
            self.samples.dedup_by(|next, kept| next.0 - kept.0 <= closest);
        }
    }
}
