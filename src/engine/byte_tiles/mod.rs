//! The engine for all that is not Life-like: a byte for each cell, in square tiles.
//!
//! A tile holds an even and an odd generation. To step it, its cells and a margin from its neighbours are
//! gathered into a window, so a board's shape is only a matter of what that margin holds. As in the
//! two-state engine, a tile sleeps while its window is as it was two generations before.

mod marks;
mod near;
mod plane;
mod range;
mod run;
mod seams;
mod stepper;
mod store;
mod table;
#[cfg(test)]
mod tests;
mod tile;
mod window;

use std::sync::Mutex;

use hashbrown::HashMap;

use self::plane::{AROUND, EVERY_WAY, Plane};
use self::seams::Seams;
use self::stepper::{Scratch, Stepper};
use self::tile::{Tile, TileId};
use super::block;
use super::board::Board;
use super::config::Config;
use super::error::{Error, Result, afford, invalid};
use super::geometry::{Point, Rect};
use super::rule::Rule;

pub(super) struct Grid {
    config: Config,
    rule: Rule,
    board: Board,
    /// From even and from odd generations.
    steppers: [Stepper; 2],
    /// A tile's side is two to this power, and no less than the rule's range.
    shift: u32,
    tiles: Vec<Tile>,
    /// By parity, and then by tile.
    planes: [Vec<Plane>; 2],
    index: HashMap<Point, TileId>,
    free: Vec<TileId>,
    /// The tiles to step next, and the places where some must first be made.
    awake: Vec<TileId>,
    wanted: Vec<Point>,
    parity: usize,
    /// Stands in for a tile that is not there.
    blank: Plane,
    scratch: Mutex<Vec<Scratch>>,
}

impl Grid {
    pub fn new(config: &Config, rule: Rule, board: Board, parity: usize) -> Result<Self> {
        if rule.range() > 1 && board.seam.is_some() {
            return invalid(
                "a rule with a range above 1 runs only on the plane, on a plain torus, or between dead edges",
            );
        } else if rule.has_markings() && rule.lives(0) {
            return invalid("a rule with markings can have no B0");
        }
        // Large tiles keep a wide margin from being most of the work.
        let shift = (2 * rule.range()).next_power_of_two().ilog2().clamp(block::SHIFT, 9);
        let mut grid = Self {
            config: config.clone(),
            rule,
            board,
            steppers: Stepper::for_phases(rule, board),
            shift,
            tiles: Vec::new(),
            planes: Default::default(),
            index: HashMap::new(),
            free: Vec::new(),
            awake: Vec::new(),
            wanted: Vec::new(),
            parity,
            blank: Plane::new(1 << shift),
            scratch: Mutex::default(),
        };
        if rule.fills_space() {
            let Some(all) = board.finite_rect() else {
                return invalid(format!("in {rule} empty space comes alive, so it needs a finite board"));
            };
            afford(grid.bytes_for(all), config.max_memory)?;
            for at in all.in_squares(Point::default(), shift).points() {
                let id = grid.make(at)?;
                grid.note_edit(id);
            }
        }
        Ok(grid)
    }

    fn bytes_per_tile(&self) -> u64 {
        (2 << (2 * self.shift)) + 200
    }

    pub fn bytes_for(&self, rect: Rect) -> u128 {
        rect.in_squares(Point::default(), self.shift).area() * u128::from(self.bytes_per_tile())
    }

    fn rect_of(&self, at: Point) -> Rect {
        Rect::at(Point::new(at.x << self.shift, at.y << self.shift), 1 << self.shift, 1 << self.shift)
    }

    /// The tile at a place, which is made if it is not there.
    fn make(&mut self, at: Point) -> Result<TileId> {
        if let Some(&id) = self.index.get(&at) {
            return Ok(id);
        } else if !Rect::WORLD.covers(self.rect_of(at)) {
            return Err(Error::CoordinateLimit);
        }
        afford(u128::from(self.bytes_per_tile()) * (self.index.len() as u128 + 1), self.config.max_memory)?;
        let tile = Tile::new(at, Seams::of(self.rect_of(at), self.rule.range().into(), self.board, self.shift));
        let id = self.free.pop().unwrap_or_else(|| {
            self.tiles.push(Tile::default());
            self.planes.iter_mut().for_each(|planes| planes.push(Plane::default()));
            self.tiles.len() - 1
        });
        self.tiles[id] = tile;
        self.planes.iter_mut().for_each(|planes| planes[id] = Plane::new(1 << self.shift));
        self.index.insert(at, id);
        self.link(id, Some(id));
        Ok(id)
    }

    /// Tells a tile's neighbours what is in its place, and it of them.
    fn link(&mut self, id: TileId, to: Option<TileId>) {
        for (way, [x, y]) in AROUND.into_iter().enumerate() {
            let neighbour = self.index.get(&self.tiles[id].at.offset(x, y)).copied();
            self.tiles[id].around[way] = neighbour;
            if let Some(neighbour) = neighbour {
                self.tiles[neighbour].around[8 - way] = to;
            }
        }
    }

    fn free_if_empty(&mut self, id: TileId) {
        // Seams are slow to work out again, and a finite board has only so many.
        if !self.tiles[id].is_awake
            && (self.tiles[id].seams.is_none() || self.board.finite_rect().is_none())
            && self.planes.iter().all(|planes| planes[id].is_empty())
            && !self.rule.fills_space()
        {
            self.index.remove(&self.tiles[id].at);
            self.link(id, None);
            self.planes.iter_mut().for_each(|planes| planes[id] = Plane::default());
            self.free.push(id);
        }
    }

    fn wake(&mut self, id: TileId) {
        if !std::mem::replace(&mut self.tiles[id].is_awake, true) {
            self.awake.push(id);
        }
    }

    /// Wakes the tiles that see a change. `ways` has a bit for each of [`AROUND`] that it lies towards.
    fn wake_around(&mut self, id: TileId, ways: u16) {
        for way in block::bits(ways.into()) {
            let at = self.tiles[id].at.offset(AROUND[way][0], AROUND[way][1]);
            match self.tiles[id].around[way] {
                Some(neighbour) => self.wake(neighbour),
                None if self.board.is_plane() || self.board.rect().overlaps(self.rect_of(at)) => self.wanted.push(at),
                None => {}
            }
        }
        // Whatever it sees across a seam sees it too.
        self.wanted.extend(self.tiles[id].seams.iter().filter(|_| ways != 0).flat_map(|seams| &seams.sources));
    }

    /// Its older plane no longer predicts it, so it is stepped twice whatever happens.
    fn note_edit(&mut self, id: TileId) {
        (self.tiles[id].is_edited, self.tiles[id].populations[self.parity]) = (true, None);
        self.wake_around(id, EVERY_WAY);
    }
}
