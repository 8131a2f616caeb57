//! Runs some cells alone on the plane, in a board's rule.

use crate::analysis::lab::Lab;
use crate::engine::error::{Result, invalid};
use crate::engine::{Cells, Control, Pattern, Point, Rect, Universe};

/// Only a pattern with at most this period has a phase before.
const LONGEST_PERIOD: u32 = 600;

/// Under B0, odd generations are stored inverted, so cells can only be swapped for those two on.
pub(super) fn stride(universe: &Universe) -> u32 {
    if universe.rule().alternates() { 2 } else { 1 }
}

/// `cells` after some generations alone on the plane, in the universe's rule.
pub(super) fn run_alone(cells: &Cells, generations: u32, universe: &Universe, control: &Control) -> Result<Cells> {
    let mut pattern = Pattern { rule: universe.rule(), ..cells.clone().into() };
    pattern.generation = universe.generation() % 2;
    let mut alone = Universe::new(&pattern, universe.config(), control)?;
    alone.advance(generations.into(), control)?;
    control.check()?;
    alone.copy(Rect::WORLD)
}

/// The period and displacement with which `cells` repeat alone on the plane.
pub(super) fn period(cells: &Cells, most: u32, universe: &Universe, control: &Control) -> Result<Option<(u32, Point)>> {
    let live = universe.rule().live_among(cells.clone());
    Lab::new(universe.rule(), universe.generation(), universe.config())?.period(&live, most, control)
}

pub(super) fn phase_before(cells: &Cells, universe: &Universe, control: &Control) -> Result<Cells> {
    let Some((period, moved)) = period(cells, LONGEST_PERIOD, universe, control)? else {
        return invalid("these cells do not repeat, so they have no phase before this one");
    };
    Ok(run_alone(cells, period - stride(universe), universe, control)?.shifted(-moved.x, -moved.y))
}
