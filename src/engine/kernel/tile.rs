//! Advances the awake tiles of a chunk by one generation.
//!
//! Thanks to the [layout](super::layout), the rows above and below a vector are simply the previous
//! and the next vector, and each row's horizontal sum is computed once and stays in a register.

use std::marker::PhantomData;

use super::layout::{AROUND, Awake, Extent, ODD_PLANE, Plane, STRIDE, word_of_row};
use super::logic::{Logic, Row};
use super::lookahead::{Lookahead, fetch_line};
use super::vector::Vector;
use crate::engine::block;

/// All planes of a grid, lent to the threads that step it.
#[derive(Clone, Copy)]
pub(crate) struct SharedPlanes<'a> {
    first: *mut Plane,
    count: usize,
    borrow: PhantomData<&'a mut [Plane]>,
}

// SAFETY: the planes are reached only through `step_chunk` and `get`, whose callers rule out data races.
unsafe impl Sync for SharedPlanes<'_> {}

impl<'a> SharedPlanes<'a> {
    pub fn new(planes: &'a mut [Plane]) -> Self {
        Self { first: planes.as_mut_ptr(), count: planes.len(), borrow: PhantomData }
    }

    /// # Safety
    /// Nobody writes this plane while the reference lives.
    pub unsafe fn get(&self, index: usize) -> &Plane {
        assert!(index < self.count);
        // SAFETY: in bounds, and the caller rules out writes.
        unsafe { &*self.first.add(index) }
    }
}

/// Steps the awake tiles from the planes of `parity` into the others. Returns the tiles, ring
/// included, that are next to a cell which differs from two generations before.
///
/// With `FETCHES`, the tiles of `next` are fetched meanwhile. A wrong guess there costs only time.
///
/// # Safety
/// Every tile in the map of `awake` lies in `planes`. No other thread writes their planes of
/// `parity`, or touches the other planes of the awake tiles, during the call.
#[inline(always)]
pub(super) unsafe fn step_chunk<V: Vector, const FETCHES: bool>(
    logic: &impl Logic,
    planes: SharedPlanes<'_>,
    awake: Awake<'_>,
    next: Awake<'_>,
    parity: usize,
) -> u64 {
    let map = awake.map;
    debug_assert!(map.planes.iter().all(|&plane| plane as usize + ODD_PLANE < planes.count));
    let (source, target) =
        (planes.first.wrapping_add(parity * ODD_PLANE), planes.first.wrapping_add((1 - parity) * ODD_PLANE));
    let mut lookahead = if FETCHES { Some(Lookahead::start(awake, next, [source, target])) } else { None };
    let mut wake = 0;
    for position in block::bits(awake.tiles) {
        let tiles = map.around(position);
        // SAFETY: in bounds and free of races by the contract. The two parities never overlap.
        let (around, next) = unsafe {
            // `array::map` would stay a call here.
            let at = |direction: usize| &*source.add(tiles[direction]);
            ([at(0), at(1), at(2), at(3), at(4), at(5), at(6), at(7), at(8)], &mut *target.add(tiles[4]))
        };
        let changed = if map.cut >> position & 1 == 0 {
            let to_fetch = lookahead.as_mut().map(|lookahead| lookahead.next_pair(around[4]));
            step_tile::<V, _, false>(logic, around, Extent::WHOLE, next, to_fetch)
        } else {
            // Opaque, or the two branches' common loads would be hoisted and spilled.
            step_cut_tile::<V>(logic, std::hint::black_box(around), map.extent(position), next)
        };
        wake |= changed << (position - STRIDE - 1);
    }
    if let Some(lookahead) = lookahead {
        lookahead.finish();
    }
    wake
}

/// Steps a tile at the edge of a finite board.
#[inline(always)]
pub(super) fn step_cut_tile<V: Vector>(
    logic: &impl Logic,
    around: [&Plane; 9],
    extent: Extent,
    next: &mut Plane,
) -> u64 {
    let mut patched;
    let mut around = around;
    if extent.height < 64 {
        // The row below the last one lies inside the tile: fill it in from the south.
        patched = [*around[3], *around[4], *around[5]];
        for column in 0..3 {
            patched[column][word_of_row(extent.height.into())] = around[6 + column][0];
        }
        [around[3], around[4], around[5]] = patched.each_ref();
    }
    if step_tile::<V, _, true>(logic, around, extent, next, None) == 0 { 0 } else { AROUND }
}

