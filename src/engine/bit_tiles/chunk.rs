//! A chunk: 4x4 blocks of two tiles each, and the bookkeeping that says which tiles must be stepped.

use std::sync::atomic::{AtomicU16, AtomicU32, AtomicU64, Ordering::Relaxed};

use super::arena::PLANES_PER_CHUNK;
use super::axis::Axis;
use crate::engine::block::bits;
use crate::engine::geometry::{Point, Rect};
use crate::engine::kernel::layout::{
    AROUND, COLUMN, COLUMNS, Extent, ROW, ROWS, STRIDE, TileMap, planes_of, tile_offset,
};

/// An index into the grid's chunks.
pub(super) type ChunkId = u32;

/// Stands in for every absent neighbour. It is always empty and never stepped.
pub(super) const VOID: ChunkId = 0;

/// The bit of a block's upper tile in a mask that includes the ring. Blocks go from 0 to 15, row by row.
pub(super) const fn position(block: usize) -> usize {
    (block / 4 * 2 + 1) * STRIDE + block % 4 + 1
}

pub(super) const fn tiles_of(block: usize) -> u64 {
    (1 | 1 << STRIDE) << position(block)
}

/// The blocks that have one of `tiles`.
pub(super) fn blocks_of(tiles: u64) -> impl Iterator<Item = usize> {
    bits(planes_of(tiles)).map(|position| position / (2 * STRIDE) * 4 + position % STRIDE - 1)
}

pub(super) const EAST: usize = 5;

/// The step to neighbour `direction`: 0 to 8, row by row.
pub(super) const fn step_towards(direction: usize) -> (i64, i64) {
    (direction as i64 % 3 - 1, direction as i64 / 3 - 1)
}

/// What every step reads comes first, in one cache line.
#[repr(C, align(64))]
pub(super) struct Chunk {
    /// The neighbours and, in the middle, the chunk itself.
    pub links: [ChunkId; 9],
    /// Tiles across and down in this chunk, then in its west and its north neighbour.
    spans: [u8; 4],
    /// The tiles that lie on the board.
    pub inside: u64,
    pub near_seam: bool,
    pub at_coordinate_limit: bool,
    pub map: TileMap,
    /// In chunks from the grid's origin.
    pub at: Point,
}

impl Chunk {
    pub fn new(id: ChunkId, at: Point, [across, down]: [Axis; 2], at_coordinate_limit: bool) -> Self {
        let spans = [across.tiles_in(at.x), down.tiles_in(at.y), across.tiles_before(at.x), down.tiles_before(at.y)];
        let inside: u64 = (1..=spans[1]).map(|row| ((1 << spans[0]) - 1) << (row * STRIDE + 1)).sum();
        let mut map = TileMap { tiles: [0; _], cut: 0, widths: across.sizes(at.x), heights: down.sizes(at.y) };
        if !(across.is_infinite() && down.is_infinite()) {
            map.cut = bits(inside).map(|position| u64::from(map.extent(position) != Extent::WHOLE) << position).sum();
        }
        let mut chunk = Self {
            at,
            links: [VOID; 9],
            inside,
            spans: spans.map(|span| span as u8),
            near_seam: across.is_near_seam(at.x) || down.is_near_seam(at.y),
            at_coordinate_limit,
            map,
        };
        chunk.link(4, id);
        chunk
    }

    /// Records the neighbour in a direction, and where its tiles along the border are.
    pub fn link(&mut self, direction: usize, neighbour: ChunkId) {
        self.links[direction] = neighbour;
        let [columns, rows, west_columns, north_rows] = self.spans.map(usize::from);
        // The first place in this map, the first tile in the neighbour, and how many follow.
        let run = |side: usize, own: usize, before: usize| [(0, before - 1, 1), (1, 0, own), (own + 1, 0, 1)][side];
        let ((x, their_x, width), (y, their_y, height)) =
            (run(direction % 3, columns, west_columns), run(direction / 3, rows, north_rows));
        for (dx, dy) in (0..height).flat_map(|dy| (0..width).map(move |dx| (dx, dy))) {
            let (column, row) = (their_x + dx, their_y + dy);
            let plane = neighbour as usize * PLANES_PER_CHUNK + row / 2 * 4 + column;
            self.map.tiles[(y + dy) * STRIDE + x + dx] = tile_offset(plane, row % 2);
        }
    }

