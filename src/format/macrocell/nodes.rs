//! The nodes of a macrocell file, held in so little room that they fit beside the cells that they stand for.

use hashbrown::HashMap;

use crate::engine::block;
use crate::engine::error::{Result, afford};
use crate::engine::hashlife::{CENTRE, EMPTY, Id, LEAF_LEVEL, Tree, WORLD_LEVEL, leaf_slot};
use crate::engine::{Blend, Cells, Config, Control, Error, Point};

/// The place of a node in the file, from 1. The empty square is 0.
pub(crate) type Number = u32;

/// A square of this level is 8x8 cells.
pub(crate) const BITMAP_LEVEL: u32 = 3;

/// What a file's smallest squares are.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Leaf {
    /// 8x8 cells, with a byte for each row.
    Bitmap(u64),
    /// 2x2 cells.
    States([u8; 4]),
}

#[derive(Clone, Copy)]
enum Node {
    Leaf(Leaf),
    /// With its place among its like.
    Branch(usize),
}

#[derive(Default)]
pub(crate) struct Nodes {
    count: Number,
    /// For each 64 nodes: a bit for each that is a leaf, and how many leaves came before.
    groups: Vec<(u64, usize)>,
    /// A file has only one of these two kinds of leaf.
    bitmaps: Vec<u64>,
    states: Vec<[u8; 4]>,
    branches: Vec<[Number; 4]>,
    levels: Vec<u16>,
}

/// The corner of a quarter of the square of `level` at `corner`.
pub(crate) fn quarter_of(corner: Point, level: u32, quarter: usize) -> Point {
    corner.offset((quarter as i64 % 2) << (level - 1), (quarter as i64 / 2) << (level - 1))
}

impl Nodes {
    fn bytes(&self) -> u128 {
        let leaves = size_of_val(&self.groups[..]) + size_of_val(&self.bitmaps[..]) + size_of_val(&self.states[..]);
        (leaves + size_of_val(&self.branches[..]) + size_of_val(&self.levels[..])) as u128
    }

    /// There is no board yet, so the nodes and `bytes` more may take 15/8 of the budget: a command has twice it.
    pub fn afford_with(&self, bytes: u128, config: &Config) -> Result<()> {
        afford(bytes.saturating_add(self.bytes()) / 15 * 8, config.max_memory)
    }

    fn count_one(&mut self, is_leaf: bool) -> std::result::Result<(), String> {
        if self.count.is_multiple_of(64) {
            self.groups.push((0, self.bitmaps.len() + self.states.len()));
        }
        self.groups[self.count as usize / 64].0 |= u64::from(is_leaf) << (self.count % 64);
        self.count = self.count.checked_add(1).ok_or("a macrocell file cannot have so many lines")?;
        Ok(())
    }

    pub fn add_leaf(&mut self, leaf: Leaf) -> std::result::Result<(), String> {
        self.count_one(true)?;
        match leaf {
            Leaf::Bitmap(bitmap) if self.states.is_empty() => self.bitmaps.push(bitmap),
            Leaf::States(states) if self.bitmaps.is_empty() => self.states.push(states),
            _ => return Err("a macrocell file cannot have both 8x8 leaves and nodes of level 1".into()),
        }
        Ok(())
    }

    pub fn add_branch(&mut self, level: u16, children: [Number; 4]) -> std::result::Result<(), String> {
        for child in children.into_iter().filter(|&child| child != 0) {
            if child > self.count {
                return Err(format!("node {child} is used before it is defined"));
            } else if self.level(child) != u32::from(level - 1) {
                let own = self.level(child);
                return Err(format!(
                    "node {child} has level {own}, but a child of this node needs level {}",
                    level - 1
                ));
            }
        }
        self.count_one(false)?;
        self.branches.push(children);
        self.levels.push(level);
        Ok(())
    }

    /// `number` is not 0.
    fn node(&self, number: Number) -> Node {
        let index = number as usize - 1;
        let ((leaves, earlier), bit) = (self.groups[index / 64], 1 << (index % 64));
        let leaves_before = earlier + (leaves & (bit - 1)).count_ones() as usize;
        match self.bitmaps.get(leaves_before) {
            _ if leaves & bit == 0 => Node::Branch(index - leaves_before),
            Some(&bitmap) => Node::Leaf(Leaf::Bitmap(bitmap)),
            None => Node::Leaf(Leaf::States(self.states[leaves_before])),
        }
    }

    fn level(&self, number: Number) -> u32 {
        match self.node(number) {
            Node::Leaf(Leaf::Bitmap(_)) => BITMAP_LEVEL,
            Node::Leaf(Leaf::States(_)) => 1,
            Node::Branch(index) => self.levels[index].into(),
        }
    }

