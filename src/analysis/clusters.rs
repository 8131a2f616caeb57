//! Groups cells that are near enough to share a neighbour.

use crate::engine::error::Result;
use crate::engine::{Board, Cells, Control, Point, Rect};

const REACH: i64 = 2;

/// Visits each cluster in reading order. One that crosses a torus's seam comes in one piece, with
/// coordinates that run on past the edge.
pub(super) fn each_cluster(
    mut cells: Cells,
    board: Board,
    control: &Control,
    mut visit: impl FnMut(&[Point]) -> Result<()>,
) -> Result<()> {
    let corners: Vec<Point> = cells.sorted_blocks().into_iter().map(|(corner, _)| corner).collect();
    let (mut cluster, inside) = (Vec::new(), board.rect());
    for (index, &corner) in corners.iter().enumerate() {
        control.report(index as f64, corners.len() as f64);
        while let Some(seed) = cells.first_in_block(corner) {
            cluster.clear();
            cells.drain(Rect::at(seed, 1, 1), |cell| cluster.push(cell));
            let mut next = 0;
            while let Some(&cell) = cluster.get(next) {
                if next % 4096 == 0 {
                    control.check()?;
                }
                next += 1;
                let near = Rect::at(cell, 1, 1).grown(REACH);
                if inside.covers(near) {
                    cells.drain(near, |cell| cluster.push(cell));
                    continue;
                }
                for (piece, shift) in board.pieces(near) {
                    cells.drain(piece.shifted(shift.x, shift.y), |cell| cluster.push(cell.offset(-shift.x, -shift.y)));
                }
            }
            visit(&cluster)?;
        }
    }
    Ok(())
}
