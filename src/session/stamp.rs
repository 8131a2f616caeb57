//! Cells that have been picked up.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::engine::{Cells, Orientation, Point, Rect};
use crate::picture::thumbnail::Thumbnail;

/// Cells in a frame whose corner is (0, 0). Cheap to clone.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Stamp {
    pub(super) cells: Arc<Cells>,
    pub(super) frame: Rect,
    pub thumbnail: Arc<Thumbnail>,
}

impl Stamp {
    pub(super) fn new(cells: Cells, frame: Rect) -> Self {
        let (cells, frame) = (cells.shifted(-frame.left, -frame.top), frame.shifted(-frame.left, -frame.top));
        Self { thumbnail: Arc::new(Thumbnail::new(&cells, frame)), cells: Arc::new(cells), frame }
    }

    pub(super) fn turned(&self, orientation: Orientation) -> Self {
        Self::new(self.cells.oriented(orientation), orientation.apply_to_rect(self.frame))
    }

    /// Where it lands with the pointer on `cell`.
    pub fn rect_at(&self, cell: Point) -> Rect {
        Rect::centred(self.frame.width(), self.frame.height()).shifted(cell.x, cell.y)
    }
}
