//! Keeps a dense batch within a finite board.

use std::ops::Range;

use super::packing::Strip;
use crate::engine::bit_tiles::axis::Axis;
use crate::engine::block::{self, SIDE};
use crate::engine::geometry::{Point, Rect};
use crate::engine::kernel::Kernel;
use crate::engine::kernel::dense::DenseRing;
use crate::engine::kernel::layout::{self, Plane};

/// The cells just beyond a dead edge, which are killed in every generation.
#[derive(Default)]
pub(super) struct Walls {
    /// By slot and column.
    columns: Vec<(usize, usize)>,
    /// By row and slots.
    rows: Vec<(usize, Range<usize>)>,
}

impl Walls {
    pub fn of(strip: &Strip, axes: [Axis; 2]) -> Self {
        let beyond_edges = |axis: Axis| axis.side().filter(|_| !axis.wraps()).into_iter().flat_map(|side| [-1, side]);
        let mut walls = Self::default();
        for piece in &strip.pieces {
            let (all, first_slot) = (piece.blocks.grown(1), piece.first_slot);
            let within = |first: i64, blocks: i64| {
                move |cell: i64| {
                    (0..blocks * SIDE).contains(&(cell - first * SIDE)).then(|| (cell - first * SIDE) as usize)
                }
            };
            for x in beyond_edges(axes[0]).filter_map(within(all.left, all.width())) {
                walls.columns.push((first_slot + x / 64, x % 64));
            }
            for y in beyond_edges(axes[1]).filter_map(within(all.top, all.height())) {
                walls.rows.push((y, first_slot..first_slot + all.width() as usize));
            }
        }
        walls
    }

    pub fn kill(&self, ring: &mut DenseRing, rows: Range<usize>) {
        for &(slot, column) in &self.columns {
            for y in rows.clone() {
                ring.row_mut(y).kill(slot, column);
            }
        }
        for (y, slots) in self.rows.iter().filter(|(y, _)| rows.contains(y)) {
            ring.row_mut(*y).kill_slots(slots.clone());
        }
    }
}

/// Kills the cells of a block that are beyond the board's edge. `corner` is in blocks.
pub(super) fn cut_to_board(plane: &mut Plane, corner: Point, axes: [Axis; 2], kernel: Kernel) {
    let room = |axis: Axis, first: i64| axis.side().map_or(SIDE, |side| SIDE.min(side - first * SIDE));
    let on_board = Rect::at(Point::default(), room(axes[0], corner.x), room(axes[1], corner.y));
    let on_board = kernel.plane_from_block(&block::clipped(Point::default(), &[!0; 64], on_board));
    *plane = layout::combined(plane, &on_board, |cells, on_board| cells & on_board);
}
