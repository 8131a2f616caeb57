//! What people paste: each is read exactly, or refused with its line and its doubt.

use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;

use super::{gzip, read};
use crate::engine::{Board, Cells, Config, Control, Pattern, Point, Rect, Rule, Soup};
use crate::format::Format;
use crate::testing::{GLIDER, R_PENTOMINO as R, cells, cells_of, seeded, start};

fn at_origin(cells: Cells) -> Cells {
    let corner = cells.bounds().unwrap_or_default().corner();
    cells.shifted(-corner.x, -corner.y)
}

/// In `text`, `%` stands for the R-pentomino and `|` for a line break.
fn parse(text: &str) -> Result<Pattern, String> {
    read(text.replace('%', R).replace('|', "\n").as_bytes()).map_err(|error| error.to_string())
}

#[track_caller]
fn check(texts: &[&str], rle: &str, rule: &str) {
    for text in texts {
        let found = parse(text).unwrap_or_else(|error| panic!("{text:?}: {error}"));
        assert!(at_origin(cells_of(&found)) == cells(rle), "{text:?}");
        assert_eq!((found.rule.to_string().as_str(), found.description.notice), (rule, None), "{text:?}");
    }
}

#[test]
fn grids_are_read_in_any_two_symbols() {
    let gliders = [
        " *|  *|***",
        "Glider|| X|  X|XXX",
        ">  O|>   O|> OOO",
        "     #|      #|    ###",
        " 0|  0|000",
        ".#.|..#|###",
        "#C mine|.#|..#|###",
        "010|001|111",
        "!Name: a|.1.|..1|111",
        ".0.|..0|000",
        "_@_|__@|@@@",
        "-O-|--O|OOO",
        ". O .|. . O|O O O",
        "0 1 0|0 0 1|1 1 1",
        "Glider|------|.O.|..O|OOO",
        "#####|# Glider|#####|.O|..O|OOO",
        "#|.O|..O|OOO",
        ".O|    ..O|    OOO",
        "\u{a0}*|\u{a0}\u{a0}*|***",
    ];
    check(&gliders, GLIDER, "B3/S23");
    check(&["  O|O O| OO", "..#|#.#|.##"], "2bo$obo$b2o!", "B3/S23");
    check(&[".....|#####|.....", "#####"], "5o!", "B3/S23");
    check(&["##|#.#|.#", "Boat|##.|#.#|.#.", "##|# #| #"], "2o$obo$bo!", "B3/S23");
}

#[test]
fn tags_are_told_from_comments() {
    check(&["#Life 1.05|#P-10,-1|***|#P10,-1|***", "#P-10 -1 (left)|***|#p+10 -1|***"], "3o17b3o!", "B3/S23");
    let high_life = [
        "#Life 1.05|#R23/36|.**|**|.*",
        "#rB36/S23|%",
        "#RHighLife|%",
        "#R B36/S23 as in 1994|%",
        "#Rule=b36s23|%",
        "!Rule: B36/S23 (HighLife)|.OO|OO|.O",
        "#R Foo/3|x = 3, y = 3, rule = B36/S23|%",
    ];
    check(&high_life, R, "B36/S23");
    let remarks = [
        "#R Robert found this",
        "#G glider test",
        "#Replicator",
        "#R2D2",
        "#Rs",
        "#P46 gun",
        "#Rule 30 is fun",
        "#Good",
        "#C at x = 5, y = 3 it dies",
    ];
    for remark in remarks {
        check(&[&format!("{remark}|x = 3, y = 3|%"), &format!("{remark}|%")], R, "B3/S23");
        assert_eq!(parse(&format!("{remark}|%")).unwrap().comments().len(), 1);
    }
    assert_eq!(parse("[M2]|#G12|*$").unwrap().generation, 12);
}

