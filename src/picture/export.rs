//! Pictures as files. Needs no display and no GPU.

use std::io::BufWriter;
use std::path::Path;

use anyhow::{Result, ensure};

use super::colouring::{ColourMode, Colourist};
use super::theme::{Rgb, Theme};
use super::view::View;
use crate::analysis::object::Lab;
use crate::engine::{Board, Control, Raster, Rect, Universe};
use crate::format::write_atomically;

pub(crate) const LONGEST_SIDE: u32 = 16_384;
const LONGEST_LOOP: u32 = 600;
const FRAMES_WITHOUT_A_PERIOD: u32 = 100;

/// Everything about a picture but the cells.
#[derive(Clone, Copy, Debug)]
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
    fn size(&self) -> [usize; 2] {
        self.view.size.map(|side| side as usize)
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

    pub fn save_png(&self, pixels: &[Rgb], path: &Path) -> Result<()> {
        write_atomically(path, |file| {
            let [width, height] = self.size();
            let mut encoder = png::Encoder::new(BufWriter::new(file), width as u32, height as u32);
            encoder.set_color(png::ColorType::Rgb);
            let mut writer = encoder.write_header()?;
            writer.write_image_data(pixels.as_flattened())?;
            Ok(writer.finish()?)
        })
    }

    /// Records `frames` pictures, `step` generations apart, as a looping GIF.
    pub fn save_gif(
        &self,
        universe: &mut Universe,
        frames: u32,
        step: u128,
        path: &Path,
        control: &Control,
    ) -> Result<()> {
        let [width, height] = self.size().map(|side| side as u16);
        ensure!(
            self.size().iter().all(|&side| side <= LONGEST_SIDE as usize),
            "a picture can be at most {LONGEST_SIDE} pixels a side"
        );
        write_atomically(path, |file| {
            let mut encoder = gif::Encoder::new(BufWriter::new(file), width, height, &[])?;
            encoder.set_repeat(gif::Repeat::Infinite)?;
            let mut colourist = Colourist::default();
            for index in 0..frames {
                control.check()?;
                control.report(index.into(), frames.into());
                universe.advance(if index == 0 { 0 } else { step }, &control.quiet())?;
                let mut frame =
                    gif::Frame::from_rgb_speed(width, height, self.pixels(universe, &mut colourist).as_flattened(), 20);
                // In hundredths of a second. A short loop would only flicker at full speed.
                frame.delay = (100 / frames).clamp(5, 30) as u16;
                encoder.write_frame(&frame)?;
            }
            Ok(std::io::Write::flush(&mut encoder.into_inner()?)?)
        })
    }
}

/// One period if the board is an oscillator, so that its GIF loops without a seam; and whether it is.
pub(crate) fn natural_frames(universe: &Universe, control: &Control) -> Result<(u32, bool)> {
    Ok(period(universe, control)?.map_or((FRAMES_WITHOUT_A_PERIOD, false), |period| (period, true)))
}

fn period(universe: &Universe, control: &Control) -> Result<Option<u32>> {
    const MOST_BLOCKS: u128 = 2_000;
    if universe.block_count(Rect::WORLD) > MOST_BLOCKS {
        return Ok(None);
    }
    let cells = universe.copy(universe.board().rect())?;
    if !universe.board().is_plane() {
        let mut copy = Universe::new(&universe.pattern(), universe.config(), control)?;
        let is_back =
            |_: &u32| copy.advance(1, control).is_ok() && copy.copy(copy.board().rect()).is_ok_and(|now| now == cells);
        return Ok((1..=LONGEST_LOOP).find(is_back));
    }
    let period =
        Lab::new(universe.rule(), universe.generation(), universe.config())?.period(&cells, LONGEST_LOOP, control)?;
    Ok(period.filter(|&(_, moved)| moved == Default::default()).map(|(period, _)| period))
}
