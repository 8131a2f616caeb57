//! Runs a whole batch on a strip, in one trip from its top to its bottom.
//!
//! A band of rows goes through all generations while it is in the nearest cache. Each generation needs the row below,
//! so the band slides up by a row with each. What is wrong beyond the margins comes no further in than a cell a
//! generation, and so never reaches the strip's own blocks.
//!
//! ```text
//! generation 0      [ band ]     The band that begins at cell row `first` has reached
//! generation 1     [ band ]      row `first - g` in generation g. All the rows that it
//! generation 2    [ band ]       needs above that were made by the bands before it.
//!               -- down the strip -->
//! ```
//!
//! A `row` here is a row of blocks, counted from the upper margin. Rows of cells are called `first` and `end`.
#![allow(unsafe_code)]

use super::edges::{Walls, cut_to_board};
use super::packing::Strip;
use super::region::Region;
use super::workspace::Workspace;
use crate::engine::bit_tiles::arena::PLANES_PER_CHUNK;
use crate::engine::bit_tiles::axis::Axis;
use crate::engine::bit_tiles::chunk::{Chunk, ChunkId, Populations, position, tiles_of};
use crate::engine::bit_tiles::plan::LONGEST_BATCH;
use crate::engine::block;
use crate::engine::control::Control;
use crate::engine::error::{Error, Result};
use crate::engine::geometry::{Point, Rect};
use crate::engine::kernel::dense::{BAND, DenseRing, SLOTS};
use crate::engine::kernel::layout::{AROUND, EMPTY, ODD_PLANE, Plane, STRIDE};
use crate::engine::kernel::{Kernel, SharedPlanes, Stepper};

/// The rows of cells in a row of blocks.
const BLOCK_ROWS: usize = 64;
/// A ring holds two rows of blocks, since a band slides up by less than one.
const RING_ROWS: usize = 2 * BLOCK_ROWS;
const _: () = assert!((LONGEST_BATCH as usize) < BLOCK_ROWS);

/// The chunks that hold the region.
pub(super) struct ChunkGrid {
    /// In chunks from the grid's origin.
    pub chunks: Rect,
    /// Row by row.
    pub ids: Vec<ChunkId>,
}

impl ChunkGrid {
    /// The index of a block's even plane.
    fn plane(&self, x: i64, y: i64) -> usize {
        let chunk = ((y >> 2) - self.chunks.top) * self.chunks.width() + (x >> 2) - self.chunks.left;
        self.ids[chunk as usize] as usize * PLANES_PER_CHUNK + ((y & 3) * 4 + (x & 3)) as usize
    }
}

pub(super) struct Sweep<'a> {
    pub kernel: Kernel,
    pub stepper: &'a Stepper,
    pub planes: SharedPlanes<'a>,
    pub grid: &'a ChunkGrid,
    pub chunks: &'a [Chunk],
    pub region: &'a Region,
    /// Given if the last generation is to be counted.
    pub populations: Option<&'a [Populations]>,
    pub axes: [Axis; 2],
    pub in_place: Rect,
    /// Before the batch.
    pub parity: usize,
    /// At least two.
    pub generations: usize,
    /// Given for a tentative batch, which leaves the planes that it starts from as they are.
    pub interrupter: Option<&'a Control>,
}

