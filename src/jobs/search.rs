//! Searches a batch of soups, and finds an object again in the soup that made it.

use std::ops::Range;

use anyhow::Result;
use serde::{Deserialize, Serialize};

use super::files::FileAccess;
use super::job::Job;
use crate::analysis::counting::sighting::Sighting;
use crate::analysis::counting::survey::Surveyor;
use crate::analysis::objects::specimen::Specimen;
use crate::analysis::settling::{SAMPLE_EVERY, Settler};
use crate::engine::{Config, Control};
use crate::history::Place;
use crate::search::{KindCount, Search};

#[derive(Serialize, Deserialize)]
pub(crate) struct SearchSoups {
    pub search: Search,
    pub seeds: Range<u64>,
}

impl Job for SearchSoups {
    type Output = Vec<KindCount>;

    fn run(self, _: &dyn FileAccess, config: &Config, control: &Control) -> Result<Vec<KindCount>> {
        let table = self.search.run(self.seeds, config, control)?;
        control.check()?;
        Ok(table.into_counts())
    }
}

#[derive(Serialize, Deserialize)]
pub(crate) struct Locate {
    pub soup: Place,
    pub apgcode: String,
}

impl Job for Locate {
    /// The generation by which the soup has settled, and the object, unless it is one that grows.
    type Output = (u128, Option<Specimen>);

    fn run(self, _: &dyn FileAccess, config: &Config, control: &Control) -> Result<Self::Output> {
        let mut universe = self.soup.universe(config, &control.quiet())?;
        Settler::with_usual_caps(&universe, SAMPLE_EVERY).run(&mut universe, control)?;
        let first_among = |sightings: Vec<Sighting>| {
            let mut specimens = sightings.iter().filter_map(|sighting| sighting.seen.specimen());
            specimens.find(|specimen| specimen.object.apgcode == self.apgcode).cloned()
        };
        let mut found = None;
        Surveyor::of(&universe)
            .survey(&universe, None, control, first_among, |first| found = found.take().or(first))?;
        Ok((universe.generation(), found))
    }
}
