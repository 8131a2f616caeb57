//! Several boards at once, and at the next launch.

use std::fs;
use std::time::Duration;

use bevy::input::ButtonState;
use bevy::input::keyboard::Key;
use bevy::prelude::Vec2;
use tempfile::tempdir;

use super::player::{Player, RESTLESS};
use crate::app::documents::files::{FileCommand, Purpose};
use crate::app::documents::open_board::OpenBoard;
use crate::app::documents::tabs::Tabs;
use crate::app::documents::tabs::reopening::Reopening;
use crate::app::explore::aiming::Aiming;
use crate::app::input::actions::Action::*;
use crate::app::input::actions::Asked;
use crate::app::shell::panels::Layout;
use crate::engine::{Pattern, Point, Rect, Soup};
use crate::plugins::{CameraCommand, ClockCommand, Editor, EditorCommand, LifeClock, Playback, Speed};
use crate::testing::{GLIDER, pattern};

const BLOCK: &str = "--preset block --paused";

fn look(player: &Player) -> impl PartialEq + std::fmt::Debug + use<> {
    let (camera, status) = (player.camera(), player.status());
    let view = (camera.view().centre, camera.points_per_cell());
    (status.generation, status.population, view, player.get::<Editor>().selection(), player.get::<LifeClock>().speed())
}

fn finish_reopening(player: &mut Player) {
    player.until(|player| !player.get::<Reopening>().is_under_way());
    player.settle();
}

fn reopen(player: &mut Player) {
    player.click_on("Reopen");
    finish_reopening(player);
}

#[test]
fn each_tab_has_its_own_history_view_selection_and_speed_and_they_share_the_clipboard() {
    let mut player = Player::new(BLOCK, None);
    let room = player.get::<Layout>().board.height();
    player.drag([5, 5], [7, 5]);
    player.act(&[Step, SelectAll, Copy, Faster]);
    player.tell(CameraCommand::Pan(Vec2::new(70.0, 30.0)));
    let first = look(&player);

    player.act(&[NewTab]);
    assert!(player.get::<Layout>().board.height() < room && !player.status().can_undo);
    assert_eq!((player.population(), player.get::<Editor>().selection()), (0, None));
    player.tell(EditorCommand::Paste(None));
    player.drag([0, 0], [0, 0]);
    player.act(&[Cancel, Slower, Slower]);
    player.tell(CameraCommand::Pan(Vec2::new(-200.0, 0.0)));
    let second = look(&player);
    assert_eq!((player.population(), player.tab_titles()), (7, vec!["• Block".into(), "• Untitled".into()]));

    player.click_on("Tab Block");
    assert_eq!(look(&player), first);
    player.act(&[Undo]);
    assert_eq!((player.population(), &player.tab_titles()[0][..]), (4, "Block"));
    player.chord(&[Key::Control, Key::Tab]);
    assert_eq!(look(&player), second);

    player.click_on("Close Block");
    assert_eq!((player.population(), player.get::<Layout>().board.height()), (7, room));
}

#[test]
fn only_the_tab_in_front_runs_and_a_paused_one_takes_no_step() {
    let mut player = Player::new(RESTLESS, None);
    player.act(&[NewTab]);
    player.tell(OpenBoard::new(pattern(GLIDER), false));
    player.act(&[PreviousTab]);
    player.tell(ClockCommand::SetSpeed(Speed::Unlimited));
    for _ in 0..3 {
        let before = player.status().generation;
        player.tell(ClockCommand::Set(Playback::Forwards));
        player.until(|player| player.status().generation > before);
        player.act(&[NextTab]);
        (0..5).for_each(|_| player.frame_after(Duration::from_millis(50)));
        assert_eq!((player.status().generation, player.playback()), (0, Playback::Paused));
        player.act(&[NextTab]);
        assert_eq!(player.playback(), Playback::Forwards);
    }
}

