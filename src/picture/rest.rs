//! Colours each region by when it came to rest.
//!
//! The board is looked at in fixed generations, ever further apart. A square that differs from the look before was
//! still burning. The colours are therefore the same however the board has come to a generation.

use std::ops::ControlFlow;

use serde::{Deserialize, Serialize};

use super::day::{self, Painting};
use super::field::Field;
use super::light::{Rgb, blend, rgb};
use super::theme::{Theme, texel};
use crate::engine::raster::density;
use crate::engine::{Point, Raster, Reading, Rect, Universe, block};

/// The looks are multiples of this apart, after which all common oscillators are back.
const BEAT: u128 = 60;
/// The gaps between looks grow by about this factor. The last look is some 180,000 generations from the first.
const SPACING: f64 = 1.135;
/// The looks that the first and the last colour stand for.
const FIRST_AND_LAST: [f32; 2] = [7.0, 42.0];
const FINEST_SHIFT: u32 = 4;
const MOST_SQUARES_A_SIDE: u64 = 1024;
/// A tree can stand for more blocks than could ever be visited.
const MOST_BLOCKS: u128 = 1 << 22;
/// How much of its colour the ground has where anything has burned.
const GROUND: f32 = 0.05;

const UNCHARTED: Rgb = rgb(0x8c8c8c);

