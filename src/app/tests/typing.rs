//! What is typed into a field stays there, and does nothing else.

use bevy::input::keyboard::Key;
use bevy::prelude::{Last, MessageReader, ResMut, Resource};
use bevy_egui::egui::accesskit::Role;
use egui_kittest::kittest::{By, NodeT, Queryable};

use super::player::Player;
use crate::app::documents::files::{FileNews, Purpose};
use crate::app::documents::settings::{Preference, Restart};
use crate::app::input::actions::Action;
use crate::app::shell::panels::{Dialog, Panels};

#[derive(Resource, Default)]
struct Done(Vec<Action>);

fn watched_player() -> Player {
    let mut player = Player::new("--preset block --board torus:20x20 --paused", None);
    let note = |mut actions: MessageReader<Action>, mut done: ResMut<Done>| done.0.extend(actions.read());
    player.app().init_resource::<Done>().add_systems(Last, note);
    player
}

/// The text fields and the numbers, which become text fields when they have the keyboard.
fn fields() -> By<'static> {
    By::new().predicate(|node| matches!(node.role(), Role::TextInput | Role::SpinButton))
}

/// Types into each of the `count` fields that `show` adds to the screen, or else into those that are always there.
#[track_caller]
fn check_fields(count: usize, show: impl Fn(&mut Player)) {
    let everything: String = (' '..='~').chain("äé€щ".chars()).collect();
    for index in 0..count {
        let mut player = watched_player();
        let before = player.screen.query_all(fields()).map(|field| field.accesskit_node().id()).collect::<Vec<_>>();
        show(&mut player);
        let mut own: Vec<_> = player.screen.query_all(fields()).collect();
        if own.len() > before.len() {
            own.retain(|field| !before.contains(&field.accesskit_node().id()));
        }
        assert_eq!(own.len(), count, "a field is not tested");
        own[index].focus();
        player.settle();
        let done = player.get::<Done>().0.len();
        player.chord(&[Key::Control, Key::Character("a".into())]);
        player.type_text(&everything);
        let typed = player.screen.query_all(By::new().predicate(|node| node.is_focused())).last().unwrap().value();
        assert_eq!((typed.as_ref(), &player.get::<Done>().0[done..]), (Some(&everything), &[][..]), "field {index}");
    }
}

#[test]
fn every_field_of_a_dialog_takes_every_printable_character() {
    use Action::*;
    for (action, count) in [(World, 3), (Library, 1), (GoTo, 1), (Palette, 1), (NewBoard, 4), (SavePicture, 2)] {
        check_fields(count, |player| player.act(&[action]));
    }
    check_fields(5, |player| {
        player.act(&[RecordGif]);
        player.click_on("My own");
    });
    check_fields(1, |player| player.tell(FileNews::NameWanted(Purpose::Save, "a.rle".into())));
}

#[test]
fn every_field_of_a_panel_takes_every_printable_character() {
    check_fields(1, |_| {});
    check_fields(1, |player| player.act(&[Action::SelectAll]));
    check_fields(1, |player| player.click_on("Brush size"));
    check_fields(1, |player| {
        player.tell(Preference::Restart(Restart::WhenDead));
        player.click_on("Board");
    });
}

#[test]
fn a_rule_with_a_slash_can_be_typed() {
    let mut player = watched_player();
    player.type_text("u");
    player.type_text("B36/S23");
    player.chord(&[Key::Enter]);
    assert_eq!(player.status().rule.to_string(), "B36/S23");
}

#[test]
fn a_typed_path_replaces_the_suggestion_and_can_be_mended_if_its_folder_is_missing() {
    let (folder, mut player) = (tempfile::tempdir().unwrap(), watched_player());
    player.tell(FileNews::NameWanted(Purpose::Save, "pattern.rle".into()));
    player.type_text(&format!("{}/r/", folder.path().display()));
    player.type_text("a");
    player.chord(&[Key::Enter]);
    assert!(player.shows("There is no folder"));
    (0..2).for_each(|_| player.chord(&[Key::Backspace]));
    player.chord(&[Key::Enter]);
    assert!(folder.path().join("r.rle").exists() && player.population() == 4);
}

#[test]
fn letters_that_are_typed_before_a_field_has_shown_are_no_keys() {
    let mut player = watched_player();
    "/run".chars().for_each(|character| player.tap_character(character));
    player.frame();
    player.type_text("our");
    assert!(player.get::<Done>().0 == [Action::Palette] && player.get::<Panels>().is_open(Dialog::Palette));
}

#[test]
fn alt_gr_is_not_ctrl() {
    let mut player = Player::new("--preset block --paused --speed 30", None);
    // As a browser on Windows tells of "]" on a German keyboard.
    player.chord(&[Key::Control, Key::AltGraph, Key::Character("]".into())]);
    assert_eq!(player.get::<crate::plugins::LifeClock>().speed(), crate::plugins::Speed::Rate(60.0));
}
