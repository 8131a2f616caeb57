//! Saving, opening, settings and quitting.

use std::sync::atomic::Ordering::Relaxed;

use bevy::prelude::{AppExit, FileDragAndDrop, State};
use bevy_egui::egui::accesskit::Role;
use egui_kittest::kittest::Queryable;

use super::player::{Player, RESTLESS, WINDOW};
use crate::app::documents::files::{FileCommand, Purpose};
use crate::app::documents::settings::{Preference, Restart, Settings};
use crate::app::frame::Lifecycle;
use crate::app::input::actions::{Action, Asked};
use crate::picture::ColourMode;
use crate::picture::theme::Theme;
use crate::plugins::{ClockCommand, Editor};

#[test]
fn files_are_saved_and_a_bad_one_leaves_the_board() {
    let folder = tempfile::tempdir().unwrap();
    let mut player = Player::new("--preset pulsar --paused", Some(folder.path()));
    std::fs::write(folder.path().join("letter.rle"), "Dear reader").unwrap();
    for (purpose, name) in
        [(Purpose::Save, "a.mc"), (Purpose::Picture, "a.png"), (Purpose::Gif, "a.gif"), (Purpose::Open, "letter.rle")]
    {
        player.tell(FileCommand::new(purpose, folder.path().join(name)));
        assert!(folder.path().join(name).exists() && player.has_notice(name), "{name}");
    }
    assert_eq!(player.population(), 48);
    player.act(&[Action::Clear]);
    player.tell(FileDragAndDrop::DroppedFile { window: WINDOW, path_buf: folder.path().join("a.mc") });
    assert_eq!(
        (player.population(), &player.get::<Settings>().recent_files[..]),
        (48, &[folder.path().join("a.mc")][..])
    );
}

#[test]
fn quitting_waits_for_every_kind_of_save_and_is_called_off_if_it_fails() {
    let folder = tempfile::tempdir().unwrap();
    for (purpose, name) in [(Purpose::Save, "a.rle"), (Purpose::Picture, "a.png"), (Purpose::Gif, "a.gif")] {
        for (path, succeeds) in
            [(folder.path().join("no such folder").join(name), false), (folder.path().join(name), true)]
        {
            // On its journey the board cannot be copied for the save yet.
            let mut player = Player::new(RESTLESS, None);
            player.set_out();
            player.post(FileCommand::Save(purpose, path.clone()));
            player.post(Asked(Action::Quit));
            (0..9).for_each(|_| player.frame());
            assert!(player.exit.is_none() && *player.get::<State<Lifecycle>>() == Lifecycle::Quitting);
            player.tell(ClockCommand::Halt);
            assert_eq!(
                [player.exit.is_some(), path.exists(), !player.has_notice("cannot save")],
                [succeeds; 3],
                "{name}"
            );
        }
    }
}

#[test]
fn a_panic_of_the_session_is_reported_and_quitting_still_keeps_the_drawing() {
    let folder = tempfile::tempdir().unwrap();
    let mut player = Player::new("--preset block --paused", Some(folder.path()));
    player.drag([5, 5], [7, 5]);
    player.clock.panics.store(true, Relaxed);
    player.act(&[Action::Step, Action::SelectAll]);
    assert!(player.has_notice("the engine has failed (the clock broke)"));
    player.act(&[Action::Quit]);
    assert_eq!(player.exit, Some(AppExit::error()));
    drop(player);
    let mut player = Player::new("--preset block --paused", Some(folder.path()));
    player.click_on("Restore");
    assert_eq!(player.population(), 7);
}

#[test]
fn settings_outlive_the_window_and_damage_is_set_aside() {
    let folder = tempfile::tempdir().unwrap();
    let (folder, start) = (folder.path(), || Player::new("--preset block --paused", Some(folder.path())));
    let mut player = start();
    player.act(&[Action::Grid]);
    player.tell(Preference::Brush(3));
    drop(player);
    let player = start();
    assert_eq!((player.get::<Settings>().shows_grid, player.get::<Editor>().brush()), (false, 3));

    std::fs::write(folder.join("settings.toml"), "theme = [").unwrap();
    assert!(start().has_notice("settings.toml.damaged"));
    assert_eq!(std::fs::read_to_string(folder.join("settings.toml.damaged")).unwrap(), "theme = [");
}

#[test]
fn settings_that_cannot_be_read_just_now_are_not_set_aside() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("settings.toml");
    std::fs::create_dir(&path).unwrap();
    let mut player = Player::new("--preset block --paused", Some(folder.path()));
    assert!(player.has_notice("could not be read") && path.exists());
    player.tell(Preference::Brush(3));
    std::fs::remove_dir(&path).and_then(|()| std::fs::write(&path, "fill_percent = 7")).unwrap();
    drop(player);
    let player = Player::new("--preset block --paused", Some(folder.path()));
    assert_eq!((player.get::<Settings>().brush, player.get::<Settings>().fill_percent), (3, 7));
}

#[test]
fn version_1_settings_load_and_newer_ones_are_left_alone() {
    let folder = tempfile::tempdir().unwrap();
    let start = |text: &str| {
        std::fs::write(folder.path().join("settings.toml"), text).unwrap();
        Player::new("--preset block --paused", Some(folder.path()))
    };
    let released = start(include_str!("../../../tests/released/80e9599/settings.toml"));
    let saved = released.get::<Settings>();
    assert_eq!((saved.theme, saved.colours, saved.shows_minimap), (Theme::Light, ColourMode::Activity, false));

    let typed = start(
        "\u{feff}version = 1\r\ntheme = \"colour-blind\"\r\ncolours = \"age\"\r\nrestart = \"when-dead\"\r\nrestart_seconds = 2\r\nbrush = 999",
    );
    let saved = typed.get::<Settings>();
    assert_eq!(
        (saved.theme, saved.restart, saved.restart_seconds, saved.brush),
        (Theme::ColourBlind, Restart::WhenDead, 2.0, 64)
    );

    let mut newer = start("version = 2");
    newer.tell(Preference::Brush(3));
    assert!(newer.has_notice("newer Lifescope"));
    drop(newer);
    assert_eq!(std::fs::read_to_string(folder.path().join("settings.toml")).unwrap(), "version = 2");
}

#[test]
fn a_picture_opens_as_cells_with_a_threshold_and_a_width_to_choose() {
    let folder = tempfile::tempdir().unwrap();
    let (mut player, path) = (Player::new("--preset block --paused", None), folder.path().join("shades.png"));
    image::GrayImage::from_fn(8, 4, |x, _| [[0, 100, 200, 255][x as usize / 2]].into()).save(&path).unwrap();
    player.open(&path);
    assert_eq!(player.population(), 16);
    for (field, value, population) in [(0, "220", 24), (1, "4", 6)] {
        let place = player.screen.get_all_by_role(Role::SpinButton).nth(field).unwrap().rect().center();
        player.point_at(place);
        player.frame();
        player.click();
        player.answer_with(value);
        player.until(|player| player.population() == population);
    }
    player.click_on("Done");
    assert!(!player.shows("Threshold"));
}
