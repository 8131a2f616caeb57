//! Colours as amounts of light, in which they add up and average as the eye sees them do.

use fast_srgb8::{f32_to_srgb8, srgb8_to_f32};

/// In sRGB, 0 to 255.
pub(crate) type Rgb = [u8; 3];
/// Linear, 0 to 1.
pub(crate) type Light = [f32; 3];

pub(crate) const fn rgb(hex: u32) -> Rgb {
    [(hex >> 16) as u8, (hex >> 8) as u8, hex as u8]
}

pub(crate) fn light_of(colour: Rgb) -> Light {
    colour.map(srgb8_to_f32)
}

pub(crate) fn rgb_of(light: Light) -> Rgb {
    light.map(f32_to_srgb8)
}

/// How bright it looks.
pub(crate) fn luminance([red, green, blue]: Light) -> f32 {
    0.2126 * red + 0.7152 * green + 0.0722 * blue
}

pub(crate) fn mix(from: Light, to: Light, share: f32) -> Light {
    std::array::from_fn(|channel| from[channel] + (to[channel] - from[channel]) * share)
}

/// Mixes in sRGB, in which equal steps look about equal.
pub(crate) fn blend(from: Rgb, to: Rgb, share: f32) -> Rgb {
    mix(from.map(f32::from), to.map(f32::from), share).map(|channel| (channel + 0.5) as u8)
}
