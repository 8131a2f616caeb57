//! Colours. `assets/board.wgsl` mixes them on the GPU just as [`Palette::colour`] does here.

use serde::{Deserialize, Serialize};

use super::colouring::ColourMode;

/// In sRGB, 0 to 255.
pub(crate) type Rgb = [u8; 3];

/// A set of colours.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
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
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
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
    pub cell: Rgb,
    /// A live cell that is active or young.
    pub hot: Rgb,
    /// A dead cell that is active or has just died.
    pub trail: Rgb,
    /// Selections and outlines.
    pub marker: Rgb,
}

impl Theme {
    pub(crate) const ALL: [Self; 3] = [Self::Dark, Self::Light, Self::ColourBlind];

    pub(crate) fn label(self) -> &'static str {
        ["Dark", "Light", "Colour-blind safe"][self as usize]
    }

    pub(crate) fn palette(self, mode: ColourMode) -> Palette {
        let rgb = |hex: u32| [(hex >> 16) as u8, (hex >> 8) as u8, hex as u8];
        let [background, outside, grid, plain, settled, hot, trail, marker] = match self {
            Self::Dark => [0x0d1117, 0x232830, 0x212832, 0xdff5ec, 0x5f8fa8, 0xffc24d, 0x7a2a14, 0x4cc9a7],
            Self::Light => [0xfbfaf6, 0xd9d7cf, 0xe2e0d8, 0x1c2530, 0x7d93a6, 0xc9280c, 0xffcf9e, 0x0b7a62],
            Self::ColourBlind => [0x000000, 0x262626, 0x242424, 0xffffff, 0x2b7fc4, 0xffd23f, 0x6b4400, 0x8fd3ff],
        }
        .map(rgb);
        Palette {
            background,
            outside,
            grid,
            cell: if mode == ColourMode::Plain { plain } else { settled },
            hot,
            trail,
            marker,
        }
    }
}

fn mix(from: [f32; 3], to: [f32; 3], share: f32) -> [f32; 3] {
    [0, 1, 2].map(|channel| from[channel] + (to[channel] - from[channel]) * share)
}

impl Palette {
    /// A texel's brightness and heat, and the grid line's strength, are each from 0 to 1.
    pub fn colour(&self, [brightness, heat]: [f32; 2], grid: f32) -> Rgb {
        let [background, trail, cell, hot, line] =
            [self.background, self.trail, self.cell, self.hot, self.grid].map(|rgb| rgb.map(f32::from));
        mix(mix(mix(background, trail, heat), mix(cell, hot, heat), brightness), line, grid)
            .map(|channel| channel.round() as u8)
    }
}
