//! What an engine offers. Nothing above this interface knows which one it is talking to.

use std::borrow::Cow;
use std::ops::ControlFlow;

use super::block::Block;
use super::cells::{Blend, Cells, States};
use super::config::Engine;
use super::control::Control;
use super::error::Result;
use super::geometry::{Point, Rect};
use super::hashlife::Tree;
use super::pattern::Content;
use super::raster::{Raster, Reading};

/// Holds cells and advances them. Every cell and rectangle that it is given lies on its board.
pub(super) trait Store: Send + Sync {
    /// Never [`Engine::Auto`].
    fn engine(&self) -> Engine;

    /// Counts `remaining` down, until it is 0 or the control asks to yield.
    fn advance(&mut self, remaining: &mut u128, control: &Control) -> Result<()>;

    /// Of the current generation.
    fn parity(&self) -> usize;

    /// Whether it is known that nothing is left but still lifes and oscillators.
    fn is_asleep(&self) -> bool;

    /// About how many blocks' worth of cells the last generation stepped, if that is how it works.
    fn awake_blocks(&self) -> Option<u64> {
        None
    }

    /// A corner of its own blocks.
    fn origin(&self) -> Point;

    fn bytes(&self) -> u64;

    /// Whether a rebuild would give back a worthwhile amount of memory.
    fn is_mostly_freed(&self) -> bool {
        false
    }

    fn population(&mut self) -> u128;

    /// A hint that generations of this parity will be counted again and again.
    fn expect_counting(&mut self) {}

    fn bounds(&self) -> Option<Rect>;

    /// At least as many as there are blocks with cells in `rect`.
    fn block_count(&self, rect: Rect) -> u128;

    /// Visits each block that has cells and overlaps `rect`, until `visit` breaks off.
    fn each_block(&self, rect: Rect, visit: &mut dyn FnMut(Point, &Block) -> ControlFlow<()>);

    /// The corner and population of each block that has cells, unless they are too many to list.
    fn tallies(&mut self) -> Option<Vec<(Point, u64)>>;

    /// The state of each cell of the block at `corner`, if it keeps more than a bit for each.
    fn states(&self, _corner: Point) -> Option<Cow<'_, States>> {
        None
    }

    /// If it keeps its cells in one, which can stand for more blocks than could be visited.
    fn tree(&self) -> Option<&Tree> {
        None
    }

    /// A copy of the cells.
    fn content(&self) -> Content;

    /// About what [`Self::content`] would take.
    fn content_bytes(&self) -> u64;

    /// What it has learnt that could speed up a later HashLife run.
    fn into_futures(self: Box<Self>) -> Option<Tree> {
        None
    }

    /// If there is no room, nothing has changed.
    fn blend(&mut self, cells: &Cells, blend: Blend, control: &Control) -> Result<()>;

    fn clear(&mut self, rect: Rect);

    /// `raster` lies on the grid through the [origin](Self::origin). An engine that does not know
    /// the activity leaves it out.
    fn paint(&mut self, raster: &mut Raster, reading: Reading);
}
