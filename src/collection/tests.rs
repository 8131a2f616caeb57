use std::sync::Arc;

use super::search_tally::SearchTally;
use super::{Change, Collection, Find, FirstSeen};
use crate::engine::{Board, Rule, Soup};
use crate::search::{KindCount, Search};

fn find(apgcode: &str, count: u64, link: &str) -> Change {
    let first = FirstSeen { link: link.into(), cell: None };
    Change::Add(vec![Find { rule: Rule::default(), apgcode: apgcode.into(), count, first }])
}

fn counts(collection: &Collection) -> Vec<(&str, u64, &str)> {
    let kinds = collection.rarest_first(Rule::default()).into_iter();
    kinds.map(|(apgcode, kind)| (apgcode, kind.times_seen(), kind.first.link.as_str())).collect()
}

#[test]
fn importing_to_and_fro_counts_nothing_twice() {
    let (mut home, mut away) = (Collection::default(), Collection::default());
    home.apply(&find("xs4_33", 5, "home"));
    away.apply(&find("xs4_33", 2, "away"));
    away.apply(&find("xp15_4r4z4r4", 1, "away"));
    away.apply(&Change::Burn(700));
    for _ in 0..2 {
        let exported = Collection::parse(&serde_json::to_string(&away).unwrap()).unwrap().unwrap();
        home.apply(&Change::Import(Arc::new(exported)));
        away.apply(&Change::Import(Arc::new(home.clone())));
    }
    assert_eq!(counts(&home), [("xp15_4r4z4r4", 1, "away"), ("xs4_33", 7, "home")]);
    assert_eq!((counts(&away)[1], home.longest_burn), (("xs4_33", 7, "away"), 700));
    assert_eq!(home.missing(Rule::default()).next(), Some("xp2_7"));
}

#[test]
fn the_first_version_is_read_and_other_files_are_refused() {
    let first = r#"{"lifescope_collection": 1, "id": "0a", "longest_burn": 9, "soups": ["ab"], "kinds": {"B3/S23":
        {"xs4_33": {"link": "soup=9x9&seed=1", "cell": {"x": 1, "y": -2}, "seen": {"0a": 3, "0b": 1}, "is_new": true}}}}"#;
    let collection = Collection::parse(first).unwrap().unwrap();
    assert_eq!(counts(&collection), [("xs4_33", 4, "soup=9x9&seed=1")]);
    assert!(
        collection.has_counted("ab") && collection.all_kinds().all(|kind| kind.is_new && kind.first.cell.is_some())
    );
    assert!(Collection::parse(r#"{"lifescope_collection": 2}"#).unwrap().is_none());
    let refusal = |text: &str| Collection::parse(text).unwrap_err().to_string();
    assert!(refusal(r#"{"objects": []}"#).contains("no collection"));
    assert!(refusal(&first.replace("xs4_33", "../x")).contains("apgcode"));
    assert!(refusal(&first.replace("B3/S23", "B9")).contains("rule"));
}

#[test]
fn a_search_tells_each_object_once_and_keeps_most_nameless_still_lifes_out() {
    let search =
        Search { soup: Soup::new(16, 16, 0), rule: Rule::default(), board: Board::INFINITE, generations: None };
    let (mut tally, mut collection) = (SearchTally::new(search), Collection::default());
    let row = |apgcode: String, count| KindCount { apgcode, count, seed: 7 };
    let nameless = (0..2000).map(|number| row(format!("xs40_{number}"), 1));
    for counts in
        [vec![row("xs4_33".into(), 10)], nameless.chain([row("xs4_33".into(), 5), row("xq7_11".into(), 1)]).collect()]
    {
        collection.apply(&Change::Add(tally.add(100, counts)));
    }
    let kept = counts(&collection);
    assert_eq!((kept.len(), kept[0].0, kept[30].1, tally.soups), (31, "xq7_11", 15, 200));
    assert_eq!(tally.best[0].first.link, "soup=16x16&seed=7");
}
