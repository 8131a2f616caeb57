//! The ways of joining a board's edges that are not a plain torus. All are as in Golly.

use serde::{Deserialize, Serialize};

/// `across` says that it is the top and bottom edges which are shifted or twisted.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Seam {
    ShiftedTorus { across: bool, by: i64 },
    KleinBottle { across: bool, is_shifted: bool },
    CrossSurface,
    Sphere,
}

impl Seam {
    /// Like [`Self::join`] for a cell at any distance, so that a shape can be carried across. None off a
    /// sphere's corners.
    pub fn carry(self, [x, y]: [i64; 2], [width, height]: [i64; 2]) -> Option<[i64; 2]> {
        let [right, down] = [x.div_euclid(width), y.div_euclid(height)];
        let mirrored =
            |at: i64, laps: i64, is_shifted: bool| if laps % 2 == 0 { at } else { -1 - i64::from(is_shifted) - at };
        let [x, y] = match self {
            Self::ShiftedTorus { across: true, by } => [x + down % width * by, y],
            Self::ShiftedTorus { across: false, by } => [x, y + right % height * by],
            Self::KleinBottle { across: true, is_shifted } => [mirrored(x, down, is_shifted), y],
            Self::KleinBottle { across: false, is_shifted } => [x, mirrored(y, right, is_shifted)],
            Self::CrossSurface => [mirrored(x, down, false), mirrored(y, right, false)],
            Self::Sphere => match [right, down] {
                [0, 0] => [x, y],
                [0, -1 | 1] => [-1 - y, x],
                [-1 | 1, 0] => [y, -1 - x],
                _ => return None,
            },
        };
        Some([x.rem_euclid(width), y.rem_euclid(height)])
    }

    /// The cell that one right beside the board stands for. Both count from the top left cell.
    pub fn join(self, [x, y]: [i64; 2], [width, height]: [i64; 2]) -> [i64; 2] {
        let laps = [x.div_euclid(width), y.div_euclid(height)];
        let wrapped = |[x, y]: [i64; 2]| [x.rem_euclid(width), y.rem_euclid(height)];
        match (self, laps) {
            (_, [0, 0]) => [x, y],
            (Self::ShiftedTorus { across: true, by }, [_, down]) => wrapped([x + down * by, y]),
            (Self::ShiftedTorus { across: false, by }, [right, _]) => wrapped([x, y + right * by]),
            (Self::KleinBottle { across: true, is_shifted }, [_, -1 | 1]) => {
                wrapped([-1 - i64::from(is_shifted) - x, y])
            }
            (Self::KleinBottle { across: false, is_shifted }, [-1 | 1, _]) => {
                wrapped([x, -1 - i64::from(is_shifted) - y])
            }
            (Self::KleinBottle { .. }, _) => wrapped([x, y]),
            (Self::CrossSurface, [0, _]) => wrapped([-1 - x, y]),
            (Self::CrossSurface, [_, 0]) => wrapped([x, -1 - y]),
            (Self::Sphere, [0, _] | [_, 0]) => [y.clamp(0, width - 1), x.clamp(0, width - 1)],
            // A corner cell is its own neighbour.
            (Self::CrossSurface | Self::Sphere, _) => [x.clamp(0, width - 1), y.clamp(0, height - 1)],
        }
    }
}
