//! A 64x64 square of cells: the unit in which engines, files and edits exchange cells.

use super::geometry::{Orientation, Point, Rect};

pub(crate) const SHIFT: u32 = 6;
pub(crate) const SIDE: i64 = 1 << SHIFT;

/// Bit `x` of word `y` is the cell (x, y).
pub(crate) type Block = [u64; 64];

pub(crate) const EMPTY: Block = [0; 64];

pub(crate) const fn rect(corner: Point) -> Rect {
    Rect::at(corner, SIDE, SIDE)
}

#[inline]
pub(crate) fn is_empty(block: &Block) -> bool {
    block.iter().fold(0, |any, row| any | row) == 0
}

#[inline(always)]
pub(crate) fn population(block: &Block) -> u32 {
    block.iter().map(|row| row.count_ones()).sum()
}

/// Bits `from..to`, after both are clamped to a word.
pub(crate) fn span(from: i64, to: i64) -> u64 {
    let below = |bit: i64| if bit >= SIDE { !0 } else { (1u64 << bit.max(0)) - 1 };
    below(to) & !below(from)
}

/// The cells of the block at `corner` that lie inside `keep`.
pub(crate) fn clipped(corner: Point, block: &Block, keep: Rect) -> Block {
    let columns = span(keep.left - corner.x, keep.right - corner.x);
    let rows = span(keep.top - corner.y, keep.bottom - corner.y);
    std::array::from_fn(|y| if rows >> y & 1 != 0 { block[y] & columns } else { 0 })
}

pub(crate) fn bounds(corner: Point, block: &Block) -> Option<Rect> {
    let top = block.iter().position(|&row| row != 0)?;
    let bottom = block.iter().rposition(|&row| row != 0)? + 1;
    let columns = block.iter().fold(0, |any, row| any | row);
    let (left, right) = (columns.trailing_zeros(), 64 - columns.leading_zeros());
    let inside = Rect { left: left.into(), top: top as i64, right: right.into(), bottom: bottom as i64 };
    Some(inside.shifted(corner.x, corner.y))
}

/// The positions of the set bits, lowest first.
pub(crate) fn bits(mut word: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let bit = (word != 0).then(|| word.trailing_zeros() as usize);
        word &= word.wrapping_sub(1);
        bit
    })
}

pub(crate) fn cells(corner: Point, block: &Block) -> impl Iterator<Item = Point> + '_ {
    (0..).zip(block).flat_map(move |(y, &row)| bits(row).map(move |x| corner.offset(x as i64, y)))
}

/// Cuts the block at `corner` along the block grid through `origin`, and hands over each part
/// that has cells with its position in that grid.
pub(crate) fn align(corner: Point, block: &Block, origin: Point, mut part: impl FnMut(Point, &Block)) {
    let (x, y) = (corner.x - origin.x, corner.y - origin.y);
    let (dx, dy) = ((x & 63) as u32, (y & 63) as usize);
    for down in 0..=usize::from(dy != 0) {
        for across in 0..=i64::from(dx != 0) {
            let mut moved = EMPTY;
            let (from, to) =
                if down == 0 { (&block[..64 - dy], &mut moved[dy..]) } else { (&block[64 - dy..], &mut moved[..dy]) };
            for (to, from) in to.iter_mut().zip(from) {
                *to = if across == 0 { from << dx } else { from >> (64 - dx) };
            }
            if !is_empty(&moved) {
                part(Point::new((x >> SHIFT) + across, (y >> SHIFT) + down as i64), &moved);
            }
        }
    }
}

pub(crate) fn oriented(block: &Block, orientation: Orientation) -> Block {
    let mut rows = *block;
    if orientation.transpose {
        // Swap the off-diagonal quarters of ever smaller squares.
        let mut mask = u64::from(u32::MAX);
        for half in [32, 16, 8, 4, 2, 1] {
            for y in (0..64).filter(|y| y & half == 0) {
                let differing = ((rows[y] >> half) ^ rows[y + half]) & mask;
                rows[y] ^= differing << half;
                rows[y + half] ^= differing;
            }
            mask ^= mask << (half / 2);
        }
    }
    if orientation.flip_x {
        rows = rows.map(u64::reverse_bits);
    }
    if orientation.flip_y {
        rows.reverse();
    }
    rows
}
