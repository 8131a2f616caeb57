//! Converting a pattern through any formats that can hold it keeps all of it.

use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;

use crate::engine::pattern::Description;
use crate::engine::{Config, Control, Pattern, Point, Rule, Soup};
use crate::testing::{cells_of, seeded};

fn rules() -> impl Strategy<Value = Rule> {
    let built_in = select(vec![
        "B3/S23",
        "B2-a/S12",
        "B2/S34H",
        "B03/S23",
        "W30",
        "MAPAAAAAAAAAAD//////////w",
        "MAPAAAAAAAAAAD//////////w/5",
        "345/2/4",
        "/2/256",
        "LifeHistory",
        "B36/S23Super",
        "R2,C2,S0-6,B0-3,NN",
        "R5,C9,M1,S34..58,B34..45,NC",
        "WireWorld",
    ]);
    let table =
        (select(vec!["Own", "Maze", "Life", "LifeHistory", "WireWorld", "W30"]), select(vec![2, 3, 7, 30, 256]))
            .prop_map(|(name, states)| {
                format!("@RULE {name}\n@TABLE\nn_states:{states}\nneighborhood:oneDimensional\n0,1,0,1")
            });
    prop_oneof![2 => built_in.prop_map(String::from), 1 => table].prop_map(|text| text.parse().unwrap())
}

fn descriptions() -> impl Strategy<Value = Description> {
    let words =
        "[!-~é]([ -~é]{0,12}[!-~é])?|x = 1, y = 1|CXRLE Gen=4|Name: no|Rule: B2/S|\\[/code\\]|3o!|@RULE Life|\\[M2\\]";
    let comment = prop_oneof![4 => words, 1 => " {1,4}[!-~]{1,5}", 1 => ""];
    (prop::option::of(words), prop::option::of(words), prop::collection::vec(comment, 0..5))
        .prop_map(|(name, author, comments)| Description { name, author, comments, ..Description::default() })
}

proptest! {
    #![proptest_config(seeded(400, RngSeed::Fixed(11)))]

    #[test]
    fn any_chain_of_conversions_keeps_cells_states_rule_name_and_comments(
        (width, height, seed, density) in (1u32..90, 1u32..90, any::<u64>(), select(vec![0.0, 0.01, 0.5, 1.0])),
        (rule, description, generation, has_states) in (rules(), descriptions(), any::<u64>(), any::<bool>()),
        board in select(vec!["infinite", "torus:99x0", "bounded:90x91", "klein:99x90+1", "sphere:95x95"]),
        names in prop::collection::vec(select(vec!["a.rle", "a.rle.gz", "a.cells", "a.mc", "a.mc.gz"]), 1..4),
    ) {
        let highest = if has_states { i64::from(rule.states()) - 1 } else { 1 };
        let state = |cell: Point, _| 1 + (cell.x / 3 * 5 + cell.y * 17).rem_euclid(highest) as u8;
        let cells = cells_of(&Soup::new(width, height, seed).with_density(density).into()).recoloured(state);
        let (board, generation) = (board.parse().unwrap(), generation.into());
        let original = Pattern { rule, board, generation, description, ..cells.clone().into() };
        let (folder, config, control) = (tempfile::tempdir().unwrap(), Config::default(), Control::new());
        let mut copy = original.clone();
        for name in names {
            let can_hold_it = name != "a.cells" || !(cells.has_states() || rule.own_table().is_some());
            prop_assert_eq!(copy.save(&folder.path().join(name), &config, &control).is_ok(), can_hold_it);
            if can_hold_it {
                copy = Pattern::open(&folder.path().join(name), &config, &control).unwrap().without_notice();
                prop_assert!(cells_of(&copy) == cells, "{name}");
                prop_assert_eq!((copy.rule, copy.board, copy.generation), (rule, board, generation), "{}", name);
                prop_assert_eq!(&copy.description, &original.description, "{}", name);
            }
        }
    }
}
