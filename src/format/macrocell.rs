//! Golly's macrocell format: a quadtree, children first.

use std::io::Write;

use hashbrown::HashMap;

use super::error::Result;
use super::header::{Header, write_description};
use super::lines::{Line, Lines};
use crate::engine::block::bits;
use crate::engine::error::afford;
use crate::engine::hashlife::{CENTRE, EMPTY, Id, LEAF_LEVEL, Leaf, Tree, WORLD_LEVEL, leaf_slot};
use crate::engine::pattern::Content;
use crate::engine::{Cells, Config, Control, Error, Pattern};

/// A line of the file. Below the size of a leaf it is a bitmap with a byte for each row.
#[derive(Clone, Copy)]
struct Square {
    level: u32,
    id_or_bitmap: u64,
}

pub(super) fn read(mut lines: Lines<'_>, mut header: Header, config: &Config) -> Result<Pattern> {
    let (mut tree, mut squares, mut line) = (Tree::default(), Vec::new(), Line::default());
    lines.next(&mut line)?;
    while lines.next(&mut line)? {
        match line.bytes.first() {
            None => {}
            Some(b'#') => header.read_comment(&line)?,
            Some(b'.' | b'*' | b'$') => squares.push(Square { level: 3, id_or_bitmap: read_bitmap(&line)? }),
            Some(_) => squares.push(read_node(&line, &squares, &header, &mut tree)?),
        }
        afford(u128::from(tree.bytes()) + size_of_val(&squares[..]) as u128, config.max_memory)?;
    }
    let Square { level, id_or_bitmap } = squares.last().copied().unwrap_or(Square { level: 3, id_or_bitmap: 0 });
    if level <= LEAF_LEVEL {
        let row = |y: usize| {
            if level == LEAF_LEVEL {
                tree.rows(id_or_bitmap as Id)[leaf_slot(y)].into()
            } else {
                id_or_bitmap >> (8 * y) & 0xff
            }
        };
        let corner = CENTRE.offset(-1 << (level - 1), -1 << (level - 1));
        let cells: Cells =
            (0..1 << level).flat_map(|y| bits(row(y)).map(move |x| corner.offset(x as i64, y as i64))).collect();
        return header.finish(Content::Cells(cells), None);
    }
    (tree.root, tree.level) = (id_or_bitmap as Id, level);
    while tree.level < Tree::SMALLEST_LEVEL {
        tree.expand();
    }
    tree.shrink();
    if tree.level > WORLD_LEVEL {
        return Err(line.error(Error::CoordinateLimit));
    }
    header.finish(Content::Tree(Box::new(tree)), None)
}

fn read_bitmap(line: &Line) -> Result<u64> {
    let (mut bitmap, mut x, mut y) = (0, 0, 0);
    for (index, byte) in line.bytes.iter().enumerate() {
        match byte {
            b'$' => (x, y) = (0, y + 1),
            b'.' => x += 1,
            b'*' if x < 8 && y < 8 => (bitmap, x) = (bitmap | 1 << (8 * y + x), x + 1),
            b'*' => return Err(line.error("a macrocell leaf is larger than 8x8")),
            _ => return Err(line.unexpected(index, "a macrocell leaf, where only ., * and $ belong")),
        }
    }
    Ok(bitmap)
}

