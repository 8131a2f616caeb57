//! Advances a tile, or two at once, by one generation.
//!
//! The simple version: for each of a band's eight rows, load the even and the odd columns, shift in
//! the neighbours' edge cells, add up each cell with those beside it, and give three such rows to
//! the rule's circuit. The speed-ups, each with its reason:
//!
//! - A row's sums stay in registers for all three rows of results that need them.
//! - A 256-bit vector steps two tiles, so a tile can be small, and sleep sooner, at no cost in width.
//!   Any two will do, but the halves of one plane need half as many loads and stores.
//! - Rows go in pairs, whose results share some gates: see [`Logic::next`].
//! - Changes are looked for only in every second generation, and then two cells from a tile's edge.
//! - A large circuit takes the even and the odd columns as one vector, of 512 bits where it can.
//!   That way it looks up the rule once for both.
//! - A small circuit is unrolled, so that rows pass from register to register without moves.

use super::circuit::{Logic, Row, next_of_whole};
use super::layout::{BAND, EVEN, ODD, Plane, Quad, STRIDE, Tile};
use super::vector::{Vector, Whole};

/// The first quads of a tile and its neighbours, row by row, and that of its next generation.
#[derive(Clone, Copy)]
pub(super) struct TilePointers {
    pub around: [*const Quad; 9],
    pub next: *mut Quad,
}

const WEST: usize = 3;

/// In quads from a tile's first.
#[inline(always)]
const fn quad_at(row: usize, columns: usize) -> usize {
    const { assert!(size_of::<Plane>() == 4 * BAND * size_of::<Quad>()) };
    4 * row + 2 * columns
}

/// # Safety
/// Both pointers are to readable quads. If `STACKED`, the second follows the first.
#[inline(always)]
unsafe fn load<V: Vector, const STACKED: bool>(first: *const Quad, second: *const Quad, at: usize) -> V {
    // SAFETY: the same contract.
    unsafe { if STACKED { V::load(&*first.add(at).cast()) } else { V::gather([&*first.add(at), &*second.add(at)]) } }
}

/// The quads of one row of three tiles from west to east, as far as the middle tile needs them.
///
/// # Safety
/// As for [`step_tiles`].
#[inline(always)]
unsafe fn load_row<V: Vector, const STACKED: bool>([a, b]: &[TilePointers; 2], west: usize, row: usize) -> [V; 4] {
    // SAFETY: the same contract.
    unsafe {
        [
            load::<V, STACKED>(a.around[west], b.around[west], quad_at(row, ODD)),
            load::<V, STACKED>(a.around[west + 1], b.around[west + 1], quad_at(row, EVEN)),
            load::<V, STACKED>(a.around[west + 1], b.around[west + 1], quad_at(row, ODD)),
            load::<V, STACKED>(a.around[west + 2], b.around[west + 2], quad_at(row, EVEN)),
        ]
    }
}

#[inline(always)]
fn summed<V: Vector, W: Whole<V>>([west, even, odd, east]: [V; 4]) -> Row<W> {
    Row::even_and_odd(odd.with_west(west), even, odd, even.with_east(east))
}

/// The row above each band: the last of the band before it.
///
/// # Safety
/// As for [`step_tiles`].
#[inline(always)]
unsafe fn row_above<V: Vector, W: Whole<V>, const STACKED: bool>(places: &[TilePointers; 2]) -> Row<W> {
    // SAFETY: the same contract.
    let (own, north) =
        unsafe { (load_row::<V, STACKED>(places, WEST, BAND - 1), load_row::<V, false>(places, 0, BAND - 1)) };
    summed([
        own[0].with_north(north[0]),
        own[1].with_north(north[1]),
        own[2].with_north(north[2]),
        own[3].with_north(north[3]),
    ])
}

/// The row below each band: the first of the band after it.
///
/// # Safety
/// As for [`step_tiles`].
#[inline(always)]
unsafe fn row_below<V: Vector, W: Whole<V>, const STACKED: bool>(places: &[TilePointers; 2]) -> Row<W> {
    // SAFETY: the same contract.
    let (own, south) = unsafe { (load_row::<V, STACKED>(places, WEST, 0), load_row::<V, false>(places, 6, 0)) };
    summed([
        own[0].with_south(south[0]),
        own[1].with_south(south[1]),
        own[2].with_south(south[2]),
        own[3].with_south(south[3]),
    ])
}

/// Writes one row of results, and returns the cells in which they differ from what was there.
///
/// # Safety
/// As for [`step_tiles`].
#[inline(always)]
unsafe fn step_row<V: Vector, W: Whole<V>, L: Logic, const STACKED: bool, const IS_UPPER: bool>(
    logic: &L,
    [a, b]: &[TilePointers; 2],
    row: usize,
    rows: [&Row<W>; 3],
) -> W {
    let next = next_of_whole::<V, W, L, IS_UPPER>(logic, rows);
    let (even, odd) = (quad_at(row, EVEN), quad_at(row, ODD));
    // SAFETY: the same contract.
    let old = unsafe { W::join(load::<V, STACKED>(a.next, b.next, even), load::<V, STACKED>(a.next, b.next, odd)) };
    for (at, cells) in [(even, next.even()), (odd, next.odd())] {
        // SAFETY: the same contract.
        unsafe {
            if STACKED {
                cells.store(&mut *a.next.add(at).cast());
            } else {
                for (tile, place) in [a, b].into_iter().enumerate().take(V::TILES) {
                    *place.next.add(at) = cells.quad(tile);
                }
            }
        }
    }
    next.xor(old)
}

