//! Separates a periodic cluster into the smallest parts that run the same without each other, by trying them out.
//!
//! That works in any rule. For Life-like ones, [`split`](super::split) gets the answer without running anything.

use std::cell::RefCell;

use super::cycle::Cycle;
use super::groups::groups;
use super::period_finder::PeriodFinder;
use super::split::smallest_parts;
use crate::engine::error::Result;
use crate::engine::{Cells, Control};

/// After so many trials, what has not come apart stays whole.
const MOST_TRIALS: u32 = 2000;

/// The cells of the first phase, part by part.
pub(super) fn parts(cycle: &Cycle, period_finder: &mut PeriodFinder, control: &Control) -> Result<Vec<Cells>> {
    let start = cycle.start();
    let islands = groups(start.points(), &start, period_finder.rule().range().into());
    if islands.len() == 1 {
        return Ok(vec![start]);
    }
    let phases: Vec<Cells> = (0..cycle.phases.len()).map(|phase| Cells::with_states(cycle.cells_in(phase))).collect();
    let cells_of = |group: &[usize]| {
        Cells::with_states(group.iter().flat_map(|&island| &islands[island]).map(|&cell| (cell, start.state(cell))))
    };
    let trials = RefCell::new((period_finder, MOST_TRIALS));
    let stands_alone = |group: &[usize]| {
        let (period_finder, left) = &mut *trials.borrow_mut();
        *left = left.saturating_sub(1);
        *left > 0
            && matches!(
                period_finder.populations_within(&cells_of(group), &phases, cycle.displacement, control),
                Ok(Some(_))
            )
    };
    let parts: Vec<Cells> =
        smallest_parts((0..islands.len()).collect(), &stands_alone).iter().map(|part| cells_of(part)).collect();
    control.check()?;
    // Together, the parts may make sparks that neither makes alone.
    let (period_finder, mut totals) = (trials.into_inner().0, vec![0; phases.len()]);
    for part in &parts {
        let populations = period_finder.populations_within(part, &phases, cycle.displacement, control)?;
        totals.iter_mut().zip(populations.unwrap_or_default()).for_each(|(total, population)| *total += population);
    }
    Ok(if totals.into_iter().eq(phases.iter().map(Cells::population)) { parts } else { vec![start] })
}
