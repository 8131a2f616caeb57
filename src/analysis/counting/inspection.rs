//! Finds the one thing that somebody points at.

use super::sighting::{Seen, Sighting};
use super::survey::Surveyor;
use crate::engine::error::Result;
use crate::engine::{Control, Point, Rect, Universe};

/// What is at or right beside `cell`.
pub(crate) fn inspect(universe: &Universe, cell: Point, control: &Control) -> Result<Option<Seen>> {
    const FARTHEST: i64 = 3;
    let (mut near, cell) = (Vec::new(), universe.board().wrap(cell));
    let surveyor = Surveyor::of(universe).for_pointing();
    surveyor.survey(universe, Some(Rect::at(cell, 1, 1)), control, |all| all, |all| near.extend(all))?;
    for Sighting { seen, distance } in &mut near {
        // On a small torus, it may have been found a lap away.
        let (bounds, board) = (seen.bounds_mut(), universe.board());
        let middle = bounds.centre();
        let Point { x, y } = board.wrap(middle.offset(-cell.x, -cell.y));
        *bounds = bounds.shifted(cell.x + x - middle.x, cell.y + y - middle.y);
        // The middle of a hollow object counts as part of it.
        if bounds.contains(cell) {
            *distance = FARTHEST.min(*distance);
        }
    }
    let size = |sighting: &Sighting| (sighting.distance, sighting.seen.bounds().area());
    Ok(near.into_iter().filter(|sighting| sighting.distance <= FARTHEST).min_by_key(size).map(|sighting| sighting.seen))
}