#[inline(always)]
fn row<V: Vector, const CUT: bool>(west: V, centre: V, east: V, extent: Extent) -> Row<V> {
    let (from_west, from_east) = if CUT {
        (west.shr(u32::from(extent.west_width) - 1), east.shl(63).shr(64 - u32::from(extent.width)))
    } else {
        (west.shr(63), east.shl(63))
    };
    Row::new(centre.shl(1).or(from_west), centre, centre.shr(1).or(from_east))
}

/// Overwrites `next`, and returns which of the tile and its neighbours the differences touch.
#[inline(always)]
fn step_tile<V: Vector, L: Logic, const CUT: bool>(
    logic: &L,
    around: [&Plane; 9],
    extent: Extent,
    next: &mut Plane,
    to_fetch: Option<[*const Plane; 2]>,
) -> u64 {
    let [nw, n, ne, w, c, e, sw, s, se] = around;
    let (wq, cq, eq) = (w.as_chunks::<4>().0, c.as_chunks::<4>().0, e.as_chunks::<4>().0);
    let last = word_of_row(usize::from(extent.north_height - 1) % 64);
    let columns = block::span(0, extent.width.into());
    let (old_top, old_bottom) = (next[0], next[63]);

    let mut previous = row::<V, CUT>(
        V::push_front(&wq[15], nw[last]),
        V::push_front(&cq[15], n[last]),
        V::push_front(&eq[15], ne[last]),
        extent,
    );
    let mut current = row::<V, CUT>(V::load(w), V::load(c), V::load(e), extent);
    let mut changes = V::splat(0);
    // Unrolled by hand, so that rows pass from register to register without moves.
    macro_rules! step_vectors {
        ($($index:tt)*) => {$(
            let word = $index * V::WORDS;
            if word < 64 {
                let ahead = word + V::WORDS;
                if let Some(planes) = to_fetch {
                    for quad in word / 4..ahead / 4 {
                        fetch_line(planes[quad % 2], quad / 2);
                    }
                }
                let following = if ahead < 64 {
                    row::<V, CUT>(V::load(&w[ahead..]), V::load(&c[ahead..]), V::load(&e[ahead..]), extent)
                } else {
                    row::<V, CUT>(V::push_back(&wq[0], sw[0]), V::push_back(&cq[0], s[0]), V::push_back(&eq[0], se[0]), extent)
                };
                let mut cells = logic.next(&current.above(previous), &current, &current.below(following));
                if CUT {
                    cells = cells.and(V::splat(columns)).and(V::load(&ROWS_BELOW[usize::from(extent.height)][word..]));
                }
                changes = changes.or(cells.xor(V::load(&next[word..])));
                cells.store(&mut next[word..]);
                (previous, current) = (current, following);
            }
        )*};
    }
    if L::IS_SMALL && V::IS_NATIVE {
        step_vectors!(0 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15);
    } else {
        for index in 0..64 / V::WORDS {
            step_vectors!(index);
        }
    }
    let _ = (previous, current);

    let touched = |west: bool, any: bool, east: bool| u64::from(west) | u64::from(any) << 1 | u64::from(east) << 2;
    let edge = |differing: u64| touched(differing & 1 != 0, differing != 0, differing >> 63 != 0);
    let sides = changes.sides();
    edge(old_top ^ next[0])
        | touched(sides.west, sides.any, sides.east) << STRIDE
        | edge(old_bottom ^ next[63]) << (2 * STRIDE)
}

/// For each height, a plane whose rows up to that height are full.
static ROWS_BELOW: [Plane; 65] = {
    let mut masks = [[0; 64]; 65];
    let mut height = 1;
    while height <= 64 {
        masks[height] = masks[height - 1];
        masks[height][word_of_row(height - 1)] = !0;
        height += 1;
    }
    masks
};
