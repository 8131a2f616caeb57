//! Clips, and pictures and links as sources.

use std::fs;
use std::path::Path;

use serde_json::Value;

use crate::{json, lifescope, stdout};

const ASH: &str = "--soup 96x96 --seed 5 --board torus:96x96";

fn cells(folder: &Path, source: &str) -> String {
    let rle = stdout(lifescope(folder, &format!("run {source} --output -")));
    rle.lines().filter(|line| !line.starts_with("#C ") && !line.starts_with("#N")).collect()
}

/// The number of frames, and how many of them show something new.
fn frames(path: &Path) -> (usize, usize) {
    let mut decoder = gif::DecodeOptions::new().read_info(fs::File::open(path).unwrap()).unwrap();
    assert_eq!(decoder.repeat(), gif::Repeat::Infinite);
    let (mut all, mut changed) = (0, 0);
    while let Some(frame) = decoder.read_next_frame().unwrap() {
        all += 1;
        changed += usize::from(frame.buffer.iter().any(|&index| Some(index) != frame.transparent));
    }
    (all, changed)
}

#[test]
fn a_picture_opens_the_board_that_it_shows() {
    let folder = tempfile::tempdir().unwrap();
    let folder = folder.path();
    fs::write(folder.join("private.rle"), "#C a private remark\nx = 3, y = 3, rule = B36/S23\nb2o$2o$bo!").unwrap();
    for source in [ASH, "--preset acorn", "private.rle"] {
        for name in ["place.png", "place.gif"] {
            let frames = if name.ends_with("gif") { " --frames 3" } else { "" };
            stdout(lifescope(folder, &format!("render {source} --generations 7 --size 64x48{frames} --output {name}")));
            assert_eq!(
                cells(folder, &format!("{name} --generations 30")),
                cells(folder, &format!("{source} --generations 37")),
                "{source} by way of {name}"
            );
            assert!(!stdout(lifescope(folder, &format!("run {name} --generations 0 --output -"))).contains("private"));
        }
    }
}

#[test]
fn a_link_is_a_source() {
    let folder = tempfile::tempdir().unwrap();
    for link in ["#preset=acorn&generations=5000&paused", "https://example.org/life/#preset=acorn&generations=5000"] {
        let report = json(folder.path(), &format!("run {link} --generations 206"));
        assert_eq!([&report["generation"], &report["population"]], [5206, 633]);
    }
    let other = lifescope(folder.path(), "run https://example.org/glider.rle --generations 0");
    assert!(!other.status.success() && String::from_utf8_lossy(&other.stderr).contains("Nothing is fetched"));
}

#[test]
fn each_kind_of_clip_moves_loops_and_carries_its_place() {
    let folder = tempfile::tempdir().unwrap();
    let folder = folder.path();
    let find: Value = json(folder, &format!("census {ASH} --generations 4000 --landmarks 1"))["landmarks"][0].clone();
    let (x, y) = (&find["x"], &find["y"]);
    for kind in ["birth", "dive", "ripple"] {
        let clip = format!("--clip {kind} --at {x},{y} --size 240x160 --output clip.gif");
        stdout(lifescope(folder, &format!("render {ASH} --generations 4000 {clip}")));
        let (all, changed) = frames(&folder.join("clip.gif"));
        assert!(all >= 10 && changed > all / 2, "{kind}: {changed} of {all}");
        let population = |source: &str| json(folder, &format!("run {source}"))["population"].as_u64().unwrap();
        let toggled = u64::from(kind == "ripple");
        assert_eq!(population("clip.gif --generations 0") + toggled, population(&format!("{ASH} --generations 4000")));
    }
}

#[test]
fn ripples_tell_what_one_cell_made_and_destroyed() {
    let folder = tempfile::tempdir().unwrap();
    let folder = folder.path();
    let counts = |report: &Value, key: &str| -> Vec<(String, u64)> {
        let kind = |kind: &Value| (kind["name"].as_str().unwrap().into(), kind["count"].as_u64().unwrap());
        report[key].as_array().unwrap().iter().map(kind).collect()
    };
    fs::write(folder.join("block.rle"), "#CXRLE Pos=0,0\nx = 3, y = 3\n2o$2o!").unwrap();
    let report = json(folder, "ripples block.rle --generations 0 --toggle 9,9");
    assert!(counts(&report, "made").is_empty() && counts(&report, "destroyed").is_empty());

    // The toggle turns a T-tetromino, which ends as four blinkers, into the R-pentomino.
    fs::write(folder.join("almost.rle"), "#CXRLE Pos=0,0\nx = 3, y = 3\nbo$2o$bo!").unwrap();
    let report = json(folder, "ripples almost.rle --generations 0 --toggle 2,0");
    assert_eq!(report["lasted"], 1103);
    assert!(
        counts(&report, "made").contains(&("glider".into(), 6))
            && counts(&report, "made").contains(&("block".into(), 8))
    );
    assert_eq!(counts(&report, "destroyed"), [("blinker".into(), 4)]);
}
