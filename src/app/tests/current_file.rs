//! *Save*, *Save as* and *Reload*.

use std::fs;
use std::path::{Path, PathBuf};
use std::time::Duration;

use bevy::input::keyboard::Key;
use tempfile::{TempDir, tempdir};

use super::drawings::populations;
use super::player::Player;
use crate::app::documents::files::{FileCommand, Purpose};
use crate::app::documents::open_board::OpenBoard;
use crate::app::input::actions::Action::*;
use crate::engine::Pattern;
use crate::plugins::ClockCommand;
use crate::testing::cells_of;

struct Opened {
    player: Player,
    path: PathBuf,
    folder: TempDir,
}

fn opened(name: &str, text: &str) -> Opened {
    let folder = tempdir().unwrap();
    let path = folder.path().join(name);
    fs::write(&path, text).unwrap();
    Opened { player: Player::new(&format!("{} --paused", path.display()), None), path, folder }
}

fn block() -> Opened {
    opened("block.rle", "x = 2, y = 2\n2o$2o!")
}

/// Its generation and its population.
fn held_by(path: &Path) -> (u128, u64) {
    let pattern = Pattern::from_file(path).unwrap();
    (pattern.generation(), cells_of(&pattern).population())
}

#[test]
fn save_writes_to_the_current_file_and_the_mark_tells_of_unsaved_edits() {
    let Opened { mut player, path, folder: _folder } = block();
    player.drag([5, 5], [7, 5]);
    assert!(player.shows("• block.rle"));
    player.act(&[Save]);
    assert!(held_by(&path) == (0, 7) && !player.shows("•"));
    for (action, title) in [(Undo, "• block.rle"), (Redo, "block.rle"), (Step, "block.rle")] {
        player.act(&[action]);
        assert_eq!(player.tab_titles(), [title]);
    }
}

#[test]
fn save_as_asks_and_typing_replaces_the_suggested_name_but_not_its_folder() {
    let Opened { mut player, path, folder } = block();
    player.drag([5, 5], [7, 5]);
    player.act(&[SaveAs]);
    player.answer_with("other");
    player.drag([9, 9], [9, 9]);
    player.act(&[Save]);
    assert_eq!([held_by(&path), held_by(&folder.path().join("other.rle"))], [(0, 4), (0, 8)]);
    assert_eq!(player.tab_titles(), ["other.rle"]);
}

#[test]
fn save_asks_before_another_generation_replaces_the_pattern() {
    let Opened { mut player, path, folder: _folder } = block();
    player.drag([5, 5], [6, 5]);
    player.act(&[Skip, Save]);
    assert!(player.shows("holds generation 0, and the board has run on to 1,000"));
    player.chord(&[Key::Escape]);
    assert_eq!(held_by(&path), (0, 4));
    player.act(&[Save]);
    player.chord(&[Key::Enter]);
    assert_eq!((held_by(&path), player.tab_titles()), ((0, 6), vec!["block.rle".into()]));

    player.act(&[Skip]);
    player.drag([5, 5], [7, 5]);
    player.act(&[Save]);
    player.click_on("Replace the file");
    assert_eq!(held_by(&path), (1000, 7));
    player.tell(ClockCommand::GoTo(3));
    player.act(&[Save]);
    assert!(player.shows("before your edit in generation 1,000") && held_by(&path) == (1000, 7));
    player.click_on("Cancel");
    player.drag([9, 9], [9, 9]);
    player.act(&[Save]);
    assert!(player.shows("has gone back to 3") && held_by(&path) == (1000, 7));
}

#[test]
fn a_file_that_changes_on_disk_is_offered_for_reloading_and_not_replaced_unasked() {
    let Opened { mut player, path, folder: _folder } = block();
    player.drag([5, 5], [7, 5]);
    fs::write(&path, "o!").unwrap();
    player.frame_after(Duration::from_secs(2));
    player.settle();
    player.click_on("Keep my board");
    player.act(&[Save]);
    assert!(player.shows("has changed on the disk since") && held_by(&path) == (0, 1));
    player.click_on("Cancel");

    fs::write(&path, "2o$o!").unwrap();
    player.frame_after(Duration::from_secs(2));
    player.settle();
    player.click_on("Reload");
    assert!(player.population() == 3 && player.tab_titles() == ["block.rle"] && !player.shows("has changed"));
    player.act(&[Undo]);
    assert_eq!((player.population(), player.tab_titles()), (7, vec!["• block.rle".into()]));
}

#[test]
fn save_never_puts_another_board_into_the_file_or_drops_what_was_not_read() {
    let Opened { mut player, path, folder: _folder } = block();
    player.act(&[Random]);
    player.act(&[Save]);
    assert!(player.shows("File name") && held_by(&path) == (0, 4));
    player.chord(&[Key::Escape]);
    player.act(&[Undo]);
    assert_eq!(player.tab_titles(), ["block.rle"]);

    let Opened { mut player, folder: _folder, .. } = opened("two.rle", "x = 1, y = 1\no!\nx = 2, y = 1\n2o!");
    player.act(&[Save]);
    assert!(player.shows("was not read just as it is: only the first pattern"));

    let Opened { mut player, folder, .. } = opened("old.lif", "#Life 1.06\n0 0\n");
    player.act(&[Save]);
    player.chord(&[Key::Enter]);
    assert_eq!(held_by(&folder.path().join("old.rle")), (0, 1));
}

#[test]
fn a_mistyped_name_can_be_put_right() {
    let Opened { mut player, folder, .. } = block();
    fs::write(folder.path().join("dot.rle"), "o!").unwrap();
    player.act(&[Open]);
    player.answer_with("dot.rl");
    assert!(player.shows("There is no file"));
    player.answer_with("e");
    assert_eq!(player.tab_titles(), ["block.rle", "dot.rle"]);
}

#[test]
fn a_board_that_comes_while_the_player_is_asked_is_not_saved_in_place_of_the_first() {
    for action in [Save, SaveAs] {
        let Opened { mut player, path, folder } = block();
        player.act(&[Skip, action]);
        player.tell(OpenBoard::new("o!".parse().unwrap(), false));
        if action == SaveAs {
            player.answer_with("other");
            assert!(player.has_notice("was not saved"));
        } else {
            player.chord(&[Key::Enter]);
        }
        assert_eq!((held_by(&path), folder.path().read_dir().unwrap().count()), ((0, 4), 1), "{action:?}");
    }
}

#[test]
fn a_drawing_whose_file_is_changed_deleted_or_saved_over_is_unsaved_again() {
    let losses: [fn(&mut Player, &Path); 3] = [
        |_, path| fs::write(path, "o!").unwrap(),
        |_, path| fs::remove_file(path).unwrap(),
        |player, path| player.tell(FileCommand::Save(Purpose::Save, path.into())),
    ];
    for lose in losses {
        let (home, folder) = (tempdir().unwrap(), tempdir().unwrap());
        let (mut player, path) =
            (Player::new("--preset block --paused", Some(home.path())), folder.path().join("a.rle"));
        player.drag([5, 5], [7, 5]);
        player.tell(FileCommand::Save(Purpose::Save, path.clone()));
        player.act(&[NewTab]);
        player.wait_for_autosave();
        assert_eq!((&player.tab_titles()[0][..], populations(home.path())), ("a.rle", vec![]));
        lose(&mut player, &path);
        player.frame_after(Duration::from_secs(2));
        player.wait_for_autosave();
        assert_eq!((&player.tab_titles()[0][..], populations(home.path())), ("• a.rle", vec![7]));
    }
}