    /// Its tiles in a rectangle, which is in blocks from the grid's origin.
    pub fn tiles_within(&self, blocks: Rect) -> u64 {
        let own = blocks.shifted(-4 * self.at.x, -4 * self.at.y).intersection(Rect::at(Point::default(), 4, 4));
        if own.is_empty() {
            return 0;
        }
        let columns = COLUMN * ((2 << own.right) - (2 << own.left));
        let first_of_row = |block_row: i64| 1u64 << ((2 * block_row as usize + 1) * STRIDE);
        columns & (first_of_row(own.bottom) - first_of_row(own.top)) & self.inside
    }

    /// The tiles to step next: those that this chunk or a neighbour woke.
    #[inline(always)]
    pub fn awake(&self, signals: &[Signals], parity: usize) -> u64 {
        let [columns, rows, west_columns, north_rows] = self.spans.map(usize::from);
        let wake = |direction: usize| signals[self.links[direction] as usize].wake[parity].load(Relaxed);
        let row_of_chunks = |west: usize| {
            (wake(west) >> west_columns & COLUMN << 1) | wake(west + 1) | (wake(west + 2) & COLUMN) << columns
        };
        let (north, south) =
            (row_of_chunks(0) >> (STRIDE * north_rows) & ROW << STRIDE, (row_of_chunks(6) & ROW) << (STRIDE * rows));
        (north | row_of_chunks(3) | south) & self.inside
    }
}

/// The neighbours, as a mask of directions, that are within 64 cells of one of the `woken` tiles.
pub(super) fn directions_adjoining(woken: u64) -> u64 {
    const SIDES: [u64; 9] = {
        let two_rows = ROW | ROW << STRIDE;
        let columns = [COLUMN << 1, !0, COLUMN << COLUMNS];
        let rows = [two_rows << STRIDE, !0, two_rows << ((ROWS - 1) * STRIDE)];
        let mut sides = [0; 9];
        let mut direction = 0;
        while direction < 9 {
            sides[direction] = columns[direction % 3] & rows[direction / 3];
            direction += 1;
        }
        sides
    };
    (0..9).map(|direction| u64::from(woken & SIDES[direction] != 0) << direction).sum()
}

/// What threads tell each other about a chunk. Only the thread that steps the chunk writes.
#[repr(align(64))]
pub(super) struct Signals {
    /// By parity: the tiles, ring included, that this chunk wants stepped.
    pub wake: [AtomicU64; 2],
    /// An edited tile does not follow from its past, so it wakes its surroundings twice.
    pub wake_again: AtomicU64,
    /// The tiles whose cached populations may be out of date, by parity.
    pub uncounted: [AtomicU64; 2],
    /// Twice the generations done in this batch, plus one while a thread is stepping the chunk.
    pub progress: AtomicU32,
}

/// The progress of a chunk that is not in the batch: nobody waits for it.
pub(super) const RESTING: u32 = u32::MAX - 1;

impl Signals {
    pub fn new() -> Self {
        Self {
            wake: Default::default(),
            wake_again: Default::default(),
            uncounted: Default::default(),
            progress: RESTING.into(),
        }
    }

    pub fn mark_edited(&mut self, tiles: u64, parity: usize) {
        let around = bits(tiles).fold(0, |around, position| around | AROUND << (position - STRIDE - 1));
        *self.wake[parity].get_mut() |= around;
        *self.wake_again.get_mut() |= around;
        *self.uncounted[parity].get_mut() |= tiles;
    }
}

/// A chunk's live cells, by parity and block. Valid unless one of its tiles is marked in [`Signals::uncounted`].
#[derive(Default)]
#[repr(align(64))]
pub(super) struct Populations([[AtomicU16; 16]; 2]);

impl Populations {
    pub fn of_blocks(&self, parity: usize) -> [u16; 16] {
        std::array::from_fn(|block| self.0[parity][block].load(Relaxed))
    }

    pub fn set(&self, parity: usize, block: usize, population: u32) {
        self.0[parity][block].store(population as u16, Relaxed);
    }
}
