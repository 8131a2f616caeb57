//! Cell-for-cell agreement with Golly's `bgolly`, which also has to read what we write.

use std::path::Path;
use std::process::Command;

use crate::{lifescope, stdout};

/// The cells of an RLE file, without their position: `bgolly` does not write that.
fn body(path: &Path) -> String {
    let text = std::fs::read_to_string(path).unwrap();
    text.lines()
        .filter(|line| !line.starts_with('#') && !line.starts_with("x ="))
        .flat_map(str::chars)
        .take_while(|&c| c != '!')
        .collect()
}

#[track_caller]
fn check(source: &str, start_file: &str, generations: u64, engines: &[&str]) {
    check_with(
        if start_file.contains(".mc") { "HashLife" } else { "QuickLife" },
        source,
        start_file,
        generations,
        engines,
    );
}

#[track_caller]
fn check_with(algorithm: &str, source: &str, start_file: &str, generations: u64, engines: &[&str]) {
    let folder = tempfile::tempdir().unwrap();
    let folder = folder.path();
    stdout(lifescope(folder, &format!("run {source} --generations 0 --output {start_file}")));
    // bgolly would write a far-flung pattern's RLE row by empty row.
    let result = if generations > 10_000 { "golly.mc" } else { "golly.rle" };
    // bgolly's HashLife is quick only for powers of two.
    let legs =
        if generations > 10_000 { (0..64).map(|bit| generations & 1 << bit).collect() } else { vec![generations] };
    let (mut input, mut reached) = (start_file, 0);
    for leg in legs.into_iter().filter(|&leg| leg != 0) {
        reached += leg;
        let arguments = format!("-s /usr/share/golly/Rules/ -q -q -m {reached} -i {leg} -o {result} {input}");
        stdout(
            Command::new("bgolly")
                .args(["-a", algorithm])
                .args(arguments.split(' '))
                .current_dir(folder)
                .output()
                .expect("bgolly is installed"),
        );
        input = result;
    }
    if result != "golly.rle" {
        stdout(lifescope(folder, "run golly.mc --generations 0 --output golly.rle"));
    }
    for engine in engines {
        stdout(lifescope(
            folder,
            &format!("run {start_file} --generations {generations} --engine {engine} --output ours.rle"),
        ));
        assert!(body(&folder.join("ours.rle")) == body(&folder.join("golly.rle")), "{source} on {engine}");
    }
}

const BOTH: &[&str] = &["tiles", "hashlife"];

#[test]
fn soups_agree_on_all_boards_and_in_all_formats() {
    for board in ["infinite", "torus:301x200", "bounded:301x200", "torus:0x200"] {
        check(&format!("--soup 301x200 --seed 1 --board {board}"), "start.rle", 501, BOTH);
    }
    for file in ["start.cells", "start.mc", "start.rle.gz"] {
        check("--soup 90x70 --seed 2", file, 50, &["auto"]);
    }
}

#[test]
fn rules_of_every_family_agree() {
    for rule in [
        "B36/S23",
        "B3678/S34678",
        "B2/S34H",
        "B13/S012V",
        "B013568/S01",
        "B0123478/S01234678",
        "B0124-k/S1c25",
        "B012/S3H",
    ] {
        for board in ["infinite", "torus:70x66", "bounded:70x66"] {
            check(&format!("--soup 60x60 --seed 3 --rule {rule} --board {board}"), "start.rle", 37, BOTH);
        }
    }
}

#[test]
fn every_hensel_letter_agrees() {
    let letters = ["ce", "aceikn", "aceijknqry", "aceijknqrtwyz"];
    for letter in letters[3].chars() {
        let counts = (1..8usize).filter(|count| letters[(*count).min(8 - count) - 1].contains(letter));
        let half: String = counts.map(|count| format!("{count}{letter}")).collect();
        check(&format!("--soup 99x99 --seed 4 --rule B{half}/S{half}"), "start.rle", 1, BOTH);
    }
}

#[test]
fn distant_generations_agree() {
    check("--soup 48x48 --seed 5", "start.mc", 1_000_000, &["tiles", "hashlife", "auto"]);
    check("--preset acorn", "start.mc", 1_000_000_000, &["hashlife", "auto"]);
}

#[test]
fn rules_with_states_ranges_and_maps_agree() {
    for (algorithm, rules) in [
        ("Generations", &["/2/3", "345/2/4", "2/13/40", "12/2/5H", "12/13/4V", "2ak3/2-a3i/6"][..]),
        ("Larger than Life", &["Bosco", "R3,C5,M0,S4..12,B6..9,NN", "R4,C0,M1,S20..40,B22..31,NC", "Bugsmovie"]),
        ("RuleLoader", &["LifeHistory", "WireWorld", "Codd", "Langtons-Ant", "Sand-Margolus-emulated"]),
        ("QuickLife", &["W110", "MAPHmlpAg", "MAPFgFoF2gXgH5oF4B+gH4B6A", "MAPnmlpAg"]),
    ] {
        for (rule, board) in
            rules.iter().flat_map(|rule| ["infinite", "torus:70x66", "bounded:70x66"].map(|board| (rule, board)))
        {
            check_with(
                algorithm,
                &format!("--soup 60x60 --seed 3 --rule {rule} --board {board}"),
                "start.rle",
                23,
                &["auto"],
            );
        }
    }
    check_with("Generations", "--soup 60x60 --seed 3 --rule 345/2/4", "start.mc", 23, &["auto"]);
}

#[test]
fn twisted_and_shifted_boards_agree() {
    for board in ["T70+5,66", "T70,66-9", "K70*,66", "K70,66*", "K70*+1,66", "K70,66*+1", "C70,66", "S67"] {
        check(&format!("--soup 66x66 --seed 6 --rule B34/S34:{board}"), "start.rle", 41, &["auto"]);
    }
}
