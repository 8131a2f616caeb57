//! How cells lie in memory.
//!
//! A *plane* is one generation of a 64x64 block. Its upper and its lower half are *tiles*, the
//! units that sleep and wake. A tile is cut into four bands of eight rows, and each row into its
//! even and its odd columns. A *quad*, 128 bits, holds the same 32 cells of each band.
//!
//! So the rows above and below a quad are simply other quads, and so is one of its two horizontal
//! neighbours: only the other one takes a shift. The quads of the two tiles lie side by side, for a
//! 256-bit vector to load at once.

use crate::engine::block::Block;

/// One lane for each band of a tile.
pub(crate) type Quad = [u32; 4];
/// By row within the band, then by [`EVEN`] or [`ODD`] columns, then by tile.
pub(crate) type Plane = [[[Quad; 2]; 2]; BAND];

/// A tile's plane, and which half of it.
pub(super) type Tile<'a> = (&'a Plane, usize);

pub(super) const BAND: usize = 8;
pub(super) const EVEN: usize = 0;
pub(super) const ODD: usize = 1;
pub(crate) const TILE_HEIGHT: usize = 4 * BAND;
pub(crate) const EMPTY: Plane = [[[[0; 4]; 2]; 2]; BAND];

/// The cells in no particular order, for counting them.
#[inline(always)]
pub(crate) fn words(plane: &Plane) -> &[u32] {
    plane.as_flattened().as_flattened().as_flattened()
}

/// Counting in long words spares the vector code from taking its sums apart.
#[inline(always)]
pub(super) fn population(plane: &Plane) -> u32 {
    bytemuck::cast::<_, [u64; 64]>(*plane).iter().map(|word| u64::from(word.count_ones())).sum::<u64>() as u32
}

#[inline]
pub(crate) fn is_empty(plane: &Plane) -> bool {
    words(plane).iter().fold(0, |any, word| any | word) == 0
}

/// Which of its two tiles have cells, as a mask with the upper one at position 0.
#[inline]
pub(crate) fn halves_with_cells(plane: &Plane) -> u64 {
    let lanes = words(plane).as_chunks::<8>().0.iter();
    let any = lanes.fold([0; 8], |any, lanes| std::array::from_fn(|lane| any[lane] | lanes[lane]));
    u64::from(any[..4] != [0; 4]) | u64::from(any[4..] != [0; 4]) << STRIDE
}

/// Applies `operation` to each pair of corresponding words.
#[inline(always)]
pub(crate) fn combined(a: &Plane, b: &Plane, operation: impl Fn(u32, u32) -> u32) -> Plane {
    let (a, b) = (words(a), words(b));
    bytemuck::cast(std::array::from_fn::<u32, 128, _>(|word| operation(a[word], b[word])))
}

#[inline(always)]
pub(super) fn add_differences(sum: &mut Plane, a: &Plane, b: &Plane) {
    let sum = sum.as_flattened_mut().as_flattened_mut().as_flattened_mut();
    for ((sum, a), b) in sum.iter_mut().zip(words(a)).zip(words(b)) {
        *sum |= a ^ b;
    }
}

/// In pairs of words, trades the place of a cell in its pair with one bit of its place in the word.
/// Doing so for all five bits in turn takes even and odd columns to western and eastern ones.
#[inline(always)]
fn trade(first: &mut [u32; 8], second: &mut [u32; 8], bit: usize) {
    let mask = [0x5555_5555, 0x3333_3333, 0x0f0f_0f0f, 0x00ff_00ff, 0x0000_ffff][bit];
    for band in 0..8 {
        let differing = (first[band] >> (1 << bit) ^ second[band]) & mask;
        first[band] ^= differing << (1 << bit);
        second[band] ^= differing;
    }
}

#[inline(always)]
pub(super) fn block_from_plane(plane: &Plane) -> Block {
    let mut block = [0; 64];
    for (row, &quads) in plane.iter().enumerate() {
        let [mut west, mut east]: [[u32; 8]; 2] = bytemuck::cast(quads);
        for bit in 0..5 {
            trade(&mut west, &mut east, bit);
        }
        for band in 0..8 {
            block[band * BAND + row] = u64::from(west[band]) | u64::from(east[band]) << 32;
        }
    }
    block
}

