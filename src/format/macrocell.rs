//! Reads Golly's macrocell format: a quadtree, children first.

use super::error::Result;
use super::header::{Header, LOST_BREAKS};
use super::lines::{Line, Lines};
use crate::engine::block::bits;
use crate::engine::error::afford;
use crate::engine::hashlife::{CENTRE, Id, LEAF_LEVEL, Tree, WORLD_LEVEL, leaf_slot};
use crate::engine::pattern::Content;
use crate::engine::{Cells, Config, Error, Pattern};

/// A line of the file. Below the size of a leaf it is a bitmap with a byte for each row.
#[derive(Clone, Copy)]
struct Square {
    level: u32,
    id_or_bitmap: u64,
}

pub(super) fn read(mut lines: Lines<'_>, mut header: Header, config: &Config) -> Result<Pattern> {
    let (mut tree, mut squares, mut line) = (Tree::default(), Vec::new(), Line::default());
    lines.next(&mut line)?;
    if line.bytes.contains(&b'$') {
        return Err(line.error(LOST_BREAKS));
    }
    while lines.next(&mut line)? {
        match line.bytes.first() {
            None => {}
            Some(b'[') => {
                header.notice_second_pattern(&line);
                break;
            }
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
