//! Files with many states, rule tables, odd boards, and archives.

use std::io::{Cursor, Write};

use super::read;
use crate::engine::{Board, Config, Control, Overrides, Pattern, Point, Rect, Soup};
use crate::format::Format;
use crate::format::ReadOptions;
use crate::testing::{cells, cells_of, pattern};

fn table(name: &str, states: u16) -> String {
    format!(
        "@RULE {name}\nSome words: x = 1, y = 1\n@TABLE\nn_states:{states}\nneighborhood:oneDimensional\nsymmetries:reflect\n0,1,0,2\n@COLORS\n2 1 2 3 # dark\n@ICONS\nXPM\n"
    )
}

fn row(pattern: &Pattern) -> Vec<u8> {
    let all = cells_of(pattern);
    all.bounds().unwrap().points().map(|cell| all.state(cell)).collect()
}

#[test]
fn every_state_rule_and_board_survives_every_writer() {
    let (config, control) = (Config::default(), Control::new());
    let boards = [
        "infinite",
        "torus:99+5x80",
        "torus:99x80-7",
        "klein:99x80+1",
        "klein-across:99x80",
        "cross:99x80",
        "sphere:99x99",
    ];
    let rules = ["/2/256", "LifeSuper", "R2,C9,S2,5-6,B3,NC", "WireWorld", &table("Written", 30), "W30", "B2o/S2mH"];
    for (rule, board) in rules.into_iter().zip(boards) {
        let (rule, board): (crate::Rule, Board) = (rule.parse().unwrap(), board.parse().unwrap());
        let state = |cell: Point, _| 1 + (cell.x / 3 * 5 + cell.y * 17).rem_euclid(i64::from(rule.states()) - 1) as u8;
        let original = Pattern { rule, board, ..cells_of(&Soup::new(90, 70, 1).into()).recoloured(state).into() };
        for format in [Format::Rle, Format::Macrocell] {
            let mut bytes = Vec::new();
            original.write(format, &mut bytes, &config, &control).unwrap();
            assert_eq!(String::from_utf8_lossy(&bytes).contains("@TABLE"), rule.to_string() == "Written");
            let copy = Pattern::read(&bytes[..], &config, &control).unwrap();
            assert!(cells_of(&copy) == cells_of(&original), "{rule} as {format:?}");
            assert_eq!((copy.rule, copy.board, copy.description.notice), (rule, board, None));
        }
        assert_eq!(original.write(Format::Plaintext, Vec::new(), &config, &control).is_ok(), rule.states() == 2);
    }
}

#[test]
fn markings_are_kept() {
    for text in ["x = 3, y = 1, rule = LifeHistory\nABC!", "[M2]\n#R LifeHistory\n1 1 2 0 0\n1 3 0 0 0\n2 1 2 0 0\n"] {
        let found = pattern(text);
        assert_eq!(
            (found.rule.to_string(), row(&found), found.description.notice),
            ("LifeHistory".into(), vec![1, 2, 3], None)
        );
    }
}

#[test]
fn a_table_is_found_after_the_pattern_beside_it_or_in_a_folder() {
    let (folder, control) = (tempfile::tempdir().unwrap(), Control::new());
    let (path, text) = (folder.path().join("a.rle"), "x = 2, y = 1, rule = Sought\nAB!\n");
    std::fs::write(&path, text).unwrap();
    let error = Pattern::open(&path, &Config::default(), &control).unwrap_err().to_string();
    assert!(error.contains("Sought.rule") && error.contains(folder.path().to_str().unwrap()), "{error}");

    std::fs::write(folder.path().join("sought.rule"), format!("\u{feff}{}", table("Sought", 4).replace('\n', "\r\n")))
        .unwrap();
    assert_eq!(Pattern::open(&path, &Config::default(), &control).unwrap().rule.states(), 4);
    let after = pattern(&format!("{text}\n{}", table("Sought", 3)));
    assert_eq!((after.rule.states(), after.rule.colours().unwrap()[2], after.description.notice), (3, [1, 2, 3], None));
    let elsewhere =
        ReadOptions::default().with_rule_folder(folder.path()).read(text.as_bytes(), &Config::default(), &control);
    assert_eq!(elsewhere.unwrap().rule.states(), 4);
    assert_eq!(pattern(&table("Alone", 5)).rule.states(), 5);
}