#[inline(always)]
pub(super) fn plane_from_block(block: &Block) -> Plane {
    let mut plane = EMPTY;
    for (row, quads) in plane.iter_mut().enumerate() {
        let (mut even, mut odd) = ([0; 8], [0; 8]);
        for band in 0..8 {
            (even[band], odd[band]) = (block[band * BAND + row] as u32, (block[band * BAND + row] >> 32) as u32);
        }
        for bit in (0..5).rev() {
            trade(&mut even, &mut odd, bit);
        }
        *quads = bytemuck::cast([even, odd]);
    }
    plane
}

/// A chunk has this many tiles across and down.
pub(crate) const COLUMNS: usize = 4;
pub(crate) const ROWS: usize = 8;
/// Masks and maps of tiles cover a chunk and the ring of tiles around it, this many to a row.
pub(crate) const STRIDE: usize = COLUMNS + 2;
/// The first column and the first row of a mask.
pub(crate) const COLUMN: u64 = ((1 << (STRIDE * (ROWS + 2))) - 1) / ROW;
pub(crate) const ROW: u64 = (1 << STRIDE) - 1;
/// The tiles of a chunk that are the upper halves of their planes.
pub(crate) const UPPER_TILES: u64 =
    0b1_1110 << STRIDE | 0b1_1110 << (3 * STRIDE) | 0b1_1110 << (5 * STRIDE) | 0b1_1110 << (7 * STRIDE);
/// A tile and its eight neighbours, for the tile at the first position inside the ring.
pub(crate) const AROUND: u64 = 0b111 | 0b111 << STRIDE | 0b111 << (2 * STRIDE);
/// From a block's even plane to its odd one.
pub(crate) const ODD_PLANE: usize = 16;

/// The upper tiles of the planes that hold `tiles`.
#[inline(always)]
pub(crate) const fn planes_of(tiles: u64) -> u64 {
    (tiles | tiles >> STRIDE) & UPPER_TILES
}

/// How far a tile lies from the first plane, in bytes.
pub(crate) const fn tile_offset(plane: usize, half: usize) -> usize {
    plane * size_of::<Plane>() + half * size_of::<Quad>()
}

/// The part of a tile, and of its west and north neighbours, that lies on a finite board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Extent {
    pub width: u8,
    pub height: u8,
    pub west_width: u8,
    pub north_height: u8,
}

impl Extent {
    pub const WHOLE: Self = Self { width: 64, height: 32, west_width: 64, north_height: 32 };
}

/// Where a chunk's tiles and their neighbours are.
#[derive(Clone, Debug)]
#[repr(C)]
pub(crate) struct TileMap {
    /// The tiles whose extent is not whole.
    pub cut: u64,
    /// The [offset](tile_offset) of the even generation of each tile of the chunk and its ring.
    pub tiles: [usize; (ROWS + 2) * STRIDE],
    /// By column: its width and that of the column to its west.
    pub widths: [[u8; 2]; COLUMNS],
    /// By row: its height and that of the row to its north.
    pub heights: [[u8; 2]; ROWS],
}

impl TileMap {
    pub fn extent(&self, position: usize) -> Extent {
        let ([width, west_width], [height, north_height]) =
            (self.widths[position % STRIDE - 1], self.heights[position / STRIDE - 1]);
        Extent { width, height, west_width, north_height }
    }

    /// The offsets of a tile and its neighbours, row by row.
    #[inline(always)]
    pub fn around(&self, position: usize) -> [usize; 9] {
        let near = &self.tiles[position - STRIDE - 1..][..2 * STRIDE + 3];
        let mut tiles = [0; 9];
        for (direction, tile) in tiles.iter_mut().enumerate() {
            *tile = near[direction / 3 * STRIDE + direction % 3];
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
