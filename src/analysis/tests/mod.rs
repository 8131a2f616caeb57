mod other_rules;

use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::counting::census::Census;
use super::counting::inspection::inspect;
use super::counting::survey::Surveyor;
use super::landmarks::fires::next_fire;
use super::landmarks::tally::Touched;
use super::landmarks::tracker::LandmarkTracker;
use super::objects::object::Object;
use super::objects::period_finder::PeriodFinder;
use super::settling::{Fate, SAMPLE_EVERY, Settler};
use crate::engine::{Blend, Board, Cells, Config, Control, Orientation, Pattern, Point, Rect, Rule, Soup, Universe};
use crate::testing::{GLIDER, GOSPER_GUN, R_PENTOMINO, cells, pattern, seeded, start};

fn census(universe: &Universe) -> Census {
    let census = universe.census(&Control::new()).unwrap();
    let counted: u64 = census.objects.iter().map(|(_, tally)| tally.cells).sum();
    assert_eq!(u128::from(counted + census.active.cells + census.held_by_edge.cells), universe.population());
    census
}

fn table(census: &Census) -> Vec<(&'static str, u64)> {
    census.objects.iter().map(|(object, tally)| (object.name().unwrap_or("?"), tally.count)).collect()
}

fn after(pattern: &Pattern, generations: u128) -> Universe {
    let mut universe = start(pattern, &Config::default());
    universe.advance(generations, &Control::new()).unwrap();
    universe
}

fn settle(universe: &mut Universe, cap: u128) -> Fate {
    Settler::new(universe, SAMPLE_EVERY, cap, u128::MAX).run(universe, &Control::new()).unwrap()
}

fn identify(text: &str) -> Option<Object> {
    let mut period_finder = PeriodFinder::new(Rule::default(), 0, &Config::default()).unwrap();
    period_finder.cycle(&cells(text), 100, &Control::new()).unwrap().map(|cycle| Object::of(&cycle, Rule::default()))
}

#[test]
fn every_named_object_is_one_object_with_its_own_code_in_every_phase() {
    assert!(super::objects::names::NAMES.len() >= 60);
    for (&code, &(name, _)) in super::objects::names::NAMES.iter() {
        let object = identify(code).unwrap_or_else(|| panic!("{name} does not repeat"));
        assert_eq!(object.apgcode, code, "{name}");
        for phase in 0..object.period {
            assert_eq!(table(&census(&after(&pattern(code), phase.into()))), [(name, 1)], "phase {phase}");
        }
    }
}

#[test]
fn constellations_are_split() {
    for phase in 0..2 {
        assert_eq!(table(&census(&after(&pattern("2ob2o$2ob2o!"), phase))), [("block", 2)]);
        assert_eq!(table(&census(&after(&pattern("3o$bo!"), 20 + phase))), [("blinker", 4)]);
        assert_eq!(table(&census(&after(&pattern("7o!"), 20 + phase))), [("beehive", 4)]);
    }
    let ash = [("block", 8), ("glider", 6), ("blinker", 4), ("beehive", 4), ("boat", 1), ("ship", 1), ("loaf", 1)];
    assert_eq!(table(&census(&after(&pattern(R_PENTOMINO), 1103))), ash);
}

#[test]
fn an_object_across_the_seam_counts_once() {
    for (code, name) in
        [("xs6_696", "beehive"), ("xq4_6frc", "lightweight spaceship"), ("xp15_4r4z4r4", "pentadecathlon")]
    {
        let corner = Pattern::from(cells(code).shifted(48, 38)).with_board(Board::torus(100, 80));
        assert_eq!(table(&census(&after(&corner, 0))), [(name, 1)]);
    }
}

#[test]
fn fire_is_an_active_region_and_an_edge_can_hold_a_shape() {
    let mut board = cells(R_PENTOMINO);
    board.blend(&cells("2o$2o!").shifted(200, 0), Blend::Or);
    let found = census(&after(&board.into(), 0));
    assert_eq!((table(&found), found.active.count, found.active.cells), (vec![("block", 1)], 1, 5));
    assert!(census(&after(&Soup::new(300, 300, 1).into(), 200)).active.count > 0);
    let found = census(&after(
        &pattern("x = 3, y = 3, rule = B3/S23:P3,3\n3o$obo$3o!").with_rule("B3/S234".parse().unwrap()),
        0,
    ));
    assert_eq!((found.held_by_edge.count, found.active.count), (1, 0));
}

