//! Night from afar, where a texel holds many cells.

use super::exposure::{Exposure, distance};
use super::field::Field;
use crate::engine::raster::{DENSITY_GRAIN, Texel};
use crate::engine::{Config, Raster};
use crate::picture::mode::ColourMode;
use crate::picture::theme::{FIERCEST, Rgba, Theme};

/// The levels of a pyramid, from squares of 2 texels to squares of [`DENSITY_GRAIN`].
const LEVELS: usize = DENSITY_GRAIN.ilog2() as usize;
/// The level whose squares, 3x3 of them, are a fire's surroundings.
const SURROUNDINGS: usize = 2;
const TEXELS_AROUND: f32 = (3 << (SURROUNDINGS + 1)) as f32 * (3 << (SURROUNDINGS + 1)) as f32;
/// The light, in full texels, that a glider gets at the least when nothing else burns near it.
const LONE_LIGHT: f32 = 3.5;
const GLIDER_CHANGES: f32 = 8.0;
/// The share of a fire's light that is its glow, at full distance.
const GLOW: f32 = 0.5;
/// How much, at the least, a square should typically differ from the larger one around it.
const FIRE_RELIEF: f32 = 0.3;
const ASH_RELIEF: f32 = 0.2;
/// More cells than this in a texel count as this many, since their densities are too small for a byte.
const FINEST_SHIFT: u32 = 9;

fn density(code: u8) -> f32 {
    f32::from(code) * f32::from(code) / (255.0 * 255.0)
}

fn fire_of(texel: Texel) -> f32 {
    density(texel[1])
}

fn ash_of(texel: Texel) -> f32 {
    (density(texel[0]) - fire_of(texel)).max(0.0)
}

/// `raster` holds [densities](crate::engine::Reading::Densities).
pub(in crate::picture) fn paint(raster: &Raster, theme: Theme, config: &Config) -> (Raster<Rgba>, Exposure) {
    // The eye sees a little light in the dark far better than a little shade on paper.
    let (table, ash_gain) = (theme.colour_table(ColourMode::Night), if theme == Theme::Light { 6.0f32 } else { 2.2 });
    let (width, distance) = (raster.width, distance(raster.shift as f32));
    let fires = Field::of_halved(&raster.texels, width, fire_of).pyramid(LEVELS);
    let ashes = Field::of_halved(&raster.texels, width, ash_of).pyramid(LEVELS);
    let land = land(&ashes, &fires, raster.shift);
    let ash_gains = relief(&ashes, &land, ASH_RELIEF * distance).map(|gain| gain * ash_gain.powf(distance)).doubled();
    let fire_gains = fire_gains(&fires, raster.shift).doubled();
    let fire_gains =
        fire_gains.with(&relief(&fires, &land, FIRE_RELIEF * distance), |gain, relief| gain * relief).doubled();
    let lit = fires[0].clone().with(&fire_gains, |fire, gain| fire * gain).pyramid(3);
    let (glow, glow_share) = (glow(&lit), GLOW * distance.sqrt());

    let mut picture = raster.with_texels(vec![[0; 4]; raster.texels.len()]);
    let bands = picture.texels.chunks_mut(width * DENSITY_GRAIN).zip(raster.texels.chunks(width * DENSITY_GRAIN));
    config.map(bands.enumerate().collect(), 8, |(band, (colours, texels))| {
        let (mut rows, mut entries) = ([(); 3].map(|()| vec![0.0; width]), vec![0; width]);
        for (y, (colours, texels)) in (band * DENSITY_GRAIN..).zip(colours.chunks_mut(width).zip(texels.chunks(width)))
        {
            [&ash_gains, &fire_gains, &glow].iter().zip(&mut rows).for_each(|(field, row)| field.doubled_row(y, row));
            let [ash_gains, fire_gains, glow] = rows.each_ref().map(|row| &row[..width]);
            for (x, (entry, &texel)) in entries.iter_mut().zip(texels).enumerate() {
                let fire = fire_of(texel) * fire_gains[x] * (1.0 - glow_share) + glow[x] * glow_share;
                *entry = code(ash_of(texel) * ash_gains[x]) | code(fire / FIERCEST) << 8;
            }
            colours.iter_mut().zip(&entries).for_each(|(colour, &entry)| *colour = table[usize::from(entry as u16)]);
        }
    });
    let fire = fires[2].mean();
    let fire_gain = if fire > 0.0 { (lit[2].mean() / fire).powf(1.0 / distance) } else { 1.0 };
    (picture, Exposure { ash: ashes[2].mean(), fire, ash_gain, fire_gain })
}

