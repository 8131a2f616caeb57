//! What the commands share that point at a cell of a board.

use anyhow::{Result, bail};

use super::progress;
use crate::analysis::counting::inspection::inspect;
use crate::analysis::objects::specimen::Specimen;
use crate::analysis::settling::{SAMPLE_EVERY, Settler};
use crate::analysis::tracing::track::Track;
use crate::engine::{Control, Point, Universe};

/// Advances by `generations`, or else until the board has settled.
pub(super) fn run_or_settle(mut universe: Universe, generations: Option<u128>) -> Result<Universe> {
    progress::with_bar("running", |control| match generations {
        Some(generations) => universe.advance(generations, control).map(drop),
        None => Settler::with_usual_caps(&universe, SAMPLE_EVERY).run(&mut universe, control).map(drop),
    })?;
    Ok(universe)
}

/// The object at or beside a cell.
pub(super) fn object_at(universe: &Universe, cell @ Point { x, y }: Point) -> Result<(Specimen, Track)> {
    let (generation, control) = (universe.generation(), &Control::new());
    let Some(seen) = inspect(universe, cell, control)? else {
        bail!("there is nothing at {x},{y} in generation {generation}")
    };
    if let Some(specimen) = seen.specimen().cloned()
        && let Some(track) = Track::of(&specimen, universe.config(), control)?
    {
        return Ok((specimen, track));
    }
    bail!("what is at {x},{y} in generation {generation} is no object: it does not repeat on its own")
}