#[test]
fn a_settled_torus_has_the_usual_ash() {
    let mut universe = after(&Pattern::from(Soup::new(2048, 2048, 1)).with_board(Board::torus(2048, 2048)), 0);
    assert!(matches!(settle(&mut universe, 100_000), Fate::Settled(_)));
    assert!((universe.population() as f64 / 2048f64.powi(2) - 0.0287).abs() < 0.0005);
    let found = census(&universe);
    assert_eq!(
        table(&found)[..5].iter().map(|row| row.0).collect::<Vec<_>>(),
        ["blinker", "block", "beehive", "loaf", "boat"]
    );
    assert_eq!(found.active.count, 0);
}

#[test]
fn a_gun_is_still_active_at_the_cap() {
    let mut gun = after(&pattern(GOSPER_GUN), 0);
    assert_eq!((settle(&mut gun, 1000), gun.generation()), (Fate::Unknown, 1000));
    assert!(census(&gun).active.count > 0);
}

#[test]
fn objects_have_their_known_figures() {
    let glider = identify(GLIDER).unwrap();
    assert_eq!(
        (glider.apgcode.as_str(), glider.heat, glider.velocity().unwrap().as_str()),
        ("xq4_153", 4.0, "c/4 diagonal, south-east")
    );
    assert_eq!(identify("bo2bo$o$o3bo$4o!").unwrap().velocity().unwrap(), "c/2 orthogonal, west");
    let blinker = identify("3o!").unwrap();
    assert_eq!((blinker.kind(), blinker.heat, blinker.volatility, blinker.velocity()), ("oscillator", 4.0, 0.8, None));
    assert_eq!(identify(R_PENTOMINO), None);
}

#[test]
fn inspecting_finds_the_nearest_object() {
    let universe = after(&pattern("2o3b3o$2o!"), 0);
    let name = |x, y| inspect(&universe, Point::new(x, y), &Control::new()).unwrap()?.specimen()?.object.name();
    assert_eq!([name(1, 1), name(6, 1), name(30, 0)], [Some("block"), Some("blinker"), None]);
}

fn codes(census: &Census) -> Vec<&str> {
    let mut codes: Vec<&str> =
        census.objects.iter().flat_map(|(object, tally)| vec![object.apgcode.as_str(); tally.count as usize]).collect();
    codes.sort_unstable();
    codes
}

/// Gabriel Nivasch found both shapes.
#[test]
fn pseudo_still_lifes_fall_into_three_or_more_parts() {
    let triple = census(&after(&pattern("4bobob2o$2b3ob2obo$bo$2bob2ob2o$b2ob2obo$8bo$ob2ob3o$2obobo!"), 0));
    assert_eq!(codes(&triple), ["xs4_33", "xs6_bd", "xs6_bd", "xs8_32qk", "xs8_32qk"]);
    let quad = "6bo$5bobo$5bobo$b2ob2ob2o$bo$2bob2ob2o$b2ob2obo$8bo$ob2ob3o$2obobo$4bo!";
    assert_eq!(codes(&census(&after(&pattern(quad), 0))), ["xs15_321e8gzxbd", "xs4_33", "xs6_bd", "xs9_4aar"]);
}

/// The codes are lifelib's.
#[test]
fn codes_are_catagolues_on_the_hexagonal_grid_and_under_b0() {
    let code = |text: &str, rule: &str, generations| {
        let universe = after(&pattern(text).with_rule(rule.parse().unwrap()), generations);
        universe.identify(100, &Control::new()).unwrap().unwrap().apgcode
    };
    assert_eq!(["2o!", "o$o!", "o$bo!"].map(|text| code(text, "B2/S34H", 0)), ["xp2_3"; 3]);
    assert_eq!([0, 1, 2, 3].map(|generations| code("xp4_525", "B01245/S0125", generations)), ["xp4_525"; 4]);
}

#[test]
fn the_quick_test_lets_every_period_through() {
    let mut period_finder = PeriodFinder::new(Rule::default(), 0, &Config::default()).unwrap();
    let mut period = |cells: &Cells, limit| {
        let cycle = period_finder.unlikely_cycle(&cells.points().collect::<Vec<_>>(), limit, &Control::new()).unwrap();
        cycle.map(|cycle| cycle.phases.len() as u32)
    };
    for code in super::objects::names::NAMES.keys() {
        let expected = identify(code).unwrap().period;
        assert_eq!([expected - 1, expected].map(|limit| period(&cells(code), limit)), [None, Some(expected)], "{code}");
    }
    assert_eq!(period(&cells(R_PENTOMINO), 256), None);
}

