//! Replays a board to find where an object came from.

use anyhow::{Context, Result};
use serde::{Deserialize, Serialize};

use super::files::FileAccess;
use super::job::Job;

use crate::analysis::objects::specimen::Specimen;
use crate::analysis::tracing::predecessor::predecessor;
use crate::analysis::tracing::track::Track;
use crate::engine::{Config, Control};
use crate::format::Format;
use crate::history::Recipe;

#[derive(Serialize, Deserialize)]
pub(crate) struct Tracing {
    pub specimen: Specimen,
    pub wants_predecessor: bool,
    pub past: Recipe,
}

#[derive(Serialize, Deserialize)]
pub(crate) struct Traced {
    pub formed: u128,
    pub predecessor: Option<Predecessor>,
}

#[derive(Serialize, Deserialize)]
pub(crate) struct Predecessor {
    pub rle: String,
    pub cells: usize,
    /// The generations until it has made the object.
    pub lead: u128,
}

impl Job for Tracing {
    type Output = Traced;

    fn run(self, _: &dyn FileAccess, config: &Config, control: &Control) -> Result<Traced> {
        self.trace(config, control).context("cannot trace it")
    }
}

impl Tracing {
    fn trace(self, config: &Config, control: &Control) -> Result<Traced> {
        let track = Track::of(&self.specimen, config, &control.quiet())?.context("it does not repeat on its own")?;
        let origin = self.past.origin_of(&track, self.specimen.generation, config, control)?;
        let mut traced = Traced { formed: origin.formed, predecessor: None };
        if self.wants_predecessor
            && let Some(found) = predecessor(&track, &origin, config, &control.quiet())?
        {
            let mut rle = Vec::new();
            found.pattern(&self.specimen, origin.formed)?.write(Format::Rle, &mut rle, config, control)?;
            let (cells, lead) = (found.cells.len(), origin.formed - found.generation);
            traced.predecessor = Some(Predecessor { rle: String::from_utf8(rle)?, cells, lead });
        }
        Ok(traced)
    }
}
