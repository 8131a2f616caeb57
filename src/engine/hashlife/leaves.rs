//! The base of the recursion, for each kind of leaf.

use super::states::StateLeaf;
use super::tree::{Id, LEAF_LEVEL, STATE_LEAF_LEVEL, Tree};
use crate::engine::kernel::Stepper;
use crate::engine::rule::Rule;

const MEMO_BITS: u32 = 15;

pub(super) trait LeafStepper {
    const LEVEL: u32;

    /// The middle of four leaves, up to half a leaf's side of generations on.
    fn future(&mut self, tree: &mut Tree, leaves: [Id; 4], generations: usize, parity: usize) -> Id;
}

impl LeafStepper for Stepper {
    const LEVEL: u32 = LEAF_LEVEL;

    #[inline]
    fn future(&mut self, tree: &mut Tree, leaves: [Id; 4], generations: usize, parity: usize) -> Id {
        let rows = self.step_leaves(leaves.map(|leaf| tree.rows(leaf)), generations, parity);
        tree.leaf(rows)
    }
}

pub(super) struct StateStepper {
    phases: [Rule; 2],
    /// The next 2x2 middle of the 4x4 squares that were seen last. The lowest bit of a place is the parity.
    memo: Vec<(StateLeaf, [[u8; 2]; 2])>,
}

impl StateStepper {
    pub fn new(rule: &Rule) -> Self {
        let phases = if rule.is_plain() { rule.phases() } else { [*rule; 2] };
        Self { phases, memo: vec![Default::default(); 1 << MEMO_BITS] }
    }

    #[inline]
    fn next_middle(&mut self, square: StateLeaf, parity: usize) -> [[u8; 2]; 2] {
        let [upper, lower]: [u64; 2] = bytemuck::cast(square);
        let hash =
            (upper.wrapping_mul(0x9e37_79b9_7f4a_7c15).rotate_left(29) ^ lower).wrapping_mul(0xd6e8_feb8_6659_fd93);
        let known = &mut self.memo[2 * (hash >> (65 - MEMO_BITS)) as usize + parity];
        if known.0 != square {
            let around = |x: usize, y: usize| std::array::from_fn(|place| square[y + place / 3][x + place % 3]);
            *known = (square, [0, 1].map(|y| [0, 1].map(|x| self.phases[parity].next_state(&around(x, y)))));
        }
        known.1
    }

    /// Steps the cells that are at least `inset` from the border, which lie in squares of 2x2.
    #[inline]
    fn step(&mut self, cells: &[[u8; 8]; 8], inset: usize, parity: usize) -> [[u8; 8]; 8] {
        let mut next = [[0; 8]; 8];
        for y in (inset..8 - inset).step_by(2) {
            for x in (inset..8 - inset).step_by(2) {
                let middle = self.next_middle(part(cells, x - 1, y - 1), parity);
                (0..2).for_each(|down| next[y + down][x..x + 2].copy_from_slice(&middle[down]));
            }
        }
        next
    }
}

#[inline]
fn part(cells: &[[u8; 8]; 8], x: usize, y: usize) -> StateLeaf {
    std::array::from_fn(|down| std::array::from_fn(|right| cells[y + down][x + right]))
}

impl LeafStepper for StateStepper {
    const LEVEL: u32 = STATE_LEAF_LEVEL;

    #[inline]
    fn future(&mut self, tree: &mut Tree, leaves: [Id; 4], generations: usize, parity: usize) -> Id {
        let leaves = leaves.map(|leaf| tree.states_of_leaf(leaf));
        let mut cells =
            std::array::from_fn(|y| bytemuck::cast([leaves[y / 4 * 2][y % 4], leaves[y / 4 * 2 + 1][y % 4]]));
        for generation in 0..generations {
            cells = self.step(&cells, 3 + generation - generations, (parity + generation) % 2);
        }
        tree.leaf_of_states(part(&cells, 2, 2))
    }
}
