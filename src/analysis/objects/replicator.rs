//! Recognises a replicator: a pattern that turns into two copies of itself, and so never settles.

use super::growth::{on_their_own, uncut};
use crate::analysis::counting::census::Instance;
use crate::engine::error::Result;
use crate::engine::{Cells, Control, Point, Rect, Universe};

/// The copies at the front of a growing line lie within this distance, unless the line is unbroken there.
const RADIUS: i64 = 48;
/// Copies that touch can be told apart only in some generations of their cycle, so the next few are tried too.
const PHASES: u32 = 12;
/// Long enough for a group of that size to become two that do not touch.
const LONGEST_DOUBLING: u128 = 800;

/// Whether the active region that is furthest from `home` is a replicator. No fire is then left in its way.
/// It may be missed in one generation and found in another.
pub(crate) fn has_escaping_replicator(
    universe: &Universe,
    regions: &[Instance],
    home: Point,
    control: &Control,
) -> Result<bool> {
    let distance = |region: &&Instance| (region.middle.x - home.x).abs().max((region.middle.y - home.y).abs());
    let Some(furthest) = regions.iter().max_by_key(distance).filter(|region| distance(region) > 4 * RADIUS) else {
        return Ok(false);
    };
    let front = Rect::at(furthest.middle, 1, 1).grown(RADIUS);
    let surroundings = uncut(universe, front.grown(RADIUS))?;
    let mut ahead = on_their_own(surroundings, universe, control)?;
    for _ in 0..PHASES {
        if doubles_twice(uncut(&ahead, front)?, &ahead, control)? {
            return Ok(true);
        }
        ahead.advance(1, control)?;
    }
    Ok(false)
}

fn doubles_twice(cells: Cells, from: &Universe, control: &Control) -> Result<bool> {
    let mut alone = on_their_own(cells.clone(), from, control)?;
    let width_of_two_copies = |alone: &Universe| -> Result<Option<i64>> {
        if alone.population() != 2 * u128::from(cells.population()) {
            return Ok(None);
        }
        let both = alone.copy_live(Rect::WORLD)?;
        Ok(both.bounds().filter(|_| is_two_copies(&both, &cells)).map(|bounds| bounds.width() + bounds.height()))
    };
    for doubling in 1..=LONGEST_DOUBLING {
        alone.advance(1, control)?;
        if let Some(first) = width_of_two_copies(&alone)? {
            // Life's pre-pulsar doubles once. The copies of a replicator do so again, and the inner two cancel.
            alone.advance(doubling, control)?;
            return Ok(width_of_two_copies(&alone)?.is_some_and(|second| second > first));
        }
    }
    Ok(false)
}

/// `both` has twice the cells of `one`.
fn is_two_copies(both: &Cells, one: &Cells) -> bool {
    // In the order of points, one copy has the first cell of all, and the other has the last.
    let ends = |cells: &Cells| [cells.points().min(), cells.points().max()];
    let ([Some(first), Some(last)], [Some(own_first), Some(own_last)]) = (ends(both), ends(one)) else { return false };
    let copy = |to: Point, from: Point| one.points().map(move |cell| cell.offset(to.x - from.x, to.y - from.y));
    copy(first, own_first).chain(copy(last, own_last)).collect::<Cells>() == *both
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engine::Config;
    use crate::testing::{ACORN, GLIDER, GOSPER_GUN, pattern, start};

    /// Found by Nathan Thompson in 1994.
    const HIGHLIFE_REPLICATOR: &str = "2b3o$bo2bo$o3bo$o2bo$3o!";
    const PRE_PULSAR: &str = "3o3b3o$obo3bobo$3o3b3o!";

    #[test]
    fn only_what_copies_itself_far_from_home_is_one() {
        let is_one = |cells: &str, rule: &str, home: i64| {
            let universe = start(&pattern(cells).with_rule(rule.parse().unwrap()), &Config::default());
            let region = Instance { middle: Point::new(2, 2), cell: Point::new(2, 0) };
            has_escaping_replicator(&universe, &[region], Point::new(home, 0), &Control::new()).unwrap()
        };
        assert!(is_one(HIGHLIFE_REPLICATOR, "B36/S23", 500));
        assert!(!is_one(HIGHLIFE_REPLICATOR, "B36/S23", 50));
        for cells in [HIGHLIFE_REPLICATOR, PRE_PULSAR, ACORN, GLIDER, GOSPER_GUN] {
            assert!(!is_one(cells, "B3/S23", 500), "{cells}");
        }
    }
}
