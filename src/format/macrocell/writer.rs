//! Writes the macrocell format, from a tree or straight from a bitmap.

use std::io::Write;

use hashbrown::HashMap;

use super::nodes::{BITMAP_LEVEL, Number, quarter_of};
use super::reader::RULE_TAG;
use crate::engine::block::{self, Block};
use crate::engine::cells::States;
use crate::engine::error::{afford, invalid};
use crate::engine::hashlife::{CENTRE, EMPTY, Id, LEAF_LEVEL, Tree, leaf_slot};
use crate::engine::pattern::Content;
use crate::engine::{Cells, Config, Control, Pattern, Point, Rect};
use crate::format::error::Result;
use crate::format::header::write_description;

/// With its share of a table that has just doubled, and of the old one.
const BYTES_PER_LINE: u64 = 120;
const BYTES_PER_ID: u128 = 32;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Square {
    /// A byte for each row.
    Bitmap([u8; 8]),
    Quarters([Number; 4]),
}

pub(crate) fn write(pattern: &Pattern, out: &mut impl Write, config: &Config, control: &Control) -> Result<()> {
    writeln!(out, "[M2] (lifescope {})\n#R {}{}", env!("CARGO_PKG_VERSION"), pattern.rule, pattern.board.suffix())?;
    if pattern.generation != 0 {
        writeln!(out, "#G {}", pattern.generation)?;
    }
    write_description(&pattern.description, ["#N", "#O", "#C"], out)?;
    for line in pattern.rule.own_table().into_iter().flat_map(|table| table.text.lines()) {
        writeln!(out, "{RULE_TAG}{line}")?;
    }
    // Golly's algorithms for other rules take no bitmaps.
    let has_states = !pattern.rule.is_plain();
    let budget = config.max_memory;
    let mut writer =
        Writer { out, control, has_states, budget, lines: 0, written: HashMap::new(), of_nodes: HashMap::new() };
    if let Content::Tree(tree) = &pattern.content {
        return writer.node(tree, tree.root, tree.level).map(drop);
    }
    let cells = pattern.cells(config, control)?;
    let (Some(bounds), mut level) = (cells.bounds(), Tree::SMALLEST_LEVEL) else { return Ok(()) };
    let root = |level: u32| Rect::centred(1 << level, 1 << level).shifted(CENTRE.x, CENTRE.y);
    while !root(level).covers(bounds) {
        level += 1;
    }
    writer.blocks(&cells, cells.corners_on_grid(CENTRE), root(level).corner(), level).map(drop)
}

struct Writer<'a, W> {
    out: &'a mut W,
    control: &'a Control,
    has_states: bool,
    budget: u64,
    lines: Number,
    /// A square may be written twice, so these are forgotten when memory is short. True is for level 1.
    written: HashMap<(Square, bool), Number>,
    of_nodes: HashMap<Id, Number>,
}

impl<W: Write> Writer<'_, W> {
    fn node(&mut self, tree: &Tree, id: Id, level: u32) -> Result<Number> {
        if id == EMPTY {
            return Ok(0);
        } else if level == LEAF_LEVEL {
            let rows: [u64; 16] = std::array::from_fn(|y| tree.rows(id)[leaf_slot(y)].into());
            return self.part_of_rows(&rows, Point::default(), level);
        } else if let Some(&number) = self.of_nodes.get(&id) {
            return Ok(number);
        }
        self.control.check()?;
        let number = match level {
            block::SHIFT if self.has_states => self.part_of_states(&tree.states(id), Point::default(), level)?,
            block::SHIFT if tree.has_states => self.part_of_rows(&tree.block(id), Point::default(), level)?,
            _ => self.quarters(level, |writer, quarter| writer.node(tree, tree.children(id)[quarter], level - 1))?,
        };
        self.of_nodes.insert(id, number);
        afford(2 * BYTES_PER_ID * self.of_nodes.len() as u128, self.budget)?;
        Ok(number)
    }

    /// The square at `corner`, whose blocks with cells are among those at `corners`.
    fn blocks(&mut self, cells: &Cells, corners: Vec<Point>, corner: Point, level: u32) -> Result<Number> {
        if corners.is_empty() {
            return Ok(0);
        } else if level == block::SHIFT {
            self.control.check()?;
            if self.has_states {
                return self.part_of_states(&cells.states_at(corner), Point::default(), level);
            }
            let rows: Block = cells.block_at(corner);
            return self.part_of_rows(&rows, Point::default(), level);
        }
        self.quarters(level, |writer, quarter| {
            let rect = Rect::at(quarter_of(corner, level, quarter), 1 << (level - 1), 1 << (level - 1));
            let inside = corners.iter().copied().filter(|&corner| rect.contains(corner)).collect();
            writer.blocks(cells, inside, rect.corner(), level - 1)
        })
    }

    fn part_of_rows(&mut self, rows: &[u64], corner: Point, level: u32) -> Result<Number> {
        if level == BITMAP_LEVEL {
            let bitmap = std::array::from_fn(|y| (rows[corner.y as usize + y] >> corner.x) as u8);
            return self.line(Square::Bitmap(bitmap), level);
        }
        self.quarters(level, |writer, quarter| writer.part_of_rows(rows, quarter_of(corner, level, quarter), level - 1))
    }

    fn part_of_states(&mut self, states: &States, corner: Point, level: u32) -> Result<Number> {
        if level == 0 {
            return Ok(states[corner.y as usize][corner.x as usize].into());
        }
        self.quarters(level, |writer, quarter| {
            writer.part_of_states(states, quarter_of(corner, level, quarter), level - 1)
        })
    }

    fn quarters(&mut self, level: u32, mut write: impl FnMut(&mut Self, usize) -> Result<Number>) -> Result<Number> {
        let quarters = [write(self, 0)?, write(self, 1)?, write(self, 2)?, write(self, 3)?];
        self.line(Square::Quarters(quarters), level)
    }

    fn line(&mut self, square: Square, level: u32) -> Result<Number> {
        if let Square::Bitmap([0, 0, 0, 0, 0, 0, 0, 0]) | Square::Quarters([0, 0, 0, 0]) = square {
            return Ok(0);
        } else if let Some(&number) = self.written.get(&(square, level == 1)) {
            return Ok(number);
        }
        match square {
            Square::Quarters([a, b, c, d]) => writeln!(self.out, "{level} {a} {b} {c} {d}")?,
            Square::Bitmap(rows) => {
                for row in &rows[..8 - u64::from_le_bytes(rows).leading_zeros() as usize / 8] {
                    (0..8 - row.leading_zeros())
                        .try_for_each(|x| self.out.write_all(if row >> x & 1 != 0 { b"*" } else { b"." }))?;
                    self.out.write_all(b"$")?;
                }
                writeln!(self.out)?;
            }
        }
        if self.written.len() as u64 * BYTES_PER_LINE > self.budget / 4 {
            self.written.clear();
        }
        self.lines =
            self.lines.checked_add(1).map_or_else(|| invalid("a macrocell file cannot have so many lines"), Ok)?;
        self.written.insert((square, level == 1), self.lines);
        Ok(self.lines)
    }
}
