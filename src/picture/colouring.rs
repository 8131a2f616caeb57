//! Colour modes: what, besides the cells, a raster says.

use serde::{Deserialize, Serialize};

use crate::engine::{Raster, Reading, Rect, Universe};

/// What the colours of cells say.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum ColourMode {
    /// One colour.
    #[default]
    Plain,
    /// What still burns glows against the settled ash.
    Activity,
    /// Young cells are bright, and dead ones leave a fading trail.
    Age,
}

impl ColourMode {
    pub(crate) const ALL: [Self; 3] = [Self::Plain, Self::Activity, Self::Age];

    pub(crate) fn effect(self) -> &'static str {
        match self {
            Self::Plain => "One colour",
            Self::Activity => "What still burns glows against the settled ash",
            Self::Age => "Young cells are bright, and dead ones leave a trail",
        }
    }
}

/// The heat that a cell keeps from one generation to the next.
const COOLING: f32 = 0.86;
/// However fast the board runs, a trail lasts a few pictures.
const MOST_COOLING: f32 = 0.6;

/// Rasterises in a colour mode. Ages come from comparing each picture with the one before, so they
/// cost the engine nothing.
#[derive(Default)]
pub(crate) struct Colourist {
    previous: Option<(Raster, u128)>,
}

impl Colourist {
    pub fn rasterise(&mut self, universe: &mut Universe, view: Rect, shift: u32, mode: ColourMode) -> Raster {
        let shows_age = mode == ColourMode::Age && shift == 0;
        // Zoomed out, a texel has no one age: activity is the nearest thing.
        let mut raster = universe.rasterise(
            view,
            shift,
            if mode == ColourMode::Plain || shows_age { Reading::Shade } else { Reading::Activity },
        );
        let previous = self.previous.take().filter(|_| shows_age);
        if let Some((before, generation)) = previous.filter(|&(_, generation)| generation <= universe.generation()) {
            let kept = COOLING.powi((universe.generation() - generation).min(99) as i32).max(MOST_COOLING);
            carry_ages(&before, &mut raster, (kept * 256.0) as u16);
        }
        self.previous = shows_age.then(|| (raster.clone(), universe.generation()));
        raster
    }
}

fn carry_ages(before: &Raster, now: &mut Raster, kept_of_256: u16) {
    let both = before.rect().intersection(now.rect());
    for row in (both.top..both.bottom).map(|y| crate::engine::Point::new(both.left, y)) {
        let (Some(from), Some(to)) = (before.index(row), now.index(row)) else { return };
        for (old, new) in before.texels[from..].iter().zip(&mut now.texels[to..][..both.width() as usize]) {
            new[1] = if old[0] == new[0] { ((u16::from(old[1]) * kept_of_256) >> 8) as u8 } else { u8::MAX };
        }
    }
}