/// From the earliest to the latest.
pub(crate) fn colours(theme: Theme) -> [Rgb; 5] {
    match theme {
        Theme::Dark => [0x5a58e8, 0x2f9fe0, 0x3fd0a0, 0xf0d040, 0xff6a50],
        Theme::Light => [0x2a1f9c, 0x0a68b4, 0x0a8a54, 0xc07c00, 0xd0141e],
        Theme::ColourBlind => [0x2450d0, 0x3c96e0, 0xb4bcc4, 0xf0b430, 0xfff060],
    }
    .map(rgb)
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct RestChart {
    first: u128,
    looks: u32,
    /// For each square, a bit for each look at which it had changed.
    changes: Raster<u64>,
    /// Of each square's cells at the last look. Empty if that has been taken back.
    #[serde(with = "crate::engine::as_bytes")]
    fingerprints: Vec<u64>,
}

impl RestChart {
    /// With its first look. It covers the cells as they are now, and room for them to spread.
    pub fn new(universe: &Universe) -> Self {
        let cells = universe.bounds().unwrap_or(Rect::centred(1, 1));
        let area = cells.grown(500.max(cells.width().max(cells.height()) / 16)).intersection(universe.board().rect());
        let shift = area.shift_to_fit(MOST_SQUARES_A_SIDE).max(FINEST_SHIFT);
        let unit = shift.max(block::SHIFT);
        let squares = area.in_squares(Point::default(), unit);
        let [width, height] = [squares.width(), squares.height()].map(|side| (side as usize) << (unit - shift));
        let corner = Point::new(squares.left << unit, squares.top << unit);
        let changes = Raster { corner, shift, width, height, texels: vec![0; width * height] };
        let mut chart = Self { first: universe.generation(), looks: 0, changes, fingerprints: Vec::new() };
        chart.look_if_due(universe);
        chart
    }

    pub fn generation_of(&self, look: u32) -> u128 {
        self.first.saturating_add(BEAT * (u128::from(look) + SPACING.powi(look as i32).round() as u128 - 1))
    }

    pub fn looks(&self) -> u32 {
        self.looks
    }

    pub fn next_look(&self) -> Option<u128> {
        (self.looks < u64::BITS).then(|| self.generation_of(self.looks))
    }

    pub fn look_if_due(&mut self, universe: &Universe) {
        if self.next_look() != Some(universe.generation()) {
            return;
        }
        let fingerprints = self.fingerprints_of(universe);
        for (changes, (old, new)) in self.changes.texels.iter_mut().zip(self.fingerprints.iter().zip(&fingerprints)) {
            *changes |= u64::from(old != new) << self.looks;
        }
        (self.fingerprints, self.looks) = (fingerprints, self.looks + 1);
    }

    /// Keeps what the first `looks` have seen, at least one. The last of them is due again, to compare the next with.
    pub fn go_back_to(&mut self, looks: u32) {
        self.changes.texels.iter_mut().for_each(|changes| *changes &= u64::MAX >> (u64::BITS - looks));
        (self.looks, self.fingerprints) = (looks - 1, Vec::new());
    }

    /// Sums, so that the parts of a square can come in any order.
    fn fingerprints_of(&self, universe: &Universe) -> Vec<u64> {
        let (grid, mut sums) = (&self.changes, vec![0u64; self.changes.texels.len()]);
        if universe.block_count(grid.rect()) > MOST_BLOCKS {
            return sums;
        }
        let side = 1 << grid.shift.min(block::SHIFT);
        universe.each_block(grid.rect(), |corner, rows| {
            block::align(corner, rows, grid.corner, |at, rows| {
                let corner = grid.corner.offset(at.x * block::SIDE, at.y * block::SIDE);
                for (y, rows) in (0..).step_by(side).zip(rows.chunks(side)) {
                    for x in (0..block::SIDE).step_by(side) {
                        let Some(index) = grid.index(corner.offset(x, y)) else { continue };
                        for (y, row) in (y as u64..).zip(rows) {
                            let cells = (row & block::span(x, x + side as i64)) >> x;
                            sums[index] = sums[index].wrapping_add(cells.wrapping_mul((2 * y + 1).wrapping_pow(13)));
                        }
                    }
                }
            });
            ControlFlow::Continue(())
        });
        sums
    }

    /// For each square, smoothed: whether it has burned by `generation`, and that times the last look at which it did.
    fn fields(&self, generation: u128) -> [Field; 2] {
        let past = (0..u64::BITS)
            .filter(|&look| self.generation_of(look) <= generation)
            .fold(0, |past, look| past | 1 << look);
        // A spaceship that passes through changes a square at two looks.
        let has_burned = |changes: u64| changes & 2 != 0 || changes.count_ones() > 2;
        let field = |value: fn(u64) -> f32| {
            let values = self.changes.texels.iter().map(|changes| changes & past);
            let values = values.map(|changes| if has_burned(changes) { value(changes) } else { 0.0 }).collect();
            Field { width: self.changes.width, values }.blurred(0.5)
        };
        [field(|_| 1.0), field(|changes| changes.ilog2() as f32)]
    }
}

pub(super) fn paint(
    universe: &Universe,
    view: Rect,
    shift: u32,
    chart: Option<&RestChart>,
    theme: Theme,
    background: Rgb,
) -> Painting {
    let (mut densities, stops) = (universe.live_densities(view, shift), colours(theme));
    let ramp: [_; 256] =
        std::array::from_fn(|step| texel(blend(stops[step / 64], stops[step / 64 + 1], (step % 64) as f32 / 64.0)));
    let mut hues = densities.with_texels(vec![ramp[0]; densities.texels.len()]);
    if let Some(chart) = chart {
        let ([burned, looks], grid, [first, last]) =
            (chart.fields(universe.generation()), &chart.changes, FIRST_AND_LAST);
        let places = |count: usize, from: i64| -> Vec<f32> {
            let middle = |texel: usize| from as f64 + (texel as f64 + 0.5) * f64::from(shift).exp2();
            (0..count).map(|texel| (middle(texel) / f64::from(grid.shift).exp2() - 0.5) as f32).collect()
        };
        let (columns, rows) =
            (places(hues.width, hues.corner.x - grid.corner.x), places(hues.height, hues.corner.y - grid.corner.y));
        let places = rows.iter().flat_map(|&y| columns.iter().map(move |&x| [x, y]));
        for (place, (hue, cells)) in places.zip(hues.texels.iter_mut().zip(&mut densities.texels)) {
            if !burned.contains(place) {
                *hue = texel(UNCHARTED);
                continue;
            }
            let share = burned.between_squares(place);
            if share > 0.0 {
                *hue = ramp[((looks.between_squares(place) / share - first) / (last - first) * 255.0) as u8 as usize];
                let live = density(cells[0]);
                cells[0] = Reading::Live.of(live + (1.0 - live) * GROUND * share, 0);
            }
        }
    }
    day::in_hues(&densities, hues, background)
}
