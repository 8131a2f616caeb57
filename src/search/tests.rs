use serde_json::{Value, json};

use super::course::Course;
use super::small_soups::SmallSoupRunner;
use super::{Search, Table, count_board};
use crate::analysis::counting::survey::Surveyor;
use crate::analysis::objects::assembly::Periods;
use crate::analysis::objects::classifier::Classifier;
use crate::engine::{
    Blend, Board, Cells, Config, Control, Engine, Orientation, Pattern, Point, Rect, Rule, Soup, Symmetry,
};
use crate::testing::{GLIDER, GOSPER_GUN, R_PENTOMINO, cells, pattern, start};

fn as_json(mut table: Table) -> Value {
    table.sort();
    json!(table)
}

fn count(pattern: &Pattern, config: &Config) -> Table {
    let mut universe = start(pattern, config);
    let surveyor = Surveyor::of(&universe);
    count_board(&mut universe, pattern.soup(), None, &surveyor, &Control::new()).unwrap().table
}

fn search(soup: Soup, rule: &str, seeds: std::ops::Range<u64>, threads: usize) -> Table {
    let search = Search { soup, rule: rule.parse().unwrap(), board: Board::INFINITE, generations: None };
    search.run(seeds, &Config::default().with_threads(threads), &Control::new()).unwrap()
}

fn run_small_soup(cells: &Cells) -> Option<Vec<&'static str>> {
    let (rule, config, control) = (Rule::default(), Config::default(), Control::new());
    let surveyor = Surveyor::new(rule, Board::INFINITE, &config);
    let ash = SmallSoupRunner::new(&rule, &config, &surveyor, &control).run(cells.points()).unwrap()?;
    Some(ash.objects.iter().map(|object| object.name().unwrap()).collect())
}

#[test]
fn a_search_finds_what_each_soup_leaves_on_a_board_of_its_own() {
    let small = Soup::new(16, 16, 0);
    let cases = [
        (small, "B3/S23", 600),
        (small.with_symmetry(Symmetry::Mirror), "B3/S23", 100),
        (small.with_symmetry(Symmetry::EightFold), "B3/S23", 100),
        (Soup::new(100, 31, 0).with_density(0.3), "B3/S23", 20),
        (small, "B36/S23", 100),
        (small, "B3/S2-i34q", 100),
        (small, "B3678/S34678", 100),
        (small, "B2/S34H", 100),
        (small, "B026/S1", 5),
    ];
    for (soup, rule, seeds) in cases {
        let mut expected = Table::default();
        for seed in 0..seeds {
            let soup = Pattern::from(Soup { seed, ..soup }).with_rule(rule.parse().unwrap());
            expected.add(count(&soup, &Config::default().with_threads(1))).unwrap();
        }
        let (expected, found) = (as_json(expected), as_json(search(soup, rule, 0..seeds, 3)));
        for key in ["objects", "boards", "unsettled", "active_regions", "generation", "population", "seeds", "options"]
        {
            assert_eq!(found[key], expected[key], "{key} of {soup:?} in {rule}");
        }
    }
}

#[test]
fn a_soup_with_a_long_period_settles_when_its_population_begins_to_repeat() {
    // It leaves a spaceship of period 7 by generation 51.
    let soup = Soup::new(16, 16, 5113);
    let alone = count(&Pattern::from(soup).with_rule("B368/S245".parse().unwrap()), &Config::default());
    for table in [alone, search(soup, "B368/S245", 5113..5114, 1)] {
        assert_eq!((table.totals.generation, table.totals.population), (120, 11));
    }
}

#[test]
fn a_range_gives_the_same_table_in_parts_and_on_any_threads() {
    let soup = Soup::new(16, 16, 0);
    let mut parts = search(soup, "Life", 700..2000, 1);
    parts.add(search(soup, "Life", 0..700, 5)).unwrap();
    assert_eq!(as_json(parts), as_json(search(soup, "Life", 0..2000, 2)));
}

