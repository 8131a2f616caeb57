//! Changes cells in a quadtree, rebuilding only the squares on the way to them.

use hashbrown::HashMap;

use super::read::Square;
use super::tree::{CENTRE, EMPTY, Id, Tree};
use crate::engine::block::{self, Block};
use crate::engine::cells::{Blend, Cells};
use crate::engine::error::Result;
use crate::engine::geometry::{Point, Rect};
use crate::engine::kernel::leaf_slot;

impl Tree {
    pub(super) fn node_from_block(&mut self, rows: &Block) -> Id {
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

    /// No cell gets a state above `highest`. `afford` is asked about the tree's bytes as it grows. If it refuses, the
    /// pattern is as before.
    pub fn blend(
        &mut self,
        cells: &Cells,
        blend: Blend,
        highest: u8,
        afford: &impl Fn(u128) -> Result<()>,
    ) -> Result<()> {
        let Some(bounds) = cells.bounds() else { return Ok(()) };
        while !self.root_square().rect().covers(bounds) {
            self.expand();
        }
        let root = self.blend_into(self.root_square(), cells, cells.corners_on_grid(CENTRE), blend, highest, afford);
        self.root = *root.as_ref().unwrap_or(&self.root);
        self.shrink();
        root.map(drop)
    }

    /// `corners` are those of the square's blocks that have some of `cells`.
    fn blend_into(
        &mut self,
        square: Square,
        cells: &Cells,
        corners: Vec<Point>,
        blend: Blend,
        highest: u8,
        afford: &impl Fn(u128) -> Result<()>,
    ) -> Result<Id> {
        if corners.is_empty() {
            return Ok(square.id);
        } else if square.level == block::SHIFT {
            afford(self.bytes().into())?;
            if self.has_states {
                let mut states = self.states(square.id);
                blend.apply_to_states(&mut states, &cells.states_at(square.corner), highest);
                return Ok(self.node_from_states(&states));
            }
            let mut rows = self.block(square.id);
            blend.apply(&mut rows, &cells.block_at(square.corner));
            return Ok(self.node_from_block(&rows));
        }
        let mut children = [EMPTY; 4];
        for (child, quarter) in children.iter_mut().zip(self.quarters(square)) {
            let inside = corners.iter().copied().filter(|&corner| quarter.rect().contains(corner)).collect();
            *child = self.blend_into(quarter, cells, inside, blend, highest, afford)?;
        }
        Ok(self.node(children))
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
        let id = if square.level == block::SHIFT && self.has_states {
            let mut states = self.states(square.id);
            states[cut.top as usize..cut.bottom as usize]
                .iter_mut()
                .for_each(|row| row[cut.left as usize..cut.right as usize].fill(0));
            self.node_from_states(&states)
        } else if square.level == block::SHIFT {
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
