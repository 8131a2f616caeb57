//! How the light of a picture grows with distance.
//!
//! Averaged honestly, a few live cells among thousands would be black. So they are turned up until a usual region is
//! as bright as is wanted, but only by a little with each step out. A picture is made for one zoom. Its [`Exposure`]
//! knows how much light it has and should have, so whoever shows it at any zoom can dim or brighten it to match.
//!
//! A *level* is a number of halvings from a pixel a cell. All light is luminance, counted from the background's.

use serde::{Deserialize, Serialize};

use super::field::Field;
use super::light::{Rgb, light_of, luminance};
use super::theme::Rgba;
use crate::engine::Raster;
use crate::engine::raster::DENSITY_GRAIN;

/// Where the close pictures end, which have no gain.
const FIRST_LEVEL: f32 = 0.415;
/// Where the look from afar is complete.
const FAR_LEVEL: f32 = 4.0;
/// How much brighter a region may get with each level. A notch of the wheel is 0.38 levels.
const GROWTH: f32 = 1.15;
/// A region has 2 to this power of cells a side.
const REGION_SHIFT: u32 = 9;
/// So little mean light is not noticed, and a few lone things may have it on top.
const NEGLIGIBLE: f32 = 1e-4;
/// The light of such a thing, at full distance.
const LONE_LIGHT: f32 = 0.3;
const MOST_SAMPLES: usize = 100_000;

/// From 0 to 1.
pub(super) fn distance(shift: u32) -> f32 {
    ((shift as f32 - FIRST_LEVEL) / (FAR_LEVEL - FIRST_LEVEL)).clamp(0.0, 1.0)
}

/// How often a raster with this shift is halved for its squares to be about a region.
pub(super) fn halvings_to_regions(shift: u32) -> usize {
    REGION_SHIFT.saturating_sub(shift).clamp(1, DENSITY_GRAIN.ilog2()) as usize
}

pub(super) fn contrast(colour: Rgb, background: Rgb) -> f32 {
    (luminance(light_of(colour)) - luminance(light_of(background))).abs()
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Exposure {
    background: f32,
    /// The honest light of a region where there is something.
    usual: f32,
    most_gain: f32,
    /// The mean light of the picture: honest, and as it was painted.
    honest: f32,
    painted: f32,
}

impl Exposure {
    /// From the honest light of each region. `wanted` is the light that a usual one should come to, on a dark ground
    /// and on a bright one: the eye sees a little light in the dark far better than a little shade on paper.
    pub(super) fn new(regions: &Field, background: Rgb, wanted: [f32; 2]) -> Self {
        let (background, usual) = (luminance(light_of(background)), regions.usual().max(1e-9));
        let most_gain = (wanted[usize::from(background > 0.5)] / usual).max(1.0);
        Self { background, usual, most_gain, honest: regions.mean(), painted: 0.0 }
    }

    pub(super) fn with_most_gain(self, most_gain: f32) -> Self {
        Self { most_gain: most_gain.max(1.0), ..self }
    }

    pub(super) fn most_gain(self) -> f32 {
        self.most_gain
    }

    pub(super) fn gain(self, level: f32) -> f32 {
        let (Self { background, usual, .. }, steps) = (self, (level - FIRST_LEVEL).max(0.0));
        // With the most that the gain itself may grow by in a level.
        let (allowed, steepest) = match background > 0.5 {
            true => (background - (background - usual) / GROWTH.powf(steps), 3f32),
            false => ((background + usual) * GROWTH.powf(steps) - background, 2f32),
        };
        (allowed / usual).min(steepest.powf(steps)).min(self.most_gain).max(1.0)
    }

    /// The least light that a texel with any cells should get.
    pub(super) fn least_light(self, densities: &Raster) -> f32 {
        let occupied = densities.texels.iter().filter(|texel| texel[0] > 0).count().max(1);
        let lone = (NEGLIGIBLE * densities.texels.len() as f32 / occupied as f32).min(LONE_LIGHT);
        let level = densities.shift as f32;
        let beside_others = if level >= FAR_LEVEL { 0.5 * self.usual * self.gain(level) } else { 0.0 };
        beside_others.max(lone * distance(densities.shift).sqrt())
    }

    /// Takes note of the light that the picture has.
    pub(super) fn of_picture(self, picture: &Raster<Rgba>) -> Self {
        let samples = picture.texels.iter().step_by((picture.texels.len() / MOST_SAMPLES) | 1);
        let light = |&[red, green, blue, _]: &Rgba| (luminance(light_of([red, green, blue])) - self.background).abs();
        let count = samples.len().max(1) as f64;
        Self { painted: (samples.map(light).map(f64::from).sum::<f64>() / count) as f32, ..self }
    }

    /// What to multiply the light of the picture by.
    pub fn strength(self, pixels_per_cell: f64) -> f32 {
        (self.honest * self.gain(-pixels_per_cell.log2() as f32) + NEGLIGIBLE) / (self.painted + NEGLIGIBLE)
    }
}
