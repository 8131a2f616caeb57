//! Drawing, running and looking.

use std::time::Duration;

use bevy::input::ButtonState::{Pressed, Released};
use bevy::input::keyboard::Key;
use bevy::input::mouse::MouseScrollUnit;
use bevy::prelude::{KeyCode, Messages, Real, Time};

use super::player::{Player, RESTLESS};
use crate::app::documents::settings::{Preference, Restart};
use crate::app::input::actions::{Action, Asked};
use crate::app::shell::panels::Layout;
use crate::engine::{Point, Rect};
use crate::plugins::{Editor, EditorCommand, EditorNews, LifeBoard, Playback};

#[test]
fn no_two_actions_share_a_key_and_the_manual_lists_them_all() {
    let shortcuts: Vec<_> = Action::all().flat_map(Action::shortcuts).collect();
    for (index, shortcut) in shortcuts.iter().enumerate() {
        assert!(!shortcuts[..index].contains(shortcut), "{shortcut}");
        assert!(
            include_str!("../../../docs/manual.md")
                .contains(&format!("`{}`", shortcut.to_string().replace("Cmd", "Ctrl"))),
            "{shortcut}"
        );
    }
}

#[test]
fn clicks_toggle_drags_leave_no_gaps_and_undo_takes_a_whole_stroke() {
    let mut player = Player::new("--preset block --paused", None);
    player.drag([0, 0], [0, 0]);
    assert_eq!(player.population(), 3);
    player.drag([-9, 7], [10, 3]);
    assert_eq!(player.population(), 23);
    player.click_on("Undo");
    assert_eq!(player.population(), 3);
    player.click_on("Clear the board");
    assert_eq!(player.population(), 0);
    player.act(&[Action::Undo, Action::Undo, Action::Undo]);
    assert_eq!(player.population(), 4);
}

#[test]
fn the_line_the_eraser_and_the_spray_wrap_on_a_torus() {
    let mut player = Player::new("--soup 10x10 --density 0 --board torus:10x10 --paused", None);
    player.act(&[Action::Line]);
    player.drag([3, 0], [8, 0]);
    assert_eq!((player.population(), player.bounds()), (6, Some(Rect::at(Point::new(-5, 0), 10, 1))));
    player.act(&[Action::Erase]);
    player.drag([-5, 0], [-2, 0]);
    assert_eq!(player.bounds(), Some(Rect::at(Point::new(3, 0), 2, 1)));
    player.tell(Preference::Brush(20));
    player.act(&[Action::Spray]);
    player.drag([0, 0], [0, 0]);
    assert!(player.population() > 20);
}

#[test]
fn a_click_anywhere_starts_a_new_ambient_soup() {
    let mut player =
        Player::new("--ambient --soup 20x20 --board bounded:20x20 --cells 50 --seed 99999999999 --paused", None);
    player.point_at([20.0, 700.0]);
    player.click();
    assert_ne!(player.status().soup.unwrap().seed, 99_999_999_999);
    assert_eq!(player.population(), 50);
}

#[test]
fn what_starts_on_a_panel_never_reaches_the_board() {
    let mut player = Player::new("--preset block --paused", None);
    let view = *player.camera().view();
    for blank in [[1100.0, 570.0], [600.0, 10.0], [1270.0, 712.0]] {
        player.point_at(blank);
        player.scroll(MouseScrollUnit::Line, -3.0);
        player.button(Pressed);
        player.point_at_cell(5, 5);
        player.button(Released);
        player.settle();
    }
    assert_eq!((player.population(), *player.camera().view()), (4, view));
}

#[test]
fn wheel_touchpad_and_pinch_zoom_about_the_pointer() {
    let gestures: [fn(&mut Player); 3] = [
        |player| player.scroll(MouseScrollUnit::Line, -2.0),
        |player| player.scroll(MouseScrollUnit::Pixel, -80.0),
        |player| player.send(bevy::input::gestures::PinchGesture(-0.525)),
    ];
    for gesture in gestures {
        let mut player = Player::new("--preset block --paused", None);
        player.point_at_cell(9, -5);
        gesture(&mut player);
        player.until(|player| player.camera().view().pixels_per_cell == 19.0);
        player.frame();
        assert_eq!(player.get::<Editor>().pointer(), Some(Point::new(9, -5)));
    }
}

