//! Copies aside the blocks that a strip reads, but that others may write first. A finite board is what they hold.

use std::ops::Range;

use super::packing::{Piece, Strip};

use crate::engine::bit_tiles::Tiles;
use crate::engine::bit_tiles::axis::Axis;
use crate::engine::block::{self, SIDE};
use crate::engine::geometry::{Point, Rect};
use crate::engine::kernel::layout::{EMPTY, Plane};

impl Piece {
    /// The blocks of a row, which counts from the upper margin. With them, those that are read in place.
    pub fn row(&self, row: i64, in_place: Rect) -> Option<(i64, Range<i64>, Range<i64>)> {
        let (y, all) = (self.blocks.top - 1 + row, self.blocks.left - 1..self.blocks.right + 1);
        let own = self.blocks.intersection(in_place);
        let own =
            if !own.is_empty() && (own.top..own.bottom).contains(&y) { own.left..own.right } else { all.end..all.end };
        (y <= self.blocks.bottom).then_some((y, all, own))
    }
}

/// Where the 64 cells from `first` on are stored: there, or on a torus in the lap that is stored, and partly before it.
fn stored_at(first: i64, axis: Axis) -> impl Iterator<Item = i64> + Clone {
    let side = axis.side().filter(|_| axis.wraps());
    let first = side.map_or(first, |side| first.rem_euclid(side));
    std::iter::once(first).chain(side.filter(|side| first + SIDE > *side).map(|side| first - side))
}

impl Tiles {
    /// Those of `blocks` that their own strip can read where they lie: all that the board's edge does not cut.
    pub(super) fn read_in_place(&self, blocks: Rect) -> Rect {
        let [right, bottom] = self.axes.map(|axis| axis.side().map_or(i64::MAX, |side| side / SIDE));
        Rect { right: blocks.right.min(right), bottom: blocks.bottom.min(bottom), ..blocks }
    }

    /// All other blocks that the strips read: by strip, by row, by piece, and then from west to east.
    pub(super) fn copy_margins(&self, strips: &[Strip], in_place: Rect, copies: &mut Vec<Plane>) {
        let around = |piece: &Piece| piece.blocks.grown(1).area() - piece.blocks.intersection(in_place).area();
        copies.clear();
        copies.reserve_exact(strips.iter().flat_map(|strip| &strip.pieces).map(around).sum::<u128>() as usize);
        for strip in strips {
            for row in 0..strip.height() + 2 {
                for (y, all, own) in strip.pieces.iter().filter_map(|piece| piece.row(row, in_place)) {
                    let others = (all.start..own.start).chain(own.end..all.end);
                    copies.extend(others.map(|x| self.unrolled_block(Point::new(x, y))));
                }
            }
        }
    }

    fn stored_block(&self, at: Point) -> Option<&Plane> {
        let id = *self.index.get(&Point::new(at.x >> 2, at.y >> 2))?;
        Some(self.plane(id, ((at.y & 3) * 4 + (at.x & 3)) as usize))
    }

    /// A block of the plane that is tiled with copies of a torus. Beyond a dead edge, that plane is empty.
    fn unrolled_block(&self, at: Point) -> Plane {
        let (lefts, tops) = (stored_at(at.x * SIDE, self.axes[0]), stored_at(at.y * SIDE, self.axes[1]));
        let corners = tops.flat_map(|top| lefts.clone().map(move |left| Point::new(left, top)));
        if let Some(corner) =
            corners.clone().last().filter(|last| (last.x | last.y) % SIDE == 0 && corners.clone().count() == 1)
        {
            return *self.stored_block(Point::new(corner.x / SIDE, corner.y / SIDE)).unwrap_or(&EMPTY);
        }
        let mut rows = block::EMPTY;
        for corner in corners {
            for stored in block::rect(corner).in_squares(Point::default(), block::SHIFT).points() {
                let Some(plane) = self.stored_block(stored) else { continue };
                let (dx, dy) = (stored.x * SIDE - corner.x, stored.y * SIDE - corner.y);
                let cells = self.cells_of(plane);
                for (row, cells) in rows[dy.max(0) as usize..].iter_mut().zip(&cells[(-dy).max(0) as usize..]) {
                    *row |= cells << dx.max(0) >> (-dx).max(0);
                }
            }
        }
        self.config.kernel.plane_from_block(&rows)
    }
}