fn long_still_life() -> Cells {
    let ends = [(0, 1), (0, 0), (1, 0), (91, 90), (91, 91), (90, 91)];
    ends.into_iter().chain((1..90).map(|n| (n + 1, n))).map(|(x, y)| Point::new(x, y)).collect()
}

/// Patches meet at 512 on the plane, and a torus's at its seam.
#[test]
fn what_lies_across_patches_counts_once() {
    let mut ships = cells("xq4_6frc");
    (1..9).for_each(|n| ships.blend(&cells("xq4_6frc").shifted(0, 9 * n), Blend::Or));
    for object in
        [long_still_life(), ships, cells("xp15_4r4z4r4"), cells(GOSPER_GUN), cells(R_PENTOMINO), cells("xs6_696")]
    {
        let facts = |pattern: Pattern| {
            let found = census(&after(&pattern, 0));
            (codes(&found).join(" "), found.active.count, found.held_by_edge.count)
        };
        let expected = facts(object.clone().into());
        assert_eq!(expected.2, 0);
        for (x, y) in
            [0, 430, 490, 508, 510, 511, 512].into_iter().flat_map(|x| [0, 470, 509, 511, 512].map(|y| (x, y)))
        {
            let moved = Pattern::from(object.clone().shifted(x, y));
            assert_eq!(facts(moved.clone()), expected, "at {x}, {y}");
            assert_eq!(facts(moved.with_board(Board::torus(1024, 1025))), expected, "at {x}, {y} of a torus");
        }
    }
}

#[test]
fn a_large_object_beside_a_fire_counts_until_it_is_touched() {
    let mut board = long_still_life();
    board.blend(&cells(GLIDER).oriented(Orientation::FLIP_X).shifted(52, 36), Blend::Or);
    let objects = |generations| codes(&census(&after(&board.clone().into(), generations))).len();
    assert_eq!([objects(0), objects(24)], [2, 0]);
}

#[test]
fn outside_a_soup_a_large_oscillator_may_share_its_bounds() {
    let mut board = Cells::default();
    for (x, y) in (0..8).map(|n| (11 * n, 0)).chain((1..4).map(|n| (0, 18 * n))) {
        board.blend(&cells("xp15_4r4z4r4").shifted(x, y), Blend::Or);
    }
    (0..30).for_each(|n| board.blend(&cells("xs4_33").shifted(30 + n % 6 * 6, 25 + n / 6 * 6), Blend::Or));
    assert_eq!(table(&census(&after(&board.into(), 0))), [("block", 30), ("pentadecathlon", 11)]);
}

#[test]
fn a_burning_soup_counts_the_same_wherever_the_patches_meet() {
    for generations in [0, 300, 1500] {
        let board = Board::torus(1500, 1100);
        let soup =
            after(&Pattern::from(Soup::new(1500, 1100, 3)).with_board(board), generations).copy(board.rect()).unwrap();
        let counts = [(0, 0, 1, 1 << 30), (777, 401, 3, 12 << 20)].map(|(x, y, threads, budget)| {
            let moved = Pattern::from(soup.clone().shifted(x, y)).with_board(board);
            let found = census(&start(&moved, &Config::default().with_threads(threads).with_max_memory(budget)));
            (codes(&found).join(" "), found.active.count, found.active.cells)
        });
        assert!(counts[0] == counts[1] && counts[0].1 > 0, "at generation {generations}");
    }
}

#[test]
fn even_the_smallest_torus_is_counted() {
    for side in [1, 2, 3, 70] {
        let full = Pattern::from(Soup::new(side, side, 0).with_density(1.0)).with_rule("B/S8".parse().unwrap());
        assert_eq!(census(&after(&full.with_board(Board::torus(side, side)), 0)).held_by_edge.count, 1, "{side}");
    }
    assert_eq!(table(&census(&after(&pattern(GLIDER).with_board(Board::torus(9, 8)), 5))), [("glider", 1)]);
}

