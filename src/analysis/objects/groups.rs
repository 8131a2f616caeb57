//! Groups cells that are near each other, at any distance and in any states.

use hashbrown::HashMap;

use crate::engine::{Cells, Point, Rect};

/// Sorts `cells` by the groups that `paths` fall into, which must include them. Two cells of the paths belong together
/// if they are within `reach` of each other. Beyond a reach of 7, so may some that are up to half as far again.
pub(crate) fn groups(cells: impl Iterator<Item = Point>, paths: &Cells, reach: i64) -> Vec<Vec<Point>> {
    // A long reach is measured in squares of cells, which keeps the time from growing with it.
    let shift = (reach / 4).max(1).ilog2();
    let square_of = |cell: Point| Point::new(cell.x >> shift, cell.y >> shift);
    let mut unvisited: Cells = if shift == 0 { paths.places() } else { paths.points().map(square_of).collect() };
    let (mut cells, mut by_square): (Vec<Point>, HashMap<Point, Vec<Point>>) = (cells.collect(), HashMap::new());
    cells.sort_unstable_by_key(|cell| (cell.y, cell.x));
    cells.iter().for_each(|&cell| by_square.entry(square_of(cell)).or_default().push(cell));
    let (occupied, mut groups): (Cells, _) = (by_square.keys().copied().collect(), Vec::new());
    for first in cells.into_iter().map(square_of) {
        let (mut group, mut reached) = (Vec::new(), Vec::new());
        unvisited.drain(Rect::at(first, 1, 1), |square| reached.push(square));
        while let Some(square) = reached.pop() {
            if occupied.contains(square) {
                group.extend_from_slice(&by_square[&square]);
            }
            unvisited
                .drain(Rect::at(square, 1, 1).grown((reach + (1 << shift) - 1) >> shift), |near| reached.push(near));
        }
        groups.extend(Some(group).filter(|group| !group.is_empty()));
    }
    groups
}
