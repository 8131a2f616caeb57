//! A quadtree in which equal squares are stored once.

use std::hash::BuildHasher;

use hashbrown::{DefaultHashBuilder, HashMap};

use super::index::Index;
use crate::engine::geometry::Point;
use crate::engine::kernel::Leaf;

/// An index into the leaves, or into the nodes above them.
pub(crate) type Id = u32;

/// Set in the id of every leaf that has cells, so that no two levels ever share a node.
const LEAF_BIT: Id = 1 << 31;
/// The empty square of every size.
pub(crate) const EMPTY: Id = 0;
/// A square of level `n` has a side of `2^n` cells.
pub(crate) const LEAF_LEVEL: u32 = 4;
/// In a tree with states, a leaf is 4x4 of them.
pub(crate) const STATE_LEAF_LEVEL: u32 = 2;
/// The root is centred here, as a macrocell file's is.
pub(crate) const CENTRE: Point = Point::new(0, 1);

#[derive(Clone, Copy, Debug)]
pub(super) struct Node {
    /// In reading order.
    pub children: [Id; 4],
    /// The middle of this square, some generations on.
    pub future: Id,
    /// Which step `future` is for; 0 if there is none.
    pub step: u8,
}

#[derive(Clone, Debug)]
pub(crate) struct Tree {
    pub(super) nodes: Vec<Node>,
    pub(super) leaves: Vec<Leaf>,
    node_index: Index,
    leaf_index: Index,
    hasher: DefaultHashBuilder,
    /// Of the nodes that have been counted.
    pub(super) populations: HashMap<Id, u128>,
    pub(crate) root: Id,
    /// At least [`Self::SMALLEST_LEVEL`].
    pub(crate) level: u32,
    /// Whether a leaf has a byte for each cell, or a bit.
    pub(crate) has_states: bool,
}

impl Default for Tree {
    fn default() -> Self {
        Self {
            nodes: vec![Node { children: [EMPTY; 4], future: EMPTY, step: 0 }],
            leaves: vec![[0; 16]],
            node_index: Index::of(std::iter::empty()),
            leaf_index: Index::of(std::iter::empty()),
            hasher: DefaultHashBuilder::default(),
            populations: HashMap::new(),
            root: EMPTY,
            level: Self::SMALLEST_LEVEL,
            has_states: false,
        }
    }
}

#[inline]
fn hash_node(hasher: &DefaultHashBuilder, children: [Id; 4]) -> u64 {
    hasher.hash_one(bytemuck::cast::<_, u128>(children))
}

#[inline]
fn hash_leaf(hasher: &DefaultHashBuilder, leaf: Leaf) -> u64 {
    let [low, high]: [u128; 2] = bytemuck::cast(leaf);
    hasher.hash_one((low, high))
}

impl Tree {
    /// A root is at least 2x2 blocks, so that blocks lie on the grid through [`CENTRE`].
    pub const SMALLEST_LEVEL: u32 = 7;

    pub fn empty(has_states: bool) -> Self {
        Self { has_states, ..Self::default() }
    }

    pub fn leaf_level(&self) -> u32 {
        if self.has_states { STATE_LEAF_LEVEL } else { LEAF_LEVEL }
    }

    /// Counts each entry with its share of an index that may be two thirds empty.
    pub fn bytes(&self) -> u64 {
        (self.nodes.len() * (size_of::<Node>() + 12)
            + self.leaves.len() * (size_of::<Leaf>() + 12)
            + self.populations.len() * 48) as u64
    }

    #[inline]
    pub fn children(&self, id: Id) -> [Id; 4] {
        self.nodes[id as usize].children
    }

    #[inline]
    pub fn rows(&self, id: Id) -> &Leaf {
        &self.leaves[(id & !LEAF_BIT) as usize]
    }

    #[inline]
    pub fn node(&mut self, children: [Id; 4]) -> Id {
        self.node_with_hash(children, hash_node(&self.hasher, children))
    }

    /// As [`Self::node`] for each. Fetching all before deciding anything overlaps their cache misses.
    #[inline(always)]
    pub(super) fn nodes_of<const N: usize>(&mut self, squares: [[Id; 4]; N]) -> [Id; N] {
        let (mut hashes, mut ids, mut found) = ([0; N], [EMPTY; N], [[EMPTY; 4]; N]);
        for square in 0..N {
            hashes[square] = hash_node(&self.hasher, squares[square]);
            ids[square] = self.node_index.likely(hashes[square]);
        }
        for square in 0..N {
            found[square] = self.children(ids[square]);
        }
        for square in 0..N {
            if found[square] != squares[square] {
                ids[square] = self.node_with_hash(squares[square], hashes[square]);
            }
        }
        ids
    }

    #[inline]
    fn node_with_hash(&mut self, children: [Id; 4], hash: u64) -> Id {
        if children == [EMPTY; 4] {
            return EMPTY;
        }
        self.node_index.find(hash, |id| self.children(id) == children).unwrap_or_else(|free| {
            let id = self.nodes.len() as Id;
            self.nodes.push(Node { children, future: EMPTY, step: 0 });
            self.node_index.insert(free, hash, id);
            if self.node_index.is_full_with(id) {
                self.index_nodes();
            }
            id
        })
    }

