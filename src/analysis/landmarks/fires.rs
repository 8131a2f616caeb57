//! Finds a place that still burns.

use std::collections::BTreeMap;

use super::regions::{heat, regions, squared_distance};
use crate::analysis::counting::sighting::Seen;
use crate::analysis::counting::survey::Surveyor;
use crate::analysis::objects::scope::check_has_objects;
use crate::engine::error::Result;
use crate::engine::{Blend, Control, Engine, Point, Rect, Universe};

/// After this many generations, all common oscillators are back.
const AHEAD: i64 = 30;
const SQUARE_SHIFT: u32 = 6;
/// A glider changes ten cells.
const FEWEST_CHANGES: u32 = 11;
/// A fire this near to a place that was visited is the same one.
const SAME_FIRE: i64 = 120;
/// Of a larger fire, only a part is named.
const WIDEST: i64 = 64;

/// A fire near `from`, but away from the `visited` places.
pub(crate) fn next_fire(
    universe: &mut Universe,
    from: Point,
    visited: &[Point],
    control: &Control,
) -> Result<Option<Rect>> {
    check_has_objects(universe.rule(), universe.board())?;
    let (Some(bulk), surveyor) = (universe.bulk(), Surveyor::of(universe)) else { return Ok(None) };
    let is_new = |place: Rect| !visited.iter().any(|&cell| place.grown(SAME_FIRE).contains(cell));
    let regions = regions(bulk, universe, from);
    for (index, &region) in regions.iter().enumerate() {
        control.report(index as f64, regions.len() as f64);
        control.check()?;
        if heat(universe, region) == 0.0 {
            continue;
        }
        let mut squares = changing_squares(universe, region, &control.quiet())?;
        squares.sort_by_key(|square| squared_distance(square.centre(), from));
        for square in squares.into_iter().filter(|&square| is_new(square)) {
            let mut near = Vec::new();
            surveyor.survey(universe, Some(square), &control.quiet(), |all| all, |all| near.extend(all))?;
            let fires = near.iter().filter(|near| matches!(near.seen, Seen::Active(_)) && near.distance <= AHEAD / 2);
            let places = fires.map(|fire| fire.seen.bounds().intersection(square.grown(WIDEST)));
            if let Some(place) =
                places.filter(|&place| !place.is_empty() && is_new(place)).max_by_key(|place| place.area())
            {
                return Ok(Some(place));
            }
        }
    }
    Ok(None)
}

/// Far quicker than a survey, and it rules out nearly all ash.
fn changing_squares(universe: &Universe, region: Rect, control: &Control) -> Result<Vec<Rect>> {
    let config = universe.config().clone().with_engine(Engine::Tiles);
    let mut copy = Universe::new(&universe.cut_out(region.grown(AHEAD))?, &config, control)?;
    let mut changes = copy.copy_live(region)?;
    copy.advance(AHEAD as u128, control)?;
    control.check()?;
    changes.blend(&copy.copy_live(region)?, Blend::Xor);
    let mut counts: BTreeMap<Point, u32> = BTreeMap::new();
    for cell in changes.points() {
        *counts.entry(Point::new(cell.x >> SQUARE_SHIFT, cell.y >> SQUARE_SHIFT)).or_default() += 1;
    }
    let side = 1 << SQUARE_SHIFT;
    let square = |at: Point| Rect::at(Point::new(at.x * side, at.y * side), side, side);
    Ok(counts.into_iter().filter(|&(_, count)| count >= FEWEST_CHANGES).map(|(at, _)| square(at)).collect())
}
