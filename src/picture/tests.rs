//! What pictures must show, read back from their pixels.

use super::ColourMode;
use super::colouring::Colourist;
use super::light::{Rgb, light_of};
use super::shot::Shot;
use super::theme::{Look, Theme};
use super::view::{Position, View};
use crate::engine::{Board, Config, Control, Engine, Pattern, Point, Rect, Soup, Universe};
use crate::testing::{GLIDER, R_PENTOMINO, cells, pattern, start};

const SIDE: usize = 240;

fn shot(pixels_per_cell: f64, look: Look) -> Shot {
    Shot::new(
        View { centre: Position::default(), pixels_per_cell, size: [SIDE as f64; 2], is_hexagonal: false },
        look,
        1.0,
    )
}

fn photograph(universe: &Universe, pixels_per_cell: f64, look: Look) -> Vec<Rgb> {
    shot(pixels_per_cell, look).take(universe, &mut Colourist::default(), false)
}

/// How far each pixel's light is from the background's.
fn boldness(pixels: &[Rgb], look: Look) -> Vec<f32> {
    let background = light_of(look.palette().background);
    let weights = [0.2126, 0.7152, 0.0722];
    let bold =
        |light: [f32; 3]| (0..3).map(|channel| weights[channel] * (light[channel] - background[channel])).sum::<f32>();
    pixels.iter().map(|&pixel| bold(light_of(pixel)).abs()).collect()
}

fn mean(values: &[f32]) -> f32 {
    values.iter().sum::<f32>() / values.len() as f32
}

fn soup_at(side: u32, generation: u128) -> Universe {
    let mut universe =
        start(&Pattern::from(Soup::new(side, side, 1)).with_board(Board::torus(side, side)), &Config::default());
    universe.advance(generation, &Control::new()).unwrap();
    universe
}

#[test]
fn close_up_each_cell_has_the_colour_of_what_it_is_part_of() {
    for engine in [Engine::Tiles, Engine::HashLife] {
        let parts = [("2o$2o!", -100), ("3o!", -80), (GLIDER, -60), (R_PENTOMINO, 40)];
        let points = parts.iter().flat_map(|&(rle, x)| cells(rle).shifted(x, 0).points().collect::<Vec<_>>());
        let mut universe = start(&Pattern::from_points(points).unwrap(), &Config::default().with_engine(engine));
        let (view, mut colourist) = (shot(1.0, Look::default()).request(), Colourist::default());
        colourist.advance(&mut universe, 20, view, &Control::new()).unwrap();
        let (picture, palette) = (colourist.paint(&universe, view, false), Look::default().palette());
        let colours = |x: i64, alive: bool| {
            let cells = Rect::at(Point::new(x - 10, -20), 22, 40).points().filter(|&cell| universe.get(cell) == alive);
            let texels = cells.inspect(|&cell| assert_eq!(picture.state(cell), Some(u8::from(alive))));
            let texels = texels.map(|cell| picture.raster.texels[picture.raster.index(cell).unwrap()]);
            texels.map(|[red, green, blue, _]| [red, green, blue]).collect::<std::collections::BTreeSet<_>>()
        };
        assert_eq!([colours(-100, true), colours(-80, true)], [[palette.cell].into(), [palette.cell].into()]);
        assert_eq!(colours(-80, false), [palette.background].into());
        assert_eq!(colours(-58, true), [palette.ship].into());
        assert_eq!(colours(38, true), [palette.hot, palette.newborn].into());
        assert!(colours(38, false).contains(&palette.trail));
    }
}

#[test]
fn a_trail_is_much_fainter_than_any_live_cell() {
    for theme in Theme::ALL {
        let look = Look { theme, ..Look::default() };
        let palette = look.palette();
        let bold = boldness(&[palette.trail, palette.cell, palette.hot, palette.newborn, palette.ship], look);
        assert!(bold[1..].iter().all(|&live| live > 3.0 * bold[0]), "{theme:?}: {bold:?}");
    }
}

#[test]
fn a_lone_glider_shows_at_any_zoom() {
    for theme in Theme::ALL {
        let (look, mut universe) = (Look { theme, ..Look::default() }, start(&pattern(GLIDER), &Config::default()));
        universe.advance(4, &Control::new()).unwrap();
        for level in [1, 2, 4, 7, 12, 30] {
            let pixels = photograph(&universe, 0.5f64.powi(level), look);
            let boldest = boldness(&pixels, look).into_iter().fold(0.0, f32::max);
            assert!(boldest > 0.15, "{theme:?} at level {level}: {boldest}");
        }
    }
}