#[test]
fn edits_at_unlimited_speed_are_never_lost_and_the_past_is_exact() {
    let mut player = Player::new("--preset glider --speed max --engine tiles", None);
    player.until(|player| player.status().generation > 1000);
    player.tell(Preference::Brush(2));
    [-12, -6, 6, 12].into_iter().for_each(|x| player.drag([x, 6], [x, 6]));
    player.click_on("Play or pause");
    assert_eq!((player.population(), player.playback()), (5 + 4 * 4, Playback::Paused));
    player.act(&[Action::Reset]);
    player.until(|player| player.status().generation == 0);
    assert_eq!(player.population(), 5);
    player.click_on("Timeline");
    player.until(|player| player.status().generation > 400);
}

#[test]
fn the_clock_steps_and_plays_backwards_to_the_start() {
    let mut player = Player::new("--preset r-pentomino --speed 500", None);
    player.until(|player| player.status().generation > 50);
    assert_eq!(player.status().generation % 2, 0);
    player.act(&[Action::PlayBackwards]);
    player.until(|player| player.playback() == Playback::Paused);
    assert_eq!((player.status().generation, player.population()), (0, 5));
}

#[test]
fn selections_turn_move_fill_and_paste() {
    let mut player = Player::new("--preset blinker --paused", None);
    player.act(&[Action::SelectAll, Action::RotateClockwise, Action::Select]);
    assert_eq!(player.bounds(), Some(Rect::at(Point::new(1, -1), 1, 3)));
    player.drag([1, 0], [4, 2]);
    assert_eq!(player.bounds(), Some(Rect::at(Point::new(4, 1), 1, 3)));
    player.drag([-5, -5], [-2, -3]);
    player.tell(Preference::FillPercent(100));
    player.act(&[Action::RandomFill, Action::ClearOutside, Action::Cut]);
    let copied = player.get::<Messages<EditorNews>>().iter_current_update_messages().find_map(|news| match news {
        EditorNews::Copied { text, .. } => Some(text.clone()),
        _ => None,
    });
    assert_eq!((player.population(), copied.unwrap().as_str()), (0, "x = 4, y = 3, rule = B3/S23\n4o$4o$4o!\n"));

    player.tell(EditorCommand::Paste(Some("[code]x = 3, y = 1, rule = B36/S23\n3o![/code]".into())));
    player.settle();
    player.act(&[Action::RotateClockwise]);
    player.click_on("Switch to it");
    player.drag([7, 3], [7, 3]);
    assert_eq!(player.bounds(), Some(Rect::at(Point::new(7, 2), 1, 3)));
    assert_eq!(player.status().rule.to_string(), "B36/S23");
}

#[test]
fn shortcuts_work_in_any_layout_but_not_in_a_text_field() {
    let mut player = Player::new("--preset block --paused", None);
    player.key(KeyCode::ControlLeft, Key::Control, Pressed);
    player.key(KeyCode::KeyA, Key::Character("ф".into()), Pressed);
    player.key(KeyCode::ControlLeft, Key::Control, Released);
    player.act(&[Action::World]);
    assert!(player.get::<Editor>().selection().is_some() && player.get::<Layout>().is_typing());
    player.type_text("B3/S23");
    player.key(KeyCode::KeyR, Key::Character("r".into()), Pressed);
    player.type_text("9");
    assert_eq!(player.population(), 4);
    assert!(player.shows("at most 8 neighbours"));
}

#[test]
fn the_options_open_a_board_at_a_generation_and_a_view() {
    let mut player = Player::new("--preset acorn --generations 5206 --view -500,40,100x80 --paused", None);
    player.until(|player| player.status().generation == 5206);
    player.settle();
    let (wanted, shown) = (Rect::at(Point::new(-500, 40), 100, 80), player.camera().cells_in_sight());
    assert!(shown.covers(wanted) && shown.height() < 110, "{shown:?}");
    assert_eq!((player.status().generation, player.population()), (5206, 633));

    let mut player = Player::new("--preset acorn --generations 5206", None);
    player.until(|player| player.status().generation > 5206);
}

#[test]
fn the_library_the_census_and_the_new_board_form_work() {
    let mut player = Player::new("--preset block --paused", None);
    player.act(&[Action::Census]);
    assert!(player.shows("1 object on"));
    player.act(&[Action::Cancel, Action::Library]);
    player.type_text("pulsar conway");
    player.click_on("Stamp");
    player.drag([12, 0], [12, 0]);
    player.act(&[Action::Cancel, Action::Census]);
    assert!(player.shows("2 objects on"));
    player.click_on("Pulsar");
    player.until(|player| player.camera().view().centre.cell == Point::new(12, 0));
    player.act(&[Action::Cancel, Action::NewBoard]);
    for label in ["Torus", "20²", "Exact number", "Create"] {
        player.click_on(label);
    }
    player.act(&[Action::Reset]);
    player.until(|player| player.status().generation == 0);
    assert_eq!((player.population(), player.status().board.to_string().as_str()), (50, "torus:20x20"));
}

