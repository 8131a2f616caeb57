//! How the light of a picture grows with distance.
//!
//! Averaged honestly, a few burning cells among thousands would be black. So fires and ash are
//! turned up, more with each step out. A picture is made for one zoom, and its [`Exposure`] lets
//! whoever shows it at another dim or brighten it to match.

use serde::{Deserialize, Serialize};

/// In halvings from a pixel a cell: where the gains begin, and where they are full.
const GAIN_LEVELS: [f32; 2] = [0.42, 4.0];
/// About how much light ash gives, where a fire gives 1.
const ASH_LIGHT: f32 = 0.25;

/// How much of their gains, as a power from 0 to 1, things get at a level.
pub(super) fn distance(level: f32) -> f32 {
    ((level - GAIN_LEVELS[0]) / (GAIN_LEVELS[1] - GAIN_LEVELS[0])).clamp(0.0, 1.0)
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Exposure {
    /// The mean densities.
    pub(super) ash: f32,
    pub(super) fire: f32,
    /// The mean gains at full distance.
    pub(super) ash_gain: f32,
    pub(super) fire_gain: f32,
}

impl Exposure {
    fn light(self, level: f32) -> f32 {
        let distance = distance(level);
        ASH_LIGHT * self.ash * self.ash_gain.powf(distance) + self.fire * self.fire_gain.powf(distance) + 1e-3
    }

    /// What to multiply the light of a picture by, if its texels have this shift.
    pub fn strength(self, shift: u32, pixels_per_cell: f64) -> f32 {
        self.light(-pixels_per_cell.log2() as f32) / self.light(shift as f32)
    }
}
