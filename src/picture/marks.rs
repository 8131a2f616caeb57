//! What is marked on top of the cells: their envelope, and the ripples of edits.

use serde::{Deserialize, Serialize};

use super::light::blend;
use super::theme::{Palette, Rgba, texel};
use crate::engine::error::Result;
use crate::engine::sheet::Sheet;
use crate::engine::{Blend, Cells, Point, Raster, Universe, block};

/// Visits each texel that holds any of `cells`, at least once, with a cell of it.
fn each_texel<T>(raster: &mut Raster<T>, cells: &Cells, mut visit: impl FnMut(&mut T, Point)) {
    let (area, side) = (raster.rect(), 1i64 << raster.shift);
    for (corner, rows) in cells.blocks().filter(|(corner, _)| block::rect(*corner).overlaps(area)) {
        let mut any = 0;
        for (y, row) in (corner.y..).zip(rows) {
            any |= row;
            if (y + 1 - area.top) % side != 0 && y + 1 < corner.y + block::SIDE {
                continue;
            }
            while any != 0 {
                let cell = Point::new(corner.x + i64::from(any.trailing_zeros()), y);
                if let Some(index) = raster.index(cell) {
                    visit(&mut raster.texels[index], cell);
                }
                any &= !block::span(0, cell.x - corner.x + side - (cell.x - area.left).rem_euclid(side));
            }
        }
    }
}

/// Every cell that has been seen alive.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(super) struct Envelope(Cells);

impl Envelope {
    pub fn add(&mut self, universe: &Universe) -> Result<()> {
        let cells = universe.copy(universe.board().rect())?;
        universe.config().afford_in_all(u128::from(universe.bytes() + self.0.bytes() + cells.bytes()))?;
        if self.0.is_empty() {
            self.0 = cells
        } else {
            self.0.blend(&cells, Blend::Or)
        }
        Ok(())
    }

    /// Makes its density the second number of each texel.
    pub fn mark(&self, raster: &mut Raster) {
        raster.count_into(1, &self.0);
    }
}

/// `cells` are the live ones, where a texel is one cell.
pub(super) fn tint_ripples(raster: &mut Raster<Rgba>, cells: Option<&Sheet>, ripples: &Cells, palette: &Palette) {
    let [alive, dead] = palette.ripple;
    each_texel(raster, ripples, |colour, cell| {
        *colour = texel(match cells {
            Some(cells) if cells.word_from(cell) & 1 != 0 => alive,
            Some(_) => dead,
            None => blend(dead, alive, 0.7),
        });
    });
}
