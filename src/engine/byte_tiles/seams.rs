//! What a tile at the edge of a finite board sees beyond it.

use super::plane::Plane;
use crate::engine::board::Board;
use crate::engine::geometry::{Point, Rect};

/// Cells of one row that come from another tile.
pub(super) struct Run {
    /// From the tile's corner.
    pub to: [i32; 2],
    /// An index into the sources, and a place in that plane.
    pub source: usize,
    pub from: usize,
    pub length: usize,
}

pub(super) struct Seams {
    /// The part of the tile that is on the board, from its corner. The rest stays empty.
    pub inside: Rect,
    /// The places of tiles.
    pub sources: Vec<Point>,
    pub runs: Vec<Run>,
}

impl Seams {
    /// None if the edge is out of the tile's sight.
    pub fn of(tile: Rect, range: i64, board: Board, shift: u32) -> Option<Box<Self>> {
        let (inside, side) = (tile.intersection(board.rect()), 1 << shift);
        if board.is_plane() || board.rect().covers(tile.grown(range)) {
            return None;
        }
        let mut seams = Self { inside: inside.shifted(-tile.left, -tile.top), sources: Vec::new(), runs: Vec::new() };
        let beyond = inside.grown(range).points().filter(|&cell| !board.rect().contains(cell));
        for (cell, joined) in beyond.filter_map(|cell| Some((cell, board.join(cell)?))) {
            let at = Point::new(joined.x >> shift, joined.y >> shift);
            let source = seams.sources.iter().position(|&known| known == at).unwrap_or_else(|| {
                seams.sources.push(at);
                seams.sources.len() - 1
            });
            let from = Plane::place(side, joined.x as usize % side, joined.y as usize % side);
            let to = [(cell.x - tile.left) as i32, (cell.y - tile.top) as i32];
            match seams.runs.last_mut() {
                Some(run)
                    if (run.source, run.from + run.length, [run.to[0] + run.length as i32, run.to[1]])
                        == (source, from, to) =>
                {
                    run.length += 1
                }
                _ => seams.runs.push(Run { to, source, from, length: 1 }),
            }
        }
        Some(Box::new(seams))
    }
}
