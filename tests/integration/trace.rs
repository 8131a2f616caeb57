//! `lifescope trace` finds when an object formed, and what makes it.

use serde_json::Value;

use crate::{json, lifescope, stdout};

#[test]
fn predecessors_make_their_objects() {
    let folder = tempfile::tempdir().unwrap();
    let folder = folder.path();
    let boards = [
        "--soup 300x300 --seed 3 -g 2501",
        "--soup 60x50 --seed 8 --board torus:60x50 -g 3000",
        "--soup 100x100 --seed 1 --rule B36/S23 -g 1500",
        "--soup 16x16 --seed 4 --rule B01245/S0125 -g 1001",
    ];
    let mut traced = Vec::new();
    for board in boards {
        let mut landmarks =
            json(folder, &format!("census {board} --landmarks 10000"))["landmarks"].as_array().unwrap().clone();
        landmarks.dedup_by_key(|landmark| landmark["apgcode"].clone());
        for landmark in landmarks {
            let trace = format!("trace {board} --at {},{}", landmark["x"], landmark["y"]);
            let report = json(folder, &trace);
            assert_eq!(report["apgcode"], landmark["apgcode"]);
            let (formed, predecessor) = (report["formed"].as_u64().unwrap(), &report["predecessor"]);
            if formed < 17 {
                continue;
            }
            assert!(predecessor["generation"].as_u64().unwrap() + 16 <= formed, "{trace}");
            stdout(lifescope(folder, &format!("{trace} -o before.rle")));
            assert_eq!(json(folder, "run before.rle -g 0")["population"], predecessor["population"]);
            let made = json(folder, "census before.rle");
            assert!(
                made["objects"].as_array().unwrap().iter().any(|row| row["apgcode"] == landmark["apgcode"]),
                "{trace}"
            );
            traced.push(report["apgcode"].as_str().unwrap()[..2].to_owned());
        }
    }
    assert!(traced.len() > 20 && ["xs", "xp", "xq"].iter().all(|kind| traced.contains(&kind.to_string())));
}

#[test]
fn the_generation_of_forming_is_exact() {
    let folder = tempfile::tempdir().unwrap();
    let folder = folder.path();
    let formed = |rle: &str, rest: &str| -> Value {
        std::fs::write(folder.join("a.rle"), format!("#CXRLE Pos=0,0\nx = 0, y = 0\n{rle}")).unwrap();
        json(folder, &format!("trace a.rle {rest}"))["formed"].clone()
    };
    assert_eq!(formed("2o$2o!", "-g 1000 --at 0,0"), 0);
    assert_eq!(formed("2o$o!", "-g 1000 --at 0,0"), 1);
    assert_eq!(formed("4o!", "-g 300 --at 1,1"), 2);
    assert_eq!(formed("4o!", "-g 1000000000000 --at 1,1"), 2);
    assert_eq!(formed("bo$2bo$3o!", "-g 4000 --at 1001,1001"), 0);
    // The eater is whole but for the few generations in which it eats a glider from afar.
    let eater = |distance: usize| format!("bo$2bo$3o{}${1}b2o${1}bobo${1}b2bo${1}b2b2o!", distance + 2, distance + 4);
    let [near, far] = [0, 100].map(|distance| formed(&eater(distance), &format!("-g 1000 --at {0},{0}", distance + 4)));
    assert!(near.as_u64() > Some(0));
    assert_eq!(far, near.as_u64().unwrap() + 400);
}

#[test]
fn what_cannot_be_traced_is_refused_with_the_cause() {
    let folder = tempfile::tempdir().unwrap();
    for (arguments, cause) in [
        ("--preset block --at 50,-50", "nothing at 50,-50"),
        ("--preset r-pentomino -g 0 --at 0,0", "no object"),
        ("--preset block --at 0,0 -o out.rle", "too early"),
        ("--preset gosper-glider-gun --at 0,4 -g 20000010", "at most 10000000"),
        ("--preset block --at 7", "expected X,Y"),
    ] {
        let output = lifescope(folder.path(), &format!("trace {arguments}"));
        let message = String::from_utf8_lossy(&output.stderr);
        assert!(!output.status.success() && message.contains(cause), "{arguments}: {message}");
    }
}
