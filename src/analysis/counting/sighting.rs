//! What a survey finds, and where.

use serde::{Deserialize, Serialize};

use crate::analysis::objects::assembly::Assembly;
use crate::analysis::objects::specimen::Specimen;
use crate::engine::{Board, Point, Rect};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) enum Seen {
    Object(Specimen),
    /// Settled only thanks to a dead edge, or by reaching around a torus.
    HeldByEdge(Region),
    Active(Region),
}

/// Cells that are no object.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Region {
    pub bounds: Rect,
    pub population: u64,
}

impl Seen {
    /// On a torus they may run on past the edge.
    pub fn bounds(&self) -> Rect {
        match self {
            Self::Object(specimen) => specimen.bounds,
            Self::HeldByEdge(region) | Self::Active(region) => region.bounds,
        }
    }

    pub fn bounds_mut(&mut self) -> &mut Rect {
        match self {
            Self::Object(specimen) => &mut specimen.bounds,
            Self::HeldByEdge(region) | Self::Active(region) => &mut region.bounds,
        }
    }

    pub fn population(&self) -> u64 {
        match self {
            Self::Object(specimen) => specimen.population() as u64,
            Self::HeldByEdge(region) | Self::Active(region) => region.population,
        }
    }

    pub fn specimen(&self) -> Option<&Specimen> {
        if let Self::Object(specimen) = self { Some(specimen) } else { None }
    }
}

pub(crate) struct Sighting {
    pub seen: Seen,
    /// From its nearest cell to the survey's focus.
    pub distance: i64,
}

/// The part of a board that a survey is about.
#[derive(Clone, Copy)]
pub(crate) struct Focus {
    pub rect: Rect,
    pub board: Board,
    pub generation: u128,
    /// Whether somebody asks what is there, instead of counting.
    pub is_pointed_at: bool,
}

impl Focus {
    /// To the nearest of `cells`, which lie within `bounds`.
    #[inline]
    pub fn distance(&self, bounds: Rect, cells: impl Iterator<Item = Point>) -> i64 {
        let Self { rect, board, .. } = *self;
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
            let mut specimen = part.shifted(corner);
            specimen.generation = self.generation;
            Sighting { distance: self.distance(specimen.bounds, specimen.live_cells()), seen: Seen::Object(specimen) }
        })
    }
}
