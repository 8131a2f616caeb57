//! A tree whose cells have states.

use hashbrown::HashMap;

use super::read::Square;
use super::tree::{EMPTY, Id, STATE_LEAF_LEVEL, Tree};
use crate::engine::block;
use crate::engine::cells::{Cells, States};
use crate::engine::geometry::{Point, Rect};

/// The rows of a leaf. They take the first half of its room.
pub(crate) type StateLeaf = [[u8; 4]; 4];

impl Tree {
    #[inline]
    pub fn leaf_of_states(&mut self, states: StateLeaf) -> Id {
        self.leaf(bytemuck::cast([states, [[0; 4]; 4]]))
    }

    #[inline]
    pub(super) fn states_of_leaf(&self, id: Id) -> StateLeaf {
        bytemuck::cast::<_, [StateLeaf; 2]>(*self.rows(id))[0]
    }

    /// Of a square of a block's size, in either kind of tree.
    pub fn states(&self, id: Id) -> States {
        fn draw(tree: &Tree, Square { id, level, corner }: Square, states: &mut States) {
            if id != EMPTY && level == STATE_LEAF_LEVEL {
                let rows = states[corner.y as usize..].iter_mut().zip(tree.states_of_leaf(id));
                rows.for_each(|(row, own)| row[corner.x as usize..][..4].copy_from_slice(&own));
            } else if id != EMPTY {
                tree.quarters(Square { id, level, corner }).into_iter().for_each(|quarter| draw(tree, quarter, states));
            }
        }
        if !self.has_states {
            return self.block(id).map(|row| std::array::from_fn(|x| (row >> x & 1) as u8));
        }
        let mut states = [[0; 64]; 64];
        draw(self, Square { id, level: block::SHIFT, corner: Point::default() }, &mut states);
        states
    }

    /// Of the block at `corner`, which lies on the tree's grid.
    pub fn states_at(&self, corner: Point) -> States {
        self.states(self.squares(block::SHIFT, block::rect(corner)).first().map_or(EMPTY, |square| square.id))
    }

    /// Each block that has cells, with its corner.
    pub fn blocks_of_states(&self) -> impl Iterator<Item = (Point, States)> {
        self.squares(block::SHIFT, Rect::WORLD).into_iter().map(|square| (square.corner, self.states(square.id)))
    }

    /// In a tree without states, any state but 0 is a live cell.
    pub(super) fn node_from_states(&mut self, states: &States) -> Id {
        fn square(tree: &mut Tree, states: &States, [x, y]: [usize; 2], level: u32) -> Id {
            if level == STATE_LEAF_LEVEL {
                return tree.leaf_of_states(std::array::from_fn(|down| {
                    std::array::from_fn(|right| states[y + down][x + right])
                }));
            }
            let half = 1 << (level - 1);
            let children = [[x, y], [x + half, y], [x, y + half], [x + half, y + half]]
                .map(|corner| square(tree, states, corner, level - 1));
            tree.node(children)
        }
        match self.has_states {
            true => square(self, states, [0, 0], block::SHIFT),
            false => self.node_from_block(&Cells::plane_of(states, |state| state.min(1))),
        }
    }

    /// The same places with other states, in a tree of either kind. State 0 must stay 0.
    /// `afford` is asked about the new tree's bytes as it grows.
    pub fn recoloured<E>(
        &self,
        has_states: bool,
        new: impl Fn(u8) -> u8,
        afford: impl Fn(u128) -> Result<(), E>,
    ) -> Result<Self, E> {
        fn copy<E>(
            from: &Tree,
            to: &mut Tree,
            id: Id,
            level: u32,
            new: &impl Fn(u8) -> u8,
            afford: &impl Fn(u128) -> Result<(), E>,
            known: &mut HashMap<Id, Id>,
        ) -> Result<Id, E> {
            if let Some(&copied) = known.get(&id) {
                return Ok(copied);
            }
            let copied = if level == block::SHIFT {
                afford(to.bytes().into())?;
                to.node_from_states(&from.states(id).map(|row| row.map(new)))
            } else {
                let mut children = from.children(id);
                for child in &mut children {
                    *child = copy(from, to, *child, level - 1, new, afford, known)?;
                }
                to.node(children)
            };
            known.insert(id, copied);
            Ok(copied)
        }
        let mut tree = Self::empty(has_states);
        tree.root = copy(self, &mut tree, self.root, self.level, &new, &afford, &mut HashMap::from([(EMPTY, EMPTY)]))?;
        tree.level = self.level;
        tree.shrink();
        Ok(tree)
    }

    /// The number of cells in some states other than 0. The tree must have states.
    pub fn count_states(&self, is_counted: impl Fn(u8) -> bool) -> u128 {
        fn count(
            tree: &Tree,
            id: Id,
            level: u32,
            is_counted: &impl Fn(u8) -> bool,
            known: &mut HashMap<Id, u128>,
        ) -> u128 {
            if let Some(&count) = known.get(&id) {
                return count;
            }
            let total = match level {
                STATE_LEAF_LEVEL => tree.count_states_in_leaf(id, is_counted),
                _ => tree.children(id).into_iter().map(|child| count(tree, child, level - 1, is_counted, known)).sum(),
            };
            known.insert(id, total);
            total
        }
        count(self, self.root, self.level, &is_counted, &mut HashMap::from([(EMPTY, 0)]))
    }

    /// State 0 is never counted.
    pub(super) fn count_states_in_leaf(&self, leaf: Id, is_counted: impl Fn(u8) -> bool) -> u128 {
        self.states_of_leaf(leaf).as_flattened().iter().filter(|&&state| state != 0 && is_counted(state)).count()
            as u128
    }

    /// At least as high as any cell's.
    pub fn highest_state(&self) -> u8 {
        if self.has_states {
            bytemuck::cast_slice::<_, u8>(&self.leaves).iter().fold(1, |most, &state| state.max(most))
        } else {
            1
        }
    }
}
