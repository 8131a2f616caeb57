//! Night from afar, where a texel holds many cells.

use super::ships;
use crate::engine::densities::Densities;
use crate::engine::raster::{DENSITY_GRAIN, Texel, density};
use crate::engine::{Config, Raster, Universe};
use crate::picture::day::Painting;
use crate::picture::exposure::{Exposure, contrast, distance, halvings_to_regions};
use crate::picture::field::Field;
use crate::picture::light::{light_of, mix, rgb_of};
use crate::picture::mode::ColourMode;
use crate::picture::theme::{FIERCEST, Palette, Rgba, Theme, texel};

/// The light that ash should come to. See [`Exposure::new`].
const ASH_LIGHT: [f32; 2] = [0.014, 0.22];
/// Fires should come to this times the square root of their density, so the less burns, the more it is turned up.
const FIRE_LIGHT: f32 = 0.45;
/// About how many dead cells glow for each burning one.
const KINDLING: f32 = 0.6;
/// The least share of a texel that a spaceship lights, at full distance.
const SHIP_LIGHT: f32 = 0.6;
/// The levels of a pyramid, from squares of 2 texels to squares of [`DENSITY_GRAIN`].
const LEVELS: usize = DENSITY_GRAIN.ilog2() as usize;
/// The level whose squares, 3x3 of them, are a fire's surroundings.
const SURROUNDINGS: usize = 2;
const TEXELS_AROUND: f32 = (3 << (SURROUNDINGS + 1)) as f32 * (3 << (SURROUNDINGS + 1)) as f32;
/// The light, in full texels, that a fire of a glider's size gets at the least when nothing else burns near it.
const LONE_LIGHT: f32 = 3.5;
const GLIDER_CELLS: f32 = 5.0;
/// The share of a fire's light that is its glow, at full distance.
const GLOW: f32 = 0.5;
/// How much, at the least, a square should typically differ from the larger one around it.
const FIRE_RELIEF: f32 = 0.3;
const ASH_RELIEF: f32 = 0.2;
/// More cells than this in a texel count as this many, since their densities are too small for a byte.
const FINEST_SHIFT: u32 = 9;

fn fire_of(texel: Texel) -> f32 {
    density(texel[1])
}

fn ash_of(texel: Texel) -> f32 {
    (density(texel[0]) - fire_of(texel)).max(0.0)
}

pub(in crate::picture) fn paint(
    Densities { mut raster, dying }: Densities,
    theme: Theme,
    universe: &Universe,
) -> Painting {
    let (ships, palette) = (ships::take_out(&mut raster, universe), theme.palette(ColourMode::Night));
    let [fires, ashes] =
        [fire_of, ash_of].map(|part| Field::of_halved(&raster.texels, raster.width, part).pyramid(LEVELS));
    let regions = halvings_to_regions(raster.shift) - 1;
    let [ash, whole] = exposures(&ashes[regions], &fires[regions], dying, &palette);
    let least_ash = ash.least_light(&raster) / contrast(palette.cell, palette.background);
    let mut picture =
        light_up(&raster, [&fires, &ashes], [ash.gain(raster.shift as f32), least_ash], theme, universe.config());
    let exposure = whole.of_picture(&picture);
    for (index, cells) in ships {
        let share = (cells as f32 / 4f32.powi(raster.shift as i32)).max(SHIP_LIGHT * distance(raster.shift).sqrt());
        picture.texels[index] = texel(rgb_of(mix(light_of(palette.background), light_of(palette.ship), share)));
    }
    (picture, Some(exposure))
}

/// Of the ash alone, and of all. The honest light is that of the close view.
fn exposures(ash: &Field, fire: &Field, dying: f32, palette: &Palette) -> [Exposure; 2] {
    let [settled, hot, bright, trail] =
        [palette.cell, palette.hot, palette.bright, palette.trail].map(|colour| contrast(colour, palette.background));
    let burning = hot * dying + bright * (1.0 - dying) + trail * KINDLING;
    let of_ash = Exposure::new(&ash.clone().map(|ash| ash * settled), palette.background, ASH_LIGHT);
    let all = ash.clone().with(fire, |ash, fire| ash * settled + fire * burning);
    let land = all.mean() / all.usual().max(f32::MIN_POSITIVE);
    let wanted =
        ash.mean() * settled * of_ash.most_gain() + burning * fire.mean().max(FIRE_LIGHT * (fire.mean() * land).sqrt());
    let most_gain = wanted / all.mean().max(f32::MIN_POSITIVE);
    [of_ash, Exposure::new(&all, palette.background, ASH_LIGHT).with_most_gain(most_gain)]
}

fn light_up(
    raster: &Raster,
    [fires, ashes]: [&[Field]; 2],
    [ash_gain, least_ash]: [f32; 2],
    theme: Theme,
    config: &Config,
) -> Raster<Rgba> {
    let (table, width, distance) = (theme.colour_table(ColourMode::Night), raster.width, distance(raster.shift));
    let land = land(ashes, fires, raster.shift);
    let ash_gains = relief(ashes, &land, ASH_RELIEF * distance).map(|gain| gain * ash_gain).doubled();
    let fire_gains = fire_gains(fires, raster.shift).doubled();
    let fire_gains =
        fire_gains.with(&relief(fires, &land, FIRE_RELIEF * distance), |gain, relief| gain * relief).doubled();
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
                let least = if texel[0] > texel[1] { least_ash } else { 0.0 };
                *entry = code((ash_of(texel) * ash_gains[x]).max(least)) | code(fire / FIERCEST) << 8;
            }
            colours.iter_mut().zip(&entries).for_each(|(colour, &entry)| *colour = table[usize::from(entry as u16)]);
        }
    });
    picture
}

/// The opposite of [`density`].
fn code(density: f32) -> u32 {
    // Adding 2^23 leaves the rounded number in the lowest bits, which unlike a cast is one vector instruction.
    (density.sqrt().min(1.0) * 255.0 + (1 << 23) as f32).to_bits() & 0xff
}

/// For each square of the [`SURROUNDINGS`] level. The less burns, in the view or nearby, the more it is turned up.
fn fire_gains(fires: &[Field], shift: u32) -> Field {
    // How dense fire is around a burning cell. Empty space beside a soup does not change that.
    let usual = fires[(7usize.saturating_sub(shift as usize)).clamp(1, LEVELS - 1)].usual();
    let gain = (0.36 / usual.max(1e-4).powf(0.5)).powf(distance(shift));
    let (cells, lone) = ((1 << (2 * shift.min(FINEST_SHIFT))) as f32, LONE_LIGHT * distance(shift).sqrt());
    fires[SURROUNDINGS].blurred(1.0 / 3.0).map(|around| match around * TEXELS_AROUND {
        0.0 => gain,
        light => gain.max(lone * (light * cells / GLIDER_CELLS).powf(0.25) / light),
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
