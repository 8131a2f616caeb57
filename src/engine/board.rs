//! The shape of the world.

use std::borrow::Cow;

use serde::{Deserialize, Serialize};

use super::block;
use super::cells::{Blend, Cells};
use super::geometry::{COORDINATE_LIMIT, Point, Rect};
use super::seam::Seam;

/// The longest side of a finite board, as in Golly.
pub(crate) const MAX_SIDE: u32 = 2_000_000_000;

/// The infinite plane, a rectangle with dead edges, or one whose edges are joined.
///
/// Finite boards are centred on the origin. A side of 0 is infinite, so a torus can be a tube.
/// Parses from and prints as `infinite`, `torus:WxH`, `bounded:WxH`, `klein:WxH`, `klein-across:WxH`,
/// `cross:WxH` and `sphere:WxH`. A side of a torus or a Klein bottle can have a shift, as in `torus:30+5x20`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Board {
    /// Whether it is a plain torus. On other boards, what is drawn or pasted ends at the edge.
    pub(crate) wraps: bool,
    pub(crate) seam: Option<Seam>,
    pub(crate) width: u32,
    pub(crate) height: u32,
}

impl Board {
    /// The infinite plane.
    pub const INFINITE: Self = Self { wraps: false, seam: None, width: 0, height: 0 };

    /// A board whose opposite edges are joined.
    pub fn torus(width: u32, height: u32) -> Self {
        Self { wraps: width != 0 || height != 0, seam: None, width, height }
    }

    /// A board outside which every cell is always dead.
    pub fn bounded(width: u32, height: u32) -> Self {
        Self { wraps: false, seam: None, width, height }
    }

    pub(crate) fn is_plane(self) -> bool {
        self == Self::INFINITE
    }

    /// Every cell of the board.
    pub(crate) fn rect(self) -> Rect {
        let side = |cells: u32| if cells == 0 { 2 * COORDINATE_LIMIT } else { i64::from(cells) };
        Rect::centred(side(self.width), side(self.height))
    }

    /// None if a side is infinite.
    pub(crate) fn finite_rect(self) -> Option<Rect> {
        (self.width != 0 && self.height != 0).then(|| self.rect())
    }

    /// The cell of the board that `cell` stands for: itself unless the board wraps.
    pub(crate) fn wrap(self, cell: Point) -> Point {
        let rect = self.rect();
        let fold = |value: i64, start: i64, side: u32| {
            if self.wraps && side != 0 { start + (value - start).rem_euclid(side.into()) } else { value }
        };
        Point::new(fold(cell.x, rect.left, self.width), fold(cell.y, rect.top, self.height))
    }

    /// The cell that a neighbour of a cell on the board stands for. None beyond a dead edge.
    pub(crate) fn join(self, cell: Point) -> Option<Point> {
        let rect = self.rect();
        let Some(seam) = self.seam else { return Some(self.wrap(cell)).filter(|&cell| rect.contains(cell)) };
        let [x, y] = seam.join([cell.x - rect.left, cell.y - rect.top], [rect.width(), rect.height()]);
        Some(rect.corner().offset(x, y))
    }

    /// Whether `rect` hangs over an edge that is twisted or shifted.
    pub(crate) fn is_across_seam(self, rect: Rect) -> bool {
        self.seam.is_some() && !self.rect().covers(rect)
    }

    /// Where a cell ends up that is put down anywhere. None beyond a dead edge.
    pub(crate) fn carry(self, cell: Point) -> Option<Point> {
        let (rect, Some(seam)) = (self.rect(), self.seam) else { return self.join(cell) };
        let [x, y] = seam.carry([cell.x - rect.left, cell.y - rect.top], [rect.width(), rect.height()])?;
        Some(rect.corner().offset(x, y))
    }

    /// What becomes of a selection that is moved to `rect`. It may hang over a joined edge.
    pub(crate) fn carry_rect(self, rect: Rect) -> Option<Rect> {
        if self.wraps {
            return Some(Rect::at(self.wrap(rect.corner()), rect.width(), rect.height()));
        } else if self.seam.is_none() {
            return Some(rect.intersection(self.rect())).filter(|rect| !rect.is_empty());
        }
        let corners = self.carry(rect.corner()).zip(self.carry(Point::new(rect.right - 1, rect.bottom - 1)));
        let across = corners.map(|(first, last)| Rect::spanning(first, last));
        Some(across.filter(|across| !rect.overlaps(self.rect()) && across.area() == rect.area()).unwrap_or(rect))
    }

    /// Moved by whole laps, so that its middle is on the board.
    pub(crate) fn wrap_rect(self, rect: Rect) -> Rect {
        let (from, to) = (rect.centre(), self.wrap(rect.centre()));
        rect.shifted(to.x - from.x, to.y - from.y)
    }

    /// The parts of `rect` that lie on the board, each with the shift that brings it there.
    pub(crate) fn pieces(self, rect: Rect) -> Vec<(Rect, Point)> {
        let board = self.rect();
        let first = self.wrap(rect.corner());
        let shifts = |start: i64, length: i64, wrapped: i64, end: i64, side: u32| -> Vec<i64> {
            let laps = if self.wraps && side != 0 {
                (wrapped + length - end + i64::from(side) - 1) / i64::from(side)
            } else {
                0
            };
            // A block can lap a 1x1 torus 64 times; anything longer covers the board already.
            (0..=laps.min(block::SIDE)).map(|lap| wrapped - start - lap * i64::from(side)).collect()
        };
        let across = shifts(rect.left, rect.width(), first.x, board.right, self.width);
        let down = shifts(rect.top, rect.height(), first.y, board.bottom, self.height);
        (down.iter().flat_map(|&dy| across.iter().map(move |&dx| Point::new(dx, dy))))
            .map(|shift| (rect.intersection(board.shifted(-shift.x, -shift.y)), shift))
            .filter(|(piece, _)| !piece.is_empty())
            .collect()
    }

    /// `cells` wrapped around or clipped to the board.
    pub(crate) fn place(self, cells: &Cells) -> Cells {
        cells.map_planes(|plane| self.place_plane(plane))
    }

    fn place_plane(self, cells: &Cells) -> Cells {
        let mut placed = Cells::aligned_with(cells.origin());
        for (corner, rows) in cells.blocks() {
            for (piece, shift) in self.pieces(block::rect(corner)) {
                placed.blend_block(corner.offset(shift.x, shift.y), &block::clipped(corner, rows, piece), Blend::Or);
            }
        }
        placed
    }

    /// Like [`Self::place`], but makes no copy of cells that are on the board already.
    pub(crate) fn fitted(self, cells: &Cells) -> Cow<'_, Cells> {
        let is_inside = cells.bounds().is_none_or(|bounds| self.rect().covers(bounds));
        if is_inside { Cow::Borrowed(cells) } else { Cow::Owned(self.place(cells)) }
    }
}
