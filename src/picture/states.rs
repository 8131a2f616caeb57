//! Paints a rule that has colours of its own.

use super::day::{self, Painting};
use super::light::{Light, Rgb, blend, light_of, rgb_of};
use super::theme::{Rgba, Theme, texel};
use crate::engine::{Raster, Reading, Rect, Rule, Universe, block};

/// From afar, a texel takes its hue from about this many of its cells a side.
const SAMPLES: usize = 8;
/// With more of them in view, a frame would take too long, so all is drawn in the colour of state 1.
const MOST_BLOCKS_OF_A_TREE: u128 = 1 << 13;

/// For each state, or None if the theme colours this rule. State 0 has the theme's `background`, unless
/// the rule is made for a bright one.
pub(crate) fn colours_of(rule: Rule, theme: Theme, background: Rgb) -> Option<Vec<Rgb>> {
    let mut colours = rule.colours()?;
    if colours[0].iter().all(|&part| part <= 64) {
        // They are made for a dark ground, and white or yellow would not show on paper.
        let darker = |colour: Rgb| {
            let brightness =
                (0.3 * f32::from(colour[0]) + 0.6 * f32::from(colour[1]) + 0.1 * f32::from(colour[2])) / 255.0;
            if brightness < 0.12 {
                blend(colour, background, 0.75)
            } else {
                blend(stronger(colour), [0; 3], 0.7 * brightness.powi(3))
            }
        };
        colours.iter_mut().filter(|_| theme == Theme::Light).for_each(|colour| *colour = darker(*colour));
        colours[0] = background;
    }
    Some(colours)
}

/// A pale colour would be grey once it is dark.
fn stronger(colour: Rgb) -> Rgb {
    let [least, most] =
        [Ord::min, Ord::max].map(|pick: fn(u8, u8) -> u8| colour.into_iter().reduce(pick).map_or(0.0, f32::from));
    colour.map(|part| (most - (most - f32::from(part)) * (most / (most - least)).min(5.0)) as u8)
}

/// A texel is one cell.
pub(super) fn near(universe: &Universe, view: Rect) -> Raster<u8> {
    let rect = view.in_squares(universe.origin(), block::SHIFT);
    let [width, height] = [rect.width(), rect.height()].map(|blocks| blocks as usize * 64);
    let corner = universe.origin().offset(64 * rect.left, 64 * rect.top);
    let mut raster = Raster { corner, shift: 0, width, height, texels: vec![0; width * height] };
    universe.each_block_of_states(view, |corner, states| {
        let Some(first) = raster.index(corner) else { return };
        raster.texels[first..]
            .chunks_mut(width)
            .zip(states)
            .for_each(|(row, states)| row[..64].copy_from_slice(states));
    });
    raster
}

pub(super) fn coloured(states: &Raster<u8>, colours: &[Rgb]) -> Raster<Rgba> {
    let table: [Rgba; 256] = std::array::from_fn(|state| texel(colours[state.min(colours.len() - 1)]));
    states.with_texels(states.texels.iter().map(|&state| table[usize::from(state)]).collect())
}

pub(super) fn far(universe: &Universe, view: Rect, shift: u32, colours: &[Rgb]) -> Painting {
    let densities = universe.rasterise(view, shift, Reading::Live);
    let mut sums = densities.with_texels(vec![[0.0f32; 4]; densities.texels.len()]);
    let lights: Vec<Light> = colours.iter().copied().map(light_of).collect();
    // An odd step does not fall in with the periods of a machine's parts.
    let step = ((1usize << shift.min(block::SHIFT)) / SAMPLES) | 1;
    let is_vast = universe.takes_leaps() && universe.block_count(densities.rect()) > MOST_BLOCKS_OF_A_TREE;
    universe.each_block_of_states(if is_vast { Rect::default() } else { densities.rect() }, |corner, states| {
        let Some(first) = sums.index(corner) else { return };
        let inside = |cells: usize| cells.checked_shr(shift).unwrap_or(0);
        for (y, row) in states.iter().enumerate().step_by(step) {
            for (x, &state) in row.iter().enumerate().step_by(step).filter(|&(_, &state)| state != 0) {
                let sum = &mut sums.texels[first + inside(y) * sums.width + inside(x)];
                let [red, green, blue] = lights[usize::from(state)];
                sum.iter_mut().zip([red, green, blue, 1.0]).for_each(|(sum, part)| *sum += part);
            }
        }
    });
    let hue = |&[red, green, blue, count]: &[f32; 4]| {
        texel(if count == 0.0 { colours[1] } else { rgb_of([red, green, blue].map(|sum| sum / count)) })
    };
    day::in_hues(&densities, densities.with_texels(sums.texels.iter().map(hue).collect()), colours[0])
}