#[test]
fn the_players_table_goes_before_a_built_in_name_and_stays_itself_when_saved() {
    let (folder, config, control) = (tempfile::tempdir().unwrap(), Config::default(), Control::new());
    let open = |rule: &str| {
        std::fs::write(folder.path().join("a.rle"), format!("x = 2, y = 1, rule = {rule}\nAB!")).unwrap();
        Pattern::open(&folder.path().join("a.rle"), &config, &control).unwrap()
    };
    let icons = "@RULE HighLife\n@ICONS\nXPM".to_owned();
    let files =
        [("Maze", table("Maze", 3)), ("Other", table("Life", 4)), ("Life", table("Life", 5)), ("HighLife", icons)];
    for (name, text) in files {
        std::fs::write(folder.path().join(format!("{name}.rule")), text).unwrap();
    }
    assert_eq!(["Life", "HighLife"].map(|name| open(name).rule.to_string()), ["B3/S23", "B36/S23"]);
    let zipped =
        read(&zip(&[("a.rle", "x = 2, y = 1, rule = Seeds\nAB!"), ("Seeds.rule", &table("Seeds", 6))])).unwrap();
    let after = |name: &str| pattern(&format!("x = 2, y = 1, rule = {name}\nAB!\n{}", table(name, 9)));
    for (found, states) in
        [(open("Maze"), 3), (open("Other"), 4), (zipped, 6), (after("Life"), 9), (after("LifeHistory"), 9)]
    {
        assert_eq!((found.rule.states(), row(&found)), (states, vec![1, 2]));
        for format in [Format::Rle, Format::Macrocell] {
            let mut bytes = Vec::new();
            found.write(format, &mut bytes, &config, &control).unwrap();
            let copy = read(&bytes).unwrap();
            assert_eq!((copy.rule, row(&copy)), (found.rule, vec![1, 2]), "{format:?}");
        }
    }
    assert_eq!(open("Other").rule.to_string(), "Other");
}

#[test]
fn a_bad_or_huge_table_is_refused_with_its_line() {
    let start = "@RULE Bad\n@TABLE\nn_states:200\nneighborhood:Moore\nsymmetries:permute\n";
    let many = (0..200).map(|state| state.to_string()).collect::<Vec<_>>().join(",");
    for (text, cause) in [
        (format!("{start}0,1,2\n"), "line 6 of the rule file: a transition needs 10"),
        (
            format!("{start}0,{{1,2}},0,0,0,0,0,0,0,1\n"),
            "line 6 of the rule file: a transition can have no set in braces",
        ),
        (format!("{start}0,1=2,0,0,0,0,0,0,0,1\n"), "'1=2' is neither"),
        (format!("{start}0,1,2,3,4,5,6,7,q,1\n"), "'q' is neither"),
        (format!("{start}var a={{1,2}}\n0,0,0,0,0,0,0,0,0,a\n"), "also an input"),
        (format!("{start}var a={{{many}}}\nvar b={{a}}\nvar c={{a}}\na,a,b,b,c,c,0,0,0,1\n"), "too large"),
        (format!("{start}{}", "0,1,2,3,4,5,6,7,8,1\n".repeat(100)), "too large"),
        ("@RULE Bad\n@TABLE\nn_states:257\n".into(), "2 to 256"),
        ("@RULE Bad\n@TREE\nnum_states=2\nnum_neighbors=4\n1 0 1\n2 0 5\n".into(), "5 cannot be under"),
        ("@RULE Bad\n@TREE\nnum_states=2\nnum_neighbors=4\n1 0 1\n".into(), "without a root"),
        (table("../Bad", 3), "a name of letters"),
    ] {
        let error = read(text.as_bytes()).unwrap_err().to_string();
        assert!(error.contains(cause), "{cause}: {error}");
    }
}

#[test]
fn what_does_not_fit_on_its_board_is_cut_off_with_a_notice() {
    let found = pattern("x = 9, y = 2, rule = B3/S23:P4,3\n9o$bo!");
    assert!(
        cells_of(&found) == cells("4o$bo!").shifted(-2, -1) && found.description.notice.unwrap().contains("cut off")
    );
}

