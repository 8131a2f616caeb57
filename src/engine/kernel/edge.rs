//! Copies tiles and their surroundings aside, to step those that cannot be stepped in place.
//!
//! At the edge of a finite board a tile, or its neighbour across the seam, may be cut short. In the
//! copy, the cells beyond the cut are moved to where the kernel looks for them.

use wide::{i32x4, u32x4};

use super::layout::{BAND, EMPTY, EVEN, Extent, ODD, Plane, TILE_HEIGHT, Tile};

/// Nine planes, whose upper halves are one tile's surroundings and whose lower halves are another's.
#[repr(align(64))]
pub(super) struct Gathered(pub [Plane; 9]);

impl Gathered {
    pub fn new() -> Self {
        Self([EMPTY; 9])
    }

    #[inline(always)]
    pub fn gather(&mut self, half: usize, around: [Tile<'_>; 9], extent: Extent) {
        // Of the tiles at the sides, only the columns next to the middle one are read.
        let (half, last_in_west) = (half % 2, usize::from(extent.west_width - 1));
        for column in 0..3 {
            let mut copy_row = |direction: usize, row: usize| {
                let (plane, from) = around[direction];
                let mut copy =
                    |to: usize, columns: usize| self.0[direction][row][to][half] = plane[row][columns][from % 2];
                match column {
                    0 => copy(ODD, last_in_west % 2),
                    1 => [EVEN, ODD].into_iter().for_each(|columns| copy(columns, columns)),
                    _ => copy(EVEN, EVEN),
                }
            };
            copy_row(column, BAND - 1);
            (0..BAND).for_each(|row| copy_row(3 + column, row));
            copy_row(6 + column, 0);
        }
        self.join_rows(half, around, extent);
        self.join_columns(half, extent);
    }

    #[inline(always)]
    fn join_rows(&mut self, half: usize, around: [Tile<'_>; 9], extent: Extent) {
        let mut copy_row = |to: (usize, usize), (direction, y): (usize, usize)| {
            let (plane, from) = around[direction];
            let odd = if direction % 3 == 0 { usize::from(extent.west_width - 1) % 2 } else { ODD };
            for (to_columns, columns) in [(EVEN, EVEN), (ODD, odd)] {
                self.0[to.0][to.1 % BAND][to_columns][half][to.1 / BAND] = plane[y % BAND][columns][from][y / BAND];
            }
        };
        let (height, north_height) = (usize::from(extent.height), usize::from(extent.north_height));
        for column in 0..3 {
            if north_height < TILE_HEIGHT {
                copy_row((column, TILE_HEIGHT - 1), (column, north_height - 1));
            }
            if height < TILE_HEIGHT {
                copy_row((3 + column, height), (6 + column, 0));
            }
        }
    }

    #[inline(always)]
    fn join_columns(&mut self, half: usize, extent: Extent) {
        let (width, last_in_west) = (usize::from(extent.width), usize::from(extent.west_width - 1));
        let (half, planes) = (half % 2, self.0.as_chunks_mut().0);
        if last_in_west < 63 {
            each_row_read(planes, |[west, ..], row| {
                let moved: u32x4 = u32x4::from(west[row][ODD][half]) << (31 - last_in_west / 2) as u32;
                west[row][ODD][half] = moved.into();
            });
        }
        if width < 64 {
            each_row_read(planes, |[_, middle, east], row| {
                let beyond = (u32x4::from(east[row][EVEN][half]) & u32x4::ONE) << (width / 2) as u32;
                let cells = &mut middle[row][width % 2][half];
                *cells = (u32x4::from(*cells) | beyond).into();
            });
        }
    }
}

/// Visits the rows that the kernel reads of the tiles to the north, beside and to the south.
#[inline(always)]
fn each_row_read(planes: &mut [[Plane; 3]], mut visit: impl FnMut(&mut [Plane; 3], usize)) {
    visit(&mut planes[0], BAND - 1);
    (0..BAND).for_each(|row| visit(&mut planes[1], row));
    visit(&mut planes[2], 0);
}

/// Copies the part of a stepped tile that lies on the board. Returns whether that changed anything.
#[inline(always)]
pub(super) fn copy_within(extent: Extent, (from, from_half): Tile<'_>, to: &mut Plane, half: usize) -> bool {
    let low_bits = |count: u8| ((1u64 << count) - 1) as u32;
    let on_board = [extent.width.div_ceil(2), extent.width / 2].map(|columns| u32x4::splat(low_bits(columns)));
    let (mut changes, first_rows) = (u32x4::ZERO, i32x4::from([0, 1, 2, 3].map(|band| band * BAND as i32)));
    for row in 0..BAND {
        let bands: u32x4 = bytemuck::cast(first_rows.simd_lt(i32x4::splat(i32::from(extent.height) - row as i32)));
        for columns in [EVEN, ODD] {
            let new = u32x4::from(from[row][columns][from_half % 2]) & bands & on_board[columns];
            changes |= new ^ u32x4::from(std::mem::replace(&mut to[row][columns][half % 2], new.into()));
        }
    }
    changes != u32x4::ZERO
}
