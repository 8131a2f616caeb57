//! The public API, as a program that depends on the crate sees it.

use lifescope::{Board, COORDINATE_LIMIT, Config, Control, Engine, Error, Look, Pattern, Point, Rect, Theme, Universe};

const GLIDER: [Point; 5] = [Point::new(1, 0), Point::new(2, 1), Point::new(0, 2), Point::new(1, 2), Point::new(2, 2)];
const EVERYTHING: Rect = Rect { left: i64::MIN, top: i64::MIN, right: i64::MAX, bottom: i64::MAX };

fn start(pattern: &Pattern) -> Universe {
    Universe::new(pattern, &Config::default(), &Control::new()).unwrap()
}

#[test]
fn points_go_in_and_come_back_row_by_row() {
    let glider = Pattern::from_points(GLIDER.into_iter().rev()).unwrap();
    for engine in [Engine::Tiles, Engine::HashLife] {
        let universe = Universe::new(&glider, &Config::default().with_engine(engine), &Control::new()).unwrap();
        assert_eq!(universe.live_cells(EVERYTHING).unwrap(), GLIDER);
        assert_eq!(universe.live_cells(Rect::at(Point::new(1, 1), 9, 9)).unwrap(), [GLIDER[1], GLIDER[3], GLIDER[4]]);
        assert_eq!(universe.live_cells(Rect { left: 9, top: 9, right: 0, bottom: 0 }).unwrap(), []);
    }
    assert_eq!(start(&glider.with_board(Board::torus(8, 8))).live_cells(EVERYTHING).unwrap(), GLIDER);
    assert_eq!(Pattern::from_points([Point::new(COORDINATE_LIMIT, 0)]).err(), Some(Error::CoordinateLimit));
}

#[test]
fn a_list_of_cells_stays_within_the_budget() {
    let (soup, config) = (lifescope::Soup::new(1024, 1024, 1).into(), Config::default().with_max_memory(2 << 20));
    let universe = Universe::new(&soup, &config, &Control::new()).unwrap();
    assert!(matches!(universe.live_cells(EVERYTHING), Err(Error::Memory { .. })));
}

#[test]
fn a_pattern_tells_its_rule_board_and_generation() {
    let pattern: Pattern = "#CXRLE Gen=7\nx = 1, y = 1, rule = B36/S23:T9,8\no!".parse().unwrap();
    assert_eq!(
        (pattern.rule(), pattern.board(), pattern.generation()),
        ("HighLife".parse().unwrap(), Board::torus(9, 8), 7)
    );
}

#[test]
fn objects_are_identified_and_counted() {
    let control = &Control::new();
    let glider = start(&Pattern::from_points(GLIDER).unwrap()).identify(100, control).unwrap().unwrap();
    assert_eq!(
        (glider.apgcode(), glider.name(), glider.period(), glider.displacement()),
        ("xq4_153", Some("glider"), 4, Point::new(1, 1))
    );
    let mut universe = start(&"b2o$2o$bo!".parse().unwrap());
    assert_eq!((universe.identify(100, control), universe.census(control).unwrap().active_regions()), (Ok(None), 1));
    universe.advance(1103, control).unwrap();
    let census = universe.census(control).unwrap();
    let commonest: Vec<_> = census.objects().take(2).map(|(object, count)| (object.name(), count)).collect();
    assert_eq!((commonest, census.active_regions()), (vec![(Some("block"), 8), (Some("glider"), 6)], 0));
}

#[test]
fn a_board_is_rendered_to_pixels() {
    let (universe, mut look) = (start(&Pattern::from_points(GLIDER).unwrap()), Look::default());
    look.theme = Theme::Light;
    let view = Rect::at(Point::new(0, 0), 3, 3);
    let pixels = universe.render(view, [3, 3], look).unwrap();
    assert_eq!(pixels.iter().map(|pixel| if pixel[0] < 128 { 'O' } else { '.' }).collect::<String>(), ".O...OOOO");
    assert!(universe.render(view, [0, 3], look).is_err() && universe.render(EVERYTHING, [3, 3], look).is_err());
}

#[test]
fn universes_and_patterns_can_be_shared_between_threads() {
    let (universe, pattern) = (start(&Pattern::from_points(GLIDER).unwrap()), Pattern::default());
    assert!(std::thread::scope(|scope| scope
        .spawn(|| universe.get(GLIDER[0]) && pattern.name().is_none())
        .join()
        .unwrap()));
}

#[test]
fn a_preset_runs_and_goes_through_a_file_without_a_config_or_a_control() {
    let mut universe = Pattern::preset("R-pentomino").unwrap().start().unwrap();
    universe.step(1103).unwrap();
    let folder = tempfile::tempdir().unwrap();
    universe.pattern().to_file(folder.path().join("ash.rle")).unwrap();
    let shared = &Pattern::from_file(folder.path().join("ash.rle")).unwrap().start().unwrap();
    std::thread::scope(|scope| {
        for _ in 0..2 {
            scope.spawn(|| assert_eq!((shared.generation(), shared.population()), (1103, 116)));
        }
    });
    assert!(Pattern::presets().all(|(name, pattern)| Pattern::preset(name).unwrap().name() == pattern.name()));
    assert!(Pattern::preset("no such thing").is_err());
}

#[test]
fn objects_come_with_their_places() {
    let mut universe = "2o8b3o$2o!".parse::<Pattern>().unwrap().start().unwrap();
    universe.step(1).unwrap();
    let found = |rect| {
        let mut objects = universe.objects_in(rect).unwrap();
        objects.sort_by_key(|specimen| specimen.bounds().left);
        objects.iter().map(|specimen| (specimen.title(), specimen.bounds(), specimen.generation())).collect::<Vec<_>>()
    };
    let blinker = ("blinker".to_owned(), Rect::at(Point::new(11, -1), 1, 3), 1);
    assert_eq!(found(EVERYTHING), [("block".to_owned(), Rect::at(Point::new(0, 0), 2, 2), 1), blinker.clone()]);
    assert_eq!(found(Rect::at(Point::new(11, 1), 5, 5)), [blinker]);
}
