//! How tiles lie in memory.
//!
//! A tile is 64x64 cells, cut into four bands of 16 rows. Its words are interleaved so that a quad
//! holds the same row of each band.

use crate::engine::block::Block;

/// One generation of a tile, in interleaved order.
pub(crate) type Plane = [u64; 64];

/// Where row `y` of a tile is stored.
pub(crate) const fn word_of_row(y: usize) -> usize {
    y % 16 * 4 + y / 16
}

#[inline]
pub(crate) fn block_from_plane(plane: &Plane) -> Block {
    std::array::from_fn(|y| plane[word_of_row(y)])
}

#[inline]
pub(crate) fn plane_from_block(block: &Block) -> Plane {
    std::array::from_fn(|word| block[word % 4 * 16 + word / 4])
}

/// Tile masks and tables cover a chunk and the ring of tiles around it, this many to a row.
pub(crate) const STRIDE: usize = 8;
/// A tile and its eight neighbours, for the tile at the first position inside the ring.
pub(crate) const AROUND: u64 = 0x07_07_07;
/// From a tile's even plane to its odd one.
pub(crate) const ODD_PLANE: usize = 16;

/// The part of a tile, and of its west and north neighbours, that lies on a finite board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Extent {
    pub width: u8,
    pub height: u8,
    pub west_width: u8,
    pub north_height: u8,
}

impl Extent {
    pub const WHOLE: Self = Self { width: 64, height: 64, west_width: 64, north_height: 64 };
}

/// Where a chunk's tiles and their neighbours are.
#[derive(Clone, Debug)]
pub(crate) struct TileMap {
    /// The even plane of each tile of the chunk and its ring.
    pub planes: [u32; 6 * STRIDE],
    /// The tiles whose extent is not whole.
    pub cut: u64,
    /// By column: its width and that of the column to its west.
    pub widths: [[u8; 2]; 4],
    /// By row: its height and that of the row to its north.
    pub heights: [[u8; 2]; 4],
}

impl TileMap {
    pub fn extent(&self, position: usize) -> Extent {
        let ([width, west_width], [height, north_height]) =
            (self.widths[(position % STRIDE - 1) % 4], self.heights[(position / STRIDE - 1) % 4]);
        Extent { width, height, west_width, north_height }
    }

    /// The even planes of a tile and its neighbours, row by row.
    #[inline(always)]
    pub fn around(&self, position: usize) -> [usize; 9] {
        let near = &self.planes[position - STRIDE - 1..][..2 * STRIDE + 3];
        let mut tiles = [0; 9];
        for (direction, tile) in tiles.iter_mut().enumerate() {
            *tile = near[direction / 3 * STRIDE + direction % 3] as usize;
        }
        tiles
    }
}

/// The tiles of one chunk that are to be stepped.
#[derive(Clone, Copy)]
pub(crate) struct Awake<'a> {
    pub map: &'a TileMap,
    pub tiles: u64,
}
