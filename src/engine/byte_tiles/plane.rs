//! The memory for one generation of a tile.

use wide::u64x8;

use crate::engine::cells::States;

/// In reading order, with the tile itself in the middle.
pub(super) const AROUND: [[i64; 2]; 9] = [[-1, -1], [0, -1], [1, -1], [-1, 0], [0, 0], [1, 0], [-1, 1], [0, 1], [1, 1]];
pub(super) const EVERY_WAY: u16 = 511;

/// A tile's blocks in reading order, each row on a cache line of its own.
#[derive(Default)]
pub(super) struct Plane(Box<[u64x8]>);

impl Plane {
    pub fn new(side: usize) -> Self {
        Self(vec![u64x8::ZERO; side * side / 64].into())
    }

    #[inline(always)]
    pub fn blocks(&self) -> &[States] {
        bytemuck::cast_slice::<_, [u8; 64]>(&self.0).as_chunks().0
    }

    #[inline(always)]
    pub fn blocks_mut(&mut self) -> &mut [States] {
        bytemuck::cast_slice_mut::<_, [u8; 64]>(&mut self.0).as_chunks_mut().0
    }

    #[inline(always)]
    pub fn bytes(&self) -> &[u8] {
        bytemuck::cast_slice(&self.0)
    }

    #[inline(always)]
    pub fn bytes_mut(&mut self) -> &mut [u8] {
        bytemuck::cast_slice_mut(&mut self.0)
    }

    pub fn is_empty(&self) -> bool {
        self.0.iter().all(|row| *row == u64x8::ZERO)
    }

    /// Where a cell is among the bytes of a plane with this side.
    #[inline(always)]
    pub fn place(side: usize, x: usize, y: usize) -> usize {
        (y / 64 * (side / 64) + x / 64) * 4096 + y % 64 * 64 + x % 64
    }

    /// Becomes a copy of `new`. Returns a bit for each of [`AROUND`] that is within `range` of a change.
    #[inline(always)]
    pub fn replace(&mut self, new: &Self, range: usize) -> u16 {
        let ([old], [new]) = (self.blocks_mut(), new.blocks()) else {
            let is_changed = self.0 != new.0;
            self.0.copy_from_slice(&new.0);
            return if is_changed { EVERY_WAY } else { 0 };
        };
        let [top, bottom] = [0..range, 64 - range..64].map(|rows| old[rows.clone()] != new[rows]);
        let mut columns = [0; 64];
        for (old, new) in old.iter_mut().zip(new) {
            columns = each(|x| columns[x] | (old[x] ^ new[x]));
            *old = *new;
        }
        let [left, any, right] = [&columns[..range], &columns, &columns[64 - range..]]
            .map(|columns| columns.iter().fold(0, |any, column| any | column) != 0);
        let across = u16::from(left) | u16::from(any) << 1 | u16::from(right) << 2;
        across * (u16::from(top) | 1 << 3 | u16::from(bottom) << 6)
    }
}

/// A row, in a form that the compiler turns into vector code.
#[inline(always)]
pub(super) fn each<T: Copy + Default>(cell: impl Fn(usize) -> T) -> [T; 64] {
    let mut row = [T::default(); 64];
    for (x, own) in row.iter_mut().enumerate() {
        *own = cell(x);
    }
    row
}