#[test]
fn brightness_does_not_jump_between_zoom_levels() {
    for generation in [100, 1000, 3000] {
        let universe = soup_at(2048, generation);
        for border in [0.75, 0.375, 0.1875] {
            let light = |scale| mean(&boldness(&photograph(&universe, scale, Look::default()), Look::default()));
            let [near, far] = [border * 1.001, border * 0.999].map(light);
            assert!((0.8..1.25).contains(&(near / far)), "generation {generation} at {border}: {near} and {far}");
        }
    }
}

#[test]
fn a_soup_has_structure_from_afar_at_every_age() {
    for generation in [0, 100, 1000, 8000] {
        let bold = boldness(&photograph(&soup_at(2048, generation), 0.125, Look::default()), Look::default());
        let patch = |at: Point| {
            let pixels = Rect::at(Point::new(4 * at.x, 4 * at.y), 4, 4).points();
            mean(&pixels.map(|pixel| bold[pixel.y as usize * SIDE + pixel.x as usize]).collect::<Vec<_>>())
        };
        let mut patches: Vec<f32> = Rect::at(Point::default(), 60, 60).points().map(patch).collect();
        patches.sort_by(f32::total_cmp);
        assert!(patches[3240] > 1.5 * patches[360], "generation {generation}: {} to {}", patches[360], patches[3240]);
    }
}

#[test]
fn a_fast_film_from_afar_changes_less_than_its_stills() {
    let change = |in_motion: bool| {
        let (mut universe, mut colourist) = (soup_at(1024, 500), Colourist::default());
        let [.., before, after] = [(); 6].map(|()| {
            universe.advance(20, &Control::new()).unwrap();
            boldness(&shot(0.25, Look::default()).take(&universe, &mut colourist, in_motion), Look::default())
        });
        mean(&before.iter().zip(after).map(|(a, b)| (a - b).abs()).collect::<Vec<_>>())
    };
    assert!(change(true) < 0.5 * change(false));
}

#[test]
fn grid_lines_are_a_pixel_thick_and_every_tenth_is_bold() {
    let (universe, palette) = (start(&Pattern::default(), &Config::default()), Look::default().palette());
    for scale in [9, 18] {
        let pixels = photograph(&universe, scale as f64, Look::default());
        let row = &pixels[(SIDE / 2 + 3) * SIDE..][..SIDE];
        let expected = |x: i64| match x - SIDE as i64 / 2 {
            x if x % (10 * scale) == 0 => palette.bold_grid,
            x if x % scale == 0 => palette.grid,
            _ => palette.background,
        };
        assert_eq!(row, (0..SIDE as i64).map(expected).collect::<Vec<_>>());
    }
}

#[test]
fn a_picture_in_age_colours_tells_young_from_old() {
    let look = Look { colours: ColourMode::Age, ..Look::default() };
    let (shot, mut colourist, mut universe) =
        (shot(1.0, look), Colourist::default(), start(&pattern("3o!"), &Config::default()));
    colourist.advance(&mut universe, 50, shot.request(), &Control::new()).unwrap();
    let pixels = shot.take(&universe, &mut colourist, false);
    let count = |colour: Rgb| pixels.iter().filter(|&&pixel| pixel == colour).count();
    assert_eq!([look.palette().hot, look.palette().cell, look.palette().trail].map(count), [2, 1, 2]);
}

#[test]
fn the_envelope_is_every_cell_that_has_been_alive() {
    let look = Look { colours: ColourMode::Envelope, ..Look::default() };
    let [mut universe, mut model] = [(); 2].map(|()| start(&pattern(R_PENTOMINO), &Config::default()));
    let (mut colourist, mut ever) = (Colourist::default(), std::collections::BTreeSet::new());
    for _ in 0..=200 {
        ever.extend(model.live_cells(Rect::WORLD).unwrap());
        model.advance(1, &Control::new()).unwrap();
    }
    colourist.advance(&mut universe, 200, shot(1.0, look).request(), &Control::new()).unwrap();
    for scale in [1.0, 0.25, 0.01] {
        let raster = colourist.paint(&universe, shot(scale, look).request(), false).raster;
        let is_marked = |index: &usize| raster.texels[*index][..3] != look.palette().background;
        let expected: std::collections::BTreeSet<usize> =
            ever.iter().map(|&cell| raster.index(cell).unwrap()).collect();
        assert_eq!(expected, (0..raster.texels.len()).filter(is_marked).collect(), "{scale}");
    }
}
