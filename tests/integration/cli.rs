//! The command line's contract.

use std::fs;

use lifescope::{Config, Control, Point, Universe};
use serde_json::json as value;

use crate::{json, lifescope, stdout};

#[test]
fn run_reports_and_continues_from_its_own_output() {
    let folder = tempfile::tempdir().unwrap();
    let folder = folder.path();
    for name in ["half.rle", "half.cells", "half.mc.gz"] {
        stdout(lifescope(folder, &format!("run --preset acorn --generations 1000 --output {name}")));
        let report = json(folder, &format!("run {name} --generations 4206 --threads 2"));
        assert_eq!([&report["generation"], &report["population"], &report["threads"]], [5206, 633, 2]);
        assert!(
            report["step_seconds"].is_f64()
                && report["load_seconds"].is_f64()
                && report["engine"].is_string()
                && report["kernel"].is_string()
        );
    }
    let moved = stdout(lifescope(folder, "run --preset glider --generations 4000000000000 --output -"));
    assert!(moved.contains("1000000000000 Gen=4000000000000\n#N Glider"), "{moved}");
    assert_eq!(json(folder, "run --soup 20x20 --board bounded:20x20 --cells 50 --generations 0")["population"], 50);
}

#[test]
fn mistakes_exit_with_2_and_failures_with_1() {
    let folder = tempfile::tempdir().unwrap();
    let mut cases = vec![
        ("run --generations 1", 2, "nothing to start from"),
        ("run --soup 9x9 --density 2 --generations 1", 2, "from 0 to 1"),
        ("run --soup 9x8 --symmetry 8-fold --generations 1", 2, "square"),
        ("run --soup 9x9 --rule 345/3/600 --generations 1", 2, "256"),
        ("run --soup 9x9 --generations 1 --output a.doc", 2, ".rle"),
        ("run --preset nothing --generations 1", 2, "acorn"),
        ("run missing.rle --generations 1", 1, "missing.rle"),
        ("run --soup 9999999x9999999 --generations 1", 1, "memory budget"),
        ("run --soup 99x99 --board torus:9x9 --generations 1", 1, "does not fit"),
        ("run --preset glider --generations 9999999999999999999", 1, "coordinate limit"),
    ];
    cases.extend(cfg!(all(feature = "gui", target_os = "linux")).then_some(("--paused", 1, "lifescope run")));
    for (arguments, status, cause) in cases {
        let output = lifescope(folder.path(), arguments);
        let message = String::from_utf8_lossy(&output.stderr);
        assert!(
            output.status.code() == Some(status) && message.contains(cause) && output.stdout.is_empty(),
            "{arguments}: {message}"
        );
    }
}