#[test]
fn headers_and_joined_lines_are_read() {
    let texts = [
        "#N Seed #C Five cells. x = 3, y = 3, rule = B36/S23 b2o$2o$ bo!",
        "#CXRLE Pos=0,0 x = 3, y = 3, rule = B36/S23 %",
        "#C see x = 9, y = 9 below x = 3, y = 3, rule = B36/S23|%",
        "Look: x = 3, y = 3, rule = HighLife b2o$|2o$bo!",
        "x = 3, y = 3, rule = B36/S23 b2o|$2o$bo!",
        "x = 3, y = 3, rule = B36/S23, color = 1|%",
        "x = 3, y = 3, h = -4, fps = 10, rule = B36/S23 skip=2 %",
        "x = 3, y = 3, rule = B36/S23 (HighLife) %",
        "x = 3, y = 3, rule = B36/S23 by Nathan Thompson|%",
        "x = 3, y = 3, rule = High Life; from 1994|%",
        "rule = B36/S23, y = 3, x = 3|%",
        "x = 9, y = 9, rule = B36/S23|#C again|x = 3, y = 3|%",
        "x = 3, y = 3, rule = B36/S23:T|bpq$2r$bw!",
    ];
    check(&texts, R, "B36/S23");
    let joined = parse("#CXRLE Pos=4,5 Gen=6 #N Seed #C Five cells. x = 3, y = 3 %").unwrap();
    assert_eq!(
        (joined.name(), joined.generation, joined.comments()),
        (Some("Seed"), 6, &["Five cells.".to_owned()][..])
    );
    assert_eq!(joined.bounds().unwrap().corner(), Point::new(4, 5));
    check(&["x = 3, y = 3, rule = B2o/S2m34H|%"], R, "B2o/S2m34H");
    check(&["x = 3, y = 3, rule = 2ak3/3|%"], R, "B3/S2ak3");
    for (suffix, board) in
        [("T8+0,8", Board::torus(8, 8)), ("T8, 9-0 (a torus)", Board::torus(8, 9)), ("P8,", Board::bounded(8, 8))]
    {
        assert_eq!(parse(&format!("x = 3, y = 3, rule = B3/S23:{suffix}|%")).unwrap().board, board);
    }
}

#[test]
fn a_finite_board_places_rle_as_golly_does() {
    for (size, corner) in
        [("x = 0, y = 0", -4), ("x = 3, y = 0", -4), ("x = 9, y = 3", -4), ("x = 3, y = 3", -1), ("x = 1, y = 1", 0)]
    {
        let found = parse(&format!("{size}, rule = B3/S23:P8,8|%")).unwrap();
        assert_eq!(found.bounds(), Some(Rect::at(Point::new(corner, corner), 3, 3)), "{size}");
    }
}

#[test]
fn rules_are_known_by_name() {
    for (name, rule) in [
        ("LeapLife", "B2n3/S23-q"),
        ("drylife", "B37/S23"),
        ("Conway’s Game of Life", "B3/S23"),
        ("3-4 Life", "B34/S34"),
        ("Vote 4/5", "B4678/S35678"),
        ("DayNight", "B3678/S34678"),
    ] {
        check(&[&format!("x = 3, y = 3, rule = {name}|%"), &format!("x = 3, y = 3, rule = {name} %")], R, rule);
    }
    assert_eq!(parse("x = 3, y = 1, rule = History|ABC!").unwrap().rule.to_string(), "LifeHistory");
}

#[test]
fn dblife_is_read_as_golly_reads_it() {
    let found = parse("! \"main\" (cells 8 length 8 width 5 generation 0)|3k2h@!|.OO|OO|.O|4|..3O").unwrap();
    let mut universe = start(&found, &Config::default());
    universe.advance(30, &Control::new()).unwrap();
    assert!(cells_of(&found) == cells("b2o$2o$bo2$2b3o!") && universe.population() == 56);
    check(&["!|O12.10O||.O"], "o12b10o2$bo!", "B3/S23");
}