#[test]
fn the_camera_follows_a_ship_and_goes_to_coordinates_and_to_the_minimap() {
    let mut player = Player::new("--preset glider --paused", None);
    player.point_at_cell(1, 1);
    player.act(&[Action::Follow]);
    player.act(&[Action::Skip]);
    player.until(|player| player.camera().view().centre.cell == Point::new(-249, -249));
    player.act(&[Action::GoTo]);
    player.type_text("1e12 -5");
    player.click_on("Go");
    player.until(|player| player.camera().view().centre.cell == Point::new(1_000_000_000_000, -5));
    player.settle();
    player.click_on("Minimap");
    player.until(|player| player.camera().view().cells(0.0).contains(Point::new(-249, -249)));
}

#[test]
fn a_long_thin_pattern_shows_on_the_minimap_and_as_a_stamp() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("line.rle");
    std::fs::write(&path, "100000o!").unwrap();
    let mut player = Player::new(&format!("{} --paused", path.display()), None);
    player.tell(EditorCommand::Paste(Some("100000o!".into())));
    player.point_at([700.0, 300.0]);
    player.act(&[Action::ZoomIn, Action::ZoomIn]);
    player.until(|player| player.camera().view().cells(0.0).width() < 60_000);
    player.settle();
    let pictures = player.pictures();
    assert!(pictures.len() == 2 && pictures.iter().all(|size| size.y > 1.5), "{pictures:?}");
}

#[test]
fn a_trillion_cells_are_drawn_edited_and_stepped() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("blocks.mc");
    let levels: String = (4..=22).map(|level| format!("{level}{}\n", format!(" {}", level - 3).repeat(4))).collect();
    std::fs::write(&path, format!("[M2]\n**$**$\n{levels}")).unwrap();
    let mut player = Player::new(&format!("{} --paused", path.display()), None);
    assert_eq!(player.population(), 1 << 40);
    player.act(&[Action::GoTo]);
    player.type_text("0 0");
    player.click_on("Go");
    player.until(|player| {
        player.camera().view().pixels_per_cell == 12.0 && player.get::<LifeBoard>().shown(Point::new(0, 1)) == Some(1)
    });
    player.drag([4, 5], [4, 5]);
    assert_eq!(player.population(), (1 << 40) + 1);
    player.act(&[Action::Skip]);
    player.until(|player| (player.status().generation, player.status().population) == (1000, 1 << 40));
}

#[test]
fn auto_restart_can_be_undone() {
    let mut player = Player::new("--preset block --paused", None);
    player.drag([5, 5], [7, 5]);
    player.post(Preference::RestartSeconds(0.0));
    player.tell(Preference::Restart(Restart::WhenSettled));
    player.act(&[Action::PlayPause]);
    player.until(|player| player.status().soup.is_some());
    player.act(&[Action::Undo]);
    player.until(|player| player.status().population == 7);
}

#[test]
fn select_all_on_a_long_journey_leaves_every_key_working() {
    for action in [Action::PlayPause, Action::Reset, Action::Undo] {
        let mut player = Player::new(RESTLESS, None);
        player.drag([0, 0], [0, 0]);
        player.set_out();
        player.act(&[Action::SelectAll]);
        assert_eq!(player.get::<Editor>().selection(), Some(Rect::centred(64, 64)));
        player.act(&[Action::ClearInside, action]);
        player.until(|player| player.get::<LifeBoard>().running_tasks().is_empty());
        assert!(player.status().generation < 1_000_000_000 && player.playback() == Playback::Paused);
    }
}

#[test]
fn play_after_an_idle_pause_starts_where_the_board_is() {
    let mut player = Player::new("--preset glider --paused --speed 30", None);
    player.post(Asked(Action::PlayPause));
    player.frame_after(Duration::from_secs(10));
    (0..4).for_each(|_| player.frame_after(Duration::from_millis(17)));
    player.until(|player| player.status().generation > 0);
    player.act(&[Action::PlayPause]);
    let ticks = (player.get::<Time<Real>>().elapsed() - Duration::from_secs(10)).as_secs_f64() * 60.0;
    assert!(player.status().generation as f64 <= ticks / 2.0 + 1.0, "{} in {ticks}", player.status().generation);
}
