//! Changes cells in a quadtree, rebuilding only the squares on the way to them.

use hashbrown::HashMap;

use super::read::Square;
use super::tree::{CENTRE, EMPTY, Id, Tree};
use crate::engine::block::{self, Block};
use crate::engine::cells::{Blend, Cells};
use crate::engine::geometry::{Point, Rect};
use crate::engine::kernel::leaf_slot;

impl Tree {
    pub fn from_cells(cells: &Cells) -> Self {
        let mut tree = Self::default();
        tree.blend(cells, Blend::Or);
        tree
    }

    fn node_from_block(&mut self, rows: &Block) -> Id {
        let quarters = [0, 1, 2, 3].map(|outer| {
            let leaves = [0, 1, 2, 3].map(|inner| {
                let (x, y) = (outer % 2 * 32 + inner % 2 * 16, outer / 2 * 32 + inner / 2 * 16);
                // The interleaving is its own inverse.
                self.leaf(std::array::from_fn(|slot| (rows[y + leaf_slot(slot)] >> x) as u16))
            });
            self.node(leaves)
        });
        self.node(quarters)
    }

    pub fn blend(&mut self, cells: &Cells, blend: Blend) {
        let Some(bounds) = cells.bounds() else { return };
        while !self.root_square().rect().covers(bounds) {
            self.expand();
        }
        let aligned = cells.realigned(CENTRE);
        self.root = self.blend_into(self.root_square(), aligned.blocks().collect(), blend);
        self.shrink();
    }

    fn blend_into(&mut self, square: Square, blocks: Vec<(Point, &Block)>, blend: Blend) -> Id {
        let Some((_, first)) = blocks.first() else { return square.id };
        if square.level == block::SHIFT {
            let mut rows = self.block(square.id);
            blend.apply(&mut rows, first);
            return self.node_from_block(&rows);
        }
        let children = self.quarters(square).map(|quarter| {
            let inside = blocks.iter().copied().filter(|(corner, _)| quarter.rect().contains(*corner)).collect();
            self.blend_into(quarter, inside, blend)
        });
        self.node(children)
    }

    pub fn clear(&mut self, rect: Rect) {
        self.root = self.cleared(self.root_square(), rect, &mut HashMap::new());
        self.shrink();
    }

    /// An edge cuts equal squares alike, so `known` keeps the work to the distinct ones.
    fn cleared(&mut self, square: Square, rect: Rect, known: &mut HashMap<(Id, Rect), Id>) -> Id {
        let cut = rect.intersection(square.rect()).shifted(-square.corner.x, -square.corner.y);
        if square.id == EMPTY || rect.covers(square.rect()) {
            return EMPTY;
        } else if cut.is_empty() {
            return square.id;
        } else if let Some(&id) = known.get(&(square.id, cut)) {
            return id;
        }
        let id = if square.level == block::SHIFT {
            let mut rows = self.block(square.id);
            let inside = block::clipped(square.corner, &rows, rect);
            Blend::Erase.apply(&mut rows, &inside);
            self.node_from_block(&rows)
        } else {
            let children = self.quarters(square).map(|quarter| self.cleared(quarter, rect, known));
            self.node(children)
        };
        known.insert((square.id, cut), id);
        id
    }
}
