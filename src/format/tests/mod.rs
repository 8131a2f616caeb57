//! Files as people have them, files that must be refused, and round trips.

mod conversions;
mod habits;
mod posted;
mod states;

use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::*;
use crate::engine::pattern::Description;
use crate::engine::{Board, Cells, Point, Rect, Soup};
use crate::testing::{GLIDER, cells, cells_of, pattern, seeded};

fn read(bytes: &[u8]) -> Result<Pattern> {
    Pattern::read(bytes, &Config::default().with_max_memory(50 << 20), &Control::new())
}

fn gzip(bytes: &[u8]) -> Vec<u8> {
    let mut encoder = GzEncoder::new(Vec::new(), Compression::default());
    encoder.write_all(bytes).unwrap();
    encoder.finish().unwrap()
}

const GLIDERS: [&str; 24] = [
    "#N Glider\nx = 3, y = 3, rule = B3/S23\nbo$2bo$3o!\n",
    "bo$2bo$3o!",
    "bo$2bo$3o",
    "x=3,y=3\nb o $ 2\nb o$\n\n3o\n!",
    "x = 99, y = 1, rule = 23/3\nbob$2bo$3o! and then some text\nmore text",
    "Bob's glider!\n\nfound in 1970\nx = 3, y = 3, rule = Life\nbo$2bo$3o!",
    "Bob\nbo$2bo$3o!\nIsn't it nice?",
    "2024\nbo$2bo$\n3o!",
    "[code]x = 3, y = 3, rule = B3/S23\nbo$2bo$3o![/code]",
    "Look:\n[code]\nx = 3, y = 3\nbo$2bo$3o\n[/code]",
    "> x = 3, y = 3\n> bo$2bo$3o!",
    "“x = 3, y = 3, rule = B3/S23\nbo$2bo$3o!”",
    "```\nbo$2bo$3o!\n```",
    "x = 3, y = 3, rule = B3/S23 bo$2bo$3o!",
    "x = 3, y = 3, rule = B3/S23\n.A$2.A$3A!",
    "x = 3, y = 3, rule = LifeHistory\nBAD$2BC$AEA!",
    "x = 3, y = 3, rule = LifeSuper\n.G$H.pA$AOW!",
    "!Name: Glider\n!\n.O.\n..O\nOOO\n",
    "!\n\n.*\n..*\n***",
    "My glider\n\n  .O\n  ..O  \n  OOO\n\n",
    "#Life 1.05\n#D two blocks\n#N\n#P 1 0\n*\n.*\n\n#P 0 2\n***\n",
    "#Life 1.06\n1 0\n2 1\n0 2\n1 2\n2 2\n",
    "[M2] (golly 2.0)\n#R B3/S23\n$$$$$$$.*$\n..*$***$\n4 0 1 0 2\n",
    "xq4_456",
];

#[test]
fn every_way_of_saving_a_glider_gives_the_same_cells() {
    let expected = Cells::from_iter([(1, 0), (2, 1), (0, 2), (1, 2), (2, 2)].map(|(x, y)| Point::new(x, y)));
    for text in GLIDERS {
        let utf16 = |bom: &str, order: fn(u16) -> [u8; 2]| {
            format!("{bom}{text}").encode_utf16().flat_map(order).collect::<Vec<u8>>()
        };
        let variants = [
            text.into(),
            text.replace('\n', "\r\n").into_bytes(),
            text.replace('\n', "\r").into_bytes(),
            format!("\u{feff}\n\n{text}").into_bytes(),
            format!("\"{text}\"").into_bytes(),
            [b"#C caf\xe9\n", text.as_bytes()].concat(),
            utf16("\u{feff}", u16::to_le_bytes),
            utf16("\u{feff}", u16::to_be_bytes),
            gzip(text.as_bytes()),
        ];
        let keeps_case = text.contains("LifeSuper") || text.starts_with("Bob\n");
        for bytes in variants.into_iter().chain((!keeps_case).then(|| text.to_uppercase().into_bytes())) {
            let shown = String::from_utf8_lossy(&bytes);
            let found = read(&bytes).unwrap_or_else(|error| panic!("{shown:?}: {error}"));
            let live = found.clone().with_rule(found.rule.without_markings());
            assert!(cells_of(&live) == expected && live.rule.is_conway(), "{shown:?}");
        }
    }
}

