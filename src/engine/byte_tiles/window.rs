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
}

impl Window {
    /// For a 64x64 tile and the 3x3 neighbourhood.
    pub fn near() -> Self {
        Self { cells: Plane::new(128), side: 64, margin: 1, stride: NEAR_STRIDE, origin: NEAR_ORIGIN }
    }

    /// With no gaps between its rows.
    pub fn wide(side: usize, margin: usize) -> Self {
        let stride = side + 2 * margin;
        Self { cells: Plane::new(stride.next_multiple_of(64)), side, margin, stride, origin: margin * stride + margin }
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
        // The window's columns or rows, cut at the borders of blocks. They count from the corner of the first neighbour.
        let (first, end, shift) = (side - margin, 2 * side + margin, side.ilog2());
        let cuts = (first / 64 * 64..end).step_by(64).map(|block| block.max(first)..(block + 64).min(end));
        let (cells, mut parts) = (self.cells.bytes_mut(), Vec::new());
        for rows in cuts.clone() {
            parts.clear();
            parts.extend(cuts.clone().map(|columns| {
                let (x, y) = (columns.start, rows.start);
                let plane = around[(y >> shift) * 3 + (x >> shift)].bytes();
                (&plane[Plane::place(side, x & (side - 1), y & (side - 1))..], x - first, columns.len())
            }));
            for (below, y) in rows.enumerate() {
                for &(source, x, length) in &parts {
                    // A copy of a fixed length is much quicker, and the next part overwrites what is too much.
                    let (from, to) = (&source[64 * below..], &mut cells[(y - first) * self.stride + x..]);
                    match (from.first_chunk::<64>(), to.first_chunk_mut()) {
                        (Some(from), Some(to)) => *to = *from,
                        _ => to[..length].copy_from_slice(&from[..length]),
                    }
                }
            }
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
