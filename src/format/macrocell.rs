//! Reads Golly's macrocell format: a quadtree, children first.

use super::error::Result;
use super::header::{Header, LOST_BREAKS};
use super::lines::{Line, Lines};
use crate::engine::block::bits;
use crate::engine::error::afford;
use crate::engine::hashlife::{CENTRE, Id, LEAF_LEVEL, Tree, WORLD_LEVEL, leaf_slot};
use crate::engine::pattern::Content;
use crate::engine::{Cells, Config, Error, Pattern};

/// Starts each line of a rule table. To Golly, those are comments.
pub(super) const RULE_TAG: &str = "#@ ";

/// A line of the file. Below the size of a leaf it is a bitmap with a byte for each row.
#[derive(Clone, Copy)]
struct Square {
    level: u32,
    id_or_bitmap: u64,
}

/// The cells that have one bit of their state set.
#[derive(Default)]
struct Plane {
    tree: Tree,
    squares: Vec<Square>,
}

pub(super) fn read(mut lines: Lines<'_>, mut header: Header, config: &Config) -> Result<Pattern> {
    let (mut planes, mut line) = (vec![Plane::default()], Line::default());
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
            Some(b'#') if line.bytes.starts_with(RULE_TAG.as_bytes()) && header.world.is_some() => {
                header.add_to_rule_text(&line.text()[RULE_TAG.len()..], &line)?
            }
            Some(b'#') => header.read_comment(&line)?,
            Some(b'@') => {
                header.add_to_rule_text(&line.text(), &line)?;
                while lines.next(&mut line)? {
                    header.add_to_rule_text(&line.text(), &line)?;
                }
            }
            Some(first) => {
                if planes[0].squares.is_empty() {
                    planes.resize_with(
                        header.find_rule().map_or(7, |rule| (rule.states() - 1).ilog2()) as usize + 1,
                        Plane::default,
                    );
                }
                let bitmap = b".*$".contains(first).then(|| read_bitmap(&line)).transpose()?;
                let numbers = if bitmap.is_some() { [0; 5] } else { read_numbers(&line, &mut header)? };
                for (bit, plane) in planes.iter_mut().enumerate() {
                    let square = match bitmap {
                        Some(bitmap) => Square { level: 3, id_or_bitmap: if bit == 0 { bitmap } else { 0 } },
                        None => read_node(&line, numbers, bit, plane)?,
                    };
                    plane.squares.push(square);
                }
            }
        }
        let bytes = planes.iter().map(|plane| u128::from(plane.tree.bytes()) + size_of_val(&plane.squares[..]) as u128);
        afford(bytes.sum(), config.max_memory)?;
    }
    planes.truncate(header.highest_state().ilog2() as usize + 1);
    let mut contents = planes.into_iter().map(|plane| content_of(plane, &line)).collect::<Result<Vec<_>>>()?;
    if contents.len() > 1 {
        let share = config.clone().with_max_memory(config.max_memory / contents.len() as u64);
        let planes = contents.iter().map(|content| Ok(content.cells(&share, lines.control)?.into_owned()));
        contents = vec![Content::Cells(Cells::from_planes(planes.collect::<Result<_>>()?))];
    }
    header.finish(contents.remove(0), None)
}

fn content_of(Plane { mut tree, squares }: Plane, line: &Line) -> Result<Content> {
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
        return Ok(Content::Cells(cells));
    }
    (tree.root, tree.level) = (id_or_bitmap as Id, level);
    while tree.level < Tree::SMALLEST_LEVEL {
        tree.expand();
    }
    tree.shrink();
    if tree.level > WORLD_LEVEL {
        return Err(line.error(Error::CoordinateLimit));
    }
    Ok(Content::Tree(Box::new(tree)))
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

/// At level 1, the four are states.
fn read_numbers(line: &Line, header: &mut Header) -> Result<[u32; 5]> {
    let numbers: Option<Vec<u32>> = line.text().split_whitespace().map(|word| word.parse().ok()).collect();
    let Some(&[level @ 1..=1000, a, b, c, d]) = numbers.as_deref() else {
        return Err(line.error("expected a macrocell node: a level and four node numbers"));
    };
    [a, b, c, d].into_iter().filter(|_| level == 1).try_for_each(|state| header.state(state, line).map(drop))?;
    Ok([level, a, b, c, d])
}

fn read_node(
    line: &Line,
    [level, a, b, c, d]: [u32; 5],
    bit: usize,
    Plane { tree, squares }: &mut Plane,
) -> Result<Square> {
    let mut parts = [0; 4];
    for (part, number) in parts.iter_mut().zip([a, b, c, d]).filter(|&(_, number)| number != 0) {
        *part = match squares.get(number as usize - 1) {
            _ if level == 1 => (number >> bit & 1).into(),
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
