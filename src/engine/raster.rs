//! A picture of part of the board, with one texel for each square of `2^shift` cells.

use serde::{Deserialize, Serialize};

use super::block::{self, Block};
use super::cells::{Blend, Cells};
use super::geometry::{Point, Rect};

/// How much of a square is alive, and how much of it is still changing.
pub(crate) type Texel = [u8; 2];

/// What the two numbers of a texel say.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Reading {
    /// A brightness, and nothing.
    Shade,
    /// As [`Self::Densities`], without the changing cells.
    Live,
    /// The square roots of the shares of live and of changing cells. Period 3 counts as no change,
    /// unless a great deal else is changing. The sides are multiples of [`DENSITY_GRAIN`].
    Densities,
}

pub(crate) const DENSITY_GRAIN: usize = 32;

/// The share of a square's cells that a number of [`Reading::Densities`] stands for.
pub(crate) fn density(code: u8) -> f32 {
    f32::from(code) * f32::from(code) / (255.0 * 255.0)
}

impl Reading {
    /// Even one cell is never 0, and its shade is clearly above black.
    pub fn of(self, count: f32, shift: u32) -> u8 {
        let faintest = if self == Self::Shade { 0.3 } else { 0.0 };
        let density = count / (1u128 << (2 * shift)) as f32;
        (((faintest + (1.0 - faintest) * density.sqrt()) * 255.0 + 0.5) as u8).max(1) * u8::from(count > 0.0)
    }
}

/// Texels lie on a grid that is fixed to the board, so panning does not make them shimmer.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(bound = "T: bytemuck::Pod")]
pub(crate) struct Raster<T = Texel> {
    /// The top left cell of the first texel.
    pub corner: Point,
    pub shift: u32,
    pub width: usize,
    pub height: usize,
    #[serde(with = "super::as_bytes")]
    pub texels: Vec<T>,
}

impl Raster {
    /// A blank raster that covers `view` in whole blocks of the grid through `origin`.
    pub(super) fn covering(view: Rect, shift: u32, origin: Point, reading: Reading) -> Self {
        let unit = (shift + if reading == Reading::Shade { 0 } else { DENSITY_GRAIN.ilog2() }).max(block::SHIFT);
        let squares = view.in_squares(origin, unit);
        let (width, height) =
            ((squares.width() as usize) << (unit - shift), (squares.height() as usize) << (unit - shift));
        let corner = origin.offset(squares.left << unit, squares.top << unit);
        Self { corner, shift, width, height, texels: vec![[0; 2]; width * height] }
    }

    /// From each texel's numbers of live and of changing cells.
    pub(super) fn fill_from_counts(&mut self, counts: Vec<[f32; 2]>, reading: Reading) {
        for (texel, [live, changing]) in self.texels.iter_mut().zip(counts).filter(|(_, [live, _])| *live > 0.0) {
            *texel = [live, changing].map(|count| reading.of(count, self.shift));
        }
    }

    /// Makes one of the two numbers of each texel, which must be 0, the density of `cells`.
    pub fn count_into(&mut self, part: usize, cells: &Cells) {
        let (mut aligned, rect) = (Cells::aligned_with(self.corner), self.rect());
        for (corner, rows) in cells.blocks().filter(|&(corner, _)| block::rect(corner).overlaps(rect)) {
            aligned.blend_block(corner, rows, Blend::Or);
        }
        let painter = (self.shift < block::SHIFT).then(|| BlockPainter::new(self, Reading::Densities));
        let mut counts = hashbrown::HashMap::<usize, u64>::new();
        for (corner, rows) in aligned.blocks() {
            match (self.index(corner), &painter) {
                (Some(first), Some(painter)) if part == 0 => painter.paint(&mut self.texels[first..], rows, None),
                (Some(first), Some(painter)) => painter.paint_changing(&mut self.texels[first..], rows),
                (Some(index), None) => *counts.entry(index).or_default() += u64::from(block::population(rows)),
                (None, _) => {}
            }
        }
        for (index, count) in counts {
            self.texels[index][part] = Reading::Densities.of(count as f32, self.shift);
        }
    }
}

