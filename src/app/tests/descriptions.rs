//! Editing a board's name, author and comments.

use bevy::input::keyboard::Key;
use bevy_egui::egui::accesskit::Role;
use egui_kittest::kittest::Queryable;
use tempfile::tempdir;

use super::player::{Copied, Player, watch_clipboard};
use crate::app::documents::files::{FileCommand, Purpose};
use crate::app::documents::open_board::OpenBoard;
use crate::app::input::actions::Action::*;
use crate::engine::Pattern;
use crate::engine::pattern::Description;
use crate::plugins::{ClockCommand, LifeBoard};

fn name(player: &Player) -> Option<&str> {
    player.status().description.name.as_deref()
}

#[test]
fn what_is_typed_is_kept_after_escape_and_comes_back_from_every_format() {
    let (mut player, folder) = (Player::new("xs4_33 --paused", None), tempdir().unwrap());
    let comments =
        ["  .O.", "", "x = 3, y = 1, rule = B36/S23", "#P 5 5", "Name: no", "3o!"].map(String::from).to_vec();
    player.act(&[Describe]);
    for (text, key) in [("Box", Key::Tab), ("A player", Key::Tab)] {
        player.type_text(text);
        player.chord(&[key]);
    }
    for line in &comments {
        player.answer_with(line);
    }
    player.chord(&[Key::Escape]);
    let typed =
        Description { name: Some("Box".into()), author: Some("A player".into()), comments, ..Description::default() };
    assert_eq!((&*player.status().description, player.tab_titles()), (&typed, vec!["• Box".into()]));
    for file in ["a.rle", "a.cells", "a.mc"] {
        player.tell(FileCommand::Save(Purpose::Save, folder.path().join(file)));
        assert_eq!(Pattern::from_file(folder.path().join(file)).unwrap().description, typed, "{file}");
    }
}

#[test]
fn a_new_name_holds_at_every_generation_keeps_later_edits_and_can_be_undone() {
    let mut player = Player::new("--preset block --paused", None);
    player.act(&[Skip]);
    player.drag([5, 5], [7, 5]);
    player.tell(ClockCommand::GoTo(500));
    player.act(&[Describe]);
    player.answer_with("Mine");
    for (generation, population) in [(0, 4), (1000, 7)] {
        player.tell(ClockCommand::GoTo(generation));
        assert_eq!((name(&player), player.population()), (Some("Mine"), population));
    }
    for (action, expected) in [(Undo, "Block"), (Redo, "Mine")] {
        player.act(&[action]);
        assert_eq!((name(&player), &player.status().timeline.edits[..]), (Some(expected), &[1000][..]));
    }
    // Looking changes nothing.
    player.act(&[Describe]);
    player.click_on("Done");
    player.act(&[Undo]);
    assert_eq!(name(&player), Some("Block"));
}

#[test]
fn a_new_name_is_in_the_autosave_and_in_a_link() {
    for source in ["--preset block", "--soup 16x16 --seed 1"] {
        let folder = tempdir().unwrap();
        let mut player = Player::new(&format!("{source} --paused"), Some(folder.path()));
        watch_clipboard(player.app());
        player.act(&[Describe]);
        player.answer_with("Mine");
        player.act(&[CopyLink]);
        assert_eq!(name(&Player::new(&player.get::<Copied>().0, None)), Some("Mine"));
        drop(player);
        let mut player = Player::new("--preset glider --paused", Some(folder.path()));
        player.click_on("Restore");
        assert_eq!(player.tab_titles(), ["• Mine"]);
    }
}

#[test]
fn eighty_columns_of_any_letter_fit_and_very_long_comments_outlive_a_new_name() {
    let mut player = Player::new("--preset block --paused", None);
    let describe = |player: &mut Player, comments: Vec<String>| {
        let description = Description { comments, ..Description::default() };
        player.app().world_mut().resource_mut::<LifeBoard>().describe(description);
        player.act(&[Describe]);
    };
    let widths = ["i".to_owned(), "W".repeat(80), "W".repeat(90), "i".repeat(90)].map(|line| {
        describe(&mut player, vec![line]);
        let width = player.screen.get_by_role(Role::MultilineTextInput).rect().width();
        player.click_on("Done");
        width
    });
    assert!(widths[0] == widths[1] && widths[1] < widths[2] && widths[2] == widths[3], "{widths:?}");

    describe(&mut player, vec!["a line".repeat(10); 2000]);
    player.answer_with("Mine");
    assert_eq!((name(&player), player.status().description.comments.len()), (Some("Mine"), 2000));
}

#[test]
fn what_is_typed_stays_with_its_board_when_another_comes_or_the_window_closes() {
    let interruptions: [fn(&mut Player); 2] =
        [|player| player.tell(OpenBoard::new("o!".parse().unwrap(), false)), |player| player.act(&[Quit])];
    for interrupt in interruptions {
        let folder = tempdir().unwrap();
        let mut player = Player::new("--preset block --paused", Some(folder.path()));
        player.act(&[Describe]);
        player.type_text("Mine");
        interrupt(&mut player);
        drop(player);
        let mut player = Player::new("--preset glider --paused", Some(folder.path()));
        player.click_on("Restore");
        assert_eq!((name(&player), player.population()), (Some("Mine"), 4));
    }
}
