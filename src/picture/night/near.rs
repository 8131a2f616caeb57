//! Night from close by, where a texel is one cell. A copy of the view is run ahead for a moment, to see
//! what each cell is part of.

use crate::engine::densities::{FIRE_LOOKS, FIRE_REACH};
use crate::engine::error::Result;
use crate::engine::sheet::Sheet;
use crate::engine::{Control, Engine, Point, Raster, Rect, Universe};
use crate::picture::light::{Rgb, blend};
use crate::picture::theme::{Palette, Rgba, texel};

/// How strongly a dead cell glows, by how far ahead it is alive, or in a spaceship's wake how far back.
const FADING: [f32; 3] = [1.0, 0.6, 0.3];
/// The generations ahead that are looked at.
const AHEAD: [u128; 6] = [1, FIRE_LOOKS[0], 3, 4, FIRE_LOOKS[1], 8];
/// Where gliders and the standard spaceships go in four generations.
const FLIGHTS: [[i64; 2]; 8] = [[1, 1], [1, -1], [-1, 1], [-1, -1], [2, 0], [-2, 0], [0, 2], [0, -2]];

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

/// Those of `burning` whose surroundings are found again, moved by `flight`, four and eight generations later.
fn ships(burning: &Sheet, now: &Sheet, [after_4, after_8]: [&Sheet; 2], [x, y]: [i64; 2]) -> Sheet {
    let misfits = |later: &Sheet, laps: i64| differences(now, &now.showing(later, Point::new(-laps * x, -laps * y)));
    without(burning, &misfits(after_4, 1).with(&misfits(after_8, 2), |a, b| a | b).spread::<2>())
}

pub(in crate::picture) fn paint(universe: &Universe, view: Rect, palette: &Palette) -> Raster<Rgba> {
    let now = universe.sheet(view);
    let (corner, [width, height]) =
        (now.rect().corner(), [now.rect().width(), now.rect().height()].map(|side| side as usize));
    let texels = vec![texel(palette.background); width * height];
    let mut picture = Raster { corner, shift: 0, width, height, texels };
    let mut fill = |cells: &Sheet, colour: Rgba| cells.places().for_each(|place| picture.texels[place] = colour);
    let faint = |colour: Rgb, share: f32| texel(blend(palette.background, colour, share));
    fill(&now, texel(palette.cell));
    // Without the memory to look ahead, the cells still show.
    let Ok(Ok([after_1, after_2, after_3, after_4, after_6, after_8])) =
        futures(universe, &now).map(<[Sheet; 6]>::try_from)
    else {
        return picture;
    };
    let [soon, later] = [&after_2, &after_6].map(|after| differences(&now, after).spread::<FIRE_REACH>());
    let fire = both(&soon, &later);
    let burning = both(&now, &fire);
    if burning.is_empty() {
        return picture;
    }
    let fleets = FLIGHTS.map(|flight| (flight, ships(&burning, &now, [&after_4, &after_8], flight)));
    let all_ships = fleets.iter().fold(now.blank(), |all, (_, ships)| all.with(ships, |a, b| a | b));
    let kindling = without(&without(&fire, &now), &all_ships.spread::<2>());
    for (after, fading) in [&after_1, &after_2].into_iter().zip(FADING).rev() {
        fill(&both(after, &kindling), faint(palette.trail, fading));
    }
    // A spaceship's past is its future, moved back.
    for ([x, y], ships) in fleets.into_iter().filter(|(_, ships)| !ships.is_empty()) {
        let wake = without(&ships.spread::<2>(), &now);
        for (after, fading) in [&after_3, &after_2, &after_1].into_iter().zip(FADING).rev() {
            fill(&both(&now.showing(after, Point::new(-x, -y)), &wake), faint(palette.ship, 0.2 * fading));
        }
    }
    fill(&burning, texel(palette.hot));
    fill(&both(&burning, &after_1), texel(palette.bright));
    fill(&all_ships, texel(palette.ship));
    picture
}