#[test]
fn the_longest_lived_soups_are_those_whose_population_repeats_last() {
    let lifespan = |seed: u64| {
        let mut universe = start(&Soup::new(16, 16, seed).into(), &Config::default().with_engine(Engine::Tiles));
        let mut next = |_| (universe.population(), universe.advance(1, &Control::new()).unwrap()).0;
        let populations: Vec<u128> = (0..7000).map(&mut next).collect();
        (0..7000 - 120).rfind(|&at| populations[at] != populations[at + 120]).map_or(0, |at| at + 1)
    };
    let mut expected: Vec<_> = (0..60).map(|seed| (lifespan(seed), seed)).collect();
    expected.sort_by_key(|&(lifespan, seed)| (std::cmp::Reverse(lifespan), seed));
    let expected: Vec<_> =
        expected[..5].iter().map(|(lifespan, seed)| json!({"seed": seed, "lifespan": lifespan})).collect();
    assert_eq!(as_json(search(Soup::new(16, 16, 0), "Life", 0..60, 2))["longest_lived"], json!(expected));
}

#[test]
fn ships_are_taken_off_the_small_board_only_if_they_will_hit_nothing() {
    let ash = run_small_soup(&cells(R_PENTOMINO)).unwrap();
    assert_eq!((ash.len(), ash.iter().filter(|&&name| name == "glider").count()), (25, 6));
    let glider_and = |other: Cells| {
        let mut both = cells(GLIDER).shifted(-60, -60);
        both.blend(&other, Blend::Or);
        both
    };
    // Some of these are hit, after 400 generations of a steady population.
    for x in 35..60 {
        for other in [cells("2o$2o!"), cells("3o!"), cells(GLIDER).oriented(Orientation::HALF_TURN)] {
            let board = glider_and(other.shifted(x, 47));
            let mut universe = start(&board.clone().into(), &Config::default());
            universe.advance(20_000, &Control::new()).unwrap();
            let expected: u64 = universe.census(&Control::new()).unwrap().objects().map(|(_, count)| count).sum();
            assert_eq!(run_small_soup(&board).map(|objects| objects.len() as u64), Some(expected), "at {x}");
        }
    }
    assert_eq!(run_small_soup(&cells(GOSPER_GUN)), None);
}

#[test]
fn courses_meet_only_at_the_same_time() {
    let mut classifier = Classifier::new(Rule::default(), 0, &Config::default()).unwrap();
    let mut course = |turn, x, y| {
        let glider: Vec<Point> = cells(GLIDER).oriented(turn).points().collect();
        Course::of(
            &classifier.classify(&glider, Periods::Short, &Control::new()).unwrap().unwrap(),
            Point::new(x, y),
            0,
        )
    };
    let south_east = course(Orientation::IDENTITY, 0, 0);
    let others = [
        course(Orientation::FLIP_Y, 0, 9000),
        course(Orientation::FLIP_Y, 20, 9000),
        course(Orientation::FLIP_Y, 0, -9000),
        course(Orientation::IDENTITY, 20, 20),
        Course::at_rest(Rect::at(Point::new(500, 502), 1, 1), 0),
        Course::at_rest(Rect::at(Point::new(500, 520), 1, 1), 0),
    ];
    assert_eq!(others.map(|other| south_east.meets(&other)), [true, false, false, false, true, false]);
}

/// Paul Callahan's ten cells make a block-laying switch engine. Charles Corderman's engine and a block make the other kind.
#[test]
fn linear_growth_is_an_object_with_its_code() {
    let cases = [
        (
            "6bo$4bob2o$4bobo$4bo$2bo$obo!",
            "yl144_1_16_afb5f3db909e60548f086e22ee3353ac",
            json!("block-laying switch engine"),
            144,
        ),
        (
            "bobo$o$bo2bo$3b3o$26b2o$26b2o!",
            "yl384_1_59_7aeb1999980c43b4945fb7fcdb023326",
            json!("glider-producing switch engine"),
            384,
        ),
    ];
    for (rle, code, name, period) in cases {
        let table = as_json(count(&pattern(rle), &Config::default()));
        let row = table["objects"].as_array().unwrap().iter().find(|row| row["apgcode"] == code);
        assert_eq!(row, Some(&json!({"apgcode": code, "name": name, "count": 1, "seed": null, "period": period})));
        assert_eq!([&table["unsettled"], &table["active_regions"]], [0, 0]);
    }
    let gun = as_json(count(&pattern(GOSPER_GUN), &Config::default()));
    assert_eq!(gun["objects"].as_array().unwrap().iter().filter(|row| row["period"] == 30).count(), 1);
}