#[test]
fn a_journey_does_not_hold_up_a_new_tab_and_goes_on_when_its_own_is_back() {
    let mut player = Player::new(RESTLESS, None);
    player.set_out();
    player.post(Asked(NewTab));
    player.until(|player| player.population() == 0);
    player.post(Asked(NextTab));
    player.until(|player| player.population() > 0);
    let back_at = player.status().generation;
    player.until(|player| player.status().generation > back_at);
}

#[test]
fn opening_takes_the_place_of_an_untouched_board_only() {
    let folder = tempdir().unwrap();
    let path = |name: &str| folder.path().join(name);
    for name in ["a.rle", "b.rle"] {
        fs::write(path(name), GLIDER).unwrap();
    }
    let mut player = Player::new(BLOCK, None);
    player.act(&[Bookmark]);
    player.open(&path("a.rle"));
    player.open(&path("b.rle"));
    player.open(&path("a.rle"));
    assert_eq!(
        (player.tab_titles(), player.get::<Tabs>().front().title()),
        (vec!["a.rle".into(), "b.rle".into()], "a.rle".into())
    );

    player.act(&[NewTab]);
    player.drag([0, 0], [2, 0]);
    player.click_on("Generation 0");
    assert_eq!(player.tab_titles(), ["a.rle", "b.rle", "• Untitled", "Block"]);
    player.act(&[Random]);
    assert_eq!(player.tab_titles()[3], "512 × 512 soup");
}

#[test]
fn closing_asks_about_unsaved_edits_and_loses_none() {
    let folder = tempdir().unwrap();
    let mut player = Player::new(BLOCK, Some(folder.path()));
    player.drag([5, 5], [7, 5]);
    player.wait_for_autosave();
    player.act(&[CloseTab]);
    player.click_on("Cancel");
    assert_eq!(player.tab_titles(), ["• Block"]);
    player.act(&[CloseTab]);
    player.click_on("Close without saving");
    assert_eq!((player.tab_titles(), player.population()), (vec!["Untitled".into()], 0));

    player.act(&[Drawings]);
    player.click_on("Restore");
    player.act(&[CloseTab]);
    player.chord(&[Key::Enter]);
    player.answer_with(folder.path().join("kept").to_str().unwrap());
    assert_eq!(player.tab_titles(), ["Untitled"]);
    player.open(&folder.path().join("kept.rle"));
    assert_eq!(player.population(), 7);
}

#[test]
fn tabs_share_the_memory_budget_and_a_refusal_leaves_them_all() {
    let mut player = Player::new("--soup 4096x4096 --seed 1 --paused --max-memory 12M", None);
    let (population, soup) = (player.population(), || OpenBoard::new(Soup::new(4096, 4096, 2).into(), false));
    while !player.has_notice("Closing other tabs") {
        assert!(player.tab_titles().len() < 7, "each takes 2 MiB in the background");
        player.act(&[NewTab]);
        player.tell(soup());
    }
    assert_eq!(player.population(), 0);
    player.click_on("Close 4,096 × 4,096 soup");
    player.tell(soup());
    assert!(player.population() > 0);
    player.act(&[NextTab]);
    assert_eq!(player.population(), population);
}

