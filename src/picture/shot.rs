//! Turns a board into pixels, without a display or a GPU. `assets/board.wgsl` does the same on the screen.

use serde::{Deserialize, Serialize};

use super::colouring::{Colourist, Picture, ViewRequest};
use super::light::{Light, Rgb, light_of, mix, rgb_of};
use super::mode::ColourMode;
use super::photo::Photo;
use super::theme::{Look, Rgba, Theme};
use super::view::{BOLD_EVERY, View};
use crate::engine::error::{Result, invalid};
use crate::engine::rule::Tiling;
use crate::engine::{Board, Point, Raster, Rect, Universe};

pub(crate) const LONGEST_SIDE: u32 = 16_384;

impl Universe {
    /// A picture of `[width, height]` pixels, row by row in sRGB, with `view` fitted into its middle.
    /// Each side can have up to 16,384 pixels.
    pub fn render(&self, view: Rect, size: [u32; 2], look: Look) -> Result<Vec<[u8; 3]>> {
        if !size.iter().all(|side| (1..=LONGEST_SIDE).contains(side)) {
            return invalid(format!("each side of a picture must be from 1 to {LONGEST_SIDE} pixels"));
        } else if view.is_empty() || !Rect::WORLD.covers(view) {
            return invalid("the view must have cells, and lie within 2^60 of the origin");
        }
        let view = View::fitting(view, size.map(f64::from), f64::INFINITY, self.rule().tiling_on(self.board()));
        Ok(Shot::new(view, look, 1.0).take(self, &mut Colourist::default(), false))
    }
}

/// Everything about a picture but the cells.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Shot {
    pub view: View,
    pub theme: Theme,
    pub mode: ColourMode,
    pub grid_strength: f32,
}

/// Keeps a pixel's centre off a cell's edge, where rounding could go either way.
const NUDGE: f64 = 0.02;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Line {
    None,
    Thin,
    Bold,
}

/// How one row or column of pixels lies on a raster.
#[derive(PartialEq)]
struct Span {
    /// The two texels under the pixel, and the second one's share.
    texels: [usize; 2],
    share: f32,
    line: Line,
    is_on_board: bool,
}

impl Shot {
    pub fn new(view: View, look: Look, pixels_per_point: f64) -> Self {
        let grid_strength = if look.shows_grid { view.grid_strength(pixels_per_point) } else { 0.0 };
        Self { view, theme: look.theme, mode: look.colours, grid_strength }
    }

    pub fn size(&self) -> [usize; 2] {
        self.view.size.map(|side| side as usize)
    }

    pub fn request(&self) -> ViewRequest {
        self.view.request(Look { theme: self.theme, colours: self.mode, ..Look::default() })
    }

    /// About what it takes to make and encode.
    pub fn bytes(&self, is_gif: bool) -> u128 {
        let (pixels, view) = (self.size().map(|side| side as u128).into_iter().product::<u128>(), self.request());
        let texels = view.rect.in_squares(Point::default(), view.shift).area();
        let per_texel = match self.mode {
            _ if view.shift == 0 => 9,
            ColourMode::Night => 18,
            _ => 12,
        };
        pixels * if is_gif { 12 } else { 4 } + texels * per_texel
    }

