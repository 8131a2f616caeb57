//! Runs some cells alone on the plane, with the means of a board and from its generation.

use crate::analysis::objects::period_finder::PeriodFinder;
use crate::engine::error::{Result, invalid};
use crate::engine::{Cells, Control, Pattern, Point, Rect, Rule, Universe};

/// Only a pattern with at most this period has a phase before.
const LONGEST_PERIOD: u32 = 600;

/// Under B0, odd generations are stored inverted, so cells can only be swapped for those two on.
pub(super) fn stride(rule: Rule) -> u32 {
    if rule.alternates() { 2 } else { 1 }
}

pub(super) fn run_alone(
    cells: &Cells,
    rule: Rule,
    generations: u32,
    universe: &Universe,
    control: &Control,
) -> Result<Cells> {
    let mut pattern = Pattern { rule, ..cells.clone().into() };
    pattern.generation = universe.generation() % 2;
    let mut alone = Universe::new(&pattern, universe.config(), control)?;
    alone.advance(generations.into(), control)?;
    control.check()?;
    alone.copy(Rect::WORLD)
}

/// The period and displacement with which `cells` repeat alone on the plane.
pub(super) fn period(
    cells: &Cells,
    rule: Rule,
    most: u32,
    universe: &Universe,
    control: &Control,
) -> Result<Option<(u32, Point)>> {
    PeriodFinder::new(rule, universe.generation(), universe.config())?.period(
        &rule.live_among(cells.clone()),
        most,
        control,
    )
}

pub(super) fn phase_before(cells: &Cells, rule: Rule, universe: &Universe, control: &Control) -> Result<Cells> {
    let Some((period, moved)) = period(cells, rule, LONGEST_PERIOD, universe, control)? else {
        return invalid("these cells do not repeat, so they have no phase before this one");
    };
    Ok(run_alone(cells, rule, period - stride(rule), universe, control)?.shifted(-moved.x, -moved.y))
}
