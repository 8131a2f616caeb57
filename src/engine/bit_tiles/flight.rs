//! Takes lone spaceships off the grid for the length of a run, and moves them by arithmetic.
//!
//! Escaped gliders are most of the work in an old soup, and each keeps a whole tile awake. A ship
//! stays off the grid only while nothing, even at the speed of light, could reach it within the
//! next batch. All are put back before `advance` returns, so nothing else knows of them.

use super::Tiles;
use super::chunk::{ChunkId, blocks_of};
use super::ship::{CHUNKS_PER_SHIP, PERIOD, Ship};
use crate::engine::block::{self, Block};
use crate::engine::cells::Blend;
use crate::engine::error::Result;
use crate::engine::geometry::{Point, Rect};

const MOST_CELLS: u32 = 20;
/// A chunk with more awake tiles than this is no place to look for a lone ship.
const MOST_AWAKE: u32 = 16;

impl Tiles {
    /// Lifts each ship that has a block to itself. Whether it may stay lifted is checked later.
    pub(super) fn lift_ships(&mut self) {
        for index in 0..self.watched.len() {
            let id = self.watched[index];
            let awake = self.chunks[id as usize].awake(&self.signals, self.parity);
            for block in blocks_of(if awake.count_ones() <= MOST_AWAKE { awake } else { 0 }) {
                if let Some(ship) = self.ship_in(id, block).filter(|_| self.reserve(CHUNKS_PER_SHIP as u128).is_ok()) {
                    self.blend_plane(id, block, &self.plane(id, block).clone(), Blend::Erase);
                    self.ships.push(ship);
                }
            }
        }
    }

    fn ship_in(&self, id: ChunkId, block: usize) -> Option<Ship> {
        let (plane, kernel) = (self.plane(id, block), self.config.kernel);
        if !(1..=MOST_CELLS).contains(&kernel.population(plane)) {
            return None;
        }
        let (cells, origin) = (kernel.block_from_plane(plane), Point::default());
        // With this much room, the block alone shows all that its cells would do.
        let bounds =
            block::bounds(origin, &cells).filter(|bounds| block::rect(origin).covers(bounds.grown(PERIOD.into())))?;
        let later = kernel.block_from_plane(&self.stepper.step_alone(*plane, PERIOD as usize, self.parity));
        let moved = block::bounds(origin, &later)?;
        let velocity = Point::new(moved.left - bounds.left, moved.top - bounds.top);
        let is_same_row = |y: i64| cells[y as usize] >> bounds.left == later[(y + velocity.y) as usize] >> moved.left;
        let is_ship = velocity != origin
            && moved == bounds.shifted(velocity.x, velocity.y)
            && (bounds.top..bounds.bottom).all(is_same_row);
        is_ship.then(|| Ship { cells: Box::new(cells), corner: self.block_corner(id, block), bounds, velocity })
    }

    /// Puts back every ship that could meet anything within `generations`.
    pub(super) fn land_ships_at_risk(&mut self, generations: u32) -> Result<()> {
        loop {
            self.ships.sort_by_key(|ship| ship.path(generations).left);
            let paths: Vec<Rect> = self.ships.iter().map(|ship| ship.path(generations)).collect();
            let mut at_risk: Vec<bool> =
                paths.iter().map(|path| !self.is_open_space(path.grown(i64::from(generations) + 1))).collect();
            for (index, path) in paths.iter().enumerate() {
                for other in (index + 1..paths.len()).take_while(|&other| paths[other].left < path.right) {
                    if path.overlaps(paths[other]) {
                        (at_risk[index], at_risk[other]) = (true, true);
                    }
                }
            }
            if !at_risk.contains(&true) {
                return Ok(());
            }
            // A ship that lands is part of the grid, and may put others at risk in its turn.
            (0..paths.len()).rev().filter(|&index| at_risk[index]).try_for_each(|index| self.land_ship(index))?;
        }
    }

    fn is_open_space(&self, rect: Rect) -> bool {
        let has_cells = |corner: Point, cells: &Block| {
            if block::is_empty(&block::clipped(corner, cells, rect)) { Ok(()) } else { Err(()) }
        };
        Rect::WORLD.covers(rect.grown(4 * super::CHUNK_SIDE)) && self.try_each_block(rect, has_cells).is_ok()
    }

    fn land_ship(&mut self, index: usize) -> Result<()> {
        let ship = self.ships.swap_remove(index);
        self.blend_block(ship.corner, &ship.cells, Blend::Or)
    }

    pub(super) fn land_all_ships(&mut self) -> Result<()> {
        (0..self.ships.len()).rev().try_for_each(|index| self.land_ship(index))
    }

    pub(super) fn fly_ships(&mut self, generations: u32) {
        let periods = i64::from(generations / PERIOD);
        self.ships
            .iter_mut()
            .for_each(|ship| ship.corner = ship.corner.offset(ship.velocity.x * periods, ship.velocity.y * periods));
    }
}