fn read_node(line: &Line, squares: &[Square], header: &Header, tree: &mut Tree) -> Result<Square> {
    let numbers: Option<Vec<u32>> = line.text().split_whitespace().map(|word| word.parse().ok()).collect();
    let Some(&[level @ 1..=1000, a, b, c, d]) = numbers.as_deref() else {
        return Err(line.error("expected a macrocell node: a level and four node numbers"));
    };
    let mut parts = [0; 4];
    for (part, number) in parts.iter_mut().zip([a, b, c, d]).filter(|&(_, number)| number != 0) {
        *part = match squares.get(number as usize - 1) {
            _ if level == 1 => header.is_alive(number, line)?.into(),
            Some(child) if child.level == level - 1 => child.id_or_bitmap,
            Some(child) => {
                return Err(line.error(format!(
                    "node {number} has level {}, but a child of this node needs level {}",
                    child.level,
                    level - 1
                )));
            }
            None => return Err(line.error(format!("node {number} is used before it is defined"))),
        };
    }
    let id_or_bitmap = match level {
        ..LEAF_LEVEL => (0..4).map(|quarter| parts[quarter] << ((quarter / 2 * 8 + quarter % 2) << (level - 1))).sum(),
        LEAF_LEVEL => {
            let rows = parts.map(u64::to_le_bytes);
            let row = |y: usize| u16::from_le_bytes([rows[y / 8 * 2][y % 8], rows[y / 8 * 2 + 1][y % 8]]);
            tree.leaf(std::array::from_fn(|slot| row(leaf_slot(slot)))).into()
        }
        _ => tree.node(parts.map(|part| part as Id)).into(),
    };
    Ok(Square { level, id_or_bitmap })
}

pub(super) fn write(pattern: &Pattern, out: &mut impl Write, config: &Config, control: &Control) -> Result<()> {
    writeln!(out, "[M2] (lifescope {})\n#R {}{}", env!("CARGO_PKG_VERSION"), pattern.rule, pattern.board.suffix())?;
    if pattern.generation != 0 {
        writeln!(out, "#G {}", pattern.generation)?;
    }
    write_description(&pattern.description, ["#N", "#O", "#C"], out)?;
    let built;
    let tree = match &pattern.content {
        Content::Tree(tree) => &**tree,
        _ => {
            built = Tree::from_cells(&*pattern.cells(config, control)?);
            &built
        }
    };
    Writer { tree, out, control, numbers: HashMap::new() }.square(tree.root, tree.level).map(drop)
}

struct Writer<'a, W> {
    tree: &'a Tree,
    out: &'a mut W,
    control: &'a Control,
    /// The line on which each square was written, by level and id or bitmap.
    numbers: HashMap<(u32, u64), usize>,
}

impl<W: Write> Writer<'_, W> {
    fn square(&mut self, id: Id, level: u32) -> Result<usize> {
        if id == EMPTY {
            return Ok(0);
        } else if let Some(&number) = self.numbers.get(&(level, id.into())) {
            return Ok(number);
        }
        self.control.check()?;
        let mut parts = [0; 4];
        for (quarter, part) in parts.iter_mut().enumerate() {
            *part = if level == LEAF_LEVEL {
                self.bitmap(self.tree.rows(id), quarter)?
            } else {
                self.square(self.tree.children(id)[quarter], level - 1)?
            };
        }
        let [a, b, c, d] = parts;
        writeln!(self.out, "{level} {a} {b} {c} {d}")?;
        Ok(self.number(level, id.into()))
    }

    fn bitmap(&mut self, leaf: &Leaf, quarter: usize) -> Result<usize> {
        let rows: [u8; 8] = std::array::from_fn(|y| leaf[leaf_slot(quarter / 2 * 8 + y)].to_le_bytes()[quarter % 2]);
        let bitmap = u64::from_le_bytes(rows);
        if bitmap == 0 {
            return Ok(0);
        } else if let Some(&number) = self.numbers.get(&(3, bitmap)) {
            return Ok(number);
        }
        for row in &rows[..8 - bitmap.leading_zeros() as usize / 8] {
            (0..8 - row.leading_zeros())
                .try_for_each(|x| self.out.write_all(if row >> x & 1 != 0 { b"*" } else { b"." }))?;
            self.out.write_all(b"$")?;
        }
        writeln!(self.out)?;
        Ok(self.number(3, bitmap))
    }

    fn number(&mut self, level: u32, key: u64) -> usize {
        self.numbers.insert((level, key), self.numbers.len() + 1);
        self.numbers.len()
    }
}
