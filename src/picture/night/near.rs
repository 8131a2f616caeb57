//! Night from close by, where a texel is one cell. A copy of the view is run ahead for a moment, to see
//! what each cell is part of.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::engine::error::Result;
use crate::engine::sheet::Sheet;
use crate::engine::{Control, Engine, Point, Raster, Rect, Universe};
use crate::picture::light::blend;
use crate::picture::theme::{Palette, Rgba, texel};

/// For how many generations a dead cell shows.
pub(in crate::picture) const TRAIL: u128 = 3;
/// How strongly, by the generations since it was alive.
const FADING: [f32; TRAIL as usize] = [1.0, 0.6, 0.3];
/// The generations ahead that are looked at.
const AHEAD: [u128; 5] = [1, 2, 4, 6, 8];
/// Where gliders and the standard spaceships go in four generations.
const FLIGHTS: [[i64; 2]; 8] = [[1, 1], [1, -1], [-1, 1], [-1, -1], [2, 0], [-2, 0], [0, 2], [0, -2]];

/// The view at the last few generations, as far as it was seen.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(in crate::picture) struct Past(BTreeMap<u128, Sheet>);

impl Past {
    /// Returns the cells as they are now.
    pub fn note(&mut self, universe: &Universe, view: Rect) -> Sheet {
        let (generation, cells) = (universe.generation(), universe.sheet(view));
        self.0.retain(|&then, _| then < generation && generation - then <= TRAIL);
        // What was seen is better than what the engine remembers, which leaves out the edited blocks.
        if let Some(before) = generation.checked_sub(1).filter(|before| !self.0.contains_key(before)) {
            self.0.extend(universe.previous_sheet(view).map(|sheet| (before, sheet)));
        }
        self.0.insert(generation, cells.clone());
        cells
    }
}

/// `now` at each of the generations [`AHEAD`].
fn futures(universe: &Universe, now: &Sheet) -> Result<Vec<Sheet>> {
    let (board, control) = (universe.board().rect(), Control::new());
    let around = now.rect().intersection(board).grown(AHEAD[AHEAD.len() - 1] as i64);
    let config = universe.config().clone().with_engine(Engine::Tiles);
    let mut copy = Universe::new(&universe.cut_out(around)?, &config, &control)?;
    let at = |ahead: u128| {
        copy.advance(ahead - (copy.generation() - universe.generation()), &control)?;
        let mut sheet = now.showing(&copy.sheet(now.rect()), Point::default());
        sheet.clip(board);
        Ok(sheet)
    };
    AHEAD.into_iter().map(at).collect()
}

fn differences(a: &Sheet, b: &Sheet) -> Sheet {
    a.clone().with(b, |a, b| a ^ b)
}

fn both(a: &Sheet, b: &Sheet) -> Sheet {
    a.clone().with(b, |a, b| a & b)
}

fn without(a: &Sheet, b: &Sheet) -> Sheet {
    a.clone().with(b, |a, b| a & !b)
}

/// Those of `burning` whose surroundings are found again, moved, four and eight generations later.
fn ships(burning: &Sheet, now: &Sheet, after_4: &Sheet, after_8: &Sheet) -> Sheet {
    FLIGHTS.into_iter().fold(now.blank(), |ships, [x, y]| {
        let misfits =
            |later: &Sheet, laps: i64| differences(now, &now.showing(later, Point::new(-laps * x, -laps * y)));
        let misfits = misfits(after_4, 1).with(&misfits(after_8, 2), |a, b| a | b);
        ships.with(&without(burning, &misfits.spread::<2>()), |a, b| a | b)
    })
}

pub(in crate::picture) fn paint(universe: &Universe, view: Rect, past: &mut Past, palette: &Palette) -> Raster<Rgba> {
    let (generation, now) = (universe.generation(), past.note(universe, view));
    let (corner, [width, height]) =
        (now.rect().corner(), [now.rect().width(), now.rect().height()].map(|side| side as usize));
    let texels = vec![texel(palette.background); width * height];
    let mut picture = Raster { corner, shift: 0, width, height, texels };
    let mut fill = |cells: &Sheet, colour: Rgba| cells.places().for_each(|place| picture.texels[place] = colour);
    fill(&now, texel(palette.cell));
    // Without the memory to look ahead, the cells still show.
    let Ok(Ok([after_1, after_2, after_4, after_6, after_8])) = futures(universe, &now).map(<[Sheet; 5]>::try_from)
    else {
        return picture;
    };
    // Blinkers and pulsars are part of the ash.
    let fire = both(&differences(&now, &after_2).spread::<2>(), &differences(&now, &after_6).spread::<2>());
    let burning = both(&now, &fire);
    let ships = if burning.is_empty() { now.blank() } else { ships(&burning, &now, &after_4, &after_8) };
    let (wakes, mut newborn) = (ships.spread::<2>(), now.blank());
    // A cell that an oscillator will soon bring back leaves no trail.
    let pulsing = [&after_2, &after_4].into_iter().fold(after_1.clone(), |all, more| all.with(more, |a, b| a | b));
    let untraced = without(&pulsing, &fire).with(&now, |a, b| a | b);
    for (&then, sheet) in past.0.range(..generation) {
        let (alive, fading) = (now.showing(sheet, Point::default()), FADING[(generation - then - 1) as usize]);
        if then + 1 == generation {
            newborn = without(&burning, &alive);
            newborn.clip(sheet.rect());
        }
        let alive = without(&alive, &untraced);
        fill(&alive, texel(blend(palette.background, palette.trail, fading)));
        fill(&both(&alive, &wakes), texel(blend(palette.background, palette.ship, 0.2 * fading)));
    }
    fill(&burning, texel(palette.hot));
    fill(&newborn, texel(palette.newborn));
    fill(&ships, texel(palette.ship));
    // The next picture may come two generations on, from an engine that remembers nothing.
    past.0.extend(generation.checked_add(1).map(|next| (next, after_1)));
    picture
}
