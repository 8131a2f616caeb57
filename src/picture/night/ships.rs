//! Finds the spaceships that fly in open space, so that they need not glow as fires from afar.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::ControlFlow;

use hashbrown::HashMap;

use crate::analysis::objects::period_finder::PeriodFinder;
use crate::engine::raster::density;
use crate::engine::{Control, Point, Raster, Rect, Universe, block};

/// A block with more cells is no open space. A stream from a gun has about 40.
const MOST_CELLS: usize = 48;
/// Among more such blocks it would take too long to look.
const MOST_BLOCKS: usize = 20_000;
/// Gliders and the standard spaceships fit into a square of this side, and have this period.
const SIDE: i64 = 8;
const PERIOD: u32 = 4;

/// Takes the spaceships out of `densities`. Returns the texels that held them, each with its number of their cells.
pub(super) fn take_out(densities: &mut Raster, universe: &Universe) -> BTreeMap<usize, u32> {
    let finder = PeriodFinder::new(universe.rule(), universe.generation(), universe.config());
    let (Ok(mut finder), Some(blocks)) = (finder, blocks_in_open_space(densities, universe)) else {
        return BTreeMap::new();
    };
    let (mut verdicts, mut ships, mut others) = (HashMap::new(), BTreeMap::new(), BTreeSet::new());
    for rect in blocks {
        let mut cells = Vec::new();
        universe.each_block(rect.grown(SIDE), |corner, rows| {
            cells.extend(block::cells(corner, &block::clipped(corner, rows, rect.grown(SIDE))));
            ControlFlow::Continue(())
        });
        if cells.len() > 2 * MOST_CELLS {
            others.extend(cells.iter().filter_map(|&cell| densities.index(cell)));
            continue;
        }
        while let Some(cluster) = take_cluster(&mut cells, rect) {
            let bounds = Rect::around(&cluster);
            let shape = || -> u64 {
                cluster.iter().map(|cell| 1u64 << ((cell.y - bounds.top) * SIDE + cell.x - bounds.left)).sum()
            };
            let mut moves = || {
                let period = finder.period(&cluster.iter().copied().collect(), PERIOD, &Control::new());
                period.is_ok_and(|period| period.is_some_and(|(_, way)| way != Point::default()))
            };
            let fits = bounds.width().max(bounds.height()) <= SIDE;
            let texels = cluster.iter().filter(|&&cell| rect.contains(cell)).filter_map(|&cell| densities.index(cell));
            if fits && *verdicts.entry(shape()).or_insert_with(&mut moves) {
                texels.for_each(|index| *ships.entry(index).or_default() += 1);
                // The engines count the cells that it is leaving and entering as changing too.
                for index in bounds.grown(1).points().filter_map(|cell| densities.index(cell)) {
                    ships.entry(index).or_default();
                }
            } else {
                others.extend(texels);
            }
        }
    }
    ships.retain(|index, _| !others.contains(index));
    ships.keys().for_each(|&index| densities.texels[index] = [0; 2]);
    ships.retain(|_, cells| *cells > 0);
    ships
}

/// Those with a few cells, of which some change. None if they are too many.
fn blocks_in_open_space(densities: &Raster, universe: &Universe) -> Option<Vec<Rect>> {
    let inside = block::SHIFT.saturating_sub(densities.shift);
    let (across, side) = (densities.width >> inside, 1 << (densities.shift + inside));
    let mut squares = vec![(0.0, 0); densities.texels.len() >> (2 * inside)];
    for (y, row) in densities.texels.chunks(densities.width).enumerate() {
        for (square, texels) in squares[(y >> inside) * across..].iter_mut().zip(row.chunks(1 << inside)) {
            *square = texels.iter().fold(*square, |(live, any), texel| (live + density(texel[0]), any | texel[1]));
        }
    }
    let most = (MOST_CELLS << (2 * inside)) as f32 / (block::SIDE * block::SIDE) as f32;
    let mut blocks = BTreeSet::new();
    for (index, _) in squares.iter().enumerate().filter(|(_, (live, changing))| *changing > 0 && *live <= most) {
        let corner = densities.corner.offset((index % across) as i64 * side, (index / across) as i64 * side);
        let square = Rect::at(corner, side, side).intersection(Rect::WORLD);
        universe.each_block(square, |corner, rows| {
            let cells = block::bounds(corner, &block::clipped(corner, rows, square));
            blocks
                .extend(cells.into_iter().flat_map(|cells| cells.in_squares(densities.corner, block::SHIFT).points()));
            if blocks.len() > MOST_BLOCKS { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        });
        if blocks.len() > MOST_BLOCKS {
            return None;
        }
    }
    let rect = |at: Point| block::rect(densities.corner.offset(at.x * block::SIDE, at.y * block::SIDE));
    Some(blocks.into_iter().map(rect).collect())
}

/// One of `cells` that lies in `rect`, with all that are near enough to it or to each other to have an effect.
fn take_cluster(cells: &mut Vec<Point>, rect: Rect) -> Option<Vec<Point>> {
    let (mut cluster, mut done) = (vec![cells.swap_remove(cells.iter().position(|&cell| rect.contains(cell))?)], 0);
    while let Some(near) = cluster.get(done).map(|&cell| Rect::at(cell, 1, 1).grown(2)) {
        cluster.extend(cells.extract_if(.., |cell| near.contains(*cell)));
        done += 1;
    }
    Some(cluster)
}
