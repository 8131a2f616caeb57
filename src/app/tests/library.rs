//! The player's own folders and stamps.

use std::fs;

use bevy::input::keyboard::Key;
use tempfile::tempdir;

use super::player::Player;
use crate::app::input::actions::Action::*;
use crate::plugins::Editor;

const BLOCK: &str = "--preset block --paused";

#[test]
fn a_folder_is_added_browsed_searched_and_kept_for_the_next_launch() {
    let (home, patterns) = (tempdir().unwrap(), tempdir().unwrap());
    let folder = patterns.path().join("Mine");
    fs::create_dir_all(folder.join("deeper")).unwrap();
    for number in 0..60 {
        fs::write(folder.join(format!("dot-{number:02}.rle")), "o!").unwrap();
    }
    fs::write(folder.join("broken.RLE"), "Dear reader").unwrap();
    fs::write(folder.join("deeper/row.cells"), "!Name: Row\r\n!A zigzag it is not.\r\nOOO\r\n").unwrap();
    fs::write(folder.join("letter.doc"), "Dear reader").unwrap();

    let mut player = Player::new(BLOCK, Some(home.path()));
    player.act(&[Library]);
    player.click_on("Add a folder…");
    player.answer_with(folder.with_file_name("Min").to_str().unwrap());
    assert!(player.shows("no such folder"));
    player.answer_with("e");
    assert!(player.shows("62 of 62 files") && player.shows("Row, 3 cells, B3/S23") && player.shows("broken.RLE"));
    assert!(player.pictures().len() > 3 && !player.shows("dot-59"));
    drop(player);

    let mut player = Player::new(BLOCK, Some(home.path()));
    player.act(&[Library]);
    player.type_text("ZIGZAG it");
    player.click_on("Stamp");
    player.drag([9, 9], [9, 9]);
    assert_eq!(player.population(), 7);
    player.act(&[Cancel, Library]);
    player.answer_with("dot-59");
    assert_eq!(player.tab_titles(), ["• Block", "dot-59.rle"]);

    player.act(&[Library]);
    player.click_on("Mine");
    player.click_on("Take this folder out of the library");
    drop(player);
    let mut player = Player::new(BLOCK, Some(home.path()));
    player.act(&[Library]);
    assert!(!player.shows("Mine") && folder.join("dot-59.rle").exists());
}

#[test]
fn a_selection_is_kept_as_a_stamp_whatever_its_name_and_a_removal_can_be_taken_back() {
    let home = tempdir().unwrap();
    let mut player = Player::new("--preset glider --paused", Some(home.path()));
    player.act(&[SelectAll, KeepStamp]);
    player.answer_with("../my/ship");
    drop(player);
    let files = || home.path().join("stamps").read_dir().unwrap().count();
    assert_eq!(files(), 1);

    let mut player = Player::new(BLOCK, Some(home.path()));
    player.act(&[Library]);
    player.click_on("My stamps");
    player.click_on("Remove");
    assert!(files() == 0 && !player.shows("../my/ship"));
    player.click_on("Bring back the removed stamp");
    assert!(files() == 1 && player.shows("../my/ship"));
    player.chord(&[Key::Escape]);
    player.act(&[Library]);
    player.answer_with("my/ship");
    assert_eq!(player.get::<Editor>().stamp().unwrap().cells.population(), 5);
}