#[test]
fn what_is_left_out_gets_a_notice() {
    for (text, population, notice) in [
        ("x = 3, y = 3|%|x = 2, y = 2|2o$2o!", 5, "another begins on line 3"),
        ("x = 3, y = 3|b2o$2o$bo|x = 2, y = 2|2o$2o!", 5, "another begins on line 3"),
        ("% 2o$2o!", 5, "another begins on line 1"),
        ("!Name: a|OO|!Name: b|OOO", 2, "another begins on line 3"),
        ("#Life 1.06|0 0|#Life 1.06|1 1", 1, "another begins on line 3"),
        ("[M2]|*$|[M2]|**$", 1, "another begins on line 3"),
        ("xs4_33|xp2_7", 4, "another begins on line 2"),
        ("x = 1, y = 1|!|[[ RLE seed % ]]|[[ PASTE seed 0 0 ]]", 0, "LifeViewer script would paste"),
        ("#C [[ ZOOM 4|#C PASTE 3o! 5 5 ]]|%", 5, "LifeViewer script would paste"),
        ("x = 0, y = 0|!", 0, "no live cells"),
        ("...|...", 0, "no live cells"),
        ("#R Robert|%", 5, "line 1 was taken for a comment"),
        ("x = 3, y = 3, rule = B2/S|x = 3, y = 3, rule = B3/S23|%", 5, "the rule of line 2"),
    ] {
        let found = parse(text).unwrap_or_else(|error| panic!("{text:?}: {error}"));
        assert_eq!(cells_of(&found).population(), population, "{text:?}");
        assert!(found.description.notice.is_some_and(|own| own.contains(notice)), "{text:?}");
    }
    check(&["x = 3, y = 3|%|#C [[ ZOOM 4 ]]|It cost $5. Go!"], R, "B3/S23");
    assert!(read(b"#C caf\xe9\no$o!").unwrap().description.notice.unwrap().contains("not UTF-8"));
}

#[test]
fn a_doubt_is_named_with_its_line() {
    for (text, cause) in [
        ("!Name: zeros|.0.|..0|OOO", "line 2: unexpected '0'"),
        ("XOX|XXO|OOO", "line 1: it is not clear whether 'O' or 'X'"),
        ("0X0|00X|XXX", "line 1: it is not clear whether '0' or 'X'"),
        ("###|.O.|..O", "line 1: unexpected '#'"),
        (".O.|#.#|..O", "line 2: unexpected '#'"),
        ("#C mine|#|.#|##", "line 2: it is not clear whether this #"),
        ("  O|O.O|.OO", "line 1: it is not clear whether the spaces"),
        ("\t*|  *|***", "line 1: spaces are dead cells"),
        (".O?|..O|OOO", "line 1: this looks like cells"),
        (".O. <- its nose|..O|OOO", "line 1: this looks like cells"),
        ("bo$2b?$|3o$o!", "line 1: this looks like cells"),
        ("#C joined bo$|2bo$3o!", "line 1: this looks like cells"),
        ("1 2x|3 4|5 6", "line 1: this looks like cells"),
        ("#P 1 2 3|***", "line 1: this could be a position"),
        ("#R 3/4 of them die|%", "line 1: it is not clear whether 3/4"),
        ("#RB39/S23|%", "line 1: cannot read the rule"),
        ("#CXRLE Pos=0,0 %", "line breaks"),
        ("!CXRLE Pos=0,0 .OO OO .O", "line breaks"),
        ("#N Seed %", "line breaks"),
        ("[M2] (golly) #R B3/S23 $$*$", "line breaks"),
        ("x = 3, y = 3, rule = B3/S23%", "line breaks"),
        ("x = 3, y = 33o$o$bo!", "line breaks"),
        ("x = 3, y = 3 #C its cells: %", "line breaks"),
        ("x = 3, y = 3, rule = Hihglife|%", "did you mean HighLife?"),
        ("x = 3, y = 3, rule = Life without Deth|%", "did you mean Life without Death?"),
        ("x = 3, y = 3, rule = B3/S23 :Q9|%", "unknown board"),
        ("b\0o\0$\0", "UTF-16"),
        (&format!("#C {}|%", "a".repeat(17 << 20)), "memory budget"),
    ] {
        let shown = &text[..text.len().min(60)];
        let error = parse(text).err().unwrap_or_else(|| panic!("{shown:?} was accepted"));
        assert!(error.contains(cause), "{shown:?}: {error}");
    }
    check(&[&format!("#C {}|%", "a".repeat(2 << 20))], R, "B3/S23");
}

#[test]
fn whatever_compresses_too_well_is_still_read_if_we_could_have_written_it() {
    let empty_rows = gzip(format!("{}O\n", ".".repeat(9_999)).repeat(100).as_bytes());
    assert_eq!(cells_of(&read(&empty_rows.repeat(80)).unwrap()).population(), 8000);
    let stripes = gzip(format!("{}$\n", "bo".repeat(4096)).repeat(128).as_bytes());
    let file = [gzip(b"x = 8192, y = 9216\n"), stripes.repeat(72), vec![0; 1000]].concat();
    assert_eq!(cells_of(&read(&file).unwrap()).population(), 4096 * 9216);
}