#[test]
fn positions_generations_and_boards_are_read() {
    let glider_at = |x, y| Some(Rect::at(Point::new(x, y), 3, 3));
    let read = |top: &str| pattern(&format!("{top}\n{GLIDER}"));
    assert_eq!(read("#CXRLE Pos=-7,1000000000000 Gen=12\nx = 3, y = 3").bounds(), glider_at(-7, 1_000_000_000_000));
    assert_eq!(read("#CXRLE Gen=3,480,106").generation, 3_480_106);
    assert_eq!(read("#P 5 -6").bounds(), glider_at(5, -6));
    assert_eq!(read("#R -22 -57\n#r 23/36").bounds(), glider_at(-22, -57));
    assert_eq!(read("#r 23/36").rule.to_string(), "B36/S23");
    assert_eq!(read("x = 3, y = 3, rule = B3/S23:T30").board, Board::torus(30, 30));
    assert_eq!(read("x = 3, y = 3, rule = b3/s23:p0,9").board, Board::bounded(0, 9));
    for size in ["x = 3, y = 3", "x = 1, y = 1", "x = 99, y = 99"] {
        assert_eq!(read(&format!("{size}, rule = B3/S23:P3,3")).bounds(), glider_at(-1, -1), "{size}");
    }
    assert!(cells("[M2]\n$$$$*$\n") == Cells::from_iter([Point::new(-4, 1)]));
}

#[test]
fn words_are_kept() {
    let found = read("#N Garçon\n#O Someone\n#C said \"hi\"\n#Note\nx = 1, y = 1\no!\n#C below".as_bytes())
        .unwrap()
        .description;
    assert_eq!((found.name.as_deref(), found.author.as_deref()), (Some("Garçon"), Some("Someone")));
    assert_eq!(found.comments, ["said \"hi\"", "Note", "below"]);
}

#[test]
fn text_after_the_cells_is_a_comment() {
    let text =
        "[code]\n#C above\nx = 3, y = 1\n3o! It says \"hi\"\n\n   +--+\n> 'quoted'\n#C tagged\n#Cool\n\n[/code]\n\x1a";
    let expected = ["above", "It says \"hi\"", "", "   +--+", "> 'quoted'", "tagged", "#Cool"];
    for text in [text.to_owned(), text.replace('\n', "\r\n")] {
        let mut found = pattern(&text);
        for format in [Format::Rle, Format::Plaintext, Format::Macrocell, Format::Rle] {
            assert_eq!(found.comments(), expected, "before {format:?}");
            let mut bytes = Vec::new();
            found.write(format, &mut bytes, &Config::default(), &Control::new()).unwrap();
            found = read(&bytes).unwrap();
        }
    }
    assert!(pattern("\"3o!\"\n\n\0\0").comments().is_empty());
}

#[test]
fn what_is_no_pattern_or_too_large_is_refused_with_its_cause() {
    let cases = [
        ("", "no pattern"),
        ("#C only a comment", "no pattern"),
        ("Dear Bob,\nthe book is good!\n", "line 1: this is not"),
        ("Boo!", "this is not"),
        ("bob", "this is not"),
        ("Well\n...", "this is not"),
        ("x = 5 is the answer", "this is not"),
        ("x = 3, y = 3\nbo$\n2b?$3o!", "line 3: unexpected '?'"),
        ("x = 3, y = 3\nbo$2bo$3", "cut short"),
        (".O.\n..O\nO?O", "line 3: unexpected '?'"),
        ("x = 3, y = 3\nAC!", "state 3"),
        ("#C\nx = 1, y = 1, rule = JvN29\no!", "line 2: the rule 'JvN29' is among"),
        ("x = 1, y = 1, rule = /2/3\nA$\nC!", "line 3: a cell in state 3"),
        ("x = 1, y = 1, rule = B3/S23:K4*,3*\no!", "only one"),
        ("x = 1, y = 1, rule = B3/S23:C4,0\no!", "infinite side"),
        ("x = 1, y = 1\n999999999999o!", "memory budget"),
        ("x = 1, y = 1\n99999999999999999999999o!", "run count"),
        ("x = 1, y = 1\n2000000000000000000$2000000000000000000$o!", "coordinate limit"),
        ("#CXRLE Pos=9223372036854775807,0\nx = 1, y = 1\no!", "coordinate limit"),
        ("#CXRLE Pos=1152921504606846975,0\nx = 1, y = 1\n2o!", "coordinate limit"),
        ("#Life 1.06\n0 99999999999999999999", "line 2: the pattern reaches"),
        ("[M2]\n*$\n4 1 0 0 3\n", "line 3: node 3 is used before"),
        ("[M2]\n*$\n5 1 0 0 0\n", "level 3"),
        ("x = 1, y = 1, rule = Life--\no!", "there is no rule 'Life--'"),
        ("#MCell 4.00\n#GAME Wireworld\n#L TH6C", "line 2: this MCell file is for the game 'Wireworld'"),
        ("#MCell 4.00\n#RULE 23/3\n#GAME Vote for Life\n#L 3A", "the game 'Vote for Life'"),
        ("#MCell 4.00\n#GAME Generations\n#L 3A", "needs a #RULE"),
        ("xs5_33", "claims 5 cells"),
        ("#MCell 2.0\n#GAME Margolus\n#RULE MS,D0\n#L 3A", "the game 'Margolus'"),
    ];
    for (text, cause) in cases {
        let error = read(text.as_bytes()).err().unwrap_or_else(|| panic!("{text:?} was accepted")).to_string();
        assert!(error.contains(cause), "{text:?}: {error}");
    }
}

