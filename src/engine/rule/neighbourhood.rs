//! The 3x3 neighbourhood, and its symmetries.

use crate::engine::block::bits;
use crate::engine::geometry::{Orientation, Point};

/// Bits of a 3x3 neighbourhood, row by row.
pub(crate) mod cell {
    pub const NW: usize = 1;
    pub const N: usize = 1 << 1;
    pub const NE: usize = 1 << 2;
    pub const W: usize = 1 << 3;
    pub const CENTRE: usize = 1 << 4;
    pub const E: usize = 1 << 5;
    pub const SW: usize = 1 << 6;
    pub const S: usize = 1 << 7;
    pub const SE: usize = 1 << 8;
    pub const ALL: usize = 511;
}

/// Which of the eight surrounding cells count as neighbours.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Neighbourhood {
    Moore,
    /// A sheared hexagonal grid: all but north-east and south-west.
    Hexagonal,
    VonNeumann,
}

fn moved(cells: usize, to: impl Fn(Point) -> Point) -> usize {
    let cells = bits(cells as u64).map(|bit| to(Point::new(bit as i64 % 3 - 1, bit as i64 / 3 - 1)));
    cells.map(|cell| 1 << (cell.y * 3 + cell.x + 4)).sum()
}

impl Neighbourhood {
    pub fn mask(self) -> usize {
        use cell::*;
        match self {
            Self::Moore => ALL & !CENTRE,
            Self::Hexagonal => NW | N | W | E | S | SE,
            Self::VonNeumann => N | W | E | S,
        }
    }

    /// The least of the arrangements that `cells` can be turned or mirrored into.
    pub(super) fn standard(self, cells: usize) -> usize {
        static STANDARD: std::sync::LazyLock<[[u16; 512]; 2]> = std::sync::LazyLock::new(|| {
            let on_squares = |cells: usize| Orientation::all().map(move |way| moved(cells, |cell| way.apply(cell)));
            let on_hexagons = |cells: usize| {
                let sixth = |cells: &usize| Some(moved(*cells, |cell| Point::new(cell.x - cell.y, cell.x)));
                let turns = std::iter::successors(Some(cells & !(cell::NE | cell::SW)), sixth).take(6);
                turns.flat_map(|cells| [cells, moved(cells, |cell| Point::new(cell.y, cell.x))])
            };
            [
                std::array::from_fn(|cells| on_squares(cells).fold(cells, usize::min) as u16),
                std::array::from_fn(|cells| on_hexagons(cells).fold(cells, usize::min) as u16),
            ]
        });
        STANDARD[usize::from(self == Self::Hexagonal)][cells].into()
    }
}
