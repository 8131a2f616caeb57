//! Finds the most explosive cell in a view.

use anyhow::Result;
use serde::{Deserialize, Serialize};

use super::files::FileAccess;
use super::job::Job;
use crate::analysis::ripples::explosive::most_explosive;
use crate::analysis::ripples::outcome::Outcome;
use crate::engine::{Config, Control, Rect, SharedPattern, Universe};

#[derive(Serialize, Deserialize)]
pub(crate) struct FindExplosive {
    /// At least the [surroundings](Self::surroundings) of the view.
    pub cells: SharedPattern,
    pub view: Rect,
}

impl FindExplosive {
    /// Hardly any fire in ash spreads further.
    pub fn surroundings(view: Rect) -> Rect {
        view.grown(2048).intersection(Rect::WORLD)
    }
}

impl Job for FindExplosive {
    type Output = Option<Outcome>;

    fn run(self, _: &dyn FileAccess, config: &Config, control: &Control) -> Result<Option<Outcome>> {
        Ok(most_explosive(&mut Universe::new(&self.cells, config, &control.quiet())?, self.view, control)?)
    }
}
