//! Traces an object back through a board's edits.

use super::change::Change;
use super::recipe::Recipe;
use crate::analysis::tracing::origin::{Intervention, Origin, origin};
use crate::analysis::tracing::track::Track;
use crate::engine::error::{Result, invalid};
use crate::engine::{Config, Control, Universe};

impl Recipe {
    /// Of an object that is there at generation `end`. Its past begins at the last change of rule or board.
    pub fn origin_of(&self, track: &Track, end: u128, config: &Config, control: &Control) -> Result<Origin> {
        if end < self.start.generation {
            return invalid("that object is older than the history that is kept");
        }
        let changes = &self.changes[..self.changes.partition_point(|(generation, _)| *generation <= end)];
        let in_other_worlds = changes.iter().rposition(|(_, change)| matches!(**change, Change::World(..)));
        let (before, after) = changes.split_at(in_other_worlds.map_or(0, |last| last + 1));

        let quiet = &control.quiet();
        let mut universe = Universe::new(&self.start, config, quiet)?;
        for (generation, change) in before {
            universe.advance(generation - universe.generation(), quiet)?;
            control.check()?;
            change.apply(&mut universe, quiet)?;
        }
        let edits: Vec<_> =
            after.iter().map(|(at, change)| (*at, |universe: &mut Universe| change.apply(universe, quiet))).collect();
        let edits: Vec<Intervention<'_>> = edits.iter().map(|(generation, edit)| (*generation, edit as _)).collect();
        origin(track, &mut universe, &edits, end, control)
    }
}
