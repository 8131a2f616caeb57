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
use super::raster::{Raster, Reading, Texel, density};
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
/// The blocks by which a view is judged that is too large to copy.
const SAMPLES: u32 = 150;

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
        self.densities_ahead(view, shift).unwrap_or_else(|| {
            let mut raster = self.rasterise(view, shift, Reading::Densities);
            if self.takes_leaps() {
                let share = self.burning_share(&raster).sqrt();
                raster.texels.iter_mut().for_each(|texel| texel[1] = (f32::from(texel[0]) * share).round() as u8);
            }
            Densities { raster, dying: USUALLY_DYING }
        })
    }

    /// Of the live cells in a raster, judged by some of its blocks. HashLife cannot tell which of them burn.
    fn burning_share(&self, raster: &Raster) -> f32 {
        let live = |texel: &Texel| f64::from(density(texel[0]));
        let (spacing, side) = (raster.texels.iter().map(live).sum::<f64>() / f64::from(SAMPLES), 1 << raster.shift);
        let (mut ahead, mut shares) = (spacing / 2.0, Vec::new());
        for (index, texel) in raster.texels.iter().enumerate() {
            ahead -= live(texel);
            if ahead >= 0.0 {
                continue;
            }
            ahead = ahead.rem_euclid(spacing);
            let [x, y] = [index % raster.width, index / raster.width].map(|texels| texels as i64 * side);
            let mut first = None;
            self.each_block(Rect::at(raster.corner.offset(x, y), side, side), |corner, _| {
                first = Some(block::rect(corner));
                ControlFlow::Break(())
            });
            if let Some(Densities { raster, .. }) = first.and_then(|block| self.densities_ahead(block, 0)) {
                let [live, burning] = [0, 1].map(|part| raster.texels.iter().filter(|texel| texel[part] > 0).count());
                shares.push(burning as f32 / live.max(1) as f32);
            }
        }
        shares.iter().sum::<f32>() / shares.len().max(1) as f32
    }

    /// Like [`Self::densities`], but from the engine if it knows what is changing, which is quicker.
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
