//! Landmarks, their past, fires and bookmarks.

use std::time::Duration;

use super::player::{Copied, Player, watch_clipboard};
use crate::app::explore::census::Counter;
use crate::app::explore::landmarks::Explorer;
use crate::app::explore::replay::Replayer;
use crate::app::input::actions::{Action, Asked};
use crate::app::shell::panels::Layout;
use crate::engine::{Config, Control, Pattern, Point, Rect};
use crate::plugins::{CameraCommand, ClockCommand, LifeBoard, LifeClock, Playback};
use crate::testing::start;

const ASH: &str = "--soup 400x400 --seed 5 --board torus:400x400 --generations 9000 --paused --view -200,-200,400x400";

fn explorer(arguments: &str) -> Player {
    let mut player = Player::new(arguments, None);
    watch_clipboard(player.app());
    player.until(|player| {
        !player.get::<LifeBoard>().landmarks().rarest.is_empty() && !player.get::<LifeBoard>().landmarks().is_searching
    });
    player
}

pub fn fly(player: &mut Player) {
    (0..40).for_each(|_| player.frame_after(Duration::from_millis(100)));
    player.settle();
}

#[test]
fn pins_never_overlap_and_they_the_card_and_the_census_go_with_their_object() {
    let mut player = explorer(ASH);
    let pins = player.get::<Layout>().pins.clone();
    assert!(
        pins.len() > 2
            && pins.iter().enumerate().all(|(index, pin)| !pins[..index].iter().any(|other| other.intersects(*pin)))
    );
    let population = player.population();
    player.point_at(pins[0].center());
    player.frame();
    player.click();
    let specimen = player.get::<Explorer>().card().unwrap().specimen.clone();
    assert!(player.population() == population && player.shows(&specimen.object.apgcode));

    player.act(&[Action::Census]);
    let objects =
        |player: &Player| player.get::<Counter>().count().unwrap().rows.iter().map(|row| row.tally.count).sum::<u64>();
    let before = objects(&player);
    player.app().world_mut().resource_mut::<LifeBoard>().set_all(specimen.live_cells(), false);
    player.settle();
    let landmarks = player.get::<LifeBoard>().landmarks();
    assert!(!landmarks.in_view.is_empty() && !landmarks.in_view.contains(&specimen));
    assert!(!landmarks.rarest.contains(&specimen) && player.get::<Explorer>().card().is_none());
    assert!(player.has_notice("is gone") && objects(&player) == before - 1);
    player.act(&[Action::Landmarks]);
    player.until(|player| !player.shows("Landmark: "));
}

#[test]
fn the_next_landmark_can_be_watched_forming_and_its_predecessor_makes_it() {
    let mut player = explorer(ASH);
    player.act(&[Action::NextLandmark]);
    fly(&mut player);
    let specimen = player.get::<Explorer>().card().unwrap().specimen.clone();
    assert!(player.camera().cells_in_sight().covers(specimen.bounds) && player.camera().points_per_cell() > 8.0);

    player.click_on("Copy predecessor");
    let predecessor: Pattern = player.get::<Copied>().0.parse().unwrap();
    let mut universe = start(&predecessor, &Config::default());
    universe.advance(5000, &Control::new()).unwrap();
    let census = universe.census(&Control::new()).unwrap();
    assert!(census.objects.iter().any(|(object, _)| object.apgcode == specimen.object.apgcode));

    player.click_on("Watch it form");
    let formed = player.get::<Explorer>().card().unwrap().formed.unwrap();
    player.until(|player| player.status().generation < formed);
    assert!(player.playback() == Playback::Forwards && player.status().generation >= formed - 24);
}

