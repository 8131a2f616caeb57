//! Finds the part of a pattern that is worth looking at: all of it but the escaped gliders.

use hashbrown::HashMap;

use super::block;
use super::geometry::{Point, Rect};

/// A block with at most this many cells in and around it holds only a few stray spaceships.
const STRAY_CELLS: u64 = 24;
/// Beyond this many blocks, strays are too small a share to be looked for one by one.
const MANY_BLOCKS: usize = 50_000;

/// `tallies` are the corners and populations of blocks. The result is made of whole blocks.
pub(super) fn without_strays(mut tallies: Vec<(Point, u64)>) -> Rect {
    if tallies.len() < MANY_BLOCKS {
        let by_corner: HashMap<Point, u64> = tallies.iter().copied().collect();
        let nearby = |corner: Point| -> u64 {
            let around =
                Rect::centred(3, 3).points().map(|step| corner.offset(step.x * block::SIDE, step.y * block::SIDE));
            around.filter_map(|corner| by_corner.get(&corner)).sum()
        };
        let crowded: Vec<_> = tallies.iter().copied().filter(|&(corner, _)| nearby(corner) > STRAY_CELLS).collect();
        if !crowded.is_empty() {
            tallies = crowded;
        }
    }
    let (left, right) = core(tallies.iter().map(|&(corner, cells)| (corner.x, cells)));
    let (top, bottom) = core(tallies.iter().map(|&(corner, cells)| (corner.y, cells)));
    Rect { left, top, right, bottom }
}

/// The range along one axis that is left when a thin tail is cut from each end.
fn core(blocks: impl Iterator<Item = (i64, u64)>) -> (i64, i64) {
    let mut lines: HashMap<i64, u64> = HashMap::new();
    blocks.for_each(|(start, cells)| *lines.entry(start).or_default() += cells);
    let mut tallies: Vec<_> = lines.into_iter().collect();
    tallies.sort_unstable();
    let tail = tallies.iter().map(|(_, cells)| cells).sum::<u64>() / 200;
    let past_tail = |tallies: &mut dyn Iterator<Item = &(i64, u64)>| {
        let mut running = tallies.scan(0, |seen, &(start, cells)| {
            *seen += cells;
            Some((start, *seen))
        });
        running.find(|&(_, seen)| seen > tail).map_or(0, |(start, _)| start)
    };
    (past_tail(&mut tallies.iter()), past_tail(&mut tallies.iter().rev()) + block::SIDE)
}
