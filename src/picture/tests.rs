//! What pictures must show, read back from their pixels.

use super::ColourMode;
use super::colouring::Colourist;
use super::light::{Rgb, light_of, luminance};
use super::shot::Shot;
use super::theme::{Look, Theme};
use super::view::{Position, View};
use crate::engine::raster::density;
use crate::engine::{Board, Config, Control, Engine, Pattern, Point, Rect, Soup, Universe};
use crate::testing::{GLIDER, R_PENTOMINO, cells, pattern, start};

const SIDE: usize = 240;

fn shot(pixels_per_cell: f64, look: Look) -> Shot {
    Shot::new(
        View { centre: Position::default(), pixels_per_cell, size: [SIDE as f64; 2], tiling: Default::default() },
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
        assert_eq!(colours(38, true), [palette.hot, palette.bright].into());
        assert!(colours(38, false).contains(&palette.trail));
    }
}

#[test]
fn a_trail_is_much_fainter_than_any_live_cell() {
    for theme in Theme::ALL {
        let look = Look { theme, ..Look::default() };
        let palette = look.palette();
        let bold = boldness(&[palette.trail, palette.cell, palette.hot, palette.bright, palette.ship], look);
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
fn no_notch_changes_the_light_by_more_than_8_percent() {
    const SOUP: u32 = 1024;
    let mut universe = soup_at(SOUP, 0);
    for generation in [0, 118, 1000, 3000, 12_000] {
        universe.step(generation - universe.generation()).unwrap();
        let looks = Theme::ALL.map(|theme| Look { theme, ..Look::default() }).into_iter();
        for look in
            looks.chain([ColourMode::Plain, ColourMode::Activity].map(|colours| Look { colours, ..Look::default() }))
        {
            let light = |notch: i32| {
                let side = (f64::from(SOUP) * 1.3f64.powi(-notch)).round();
                let view = View::fitting(Rect::centred(SOUP.into(), SOUP.into()), [side; 2], 1.0, Default::default());
                let pixels = Shot::new(view, look, 1.0).take(&universe, &mut Colourist::default(), false);
                mean(&pixels.into_iter().map(|pixel| luminance(light_of(pixel))).collect::<Vec<_>>())
            };
            let lights: Vec<f32> = (1..=9).map(light).collect();
            let is_gentle = lights.windows(2).all(|pair| (pair[1] / pair[0] - 1.0).abs() <= 0.08);
            assert!(is_gentle, "{look:?} at generation {generation}: {lights:?}");
        }
    }
}

#[test]
fn a_picture_depends_on_the_cells_alone() {
    let soup = Pattern::from(Soup::new(301, 203, 1));
    let [mut stepped, mut leapt] =
        [Engine::Tiles, Engine::HashLife].map(|engine| start(&soup, &Config::default().with_engine(engine)));
    [&mut stepped, &mut leapt].into_iter().for_each(|universe| universe.step(900).unwrap());
    let opened = start(&stepped.pattern(), &Config::default());
    for colours in [ColourMode::Night, ColourMode::Plain, ColourMode::Activity] {
        for scale in [2.0, 0.6, 0.2, 0.01] {
            let [first, others @ ..] =
                [&stepped, &leapt, &opened].map(|own| photograph(own, scale, Look { colours, ..Look::default() }));
            assert!(others.iter().all(|other| *other == first), "{colours:?} at {scale}");
        }
    }
}

#[test]
fn a_new_soup_shows_no_lattice() {
    let universe = soup_at(1024, 0);
    for raster in [
        universe.densities(Rect::centred(1024, 1024), 1).raster,
        universe.rough_densities(Rect::centred(1024, 1024), 1),
    ] {
        let fire = |column: usize| {
            mean(&raster.texels[column..].iter().step_by(32).map(|texel| density(texel[1])).collect::<Vec<_>>())
        };
        assert!([0, 31].into_iter().all(|rim| (fire(rim) / fire(16) - 1.0).abs() < 0.1), "{} {}", fire(0), fire(16));
    }
}

#[test]
fn from_afar_an_escaped_glider_is_a_spaceship_and_no_fire() {
    let points = [(GLIDER, -300), (R_PENTOMINO, 300)]
        .into_iter()
        .flat_map(|(rle, x)| cells(rle).shifted(x, 62).points().collect::<Vec<_>>());
    let mut universe = start(&Pattern::from_points(points).unwrap(), &Config::default());
    for _ in 0..8 {
        universe.step(1).unwrap();
        for scale in [0.3, 0.1, 0.01] {
            let pixels = photograph(&universe, scale, Look::default());
            let is_warm = |pixel: &&Rgb| pixel[0] > pixel[2].saturating_add(8);
            let halves =
                [0, 1].map(|half| pixels.chunks(SIDE / 2).skip(half).step_by(2).flatten().filter(is_warm).count());
            assert!(halves[1] > 0 && (halves[0] == 0 || scale < 0.1), "{scale}: {halves:?}");
            assert!(pixels.iter().any(|pixel| pixel[1] > pixel[0].saturating_add(30)), "{scale}");
        }
    }
}

#[test]
fn a_sparse_machine_and_ash_show_from_afar_in_every_theme() {
    let blocks =
        Rect::centred(40, 40).points().flat_map(|at| Rect::at(Point::new(at.x * 100, at.y * 100), 2, 2).points());
    let machine = start(&Pattern::from_points(blocks).unwrap(), &Config::default());
    for theme in Theme::ALL {
        let look = Look { theme, ..Look::default() };
        let contrast = |universe: &Universe, scale: f64| {
            let ground = luminance(light_of(look.palette().background)) + 0.05;
            let mut lights: Vec<f32> =
                photograph(universe, scale, look).into_iter().map(|pixel| luminance(light_of(pixel)) + 0.05).collect();
            lights.iter_mut().for_each(|light| *light = (*light / ground).max(ground / *light));
            lights.sort_by(f32::total_cmp);
            lights[lights.len() * 99 / 100]
        };
        let contrasts = [contrast(&machine, 0.06), contrast(&soup_at(2048, 9000), 0.12)];
        assert!(contrasts.iter().all(|&contrast| contrast > 1.12), "{theme:?}: {contrasts:?}");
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

#[test]
fn the_states_of_life_history_can_be_told_apart_in_every_theme() {
    for theme in Theme::ALL {
        let colours = super::states::colours_of(
            "LifeHistory".parse().unwrap(),
            theme,
            theme.palette(ColourMode::Night).background,
        )
        .unwrap();
        for (index, colour) in colours.iter().enumerate() {
            let differs = |other: &Rgb| colour.iter().zip(other).any(|(a, b)| a.abs_diff(*b) >= 60);
            assert!(colours[..index].iter().all(differs), "{theme:?}: {colours:?}");
        }
    }
}