#[test]
fn the_next_launch_offers_the_same_tabs() {
    let (folder, files) = (tempdir().unwrap(), tempdir().unwrap());
    let path = |name: &str| files.path().join(name);
    for name in ["clean.rle", "edited.rle", "gone.rle"] {
        fs::write(path(name), GLIDER).unwrap();
    }
    let mut player = Player::new("--soup 64x64 --seed 5 --generations 30 --paused --speed max", Some(folder.path()));
    player.act(&[Step]);
    player.drag([0, 0], [0, 0]);
    player.act(&[StepBack, NewTab]);
    for name in ["clean.rle", "gone.rle", "edited.rle"] {
        player.open(&path(name));
    }
    player.drag([5, 5], [7, 5]);
    player.act(&[NewTab, Slower]);
    player.drag([0, 0], [2, 0]);
    player.act(&[Step, PreviousTab]);
    let visit_all = |player: &mut Player| -> Vec<_> {
        let visit = |_| {
            player.act(&[NextTab]);
            let (title, speed) = (player.get::<Tabs>().front().marked_title(), player.get::<LifeClock>().speed());
            (title, player.status().generation, player.population(), speed, player.camera().framed())
        };
        (0..5).map(visit).collect()
    };
    let before = visit_all(&mut player);
    drop(player);

    let mut player = Player::new(BLOCK, Some(folder.path()));
    assert!(player.shows("Reopen the 5 tabs") && !player.shows("unsaved drawing"));
    reopen(&mut player);
    assert!(player.tab_titles().len() == 5 && player.get::<Tabs>().front().title() == "edited.rle");
    assert_eq!(visit_all(&mut player), before);
    assert!(!player.shows("unsaved drawing"));
    let other_window = Player::new(BLOCK, Some(folder.path()));
    assert!(!other_window.shows("Reopen"));
    drop((player, other_window));

    fs::remove_file(path("gone.rle")).unwrap();
    let mut player = Player::new(BLOCK, Some(folder.path()));
    reopen(&mut player);
    assert!(player.tab_titles().len() == 4 && player.get::<Tabs>().front().title() == "edited.rle");
    assert!(player.has_notice("cannot reopen gone.rle"));
    drop(player);

    let mut player = Player::new(BLOCK, Some(folder.path()));
    player.click_on("No");
    assert!(player.shows("There are 3 unsaved drawings"));
    drop(player);
    assert!(!Player::new(BLOCK, Some(folder.path())).shows("Reopen"));
}

#[test]
fn a_reload_goes_on_with_its_own_tabs_and_drawing_and_offers_only_those_of_others() {
    let folder = tempdir().unwrap();
    let mut player = Player::new(BLOCK, Some(folder.path()));
    player.drag([5, 5], [7, 5]);
    player.act(&[NewTab]);
    player.drag([0, 0], [1, 0]);
    player.act(&[NewTab, PreviousTab]);
    let titles = player.tab_titles();
    let mut player = player.reloaded("#pattern=2o!&paused", folder.path());
    player.until(|player| player.tab_titles() == titles && player.population() == 2);
    player.settle();
    assert!(!player.shows("last time") && player.playback() == Playback::Paused);
    player.act(&[PreviousTab, Undo]);
    assert_eq!(player.population(), 7);
    drop(player);

    let mut player = Player::new("#pattern=o!&paused", Some(folder.path()));
    player.drag([1, 0], [4, 0]);
    for _ in 0..2 {
        player = player.reloaded("#pattern=5o!&paused", folder.path());
        player.until(|player| player.get::<Tabs>().front().has_unsaved_edits() && player.shows("Reopen the 3 tabs"));
        assert_eq!((player.tab_titles().len(), player.population()), (1, 5));
    }
    reopen(&mut player);
    assert!(player.tab_titles()[1..] == titles && !player.shows("last time"));
}

#[test]
fn reloads_keep_the_tabs_of_a_closed_window_and_those_that_were_not_open_yet() {
    let folder = tempdir().unwrap();
    let [mut player, mut closed] = [(); 2].map(|()| Player::new(BLOCK, Some(folder.path())));
    player.act(&[NewTab]);
    closed.act(&[NewTab, NewTab]);
    drop(closed);
    let note = player.reload_note();
    drop(player);
    drop(Player::at_first_frame(BLOCK, Some(folder.path()), Some(note.clone())));
    let mut player = Player::launch(BLOCK, Some(folder.path()), Some(note));
    for _ in 0..2 {
        player.until(|player| player.shows("Reopen the 3 tabs") && player.tab_titles().len() == 2);
        player.settle();
        player = player.reloaded(BLOCK, folder.path());
    }
}

