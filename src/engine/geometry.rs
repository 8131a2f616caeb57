//! Points and rectangles, in cells. The y axis points down.

use serde::{Deserialize, Serialize};

/// Every cell lies in `-COORDINATE_LIMIT..COORDINATE_LIMIT` on both axes.
///
/// The slack below `i64::MAX` lets coordinates be added and subtracted without checks.
pub const COORDINATE_LIMIT: i64 = 1 << 60;

/// The position of a cell.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
#[cfg_attr(feature = "bevy", derive(bevy::reflect::Reflect))]
pub struct Point {
    /// Grows to the right.
    pub x: i64,
    /// Grows downwards.
    pub y: i64,
}

impl Point {
    /// The cell in column `x` and row `y`.
    pub const fn new(x: i64, y: i64) -> Self {
        Self { x, y }
    }

    pub(crate) const fn offset(self, dx: i64, dy: i64) -> Self {
        Self::new(self.x + dx, self.y + dy)
    }
}

/// A rectangle of cells. `right` and `bottom` are just outside it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(feature = "bevy", derive(bevy::reflect::Reflect))]
pub struct Rect {
    /// The first column.
    pub left: i64,
    /// The first row.
    pub top: i64,
    /// One past the last column.
    pub right: i64,
    /// One past the last row.
    pub bottom: i64,
}

impl Rect {
    pub(crate) const WORLD: Self =
        Self { left: -COORDINATE_LIMIT, top: -COORDINATE_LIMIT, right: COORDINATE_LIMIT, bottom: COORDINATE_LIMIT };

    /// The rectangle whose top left cell is `corner`.
    pub const fn at(corner: Point, width: i64, height: i64) -> Self {
        Self { left: corner.x, top: corner.y, right: corner.x + width, bottom: corner.y + height }
    }

    /// Centred on the origin the way Golly centres a bounded grid.
    pub const fn centred(width: i64, height: i64) -> Self {
        Self::at(Point::new(-(width / 2), -(height / 2)), width, height)
    }

    /// The smallest rectangle that holds both cells.
    pub(crate) fn spanning(a: Point, b: Point) -> Self {
        Self::at(a, 1, 1).union(Self::at(b, 1, 1))
    }

    /// The smallest rectangle that holds all the cells.
    pub(crate) fn around(cells: &[Point]) -> Self {
        cells.iter().map(|&cell| Self::at(cell, 1, 1)).reduce(Self::union).unwrap_or_default()
    }

    /// The number of columns.
    pub const fn width(self) -> i64 {
        self.right - self.left
    }

    /// The number of rows.
    pub const fn height(self) -> i64 {
        self.bottom - self.top
    }

    pub(crate) const fn corner(self) -> Point {
        Point::new(self.left, self.top)
    }

    pub(crate) const fn centre(self) -> Point {
        Point::new(self.left + self.width() / 2, self.top + self.height() / 2)
    }

    pub(crate) const fn is_empty(self) -> bool {
        self.right <= self.left || self.bottom <= self.top
    }

    /// Whether `cell` lies inside.
    pub const fn contains(self, cell: Point) -> bool {
        self.left <= cell.x && cell.x < self.right && self.top <= cell.y && cell.y < self.bottom
    }

    pub(crate) fn covers(self, other: Self) -> bool {
        self.intersection(other) == other
    }

    pub(crate) fn overlaps(self, other: Self) -> bool {
        !self.intersection(other).is_empty()
    }

    pub(crate) fn intersection(self, other: Self) -> Self {
        Self {
            left: self.left.max(other.left),
            top: self.top.max(other.top),
            right: self.right.min(other.right),
            bottom: self.bottom.min(other.bottom),
        }
    }

    pub(crate) fn union(self, other: Self) -> Self {
        Self {
            left: self.left.min(other.left),
            top: self.top.min(other.top),
            right: self.right.max(other.right),
            bottom: self.bottom.max(other.bottom),
        }
    }