impl<T> Raster<T> {
    /// Of the same cells.
    pub fn with_texels<U>(&self, texels: Vec<U>) -> Raster<U> {
        Raster { corner: self.corner, shift: self.shift, width: self.width, height: self.height, texels }
    }

    pub fn is_on_grid_of(&self, other: &Self) -> bool {
        ((self.corner.x - other.corner.x) | (self.corner.y - other.corner.y)) & ((1 << self.shift) - 1) == 0
    }

    /// Visits the part of each row that another raster on the same grid has too, with the other's.
    pub fn each_shared_row(&mut self, other: &Self, mut visit: impl FnMut(&mut [T], &[T])) {
        let both = self.rect().intersection(other.rect());
        let width = (both.width().max(0) >> self.shift) as usize;
        for start in (0..both.height() >> self.shift).map(|y| both.corner().offset(0, y << other.shift)) {
            let (Some(own), Some(theirs)) = (self.index(start), other.index(start)) else { return };
            visit(&mut self.texels[own..][..width], &other.texels[theirs..][..width]);
        }
    }

    pub fn rect(&self) -> Rect {
        Rect::at(self.corner, (self.width as i64) << self.shift, (self.height as i64) << self.shift)
    }

    pub fn index(&self, cell: Point) -> Option<usize> {
        let (x, y) = ((cell.x - self.corner.x) >> self.shift, (cell.y - self.corner.y) >> self.shift);
        self.rect().contains(cell).then(|| y as usize * self.width + x as usize)
    }
}

/// Paints whole blocks into a raster whose texels are smaller than a block.
pub(crate) struct BlockPainter {
    shift: u32,
    width: usize,
    /// By the number of cells.
    levels: Vec<u8>,
}

impl BlockPainter {
    pub fn new(raster: &Raster, reading: Reading) -> Self {
        let levels = (0..=1u32 << (2 * raster.shift)).map(|count| reading.of(count as f32, raster.shift)).collect();
        Self { shift: raster.shift, width: raster.width, levels }
    }

    /// `texels` starts at the block's first texel. `changing` marks the cells that are active.
    pub fn paint(&self, texels: &mut [Texel], cells: &Block, changing: Option<&Block>) {
        match self.shift {
            0 => self.paint_cells(texels, cells),
            _ => self.count::<0>(texels, cells),
        }
        if let Some(changing) = changing {
            self.paint_changing(texels, changing);
        }
    }

    fn paint_changing(&self, texels: &mut [Texel], changing: &Block) {
        if self.shift > 0 {
            return self.count::<1>(texels, changing);
        }
        for cell in block::cells(Point::default(), changing) {
            texels[cell.y as usize * self.width + cell.x as usize][1] = u8::MAX;
        }
    }

    fn count<const PART: usize>(&self, texels: &mut [Texel], cells: &Block) {
        match self.shift {
            1 => self.count_squares::<2, PART>(texels, cells),
            2 => self.count_squares::<4, PART>(texels, cells),
            3 => self.count_squares::<8, PART>(texels, cells),
            4 => self.count_squares::<16, PART>(texels, cells),
            _ => self.count_squares::<32, PART>(texels, cells),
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

    fn count_squares<const SIDE: usize, const PART: usize>(&self, texels: &mut [Texel], cells: &Block) {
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
            if even | odd == 0 {
                continue;
            }
            let field = u64::MAX >> (64 - 2 * SIDE);
            for (x, pair) in texels[y * self.width..][..64 / SIDE].as_chunks_mut::<2>().0.iter_mut().enumerate() {
                let level = |sums: u64| self.levels[(sums >> (2 * SIDE * x) & field) as usize];
                (pair[0][PART], pair[1][PART]) = (level(even), level(odd));
            }
        }
    }
}