#[test]
fn undo_does_not_lead_from_a_reopened_tab_to_the_board_of_the_launch() {
    let folder = tempdir().unwrap();
    let mut player = Player::new("--preset glider --paused", Some(folder.path()));
    player.act(&[NewTab, PreviousTab]);
    drop(player);
    let mut player = Player::new(BLOCK, Some(folder.path()));
    reopen(&mut player);
    player.act(&[Undo]);
    assert_eq!((player.tab_titles().len(), player.population()), (2, 5));
}

#[test]
fn a_key_waits_until_the_tabs_are_reopened_and_the_first_board_has_gone() {
    let folder = tempdir().unwrap();
    let mut player = Player::new("--preset glider --paused", Some(folder.path()));
    player.act(&[NewTab]);
    let mut player = player.at_first_frame_of_reload(BLOCK, folder.path());
    player.post(Asked(NextTab));
    player.until(|player| !player.get::<Reopening>().is_under_way());
    assert_eq!(player.tab_titles().len(), 2);
    player.settle();
    assert_eq!(player.population(), 5);
}

#[test]
fn a_click_edits_none_of_the_tabs_that_pass_by_during_a_reload() {
    let folder = tempdir().unwrap();
    let mut player = Player::new(BLOCK, Some(folder.path()));
    player.act(&[NewTab, NewTab]);
    let mut player = player.at_first_frame_of_reload(BLOCK, folder.path());
    player.until(|player| player.tab_titles().len() == 2);
    player.point_at([300.0, 300.0]);
    player.button(ButtonState::Pressed);
    player.button(ButtonState::Released);
    finish_reopening(&mut player);
    assert!(!player.get::<Tabs>().all().iter().any(|tab| tab.has_unsaved_edits()));
    player.click();
    assert_eq!(player.population(), 1);
}

#[test]
fn the_board_keeps_its_size_while_a_lone_drawing_is_reloaded() {
    let folder = tempdir().unwrap();
    let mut player = Player::new(BLOCK, Some(folder.path()));
    player.drag([5, 5], [7, 5]);
    let board = player.get::<Layout>().board;
    let mut player = player.at_first_frame_of_reload(BLOCK, folder.path());
    player.until(|player| player.tab_titles().len() == 2);
    player.until(|player| {
        assert_eq!(player.get::<Layout>().board.top(), board.top());
        player.tab_titles().len() == 1
    });
    assert_eq!(player.population(), 7);
}

#[test]
fn after_autosaving_has_failed_a_reload_keeps_to_the_address() {
    let mut player = Player::new(BLOCK, None);
    assert!(!player.reload_note().is_empty());
    player.drag([5, 5], [7, 5]);
    player.until(|player| player.reload_note().is_empty());
}

#[test]
fn a_board_that_ran_before_a_reload_runs_on() {
    for is_drawn in [false, true] {
        let folder = tempdir().unwrap();
        let mut player = Player::new(BLOCK, Some(folder.path()));
        if is_drawn {
            player.drag([5, 5], [7, 5]);
        }
        player.act(&[PlayPause]);
        let mut player = player.reloaded("#preset=block", folder.path());
        player.until(|player| player.population() == if is_drawn { 7 } else { 4 } && player.status().generation > 3);
        assert_eq!(player.get::<Tabs>().front().has_unsaved_edits(), is_drawn);
        assert!(!player.has_notice("cannot") && !player.shows("last time"));
    }
}

