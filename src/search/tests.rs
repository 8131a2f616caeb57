use serde_json::{Value, json};

use super::{Table, count_board};
use crate::analysis::survey::Surveyor;
use crate::engine::{Config, Control, Engine, Pattern, Soup};
use crate::testing::{GOSPER_GUN, pattern, start};

fn as_json(mut table: Table) -> Value {
    table.sort();
    json!(table)
}

fn count(pattern: &Pattern, config: &Config) -> Table {
    let mut universe = start(pattern, config);
    let surveyor = Surveyor::of(&universe);
    count_board(&mut universe, pattern.soup(), None, &surveyor, &Control::new()).unwrap().0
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
