//! The shape of cells, and the ways to turn and mirror a grid of them.

use serde::{Deserialize, Serialize};

use crate::engine::geometry::{Orientation, Point};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "bevy", derive(bevy::reflect::Reflect))]
pub(crate) enum Tiling {
    #[default]
    Squares,
    /// Sheared: north-east and south-west are no neighbours.
    Hexagons,
    /// A cell points down if the sum of its coordinates and `shift` is even, and otherwise up.
    Triangles { shift: u8 },
}

impl Tiling {
    pub const TRIANGLES: Self = Self::Triangles { shift: 0 };

    pub fn points_up(self, cell: Point) -> bool {
        matches!(self, Self::Triangles { shift } if (cell.x ^ cell.y ^ i64::from(shift)) & 1 == 1)
    }

    /// `corner`, or the cell left of it: an origin that leaves all triangles the same way up.
    pub fn origin_near(self, corner: Point) -> Point {
        corner.offset(-i64::from(self.points_up(corner)), 0)
    }

    /// The cells that share a side with this one.
    pub fn beside(self, cell: Point) -> impl Iterator<Item = Point> {
        let above_and_below: &[(i64, i64)] = match self {
            Self::Squares => &[(0, -1), (0, 1)],
            Self::Hexagons => &[(0, -1), (0, 1), (-1, -1), (1, 1)],
            Self::Triangles { .. } if self.points_up(cell) => &[(0, 1)],
            Self::Triangles { .. } => &[(0, -1)],
        };
        above_and_below.iter().chain(&[(-1, 0), (1, 0)]).map(move |&(x, y)| cell.offset(x, y))
    }

    /// The numbers that [`Self::turned`] takes. The first changes nothing.
    pub fn turns(self) -> std::ops::Range<u8> {
        0..if self == Self::Squares { 8 } else { 12 }
    }

    /// Where a turn or a mirror image puts a cell. Triangles must have no shift.
    pub fn turned(self, turn: u8, cell @ Point { x, y }: Point) -> Point {
        // The three families of grid lines are shuffled, and the whole may be turned upside down.
        let shuffled = |lines: [i64; 3]| {
            let order = [[0, 1, 2], [0, 2, 1], [1, 0, 2], [1, 2, 0], [2, 0, 1], [2, 1, 0]][usize::from(turn % 6)];
            order.map(|line: usize| if turn < 6 { lines[line] } else { -lines[line] })
        };
        match self {
            Self::Squares => Orientation::from_bits(turn).apply(cell),
            Self::Hexagons => {
                let [first, second, _] = shuffled([x, -y, y - x]);
                Point::new(first, -second)
            }
            Self::Triangles { .. } => {
                // A triangle's three lines add up to 0 if it points down, and to -1 if it points up.
                let rest = -((x + y) & 1) - y;
                let [row, falling, rising] = shuffled([y, (rest + x) / 2, (rest - x) / 2]);
                Point::new(falling - rising, row - i64::from(turn >= 6))
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_turn_keeps_cells_that_share_a_side_together() {
        for tiling in [Tiling::Squares, Tiling::Hexagons, Tiling::TRIANGLES] {
            let images: std::collections::BTreeSet<Point> =
                tiling.turns().map(|turn| tiling.turned(turn, Point::new(17, 5))).collect();
            assert_eq!(images.len(), tiling.turns().len());
            for (turn, cell) in tiling.turns().flat_map(|turn| [(0, 0), (-3, 2), (4, -6)].map(|cell| (turn, cell))) {
                let cell = Point::new(cell.0, cell.1);
                let beside = tiling.beside(tiling.turned(turn, cell)).collect::<Vec<_>>();
                assert!(tiling.beside(cell).all(|side| beside.contains(&tiling.turned(turn, side))));
            }
        }
    }
}