#[test]
fn a_region_has_the_objects_of_the_whole_board_with_their_places() {
    let mut universe = after(&Pattern::from(Soup::new(1400, 1300, 5)).with_board(Board::torus(1400, 1300)), 0);
    let (surveyor, board) = (Surveyor::of(&universe), universe.board());
    for generations in [2000, 3001] {
        universe.advance(generations, &Control::new()).unwrap();
        let whole = census(&universe);
        // The second goes across the seam.
        for region in [Rect::at(Point::new(-600, 100), 1100, 200), Rect::at(Point::new(600, 500), 300, 400)] {
            let places = |census: &Census, rect: Rect| {
                let is_inside = |place: &&Point| {
                    board.pieces(rect).into_iter().any(|(piece, by)| piece.shifted(by.x, by.y).contains(**place))
                };
                let all = census.objects.iter().flat_map(|(object, tally)| {
                    tally
                        .places
                        .iter()
                        .map(|place| &place.middle)
                        .filter(is_inside)
                        .map(|&place| (place, object.apgcode.clone()))
                });
                all.collect::<std::collections::BTreeSet<_>>()
            };
            let part = Census::take(&universe, Some(region), &surveyor, &Control::new()).unwrap();
            assert!(places(&part, region.grown(-8)).len() > 500);
            assert_eq!(places(&part, region.grown(-8)), places(&whole, region.grown(-8)));
            assert_eq!(places(&part, region.grown(8)).len(), codes(&part).len());
        }
    }
}

#[test]
fn the_rarest_is_rare_in_the_world_or_else_on_the_board() {
    let mut board = Cells::default();
    for (place, code) in (0..).zip(["xs4_33", "xs6_bd", "xs18_rhe0ehr", "xs18_rhe0ehr", "xs6_696"]) {
        board.blend(&cells(code).shifted(place * 30, 0), Blend::Or);
    }
    let order = |rule: &str| -> Vec<String> {
        let found = census(&after(&Pattern::from(board.clone()).with_rule(rule.parse().unwrap()), 0));
        found.rarest_first().into_iter().map(|index| found.objects[index].0.apgcode[..6].into()).collect()
    };
    assert_eq!(order("Life"), ["xs18_r", "xs6_bd", "xs6_69", "xs4_33"]);
    assert_eq!(order("B38/S23"), ["xs6_69", "xs6_bd", "xs4_33", "xs18_r"]);
}

/// This ash has bi-blocks that come away from their neighbours only as a pair.
#[test]
fn no_bi_block_is_left_among_tightly_packed_still_lifes() {
    let universe = after(&Pattern::from(Soup::new(8192, 8192, 2)).with_board(Board::torus(8192, 8192)), 50_000);
    let found = census(&universe);
    let count =
        |code: &str| found.objects.iter().find(|(object, _)| object.apgcode == code).map(|(_, tally)| tally.count);
    // Ash has about one block in 480 cells.
    assert!(count("xs4_33") > Some(8192 * 8192 / 600), "{:?}", count("xs4_33"));
    assert_eq!((count("xs8_rr"), found.active.count), (None, 0));
}

proptest! {
    #![proptest_config(seeded(30, RngSeed::Fixed(7)))]

    #[test]
    fn scattered_objects_are_all_found(
        choices in prop::collection::vec((any::<prop::sample::Index>(), 0usize..8, 0i64..64, 0i64..64), 1..16),
        generations in 0u128..30,
    ) {
        let mut named: Vec<&str> = super::objects::names::NAMES.keys().copied().collect();
        named.sort_unstable();
        let (mut board, mut expected) = (Cells::default(), Vec::new());
        for (place, (code, turn, x, y)) in (0..).zip(choices) {
            let code = named[code.index(named.len())];
            let object = cells(code).oriented(Orientation::all().nth(turn).unwrap());
            board.blend(&object.shifted(place % 4 * 300 + x, place / 4 * 300 + y), Blend::Or);
            expected.push(code);
        }
        let counted = census(&after(&board.into(), generations));
        expected.sort_unstable();
        prop_assert_eq!(codes(&counted), expected);
    }
}

fn tracked(tracker: &mut LandmarkTracker, universe: &mut Universe) -> Vec<String> {
    tracker.after_change();
    while tracker.visit_next(universe, Rect::centred(9, 9), &Touched::Nothing, &Control::new()) {}
    tracker.rarest(universe, Rect::WORLD, 10).iter().map(|specimen| specimen.object.apgcode.clone()).collect()
}

