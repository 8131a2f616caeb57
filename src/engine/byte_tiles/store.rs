//! The byte tiles behind the engines' common interface.

use std::borrow::Cow;
use std::ops::ControlFlow;

use super::Grid;
use super::tile::TileId;
use crate::engine::block::{self, Block};
use crate::engine::cells::{Blend, Cells, States};
use crate::engine::config::Engine;
use crate::engine::control::Control;
use crate::engine::error::Result;
use crate::engine::geometry::{Point, Rect};
use crate::engine::pattern::Content;
use crate::engine::raster::{BlockPainter, Raster, Reading};
use crate::engine::store::Store;

/// A block's tile, its number there, and its corner.
type BlockAddress = (TileId, usize, Point);

impl Grid {
    fn place(&self, corner: Point) -> Option<BlockAddress> {
        let at = Point::new(corner.x >> self.shift, corner.y >> self.shift);
        let [x, y] =
            [corner.x - (at.x << self.shift), corner.y - (at.y << self.shift)].map(|cells| cells as usize / 64);
        Some((*self.index.get(&at)?, (y << (self.shift - block::SHIFT)) + x, corner))
    }

    /// Of the blocks that overlap `rect`.
    fn places(&self, rect: Rect) -> impl Iterator<Item = BlockAddress> + use<> {
        let squares = rect.in_squares(Point::default(), self.shift);
        let tiles: Vec<(Point, TileId)> = match squares.area() < self.index.len() as u128 {
            true => squares.points().filter_map(|at| Some((at, *self.index.get(&at)?))).collect(),
            false => self.index.iter().map(|(&at, &id)| (at, id)).filter(|&(at, _)| squares.contains(at)).collect(),
        };
        let (shift, across) = (self.shift, 1 << (self.shift - block::SHIFT));
        let blocks = move |(at, id): (Point, TileId)| {
            let corner = move |block: Point| Point::new((at.x << shift) + 64 * block.x, (at.y << shift) + 64 * block.y);
            Rect::at(Point::default(), across, across)
                .points()
                .enumerate()
                .map(move |(number, block)| (id, number, corner(block)))
        };
        tiles.into_iter().flat_map(blocks).filter(move |&(.., corner)| rect.overlaps(block::rect(corner)))
    }

    fn occupied(&self, (id, number, _): BlockAddress, parity: usize) -> Block {
        self.config.kernel.run(
            #[inline(always)]
            || Cells::plane_of(&self.planes[parity][id].blocks()[number], |state| state.min(1)),
        )
    }

    /// The cells that differ from a generation ago, unless they only blink.
    fn changing(&self, place: BlockAddress) -> Option<Block> {
        let tile = &self.tiles[place.0];
        (tile.is_awake && !tile.is_edited).then(|| {
            let live = |parity: usize| match self.rule.has_markings() {
                true => Cells::plane_of(&self.planes[parity][place.0].blocks()[place.1], |state| state & 1),
                false => self.occupied(place, parity),
            };
            let mut changing = live(0);
            Blend::Xor.apply(&mut changing, &live(1));
            changing
        })
    }

    fn block_population(&mut self, (id, number, _): BlockAddress) -> u32 {
        let states = self.planes[self.parity][id].blocks()[number].as_flattened();
        let count = || {
            self.config.kernel.run(
                #[inline(always)]
                || states.iter().map(|&state| u16::from(state != 0)).sum::<u16>().into(),
            )
        };
        if self.shift == block::SHIFT {
            *self.tiles[id].populations[self.parity].get_or_insert_with(count)
        } else {
            count()
        }
    }
}

impl Store for Grid {
    fn engine(&self) -> Engine {
        Engine::Tiles
    }

    fn advance(&mut self, remaining: &mut u128, control: &Control) -> Result<()> {
        self.run(remaining, control)
    }

    fn parity(&self) -> usize {
        self.parity
    }

    fn is_asleep(&self) -> bool {
        self.awake.is_empty() && self.wanted.is_empty()
    }

    fn origin(&self) -> Point {
        Point::default()
    }

    fn bytes(&self) -> u64 {
        self.index.len() as u64 * self.bytes_per_tile()
    }

    fn population(&mut self) -> u128 {
        self.places(Rect::WORLD).map(|place| u128::from(self.block_population(place))).sum()
    }

