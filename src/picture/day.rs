//! Paints each texel with the mean light of its cells, turned up by the exposure. Night alone does more.

use super::exposure::{Exposure, contrast, halvings_to_regions};
use super::field::Field;
use super::light::{Rgb, light_of, mix, rgb_of};
use super::theme::{Rgba, texel};
use crate::engine::Raster;
use crate::engine::raster::{Texel, density};

/// See [`Exposure::new`].
const WANTED_LIGHT: [f32; 2] = [0.1, 0.25];

/// The colours, and the exposure that they were painted for. Close pictures have none.
pub(super) type Painting = (Raster<Rgba>, Option<Exposure>);

/// The exposure, its gain, and the least light of a texel. `halved` is only asked for from afar.
fn meter(densities: &Raster, background: Rgb, halved: impl FnOnce() -> Field) -> (Option<Exposure>, f32, f32) {
    if densities.shift == 0 {
        return (None, 1.0, 0.0);
    }
    let regions = (1..halvings_to_regions(densities.shift)).fold(halved(), |field, _| field.halved());
    let exposure = Exposure::new(&regions, background, WANTED_LIGHT);
    (Some(exposure), exposure.gain(densities.shift as f32), exposure.least_light(densities))
}

fn measured(picture: Raster<Rgba>, exposure: Option<Exposure>) -> Painting {
    let exposure = exposure.map(|exposure| exposure.of_picture(&picture));
    (picture, exposure)
}

/// `shares` turns a texel's two densities into the share of its cells that has each colour.
pub(super) fn in_two_colours(
    densities: &Raster,
    shares: impl Fn([f32; 2]) -> [f32; 2],
    colours: [Rgb; 2],
    background: Rgb,
) -> Painting {
    let contrasts = colours.map(|colour| contrast(colour, background));
    let light = |texel: Texel| {
        let [first, second] = shares(texel.map(density));
        first * contrasts[0] + second * contrasts[1]
    };
    let (exposure, gain, least) =
        meter(densities, background, || Field::of_halved(&densities.texels, densities.width, light));
    let colour = |own: Texel| {
        let [first, second] = shares(own.map(density));
        let hue = mix(light_of(colours[0]), light_of(colours[1]), second / (first + second).max(1e-9));
        let gain = gain.max(least / light(own).max(1e-9));
        texel(rgb_of(mix(light_of(background), hue, ((first + second) * gain).min(1.0))))
    };
    // Few of the 65,536 texels that there can be are in one picture.
    let mut known: Vec<Option<Rgba>> = vec![None; 1 << 16];
    let remembered = |&own: &Texel| *known[usize::from(u16::from_le_bytes(own))].get_or_insert_with(|| colour(own));
    measured(densities.with_texels(densities.texels.iter().map(remembered).collect()), exposure)
}

/// `hues` has the colour of each texel's live cells.
pub(super) fn in_hues(densities: &Raster, mut hues: Raster<Rgba>, background: Rgb) -> Painting {
    let light =
        |(own, &[red, green, blue, _]): (&Texel, &Rgba)| density(own[0]) * contrast([red, green, blue], background);
    let halved = || {
        let lights: Vec<f32> = densities.texels.iter().zip(&hues.texels).map(light).collect();
        Field::of_halved(&lights, densities.width, |light| light)
    };
    let (exposure, gain, least) = meter(densities, background, halved);
    for (own, hue) in densities.texels.iter().zip(&mut hues.texels) {
        *hue = texel(match (own[0], *hue) {
            (0, _) => background,
            (code, [red, green, blue, _]) => {
                let share = density(code) * gain.max(least / light((own, hue)).max(1e-9));
                rgb_of(mix(light_of(background), light_of([red, green, blue]), share.min(1.0)))
            }
        });
    }
    measured(hues, exposure)
}