#[test]
fn the_tracker_finds_the_same_rarest_objects_as_a_census() {
    let mut universe = after(&Pattern::from(Soup::new(1500, 1500, 3)).with_board(Board::torus(1500, 1500)), 40_000);
    let census = census(&universe);
    let of_kind = |index: usize| vec![census.objects[index].0.apgcode.clone(); census.objects[index].1.count as usize];
    let expected: Vec<String> = census.rarest_first().into_iter().flat_map(of_kind).take(10).collect();
    assert_eq!(tracked(&mut LandmarkTracker::new(&universe, true), &mut universe), expected);
}

#[test]
fn a_landmark_is_followed_from_region_to_region_and_goes_with_its_object() {
    let mut universe = after(&pattern("bo2bo$o$o3bo$4o20$2obo$ob2o!"), 0);
    let (mut tracker, both) = (LandmarkTracker::new(&universe, true), ["xs6_bd", "xq4_6frc"]);
    for _ in 0..4 {
        assert_eq!(tracked(&mut tracker, &mut universe), both);
        universe.advance(1111, &Control::new()).unwrap();
    }
    let snake = tracker.rarest(&universe, Rect::centred(99, 99), 10)[0].live_cells().next().unwrap();
    universe.set(snake, false).unwrap();
    assert_eq!(tracker.rarest(&universe, Rect::WORLD, 10).len(), 1);
    universe.set(snake, true).unwrap();
    assert_eq!(tracked(&mut tracker, &mut universe), both);
}

#[test]
fn the_tracker_starts_with_the_view() {
    let snakes = [0, 3000, 9000].map(|x| cells("2obo$ob2o!").shifted(x, 0).points().collect::<Vec<_>>());
    let mut universe = after(&Pattern::from_points(snakes.concat()).unwrap(), 0);
    let mut tracker = LandmarkTracker::new(&universe, true);
    tracker.visit_next(&mut universe, Rect::centred(20, 20).shifted(3000, 0), &Touched::Nothing, &Control::new());
    let found = tracker.rarest(&universe, Rect::WORLD, 10);
    assert!(found.len() == 1 && found[0].bounds.grown(9).contains(Point::new(3000, 0)));
}

#[test]
fn fires_are_visited_nearest_first_and_ships_and_oscillators_are_none() {
    let parts = [(GLIDER, 0), ("2bo4bo$2ob4ob2o$2bo4bo!", 300), (R_PENTOMINO, 5000), (R_PENTOMINO, -900)];
    let points = parts.map(|(rle, x)| cells(rle).shifted(x, 0).points().collect::<Vec<_>>());
    let (mut universe, mut visited) = (after(&Pattern::from_points(points.concat()).unwrap(), 50), Vec::new());
    while let Some(fire) = next_fire(&mut universe, Point::default(), &visited, &Control::new()).unwrap() {
        visited.push(fire.centre());
    }
    assert_eq!(visited.iter().map(|fire| (fire.x + 50).div_euclid(100)).collect::<Vec<_>>(), [-9, 50]);
}

#[test]
fn a_board_with_markings_has_the_objects_of_its_live_cells() {
    let soup = Pattern::from(Soup::new(200, 200, 3)).with_board(Board::torus(250, 250));
    for rule in ["LifeHistory", "LifeSuper"] {
        let [mut marked, mut plain] =
            [soup.clone().with_rule(rule.parse().unwrap()), soup.clone()].map(|soup| after(&soup, 700));
        assert!(marked.population() > 5 * plain.population());
        assert_eq!(found_fire(&mut marked), found_fire(&mut plain));
        assert_eq!(settle(&mut marked, 20_000), settle(&mut plain, 20_000));
        let [of_marked, of_plain] = [&marked, &plain].map(|board| board.census(&Control::new()).unwrap());
        assert!(of_marked.objects().eq(of_plain.objects()) && of_plain.objects().count() > 5);
        let landmarks = |board: &mut Universe| tracked(&mut LandmarkTracker::new(board, true), board);
        assert!(landmarks(&mut marked) == landmarks(&mut plain) && !landmarks(&mut plain).is_empty());
    }
    let glider = after(&pattern("x = 3, y = 3, rule = LifeHistory\nBAD$2BC$AEA!"), 0);
    assert_eq!(glider.identify(9, &Control::new()).unwrap().unwrap().name(), Some("glider"));
}

fn found_fire(board: &mut Universe) -> Rect {
    next_fire(board, Point::default(), &[], &Control::new()).unwrap().unwrap()
}
