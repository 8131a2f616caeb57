//! A sparse bitmap: what files, the clipboard, edits and checkpoints hold.

mod states;

use hashbrown::{HashMap, HashSet};
use serde::{Deserialize, Serialize};

use super::block::{self, Block};
use super::geometry::{Orientation, Point, Rect};

/// A block with a byte for each cell.
pub(crate) type States = [[u8; 64]; 64];

/// How new cells combine with those already there.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Blend {
    Or,
    Xor,
    Erase,
}

impl Blend {
    pub fn apply(self, onto: &mut Block, cells: &Block) {
        for (old, new) in onto.iter_mut().zip(cells) {
            *old = match self {
                Self::Or => *old | new,
                Self::Xor => *old ^ new,
                Self::Erase => *old & !new,
            };
        }
    }

    /// No cell gets a state above `highest`.
    pub fn apply_to_states(self, onto: &mut States, states: &States, highest: u8) {
        for (old, &new) in onto.as_flattened_mut().iter_mut().zip(states.as_flattened()) {
            *old = match self {
                _ if new == 0 => *old,
                Self::Or => new.min(highest),
                Self::Xor => (*old ^ new).min(highest),
                Self::Erase => 0,
            };
        }
    }
}

/// A set of cells, with their states. No stored block is empty.
///
/// The methods that change single cells, words or blocks are only for cells that are all in state 1.
#[derive(Clone, Debug, Default)]
pub(crate) struct Cells {
    /// The corner of block (0, 0). Moving it moves every cell.
    origin: Point,
    blocks: HashMap<Point, Box<Block>>,
    /// For each bit of a state, the cells that have it. None at all if every cell is in state 1.
    planes: Vec<Cells>,
}

impl Cells {
    /// With its allocation header and table slot.
    pub const BYTES_PER_BLOCK: u64 = 576;

    pub fn aligned_with(origin: Point) -> Self {
        Self { origin, ..Self::default() }
    }

    pub fn origin(&self) -> Point {
        self.origin
    }

    pub fn is_empty(&self) -> bool {
        self.blocks.is_empty()
    }

    pub fn bytes(&self) -> u64 {
        self.blocks.len() as u64 * Self::BYTES_PER_BLOCK + self.planes.iter().map(Self::bytes).sum::<u64>()
    }

    /// Each block with its corner, in no particular order.
    pub fn blocks(&self) -> impl Iterator<Item = (Point, &Block)> {
        let corner = |at: &Point| self.origin.offset(at.x << block::SHIFT, at.y << block::SHIFT);
        self.blocks.iter().map(move |(at, rows)| (corner(at), &**rows))
    }

    /// Each block with its corner, row by row.
    pub fn sorted_blocks(&self) -> Vec<(Point, &Block)> {
        let mut blocks: Vec<_> = self.blocks().collect();
        blocks.sort_unstable_by_key(|(corner, _)| (corner.y, corner.x));
        blocks
    }

    pub fn points(&self) -> impl Iterator<Item = Point> {
        self.blocks().flat_map(|(corner, rows)| block::cells(corner, rows))
    }

    pub fn population(&self) -> u64 {
        self.blocks.values().map(|rows| u64::from(block::population(rows))).sum()
    }

    pub fn bounds(&self) -> Option<Rect> {
        self.blocks().filter_map(|(corner, rows)| block::bounds(corner, rows)).reduce(Rect::union)
    }

    fn locate(&self, cell: Point) -> (Point, usize, u64) {
        let (x, y) = (cell.x - self.origin.x, cell.y - self.origin.y);
        (Point::new(x >> block::SHIFT, y >> block::SHIFT), (y & 63) as usize, 1 << (x & 63))
    }

    pub fn contains(&self, cell: Point) -> bool {
        let (at, row, bit) = self.locate(cell);
        self.blocks.get(&at).is_some_and(|rows| rows[row] & bit != 0)
    }

    pub fn insert(&mut self, cell: Point) {
        let (at, row, bit) = self.locate(cell);
        self.blocks.entry(at).or_insert_with(|| Box::new(block::EMPTY))[row] |= bit;
    }

    /// Adds the set bits of `word`, whose bit 0 is `start`: a cell on a block's left edge.
    pub fn insert_word(&mut self, start: Point, word: u64) {
        let (at, row, bit) = self.locate(start);
        debug_assert_eq!(bit, 1);
        if word != 0 {
            self.blocks.entry(at).or_insert_with(|| Box::new(block::EMPTY))[row] |= word;
        }
    }

    /// Sets every cell of a small rectangle.
    pub fn fill(&mut self, rect: Rect) {
        for at in rect.in_squares(self.origin, block::SHIFT).points() {
            let corner = self.origin.offset(at.x << block::SHIFT, at.y << block::SHIFT);
            let (rows, columns) = (
                self.blocks.entry(at).or_insert_with(|| Box::new(block::EMPTY)),
                block::span(rect.left - corner.x, rect.right - corner.x),
            );
            block::bits(block::span(rect.top - corner.y, rect.bottom - corner.y)).for_each(|y| rows[y] |= columns);
        }
    }