    #[inline]
    pub fn leaf(&mut self, rows: Leaf) -> Id {
        if rows == [0; 16] {
            return EMPTY;
        }
        let hash = hash_leaf(&self.hasher, rows);
        let number = self.leaf_index.find(hash, |number| *self.rows(number) == rows).unwrap_or_else(|free| {
            let number = self.leaves.len() as Id;
            self.leaves.push(rows);
            self.leaf_index.insert(free, hash, number);
            if self.leaf_index.is_full_with(number) {
                self.index_leaves();
            }
            number
        });
        LEAF_BIT | number
    }

    #[cold]
    fn index_nodes(&mut self) {
        self.node_index = Index::of(self.nodes[1..].iter().map(|node| hash_node(&self.hasher, node.children)));
    }

    #[cold]
    fn index_leaves(&mut self) {
        self.leaf_index = Index::of(self.leaves[1..].iter().map(|&leaf| hash_leaf(&self.hasher, leaf)));
    }

    /// The leaves, and the children of each node.
    pub fn in_order_of_id(&self) -> (&[Leaf], Vec<[Id; 4]>) {
        (&self.leaves, self.nodes.iter().map(|node| node.children).collect())
    }

    /// Doubles the root's side, around the same centre.
    pub fn expand(&mut self) {
        let children = self.children(self.root);
        let padded = std::array::from_fn(|quarter| {
            self.node(std::array::from_fn(|inner| if inner == 3 - quarter { children[quarter] } else { EMPTY }))
        });
        self.root = self.node(padded);
        self.level += 1;
    }

    /// Halves the root for as long as that loses no cell.
    pub fn shrink(&mut self) {
        while self.level > Self::SMALLEST_LEVEL {
            let quarters = self.children(self.root).map(|quarter| self.children(quarter));
            if (0..16).any(|index| index % 4 != 3 - index / 4 && quarters[index / 4][index % 4] != EMPTY) {
                break;
            }
            self.root = self.node(std::array::from_fn(|quarter| quarters[quarter][3 - quarter]));
            self.level -= 1;
        }
    }

    /// A copy that holds only the pattern, at a cost that does not depend on the garbage.
    pub fn pattern_only(&self) -> Self {
        fn copy(from: &Tree, to: &mut Tree, id: Id, level: u32, copies: &mut HashMap<Id, Id>) -> Id {
            if level == from.leaf_level() {
                return to.leaf(*from.rows(id));
            }
            if let Some(&copied) = copies.get(&id) {
                return copied;
            }
            let children = from.children(id).map(|child| copy(from, to, child, level - 1, copies));
            let copied = to.node(children);
            copies.insert(id, copied);
            copied
        }
        let mut tree = Self { level: self.level, ..Self::empty(self.has_states) };
        tree.root = copy(self, &mut tree, self.root, self.level, &mut HashMap::from([(EMPTY, EMPTY)]));
        tree
    }

    /// Drops every square that is neither in the pattern nor a known future of one that is kept.
    pub(super) fn collect_garbage(&mut self) {
        let (mut new_node, mut new_leaf) = (vec![EMPTY; self.nodes.len()], vec![EMPTY; self.leaves.len()]);
        let mut pending = vec![self.root];
        while let Some(id) = pending.pop() {
            if id & LEAF_BIT != 0 {
                new_leaf[(id & !LEAF_BIT) as usize] = id;
            } else if id != EMPTY && std::mem::replace(&mut new_node[id as usize], id) == EMPTY {
                let node = self.nodes[id as usize];
                pending.extend(node.children.into_iter().chain([node.future]));
            }
        }
        let (leaves, nodes) = (number_survivors(&mut new_leaf), number_survivors(&mut new_node));

        for (old, &new) in new_leaf.iter().enumerate().filter(|&(_, &new)| new != EMPTY) {
            self.leaves[new as usize] = self.leaves[old];
        }
        for (old, &new) in new_node.iter().enumerate().filter(|&(_, &new)| new != EMPTY) {
            let moved = |id: Id| {
                if id & LEAF_BIT == 0 { new_node[id as usize] } else { LEAF_BIT | new_leaf[(id & !LEAF_BIT) as usize] }
            };
            let Node { children, future, step } = self.nodes[old];
            let children = children.map(moved);
            self.nodes[new as usize] = Node { children, future: moved(future), step };
        }
        self.leaves.truncate(leaves);
        self.leaves.shrink_to_fit();
        self.nodes.truncate(nodes);
        self.nodes.shrink_to_fit();
        self.index_leaves();
        self.index_nodes();
        self.populations = HashMap::new();
        self.root = new_node[self.root as usize];
    }
}

/// Numbers the entries that are not `EMPTY` from 1, and returns how many places they need.
fn number_survivors(ids: &mut [Id]) -> usize {
    (1..).zip(ids.iter_mut().filter(|id| **id != EMPTY)).map(|(number, id)| *id = number).count() + 1
}
