//! The opening, the hints and the switch for teaching.

use std::time::Duration;

use bevy::input::keyboard::Key;
use bevy::input::mouse::MouseScrollUnit;
use tempfile::tempdir;

use super::player::Player;
use crate::app::documents::autosave::Autosaves;
use crate::app::explore::landmarks::Explorer;
use crate::app::input::actions::Action;
use crate::app::learn::opening::{GLIDER_VIEW, Opening, Stage};
use crate::engine::Rect;
use crate::plugins::{LifeBoard, LifeClock, Playback, Speed};

const BARE: &str = "--threads 2";

fn stage(player: &Player) -> Option<Stage> {
    player.get::<Opening>().stage()
}

/// Returns each zoom on the way.
fn wait_for(player: &mut Player, wanted: Stage) -> Vec<f64> {
    let mut zooms = Vec::new();
    while stage(player) != Some(wanted) {
        assert!(zooms.len() < 5000, "{:?} does not lead to {wanted:?}", stage(player));
        player.frame_after(Duration::from_millis(100));
        zooms.push(player.camera().points_per_cell());
    }
    zooms
}

#[test]
fn the_first_launch_leads_from_three_cells_to_a_landmark_and_the_second_does_not() {
    let folder = tempdir().unwrap();
    let mut player = Player::new(BARE, Some(folder.path()));
    assert!(player.shows("Conway's Game of Life. Click the three"));
    (-1..=1).for_each(|x| player.drag([x, 0], [x, 0]));
    wait_for(&mut player, Stage::Step);
    player.settle();
    assert!(player.shows("Press N") && player.get::<LifeBoard>().picture().value.prospects.is_some());
    player.act(&[Action::Step]);
    player.click_on("Step");
    wait_for(&mut player, Stage::Glider);
    player.until(|player| player.status().generation >= 1000 && player.status().soup.is_some());
    assert_eq!(player.get::<LifeBoard>().read(|universe| universe.live_cells(GLIDER_VIEW.grown(20)).unwrap().len()), 5);
    wait_for(&mut player, Stage::PullBack);
    let zooms = wait_for(&mut player, Stage::Soup);
    assert!(zooms.windows(2).all(|pair| (0.8..=1.01).contains(&(pair[1] / pair[0]))), "{zooms:?}");
    assert!(player.camera().cells_in_sight().covers(Rect::centred(2048, 2048)));
    player.until(|player| !player.get::<LifeBoard>().landmarks().rarest.is_empty());
    wait_for(&mut player, Stage::Landmark);
    player.until(|player| player.get::<Explorer>().card().is_some());
    player.act(&[Action::PlayPause]);
    player.resize([390.0, 700.0]);
    assert!(!player.shows("Brush size"));
    player.click_on("Done");
    assert!(player.shows("Brush size"));
    assert_eq!(stage(&player), None);
    drop(player);

    let player = Player::new(BARE, Some(folder.path()));
    assert!(stage(&player).is_none() && player.status().soup.is_some());
    assert_eq!(player.get::<Autosaves>().offered().count(), 0);
}

#[test]
fn the_opening_covers_no_source_can_be_replayed_and_ends_on_escape_or_another_board() {
    for source in ["--preset glider", "#preset=glider", "--rule B36/S23 --board torus:64x64"] {
        assert_eq!(stage(&Player::new(source, None)), None, "{source}");
    }
    let mut player = Player::new("--preset glider --paused", None);
    player.act(&[Action::Help]);
    player.click_on("Replay the opening");
    assert_eq!((stage(&player), player.population()), (Some(Stage::Toggle), 0));
    player.act(&[Action::Step]);
    assert!(player.population() == 3 && player.shows("to let one generation pass"));
    player.act(&[Action::Clear]);
    assert_eq!((stage(&player), player.get::<LifeClock>().speed()), (None, Speed::default()));
    player.act(&[Action::Opening]);
    player.tap_key(Key::Escape);
    player.until(|player| player.status().soup.is_some());
    assert_eq!(stage(&player), None);
}

#[test]
fn with_less_motion_the_opening_cuts_and_waits() {
    let mut player = Player::new(BARE, None);
    ["Less motion", "Do it for me", "Step", "Step", "Next"].into_iter().for_each(|label| player.click_on(label));
    player.until(|player| player.status().generation > 1040);
    assert_eq!(stage(&player), Some(Stage::Glider));
    assert_eq!(player.get::<LifeBoard>().read(|all| all.live_cells(player.camera().framed()).unwrap().len()), 5);
    player.click_on("Next");
    assert_eq!((stage(&player), player.playback()), (Some(Stage::PullBack), Playback::Paused));
    assert!(player.camera().cells_in_sight().covers(Rect::centred(2048, 2048)));
}

#[test]
fn a_hint_that_has_been_followed_is_gone_for_good() {
    let (folder, soup) = (tempdir().unwrap(), "--soup 64x64 --seed 1 --paused");
    let mut player = Player::new(soup, Some(folder.path()));
    assert!(player.shows("Scroll to zoom"));
    player.point_at_cell(0, 0);
    player.scroll(MouseScrollUnit::Line, -1.0);
    player.settle();
    drop(player);
    let player = Player::new(soup, Some(folder.path()));
    assert!(!player.shows("Scroll to zoom") && player.shows("to move about"));
}

#[test]
fn pointing_at_a_cell_of_a_blinker_says_why_it_is_born_or_dies() {
    let mut player = Player::new("xp2_7 --paused", None);
    player.act(&[Action::Explain]);
    let middle = player.bounds().unwrap().centre();
    let mut said = [(1, 0), (0, 1)].map(|(x, y)| {
        player.point_at_cell(middle.x + x, middle.y + y);
        player.settle();
        [player.shows("has 3 live neighbours, so it will be born"), player.shows("so it will die")]
    });
    said.sort();
    assert_eq!(said, [[false, true], [true, false]]);
    assert!(player.painted_texts().iter().filter(|text| *text == "3").count() >= 2);
}
