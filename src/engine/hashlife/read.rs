//! Reads a quadtree without expanding it.

use hashbrown::HashMap;

use super::tree::{CENTRE, EMPTY, Id, LEAF_LEVEL, Tree};
use crate::engine::block::{self, Block};
use crate::engine::cells::Cells;
use crate::engine::geometry::{Point, Rect};
use crate::engine::kernel::leaf_slot;
use crate::engine::raster::{BlockPainter, Raster, Reading};

/// A node or leaf at its place on the board.
#[derive(Clone, Copy)]
pub(super) struct Square {
    pub id: Id,
    pub level: u32,
    pub corner: Point,
}

impl Square {
    pub fn rect(self) -> Rect {
        Rect::at(self.corner, 1 << self.level, 1 << self.level)
    }
}

impl Tree {
    pub(super) fn root_square(&self) -> Square {
        let half = 1 << (self.level - 1);
        Square { id: self.root, level: self.level, corner: CENTRE.offset(-half, -half) }
    }

    pub(super) fn quarters(&self, square: Square) -> [Square; 4] {
        let (children, level) = (self.children(square.id), square.level - 1);
        [0, 1, 2, 3].map(|quarter: i64| Square {
            id: children[quarter as usize],
            level,
            corner: square.corner.offset((quarter & 1) << level, (quarter >> 1) << level),
        })
    }

    /// Visits the squares of `level`, or smaller if the root is, that have cells and overlap `rect`.
    fn try_each_square<E>(
        &self,
        square: Square,
        level: u32,
        rect: Rect,
        visit: &mut impl FnMut(Square) -> Result<(), E>,
    ) -> Result<(), E> {
        if square.id == EMPTY || !square.rect().overlaps(rect) {
            Ok(())
        } else if square.level <= level {
            visit(square)
        } else {
            self.quarters(square).into_iter().try_for_each(|quarter| self.try_each_square(quarter, level, rect, visit))
        }
    }

    pub(super) fn squares(&self, level: u32, rect: Rect) -> Vec<Square> {
        let mut squares = Vec::new();
        for quarter in self.quarters(self.root_square()) {
            let Ok(()) = self.try_each_square::<std::convert::Infallible>(quarter, level, rect, &mut |square| {
                squares.push(square);
                Ok(())
            });
        }
        squares
    }

    /// The cells that are not empty, in a square of a block's size.
    pub fn block(&self, id: Id) -> Block {
        if self.has_states {
            return Cells::plane_of(&self.states(id), |state| state.min(1));
        }
        let mut rows = block::EMPTY;
        for (outer, quarter) in self.children(id).into_iter().enumerate() {
            for (inner, leaf) in self.children(quarter).into_iter().enumerate().filter(|&(_, leaf)| leaf != EMPTY) {
                let (x, y, leaf) = (outer % 2 * 32 + inner % 2 * 16, outer / 2 * 32 + inner / 2 * 16, self.rows(leaf));
                (0..16).for_each(|row| rows[y + row] |= u64::from(leaf[leaf_slot(row)]) << x);
            }
        }
        rows
    }

    /// Visits each block that has cells and overlaps `rect`, until `visit` fails.
    pub fn try_each_block<E>(
        &self,
        rect: Rect,
        mut visit: impl FnMut(Point, &Block) -> Result<(), E>,
    ) -> Result<(), E> {
        self.try_each_square(self.root_square(), block::SHIFT, rect, &mut |square| {
            visit(square.corner, &self.block(square.id))
        })
    }

    fn population_of(&mut self, id: Id, level: u32) -> u128 {
        if id == EMPTY {
            0
        } else if self.has_states && level == self.leaf_level() {
            self.count_states_in_leaf(id, |_| true)
        } else if level == self.leaf_level() {
            bytemuck::cast::<_, [u64; 4]>(*self.rows(id)).into_iter().map(u64::count_ones).sum::<u32>().into()
        } else if let Some(&known) = self.populations.get(&id) {
            known
        } else {
            let population = self.children(id).into_iter().map(|child| self.population_of(child, level - 1)).sum();
            self.populations.insert(id, population);
            population
        }
    }

    pub fn population(&mut self) -> u128 {
        self.population_of(self.root, self.level)
    }

    /// How many squares of `level` that overlap `rect` have cells.
    pub fn count_squares(&self, level: u32, rect: Rect) -> u128 {
        fn count(tree: &Tree, square: Square, level: u32, rect: Rect, known: &mut HashMap<(Id, Rect), u128>) -> u128 {
            let wanted = rect.intersection(square.rect()).shifted(-square.corner.x, -square.corner.y);
            if square.id == EMPTY || wanted.is_empty() {
                0
            } else if square.level <= level {
                1
            } else if let Some(&count) = known.get(&(square.id, wanted)) {
                count
            } else {
                let total =
                    tree.quarters(square).into_iter().map(|quarter| count(tree, quarter, level, rect, known)).sum();
                known.insert((square.id, wanted), total);
                total
            }
        }
        count(self, self.root_square(), level, rect, &mut HashMap::new())
    }

    /// The corner and population of each block that has cells.
    pub fn tallies(&mut self) -> Vec<(Point, u64)> {
        let squares = self.squares(block::SHIFT, Rect::WORLD);
        squares.into_iter().map(|square| (square.corner, self.population_of(square.id, square.level) as u64)).collect()
    }

    pub fn bounds(&self) -> Option<Rect> {
        /// Relative to the square's corner.
        fn bounds(tree: &Tree, id: Id, level: u32, known: &mut HashMap<Id, Option<Rect>>) -> Option<Rect> {
            if let Some(&bounds) = known.get(&id) {
                return bounds;
            }
            let found = if level == block::SHIFT {
                block::bounds(Point::default(), &tree.block(id))
            } else {
                (tree.quarters(Square { id, level, corner: Point::default() }).into_iter())
                    .filter_map(|quarter| {
                        Some(
                            bounds(tree, quarter.id, quarter.level, known)?.shifted(quarter.corner.x, quarter.corner.y),
                        )
                    })
                    .reduce(Rect::union)
            };
            known.insert(id, found);
            found
        }
        let corner = self.root_square().corner;
        Some(bounds(self, self.root, self.level, &mut HashMap::from([(EMPTY, None)]))?.shifted(corner.x, corner.y))
    }

    /// `raster` must lie on the grid through [`CENTRE`].
    pub fn paint(&mut self, raster: &mut Raster, reading: Reading) {
        let painter = (raster.shift < LEAF_LEVEL).then(|| BlockPainter::new(raster, reading));
        let level = if painter.is_some() { block::SHIFT } else { raster.shift };
        for square in self.squares(level, raster.rect()) {
            let Some(index) = raster.index(square.corner) else { continue };
            match &painter {
                Some(painter) => painter.paint(&mut raster.texels[index..], &self.block(square.id), None),
                None => {
                    raster.texels[index][0] =
                        reading.of(self.population_of(square.id, square.level) as f32, raster.shift)
                }
            }
        }
    }
}
