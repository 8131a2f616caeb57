//! What a survey finds, and where.

use std::sync::Arc;

use crate::analysis::objects::classifier::Assembly;
use crate::analysis::objects::object::Object;
use crate::engine::{Board, Point, Rect};

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum SightingKind {
    Object(Arc<Object>),
    /// Settled only thanks to a dead edge, or by reaching around a torus.
    HeldByEdge,
    Active,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Sighting {
    pub kind: SightingKind,
    /// On a torus they may run on past the edge.
    pub bounds: Rect,
    /// Only of an object, and from the corner of its bounds.
    pub cells: Option<Arc<[Point]>>,
    pub population: u64,
    /// From its nearest cell to the survey's focus.
    pub distance: i64,
}

impl Sighting {
    /// Those of an object, in place.
    pub fn live_cells(&self) -> impl Iterator<Item = Point> {
        self.cells.iter().flat_map(|cells| cells.iter()).map(|cell| cell.offset(self.bounds.left, self.bounds.top))
    }
}

/// The part of a board that a survey is about.
#[derive(Clone, Copy)]
pub(crate) struct Focus {
    pub rect: Rect,
    pub board: Board,
}

impl Focus {
    pub fn everything(board: Board) -> Self {
        Self { rect: Rect::WORLD, board }
    }

    /// To the nearest of `cells`, which lie within `bounds`.
    #[inline]
    pub fn distance(&self, bounds: Rect, cells: impl Iterator<Item = Point>) -> i64 {
        let Self { rect, board } = *self;
        let gap = |at: i64, first: i64, end: i64, side: u32| match i64::from(side) {
            side if board.wraps && side != 0 => {
                let past_first = (at - first).rem_euclid(side);
                (past_first - (end - 1 - first)).min(side - past_first).max(0)
            }
            _ => (first - at).max(at - (end - 1)).max(0),
        };
        let distance = |cell: Point| {
            gap(cell.x, rect.left, rect.right, board.width).max(gap(cell.y, rect.top, rect.bottom, board.height))
        };
        if rect.covers(bounds) { 0 } else { cells.map(distance).min().unwrap_or(i64::MAX) }
    }

    /// The objects of an assembly whose corner is at `corner`.
    #[inline]
    pub fn sightings(self, assembly: &Assembly, corner: Point) -> impl Iterator<Item = Sighting> {
        assembly.parts.iter().map(move |part| {
            let bounds = part.bounds.shifted(corner.x, corner.y);
            Sighting {
                kind: SightingKind::Object(part.object.clone()),
                bounds,
                cells: Some(part.cells.clone()),
                population: part.cells.len() as u64,
                distance: self.distance(bounds, part.cells.iter().map(|cell| cell.offset(bounds.left, bounds.top))),
            }
        })
    }
}
