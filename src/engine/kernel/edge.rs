//! Copies tiles and their surroundings aside, to step those that cannot be stepped in place.
//!
//! At the edge of a finite board a tile, or its neighbour across the seam, may be cut short. In the
//! copy, the cells beyond the cut are moved to where the kernel looks for them.

use super::layout::{BAND, EMPTY, EVEN, Extent, ODD, Plane, Quad, TILE_HEIGHT};

/// A tile's plane, and which half of it.
pub(super) type Tile<'a> = (&'a Plane, usize);

/// Nine planes, whose upper halves are one tile's surroundings and whose lower halves are another's.
#[repr(align(64))]
pub(super) struct Gathered(pub [Plane; 9]);

/// For the tiles to the north, beside and to the south: the rows that the kernel reads.
const ROWS_READ: [std::ops::Range<usize>; 3] = [BAND - 1..BAND, 0..BAND, 0..1];

impl Gathered {
    pub fn new() -> Self {
        Self([EMPTY; 9])
    }

    #[inline]
    pub fn gather(&mut self, half: usize, around: [Tile<'_>; 9], extent: Extent) {
        for (direction, (plane, from)) in around.into_iter().enumerate() {
            for row in ROWS_READ[direction / 3].clone() {
                for columns in [EVEN, ODD] {
                    self.0[direction][row][columns][half] = plane[row][columns][from % 2];
                }
            }
        }
        self.join_rows(half, around, extent);
        self.join_columns(half, extent);
    }

    #[inline]
    fn join_rows(&mut self, half: usize, around: [Tile<'_>; 9], extent: Extent) {
        let mut copy_row = |to: (usize, usize), (direction, y): (usize, usize)| {
            let (plane, from) = around[direction];
            for columns in [EVEN, ODD] {
                self.0[to.0][to.1 % BAND][columns][half][to.1 / BAND] = plane[y % BAND][columns][from][y / BAND];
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

    #[inline]
    fn join_columns(&mut self, half: usize, extent: Extent) {
        let (width, last_in_west) = (usize::from(extent.width), usize::from(extent.west_width - 1));
        for (rows, [west, middle, east]) in ROWS_READ.into_iter().zip(self.0.as_chunks_mut().0) {
            for row in rows {
                if last_in_west < 63 {
                    west[row][ODD][half] =
                        west[row][last_in_west % 2][half].map(|lane| lane << (31 - last_in_west / 2));
                }
                if width < 64 {
                    let (cells, beyond) = (&mut middle[row][width % 2][half], east[row][EVEN][half]);
                    *cells = std::array::from_fn(|lane| cells[lane] | (beyond[lane] & 1) << (width / 2));
                }
            }
        }
    }
}

/// Copies the part of a stepped tile that lies on the board. Returns whether that changed anything.
#[inline]
pub(super) fn copy_within(extent: Extent, (from, from_half): Tile<'_>, to: &mut Plane, half: usize) -> bool {
    let low_bits = |count: u8| ((1u64 << count) - 1) as u32;
    let on_board = [low_bits(extent.width.div_ceil(2)), low_bits(extent.width / 2)];
    let mut changes = [0; 4];
    for row in 0..BAND {
        let bands: Quad = std::array::from_fn(|band| if band * BAND + row < extent.height.into() { !0 } else { 0 });
        for columns in [EVEN, ODD] {
            let (new, old) = (from[row][columns][from_half], &mut to[row][columns][half]);
            let new: Quad = std::array::from_fn(|band| new[band] & bands[band] & on_board[columns]);
            changes = std::array::from_fn(|band| changes[band] | new[band] ^ old[band]);
            *old = new;
        }
    }
    changes != [0; 4]
}
