//! Tells how much lives and burns in each part of a view, from the cells alone.
//!
//! The engines' own rasters lie on their own grids, and know only of changes that they have seen. So unless a view is
//! very large, a copy of it is run ahead instead. That gives the same raster however the board came to its cells.

use std::ops::ControlFlow;

use hashbrown::HashMap;

use super::block::{self, Block};
use super::cells::{Blend, Cells};
use super::config::Engine;
use super::control::Control;
use super::geometry::{Point, Rect};
use super::raster::{Raster, Reading};
use super::universe::Universe;

/// A copy of more blocks would take longer than the rest of a picture.
const MOST_BLOCKS: usize = 10_000;
/// The same for rules that take a byte a cell.
const MOST_BLOCKS_OF_BYTES: usize = 1200;
/// Up to this shift a view is always copied, so that it matches the close view beside it.
const NEAR_SHIFT: u32 = 1;
/// A live cell *burns* if the cells within [`FIRE_REACH`] are otherwise after both of these numbers of generations.
/// Blinkers and pulsars are therefore part of the ash.
pub(crate) const FIRE_LOOKS: [u128; 2] = [2, 6];
pub(crate) const FIRE_REACH: usize = 2;
/// Of the burning cells in Life, about this share dies in each generation.
const USUALLY_DYING: f32 = 0.45;

pub(crate) struct Densities {
    /// As for [`Reading::Densities`].
    pub raster: Raster,
    /// The share of the burning cells that are dead in the next generation.
    pub dying: f32,
}

impl Universe {
    /// As for [`Reading::Live`].
    pub(crate) fn live_densities(&self, view: Rect, shift: u32) -> Raster {
        let of_copy = || {
            let (mut raster, part) = self.raster_if_small(view, shift).filter(|_| shift > 0)?;
            raster.count_into(0, &self.copy(part).ok()?);
            Some(raster)
        };
        of_copy().unwrap_or_else(|| self.rasterise(view, shift, Reading::Live))
    }

    pub(crate) fn densities(&self, view: Rect, shift: u32) -> Densities {
        let engines_own =
            || Densities { raster: self.rasterise(view, shift, Reading::Densities), dying: USUALLY_DYING };
        self.densities_ahead(view, shift).unwrap_or_else(engines_own)
    }

    /// The same, from the engine if it knows what is changing, which is quicker.
    pub(crate) fn rough_densities(&self, view: Rect, shift: u32) -> Raster {
        if self.takes_leaps() {
            self.densities(view, shift).raster
        } else {
            self.rasterise(view, shift, Reading::Densities)
        }
    }

    /// A blank one, with the part of the board that it covers.
    fn raster_if_small(&self, view: Rect, shift: u32) -> Option<(Raster, Rect)> {
        let raster = Raster::covering(view, shift, Point::default(), Reading::Densities);
        let part = Some(raster.rect().intersection(self.board().rect())).filter(|part| !part.is_empty())?;
        let has_bits = self.rule().is_life_like() && self.board().seam.is_none();
        let mut room = if has_bits { MOST_BLOCKS } else { MOST_BLOCKS_OF_BYTES };
        if shift > NEAR_SHIFT {
            self.each_block(part, |_, _| {
                room = room.saturating_sub(1);
                if room == 0 { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
            });
        }
        (room > 0).then_some((raster, part))
    }

    fn densities_ahead(&self, view: Rect, shift: u32) -> Option<Densities> {
        let (mut raster, part) = self.raster_if_small(view, shift)?;
        let around = part.grown(FIRE_LOOKS[1] as i64 + FIRE_REACH as i64);
        let config = self.config().clone().with_engine(Engine::Tiles);
        let mut copy = Self::new(&self.cut_out(around).ok()?, &config, &Control::new()).ok()?;
        let mut after = |generations: u128| {
            copy.step(self.generation().checked_add(generations)? - copy.generation()).ok()?;
            copy.copy(around.intersection(Rect::WORLD)).ok()
        };
        let (now, next) = (after(0)?, after(1)?);
        let mut burning = now.within(part);
        for generations in FIRE_LOOKS {
            let mut changes = after(generations)?;
            changes.blend(&now, Blend::Xor);
            burning = near_to(&burning, &changes);
        }
        raster.count_into(0, &now.within(part));
        raster.count_into(1, &burning);
        let all = burning.population().max(1);
        burning.blend(&next, Blend::Erase);
        Some(Densities { raster, dying: burning.population() as f32 / all as f32 })
    }
}

/// Those of `cells` that are within [`FIRE_REACH`] of any of `others`, which lie on the same grid.
fn near_to(cells: &Cells, others: &Cells) -> Cells {
    let (others, mut near) = (others.blocks().collect::<HashMap<_, _>>(), Cells::aligned_with(cells.origin()));
    for (corner, rows) in cells.blocks() {
        let mut widened = [[0; 64]; 3];
        for (band, down) in widened.iter_mut().zip([-1, 0, 1]) {
            let beside = |right: i64| others.get(&corner.offset(right * block::SIDE, down * block::SIDE)).copied();
            let [west, own, east] = [-1, 0, 1].map(|right| beside(right).unwrap_or(&block::EMPTY));
            for y in [64 - FIRE_REACH..64, 0..64, 0..FIRE_REACH][(down + 1) as usize].clone() {
                let moved = |by: usize| own[y] << by | own[y] >> by | west[y] >> (64 - by) | east[y] << (64 - by);
                band[y] = (1..=FIRE_REACH).fold(own[y], |row, by| row | moved(by));
            }
        }
        let around = |y: usize| &widened.as_flattened()[64 + y - FIRE_REACH..=64 + y + FIRE_REACH];
        let kept: Block = std::array::from_fn(|y| rows[y] & around(y).iter().fold(0, |any, row| any | row));
        near.blend_block(corner, &kept, Blend::Or);
    }
    near
}
