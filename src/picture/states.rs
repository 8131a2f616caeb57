//! Paints a rule that has colours of its own.

use super::light::{Rgb, blend};
use super::theme::{Rgba, Theme, texel};
use crate::engine::{Raster, Reading, Rect, Rule, Universe, block};

/// From afar, a texel takes its hue from at most this many of its cells a side.
const SAMPLES: usize = 4;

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
                blend(colour, [0; 3], 0.7 * brightness.powi(3))
            }
        };
        colours.iter_mut().filter(|_| theme == Theme::Light).for_each(|colour| *colour = darker(*colour));
        colours[0] = background;
    }
    Some(colours)
}

/// A texel is one cell.
pub(super) fn near(universe: &Universe, view: Rect) -> Raster<u8> {
    let rect = view.in_squares(Default::default(), block::SHIFT);
    let [width, height] = [rect.width(), rect.height()].map(|blocks| blocks as usize * 64);
    let corner = rect.corner().offset(63 * rect.left, 63 * rect.top);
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

pub(super) fn far(universe: &Universe, view: Rect, shift: u32, colours: &[Rgb]) -> Raster<Rgba> {
    let shades = universe.rasterise(view, shift, Reading::Shade);
    let mut sums = shades.with_texels(vec![[0u32; 4]; shades.texels.len()]);
    // An odd step does not fall in with the periods of a machine's parts.
    let step = ((1usize << shift.min(block::SHIFT)) / SAMPLES) | 1;
    universe.each_block_of_states(shades.rect(), |corner, states| {
        let Some(first) = sums.index(corner) else { return };
        let inside = |cells: usize| cells.checked_shr(shift).unwrap_or(0);
        for (y, row) in states.iter().enumerate().step_by(step) {
            for (x, &state) in row.iter().enumerate().step_by(step).filter(|&(_, &state)| state != 0) {
                let ([red, green, blue], sum) =
                    (colours[usize::from(state)], &mut sums.texels[first + inside(y) * sums.width + inside(x)]);
                sum.iter_mut()
                    .zip([red, green, blue, 1])
                    .for_each(|(sum, part)| *sum = sum.saturating_add(part.into()));
            }
        }
    });
    let colour = |(shade, [sums @ .., count]): (&[u8; 2], [u32; 4])| match shade[0] {
        0 => texel(colours[0]),
        shade => {
            let hue = if count == 0 { colours[1] } else { sums.map(|sum| (sum / count) as u8) };
            texel(blend(colours[0], hue, f32::from(shade) / 255.0))
        }
    };
    shades.with_texels(shades.texels.iter().zip(sums.texels).map(colour).collect())
}