#[test]
fn watching_a_birth_loops_and_comes_back_to_the_same_generation_view_and_speed() {
    let mut player = explorer("--soup 200x200 --seed 5 --generations 1000000000 --paused --speed 250");
    player.act(&[Action::NextLandmark]);
    fly(&mut player);
    player.tell(CameraCommand::Show(Rect::centred(300, 200)));
    let sight = |player: &Player| {
        (player.status().generation, player.camera().framed(), player.get::<LifeClock>().speed(), player.playback())
    };
    let before = sight(&player);
    player.click_on("Watch it form");
    let formed = player.get::<Explorer>().card().unwrap().formed.unwrap();
    for _ in 0..2 {
        player.until(|player| player.status().generation < formed);
        player.until(|player| player.status().generation > formed);
    }
    player.until(|player| !player.get::<Replayer>().is_away());
    player.settle();
    assert!(sight(&player) == before && player.get::<Explorer>().card().is_some());

    player.click_on("Watch it form");
    player.until(|player| player.status().generation < formed);
    player.act(&[Action::Cancel]);
    player.until(|player| !player.get::<Replayer>().is_away());
    assert_eq!(sight(&player), before);
}

#[test]
fn an_object_is_traced_to_the_edit_that_led_to_it() {
    let mut player = Player::new("--soup 60x60 --density 0 --board torus:60x60 --paused", None);
    player.tell(ClockCommand::GoTo(300));
    // A row of ten cells becomes a pentadecathlon in two generations. This one lies across the seam.
    player.app().world_mut().resource_mut::<LifeBoard>().set_all((25..35).map(|x| Point::new(x, 0)), true);
    player.tell(ClockCommand::GoTo(1000));
    player.until(|player| !player.get::<LifeBoard>().landmarks().rarest.is_empty());
    player.click_on("Pentadecathlon");
    player.click_on("Watch it form");
    assert_eq!(player.get::<Explorer>().card().unwrap().formed, Some(302));
}

#[test]
fn running_until_settled_pauses_and_then_nothing_burns() {
    let mut player = Player::new("--preset r-pentomino --generations 200 --paused --view 5000,5000,40x40", None);
    player.until(|player| player.status().generation == 200);
    player.act(&[Action::NextFire]);
    fly(&mut player);
    assert!(player.camera().cells_in_sight().contains(Point::default()) && !player.shows("settled,"));
    player.post(Asked(Action::RunUntilSettled));
    player.until(|player| player.has_notice("had settled by generation 1,160"));
    player.act(&[Action::NextFire]);
    assert!(
        player.playback() == Playback::Paused && player.shows("116, settled") && player.has_notice("Nothing burns")
    );
}

#[test]
fn the_ambient_mode_tours_a_large_soup_but_not_a_small_one() {
    for (soup, is_toured) in [("2000x2000", true), ("100x100", false)] {
        let mut player = Player::new(&format!("--ambient --soup {soup} --seed 1 --generations 500 --paused"), None);
        player.until(|player| player.status().generation == 500);
        let before = player.camera().cells_in_sight();
        player.frame_after(Duration::from_secs(15));
        player.settle();
        fly(&mut player);
        assert_eq!(!player.camera().cells_in_sight().contains(before.centre()), is_toured);
    }
}

#[test]
fn a_copied_command_and_a_bookmark_lead_back_to_the_place() {
    let folder = tempfile::tempdir().unwrap();
    let soup = "--soup 300x200 --seed 18446744073709551615 --density 0.3 --rule B36/S23 --board torus:400x300 --paused";
    let mut player = Player::new(soup, Some(folder.path()));
    watch_clipboard(player.app());
    player.tell(ClockCommand::GoTo(77));
    player.tell(CameraCommand::Visit(Point::new(-120, 31)));
    fly(&mut player);
    player.act(&[Action::CopyCommand, Action::Bookmark]);
    let place = |player: &Player| (player.status().generation, player.population(), player.camera().framed());
    let (expected, command) = (place(&player), player.get::<Copied>().0.clone());
    drop(player);

    let mut player = Player::new(command.strip_prefix("lifescope ").unwrap(), None);
    player.until(|player| player.status().generation == 77);
    assert_eq!(place(&player), expected);

    let mut player = Player::new("--preset glider --paused", Some(folder.path()));
    player.click_on("Generation 77");
    player.until(|player| player.status().generation == 77);
    assert_eq!(place(&player), expected);
    player.click_on("Remove the bookmark");
    drop(player);
    assert!(!Player::new("--preset glider --paused", Some(folder.path())).shows("Generation 77"));
}