    fn spans(&self, axis: usize, raster: &Raster<Rgba>, board: Board) -> Vec<Span> {
        let (view, board) = (&self.view, board.rect());
        let (start, count) = (view.pixel_from_cell(raster.corner)[axis], [raster.width, raster.height][axis]);
        let edges = [board.corner(), board.corner().offset(board.width(), board.height())]
            .map(|corner| view.pixel_from_cell(corner)[axis]);
        let pixel_size = 1.0 / (view.pixels_per_cell * (1u64 << raster.shift) as f64);
        // Large cells get hard edges; small ones share a pixel by area.
        let (width, start) =
            if view.pixels_per_cell >= 3.0 { (1e-9, start) } else { (pixel_size.min(1.0), start + NUDGE) };
        let bold_start = view.pixel_from_cell(view.bold_corner())[axis];
        let span = |pixel: f64| {
            let middle = (pixel - start) * pixel_size;
            let first = (middle - width / 2.0).floor();
            let starts_every = |cells: f64| (pixel - bold_start).rem_euclid(cells * view.pixels_per_cell) < 1.0;
            Span {
                texels: [first, first + 1.0].map(|texel| (texel as usize).min(count - 1)),
                share: ((middle + width / 2.0 - first - 1.0) / width).clamp(0.0, 1.0) as f32,
                line: match starts_every(1.0) {
                    true if starts_every(BOLD_EVERY as f64) => Line::Bold,
                    true => Line::Thin,
                    false => Line::None,
                },
                is_on_board: (edges[0]..edges[1]).contains(&pixel),
            }
        };
        (0..self.size()[axis]).map(|pixel| span(pixel as f64 + 0.5 + NUDGE)).collect()
    }

    fn hexagons_or_triangles(&self, raster: &Raster<Rgba>, strength: f32, board: Board) -> Vec<Rgb> {
        let (palette, [width, height]) = (self.theme.palette(self.mode), self.size());
        let pixel = |at: Point| {
            let (cell, inset) = self.view.cell_and_inset([at.x, at.y].map(|pixel| pixel as f64 + 0.5));
            let Some([red, green, blue, _]) =
                raster.index(cell).map(|index| raster.texels[index]).filter(|_| board.rect().contains(cell))
            else {
                return palette.outside;
            };
            let line = (1.0 - inset * self.view.pixels_per_cell).max(0.0) as f32 * self.grid_strength;
            rgb_of(mix(
                mix(light_of(palette.background), light_of([red, green, blue]), strength),
                light_of(palette.grid),
                line,
            ))
        };
        Rect::at(Point::default(), width as i64, height as i64).points().map(pixel).collect()
    }

    pub fn photograph(&self, universe: &Universe, colourist: &mut Colourist) -> Photo {
        Photo { size: self.size(), pixels: self.take(universe, colourist, false) }
    }

    pub fn take(&self, universe: &Universe, colourist: &mut Colourist, in_motion: bool) -> Vec<Rgb> {
        let Picture { raster, exposure, .. } = colourist.paint(universe, self.request(), in_motion);
        let strength = exposure.map_or(1.0, |exposure| exposure.strength(self.view.pixels_per_cell));
        let palette = self.theme.palette(self.mode);
        let [background, thin, bold] = [palette.background, palette.grid, palette.bold_grid].map(light_of);
        if self.view.tiling != Tiling::Squares {
            return self.hexagons_or_triangles(&raster, strength, universe.board());
        }
        let [columns, rows] = [0, 1].map(|axis| self.spans(axis, &raster, universe.board()));
        let pixel = |column: &Span, row: &Span| {
            let light = |x: usize, y: usize| -> Light {
                let [red, green, blue, _] = raster.texels[y * raster.width + x];
                light_of([red, green, blue])
            };
            let [upper, lower] =
                row.texels.map(|y| mix(light(column.texels[0], y), light(column.texels[1], y), column.share));
            let light = mix(background, mix(upper, lower, row.share), strength);
            match column.line.max(row.line) {
                _ if !(column.is_on_board && row.is_on_board) => palette.outside,
                Line::None => rgb_of(light),
                Line::Thin => rgb_of(mix(light, thin, self.grid_strength)),
                Line::Bold => rgb_of(mix(light, bold, self.grid_strength)),
            }
        };
        // Where cells are large, most pixels are like the one to their left or the one above.
        let mut pixels = Vec::with_capacity(columns.len() * rows.len());
        for like_rows in rows.chunk_by(PartialEq::eq) {
            let start = pixels.len();
            for like_columns in columns.chunk_by(PartialEq::eq) {
                pixels.resize(pixels.len() + like_columns.len(), pixel(&like_columns[0], &like_rows[0]));
            }
            for _ in 1..like_rows.len() {
                pixels.extend_from_within(start..start + columns.len());
            }
        }
        pixels
    }
}
