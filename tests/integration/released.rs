//! Files that released versions wrote open whole. `tests/released` has a folder for each release.

use std::path::Path;

use crate::{json, lifescope, stdout};

fn first_release() -> &'static Path {
    Path::new(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/released/80e9599"))
}

#[test]
fn patterns_keep_their_cells_words_rule_board_and_generation() {
    let expected = std::fs::read_to_string(first_release().join("board.rle")).unwrap();
    for name in ["board.rle", "board.rle.gz", "board.cells", "board.mc"] {
        assert_eq!(stdout(lifescope(first_release(), &format!("run {name} --generations 0 --output -"))), expected);
        let later = json(first_release(), &format!("run {name} --generations 5"));
        assert_eq!([&later["generation"], &later["population"]], [14, 142], "{name}");
        assert_eq!([&later["rule"], &later["board"]], ["B36/S23", "torus:31x22"], "{name}");
    }
}

#[test]
fn tables_merge_with_those_of_today() {
    let merged = json(first_release(), "census --merge census-0.json census-200.csv");
    assert_eq!(merged["objects"], json(first_release(), "census --soup 16x16 --seeds 0..300")["objects"]);
}

#[test]
fn files_of_many_states_and_tables_of_the_second_release_open_whole() {
    let folder = first_release().with_file_name("d246c65");
    for (name, population) in [("states", 217), ("table", 9)] {
        let expected = std::fs::read_to_string(folder.join(format!("{name}.rle"))).unwrap();
        for file in [format!("{name}.rle"), format!("{name}.mc")] {
            assert_eq!(stdout(lifescope(&folder, &format!("run {file} --generations 0 --output -"))), expected);
            assert_eq!(json(&folder, &format!("run {file} --generations 5"))["population"], population, "{file}");
        }
    }
    let [merged, counted] = ["--merge census.json", "--soup 16x16 --seeds 110500..110600"]
        .map(|source| json(&folder, &format!("census {source}")));
    assert_eq!(
        ["objects", "counted", "options"].map(|key| &merged[key]),
        ["objects", "counted", "options"].map(|key| &counted[key])
    );
}