#[test]
fn a_count_is_the_same_on_every_engine() {
    let replicator = Pattern::from(Soup::new(16, 16, 433)).with_rule("B36/S23".parse().unwrap());
    let explosion = pattern("2o$2bo$o!").with_rule("B2/S".parse().unwrap());
    for (board, engines) in
        [(replicator, &Engine::ALL[..]), (explosion, &Engine::ALL[..2]), (pattern("7o!"), &Engine::ALL)]
    {
        let tables: Vec<_> =
            engines.iter().map(|&engine| as_json(count(&board, &Config::default().with_engine(engine)))).collect();
        assert!(tables.iter().all(|table| *table == tables[0]), "{:?}", board.rule);
    }
}

#[test]
fn older_codes_are_brought_up_to_date() {
    let upgraded = |rule: &str, rows: &[(&str, u64, u64)]| {
        let mut table = Table { rule: Some(rule.into()), ..Table::default() };
        rows.iter().for_each(|&(code, count, seed)| table.row(code, None, Some(seed)).count = count);
        table.upgrade(None, &Config::default(), &Control::new()).unwrap();
        table
            .objects
            .into_iter()
            .map(|row| format!("{} {} {}", row.apgcode, row.count, row.seed.unwrap()))
            .collect::<Vec<_>>()
    };
    assert_eq!(upgraded("B2/S34H", &[("xp2_3", 5, 9), ("xp2_12", 2, 4)]), ["xp2_3 7 4"]);
    assert_eq!(
        upgraded("Life", &[("xs34_4aar0rq1e8gzx64260bd", 2, 1), ("xs4_33", 1, 0)]),
        ["xs15_321e8gzxbd 2 1", "xs4_33 3 0", "xs6_bd 2 1", "xs9_4aar 2 1"]
    );
    assert_eq!(upgraded("B0123457/S136", &[("xp2_3", 2, 34), ("xq2_699", 1, 6)]), ["xp2_77 2 34", "xq2_699 1 6"]);
    // What makes no sense in the rule is kept as it is.
    assert_eq!(upgraded("Life", &[("xp7_3", 1, 1), ("xs9_33", 1, 1)]), ["xp7_3 1 1", "xs9_33 1 1"]);
}

#[test]
fn a_soup_that_makes_a_replicator_is_given_up_long_before_the_cap() {
    let search = Search {
        soup: Soup::new(16, 16, 0),
        rule: "B36/S23".parse().unwrap(),
        board: Board::INFINITE,
        generations: None,
    };
    let totals = search.run(0..600, &Config::default(), &Control::new()).unwrap().totals;
    assert_eq!((totals.boards, totals.unsettled), (600, 4));
    assert!(totals.generation < 20_000, "{}", totals.generation);
    // The copies of these touch in the generations at which they are looked for.
    for seed in [1790, 10_349, 10_552, 11_208] {
        let totals = search.run(seed..seed + 1, &Config::default(), &Control::new()).unwrap().totals;
        assert!(totals.unsettled == 1 && totals.generation < 20_000, "{seed}: {}", totals.generation);
    }
}

#[test]
fn puffers_that_are_large_or_joined_to_their_trail_are_growths_too() {
    for (preset, period, commonest) in
        [("noahs-ark", 1344, "block"), ("blinker-puffer", 8, "blinker"), ("puffer-train", 70, "blinker")]
    {
        let table = as_json(count(&crate::presets::find(preset).unwrap().pattern, &Config::default()));
        let growths: Vec<&Value> =
            table["objects"].as_array().unwrap().iter().filter_map(|row| row.get("period")).collect();
        assert_eq!((growths, &table["unsettled"]), (vec![&json!(period)], &json!(0)), "{preset}");
        assert_eq!(table["objects"][0]["name"], commonest, "{preset}");
    }
}

#[test]
fn tables_from_catagolue_and_from_spreadsheets_are_read() {
    let counts = |name: &str| {
        let path = std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/inputs").join(name);
        let rows = Table::open(&path, Default::default(), &Config::default()).unwrap().objects;
        rows.iter().map(|row| format!("{} {}", row.count, row.apgcode)).collect::<Vec<_>>()
    };
    assert_eq!(counts("catagolue-census.csv"), ["10 xs4_33", "9 xp2_7"]);
    assert_eq!(counts("decimal-count.csv"), ["65 xs4_33"]);
}

#[test]
fn a_search_counts_the_ships_of_a_rule_that_never_settles() {
    let table = as_json(search(Soup::new(16, 16, 0), "/2/3", 0..2, 2));
    assert!(table["objects"][0]["apgcode"].as_str().unwrap().starts_with("xq"), "{table}");
    assert_eq!(table, as_json(search(Soup::new(16, 16, 0), "/2/3", 0..2, 1)));
}