    /// Adds one bit of the states of a square of up to 64x64 cells to `rows`, from `corner`.
    fn draw(&self, number: Number, bit: u32, corner: Point, rows: &mut [u64]) {
        match (number != 0).then(|| self.node(number)) {
            None => {}
            Some(Node::Leaf(Leaf::Bitmap(bitmap))) => {
                let rows = rows[corner.y as usize..].iter_mut().zip(bitmap.to_le_bytes());
                rows.for_each(|(row, cells)| *row |= u64::from(cells) << corner.x);
            }
            Some(Node::Leaf(Leaf::States(states))) => {
                for (quarter, state) in states.into_iter().enumerate() {
                    let cell = quarter_of(corner, 1, quarter);
                    rows[cell.y as usize] |= u64::from(state >> bit & 1) << cell.x;
                }
            }
            Some(Node::Branch(index)) => {
                for (quarter, child) in self.branches[index].into_iter().enumerate() {
                    self.draw(child, bit, quarter_of(corner, self.levels[index].into(), quarter), rows);
                }
            }
        }
    }

    /// With their states, or else only the cells in odd ones. None if they are too few to be a tree.
    pub fn tree(&self, has_states: bool, config: &Config, control: &Control) -> Result<Option<Tree>> {
        if self.count == 0 || self.level(self.count) <= LEAF_LEVEL {
            return Ok(None);
        }
        let (mut tree, mut ids) = (Tree::empty(has_states), Vec::<Id>::new());
        for (children, &level) in self.branches.iter().zip(&self.levels) {
            let id_of = |child: Number| match (child != 0).then(|| self.node(child)) {
                Some(Node::Branch(index)) => ids[index],
                _ => EMPTY,
            };
            ids.push(match u32::from(level) {
                level if level < tree.leaf_level() => EMPTY,
                level if level == tree.leaf_level() && has_states => {
                    let quarters = children.map(|child| match (child != 0).then(|| self.node(child)) {
                        Some(Node::Leaf(Leaf::States(states))) => states,
                        _ => [0; 4],
                    });
                    let state = |x: usize, y: usize| quarters[y / 2 * 2 + x / 2][y % 2 * 2 + x % 2];
                    tree.leaf_of_states(std::array::from_fn(|y| std::array::from_fn(|x| state(x, y))))
                }
                LEAF_LEVEL if !has_states => {
                    let mut rows = [0; 16];
                    for (quarter, &child) in children.iter().enumerate() {
                        self.draw(child, 0, quarter_of(Point::default(), LEAF_LEVEL, quarter), &mut rows);
                    }
                    tree.leaf(std::array::from_fn(|slot| rows[leaf_slot(slot)] as u16))
                }
                _ => tree.node(children.map(id_of)),
            });
            // Growing tables are there twice for a moment.
            let bytes = u128::from(tree.bytes());
            afford(bytes, config.max_memory)?;
            self.afford_with(bytes * 3 / 2 + size_of_val(&ids[..]) as u128, config)?;
            control.check()?;
        }
        (tree.root, tree.level) = (ids[ids.len() - 1], self.level(self.count));
        while tree.level < Tree::SMALLEST_LEVEL {
            tree.expand();
        }
        tree.shrink();
        if tree.level > WORLD_LEVEL { Err(Error::CoordinateLimit) } else { Ok(Some(tree)) }
    }

    /// How many blocks a square covers with nodes.
    fn blocks(&self, number: Number, known: &mut HashMap<Number, u128>) -> u128 {
        match (number != 0).then(|| self.node(number)) {
            None => 0,
            Some(Node::Branch(index)) if u32::from(self.levels[index]) > block::SHIFT => {
                known.get(&number).copied().unwrap_or_else(|| {
                    let blocks = self.branches[index].map(|child| self.blocks(child, known)).into_iter().sum();
                    known.insert(number, blocks);
                    blocks
                })
            }
            Some(_) => 1,
        }
    }

    fn add_blocks(&self, number: Number, corner: Point, planes: &mut [Cells], control: &Control) -> Result<()> {
        match (number != 0).then(|| self.node(number)) {
            None => {}
            Some(Node::Branch(index)) if u32::from(self.levels[index]) > block::SHIFT => {
                for (quarter, child) in self.branches[index].into_iter().enumerate() {
                    self.add_blocks(child, quarter_of(corner, self.levels[index].into(), quarter), planes, control)?;
                }
            }
            Some(_) => {
                for (bit, plane) in (0..).zip(planes) {
                    let mut rows = block::EMPTY;
                    self.draw(number, bit, Point::default(), &mut rows);
                    plane.blend_block(corner, &rows, Blend::Or);
                }
            }
        }
        control.check()
    }

    /// With so many of the low `bits` of each state.
    pub fn into_cells(self, bits: u32, config: &Config, control: &Control) -> Result<Cells> {
        let mut planes = vec![Cells::aligned_with(CENTRE); bits as usize];
        if self.count > 0 {
            let level = self.level(self.count);
            if level > WORLD_LEVEL {
                return Err(Error::CoordinateLimit);
            }
            let blocks = self.blocks(self.count, &mut HashMap::new());
            let bytes = blocks.saturating_mul(u128::from(bits) * u128::from(Cells::BYTES_PER_BLOCK));
            afford(bytes, config.max_memory)?;
            self.afford_with(bytes, config)?;
            self.add_blocks(self.count, CENTRE.offset(-1 << (level - 1), -1 << (level - 1)), &mut planes, control)?;
        }
        drop(self);
        Ok(Cells::from_planes(planes))
    }
}