fn written(pattern: &Pattern, format: Format) -> String {
    let mut bytes = Vec::new();
    pattern.write(format, &mut bytes, &Config::default(), &Control::new()).unwrap();
    String::from_utf8(bytes).unwrap()
}

fn grid(cells: &Cells, symbols: &str, is_ragged: bool) -> String {
    let (bounds, symbols) = (cells.bounds().unwrap(), symbols.as_bytes());
    let row = |y| {
        let row: String =
            (0..bounds.right).map(|x| char::from(symbols[usize::from(cells.contains(Point::new(x, y)))])).collect();
        format!("{}\n", if is_ragged { row.trim_end_matches(char::from(symbols[0])) } else { &row })
    };
    (0..bounds.bottom).map(row).collect()
}

proptest! {
    #![proptest_config(ProptestConfig { max_global_rejects: 100_000, ..seeded(20_000, RngSeed::Fixed(5)) })]

    #[test]
    fn no_mix_of_habits_gives_other_cells_or_another_rule(
        (width, height, seed) in (1u32..9, 1u32..7, any::<u64>()),
        (rule, spelling) in select(vec![("B3/S23", ""), ("B3/S23", "Life"), ("B36/S23", "23/36"), ("B36/S23", "b36s23"), ("B37/S23", "DryLife"), ("B3/S2ak3", "2ak3/3")]),
        (form, symbols, is_ragged) in (0..6, select(vec![".O", ".*", ".X", ".#", ".0", ".1", "01", " *", " O", " #", " X", "_O", "-o", "XO", "0X"]), any::<bool>()),
        (above, tag) in (select(vec!["", "My pattern\n", "#C x = 1 is nice\n", "#R Robert found this\n#G glider test\n", "\n\n", "#N Name\n#O Someone\n"]), select(vec!["#R ", "#R", "#r", "#Rule: "])),
        (after_rule, below) in (select(vec!["", ", color = 1", " (a remark)", ":T", " # why not"]), select(vec!["", "\n\n", "\n#C the end\n"])),
        (prefix, ending) in (select(vec!["", "", "  ", "> ", "\t"]), select(vec!["\n", "\n", "\r\n", "\r", "  \n", " "])),
        (open, close) in select(vec![("", ""), ("", ""), ("[code]", "[/code]"), ("\u{feff}", ""), ("```\n", "\n```"), ("\"", "\"")]),
        is_packed in any::<bool>(),
    ) {
        let expected = at_origin(cells_of(&Soup::new(width, height, seed).into()));
        prop_assume!(!expected.is_empty());
        let (rule, bounds) = (rule.parse::<Rule>().unwrap(), expected.bounds().unwrap());
        let original = Pattern::from(expected.clone()).with_rule(rule);
        let (rle, rows) = (written(&original, Format::Rle), grid(&expected, symbols, is_ragged));
        let runs = rle.splitn(3, '\n').nth(2).unwrap();
        // Some drawings are the very text of another pattern, or cannot show which symbol is which.
        let is_one_way = |symbol: char| rows.contains(symbol) || symbol == '.';
        let is_coordinates = rows.lines().all(|row| row.split_whitespace().count() % 2 == 0) && symbols.contains(['0', '1']);
        prop_assume!(form != 3 || (symbols.chars().all(is_one_way) && !is_coordinates && ending != " "));
        let named = |before: &str| if spelling.is_empty() { String::new() } else { format!("{before}{spelling}{after_rule}") };
        let text = match form {
            0 => rle.clone(),
            1 => format!("x = {}, y = {}{}\n{runs}", bounds.width(), bounds.height(), named(", rule = ")),
            2 => format!("{}\n{runs}", named(tag)),
            3 => format!("{}\n{rows}", named(tag)),
            4 => written(&original, Format::Plaintext),
            _ => format!("#Life 1.05\n{}\n#P-3,4\n{}", named(tag), grid(&expected, ".*", false)),
        };
        let lines: String = format!("{above}{text}{below}").lines().map(|line| format!("{prefix}{line}{ending}")).collect();
        let text = format!("{open}{lines}{close}");
        match read(&if is_packed { gzip(text.as_bytes()) } else { text.clone().into() }) {
            Ok(found) => prop_assert!(at_origin(cells_of(&found)) == expected && found.rule == rule, "{text:?} is not {rle}"),
            Err(error) => prop_assert!(form > 1 || ending == " ", "{text:?}: {error}"),
        }
    }
}