/// The opposite of [`density`].
fn code(density: f32) -> u32 {
    // Adding 2^23 leaves the rounded number in the lowest bits, which unlike a cast is one vector instruction.
    (density.sqrt().min(1.0) * 255.0 + (1 << 23) as f32).to_bits() & 0xff
}

/// For each square of the [`SURROUNDINGS`] level. The less burns, in the view or nearby, the more it is turned up.
fn fire_gains(fires: &[Field], shift: u32) -> Field {
    // How dense fire is around a burning cell. Empty space beside a soup does not change that.
    let regions = &fires[(7usize.saturating_sub(shift as usize)).clamp(1, LEVELS - 1)];
    let usual = regions.clone().map(|fire| fire * fire).mean() / regions.mean().max(f32::MIN_POSITIVE);
    let gain = (0.36 / usual.max(1e-4).powf(0.5)).powf(distance(shift as f32));
    let (cells, lone) = ((1 << (2 * shift.min(FINEST_SHIFT))) as f32, LONE_LIGHT * distance(shift as f32).sqrt());
    fires[SURROUNDINGS].blurred(1.0 / 3.0).map(|around| match around * TEXELS_AROUND {
        0.0 => gain,
        light => gain.max(lone * (light * cells / GLIDER_CHANGES).powf(0.25) / light),
    })
}

/// How much of each square is not empty space, smoothed, from the pyramid's second level on.
fn land(ashes: &[Field], fires: &[Field], shift: u32) -> Vec<Field> {
    // Squares of 32 cells a side are hardly ever empty within a soup.
    let level = 4usize.saturating_sub(shift as usize);
    let land = ashes[level].clone().with(&fires[level], |ash, fire| f32::from(ash + fire > 0.0));
    let land = if level == 0 { land.halved() } else { (1..level).fold(land, |land, _| land.doubled()) };
    land.pyramid(LEVELS - 1).iter().map(|land| land.blurred(0.5)).collect()
}

/// Gains for the pyramid's second level, with a mean of 1, that bring out where there is a little more or
/// less than all around. Without them, a large soup is even all over.
fn relief(pyramid: &[Field], land: &[Field], wanted: f32) -> Field {
    // Were empty space counted, a soup would have a bright rim.
    let on_land = |level: usize| pyramid[level].blurred(0.5).with(&land[level - 1], |sum, land| sum / land.max(1e-3));
    let mut heights = pyramid[LEVELS - 1].clone().map(|_| 0.0);
    for level in (1..LEVELS - 1).rev() {
        let (own, around) = (on_land(level), on_land(level + 1).doubled());
        let contrasts = own.with(&around, |own, around| if around > 0.0 { own / around - 1.0 } else { 0.0 });
        let typical = typical_size(&contrasts);
        let lacking = (wanted * (0.25 * level as f32 + 0.25) - typical).max(0.0);
        // Far larger contrasts, such as a lone fire, need no help.
        let damped = |score: f32| score / (1.0 + (score * score / 16.0).powi(2));
        heights = heights.doubled().with(&contrasts, |height, contrast| height + lacking * damped(contrast / typical));
    }
    // Near enough to an exponential.
    let gains = heights.map(|height| (1.0 + height / 4.0).max(0.0).powi(4));
    let total = gains.clone().with(&pyramid[1], |gain, value| gain * value).mean();
    let scale = if total > 0.0 { pyramid[1].mean() / total } else { 1.0 };
    gains.map(|gain| gain * scale)
}

/// The median of the sizes that are not 0.
fn typical_size(field: &Field) -> f32 {
    let mut sizes: Vec<f32> =
        field.values.iter().step_by(3).map(|value| value.abs()).filter(|&size| size > 0.0).collect();
    match sizes.len() {
        0 => 1.0,
        count => sizes.select_nth_unstable_by(count / 2, f32::total_cmp).1.max(1e-4),
    }
}

/// The light of three levels, each spread a little.
fn glow(lit: &[Field]) -> Field {
    let wide = lit[1].blurred(0.5).with(&lit[2].blurred(0.5).doubled(), |near, far| 0.55 * near + 0.45 * far);
    lit[0].blurred(0.6).with(&wide.doubled(), |near, far| 0.45 * near + 0.55 * far)
}
