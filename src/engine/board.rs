//! The shape of the world.

use std::borrow::Cow;
use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use super::block;
use super::cells::{Blend, Cells};
use super::error::{Error, Result, invalid};
use super::geometry::{COORDINATE_LIMIT, Point, Rect};

/// The longest side of a finite board, as in Golly.
pub(crate) const MAX_SIDE: u32 = 2_000_000_000;

/// The infinite plane, a torus or a rectangle with dead edges.
///
/// Finite boards are centred on the origin. A side of 0 is infinite, so a torus can be a tube.
/// Parses from and prints as `infinite`, `torus:WxH` and `bounded:WxH`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Board {
    pub(crate) wraps: bool,
    pub(crate) width: u32,
    pub(crate) height: u32,
}

impl Board {
    /// The infinite plane.
    pub const INFINITE: Self = Self { wraps: false, width: 0, height: 0 };

    /// A board whose opposite edges are joined.
    pub fn torus(width: u32, height: u32) -> Self {
        Self { wraps: width != 0 || height != 0, width, height }
    }

    /// A board outside which every cell is always dead.
    pub fn bounded(width: u32, height: u32) -> Self {
        Self { wraps: false, width, height }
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

    /// Reads what follows the colon in a Golly rule, such as `T30,20`.
    pub(crate) fn from_suffix(suffix: &str) -> Result<Self> {
        let mut letters = suffix.trim().chars();
        let (kind, size) = (letters.next().map(|letter| letter.to_ascii_uppercase()), letters.as_str());
        let refuse = |name: &str| invalid(format!("the board :{suffix} is {name}, which Lifescope does not support"));
        let (width, height) =
            size.split_once(',').filter(|(_, height)| !height.trim().is_empty()).unwrap_or_else(|| {
                let side = if size.trim().is_empty() { "0" } else { size.trim_end_matches([',', ' ']) };
                (side, side)
            });
        let [(width, across), (height, down)] =
            [width, height].map(|side| side.split_once(['+', '-']).unwrap_or((side, "0")));
        let build = match kind {
            Some('T' | 'P') if [across, down].iter().any(|shift| shift.trim().parse() != Ok(0)) => {
                return refuse("a shifted torus");
            }
            Some('T') => Self::torus,
            Some('P') => Self::bounded,
            Some('K') => return refuse("a Klein bottle"),
            Some('C') => return refuse("a cross-surface"),
            Some('S') => return refuse("a sphere"),
            _ => return invalid(format!("unknown board :{suffix}: expected :Tw,h or :Pw,h")),
        };
        Ok(build(parse_side(width)?, parse_side(height)?))
    }

    /// Golly's suffix with its colon, or nothing for the plane.
    pub(crate) fn suffix(self) -> String {
        let kind = if self.wraps { 'T' } else { 'P' };
        if self.is_plane() { String::new() } else { format!(":{kind}{},{}", self.width, self.height) }
    }
}

fn parse_side(text: &str) -> Result<u32> {
    match text.trim().parse() {
        Ok(side) if side <= MAX_SIDE => Ok(side),
        _ => invalid(format!("'{text}' is not a whole number of cells up to {MAX_SIDE}")),
    }
}

/// Reads `WxH`.
pub(crate) fn parse_size(text: &str) -> Result<(u32, u32)> {
    match text.split_once(['x', 'X', '×']) {
        Some((width, height)) => Ok((parse_side(width)?, parse_side(height)?)),
        None => invalid(format!("'{text}' is not a size: expected WxH, such as 512x512")),
    }
}

impl FromStr for Board {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let text = text.trim().to_ascii_lowercase();
        match text.split_once(':') {
            None if text == "infinite" => Ok(Self::INFINITE),
            Some(("torus", size)) => parse_size(size).map(|(width, height)| Self::torus(width, height)),
            Some(("bounded", size)) => parse_size(size).map(|(width, height)| Self::bounded(width, height)),
            _ => invalid(format!("unknown board '{text}': expected infinite, torus:WxH or bounded:WxH")),
        }
    }
}

impl fmt::Display for Board {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let kind = if self.wraps { "torus" } else { "bounded" };
        if self.is_plane() { out.write_str("infinite") } else { write!(out, "{kind}:{}x{}", self.width, self.height) }
    }
}