#[test]
fn control_codes_from_a_file_do_not_reach_the_terminal() {
    let folder = tempfile::tempdir().unwrap();
    let folder = folder.path();
    fs::write(folder.join("a.rle"), "x = 1, y = 1, rule = \x1b[2JOdd\no!").unwrap();
    fs::write(folder.join("a.json"), r#"{"objects": [], "rule": "\u001b[2JOdd"}"#).unwrap();
    for arguments in ["run a.rle -g 0", "census --merge a.json"] {
        let message = String::from_utf8(lifescope(folder, arguments).stderr).unwrap();
        assert!(message.contains(r"\u{1b}[2JOdd") && !message.contains('\x1b'), "{message}");
    }
}

#[test]
fn markings_are_converted_whole_and_objects_go_by_the_live_cells() {
    let folder = tempfile::tempdir().unwrap();
    let folder = folder.path();
    // An R-pentomino, a trail, and in the second file a boundary cell that stays out of its way.
    for (name, far_cell) in [("marked.rle", "D"), ("walled.rle", "F")] {
        let cells = format!("BAC$EA$DA900.{far_cell}!");
        fs::write(folder.join(name), format!("x = 903, y = 3, rule = LifeHistory\n{cells}")).unwrap();
        let converted = stdout(lifescope(folder, &format!("run {name} -g 0 -o -")));
        assert!(converted.ends_with(&format!("rule = LifeHistory\n{cells}\n")), "{converted}");
        let plain = format!("{name} --rule B3/S23");
        let [table, expected] =
            [name, &plain].map(|source| json(folder, &format!("census {source} -g 1200 --landmarks 1")));
        assert_eq!((&table, &table["population"]), (&expected, &value!(116)));
        let at = format!("-g 1200 --at {},{}", table["landmarks"][0]["x"], table["landmarks"][0]["y"]);
        assert_eq!(json(folder, &format!("trace {name} {at}")), json(folder, &format!("trace {plain} {at}")));
    }
    fs::write(folder.join("eaten.rle"), "x = 3, y = 2, rule = LifeHistory\n3A$.F!").unwrap();
    assert_eq!(json(folder, "census eaten.rle")["population"], 0);
}

#[test]
fn every_command_reports_a_random_seed() {
    let folder = tempfile::tempdir().unwrap();
    let (folder, soup) = (folder.path(), "--soup 9x9 --density 0.9 --rule B/S012345678");
    for command in ["identify", "trace --at 0,0 -g 0", "render -o a.png"] {
        let run = |rest: &str| {
            let output = lifescope(folder, &format!("{command} {soup}{rest}"));
            ((output.stdout, fs::read(folder.join("a.png")).ok()), String::from_utf8(output.stderr).unwrap())
        };
        let (result, message) = run("");
        let seed = message.lines().next().unwrap().strip_prefix("lifescope: the soup has the seed ").unwrap();
        assert!(run(&format!(" --seed {seed}")).0 == result, "{command}");
    }
    for command in ["identify", "trace --at 0,0 -g 0", "run -g 0"] {
        assert!(json(folder, &format!("{command} --soup 2x2 --density 1"))["seed"].is_u64(), "{command}");
    }
}

#[test]
fn identify_names_an_object_or_says_that_it_found_no_period() {
    let folder = std::env::temp_dir();
    let glider = json(&folder, "identify xq4_456");
    let facts = ["apgcode", "name", "kind", "period", "dx", "dy"].map(|key| glider[key].clone());
    assert_eq!(value!(facts), value!(["xq4_153", "glider", "spaceship", 4, 1, 1]));
    assert!(stdout(lifescope(&folder, "identify --preset acorn")).starts_with("No period found within 10000"));
}

#[test]
fn census_tables_add_up_in_both_formats() {
    let folder = tempfile::tempdir().unwrap();
    let folder = folder.path();
    let search = |rest: &str| stdout(lifescope(folder, &format!("census --soup 16x16 --seeds {rest}")));
    fs::write(folder.join("a.json"), format!("```json\n{}```", search("0..25 --json --threads 1"))).unwrap();
    fs::write(
        folder.join("b.csv"),
        format!("\u{feff}Soups\n\n{}", search("25..60 --csv")).replace(',', ";").replace('\n', "\r\n"),
    )
    .unwrap();
    let whole = json(folder, "census --soup 16x16 --seeds 0..60");
    assert_eq!(json(folder, "census --merge a.json b.csv")["objects"], whole["objects"]);
    assert!(
        String::from_utf8_lossy(&lifescope(folder, "census --merge a.json a.json").stderr).contains("counted twice")
    );

    let table = search("0..25 --json");
    fs::write(folder.join("titled.json"), format!("Soups {{0..25}}\r\n\r\n{table}\nFrom {{my}} laptop")).unwrap();
    assert_eq!(json(folder, "census --merge titled.json"), json(folder, "census --merge a.json"));
    fs::write(folder.join("two.json"), format!("{table}{}", search("25..30 --json"))).unwrap();
    assert!(
        String::from_utf8_lossy(&lifescope(folder, "census --merge two.json").stderr).contains("more than one table")
    );

    let rarest = whole["objects"].as_array().unwrap().last().unwrap();
    let again = json(folder, &format!("census --soup 16x16 --seed {}", rarest["seed"]));
    assert!(again["objects"].as_array().unwrap().iter().any(|row| row["apgcode"] == rarest["apgcode"]));

    fs::write(folder.join("c.csv"), "apgcode,name,count\nxs4_33,=1+1,2\n").unwrap();
    assert!(stdout(lifescope(folder, "census --merge c.csv --csv")).contains("xs4_33,block,2"));
}

#[test]
fn tables_that_do_not_belong_together_are_not_merged() {
    let folder = tempfile::tempdir().unwrap();
    let folder = folder.path();
    for (name, rest) in
        [("settled", "0..3"), ("early", "3..6 -g 10"), ("also-early", "6..9 -g 10"), ("late", "9..12 -g 240")]
    {
        let mut table = json(folder, &format!("census --soup 16x16 --seeds {rest}"));
        fs::write(folder.join(name), table.to_string()).unwrap();
        table.as_object_mut().unwrap().remove("counted");
        fs::write(folder.join(format!("old-{name}")), table.to_string()).unwrap();
        table["options"] = value!("--soup 16x16; echo hello #");
        fs::write(folder.join("command"), table.to_string()).unwrap();
    }
    let whole = json(folder, "census --soup 16x16 --seeds 3..9 -g 10");
    assert_eq!(json(folder, "census --merge early old-also-early --rule Life"), whole);
    for (tables, cause) in [
        ("early late", "counted at generation 240, but the tables before it were counted at generation 10"),
        ("settled late", "were counted when settled"),
        ("old-settled old-early", "were counted when settled"),
        ("old-early old-late", "were counted at generation 10"),
        ("settled --rule B36/S23", "it is for B3/S23, but --rule is B36/S23"),
        ("settled --board torus:20x20", "but --board is torus:20x20"),
        ("command", "make no soup"),
    ] {
        let output = lifescope(folder, &format!("census --merge {tables}"));
        let message = String::from_utf8_lossy(&output.stderr);
        assert!(
            output.status.code() == Some(1) && message.contains(cause) && output.stdout.is_empty(),
            "{tables}: {message}"
        );
    }
}

#[test]
fn landmarks_are_the_rarest_objects_at_their_own_cells() {
    let folder = tempfile::tempdir().unwrap();
    let (folder, soup) = (folder.path(), "--soup 500x500 --seed 2");
    let table = json(folder, &format!("census {soup} --landmarks 150"));
    let landmarks = table["landmarks"].as_array().unwrap();
    assert_eq!(landmarks.len(), 150);
    assert!(landmarks.is_sorted_by_key(|landmark| std::cmp::Reverse(landmark["one_in"].as_u64().unwrap_or(u64::MAX))));

    let rle = stdout(lifescope(folder, &format!("run {soup} -g {} -o -", table["generation"])));
    let board = Universe::new(&rle.parse().unwrap(), &Config::default(), &Control::new()).unwrap();
    let everything = json(folder, &format!("census {soup} --landmarks 10000"));
    for landmark in everything["landmarks"].as_array().unwrap() {
        assert!(board.get(Point::new(landmark["x"].as_i64().unwrap(), landmark["y"].as_i64().unwrap())), "{landmark}");
    }
    let blocks = json(folder, "census xs8_rr -g 0 --landmarks 5")["landmarks"].clone();
    let block = |y| value!({"apgcode": "xs4_33", "name": "block", "one_in": 3, "x": 0, "y": y});
    assert_eq!(blocks, value!([block(0), block(3)]));
}

#[test]
fn render_draws_the_cells_and_loops_an_oscillator() {
    let folder = tempfile::tempdir().unwrap();
    let folder = folder.path();
    stdout(lifescope(folder, "render xq4_456 --view 0,0,3x3 --size 30x30 --colours plain --output glider.png"));
    let mut pixels = vec![0; 30 * 30 * 3];
    let file = std::io::BufReader::new(fs::File::open(folder.join("glider.png")).unwrap());
    png::Decoder::new(file).read_info().unwrap().next_frame(&mut pixels).unwrap();
    let lit: String = (0..9)
        .map(|cell| if pixels[((cell / 3 * 10 + 5) * 30 + cell % 3 * 10 + 5) * 3] > 128 { 'O' } else { '.' })
        .collect();
    assert_eq!(lit, ".O...OOOO");

    stdout(lifescope(folder, "render --preset pentadecathlon --size 120x90 --output loop.gif"));
    let decoder = gif::DecodeOptions::new().read_info(fs::File::open(folder.join("loop.gif")).unwrap()).unwrap();
    assert_eq!((decoder.repeat(), decoder.into_iter().count()), (gif::Repeat::Infinite, 15));
    assert!(stdout(lifescope(folder, "completions bash")).contains("--generations"));
}