    pub fn toggle(&mut self, cell: Point) {
        let (at, row, bit) = self.locate(cell);
        let rows = self.blocks.entry(at).or_insert_with(|| Box::new(block::EMPTY));
        rows[row] ^= bit;
        if rows[row] == 0 && block::is_empty(rows) {
            self.blocks.remove(&at);
        }
    }

    /// The 64x64 cells from any corner.
    pub fn block_at(&self, corner: Point) -> Block {
        let mut found = block::EMPTY;
        for at in block::rect(corner).in_squares(self.origin, block::SHIFT).points() {
            let Some(rows) = self.blocks.get(&at) else { continue };
            block::align(
                self.origin.offset(at.x << block::SHIFT, at.y << block::SHIFT),
                rows,
                corner,
                |place, part| {
                    if place == Point::default() {
                        Blend::Or.apply(&mut found, part);
                    }
                },
            );
        }
        found
    }

    /// The corners of the blocks on the grid through `origin` that may have cells.
    pub fn corners_on_grid(&self, origin: Point) -> Vec<Point> {
        let bounds = self.blocks().filter_map(|(corner, rows)| block::bounds(corner, rows));
        let places: HashSet<Point> =
            bounds.flat_map(|bounds| bounds.in_squares(origin, block::SHIFT).points()).collect();
        places.into_iter().map(|at| origin.offset(at.x << block::SHIFT, at.y << block::SHIFT)).collect()
    }

    /// Removes the cells in a small rectangle, and hands each over.
    pub fn drain(&mut self, rect: Rect, mut take: impl FnMut(Point)) {
        for at in rect.in_squares(self.origin, block::SHIFT).points() {
            let Some(rows) = self.blocks.get_mut(&at) else { continue };
            let corner = self.origin.offset(at.x << block::SHIFT, at.y << block::SHIFT);
            let (columns, mut emptied_a_row) = (block::span(rect.left - corner.x, rect.right - corner.x), false);
            for y in (rect.top - corner.y).max(0)..(rect.bottom - corner.y).min(block::SIDE) {
                let (row, taken) = (rows[y as usize], rows[y as usize] & columns);
                block::bits(taken).for_each(|x| take(corner.offset(x as i64, y)));
                rows[y as usize] ^= taken;
                emptied_a_row |= taken != 0 && taken == row;
            }
            if emptied_a_row && block::is_empty(rows) {
                self.blocks.remove(&at);
            }
        }
    }

    pub fn blend_block(&mut self, corner: Point, rows: &Block, blend: Blend) {
        block::align(corner, rows, self.origin, |at, part| match self.blocks.get_mut(&at) {
            Some(old) => {
                blend.apply(old, part);
                if block::is_empty(old) {
                    self.blocks.remove(&at);
                }
            }
            None if blend == Blend::Erase => {}
            None => drop(self.blocks.insert(at, Box::new(*part))),
        });
    }

    /// Where both have a cell, `Or` takes the new state, and `Xor` combines the states' bits.
    pub fn blend(&mut self, other: &Self, blend: Blend) {
        if self.has_states() || (other.has_states() && blend != Blend::Erase) {
            self.blend_states(other, blend);
        } else {
            self.blend_places(other, blend);
        }
    }

    fn blend_places(&mut self, other: &Self, blend: Blend) {
        other.blocks().for_each(|(corner, rows)| self.blend_block(corner, rows, blend));
    }

    pub fn within(&self, rect: Rect) -> Self {
        if self.has_states() {
            return self.map_planes(|plane| plane.within(rect));
        }
        let mut part = Self::aligned_with(self.origin);
        self.blocks()
            .for_each(|(corner, rows)| part.blend_block(corner, &block::clipped(corner, rows, rect), Blend::Or));
        part
    }

    pub fn shifted(mut self, dx: i64, dy: i64) -> Self {
        self.origin = self.origin.offset(dx, dy);
        self.planes.iter_mut().for_each(|plane| plane.origin = plane.origin.offset(dx, dy));
        self
    }

    /// Each cell at a new place, or else dropped. Of two at one place, the state is a mix.
    pub fn moved(&self, to: impl Fn(Point) -> Option<Point>) -> Self {
        self.map_planes(|plane| plane.points().filter_map(&to).collect())
    }

    /// Turned about the cell (0, 0).
    pub fn oriented(&self, orientation: Orientation) -> Self {
        if self.has_states() {
            return self.map_planes(|plane| plane.oriented(orientation));
        }
        let turned = |corner: Point| orientation.apply_to_rect(block::rect(corner)).corner();
        let mut cells = Self::aligned_with(turned(self.origin));
        for (corner, rows) in self.blocks() {
            cells.blend_block(turned(corner), &block::oriented(rows, orientation), Blend::Or);
        }
        cells
    }
}

impl FromIterator<Point> for Cells {
    fn from_iter<I: IntoIterator<Item = Point>>(points: I) -> Self {
        let mut cells = Self::default();
        points.into_iter().for_each(|cell| cells.insert(cell));
        cells
    }
}

impl PartialEq for Cells {
    fn eq(&self, other: &Self) -> bool {
        let mut difference = self.clone();
        difference.blend(other, Blend::Xor);
        difference.is_empty()
    }
}
