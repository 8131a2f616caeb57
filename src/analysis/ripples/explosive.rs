//! Tries every cell of a view, to find the one whose toggling burns longest.

use std::collections::BTreeSet;

use hashbrown::HashSet;

use super::difference::Running;
use super::disturbance::{Disturbance, STRIDE, check_has_outcomes};
use super::outcome::Outcome;
use crate::analysis::counting::survey::Surveyor;
use crate::engine::error::{Result, invalid};
use crate::engine::{Cells, Control, Point, Rect, Universe};
use crate::words::grouped;

/// The most cells that a view may have.
const LARGEST_VIEW: u128 = 256 * 256;
/// A lone cell dies at once, so only those this near to a live one are tried.
const NEAR: i64 = 2;
/// Most toggles fade at once or come to the same thing, which these short strides sort out cheaply.
const FIRST_STRIDES: [u32; 2] = [4, 16];

pub(crate) fn check_view(view: Rect) -> Result<()> {
    match view.area() {
        ..=LARGEST_VIEW => Ok(()),
        _ => invalid(format!("there are too many cells in view to try: zoom in to at most {}", grouped(LARGEST_VIEW))),
    }
}

/// All trials share the untouched `universe`, which runs on.
pub(crate) fn most_explosive(universe: &mut Universe, view: Rect, control: &Control) -> Result<Option<Outcome>> {
    check_has_outcomes(universe).and_then(|()| check_view(view))?;
    let (board, surveyor) = (universe.board(), Surveyor::of(universe));
    let live = universe.copy(view.grown(NEAR))?;
    let near = live.points().flat_map(|cell| Rect::at(cell, 1, 1).grown(NEAR).intersection(view).points());
    let cells: BTreeSet<Point> =
        near.map(|cell| board.wrap(cell)).filter(|&cell| board.rect().contains(cell)).collect();
    let trial = |&cell: &Point| Disturbance::new(Cells::from_iter([cell]), universe, Running::Untouched);
    let mut trials: Vec<Disturbance> = cells.iter().map(trial).collect();
    let (mut best, mut strides) = (None::<Outcome>, FIRST_STRIDES.into_iter());
    while !trials.is_empty() {
        let stride = strides.next().unwrap_or(STRIDE);
        let follow = |mut trial: Disturbance| {
            control.check()?;
            trial.follow(universe, stride, &surveyor, &control.quiet()).map(|()| trial)
        };
        trials = universe.config().map(trials, 2, follow).into_iter().collect::<Result<_>>()?;
        // A trial ends at its first outcome. On a board at rest, little could stir it up again.
        for outcome in trials.iter().filter_map(Disturbance::outcome) {
            if best.as_ref().is_none_or(|best| outcome.lasted > best.lasted) {
                best = Some(outcome.clone());
            }
        }
        let mut seen = HashSet::new();
        trials.retain(|trial| trial.outcome().is_none() && seen.insert(sorted_cells(trial)));
        // The last few trials take most of the time.
        control.report((cells.len() as f64 / (trials.len() + 1) as f64).ln().max(0.0), (cells.len() as f64).ln());
        universe.advance(stride.into(), &control.quiet())?;
        control.check()?;
    }
    Ok(best)
}

fn sorted_cells(trial: &Disturbance) -> Vec<Point> {
    let mut cells: Vec<Point> = trial.cells().points().collect();
    cells.sort_unstable();
    cells
}
