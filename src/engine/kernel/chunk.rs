//! Hands the awake tiles of a chunk to the kernel, as many at a time as a vector holds.

use std::marker::PhantomData;

use super::circuit::Logic;
use super::layout::{Awake, ODD_PLANE, Plane, Quad, STRIDE, TileMap, UPPER_TILES, tile_offset};
use super::lookahead::{Lookahead, fetch_at};
use super::tile::{TilePointers, step_tiles};
use super::vector::{Vector, Whole, align_the_stack};
use crate::engine::block::bits;

/// All planes of a grid, lent to the threads that step it.
#[derive(Clone, Copy)]
pub(crate) struct SharedPlanes<'a> {
    first: *mut Plane,
    count: usize,
    borrow: PhantomData<&'a mut [Plane]>,
}

// SAFETY: the planes are reached only through unsafe functions, whose callers rule out data races.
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

    /// # Safety
    /// Nobody else touches this plane while the reference lives.
    #[allow(clippy::mut_from_ref)]
    pub unsafe fn get_mut(&self, index: usize) -> &mut Plane {
        assert!(index < self.count);
        // SAFETY: in bounds, and the caller rules out other uses.
        unsafe { &mut *self.first.add(index) }
    }

    /// A hint that the plane will be needed soon.
    pub fn fetch(&self, index: usize) {
        fetch_at(self.first.wrapping_add(index).cast_const());
    }

    /// Where the offsets of a map count from, for the generation of `parity` and for the next.
    #[inline(always)]
    fn bases(&self, parity: usize) -> [*mut Quad; 2] {
        [self.first.wrapping_add(parity * ODD_PLANE).cast(), self.first.wrapping_add((1 - parity) * ODD_PLANE).cast()]
    }
}

#[inline(always)]
fn place(map: &TileMap, [source, target]: [*mut Quad; 2], position: usize) -> TilePointers {
    let offsets = map.around(position);
    let mut around = [source.cast_const(); 9];
    for (tile, offset) in around.iter_mut().zip(offsets) {
        *tile = tile.wrapping_byte_add(offset);
    }
    TilePointers { around, next: target.wrapping_byte_add(offsets[4]) }
}

/// Steps the awake tiles, none of which is cut, from the planes of `parity` into the others.
/// With `COMPARES`, returns the tiles, ring included, that are within two cells of one which differs
/// from two generations before.
///
/// The tiles of `next` are fetched meanwhile. A wrong guess there costs only time.
///
/// # Safety
/// Every tile in the map of `awake` lies in `planes`. No other thread writes their planes of
/// `parity`, or touches the other planes of the awake tiles, during the call.
#[inline(always)]
pub(super) unsafe fn step_chunk<V: Vector, W: Whole<V>, L: Logic, const COMPARES: bool>(
    logic: &L,
    planes: SharedPlanes<'_>,
    awake: Awake<'_>,
    next: Option<Awake<'_>>,
    parity: usize,
) -> u64 {
    let (map, bases) = (awake.map, planes.bases(parity));
    debug_assert!(map.tiles.iter().all(|&tile| tile + tile_offset(ODD_PLANE, 0) < tile_offset(planes.count, 0)));
    let mut lookahead = next.map(|next| Lookahead::start(awake, next, bases));
    let mut wake = 0;
    align_the_stack();

    let stacked = if V::TILES == 2 { awake.tiles & awake.tiles >> STRIDE & UPPER_TILES } else { 0 };
    for position in bits(stacked) {
        let (mut upper, mut lower) = (place(map, bases, position), place(map, bases, position + STRIDE));
        // The map says the same, but this way the compiler knows it.
        for column in 0..3 {
            upper.around[6 + column] = upper.around[3 + column].wrapping_add(1);
            lower.around[column] = upper.around[3 + column];
        }
        lookahead.iter_mut().for_each(Lookahead::fetch_some);
        // SAFETY: in bounds and free of races by the contract. The two parities never overlap.
        let [upper, lower] = unsafe { step_tiles::<V, W, L, true>(logic, &[upper, lower]) };
        wake |= (upper | lower << STRIDE) << (position - STRIDE - 1);
    }

    let mut loose = bits(awake.tiles & !(stacked | stacked << STRIDE));
    while let Some(first) = loose.next() {
        let second = if V::TILES == 2 { loose.next().unwrap_or(first) } else { first };
        lookahead.iter_mut().for_each(Lookahead::fetch_some);
        // SAFETY: as above.
        let woken =
            unsafe { step_tiles::<V, W, L, false>(logic, &[place(map, bases, first), place(map, bases, second)]) };
        wake |= woken[0] << (first - STRIDE - 1) | woken[1] << (second - STRIDE - 1);
    }
    lookahead.into_iter().for_each(Lookahead::finish);
    if COMPARES { wake } else { 0 }
}
