//! Each preset does what its second comment says.

use std::panic::{AssertUnwindSafe, catch_unwind};

use super::*;
use crate::analysis::counting::survey::Surveyor;
use crate::analysis::objects::specimen::Specimen;
use crate::engine::{Blend, Cells, Config, Control, Orientation, Point, Universe};
use crate::testing::{cells, start};

fn all(universe: &Universe) -> Cells {
    universe.copy(universe.board().rect()).unwrap()
}

/// Moved to the origin, with where they were.
fn shape(cells: Cells) -> (Cells, Point) {
    let corner = cells.bounds().unwrap().corner();
    (cells.shifted(-corner.x, -corner.y), corner)
}

/// With the longer and the shorter side of the move.
fn period(universe: &mut Universe) -> [i64; 3] {
    let (first, from) = shape(all(universe));
    let is_plane = universe.board().is_plane();
    let back = |period: i64| {
        universe.step(1).unwrap();
        let (cells, to) = shape(all(universe));
        let [x, y] = [to.x - from.x, to.y - from.y].map(i64::abs);
        (cells == first && (is_plane || to == from)).then_some([period, x.max(y), x.min(y)])
    };
    (1..300).find_map(back).unwrap_or_default()
}

fn objects(universe: &Universe) -> Vec<Specimen> {
    let mut sightings = Vec::new();
    Surveyor::of(universe).survey(universe, None, &Control::new(), |all| all, |all| sightings.extend(all)).unwrap();
    sightings.iter().filter_map(|sighting| sighting.seen.specimen().cloned()).collect()
}

/// The groups of cells that are no further than two apart.
fn clusters(mut cells: Cells) -> Vec<Cells> {
    let mut found = Vec::new();
    while let Some(first) = { cells.points().min() } {
        let (mut cluster, mut reached) = (Cells::default(), vec![first]);
        while let Some(cell) = reached.pop() {
            cluster.insert(cell);
            cells.drain(Rect::at(cell, 1, 1).grown(2), |near| reached.push(near));
        }
        found.push(cluster);
    }
    found
}

/// Each with its velocity on its own.
fn gliders(universe: &Universe) -> Vec<(Cells, [f64; 2])> {
    let velocity = |cells: &Cells| objects(&start(&cells.clone().into(), &Config::default())).first()?.velocity();
    let small = clusters(all(universe)).into_iter().filter(|cluster| cluster.population() == 5);
    small.filter_map(|cluster| velocity(&cluster).map(|velocity| (cluster, velocity))).collect()
}

