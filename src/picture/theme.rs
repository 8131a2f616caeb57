//! Colours.

use std::sync::OnceLock;

use serde::{Deserialize, Serialize};

use super::light::{Rgb, blend, light_of, rgb, rgb_of};
use super::mode::ColourMode;

/// A colour in a picture, as a GPU takes it. It is always opaque.
pub(crate) type Rgba = [u8; 4];
/// The colour of each of the engine's texels, read as a little-endian number.
pub(super) type ColourTable = [Rgba; 1 << 16];

/// A fire this many times as bright as a burning cell has the last colour of the flames.
pub(super) const FIERCEST: f32 = 2.0;
/// Where the flames' colours are, by the square root of a fire's share of the fiercest.
const FLAME_STOPS: [f32; 7] = [0.0, 0.1, 0.2, 0.35, 0.52, 0.71, 1.0];

pub(crate) fn texel([red, green, blue]: Rgb) -> Rgba {
    [red, green, blue, u8::MAX]
}

/// A set of colours.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "bevy", derive(bevy::reflect::Reflect))]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Theme {
    /// Light cells on a dark ground.
    #[default]
    Dark,
    /// Dark cells on paper.
    Light,
    /// Blue against orange, which differ in brightness too.
    ColourBlind,
}

/// How a board is drawn.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "bevy", derive(bevy::reflect::Reflect))]
#[non_exhaustive]
pub struct Look {
    /// The colours.
    pub theme: Theme,
    /// What they show.
    pub colours: ColourMode,
    /// Whether there are lines between cells that are large enough.
    pub shows_grid: bool,
}

impl Default for Look {
    fn default() -> Self {
        Self { theme: Theme::default(), colours: ColourMode::default(), shows_grid: true }
    }
}

impl Look {
    pub(crate) fn palette(self) -> Palette {
        self.theme.palette(self.colours)
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Palette {
    pub background: Rgb,
    pub outside: Rgb,
    pub grid: Rgb,
    /// Every tenth line.
    pub bold_grid: Rgb,
    pub cell: Rgb,
    /// A live cell that is active or young.
    pub hot: Rgb,
    /// A burning cell that lives on.
    pub bright: Rgb,
    pub ship: Rgb,
    /// From the faintest fire to the fiercest, seen from afar.
    flames: [Rgb; 6],
    /// A dead cell that has just been alive, or soon will be.
    pub trail: Rgb,
    /// A live cell, and a dead one, that would be otherwise without the edits.
    pub ripple: [Rgb; 2],
    /// Selections and outlines.
    pub marker: Rgb,
}

impl Theme {
    pub(crate) const ALL: [Self; 3] = [Self::Dark, Self::Light, Self::ColourBlind];

    pub(crate) fn label(self) -> &'static str {
        ["Dark", "Light", "Colour-blind"][self as usize]
    }

    pub(crate) fn palette(self, mode: ColourMode) -> Palette {
        let [background, outside, grid, bold_grid, plain, settled, hot, trail, marker] = match self {
            Self::Dark => [0x0d1117, 0x232830, 0x212832, 0x36414f, 0xdff5ec, 0x5f8fa8, 0xffc24d, 0x7a2a14, 0x4cc9a7],
            Self::Light => [0xfbfaf6, 0xd9d7cf, 0xe2e0d8, 0xc2bfb3, 0x1c2530, 0x7d93a6, 0xc9280c, 0xffcf9e, 0x0b7a62],
            Self::ColourBlind => [0, 0x262626, 0x242424, 0x424242, 0xffffff, 0x2b7fc4, 0xffd23f, 0x6b4400, 0x8fd3ff],
        }
        .map(rgb);
        let [bright, ship, flames @ ..] = match self {
            Self::Dark => [0xffd878, 0x5cf2ff, 0x2c1318, 0x5e2214, 0xad4f12, 0xee9024, 0xffc858, 0xfff8e0],
            Self::Light => [0x9c0f24, 0x0047d6, 0xffecc8, 0xfecf8c, 0xf99a44, 0xe85c18, 0xbb2410, 0x5c0820],
            Self::ColourBlind => [0xfff0a0, 0xc8f4ff, 0x2c1900, 0x573200, 0x985a00, 0xd68a00, 0xffc52e, 0xfffbe8],
        }
        .map(rgb);
        let [envelope, ripple @ ..] = match self {
            Self::Dark => [0x1f3a6e, 0xff6ad5, 0x54205e],
            Self::Light => [0xbfd6f2, 0xb0148c, 0xf0c4ea],
            Self::ColourBlind => [0x143c66, 0xffffff, 0x454545],
        }
        .map(rgb);
        let cell = if matches!(mode, ColourMode::Plain | ColourMode::Envelope) { plain } else { settled };
        let trail = if mode == ColourMode::Envelope { envelope } else { trail };
        let day =
            Palette { background, outside, grid, bold_grid, cell, hot, bright, ship, flames, trail, ripple, marker };
        if mode != ColourMode::Night {
            return day;
        }
        let [background, outside, grid, bold_grid, cell, hot, trail] = match self {
            Self::Dark => [0x06080e, 0x1b1f27, 0x141a25, 0x273142, 0x4a72a8, 0xff9a2e, 0x521a16],
            Self::Light => [0xfbfaf6, 0xd9d7cf, 0xe8e6de, 0xc8c5ba, 0x4a6c94, 0xe85c18, 0xffe2b8],
            Self::ColourBlind => [0x080808, 0x262626, 0x1c1c1c, 0x383838, 0x2b74c4, 0xf0a400, 0x3a2200],
        }
        .map(rgb);
        Palette { background, outside, grid, bold_grid, cell, hot, trail, ..day }
    }

    pub(super) fn colour_table(self, mode: ColourMode) -> &'static ColourTable {
        static TABLES: [[OnceLock<Vec<Rgba>>; ColourMode::ALL.len()]; Theme::ALL.len()] =
            [const { [const { OnceLock::new() }; _] }; _];
        let table = TABLES[self as usize][mode as usize].get_or_init(|| {
            let palette = self.palette(mode);
            let colour = |[first, second]: [f32; 2]| match mode {
                ColourMode::Night => texel(palette.by_night(first * first, second)),
                _ => texel(palette.by_day(first, second)),
            };
            (0..=u16::MAX).map(|index| colour(index.to_le_bytes().map(|part| f32::from(part) / 255.0))).collect()
        });
        table.first_chunk().expect("there is a colour for every index")
    }
}

impl Palette {
    /// Both are from 0 to 1.
    fn by_day(&self, brightness: f32, heat: f32) -> Rgb {
        blend(blend(self.background, self.trail, heat), blend(self.cell, self.hot, heat), brightness)
    }

    /// The density of ash, and a place among the [`FLAME_STOPS`].
    pub fn by_night(&self, ash: f32, flame: f32) -> Rgb {
        let stop = FLAME_STOPS[1..].iter().position(|&stop| flame <= stop).unwrap_or(0);
        let from = stop.checked_sub(1).map_or(self.background, |below| self.flames[below]);
        let share = (flame - FLAME_STOPS[stop]) / (FLAME_STOPS[stop + 1] - FLAME_STOPS[stop]);
        let [fire, cell, background] =
            [blend(from, self.flames[stop], share), self.cell, self.background].map(light_of);
        let ash = ash * (1.0 - 2.0 * flame).max(0.0);
        rgb_of(std::array::from_fn(|channel| fire[channel] + ash * (cell[channel] - background[channel])))
    }
}
