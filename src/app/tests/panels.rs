//! The panels and dialogs, by pointer and by keyboard.

use bevy::input::keyboard::Key;
use bevy_egui::egui::accesskit::Role;
use egui_kittest::kittest::{NodeT, Queryable};

use super::player::Player;
use crate::app::documents::export::Framing;
use crate::app::documents::files::{FileCommand, Purpose};
use crate::app::documents::settings::Settings;
use crate::app::input::actions::Action;
use crate::app::shell::panels::{Dialog, Layout, Panels};
use crate::engine::Board;
use crate::picture::export::Film;
use crate::plugins::{EditorCommand, LifeClock, Playback, Speed};
use crate::presets::PRESETS;

#[test]
fn every_control_is_within_a_small_window_and_a_phone() {
    for size in [[800.0, 500.0], [360.0, 640.0]] {
        let mut player = Player::new("--preset pulsar --paused", None);
        player.screen.set_size(size.into());
        player.settle();
        let (window, board) = (player.get::<Layout>().window, player.get::<Layout>().board);
        assert!(board.area() > 0.65 * window.area(), "{board:?}");
        assert!(window.contains_rect(player.screen.get_by_label("Run until settled").rect()));
        let dialogs = Action::all().filter(|&action| Dialog::of(action).is_some());
        for action in [Action::SelectAll, Action::Glider, Action::Sidebar].into_iter().chain(dialogs) {
            player.act(&[action]);
            for button in player.screen.query_all_by_role(Role::Button) {
                let (rect, name) = (button.rect(), button.accesskit_node().label());
                // Lists scroll up and down, but what confirms a dialog does not.
                let must_show =
                    ["Create", "Apply", "Save…", "Go", "Close", "Menu"].contains(&name.as_deref().unwrap_or(""));
                let is_in =
                    rect.left() >= 0.0 && rect.right() <= window.right() && (!must_show || window.contains_rect(rect));
                assert!(is_in, "{size:?}, {action:?}: {name:?} at {rect:?}");
            }
        }
    }
}

#[test]
fn the_palette_finds_an_action_and_does_it() {
    let mut player = Player::new("--preset block --paused", None);
    player.chord(&[Key::Control, Key::Character("k".into())]);
    player.type_text("lines GRID");
    player.chord(&[Key::Enter]);
    assert!(!player.get::<Settings>().shows_grid && player.get::<Panels>().newest_dialog().is_none());
}

#[test]
fn a_dialog_takes_the_keyboard() {
    let mut player = Player::new("--preset block --paused", None);
    player.act(&[Action::NewBoard]);
    for _ in 0..40 {
        player.chord(&[Key::Tab]);
        assert!(player.focus().is_none_or(|name| name != "Menu" && Action::all().all(|action| action.label() != name)));
    }
    player.act(&[Action::Cancel, Action::NewBoard]);
    player.click_on("4096²");
    player.chord(&[Key::Enter]);
    assert_eq!(player.status().soup.map(|soup| soup.width), Some(4096));
}

#[test]
fn space_on_a_button_presses_it_and_does_not_play() {
    let mut player = Player::new("--preset glider --paused", None);
    player.screen.get_by_label("Step").focus();
    player.settle();
    player.chord(&[Key::Space]);
    assert_eq!((player.status().generation, player.playback()), (1, Playback::Paused));
}

#[test]
fn a_quick_ctrl_a_selects_the_text_and_option_can_type_a_shortcut() {
    let mut player = Player::new("--preset block --paused --speed 60", None);
    player.chord(&[Key::Alt, Key::Character("[".into())]);
    player.chord(&[Key::Alt, Key::Character("r".into())]);
    assert_eq!((player.get::<LifeClock>().speed(), player.population()), (Speed::Rate(30.0), 4));
    player.act(&[Action::World]);
    player.chord(&[Key::Control, Key::Character("a".into())]);
    player.type_text("B2-a/S12");
    player.click_on("What letters such as 2a mean");
    assert!(player.shows("4z"));
    player.chord(&[Key::Enter]);
    assert_eq!(player.status().rule.to_string(), "B2-a/S12");
}

#[test]
fn enter_opens_the_librarys_match_on_the_present_board_if_it_fits() {
    for (name, population, board) in [("glider", 5, Board::torus(40, 40)), ("sir robin", 282, Board::INFINITE)] {
        let mut player = Player::new("--soup 40x40 --board torus:40x40 --paused", None);
        player.act(&[Action::Library]);
        player.type_text(name);
        player.chord(&[Key::Enter]);
        assert_eq!((player.population(), player.status().board), (population, board));
    }
    for word in ["name", "none", "some", "author"] {
        assert!(PRESETS.iter().filter(|preset| preset.matches(word)).count() < 5, "{word}");
    }
}

#[test]
fn an_error_leaves_dialogs_free_and_goes_when_the_next_try_works() {
    let folder = tempfile::tempdir().unwrap();
    let mut player = Player::new("--preset block --paused", None);
    player.tell(FileCommand::Save(Purpose::Save, folder.path().join("nowhere/a.rle")));
    player.tell(EditorCommand::Paste(Some("Dear reader".into())));
    player.act(&[Action::GoTo]);
    let dialog_top = player.screen.get_by_label("Close").rect().top();
    assert_eq!(
        player.screen.get_all_by_label("Dismiss").filter(|button| button.rect().bottom() < dialog_top).count(),
        2
    );
    player.tell(FileCommand::Save(Purpose::Save, folder.path().join("a.rle")));
    assert!(!player.has_notice("cannot save") && player.has_notice("cannot paste"));
    player.tell(EditorCommand::Paste(Some("3o!".into())));
    assert!(!player.has_notice("cannot paste"));
}

#[test]
fn a_gif_has_the_size_crop_length_and_speed_that_were_chosen() {
    let folder = tempfile::tempdir().unwrap();
    let mut player = Player::new("--preset lwss --paused", None);
    player.act(&[Action::SelectAll, Action::RecordGif]);
    assert_eq!(player.pictures().iter().filter(|size| size.y > 100.0).count(), 1);
    player.tell(Framing { film: Some(Film { frames: 7, step: 2, delay: 10 }), ..Framing::default() });
    ["Small", "Crop to the selection"].into_iter().for_each(|label| player.click_on(label));
    player.tell(FileCommand::Save(Purpose::Gif, folder.path().join("a.gif")));
    let gif = gif::Decoder::new(std::fs::File::open(folder.path().join("a.gif")).unwrap()).unwrap();
    assert_eq!([gif.width(), gif.height()], [450, 360]);
    assert_eq!(gif.into_iter().map(|frame| frame.unwrap().delay).collect::<Vec<_>>(), [10; 7]);
}

#[test]
fn an_automatic_gif_keeps_a_slow_speed() {
    let folder = tempfile::tempdir().unwrap();
    for (arguments, expected) in [
        ("blinker --speed 2", vec![50; 2]),
        ("blinker --speed 1000", vec![30; 2]),
        ("glider --speed 4", vec![25; 20]),
        ("glider --speed 120", vec![5; 100]),
    ] {
        let mut player = Player::new(&format!("--paused --preset {arguments}"), None);
        player.tell(Framing { size: Some([64, 64]), ..Framing::default() });
        player.tell(FileCommand::Save(Purpose::Gif, folder.path().join("a.gif")));
        let gif = gif::Decoder::new(std::fs::File::open(folder.path().join("a.gif")).unwrap()).unwrap();
        assert_eq!(gif.into_iter().map(|frame| frame.unwrap().delay).collect::<Vec<_>>(), expected, "{arguments}");
    }
}