/// This is a stored format: never change it.
#[test]
fn tabs_of_version_1_are_reopened_and_newer_ones_are_left_alone() {
    let folder = tempdir().unwrap();
    let tabs = r#"{"version":1,"tabs":[
        {"title":"Acorn","is_in_front":true,"autosave":"autosave-1-1-1","file":null,"link":"preset=acorn&generations=0",
         "generation":100,"view":"-5,-5,10x10","speed":"2^12"},
        {"title":"Glider","is_in_front":false,"autosave":null,"link":null,
         "file":{"path":"GLIDER","generation":0,"version":{"modified":1,"length":2},"notice":null},
         "generation":0,"view":null,"speed":"15"}]}"#;
    let file = folder.path().join("glider.rle");
    let tabs = &tabs.replace(r#""GLIDER""#, &serde_json::to_string(&file).unwrap());
    fs::write(file, GLIDER).unwrap();
    fs::write(folder.path().join("tabs-1-1.json"), tabs).unwrap();
    fs::write(folder.path().join("tabs-2-2.json"), tabs.replace(r#""version":1"#, r#""version":2"#)).unwrap();
    let mut player = Player::new(BLOCK, Some(folder.path()));
    reopen(&mut player);
    assert_eq!((player.tab_titles().len(), player.status().generation), (2, 100));
    assert_eq!((player.population(), player.get::<LifeClock>().speed()), (76, Speed::Leap(12)));
    assert!(folder.path().join("tabs-2-2.json").exists());
}

/// Holds the stamp over the newest stream, and turns and nudges it until the ghost says `outcome`.
fn place_in_stream(player: &mut Player, streams: &mut Vec<[f64; 2]>, outcome: &str) {
    player.tell(EditorCommand::SetCursor(Some(Point::new(900, 900))));
    let lane = *player
        .get::<Aiming>()
        .lanes()
        .iter()
        .filter(|lane| !streams.contains(&lane.velocity))
        .max_by_key(|lane| lane.ship.left.abs())
        .unwrap();
    streams.push(lane.velocity);
    let [across, down] = lane.velocity.map(|speed| (speed * 180.0) as i64);
    for turn in [RotateClockwise, RotateClockwise, RotateClockwise, FlipX].repeat(2) {
        for aside in -7..=7 {
            let cell = lane.ship.centre().offset(across + aside, down);
            player.tell(EditorCommand::SetCursor(Some(cell)));
            if player.get::<Aiming>().words().is_some_and(|words| words.ends_with(outcome)) {
                return player.act(&[Toggle]);
            }
        }
        player.act(&[turn]);
    }
    panic!("nothing is {outcome}");
}

#[test]
fn a_circuit_is_built_with_parts_from_another_tab_and_is_named_saved_and_reopened() {
    let folder = tempdir().unwrap();
    let mut player =
        Player::new("--preset simkin-glider-gun --generations 160 --paused --view -150,-150,300x300", None);
    player.act(&[NewTab]);
    player.tell(OpenBoard::new(Pattern::preset("snark").unwrap(), false));
    // Its own glider flies off.
    let reflector = player.bounds().unwrap();
    player.tell(ClockCommand::GoTo(200));
    player.act(&[Cancel, Select]);
    player.drag([reflector.left, reflector.top], [reflector.right, reflector.bottom]);
    player.act(&[Copy, PreviousTab]);
    player.tell(EditorCommand::Paste(None));
    let mut streams = Vec::new();
    for _ in 0..2 {
        place_in_stream(&mut player, &mut streams, "turned");
        player.tell(ClockCommand::Skip(240));
    }
    player.tell(EditorCommand::PickUp(pattern("2o$obo$2bo$2b2o!").into()));
    place_in_stream(&mut player, &mut streams, "eaten");
    player.act(&[Cancel, Describe]);
    player.answer_with("Two turns");
    let path = folder.path().join("circuit.rle");
    player.tell(FileCommand::Save(Purpose::Save, path.clone()));
    assert_eq!(player.tab_titles(), ["circuit.rle", "Snark"]);

    let mut player = Player::new(&format!("{} --paused", path.display()), None);
    let mut after = |generations: u128| -> (u128, Option<Rect>) {
        player.tell(ClockCommand::Skip(generations));
        (player.population(), player.bounds())
    };
    assert_eq!(after(1200), after(1200));
    assert_eq!(player.status().description.name.as_deref(), Some("Two turns"));
}