fn check(pattern: &Pattern, claim: &str) {
    let numbers: Vec<i64> = claim.split(|c: char| !c.is_ascii_digit()).filter_map(|word| word.parse().ok()).collect();
    let (mut universe, control, id) = (start(pattern, &Config::default()), &Control::new(), pattern.name().unwrap());
    match (claim.split(' ').next().unwrap(), &numbers[..]) {
        ("A", &[cells]) => {
            assert_eq!((period(&mut universe), universe.population()), ([1, 0, 0], cells as u128), "{id}")
        }
        ("Period", &[claimed]) => {
            // A wire takes a while to fill.
            universe.step(if pattern.rule.states() == 4 { 2 * claimed as u128 } else { 0 }).unwrap();
            assert_eq!(period(&mut universe), [claimed, 0, 0], "{id}");
        }
        ("Period", &[claimed, far, near]) => assert_eq!(period(&mut universe), [claimed, far, near], "{id}"),
        ("Period", &[claimed, cells]) => {
            // The front end, from its leading edge, repeats; and the trail keeps growing.
            universe.advance(6000, control).unwrap();
            let (before, population) = (universe.copy(Rect::WORLD).unwrap(), universe.population());
            universe.advance(claimed as u128, control).unwrap();
            let is_front = |step: Point| {
                let tip = before.points().max_by_key(|cell| cell.x * step.x + cell.y * step.y).unwrap();
                let front = Rect::at(tip, 1, 1).grown(25);
                let moved = universe
                    .copy(front.shifted(step.x * cells, step.y * cells))
                    .unwrap()
                    .shifted(-step.x * cells, -step.y * cells);
                step != Point::default() && moved == before.points().filter(|&cell| front.contains(cell)).collect()
            };
            assert!(Rect::centred(3, 3).points().any(is_front), "{id}");
            universe.advance(2000, control).unwrap();
            assert!(universe.population() > population + 100, "{id}");
        }
        ("Fires", [gliders @ .., claimed]) => {
            let home = pattern.bounds().unwrap();
            universe.step(2000).unwrap();
            let (before, population) = (universe.copy(home).unwrap(), universe.population());
            let repeat = (1..300).find(|_| universe.step(1).is_ok() && universe.copy(home).unwrap() == before);
            let fired = 5 * gliders.first().map_or(1, |&gliders| gliders as u128);
            assert_eq!((repeat, universe.population()), (Some(*claimed), population + fired), "{id}");
        }
        ("Settles", &[lifespan, cells]) => {
            universe.step(lifespan as u128 - 1).unwrap();
            let burns = |now: &Universe| now.census(control).unwrap().active.count > 0;
            assert!(burns(&universe), "{id} settles earlier");
            universe.step(1).unwrap();
            assert_eq!((burns(&universe), universe.population()), (false, cells as u128), "{id}");
        }
        ("Has", &[cells, generation]) => {
            universe.step(generation as u128).unwrap();
            assert!(cells > 0 && universe.population() == cells as u128, "{id}");
        }
        ("Eats", &[generation]) => {
            let mut eater = all(&universe);
            eater.blend(&gliders(&universe)[0].0, Blend::Erase);
            universe.step(generation as u128).unwrap();
            assert_eq!((all(&universe), period(&mut universe)), (eater, [1, 0, 0]), "{id}");
        }
        ("Turns", &[degrees, claimed]) => {
            let ((glider, [x, y]), mut reflector) = (gliders(&universe).remove(0), all(&universe));
            reflector.blend(&glider, Blend::Erase);
            assert_eq!(period(&mut start(&reflector.clone().into(), &Config::default())), [claimed, 0, 0], "{id}");
            universe.step(480).unwrap();
            let (glider, [later_x, later_y]) = gliders(&universe).remove(0);
            reflector.blend(&glider, Blend::Or);
            let turn = (8.0 * (x * later_x + y * later_y)).acos().to_degrees().round();
            assert_eq!((all(&universe), turn), (reflector, degrees as f64), "{id}");
        }
        ("Delivers", &[generation]) => {
            let herschels: Vec<Cells> =
                Orientation::all().map(|way| shape(cells("o$3o$obo$2bo!").oriented(way)).0).collect();
            let before = clusters(all(&universe));
            universe.step(generation as u128).unwrap();
            let is_new_herschel = |cluster: Cells| !before.contains(&cluster) && herschels.contains(&shape(cluster).0);
            assert!(clusters(all(&universe)).into_iter().any(is_new_herschel), "{id}");
        }
        ("Its", &[count, generation]) => {
            assert_eq!((gliders(&universe).len() as i64, universe.population() as i64), (count, 5 * count), "{id}");
            universe.step(generation as u128).unwrap();
            assert!(matches!(&objects(&universe)[..], [made] if id.to_lowercase().starts_with(&made.title())), "{id}");
        }
        _ => panic!("{id}: cannot read the claim {claim:?}"),
    }
}

#[test]
fn every_preset_does_what_it_claims() {
    assert!(PRESETS.len() >= 150);
    for Preset { id, pattern, .. } in PRESETS.iter() {
        assert_eq!(find(pattern.name().unwrap()).unwrap().id, *id);
    }
    let fails = |preset: &&Preset| {
        catch_unwind(AssertUnwindSafe(|| check(&preset.pattern, &preset.pattern.comments()[1]))).is_err()
    };
    assert_eq!(PRESETS.iter().filter(fails).map(|preset| preset.id).collect::<Vec<_>>(), [""; 0]);
}

#[test]
fn every_rule_that_the_game_offers_has_a_preset() {
    use crate::engine::rule::names::{NAMED_RULES, SHOWPIECES};
    for notation in NAMED_RULES.map(|rule| rule.1).into_iter().chain(SHOWPIECES.map(|rule| rule.1)) {
        assert!(PRESETS.iter().any(|preset| preset.pattern.rule == notation.parse().unwrap()), "{notation}");
    }
}

#[test]
fn a_word_finds_the_only_preset_that_has_it_and_an_unclear_one_lists_those_that_do() {
    assert_eq!(find("gosper").unwrap().id, "gosper-glider-gun");
    let refusal = find("cordership").err().unwrap();
    assert!(refusal.contains("6-engine-cordership") && !refusal.contains("acorn"), "{refusal}");
}
