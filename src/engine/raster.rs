//! A picture of part of the board, with one texel for each square of `2^shift` cells.

use serde::{Deserialize, Serialize};

use super::block::{self, Block};
use super::geometry::{Point, Rect};

/// How bright a texel is, and how much of it is still changing.
pub(crate) type Texel = [u8; 2];

/// Texels lie on a grid that is fixed to the board, so panning does not make them shimmer.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Raster {
    /// The top left cell of the first texel.
    pub corner: Point,
    pub shift: u32,
    pub width: usize,
    pub height: usize,
    pub texels: Vec<Texel>,
}

impl Raster {
    /// A blank raster that covers `view` in whole blocks of the grid through `origin`.
    pub fn covering(view: Rect, shift: u32, origin: Point) -> Self {
        let unit = shift.max(block::SHIFT);
        let squares = view.in_squares(origin, unit);
        let (width, height) =
            ((squares.width() as usize) << (unit - shift), (squares.height() as usize) << (unit - shift));
        let corner = origin.offset(squares.left << unit, squares.top << unit);
        Self { corner, shift, width, height, texels: vec![[0; 2]; width * height] }
    }

    pub fn rect(&self) -> Rect {
        Rect::at(self.corner, (self.width as i64) << self.shift, (self.height as i64) << self.shift)
    }

    pub fn index(&self, cell: Point) -> Option<usize> {
        let (x, y) = ((cell.x - self.corner.x) >> self.shift, (cell.y - self.corner.y) >> self.shift);
        self.rect().contains(cell).then(|| y as usize * self.width + x as usize)
    }
}

/// The brightness of a texel with `count` live cells. Even one cell is clearly above black.
pub(crate) fn shade(count: f32, shift: u32) -> u8 {
    const FAINTEST: f32 = 0.3;
    let density = count / (1u128 << (2 * shift)) as f32;
    if count == 0.0 { 0 } else { ((FAINTEST + (1.0 - FAINTEST) * density.sqrt()) * 255.0).round() as u8 }
}

/// Paints whole blocks into a raster whose texels are smaller than a block.
pub(crate) struct BlockPainter {
    shift: u32,
    width: usize,
    shades: Vec<u8>,
}

impl BlockPainter {
    pub fn new(raster: &Raster) -> Self {
        let shades = (0..=1u32 << (2 * raster.shift)).map(|count| shade(count as f32, raster.shift)).collect();
        Self { shift: raster.shift, width: raster.width, shades }
    }

    /// `texels` starts at the block's first texel. `changing` marks the cells that are active.
    pub fn paint(&self, texels: &mut [Texel], cells: &Block, changing: Option<&Block>) {
        match self.shift {
            0 => self.paint_cells(texels, cells),
            1 => self.paint_squares::<2>(texels, cells),
            2 => self.paint_squares::<4>(texels, cells),
            3 => self.paint_squares::<8>(texels, cells),
            4 => self.paint_squares::<16>(texels, cells),
            _ => self.paint_squares::<32>(texels, cells),
        }
        let side = 1 << self.shift;
        for (y, rows) in changing.into_iter().flat_map(|changing| changing.chunks(side).enumerate()) {
            let mut any = rows.iter().fold(0, |any, row| any | row);
            while any != 0 {
                let x = any.trailing_zeros() as usize >> self.shift;
                texels[y * self.width + x][1] = u8::MAX;
                any &= !block::span(0, ((x + 1) * side) as i64);
            }
        }
    }

    fn paint_cells(&self, texels: &mut [Texel], cells: &Block) {
        static EIGHT_CELLS: [[Texel; 8]; 256] = {
            let mut table = [[[0; 2]; 8]; 256];
            let mut index = 0;
            while index < 256 * 8 {
                table[index / 8][index % 8][0] = ((index / 8) >> (index % 8) & 1) as u8 * u8::MAX;
                index += 1;
            }
            table
        };
        for (y, row) in cells.iter().enumerate() {
            for (eight, byte) in texels[y * self.width..][..64].as_chunks_mut().0.iter_mut().zip(row.to_le_bytes()) {
                *eight = EIGHT_CELLS[usize::from(byte)];
            }
        }
    }

    fn paint_squares<const SIDE: usize>(&self, texels: &mut [Texel], cells: &Block) {
        // Fields of `bits` ones, with as many zeros between them.
        let alternate = |bits: usize| u64::MAX / ((1 << bits) + 1);
        for (y, rows) in cells.as_chunks::<SIDE>().0.iter().enumerate() {
            // Even and odd squares are summed apart, which leaves each sum room to grow.
            let (mut even, mut odd) = (0, 0);
            for &row in rows {
                let widen = |sums: u64, bits: usize| (sums & alternate(bits)) + (sums >> bits & alternate(bits));
                let sums = (0..SIDE.ilog2()).fold(row, |sums, level| widen(sums, 1 << level));
                even += sums & alternate(SIDE);
                odd += sums >> SIDE & alternate(SIDE);
            }
            let field = u64::MAX >> (64 - 2 * SIDE);
            for (x, pair) in texels[y * self.width..][..64 / SIDE].as_chunks_mut().0.iter_mut().enumerate() {
                let texel = |sums: u64| [self.shades[(sums >> (2 * SIDE * x) & field) as usize], 0];
                *pair = [texel(even), texel(odd)];
            }
        }
    }
}