#[test]
fn overrides_replace_the_files_own_before_its_cells_are_judged_or_clipped() {
    let read = |header: &str, body: &str, rule: &str, board: &str| {
        let (text, overrides) =
            (format!("x = 3, y = 1{header}\n{body}"), Overrides { rule: rule.parse().ok(), board: board.parse().ok() });
        ReadOptions { overrides, ..Default::default() }.read(text.as_bytes(), &Config::default(), &Control::new())
    };
    for (header, body, rule, board, states, notice) in [
        ("", "ABC!", "WireWorld", "", &[1, 2, 3][..], ""),
        ("", "AB!", "WireWorld", "", &[1, 2], ""),
        ("", "OBO!", "WireWorld", "", &[1, 0, 1], ""),
        (", rule = B3/S23", "XBX!", "/2/3", "", &[1, 0, 1], ""),
        (", rule = Nope", "OBO!", "B3/S23", "", &[1, 0, 1], ""),
        (", rule = B03/S23History", "ABC!", "", "", &[1, 0, 1], "lacks markings"),
        ("", "ABC!", "/2/3", "", &[1, 2], "has no state 3"),
        (", rule = Nope", "3o!", "B3/S23", "", &[1, 1, 1], ""),
        (", rule = JvN29", "ABA!", "B3/S23", "", &[1, 0, 1], "has no state 2"),
        (", rule = B3/S23/Odd:T9,9", "3o!", "B3/S23", "", &[1, 1, 1], ""),
        (", rule = 345/2/4", "ABC!", "B3/S23", "", &[1], "has no dying cells"),
        (", rule = 345/2/4", "ABC!", "LifeHistory", "", &[1], "has no dying cells"),
        (", rule = 345/2/4", "ABC!", "/2/3", "", &[1, 2, 2], "has only 3 states"),
        (", rule = 345/2/4", "3A!", "B3/S23", "", &[1, 1, 1], ""),
        (", rule = R2,C4,S2,B3", "ABC!", "B3/S23", "", &[1], "has no dying cells"),
        (", rule = LifeHistory", "ABC!", "B3/S23", "", &[1, 0, 1], "lacks markings"),
        (", rule = B3/S23:P2,2", "3o!", "", "infinite", &[1, 1, 1], ""),
        (", rule = B3/S23:Q7", "3o!", "", "torus:9x9", &[1, 1, 1], ""),
    ] {
        let found = read(header, body, rule, board).unwrap_or_else(|error| panic!("{header} {body}: {error}"));
        let told = found.description.notice.clone().unwrap_or_default();
        assert_eq!(row(&found), states, "{header} {body} under {rule}");
        assert!(told.contains(notice) && told.is_empty() == notice.is_empty(), "{header} {body}: {told}");
    }
    assert_eq!(read(", rule = JvN29:T9,8", "3o!", "Life", "").unwrap().board, Board::torus(9, 8));
    let [own, freed] = ["", "infinite"].map(|board| read(", rule = Life:T20,20", "3o!", "", board).unwrap().bounds());
    assert_eq!(own, freed);
    for (game, states) in [("Life", [1, 1, 1]), ("Wireworld", [1, 2, 3])] {
        let (text, rule) = (format!("#MCell 4\n#GAME {game}\n#L ABC"), "WireWorld".parse().unwrap());
        let found = ReadOptions::default().with_rule(rule).read(text.as_bytes(), &Config::default(), &Control::new());
        assert_eq!(row(&found.unwrap()), states, "{game}");
    }
    for (header, rule, board) in
        [(", rule = Life:Q7", "Life", ""), (", rule = Nope", "", "infinite"), ("", "", "torus:2x2")]
    {
        assert!(read(header, "3o!", rule, board).is_err(), "{header}");
    }
}

#[test]
fn mcell_is_read_with_its_rule_and_board() {
    let found =
        pattern("#MCell 4.00\n#GAME Generations\n#RULE 345/2/40\n#BOARD 10x8\n#WRAP 1\n#D Words\n#L 2A.\n#L aB");
    assert_eq!(
        (row(&found), found.rule.to_string(), found.board),
        (vec![1, 1, 0, 26], "345/2/40".into(), Board::torus(10, 8))
    );
    assert_eq!(
        (found.bounds(), found.comments()),
        (Some(Rect::at(Point::new(-2, 0), 4, 1)), &["Words".to_owned()][..])
    );
}

fn zip(files: &[(&str, &str)]) -> Vec<u8> {
    let mut archive = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, text) in files {
        archive.start_file(*name, zip::write::SimpleFileOptions::default()).unwrap();
        archive.write_all(text.as_bytes()).unwrap();
    }
    archive.finish().unwrap().into_inner()
}

#[test]
fn a_zip_gives_its_first_pattern_under_its_own_rule() {
    let files = [
        ("README", "Hello"),
        ("go.lua", ""),
        ("a/b.rle", "x = 2, y = 1, rule = Zipped\nBA!"),
        ("c.rle", "o$o!"),
        ("Zipped.rule", &table("Zipped", 3)),
    ];
    let found = read(&zip(&files)).unwrap();
    assert_eq!(row(&found), [2, 1]);
    assert!(
        found.description.notice.is_some_and(|notice| notice.contains("only \"a/b.rle\"") && notice.contains("script"))
    );
    let bomb = zip(&[("a.rle", &"b".repeat(70 << 20))]);
    for (bytes, cause) in
        [(&zip(&files[..2])[..], "neither a pattern"), (&zip(&files)[..90], "cannot be read"), (&bomb, "expands")]
    {
        assert!(read(bytes).unwrap_err().to_string().contains(cause), "{cause}");
    }
}