    pub(crate) const fn grown(self, margin: i64) -> Self {
        Self {
            left: self.left - margin,
            top: self.top - margin,
            right: self.right + margin,
            bottom: self.bottom + margin,
        }
    }

    pub(crate) const fn shifted(self, dx: i64, dy: i64) -> Self {
        Self::at(self.corner().offset(dx, dy), self.width(), self.height())
    }

    /// The rest of it, as up to four rectangles that do not overlap.
    pub(crate) fn around_hole(self, hole: Self) -> Vec<Self> {
        let beside = Self { top: self.top.max(hole.top), bottom: self.bottom.min(hole.bottom), ..self };
        let sides = [
            Self { bottom: hole.top, ..self },
            Self { top: hole.bottom, ..self },
            Self { right: hole.left, ..beside },
            Self { left: hole.right, ..beside },
        ];
        sides.into_iter().map(|side| side.intersection(self)).filter(|side| !side.is_empty()).collect()
    }

    /// The squares of side `2^shift`, counted from `origin`, that this rectangle touches.
    pub(crate) const fn in_squares(self, origin: Point, shift: u32) -> Self {
        Self {
            left: (self.left - origin.x) >> shift,
            top: (self.top - origin.y) >> shift,
            right: ((self.right - 1 - origin.x) >> shift) + 1,
            bottom: ((self.bottom - 1 - origin.y) >> shift) + 1,
        }
    }

    /// The smallest `shift` at which the longer side is at most `most` squares of `2^shift`.
    pub(crate) fn shift_to_fit(self, most: u64) -> u32 {
        (self.width().max(self.height()) as u64).div_ceil(most).next_power_of_two().ilog2()
    }

    pub(crate) fn area(self) -> u128 {
        if self.is_empty() { 0 } else { self.width() as u128 * self.height() as u128 }
    }

    /// Row by row.
    pub(crate) fn points(self) -> impl Iterator<Item = Point> {
        (self.top..self.bottom).flat_map(move |y| (self.left..self.right).map(move |x| Point::new(x, y)))
    }
}

/// A symmetry of the square: first the transposition, then the flips.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Orientation {
    pub transpose: bool,
    pub flip_x: bool,
    pub flip_y: bool,
}

impl Orientation {
    pub const IDENTITY: Self = Self::from_bits(0);
    pub const FLIP_X: Self = Self::from_bits(1);
    pub const FLIP_Y: Self = Self::from_bits(2);
    pub const HALF_TURN: Self = Self::from_bits(3);
    pub const CLOCKWISE: Self = Self::from_bits(5);
    pub const ANTICLOCKWISE: Self = Self::from_bits(6);

    pub const fn from_bits(bits: u8) -> Self {
        Self { flip_x: bits & 1 != 0, flip_y: bits & 2 != 0, transpose: bits & 4 != 0 }
    }

    pub fn all() -> impl Iterator<Item = Self> {
        (0..8).map(Self::from_bits)
    }

    /// Turns about the cell (0, 0).
    pub fn apply(self, cell: Point) -> Point {
        let (x, y) = if self.transpose { (cell.y, cell.x) } else { (cell.x, cell.y) };
        Point::new(if self.flip_x { -x } else { x }, if self.flip_y { -y } else { y })
    }

    /// The hexagon's own symmetry that looks most like it on the screen: a quarter turn becomes a sixth.
    pub fn apply_among_hexagons(self, cell @ Point { x, y }: Point) -> Point {
        match self {
            Self::CLOCKWISE => Point::new(x - y, x),
            Self::ANTICLOCKWISE => Point::new(y, y - x),
            Self::FLIP_X => Point::new(y - x, y),
            Self::FLIP_Y => Point::new(x - y, -y),
            _ => self.apply(cell),
        }
    }

    pub fn apply_to_rect(self, rect: Rect) -> Rect {
        Rect::spanning(self.apply(rect.corner()), self.apply(Point::new(rect.right - 1, rect.bottom - 1)))
    }
}
