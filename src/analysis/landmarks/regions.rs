//! Cuts a board into squares that are quick to survey one at a time.

use crate::engine::raster::Texel;
use crate::engine::{Point, Rect, Universe};

/// Of a region's side, in Life-like rules and in the others, which are slower to survey.
const SHIFTS: [u32; 2] = [10, 8];
/// Of a wider pattern, only the part around the view is looked at.
const MOST_A_SIDE: i64 = 96;
const HEAT_SHIFT: u32 = 3;
const MOST_OUTLYING: usize = 64;
/// More would take too long to list.
const MOST_OUTLYING_BLOCKS: u128 = 1 << 21;

/// Those that `area` touches, the nearest to `middle` first.
pub(crate) fn regions(area: Rect, universe: &Universe, middle: Point) -> Vec<Rect> {
    let (board, shift) = (universe.board(), SHIFTS[usize::from(!universe.rule().has_life_like_cells())]);
    let (whole, side) = (board.rect(), 1 << shift);
    let start = |length: u32, edge: i64| if length == 0 { -side / 2 } else { edge };
    let origin = Point::new(start(board.width, whole.left), start(board.height, whole.top));
    let area = area.intersection(whole);
    if area.is_empty() {
        return Vec::new();
    }
    let nearest = Point::new(middle.x.clamp(area.left, area.right - 1), middle.y.clamp(area.top, area.bottom - 1));
    let reach = if area.width().max(area.height()) > MOST_A_SIDE * side { MOST_A_SIDE / 2 } else { MOST_A_SIDE };
    let area = area.intersection(Rect::at(nearest, 1, 1).grown(reach * side));
    let square = |at: Point| Rect::at(origin.offset(at.x << shift, at.y << shift), side, side).intersection(whole);
    let mut regions: Vec<Rect> = area.in_squares(origin, shift).points().map(square).collect();
    regions.sort_by_key(|region| squared_distance(region.centre(), middle));
    regions
}

/// Those beyond `bulk` that have cells, such as escaped spaceships, the nearest first.
pub(crate) fn outlying_regions(bulk: Rect, universe: &Universe) -> Vec<Rect> {
    let (all, mut found) = (universe.bounds().unwrap_or(bulk), Vec::new());
    let sides = [
        Rect { bottom: bulk.top, ..all },
        Rect { top: bulk.bottom, ..all },
        Rect { left: all.left, right: bulk.left, ..bulk },
        Rect { left: bulk.right, right: all.right, ..bulk },
    ];
    for side in sides.into_iter().filter(|&side| !side.is_empty() && universe.block_count(side) <= MOST_OUTLYING_BLOCKS)
    {
        universe.each_occupied(side, |part| found.extend(regions(part, universe, part.corner())));
    }
    found.retain(|region| !region.overlaps(bulk));
    found.sort_by_key(|region| (squared_distance(region.centre(), bulk.centre()), region.corner()));
    found.dedup();
    found.truncate(MOST_OUTLYING);
    found
}

pub(crate) fn squared_distance(a: Point, b: Point) -> i128 {
    i128::from(a.x - b.x).pow(2) + i128::from(a.y - b.y).pow(2)
}

/// About how many cells in and around a region are changing.
pub(crate) fn heat(universe: &Universe, region: Rect) -> f32 {
    let squared = |texel: &Texel| u64::from(texel[1]).pow(2);
    let sum: u64 = universe.rough_densities(region, HEAT_SHIFT).texels.iter().map(squared).sum();
    (sum << (2 * HEAT_SHIFT)) as f32 / (255.0 * 255.0)
}
