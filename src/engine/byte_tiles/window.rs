//! A tile's cells with a margin from its neighbours, as one array.

use super::plane::Plane;
use super::seams::Seams;

/// With a margin of one cell, each row of the tile starts a cache line.
const NEAR_STRIDE: usize = 128;
const NEAR_ORIGIN: usize = NEAR_STRIDE + 64;

pub(super) struct Window {
    cells: Plane,
    pub side: usize,
    margin: usize,
    pub stride: usize,
    /// Where the tile's first cell is.
    origin: usize,
    line: Vec<[u8; 64]>,
}

impl Window {
    /// For a 64x64 tile and the 3x3 neighbourhood.
    pub fn near() -> Self {
        Self { cells: Plane::new(128), side: 64, margin: 1, stride: NEAR_STRIDE, origin: NEAR_ORIGIN, line: Vec::new() }
    }

    /// With no gaps between its rows.
    pub fn wide(side: usize, margin: usize) -> Self {
        let stride = side + 2 * margin;
        Self {
            cells: Plane::new(stride.next_multiple_of(64)),
            side,
            margin,
            stride,
            origin: margin * stride + margin,
            line: Vec::new(),
        }
    }

    /// All of a wide one.
    #[inline(always)]
    pub fn cells(&self) -> &[u8] {
        &self.cells.bytes()[..self.stride * self.stride]
    }

    /// The 64 cells from (x, y) of a near one.
    #[inline(always)]
    pub fn row(&self, x: isize, y: isize) -> &[u8; 64] {
        let start = NEAR_ORIGIN.wrapping_add_signed(y * NEAR_STRIDE as isize + x);
        self.cells.bytes()[start..].first_chunk().expect("the row is in the window")
    }

    /// `around` is the tile with its neighbours, in reading order.
    #[inline(always)]
    pub fn gather(&mut self, around: [&Plane; 9]) {
        let (side, margin) = (self.side, self.margin);
        if self.origin == NEAR_ORIGIN && self.stride == NEAR_STRIDE {
            return self.gather_near(around);
        }
        // Whole rows of blocks are quick to copy, so they are lined up first and then trimmed.
        let (shift, beside) = (side.ilog2(), margin.div_ceil(64));
        self.line.resize(side / 64 + 2 * beside, [0; 64]);
        for (y, row) in (side - margin..).zip(self.cells.bytes_mut().chunks_exact_mut(self.stride).take(self.stride)) {
            for (x, part) in (side - 64 * beside..).step_by(64).zip(&mut self.line) {
                let source = around[(y >> shift) * 3 + (x >> shift)].bytes();
                part.copy_from_slice(&source[Plane::place(side, x & (side - 1), y & (side - 1))..][..64]);
            }
            row.copy_from_slice(&self.line.as_flattened()[64 * beside - margin..][..self.stride]);
        }
    }

    #[inline(always)]
    fn gather_near(&mut self, around: [&Plane; 9]) {
        let blocks = around.map(|plane| &plane.blocks()[0]);
        let lines = &mut self.cells.bytes_mut().as_chunks_mut::<64>().0[..2 * 66 + 1];
        let mut copy = |to: usize, band: usize, y: usize| {
            lines[2 * to][63] = blocks[band][y][63];
            lines[2 * to + 1] = blocks[band + 1][y];
            lines[2 * to + 2][0] = blocks[band + 2][y][0];
        };
        copy(0, 0, 63);
        for y in 0..64 {
            copy(y + 1, 3, y);
        }
        copy(65, 6, 0);
    }

    /// `sources` are the planes of the seams' own.
    pub fn sew(&mut self, seams: &Seams, sources: &[&Plane]) {
        let cells = self.cells.bytes_mut();
        for run in &seams.runs {
            let to = self.origin.wrapping_add_signed(run.to[1] as isize * self.stride as isize + run.to[0] as isize);
            match &sources[run.source].bytes()[run.from..][..run.length] {
                &[state] => cells[to] = state,
                states => cells[to..][..run.length].copy_from_slice(states),
            }
        }
    }
}
