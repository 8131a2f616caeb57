//! Walks cells in reading order, for the writers.

use super::error::Result;
use crate::engine::{Cells, Control, Point, block};

/// Visits each horizontal run of cells with its length and its state. Runs are as long as they can be.
pub(super) fn each_run(
    cells: &Cells,
    control: &Control,
    mut visit: impl FnMut(Point, i64, u8) -> std::io::Result<()>,
) -> Result<()> {
    let blocks = cells.sorted_blocks();
    let (mut open, mut done): (Option<(Point, i64, u8)>, _) = (None, 0);
    for band in blocks.chunk_by(|(a, _), (b, _)| a.y == b.y) {
        control.check()?;
        control.report(done as f64, blocks.len() as f64);
        done += band.len();
        let states: Vec<_> =
            band.iter().filter(|_| cells.has_states()).map(|&(corner, _)| cells.states_at(corner)).collect();
        for (y, (index, (corner, rows))) in (0..64).flat_map(|y| band.iter().enumerate().map(move |block| (y, block))) {
            let mut word = rows[y];
            while word != 0 {
                let first = word.trailing_zeros() as usize;
                let (length, state) = match states.get(index).map(|states| &states[y][first..]) {
                    Some(rest) => (rest.iter().take_while(|&&state| state == rest[0]).count() as i64, rest[0]),
                    None => ((word >> first).trailing_ones().into(), 1),
                };
                word &= !block::span(0, first as i64 + length);
                let start = corner.offset(first as i64, y as i64);
                match &mut open {
                    Some((from, so_far, same)) if (from.offset(*so_far, 0), *same) == (start, state) => {
                        *so_far += length
                    }
                    _ => open.replace((start, length, state)).map_or(Ok(()), |run| visit(run.0, run.1, run.2))?,
                }
            }
        }
    }
    Ok(open.map_or(Ok(()), |(from, length, state)| visit(from, length, state))?)
}
