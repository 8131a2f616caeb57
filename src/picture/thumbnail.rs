//! Small one-colour pictures of cells, for panels to tint and scale.

use serde::{Deserialize, Serialize};

use crate::engine::{Cells, Raster, Reading, Rect, Universe, block};

const MOST_TEXELS: u64 = 512;

/// A small picture of cells, in no colour of its own.
#[derive(Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Thumbnail {
    /// Its width and height in texels.
    pub size: [usize; 2],
    /// Row by row.
    #[serde(with = "crate::engine::as_bytes")]
    pub opacities: Vec<u8>,
    /// The share of its width and height that the pictured cells cover.
    pub used: [f32; 2],
}

impl Thumbnail {
    /// A texel is opaque if any of its cells is alive.
    pub(crate) fn new(cells: &Cells, frame: Rect) -> Self {
        let shift = frame.shift_to_fit(MOST_TEXELS);
        let texels = frame.in_squares(frame.corner(), shift);
        let size = [texels.width(), texels.height()].map(|side| side.max(1) as usize);
        let mut opacities = vec![0; size[0] * size[1]];
        let side = 1 << shift.min(block::SHIFT);
        for (corner, rows) in cells.blocks() {
            for (y, rows) in (corner.y - frame.top..).step_by(side).zip(rows.chunks(side)) {
                let mut any = rows.iter().fold(0, |any, row| any | row);
                while any != 0 {
                    let x = i64::from(any.trailing_zeros());
                    let texel = |offset: i64, count: usize| ((offset.max(0) >> shift) as usize).min(count - 1);
                    opacities[texel(y, size[1]) * size[0] + texel(corner.x + x - frame.left, size[0])] = u8::MAX;
                    any &= !block::span(0, x + side as i64);
                }
            }
        }
        let used = [
            frame.width() as f32 / (texels.width() << shift) as f32,
            frame.height() as f32 / (texels.height() << shift) as f32,
        ];
        Self { size, opacities, used }
    }

    pub(crate) fn of_whole(cells: &Cells) -> Self {
        Self::new(cells, cells.bounds().unwrap_or(Rect::centred(1, 1)))
    }

    /// Without the spaceships that have left it. It has at most so many texels a side.
    pub(crate) fn of_bulk(universe: &Universe, texels: u64) -> Self {
        let frame = universe.bulk().unwrap_or(Rect::centred(1, 1));
        Self::of_raster(&universe.rasterise(frame, frame.shift_to_fit(texels), Reading::Shade), frame)
    }

    /// The part of `raster` that shows `frame`, with brightness as opacity.
    pub(crate) fn of_raster(raster: &Raster, frame: Rect) -> Self {
        let texels = frame.intersection(raster.rect()).in_squares(raster.corner, raster.shift);
        let opacities = texels.points().map(|at| raster.texels[at.y as usize * raster.width + at.x as usize][0]);
        Self {
            size: [texels.width() as usize, texels.height() as usize],
            opacities: opacities.collect(),
            used: [1.0; 2],
        }
    }
}
