//! Whether an object beside a fire will soon be where it would be on its own, with nothing touching it.

use std::sync::Arc;

use hashbrown::HashSet;

use crate::analysis::objects::assembly::{Assembly, Periods};
use crate::analysis::objects::classifier::{Classifier, LARGEST_SHAPE};
use crate::engine::error::Result;
use crate::engine::near_future::SOON;
use crate::engine::sheet::Sheet;
use crate::engine::{Control, Point, Rect};

fn flight(assembly: &Assembly) -> Point {
    let cycles = i64::from(SOON / assembly.period);
    Point::new(assembly.displacement.x * cycles, assembly.displacement.y * cycles)
}

/// Of a small shape.
pub(crate) fn is_undisturbed(assembly: &Assembly, rows: &[u64], corner: Point, soon: &Sheet) -> bool {
    let corner = corner.offset(flight(assembly).x, flight(assembly).y);
    let expected = |y: i64| usize::try_from(y).ok().and_then(|y| rows.get(y)).map_or(0, |row| row << 1);
    (-1..=rows.len() as i64).all(|y| {
        let near = expected(y - 1) | expected(y) | expected(y + 1);
        soon.word_from(corner.offset(-1, y)) & (near << 1 | near | near >> 1) == expected(y)
    })
}

/// What a large shape is, if it is undisturbed. Nearly all are fire, which shows in their first few cells.
pub(crate) fn large_and_undisturbed<I: Iterator<Item = Point>>(
    cells: impl Fn() -> I,
    soon: &Sheet,
    classifier: &mut Classifier,
    control: &Control,
) -> Result<Option<Arc<Assembly>>> {
    const FIRST_CELLS: usize = 24;
    let (first, is_alive): (Vec<Point>, _) =
        (cells().take(FIRST_CELLS).collect(), |cell: Point| soon.word_from(cell) & 1 != 0);
    // For each way to fly, at once along a row: whether it takes all those cells to live ones.
    let reach = i64::from(SOON);
    let fits_row = |dy: i64| {
        let narrowed =
            |ways: u64, cell: &Point| Some(ways & soon.word_from(cell.offset(-reach, dy))).filter(|&ways| ways != 0);
        first.iter().try_fold((1 << (2 * reach + 1)) - 1, narrowed).is_some()
    };
    if !(-reach..=reach).any(fits_row) {
        return Ok(None);
    }
    let cells: Vec<Point> = cells().take(LARGEST_SHAPE + 1).collect();
    Ok(classifier.classify(&cells, Periods::Short, control)?.filter(|assembly| {
        let expected: HashSet<Point> =
            cells.iter().map(|cell| cell.offset(flight(assembly).x, flight(assembly).y)).collect();
        let mut near = expected.iter().flat_map(|&cell| Rect::at(cell, 1, 1).grown(1).points());
        near.all(|cell| is_alive(cell) == expected.contains(&cell))
    }))
}
