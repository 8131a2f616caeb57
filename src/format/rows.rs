//! Walks cells in reading order, for the writers.

use super::error::Result;
use crate::engine::{Cells, Control, Point};

/// Visits each horizontal run of live cells with its length. Runs are as long as they can be.
pub(super) fn each_run(
    cells: &Cells,
    control: &Control,
    mut visit: impl FnMut(Point, i64) -> std::io::Result<()>,
) -> Result<()> {
    let blocks = cells.sorted_blocks();
    let (mut open, mut done): (Option<(Point, i64)>, _) = (None, 0);
    for band in blocks.chunk_by(|(a, _), (b, _)| a.y == b.y) {
        control.check()?;
        control.report(done as f64, blocks.len() as f64);
        done += band.len();
        for (y, (corner, rows)) in (0..64).flat_map(|y| band.iter().map(move |block| (y, block))) {
            let mut word = rows[y];
            while word != 0 {
                let first = word.trailing_zeros();
                let (start, length) =
                    (corner.offset(first.into(), y as i64), i64::from((word >> first).trailing_ones()));
                word &= word.wrapping_add(1 << first);
                match &mut open {
                    Some((from, so_far)) if from.offset(*so_far, 0) == start => *so_far += length,
                    _ => open.replace((start, length)).map_or(Ok(()), |(from, length)| visit(from, length))?,
                }
            }
        }
    }
    Ok(open.map_or(Ok(()), |(from, length)| visit(from, length))?)
}
