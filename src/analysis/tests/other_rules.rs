//! Objects in rules that are not Life-like.

use crate::analysis::counting::inspection::inspect;
use crate::analysis::landmarks::tally::Touched;
use crate::analysis::landmarks::tracker::LandmarkTracker;
use crate::analysis::settling::{Fate, SAMPLE_EVERY, Settler};
use crate::analysis::tracing::track::{Presence, Track};
use crate::engine::{Board, Config, Control, Pattern, Point, Rect, Soup, Universe};
use crate::testing::{pattern, start};

fn board(rule: &str, cells: &str) -> Universe {
    start(&pattern(&format!("x = 0, y = 0, rule = {rule}\n{cells}")), &Config::default())
}

fn soup_after(rule: &str, side: u32, board: Board, generations: u128) -> Universe {
    let soup =
        Pattern::from(Soup::new(side, side, 1).with_density(0.4)).with_rule(rule.parse().unwrap()).with_board(board);
    let mut universe = start(&soup, &Config::default());
    universe.step(generations).unwrap();
    universe
}

fn counts(universe: &Universe) -> Vec<(String, u64)> {
    let census = universe.census(&Control::new()).unwrap();
    census.objects().map(|(object, count)| (object.apgcode().into(), count)).collect()
}

#[test]
fn a_ship_has_catagolues_code_in_every_turn_and_its_code_opens_as_the_ship() {
    for (rule, turns, code) in [
        ("/2/3", ["2A$2B!", "BA$BA!"], "xq1_03_3"),
        ("345/2/4", ["2A$2B$2C!", "CBA$CBA!"], "xq1_11_66_22"),
        ("R1,C0,S2-3,B3", ["bo$2bo$3o!", "3o$o$bo!"], "xq4_153"),
    ] {
        for cells in turns {
            let ship = board(rule, cells).identify(10, &Control::new()).unwrap().unwrap();
            assert_eq!(ship.apgcode(), code, "{cells} in {rule}");
        }
        let reopened = start(&pattern(&format!("{code}/{rule}")), &Config::default());
        assert_eq!(counts(&reopened), [(code.into(), 1)]);
    }
}

#[test]
fn neighbours_that_run_the_same_alone_are_counted_apart_and_across_a_seam() {
    assert_eq!(counts(&board("23/3/4", "2A.2A$2A.2A!")), [("xs4_33".into(), 2)]);
    let mut torus = board("/2/3:T40,40", "2A5.2A$2B5.2B!");
    for _ in 0..45 {
        assert_eq!(counts(&torus), [("xq1_03_3".into(), 2)], "at {}", torus.generation());
        torus.step(1).unwrap();
    }
}

#[test]
fn every_cell_is_counted_once_and_each_object_does_what_its_code_says() {
    let rules = [
        "/2/3",
        "345/2/4",
        "23/3/4",
        "R2,C2,S6-9,B7-8",
        "R2,C2,S3-5,B4-5,N+",
        "R1,C2,S3-4,B4-6,NL",
        "B2o/S2m34H",
        "QuadLife",
    ];
    for rule in rules {
        let universe = soup_after(rule, 96, Board::INFINITE, 60);
        let census = universe.census(&Control::new()).unwrap();
        let counted: u64 = census.objects.iter().map(|(_, tally)| tally.cells).sum();
        assert_eq!(u128::from(counted + census.active.cells), universe.population(), "{rule}");
        assert!(counted > 0, "{rule}");
        for (object, _) in census.objects() {
            let alone = start(&pattern(&format!("{}/{rule}", object.apgcode)), &Config::default());
            let again = alone.identify(object.period, &Control::new()).unwrap();
            assert_eq!(again.as_ref().map(|again| &again.apgcode), Some(&object.apgcode), "{rule}");
        }
    }
}

#[test]
fn a_ship_in_a_rule_that_never_settles_is_pinned_inspected_and_followed() {
    let (mut universe, control) = (soup_after("Star Wars", 64, Board::INFINITE, 200), Control::new());
    let mut tracker = LandmarkTracker::new(&universe, true);
    while tracker.visit_next(&mut universe, Rect::centred(9, 9), &Touched::Nothing, &control) {}
    let ship = tracker.rarest(&universe, Rect::WORLD, 50).into_iter().find(|found| found.object.moves()).unwrap();
    let cell: Point = ship.live_cells().next().unwrap();
    assert_eq!(inspect(&universe, cell, &control).unwrap().unwrap().specimen().unwrap().object, ship.object);
    let track = Track::of(&ship, universe.config(), &control).unwrap().unwrap();
    universe.step(12).unwrap();
    assert!(
        track.presence(&universe, 212).unwrap() > Presence::Broken
            && track.presence(&universe, 200).unwrap() == Presence::Broken
    );
}

#[test]
fn a_ship_that_will_soon_collide_is_not_counted_but_can_be_inspected() {
    let universe = board("/2/3", "BA16.AB$BA16.AB!");
    assert_eq!(counts(&universe), []);
    let seen = inspect(&universe, Point::default(), &Control::new()).unwrap().unwrap();
    assert_eq!(seen.specimen().unwrap().object.apgcode(), "xq1_03_3");
}

#[test]
fn a_machine_of_wires_has_not_settled_while_its_signals_change() {
    // The clock's signals take thousands of generations to fill the wire.
    let mut universe = board("WireWorld", ".BA$C2.5000C$.2C!");
    let fate = Settler::with_usual_caps(&universe, SAMPLE_EVERY).run(&mut universe, &Control::new()).unwrap();
    assert!(matches!(fate, Fate::Settled(settled) if settled.generation > 4800), "{fate:?}");
}
