//! A tile, and its place among the others.

use super::seams::Seams;
use crate::engine::geometry::Point;

pub(super) type TileId = usize;

#[derive(Default)]
pub(super) struct Tile {
    pub at: Point,
    pub around: [Option<TileId>; 9],
    /// Only near the edge of a finite board.
    pub seams: Option<Box<Seams>>,
    pub is_awake: bool,
    pub is_edited: bool,
    /// The ways in which a generation that was given up halfway had changed it.
    pub untold_changes: u16,
    /// By parity, if they have been counted.
    pub populations: [Option<u32>; 2],
}

impl Tile {
    pub fn new(at: Point, seams: Option<Box<Seams>>) -> Self {
        Self { at, seams, ..Self::default() }
    }
}