#[test]
fn comments_past_their_limit_are_refused_whatever_the_budget() {
    let error = Pattern::from_str(&format!("#C {}\n{GLIDER}", "a".repeat(17 << 20))).unwrap_err();
    assert_eq!(error.to_string(), "line 1: the comments are longer than 16 MiB");
}

#[test]
fn a_gzip_bomb_is_refused() {
    let bomb = [gzip(b"x = 1, y = 1\n"), gzip(&vec![b'b'; 1 << 20]).repeat(5000)].concat();
    assert!(read(&bomb).unwrap_err().to_string().contains("expands more than"));
}

#[test]
fn a_line_longer_than_a_piece_is_one_row() {
    let row = "..O".repeat(700_000);
    let found = Pattern::from_str(&format!("{row}\nO")).unwrap();
    assert_eq!(found.bounds(), Some(Rect::at(Point::default(), 2_100_000, 2)));
}

#[test]
fn a_failed_save_leaves_the_old_file() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("wide.cells");
    std::fs::write(&path, "old").unwrap();
    assert!(pattern("o999999$999999bo!").save(&path, &Config::default(), &Control::new()).is_err());
    assert_eq!(std::fs::read_to_string(&path).unwrap(), "old");
    assert_eq!(std::fs::read_dir(folder.path()).unwrap().count(), 1);
}

proptest! {
    #![proptest_config(seeded(4000, RngSeed::Fixed(3)))]

    #[test]
    fn no_damaged_file_panics(
        text in prop::sample::select(&GLIDERS[..]),
        splices in prop::collection::vec((any::<usize>(), 0usize..4, "[0-9]{0,22}|[-bo$!#.*\n =,:/xypABCFGNPRT\\[\"é]{0,4}|\\PC"), 1..5),
    ) {
        let mut bytes = text.as_bytes().to_vec();
        for (at, removed, inserted) in splices {
            let at = at % (bytes.len() + 1);
            bytes.splice(at..(at + removed).min(bytes.len()), inserted.bytes());
        }
        match read(&bytes) {
            Ok(found) => prop_assert!(found.bounds().is_none_or(|bounds| Rect::WORLD.covers(bounds))),
            Err(error) => prop_assert!(!error.to_string().is_empty()),
        }
    }
}

proptest! {
    #![proptest_config(seeded(100, RngSeed::Fixed(4)))]

    #[test]
    fn every_writer_round_trips(
        (width, height, seed, density) in (1u32..200, 1u32..150, any::<u64>(), prop::sample::select(vec![0.0, 0.002, 0.5, 0.99, 1.0])),
        (far, generation, torus) in (any::<i32>(), any::<u128>(), any::<bool>()),
        rule in prop::sample::select(vec!["B3/S23", "B2-a/S12", "B2/S34H", "B03/S23"]),
        words in prop::collection::vec("[!-~é]{1,9}|x = 1, y = 1|CXRLE Gen=4|Name: no|\\[/code\\]|3o!", 3),
    ) {
        let shift = if torus { 0 } else { i64::from(far) << 20 };
        let cells = cells_of(&Soup::new(width, height, seed).with_density(density).into()).shifted(shift + 1, -shift);
        let description = Description { name: Some(words[0].clone()), author: Some(words[1].clone()), comments: words.clone(), ..Description::default() };
        let board = if torus { Board::torus(300, 0) } else { Board::INFINITE };
        let original = Pattern { rule: rule.parse().unwrap(), board, generation, description, ..cells.clone().into() };
        let folder = tempfile::tempdir().unwrap();
        for name in ["a.rle", "a.CELLS", "a.mc", "a.mc.gz"] {
            let (path, config, control) = (folder.path().join(name), Config::default(), Control::new());
            original.save(&path, &config, &control).unwrap();
            let copy = Pattern::open(&path, &config, &control).unwrap().without_notice();
            prop_assert!(cells_of(&copy) == cells, "{name}");
            prop_assert_eq!((copy.rule, copy.board, copy.generation, &copy.description), (original.rule, board, generation, &original.description));
        }
        let decoded = apgcode::decode(&format!("xp1_{}", apgcode::spelling(cells.points().collect::<Vec<_>>().into_iter().map(|cell| (cell, 1)), Default::default()))).unwrap();
        let corner = cells.bounds().unwrap_or_default().corner();
        prop_assert!(decoded.shifted(corner.x, corner.y) == cells);
    }
}

#[test]
fn line_breaks_in_a_name_stay_comments() {
    let mut original = pattern(GLIDER);
    original.description.name = Some("a\nx = 1, y = 1, rule = B2/S\r9o!".into());
    for format in [Format::Rle, Format::Plaintext, Format::Macrocell] {
        let mut bytes = Vec::new();
        original.write(format, &mut bytes, &Config::default(), &Control::new()).unwrap();
        let copy = read(&bytes).unwrap();
        assert!(cells_of(&copy) == cells(GLIDER) && copy.rule.is_conway());
        assert_eq!(copy.comments(), ["x = 1, y = 1, rule = B2/S", "9o!"]);
    }
}
