//! What people in other rules really post. The files are in `tests/inputs`.

use std::io::Cursor;
use std::path::Path;

use image::{ImageFormat, Rgba, RgbaImage};

use super::read;
use crate::engine::{Config, Control, Pattern, Point};
use crate::format::ReadOptions;
use crate::format::read_options::PictureOptions;
use crate::testing::{GLIDER, cells, cells_of, pattern, start};

fn open(name: &str) -> Result<Pattern, String> {
    Pattern::from_file(Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/inputs").join(name))
        .map_err(|error| error.to_string())
}

/// The states of each row within the bounds, so many generations on.
fn rows_after(pattern: &Pattern, generations: u128) -> String {
    let mut universe = start(pattern, &Config::default());
    universe.step(generations).unwrap();
    let bounds = universe.bounds().unwrap_or_default();
    let row =
        |y: i64| (bounds.left..bounds.right).map(|x| universe.state(Point::new(x, y)).to_string()).collect::<String>();
    (bounds.top..bounds.bottom).map(row).collect::<Vec<_>>().join(" ")
}

#[test]
fn each_input_runs_as_in_golly() {
    for (name, rule, next) in [
        ("neighbourhood.rle", "R2,C0,S,B1,N+", "00100 00100 11011 00100 00100"),
        ("investigator.rle", "LifeInvestigator", "1 1 1"),
        ("rule-name.rle", "2/2/25", "11 22 11"),
        ("mcell-table.mcl", "WireWorld", "32133333"),
        ("table-first.txt", "Plus", "010 111 010"),
        ("table-name/dot.rle", "n+1", "010 111 010"),
        ("table-remarks/Ind.rle", "Ind", "121"),
        ("table-remarks/Rem.rle", "Rem", "121"),
        ("table-remarks/Short.rle", "Short", "121"),
        ("xlife.lif", "B3/S23", "1 1 1"),
        ("image.png", "B3/S23", "101 011 010"),
    ] {
        let pattern = open(name).unwrap_or_else(|error| panic!("{name}: {error}"));
        assert_eq!((&*pattern.rule.to_string(), &*rows_after(&pattern, 1)), (rule, next), "{name}");
    }
    assert_eq!(open("catagolue-rule.rle").unwrap().rule, "R2,C2,M1,S7..10,B7..8,NM".parse().unwrap());
    assert!(cells_of(&open("catagolue-link.txt").unwrap()) == cells("xq4_153"));
    let rule_alone = open("rules-only.zip").unwrap();
    assert!(rule_alone.bounds().is_none() && rule_alone.rule.own_table().is_some());
    assert!(open("family-message.rle").unwrap_err().contains("triangular rules"));
}

#[test]
fn a_table_is_found_in_any_block_of_a_post_and_in_a_folder_above() {
    let table = |name: &str| {
        format!("@RULE {name}\n@TABLE\nn_states:2\nneighborhood:vonNeumann\nsymmetries:rotate4\n0,1,0,0,0,1")
    };
    let dot = |name: &str| format!("#C A dot\nx = 1, y = 1, rule = {name}\no!");
    for post in [
        format!("My rule:\n[code]{}[/code]\nIt makes a plus: nice, no?\n[code]{}[/code]", table("First"), dot("First")),
        format!("{}\n\nAnd a dot, too:\nCode: Select all\n{}", table("Copied"), dot("Copied")),
        format!("```\n{}\n```\nIts rule:\n```\n{}\n```\nHave fun, all!", dot("Second"), table("Second")),
        format!("{}\n\n{}\n{}", table("Other").replace("0,0,0,1", "1,0,0,1"), table("3n+1"), dot("3n+1"))
            .replace('\n', "\r\n"),
    ] {
        let found = pattern(&post);
        assert_eq!(rows_after(&found, 1), "010 111 010", "{post}");
        assert!(found.comments().contains(&"A dot".to_owned()), "{post}");
    }
    let fenced = table("Fenced").replace("@TABLE", "Like this:\n```\nx = 2, y = 1\n2o!\n```\n@TABLE # four ways");
    for post in
        [format!("{fenced}\n{}", dot("Fenced")), format!("[code]{}[/code]\nA dot:\n[code]bo$b![/code]", table("Bare"))]
    {
        assert_eq!(rows_after(&pattern(&post), 1), "010 111 010", "{post}");
    }
    let folder = tempfile::tempdir().unwrap();
    let path = |name: &str| folder.path().join(name);
    ["Rules", "Patterns/Small"].into_iter().for_each(|name| std::fs::create_dir_all(path(name)).unwrap());
    for (name, place) in [("Above", "Patterns/Above.rule"), ("Aside", "Rules/Aside.rule")] {
        std::fs::write(path(place), table(name)).unwrap();
        std::fs::write(path("Patterns/Small/dot.rle"), dot(name)).unwrap();
        assert_eq!(rows_after(&Pattern::from_file(path("Patterns/Small/dot.rle")).unwrap(), 1), "010 111 010");
    }
}

#[test]
fn mcells_games_become_rules_of_ours() {
    let game = |name: &str, rule: &str, cells: &str| {
        read(format!("#MCell 4.20\n#GAME {name}\n#RULE {rule}\n#L {cells}").as_bytes())
    };
    let rule = |name: &str, rule: &str| game(name, rule, "A").unwrap().rule.to_string();
    assert_eq!(rule("Weighted Life", "NW2,NN2,NE2,WW2,ME1,EE2,SW2,SS2,SE2,HI0,RS5,R\n#RULE S7,RB6"), "B3/S23");
    assert_eq!(rule("Life", "23/36\n#RULE 23/36"), "B36/S23");
    assert_eq!(rule("Weighted Life", "HI4,RS3,RS4,RS5,RB2"), "345/2/4");
    // A sum below zero is zero, so the cell south of another survives.
    let sunk = game("Weighted Life", "NW0,NN-3,NE0,WW0,ME0,EE0,SW0,SS1,SE0,HI3,RS0", "A$A").unwrap();
    assert_eq!(rows_after(&sunk, 1), "2 1");
    assert_eq!(rule("Rules table", "1,0,0,0,0,0,1,0,0,0,0,0,0,0,0,1,1"), "B3/S23");
    let historical = "1,0,1,0,0,0,1,0,0,0,0,0,0,2,2,1,1,2,2,2,2,2,0,2,2,2,1,2,2,2,2,2";
    assert_eq!(rule("Rules table", historical), "LifeHistory");
    assert_eq!(rows_after(&game("Rules table", &format!("{historical},0,8"), "ACEH").unwrap(), 0), "1534");
    // Each state moves on by one, and the cell itself counts towards the two that state 1 needs to stay.
    let cycling = game("Rules table", "2,1,0,0,0,0,0,0,0,0,0,0,0,2,2,1,2,2,2,2,2,2,2,3,3,3", "AA.A.B").unwrap();
    assert_eq!(rows_after(&cycling, 1), "110203");
    assert!(game("Rules table", "1,0,0,x", "A").unwrap_err().to_string().contains("'x'"));
}

#[test]
fn only_xlife_moves_a_list_of_cells() {
    let corner = |text: &str| pattern(text).bounds().unwrap().corner();
    assert_eq!(corner("#R 5 7\n1 1\n2 1"), Point::new(6, 8));
    assert_eq!(corner("#Life 1.06\n#R 5 7\n1 1\n2 1"), Point::new(1, 1));
}

#[test]
fn an_address_on_catagolue_has_its_rule_and_its_states() {
    for text in [
        "xp2_7/b36s23",
        "https://catagolue.hatsya.com/object/xp2_7/b36s23/?a=b#c",
        "catagolue.appspot.com/object/XP2_7/B36S23",
    ] {
        assert_eq!((pattern(text).rule.to_string(), rows_after(&pattern(text), 0)), ("B36/S23".into(), "1 1 1".into()));
    }
    assert_eq!(rows_after(&pattern("xq1_1_6_2/g4b2s345"), 0), "1 2 3");
    assert!(read(b"xq1_1_6_2").unwrap_err().to_string().contains("add its own rule"));
}

#[test]
fn a_picture_has_a_threshold_and_a_width_in_every_format() {
    let glider = cells(GLIDER);
    let picture = RgbaImage::from_fn(48, 48, |x, y| match (x / 16, y / 16) {
        (x, y) if glider.contains(Point::new(x.into(), y.into())) => Rgba([10, 10, 60, 255]),
        (0, 0) => Rgba([170, 170, 170, 255]),
        _ => Rgba([255; 4]),
    });
    for format in [ImageFormat::Png, ImageFormat::Gif, ImageFormat::Bmp, ImageFormat::Jpeg] {
        let mut file = Cursor::new(Vec::new());
        image::DynamicImage::from(picture.clone()).into_rgb8().write_to(&mut file, format).unwrap();
        let with = |threshold: u8, width: Option<u32>| {
            let options = ReadOptions { picture: PictureOptions { threshold, width }, ..ReadOptions::default() };
            options.read(&file.get_ref()[..], &Config::default(), &Control::new())
        };
        assert_eq!(rows_after(&with(128, Some(3)).unwrap(), 0), "010 001 111", "{format:?}");
        assert_eq!(rows_after(&with(200, Some(3)).unwrap(), 0), "110 001 111", "{format:?}");
        assert_eq!(cells_of(&with(128, None).unwrap()).population(), 5 * 256, "{format:?}");
        assert!(with(128, Some(99_999)).unwrap_err().to_string().contains("at most 16384"));
        assert!(read(&file.get_ref()[..40]).unwrap_err().to_string().contains("damaged"), "{format:?}");
    }
    let mut file = Cursor::new(Vec::new());
    RgbaImage::from_fn(2, 1, |x, _| Rgba([0, 0, 0, 255 * x as u8])).write_to(&mut file, ImageFormat::Png).unwrap();
    assert_eq!(cells_of(&read(file.get_ref()).unwrap()).population(), 1);
    assert_eq!(pattern("BMW logo\n3o!").name(), Some("BMW logo"));
}
