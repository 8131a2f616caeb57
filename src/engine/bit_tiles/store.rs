//! The tiles behind the engines' common interface.

use std::ops::ControlFlow;
use std::sync::atomic::Ordering::Relaxed;

use super::{BYTES_PER_CHUNK, Tiles};
use crate::engine::block::{self, Block};
use crate::engine::cells::{Blend, Cells};
use crate::engine::config::Engine;
use crate::engine::control::Control;
use crate::engine::error::Result;
use crate::engine::geometry::{Point, Rect};
use crate::engine::pattern::Content;
use crate::engine::raster::{Raster, Reading};
use crate::engine::store::Store;

impl Store for Tiles {
    fn engine(&self) -> Engine {
        Engine::Tiles
    }

    fn advance(&mut self, remaining: &mut u128, control: &Control) -> Result<()> {
        self.run(remaining, control)
    }

    fn parity(&self) -> usize {
        self.parity
    }

    fn is_asleep(&self) -> bool {
        self.watched.iter().all(|&id| self.signals[id as usize].wake[self.parity].load(Relaxed) == 0)
    }

    fn awake_blocks(&self) -> Option<u64> {
        Some(self.plan.awake_blocks)
    }

    fn origin(&self) -> Point {
        self.origin
    }

    fn bytes(&self) -> u64 {
        self.chunks.len() as u64 * BYTES_PER_CHUNK
    }

    fn is_mostly_freed(&self) -> bool {
        self.free.len() > 256 && self.free.len() > 3 * self.index.len()
    }

    fn population(&mut self) -> u128 {
        self.count()
    }

    fn expect_counting(&mut self) {
        self.counted_parity = Some(self.parity);
    }

    fn bounds(&self) -> Option<Rect> {
        self.find_bounds()
    }

    fn block_count(&self, rect: Rect) -> u128 {
        rect.in_squares(self.origin, block::SHIFT).area().min(self.index.len() as u128 * 16)
    }

    fn each_block(&self, rect: Rect, visit: &mut dyn FnMut(Point, &Block) -> ControlFlow<()>) {
        let _ = self.try_each_block(rect, |corner, rows| visit(corner, rows).continue_value().ok_or(()));
    }

    fn tallies(&mut self) -> Option<Vec<(Point, u64)>> {
        Some(self.block_tallies())
    }

    fn content(&self) -> Content {
        let mut cells = Cells::aligned_with(self.origin);
        self.each_block(Rect::WORLD, &mut |corner, rows| {
            cells.blend_block(corner, rows, Blend::Or);
            ControlFlow::Continue(())
        });
        Content::Cells(cells)
    }

    fn content_bytes(&self) -> u64 {
        self.block_count(Rect::WORLD) as u64 * Cells::BYTES_PER_BLOCK
    }

    fn blend(&mut self, cells: &Cells, blend: Blend, control: &Control) -> Result<()> {
        if blend != Blend::Erase {
            self.make_room_for(cells)?;
        }
        (cells.sorted_blocks().into_iter())
            .try_for_each(|(corner, rows)| control.check().and_then(|()| self.blend_block(corner, rows, blend)))
    }

    fn clear(&mut self, rect: Rect) {
        self.clear_tiles(rect);
    }

    fn paint(&mut self, raster: &mut Raster, reading: Reading) {
        if raster.shift < block::SHIFT {
            self.paint_cells(raster, reading)
        } else {
            self.paint_populations(raster, reading)
        }
    }
}