/// Steps the first `V::TILES` of `places`. Returns for each, as a mask like `AROUND`, the tiles
/// that are within two cells of a change. If that is not used, it is not computed.
///
/// # Safety
/// Each pointer is to the first quad of a tile. Nobody writes those of `around`, or touches `next`,
/// during the call; the two places may be the same. If `STACKED`, they are the halves of a plane.
#[inline(always)]
pub(super) unsafe fn step_tiles<V: Vector, W: Whole<V>, L: Logic, const STACKED: bool>(
    logic: &L,
    places: &[TilePointers; 2],
) -> [u64; 2] {
    // SAFETY: the same contract, here and below.
    unsafe {
        let (mut above, mut upper) =
            (row_above::<V, W, STACKED>(places), summed(load_row::<V, STACKED>(places, WEST, 0)));
        let mut changes = [W::splat(0); BAND / 2];
        macro_rules! step_pairs {
            ($($pair:tt)*) => {$(
                let row = 2 * $pair;
                let lower = summed(load_row::<V, STACKED>(places, WEST, row + 1));
                let changed = step_row::<V, W, L, STACKED, true>(logic, places, row, [&above, &upper, &lower]);
                let below = match row + 2 {
                    BAND => row_below::<V, W, STACKED>(places),
                    next => summed(load_row::<V, STACKED>(places, WEST, next)),
                };
                changes[$pair] = changed.or(step_row::<V, W, L, STACKED, false>(logic, places, row + 1, [&upper, &lower, &below]));
                (above, upper) = (lower, below);
            )*};
        }
        if L::IS_SMALL {
            step_pairs!(0 1 2 3);
        } else {
            #[allow(clippy::needless_range_loop)]
            for pair in 0..BAND / 2 {
                step_pairs!(pair);
            }
        }
        let _ = (above, upper);
        woken_by::<V, W>(changes)
    }
}

/// Takes the changed cells of each pair of rows. Even and odd columns are looked at together, so the
/// lowest and the highest bit of a lane stand for two columns each.
#[inline(always)]
fn woken_by<V: Vector, W: Whole<V>>([top, second, third, bottom]: [W; 4]) -> [u64; 2] {
    /// From a bit for each lane of `summary` to one column of three tiles, for each of two tiles.
    static TILES_OF_LANES: [u32; 256] = {
        const fn column(lanes: u32) -> u32 {
            lanes & 1 | ((lanes & 6 != 0) as u32) << STRIDE | (lanes >> 3 & 1) << (2 * STRIDE)
        }
        let (mut tiles, mut lanes) = ([0; 256], 0);
        while lanes < 256 {
            tiles[lanes as usize] = column(lanes) | column(lanes >> 4) << 16;
            lanes += 1;
        }
        tiles
    };
    let all = top.or(second).or(third).or(bottom);
    let [all, top, bottom] = [all.even().or(all.odd()), top.even().or(top.odd()), bottom.even().or(bottom.odd())];
    let [first_lane, inner_lanes, last_lane] = [[!0, 0, 0, 0], [0, !0, !0, 0], [0, 0, 0, !0]];
    let inner = all.or(all.with_north(all)).or(all.with_south(all)).and(V::gather([&inner_lanes; 2]));
    let summary = top.and(V::gather([&first_lane; 2])).or(inner).or(bottom.and(V::gather([&last_lane; 2])));
    let mut woken = 0;
    for (column, lanes) in summary.lanes_set().into_iter().enumerate() {
        woken += TILES_OF_LANES[lanes as usize % 256] << column;
    }
    [u64::from(woken & 0xffff), u64::from(woken >> 16)]
}

/// The next generation of two tiles, each given with its surroundings. Those of the middle row must
/// be the upper and the lower halves of the same planes.
#[inline(always)]
pub(super) fn step_aside<V: Vector, W: Whole<V>, L: Logic>(logic: &L, around: &[[Tile<'_>; 9]; 2], next: &mut Plane) {
    let mut places = [TilePointers { around: [std::ptr::null(); 9], next: std::ptr::from_mut(next).cast() }; 2];
    for (half, place) in places.iter_mut().enumerate() {
        place.next = place.next.wrapping_add(half);
        for (direction, tile) in place.around.iter_mut().enumerate() {
            let (plane, half) =
                if direction / 3 == 1 { (around[0][direction].0, half) } else { around[half][direction] };
            *tile = std::ptr::from_ref(plane).cast::<Quad>().wrapping_add(half % 2);
        }
    }
    for first in (0..2).step_by(V::TILES) {
        // SAFETY: the tiles are borrowed, and the middle rows were just made the halves of a plane.
        unsafe {
            if V::TILES == 2 {
                step_tiles::<V, W, L, true>(logic, &places)
            } else {
                step_tiles::<V, W, L, false>(logic, &[places[first]; 2])
            }
        };
    }
}
