//! Turns a board into pixels, without a display or a GPU.

use serde::{Deserialize, Serialize};

use super::colouring::{ColourMode, Colourist};
use super::theme::{Look, Rgb, Theme};
use super::view::View;
use crate::engine::error::{Result, invalid};
use crate::engine::{Board, Point, Raster, Rect, Universe, block};

pub(crate) const LONGEST_SIDE: u32 = 16_384;

impl Universe {
    /// A picture of `[width, height]` pixels, row by row in sRGB, with `view` fitted into its middle.
    /// Each side can have up to 16,384 pixels.
    pub fn render(&mut self, view: Rect, size: [u32; 2], look: Look) -> Result<Vec<[u8; 3]>> {
        if !size.iter().all(|side| (1..=LONGEST_SIDE).contains(side)) {
            return invalid(format!("each side of a picture must be from 1 to {LONGEST_SIDE} pixels"));
        } else if view.is_empty() || !Rect::WORLD.covers(view) {
            return invalid("the view must have cells, and lie within 2^60 of the origin");
        }
        let view = View::fitting(view, size.map(f64::from), f64::INFINITY);
        Ok(Shot::new(view, look, 1.0).pixels(self, &mut Colourist::default()))
    }
}

/// Everything about a picture but the cells.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct Shot {
    pub view: View,
    pub theme: Theme,
    pub mode: ColourMode,
    pub grid_strength: f32,
}

/// How one row or column of pixels lies on a raster.
struct Span {
    /// The two texels under the pixel, and the second one's share.
    texels: [Option<usize>; 2],
    share: f32,
    starts_cell: bool,
    is_on_board: bool,
}

impl Shot {
    pub fn new(view: View, look: Look, pixels_per_point: f64) -> Self {
        let grid_strength = if look.shows_grid { view.grid_strength(pixels_per_point) } else { 0.0 };
        Self { view, theme: look.theme, mode: look.colours, grid_strength }
    }

    pub(super) fn size(&self) -> [usize; 2] {
        self.view.size.map(|side| side as usize)
    }

    /// About what it takes to make and encode.
    pub fn bytes(&self, is_gif: bool) -> u128 {
        let (pixels, shift) = (self.size().map(|side| side as u128).into_iter().product::<u128>(), self.view.shift());
        let texels = self.view.cells(0.0).in_squares(Point::default(), shift).area();
        // A texel is there again to compare ages with, or has its sums beside it.
        pixels * if is_gif { 12 } else { 4 } + texels * if shift < block::SHIFT { 6 } else { 10 }
    }

    fn spans(&self, axis: usize, raster: &Raster, board: Board) -> Vec<Span> {
        let (view, board) = (&self.view, board.rect());
        let (start, count) = (view.pixel_from_cell(raster.corner)[axis], [raster.width, raster.height][axis]);
        let edges = [board.corner(), board.corner().offset(board.width(), board.height())]
            .map(|corner| view.pixel_from_cell(corner)[axis]);
        let pixel_size = 1.0 / (view.pixels_per_cell * (1u64 << raster.shift) as f64);
        let span = |pixel: usize| {
            let middle = (pixel as f64 + 0.5 - start) * pixel_size;
            // Large cells get hard edges; small ones share a pixel by area.
            let width = if view.pixels_per_cell >= 3.0 { 1e-9 } else { pixel_size };
            let first = (middle - width / 2.0).floor();
            Span {
                texels: [first, first + 1.0]
                    .map(|texel| (texel >= 0.0 && texel < count as f64).then_some(texel as usize)),
                share: ((middle + width / 2.0 - first - 1.0) / width).clamp(0.0, 1.0) as f32,
                starts_cell: middle - middle.floor() < pixel_size,
                is_on_board: (edges[0]..edges[1]).contains(&(pixel as f64 + 0.5)),
            }
        };
        (0..self.size()[axis]).map(span).collect()
    }

    pub fn pixels(&self, universe: &mut Universe, colourist: &mut Colourist) -> Vec<Rgb> {
        let raster = colourist.rasterise(universe, self.view.cells(0.0), self.view.shift(), self.mode);
        let (palette, [columns, rows]) =
            (self.theme.palette(self.mode), [0, 1].map(|axis| self.spans(axis, &raster, universe.board())));
        let pixel = |column: &Span, row: &Span| {
            let mut texel = [0.0; 2];
            for (y, down) in row.texels.into_iter().zip([1.0 - row.share, row.share]) {
                for (x, across) in column.texels.into_iter().zip([1.0 - column.share, column.share]) {
                    let found = x.zip(y).map_or([0; 2], |(x, y)| raster.texels[y * raster.width + x]);
                    texel = [0, 1].map(|part| texel[part] + f32::from(found[part]) / 255.0 * down * across);
                }
            }
            let grid = if column.starts_cell || row.starts_cell { self.grid_strength } else { 0.0 };
            if column.is_on_board && row.is_on_board { palette.colour(texel, grid) } else { palette.outside }
        };
        rows.iter().flat_map(|row| columns.iter().map(move |column| pixel(column, row))).collect()
    }
}