impl Sweep<'_> {
    /// Fails only if it is interrupted.
    ///
    /// # Safety
    /// Nobody else touches the blocks of these strips during the call.
    pub unsafe fn run(&self, strips: &[Strip], workspace: &mut Workspace) -> Result<()> {
        let Workspace { margins, rings, spare, rim, woken } = workspace;
        let mut margins = margins.iter();
        rim.clear();
        woken.clear();
        for strip in strips {
            let walls = Walls::of(strip, self.axes);
            // Block rows count from the upper margin.
            for row in 0..strip.height() as usize + 2 {
                if self.interrupter.is_some_and(Control::is_interrupted) {
                    return Err(Error::Cancelled);
                }
                // SAFETY: the same contract.
                let sources = unsafe { self.sources(strip, row, &mut margins) };
                self.kernel.rows_from_planes(&sources, rings[0].block_row(row));
                self.step(rings, strip, row, &walls);
                if row >= 2 {
                    // SAFETY: the same contract. The blocks of that row have been read.
                    unsafe { self.write_back(rings, spare, rim, strip, row - 1) };
                    self.note_woken_tiles(rings, woken, strip, row - 1);
                }
            }
        }
        Ok(())
    }

    /// By slot, the even planes of the strip's own blocks in a row.
    fn own_planes(&self, strip: &Strip, row: usize) -> [Option<usize>; SLOTS] {
        let mut planes = [None; SLOTS];
        for piece in strip.pieces.iter().filter(|piece| (1..=piece.blocks.height()).contains(&(row as i64))) {
            for (plane, x) in planes[piece.first_slot + 1..].iter_mut().zip(piece.blocks.left..piece.blocks.right) {
                *plane = Some(self.grid.plane(x, piece.blocks.top - 1 + row as i64));
            }
        }
        planes
    }

    /// # Safety
    /// Nobody writes the strip's blocks in this row while the result lives.
    unsafe fn sources<'s>(
        &'s self,
        strip: &Strip,
        row: usize,
        margins: &mut std::slice::Iter<'s, Plane>,
    ) -> [&'s Plane; SLOTS] {
        let mut sources = [&EMPTY; SLOTS];
        for piece in &strip.pieces {
            let Some((y, all, own)) = piece.row(row as i64, self.in_place) else { continue };
            for (source, x) in sources[piece.first_slot..].iter_mut().zip(all) {
                *source = match own.contains(&x) {
                    // SAFETY: the same contract.
                    true => unsafe { self.planes.get(self.grid.plane(x, y) + self.parity * ODD_PLANE) },
                    false => margins.next().expect("every other block has been copied"),
                };
            }
        }
        sources
    }

    /// Takes a block row that has just come in as far as it can go, and meanwhile fetches the planes that come next.
    fn step(&self, rings: &mut [DenseRing; 3], strip: &Strip, row: usize, walls: &Walls) {
        let (generations, end) = (self.generations, BLOCK_ROWS * (strip.height() as usize + 1));
        let to_read = self.own_planes(strip, row + 1).into_iter().flatten().map(|even| even + self.parity * ODD_PLANE);
        let to_write = self.own_planes(strip, row.saturating_sub(1)).into_iter().flatten();
        let mut coming = to_write.map(|even| even + (1 - self.parity) * ODD_PLANE).chain(to_read);
        let fetches = (2 * SLOTS).div_ceil(BLOCK_ROWS / BAND * generations);

        for first in (BLOCK_ROWS * row..(BLOCK_ROWS * (row + 1)).min(end + generations)).step_by(BAND) {
            // Of the upper margin, generation g needs only the last `generations - g` rows, and the band then ends
            // at `first + BAND - g`.
            let is_needed = |generation: &usize| first + BAND + generations > BLOCK_ROWS + 2 * generation;
            for generation in (1..=generations).take_while(is_needed) {
                let next = if generation == generations { 2 } else { generation % 2 };
                let [from, to] = rings.get_disjoint_mut([(generation - 1) % 2, next]).expect("they are two rings");
                // A whole lap of the ring keeps the rows above the strip from being negative.
                self.stepper.step_band(from, to, first + RING_ROWS - generation, (self.parity + generation - 1) % 2);
                walls.kill(to, first.saturating_sub(generation)..(first + BAND).saturating_sub(generation));
                for plane in coming.by_ref().take(fetches) {
                    self.planes.fetch(plane);
                }
            }
        }
    }

    /// Stores the last two generations of a block row.
    ///
    /// # Safety
    /// Nobody else touches the strip's blocks in this row during the call.
    unsafe fn write_back(
        &self,
        rings: &mut [DenseRing; 3],
        spare: &mut [[Plane; SLOTS]; 2],
        rim: &mut Vec<(usize, [Plane; 2])>,
        strip: &Strip,
        row: usize,
    ) {
        let (own, last) = (self.own_planes(strip, row), (self.parity + self.generations) % 2);
        let in_core = strip.slots_within(self.region.core, row);
        let in_rim = strip.slots_within(self.region.whole, row) & !in_core;
        let cut = (in_core | in_rim) & !strip.slots_within(self.in_place, row);
        let planes_in = |slots: u64| block::bits(slots).filter_map(|slot| Some((slot, own[slot]?)));
        for (ring, parity) in [((self.generations - 1) % 2, 1 - last), (2, last)] {
            let to_grid = if self.interrupter.is_some() && parity == self.parity { 0 } else { in_core };
            if to_grid | in_rim == 0 {
                continue;
            }
            let mut targets = spare[parity].each_mut();
            for (slot, even) in planes_in(to_grid) {
                // SAFETY: the same contract. No two slots have the same block.
                targets[slot] = unsafe { self.planes.get_mut(even + parity * ODD_PLANE) };
            }
            self.kernel.planes_from_rows(rings[ring].block_row(row), &mut targets);
            for (slot, even) in planes_in(cut) {
                let (chunk, block) = (self.chunks[even / PLANES_PER_CHUNK].at, (even % PLANES_PER_CHUNK) as i64);
                let corner = Point::new(4 * chunk.x + block % 4, 4 * chunk.y + block / 4);
                cut_to_board(targets[slot], corner, self.axes, self.kernel);
            }
            if let Some(populations) = self.populations.filter(|_| parity == last) {
                for (slot, even) in planes_in(to_grid) {
                    let population = self.kernel.population(targets[slot]);
                    populations[even / PLANES_PER_CHUNK].set(parity, even % PLANES_PER_CHUNK, population);
                }
            }
        }
        rim.extend(planes_in(in_rim).map(|(slot, even)| (even, [spare[0][slot], spare[1][slot]])));
    }

    /// Those of a block row that are changing, or are next to a change.
    fn note_woken_tiles(&self, rings: &mut [DenseRing; 3], noted: &mut Vec<(ChunkId, u64)>, strip: &Strip, row: usize) {
        let [two_before, last] = rings.get_disjoint_mut([self.generations % 2, 2]).expect("they are two rings");
        let woken = self.kernel.woken_tiles(last.block_row(row), two_before.block_row(row));
        let own = self.own_planes(strip, row).into_iter().enumerate();
        for (slot, even) in own.filter_map(|(slot, even)| Some((slot, even?))) {
            let (id, block) = ((even / PLANES_PER_CHUNK) as ChunkId, even % PLANES_PER_CHUNK);
            let (chunk, mut woken) = (&self.chunks[id as usize], [woken[0][slot], woken[1][slot]].map(u64::from));
            if (chunk.map.cut | !chunk.inside) & tiles_of(block) != 0 {
                // Changes are looked for at the edges of whole tiles, and a cut one has its edges elsewhere.
                woken = [0, 1].map(|half| {
                    let is_on_board = chunk.inside >> (position(block) + half * STRIDE) & 1 != 0;
                    if is_on_board && woken[half] != 0 { AROUND } else { 0 }
                });
            }
            let tiles = (woken[0] | woken[1] << STRIDE) << (position(block) - STRIDE - 1);
            match noted.last_mut() {
                Some((last, of_last)) if *last == id => *of_last |= tiles,
                _ => noted.push((id, tiles)),
            }
        }
    }
}