    fn bounds(&self) -> Option<Rect> {
        self.places(Rect::WORLD).fold(None, |so_far: Option<Rect>, place| match so_far {
            Some(rect) if rect.covers(block::rect(place.2)) => so_far,
            _ => {
                so_far.into_iter().chain(block::bounds(place.2, &self.occupied(place, self.parity))).reduce(Rect::union)
            }
        })
    }

    fn block_count(&self, rect: Rect) -> u128 {
        let held = (self.index.len() as u128) << (2 * (self.shift - block::SHIFT));
        rect.in_squares(Point::default(), block::SHIFT).area().min(held)
    }

    fn each_block(&self, rect: Rect, visit: &mut dyn FnMut(Point, &Block) -> ControlFlow<()>) {
        let blocks = self.places(rect).map(|place| (place.2, self.occupied(place, self.parity)));
        let _ = blocks.filter(|(_, rows)| !block::is_empty(rows)).try_for_each(|(corner, rows)| visit(corner, &rows));
    }

    fn tallies(&mut self) -> Option<Vec<(Point, u64)>> {
        let tallies = self.places(Rect::WORLD).map(|place| (place.2, self.block_population(place).into()));
        Some(tallies.filter(|&(_, cells)| cells > 0).collect())
    }

    fn states(&self, corner: Point) -> Option<Cow<'_, States>> {
        self.place(corner).map(|(id, number, _)| Cow::Borrowed(&self.planes[self.parity][id].blocks()[number]))
    }

    fn content(&self) -> Content {
        let blocks = self
            .places(Rect::WORLD)
            .map(|(id, number, corner)| (corner, self.planes[self.parity][id].blocks()[number]));
        Content::Cells(Cells::from_states(Point::default(), blocks))
    }

    fn content_bytes(&self) -> u64 {
        self.block_count(Rect::WORLD) as u64 * Cells::BYTES_PER_BLOCK * u64::from((self.rule.states() - 1).ilog2() + 2)
    }

    fn blend(&mut self, cells: &Cells, blend: Blend, control: &Control) -> Result<()> {
        let (mut corners, highest) = (cells.corners_on_grid(Point::default()), (self.rule.states() - 1) as u8);
        corners.sort_unstable_by_key(|corner| (corner.y, corner.x));
        if blend != Blend::Erase {
            for corner in &corners {
                let id = self.make(Point::new(corner.x >> self.shift, corner.y >> self.shift))?;
                // If the rest does not fit, this gets it freed again.
                self.wake(id);
            }
        }
        for corner in corners {
            control.check()?;
            let Some((id, number, _)) = self.place(corner) else { continue };
            blend.apply_to_states(
                &mut self.planes[self.parity][id].blocks_mut()[number],
                &cells.states_at(corner),
                highest,
            );
            self.note_edit(id);
        }
        Ok(())
    }

    fn clear(&mut self, rect: Rect) {
        for (id, number, corner) in self.places(rect) {
            let part = rect.intersection(block::rect(corner)).shifted(-corner.x, -corner.y);
            let rows = &mut self.planes[self.parity][id].blocks_mut()[number][part.top as usize..part.bottom as usize];
            rows.iter_mut().for_each(|row| row[part.left as usize..part.right as usize].fill(0));
            self.note_edit(id);
        }
    }

    fn paint(&mut self, raster: &mut Raster, reading: Reading) {
        let changing =
            |grid: &Self, place: BlockAddress| (reading == Reading::Densities).then(|| grid.changing(place)).flatten();
        if raster.shift < block::SHIFT {
            let painter = BlockPainter::new(raster, reading);
            for place in self.places(raster.rect()) {
                let Some(first) = raster.index(place.2) else { continue };
                painter.paint(
                    &mut raster.texels[first..],
                    &self.occupied(place, self.parity),
                    changing(self, place).as_ref(),
                );
            }
            return;
        }
        let mut counts = vec![[0.0; 2]; raster.texels.len()];
        for place in self.places(raster.rect()) {
            let Some(index) = raster.index(place.2) else { continue };
            counts[index][0] += self.block_population(place) as f32;
            counts[index][1] += changing(self, place).map_or(0, |rows| block::population(&rows)) as f32;
        }
        raster.fill_from_counts(counts, reading);
    }
}
