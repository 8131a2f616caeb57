//! HashLife behind the engines' common interface.

use std::borrow::Cow;
use std::ops::ControlFlow;

use super::HashLife;
use super::tree::{CENTRE, Tree};
use crate::engine::block::{self, Block};
use crate::engine::cells::{Blend, Cells, States};
use crate::engine::config::Engine;
use crate::engine::control::Control;
use crate::engine::error::Result;
use crate::engine::geometry::{Point, Rect};
use crate::engine::pattern::Content;
use crate::engine::raster::{Raster, Reading};
use crate::engine::store::Store;

/// A small tree can stand for far more blocks than any list could hold.
const MOST_TALLIES: u128 = 1 << 20;

impl Store for HashLife {
    fn engine(&self) -> Engine {
        Engine::HashLife
    }

    fn advance(&mut self, remaining: &mut u128, control: &Control) -> Result<()> {
        self.run(remaining, control)
    }

    fn parity(&self) -> usize {
        self.parity
    }

    fn is_asleep(&self) -> bool {
        self.came_back
    }

    fn origin(&self) -> Point {
        CENTRE
    }

    fn bytes(&self) -> u64 {
        self.tree.bytes()
    }

    fn population(&mut self) -> u128 {
        self.tree.population()
    }

    fn bounds(&self) -> Option<Rect> {
        self.tree.bounds()
    }

    fn block_count(&self, rect: Rect) -> u128 {
        self.tree.count_squares(block::SHIFT, rect)
    }

    fn each_block(&self, rect: Rect, visit: &mut dyn FnMut(Point, &Block) -> ControlFlow<()>) {
        let _ = self.tree.try_each_block(rect, |corner, rows| visit(corner, rows).continue_value().ok_or(()));
    }

    fn tallies(&mut self) -> Option<Vec<(Point, u64)>> {
        (self.block_count(Rect::WORLD) <= MOST_TALLIES).then(|| self.tree.tallies())
    }

    fn states(&self, corner: Point) -> Option<Cow<'_, States>> {
        self.tree.has_states.then(|| Cow::Owned(self.tree.states_at(corner)))
    }

    fn tree(&self) -> Option<&Tree> {
        Some(&self.tree)
    }

    fn content(&self) -> Content {
        Content::Tree(Box::new(self.tree.pattern_only()))
    }

    fn content_bytes(&self) -> u64 {
        // Nearly all of a running tree is remembered futures.
        self.tree.bytes() / 64
    }

    fn into_futures(self: Box<Self>) -> Option<Tree> {
        Some(self.tree)
    }

    fn blend(&mut self, cells: &Cells, blend: Blend, _control: &Control) -> Result<()> {
        self.came_back = false;
        // The next step collects the garbage, or refuses.
        self.tree.blend(cells, blend, self.highest_state, &|_| Ok(()))
    }

    fn clear(&mut self, rect: Rect) {
        self.came_back = false;
        self.tree.clear(rect);
    }

    fn paint(&mut self, raster: &mut Raster, reading: Reading) {
        self.tree.paint(raster, reading);
    }
}
